"""A table as it is stored: documents that are erased with its session. No process holds anything else of a table."""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec

from lorelaw.agents.server.numbering import Numbering
from lorelaw.agents.server.tokens import is_among
from lorelaw.agents.service.roles import Role
from lorelaw.contracts import http
from lorelaw.runtime.store.interface import Reader
from lorelaw.runtime.values import GM, PUBLIC

FAMILY = ""
"""A table must be found by its id alone, so its documents belong to no family."""
TABLES = "tables/"
TABLE_OF_SESSION = "table of/"
TABLE_OF_TOKEN = "table for/"
"""By digest, for a request that names no table. Whether the token still opens a seat is for the table to say."""


class SeatRecord(msgspec.Struct, omit_defaults=True):
    """A player's seat, the game master's or the spectator's."""

    digests: list[str]
    name: str = ""
    bot: bool = False
    last_event: int = 0
    revisions: Numbering = msgspec.field(default_factory=Numbering)
    turns: Numbering = msgspec.field(default_factory=Numbering)
    owed: bool = False
    """Whether this bot has seen a person move since its own last move."""
    failed: bool = False
    """Whether the model left this player's last turn unfinished."""
    unplayed: str = ""
    """The words of that turn, if it was never committed."""


class Proposal(msgspec.Struct, omit_defaults=True):
    """A request to go back, which is carried out once nobody is `waiting`."""

    id: str
    what: Literal["undo", "load"]
    by: str
    waiting: list[str]
    slot: str | None = None
    turn: int = 0
    """The turn that an undo returns to."""


class Job(msgspec.Struct, omit_defaults=True):
    """Work for the model: to play a seat's `words`, to narrate the turn that made `revision`, or else to try again."""

    id: str
    seat: str
    words: str = ""
    revision: int | None = None
    started: bool = False


class Question(msgspec.Struct, omit_defaults=True):
    """An event that a model proposes for a player, and that only the player can agree to."""

    id: str
    seat: str
    event: dict[str, Any]
    agreed: bool | None = None


class TableRecord(msgspec.Struct, omit_defaults=True):
    """`head`, `revision` and `turn` are the session's, as far as the streams have been told of it."""

    id: str
    session: str
    game: str
    world: str | None
    title: str
    language: str
    created: str
    game_master: http.GameMaster
    seed: int
    seats: dict[str, SeatRecord]
    version: int = 0
    head: int = 0
    revision: int = -1
    turn: int = 0
    paused_in_game: dict[str, bool] = {}
    """Who has paused by the game's own rules, and whether everyone may know that."""
    paused_at_table: list[str] = []
    """Who has paused where the rules keep no pause."""
    proposal: Proposal | None = None
    safe_words: int = 0
    """How many have been said. One more ends whatever a model is doing."""
    jobs: list[Job] = []
    question: Question | None = None
    bots_due: bool = False
    bot_moves: int = 0
    """How many turns in a row bots have played."""
    narrated: dict[int, list[str]] = {}
    """The entries from the last turn on, each with the seats whose narration of it has been sent."""

    @property
    def players(self) -> list[str]:
        return [name for name in self.seats if name not in (GM, PUBLIC)]

    @property
    def bots(self) -> list[str]:
        return [name for name, seat in self.seats.items() if seat.bot]

    @property
    def people(self) -> list[str]:
        return [name for name in self.players if not self.seats[name].bot]

    @property
    def digests(self) -> set[str]:
        return {digest for seat in self.seats.values() for digest in seat.digests}

    @property
    def paused(self) -> bool:
        return bool(self.paused_in_game or self.paused_at_table)

    @property
    def has_work(self) -> bool:
        """Whether something should happen without another request."""
        if self.proposal:
            return not self.proposal.waiting
        return not self.paused and bool(self.jobs or self.bots_due)

    def seat_of(self, digest: str) -> str | None:
        found = [name for name, seat in self.seats.items() if is_among(digest, seat.digests)]
        return found[0] if found else None

    def info(self, seat: str) -> http.TableInfo:
        named = [name for name, public in self.paused_in_game.items() if public or seat in (name, GM)]
        asked, question = self.proposal, self.question
        return {
            "table": self.id,
            "seat": seat,
            "game": self.game,
            "title": self.title,
            "language": self.language,
            "game_master": self.game_master,
            "players": [{"id": it, "name": self.seats[it].name, "bot": self.seats[it].bot} for it in self.players],
            "paused": self.paused,
            "paused_by": list(dict.fromkeys([*named, *self.paused_at_table])),
            "proposal": None
            if asked is None
            else {"id": asked.id, "what": asked.what, "by": asked.by, "slot": asked.slot, "waiting": [*asked.waiting]},
            "question": {"id": question.id, "event": question.event}
            if question and question.seat == seat and question.agreed is None
            else None,
            "waiting": any(job.seat == seat for job in self.jobs),
            "failed": self.seats[seat].failed,
        }

    def listing(self) -> http.TableListing:
        return {
            "table": self.id,
            "session": self.session,
            "game": self.game,
            "world": self.world,
            "title": self.title,
            "language": self.language,
            "created": self.created,
            "game_master": self.game_master,
            "bots": self.bots,
            "names": {name: self.seats[name].name for name in self.players},
        }


decode_table = msgspec.json.Decoder(TableRecord).decode


def role_of(seat: str) -> Role:
    return Role("gm") if seat == GM else Role("narrator" if seat == PUBLIC else "player", seat)


def event_name(table: str, seat: str, number: int) -> str:
    return f"events/{table}/{seat}/{number}"


def read_events(store: Reader, table: str, seat: str, numbers: Iterable[int]) -> list[bytes]:
    """Stored events, each as the bytes that a stream sends."""
    return [store.document(FAMILY, event_name(table, seat, number)) or b"" for number in numbers]


def encode_event(number: int, kind: http.EventKind, data: object) -> bytes:
    """A server-sent event."""
    return b"id: %d\nevent: %s\ndata: %s\n\n" % (number, kind.encode(), encode_data(data))


def encode_data(data: object) -> bytes:
    """JSON on one line. Some clients split lines at Unicode's other line breaks, so those are escaped too."""
    text = msgspec.json.encode(data)
    for character in "" if text.isascii() else "\x85\u2028\u2029":
        text = text.replace(character.encode(), b"\\u%04x" % ord(character))
    return text


def decode_event(frame: bytes) -> http.StreamEvent:
    number, kind, data = (line.partition(b": ")[2] for line in frame.split(b"\n")[:3])
    return {
        "id": int(number),
        "event": msgspec.convert(kind.decode(), http.EventKind),
        "data": msgspec.json.decode(data),
    }
