"""An entry of a game's lore, which `lookup` searches."""

from pydantic import Field

from lorelaw.contracts.models import Model, Name
from lorelaw.contracts.starting import Text


class Lore(Model):
    """Background to look up. Like everything else, it is the game master's alone unless declared visible."""

    title: Text
    text: Text
    id: Name | None = None
    aliases: list[Text] = Field(default_factory=list)
    tags: list[Name] = Field(default_factory=list)
    worlds: list[Name] = Field(default_factory=list)
    """The worlds that it is true of; all of them if empty."""
    public: bool = False
    """Whether everyone may read it."""
    visible_with: str | None = None
    """An entity (`Kind.id`) or a place (`Kind.id.field`): whoever sees that may read it."""
