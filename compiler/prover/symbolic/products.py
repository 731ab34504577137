"""Products and quotients of unknowns, taken case by case where one operand has few values.

`roll * cards_left / sides` is then linear. The terms are exact whatever the operand's real value, so the guess at its
range is not trusted.
"""

from collections.abc import Callable

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir

_MOST_CASES = 21


def product(universe: Universe, expr: ir.Arith, left: Term, right: Term) -> Term:
    """The term for a `*`, `/` or `%`, given those of its operands. Dividing by less than 1 gives 0."""

    def exact(one: Term, other: Term) -> Term:
        if expr.op == "*":
            return t.arithmetic("*", one, other)
        return t.ite(t.less(t.ZERO, other), t.arithmetic("div" if expr.op == "/" else "mod", one, other), t.ZERO)

    if t.is_nonlinear(t.arithmetic("*" if expr.op == "*" else "div", left, right)):
        if values := _few_values(universe, expr.right):
            return _by_cases(right, values, lambda it: exact(left, it))
        if expr.op == "*" and (values := _few_values(universe, expr.left)):
            return _by_cases(left, values, lambda it: exact(right, it))
    return exact(left, right)


def _by_cases(operand: Term, values: range, result: Callable[[Term], Term]) -> Term:
    # Within the range the remaining product has a factor of 0, and so costs the solver nothing.
    within = t.between(t.integer(values[0]), operand, t.integer(values[-1]))
    found = result(t.ite(within, t.ZERO, operand))
    for value in map(t.integer, reversed(values)):
        found = t.ite(t.equal(operand, value), result(value), found)
    return found


def _few_values(universe: Universe, expr: ir.Expr) -> range | None:
    ends = _interval(universe, expr)
    return range(ends[0], ends[1] + 1) if ends and ends[1] - ends[0] < _MOST_CASES else None


def _interval(universe: Universe, expr: ir.Expr) -> tuple[int, int] | None:
    """The least and the greatest value that an expression is likely to have."""
    match expr:
        case ir.Lit(int(value)):
            return value, value
        case ir.Read(slot) if isinstance(of := universe.game.slots[slot].type, ir.IntType):
            return None if of.low is None or of.high is None else (of.low, of.high)
        case ir.Call(name):
            return _interval(universe, universe.game.defs[name].body)
        case ir.Quant("count", (ir.Binder(type=ir.KindType(kind)),)) if universe.finite:
            return 0, len(universe.kinds[kind].values)
        case ir.Arith("+" | "-" as op, left, right):
            one, other = _interval(universe, left), _interval(universe, right)
            if not (one and other):
                return None
            return (one[0] + other[0], one[1] + other[1]) if op == "+" else (one[0] - other[1], one[1] - other[0])
        case _:
            return None
