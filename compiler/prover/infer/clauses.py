"""The shortest clause that is true of every sampled state and false of one other.

Each way to choose entities in a sample demands that one of the literals true there is in the clause, so this is a
hitting set problem. Those demands are far too many to list, and are added only when a candidate fails one.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from lorelaw.compiler.prover.infer.phrases import Phrase, hole
from lorelaw.contracts import ir
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import OLD, State

_LONGEST = 5
_MOST_NODES = 30_000
_MOST_VARIABLES = 6

Variable = tuple[str, int]
"""A kind, and a number to tell its variables apart."""


class Literal(NamedTuple):
    """An atom, by its position, about some variables. Without an atom: that the two variables are the same entity."""

    atom: int | None
    variables: tuple[Variable, ...]
    positive: bool = True


Clause = tuple[Literal, ...]


def variables_of(clause: Sequence[Literal]) -> list[Variable]:
    return list(dict.fromkeys(variable for literal in clause for variable in literal.variables))


class Examples:
    """States that every clause must be true of. Bit n of a mask is about the nth; entities go by their position."""

    def __init__(self, program: Program, atoms: Sequence[Phrase], size: int) -> None:
        self.atoms = atoms
        self._size = size
        self._evaluators = [program.compile(atom.expr) for atom in atoms]
        self._holes = [hole(index).name for index in range(max((len(atom.kinds) for atom in atoms), default=0))]
        self._counts: list[dict[str, int]] = []
        self._kinds = list(program.kinds)
        self._present = {(kind, index): 0 for kind in program.kinds for index in range(size)}
        self._true: dict[tuple[int, tuple[int, ...]], int] = {}

    def add(self, state: State) -> None:
        bit = 1 << len(self._counts)
        self._counts.append({kind: min(self._size, len(state.ids(kind))) for kind in self._kinds})
        for kind, index in self._present:
            self._present[kind, index] |= bit if index < self._counts[-1][kind] else 0
        for atom, positions, holds in self._evaluate(state):
            if holds:
                self._true[atom, positions] = self._true.get((atom, positions), 0) | bit

    def separate(self, state: State) -> Clause | None:
        """A clause that `state` does not meet, or None if there is no short one."""
        literals = [
            Literal(atom, tuple(zip(self.atoms[atom].kinds, positions, strict=True)), not holds)
            for atom, positions, holds in self._evaluate(state)
            # `no` says nothing that the clause's own variables cannot.
            if not (holds and _is_some(self.atoms[atom].expr))
        ]
        for kind in self._kinds:
            pairs = combinations(range(min(self._size, len(state.ids(kind)))), 2)
            literals += [Literal(None, ((kind, one), (kind, other))) for one, other in pairs]
        clause = _HittingSet(self, literals).solve()
        return None if clause is None else self._widened(clause)

    def counterexample(self, clause: Sequence[Literal]) -> tuple[int, dict[Variable, int]] | None:
        """A state, and entities in it, of which the clause is false."""
        variables = variables_of(clause)
        places = [[variables.index(each) for each in literal.variables] for literal in clause]
        everywhere = (1 << len(self._counts)) - 1
        for choice in product(range(self._size), repeat=len(variables)):
            false = everywhere
            for (kind, _), index in zip(variables, choice, strict=True):
                false &= self._present[kind, index]
            for literal, at in zip(clause, places, strict=True):
                if not false:
                    break
                false &= ~self._mask(literal, tuple([choice[each] for each in at]))
            if false:
                return false.bit_length() - 1, dict(zip(variables, choice, strict=True))
        return None

    def demand(self, literals: Sequence[Literal], example: int, chosen: dict[Variable, int]) -> int:
        """Which literals are true of one state and a choice of entities, which this completes."""
        counts = self._counts[example]
        for kind, number in variables_of(literals):
            if (kind, number) not in chosen and counts[kind]:
                taken = {index for (other, _), index in chosen.items() if other == kind}
                chosen[kind, number] = next((each for each in range(counts[kind]) if each not in taken), 0)
        true = 0
        for index, literal in enumerate(literals):
            positions = tuple([chosen.get(each, -1) for each in literal.variables])
            # A clause about a kind that has no entities is true.
            if -1 in positions or self._mask(literal, positions) >> example & 1:
                true |= 1 << index
        return true

    def _mask(self, literal: Literal, positions: tuple[int, ...]) -> int:
        if literal.atom is None:
            return -1 if positions[0] == positions[1] else 0
        true = self._true.get((literal.atom, positions), 0)
        return true if literal.positive else ~true

    def _evaluate(self, state: State) -> Iterator[tuple[int, tuple[int, ...], bool]]:
        ids = {kind: state.ids(kind)[: self._size] for kind in self._kinds}
        for index, (atom, evaluate) in enumerate(zip(self.atoms, self._evaluators, strict=True)):
            domains = [ids[kind] for kind in atom.kinds]
            choices = zip(product(*(range(len(each)) for each in domains)), product(*domains), strict=True)
            for positions, entities in choices:
                yield index, positions, evaluate(state, {OLD: state, **dict(zip(self._holes, entities, strict=False))})

    def _widened(self, clause: Clause) -> Clause:
        """The clause with a variable of its own wherever two uses of one need not be the same entity."""
        for index in range(len(clause)):
            for place, (kind, _) in enumerate(clause[index].variables):
                used, literal = variables_of(clause), clause[index]
                fresh = (kind, 1 + max(number for _, number in used))
                variables = (*literal.variables[:place], fresh, *literal.variables[place + 1 :])
                wider = (*clause[:index], literal._replace(variables=variables), *clause[index + 1 :])
                if len(used) < len(variables_of(wider)) <= _MOST_VARIABLES and not self.counterexample(wider):
                    clause = wider
        return clause


class _HittingSet:
    def __init__(self, examples: Examples, literals: Sequence[Literal]) -> None:
        self._examples = examples
        self._literals = literals
        self._demands: list[int] = []
        self._nodes = 0

    def solve(self) -> Clause | None:
        for length in range(1, _LONGEST + 1):
            self._demands.sort(key=int.bit_count)
            found = self._extend([], 0, (1 << len(self._literals)) - 1, length)
            if found is not None:
                return tuple(self._literals[index] for index in sorted(found))
            if self._nodes > _MOST_NODES or 0 in self._demands:
                break
        return None

    def _extend(self, chosen: list[int], mask: int, allowed: int, room: int) -> list[int] | None:
        """`chosen` with at most `room` more of the `allowed` literals, if that can meet every demand."""
        self._nodes += 1
        unmet = [demand & allowed for demand in self._demands if not demand & mask]
        if not unmet:
            clause = [self._literals[index] for index in chosen]
            if len(variables_of(clause)) > _MOST_VARIABLES:
                return None
            failure = self._examples.counterexample(clause)
            if failure is None:
                return chosen
            self._demands.append(self._examples.demand(self._literals, *failure))
            unmet = [self._demands[-1] & allowed]
        options = min(unmet, key=int.bit_count) if room else 0
        if room == 1:
            for demand in unmet:
                options &= demand
        while options and self._nodes <= _MOST_NODES:
            bit = options & -options
            found = self._extend([*chosen, bit.bit_length() - 1], mask | bit, allowed, room - 1)
            if found is not None:
                return found
            options, allowed = options ^ bit, allowed ^ bit
        return None


def _is_some(expr: ir.Expr) -> bool:
    return (
        isinstance(expr, ir.Quant)
        and expr.op == "some"
        and isinstance(expr.body, ir.Read | ir.Compare | ir.Not)
        and not expr.where
    )
