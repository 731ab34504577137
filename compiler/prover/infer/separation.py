"""Separation: a short universally quantified clause that holds in every sample and fails in one other state.

The candidate literals are the ground literals that are false in that state, with a variable for each of its entities.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from lorelaw.compiler.prover.infer.atoms import Vocabulary, is_equality
from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.infer.clause_pool import ClausePool
from lorelaw.compiler.prover.infer.clauses import Clause, Literal, violation
from lorelaw.compiler.prover.infer.generalisation import generalised
from lorelaw.compiler.prover.infer.hitting_set import HittingSet
from lorelaw.compiler.prover.infer.state_table import StateTable
from lorelaw.compiler.prover.infer.templates import Template
from lorelaw.compiler.prover.infer.truth_table import TruthTable
from lorelaw.contracts import ir
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State


class _Attempt(NamedTuple):
    """Clauses over the atoms up to a `tier`, of up to `length` literals, of which `complex` may be above tier 0."""

    tier: int
    length: int
    complex: int = 1
    lifted: bool = False
    """Whether the clause may only be about what matters in the CTI."""


_MOST_FROM_POOL = 12
_QUALITATIVE = -1
"""Stands for `Vocabulary.qualitative` in place of a tier."""
_PLAINEST = (_Attempt(_QUALITATIVE, 2, lifted=True), _Attempt(_QUALITATIVE, 3, lifted=True), _Attempt(_QUALITATIVE, 2))
_SHORT = (
    _Attempt(0, 3, lifted=True),
    _Attempt(0, 2),
    _Attempt(0, 4, lifted=True),
    _Attempt(0, 3),
    _Attempt(1, 2),
    _Attempt(0, 4),
    _Attempt(1, 4),
    _Attempt(2, 3),
)
_LONG = (_Attempt(0, 6), _Attempt(1, 3, 2), _Attempt(1, 5), _Attempt(2, 4), _Attempt(0, 8), _Attempt(2, 3, 3))


class Lifted(NamedTuple):
    """What matters in a CTI: the `slots` that the violation depends on, and the state with the other flags inverted."""

    slots: frozenset[str]
    state: State


class Separator:
    """Finds clauses over a vocabulary that hold in all the states of some truth tables, of which more may come."""

    def __init__(
        self, program: Program, tables: Sequence[TruthTable], vocabulary: Vocabulary, budget: Budget, *, sparse: bool
    ) -> None:
        """If the samples are `sparse` among the reachable states, a bound on a number often fits them by chance."""
        self._first_attempts = _PLAINEST if sparse else ()
        self._program = program
        self._tables = tables
        self._vocabulary = vocabulary
        self._budget = budget

    def separate(
        self, states: Sequence[State], lifted: Lifted | None, before_long_clauses: Callable[[], bool]
    ) -> Clause | None:
        """A clause that fails in one of `states`, or None if there is no short one.

        One about what matters in the first state, as `lifted` tells, is preferred. A long clause often fits the
        samples by chance, so the caller may add samples first, or return False to stop.
        """
        problems: dict[tuple[int, int, bool], HittingSet] = {}
        for attempt in (each for each in (*self._first_attempts, *_SHORT, *_LONG) if lifted or not each.lifted):
            if attempt is _LONG[0] and not before_long_clauses():
                break
            for index, state in enumerate(states):
                if (key := (index, attempt.tier, attempt.lifted)) not in problems:
                    problems[key] = self._problem(state, lifted if attempt.lifted else None, attempt.tier)
                if (clause := problems[key].solve(attempt.length, attempt.complex)) is not None:
                    return generalised(clause, self._program, self._tables, self.holds)
        return None

    def from_pool(self, pool: ClausePool, states: Sequence[State]) -> list[Clause]:
        """The shortest few clauses of a pool that fail in one of `states`."""
        table, tables = StateTable(self._program, self._budget), [*self._tables, pool.refuting]
        table.add(states)

        def holds(clause: Clause) -> bool:
            return not any(violation(each, clause, self._budget) for each in tables)

        found = islice(filter(holds, pool.failing_in(table)), _MOST_FROM_POOL)
        return [generalised(each, self._program, tables, holds) for each in found]

    def extending(self, test: ir.Expr, state: State) -> Clause | None:
        """For a claim `a implies b`, that `b` also holds in the phase of `state`, which lacks it."""
        if not (isinstance(test, ir.Logic) and test.op == "implies"):
            return None
        conclusion = Literal(Template((), test.operands[1]), (), True)
        if conclusion not in self._false_literals(state, [conclusion.atom]):
            return None
        premises = self._false_literals(state, [atom for atom in self._vocabulary.qualitative if _names_a_phase(atom)])
        return next(filter(self.holds, ((each, conclusion) for each in premises if not each.positive)), None)

    def _problem(self, state: State, lifted: Lifted | None, tier: int) -> HittingSet:
        plain = self._vocabulary.up_to(0)
        atoms = self._vocabulary.qualitative if tier == _QUALITATIVE else self._vocabulary.up_to(tier)
        atoms = [each for each in atoms if not lifted or self._vocabulary.slots(each) <= lifted.slots]
        literals = list(self._false_literals(state, atoms))
        if lifted:
            also_false = set(self._false_literals(lifted.state, atoms))
            literals = [each for each in literals if each in also_false]
        return HittingSet(
            self._tables, literals, set(plain), set(filter(self._vocabulary.is_mutable, atoms)), self._budget
        )

    def holds(self, clause: Sequence[Literal]) -> bool:
        """Whether a clause holds in every sample."""
        return not any(violation(table, clause, self._budget) for table in self._tables)

    def _false_literals(self, state: State, atoms: Sequence[Template]) -> Iterator[Literal]:
        for atom in atoms:
            self._budget.spend(8)
            # `no(x: a)` says nothing that a variable of the clause cannot, and `x != y` is never needed.
            only_positive, equality = _is_simple_existential(atom.expr), is_equality(atom)
            for positions, holds in atom.evaluate(self._program, state):
                if not (holds and only_positive) and not (equality and positions[0] >= positions[1]):
                    yield Literal(atom, tuple(zip(atom.sorts, positions, strict=True)), not holds)


def _names_a_phase(atom: Template) -> bool:
    match atom.expr:
        case ir.Compare("==", ir.Read(_, ()), ir.Lit(_, ir.EnumType())):
            return True
        case _:
            return False


def _is_simple_existential(expr: ir.Expr) -> bool:
    return (
        isinstance(expr, ir.Quant)
        and expr.op == "some"
        and isinstance(expr.body, ir.Read | ir.Compare | ir.Not)
        and not expr.where
    )
