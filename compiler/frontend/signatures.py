"""Declared types, constants and parameters."""

from collections.abc import Iterator, Mapping, Sequence
from math import prod

from msgspec.structs import replace

from lorelaw.compiler.frontend import folding
from lorelaw.compiler.frontend.expressions import check, infer, single
from lorelaw.compiler.frontend.ranges import require_few, require_within
from lorelaw.compiler.frontend.scope import IMPLICIT, Names, Scope, fresh
from lorelaw.compiler.frontend.symbols import Symbols, recursion
from lorelaw.compiler.frontend.types import BUILT_IN, Typed, unbounded
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.suggestions import did_you_mean
from lorelaw.contracts.type_formats import describe
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, mistake
from lorelaw.dsl.parser.syntax_hints import NO_LISTS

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
        if name.text.lower() in ("list", "array", "deck", "map", "dict"):
            raise game.unknown(name, message, (), NO_LISTS)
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
    """Evaluates each `const` or its `override`, and each attribute of an enum, after those that it mentions."""
    declared = {name: each for name, each in game.values.items() if isinstance(each, s.Const)}
    overrides: dict[str, s.Const] = {}
    for each in game.declared(s.Const):
        if each.override and game.add(overrides, each):
            with game.recovering():
                game.find(declared, each.name, "constant", "`override` changes a `const` that is declared elsewhere.")

    written: dict[str, tuple[s.Name, Sequence[s.Node | None]]] = {
        name: (each.name, (each.type, each.value, overrides[name].value if name in overrides else None))
        for name, each in declared.items()
    }
    owners: dict[str, list[str]] = {}
    for enum, attributes in game.attributes.items():
        for name, values in attributes.items():
            written[f"{enum}.{name}"] = values[0].name, [each.value for each in values]
            owners.setdefault(name, []).append(enum)
    needs = {name: written.keys() & _mentioned(nodes, owners) for name, (_, nodes) in written.items()}
    for name in game.in_order(needs, lambda cycle: recursion(written[cycle[0]][0], [f"`{n}`" for n in cycle])):
        with game.recovering():
            if name in declared:
                game.constants[name] = _constant(game, declared[name], overrides.get(name))
            else:
                _resolve_attribute(game, *name.split("."))


def _mentioned(roots: Sequence[s.Node | None], owners: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """The names in `roots` that may be constants, and each `Enum.attribute` that they may read."""
    nodes = list(s.descend(roots))
    labels = {node.name for node in nodes if isinstance(node, s.Dot | s.Type)}
    for node in nodes:
        if isinstance(node, s.Name) and node not in labels:
            yield node.text
        elif isinstance(node, s.Dot) and (enums := owners.get(node.name.text)):
            named = node.base.base if isinstance(node.base, s.Dot) else None
            enums = [named.text] if isinstance(named, s.Name) and named.text in enums else enums
            yield from (f"{enum}.{node.name.text}" for enum in enums)


def _resolve_attribute(game: Symbols, enum: str, name: str) -> None:
    """The first value that has a type of its own gives the attribute its type, which a `none` makes optional."""
    written, scope = [each.value for each in game.attributes[enum][name]], replace(fresh(game), constant=True)
    with game.flawless():
        type = single(min(written, key=lambda each: (s.is_none(each), _is_ambiguous(each, game))), scope).type
    type = ir.OptionalType(plain(type)) if any(map(s.is_none, written)) else type
    values = tuple(value for each in written if isinstance(value := constant(each, scope, type), ir.Lit))
    if len(values) == len(game.members[enum]):
        game.attribute_values[f"{enum}.{name}"] = values
        game.enums[enum] = replace(game.enums[enum], attributes=(*game.enums[enum].attributes, (name, values)))


def _is_ambiguous(expr: s.Expr, game: Symbols) -> bool:
    return isinstance(expr, s.Name) and len(game.positions.get(expr.text, ())) > 1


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
    """Renames parameters called `actor`, `viewer` or `self`. Use it only where callers pass arguments by position."""
    names = Names(param.name for param in params)
    return tuple(replace(each, name=names.take(each.name)) if each.name in IMPLICIT else each for each in params)


def keys(game: Symbols, written: Sequence[s.Param], what: str) -> tuple[ir.Param, ...]:
    """Parameters that range over all the entities of a kind, the members of an enum, or a range of numbers."""
    params = parameters(game, written)
    with game.flawless():
        for each, param in zip(written, params, strict=True):
            if param.type == ir.INT:
                help = f"There must be a list of its values to go through. Write `{param.name}: Int in 0..9`."
                game.report(Code.BAD_TYPE, each.type.span, f"{what} that is a number needs a range.", help)
            elif not isinstance(param.type, ir.KindType | ir.EnumType | ir.IntType):
                message = f"{what} must be a kind, an enum or a range of numbers, not {describe(param.type)}."
                help = "There must be a list of its values to go through. Declare an `enum` or a `kind` for them."
                game.report(Code.BAD_TYPE, each.type.span, message, help)
            elif each.default:
                game.report(Code.BAD_TYPE, each.default.span, f"{what} cannot have a default.", "Remove it.")
    ranges = [param.type for param in params if isinstance(param.type, ir.IntType)]
    if sizes := [(each.high or 0) - (each.low or 0) + 1 for each in ranges]:
        require_few(prod(sizes), written[0].span.to(written[-1].span), "These numbers have {} combinations.")
    return private(params)


def _param(game: Symbols, written: s.Param, new: bool) -> ir.Param:
    name = written.name
    if name.text in ("event", "as"):
        help = f'A request uses the key "{name.text}" itself. Choose another name.'
        game.report(Code.RESERVED_NAME, name.span, f"`{name.text}` cannot name a parameter.", help)
    type = resolve_type(game, written.type, new=new)
    default = constant(written.default, fresh(game), type) if written.default else None
    return ir.Param(name.text, type, default, written.type.new, written.doc, written.secret)
