"""What each agent command accepts as JSON."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, JsonValue

from lorelaw.contracts.limits import MAX_BATCH, MAX_QUERY, MAX_SLOT_NAME
from lorelaw.contracts.validation import Budget, Count, Flag, Lean, Name, Page, Unquoted, Whole

Object = Annotated[dict[str, JsonValue], Unquoted]
Names = Annotated[list[Name], Unquoted]
Query = Annotated[str, Field(max_length=MAX_QUERY)]
Story = str | dict[str, str | None] | None
Slot = Annotated[Name, Field(max_length=MAX_SLOT_NAME)]


class Request(Lean):
    """Any request."""

    encoding_check: str | None = Field(default=None, description='Send "汉字" to detect a shell that garbles text.')


class _OnSession(Request):
    session: Name = Field(description="The id that `new` or `load` returned.")


class _Worded(Request):
    language: Name | None = Field(default=None, description="The language of the answer, such as en or zh.")


class _Seen(_OnSession):
    who: Name | None = Field(
        default=None,
        alias="as",
        description="Whose point of view: a viewer's id, gm or public. By default the caller's own.",
    )


class _Lean(Request):
    lean: Flag = Field(default=False, description="Leave out of the reply whatever would be repeated in every turn.")


class _Changes(_Lean):
    since: Count | None = Field(
        default=None, description="The revision of a context that you have read. The lean reply has only what changed."
    )


class Retried(Request):
    """A request that is safe to send again."""

    request_id: Name | None = Field(
        default=None, description="Any text. Sending the same request with the same id again returns the first reply."
    )


class Turn(Lean):
    """A turn, or an entry of meta or admin events. The game's hooks add parameters of their own."""

    model_config = ConfigDict(extra="allow")

    events: Annotated[list[Object], Unquoted] = Field(
        description='At most 200. Each is {"event": NAME} with its arguments, and "as" for a player\'s event.'
    )
    summary: str | None = Field(
        default=None, description="What happened, for the game master's own memory. No player ever sees it."
    )
    said: Story = Field(default=None, description="The player's own words, or each player's by id.")
    narration: Story = Field(
        default=None, description="The turn as told to every player, or to each by id. Not for a turn that rolls dice."
    )
    reason: str | None = Field(default=None, description="Why an admin makes this repair.")


class Commit(_OnSession, _Worded, Retried, _Changes):
    """Plays turns. With `events` in place of `turns`, the request itself is the one turn."""

    model_config = ConfigDict(extra="allow")

    revision: Count | None = Field(
        default=None,
        description="The revision that the caller last saw. Only the safe word may omit it and `request_id`.",
    )
    turns: Annotated[list[Annotated[Turn, Unquoted]], Field(min_length=1, max_length=MAX_BATCH), Unquoted] | None = (
        Field(
            default=None, description="The turns, all or nothing. The batch ends after one whose proposed events roll."
        )
    )
    events: Annotated[list[Object], Unquoted] | None = Field(
        default=None,
        description='One turn: up to 200 events, each {"event": NAME} with its arguments, and "as" for a player.',
    )
    summary: str | None = Field(
        default=None, description="Beside `events`: what happened, for the game master's own memory."
    )
    said: Story = Field(default=None, description="The player's own words, or each player's by id.")
    narration: Story = Field(
        default=None, description="The turn as told to every player, or to each by id. Not for a turn that rolls dice."
    )
    last_narration: Story = Field(
        default=None, description="What was told after the previous commit. It may be sent without a turn."
    )
    replaces_turn: Count | Flag | None = Field(
        default=None, description="The number of the last turn, or true, to take it back first."
    )
    reason: str | None = Field(default=None, description="Why an admin makes this repair.")


class Preview(Commit):
    """Shows what a commit would do, and stores nothing. It needs no `request_id` or `revision`."""


class Undo(_OnSession, _Worded, Retried, _Lean):
    """Takes back the last turn."""

    request_id: Name = Field(
        description="Any text. Sending the same request with the same id again returns the first reply."
    )
    revision: Count = Field(description="The revision that the caller last saw.")


class Worlds(_Worded):
    """Lists a game's worlds."""

    game: Name = Field(description="A bundled game's name, a .law file, a folder or a bundle.")
    query: Query = Field(default="", description="Words that a world must match.")
    tags: Names = Field(default=[], description="Tags that a world must have.")
    exclude_tags: Names = Field(default=[], description="Tags to keep out of the game.")
    exclude_worlds: Names = Field(default=[], description="Worlds to leave out, by name.")
    mode: Name | None = Field(default=None, description="A way to play, from those that `worlds` lists.")
    players: Page | None = Field(default=None, description="The number of players.")


