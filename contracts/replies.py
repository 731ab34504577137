"""What each agent command returns: the `data` of its envelope.

mypy holds the handlers to these types, and `schema --format COMMAND-reply` publishes them. A later release may add
keys. Modules that a `commit` loads import this one only for type checking, so it costs a commit no time.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict  # Before Python 3.12, pydantic reads only this one.

Object = Mapping[str, object]
Lines = Sequence[str]


@with_config(ConfigDict(use_attribute_docstrings=True))
class _Documented(TypedDict):
    pass


class Heading(_Documented):
    """How every reply about a session starts."""

    session: str
    revision: int
    """It grows with every change, an undo included."""
    turn: int


# What happened in one entry of the log.


class Appeared(_Documented):
    """An entity that came into sight."""

    appeared: str
    kind: str


class Vanished(_Documented):
    """An entity that went out of sight."""

    vanished: str
    kind: str


Changed = TypedDict("Changed", {"place": str, "from": NotRequired[object], "to": NotRequired[object]})
Change = Appeared | Vanished | Changed


class Roll(_Documented):
    """A random draw."""

    rule: str
    roll: str
    result: object


class Told(_Documented):
    """What a `reveal` told."""

    what: str
    value: object
    to: NotRequired[Literal["everyone"] | Sequence[str]]
    """Only for the game master."""


class _EntryReport(_Documented):
    turn: int
    kind: NotRequired[str]
    """Only for the game master, and only if the entry is not a turn of the story."""
    fired: NotRequired[Sequence[str]]
    """The reactions that ran. Only for the game master."""
    unsettled: NotRequired[bool]
    """A safe word's reactions exceeded a limit, and were left out."""
    rolls: NotRequired[Sequence[Roll]]
    did: NotRequired[Sequence[Object]]
    """The reader's own events. Not for the game master."""
    changes: NotRequired[Sequence[Change]]
    more_changes: NotRequired[int]
    """How many changes did not fit."""
    told: NotRequired[Sequence[Told]]


class TurnReport(_EntryReport):
    """What the caller learns of one turn. Empty parts are left out."""

    events: NotRequired[Sequence[str]]
    """The events' names. Only for the game master."""
    changed: NotRequired[Object]
    """In a lean reply, in place of `changes`: the new value of each place, unless the request itself gave it."""


class Rewind(_Documented):
    """That the story went back."""

    by: Literal["undo", "replace", "load", "import"]
    turn: int
    revision: int


class GameMasterNotes(_Documented, total=False):
    """The parts of a log entry that only the game master reads."""

    role: str
    summary: str
    reason: str
    beside_events: Object
    events: Sequence[Object]
    stop_play: bool
    """A safe word changed nothing, because it named an entity that does not exist."""


class Story(_Documented, total=False):
    """What was said and told in one entry. A player reads their own texts, and the game master everyone's by id."""

    said: str | Mapping[str, str]
    narration: str | Mapping[str, str]


class LogEntry(_EntryReport, GameMasterNotes, Story):
    """One entry of the log, as one participant knows it. Empty parts are left out."""

    revision: NotRequired[int]
    receipt: NotRequired[Lines]
    rewind: NotRequired[Rewind]


# The context of the next turn.


class View(_Documented):
    """What is in sight, in the shape of a world."""

    entities: Mapping[str, Mapping[str, Object]]
    """By kind, then by id: the fields."""
    state: Object
    """The globals' values, and the tables' rows."""


class RecentTurn(_Documented):
    """The summary of a recent turn."""

    turn: int
    summary: str
    by: NotRequired[str]
    """The role of the player who wrote it."""


class ContextSections(_Documented, total=False):
    """The parts of a context that share its budget of bytes."""

    players: Sequence[str]
    reminders: Lines
    beside_events: Lines
    """The parameters of the game's hooks."""
    events: Lines
    """The signatures of the usable events."""
    event_names: str
    """In a large game: the names of the usable events, separated by spaces."""
    due: Lines
    ids: Mapping[str, Sequence[str]]
    not_now: Lines
    """The events that would be refused whatever their arguments, with the reason."""
    brief: Lines
    status: Lines
    recent: Sequence[RecentTurn]
    lore: Lines
    """In a full or a lean context: the lore that the last turns mentioned."""
    world: View
    left_out: Mapping[str, int | str]
    """How many items of each part did not fit, and a `note` on where to find them."""


