"""Checks the types of expressions, and lowers them."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from lorelaw.compiler.frontend import folding, names, optional_narrowing, type_errors
from lorelaw.compiler.frontend.ranges import require_within
from lorelaw.compiler.frontend.scope import Local, Scope
from lorelaw.compiler.frontend.symbols import typed
from lorelaw.compiler.frontend.types import Typed, unbounded
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.type_formats import describe
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, CompileError, mistake

MAX_BOUND = 16


def check(expr: s.Expr, scope: Scope, wanted: ir.Type) -> ir.Expr:
    """`expr` as a value of the type `wanted`. A mistake is noted, and a stand-in returned."""
    wanted = unbounded(wanted)
    try:
        return coerce(infer(expr, scope, wanted), wanted, expr, scope)
    except CompileError as error:
        scope.game.note(error)
        return ir.Var("")


def check_within(expr: s.Expr, scope: Scope, declared: ir.Type) -> ir.Expr:
    """`check`, where a range is neither a guard nor a claim, so that only a constant can be held to it."""
    value = check(expr, scope, declared)
    # An inlined action was checked in itself. Its caller's constants may never reach this line.
    if not scope.call:
        with scope.game.recovering():
            require_within(value, declared, expr.span)
    return value


def infer(expr: s.Expr, scope: Scope, hint: ir.Type | None = None) -> Typed:
    """`expr` and its type. `hint` gives a type to what has none of its own, such as `none` or a bare member."""
    if scope.call:
        scope.game.inlined += 1
    found = _lower(expr, scope, hint)
    if isinstance(found.type, ir.OptionalType) and optional_narrowing.fact(found.value, scope.in_old) in scope.known:
        return Typed(ir.Unwrap(found.value), found.type.inner)
    return found


def coerce(found: Typed, wanted: ir.Type, expr: s.Expr, scope: Scope) -> ir.Expr:
    """`found`, which is `expr` lowered, as a value of the type `wanted`."""
    if found.type == wanted:
        return found.value
    if isinstance(wanted, ir.OptionalType) and found.type == wanted.inner:
        return folding.wrap(found.value)
    raise type_errors.wrong_type(expr, found.type, wanted, scope)


def single(expr: s.Expr, scope: Scope, hint: ir.Type | None = None) -> Typed:
    """`expr`, which must not be a set."""
    found = infer(expr, scope, hint)
    if isinstance(found.type, ir.SetType):
        help = "Test it with `x in …`, or go through it with `for`, `all`, `some` or `count`."
        raise mistake(Code.TYPE_MISMATCH, expr.span, "A set cannot be used here as one value.", help)
    return found


def rank(expr: s.Expr, scope: Scope) -> ir.Expr:
    """`expr` as a number to sort by."""
    return _rank(infer(expr, scope), expr, scope)


def arguments(call: s.Call, params: Sequence[ir.Param], scope: Scope) -> tuple[ir.Expr, ...]:
    """The arguments of a call, with the defaults of those that it leaves out."""
    check_arity(call, params, scope)
    given = [check_within(arg, scope, param.type) for arg, param in zip(call.args, params, strict=False)]
    return (*given, *(folding.as_expression(param.default) for param in params[len(given) :] if param.default))


def check_arity(call: s.Call, params: Sequence[ir.Param], scope: Scope) -> None:
    """Refuses a call that has too many arguments or too few."""
    if len(call.args) > len(params) or any(param.default is None for param in params[len(call.args) :]):
        raise type_errors.wrong_arity(call, len(params), scope)


def bind(binders: Sequence[s.Binder], scope: Scope, *, lasting: bool) -> tuple[tuple[ir.Binder, ...], Scope]:
    """Lowers `x in D, …`. A loop's variables are `lasting`: no other in the rule has their names."""
    if len(scope.bound) + len(binders) > MAX_BOUND:
        message = f"More than {MAX_BOUND} variables are gone through at once."
        raise mistake(Code.TOO_LARGE, binders[-1].span, message, "Each one multiplies the work. Split this up.")
    lowered = []
    seen: dict[str, s.Name] = {}
    for binder in binders:
        if (first := seen.setdefault(binder.name.text, binder.name)) is not binder.name:
            scope.game.duplicate(binder.name, first)
        type, within = _domain(binder.domain, scope)
        name = scope.names.take(binder.name.text) if lasting else scope.names.free(binder.name.text, scope.bound)
        scope = replace(scope.declare(binder.name, Local(ir.Var(name), type, binder)), bound=scope.bound | {name})
        lowered.append(ir.Binder(name, type, within))
    return tuple(lowered), scope