class New(Worlds, Retried, _Lean):
    """Starts a session."""

    language: Name | None = Field(default=None, description="The language to play in, such as en or zh.")
    world: Annotated[dict[str, JsonValue] | Name, Unquoted] | None = Field(
        default=None,
        description="A world's name, a world file's path, or a world. By default one that fits is drawn.",
    )
    seed: Whole | None = Field(default=None, description="The same seed gives the same opening and the same dice.")
    unproved: Flag = Field(default=False, description="Run rules that fail `check`, testing their claims as play goes.")
    opening: Name | None = Field(default=None, description="An opening by name. By default one is drawn.")
    character: Object = Field(default={}, description="The player's own character, such as a name and an age.")
    preferences: Object = Field(default={}, description="How the player likes to play.")
    npc_gender: Name | None = Field(default=None, description="The gender of the parts that have variants.")
    mostly_gender: Name | None = Field(default=None, description="The gender of most of those parts.")
    age: Whole | None = Field(default=None, description="When `game` is a character card: that character's age.")


class View(_Seen):
    """Shows everything that one participant sees."""


class Log(_Seen, _Worded):
    """Lists what one participant saw change, was told and did."""

    page: Page = Field(default=1, description="Page 1 holds the latest 50 entries.")
    since: Count | None = Field(default=None, description="Only the entries that were added after this revision.")


class Context(_Seen, _Worded, _Changes):
    """Gives what the next turn needs."""

    depth: Literal["brief", "full"] = Field(default="brief", description="Within 4 KB, or within 24 KB.")
    budget: Budget | None = Field(default=None, description="The size in bytes, in place of the usual one.")
    page: Page = Field(default=1, description="A later page holds the game's lines that did not fit.")


class Status(_Seen, _Worded):
    """Tells a player how things stand."""

    depth: Literal["brief", "detail", "debug"] = Field(default="brief", description="How much to tell.")


class Lookup(_Seen, _Worded):
    """Searches entities and lore."""

    query: Query = Field(default="", description="Words to look for. Without any, it lists what there is.")
    kind: Name | None = Field(default=None, description="Only entities of this kind, or only `lore`.")
    page: Page = Field(default=1, description="Page 1 holds the best matches.")


class Recall(_Seen, _Worded):
    """Searches past turns."""

    query: Annotated[Query, Field(min_length=1)] = Field(description="Words to look for.")
    page: Page = Field(default=1, description="Page 1 holds the best matches.")


class Recap(_Seen, _Worded):
    """Tells the story so far."""


class Screen(_Seen):
    """Checks narration for secrets and leaked mechanics."""

    text: str = Field(description="What is about to be shown.")
    known: str = Field(default="", description="The reader's own words, such as a guess, which the text may repeat.")


class Replay(_OnSession):
    """Plays the log again from the start, and confirms the stored state."""


class Save(_OnSession, Retried):
    """Saves a session in a slot."""

    slot: Slot | None = Field(default=None, description="The slot's name. Without one, it is the session's quick save.")
    overwrite: Flag = Field(default=False, description="Replace what the slot holds.")
    note: Query = Field(default="", description="A line to show beside it in `saves`.")
    revision: Count | None = Field(default=None, description="The revision that the caller last saw.")


class Load(Retried, _Lean):
    """Forks a new session from a save."""

    slot: Slot = Field(description="A name that `saves` lists.")


class DeleteSave(Retried):
    """Deletes a save."""

    slot: Slot = Field(description="A name that `saves` lists.")
    confirm: Flag = Field(default=False, description="True once the player has agreed.")


class DeleteSession(_OnSession, Retried):
    """Deletes a session, and erases whatever no other session or save uses."""

    confirm: Flag = Field(default=False, description="True once the players have agreed.")


class Backup(Request):
    """Copies the whole store to one file, while others go on playing."""

    file: Name = Field(description="The path of a new file.")


class Listing(Request):
    """A list, latest first."""

    game: Name | None = Field(default=None, description="Only those of the game with this name.")
    page: Page = Field(default=1, description="Page 1 holds the latest 50.")


class Saves(Listing):
    """Lists the saves, latest first."""


class Sessions(Listing):
    """Lists the sessions, latest first."""


class Export(Request):
    """Writes a session or a save to one file."""

    session: Name | None = Field(default=None, description="The session to export.")
    slot: Slot | None = Field(default=None, description="The save to export, in place of a session.")
    output: Name | None = Field(
        default=None, description="The file to write, or a folder for it. By default it goes in the data directory."
    )


class Import(Retried):
    """Starts a session from an exported file."""

    file: Name = Field(description="The path of the file.")
    unproved: Flag = Field(default=False, description="Accept rules that fail `check`.")


class Migrate(_OnSession, Retried):
    """Moves a session to a newer version of its game."""

    game: Name | None = Field(
        default=None, description="The newer game. By default, the bundled game of the same name."
    )
    revision: Count | None = Field(default=None, description="The revision that the caller last saw.")
    dry_run: Flag = Field(default=False, description="Report what would change, and change nothing.")


class Guide(_Worded):
    """Tells a newcomer how to play."""

    subject: Name | None = Field(default=None, description="A session or a game.")


class Schema(Request):
    """Describes a game's events, or one of lorelaw's own formats."""

    subject: Name | None = Field(default=None, description="A session or a game.")
    events: Names = Field(default=[], description="Only these events.")
    lean: Flag = Field(default=False, description="Each event's signature, purpose and refusals, without JSON Schema.")
    format: Name | None = Field(
        default=None, description="One of lorelaw's formats, such as commit or world, in place of a game."
    )


class Doctor(Request):
    """Checks the installation."""
