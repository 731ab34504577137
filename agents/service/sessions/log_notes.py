"""Notes in the log. They change no state: each records a rewind, or a safe word that could not be applied.

A note is stored as a meta entry with no events, so that undo carries it along as it does a pause.
"""

from collections.abc import Iterable
from itertools import takewhile
from typing import Literal

import msgspec

from lorelaw.agents.i18n.translator import Translator
from lorelaw.contracts.errors import Document, LorelawError
from lorelaw.runtime.store.records import Entry, Record

RewindKind = Literal["undo", "replace", "load", "import"]

_SENTENCES: dict[RewindKind, str] = {
    "undo": "Turn {number} was taken back.",
    "replace": "Turn {number} was taken back and played differently.",
    "load": "A save of this game was loaded, at turn {number}.",
    "import": "An earlier copy of this game was imported, at turn {number}.",
}


class Rewind(Record, frozen=True):
    """`turn` is the turn that was taken back, or the turn that a load or an import returned to.

    It does not say whose turn it was or what happened in it, since either may be a secret.
    """

    by: RewindKind
    turn: int
    revision: int

    def sentence(self, translator: Translator) -> str:
        return translator.phrase(_SENTENCES[self.by], number=self.turn)


class Unapplied(Record, frozen=True):
    """A safe word that was said in another session of the family, and that cannot be played in this one."""

    event: Document
    number: int
    role: str


class Note(Record, frozen=True):
    """One of the two."""

    rewind: Rewind | None = None
    unapplied: Unapplied | None = None


def read_note(proposal: Document) -> Note:
    try:
        return msgspec.convert(proposal, Note)
    except msgspec.ValidationError as problem:
        raise LorelawError("INVALID_INPUT", f"It has no events, and is not a note: {problem}.") from None


def unapplied_safe_words(log: Iterable[Entry]) -> list[Unapplied]:
    """Oldest first. No turn is played after one, so only the entries since the last turn are read."""
    since = takewhile(lambda entry: entry.kind in ("meta", "admin"), log)
    return [found for entry in since if entry.is_note and (found := read_note(entry.proposal).unapplied)][::-1]
