"""What to call an entity in front of one reader, using only what that reader sees."""

from collections.abc import Callable, Iterator, Sequence

from lorelaw.agents.i18n.translator import Translator
from lorelaw.contracts import ir
from lorelaw.contracts.errors import printable
from lorelaw.contracts.ir_walk import kind_of, plain
from lorelaw.runtime.sparse_map import VALUE, Keys
from lorelaw.runtime.visibility.views import Sight, is_table

_LONGEST_LABEL = 120
_LONGEST_FEATURE = 40
_MOST_DESCRIBED = 12
"""More namesakes than this are numbered, and not described."""


def clip(text: str, limit: int) -> str:
    """`text` on one line of at most `limit` characters."""
    if len(text) <= limit and text.isprintable():
        return text
    return printable(" ".join(text[: 2 * limit].split()), limit)


def label(sight: Sight, kind: str, entity: str) -> str:
    """What to call an entity: the first of its text fields that is in sight and not empty, or else its id."""
    return clip(_full_label(sight, kind, entity) or entity, _LONGEST_LABEL)


def distinct_label(sight: Sight, kind: str, entity: str, words: Translator) -> str:
    """`label`, with what tells the entity from others of its kind that the reader sees under the same name.

    That is the first visible text, reference or member in which they all differ, as in `Guard (the north gate)`.
    Failing that, they are numbered in the order of their ids, as in `Guard (2)`.
    """
    name = _full_label(sight, kind, entity)
    if not name:
        return label(sight, kind, entity)
    question, answers = (distinct_label, sight.who, kind, name, words), sight.state.answers
    if (marks := answers.get(question)) is None:
        marks = _marks(sight, kind, _namesakes(sight, kind, name), words)
        if marks:
            answers[question] = marks
    shown = clip(name, _LONGEST_LABEL)
    return words.phrase("{name} ({keys})", name=shown, keys=marks[entity]) if entity in marks else shown


def _full_label(sight: Sight, kind: str, entity: str) -> str:
    for slot in sight.program.fields[kind]:
        if slot.type == ir.TEXT and sight.sees(slot.name, (entity,)) and (text := sight.value(slot.name, (entity,))):
            return str(text)
    return ""


def _namesakes(sight: Sight, kind: str, name: str) -> list[str]:
    """The ids of the entities in sight that go by `name`."""
    candidates: set[str] = set()
    for slot in sight.program.fields[kind]:
        if slot.type == ir.TEXT:
            table = sight.state.tables[slot.name]
            found = None if name == table.default else table.find((VALUE,), (name,))
            candidates.update(sight.ids(kind) if found is None else (str(keys[0]) for keys in found))
    return sorted(it for it in candidates if len(candidates) == 1 or _full_label(sight, kind, it) == name)


def _marks(sight: Sight, kind: str, namesakes: Sequence[str], words: Translator) -> dict[str, str]:
    if len(namesakes) < 2:
        return {}
    for slot, keys_of in _features(sight, kind) if len(namesakes) <= _MOST_DESCRIBED else ():
        marks = {entity: _feature(sight, slot, keys_of(entity), words) for entity in namesakes}
        if all(marks.values()) and len(set(marks.values())) == len(marks):
            return marks
    return {entity: str(number) for number, entity in enumerate(namesakes, 1)}


def _features(sight: Sight, kind: str) -> Iterator[tuple[ir.Slot, Callable[[str], Keys]]]:
    """The places that can describe an entity: its texts first, since they change least."""
    program = sight.program
    fields = [slot for slot in program.fields[kind] if not slot.turn]
    yield from ((slot, _alone) for slot in fields if plain(slot.type) == ir.TEXT)
    for slot in program.rules.slots:
        if is_table(slot) and slot.type == ir.TEXT and not slot.turn and kind_of(slot.keys[0].type) == kind:
            rest = [key.type for key in slot.keys[1:]]
            if not rest:
                yield slot, _alone
            elif len(rest) == 1 and isinstance(rest[0], ir.EnumType):
                yield from ((slot, _with(member)) for member in program.enums[rest[0].name].members)
    for sort in (ir.KindType, ir.EnumType):
        yield from ((slot, _alone) for slot in fields if isinstance(plain(slot.type), sort))


def _alone(entity: str) -> Keys:
    return (entity,)


def _with(member: str) -> Callable[[str], Keys]:
    return lambda entity: (entity, member)


def _feature(sight: Sight, slot: ir.Slot, keys: Keys, words: Translator) -> str:
    """A place's value in a few words, or empty text if it is out of sight or the game does not show it."""
    value = sight.value(slot.name, keys) if words.name(slot.name) and sight.sees(slot.name, keys) else None
    if not isinstance(value, str):
        return ""
    if isinstance(of := plain(slot.type), ir.KindType):
        value = _full_label(sight, of.name, value)
    elif isinstance(of, ir.EnumType):
        value = words.name(f"{of.name}.{value}")
    return clip(value, _LONGEST_FEATURE)
