"""Looks for a counterexample to an obligation in a small finite universe, which spares the costly attempts at a proof.

z3 is poor at finding counterexamples among quantifiers and totals, and good at finding finite ones. An answer here can
only end an attempt, so it cannot cause a false proof.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import is_affordable
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.smt.solver import solver
from lorelaw.compiler.prover.symbolic.aggregates import counted_kinds
from lorelaw.compiler.prover.symbolic.universe import Universe

if TYPE_CHECKING:
    from lorelaw.compiler.prover.proofs.obligations import Problem

_BRIEF, _PATIENT = 600_000, 4_000_000
_FEW, _USUAL, _MANY = 2, 3, 6
_Case = TypeVar("_Case", bound=Hashable)


class SmallCounterexamples(Generic[_Case]):
    """For the cases of one problem, which is posed once for each size."""

    def __init__(self, context: CheckContext, pose: Callable[[Universe], "Problem[_Case]"]) -> None:
        self._context = context
        self._pose = pose
        self._problems: dict[tuple[int, ...], Problem[_Case]] = {}

    def at_a_glance(self, case: _Case, places: frozenset[str], facts: Sequence[Goal]) -> bool:
        """Whether there is one among two entities of each kind. A model with a range cut short may not be real."""
        problem = self._posed(dict.fromkeys(self._context.game.kinds, _FEW))
        terms = problem.terms([case], places, facts)
        with solver(self._context.processes) as z3:
            return not problem.universe.cuts_ranges and z3.check_apart(_BRIEF, terms) == "sat"

    def on_a_closer_look(self, case: _Case, places: frozenset[str], facts: Sequence[Goal]) -> bool:
        """Whether there is one among three of each kind, or with more of the kinds that the facts count."""
        game, tests = self._context.game, [fact.test for fact in facts]
        usual, counted = dict.fromkeys(game.kinds, _USUAL), counted_kinds(game, *tests)
        crowded = {kind: _MANY if kind in counted else _FEW for kind in game.kinds}
        for sizes in (usual, crowded) if counted and is_affordable(game, crowded, tests) else (usual,):
            with solver(self._context.processes) as z3:
                if z3.check_apart(_PATIENT, self._posed(sizes).terms([case], places, facts)) == "sat":
                    return True
        return False

    def _posed(self, sizes: Mapping[str, int]) -> "Problem[_Case]":
        if (key := tuple(sizes.values())) not in self._problems:
            self._problems[key] = self._pose(Universe(self._context.game, sizes)).remembering()
        return self._problems[key]
