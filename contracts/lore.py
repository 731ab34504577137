"""An entry of lore: `lookup` searches it, and its keys bring it into the context."""

from pydantic import Field

from lorelaw.contracts.validation import Lean, Name, Text, Whole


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
    keys: list[str] = Field(default=[], description="It enters the context when play mentions one of these.")
    with_any: list[str] = Field(default=[], description="Play must also mention one of these.")
    with_all: list[str] = Field(default=[], description="Play must also mention all of these.")
    without_any: list[str] = Field(default=[], description="Play must mention none of these.")
    without_all: list[str] = Field(default=[], description="Play must not mention all of these together.")
    case_sensitive: bool = Field(default=False, description="Whether a key matches only in the case that it has.")
    whole_words: bool = Field(default=True, description="With false, a key also matches inside a longer word.")
    always: bool = Field(default=False, description="It is quoted in the prompts, whatever play mentions.")
    disabled: bool = Field(default=False, description="It is kept in the file, and left out of play.")
    order: Whole = Field(default=100, description="When not every entry fits, those with a higher number come first.")
