"""What one participant saw change, and was told."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.contracts.ir_walk import binders_of, kind_of
from lorelaw.runtime.incremental.read_patterns import ReadPatterns
from lorelaw.runtime.messages import place_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import candidates_for
from lorelaw.runtime.sparse_map import VALUE, Keys
from lorelaw.runtime.state import DRAWS, Changes, State
from lorelaw.runtime.steps import Revealed, Step
from lorelaw.runtime.visibility.views import GM, PUBLIC, Sight, has_view, is_table

if TYPE_CHECKING:
    from lorelaw.runtime.query_planner import Source

_WORTH_FILTERING = 32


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

    @property
    def places(self) -> Changes:
        """The keys at which each kind and slot looks different."""
        found: dict[str, list[Keys]] = {}
        for kind, entity in (*self.appeared, *self.vanished):
            found.setdefault(kind, []).append((entity,))
        for change in self.changes:
            found.setdefault(change.slot, []).append(change.keys)
        return found

    def to_json(self, program: Program) -> list[Json]:
        """One object for each difference. A side that was out of sight is left out."""
        found: list[Json] = [{"appeared": entity, "kind": kind} for kind, entity in self.appeared]
        found += [{"vanished": entity, "kind": kind} for kind, entity in self.vanished]
        for slot, keys, before, after in self.changes:
            sides = {side: value for side, value in (("from", before), ("to", after)) if value is not UNSEEN}
            found.append({"place": place_name(program, slot, keys), **sides})
        return found


def seen_changes(program: Program, before: State, after: State, who: str) -> Seen:
    """How the view of `who` differs between two states. A viewer who did not yet exist saw what the spectator did.

    The reply, the log, the notices and the check for secrets all ask this, and share the result: do not change it.
    """
    last: tuple[State, State, Seen] | None = after.cache.get((seen_changes, program, who))
    if last and last[0] is before and last[1] is after:
        return last[2]
    seen = seen_among(program, before, after, who, program.once(_shown, program.rules) if who != GM else None)
    after.remember((seen_changes, program, who), (before, after, seen))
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


def seen_among(program: Program, before: State, after: State, who: str, names: Set[str] | None) -> Seen:
    """`seen_changes` in only `names`, which has every kind that `who` could see. `None` is all kinds and slots."""
    newcomer = not has_view(program, before, who)
    then, now = Sight(program, before, PUBLIC if newcomer else who), Sight(program, after, who)
    changed = {name: keys for name, keys in after.changed_since(before).items() if name != DRAWS}
    shifting = set() if who == GM else {*program.kinds, *program.slots} if newcomer else shifted_by(program, changed)
    wanted = shifting.union(changed, (slot.name for kind in changed for slot in program.fields.get(kind, ())))
    seen, flipped = Seen([], [], []), dict[str | None, list[Keys]]()
    # Kinds come first, so the entities that came into sight or left it are known before any slot is compared.
    for name in sorted(
        wanted if names is None else wanted & names, key=program.once(_positions, program.rules).__getitem__
    ):
        shifted = None if newcomer else _shifted(now, name, changed) if name in shifting else ()
        if name in program.kinds:
            ids = {(it,) for it in (*then.ids(name), *now.ids(name))} if shifted is None else shifted
            for keys in sorted({*ids, *changed.get(name, ())}):
                if (visible := now.sees_entity(name, entity := str(keys[0]))) != then.sees_entity(name, entity):
                    (seen.appeared if visible else seen.vanished).append((name, entity))
                    flipped.setdefault(name, []).append(keys)
            continue
        slot, written = program.slots[name], changed.get(name, ())
        if who == GM and slot.owner is None:
            old, new, default = before.tables[name].get, after.tables[name].get, after.tables[name].default
            seen.changes.extend([SeenChange(name, it, old(it, default), new(it, default)) for it in written])
            continue
        if shifted is None:
            suspects = {*then.places(name), *now.places(name)}
        else:
            suspects = {*_maybe_seen(then, now, slot, written), *shifted, *flipped.get(slot.owner, ())}
            if flipped and name in shifting:
                suspects.update(_naming(program, after, slot, flipped, changed))
        for keys in sorted(suspects):
            if (was := _look(then, slot, keys)) != (is_now := _look(now, slot, keys)):
                seen.changes.append(SeenChange(name, keys, was, is_now))
    return seen


def _shifted(now: Sight, name: str, changed: Changes) -> Collection[Keys] | None:
    """The keys at which a kind's or a slot's own `visible` condition may have changed, or `None` for any."""
    program = now.program
    declared = program.kinds.get(name) or program.slots[name]
    if isinstance(declared.visible.viewer, ir.Lit) and isinstance(declared.visible.spectator, ir.Lit):
        return ()
    affected = program.once(_visibility, declared).affected(changed, now.state, None if now.who == PUBLIC else now.who)
    if affected is None:
        return None
    if isinstance(declared, ir.Kind) or not is_table(declared):
        return affected.get((0,), ())
    # A row at its default looks the same whether or not it is in sight, and one that was written is compared anyway.
    table = now.state.tables[name]
    return [keys for columns, partial in affected.items() for it in partial for keys in table.find(columns, it) or ()]


def _visibility(program: Program, declared: ir.Kind | ir.Slot) -> ReadPatterns:
    names = [ir.SELF] if isinstance(declared, ir.Kind) else [key.name for key in declared.keys]
    return ReadPatterns(program, [declared.visible], names)


def _naming(
    program: Program, state: State, slot: ir.Slot, flipped: Mapping[str | None, Sequence[Keys]], changed: Changes
) -> Iterator[Keys]:
    """The stored rows that have, as a key or as their value, an entity that came into sight or left it."""
    columns = {column: kind_of(key.type) for column, key in enumerate(slot.keys) if is_table(slot)}
    for column, kind in {**columns, VALUE: program.targets.get(slot.name)}.items():
        if kind in flipped:
            # Any row that names a new entity has just been written.
            for entity in set(flipped[kind]).difference(changed.get(str(kind), ())):
                yield from state.tables[slot.name].find((column,), entity) or ()


def _maybe_seen(then: Sight, now: Sight, slot: ir.Slot, places: Sequence[Keys]) -> Sequence[Keys]:
    """`places`, without those that an index shows to be out of sight in both states."""
    if now.who == GM or len(places) <= _WORTH_FILTERING:
        return places
    sources = now.program.once(_spectator_keys if now.who == PUBLIC else _viewer_keys, slot)
    for position, source in enumerate(sources):
        earlier, later = (source(sight.state, {ir.VIEWER: sight.who}) for sight in (then, now))
        if earlier is not None and later is not None:
            places = [keys for keys in places if keys[position] in later or keys[position] in earlier]
    return places


def _viewer_keys(program: Program, slot: ir.Slot) -> list["Source"]:
    return _key_sources(program, slot, slot.visible.viewer)


def _spectator_keys(program: Program, slot: ir.Slot) -> list["Source"]:
    return _key_sources(program, slot, slot.visible.spectator)


def _key_sources(program: Program, slot: ir.Slot, visible: ir.Expr) -> list["Source"]:
    unbound = frozenset(key.name for key in slot.keys)
    return [candidates_for(program, binder, visible, unbound) for binder in binders_of(slot.keys)]


def _look(sight: Sight, slot: ir.Slot, keys: Keys) -> Json | Absent:
    if sight.sees(slot.name, keys):
        return sight.value(slot.name, keys)
    return sight.state.tables[slot.name].default if is_table(slot) else UNSEEN


def _shown(program: Program, rules: ir.Rules) -> set[str]:
    return {name for name in (*program.kinds, *program.slots) if not program.is_hidden(name)}


def _positions(program: Program, rules: ir.Rules) -> dict[str, int]:
    return {name: position for position, name in enumerate((*program.kinds, *program.slots))}


def _dependents(program: Program, rules: ir.Rules) -> dict[str, list[str]]:
    """For each slot or kind, those for which it helps to decide who sees them, or sees them masked."""
    dependents: dict[str, list[str]] = {}
    for name in (*program.kinds, *program.slots):
        for cause in program.effects.audience_reads(name):
            dependents.setdefault(cause, []).append(name)
    return dependents
