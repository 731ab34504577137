"""The formats of `table.yaml`, a game's settings for its host, and of the backstage workers' answers."""

from typing import Annotated

from pydantic import Field, JsonValue

from lorelaw.contracts.menus import Menus
from lorelaw.contracts.validation import Model, Name

Proposed = dict[str, JsonValue]
"""{"event": NAME} with arguments beside it."""


class Director(Model):
    """How an offscreen director takes part in a game."""

    events: Annotated[list[Name], Field(min_length=1)]
    """The game master's events that it may propose."""
    turn: dict[str, JsonValue] = Field(default_factory=dict)
    """The hooks' parameters of the turn in which they land."""
    started: Name
    """The meta event that records a run as pending. Its one parameter is the new run."""
    read: Name
    """The event that opens the turn in which a run's events land. Its one parameter is the run."""
    failed: Name
    """The meta event that records a run as failed. Its one parameter is the run."""
    due: Name
    """The reminder that shows while the world should move."""
    unread: Name
    """The reminder that shows for each pending run, which is its one parameter."""


class Twist(Model):
    """A turn of events that a lean context may suggest."""

    text: Annotated[str, Field(min_length=1, max_length=200)]
    about: Name | None = None
    """A notice. The twist fits while that has a line, whose parameters fill the `{holes}` of the text."""


class Table(Model):
    """A `table.yaml`."""

    words: dict[str, list[Name]] = Field(default_factory=dict)
    """For a player's event, what they may type to send it, besides its name."""
    common: list[Name] | None = None
    """The events that a lean prompt gives in full. Without this list, all the events of its pack or game are."""
    cues: dict[str, list[Name]] = Field(default_factory=dict)
    """For a notice, the events that a lean context offers while it has lines."""
    skip: dict[str, JsonValue] = Field(default_factory=dict)
    """A turn that lets time pass. The game master supplies the arguments that are missing or null."""
    twists: list[Twist] = Field(default_factory=list)
    idle: list[Proposed] = Field(default_factory=list)
    """What the world tries when a player waits and there is no model. Arguments that are left out are drawn."""
    director: Director | None = None
    bots: dict[str, Name] | None = None
    """If given, bots take the empty seats. For a player's event, the `def` that weighs such a move."""
    menus: Menus | None = None
    """How the game is played with no game master."""


class Moves(Model):
    """A director's answer."""

    events: Annotated[list[Proposed], Field(min_length=1, max_length=12)]
    summary: Annotated[str, Field(max_length=1000)] = ""


class Finding(Model):
    """One part of an audit."""

    ok: bool
    note: Annotated[str, Field(min_length=1, max_length=1000)]


class Audit(Model):
    """A showrunner's answer."""

    drift: Finding
    hooks: Finding
    npc_autonomy: Finding
    world_motion: Finding


class Lookups(Model):
    """What a showrunner asks before it answers."""

    lookup: Annotated[list[Annotated[str, Field(min_length=1, max_length=200)]], Field(min_length=1, max_length=4)]
