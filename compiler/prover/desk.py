"""What every part of one check shares: the game, the solvers, the threads that feed them, and the memory."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from typing import TypeVar

from lorelaw.compiler.prover.game import Game
from lorelaw.compiler.prover.memory import Memory
from lorelaw.compiler.prover.smt.process import Processes
from lorelaw.contracts import ir
from lorelaw.runtime.program import Program

Progress = Callable[[str, int, int], None]
"""Told what the prover is doing, how many parts of that are done, and of how many."""

_MOST_WORKERS = 4
"""Python builds the questions in one thread at a time, and cannot keep more solvers than this busy."""
_A = TypeVar("_A")
_R = TypeVar("_R")


class Desk:
    """The means of one check. Get one from `open_desk`."""

    def __init__(self, rules: ir.Rules, memory: Memory, progress: Progress | None) -> None:
        self.game = Game(rules)
        self.memory = memory
        self.processes = Processes()
        self.progress: Progress = progress or (lambda *_: None)
        self._workers = ThreadPoolExecutor(min(_MOST_WORKERS, max(2, os.cpu_count() or 1)))

    @cached_property
    def program(self) -> Program:
        return Program(self.game.rules)

    def map(self, doing: str, work: Callable[[_A], _R], items: Iterable[_A]) -> list[_R]:
        """The result for each item, worked on side by side. `work` must not call `map`."""
        futures = [self._workers.submit(work, item) for item in items]
        results = []
        for done, future in enumerate(futures):
            self.progress(doing, done, len(futures))
            results.append(future.result())
        return results

    def close(self) -> None:
        self.processes.stop()
        self._workers.shutdown(cancel_futures=True)


@contextmanager
def open_desk(rules: ir.Rules, memory: Memory | None = None, progress: Progress | None = None) -> Iterator[Desk]:
    """A desk whose solvers and threads end with the block, also on Ctrl-C."""
    desk = Desk(rules, memory or Memory(), progress)
    try:
        yield desk
    finally:
        desk.close()
