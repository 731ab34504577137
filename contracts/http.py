"""What `lorelaw serve` accepts and returns, besides the requests and replies of the service's commands."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NotRequired

from pydantic import ConfigDict, Field, JsonValue
from typing_extensions import TypedDict

from lorelaw.contracts import replies
from lorelaw.contracts.requests import Request
from lorelaw.contracts.validation import Count, Flag, Name

MAX_TEXT = 2000
MAX_SLOT = 60
MAX_REQUEST_ID = 200

GameMaster = Literal["person", "nobody", "model"]
EventKind = Literal["view", "change", "message", "narration", "table", "notice", "offer"]
_Id = Annotated[Name, Field(max_length=MAX_REQUEST_ID)]
_Seats = Annotated[list[_Id], Field(max_length=100)]


# The host's requests.


class TableOptions(Request):
    """What a request for a table has besides the fields of `new`."""

    game_master: GameMaster = Field(
        default="person", description="`person` is whoever holds the `gm` token, and may be a program."
    )
    bots: _Seats = Field(default=[], description="The players whose seats bots take.")


class Games(Request):
    """Lists the games that the server offers."""

    language: _Id | None = Field(default=None, description="The language of the answer, such as en or zh.")


class Seating(Request):
    """Gives seats to bots, and takes the others back."""

    bots: _Seats = Field(description="The players whose seats bots take.")


class ReplaceToken(Request):
    """Makes a new token for a seat. The old one stops working."""

    seat: _Id = Field(description="A player's id, gm or public.")


class QrCode(Request):
    """Draws a link as a QR code."""

    text: Annotated[Name, Field(max_length=500)] = Field(description="The link.")


class GameListing(TypedDict):
    """A game that a table can play. `game_masters` has the best first, and `bots` says whether it has tactics."""

    name: str
    title: str
    about: str
    game_masters: Sequence[GameMaster]
    bots: bool
    languages: Sequence[str]
    worlds: Sequence[replies.WorldListing]


class GamesReply(TypedDict):
    """What the server offers."""

    games: Sequence[GameListing]
    model: bool
    loopback: bool
    public_url: str | None


class TableListing(TypedDict):
    """A table, as its host knows it."""

    table: str
    session: str
    game: str
    world: str | None
    title: str
    language: str
    created: str
    game_master: GameMaster
    bots: Sequence[str]
    names: Mapping[str, str]


class NewTableReply(TableListing):
    """A table and its tokens, which are shown only this once."""

    seats: Mapping[str, str]
    gm: str
    spectator: str


class TablesReply(TypedDict):
    """The tables, latest first."""

    tables: Sequence[TableListing]


class TokenReply(TypedDict):
    """A seat's new token."""

    seat: str
    token: str


class QrReply(TypedDict):
    """An SVG picture, as a data URL."""

    image: str


class HealthReply(TypedDict):
    """The server can read its store."""

    version: str


# A seat's requests.


class Plain(Request):
    """A request with no fields."""


class Lenient(Request):
    """A request whose body is ignored, so that nothing in it can be wrong."""

    model_config = ConfigDict(extra="ignore")


class Once(Request):
    """A request that acts once however often it is sent."""

    request_id: _Id | None = Field(default=None, description="Any text. The same id gets the first reply again.")


class Say(Once):
    """Says something in free text."""

    text: Annotated[Name, Field(max_length=MAX_TEXT)] = Field(description="The words.")
    to: _Id | _Seats | None = Field(
        default=None,
        description="`table` or `gm`. The game master may name players. By default a model, and otherwise the table.",
    )


class Choose(Once):
    """Plays a choice from a menu."""

    choice: _Id = Field(description="The choice's id.")
    answers: dict[str, JsonValue] = Field(default={}, description="The answers to its form.")
    revision: Count | None = Field(default=None, description="The revision that the seat last saw.")


class Propose(Once):
    """Asks the other players to go back."""

    what: Literal["undo", "load"] = Field(default="undo", description="Take back the last turn, or load a save.")
    slot: Annotated[Name, Field(max_length=MAX_SLOT)] | None = Field(default=None, description="The save to load.")


class Vote(Once):
    """Answers a proposal. Its proposer withdraws it by disagreeing."""

    proposal: _Id = Field(description="The proposal's id.")
    agree: Flag


class Answer(Once):
    """Says whether an event that a model proposes is the player's choice."""

    question: _Id = Field(description="The question's id.")
    agree: Flag


class History(Request):
    """Lists a seat's stream events."""

    before: Count | None = Field(default=None, description="Only the events before this id.")
    after: Count | None = Field(default=None, description="The first events after this id, instead of the latest.")


class Player(TypedDict):
    """A seat at a table."""

    id: str
    name: str
    bot: bool


class ProposalInfo(TypedDict):
    """A proposal to go back, and who has yet to agree."""

    id: str
    what: Literal["undo", "load"]
    by: str
    slot: str | None
    waiting: Sequence[str]


class QuestionInfo(TypedDict):
    """An event that a model proposes for this seat, and waits for an answer to."""

    id: str
    event: replies.Object


class TableInfo(TypedDict):
    """A table, as one seat knows it. `waiting` and `failed` concern this seat's own words to a model."""

    table: str
    seat: str
    game: str
    title: str
    language: str
    game_master: GameMaster
    players: Sequence[Player]
    paused: bool
    paused_by: Sequence[str]
    proposal: ProposalInfo | None
    question: QuestionInfo | None
    waiting: bool
    failed: bool


class SayReply(TypedDict):
    """Who was told. `safe_word` names the event that the words were taken for."""

    to: Sequence[str]
    safe_word: NotRequired[str]


class ChooseReply(TypedDict):
    """What a choice led to."""

    story: Sequence[str]
    receipt: Sequence[str]


class StreamEvent(TypedDict):
    """One event of a seat's stream."""

    id: int
    event: EventKind
    data: replies.Object


class HistoryReply(TypedDict):
    """Stream events, oldest first."""

    events: Sequence[StreamEvent]
    more: bool