class LeanContext(ContextSections, total=False):
    """A context without what would be repeated in every turn. Empty parts are left out."""

    since: int
    """If present, the other parts hold only what is new or different since this revision. `safety` is always whole."""
    safety: Lines
    """Every pause and boundary in force."""
    gone: Lines
    """The beginnings of the lines that no longer hold."""
    changed: Object
    """The new value of each place that was changed since `since`, other than by this request."""
    template: Object
    """A commit that lacks only its events."""
    skip: Object
    """A turn that lets time pass."""
    names: Mapping[str, Lines]
    """By gender, names from the world's pools that nobody has."""
    twists: Lines
    unsaved: int
    """How many turns no save holds."""


class ContextReply(Heading, LeanContext):
    """What the next turn needs. Empty parts are left out, and so are the lean parts unless they were asked for."""

    language: str
    footer: str
    next_request_id: NotRequired[str]


class Opener(Heading):
    """How a reply starts if it leaves a session ready for its next turn."""

    next_request_id: str


class Closer(_Documented):
    """How a reply ends if it leaves a session ready for its next turn."""

    footer: str
    context: ContextReply | LeanContext


# Playing.


class Skipped(_Documented):
    """A meta event that could not be applied again."""

    event: Object
    code: str
    message: str


class Reapplied(_Documented, total=False):
    """The meta events that were applied again after a rewind, and those that could not be."""

    reapplied: Sequence[Object]
    skipped: Sequence[Skipped]


class TookBack(_Documented):
    """The turn that was undone."""

    turn: int
    events: Sequence[str]


class Undone(Reapplied, total=False):
    """What an undo did."""

    took_back: TookBack


class Unplayed(_Documented):
    """The turns that were left out because an earlier one rolled dice."""

    turns: Sequence[str]
    why: str


class Unseen(_Documented):
    """The ids in a safe word that its sender does not see."""

    ids: Sequence[str]
    why: str


class SentSince(_Documented):
    """The sender's later meta events, which may have lifted a safe word."""

    events: Sequence[str]
    why: str


class NotKept(_Documented):
    """Words or narration that a commit did not store."""

    path: str
    why: str


class StoryRemarks(_Documented, total=False):
    """What a reply adds about the story that came with its request."""

    not_kept: Sequence[NotKept]


class SafeWordRemarks(StoryRemarks, total=False):
    """What a reply adds about a safe word."""

    replaced: Object
    """The arguments that were changed so that the safe word could take effect."""
    unseen: Unseen
    stop_play: bool
    not_applied_in: Sequence[str]
    """The sessions of the family that lack the sender or the event."""


class RetryRemarks(_Documented, total=False):
    """What a reply adds when its request is a retry."""

    undone: bool
    """What this request played has since been taken back, in whole or in part."""
    sent_since: SentSince


class Receipts(_Documented, total=False):
    """What a lean reply adds for the game master of several players."""

    receipts: Mapping[str, Lines]
    """By player: the lines that are safe to show to that player. One who noticed nothing is left out."""


class CommitReply(Opener, Undone, Receipts, SafeWordRemarks, RetryRemarks):
    """What the turns did, and the context of the next one."""

    turns: Sequence[TurnReport]
    unplayed: NotRequired[Unplayed]
    receipt: Lines
    """Lines that are safe to show to the calling player, the only player, or else the whole table."""
    footer: str
    context: ContextReply | LeanContext
    """One that is not lean is empty only after a safe word, if the game's own lines exceed a limit."""


class PreviewReply(Heading, Undone):
    """What a commit would do."""

    preview: Literal[True]
    stopped: NotRequired[str]
    """Why the preview ends early: a proposed event rolls dice."""
    turns: Sequence[TurnReport]
    reminders: Lines
    due: Lines


class UndoReply(Opener, Undone, Closer):
    """What was taken back, and the context of the next turn."""


# Reading a session.

_As = TypedDict("_As", {"as": str})
_For = TypedDict("_For", {"for": Sequence[str]})


