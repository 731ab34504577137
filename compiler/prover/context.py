"""Solver processes, worker threads and the proof cache, shared by one check."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Lock, Timer
from typing import Any, TypeVar

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proof_cache import ProofCache
from lorelaw.compiler.prover.proofs.obligation_log import Obligation, Subject
from lorelaw.compiler.prover.report import Progress
from lorelaw.compiler.prover.smt.process import Processes, Stopped
from lorelaw.contracts.resources import deep_recursion, large_thread_stacks, rare_garbage_collection
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State
from lorelaw.runtime.step_cache import StepCache

_WORKERS = 4
"""Python builds the questions in one thread at a time. With fewer it waits for z3, and it cannot keep more busy."""
_MOST_FRUITLESS = 2
_A = TypeVar("_A")
_R = TypeVar("_R")


class CheckContext:
    """Runs the work of one check, and stops it on demand. Get one from `open_context`."""

    def __init__(
        self, game: Dependencies, program: Program, proof_cache: ProofCache, progress: Progress | None
    ) -> None:
        self.game = game
        self.program = program
        self.proof_cache = proof_cache
        self.processes = Processes()
        self.worlds: Sequence[State] = ()
        """Those of the game's own that may start. Searches play in them, and no proof depends on them."""
        self.obligations: list[Obligation[Any]] | None = None
        """If this is a list, every proof is added to it."""
        self.loop_invariants: dict[tuple[Hashable, frozenset[Hashable]], dict[Hashable, bool]] = {}
        """For a loop and some facts, whether each candidate was verified as an invariant."""
        self.fruitless: list[Subject] = []
        """The questions on which z3's greatest effort was spent in vain."""
        self.is_patient = True
        """Whether another may still get it. This changes only between calls of `map`, so threads cannot race for it."""
        self.loop_lock = Lock()
        self.expired = False
        """Whether the work was stopped because its time ran out."""
        self._background: list[CheckContext] = []
        self._progress = progress
        self._workers = ThreadPoolExecutor(_WORKERS)

    def progress(self, doing: str, done: int, total: int) -> None:
        """Reports on long work, and ends it if it is no longer wanted."""
        self.check_time()
        if self._progress:
            self._progress(doing, done, total)

    def check_time(self) -> None:
        """Ends work that is no longer wanted."""
        if self.processes.stopped:
            raise Stopped

    def map(self, doing: str, work: Callable[[_A], _R], items: Iterable[_A]) -> list[_R]:
        """The result for each item, worked on side by side. `work` must not call `map`."""
        self.is_patient = len(self.fruitless) < _MOST_FRUITLESS
        futures = [self._workers.submit(work, item) for item in items]
        results = []
        for done, future in enumerate(futures):
            self.progress(doing, done, len(futures))
            results.append(future.result())
        return results

    @contextmanager
    def in_background(self, work: Callable[["CheckContext"], _R], *, quiet: bool = False) -> Iterator[Future[_R]]:
        """Does some work with solvers of its own while the block runs, and abandons it if the block ends first."""
        other = CheckContext(self.game, self.program, self.proof_cache, None if quiet else self._progress)
        other.obligations, other.worlds = self.obligations, self.worlds
        other.fruitless, other.is_patient = list(self.fruitless), self.is_patient
        self._background.append(other)
        if self.expired:
            other.expire()
        with ThreadPoolExecutor(1) as thread:
            try:
                yield thread.submit(work, other)
            finally:
                other.close()
                self.processes.gave_up |= other.processes.gave_up

    def expire(self) -> None:
        """Makes all work raise `Stopped`. Another thread may call this."""
        self.expired = True
        self.processes.stop()
        for other in self._background:
            other.expire()

    def close(self) -> None:
        self.processes.stop()
        self._workers.shutdown(cancel_futures=True)


@contextmanager
def open_context(
    game: Dependencies,
    proof_cache: ProofCache | None = None,
    progress: Progress | None = None,
    budget: float | None = None,
) -> Iterator[CheckContext]:
    """A context whose solvers and threads end with the block, also on Ctrl-C. It expires after `budget` seconds."""
    # A term is as deep as the writes that led to it are many.
    with deep_recursion(), large_thread_stacks(), rare_garbage_collection():
        program = Program(game.rules)
        program.step_cache = StepCache()
        context = CheckContext(game, program, proof_cache or ProofCache(), progress)
        timer = Timer(budget or 0, context.expire)
        try:
            if budget is not None:
                timer.start()
            yield context
        finally:
            timer.cancel()
            context.close()
