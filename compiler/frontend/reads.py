"""What an expression depends on, through the definitions that it calls and the visibility that it asks about."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lorelaw.compiler.frontend.symbols import Symbols, recursion
from lorelaw.contracts import ir
from lorelaw.contracts.effects import direct_uses, operands
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code

MAX_EXPANDED_SIZE = 50_000
MAX_EXPANDED_DEPTH = 1_500
MAX_CALL_DEPTH = 120


class Footprint(NamedTuple):
    """What an expression uses, and its size, with every def that it calls expanded."""

    state: frozenset[str]
    """The slots that it reads and the kinds whose entities it asks the existence of. Within `old`, see `as_old`."""
    variables: frozenset[str]
    size: int
    depth: int
    calls: int
    """The length of its longest chain of calls."""


class Reads:
    """The footprints of a game's definitions and visibility conditions. It reports any recursion among them."""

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
                continue  # it depends on a declaration whose mistake was reported
            body, declared = bodies[label]
            footprint = self.of(body)
            shallow = footprint.depth <= MAX_EXPANDED_DEPTH and footprint.calls <= MAX_CALL_DEPTH
            if shallow and footprint.size <= MAX_EXPANDED_SIZE:
                self._known[label] = footprint
                continue
            limit = f"{MAX_EXPANDED_SIZE:,} terms, {MAX_CALL_DEPTH} calls deep"
            limit += f" and {MAX_EXPANDED_DEPTH:,} operations deep"
            message = f"With the definitions that it uses written out, {label} is too large."
            game.report(Code.TOO_LARGE, declared.span, message, f"The limit is {limit}. Keep a part in a `state`.")

    def of(self, expr: ir.Expr) -> Footprint:
        """The footprint of `expr`."""
        state: set[str] = set()
        variables: set[str] = set()
        size = deepest = calls = 0
        for node, depth, in_old in _nodes(expr):
            called = [self._known[label] for label in self._needs(node) if label in self._known]
            size += 1 + sum(each.size for each in called)
            deepest = max(deepest, depth + max((each.depth for each in called), default=0))
            calls = max([calls, *(each.calls + 1 for each in called)])
            if isinstance(node, ir.Var):
                variables.add(node.name)
            else:
                read = {name for each in called for name in each.state}.union(self._own_reads(node))
                state.update(map(as_old, read) if in_old else read)
        return Footprint(frozenset(state), frozenset(variables), size, deepest, calls)

    def _own_reads(self, node: ir.Node) -> list[str]:
        uses, viewer = direct_uses(node, self._game.slots), self._game.viewer
        reads = [use.name for use in uses if use.how == "read"]
        return [viewer.name, *reads] if viewer and any(use.how == "sight" for use in uses) else reads

    def _needs(self, node: ir.Node) -> list[str]:
        """The labels of the definitions and the visibility conditions that `node` evaluates."""
        uses = (use for use in direct_uses(node, self._game.slots) if use.how in ("call", "sight"))
        return [f"`{use.name}`" if use.how == "call" else _sight(use.name) for use in uses]


def as_old(name: str) -> str:
    """A footprint's name for a read within `old`. Only creating an entity can affect such a read."""
    return f"old({name})"


def _sight(name: str) -> str:
    return f"who sees `{name}`"


def _nodes(expr: ir.Expr) -> Iterator[tuple[ir.Node, int, bool]]:
    """Each node that is evaluated, how deep it stands, and whether that is within `old`."""
    pending: list[tuple[ir.Node, int, bool]] = [(expr, 1, False)]
    while pending:
        node, depth, in_old = pending.pop()
        yield node, depth, in_old
        pending.extend((each, depth + 1, in_old or isinstance(node, ir.Old)) for each in operands(node))
