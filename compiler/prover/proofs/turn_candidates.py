"""Template-based candidates for what holds in the middle of a turn. A wrong one costs only time."""

from collections.abc import Iterator, Sequence
from itertools import product

from lorelaw.compiler.prover.dependencies import Dependencies, conjuncts, replaced
from lorelaw.compiler.prover.proofs.goals import for_all
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, envelope_of, free_variables, row_of, statements_in


def turn_candidates(game: Dependencies, claim: ir.Expr) -> Iterator[ir.Expr]:
    """Conditions on a state and the start of its turn from which a turn claim might follow."""
    read = [slot for slot in game.rules.slots if slot.name in game.reads(claim)]
    writers = [rule for rule in game.steps if any(slot.name in game.writes(rule) for slot in read if not slot.turn)]
    beside = frozenset().union(game.reads(claim), *map(game.reads, writers))
    tallies = [slot for slot in game.turn_slots if slot.name in beside]
    parts = list(conjuncts(claim))
    for part in parts:
        yield from _loosened(part)
    for slot in read:
        yield from _frames(slot)
        yield from (link for tally in tallies if not slot.turn for link in _links(slot, tally, _steps(slot, writers)))
    for tally in tallies:
        yield from _bounds(tally, [claim, *writers])
        if not tally.keys and tally.default:
            blank = ir.Compare("==", row_of(tally), tally.default)
            yield from (ir.Logic("or", (test, part)) for part in parts for test in (blank, ir.Not(blank)))
    yield from _from_claims(game, game.reads(claim))
    for hook in game.openers:
        yield from (
            each
            for each in _snapshots(hook.body, (), set(envelope_of(game.rules)))
            if not game.reads(each).isdisjoint(beside)
        )
    for hook in game.closers:
        tests = (each.test for each in hook.body if isinstance(each, ir.Require) and not free_variables(each.test))
        yield from (test for test in tests if not game.reads(test).isdisjoint(beside))


def _loosened(test: ir.Expr) -> Iterator[ir.Expr]:
    """`a >= b` for `a > b`, and so on: what must hold while the turn has not yet done its work."""
    for node in descend(test):
        if isinstance(node, ir.Compare) and node.op in ("<", ">"):
            looser = ir.Compare("<=" if node.op == "<" else ">=", node.left, node.right)
            yield replaced(test, node, looser)


def _frames(slot: ir.Slot) -> Iterator[ir.Expr]:
    """That a slot stays as it was, or moves in one direction only."""
    now = row_of(slot)
    yield for_all(slot.keys, ir.Compare("==", now, ir.Old(now)))
    if isinstance(slot.type, ir.BoolType):
        yield from (for_all(slot.keys, ir.Logic("implies", pair)) for pair in ((now, ir.Old(now)), (ir.Old(now), now)))
    elif isinstance(slot.type, ir.IntType | ir.EnumType):
        number = ir.Ordinal(now, slot.type.name) if isinstance(slot.type, ir.EnumType) else now
        yield from (for_all(slot.keys, ir.Compare(op, number, ir.Old(number))) for op in ("<=", ">="))


def _links(slot: ir.Slot, tally: ir.Slot, steps: Sequence[int]) -> Iterator[ir.Expr]:
    """That turn state keeps track of how a slot has changed in this turn."""
    keys = slot.keys[: len(tally.keys)]
    if [key.type for key in keys] != [key.type for key in tally.keys] or tally.default is None:
        return
    now, kept = row_of(slot), ir.Read(tally.name, tuple(ir.Var(key.name) for key in keys))
    unchanged, blank = ir.Compare("==", now, ir.Old(now)), ir.Compare("==", kept, tally.default)
    yield for_all(slot.keys, ir.Logic("implies", (blank, unchanged)))
    if isinstance(slot.type, ir.IntType) and isinstance(tally.type, ir.IntType):
        used = ir.Arith("-", kept, tally.default)
        changes = (ir.Arith("-", now, ir.Old(now)), ir.Arith("-", ir.Old(now), now))
        for change, step in product(changes, steps):
            limit = ir.Arith("*", ir.Lit(step, ir.INT), used) if step > 1 else used
            yield from (for_all(slot.keys, ir.Compare(op, change, limit)) for op in ("<=", ">="))


def _steps(slot: ir.Slot, rules: Sequence[ir.Rule]) -> list[int]:
    """1, and the largest amounts by which one step may change a slot: constants, and the tops of ranges and rolls."""
    found: set[object] = set()
    for rule in rules:
        tops: dict[str, object] = {it.name: it.type.high for it in rule.params if isinstance(it.type, ir.IntType)}
        for node in statements_in(rule.body):
            match node:
                case ir.Roll(name, _, high) | ir.Dice(name, ir.Lit(1), _, ir.Lit(high)):
                    tops[name] = high
                case ir.Dice(name, ir.Lit(int(dice)), _, ir.Lit(int(sides))):
                    tops[name] = dice * sides
                case ir.Assign(place, value) if place.slot == slot.name:
                    found.update(it.value for it in descend(value) if isinstance(it, ir.Lit))
                    found.update(tops.get(it.name) for it in descend(value) if isinstance(it, ir.Var))
                case _:
                    pass
    return [1, *sorted(each for each in found if type(each) is int and each > 1)[-2:]]


def _bounds(tally: ir.Slot, sources: Sequence[ir.Node]) -> Iterator[ir.Expr]:
    """That a tally stays within the numbers that it is compared with."""
    if isinstance(tally.type, ir.IntType):
        comparisons = (node for node in descend(sources) if isinstance(node, ir.Compare))
        sides = (side for each in comparisons for side in (each.left, each.right))
        numbers = {side.value for side in sides if isinstance(side, ir.Lit) and type(side.value) is int}
        for number in sorted(numbers | {0}, key=lambda each: (abs(each), each))[:6]:
            yield from (
                for_all(tally.keys, ir.Compare(op, row_of(tally), ir.Lit(number, ir.INT))) for op in ("<=", ">=")
            )


def _from_claims(game: Dependencies, places: frozenset[str]) -> Iterator[ir.Expr]:
    """Step claims that might also hold across many steps, and the game's other turn claims."""
    for claim in (*game.claims("step"), *game.claims("turn")):
        related = not game.reads(claim.test).difference(game.kinds).isdisjoint(places)
        if related and not free_variables(claim.test):
            yield from conjuncts(claim.test)


def _snapshots(body: Sequence[ir.Stmt], loops: tuple[ir.For, ...], envelope: set[str]) -> Iterator[ir.Expr]:
    """For each `x = e` that opens a turn, that `x` stays what `e` was."""
    for statement in body:
        match statement:
            case ir.Assign(place, value):
                tests: list[ir.Expr] = [ir.Compare("==", place, ir.Old(value))]
                if isinstance(value, ir.Arith):
                    tests += [ir.Compare(op, place, ir.Old(value)) for op in ("<=", ">=")]
                for loop in reversed(loops):
                    tests = [ir.Quant("all", loop.binders, test, loop.where and ir.Old(loop.where)) for test in tests]
                yield from (test for test in tests if envelope.issuperset(free_variables(test)))
            case ir.For(body=inner):
                yield from _snapshots(inner, (*loops, statement), envelope)
            case ir.If(then=inner) if statement.test == ir.TRUE:
                yield from _snapshots(inner, loops, envelope)
            case _:
                pass
