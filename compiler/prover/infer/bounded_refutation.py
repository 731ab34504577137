"""Bounded model checking of candidate helpers: a few steps from any starting world.

It complements random simulation, which goes deep but seldom draws the one starting world that a violation needs.
"""

from collections.abc import Sequence

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.decode_model import Model
from lorelaw.compiler.prover.infer.finite_induction import is_scheduled
from lorelaw.compiler.prover.infer.metered_solver import MeteredSolver, Undecided
from lorelaw.compiler.prover.infer.start_sampling import StartSampler
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.symbolic.evaluate import Evaluator
from lorelaw.compiler.prover.symbolic.execute import Run
from lorelaw.compiler.prover.symbolic.state import SymbolicMap, merge
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.runtime.state import State

_DEPTH = 4
_EFFORT = 4_000_000
_FAILURES_PER_SUCCESS = 2


class BoundedRefuter:
    """An unrolling of some rules. It stops trying when it seldom succeeds."""

    def __init__(
        self,
        context: CheckContext,
        z3: MeteredSolver,
        starts: StartSampler,
        rules: Sequence[ir.Rule],
        facts: Sequence[Goal],
    ) -> None:
        self._program = context.program
        self._z3 = z3
        self._universe = universe = Universe(context.game, starts.sizes)
        # Entities that no rule creates all exist, which makes the formula much smaller.
        fixed = set(universe.kinds).difference(*map(context.game.writes, rules))
        start = universe.unknown_state().replacing((kind, SymbolicMap(lambda _: t.TRUE)) for kind in fixed)
        self._states = [start]
        self._tries_left = 1 + _FAILURES_PER_SUCCESS
        z3.add(universe.well_formed(start), *map(Evaluator(universe, start).term, starts.conditions))
        for _ in range(_DEPTH):
            # The last value of `choice` is a step that does nothing.
            choice = t.unknown(t.Sort(size=len(rules) + 1))
            runs = [Run(universe, rule, self._states[-1]) for rule in rules]
            chosen = [(t.equal(choice, value), run) for value, run in zip(choice.sort.values, runs, strict=False)]
            z3.add(*(t.implies(test, t.both(is_scheduled(run, facts), run.happens)) for test, run in chosen))
            self._states.append(merge([(test, run.after) for test, run in chosen], self._states[-1]))

    def trace(self, test: ir.Expr) -> list[State]:
        """The states of a short play after which a condition is false, or nothing if none is found."""
        if not self._tries_left:
            return []
        self._tries_left -= 1
        try:
            if not self._z3.satisfiable([Evaluator(self._universe, self._states[-1]).refutation(test, {})], _EFFORT):
                return []
        except Undecided:
            return []
        self._tries_left += 1 + _FAILURES_PER_SUCCESS
        model = Model(self._universe, self._z3.solver)
        return [self._z3.state(model, self._program, state) for state in self._states]
