"""`status` beyond the game's own lines: a page for a player to read, and a plain listing of their view.

The page adds only what the game's `status` and `footer` lines leave unmentioned, so a game that holds something back
from those lines is not contradicted.
"""

from collections.abc import Collection, Iterator, Sequence

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.service.replies.labels import distinct_label, label
from lorelaw.agents.service.replies.receipts import place_in_words, worded
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.contracts.ir_walk import binders_of, kind_of
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.visibility.views import GM, PUBLIC, Sight, is_table

_MOST_LISTED = 30


def page(sight: Sight, words: Translator, status: Sequence[str]) -> list[str]:
    """The lines of the page, under their headings. `status` has the game's own lines."""
    told = sight.program.once(_read_by_status, sight.program.rules)
    sections = {
        words.phrase("You"): [*_yourself(sight, words, told)],
        words.phrase("How things stand"): [*status, *_the_rest(sight, words, told)],
        words.phrase("People"): [*_others(sight, words, told)],
        words.phrase("What else you know of"): [*_things(sight, words, told)],
    }
    return [line for title, lines in sections.items() if lines for line in (f"— {title} —", *dict.fromkeys(lines))]


def listing(sight: Sight, words: Translator, *, everything: bool) -> list[str]:
    """Lines for the viewer's own fields, the globals and the rows that name the viewer.

    `everything` adds the other rows and the entities in sight.
    """
    program, viewer, lines = sight.program, sight.program.rules.viewer, []
    slots = [slot for slot in program.rules.slots if not slot.turn and words.name(slot.name)]
    for slot in sorted(slots, key=lambda slot: (slot.owner is None, bool(slot.keys))):
        if slot.owner:
            own = viewer and slot.owner == viewer.kind and sight.who not in (GM, PUBLIC)
            places: list[Keys] = [(sight.who,)] if own and sight.sees(slot.name, (sight.who,)) else []
        else:
            places = [keys for keys in sight.places(slot.name) if not keys or sight.who in keys or everything]
        for keys in places:
            if (value := sight.value(slot.name, keys)) not in ("", None):
                name = words.name(slot.name) if slot.owner else place_in_words(sight, slot, keys, words)
                lines.append(words.phrase("{name}: {value}", name=name, value=worded(sight, slot.type, value, words)))
    for kind in program.kinds if everything else ():
        if words.name(kind) and (names := [label(sight, kind, entity) for entity in sight.ids(kind)[:_MOST_LISTED]]):
            lines.append(words.phrase("{name}: {value}", name=words.name(kind), value=words.phrase(", ").join(names)))
    return lines


def _yourself(sight: Sight, words: Translator, told: Collection[str]) -> Iterator[str]:
    viewer = sight.program.rules.viewer
    if viewer is None or sight.who in (GM, PUBLIC):
        return
    yield distinct_label(sight, viewer.kind, sight.who, words)
    yield from (_line(words, *it) for it in _features(sight, words, viewer.kind, sight.who, told))
    for slot in sight.program.fields[viewer.kind]:  # Where they are, with its description.
        kind, keys = kind_of(slot.type), (sight.who,)
        entity = sight.value(slot.name, keys) if kind and kind != viewer.kind and sight.sees(slot.name, keys) else None
        if kind and isinstance(entity, str) and (texts := _texts(sight, words, kind, entity)):
            yield _line(words, label(sight, kind, entity), " ".join(texts))


def _others(sight: Sight, words: Translator, told: Collection[str]) -> Iterator[str]:
    """If the game hides where people are, only those whose whereabouts are in sight."""
    program, viewer = sight.program, sight.program.rules.viewer
    if viewer is None:
        return
    fields = program.fields[viewer.kind]
    whereabouts = [it for it in fields if isinstance(it.type, ir.KindType) and it.visible not in (ir.PUBLIC, ir.HIDDEN)]
    others = [it for it in sight.ids(viewer.kind) if it != sight.who]
    for other in [it for it in others if all(sight.sees(slot.name, (it,)) for slot in whereabouts)][:_MOST_LISTED]:
        yield _described(sight, words, viewer.kind, other, told)


