"""A game's declarations by name, for the runtime and the prover alike."""

from lorelaw.contracts import ir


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
