"""The API's routes, one row each. Those of the service's commands are derived from its registry."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lorelaw.agents.server import choosing, going_back, hosting, model_turns, pausing, screens, talk
from lorelaw.agents.server.actions import PLAYING, SEATED, Action, SafeWords
from lorelaw.agents.server.commands import SERVED, run_command
from lorelaw.agents.server.commits import is_safe_word
from lorelaw.agents.server.seats import Seat
from lorelaw.agents.service.registry import COMMANDS
from lorelaw.agents.service.service import Reply
from lorelaw.agents.service.sessions.safe_word_request import proposed_events
from lorelaw.contracts import http
from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.contracts.suggestions import nearest
from lorelaw.contracts.validation import parse
from lorelaw.runtime.io.json_input import invalid
from lorelaw.runtime.values import GM, PUBLIC

TABLE_PATH = "/api/tables/{table}"
_OF_A_SAFE_WORD = ("text", "choice", "answers", "encoding_check")


class HostRoute(NamedTuple):
    """A route for the host's token. Its handler takes the `Tables`, the request, and the path's `table` if any."""

    method: str
    path: str
    action: Action


def _host(method: str, path: str, action: Action) -> HostRoute:
    return HostRoute(method, f"/api/{path}", action)


# fmt: off
HOST_ROUTES = (
    _host("GET", "games", Action("games", "List the games on offer.", http.Games, http.GamesReply, hosting.games)),
    _host("POST", "tables", Action("new-table", "Start a table.", hosting.NewTable, http.NewTableReply,
                                   hosting.new_table)),
    _host("GET", "tables", Action("tables", "List the tables.", http.Plain, http.TablesReply, hosting.list_tables)),
    _host("POST", "tables/{table}/seating", Action("seating", "Give seats to bots, or take them back.", http.Seating,
                                                   http.TableListing, hosting.seating)),
    _host("POST", "tables/{table}/tokens", Action("tokens", "Replace a seat's token.", http.ReplaceToken,
                                                  http.TokenReply, hosting.replace_token)),
    _host("DELETE", "tables/{table}", Action("delete-table", "Delete a table, and erase what was said at it.",
                                             http.Plain, http.TableListing, hosting.delete_table)),
    _host("POST", "qr", Action("qr", "Draw a link as a QR code.", http.QrCode, http.QrReply, hosting.qr_code)),
)

_OWN = (
    Action("table", "See who is at the table, and how it stands.", http.Plain, http.TableInfo,
           lambda seat, request: seat.info()),
    Action("history", "List the seat's past stream events.", http.History, http.HistoryReply, talk.history),
    Action("say", "Say something in free text.", http.Say, http.SayReply, talk.say, PLAYING,
           lambda request, words: isinstance(text := request.get("text"), str) and words.typed(text) is not None),
    Action("choose", "Play a choice from a menu.", http.Choose, http.ChooseReply, choosing.choose, {"player"},
           lambda request, words: isinstance(name := request.get("choice"), str) and name in words.events),
    Action("answer", "Agree to an event that a model proposes, or decline it.", http.Answer, http.TableInfo,
           model_turns.answer, {"player"}),
    Action("pause", "Pause play.", http.Lenient, http.TableInfo, pausing.pause, PLAYING, lambda request, words: True),
    Action("resume", "Lift your own pause.", http.Once, http.TableInfo, pausing.resume, PLAYING),
    Action("wait", "Let the bots move, or the model try again.", http.Once, http.TableInfo, talk.wait, PLAYING),
    Action("propose", "Ask the players to take a turn back, or to load a save.", http.Propose, http.TableInfo,
           going_back.propose, PLAYING),
    Action("vote", "Answer a request to go back.", http.Vote, http.TableInfo, going_back.vote, PLAYING),
)
# fmt: on

ACTIONS = {action.name: action for action in (*_OWN, *screens.ACTIONS)}
"""A table's own routes."""
assert not ACTIONS.keys() & COMMANDS.keys()


def command_route(name: str) -> Action:
    """A command of the service, described as an action."""
    row = COMMANDS[name]
    return Action(name, row.help, row.request_model(), row.reply_type(), Seat.call, SEATED & row.roles)


def may_be_urgent(name: str, seat: str) -> bool:
    """Whether a request is worth reading before its rate is checked. Only a player's words can be a safe word."""
    if seat == PUBLIC or (seat == GM and name in ("say", "choose")):
        return False
    return name == "commit" or (name in ACTIONS and ACTIONS[name].urgent is not None)


def is_urgent(name: str, request: Json, words: SafeWords) -> bool:
    """Whether a request is a safe word and nothing else."""
    if not isinstance(request, Mapping):
        return False
    if name == "commit":
        return is_safe_word(request, words.events)
    test = ACTIONS[name].urgent if name in ACTIONS else None
    return test is not None and test(request, words)


def has_safe_word(request: Json, words: SafeWords) -> bool:
    """Whether a commit has a safe word, perhaps among other events."""
    events = proposed_events(request) if isinstance(request, Mapping) else []
    return any(isinstance(name := event.get("event"), str) and name in words.events for event in events)


def run(seat: Seat, name: str, request: Json, problems: Sequence[Detail] = ()) -> Reply:
    """Runs a command or an action for a seat. `problems` are those met in parsing the request."""
    if name not in (*ACTIONS, *COMMANDS, "prompt"):
        hint = nearest(name, [*SERVED, *ACTIONS], "commands")
        raise LorelawError("NOT_FOUND", f"There is no command `{printable(name)}`.", hint=hint)
    if name not in ACTIONS:
        return run_command(seat, name, as_object(request), problems)
    action = ACTIONS[name]
    if seat.role.name not in action.roles:
        raise seat.role.forbidden(f"use `{name}`", hint="It is for another seat.")
    try:
        asked = parsed(action, request, problems)
    except LorelawError:
        if not (may_be_urgent(name, seat.name) and is_urgent(name, request, pausing.safe_words(seat))):
            raise
        # A safe word is not refused for a field that it does not need.
        needed = {key: value for key, value in as_object(request).items() if key in _OF_A_SAFE_WORD}
        asked = parsed(action, needed, [it for it in problems if it.path.startswith(_OF_A_SAFE_WORD)])
    return dict(action.handler(seat, asked))


def parsed(action: Action, request: Json, problems: Sequence[Detail]) -> object:
    if action.request is http.Lenient:
        return http.Lenient()
    if problems:
        raise invalid("The request", list(problems))
    return parse(action.request, as_object(request))


def as_object(request: Json) -> Mapping[str, Json]:
    if not isinstance(request, Mapping):
        raise LorelawError("INVALID_INPUT", "A request is a JSON object.", hint="/openapi.json describes each one.")
    return request
