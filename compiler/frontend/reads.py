"""What an expression depends on, through the definitions that it calls and the visibility that it asks about."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import astuple

from lorelaw.compiler.frontend.symbols import Symbols, recursion
from lorelaw.contracts import ir
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code

MAX_EXPANDED_SIZE = 50_000
MAX_EXPANDED_DEPTH = 120


class Footprint(NamedTuple):
    """An expression with everything that it calls written out."""

    state: frozenset[str]
    """The slots that it reads and the kinds whose entities it asks the existence of. Within `old`, see `as_old`."""
    variables: frozenset[str]
    size: int
    depth: int


class Reads:
    """The footprints of a game's definitions and visibility conditions. Making it refuses recursion among them."""

    def __init__(self, game: Symbols, defs: Mapping[str, ir.Def], kinds: Mapping[str, ir.Kind]) -> None:
        self._game = game
        self._known: dict[str, Footprint] = {}
        bodies: dict[str, tuple[ir.Expr, s.Name]] = {}
        for name, each in defs.items():
            bodies[f"`{name}`"] = each.body, game.values[name].name
        for name, kind in kinds.items():
            bodies[_sight(name)] = kind.visible.viewer, game.types[name].name
        for name, slot in game.slots.items():
            written = game.fields[slot.owner][name.partition(".")[2]] if slot.owner else game.values[name]
            bodies[_sight(name)] = slot.visible.viewer, written.name
        needs = {
            label: {needed for node, _, _ in _nodes(body) for needed in self._needs(node)}
            for label, (body, _) in bodies.items()
        }
        for label in game.in_order(needs, lambda cycle: recursion(bodies[cycle[0]][1], cycle)):
            if not needs[label] <= self._known.keys():
                continue  # it rests on something whose mistake is reported
            body, declared = bodies[label]
            footprint = self.of(body)
            if footprint.size <= MAX_EXPANDED_SIZE and footprint.depth <= MAX_EXPANDED_DEPTH:
                self._known[label] = footprint
                continue
            limit = f"{MAX_EXPANDED_SIZE:,} terms and {MAX_EXPANDED_DEPTH} levels"
            message = f"With the definitions that it uses written out, {label} is too large."
            game.report(Code.TOO_LARGE, declared.span, message, f"The limit is {limit}. Keep a part in a `state`.")

    def of(self, expr: ir.Expr) -> Footprint:
        """The footprint of `expr`."""
        state: set[str] = set()
        variables: set[str] = set()
        size = deepest = 0
        for node, depth, in_old in _nodes(expr):
            called = [self._known[label] for label in self._needs(node) if label in self._known]
            size += 1 + sum(each.size for each in called)
            deepest = max(deepest, depth + max((each.depth for each in called), default=0))
            if isinstance(node, ir.Var):
                variables.add(node.name)
            else:
                read = {name for each in called for name in each.state}.union(self._own_reads(node))
                state.update(map(as_old, read) if in_old else read)
        return Footprint(frozenset(state), frozenset(variables), size, deepest)

    def _own_reads(self, node: ir.Node) -> list[str]:
        match node:
            case ir.Read(slot):
                return [slot]
            case ir.Binder(type=ir.KindType(kind), within=None):
                return [kind]
            case ir.Sees() | ir.SeesEntity() if self._game.viewer:
                return [self._game.viewer.name, *self._kinds(node)]
            case _:
                return []

    def _needs(self, node: ir.Node) -> list[str]:
        match node:
            case ir.Call(name):
                return [f"`{name}`"]
            case ir.SeesEntity():
                return [*map(_sight, self._kinds(node))]
            case ir.Sees(place=ir.Read(slot)):
                return [_sight(slot), *map(_sight, self._kinds(node))]
            case _:
                return []

    def _kinds(self, node: ir.Sees | ir.SeesEntity) -> list[str]:
        """The kinds of the entities that must exist, and be seen."""
        if isinstance(node, ir.SeesEntity):
            return [node.kind]
        return [key.type.name for key in self._game.slots[node.place.slot].keys if isinstance(key.type, ir.KindType)]


def as_old(name: str) -> str:
    """What stands in a footprint for a read within `old`, which only the birth of an entity can affect."""
    return f"old({name})"


def _sight(name: str) -> str:
    return f"who sees `{name}`"


def _nodes(expr: ir.Expr) -> Iterator[tuple[ir.Node, int, bool]]:
    """Each node that is evaluated, how deep it stands, and whether that is within `old`."""
    pending: list[tuple[object, int, bool]] = [(expr, 1, False)]
    while pending:
        item, depth, in_old = pending.pop()
        if isinstance(item, tuple):
            pending.extend((each, depth, in_old) for each in item)
        elif isinstance(item, ir.Node):
            yield item, depth, in_old
            if isinstance(item, ir.Sees):  # it asks who sees the place, not what is in it
                pending.append(((item.viewer, item.place.keys), depth + 1, in_old))
            elif not isinstance(item, ir.Lit | ir.Var):
                pending.append((astuple(item), depth + 1, in_old or isinstance(item, ir.Old)))
