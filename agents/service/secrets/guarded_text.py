"""Guarded texts: which of them a text contains, and who knows each."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.runtime.messages import place_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.state import State
from lorelaw.runtime.store.records import Entry
from lorelaw.runtime.visibility.views import Sight

Log = Callable[[], Iterable[Entry]]
"""Reads a session's entries. It is called only once a text is found to contain a secret."""

_MOST_DEFAULTS = 10_000
_MOST_REMEMBERED = 256
_LONGEST_REMEMBERED = 4000


class Secret(NamedTuple):
    """A guarded text, and the places of one slot that hold it. A copy in another slot does not make it known."""

    text: str
    slot: ir.Slot
    places: list[Keys]

    def name(self, program: Program) -> str:
        return place_name(program, self.slot.name, self.places[0])

    def known_to(self, sight: Sight, log: Log) -> bool:
        """Whether the viewer sees the secret, or has been told it by a `reveal`."""
        return any(sight.sees(self.slot.name, keys) for keys in self.places) or any(
            told.audience is None or sight.who in told.audience
            for entry in log()
            for told in entry.told
            if self.text in (told.holes or (told.value,)) and self.slot.name in told.guarded
        )


def guarded_slots(program: Program, rules: ir.Rules) -> list[ir.Slot]:
    return [slot for slot in rules.slots if slot.guarded]


def guarded_reads(program: Program, statement: ir.Reveal) -> tuple[str, ...]:
    """The guarded slots from which a `reveal` may take its value."""
    guarded = program.once(guarded_slots, program.rules)
    reads = program.reads(statement.value) if guarded else frozenset()
    return tuple(slot.name for slot in guarded if slot.name in reads)


def secrets_in(program: Program, state: State, text: str) -> list[Secret]:
    """The guarded texts that `text` contains, whatever its case, width or spacing."""
    # A turn's new text is looked up for the check of new text, and again for each reader who is shown it.
    question = (secrets_in, text)
    if (known := state.answers.get(question)) is None:
        known = _search(program, state, text)
        if len(text) <= _LONGEST_REMEMBERED and len(state.answers) < _MOST_REMEMBERED:
            state.answers[question] = known
    return list(known)


def _search(program: Program, state: State, text: str) -> list[Secret]:
    # Most turns have no text to screen.
    from lorelaw.agents.service.secrets.text_index import TextIndex
    from lorelaw.agents.service.secrets.text_match import Prose, letters

    slots = program.once(guarded_slots, program.rules)
    tables, last = {slot.name: state.tables[slot.name] for slot in slots}, state.cache.get((TextIndex, program))
    index = last.updated(tables) if last else TextIndex.of(tables)
    state.remember((TextIndex, program), index)
    stored = index.within(text)
    prose, found = Prose(text), dict[tuple[str, str], Secret]()
    for slot in slots:
        texts = [(keys, str(state.get(name, keys))) for name, keys in stored if name == slot.name]
        if (
            isinstance(default := tables[slot.name].default, str)
            and default
            and letters(default) in letters.__wrapped__(text)
        ):
            texts += _defaults(program, state, slot)
        for keys, held in texts:
            found.setdefault((slot.name, letters(held) or held), Secret(held, slot, [])).places.append(keys)
    return [secret for secret in found.values() if prose.contains(secret.text)]


def text_slots(program: Program) -> list[ir.Slot]:
    return [slot for slot in program.rules.slots if slot.type in (ir.TEXT, ir.OptionalType(ir.TEXT))]


def texts_of(program: Program, state: State, slot: ir.Slot) -> Iterator[tuple[Keys, str]]:
    """The places of a slot that hold text. Defaults are included: they are not stored, but can be secrets too."""
    rows = state.rows(slot.name)
    yield from ((keys, text) for keys, text in rows.items() if isinstance(text, str) and text)
    yield from _defaults(program, state, slot)


def _defaults(program: Program, state: State, slot: ir.Slot) -> Iterator[tuple[Keys, str]]:
    if isinstance(default := state.tables[slot.name].default, str) and default:
        unwritten = (keys for keys in program.places(slot, state) if state.get(slot.name, keys) == default)
        yield from ((keys, default) for keys in islice(unwritten, _MOST_DEFAULTS))
