"""The rules as the prover looks at them: by name, and by what each part reads and writes.

A *place* is the name of a slot, or of a kind, which stands for which of its entities exist.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from functools import cached_property

import msgspec

from lorelaw.contracts import ir
from lorelaw.contracts.walk import descend, kind_of, rewrite, written_by

_PROSE = re.compile(rb',"(?:at":\["(?:[^"\\]|\\.)*",\d+,\d+\]|doc":"(?:[^"\\]|\\.)*")')


def kinds_of(typed: Iterable[ir.Param | ir.Slot | ir.Binder]) -> list[str]:
    """The kinds that some parameters, keys or slots hold."""
    return [kind for each in typed if (kind := kind_of(each.type))]


def conjuncts(expr: ir.Expr) -> Iterator[ir.Expr]:
    """The parts of a condition that must each hold, also under `all` and `no`."""
    match expr:
        case ir.Logic("and", operands):
            for operand in operands:
                yield from conjuncts(operand)
        case ir.Quant("all", binders, body, where):
            yield from (ir.Quant("all", binders, part, where) for part in conjuncts(body))
        case ir.Quant("no", binders, ir.Logic("or", operands), where):
            yield from (ir.Quant("no", binders, part, where) for part in operands)
        case _:
            yield expr


def replaced(expr: ir.Expr, part: ir.Expr, by: ir.Expr) -> ir.Expr:
    return rewrite(expr, lambda node: by if node == part else node)


def is_admin(rule: ir.Rule) -> bool:
    return isinstance(rule, ir.Event) and rule.by == "admin"


def is_players(rule: ir.Rule) -> bool:
    return isinstance(rule, ir.Event) and rule.by == "player"


class Game:
    """An index of the rules."""

    def __init__(self, rules: ir.Rules) -> None:
        self.rules = rules
        self.enums = {enum.name: enum for enum in rules.enums}
        self.kinds = {kind.name: kind for kind in rules.kinds}
        self.slots = {slot.name: slot for slot in rules.slots}
        self.defs = {definition.name: definition for definition in rules.defs}
        self.turn_slots = [slot for slot in rules.slots if slot.turn]
        self.openers = [hook for hook in rules.hooks if hook.phase == "turn_start"]
        self.closers = [hook for hook in rules.hooks if hook.phase == "turn_end"]
        self.bare_reset: ir.Hook | None = None
        """Stands for the reset of turn state in a game with no hook to carry it. It is no step."""
        if self.turn_slots and not self.openers:
            self.bare_reset = ir.Hook("turn_start", "turn_start", (), (), self.turn_slots[0].at)
            self.openers = [self.bare_reset]
        self.steps: list[ir.Rule] = [*rules.events, *rules.reactions, *self.openers, *self.closers]
        self._uses: dict[int, tuple[ir.Node, dict[str, ir.Node]]] = {}
        self._reads: dict[int, frozenset[str]] = {}
        self._writes: dict[int, tuple[ir.Rule, frozenset[str]]] = {}
        self._looks: dict[str, frozenset[str]] = {}
        self._look_digests: dict[frozenset[str], bytes] = {}
        self._digests: dict[int, bytes] = {}

    def with_steps(self, rules: ir.Rules) -> "Game":
        """The index of rules that differ from these only in the statements of events, reactions and hooks."""
        game = Game(rules)
        game._uses, game._reads, game._writes, game._digests = self._uses, self._reads, self._writes, self._digests
        return game

    def claims(self, form: str) -> list[ir.Claim]:
        return [claim for claim in self.rules.claims if claim.form == form]

    def resets(self, rule: ir.Rule) -> bool:
        """Whether turn state returns to its defaults just before this rule."""
        return bool(self.turn_slots) and rule is self.openers[0]

    def keyed_by(self, kind: str) -> list[ir.Slot]:
        return [slot for slot in self.rules.slots if kind in kinds_of(slot.keys)]

    def reads(self, node: ir.Node) -> frozenset[str]:
        """The places that a node mentions, through calls and through the visibility that it asks about."""
        if id(node) not in self._reads:
            uses = self._declarations(node).values()
            self._reads[id(node)] = frozenset(each.name for each in uses if isinstance(each, ir.Slot | ir.Kind))
        return self._reads[id(node)]

    def writes(self, rule: ir.Rule) -> frozenset[str]:
        """The places that a rule may change. A new entity's fields count as its kind, since only that leads to them."""
        if id(rule) not in self._writes:
            places = {slot.name for slot in self.turn_slots if self.resets(rule)}
            self._writes[id(rule)] = rule, frozenset(places | written_by(rule))
        return self._writes[id(rule)][1]

    def trigger_reads(self, reaction: ir.Reaction) -> frozenset[str]:
        """The places that decide whether a reaction is enabled."""
        return self.reads(reaction.test).union(kinds_of(reaction.params))

    def guard_reads(self, rule: ir.Rule) -> frozenset[str]:
        """The places that decide whether a rule happens, and which of its statements run."""
        tests = [node.test for node in descend(rule) if isinstance(node, ir.Require | ir.If | ir.Reaction)]
        return frozenset(kinds_of(rule.params)).union(*map(self.reads, tests))

    def sight_reads(self, place: str) -> frozenset[str]:
        """The places that decide whether someone sees a slot's rows, or a kind's entities."""
        if place in self.kinds:
            return self.reads(self.kinds[place].visible) | {place}
        slot = self.slots[place]
        return self.reads(slot.visible).union(*map(self.sight_reads, kinds_of(slot.keys)))

    def look_reads(self, place: str) -> frozenset[str]:
        """The places that decide how a slot or a kind appears in a view."""
        if place not in self._looks:
            target = kind_of(self.slots[place].type) if place in self.slots else None
            self._looks[place] = self.sight_reads(place).union([place], self.sight_reads(target) if target else ())
        return self._looks[place]

    def is_hidden(self, place: str) -> bool:
        """Whether no view ever shows a place."""
        if place in self.kinds:
            return self.kinds[place].visible == ir.HIDDEN
        slot = self.slots[place]
        return slot.visible == ir.HIDDEN or any(self.is_hidden(kind) for kind in kinds_of(slot.keys))

    def is_open(self, place: str) -> bool:
        """Whether every view shows all of a place."""
        if place in self.kinds:
            return self.kinds[place].visible == ir.PUBLIC
        slot = self.slots[place]
        return slot.visible == ir.PUBLIC and all(map(self.is_open, kinds_of([*slot.keys, slot])))

    def called(self, node: ir.Node) -> list[ir.Def]:
        """The defs that a node leads to."""
        return [each for each in self._declarations(node).values() if isinstance(each, ir.Def)]

    def digest(self, node: ir.Node) -> bytes:
        """A hash of what a node means: of it and every declaration that it leads to, but not of where they stand."""
        if id(node) not in self._digests:
            self._digests[id(node)] = hashlib.sha256(self._common + self._spelled_out(node)).digest()
        return self._digests[id(node)]

    def look_digest(self, places: frozenset[str]) -> bytes:
        """A hash of who sees some places, who sees whatever decides that, and so on."""
        if places not in self._look_digests:
            found = places
            while (wider := found.union(*map(self.look_reads, found))) != found:
                found = wider
            declared = (self.kinds.get(place) or self.slots[place] for place in sorted(found))
            self._look_digests[places] = hashlib.sha256(b"".join(map(self.digest, declared))).digest()
        return self._look_digests[places]

    def still_means(self, node: ir.Node, digest: bytes) -> bool:
        """Whether a node from an earlier version of the rules is as well typed in these, and means the same."""
        try:
            return self.digest(node) == digest
        except KeyError:
            return False

    @cached_property
    def _common(self) -> bytes:
        """What any question may use without naming it."""
        shared = filter(None, [*self.rules.enums, self.rules.viewer])
        return hashlib.sha256(b"".join(map(self._spelled_out, shared))).digest()

    def _spelled_out(self, node: ir.Node) -> bytes:
        """The only way into a hash, so that no node gets there without the declarations that give it its meaning."""
        return _PROSE.sub(b"", msgspec.json.encode([node, *self._declarations(node).values()]))

    def _declarations(self, root: ir.Node) -> dict[str, ir.Node]:
        # Keeping `root` keeps its id from being used again.
        if id(root) not in self._uses:
            found: dict[str, ir.Node] = {}
            for node in descend(root):
                self._add_uses(node, found)
            self._uses[id(root)] = root, found
        return self._uses[id(root)][1]

    def _add_uses(self, node: ir.Node, found: dict[str, ir.Node]) -> None:
        match node:
            case ir.Read(slot):
                found[slot] = self.slots[slot]
            case ir.Binder(type=ir.KindType(kind)) | ir.Param(type=ir.KindType(kind), new=True):
                found[kind] = self.kinds[kind]
            case ir.Create(kind=kind, fields=fields):
                found[kind] = self.kinds[kind]
                found.update((name, self.slots[name]) for name, _ in fields)
            case ir.Call(name):
                found[f"{name}()"] = self.defs[name]
                found.update(self._declarations(self.defs[name]))
            case ir.Sees(place=place):
                found.update(self._declarations(self.slots[place.slot].visible))
                self._add_sight(self.slots[place.slot].keys, found)
            case ir.SeesEntity(kind=kind):
                self._add_sight([ir.Param("", ir.KindType(kind))], found)
            case ir.Event(by="player", params=params) if self.rules.viewer:
                found.update(self._declarations(self.rules.viewer))
                self._add_sight(params, found)
            case _:
                pass

    def _add_sight(self, params: Iterable[ir.Param], found: dict[str, ir.Node]) -> None:
        for kind in kinds_of(params):
            found[kind] = self.kinds[kind]
            found.update(self._declarations(self.kinds[kind].visible))
