"""Constant folding: builds operations, and evaluates those whose operands are constants."""

import operator
from collections.abc import Callable
from typing import Literal, TypeVar

from lorelaw.contracts import ir
from lorelaw.contracts.limits import MAX_INTEGER
from lorelaw.dsl.diagnostics import Span
from lorelaw.dsl.literals import too_large

_N = TypeVar("_N", bound=ir.Node)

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
    if first is None or second is None or (op in ("/", "%") and second <= 0):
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


def absolute(operand: ir.Expr) -> ir.Expr:
    """`abs(operand)`."""
    value = number(operand)
    return ir.Abs(operand) if value is None else ir.Lit(abs(value), ir.INT)


def between(value: ir.Expr, low: ir.Expr, high: ir.Expr | None) -> ir.Expr:
    """Whether an integer is at least `low`, and at most `high` if there is one."""
    return logic("and", [comparison(">=", value, low), *([comparison("<=", value, high)] if high else [])])


def in_range(value: ir.Expr, type: ir.Type, low: ir.Expr, high: ir.Expr) -> ir.Expr:
    """`value in low..high`, which is false if the value is `none`."""
    if not isinstance(type, ir.OptionalType):
        return between(value, low, high)
    return ir.Logic("and", (ir.Compare("!=", value, ir.Lit(None, type)), between(ir.Unwrap(value), low, high)))


def implication(premise: ir.Expr, conclusion: ir.Expr) -> ir.Expr:
    """`premise implies conclusion`, which is decided if the premise is a constant or the conclusion is true."""
    if ir.TRUE in (premise, conclusion):
        return conclusion
    return ir.TRUE if premise == ir.FALSE else ir.Logic("implies", (premise, conclusion))


def refolded(node: _N, span: Span) -> _N | ir.Expr:
    """`node`, worked out if a substitution has made its operands constants."""
    match node:
        case ir.Arith(op, left, right):
            return arithmetic(op, left, right, span)
        case ir.Compare(op, left, right):
            return comparison(op, left, right)
        case ir.Abs(operand):
            return absolute(operand)
        case ir.Not(operand):
            return negation(operand)
        case ir.Logic("implies", (premise, conclusion)):
            return implication(premise, conclusion)
        case ir.Logic(op, operands):
            return logic(op, list(operands))
        case ir.Cond(test, then, otherwise):
            return choice(test, then, otherwise)
        case ir.Quant("all", _, ir.Lit(True)):
            return ir.TRUE
        case _:
            return node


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
