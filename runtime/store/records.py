"""What the store holds.

Entries form a tree, as commits do in git. A session and a save each point at one entry, and its story is the path
from there to the root. So undo, save and load copy nothing, and no entry is ever changed.
"""

from typing import Literal

from msgspec import Struct

from lorelaw.contracts.bundle import Document
from lorelaw.contracts.ir import Scalar

Row = tuple[str, tuple[str, ...], Scalar]
"""A table, its keys and a value."""

EntryKind = Literal["start", "story", "meta", "admin", "migration"]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Anything in the store."""


class Told(Record, frozen=True):
    """A `reveal` that ran. No audience means everyone."""

    source: str
    value: Scalar
    audience: tuple[str, ...] | None


class Entry(Record, frozen=True):
    """One item of the log."""

    kind: EntryKind
    game: int
    """The blob that holds the rules in force."""
    revision: int
    turn: int
    """How many turns of the story have been played, this one included."""
    role: str = ""
    proposal: Document | None = None
    """The events and the hooks' parameters, after repairs."""
    summary: str = ""
    reason: str = ""
    rolls: tuple[tuple[str, str, int], ...] = ()
    """Each roll's rule, name and result."""
    told: tuple[Told, ...] = ()
    metas: tuple[int, ...] = ()
    """Of a meta entry: where each event stands among those of its family."""
    counters: tuple[Row, ...] = ()
    """Of a meta entry: dice counters that are set before it runs."""
    forward: tuple[Row, ...] = ()
    backward: tuple[Row, ...] = ()
    state: int | None = None
    """Of a start or a migration, in place of `forward`: the blob that holds the whole state."""


class Meta(Record, frozen=True):
    """A meta event as it was first sent, kept so that it can be applied again after a rewind."""

    event: Document
    role: str
    unblockable: bool = False
    reason: str = ""
    counters: tuple[Row, ...] = ()
    """The dice counters that it drew from, as they stood before. They make it draw the same ids and rolls again."""
    spent: tuple[Row, ...] = ()
    """The same counters afterwards."""


class Session(Record, frozen=True):
    """A game in progress."""

    id: str
    family: str
    """Shared with every session forked from the same start. A meta event belongs to the whole family."""
    name: str
    version: str
    seed: int | str
    head: int
    revision: int
    turn: int
    created: str
    updated: str
    language: str = "en"
    world: str | None = None
    about: int | None = None
    """The blob that holds the world's `about`."""
    unproved: bool = False
    forked_from: str | None = None


class Snapshot(Record, frozen=True):
    """A session's state at one entry: a cache."""

    entry: int
    state: bytes


class Save(Record, frozen=True):
    """A named point of a session."""

    slot: str
    session: Session
    metas: int
    """How many meta events its family had been sent."""
    saved: str
    note: str = ""


class Reply(Record, frozen=True):
    """The answer that a request got, kept for its retries."""

    digest: str
    did: str
    data: Document
    entries: tuple[tuple[int, int], ...] = ()
    """The id and the turn of each entry that it made and that undo could take back."""
