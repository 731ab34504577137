"""A shortest clause that holds in every sample, as an implicit hitting set problem.

Each sample, under each assignment of its entities to the variables, makes a set of the candidate literals true, and the
clause must contain one from every such set. The sets are far too many to list, so one is added only when a candidate
clause misses it.
"""

from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.infer.clauses import MOST_VARIABLES, Clause, Literal, Variable, variables_of, violation
from lorelaw.compiler.prover.infer.templates import Positions, Template, selector
from lorelaw.compiler.prover.infer.truth_table import Masks, TruthTable

_WORK_PER_ATTEMPT = 150_000
_POSITIONS_TRIED = 5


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


class HittingSet:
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
            if (used | needs).bit_count() > MOST_VARIABLES:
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