def _domain(domain: s.Expr, scope: Scope) -> tuple[ir.PlainType, ir.Expr | None]:
    game = scope.game
    if isinstance(domain, s.Name):
        local = scope.variables.get(domain.text)
        is_set = local is not None and isinstance(local.type, ir.SetType)
        if not is_set and (domain.text in game.types or not names.is_declared(domain, scope)):
            declared = game.find(game.types, domain, "kind or enum", "`in` takes a kind, an enum or a set.")
            return ir.KindType(domain.text) if isinstance(declared, s.Kind) else ir.EnumType(domain.text), None
    found = infer(domain, scope)
    if not isinstance(found.type, ir.SetType):
        message = f"{game.quote(domain)} is {describe(found.type)}, so there is nothing to go through."
        raise mistake(Code.TYPE_MISMATCH, domain.span, message, "`in` takes a kind, an enum or a set.")
    return found.type.inner, found.value


def _lower(expr: s.Expr, scope: Scope, hint: ir.Type | None) -> Typed:
    match expr:
        case s.Name():
            return names.resolve(expr, scope, hint)
        case s.Constant():
            return _constant(expr, scope, hint)
        case s.Dot():
            return _dot(expr, scope)
        case s.Call():
            return _call(expr, scope, hint)
        case s.Not(_, operand):
            return Typed(folding.negation(check(operand, scope, ir.BOOL)), ir.BOOL)
        case s.Logic(_, op, operands):
            lowered = []
            for operand in operands:
                lowered.append(check(operand, scope, ir.BOOL))
                scope = scope.assuming(lowered[-1], holds=op != "or")
            return Typed(folding.logic(op, lowered), ir.BOOL)
        case s.Binary(op="in"):
            return Typed(_membership(expr, scope), ir.BOOL)
        case s.Binary(op="+" | "-" | "*" | "/" | "%"):
            return Typed(_arithmetic(expr, scope), ir.INT)
        case s.Binary():
            return Typed(_comparison(expr, scope), ir.BOOL)
        case s.Choice():
            return _choice(expr, scope, hint)
        case s.SetOf():
            return _set(expr, scope, hint)
        case s.Quantifier():
            return _quantifier(expr, scope)


def _constant(expr: s.Constant, scope: Scope, hint: ir.Type | None) -> Typed:
    type: ir.Type
    match expr.value:
        case bool():
            type = ir.BOOL
        case int():
            type = ir.INT
        case str():
            is_id = scope.entities is not None and hint is not None and isinstance(plain(hint), ir.KindType)
            type = plain(hint) if hint and is_id else ir.TEXT
        case None:
            if hint is None:
                help = "Give it a type, as in `let x: Person? = none`."
                raise mistake(Code.AMBIGUOUS, expr.span, "It is not clear what this `none` stands in for.", help)
            type = ir.OptionalType(plain(hint))
    return Typed(ir.Lit(expr.value, type), type)


def _dot(expr: s.Dot, scope: Scope) -> Typed:
    game, base = scope.game, expr.base
    if isinstance(base, s.Name) and base.text in game.types:
        # Scripts without capitals often give a variable the name of its type.
        shadowed = names.is_declared(base, scope)
        if base.text in game.members and (not shadowed or expr.name.text in game.members[base.text]):
            game.references[base.span] = game.types[base.text]
            return names.member(game, base.text, expr.name)
        if not shadowed and scope.entities and base.text in scope.entities.get(expr.name.text, ()):
            return Typed(ir.Lit(expr.name.text, ir.KindType(base.text)), ir.KindType(base.text))
    if isinstance(base, s.Name) and not names.is_declared(base, scope):
        type_errors.misspelt_enum(base, expr.name, scope)
    owner = infer(base, scope)
    kind = plain(owner.type)
    if not isinstance(kind, ir.KindType) or isinstance(owner.type, ir.SetType):
        message = f"{game.quote(base)} is {describe(owner.type)}, which has no fields."
        raise mistake(Code.TYPE_MISMATCH, expr.span, message, "Only an entity of a `kind` has fields.")
    slot = names.field(game, kind.name, expr.name)
    return Typed(ir.Read(slot.name, (coerce(owner, kind, base, scope),)), unbounded(slot.type))


def _call(call: s.Call, scope: Scope, hint: ir.Type | None) -> Typed:
    game, name = scope.game, call.name.text
    if name in names.FUNCTIONS:
        return _function(call, scope, hint)
    if name not in game.values:
        if name in scope.variables:
            raise mistake(Code.ARGUMENTS, call.span, f"`{name}` takes no arguments.", f"Write just `{name}`.")
        raise names.undeclared(call.name, scope)
    match names.declaration(call.name, scope):
        case s.Const():
            raise mistake(Code.ARGUMENTS, call.span, f"`{name}` takes no arguments.", f"Write just `{name}`.")
        case s.Slot():
            slot = typed(game.slots, name)
            return Typed(ir.Read(name, arguments(call, slot.keys, scope)), unbounded(slot.type))
        case s.Def():
            params, type = typed(game.signatures, name)
            return Typed(ir.Call(name, arguments(call, params, scope)), unbounded(type))


