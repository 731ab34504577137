"""`Service`, the one entry point for agents. The command line and the MCP server are thin layers over it."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from types import TracebackType
from typing import TYPE_CHECKING, Any, Concatenate, Self

from lorelaw.agents.service.registry import COMMANDS, Command
from lorelaw.agents.service.roles import role_of_process
from lorelaw.agents.service.sessions.cache import RequestContext, SessionCache
from lorelaw.agents.service.story.request import is_about_story
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.contracts.resources import deep_recursion
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.io.data_dir import data_folder
from lorelaw.runtime.io.files import MAX_REQUEST_BYTES
from lorelaw.runtime.io.json_input import check_json, invalid, unquote
from lorelaw.runtime.store.interface import DATABASE_VARIABLE, Store
from lorelaw.runtime.store.sqlite import SqliteStore
from lorelaw.runtime.values import quoted

if TYPE_CHECKING:
    from lorelaw.agents.service.replies.lore import SettingText
    from lorelaw.agents.service.sessions.archive import Archive
    from lorelaw.agents.service.sessions.host_view import HostView
    from lorelaw.contracts.bundle import Bundle

Request = Mapping[str, Json] | None
# Callers index into replies as they would into parsed JSON, whose shapes contracts/replies.py gives.
Reply = dict[str, Any]


def _method(name: str) -> Callable[Concatenate["Service", ...], Reply]:
    """The method of `Service` that runs one command."""

    def method(self: "Service", request: Request = None, /, **fields: Json) -> Reply:
        return self.call(name, {**(request or {}), **{key.removesuffix("_"): it for key, it in fields.items()}})

    method.__name__ = method.__qualname__ = name
    method.__doc__ = COMMANDS[name].help
    return method


class Service:
    """lorelaw's sessions, as one role may use them.

    Each method takes its command's request as a mapping, as keywords (`as_` for `as`) or both. It returns the
    envelope's `data`, or raises `LorelawError`. A service may be shared between threads.

    `home` is the data directory. Without it, `$LORELAW_DATABASE` can name a PostgreSQL database for the sessions.
    `role` can only narrow `$LORELAW_ROLE`.
    """

    def __init__(
        self,
        home: str | os.PathLike[str] | None = None,
        role: str | None = None,
        *,
        store: Store | None = None,
        progress: Callable[[str, int, int], None] | None = None,
    ) -> None:
        folder = data_folder() if home is None else os.path.abspath(home)
        if store is None and home is None and os.environ.get(DATABASE_VARIABLE):
            from lorelaw.runtime.store.opening import open_store  # A commit to SQLite does not need it.

            store = open_store(folder)
        self._call = RequestContext(SessionCache(store or SqliteStore(folder), folder), role_of_process(role), progress)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        """Closes the store. A later call opens it again."""
        self._call.session_cache.close()

    @property
    def role(self) -> str:
        """Such as `host` or `player:heron`."""
        return str(self._call.role)

    def acting_as(self, role: str) -> Self:
        """This service in a narrower role."""
        import copy  # A commit does not need it.

        narrower = copy.copy(self)
        narrower._call = self._call._replace(role=self._call.role.narrowed(role))
        return narrower

    def commands(self) -> list[str]:
        """The commands that this role may use."""
        return [command for command in COMMANDS if self._call.role.may_use(command)]

    @deep_recursion()
    def rules(self, session: str) -> ir.Rules:
        """The rules that a session runs under."""
        with self._call.session(session) as live:
            return live.program.rules

    @deep_recursion()
    def bundle(self, session: str) -> "Bundle":
        """A session's whole game. Its worlds and lore hold secrets, so players and narrators may not have it."""
        self._call.role.require("bundle")
        with self._call.session(session) as live:
            return live.game.bundle

    def setting(self, session: str, language: str | None = None) -> "Sequence[SettingText]":
        """What lorelaw's own prompts quote of a session's world. It may change in any release."""
        from lorelaw.agents.service.replies.lore import setting_texts

        self._call.role.require("bundle")
        with self._call.session(session) as live:
            return setting_texts(self._call, live, language)

    def archive(self, session: str) -> "Archive":
        """Where lorelaw's own hosts keep a session's narration and their working data. It may change in any release."""
        from lorelaw.agents.service.sessions.archive import Archive

        self._call.role.require("archive")
        return Archive(self._call, session)

    def host_view(self, session: str) -> "HostView":
        """How lorelaw's own hosts read a session's whole state. It may change in any release."""
        from lorelaw.agents.service.sessions.host_view import HostView

        self._call.role.require("host_view")
        return HostView(self._call, session)

    @deep_recursion()
    def call(self, command: str, request: Json = None, *, problems: Sequence[Detail] = ()) -> Reply:
        """Runs a command by name. `problems` are those met in parsing the request, to be reported with any others."""
        if command not in COMMANDS:
            hint = nearest(command, self.commands(), "commands")
            raise LorelawError("INVALID_INPUT", f"There is no command `{printable(command)}`.", hint=hint)
        if command != "commit":  # A commit checks its request's shape first, and then the role.
            self._call.role.require(command)
        fields, found = _checked({} if request is None else unquote(request), problems)
        row = COMMANDS[command]
        handler, session_cache = row.load_handler(), self._call.session_cache
        if row.parses_itself:
            return session_cache.transactions.run(lambda: handler(self._call, fields, list(found)))
        parsed = _parsed(row, fields, found)
        return session_cache.transactions.run(lambda: _after_upgrading(self._call, handler, parsed))

    # Written out so that editors and type checkers know the methods.
    new = _method("new")
    commit = _method("commit")
    context = _method("context")
    preview = _method("preview")
    undo = _method("undo")
    view = _method("view")
    log = _method("log")
    status = _method("status")
    lookup = _method("lookup")
    recall = _method("recall")
    recap = _method("recap")
    screen = _method("screen")
    save = _method("save")
    load = _method("load")
    saves = _method("saves")
    delete_save = _method("delete-save")
    sessions = _method("sessions")
    delete_session = _method("delete-session")
    backup = _method("backup")
    export = _method("export")
    import_ = _method("import")
    migrate = _method("migrate")
    replay = _method("replay")
    guide = _method("guide")
    worlds = _method("worlds")
    schema = _method("schema")
    doctor = _method("doctor")


