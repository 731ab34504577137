"""Candidate invariants for a sequential loop, from the game's claims and from templates. They are never trusted."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from lorelaw.compiler.prover.dependencies import Dependencies, conjuncts, replaced
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.evaluate import Env
from lorelaw.contracts import ir
from lorelaw.contracts.effects import write_set
from lorelaw.contracts.ir_walk import binders_of, descend, free_variables, rewrite

DONE = "#done"
"""The variable that holds the set of the bindings whose pass has run."""

_ZERO = ir.Lit(0, ir.INT)
_MOST_NUMBERS = 5
_ORDERS: tuple[ir.CompareOp, ...] = ("<", "<=", ">", ">=")


class Candidate(NamedTuple):
    """A condition. Its `old` is the loop's entry or the step's start. A claim's `actor` is optional."""

    test: ir.Expr
    since_entry: bool = True
    from_claim: bool = False


def on_entry(local: str) -> str:
    """The variable that holds a mutable local's value at the loop's entry."""
    return f"#entry {local}"


def candidates(
    game: Dependencies, rule: ir.Rule, loop: ir.ForInOrder, env: Env, hints: Sequence[ir.Expr]
) -> Iterator[Candidate]:
    written = write_set(loop.body, new_fields=True)
    yield from _from_claims(game, rule, loop, written, hints)
    updated = dict.fromkeys(node.name for node in descend(loop.body) if isinstance(node, ir.Update))
    locals_ = {name: env[name] for name in updated if name in env}
    slots = [slot for slot in game.rules.slots if slot.name in written]
    tests = [*_about_rows(loop, slots), *_about_locals(game, locals_)]
    totals = (node for node in descend([*game.rules.claims, *game.rules.defs, *hints, rule]) if _is_total(node))
    summed = frozenset[str]().union(*map(game.reads, totals))
    numbers = list(_numbers([it for it in slots if it.name in summed or not it.keys], locals_))[:_MOST_NUMBERS]
    tests += _conserved(numbers)
    if not loop.binders[1:]:
        tests += _from_body(loop.binders[0], loop.body, [change.left for change in numbers], {}, ())
        tests += _per_pass(loop, numbers)
    known = {*env, DONE, *map(on_entry, locals_)}
    yield from (Candidate(test) for test in tests if known.issuperset(free_variables(test)))


def _is_total(node: ir.Node) -> bool:
    return isinstance(node, ir.Quant) and node.op in ("count", "sum")


def _from_claims(
    game: Dependencies, rule: ir.Rule, loop: ir.ForInOrder, written: set[str], hints: Sequence[ir.Expr]
) -> Iterator[Candidate]:
    claims = [(claim.form, claim.test) for claim in game.rules.claims if not claim.on or rule.name in claim.on]
    for form, test in (*claims, *(("invariant", hint) for hint in hints)):
        parts = conjuncts(test) if form in ("invariant", "step", "turn") else ()
        for part in (part for part in parts if written & game.reads(part)):
            # A conclusion may hold during the loop although its premise is made true only afterwards.
            conclusions = conjuncts(part.operands[1]) if isinstance(part, ir.Logic) and part.op == "implies" else ()
            for each in (part, *conclusions):
                yield Candidate(each, since_entry=False, from_claim=True)
                if form != "invariant":
                    yield Candidate(each, from_claim=True)
                yield from () if loop.binders[1:] else _totals_not_yet_changed(game, each, loop.binders[0])
                held_before = form == "invariant" and each is part
                if isinstance(each, ir.Quant) and each.op in ("all", "no") and not (held_before or loop.binders[1:]):
                    yield from _for_done(each, loop.binders[0])


def _for_done(quant: ir.Quant, binder: ir.Binder) -> Iterator[Candidate]:
    """A universal claim, for the bindings that have run."""
    own = [ir.Member(ir.Var(each.name), ir.Var(DONE)) for each in quant.binders if each.type == binder.type]
    if own:
        where = ir.Logic("and", (*own, quant.where or ir.TRUE))
        yield Candidate(ir.Quant(quant.op, quant.binders, quant.body, where), since_entry=False, from_claim=True)


