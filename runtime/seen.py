"""What one participant saw change, and was told."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.runtime.messages import place_name
from lorelaw.runtime.program import Program, kind_of
from lorelaw.runtime.state import State
from lorelaw.runtime.steps import Revealed, Step
from lorelaw.runtime.table import Keys
from lorelaw.runtime.views import GM, PUBLIC, Sight, is_table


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
    viewer = program.rules.viewer
    newcomer = who not in (GM, PUBLIC) and not (viewer and before.exists(viewer.kind, who))
    then, now = Sight(program, before, PUBLIC if newcomer else who), Sight(program, after, who)
    written = {name for name, table in after.tables.items() if table is not before.tables[name]}

    def may_shift(declared: ir.Kind | ir.Slot) -> bool:
        return newcomer or (who != GM and not written.isdisjoint(program.once(_sight_reads, declared)))

    def changed(name: str) -> list[Keys]:
        return after.tables[name].changed_since(before.tables[name]) if name in written else []

    seen = Seen([], [], [])
    born = {kind: changed(kind) for kind in program.kinds}
    for kind in program.rules.kinds:
        suspects = {*then.ids(kind.name), *now.ids(kind.name)} if may_shift(kind) else {e for (e,) in born[kind.name]}
        for entity in sorted(suspects):
            if (visible := now.sees_entity(kind.name, entity)) != then.sees_entity(kind.name, entity):
                (seen.appeared if visible else seen.vanished).append((kind.name, entity))
    for slot in program.rules.slots:
        if may_shift(slot):
            places = {*then.places(slot.name), *now.places(slot.name)}
        else:
            places = {*changed(slot.name), *born.get(slot.owner or "", ())}
        for keys in sorted(places):
            if (was := _look(then, slot, keys)) != (is_now := _look(now, slot, keys)):
                seen.changes.append(SeenChange(slot.name, keys, was, is_now))
    return seen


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


def _sight_reads(program: Program, declared: ir.Kind | ir.Slot) -> frozenset[str]:
    """What decides who sees something, or sees it masked."""
    types = [] if isinstance(declared, ir.Kind) else [declared.type, *(key.type for key in declared.keys)]
    return program.reads(declared.visible, *(program.kinds[kind].visible for kind in map(kind_of, types) if kind))
