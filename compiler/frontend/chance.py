"""Lowers rolls, pools of dice, picks and shuffles."""

from collections.abc import Iterator

from msgspec.structs import replace

from lorelaw.compiler.frontend import conditions, folding
from lorelaw.compiler.frontend.bounds import for_all
from lorelaw.compiler.frontend.expressions import bind, check
from lorelaw.compiler.frontend.flow import Path, Source, foremost
from lorelaw.compiler.frontend.loops import parallel_path
from lorelaw.compiler.frontend.rule_context import Lowered, RuleContext
from lorelaw.compiler.frontend.scope import Local, Scope
from lorelaw.compiler.frontend.selections import refuse_pool
from lorelaw.compiler.frontend.symbols import at
from lorelaw.compiler.frontend.targets import place
from lorelaw.compiler.frontend.writes import note_write
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.type_formats import describe
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, mistake

_ONE = ir.Lit(1, ir.INT)


def lower_roll(rule: RuleContext, written: s.Roll, scope: Scope) -> Lowered:
    """`let x = roll …`. Where arithmetic follows, each group of dice is rolled first, and a `Let` does the rest."""
    value, lowered = written.value, list[ir.Stmt]()
    if isinstance(value, s.Range):
        lowered.append(_range(rule, written, value, scope))
    else:
        rolled: dict[s.Dice, ir.Var] = {}
        for dice in _groups(value):
            lowered.append(statement := _dice(rule, written, dice, scope))
            rolled[dice] = ir.Var(statement.name)
        if not isinstance(value, s.Dice):
            total = check(value, replace(scope, dice=rolled), ir.INT)
            lowered.append(ir.Let(scope.names.take(written.name.text), total, at(written)))
    name = ""
    for each in lowered:
        assert isinstance(each, ir.Roll | ir.Dice | ir.Let)
        rule.taint.bind(name := each.name, _source("roll", written.name))
    return lowered, scope.declare(written.name, Local(ir.Var(name), ir.INT, written))


def _groups(value: s.Expr) -> Iterator[s.Dice]:
    return (node for node in s.descend([value]) if isinstance(node, s.Dice))


def _source(word: str, name: s.Name) -> Source:
    return Source(f"the {word} `{name.text}`", name.span.start, is_roll=word == "roll")


def _range(rule: RuleContext, written: s.Roll, ends: s.Range, scope: Scope) -> ir.Roll | ir.Dice:
    with rule.game.flawless():
        low, high = check(ends.low, scope, ir.INT), check(ends.high, scope, ir.INT)
    needed = conditions.not_empty(low, high, ends, scope)
    name, first, last = scope.names.take(written.name.text), folding.number(low), folding.number(high)
    if first is None or last is None or needed:
        return rule.game.requiring(ir.Dice(name, _ONE, low, high, at(written), secret=written.secret), needed)
    return ir.Roll(name, first, last, at(written), written.secret)


def _dice(rule: RuleContext, written: s.Roll | s.Pool, dice: s.Dice, scope: Scope) -> ir.Dice:
    with rule.game.flawless():
        count, sides = check(dice.count, scope, ir.INT), check(dice.sides, scope, ir.INT)
        keep = check(dice.keep, scope, ir.INT) if dice.keep else None
    needed = conditions.within(count, dice.count, scope, "the number of dice", 0, ir.MAX_DICE)
    needed += conditions.within(sides, dice.sides, scope, "the number of sides", 1)
    if keep and dice.keep:
        needed += conditions.within(keep, dice.keep, scope, "the number of dice to keep", 0)
    name, is_pool = scope.names.take(written.name.text), isinstance(written, s.Pool)
    lowered = ir.Dice(name, count, _ONE, sides, at(written), keep, dice.lowest, is_pool, written.secret)
    return rule.game.requiring(lowered, needed)


def lower_pool(rule: RuleContext, written: s.Pool, scope: Scope, path: Path) -> Lowered:
    """`let pool = dice …`. The number of dice is named too, since what it was computed from may change."""
    if written.dice.keep:
        help = "For the sum of the best, write `roll 4d6 keep highest 3`. For the best face, `max(f in pool: f)`."
        raise mistake(Code.OUT_OF_PLACE, written.dice.span, "A pool keeps all its dice.", help)
    dice = _dice(rule, written, written.dice, scope)
    lowered: list[ir.Stmt] = [dice]
    size = dice.count
    if not isinstance(size, ir.Lit):
        name = scope.names.take(f"{written.name.text}_size")
        rule.taint.bind(name, rule.chance_in(path, size))
        lowered.append(ir.Let(name, size, at(written)))
        size = ir.Var(name)
    rule.taint.bind(dice.name, _source("roll", written.name))
    return lowered, scope.declare(written.name, Local(ir.Var(dice.name), ir.SetType(ir.INT), written, pool_size=size))


