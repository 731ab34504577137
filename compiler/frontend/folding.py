"""Builds operations, and works out at once those whose operands are constants."""

import operator
from collections.abc import Callable
from typing import Literal

from lorelaw.contracts import ir
from lorelaw.contracts.limits import MAX_INTEGER
from lorelaw.dsl.diagnostics import Span
from lorelaw.dsl.literals import too_large

_ARITHMETIC: dict[ir.ArithOp, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "min": min,
    "max": max,
}
_ORDER: dict[ir.CompareOp, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def number(value: ir.Expr) -> int | None:
    """The number that `value` is, if it is a constant."""
    return value.value if isinstance(value, ir.Lit) and isinstance(value.value, int) else None


def arithmetic(op: ir.ArithOp, left: ir.Expr, right: ir.Expr, span: Span) -> ir.Expr:
    """`left op right`."""
    first, second = number(left), number(right)
    if first is None or second is None:
        return ir.Arith(op, left, right)
    result = _ARITHMETIC[op](first, second)
    if abs(result) > MAX_INTEGER:
        raise too_large(span)
    return ir.Lit(result, ir.INT)


def extreme(op: ir.ArithOp, numbers: list[ir.Expr], span: Span) -> ir.Expr:
    """The `min` or `max` of any number of operands, halved each time so that it stays shallow."""
    half = len(numbers) // 2
    return (
        arithmetic(op, extreme(op, numbers[:half], span), extreme(op, numbers[half:], span), span)
        if half
        else numbers[0]
    )


def comparison(op: ir.CompareOp, left: ir.Expr, right: ir.Expr) -> ir.Expr:
    """`left op right`."""
    if op in _ORDER:
        first, second = number(left), number(right)
        if first is not None and second is not None:
            return ir.Lit(_ORDER[op](first, second), ir.BOOL)
    elif isinstance(left, ir.Lit) and isinstance(right, ir.Lit):
        return ir.Lit((left.value == right.value) == (op == "=="), ir.BOOL)
    return ir.Compare(op, left, right)


def negation(operand: ir.Expr) -> ir.Expr:
    """`not operand`."""
    return ir.Lit(not operand.value, ir.BOOL) if isinstance(operand, ir.Lit) else ir.Not(operand)


def logic(op: Literal["and", "or", "implies"], operands: list[ir.Expr]) -> ir.Expr:
    """The operands joined by `op`. There may be one, or none."""
    values = [operand.value for operand in operands if isinstance(operand, ir.Lit)]
    if len(values) < len(operands):
        return ir.Logic(op, tuple(operands)) if len(operands) > 1 else operands[0]
    if op == "implies":
        return ir.Lit(not values[0] or bool(values[1]), ir.BOOL)
    return ir.Lit(all(values) if op == "and" else any(values), ir.BOOL)


def choice(test: ir.Expr, then: ir.Expr, otherwise: ir.Expr) -> ir.Expr:
    """`if test then … else`."""
    if isinstance(test, ir.Lit):
        return then if test.value else otherwise
    return ir.Cond(test, then, otherwise)


def wrap(value: ir.Expr) -> ir.Expr:
    """`value` as an optional."""
    return value.operand if isinstance(value, ir.Unwrap) else ir.Wrap(value)


def as_expression(value: ir.Lit | ir.SetOf) -> ir.Expr:
    """A constant as it stands in an expression, where only `none` is optional in itself."""
    if isinstance(value, ir.Lit) and isinstance(value.type, ir.OptionalType) and value.value is not None:
        return ir.Wrap(ir.Lit(value.value, value.type.inner))
    return value
