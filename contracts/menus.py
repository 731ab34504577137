"""The format of `menus`, in a `table.yaml` or a world's `about`: how a game is played with no game master."""

# ruff: noqa: RUF012  # pydantic copies a default for each instance

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from lorelaw.contracts.validation import Count, Lean, Name, Whole
from lorelaw.contracts.world import Text

Expression = str | bool | int
"""An expression of the rule language."""
Wordings = Text | Annotated[list[Text], Field(min_length=1)]
"""A text in which `{EXPR}` is filled in, or several such texts, which take turns."""
Group = Literal["story", "more", "hosted"]


class Entry(Lean):
    """What choices, replies, moves and endings share."""

    packs: list[Name] = Field(default=[], description="It counts only in a game that uses all of these.")
    variables: dict[str, Name] = Field(default={}, alias="for", description="Each variable's kind or enum.")
    test: Expression = Field(default=True, alias="if")
    priority: Whole = Field(default=0, description="Higher comes first.")


class Choice(Entry):
    """Something that a player can pick. Its `if` reads only that player's view."""

    event: Name | None = Field(default=None, description="The player's event that it sends; by default its namesake.")
    name: Text = ""
    label: Text = Field(default="", description="Replaces the name when its `{EXPR}`s can have only one value.")
    about: Text | None = None
    ask: dict[str, Text] = Field(default={}, description="The question for each variable and parameter.")
    blank: dict[str, Text] = Field(default={}, description="What it means to leave a parameter out.")
    given: dict[str, JsonValue] = Field(default={}, description="Arguments that are not asked for.")
    turn: dict[str, Expression] = Field(default={}, description="The hooks' parameters.")
    group: Group = "story"
    free: bool = Field(default=False, description="It plays no turn, and shows what all of its replies say.")


class Response(Entry):
    """Something that the world does. Its `if` and its events read everything, and its `say` only the player's view."""

    order: Expression | None = Field(default=None, description="The lowest binding is tried first. Else by chance.")
    odds: Annotated[Count, Field(ge=1, le=100)] = 100
    events: Annotated[list[dict[str, JsonValue]], Field(max_length=12)] = []
    say: Wordings = ""


class Reply(Response):
    """An answer to a choice. The first that applies, and that the rules accept, is played."""

    to: Name | None = None
    turn: dict[str, Expression] = {}


class Move(Response):
    """Something that the world does at the end of any turn in which it applies."""

    each: bool = Field(default=False, description="It is played for every binding, not for one.")


class Ending(Entry):
    """The story is over for a player whose view meets its `if`."""

    say: Wordings = ""


class Outcome(Lean):
    """What one of an opening's choices does."""

    choose: Name | None = None
    given: dict[str, JsonValue] = {}
    events: Annotated[list[dict[str, JsonValue]], Field(max_length=12)] = []
    say: Wordings = ""


class Menus(Lean):
    """Each entry has a name. A later file changes the keys that it gives for that name, or removes it with null."""

    needs_model: bool | None = None
    known: dict[str, Expression] = Field(default={}, description="For a kind, whether `actor` has heard of `self`.")
    retold: list[Name] = Field(default=[], description="Fields whose receipts are dropped if a `say` names the entity.")
    choices: dict[str, Choice | None] = {}
    replies: dict[str, Reply | None] = {}
    moves: dict[str, Move | None] = {}
    endings: dict[str, Ending | None] = {}
    openings: dict[str, list[Outcome]] = Field(default={}, description="In a world: an outcome for each choice.")
