"""What one participant saw change, and was told."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.runtime.messages import place_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.state import DRAWS, State
from lorelaw.runtime.steps import Revealed, Step
from lorelaw.runtime.visibility.views import GM, PUBLIC, Sight, has_view, is_table


class Absent(Enum):
    """The value of a field or a global that is not in the view."""

    UNSEEN = "unseen"


UNSEEN = Absent.UNSEEN


class SeenChange(NamedTuple):
    """A place that looks different. A row out of sight looks like the default, as it does in a view."""

    slot: str
    keys: Keys
    before: Json | Absent
    after: Json | Absent


class Seen(NamedTuple):
    """The difference between two views. Entities are a kind and an id."""

    appeared: list[tuple[str, str]]
    vanished: list[tuple[str, str]]
    changes: list[SeenChange]

    def to_json(self, program: Program) -> list[Json]:
        """One object for each difference. A side that was out of sight is left out."""
        found: list[Json] = [{"appeared": entity, "kind": kind} for kind, entity in self.appeared]
        found += [{"vanished": entity, "kind": kind} for kind, entity in self.vanished]
        for slot, keys, before, after in self.changes:
            sides = {side: value for side, value in (("from", before), ("to", after)) if value is not UNSEEN}
            found.append({"place": place_name(program, slot, keys), **sides})
        return found


def seen_changes(program: Program, before: State, after: State, who: str) -> Seen:
    """How the view of `who` differs between two states. A viewer who did not yet exist saw what the spectator did."""
    newcomer = not has_view(program, before, who)
    then, now = Sight(program, before, PUBLIC if newcomer else who), Sight(program, after, who)
    changed = {name: keys for name, keys in after.changed_since(before).items() if name != DRAWS}
    shifting = set() if who == GM else {*program.kinds, *program.slots} if newcomer else shifted_by(program, changed)
    for kind in changed.keys() & program.kinds.keys():
        changed.update({slot.name: [*changed.get(slot.name, ()), *changed[kind]] for slot in program.fields[kind]})
    seen = Seen([], [], [])
    for name in sorted(shifting.union(changed), key=program.once(_positions, program.rules).__getitem__):
        if name in program.kinds:
            suspects = (
                {*then.ids(name), *now.ids(name)} if name in shifting else {str(keys[0]) for keys in changed[name]}
            )
            for entity in sorted(suspects):
                if (visible := now.sees_entity(name, entity)) != then.sees_entity(name, entity):
                    (seen.appeared if visible else seen.vanished).append((name, entity))
            continue
        slot = program.slots[name]
        for keys in sorted({*then.places(name), *now.places(name)} if name in shifting else {*changed[name]}):
            if (was := _look(then, slot, keys)) != (is_now := _look(now, slot, keys)):
                seen.changes.append(SeenChange(name, keys, was, is_now))
    return seen


def shifted_by(program: Program, written: Iterable[str]) -> set[str]:
    """The kinds and slots that a player may see differently, even where they were not written, once these are."""
    dependents = program.once(_dependents, program.rules)
    return {name for cause in written for name in dependents.get(cause, ())}


def told(steps: Iterable[Step], who: str) -> list[Revealed]:
    """What was revealed to `who`, without who else heard it. The game master hears everything."""
    reveals = [reveal for step in steps for reveal in step.reveals]
    if who == GM:
        return reveals
    return [
        reveal._replace(audience=reveal.audience and (who,))
        for reveal in reveals
        if reveal.audience is None or who in reveal.audience
    ]


def _look(sight: Sight, slot: ir.Slot, keys: Keys) -> Json | Absent:
    if sight.sees(slot.name, keys):
        return sight.value(slot.name, keys)
    return sight.state.tables[slot.name].default if is_table(slot) else UNSEEN


def _positions(program: Program, rules: ir.Rules) -> dict[str, int]:
    return {name: position for position, name in enumerate((*program.kinds, *program.slots))}


def _dependents(program: Program, rules: ir.Rules) -> dict[str, list[str]]:
    """For each slot or kind, those for which it helps to decide who sees them, or sees them masked."""
    dependents: dict[str, list[str]] = {}
    for name in (*program.kinds, *program.slots):
        for cause in program.effects.audience_reads(name):
            dependents.setdefault(cause, []).append(name)
    return dependents
