"""The one object that agents call. The command line, the MCP server and the Python API are thin over it."""

import copy
import json
import os
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from lorelaw.agents.service.roles import role_of_process
from lorelaw.agents.service.sessions.cache import RequestContext, SessionCache
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.contracts.resources import deep_recursion
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.io.data_dir import data_directory
from lorelaw.runtime.io.files import MAX_REQUEST_BYTES
from lorelaw.runtime.io.json_input import check_json, invalid, unquote
from lorelaw.runtime.store.interface import Store
from lorelaw.runtime.store.sqlite import SqliteStore
from lorelaw.runtime.values import quoted

Request = Mapping[str, Json] | None
# Callers index into replies as they would into parsed JSON, whose shapes docs/protocol.md gives.
Reply = dict[str, Any]

# Each command's `module:function`, imported when it is first used.
_HANDLERS = {
    "new": "commands.new:new",
    "worlds": "commands.new:worlds",
    "guide": "commands.new:guide",
    "commit": "commands.commit:commit",
    "preview": "commands.commit:preview",
    "undo": "commands.commit:undo",
    "context": "commands.view:context",
    "view": "commands.view:view",
    "log": "commands.view:log",
    "status": "commands.view:status",
    "lookup": "commands.search:lookup",
    "recall": "commands.search:recall",
    "screen": "commands.screen:screen",
    "save": "commands.saves:save",
    "load": "commands.saves:load",
    "saves": "commands.saves:saves",
    "delete-save": "commands.saves:delete_save",
    "sessions": "commands.saves:sessions",
    "replay": "commands.export_import:replay",
    "export": "commands.export_import:export",
    "import": "commands.export_import:import_",
    "migrate": "commands.migrate:migrate",
    "schema": "commands.schema:schema",
    "doctor": "commands.doctor:doctor",
}


class Service:
    """lorelaw's sessions, as one role may use them.

    Each method takes its command's request as a mapping, as keywords (`as_` for `as`) or both. It returns the
    envelope's `data`, or raises `LorelawError`. A service may be shared between threads.

    `home` is the data directory, and `role` can only narrow `$LORELAW_ROLE`.
    """

    def __init__(
        self, home: str | os.PathLike[str] | None = None, role: str | None = None, *, store: Store | None = None
    ) -> None:
        folder = data_directory() if home is None else Path(home).absolute()
        self._call = RequestContext(SessionCache(store or SqliteStore(folder), folder), role_of_process(role))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        """Lets go of the store. A later call opens it again."""
        self._call.session_cache.close()

    @property
    def role(self) -> str:
        """Such as `host` or `player:heron`."""
        return str(self._call.role)

    def acting_as(self, role: str) -> Self:
        """This service in a narrower role."""
        narrower = copy.copy(self)
        narrower._call = self._call._replace(role=self._call.role.narrowed(role))
        return narrower

    def commands(self) -> list[str]:
        """The commands that this role may use."""
        return [command for command in _HANDLERS if self._call.role.may_use(command)]

    @deep_recursion()
    def rules(self, session: str) -> ir.Rules:
        """The rules that a session runs under."""
        with self._call.session(session) as live:
            return live.program.rules

    @deep_recursion()
    def bundle(self, session: str) -> Bundle:
        """A session's whole game. Its worlds and lore hold secrets, so players and narrators may not have it."""
        self._call.role.require("bundle")
        with self._call.session(session) as live:
            return live.game.bundle

    @deep_recursion()
    def call(self, command: str, request: Json = None, *, problems: Sequence[Detail] = ()) -> Reply:
        """Runs a command by name. `problems` are those met in parsing the request, to be reported with any others."""
        if command not in _HANDLERS:
            hint = nearest(command, self.commands(), "commands")
            raise LorelawError("INVALID_INPUT", f"There is no command `{printable(command)}`.", hint=hint)
        if command != "commit":  # whose shape is judged before its authority
            self._call.role.require(command)
        fields, found = _checked({} if request is None else unquote(request), problems)
        module, _, function = _HANDLERS[command].partition(":")
        handler = getattr(import_module(f"lorelaw.agents.service.{module}"), function)
        if command in ("commit", "preview"):
            reply: Reply = handler(self._call, fields, found)
        else:
            reply = handler(self._call, _parsed(command, fields, found))
        return reply

    def _send(self, command: str, request: Request, fields: Mapping[str, Json]) -> Reply:
        return self.call(command, {**(request or {}), **{key.removesuffix("_"): it for key, it in fields.items()}})

    def new(self, request: Request = None, /, **fields: Json) -> Reply:
        """Starts a session of a game."""
        return self._send("new", request, fields)

    def worlds(self, request: Request = None, /, **fields: Json) -> Reply:
        """Lists a game's worlds."""
        return self._send("worlds", request, fields)

    def guide(self, request: Request = None, /, **fields: Json) -> Reply:
        """Tells a newcomer how to play."""
        return self._send("guide", request, fields)

    def commit(self, request: Request = None, /, **fields: Json) -> Reply:
        """Plays turns, all or nothing."""
        return self._send("commit", request, fields)

    def preview(self, request: Request = None, /, **fields: Json) -> Reply:
        """Shows what a commit would do, and stores nothing."""
        return self._send("preview", request, fields)

    def undo(self, request: Request = None, /, **fields: Json) -> Reply:
        """Takes back the last turn."""
        return self._send("undo", request, fields)

    def context(self, request: Request = None, /, **fields: Json) -> Reply:
        """Gives what the next turn needs."""
        return self._send("context", request, fields)

    def view(self, request: Request = None, /, **fields: Json) -> Reply:
        """Shows everything that one participant sees."""
        return self._send("view", request, fields)

    def log(self, request: Request = None, /, **fields: Json) -> Reply:
        """Lists what one participant saw change, was told and did."""
        return self._send("log", request, fields)

    def status(self, request: Request = None, /, **fields: Json) -> Reply:
        """Tells a player how things stand."""
        return self._send("status", request, fields)

    def lookup(self, request: Request = None, /, **fields: Json) -> Reply:
        """Searches entities and lore."""
        return self._send("lookup", request, fields)

    def recall(self, request: Request = None, /, **fields: Json) -> Reply:
        """Searches past turns."""
        return self._send("recall", request, fields)

    def screen(self, request: Request = None, /, **fields: Json) -> Reply:
        """Checks narration for secrets and leaked mechanics."""
        return self._send("screen", request, fields)

    def save(self, request: Request = None, /, **fields: Json) -> Reply:
        """Saves a session in a slot."""
        return self._send("save", request, fields)

    def load(self, request: Request = None, /, **fields: Json) -> Reply:
        """Forks a new session from a save."""
        return self._send("load", request, fields)

    def saves(self, request: Request = None, /, **fields: Json) -> Reply:
        """Lists the saves."""
        return self._send("saves", request, fields)

    def delete_save(self, request: Request = None, /, **fields: Json) -> Reply:
        """Deletes a save."""
        return self._send("delete-save", request, fields)

    def sessions(self, request: Request = None, /, **fields: Json) -> Reply:
        """Lists the sessions."""
        return self._send("sessions", request, fields)

    def replay(self, request: Request = None, /, **fields: Json) -> Reply:
        """Plays the log again, and confirms the stored state."""
        return self._send("replay", request, fields)

    def export(self, request: Request = None, /, **fields: Json) -> Reply:
        """Writes a session or a save to one file."""
        return self._send("export", request, fields)

    def import_(self, request: Request = None, /, **fields: Json) -> Reply:
        """Starts a session from an exported file."""
        return self._send("import", request, fields)

    def migrate(self, request: Request = None, /, **fields: Json) -> Reply:
        """Moves a session to a newer version of its game."""
        return self._send("migrate", request, fields)

    def schema(self, request: Request = None, /, **fields: Json) -> Reply:
        """Describes a game's events, or one of lorelaw's formats."""
        return self._send("schema", request, fields)

    def doctor(self, request: Request = None, /, **fields: Json) -> Reply:
        """Checks the installation."""
        return self._send("doctor", request, fields)


