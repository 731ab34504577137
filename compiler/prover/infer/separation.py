"""Separation: a shortest universally quantified clause that holds in every sample and fails in one other state.

The candidate literals are the ground literals that are false in that state, with a variable for each of its entities.
Each sample, under each assignment of its entities to those variables, makes a set of the literals true, and the clause
must contain one from every such set. This is an implicit hitting set problem: the sets are far too many to list, so one
is added only when a candidate clause misses it.
"""

from collections.abc import Callable, Iterator, Sequence, Set
from typing import NamedTuple

from lorelaw.compiler.prover.infer.atoms import Vocabulary, is_equality
from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.infer.templates import Positions, Sort, Template, selector
from lorelaw.compiler.prover.infer.truth_table import Masks, TruthTable
from lorelaw.contracts import ir
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State


class _Attempt(NamedTuple):
    """Clauses over the atoms up to a `tier`, of up to `length` literals, of which `complex` may be above tier 0."""

    tier: int
    length: int
    complex: int = 1
    lifted: bool = False
    """Whether the clause must also fail in the state whose irrelevant values were changed."""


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
_WORK_PER_ATTEMPT = 150_000
_MOST_VARIABLES = 6
_POSITIONS_TRIED = 5

Variable = tuple[Sort, int]
"""A sort, and a number to tell its variables apart."""


class Literal(NamedTuple):
    """An atom or its negation, with a variable for each placeholder."""

    atom: Template
    variables: tuple[Variable, ...]
    positive: bool


Clause = tuple[Literal, ...]


def variables_of(clause: Sequence[Literal]) -> list[Variable]:
    return list(dict.fromkeys(variable for literal in clause for variable in literal.variables))