class Paged(_Documented):
    """Which page a list is."""

    page: int
    more: bool
    """Whether there is a next page."""


class ViewReply(Heading, _As):
    """Everything that one participant sees."""

    members: NotRequired[Sequence[str]]
    """For a group, those whose views it is the intersection of."""
    view: View


class LogOpening(_Documented, total=False):
    """On the last page of a log: how the start was narrated."""

    opening: Story


class LogReply(Heading, _As, Paged, LogOpening):
    """A page of one participant's log, oldest entry first."""

    entries: Sequence[LogEntry]
    rewound: NotRequired[bool]
    """The story has gone back since `since`, so this is the whole log, and replaces what the caller holds."""


class Debug(_Documented):
    """The raw facts behind a status."""

    game: str
    version: str
    unproved: bool
    role: str
    language: str
    view: View


class StatusReply(Heading, _As):
    """How things stand, as lines for a player."""

    footer: str
    lines: Lines
    debug: NotRequired[Debug]


class Match(_Documented):
    """An entity, or an entry of lore. A search without words gives only `kind`, `id` and `name`."""

    kind: str
    """The entity's kind, or `lore`."""
    id: NotRequired[str]
    name: str
    fields: NotRequired[Object]
    rows: NotRequired[Mapping[str, Sequence[Sequence[object]]]]
    """By table: the rows in sight that have this entity as a key."""
    text: NotRequired[str]


class Counted(Paged):
    """Which page of a search's results a list is."""

    total: int


class LookupReply(Heading, _As, Counted):
    """The entities and lore that match, best first."""

    results: Sequence[Match]


class RecallReply(Heading, _As, Counted):
    """The entries of the log that match, best first."""

    results: Sequence[LogEntry]


class RecapReply(Heading, _As):
    """The story so far, oldest turn first: a line for each turn, and for the last three what was said and told."""

    recap: Lines
    more: bool
    """Whether earlier turns did not fit. `recall` finds them."""


class Finding(_Documented):
    """Something that narration must not contain."""

    kind: str
    found: str
    """The word, or for a secret the place that holds it."""
    hint: str


class ScreenReply(Heading, _For):
    """What is wrong with some narration."""

    clean: bool
    findings: Sequence[Finding]


# Starting a game.


class GameVersion(_Documented):
    """A game's name and version."""

    name: str
    version: str


class Opening(_Documented, total=False):
    """How a new session starts."""

    world: str
    title: str
    mode: str
    name: str
    text: str
    choices: Lines
    seed: int


class Waived(_Documented):
    """A claim that fails, but that does not stop a bundle of format 1 from playing."""

    claim: str
    verdict: str
    message: str


class Warnings(_Documented, total=False):
    """The claims that were waived."""

    warnings: Sequence[Waived]


class UnusedExclusions(_Documented, total=False):
    """The excluded tags and worlds that the game does not have."""

    unused_exclusions: Sequence[str]


class NotCarriedOver(_Documented, total=False):
    """The parts of a character card that its world does not have."""

    not_carried_over: Sequence[str]


class NewReply(Opener, UnusedExclusions, NotCarriedOver, Warnings, Closer):
    """The new session, its opening, and the context of its first turn."""

    game: GameVersion
    player: str | None
    opening: Opening


class ModeListing(_Documented):
    """A way to play a world."""

    title: str
    summary: str


class WorldListing(_Documented):
    """A world, and what `new` lets a player choose in it. Empty parts are left out."""

    name: str
    title: NotRequired[str]
    summary: NotRequired[str]
    tags: NotRequired[Sequence[str]]
    can_exclude: NotRequired[Sequence[str]]
    """Its content tags."""
    players: NotRequired[Sequence[int]]
    """The numbers of players that it takes, if it says."""
    modes: NotRequired[Mapping[str, ModeListing]]
    openings: NotRequired[Sequence[str]]
    npc_genders: NotRequired[Sequence[str]]
    character: NotRequired[Mapping[str, str]]
    """The keys that `character` takes, each with its type in words."""
    preferences: NotRequired[Mapping[str, str]]


class WorldsReply(_Documented):
    """A game's worlds."""

    game: str
    about: str
    languages: Sequence[str]
    worlds: Sequence[WorldListing]


