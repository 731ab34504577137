"""Questions of consent, as the rules imply them: a `confirmed` event that grants what a safe word takes back."""

from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.effects import write_set, writes_in
from lorelaw.contracts.ir_walk import statements_in
from lorelaw.runtime.program import Program
from lorelaw.runtime.visibility.views import Sight


class Consent(NamedTuple):
    """`withdrawal` names the safe word, and `places` are what the event sets to true."""

    withdrawal: str
    places: list[ir.Read]

    def is_given(self, sight: Sight) -> bool:
        """Whether the player can see that they have consented. It is false if that depends on the arguments."""
        for place in self.places:
            keys = (sight.who,) * len(place.keys)
            is_own = all(key == ir.Var(ir.ACTOR) for key in place.keys)
            if not (is_own and sight.sees(place.slot, keys) and sight.value(place.slot, keys) is True):
                return False
        return True


def consents(program: Program, rules: ir.Rules) -> dict[str, Consent]:
    """By the name of the event that gives it."""
    own = [event for event in rules.events if event.by == "player"]
    found: dict[str, Consent] = {}
    # A pause takes consent back too. The safe word that does the least besides is the plain no.
    for withdrawal in sorted((it for it in own if it.unblockable), key=lambda it: len(write_set(it.body))):
        cleared = {write.place for write in writes_in(withdrawal.body) if write.value == ir.FALSE}
        for event in (event for event in own if event.confirmed and not event.meta):
            places = [
                it.place
                for it in statements_in(event.body)
                if isinstance(it, ir.Assign) and it.value == ir.TRUE and it.place.slot in cleared
                if not program.slots[it.place.slot].turn and ir.Var(ir.ACTOR) in it.place.keys
            ]
            if places:
                found.setdefault(event.name, Consent(withdrawal.name, places))
    return found
