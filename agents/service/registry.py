"""The agents' commands, one row each. `Service`, the command line and the MCP tools are derived from these rows.

A row names its handler, request and reply instead of importing them, so that a process loads only the command that it
runs.
"""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from lorelaw.contracts.requests import Request

ALL_SEEING = frozenset({"host", "gm", "admin"})
"""The roles that see the whole state."""
EVERYONE = ALL_SEEING | {"player", "narrator"}


class Command(NamedTuple):
    """One command of the service."""

    name: str
    help: str
    handler: str
    """`module:function` within `lorelaw.agents.service.commands`."""
    request: str
    """A model in `contracts/requests.py`."""
    reply: str
    """A type in `contracts/replies.py`."""
    roles: frozenset[str] = ALL_SEEING
    writes: bool = False
    """Whether it changes more of the store than its caches, or writes a file that outlasts it."""
    arguments: tuple[str, ...] = ("session",)
    """The fields of the request that the command line takes by position."""
    tool: str | None = None
    """The MCP tool that offers it, if one does."""
    parses_itself: bool = False
    """Whether the handler takes the request as raw JSON, because the game's hooks add fields to it."""

    def load_handler(self) -> Callable[..., dict[str, Any]]:
        module, _, function = self.handler.partition(":")
        handler: Callable[..., dict[str, Any]] = getattr(import_module(f"{__package__}.commands.{module}"), function)
        return handler

    def request_model(self) -> "type[Request]":
        model: type[Request] = getattr(import_module("lorelaw.contracts.requests"), self.request)
        return model

    def reply_type(self) -> object:
        return getattr(import_module("lorelaw.contracts.replies"), self.reply)


# fmt: off
_ROWS = (
    Command("new", "Start a session of a game.", "new:new", "New", "NewReply",
            writes=True, arguments=("game",), tool="new"),
    Command("commit", "Play turns, all or nothing.", "commit:commit", "Commit", "CommitReply",
            roles=ALL_SEEING | {"player"}, writes=True, tool="commit", parses_itself=True),
    Command("context", "Get what the next turn needs.", "view:context", "Context", "ContextReply",
            roles=EVERYONE, tool="context"),
    Command("preview", "See what a commit would do.", "commit:preview", "Preview", "PreviewReply",
            tool="preview", parses_itself=True),
    Command("undo", "Take back the last turn.", "commit:undo", "Undo", "UndoReply",
            writes=True, tool="undo"),
    Command("view", "See everything that one participant sees.", "view:view", "View", "ViewReply",
            roles=EVERYONE, tool="view"),
    Command("log", "List what one participant saw, was told and did.", "view:log", "Log", "LogReply",
            roles=EVERYONE, tool="log"),
    Command("status", "Tell a player how things stand.", "view:status", "Status", "StatusReply",
            roles=EVERYONE, tool="status"),
    Command("lookup", "Search entities and lore.", "search:lookup", "Lookup", "LookupReply",
            roles=EVERYONE, arguments=("session", "query"), tool="search"),
    Command("recall", "Search past turns.", "search:recall", "Recall", "RecallReply",
            roles=EVERYONE, arguments=("session", "query"), tool="search"),
    Command("recap", "Read the story so far, to resume it.", "recap:recap", "Recap", "RecapReply",
            roles=EVERYONE, tool="search"),
    Command("screen", "Check narration for secrets and leaked mechanics.", "screen:screen", "Screen", "ScreenReply",
            tool="screen"),
    Command("save", "Save a session in a slot.", "saves:save", "Save", "SaveReply",
            writes=True, arguments=("session", "slot"), tool="saves"),
    Command("load", "Fork a new session from a save.", "saves:load", "Load", "LoadReply",
            writes=True, arguments=("slot",), tool="saves"),
    Command("saves", "List the saves.", "saves:saves", "Saves", "SavesReply",
            arguments=(), tool="saves"),
    Command("delete-save", "Delete a save.", "saves:delete_save", "DeleteSave", "DeleteSaveReply",
            writes=True, arguments=("slot",), tool="saves"),
    Command("sessions", "List the sessions.", "saves:sessions", "Sessions", "SessionsReply",
            arguments=(), tool="saves"),
    Command("delete-session", "Delete a session, and erase what was said in it.", "housekeeping:delete_session",
            "DeleteSession", "DeleteSessionReply", roles=ALL_SEEING - {"gm"}, writes=True),
    Command("backup", "Copy the whole store to one file.", "housekeeping:backup", "Backup", "BackupReply",
            writes=True, arguments=("file",)),
    Command("export", "Write a session to one file.", "export_import:export", "Export", "ExportReply",
            writes=True, arguments=("session", "output")),
    Command("import", "Start a session from an exported file.", "export_import:import_", "Import", "ImportReply",
            writes=True, arguments=("file",)),
    Command("migrate", "Move a session to a newer version of its game.", "migrate:migrate", "Migrate", "MigrateReply",
            writes=True, arguments=("session", "game")),
    Command("replay", "Play the log again, and confirm the stored state.", "export_import:replay", "Replay",
            "ReplayReply", tool="saves"),
    Command("guide", "Tell a newcomer how to play.", "new:guide", "Guide", "GuideReply",
            roles=EVERYONE, arguments=("subject",), tool="describe"),
    Command("worlds", "List a game's worlds.", "new:worlds", "Worlds", "WorldsReply",
            roles=EVERYONE, arguments=("game", "query"), tool="describe"),
    Command("schema", "Describe a game's events, or a format.", "schema:schema", "Schema", "SchemaReply",
            roles=EVERYONE, arguments=("subject",), tool="describe"),
    Command("doctor", "Check the installation.", "doctor:doctor", "Doctor", "DoctorReply",
            roles=EVERYONE, arguments=(), tool="describe"),
)
# fmt: on

COMMANDS = {command.name: command for command in _ROWS}
