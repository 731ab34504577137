"""Lowers binders, and the expressions that have them: quantifiers, `first`, `max`, `min` and sets by a condition."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from lorelaw.compiler.frontend import conditions, folding, names
from lorelaw.compiler.frontend.checker import Checker
from lorelaw.compiler.frontend.ranges import require_few, require_small
from lorelaw.compiler.frontend.scope import Local, Scope
from lorelaw.compiler.frontend.symbols import Symbols
from lorelaw.compiler.frontend.types import Typed
from lorelaw.contracts import ir
from lorelaw.contracts.type_formats import describe
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, mistake

MAX_BOUND = 16

_DOMAINS = "`in` takes a kind, an enum, a set, a range such as `1..6`, or a pool of dice."


def bind(
    checker: Checker, binders: Sequence[s.Binder], scope: Scope, *, lasting: bool
) -> tuple[tuple[ir.Binder, ...], Scope]:
    """Lowers `x in D, …`. A loop's variables are `lasting`: no other variable in the rule has their names.

    Over a pool of dice, the lowered variable is a die's number, and the written name stands for that die's face.
    """
    if len(scope.bound) + len(binders) > MAX_BOUND:
        message = f"More than {MAX_BOUND} variables are gone through at once."
        raise mistake(Code.TOO_LARGE, binders[-1].span, message, "Each one multiplies the work. Split this up.")
    lowered = []
    seen: dict[str, s.Name] = {}
    for binder in binders:
        if (first := seen.setdefault(binder.name.text, binder.name)) is not binder.name:
            scope.game.duplicate(binder.name, first)
        pool = pool_of(binder.domain, scope)
        type, within = (ir.INT, pool[1]) if pool else _domain(checker, binder.domain, scope)
        name = scope.names.take(binder.name.text) if lasting else scope.names.free(binder.name.text, scope.bound)
        value = ir.Drawn(pool[0], ir.Var(name)) if pool else ir.Var(name)
        scope = replace(scope.declare(binder.name, Local(value, type, binder)), bound=scope.bound | {name})
        lowered.append(ir.Binder(name, type, within))
    return tuple(lowered), scope


def pool_of(domain: s.Expr, scope: Scope) -> tuple[ir.Var, ir.Range] | None:
    """The pool of dice that `domain` names, if it names one, and the numbers of its dice."""
    local = scope.variables.get(domain.text) if isinstance(domain, s.Name) else None
    if local and local.pool_size and isinstance(local.value, ir.Var) and isinstance(domain, s.Name):
        names.variable(domain, scope)
        return local.value, ir.Range(ir.Lit(1, ir.INT), local.pool_size)
    return None


def refuse_pool(binder: s.Binder, scope: Scope, what: str) -> None:
    """Refuses a pool where `what` needs candidates that differ from each other."""
    if pool_of(binder.domain, scope):
        message = f"{what} cannot go through a pool, in which several dice may show one face."
        help = "Use `count`, `sum`, `max` or `min` on the pool, or go through it with `for … in order`."
        raise mistake(Code.TYPE_MISMATCH, binder.domain.span, message, help)


def _domain(checker: Checker, domain: s.Expr, scope: Scope) -> tuple[ir.PlainType, ir.Expr | None]:
    game = scope.game
    if isinstance(domain, s.Range):
        low, high = checker.check(domain.low, scope, ir.INT), checker.check(domain.high, scope, ir.INT)
        if (first := folding.number(low)) is not None and (last := folding.number(high)) is not None:
            conditions.not_empty(low, high, domain, scope)
            require_few(last - first + 1, domain.span, "This range has {} numbers.")
        return ir.INT, ir.Range(low, high)
    if isinstance(domain, s.Name):
        local = scope.variables.get(domain.text)
        is_set = local is not None and isinstance(local.type, ir.SetType)
        if not is_set and (domain.text in game.types or not names.is_declared(domain, scope)):
            declared = game.find(game.types, domain, "kind or enum", _DOMAINS)
            return ir.KindType(domain.text) if isinstance(declared, s.Kind) else ir.EnumType(domain.text), None
    found = checker.infer(domain, scope, None)
    if not isinstance(found.type, ir.SetType):
        message = f"{game.quote(domain)} is {describe(found.type)}, so there is nothing to go through."
        help = f"To count up to it, write `in 1..{game.quote(domain)[1:]}." if found.type == ir.INT else _DOMAINS
        raise mistake(Code.TYPE_MISMATCH, domain.span, message, help)
    return found.type.inner, found.value


def quantifier(checker: Checker, expr: s.Quantifier, scope: Scope) -> Typed:
    """`all`, `some`, `no`, `count` or `sum`."""
    binders, scope = bind(checker, expr.binders, scope, lasting=False)
    where = checker.check(expr.where, scope, ir.BOOL) if expr.where else None
    if expr.body is None and expr.op in ("all", "sum"):
        wanted = "what must hold" if expr.op == "all" else "what to add up"
        help = f"Put it after a colon: `{expr.op}(p in Person: p.coins{' >= 0' if expr.op == 'all' else ''})`."
        raise mistake(Code.ARGUMENTS, expr.span, f"This `{expr.op}` does not say {wanted}.", help)
    scope = scope.assuming(where) if where else scope
    body = checker.check(expr.body, scope, ir.INT if expr.op == "sum" else ir.BOOL) if expr.body else ir.TRUE
    value = ir.Quant(cast(ir.QuantOp, expr.op), binders, body, where)
    return Typed(value, ir.INT if expr.op in ("count", "sum") else ir.BOOL)


def spelled(expr: s.Expr, game: Symbols) -> s.Selection | None:
    """The selection that `expr` is. One without clauses, such as `first(x in D)`, is parsed as a call."""
    if isinstance(expr, s.Call) and expr.name.text in s.SELECTIONS and not names.is_callable(expr.name.text, game):
        binder = s.as_binder(expr.args[0]) if len(expr.args) == 1 else None
        return s.Selection(expr.span, expr.name.text, (binder,)) if binder else None
    return expr if isinstance(expr, s.Selection) else None


def selection(checker: Checker, expr: s.Selection, scope: Scope) -> Typed:
    """`first`, `max` or `min`."""
    _check_clauses(expr)
    binders, scope = bind(checker, expr.binders, scope, lasting=False)
    where = checker.check(expr.where, scope, ir.BOOL) if expr.where else None
    scope = scope.assuming(where) if where else scope
    if expr.body is None:
        value, type = names.variable(expr.binders[0].name, scope).value, binders[0].type
        order = checker.rank(expr.order, scope) if expr.order else None
        return Typed(ir.First(binders, value, type, where, order), ir.OptionalType(type))
    number = checker.check(expr.body, scope, ir.INT)
    require_small(number, 2, expr.body.span)
    order = number if expr.op == "min" else ir.Arith("-", ir.Lit(0, ir.INT), number)
    return Typed(ir.First(binders, number, ir.INT, where, order), ir.OptionalType(ir.INT))


def _check_clauses(expr: s.Selection) -> None:
    name = expr.binders[0].name.text
    if expr.op == "pick":
        help = f"Write `let chosen = pick({name} in …)` on a line of its own, with no type, and use `chosen` here."
        raise mistake(Code.OUT_OF_PLACE, expr.span, "A `pick` must be the whole right side of a `let`.", help)
    if expr.op != "first" and expr.body is None:
        help = f"Put the number after a colon, `{expr.op}({name} in …: …)`, or write `first({name} in … order by …)`."
        raise mistake(Code.ARGUMENTS, expr.span, f"This `{expr.op}` does not say what to compare.", help)
    if expr.op == "first" and expr.body:
        help = f"Write `first({name} in … where condition order by number)`."
        raise mistake(Code.ARGUMENTS, expr.body.span, "`first` gives the candidate itself, and has no colon.", help)
    if expr.op == "first" and len(expr.binders) > 1:
        help = f"Test the others with `some`: `first({name} in … where some(… in …: …))`."
        raise mistake(Code.ARGUMENTS, expr.binders[1].span, "`first` goes through one variable.", help)


def filtered(checker: Checker, expr: s.Filter, scope: Scope) -> Typed:
    """`{x in D where test}`."""
    refuse_pool(expr.binder, scope, "A set")
    (binder,), scope = bind(checker, [expr.binder], scope, lasting=False)
    return Typed(ir.Filter(binder, checker.check(expr.test, scope, ir.BOOL)), ir.SetType(binder.type))
