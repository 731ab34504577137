"""The service's commands at a table: which are served, which fields a request may have, and whose session it means."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, cast

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.prompts.briefing import Briefing, briefing
from lorelaw.agents.server import saves
from lorelaw.agents.server.pausing import commit_or_pause
from lorelaw.agents.server.renumber import Renumbering
from lorelaw.agents.server.seats import Seat
from lorelaw.agents.service.commands.recap import recap
from lorelaw.agents.service.registry import COMMANDS
from lorelaw.agents.service.roles import ASK_THE_HOST
from lorelaw.agents.service.service import Reply
from lorelaw.compiler.sources import bundled_games
from lorelaw.contracts import requests
from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.contracts.numbers import whole_number
from lorelaw.contracts.resources import deep_recursion
from lorelaw.contracts.validation import parse
from lorelaw.runtime.io.json_input import invalid

_Fields = dict[str, Json]

NOT_SERVED = frozenset(
    {"new", "worlds", "sessions", "delete-session", "backup", "export", "import", "migrate", "doctor"}
)
"""The commands that name a file or concern more than one table."""

# fmt: off
ALLOWED_FIELDS = frozenset({
    "as", "budget", "confirm", "depth", "encoding_check", "events", "format", "kind", "known", "language",
    "last_narration", "lean", "narration", "note", "overwrite", "page", "pass", "query", "reason", "replaces_turn",
    "request_id", "revision", "said", "since", "slot", "summary", "text", "turns",
})
"""A field that is in neither this set nor the next is refused, so that a new one is never served by accident."""
# fmt: on
BOUND_FIELDS = frozenset({"session", "subject", "game"})
"""The server fills these in. A request may only repeat what they are."""


def run_command(seat: Seat, command: str, request: Mapping[str, Json], problems: Sequence[Detail] = ()) -> Reply:
    """`problems` are those met in parsing the request."""
    try:
        return _run(seat, command, request, problems)
    except LorelawError as error:
        if command not in ("undo", "load") or error.code != "FORBIDDEN" or not _is_for_the_host(seat, error):
            raise
        hint = "Use `propose`: the table goes back once the players have agreed."
        raise LorelawError(error.code, error.message, path=error.details[0].path, hint=hint) from None


def _is_for_the_host(seat: Seat, error: LorelawError) -> bool:
    """Whether only the role stands in the way. The service then says to ask the host, who has no seat."""
    return seat.role.name == "player" or error.details[0].hint == ASK_THE_HOST


def _run(seat: Seat, command: str, request: Mapping[str, Json], problems: Sequence[Detail]) -> Reply:
    if command not in SERVED and command != "prompt":
        raise seat.role.forbidden(f"use `{printable(command)}` at a table", hint="The host can, on the command line.")
    if command != "commit":  # A commit that cannot be sent must still say whether to stop play.
        seat.role.require(command)
        if problems:
            raise invalid("The request", list(problems))
    fields = _bound(seat, command, request)
    if seat.role.viewer and (since := whole_number(fields.get("since"))) is not None and since >= 0:
        fields["since"] = seat.held.revisions.original(min(since, seat.revision), seat.record.revision)
    if command == "commit":
        return seat.renumbered(commit_or_pause(seat, fields, problems), _words(seat, fields))
    if command in _SPECIAL:
        return _SPECIAL[command](seat, fields)
    reply = seat.service.call(command, {**fields, "session": seat.record.session})
    if COMMANDS[command].writes:
        seat.refresh()
    return seat.renumbered(reply, _words(seat, fields))


def declared_fields(command: str) -> set[str]:
    model = Briefing if command == "prompt" else COMMANDS[command].request_model()
    return {field.alias or name for name, field in model.model_fields.items()}


def _bound(seat: Seat, command: str, request: Mapping[str, Json]) -> _Fields:
    """The request without the fields that the server fills in. The command itself refuses keys that it lacks."""
    record, fields = seat.record, dict(request)
    for key in {"session", *declared_fields(command)}.intersection(request) - ALLOWED_FIELDS:
        own = (record.id, record.session, *([] if key == "session" else [record.game]))
        if fields.pop(key) not in (None, "", *(own if key in BOUND_FIELDS else ())):
            what = "name anything but its own table" if key in BOUND_FIELDS else f"send `{key}` to a server"
            raise seat.role.forbidden(what, path=key, hint=f"Leave out `{key}`.")
    return fields


def _words(seat: Seat, fields: _Fields) -> Translator:
    with suppress(LorelawError):  # A safe word is stored whatever its `language` is.
        if isinstance(language := fields.get("language"), str):
            return seat.opened.words(language)
    return seat.opened.words()


def _guide(seat: Seat, fields: _Fields) -> Reply:
    return seat.service.call("guide", {**fields, "subject": seat.record.session})


def _schema(seat: Seat, fields: _Fields) -> Reply:
    """Players may read the events of a bundled game, as they may on the command line."""
    record = seat.record
    is_bundled = record.game in bundled_games() and record.game not in seat.tables.settings.games
    return seat.service.call(
        "schema", {**fields, "subject": record.game if seat.role.viewer and is_bundled else record.session}
    )


@deep_recursion()
def _recap(seat: Seat, fields: _Fields) -> Reply:
    """Its lines name turns, so its entries are renumbered before they are worded."""
    request = parse(requests.Recap, {**fields, "session": seat.record.session})
    while True:
        own = Renumbering(seat.held, _words(seat, fields))
        reply = recap(seat.service.caller, request, cast("Callable[[Any], Any]", own.entry))
        if reply["revision"] <= seat.record.revision:
            return own.reply(reply)
        seat.refresh()


def _prompt(seat: Seat, fields: _Fields) -> Reply:
    request = parse(Briefing, {**fields, "subject": seat.record.session})
    reply = briefing(seat.service, seat.tables.sessions.home, request)
    return {key: reply[key] for key in ("game", "pass", "text")}  # The other keys name files.


_SPECIAL: dict[str, Callable[[Seat, _Fields], Reply]] = {
    "guide": _guide,
    "schema": _schema,
    "prompt": _prompt,
    "recap": _recap,
    "save": saves.save,
    "load": saves.load,
    "saves": saves.saves,
    "delete-save": saves.delete_save,
}
# fmt: off
SERVED = tuple(name for name in COMMANDS if name in {
    "commit", "context", "preview", "undo", "view", "log", "status", "lookup", "recall", "screen", "replay", *_SPECIAL,
})
# fmt: on
