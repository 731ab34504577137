"""What the store holds.

Entries form a tree, as commits do in git. A session and a save each point at one entry, and its story is the path
from there to the root. So undo, save and load copy nothing, and no entry is ever changed.
"""

from typing import Literal

from msgspec import Struct

from lorelaw.contracts.errors import Document
from lorelaw.contracts.ir import Scalar

Row = tuple[str, tuple[str | int, ...], Scalar]
"""A table, its keys and a value."""

EntryKind = Literal["start", "story", "meta", "admin", "migration"]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Anything in the store."""


class Told(Record, frozen=True):
    """A `reveal` that ran. No audience means everyone."""

    source: str
    value: Scalar
    audience: tuple[str, ...] | None
    guarded: tuple[str, ...] = ()
    """The guarded slots that the rules may have read it from."""
    holes: tuple[Scalar, ...] | None = None
    """Of a message: the values of its holes. `value` is then the message filled in, in the designer's language."""


class Entry(Record, frozen=True):
    """One item of the log."""

    kind: EntryKind
    game: int
    """The blob that holds the rules in force."""
    revision: int
    turn: int
    """How many turns of the story have been played, this one included."""
    role: str = ""
    proposal: Document = {}
    """The events and the hooks' parameters, after repairs."""
    summary: str = ""
    reason: str = ""
    meta: int | None = None
    """For a meta event: the `number` of its `Meta`."""
    fired: tuple[str, ...] = ()
    rolls: tuple[tuple[str, str, Scalar], ...] = ()
    """For each die and each candidate drawn: the rule, the draw's name and the result. Only the game master sees it."""
    told: tuple[Told, ...] = ()
    forward: tuple[Row, ...] = ()
    backward: tuple[Row, ...] = ()
    settled: bool = True
    """False if the reactions to a safe word did not terminate, and were left out."""
    state: int | None = None
    """For a start or a migration, in place of `forward`: the blob that holds the whole state."""

    @property
    def is_note(self) -> bool:
        """Whether this is a meta entry with no event, whose `proposal` holds a note on the session instead."""
        return self.kind == "meta" and "events" not in self.proposal

    @property
    def by_a_player(self) -> bool:
        """Whether any of its events is a player's, whoever relayed it."""
        return any("as" in event for event in self.proposal.get("events", ()))


class Meta(Record, frozen=True):
    """A meta event as it was first sent, kept so that `load` can apply it again."""

    token: str
    """A random id, by which an import tells this event from an identical one sent on another machine."""
    number: int
    """How many meta events its family had when it was first sent.

    The ids of the entities that it spawns depend on this.
    """
    proposal: Document
    role: str
    unblockable: bool = False
    reason: str = ""
    held_back: bool = False
    """True if it was imported and may predate a safe word that it would lift. It is then never applied again."""


class Session(Record, frozen=True):
    """A game in progress."""

    family: str
    """Shared with every session forked or imported from the same start. A meta event belongs to the whole family."""
    seed: int | str
    created: str
    language: str = "en"
    world: str | None = None
    unproved: bool = False
    id: str = ""
    name: str = ""
    version: str = ""
    game: int = 0
    """The blob that holds the rules in force. No blob or entry has the id 0."""
    about: int = 0
    """The blob that holds the world's `about`."""
    head: int = 0
    revision: int = -1
    turn: int = 0
    updated: str = ""
    forked_from: str | None = None
    snapshot: int = 0
    """The entry of the latest snapshot."""
    until_snapshot: int = 0
    """How many more entries may be added before the next snapshot."""
    snapshot_bytes: int = 0
    """The size of the whole snapshot."""
    difference_bytes: int = 0
    """The total size of the differences that follow the whole snapshot."""
    focus: tuple[tuple[str, str], ...] = ()
    """The entities that recent turns named, latest first."""
    rewound: int = 0
    """The last revision that did more than add to the log: an undo, a load, an import or a migration."""


class Snapshot(Record, frozen=True):
    """A session's state at one entry: a cache."""

    entry: int
    state: bytes
    whole: bool = True
    """If false, `state` is only the rows that have changed since the previous snapshot."""


class Projection(Record, frozen=True):
    """What one participant saw of one entry: a cache. A feed is one participant's projections in one language."""

    data: bytes | None = None
    """A JSON object, or `None` if nothing happened for the participant."""
    terms: str = ""
    """The search terms, with spaces between them.

    Each has at most 8,000 characters, and no ASCII but small letters and digits.
    """
    ends: bool = False
    """Whether the feed ends here, because this is the start or the participant did not yet exist."""


class Exchange(Record, frozen=True):
    """One player's input and narration for a turn. The narration is stored only once it has passed screening."""

    seat: str
    words: str = ""
    direction: str = ""
    narration: str | None = None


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

    request: str
    """The request after repairs, as canonical JSON."""
    did: str
    data: Document
    entries: int = 0
    """How many entries it added to the log."""
