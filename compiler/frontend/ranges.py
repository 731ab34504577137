"""Finds a constant that is plainly outside the range declared for it."""

from lorelaw.compiler.frontend import folding
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.type_formats import spell
from lorelaw.dsl.diagnostics import Code, Span, mistake


def require_within(value: ir.Expr, type: ir.Type, span: Span) -> None:
    """Raises if `value` is a fixed number, or a set with one, that `type` has no room for."""
    limits = plain(type)
    if isinstance(limits, ir.IntType) and limits.low is not None and limits.high is not None:
        bare = value.operand if isinstance(value, ir.Wrap) else value
        for item in bare.items if isinstance(bare, ir.SetOf) else (bare,):
            if (number := folding.number(item)) is not None and not limits.low <= number <= limits.high:
                help = "Change the value, or widen the range."
                raise mistake(Code.OUT_OF_RANGE, span, f"{number} is outside `{spell(limits)}`.", help)
