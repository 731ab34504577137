"""Dependency analysis: the steps of a turn, what each reads and writes, and a content hash of each."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

import msgspec

from lorelaw.contracts import ir
from lorelaw.contracts.effects import Effects, Use, write_set
from lorelaw.contracts.ir_walk import descend, kind_of, kinds_of, rewrite, statements_in
from lorelaw.contracts.rules_index import RulesIndex
from lorelaw.contracts.safe_words import SafeWordConditions, safe_word_conditions

_MOST_LIMITS = 3
_PROSE = re.compile(rb',"(?:at":\["(?:[^"\\]|\\.)*",\d+,\d+\]|doc":"(?:[^"\\]|\\.)*")')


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


def loops_in_order(rule: ir.Rule) -> bool:
    return any(isinstance(node, ir.ForInOrder) for node in statements_in(rule.body))


class Dependencies(RulesIndex):
    """An index of the rules. With `as_released`, they are judged as bundle format 1 judged them."""

    def __init__(self, rules: ir.Rules, *, as_released: bool = False) -> None:
        super().__init__(rules)
        self.as_released = as_released
        self.effects = Effects(self)
        self.turn_slots = [slot for slot in rules.slots if slot.turn]
        self.openers = [hook for hook in rules.hooks if hook.phase == "turn_start"]
        self.closers = [hook for hook in rules.hooks if hook.phase == "turn_end"]
        self.bare_reset: ir.Hook | None = None
        """Stands for the reset of turn state in a game with no hook to carry it. It is no step."""
        if self.turn_slots and not self.openers:
            self.bare_reset = ir.Hook("turn_start", "turn_start", (), (), self.turn_slots[0].at)
            self.openers = [self.bare_reset]
        self.steps: list[ir.Rule] = [*rules.events, *rules.reactions, *self.openers, *self.closers]
        self.weights: dict[object, dict[ir.Node, int]] = {}
        """For some sizes of the kinds, how many terms each node has been estimated to come to."""
        self._reads: dict[int, frozenset[str]] = {}
        self._writes: dict[int, tuple[ir.Rule, frozenset[str]]] = {}
        self._searches: dict[int, bool] = {}
        self._look_digests: dict[frozenset[str], bytes] = {}
        self._digests: dict[int, bytes] = {}

    def with_steps(self, rules: ir.Rules) -> "Dependencies":
        """The index of rules that differ from these only in the statements of events, reactions and hooks."""
        game = Dependencies(rules, as_released=self.as_released)
        game.effects = self.effects
        game._reads, game._writes = self._reads, self._writes
        if game.safe_words == self.safe_words:
            game._digests = self._digests
        return game

    @cached_property
    def safe_words(self) -> SafeWordConditions:
        return safe_word_conditions(self.rules, self.effects)

    def is_safe_word(self, rule: ir.Rule) -> bool:
        """Whether a rule is a player's event that is admitted on the weaker conditions of `safe_words`."""
        return isinstance(rule, ir.Event) and rule.by == "player" and rule.unblockable and not self.as_released

    def may_be_unseen(self, rule: ir.Rule, param: ir.Param) -> bool:
        """Whether a player's argument may name an entity that they do not see."""
        return self.is_safe_word(rule) and kind_of(param.type) in self.safe_words.losable

    def claims(self, form: str) -> list[ir.Claim]:
        return [claim for claim in self.rules.claims if claim.form == form]

    def resets(self, rule: ir.Rule) -> bool:
        """Whether turn state returns to its defaults just before this rule."""
        return bool(self.turn_slots) and rule is self.openers[0]

    @cached_property
    def reset_before_use(self) -> list[ir.Slot]:
        """The turn state whose value in a starting world cannot matter, since nothing reads it before the first reset.

        What can is a claim other than its own range, a view that shows it to some, a step outside the story with its
        reactions and, in a game with a `turn_start` hook, the replay without a reset that words a player's refusal.
        """
        rules = self.rules
        unobserved = [
            it for it in self.turn_slots if self.bare_reset and (self.is_hidden(it.name) or self.is_open(it.name))
        ]
        outside = [event for event in rules.events if event.meta or is_admin(event)]
        readers: list[ir.Node] = [*outside, *(rules.reactions if outside else ()), *filter(None, [rules.viewer])]
        readers += [*(kind.visible for kind in rules.kinds), *(slot.visible for slot in rules.slots)]
        early = frozenset[str]().union(*map(self.reads, readers))
        claimed = {name for claim in rules.claims for name in self.reads(claim.test) if name != claim.slot}
        return [slot for slot in unobserved if slot.name not in early and slot.name not in claimed]

    def keyed_by(self, kind: str) -> list[ir.Slot]:
        return [slot for slot in self.rules.slots if kind in kinds_of(slot.keys)]

    def reads(self, node: ir.Node) -> frozenset[str]:
        """The places that a node reads, writes or asks the visibility of."""
        if id(node) not in self._reads:
            self._reads[id(node)] = frozenset(use.name for use in self.effects.uses(node) if use.how != "call")
        return self._reads[id(node)]

    def writes(self, rule: ir.Rule) -> frozenset[str]:
        """The places that a rule may change. A new entity's fields count as its kind, since only that leads to them."""
        if id(rule) not in self._writes:
            places = {slot.name for slot in self.turn_slots if self.resets(rule)}
            self._writes[id(rule)] = rule, frozenset(places | write_set(rule.body))
        return self._writes[id(rule)][1]

    def trigger_reads(self, reaction: ir.Reaction) -> frozenset[str]:
        """The places that decide whether a reaction is enabled."""
        return self.reads(reaction.test).union(kinds_of(reaction.params))

    def guard_reads(self, rule: ir.Rule) -> frozenset[str]:
        """The places that decide whether a rule happens, and which of its statements run."""
        return self.effects.guard_reads(rule).union(kinds_of(rule.params))

    def look_reads(self, place: str) -> frozenset[str]:
        """The places that decide how a slot or a kind appears in a view."""
        return self.effects.appearance_reads(place)

    def searches(self, test: ir.Expr) -> bool:
        """Whether a condition asks if there is some entity, and adds up none."""
        if id(test) not in self._searches:
            nodes = (node for node in descend([test, *self.called(test)]) if isinstance(node, ir.Quant))
            ops = {node.op for node in nodes if kinds_of(node.binders)}
            self._searches[id(test)] = bool(ops) and ops.isdisjoint(("count", "sum"))
        return self._searches[id(test)]

    def limits(self, expr: ir.Expr) -> list[int]:
        """A few numbers that may bound an expression: the ends of the ranges that it reads, and its constants."""
        nodes = list(descend([expr, *self.called(expr)]))
        types = [self.slots[node.slot].type for node in nodes if isinstance(node, ir.Read)]
        ends = [end for each in types if isinstance(each, ir.IntType) for end in (each.high, each.low)]
        constants = [node.value for node in nodes if isinstance(node, ir.Lit)]
        return [it for it in dict.fromkeys([*ends, *constants, 1]) if type(it) is int and it][:_MOST_LIMITS]

    @cached_property
    def ordered_kinds(self) -> frozenset[str]:
        """The kinds for which the order of ids can decide what happens."""
        choices = (node for node in descend(self.rules) if isinstance(node, ir.First | ir.ForInOrder))
        ordered: list[Sequence[ir.Param | ir.Binder]] = [
            *(each.binders for each in choices),
            *(each.params for each in self.rules.reactions),
        ]
        return frozenset(kind for each in ordered for kind in kinds_of(each))

    def called(self, node: ir.Node) -> list[ir.Def]:
        """The defs that a node leads to."""
        return [self.defs[use.name] for use in self.effects.uses(node) if use.how == "call"]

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
        return hashlib.sha256(b"".join([bytes([self.as_released]), *map(self._spelled_out, shared)])).digest()

    def _spelled_out(self, node: ir.Node) -> bytes:
        """The only way into a hash, so that no node gets there without the declarations that give it its meaning."""
        parts: list[object] = [node, *{id(it): it for it in map(self._declaration, self.effects.uses(node))}.values()]
        if isinstance(node, ir.Event) and self.is_safe_word(node):  # Other rules decide when it is admitted.
            parts += [self.safe_words.sender, sorted(self.safe_words.losable)]
        if isinstance(node, ir.Rule) and loops_in_order(node):  # The claims are candidates for its loop invariants.
            parts += self.rules.claims
        return _PROSE.sub(b"", msgspec.json.encode(parts))

    def _declaration(self, use: Use) -> ir.Node:
        return self.defs[use.name] if use.how == "call" else self.kinds.get(use.name) or self.slots[use.name]