def _totals_not_yet_changed(game: Dependencies, claim: ir.Expr, binder: ir.Binder) -> Iterator[Candidate]:
    """A claim's total for one entity, such as the size of a hand, is as it was until that entity's pass."""
    nodes = list(descend(claim))
    alike = {node.name: node for node in nodes if isinstance(node, ir.Binder) and node.type == binder.type}
    for total in (node for node in nodes if isinstance(node, ir.Quant | ir.Call)):
        names = free_variables(total)
        if (
            len(names) == 1
            and names[0] in alike
            and _is_total(game.defs[total.name].body if isinstance(total, ir.Call) else total)
        ):
            done, unchanged = ir.Member(ir.Var(names[0]), ir.Var(DONE)), ir.Compare("==", total, ir.Old(total))
            yield Candidate(ir.Quant("all", (ir.Binder(names[0], binder.type),), ir.Logic("or", (done, unchanged))))


def _row(slot: ir.Slot) -> tuple[tuple[ir.Binder, ...], ir.Read]:
    binders = tuple(ir.Binder(f"#{it.name}", it.type, it.within) for it in binders_of(slot.keys))
    return binders, ir.Read(slot.name, tuple(ir.Var(binder.name) for binder in binders))


def _about_rows(loop: ir.ForInOrder, slots: Sequence[ir.Slot]) -> Iterator[ir.Expr]:
    """Rows move in one direction, and those of a binding that has not run are as they were."""
    for slot in slots:
        binders, row = _row(slot)
        tests = list(_monotone(row, ir.Old(row), slot.type == ir.BOOL, isinstance(slot.type, ir.IntType)))
        for binder in binders if not loop.binders[1:] else ():
            if binder.type == loop.binders[0].type:
                unchanged = ir.Compare("==", row, ir.Old(row))
                tests.append(ir.Logic("or", (ir.Member(ir.Var(binder.name), ir.Var(DONE)), unchanged)))
        # Within `old`, a quantifier ranges over what existed on entry, so the binders stand outside it.
        yield from (ir.Quant("all", binders, test) if binders else test for test in tests)


def _monotone(now: ir.Expr, was: ir.Expr, is_bool: bool, is_number: bool) -> Iterator[ir.Expr]:
    if is_bool:
        yield from (ir.Logic("implies", (was, now)), ir.Logic("implies", (now, was)))
    if is_number:
        yield from (ir.Compare("<=", was, now), ir.Compare(">=", was, now))


def _about_locals(game: Dependencies, locals_: Mapping[str, v.Value]) -> Iterator[ir.Expr]:
    limits = {
        limit
        for slot in game.rules.slots
        if isinstance(slot.type, ir.IntType)
        for limit in (slot.type.low, slot.type.high)
    }
    for name, value in locals_.items():
        sort = value.sort if isinstance(value, t.Term) else None
        yield from _monotone(ir.Var(name), ir.Var(on_entry(name)), sort is t.BOOL, sort is t.INT)
        for limit in sorted({0, *filter(None, limits)})[:_MOST_NUMBERS] if sort is t.INT else ():
            yield ir.Compare(">=" if limit <= 1 else "<=", ir.Var(name), ir.Lit(limit, ir.INT))


def _numbers(slots: Sequence[ir.Slot], locals_: Mapping[str, v.Value]) -> Iterator[ir.Arith]:
    """How much each local, global and total of a table has grown since the entry."""
    for name, value in locals_.items():
        if isinstance(value, t.Term) and value.sort is t.INT:
            yield ir.Arith("-", ir.Var(name), ir.Var(on_entry(name)))
    for slot in slots:
        binders, row = _row(slot)
        if isinstance(slot.type, ir.IntType) or (binders and slot.type == ir.BOOL):
            total = ir.Quant("count" if slot.type == ir.BOOL else "sum", binders, row) if binders else row
            yield ir.Arith("-", total, ir.Old(total))