def _after_upgrading(call: RequestContext, handler: Callable[..., Reply], request: object) -> Reply:
    """Runs a command once an upgraded store has its indexes. A commit never waits for that: it may be a safe word."""
    if not call.session_cache.upgrade_checked and getattr(request, "session", None):
        from lorelaw.agents.service.sessions.feeds import finish_upgrade

        call.session_cache.upgrade_checked = True
        finish_upgrade(call.session_cache)
    return handler(call, request)


def _checked(request: Json, known: Sequence[Detail]) -> tuple[Mapping[str, Json], list[Detail]]:
    """Checks a request's size and encoding. Returns the request, and its problems as JSON."""
    if not isinstance(request, Mapping):
        message = f"A request is a JSON object, not {quoted(request) if not check_json(request) else 'that'}."
        raise LorelawError(
            "INVALID_INPUT", message, hint='Send {"session": …}. `schema --format COMMAND` has the rest.'
        )
    problems = list(dict.fromkeys([*known, *check_json(request)]))
    try:
        # A commit decides what a damaged text in its story means, since that must not block a safe word.
        size = len(
            _ENCODER.encode(request).encode(errors="replace" if all(map(is_about_story, problems)) else "strict")
        )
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


def _parsed(command: Command, fields: Mapping[str, Json], problems: list[Detail]) -> object:
    from lorelaw.contracts.validation import parse  # Importing pydantic takes longer than a whole commit.

    try:
        request = parse(command.request_model(), json.loads(_ENCODER.encode(fields)))
    except LorelawError as error:
        raise invalid("The request", [*problems, *error.details]) from None
    # What was sent as a JSON string has not been checked yet.
    if problems := problems or check_json(request.model_dump()):
        raise invalid("The request", problems)
    return request
