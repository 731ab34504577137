"""The well-formedness conditions of single operations, such as that a divisor is positive.

A condition on a constant is decided at once. Any other is recorded with `Symbols.requiring`, and `bounds.py` later
turns it into a `Bound`.
"""

from lorelaw.compiler.frontend import folding
from lorelaw.compiler.frontend.scope import Scope
from lorelaw.compiler.frontend.symbols import Condition
from lorelaw.contracts import ir
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, mistake


def within(
    value: ir.Expr, written: s.Expr, scope: Scope, role: str, low: int, high: int | None = None
) -> list[Condition]:
    """The condition that `value`, which plays `role`, is from `low` to `high`."""
    limits = f"at least {low:,}" if high is None else f"from {low:,} to {high:,}"
    test = folding.between(value, ir.Lit(low, ir.INT), None if high is None else ir.Lit(high, ir.INT))
    # An inlined action was checked in itself, and its caller's constants may never reach this line.
    if test == ir.FALSE and not scope.call:
        message = f"{role[0].upper()}{role[1:]} must be {limits}, but this is {folding.number(value)}."
        raise mistake(Code.OUT_OF_RANGE, written.span, message, f"Write a number that is {limits}.")
    if test == ir.TRUE:
        return []
    return [Condition(test, f"{role}, {scope.game.quote(written)}, is {limits}", written.span)]


def not_empty(low: ir.Expr, high: ir.Expr, written: s.Range, scope: Scope) -> list[Condition]:
    """The condition that a range holds a number."""
    test = folding.comparison("<=", low, high)
    if test == ir.FALSE and not scope.call:
        first, last = folding.number(low), folding.number(high)
        help = f"Put the smaller end first: `{last}..{first}`."
        raise mistake(Code.OUT_OF_RANGE, written.span, f"There is no number from {first} up to {last}.", help)
    return (
        []
        if test == ir.TRUE
        else [Condition(test, f"the range {scope.game.quote(written)} is not empty", written.span)]
    )
