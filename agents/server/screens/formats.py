"""The requests that only the pages make, and their replies. They may change in any release."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired

from pydantic import Field, JsonValue
from typing_extensions import TypedDict

from lorelaw.contracts import http
from lorelaw.contracts.requests import Query, Request
from lorelaw.contracts.validation import Flag, Name

Scalar = bool | int | str
Value = Scalar | Sequence[Scalar | None] | None
Section = Literal["own", "table", "remind", "due", "brief"]


class _Worded(Request):
    language: Name | None = Field(default=None, description="If the game lacks it, the table's language is used.")


class ScreenRequest(_Worded):
    """Gets what a seat's page shows besides the story."""

    who: Name | None = Field(default=None, alias="as", description="For the game master: another seat.")


class FormRequest(_Worded):
    """Gets the questions of one choice."""

    choice: Name = Field(description="The choice's id.")
    answers: dict[str, JsonValue] = Field(default={}, description="Each narrows the questions that follow it.")
    everything: Flag = Field(default=False, description="For the game master: narrow nothing.")


class LookupRequest(_Worded):
    """Searches entities and lore."""

    query: Query = Field(default="", description="Words to look for. Without any, it lists the people in sight.")


class Fact(TypedDict):
    """A line about how things stand, or several that start with the same `label`, such as the cards of a hand."""

    section: Section
    label: str
    items: Sequence[str]


class Option(TypedDict):
    """One answer to a question."""

    value: Scalar
    label: str


class Question(TypedDict):
    """One field of a form. `sizes` says how many options a set may have, and is empty if any number will do."""

    name: str
    text: str
    help: str
    kind: Literal["one", "several", "number", "text", "id"]
    options: Sequence[Option]
    low: int | None
    high: int | None
    sizes: Sequence[int]
    required: bool
    default: Value
    default_label: str


class Form(TypedDict):
    """A choice's questions, and whether the choice is `open` now."""

    open: bool
    questions: Sequence[Question]


class Choice(TypedDict):
    """Something that a seat can do. `given` has the answers that its label names.

    It is `said` to the game master, has lines to be `shown`, or is sent with the answers to its `questions`. A
    `consent` is `declined_by` a safe word. The game master's choices come without their questions, and are in the
    group `more` if they are not open.
    """

    id: str
    label: str
    about: str
    group: Literal["opening", "story", "more", "meta", "safe_word", "consent"]
    confirm: bool
    given: Mapping[str, Value]
    said: NotRequired[bool]
    shown: NotRequired[Sequence[str]]
    questions: NotRequired[Sequence[Question]]
    declined_by: NotRequired[str]
    agreed: NotRequired[bool]


class Vocabulary(TypedDict):
    """The words for the events in a seat's stream and for their arguments, and which events are meta events."""

    events: Mapping[str, str]
    values: Mapping[str, str]
    meta: Sequence[str]


class Screen(TypedDict):
    """What a seat's page shows besides the story. `to_move` lists the seats that this one can tell have a move.

    Of two screens, the later has the greater `last_event`, or else the greater `revision`.
    """

    role: Literal["player", "gm", "spectator"]
    is_story: bool
    revision: int
    last_event: int
    about: str
    table: http.TableInfo
    footer: str
    facts: Sequence[Fact]
    to_move: Sequence[str]
    ending: str
    choices: Sequence[Choice]
    turn_questions: Sequence[Question]
    vocabulary: Vocabulary
    lately: NotRequired[Sequence[str]]


class Finding(TypedDict):
    """An entity or an entry of lore, in words."""

    name: str
    kind: str
    lines: Sequence[str]


class Findings(TypedDict):
    """The best matches of a search."""

    findings: Sequence[Finding]
