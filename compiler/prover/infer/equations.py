"""Linear equations and remainders that every sampled state meets."""

from collections.abc import Iterator, Sequence
from functools import reduce
from math import gcd

from lorelaw.compiler.prover.infer.terms_from_rules import Phrase, hole
from lorelaw.contracts import ir
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import OLD, State

_MOST_STATES = 250
_MOST_TERMS = 24
_LONGEST = 7


def equations(program: Program, numbers: Sequence[Phrase], states: Sequence[State]) -> Iterator[Phrase]:
    """Among the numbers that are about no entity, and among those that are about the same one."""
    spread = states[:: max(1, len(states) // _MOST_STATES)]
    numbers = list(dict.fromkeys(numbers))
    for kinds in dict.fromkeys(each.kinds for each in numbers if len(each.kinds) < 2):
        terms = [each for each in numbers if each.kinds in ((), kinds)][:_MOST_TERMS]
        evaluators = [program.compile(each.expr) for each in terms]
        table = {
            (1, *(evaluate(state, {OLD: state, hole(0).name: entity}) for evaluate in evaluators))
            for state in spread
            for entity in (state.ids(kinds[0]) if kinds else [""])
        }
        if not table:
            continue
        columns = [list(column) for column in zip(*sorted(table), strict=True)]
        for term, column in zip(terms, columns[1:], strict=True):
            if term.kinds == kinds and (step := reduce(gcd, (each - column[0] for each in column))) > 1:
                remainder = ir.Arith("%", term.expr, ir.Lit(step, ir.INT))
                yield Phrase(kinds, ir.Compare("==", remainder, ir.Lit(column[0] % step, ir.INT)))
        for constant, *factors in _dependencies(columns):
            used = [(factor, term) for factor, term in zip(factors, terms, strict=True) if factor]
            if len(used) <= _LONGEST and any(term.kinds == kinds for _, term in used):
                yield Phrase(kinds, _equation([(factor, term.expr) for factor, term in used], -constant))


def _dependencies(columns: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    """For each column that is a combination of earlier ones, the factors with which they all add up to zero."""
    height = len(columns[0])
    basis: list[tuple[int, list[int]]] = []
    for index, column in enumerate(columns):
        # The tail of a vector records which columns it was made of.
        vector = [*column, *(int(place == index) for place in range(len(columns)))]
        for pivot, known in basis:
            if vector[pivot]:
                mixed = [
                    known[pivot] * mine - vector[pivot] * theirs for mine, theirs in zip(vector, known, strict=True)
                ]
                divisor = gcd(*mixed)
                vector = [each // divisor for each in mixed]
        lead = next((row for row in range(height) if vector[row]), None)
        if lead is None:
            yield vector[height:]
        else:
            basis.append((lead, vector))


def _equation(terms: Sequence[tuple[int, ir.Expr]], constant: int) -> ir.Expr:
    """That the weighted terms add up to `constant`, written without a minus sign."""

    def side(sign: int) -> ir.Expr:
        scaled = [(sign * factor, expr) for factor, expr in terms if sign * factor > 0]
        parts = [expr if factor == 1 else ir.Arith("*", ir.Lit(factor, ir.INT), expr) for factor, expr in scaled]
        if sign * constant < 0 or not parts:
            parts.append(ir.Lit(max(0, -sign * constant), ir.INT))
        return reduce(lambda left, right: ir.Arith("+", left, right), parts)

    lead = 1 if terms[0][0] > 0 else -1
    return ir.Compare("==", side(lead), side(-lead))