def _things(sight: Sight, words: Translator, told: Collection[str]) -> Iterator[str]:
    """The entities that the status lines do not go through. A game with no such lines also lists its public ones."""
    program, viewer = sight.program, sight.program.rules.viewer
    for kind in program.rules.kinds:
        listed = kind.name not in told and (kind.visible != ir.PUBLIC or not told)
        if listed and words.name(kind.name) and not (viewer and kind.name == viewer.kind):
            for entity in sight.ids(kind.name)[:_MOST_LISTED]:
                yield _line(words, words.name(kind.name), _described(sight, words, kind.name, entity, told))


def _the_rest(sight: Sight, words: Translator, told: Collection[str]) -> Iterator[str]:
    """Globals that are not as they began. A game with no status lines also gets its other globals and its tables."""
    for slot in sight.program.rules.slots:
        if slot.owner or slot.turn or slot.name in told or not words.name(slot.name) or (slot.keys and told):
            continue
        for keys, value in [*sight.places(slot.name).items()][: 4 * _MOST_LISTED]:
            if not _is_blank(slot, value, usual_too=bool(told)):
                yield _line(words, place_in_words(sight, slot, keys, words), worded(sight, slot.type, value, words))


def _described(sight: Sight, words: Translator, kind: str, entity: str, told: Collection[str]) -> str:
    name, features = distinct_label(sight, kind, entity, words), _features(sight, words, kind, entity, told)
    parts = [words.phrase("{name}: {value}", name=feature, value=value.rstrip(".。")) for feature, value in features]
    return words.phrase("{name} ({keys})", name=name, keys=words.phrase("; ").join(parts)) if parts else name


def _features(
    sight: Sight, words: Translator, kind: str, entity: str, told: Collection[str]
) -> Iterator[tuple[str, str]]:
    """The entity's fields but its name, and its rows in tables of texts that an enum's members label."""
    program, name = sight.program, label(sight, kind, entity)
    for slot in program.fields[kind]:
        if not slot.turn and slot.name not in told and words.name(slot.name) and sight.sees(slot.name, (entity,)):
            value = sight.value(slot.name, (entity,))
            if value != name and not _is_blank(slot, value, usual_too=bool(told) or slot.type == ir.BOOL):
                yield words.name(slot.name), worded(sight, slot.type, value, words)
    for slot in program.rules.slots:
        keys = [key.type for key in slot.keys]
        labelled = is_table(slot) and len(keys) == 2 and keys[0] == ir.KindType(kind) and slot.type == ir.TEXT
        if told and labelled and isinstance(keys[1], ir.EnumType) and slot.name not in told and words.name(slot.name):
            for member in program.enums[keys[1].name].members:
                if sight.sees(slot.name, (entity, member)) and (text := sight.value(slot.name, (entity, member))):
                    yield words.name(f"{keys[1].name}.{member}"), worded(sight, slot.type, text, words)


def _texts(sight: Sight, words: Translator, kind: str, entity: str) -> list[str]:
    """The entity's texts in sight, after the one that names it."""
    slots = (it for it in sight.program.fields[kind] if it.type == ir.TEXT and sight.sees(it.name, (entity,)))
    return [text for it in slots if (text := worded(sight, it.type, sight.value(it.name, (entity,)), words))][1:]


def _is_blank(slot: ir.Slot, value: Json, *, usual_too: bool) -> bool:
    return value in ("", None) or (usual_too and slot.default is not None and value == slot.default.value)


def _line(words: Translator, name: str, value: str) -> str:
    return words.phrase("{name}: {value}", name=name[:1].upper() + name[1:], value=value)


def _read_by_status(program: Program, rules: ir.Rules) -> frozenset[str]:
    """The slots and kinds that the game's own lines are made from, not counting what decides who sees them."""
    notices = [notice for notice in rules.notices if notice.section in ("status", "footer")]
    nodes = (node for notice in notices for node in (notice, *binders_of(notice.params)))
    return frozenset(use.name for node in nodes for use in program.effects.uses(node) if use.how == "read")
