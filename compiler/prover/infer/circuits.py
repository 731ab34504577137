"""Bit-blasting: terms of a finite universe as an and-inverter graph, which is evaluated on many inputs at once.

A wire is an even number, and the next odd number is its negation. A value that is not Boolean has a one-hot encoding.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping, Sequence
from functools import reduce
from itertools import product

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term

FALSE, TRUE = 0, 1
Gate = tuple[int, int, int]
"""A wire, and the two of which it is the conjunction."""
OneHot = Mapping[int, int]
"""For each number that a term can have, the wire that is true when it has."""
Signals = MutableMapping[int, int] | list[int]
"""The bit mask on each wire."""

_MOST_GATES = 200_000
_OPERATORS: Mapping[str, Callable[[int, int], int]] = {
    "=": operator.eq,
    "<=": operator.le,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "div": lambda a, b: a // b if b else 0,
    "mod": lambda a, b: a % b if b else 0,
}


class NotFinite(Exception):
    """A term has an unknown with infinitely many values, or its circuit is too large."""


class Circuit:
    """A growing graph in which equal gates are shared. Its inputs are the unknowns of the terms."""

    def __init__(self) -> None:
        self.wires = 2
        self.inputs: dict[Term, OneHot] = {}
        self._operands: dict[int, tuple[int, int]] = {}
        self._shared: dict[tuple[int, int], int] = {}
        self._encoded: dict[Term, OneHot] = {}

    def wire(self, test: Term) -> int:
        return self.encode(test).get(1, FALSE)

    def encode(self, term: Term) -> OneHot:
        found = self._encoded.get(term)
        if found is None:
            found = self._encoded[term] = self._translate(term)
        return found

    def conjunction(self, wires: Iterable[int]) -> int:
        return reduce(self._both, wires, TRUE)

    def conjuncts(self, wire: int) -> Iterator[int]:
        """Wires that are all true just when `wire` is."""
        pending, seen = [wire], set[int]()
        while pending:
            if (each := pending.pop()) not in seen:
                seen.add(each)
                if each in self._operands:
                    pending += self._operands[each]
                else:
                    yield each

    def cone(self, outputs: Iterable[int]) -> list[Gate]:
        """The gates that some wires depend on, in an order in which they can be evaluated."""
        pending, seen = [each & ~1 for each in outputs], set[int]()
        while pending:
            if (each := pending.pop()) not in seen and each in self._operands:
                seen.add(each)
                pending += [operand & ~1 for operand in self._operands[each]]
        return [(each, *self._operands[each]) for each in sorted(seen)]

    def _translate(self, term: Term) -> OneHot:
        match term.op:
            case "value":
                return {term.number or 0: TRUE}
            case "apply" if term.sort.values and not term.args:
                values = term.sort.values
                found = _boolean(self._new()) if term.sort is t.BOOL else {n: self._new() for n in range(len(values))}
                self.inputs[term] = found
                return found
            case "not":
                return _boolean(self.wire(term.args[0]) ^ 1)
            case "and":
                return _boolean(self.conjunction(map(self.wire, term.args)))
            case "or":
                return _boolean(self.conjunction(self.wire(each) ^ 1 for each in term.args) ^ 1)
            case "ite":
                test, then, otherwise = self.wire(term.args[0]), self.encode(term.args[1]), self.encode(term.args[2])
                cases = [(number, self._both(test, wire)) for number, wire in then.items()]
                cases += [(number, self._both(test ^ 1, wire)) for number, wire in otherwise.items()]
                return self._merged(cases, term)
            case "=" | "<=":
                pairs = product(*(self.encode(each).items() for each in term.args))
                holds = _OPERATORS[term.op]
                return self._merged([(1, self._both(x, y)) for (a, x), (b, y) in pairs if holds(a, b)], term)
            case op if op in _OPERATORS:
                result, *others = map(self.encode, term.args)
                for other in others:
                    pairs = product(result.items(), other.items())
                    result = self._merged([(_OPERATORS[op](a, b), self._both(x, y)) for (a, x), (b, y) in pairs], term)
                return result
            case _:
                raise NotFinite

    def _merged(self, cases: Iterable[tuple[int, int]], term: Term) -> OneHot:
        found: dict[int, int] = {}
        for number, wire in cases:
            if wire != FALSE and (number or term.sort is not t.BOOL):
                found[number] = self._both(found.get(number, FALSE) ^ 1, wire ^ 1) ^ 1
        return _boolean(found.get(1, FALSE)) if term.sort is t.BOOL else found

    def _both(self, one: int, other: int) -> int:
        one, other = (one, other) if one < other else (other, one)
        if one == FALSE or one == other ^ 1:
            return FALSE
        if one in (TRUE, other):
            return other
        wire = self._shared.get((one, other))
        if wire is None:
            wire = self._shared[one, other] = self._new()
            self._operands[wire] = one, other
        return wire

    def _new(self) -> int:
        if self.wires > 2 * _MOST_GATES:
            raise NotFinite
        self.wires += 2
        return self.wires - 2


def _boolean(wire: int) -> OneHot:
    return {0: wire ^ 1, 1: wire}


def propagate(gates: Sequence[Gate], signals: Signals) -> None:
    """Computes the signals of some gates, and their negations, from those of their operands."""
    everywhere = signals[TRUE]
    for wire, one, other in gates:
        signal = signals[wire] = signals[one] & signals[other]
        signals[wire + 1] = signal ^ everywhere
