"""The settings of `table.yaml` that shape a lean prompt and a lean context."""

from typing import Annotated

from pydantic import Field, JsonValue

from lorelaw.contracts import host_config
from lorelaw.contracts.validation import Model, Name


class Twist(Model):
    """A turn of events that a lean context may suggest."""

    text: Annotated[str, Field(min_length=1, max_length=200)]
    about: Name | None = None
    """A notice. The twist fits while that has a line, whose parameters fill the `{holes}` of the text."""


class Table(host_config.Table):
    """A `table.yaml`."""

    common: list[Name] | None = None
    """The events that a lean prompt gives in full. Without this list, all the events of its pack or game are."""
    cues: dict[str, list[Name]] = Field(default_factory=dict)
    """For a notice, the events that a lean context offers while it has lines."""
    skip: dict[str, JsonValue] = Field(default_factory=dict)
    """A turn that lets time pass. The game master supplies the arguments that are left out."""
    twists: list[Twist] = Field(default_factory=list)
