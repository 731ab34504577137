"""Looks for a counterexample to an obligation in a small finite universe, which spares the costly attempts at a proof.

z3 is poor at finding counterexamples among quantifiers and totals, and good at finding finite ones. An answer here can
only end an attempt, so it cannot cause a false proof.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Generic, TypeVar

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import fits_one_query
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.proofs.problem import Problem
from lorelaw.compiler.prover.smt.solver import solver
from lorelaw.compiler.prover.symbolic.aggregates import counted_kinds
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir

_BRIEF, _PATIENT = 600_000, 4_000_000
_FEW, _USUAL, _MANY = 2, 3, 6
_Case = TypeVar("_Case", bound=Hashable)


class SmallCounterexamples(Generic[_Case]):
    """For the cases of one problem, which is posed once for each size."""

    def __init__(
        self, context: CheckContext, pose: Callable[[Universe], Problem[_Case]], about: Sequence[ir.Node]
    ) -> None:
        self._context, self._pose, self._about = context, pose, about
        self._problems: dict[tuple[int, ...], Problem[_Case]] = {}

    def at_a_glance(self, case: _Case, places: frozenset[str], facts: Sequence[Goal]) -> bool:
        """Whether there is one among two entities of each kind. A model with a range cut short may not be real."""
        problem = self._refuted(dict.fromkeys(self._context.game.kinds, _FEW), case, places, facts, _BRIEF)
        return problem is not None and not problem.universe.cuts_ranges

    def on_a_closer_look(self, case: _Case, places: frozenset[str], facts: Sequence[Goal]) -> bool:
        """Whether there is one among three of each kind, or with more of the kinds that the facts count."""
        game = self._context.game
        counted = counted_kinds(game, *(fact.test for fact in facts))
        crowded = [{kind: _MANY if kind in counted else _FEW for kind in game.kinds}] if counted else []
        universes = (dict.fromkeys(game.kinds, _USUAL), *crowded)
        return any(self._refuted(sizes, case, places, facts, _PATIENT) for sizes in universes)

    def _refuted(
        self, sizes: Mapping[str, int], case: _Case, places: frozenset[str], facts: Sequence[Goal], effort: int
    ) -> Problem[_Case] | None:
        """The problem at these sizes, if they are affordable and z3 finds a counterexample there."""
        game, tests = self._context.game, [each.test for each in (*facts, case) if isinstance(each, Goal)]
        if not fits_one_query(game, sizes, [*self._about, *tests]):
            return None
        if (key := tuple(sizes.values())) not in self._problems:
            self._problems[key] = self._pose(Universe(game, sizes)).remembering()
        with solver(self._context.processes) as z3:
            answer = z3.check_apart(effort, self._problems[key].terms([case], places, facts))
        return self._problems[key] if answer == "sat" else None
