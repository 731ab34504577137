"""An under-approximation of the reachable states, which grows on demand. Every candidate helper must hold in it.

Random simulation in the runtime is cheap to start. Bit-parallel simulation and bounded model checking cost more to set
up, and are used only once a search has turned out to be hard.
"""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from random import Random

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.infer.bounded_refutation import BoundedRefuter
from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.infer.circuits import NotFinite
from lorelaw.compiler.prover.infer.large_worlds import large_worlds
from lorelaw.compiler.prover.infer.metered_solver import metered_solver
from lorelaw.compiler.prover.infer.parallel_simulation import ParallelSimulator
from lorelaw.compiler.prover.infer.samples import Samples
from lorelaw.compiler.prover.infer.slicing import Slice
from lorelaw.compiler.prover.infer.start_sampling import StartSampler
from lorelaw.compiler.prover.infer.truth_table import TruthTable
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.contracts import ir
from lorelaw.runtime.state import State

_WALK = 200
"""How many steps one round of random simulation attempts."""
_FIRST_WALKS = 25
_ENOUGH_STATES = 200
_IDLE_ROUNDS = 2
_LONG_WALK = 5
_SHARE_OF_PLAY = 4
_MOST_BATCHES = 5
_STARTS_PER_BATCH = 12


class ReachableStates:
    """The states are in `tables`. The solvers that it starts end with `resources`."""

    def __init__(
        self, context: CheckContext, part: Slice, facts: Sequence[Goal], budget: Budget, resources: ExitStack
    ) -> None:
        self._context = context
        self._part = part
        self._facts = facts
        self._budget = budget
        self._resources = resources
        self._random = Random(0)
        self._spent_before = budget.spent
        self._saturated = False
        self.starts = StartSampler(context, resources.enter_context(metered_solver(context, budget)), part)
        self.samples = Samples(context, part, facts, self.starts.sizes, budget)
        self.tables: list[TruthTable] = [self.samples.table]
        """The batches of bit-parallel simulation, and last the runtime's samples."""
        self._refuting_starts: list[State] = []

    @property
    def has_batches(self) -> bool:
        return len(self.tables) > 1

    def begin(self) -> None:
        """Plays in small worlds of each size and, if some rule never runs there, in the game's own.

        A small world has too few cards to deal a hand, and whatever is true of the deal would seem true for ever.
        """
        sizes, samples = self.starts.sizes, self.samples
        limits = range(max(sizes.values(), default=1), 0, -1)
        starts = (self.starts.draw({kind: min(size, most) for kind, size in sizes.items()}) for most in limits)
        samples.walk(_WALK, [world for start in starts for world in self._variations(start, 6)])
        self._play_on()
        idle = any(rule.name not in samples.rules_run for rule in self._part.rules)
        counted = {kind: size for kind, size in sizes.items() if kind in self._part.places}
        if idle and (worlds := list(large_worlds(self._context, counted))):
            for world in worlds:
                samples.walk(_WALK, [world])
            self._play_on()

    def _play_on(self) -> None:
        """Plays until there are enough states and play has stopped getting further."""
        samples, idle_rounds = self.samples, 0
        for _ in range(_FIRST_WALKS):
            states, features = len(samples.table.states), samples.features
            samples.walk(_WALK)
            idle_rounds = idle_rounds + 1 if samples.features == features else 0
            enough = idle_rounds >= _IDLE_ROUNDS * (1 if len(samples.table.states) >= _ENOUGH_STATES else 2)
            if enough or len(samples.table.states) == states or all(map(self.refutes, self._part.goals)):
                break

    def refutes(self, goal: Goal) -> bool:
        if goal.form == "invariant":
            return not all(table.always(goal.test) for table in self.tables)
        return self.samples.refutes(goal)

    def admit(self, states: Sequence[State]) -> None:
        """Takes some states to be reachable, and plays on from them."""
        self.samples.walk(_WALK, states)

    def play_near(self, state: State, rounds: int) -> None:
        """Plays more, half of it in a world with the entities and the immutable values of `state`."""
        attempts = rounds * _WALK // 2
        if self.starts.sizes:
            start = self.starts.resembling(state, self._random.choice((0, 0, 1)))
            self.samples.walk(attempts, self._variations(start, 1))
        self.samples.walk(attempts)

    def keep_pace(self) -> bool:
        """Plays on if play has had less than its share of the work, since a long search suggests too few samples."""
        spent = self._budget.spent - self._spent_before
        behind = not self.has_batches and not self._saturated and self.samples.work < spent // _SHARE_OF_PLAY
        if behind:
            known = len(self.samples.table.states)
            self.samples.walk(_LONG_WALK * _WALK)
            self._saturated = len(self.samples.table.states) == known
        return behind

    def add_batch(self, state: State) -> bool:
        """Adds a batch of bit-parallel simulation, partly in worlds like that of `state`. False if it cannot."""
        if len(self.tables) > _MOST_BATCHES or not self._simulator:
            return False
        starts = [
            *(self.starts.resembling(state, more) for more in (0, 1)),
            *self._refuting_starts[-_STARTS_PER_BATCH:],
        ]
        for _ in range(_STARTS_PER_BATCH):
            counts = {kind: self._random.choice((2, 3, size, size)) for kind, size in self.starts.sizes.items()}
            starts.append(self.starts.draw(counts))
        self.tables.insert(-1, self._simulator.run(starts))
        return True

    def add_violating_start(self, test: ir.Expr) -> bool:
        """Adds a starting world in which a condition is false, if there is one."""
        if start := self.starts.violating(test):
            self.samples.walk(_WALK, self._variations(start, 3))
        return start is not None

    def add_violating_trace(self, test: ir.Expr) -> bool:
        """Adds a few steps after which a condition is false, if bounded model checking finds any."""
        if trace := self._refuter.trace(test):
            self._refuting_starts.append(trace[0])
            self.samples.walk(_WALK // 4, trace)
        return bool(trace)

    @cached_property
    def _simulator(self) -> ParallelSimulator | None:
        try:
            return ParallelSimulator(self._context, self._part, self._facts, self.starts, self._budget)
        except NotFinite:
            return None

    @cached_property
    def _refuter(self) -> BoundedRefuter:
        z3 = self._resources.enter_context(metered_solver(self._context, self._budget))
        return BoundedRefuter(self._context, z3, self.starts, self._part.rules, self._facts)

    def _variations(self, start: State, count: int) -> list[State]:
        """A starting world, and `count` others that are made from it by random changes."""
        worlds = [start]
        for _ in range(count):
            worlds.append(self.samples.mutated(self._random.choice(worlds), self.starts.conditions, self.starts.free))
        return worlds