def _function(call: s.Call, scope: Scope, hint: ir.Type | None) -> Typed:
    match call.name.text, call.args:
        case "min" | "max" as op, (_, _, *_):
            numbers = [check(arg, scope, ir.INT) for arg in call.args]
            return Typed(folding.extreme(cast(ir.ArithOp, op), numbers, call.span), ir.INT)
        case "old", (operand,):
            if not scope.has_old:
                message = "`old` has a meaning only in `step` and `turn` claims, `extend event` and `on change`."
                help = "In an event, keep the earlier value with `let` before you change it."
                raise scope.misplaced(Code.OUT_OF_PLACE, call, message, help)
            found = infer(operand, replace(scope, in_old=True), hint)
            if isinstance(found.value, ir.Unwrap):
                return Typed(ir.Unwrap(ir.Old(found.value.operand)), found.type)
            return Typed(ir.Old(found.value), found.type)
        case "openly", (operand,):
            found = single(operand, scope, hint)
            return Typed(ir.Openly(found.value), found.type)
        case "sees", (viewer, seen):
            return Typed(_sees(check(viewer, scope, scope.game.need_viewer(call.span, "`sees`")), seen, scope), ir.BOOL)
        case _:
            raise type_errors.misused_function(call)


def _sees(viewer: ir.Expr, seen: s.Expr, scope: Scope) -> ir.Expr:
    found = _lower(seen, scope, None)
    if isinstance(found.value, ir.Read):
        return ir.Sees(viewer, found.value)
    kind = plain(found.type)
    if not isinstance(kind, ir.KindType):
        message = f"{scope.game.quote(seen)} is neither an entity nor a piece of state."
        raise mistake(Code.TYPE_MISMATCH, seen.span, message, "Write `sees(v, p)` or `sees(v, p.name)`.")
    return ir.SeesEntity(viewer, check(seen, scope, kind), kind.name)


def _arithmetic(expr: s.Binary, scope: Scope) -> ir.Expr:
    with scope.game.flawless():
        first = infer(expr.left, scope, ir.INT)
        if first.type == ir.TEXT:
            help = 'Text is only stored, shown and compared. A message can show values: `"Sir {who.name}"`.'
            raise mistake(Code.TYPE_MISMATCH, expr.span, f"`{expr.op}` does not work on text.", help)
        left, right = coerce(first, ir.INT, expr.left, scope), check(expr.right, scope, ir.INT)
    if expr.op in "/%" and (folding.number(right) or 0) <= 0:
        code = Code.NOT_CONSTANT if folding.number(right) is None else Code.OUT_OF_RANGE
        help = "Use a fixed number from 1 up, or a `const`. To compare ratios, multiply instead: `a >= b * c`."
        raise mistake(code, expr.right.span, f"`{expr.op}` needs a positive constant on its right.", help)
    return folding.arithmetic(cast(ir.ArithOp, expr.op), left, right, expr.span)


def _leans(expr: s.Expr, scope: Scope) -> bool:
    """Whether `expr` takes its type from what stands beside it."""
    match expr:
        case s.Constant(value=value):
            return value is None or (isinstance(value, str) and scope.entities is not None)
        case s.Name():
            return not names.is_declared(expr, scope)
        case s.Choice(_, _, then, otherwise):
            return _leans(then, scope) and _leans(otherwise, scope)
        case _:
            return False


def _pair(sides: tuple[s.Expr, s.Expr], scopes: tuple[Scope, Scope], hint: ir.Type | None) -> tuple[Typed, Typed]:
    """Two values that must have one type, the one that says more about it first."""
    is_none = isinstance(sides[1], s.Constant) and sides[1].value is None
    lead = int(_leans(sides[0], scopes[0]) and not is_none and not (hint and _leans(sides[1], scopes[1])))
    if lead and isinstance(sides[0], s.Name) and _leans(sides[1], scopes[1]):
        lead = int(sides[0].text in scopes[0].game.positions)
    first = single(sides[lead], scopes[lead], hint)
    second = single(sides[1 - lead], scopes[1 - lead], first.type)
    return (second, first) if lead else (first, second)


def _common(left: Typed, right: Typed) -> ir.Type:
    optional = isinstance(left.type, ir.OptionalType) or isinstance(right.type, ir.OptionalType)
    return ir.OptionalType(plain(left.type)) if optional else left.type


def _comparison(expr: s.Binary, scope: Scope) -> ir.Expr:
    op = cast(ir.CompareOp, expr.op)
    left, right = _pair((expr.left, expr.right), (scope, scope), None)
    if plain(left.type) != plain(right.type):
        raise type_errors.incomparable(expr, left.type, right.type, scope)
    if op not in ("==", "!="):
        return folding.comparison(op, _rank(left, expr.left, scope), _rank(right, expr.right, scope))
    type = _common(left, right)
    return folding.comparison(op, coerce(left, type, expr.left, scope), coerce(right, type, expr.right, scope))


