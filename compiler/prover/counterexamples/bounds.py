"""The bounds of bounded model checking: how many entities, and which events, a search takes in."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

from msgspec.structs import astuple

from lorelaw.compiler.prover.dependencies import Dependencies, is_players
from lorelaw.compiler.prover.proofs.goals import Goal, start_conditions
from lorelaw.compiler.prover.symbolic.universe import LONGEST_RANGE
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir_walk import binders_of, descend, kinds_of, statements_in
from lorelaw.runtime.state import State

MOST_EVENTS = 30
"""A game with no more events than this is searched whole."""
_SLICE = 14
_ENABLERS = 3
_USUAL = 3
_MOST_ENTITIES = 13
_MOST_TERMS = 40_000
_MOST_TERMS_ONCE = 250_000
_CHEAP_TERMS = 500
_COSTLY_TERMS = 1500
_MOST_MEMBERS = 500_000
_MOST_NUMBERS = 12


class SearchBounds(NamedTuple):
    """`watched` are other goals that a story had better not break on its way."""

    events: Sequence[ir.Event]
    sizes: Mapping[str, int]
    extra: int = 0
    watched: Sequence[Goal] = ()
    start: State | None = None
    """The one world to start from, in place of any world within `sizes`."""


def scope_for(game: Dependencies, goals: Sequence[Goal], suspects: Sequence[ir.Rule], extra: int = 0) -> SearchBounds:
    """For goals that `suspects` may break, with room for `extra` more entities than they seem to need."""
    events = _events_for(game, goals, suspects)
    return SearchBounds(
        events, sizes_for(game, goals, [*events, *game.rules.reactions, *game.rules.hooks], extra), extra
    )


def with_enablers(game: Dependencies, event: ir.Event) -> SearchBounds:
    """For an event that random play does not get to: it, a few events that write what it tests, and few entities."""
    tested = game.guard_reads(event)
    others = [each for each in game.rules.events if each is not event and each.by != "admin"]
    enablers = sorted((it for it in others if game.writes(it) & tested), key=lambda it: len(game.writes(it) - tested))
    sizes = sizes_for(game, [], [event])
    return SearchBounds([event, *enablers[:_ENABLERS]], {kind: 2 if it <= _USUAL else it for kind, it in sizes.items()})


def crowded(game: Dependencies, goals: Sequence[Goal], scope: SearchBounds) -> SearchBounds | None:
    """`scope` with many more of the kinds whose totals meet no fixed limit, if there are any and that is cheap."""
    roots = [*(goal.test for goal in goals), *scope.events, *game.rules.reactions, *game.rules.hooks]
    nodes = list(descend([*roots, *(definition for root in roots for definition in game.called(root))]))
    limited = {
        id(side) for node in nodes if isinstance(node, ir.Compare) and _room(game, node) for side in astuple(node)
    }
    totals = (node for node in nodes if isinstance(node, ir.Quant) and node.op in ("count", "sum"))
    kinds = {kind for total in totals if id(total) not in limited for kind in kinds_of(total.binders)}
    sizes = {kind: max(size, _MOST_ENTITIES) if kind in kinds else size for kind, size in scope.sizes.items()}
    conditions = [condition.test for condition in start_conditions(game)]
    cheap = sizes != scope.sizes and is_small(game) and _terms(game, [*roots, *conditions], sizes) <= _CHEAP_TERMS
    return scope._replace(sizes=sizes, extra=_MOST_ENTITIES - _USUAL) if cheap else None


def is_small(game: Dependencies) -> bool:
    return len(game.rules.events) <= MOST_EVENTS


@lru_cache(maxsize=1)
def is_costly(game: Dependencies) -> bool:
    """Whether bounded model checking is far slower than random play: worlds must be crowded, or steps are hard."""
    long_steps = (isinstance(it, ir.ForInOrder | ir.Shuffle) for rule in game.steps for it in statements_in(rule.body))
    needed = (size for claim in game.claims("initially") for it in descend(claim) for size in _room(game, it).values())
    large = not is_small(game) or _terms(game, game.steps, dict.fromkeys(game.kinds, _USUAL)) > _COSTLY_TERMS
    return large or any(long_steps) or _scales_a_roll(game) or max(needed, default=0) > _USUAL + 2


def _scales_a_roll(game: Dependencies) -> bool:
    """Whether a rule multiplies a roll by an unknown, which is how a card is drawn from a deck of counts."""
    for rule in game.steps:
        rolls = [ir.Var(node.name) for node in statements_in(rule.body) if isinstance(node, ir.Roll)]
        products = (node for node in descend(rule.body if rolls else ()) if isinstance(node, ir.Arith))
        factors = ((each.left, each.right) for each in products if each.op == "*")
        if any(any(it in rolls for it in pair) and not any(isinstance(it, ir.Lit) for it in pair) for pair in factors):
            return True
    return False


def sizes_for(
    game: Dependencies, goals: Sequence[Goal], rules: Iterable[ir.Rule], extra: int = 0, most: int = _MOST_ENTITIES
) -> dict[str, int]:
    """Room for every entity that one claim or rule names at once, or counts up to, as far as that is affordable."""
    sizes = dict.fromkeys(game.kinds, _USUAL)
    roots: list[ir.Node] = [*(goal.test for goal in goals), *rules, *(claim.test for claim in game.claims("initially"))]
    for node in descend([*roots, *(definition for root in roots for definition in game.called(root))]):
        for kind, needed in _room(game, node, most).items():
            sizes[kind] = max(sizes[kind], min(needed, most))
    sizes = {kind: size + extra for kind, size in sizes.items()}
    while max(sizes.values(), default=1) > 1 and not is_affordable(game, sizes, roots):
        smaller = [{**sizes, kind: size - 1} for kind, size in sizes.items() if size == max(sizes.values())]
        sizes = min(smaller, key=lambda each: _terms(game, roots, each))
    return sizes


def is_affordable(game: Dependencies, sizes: Mapping[str, int], roots: Sequence[ir.Node] = ()) -> bool:
    """Whether a starting world of this size, and some more rules and claims, can be written out in full."""
    conditions = [condition.test for condition in start_conditions(game)]
    return _terms(game, [*roots, *conditions], sizes) <= _MOST_TERMS * (1 if is_small(game) else 3)


def fits_one_query(game: Dependencies, sizes: Mapping[str, int], roots: Sequence[ir.Node]) -> bool:
    """Whether one step and some claims can be written out in full. That allows more than a search of many steps."""
    return _terms(game, roots, sizes) <= _MOST_TERMS_ONCE


def fits(game: Dependencies, world: State, events: Sequence[ir.Event]) -> bool:
    """Whether a search can start from a given world."""
    return is_affordable(
        game, {kind: len(world.ids(kind)) + 1 for kind in game.kinds}, [*events, *game.rules.reactions]
    )


def require_provable_size(game: Dependencies) -> None:
    """Refuses a rule or claim with so many combinations of members that writing them out would never end."""
    single = dict.fromkeys(game.kinds, 1)
    parts: list[ir.Rule | ir.Claim | ir.Slot] = [*game.steps, *game.rules.claims, *game.rules.slots]
    for part, terms in zip(parts, _weights(game, parts, single), strict=True):
        if terms > _MOST_MEMBERS:
            raise LorelawError(
                "LIMIT_EXCEEDED",
                f"This is too large to prove: written out for every member, it has over {_MOST_MEMBERS:,} parts.",
                path=str(part.at),
                hint="Range over fewer enums at once, or make the largest of them a kind.",
            )


def _events_for(game: Dependencies, goals: Sequence[Goal], suspects: Sequence[ir.Rule]) -> list[ir.Event]:
    """All events of a small game. Of a large one, the suspects and then those that bear on them most directly."""
    if is_small(game):
        return list(game.rules.events)
    chosen = {rule.name: rule for rule in suspects if isinstance(rule, ir.Event)}
    most = len(chosen) + _SLICE
    places = frozenset().union(*(game.reads(goal.test) for goal in goals), *map(game.guard_reads, suspects))
    while len(chosen) < most:
        slots = places.difference(game.kinds)
        indirect = [rule for rule in game.steps if not isinstance(rule, ir.Event) and game.writes(rule) & slots]
        wider = places.union(*map(game.guard_reads, indirect))
        others = [event for event in game.rules.events if event.name not in chosen and event.by != "admin"]
        found = [e for e in others if game.writes(e) & wider.difference(game.kinds)] or [
            e for e in others if game.writes(e) & wider
        ]
        if not found:
            break
        # An event that writes little is more likely to be there for the sake of what is wanted.
        found.sort(key=lambda event: -len(game.writes(event) & wider) / len(game.writes(event)))
        chosen.update((event.name, event) for event in found[: most - len(chosen)])
        places = wider.union(*map(game.guard_reads, found))
    return list(chosen.values())


def _room(game: Dependencies, node: ir.Node, most: int = _MOST_ENTITIES) -> Mapping[str, int]:
    match node:
        case ir.Quant(binders=binders) | ir.For(binders=binders) | ir.ForInOrder(binders=binders):
            return Counter(kinds_of(binders))
        case ir.Pick(binder=binder, count=ir.Lit(int(count))) if count < most:
            return dict.fromkeys(kinds_of([binder]), count + 1)
        case ir.Event(params=params) | ir.Reaction(params=params):
            viewer = game.rules.viewer
            return Counter([*kinds_of(params), *([viewer.kind] if viewer and is_players(node) else [])])
        case ir.Compare(_, left, right):
            sides = list(descend([left, right, *game.called(node)]))
            counted = [each for each in sides if isinstance(each, ir.Quant) and each.op in ("count", "sum")]
            limits = [each.value for each in (left, right) if isinstance(each, ir.Lit) and type(each.value) is int]
            small = [limit for limit in limits if limit < most]
            return {kind: limit + 1 for each in counted for kind in kinds_of(each.binders) for limit in small}
        case _:
            return {}


def _terms(game: Dependencies, roots: Sequence[ir.Node], sizes: Mapping[str, int]) -> int:
    """Roughly how many terms these come to when quantifiers and tables are written out."""
    return sum(_weights(game, [*roots, *game.rules.slots], sizes))


def _numbers(typed: ir.Param | ir.Binder) -> int:
    """How many integers a finite universe lists for a key or a binder. A proof lists only short ranges."""
    within = (binders_of([typed])[0] if isinstance(typed, ir.Param) else typed).within
    match within:
        case ir.Range(ir.Lit(int(low)), ir.Lit(int(high))):
            return min(max(1, high - low + 1), _MOST_NUMBERS)
        case ir.Range():
            return LONGEST_RANGE
        case _:
            return 1


def _weights(game: Dependencies, roots: Sequence[ir.Node], sizes: Mapping[str, int]) -> list[int]:
    known = game.weights.setdefault(tuple(sizes.items()), {})

    def remembered(node: ir.Node) -> int:
        if (found := known.get(node)) is None:
            found = known[node] = weight(node)
        return found

    def cases(typed: Sequence[ir.Param | ir.Binder]) -> int:
        enums = (len(game.enums[each.type.name].members) for each in typed if isinstance(each.type, ir.EnumType))
        return prod(sizes[kind] for kind in kinds_of(typed)) * prod(enums) * prod(map(_numbers, typed))

    def weight(item: object) -> int:
        match item:
            case ir.Var() | ir.Lit() | ir.Message() | ir.Param():
                return 0
            case ir.Call(name, args):
                return remembered(game.defs[name].body) + weight(args)
            case ir.Quant(binders=binders) | ir.For(binders=binders):
                return cases(binders) * (1 + weight(astuple(item)))
            case ir.First(binders=binders) | ir.ForInOrder(binders=binders):
                return cases(binders) * (1 + weight(astuple(item)))
            case ir.Filter(binder=binder) | ir.Pick(binder=binder) | ir.Shuffle(binder=binder):
                return cases([binder]) * (1 + weight(astuple(item)))
            case ir.Slot(keys=keys):
                return cases(keys)
            case ir.Reaction(params=params):
                return cases(params) * weight(item.test) + weight(item.body)
            case ir.Node():
                return 1 + weight(astuple(item))
            case _:
                return sum(map(weight, item)) if isinstance(item, tuple) else 0

    return list(map(remembered, roots))
