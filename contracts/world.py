"""A world document, and its `about` object: how the world is listed, tailored and opened."""

# ruff: noqa: RUF012  # pydantic copies a default for each instance

from typing import Annotated

from pydantic import Field, JsonValue

from lorelaw.contracts.lore import Lore
from lorelaw.contracts.validation import Count, Lean, Name, Weight
from lorelaw.contracts.validation import Text as Text


class Patch(Lean):
    """Changes to a world, in a world's shape. A value may also be text by language, `one_of` or `name_from`."""

    entities: dict[str, dict[str, dict[str, JsonValue]]] = {}
    state: dict[str, JsonValue] = {}


class Mode(Lean):
    """A way to play a world."""

    title: Text = ""
    summary: Text = ""
    players: Count | None = Field(default=None, description="The number of players, if this mode decides it.")
    player: Name | None = Field(default=None, description="Replaces the world's `player`.")
    character: dict[str, str] | None = Field(default=None, description="Replaces the world's `character`.")
    patch: Patch = Patch()


class Variant(Lean):
    """One way to cast a part."""

    gender: Name | None = None
    tags: list[Name] = []
    weight: Weight = 1
    patch: Patch = Patch()


class Opening(Lean):
    """A first scene. It stops on a choice."""

    text: Text = Field(description="What the player is told. It may mention what they see, as in {Guest.fox.alias}.")
    choices: Annotated[list[Text], Field(min_length=2)] = Field(description="What the player might do next.")
    modes: list[Name] = Field(default=[], description="The modes that it belongs to; all of them if empty.")
    tags: list[Name] = []
    weight: Weight = 1
    patch: Patch = Patch()


class About(Lean):
    """How a world is listed, tailored and opened. Each place is `Kind.id.field`, `global` or `table(key, key)`."""

    title: Text = ""
    summary: Text = ""
    tags: list[Name] = []
    content: dict[str, Text] = Field(default={}, description="The tags that warn of content, each with its name.")
    guide: Text = Field(default="", description="How to play, for a newcomer.")
    player: Name | None = Field(
        default=None, description="The id of the player's character; by default the first viewer who plays."
    )
    players: dict[Annotated[str, Field(pattern="^[1-9][0-9]{0,3}$")], Patch] = Field(
        default={}, description="For each number of players that the world takes, what to change."
    )
    character: dict[str, str] = Field(
        default={}, description="For each thing that the player may say of their character, the place that it fills."
    )
    preferences: dict[str, str] = Field(default={}, description="For each preference, the place that it fills.")
    languages: dict[str, Patch] = Field(default={}, description="The world's text in other languages.")
    names: dict[str, dict[str, list[Text]]] = Field(default={}, description="Pools of names, each by gender.")
    cast: dict[str, Annotated[list[Variant], Field(min_length=1)]] = Field(
        default={}, description="For each part, its variants, of which one is drawn."
    )
    modes: dict[str, Mode] = Field(default={}, description="The first is the default.")
    openings: dict[str, Opening] = {}
    exclusions: dict[str, Patch] = Field(
        default={}, description="For a tag, what to change when the player excludes it."
    )
    lore: list[Lore] = Field(default=[], description="The world's own lore, beside the game's.")
    menus: dict[str, JsonValue] = Field(default={}, description="For play with no game master, as in `table.yaml`.")


class World(Lean):
    """A starting state. Whatever is left out takes its default."""

    include: list[str] = Field(default=[], description="Files with more entities and state, named from this one.")
    entities: dict[str, dict[str, dict[str, JsonValue]]] = Field(
        default={}, description="By kind, then id, then field."
    )
    state: dict[str, JsonValue] = Field(
        default={},
        description="A global's value, or a table's rows: the keys and then the value, which a true row may leave out.",
    )
    about: About = About()