def _rank(found: Typed, expr: s.Expr, scope: Scope) -> ir.Expr:
    type = plain(found.type)
    if not isinstance(type, ir.IntType | ir.EnumType):
        message = f"{scope.game.quote(expr)} is {describe(found.type)}, which has no order."
        help = "Only numbers and the members of an enum are ordered. Anything can be compared with `==` and `!=`."
        raise mistake(Code.TYPE_MISMATCH, expr.span, message, help)
    value = coerce(found, type, expr, scope)
    if isinstance(type, ir.IntType):
        return value
    if isinstance(value, ir.Lit):
        return ir.Lit(scope.game.positions[str(value.value)][type.name], ir.INT)
    return ir.Ordinal(value, type.name)


def _membership(expr: s.Binary, scope: Scope) -> ir.Expr:
    item = None if _leans(expr.left, scope) else single(expr.left, scope)
    collection = infer(expr.right, scope, item and ir.SetType(plain(item.type)))
    if not isinstance(collection.type, ir.SetType):
        message = f"`in` needs a set, but {scope.game.quote(expr.right)} is {describe(collection.type)}."
        raise mistake(Code.TYPE_MISMATCH, expr.right.span, message, "Write `x in {a, b}`, or compare with `==`.")
    inner = collection.type.inner
    item = item or single(expr.left, scope, inner)
    if item.type == ir.OptionalType(inner):
        present = ir.Compare("!=", item.value, ir.Lit(None, item.type))
        return ir.Logic("and", (present, ir.Member(ir.Unwrap(item.value), collection.value)))
    return ir.Member(coerce(item, inner, expr.left, scope), collection.value)


def _choice(expr: s.Choice, scope: Scope, hint: ir.Type | None) -> Typed:
    test = check(expr.test, scope, ir.BOOL)
    scopes = scope.assuming(test), scope.assuming(test, holds=False)
    then, otherwise = _pair((expr.then, expr.otherwise), scopes, hint)
    if plain(then.type) != plain(otherwise.type):
        message = f"`then` gives {describe(then.type)}, but `else` gives {describe(otherwise.type)}."
        raise mistake(Code.TYPE_MISMATCH, expr.otherwise.span, message, "Both must give the same type of value.")
    type = _common(then, otherwise)
    values = coerce(then, type, expr.then, scope), coerce(otherwise, type, expr.otherwise, scope)
    return Typed(folding.choice(test, *values), type)


def _set(expr: s.SetOf, scope: Scope, hint: ir.Type | None) -> Typed:
    if isinstance(hint, ir.SetType):
        return Typed(ir.SetOf(tuple(check(item, scope, hint.inner) for item in expr.items), hint.inner), hint)
    if not expr.items:
        help = "Give it a type, as in `let nobody: set of Person = {}`."
        raise mistake(Code.AMBIGUOUS, expr.span, "It is not clear what this empty set would hold.", help)
    lead = next((item for item in expr.items if not _leans(item, scope)), expr.items[0])
    first = single(lead, scope, hint)
    inner = plain(first.type)
    items = (coerce(first, inner, item, scope) if item is lead else check(item, scope, inner) for item in expr.items)
    return Typed(ir.SetOf(tuple(items), inner), ir.SetType(inner))


def _quantifier(expr: s.Quantifier, scope: Scope) -> Typed:
    binders, scope = bind(expr.binders, scope, lasting=False)
    where = check(expr.where, scope, ir.BOOL) if expr.where else None
    if expr.body is None and expr.op in ("all", "sum"):
        wanted = "what must hold" if expr.op == "all" else "what to add up"
        help = f"Put it after a colon: `{expr.op}(p in Person: p.coins{' >= 0' if expr.op == 'all' else ''})`."
        raise mistake(Code.ARGUMENTS, expr.span, f"This `{expr.op}` does not say {wanted}.", help)
    scope = scope.assuming(where) if where else scope
    body = check(expr.body, scope, ir.INT if expr.op == "sum" else ir.BOOL) if expr.body else ir.TRUE
    value = ir.Quant(cast(ir.QuantOp, expr.op), binders, body, where)
    return Typed(value, ir.INT if expr.op in ("count", "sum") else ir.BOOL)


def message(written: s.Message, scope: Scope) -> ir.Message:
    """Text with holes."""
    parts: list[str | ir.Hole] = []
    for part in written.parts:
        with scope.game.recovering():
            parts.append(part if isinstance(part, str) else ir.Hole(single(part[0], scope).value, part[1]))
    return ir.Message(tuple(parts), written.source)
