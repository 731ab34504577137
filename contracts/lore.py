"""An entry of a game's lore, which `lookup` searches."""

from pydantic import Field

from lorelaw.contracts.validation import Lean, Name
from lorelaw.contracts.world import Text


class Lore(Lean):
    """Background to look up. Like everything else, it is the game master's alone unless declared visible."""

    title: Text
    text: Text
    id: Name | None = None
    aliases: list[Text] = Field(default_factory=list)
    tags: list[Name] = Field(default_factory=list)
    worlds: list[Name] = Field(default=[], description="The worlds that it is true of; all of them if empty.")
    public: bool = Field(default=False, description="Whether everyone may read it.")
    visible_with: str | None = Field(
        default=None, description="An entity (`Kind.id`) or a place (`Kind.id.field`): whoever sees that may read it."
    )
