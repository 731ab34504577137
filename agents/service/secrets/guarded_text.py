"""Guarded texts: which of them a text quotes, and who knows each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from lorelaw.contracts import ir
from lorelaw.runtime.messages import place_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.state import State
from lorelaw.runtime.store.records import Entry
from lorelaw.runtime.visibility.views import Sight

if TYPE_CHECKING:
    from lorelaw.agents.service.secrets.quotation import Quotation
    from lorelaw.agents.service.secrets.wording import Wording

Log = Callable[[], Iterable[Entry]]
"""Reads a session's entries. It is called only once a text is found to contain a secret."""

_MOST_DEFAULTS = 10_000
_MOST_REMEMBERED = 256
_LONGEST_REMEMBERED = 4000


class Secret(NamedTuple):
    """A stored text, the places of one slot that hold it, and what another text quotes of it."""

    text: str
    slot: ir.Slot
    places: list[Keys]
    quoted: Sequence["Quotation"] = ()

    @property
    def is_quoted_whole(self) -> bool:
        return any(it.extent == "whole" for it in self.quoted)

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
    """The guarded texts that `text` quotes, whole or in part."""
    # A turn's new text is looked up for the check of new text, and again for each reader who is shown it.
    question = (secrets_in, text)
    if (known := state.answers.get(question)) is None:
        known = _search(program, state, text)
        if len(text) <= _LONGEST_REMEMBERED and len(state.answers) < _MOST_REMEMBERED:
            state.answers[question] = known
    return list(known)


def _search(program: Program, state: State, text: str) -> list[Secret]:
    # Most turns have no text to screen, and most texts no candidate.
    from lorelaw.agents.service.secrets.wording import wording

    own, slots, found = wording(text), program.once(guarded_slots, program.rules), []
    for secret in candidates(program, state, slots, own):
        from lorelaw.agents.service.secrets.quotation import beyond_chance, quotations

        quoted = quotations(wording(secret.text), own)
        if any(it.extent == "passage" for it in quoted):
            count = sum(len(state.rows(slot.name)) for slot in slots)
            quoted = [it for it in quoted if beyond_chance(it, count)]
        found += [secret._replace(quoted=quoted)] if quoted else []
    return found


def candidates(
    program: Program, state: State, slots: Sequence[ir.Slot], text: "Wording", *, names: bool = False
) -> list[Secret]:
    """The texts in `slots` that `text` may quote, and with `names` those of which it may use one word."""
    from lorelaw.agents.service.secrets.text_index import TextIndex
    from lorelaw.agents.service.secrets.wording import spelling, wording

    tables = {slot.name: state.tables[slot.name] for slot in slots}
    last = state.cache.get(key := (TextIndex, program, *tables))
    index = last.updated(tables) if last else TextIndex.of(tables)
    state.remember(key, index)
    stored, found = index.candidates(text, names=names), dict[tuple[str, str], Secret]()
    for slot in slots:
        texts = [(keys, str(state.get(name, keys))) for name, keys in stored if name == slot.name]
        default = tables[slot.name].default
        usual = wording(default) if isinstance(default, str) and default else None
        if usual and (usual.spelling in text.spelling or not usual.positions.keys().isdisjoint(text.positions)):
            texts += _defaults(program, state, slot)
        for keys, held in texts:
            found.setdefault((slot.name, spelling(held) or held), Secret(held, slot, [])).places.append(keys)
    return list(found.values())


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
