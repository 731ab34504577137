"""Checks the types of expressions, and lowers them."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from lorelaw.compiler.frontend import (
    alternatives,
    conditions,
    folding,
    names,
    optional_narrowing,
    selections,
    type_errors,
)
from lorelaw.compiler.frontend.attributes import read_attribute
from lorelaw.compiler.frontend.checker import Checker
from lorelaw.compiler.frontend.ranges import require_small, require_within
from lorelaw.compiler.frontend.scope import Scope
from lorelaw.compiler.frontend.symbols import typed
from lorelaw.compiler.frontend.types import Typed, unbounded
from lorelaw.compiler.frontend.unification import coerce, common_type, needs_context, typed_pair
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.type_formats import describe
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, CompileError, mistake


def check(expr: s.Expr, scope: Scope, wanted: ir.Type) -> ir.Expr:
    """`expr` as a value of the type `wanted`. After a mistake, it reports that and returns a placeholder."""
    wanted = unbounded(wanted)
    try:
        return coerce(infer(expr, scope, wanted), wanted, expr, scope)
    except CompileError as error:
        scope.game.note(error)
        return ir.Var("")


def check_within(expr: s.Expr, scope: Scope, declared: ir.Type) -> ir.Expr:
    """Like `check`, but a constant must also be within the declared range. Other values are not compared with it."""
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


def bind(binders: Sequence[s.Binder], scope: Scope, *, lasting: bool) -> tuple[tuple[ir.Binder, ...], Scope]:
    """The binders of a statement, and the scope of their variables."""
    return selections.bind(_CHECKER, binders, scope, lasting=lasting)


_CHECKER = Checker(check, infer, single, rank)


def arguments(call: s.Call, params: Sequence[ir.Param], scope: Scope) -> tuple[ir.Expr, ...]:
    """The arguments of a call, with the defaults of those that it leaves out."""
    check_arity(call, params, scope)
    given = [check_within(arg, scope, param.type) for arg, param in zip(call.args, params, strict=False)]
    return (*given, *(folding.as_expression(param.default) for param in params[len(given) :] if param.default))


def check_arity(call: s.Call, params: Sequence[ir.Param], scope: Scope) -> None:
    """Refuses a call that has too many arguments or too few."""
    if len(call.args) > len(params) or any(param.default is None for param in params[len(call.args) :]):
        raise type_errors.wrong_arity(call, len(params), scope)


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
        case s.SetOf():
            return _set(expr, scope, hint)
        case _:
            return _lower_compound(expr, scope, hint)


def _lower_compound(
    expr: s.Choice | s.Match | s.Otherwise | s.Quantifier | s.Selection | s.Filter | s.Dice | s.Range,
    scope: Scope,
    hint: ir.Type | None,
) -> Typed:
    match expr:
        case s.Choice():
            return alternatives.choice(_CHECKER, expr, scope, hint)
        case s.Match():
            return alternatives.match(_CHECKER, expr, scope, hint)
        case s.Otherwise():
            return alternatives.otherwise(_CHECKER, expr, scope, hint)
        case s.Quantifier():
            return selections.quantifier(_CHECKER, expr, scope)
        case s.Selection():
            return selections.selection(_CHECKER, expr, scope)
        case s.Filter():
            return selections.filtered(_CHECKER, expr, scope)
        case s.Dice():
            return Typed(scope.dice[expr], ir.INT)
        case s.Range():
            raise AssertionError("The grammar puts a range only where its parent lowers it.")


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
    if isinstance(base, s.Name) and not names.is_declared(base, scope) and base.text not in game.positions:
        type_errors.misspelt_enum(base, expr.name, scope)
    owner = infer(base, scope)
    kind = plain(owner.type)
    if isinstance(kind, ir.EnumType) and not isinstance(owner.type, ir.SetType):
        return read_attribute(game, coerce(owner, kind, base, scope), kind.name, expr.name)
    if not isinstance(kind, ir.KindType) or isinstance(owner.type, ir.SetType):
        message = f"{game.quote(base)} is {describe(owner.type)}, which has no fields."
        raise mistake(Code.TYPE_MISMATCH, expr.span, message, "Only an entity of a `kind` has fields.")
    slot = names.field(game, kind.name, expr.name)
    return Typed(ir.Read(slot.name, (coerce(owner, kind, base, scope),)), unbounded(slot.type))


def _call(call: s.Call, scope: Scope, hint: ir.Type | None) -> Typed:
    game, name = scope.game, call.name.text
    if name in s.SELECTIONS and (among := selections.spelled(call, game)):
        return selections.selection(_CHECKER, among, scope)
    if name in names.FUNCTIONS or (name == "abs" and not names.is_callable(name, game)):
        return _function(call, scope, hint)
    if name not in game.values:
        if name in scope.variables:
            raise mistake(Code.ARGUMENTS, call.span, f"`{name}` takes no arguments.", f"Write just `{name}`.")
        raise names.undeclared(call.name, scope)
    match names.declaration(call.name, scope):
        case s.Const():
            raise mistake(Code.ARGUMENTS, call.span, f"`{name}` takes no arguments.", f"Write just `{name}`.")
        case s.Slot():
            return _row(call, typed(game.slots, name), scope)
        case s.Def():
            params, type = typed(game.signatures, name)
            return Typed(ir.Call(name, arguments(call, params, scope)), unbounded(type))


def _row(call: s.Call, table: ir.Slot, scope: Scope) -> Typed:
    row, needed = ir.Read(table.name, arguments(call, table.keys, scope)), []
    for key, value, written in zip(table.keys, row.keys, call.args, strict=True):
        is_checked = isinstance(value, ir.Lit) and not scope.call  # by `arguments`
        if isinstance(key.type, ir.IntType) and key.type.low is not None and not is_checked:
            role = f"the key `{key.name}` of `{table.name}`"
            needed += conditions.within(value, written, scope, role, key.type.low, key.type.high)
    return Typed(scope.game.requiring(row, needed), unbounded(table.type))


def _function(call: s.Call, scope: Scope, hint: ir.Type | None) -> Typed:
    match call.name.text, call.args:
        case "min" | "max" as op, (_, _, *_):
            numbers = [check(arg, scope, ir.INT) for arg in call.args]
            return Typed(folding.extreme(cast(ir.ArithOp, op), numbers, call.span), ir.INT)
        case "abs", (operand,):
            return Typed(folding.absolute(check(operand, scope, ir.INT)), ir.INT)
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
    needed = conditions.within(right, expr.right, scope, "the divisor", 1) if expr.op in "/%" else []
    return scope.game.requiring(folding.arithmetic(cast(ir.ArithOp, expr.op), left, right, expr.span), needed)


def _comparison(expr: s.Binary, scope: Scope) -> ir.Expr:
    op = cast(ir.CompareOp, expr.op)
    left, right = typed_pair(_CHECKER, (expr.left, expr.right), (scope, scope), None)
    if plain(left.type) != plain(right.type):
        raise type_errors.incomparable(expr, left.type, right.type, scope)
    if op not in ("==", "!="):
        return folding.comparison(op, _rank(left, expr.left, scope), _rank(right, expr.right, scope))
    type = common_type(left, right)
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
    if isinstance(expr.right, s.Range):
        return _in_range(expr.left, expr.right, scope)
    if pool := selections.pool_of(expr.right, scope):
        die = ir.Binder(scope.names.free("die", scope.bound), ir.INT, pool[1])
        wanted = check(expr.left, replace(scope, bound=scope.bound | {die.name}), ir.INT)
        return ir.Quant("some", (die,), ir.Compare("==", ir.Drawn(pool[0], ir.Var(die.name)), wanted))
    item = None if needs_context(expr.left, scope) else single(expr.left, scope)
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


def _in_range(item: s.Expr, ends: s.Range, scope: Scope) -> ir.Expr:
    found = single(item, scope, ir.INT)
    if plain(found.type) != ir.INT:
        raise type_errors.wrong_type(item, found.type, ir.INT, scope)
    require_small(found.value, 3, item.span)
    low, high = check(ends.low, scope, ir.INT), check(ends.high, scope, ir.INT)
    conditions.not_empty(low, high, ends, scope)
    return folding.in_range(found.value, found.type, low, high)


def _set(expr: s.SetOf, scope: Scope, hint: ir.Type | None) -> Typed:
    whole = s.as_binder(expr.items[0]) if len(expr.items) == 1 else None
    if whole and isinstance(whole.domain, s.Name) and not names.is_declared(whole.domain, scope):
        return selections.filtered(_CHECKER, s.Filter(expr.span, whole, s.Constant(expr.span, True)), scope)
    if isinstance(hint, ir.SetType):
        return Typed(ir.SetOf(tuple(check(item, scope, hint.inner) for item in expr.items), hint.inner), hint)
    if not expr.items:
        help = "Give it a type, as in `let nobody: set of Person = {}`."
        raise mistake(Code.AMBIGUOUS, expr.span, "It is not clear what this empty set would hold.", help)
    lead = next((item for item in expr.items if not needs_context(item, scope)), expr.items[0])
    first = single(lead, scope, hint)
    inner = plain(first.type)
    items = (coerce(first, inner, item, scope) if item is lead else check(item, scope, inner) for item in expr.items)
    return Typed(ir.SetOf(tuple(items), inner), ir.SetType(inner))


def message(written: s.Message, scope: Scope) -> ir.Message:
    """Text with holes."""
    parts: list[str | ir.Hole] = []
    for part in written.parts:
        with scope.game.recovering():
            parts.append(part if isinstance(part, str) else ir.Hole(single(part[0], scope).value, part[1]))
    return ir.Message(tuple(parts), written.source)
