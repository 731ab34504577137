"""A pool of candidate invariants: the strongest clauses of a few simple shapes that hold in some states.

A clause has one literal, or two about the same entities, or three of which one names a phase and one a role, as in
"while the phase is `playing`, whoever is `active` is alive". When a state refutes a clause, its weakenings replace it.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.infer.clauses import Clause, Literal, Variable
from lorelaw.compiler.prover.infer.pool_literals import Shape
from lorelaw.compiler.prover.infer.state_table import StateTable
from lorelaw.compiler.prover.infer.truth_table import TruthTable
from lorelaw.runtime.state import State

Candidate = tuple[int, ...]
"""The indexes of a clause's literals, in order."""
_Scope = tuple[Variable, ...]


class ClausePool:
    """The clauses that hold in `samples` and in every state given to `refute`."""

    def __init__(self, shapes: Sequence[Shape], samples: TruthTable, refuting: StateTable, budget: Budget) -> None:
        self.literals = [each.literal for each in shapes]
        self._shapes = shapes
        self._partners = [
            [index for index, other in enumerate(shapes) if _go_together([each, other])] for each in shapes
        ]
        self.refuting = refuting
        self._budget = budget
        self._tables = [_FalseMasks(each, self.literals) for each in (refuting, samples)]
        self._seen: set[Candidate] = set()
        self.candidates: dict[Candidate, None] = {}
        self._admit((index,) for index in range(len(self.literals)))

    def clause(self, candidate: Candidate) -> Clause:
        return tuple(self.literals[index] for index in candidate)

    def slots(self, candidate: Candidate) -> frozenset[str]:
        return frozenset[str]().union(*(self._shapes[index].slots for index in candidate))

    def failing_in(self, table: TruthTable) -> Iterator[Clause]:
        """The clauses that are false in some state of a table, the shortest and plainest first."""
        masks = _FalseMasks(table, self.literals)
        self._budget.spend(2 * len(self.candidates))
        failing = [each for each in self.candidates if masks.refutes(each, self._scope(each))]
        return map(self.clause, sorted(failing, key=lambda each: (len(each), max(each))))

    def refute(self, state: State) -> bool:
        """Drops what is false in a state, and tells whether there was any."""
        self.refuting.add([state])
        self._tables[0].clear()
        self._budget.spend(2 * len(self.candidates))
        refuted = [each for each in self.candidates if self._tables[0].refutes(each, self._scope(each))]
        for each in refuted:
            del self.candidates[each]
        self._admit(weaker for each in refuted for weaker in self._weakenings(each))
        return bool(refuted)

    def _admit(self, candidates: Iterable[Candidate]) -> None:
        """Adds those that hold and are not subsumed, and does the same for the weakenings of those that are false."""
        while level := [each for each in dict.fromkeys(candidates) if each not in self._seen]:
            self._budget.spend(4 * len(level))
            level = [each for each in level if not any(map(self.candidates.__contains__, _parts(each)))]
            self._seen.update(level)
            false = []
            for each in level:
                scope = self._scope(each)
                if any(table.refutes(each, scope) for table in self._tables):
                    false.append(each)
                elif any(self._shapes[index].mutable for index in each):
                    self.candidates[each] = None
            candidates = [weaker for each in false for weaker in self._weakenings(each)]

    def _weakenings(self, candidate: Candidate) -> Iterator[Candidate]:
        shapes = [self._shapes[index] for index in candidate]
        if len(shapes) == 1 or (len(shapes) == 2 and any(each.part in ("phase", "role") for each in shapes)):
            for index in self._partners[candidate[0]]:
                if len(shapes) == 1 or _go_together([*shapes, self._shapes[index]]):
                    yield tuple(sorted((*candidate, index)))

    def _scope(self, candidate: Candidate) -> _Scope:
        return max((self.literals[index].variables for index in candidate), key=len)


class _FalseMasks:
    """For each literal, the pairs of a state and an assignment in which it is false, as the bits of one integer."""

    def __init__(self, table: TruthTable, literals: Sequence[Literal]) -> None:
        self._table, self._literals = table, literals
        self._masks: dict[_Scope, dict[int, int]] = {}

    def clear(self) -> None:
        self._masks.clear()

    def refutes(self, candidate: Candidate, scope: _Scope) -> bool:
        masks, false = self._masks.setdefault(scope, {}), -1
        for index in candidate:
            if index not in masks:
                masks[index] = self._mask(self._literals[index], scope)
            if not (false := false & masks[index]):
                return False
        return True

    def _mask(self, literal: Literal, scope: _Scope) -> int:
        table, whole = self._table, 0
        false, places = table.masks(literal.atom, not literal.positive), [*map(scope.index, literal.variables)]
        for assignment in product(*(enumerate(table.present(sort)) for sort, _ in scope)):
            mask = false[tuple(assignment[place][0] for place in places)]
            for _, present in assignment:
                mask &= present
            whole = whole << table.everywhere.bit_length() | mask
        return whole


def _parts(candidate: Candidate) -> Iterator[Candidate]:
    yield from ((index,) for index in candidate)
    yield from (candidate[:index] + candidate[index + 1 :] for index in range(len(candidate)))


def _go_together(shapes: Sequence[Shape]) -> bool:
    scopes, parts = [set(each.literal.variables) for each in shapes], sorted(each.part for each in shapes)
    widest = max(scopes, key=len)
    if not all(each <= widest for each in scopes) or len({each.slots for each in shapes}) < len(shapes):
        return False
    if len(shapes) == 2:
        return "number" not in parts or any(each.is_global_test for each in shapes)
    return parts in (["flag", "phase", "role"], ["phase", "role", "role"]) and sum(map(len, scopes)) == 2
