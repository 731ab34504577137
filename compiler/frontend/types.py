"""Types as the checker compares them, and as a message names them."""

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


def spell(type: ir.Type) -> str:
    """`type` as it is written."""
    match type:
        case ir.BoolType():
            return "Bool"
        case ir.IntType(low, high):
            return "Int" if low is None else f"Int in {low}..{high}"
        case ir.TextType():
            return "Text"
        case ir.EnumType(name) | ir.KindType(name):
            return name
        case ir.OptionalType(inner):
            return f"{spell(inner)}?"
        case ir.SetType(inner):
            return f"set of {spell(inner)}"


def describe(type: ir.Type) -> str:
    """`type` as a sentence names it."""
    match type:
        case ir.BoolType():
            return "a condition"
        case ir.IntType():
            return "a number"
        case ir.TextType():
            return "text"
        case ir.EnumType(name) | ir.KindType(name):
            return f"{'an' if name[0] in 'AEIOaeio' else 'a'} `{name}`"
        case ir.OptionalType(inner):
            return f"{describe(inner)} or `none`"
        case ir.SetType():
            return f"a `{spell(type)}`"
