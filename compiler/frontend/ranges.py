"""Checks constants against their declared ranges, and ranges and expressions against the limits on size."""

from itertools import islice

from lorelaw.compiler.frontend import folding
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, plain
from lorelaw.contracts.type_formats import spell
from lorelaw.dsl.diagnostics import Code, Span, mistake

MAX_RANGE = 10_000
MAX_COPIED_TERMS = 50_000


def require_within(value: ir.Expr, type: ir.Type, span: Span) -> None:
    """Raises if `value` is a fixed number, or a set with one, that `type` has no room for."""
    limits = plain(type)
    if isinstance(limits, ir.IntType) and limits.low is not None and limits.high is not None:
        bare = value.operand if isinstance(value, ir.Wrap) else value
        for item in bare.items if isinstance(bare, ir.SetOf) else (bare,):
            if (number := folding.number(item)) is not None and not limits.low <= number <= limits.high:
                help = "Change the value, or widen the range."
                raise mistake(Code.OUT_OF_RANGE, span, f"{number} is outside `{spell(limits)}`.", help)


def require_few(count: int, span: Span, message: str) -> None:
    """Raises if there are too many numbers to go through. `message` has a `{}` for the count."""
    if count > MAX_RANGE:
        help = f"The limit is {MAX_RANGE:,}, since the rules may go through them all. Use a smaller range."
        raise mistake(Code.TOO_LARGE, span, message.format(f"{count:,}"), help)


def require_small(value: ir.Expr, copies: int, span: Span) -> None:
    """Raises if `value` is too large to be written out `copies` times, which nesting would make exponential."""
    if next(islice(descend(value), MAX_COPIED_TERMS // max(copies, 1), None), None):
        help = f"Written out for each comparison, it may have {MAX_COPIED_TERMS:,} terms. Name it with `let` first."
        raise mistake(Code.TOO_LARGE, span, "This value is too large to compare here.", help)
