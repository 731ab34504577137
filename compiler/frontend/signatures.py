"""Declared types, constants and parameters."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from lorelaw.compiler.frontend import folding
from lorelaw.compiler.frontend.expressions import check, infer
from lorelaw.compiler.frontend.ranges import require_within
from lorelaw.compiler.frontend.scope import IMPLICIT, Names, Scope, fresh
from lorelaw.compiler.frontend.symbols import Symbols, recursion
from lorelaw.compiler.frontend.types import BUILT_IN, Typed, unbounded
from lorelaw.contracts import ir
from lorelaw.contracts.suggestions import did_you_mean
from lorelaw.contracts.type_formats import describe
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, mistake

_FOREIGN = {
    **dict.fromkeys(("string", "str", "text", "char"), "Text"),
    **dict.fromkeys(("int", "integer", "number", "num", "nat", "float", "real"), "Int"),
    **dict.fromkeys(("bool", "boolean", "flag"), "Bool"),
}


def resolve_type(game: Symbols, written: s.Type, *, new: bool = False) -> ir.Type:
    """The type that is written. It may be `new K` only if `new`."""
    inner = _plain_type(game, written)
    problem = None
    if written.new and not new:
        problem = "`new` marks a parameter of an event or an action.", f"Write just `{written.name.text}`."
    elif written.new and (written.optional or not isinstance(inner, ir.KindType)):
        problem = "`new` takes a kind, without `?`.", "It is the id of an entity that the event will create."
    elif written.set and written.optional:
        problem = "A set cannot hold `none`, or be `none`.", "Remove the `?`. A set may be empty: `= {}`."
    if problem:
        raise mistake(Code.BAD_TYPE, written.span, *problem)
    if written.set:
        return ir.SetType(inner)
    return ir.OptionalType(inner) if written.optional else inner


def _plain_type(game: Symbols, written: s.Type) -> ir.PlainType:
    name = written.name
    if name.text not in game.types and name.text not in BUILT_IN:
        message = f"There is no type `{name.text}`."
        if meant := _FOREIGN.get(name.text.lower()):
            raise game.unknown(name, message, (), did_you_mean([meant]))
        otherwise = f"Declare it with `kind {name.text} {{ … }}` or `enum`, or use `Bool`, `Int` or `Text`."
        raise game.unknown(name, message, [*game.types, *BUILT_IN], otherwise)
    if written.range:
        if name.text != "Int":
            raise mistake(Code.BAD_TYPE, written.span, "Only `Int` can have a range.", f"Write just `{name.text}`.")
        return ir.IntType(*bounds(written.range, fresh(game)))
    if name.text in BUILT_IN:
        return BUILT_IN[name.text]
    game.references[name.span] = game.types[name.text]
    return ir.EnumType(name.text) if name.text in game.members else ir.KindType(name.text)


def bounds(written: s.Range, scope: Scope) -> tuple[int, int]:
    """The ends of a range, which holds at least one number."""
    low, high = whole_number(written.low, scope), whole_number(written.high, scope)
    if low > high:
        help = f"Put the smaller end first: `{high}..{low}`."
        raise mistake(Code.OUT_OF_RANGE, written.span, f"There is no number from {low} up to {high}.", help)
    return low, high


def whole_number(expr: s.Expr, scope: Scope) -> int:
    """The value of a constant that is a number."""
    return folding.number(constant(expr, scope, ir.INT)) or 0


def constant(expr: s.Expr, scope: Scope, type: ir.Type) -> ir.Lit | ir.SetOf:
    """The value of `expr`, which is fixed before play, is of `type` and is within its bounds."""
    with scope.game.flawless():
        value = check(expr, replace(scope, constant=True), type)
    result = _fixed(value, unbounded(type), expr, scope.game)
    require_within(result, type, expr.span)
    return result


def _fixed(value: ir.Expr, type: ir.Type, expr: s.Expr, game: Symbols) -> ir.Lit | ir.SetOf:
    match value:
        case ir.Lit() as literal:
            return literal
        case ir.Wrap(ir.Lit(scalar)):
            return ir.Lit(scalar, type)
        case ir.SetOf(items, inner) if all(isinstance(item, ir.Lit) for item in items):
            return ir.SetOf(tuple(dict.fromkeys(items)), inner)
        case _:
            message = f"{game.quote(expr)} is not known before play begins."
            raise mistake(Code.NOT_CONSTANT, expr.span, message, "Write a fixed value here, or the name of a `const`.")


def resolve_constants(game: Symbols) -> None:
    """Works out each `const`, or its `override`."""
    declared = {name: each for name, each in game.values.items() if isinstance(each, s.Const)}
    overrides: dict[str, s.Const] = {}
    for each in game.declared(s.Const):
        if each.override and game.add(overrides, each):
            with game.recovering():
                game.find(declared, each.name, "constant", "`override` changes a `const` that is declared elsewhere.")

    def mentioned(name: str) -> Iterable[str]:
        written = declared[name].type, declared[name].value, overrides[name].value if name in overrides else None
        nodes = list(s.descend(written))
        labels = {node.name for node in nodes if isinstance(node, s.Dot | s.Type)}
        return (node.text for node in nodes if isinstance(node, s.Name) and node not in labels)

    needs = {name: declared.keys() & mentioned(name) for name in declared}
    for name in game.in_order(needs, lambda cycle: recursion(declared[cycle[0]].name, [f"`{n}`" for n in cycle])):
        with game.recovering():
            game.constants[name] = _constant(game, declared[name], overrides.get(name))


def _constant(game: Symbols, declared: s.Const, override: s.Const | None) -> Typed:
    scope = replace(fresh(game), constant=True)
    with game.flawless():
        type = resolve_type(game, declared.type) if declared.type else infer(declared.value, scope).type
    value = constant(declared.value, scope, type)
    return Typed(folding.as_expression(constant(override.value, scope, type) if override else value), unbounded(type))


def parameters(
    game: Symbols, written: Sequence[s.Param], *, new: bool = False, secret: bool = False
) -> tuple[ir.Param, ...]:
    """Parameters under the names that they are written with. The flags say which modifiers are allowed."""
    seen: dict[str, s.Param] = {}
    with game.flawless():
        for marked in (each for each in written if each.secret and not secret):
            message = "Only a parameter of an event or a hook can be `secret`."
            help = "Remove it here. A secret stays secret when it is passed on to an `action` or a `def`."
            game.report(Code.BAD_MODIFIER, marked.span.to(marked.name.span), message, help)
        params = game.each((each for each in written if game.add(seen, each)), lambda each: _param(game, each, new))
    return tuple(params)


def private(params: Sequence[ir.Param]) -> tuple[ir.Param, ...]:
    """Parameters that no caller names, renamed where they would be taken for `actor`, `viewer` or `self`."""
    names = Names(param.name for param in params)
    return tuple(replace(each, name=names.take(each.name)) if each.name in IMPLICIT else each for each in params)


def keys(game: Symbols, written: Sequence[s.Param], what: str) -> tuple[ir.Param, ...]:
    """Parameters that range over all the entities of a kind or all the members of an enum."""
    params = parameters(game, written)
    with game.flawless():
        for each, param in zip(written, params, strict=True):
            if not isinstance(param.type, ir.KindType | ir.EnumType):
                message = f"{what} must be a kind or an enum, not {describe(param.type)}."
                help = "There must be a list of its values to go through. Declare an `enum` or a `kind` for them."
                game.report(Code.BAD_TYPE, each.type.span, message, help)
            elif each.default:
                game.report(Code.BAD_TYPE, each.default.span, f"{what} cannot have a default.", "Remove it.")
    return private(params)


def _param(game: Symbols, written: s.Param, new: bool) -> ir.Param:
    name = written.name
    if name.text in ("event", "as"):
        help = f'A request uses the key "{name.text}" itself. Choose another name.'
        game.report(Code.RESERVED_NAME, name.span, f"`{name.text}` cannot name a parameter.", help)
    type = resolve_type(game, written.type, new=new)
    default = constant(written.default, fresh(game), type) if written.default else None
    return ir.Param(name.text, type, default, written.type.new, written.doc, written.secret)