class Separator:
    """Finds clauses over a vocabulary that hold in all the states of some truth tables, of which more may come."""

    def __init__(self, program: Program, tables: Sequence[TruthTable], vocabulary: Vocabulary, budget: Budget) -> None:
        self._program = program
        self._tables = tables
        self._vocabulary = vocabulary
        self._budget = budget

    def separate(
        self, states: Sequence[State], lifted: State | None, before_long_clauses: Callable[[], bool]
    ) -> Clause | None:
        """A clause that fails in one of `states`, or None if there is no short one.

        One that also fails in `lifted`, a variant of the first state, is preferred. A long clause often fits the
        samples by chance, so the caller may add samples first, or return False to stop.
        """
        problems: dict[tuple[int, int, bool], _HittingSet] = {}
        for attempt in (each for each in (*_SHORT, *_LONG) if lifted or not each.lifted):
            if attempt is _LONG[0] and not before_long_clauses():
                break
            for index, state in enumerate(states):
                if (key := (index, attempt.tier, attempt.lifted)) not in problems:
                    problems[key] = self._problem(state, lifted if attempt.lifted else None, attempt.tier)
                if (clause := problems[key].solve(attempt.length, attempt.complex)) is not None:
                    return self._generalised(clause)
        return None

    def _problem(self, state: State, lifted: State | None, tier: int) -> "_HittingSet":
        plain = self._vocabulary.up_to(0)
        atoms = self._vocabulary.up_to(tier) if tier else plain
        literals = list(self._false_literals(state, atoms))
        if lifted:
            also_false = set(self._false_literals(lifted, atoms))
            literals = [each for each in literals if each in also_false]
        return _HittingSet(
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

    def _generalised(self, clause: Clause) -> Clause:
        """The clause with a new variable wherever two occurrences of a variable need not be the same."""
        for index in range(len(clause)):
            for place, (sort, _) in enumerate(clause[index].variables):
                used, literal = variables_of(clause), clause[index]
                fresh = (sort, 1 + max(number for _, number in used))
                variables = (*literal.variables[:place], fresh, *literal.variables[place + 1 :])
                stronger = (*clause[:index], literal._replace(variables=variables), *clause[index + 1 :])
                if len(used) < len(variables_of(stronger)) <= _MOST_VARIABLES and self.holds(stronger):
                    clause = stronger
        return clause


def violation(table: TruthTable, clause: Sequence[Literal], budget: Budget) -> tuple[int, dict[Variable, int]] | None:
    """An assignment under which a clause fails in some states, with the mask of those states."""
    variables = variables_of(sorted(clause, key=lambda literal: (literal.positive, len(literal.variables))))
    present = [table.present(sort) for sort, _ in variables]
    # A literal is tested as soon as its last variable is assigned.
    tests: list[list[tuple[Masks, Callable[[Sequence[int]], Positions]]]] = [[] for _ in range(len(variables) + 1)]
    for literal in clause:
        indexes = [variables.index(each) for each in literal.variables]
        tests[max(indexes, default=-1) + 1].append((table.masks(literal.atom, not literal.positive), selector(indexes)))
    assigned, visited = [0] * len(variables), 0

    def failing(depth: int, mask: int) -> int:
        nonlocal visited
        visited += 1
        for false, select in tests[depth]:
            if not (mask := mask & false[select(assigned)]):
                return 0
        if depth == len(variables):
            return mask
        for assigned[depth], there in enumerate(present[depth]):  # noqa: B020
            if (narrowed := mask & there) and (found := failing(depth + 1, narrowed)):
                return found
        return 0

    found = failing(0, table.everywhere)
    budget.spend(25 + visited * table.weight)
    return (found, dict(zip(variables, assigned, strict=True))) if found else None


class _Ground(NamedTuple):
    """A literal prepared for fast evaluation. `bit` stands for it in a set, and `needs` has a bit for each variable."""

    bit: int
    needs: int
    false: Masks
    select: Callable[[Sequence[int]], Positions]


class _Grounding:
    """Some literals, prepared for evaluation in one truth table."""

    def __init__(self, table: TruthTable, literals: Sequence[Literal], budget: Budget) -> None:
        self._table = table
        self._budget = budget
        self._variables = {variable: index for index, variable in enumerate(variables_of(literals))}
        self._ground: list[_Ground] = []
        self._mentioning: list[list[_Ground]] = [[] for _ in self._variables]
        for number, literal in enumerate(literals):
            indexes = [self._variables[each] for each in literal.variables]
            needs = sum(1 << index for index in set(indexes))
            ground = _Ground(1 << number, needs, table.masks(literal.atom, not literal.positive), selector(indexes))
            self._ground.append(ground)
            for index in set(indexes):
                self._mentioning[index].append(ground)
        budget.spend(8 * len(literals))

    def true_literals(self, states: int, partial: dict[Variable, int]) -> int:
        """The literals that are true in one of `states`, under a completion of an assignment.

        The state and the completion are chosen greedily to make few literals true, since a small set prunes the most.
        """
        assigned, done, work = [0] * len(self._variables), 0, 0
        for variable, position in partial.items():
            assigned[self._variables[variable]] = position
            done |= 1 << self._variables[variable]
        false, states = _falsified([each for each in self._ground if not each.needs & ~done], assigned, states)
        for (sort, own), index in self._variables.items():
            if done >> index & 1:
                continue
            present = self._table.present(sort)
            # The variable's own position comes first, which for a numeric key is the same number.
            order = [(own + offset) % len(present) for offset in range(len(present))]
            positions = [each for each in order if present[each] & states][:_POSITIONS_TRIED]
            if not positions:
                continue  # A clause about a kind without entities is true.
            done |= 1 << index
            ready, outcomes = [each for each in self._mentioning[index] if not each.needs & ~done], []
            for assigned[index] in positions:
                outcomes.append((*_falsified(ready, assigned, states & present[assigned[index]]), assigned[index]))
            more, states, assigned[index] = max(outcomes, key=lambda outcome: outcome[0].bit_count())
            false |= more
            work += len(ready) * len(positions)
        self._budget.spend(20 + (work + len(self._ground)) * self._table.weight // 2)
        return ((1 << len(self._ground)) - 1) & ~false


class _HittingSet:
    """Iterative deepening over sets of literals, each of which is a bit mask."""

    def __init__(
        self,
        tables: Sequence[TruthTable],
        literals: Sequence[Literal],
        plain: Set[Template],
        mutable: Set[Template],
        budget: Budget,
    ) -> None:
        self._tables = tables
        self._literals = literals
        self._budget = budget
        bits = {variable: 1 << index for index, variable in enumerate(variables_of(literals))}
        self._needs = [sum({bits[each] for each in literal.variables}) for literal in literals]
        self._groundings: dict[TruthTable, _Grounding] = {}
        self._all = (1 << len(literals)) - 1
        # A clause about what never changes follows from the facts or is false, and so cannot exclude a CTI.
        self._sets = [sum(1 << index for index, literal in enumerate(literals) if literal.atom in mutable)]
        self._complex = sum(1 << index for index, literal in enumerate(literals) if literal.atom not in plain)
        self._most_complex = 0
        self._lengths: dict[int, int] = {}
        """For each limit on complex literals, the length below which no clause exists."""
        self._work = 0

    def solve(self, longest: int, most_complex: int) -> Clause | None:
        self._work, self._most_complex = 0, most_complex
        while (length := self._lengths.setdefault(most_complex, 1)) <= longest and 0 not in self._sets:
            found = self._extend([], 0, sorted(self._sets, key=int.bit_count), self._all, length)
            if found is not None:
                return tuple(self._literals[index] for index in sorted(found))
            if self._work > _WORK_PER_ATTEMPT:
                break
            self._lengths[most_complex] += 1
        return None

    def _extend(self, chosen: list[int], used: int, missed: list[int], allowed: int, room: int) -> list[int] | None:
        """`chosen` with at most `room` more of the `allowed` literals. It mentions the variables `used`."""
        if not missed:
            if (new := self._missed_set(chosen)) is None:
                return chosen
            missed = [new]
            self._sets += missed
            self._work += len(self._literals) // 4
        if not room:
            return None
        if self._complex and sum(self._complex >> index & 1 for index in chosen) >= self._most_complex:
            allowed &= ~self._complex
        options = _options(missed, allowed, room)
        work = 2 + (1 + options.bit_count()) * (2 + len(missed) // 8)
        self._work += work
        self._budget.spend(work)
        while options and self._work <= _WORK_PER_ATTEMPT:
            index, known = (options & -options).bit_length() - 1, len(self._sets)
            bit, needs = 1 << index, self._needs[index]
            options, allowed = options ^ bit, allowed ^ bit
            if (used | needs).bit_count() > _MOST_VARIABLES:
                continue
            rest = [each for each in missed if not each & bit]
            if (found := self._extend([*chosen, index], used | needs, rest, allowed, room - 1)) is not None:
                return found
            # Whatever an extension of `chosen` missed, `chosen` misses too.
            if added := self._sets[known:]:
                missed += added
                options = _options(missed, allowed, room)
        return None

    def _missed_set(self, chosen: Sequence[int]) -> int | None:
        """A set with none of the chosen literals, unless they make a clause that holds in every sample."""
        for table in self._tables:
            if failure := violation(table, [self._literals[index] for index in chosen], self._budget):
                if table not in self._groundings:
                    self._groundings[table] = _Grounding(table, self._literals, self._budget)
                return self._groundings[table].true_literals(*failure)
        return None


def _options(missed: Sequence[int], allowed: int, room: int) -> int:
    """The literals to branch on: those of the smallest set or, for the last literal, those that are in every set."""
    if room > 1:
        return min([each & allowed for each in missed], key=int.bit_count)
    for each in missed:
        if not (allowed := allowed & each):
            break
    return allowed


def _falsified(literals: Sequence[_Ground], assigned: Sequence[int], states: int) -> tuple[int, int]:
    """As many of the literals as are greedily found false together, and the states in which they are."""
    found = 0
    for bit, _, false, select in literals:
        if narrowed := states & false[select(assigned)]:
            found, states = found | bit, narrowed
    return found, states


def _is_simple_existential(expr: ir.Expr) -> bool:
    return (
        isinstance(expr, ir.Quant)
        and expr.op == "some"
        and isinstance(expr.body, ir.Read | ir.Compare | ir.Not)
        and not expr.where
    )