def _candidates(written: s.Selection, scope: Scope) -> tuple[ir.Binder, ir.Expr | None, Scope]:
    """The binder and the `where` of a pick or a shuffle, and the scope of a candidate."""
    if len(written.binders) > 1:
        help = f"Write one `{written.op}` for each variable."
        raise mistake(Code.ARGUMENTS, written.binders[1].span, f"`{written.op}` goes through one variable.", help)
    refuse_pool(written.binders[0], scope, f"`{written.op}`")
    (binder,), inner = bind(written.binders, scope, lasting=True)
    where = check(written.where, inner, ir.BOOL) if written.where else None
    return binder, where, inner.assuming(where) if where else inner


def lower_pick(rule: RuleContext, written: s.Pick, scope: Scope, path: Path) -> Lowered:
    """`let c = pick(…)` or `let cs = pick n of (…)`."""
    name, body = scope.names.take(written.name.text), written.candidates.body
    count = check(written.count, scope, ir.INT) if written.count else None
    if written.count and isinstance(count, ir.Lit) and not scope.call:
        conditions.within(count, written.count, scope, "the number to pick", 0)
    binder, where, inner = _candidates(written.candidates, scope)
    weight = check(body, inner, ir.INT) if body else None
    needed = conditions.within(weight, body, scope, "the weight", 0) if weight and body else []
    pick = ir.Pick(name, binder, at(written), where, weight, count, written.open)
    if count:
        deciding = rule.chance_in(path, binder.within, where, weight, count)
        rule.taint.bind(name, foremost(_source("pick", written.name), deciding))
    else:
        rule.taint.bind_pick(pick, _source("pick", written.name), path.loop.taint if path.loop else rule.taint.state)
    type = ir.SetType(binder.type) if count else ir.OptionalType(binder.type)
    after = scope.declare(written.name, Local(ir.Var(name), type, written))
    return [rule.game.requiring(pick, list(for_all((binder,), where, needed)))], after


def lower_shuffle(rule: RuleContext, written: s.Shuffle, scope: Scope, path: Path) -> Lowered:
    """`shuffle(…) into place`: a `Shuffle`, and a parallel loop that stores each candidate's position."""
    game, variable = rule.game, written.candidates.binders[0].name
    if written.candidates.body:
        help = "Put a condition after `where`. To draw by weight, write `let c = pick(c in Card: weight)`."
        raise mistake(Code.ARGUMENTS, written.candidates.body.span, "A shuffle has no weights.", help)
    binder, where, inner = _candidates(written.candidates, scope)
    target, _ = place(written.place, inner)
    type = game.slots[target.slot].type
    if ir.Var(binder.name) not in target.keys or not isinstance(plain(type), ir.IntType):
        why = f"the same place for every `{variable.text}`" if isinstance(plain(type), ir.IntType) else describe(type)
        help = f"Each candidate gets a number from 1 up. Name an `Int` of its own, such as `{variable.text}.position`."
        raise mistake(Code.TYPE_MISMATCH, written.place.span, f"{game.quote(written.place)} is {why}.", help)
    name = scope.names.take(target.slot.rpartition(".")[2])
    rule.taint.bind(name, Source(f"the shuffle into {game.quote(written.place)}", written.span.start, is_roll=False))
    position: ir.Expr = ir.Drawn(ir.Var(name), ir.Var(binder.name))
    position = ir.Wrap(position) if isinstance(type, ir.OptionalType) else position
    within = parallel_path(rule, (binder,), written.candidates.binders, where, path)
    note_write(rule, s.Assign(written.span, written.place, "=", variable), target, position, inner, within)
    store = ir.For((binder,), where, (ir.Assign(target, position, at(written)),), at(written))
    after = scope if path.loop else rule.forget(scope, [target.slot])
    return [ir.Shuffle(name, binder, at(written), where, written.open), store], after
