"""Types as the checker compares them."""

from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain

BUILT_IN: dict[str, ir.PlainType] = {"Bool": ir.BOOL, "Int": ir.INT, "Text": ir.TEXT}


class Typed(NamedTuple):
    """A lowered expression. Its type has no bounds."""

    value: ir.Expr
    type: ir.Type


def with_inner(type: ir.Type, inner: ir.PlainType) -> ir.Type:
    """`type`, holding `inner` instead."""
    if isinstance(type, ir.OptionalType):
        return ir.OptionalType(inner)
    return ir.SetType(inner) if isinstance(type, ir.SetType) else inner


def unbounded(type: ir.Type) -> ir.Type:
    """`type` as an expression has it: bounds are guards and claims, not part of a value."""
    return with_inner(type, ir.INT) if isinstance(plain(type), ir.IntType) else type