class PlayerEvent(_Documented):
    """An event that only a player can send."""

    event: str
    name: str
    about: str


class GameGuide(_Documented):
    """How one game is played."""

    game: str
    lines: Lines
    only_you_can: Sequence[PlayerEvent]


class GameList(_Documented):
    """The bundled games, each with its description."""

    games: Mapping[str, str]
    next: str


GuideReply = GameGuide | GameList


# Saves, exports and migrations.


class SessionSummary(Heading):
    """A session, and the game that it plays."""

    game: str
    version: str
    world: str | None


class SaveReply(SessionSummary):
    """A save."""

    slot: str
    saved: str
    """When it was made."""
    note: str


class LoadReply(Opener, Reapplied, Closer):
    """The session that was forked from a save."""

    forked_from: str | None


class SavesReply(Paged):
    """A page of the saves, latest first."""

    saves: Sequence[SaveReply]


class DeleteSaveReply(_Documented):
    """The save that was deleted."""

    deleted: SaveReply


class Kept(_Documented):
    """The forks, imports and saves of a deleted session. Each keeps the turns that it shares with that session."""

    sessions: Sequence[str]
    saves: Sequence[str]


class DeleteSessionReply(_Documented):
    """The session that was deleted."""

    deleted: SessionSummary
    kept: Kept


class BackupReply(_Documented):
    """The file that was written."""

    file: str
    bytes: int


class SessionListing(SessionSummary):
    """A stored session."""

    language: str
    created: str
    updated: str
    forked_from: str | None
    unproved: bool


class SessionsReply(Paged):
    """A page of the sessions, latest first."""

    sessions: Sequence[SessionListing]


class ExportReply(Heading, Reapplied):
    """The file that was written."""

    file: str
    bytes: int


class ImportReply(Opener, Warnings, Reapplied, Closer):
    """The session that was started from a file."""

    entries: int
    not_applied_in: NotRequired[Sequence[str]]
    """The sessions of the family that could not be given a safe word from the file."""


class Dropped(_Documented):
    """A name that the newer rules lack, and how many values were lost with it."""

    name: str
    values: int


_Versions = TypedDict("_Versions", {"from": str, "to": str})


class MigrationReport(_Versions):
    """What a migration changes."""

    renamed: Sequence[str]
    added: Sequence[str]
    dropped: Sequence[Dropped]


class MigrateReply(Heading, MigrationReport):
    """What a migration changed, or would change. The optional keys come only if `migrated` is true."""

    migrated: bool
    next_request_id: NotRequired[str]
    backup: NotRequired[str]
    """The slot that holds the session as it was."""
    footer: NotRequired[str]
    context: NotRequired[ContextReply | LeanContext]


class ReplayReply(Heading):
    """Confirmation that the log leads to the stored state."""

    entries: int
    matches: Literal[True]
    state_sha256: str


# Describing a game, a format or the installation.


class EventMarks(_Documented, total=False):
    """An event's modifiers. Those that are false are left out."""

    meta: bool
    unblockable: bool
    confirmed: bool


class EventSchema(EventMarks):
    """What an event is for, what refuses it, and the JSON Schema of a proposal of it."""

    signature: str
    doc: str
    by: str
    refusals: Lines
    schema: Object


class GameSchema(_Documented):
    """The events of a game that the caller may send."""

    game: str
    version: str
    beside_events: Object
    events: Mapping[str, EventSchema]


class BriefEvent(_Documented):
    """An event's signature and purpose on one line, and what refuses it."""

    event: str
    refusals: Lines


class LeanGameSchema(_Documented):
    """The events of a game that the caller may send, without JSON Schema."""

    game: str
    events: Sequence[BriefEvent]


class FormatSchema(_Documented):
    """The JSON Schema of one format."""

    format: str
    schema: Object


class FormatList(_Documented):
    """The names of the formats."""

    formats: Sequence[str]
    next: str


SchemaReply = GameSchema | LeanGameSchema | FormatSchema | FormatList


class Check(_Documented):
    """One thing that `doctor` examined."""

    check: str
    ok: bool
    found: str


class DoctorReply(_Documented):
    """The state of the installation."""

    version: str
    home: str
    input_folder: str
    checks: Sequence[Check]
