"""An export: a session as one file. It holds the log, from which `import` computes the state."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from lorelaw.contracts.validation import Count, Lean, Name, Whole

FORMAT = "lorelaw-export"
FORMAT_VERSION = 2
"""Version 2 adds the story, notes in the log and deltas in `games`, so one set of models reads both versions."""

Delta = list[str | Annotated[list[Count], Field(min_length=2, max_length=2)]]
"""A text in pieces. Each is new text, or the start and the end of a range of characters in the previous text."""


class Migrated(Lean):
    """A move to the next of `games`."""

    kind: Literal["migration"]
    revision: Count


class Played(Lean):
    """A turn, a meta event or a repair. A meta entry with no `events` is a note, such as of a rewind."""

    kind: Literal["story", "meta", "admin"]
    revision: Count
    role: Name
    proposal: dict[str, JsonValue] = Field(description="The events and the hooks' parameters, as in a commit.")
    summary: str = ""
    reason: str = ""
    rolls: list[Whole | str | bool] = Field(
        default=[], description="What the dice showed and the picks drew. An import draws them again and compares."
    )
    meta: Count | None = Field(default=None, description="Of a meta event: its `number`.")


class Meta(Lean):
    """A meta event as it was first sent."""

    token: Name = Field(description="What tells it from the same words sent elsewhere.")
    number: Count = Field(description="What the ids of the entities that it spawns depend on.")
    role: Name
    event: dict[str, JsonValue]
    unblockable: bool = False
    reason: str = ""
    held_back: bool = Field(default=False, description="Its order is unknown, so it is never applied again.")


class Exchange(Lean):
    """What one player said in an entry of the log, and what was narrated to them."""

    entry: Count = Field(description="The entry's position in `log`, counting from 1. The opening is 0.")
    seat: Name
    said: str = ""
    narration: str | None = None


class Content(Lean):
    """What the checksum covers."""

    games: Annotated[list[str | Delta], Field(min_length=1)] = Field(
        description="Each game that the session has run under: the JSON of a bundle, or a delta of what its designer "
        "wrote against the previous game. An import compiles the sources again."
    )
    seed: int | str
    revision: Count
    language: Name
    world: Name | None
    about: dict[str, JsonValue]
    start: dict[str, JsonValue] = Field(description="The starting world.")
    log: list[Annotated[Played | Migrated, Field(discriminator="kind")]]
    story: list[Exchange] = Field(default=[], description="What was said and narrated.")
    family: Name = Field(description="What the session shares with its forks and with the imports of any of them.")
    metas: list[Meta] = Field(description="Every meta event that the family had been sent, in order.")


class ExportFile(Lean):
    """The whole file. `sha256` is the hash of the bytes of `content`, and no other byte may vary."""

    format: Literal["lorelaw-export"]
    format_version: Literal[1, 2]
    sha256: str
    content: Content
