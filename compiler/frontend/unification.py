"""Gives two or more expressions one type, where some of them, such as `none`, take their type from the others."""

from lorelaw.compiler.frontend import folding, names, type_errors
from lorelaw.compiler.frontend.checker import Checker
from lorelaw.compiler.frontend.scope import Scope
from lorelaw.compiler.frontend.types import Typed
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.dsl import syntax as s


def coerce(found: Typed, wanted: ir.Type, expr: s.Expr, scope: Scope) -> ir.Expr:
    """`found`, which is `expr` lowered, as a value of the type `wanted`."""
    if found.type == wanted:
        return found.value
    if isinstance(wanted, ir.OptionalType) and found.type == wanted.inner:
        return folding.wrap(found.value)
    raise type_errors.wrong_type(expr, found.type, wanted, scope)


def needs_context(expr: s.Expr, scope: Scope) -> bool:
    """Whether `expr` needs a hint to have a type, as `none` and a bare member do."""
    match expr:
        case s.Constant(value=value):
            return value is None or (isinstance(value, str) and scope.entities is not None)
        case s.Name():
            return not names.is_declared(expr, scope)
        case s.Choice(_, _, then, otherwise):
            return needs_context(then, scope) and needs_context(otherwise, scope)
        case s.Match(_, _, arms):
            return all(needs_context(arm.value, scope) for arm in arms)
        case _:
            return False


def typed_pair(
    checker: Checker, sides: tuple[s.Expr, s.Expr], scopes: tuple[Scope, Scope], hint: ir.Type | None
) -> tuple[Typed, Typed]:
    """Two values that must have one type. The one that says more about the type is checked first, as a hint."""
    lead = int(
        needs_context(sides[0], scopes[0])
        and not s.is_none(sides[1])
        and not (hint and needs_context(sides[1], scopes[1]))
    )
    if lead and isinstance(sides[0], s.Name) and needs_context(sides[1], scopes[1]):
        lead = int(sides[0].text in scopes[0].game.positions)
    first = checker.single(sides[lead], scopes[lead], hint)
    second = checker.single(sides[1 - lead], scopes[1 - lead], first.type)
    return (second, first) if lead else (first, second)


def common_type(*values: Typed) -> ir.Type:
    """The type of the first value, made optional if any of them is."""
    optional = any(isinstance(each.type, ir.OptionalType) for each in values)
    return ir.OptionalType(plain(values[0].type)) if optional else values[0].type
