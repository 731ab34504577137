"""Looks for a counterexample to an obligation in a small finite universe, which spares the costly attempts at a proof.

z3 is poor at finding counterexamples among quantifiers and totals, and good at finding finite ones. An answer here can
only end an attempt, so it cannot cause a false proof.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.smt.solver import solver
from lorelaw.compiler.prover.symbolic.universe import Universe

if TYPE_CHECKING:
    from lorelaw.compiler.prover.proofs.obligations import Problem

_FIRST_LOOK = (2, 600_000)
_PATIENT_LOOK = (3, 4_000_000)
"""How many entities each kind has room for, and z3's effort."""
_Case = TypeVar("_Case", bound=Hashable)


class SmallCounterexamples(Generic[_Case]):
    """For the cases of one problem, which is posed once for each size."""

    def __init__(self, context: CheckContext, pose: Callable[[Universe], "Problem[_Case]"]) -> None:
        self._context = context
        self._pose = pose
        self._problems: dict[int, Problem[_Case]] = {}

    def exists(self, case: _Case, places: frozenset[str], facts: Sequence[Goal], *, patient: bool = False) -> bool:
        """Whether one is found. Only a `patient` look, which is the last, believes a model with a range cut short."""
        game, (size, effort) = self._context.game, _PATIENT_LOOK if patient else _FIRST_LOOK
        if size not in self._problems:
            self._problems[size] = self._pose(Universe(game, dict.fromkeys(game.kinds, size))).remembering()
        problem = self._problems[size]
        terms = problem.terms([case], places, facts)
        if problem.universe.cuts_ranges and not patient:
            return False
        with solver(self._context.processes) as z3:
            return z3.check_apart(effort, terms) == "sat"