def _checked(request: Json, known: Sequence[Detail]) -> tuple[Mapping[str, Json], list[Detail]]:
    """A request that is within the limits, and what is wrong with it as JSON."""
    if not isinstance(request, Mapping):
        message = f"A request is a JSON object, not {quoted(request) if not check_json(request) else 'that'}."
        raise LorelawError(
            "INVALID_INPUT", message, hint='Send {"session": …}. `schema --format COMMAND` has the rest.'
        )
    problems = list(dict.fromkeys([*known, *check_json(request)]))
    try:
        size = len(_ENCODER.encode(request).encode())
    except (TypeError, ValueError):  # It is not JSON at all, as `problems` says.
        raise invalid("The request", problems) from None
    if size > MAX_REQUEST_BYTES:
        raise LorelawError("LIMIT_EXCEEDED", "The request is larger than 1 MiB.", hint="Keep it within 1 MiB.")
    if request.get("encoding_check") not in (None, "汉字"):
        hint = "Write the request to a UTF-8 file and give its path to --input, or escape text as \\u6c49\\u5b57."
        problems.append(Detail("encoding_check", "The text of this request was garbled on its way here.", hint))
    return request, problems


def _as_dict(value: object) -> dict[object, object]:
    if not isinstance(value, Mapping):
        raise TypeError
    return dict(value)


_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_dict, check_circular=False)


def _parsed(command: str, fields: Mapping[str, Json], problems: list[Detail]) -> object:
    from lorelaw.contracts.requests import REQUESTS
    from lorelaw.contracts.validation import parse  # Importing pydantic takes longer than a whole commit.

    try:
        request = parse(REQUESTS[command], json.loads(_ENCODER.encode(fields)))
    except LorelawError as error:
        raise invalid("The request", [*problems, *error.details]) from None
    # What was sent as a JSON string has not been checked yet.
    if problems := problems or check_json(request.model_dump()):
        raise invalid("The request", problems)
    return request
