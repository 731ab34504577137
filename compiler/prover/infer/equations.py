"""Dynamic detection of linear equations and congruences: the affine hull of the samples, as in Karr's analysis."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import compress
from math import gcd

from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.infer.state_table import StateTable
from lorelaw.compiler.prover.infer.templates import Sort, Template
from lorelaw.contracts import ir

_MOST_TERMS = 40
_LONGEST = 8

_Vector = dict[int, int]
"""The nonzero factors of an equation, by column. Column 0 is the constant 1."""


class AffineHull:
    """The equations among some numbers that hold in all the samples which meet a condition.

    The numbers mention no entity, or else the one entity of `sorts`.
    """

    def __init__(
        self, table: StateTable, sorts: tuple[Sort, ...], numbers: Sequence[Template], condition: ir.Expr = ir.TRUE
    ) -> None:
        self._table = table
        self._sorts = sorts
        self._terms = [each for each in dict.fromkeys(numbers) if each.sorts in ((), sorts)][:_MOST_TERMS]
        self._columns = [table.column(each) for each in self._terms]
        self._condition = table.column(Template((), condition))
        self._states_seen = 0
        self._rows: dict[tuple[int, ...], None] = {}
        self._basis: list[_Vector] = [{column: 1} for column in range(len(self._terms) + 1)]
        self._moduli = [0] * (len(self._terms) + 1)
        self._atoms: list[Template] = []

    def atoms(self, budget: Budget) -> list[Template]:
        """The equations and congruences, after taking in the samples that are new."""
        before = list(self._basis), self._moduli
        for row in self._new_rows(budget):
            if row not in self._rows:
                self._rows[row] = None
                budget.spend(5 + len(row) // 3 + len(self._basis))
                self._include(row)
        if (self._basis, self._moduli) != before:
            self._atoms = [*self._congruences(), *self._equations()]
        return self._atoms

    def _new_rows(self, budget: Budget) -> Iterator[tuple[int, ...]]:
        table, start = self._table, self._states_seen
        self._states_seen, count = len(table.states), len(table.states) - start
        for position, present in enumerate(table.present(self._sorts[0]) if self._sorts else [table.everywhere]):
            if present >> start:
                budget.spend(count * (1 + len(self._columns) // 10))
                exists = f"{present >> start:0{count}b}"[::-1]
                wanted = (holds and bit == "1" for holds, bit in zip(self._condition((), start), exists, strict=True))
                columns = (column((position,), start) for column in self._columns)
                yield from compress(zip([1] * count, *columns, strict=True), wanted)

    def _include(self, row: Sequence[int]) -> None:
        """Eliminates the first equation that a row breaks, so each other keeps giving its last term by earlier ones."""
        first = next(iter(self._rows))
        self._moduli = [gcd(modulus, a - b) for modulus, a, b in zip(self._moduli, row, first, strict=True)]
        pivot: tuple[_Vector, int] | None = None
        basis = []
        for vector in self._basis:
            error = sum([factor * row[column] for column, factor in vector.items()])
            if not error:
                basis.append(vector)
            elif pivot is None:
                pivot = vector, error
            else:
                columns = sorted(vector.keys() | pivot[0].keys())
                mixed = {each: pivot[1] * vector.get(each, 0) - error * pivot[0].get(each, 0) for each in columns}
                divisor = gcd(*mixed.values())
                basis.append({column: factor // divisor for column, factor in mixed.items() if factor})
        self._basis = basis

    def _congruences(self) -> Iterator[Template]:
        for term, modulus, value in zip(self._terms, self._moduli[1:], next(iter(self._rows))[1:], strict=True):
            if term.sorts == self._sorts and modulus > 1:
                remainder = ir.Arith("%", term.expr, ir.Lit(modulus, ir.INT))
                yield Template(self._sorts, ir.Compare("==", remainder, ir.Lit(value % modulus, ir.INT)))

    def _equations(self) -> Iterator[Template]:
        for vector in sorted(self._basis, key=lambda each: len(each.keys() - {0})):
            used = [(factor, self._terms[column - 1]) for column, factor in vector.items() if column]
            # Clauses say more plainly what an equation between two conditions would.
            plain = len(used) < 3 and all(is_indicator(term.expr) for _, term in used)
            if len(used) <= _LONGEST and not plain and any(term.sorts == self._sorts for _, term in used):
                yield Template(self._sorts, _equation([(it, term.expr) for it, term in used], -vector.get(0, 0)))


def indicator(test: ir.Expr) -> ir.Expr:
    """1 if the condition holds, and else 0."""
    return ir.Cond(test, ir.Lit(1, ir.INT), ir.Lit(0, ir.INT))


def is_indicator(expr: ir.Expr) -> bool:
    return isinstance(expr, ir.Cond) and expr == indicator(expr.test)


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
