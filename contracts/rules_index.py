"""A game's declarations by name, for the runtime and the prover alike."""

from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import kinds_of


class RulesIndex:
    """The enums, kinds, slots, defs and events of some rules, each in order of declaration."""

    def __init__(self, rules: ir.Rules) -> None:
        self.rules = rules
        self.enums = {enum.name: enum for enum in rules.enums}
        self.kinds = {kind.name: kind for kind in rules.kinds}
        self.slots = {slot.name: slot for slot in rules.slots}
        self.defs = {definition.name: definition for definition in rules.defs}
        self.events = {event.name: event for event in rules.events}
        self.fields = {kind: tuple(slot for slot in rules.slots if slot.owner == kind) for kind in self.kinds}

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