def _conserved(changes: Sequence[ir.Expr]) -> Iterator[ir.Expr]:
    for one, other in combinations(changes, 2):
        yield from (ir.Compare("==", ir.Arith("+", one, other), _ZERO), ir.Compare("==", one, other))


def _per_pass(loop: ir.ForInOrder, changes: Sequence[ir.Expr]) -> Iterator[ir.Expr]:
    """Each pass changes a number by at least, or at most, a constant of the body."""
    passes = ir.Quant("count", (ir.Binder("#each", loop.binders[0].type, ir.Var(DONE)),), ir.TRUE)
    steps = {1, -1}
    for node in descend(loop.body):
        if isinstance(node, ir.Roll):
            steps |= {node.low, node.high}
        elif isinstance(node, ir.Dice) and isinstance(node.count, ir.Lit):
            ends = (end.value for end in (node.low, node.high) if isinstance(end, ir.Lit))
            steps |= {
                node.count.value * end for end in ends if isinstance(end, int) and isinstance(node.count.value, int)
            }
    for change in changes:
        for step in sorted(steps)[:_MOST_NUMBERS]:
            limit = ir.Arith("*", ir.Lit(step, ir.INT), passes)
            yield from (ir.Compare("<=", change, limit), ir.Compare(">=", change, limit))


def _from_body(
    binder: ir.Binder,
    body: Sequence[ir.Stmt],
    counters: Sequence[ir.Expr],
    lets: Mapping[str, ir.Expr],
    guards: tuple[ir.Expr, ...],
) -> Iterator[ir.Expr]:
    """What each statement would have done for every binding so far, if no pass affected another."""
    lets, done = dict(lets), (ir.Binder(binder.name, binder.type, ir.Var(DONE)),)
    where = ir.Old(ir.Logic("and", (ir.TRUE, *guards)))

    def inlined(expr: ir.Expr) -> ir.Expr:
        return rewrite(expr, lambda node: lets.get(node.name, node) if isinstance(node, ir.Var) else node)

    def accumulated(now: ir.Expr, was: ir.Expr, value: ir.Expr) -> Iterator[ir.Expr]:
        if isinstance(value, ir.Arith) and value.op in ("+", "-") and value.left == now:
            yield ir.Compare("==", now, ir.Arith(value.op, was, ir.Quant("sum", done, ir.Old(value.right), where)))
        elif isinstance(value, ir.Arith) and value.op in ("min", "max") and now in (value.left, value.right):
            other = ir.Old(replaced(value, now, was))
            yield ir.Quant("all", done, ir.Compare("<=" if value.op == "min" else ">=", now, other), where)

    for statement in body:
        if isinstance(statement, ir.Let) and not statement.mutable:
            lets[statement.name] = inlined(statement.value)
        elif isinstance(statement, ir.Require):
            yield ir.Quant("all", done, ir.Old(inlined(statement.test)), where)
        elif isinstance(statement, ir.Update):
            yield from accumulated(ir.Var(statement.name), ir.Var(on_entry(statement.name)), inlined(statement.value))
        elif isinstance(statement, ir.Assign):
            place, value = inlined(statement.place), inlined(statement.value)
            if binder.name in free_variables(place):
                yield ir.Quant("all", done, ir.Compare("==", place, ir.Old(value)), where)
                if value in counters:
                    yield from _behind_counter(done, place, value)
            else:
                yield from accumulated(place, ir.Old(place), value)
        elif isinstance(statement, ir.If):
            test = inlined(statement.test)
            yield from _from_body(binder, statement.then, counters, lets, (*guards, test))
            yield from _from_body(binder, statement.otherwise, counters, lets, (*guards, ir.Not(test)))


def _behind_counter(done: tuple[ir.Binder, ...], place: ir.Expr, counter: ir.Expr) -> Iterator[ir.Expr]:
    """Where each pass stores a running counter, what it stored is behind that counter."""
    yield from (ir.Quant("all", done, ir.Compare(op, place, counter)) for op in _ORDERS)
