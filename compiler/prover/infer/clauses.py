"""The shortest clause that is true of every sampled state and false of one other.

Each way to choose entities in a sample demands that one of the literals true there is in the clause, so this is a
hitting set problem. Those demands are far too many to list, and are added only when a candidate fails one.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, combinations, product
from typing import NamedTuple

from lorelaw.compiler.prover.infer.terms_from_rules import Phrase, hole
from lorelaw.contracts import ir
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import OLD, Env, State

_FIRST_EXAMPLES = 40
_ATTEMPTS = ((0, 3), (1, 2), (0, 4), (1, 3), (2, 3), (1, 5), (2, 4))
"""In which order to try each tier of atoms, and clauses of up to which length."""
_MOST_NODES = 15_000
_MOST_WORK = 400_000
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
        self.states: list[State] = []
        self.work = 0
        """How many partial clauses have been tried."""
        self._program = program
        self._size = size
        self._kinds = list(program.kinds)
        self._present = {(kind, index): 0 for kind in program.kinds for index in range(size)}
        self._true: list[dict[tuple[int, ...], int]] = [{} for _ in atoms]
        self._known = [0] * len(atoms)
        """For each atom, in how many of the states it has been evaluated."""

    def add(self, states: Iterable[State]) -> None:
        for state in states:
            for kind in self._kinds:
                for index in range(self._count(state, kind)):
                    self._present[kind, index] |= 1 << len(self.states)
            self.states.append(state)

    def separate(self, state: State, atoms: int, longest: int) -> Clause | None:
        """A clause over the first `atoms` atoms that `state` does not meet, or None if there is no short one."""
        literals = [
            Literal(atom, tuple(zip(self.atoms[atom].kinds, positions, strict=True)), not holds)
            for atom in range(atoms)
            for positions, holds in self._evaluate(atom, state)
            # `no` says nothing that the clause's own variables cannot.
            if not (holds and _is_some(self.atoms[atom].expr))
        ]
        for kind in self._kinds:
            pairs = combinations(range(self._count(state, kind)), 2)
            literals += [Literal(None, ((kind, one), (kind, other))) for one, other in pairs]
        return _HittingSet(self, literals).solve(longest)

    def counterexample(self, clause: Sequence[Literal]) -> tuple[int, dict[Variable, int]] | None:
        """A state, and entities in it, of which the clause is false."""
        variables = variables_of(clause)
        places = [[variables.index(each) for each in literal.variables] for literal in clause]
        everywhere = (1 << len(self.states)) - 1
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
        counts = {kind: self._count(self.states[example], kind) for kind in self._kinds}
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
        true = self._truths(literal.atom).get(positions, 0)
        return true if literal.positive else ~true

    def _count(self, state: State, kind: str) -> int:
        return min(self._size, len(state.ids(kind)))

    def _truths(self, index: int) -> dict[tuple[int, ...], int]:
        """Where an atom is true. Most atoms are never needed, and most states agree on what one reads."""
        true, atom = self._true[index], self.atoms[index]
        if self._known[index] < len(self.states):
            stamp = self._program.stamp(atom.expr, *(ir.Binder("", ir.KindType(kind)) for kind in atom.kinds))
            alike: dict[object, int] = {}
            for number in range(self._known[index], len(self.states)):
                key = stamp(self.states[number])
                alike[key] = alike.get(key, 0) | 1 << number
            for mask in alike.values():
                for positions, holds in self._evaluate(index, self.states[mask.bit_length() - 1]):
                    if holds:
                        true[positions] = true.get(positions, 0) | mask
            self._known[index] = len(self.states)
        return true

    def _evaluate(self, index: int, state: State) -> Iterator[tuple[tuple[int, ...], bool]]:
        atom = self.atoms[index]
        evaluate, domains = self._program.compile(atom.expr), [state.ids(kind)[: self._size] for kind in atom.kinds]
        holes = [hole(place).name for place in range(len(domains))]
        env: Env = {OLD: state}
        for positions, entities in zip(
            product(*(range(len(each)) for each in domains)), product(*domains), strict=True
        ):
            env.update(zip(holes, entities, strict=True))
            yield positions, evaluate(state, env)

    def widened(self, clause: Clause) -> Clause:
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


class Teacher:
    """Learns from a few of the samples, and adds to those whichever objects to what it has learnt."""

    def __init__(
        self, program: Program, tiers: Sequence[Sequence[Phrase]], size: int, samples: Sequence[State]
    ) -> None:
        self.atoms = atoms = [atom for tier in tiers for atom in tier]
        self._ends = list(accumulate(map(len, tiers)))
        self._samples = samples
        self._all = Examples(program, atoms, size)
        self._few = Examples(program, atoms, size)
        self._few.add(samples[:: 1 + len(samples) // _FIRST_EXAMPLES])

    @property
    def is_tired(self) -> bool:
        return self._few.work > _MOST_WORK

    def objection(self, clause: Clause) -> State | None:
        """A sample that does not meet a clause."""
        self._all.add(self._samples[len(self._all.states) :])
        found = self._all.counterexample(clause)
        return self._samples[found[0]] if found else None

    def separate(self, state: State) -> Clause | None:
        """A clause that every sample meets and `state` does not."""
        for tier, longest in _ATTEMPTS:
            while (clause := self._few.separate(state, self._ends[tier], longest)) is not None:
                objection = self.objection(clause)
                if objection is None:
                    return self._all.widened(clause)
                self._few.add([objection])
        return None


class _HittingSet:
    def __init__(self, examples: Examples, literals: Sequence[Literal]) -> None:
        self._examples = examples
        self._literals = literals
        self._demands: list[int] = []
        self._nodes = 0

    def solve(self, longest: int) -> Clause | None:
        for length in range(1, longest + 1):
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
        self._examples.work += 1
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
