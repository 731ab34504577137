"""`pause` and `resume` at any table, and safe words that are typed. Where the rules keep no pause, the table does."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TypedDict

from lorelaw.agents.host.session_client import fresh_id
from lorelaw.agents.play.parse_input import Vocabulary
from lorelaw.agents.server.actions import SafeWords
from lorelaw.agents.server.commits import at_own_revision, commit, safe_words_of
from lorelaw.agents.server.publishing import Update, keeps_pauses
from lorelaw.agents.server.seats import Seat
from lorelaw.agents.service.secrets.text_match import letters
from lorelaw.agents.service.service import Reply
from lorelaw.agents.service.sessions.safe_word_request import proposed_events
from lorelaw.contracts import http, ir, replies
from lorelaw.contracts.errors import Detail, Json, LorelawError
from lorelaw.contracts.host_config import Table
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.validation import parse
from lorelaw.runtime.arguments import admit_actor
from lorelaw.runtime.proposals import Proposal, is_required
from lorelaw.runtime.values import GM, PUBLIC

PAUSE, RESUME = "pause", "resume"
_PAUSE_WORDS = ("pause", "暂停")


class _Resumed(TypedDict):
    """How many safe words the table had heard when a `resume` first came."""

    safe_words: int


def pause(seat: Seat, request: http.Lenient) -> http.TableInfo:
    in_game = _pauses_in_game(seat)
    if not (in_game and keeps_pauses(seat.opened)):
        seat.update(partial(_pause_table, seat.name), urgent=True)
    if in_game and (seat.name not in seat.record.paused_in_game or seat.arrival.overtakes):
        commit(seat, {"events": [{"event": PAUSE}]})
    return seat.info()


def resume(seat: Seat, request: http.Once) -> http.TableInfo:
    """Lifts the seat's own pause, and nobody else's. A retry lifts none that came after the first attempt."""
    in_both = seat.name in seat.record.paused_at_table and not keeps_pauses(seat.opened) and _pauses_in_game(seat)
    if seat.once(request, partial(_resume_table, seat))["safe_words"] == seat.record.safe_words:
        if seat.name in seat.record.paused_in_game:
            _resume_game(seat)
        elif in_both:
            with suppress(LorelawError):  # The game may have no such event, or no pause to lift.
                _resume_game(seat)
    return seat.info()


def commit_or_pause(seat: Seat, fields: Mapping[str, Json], problems: Sequence[Detail]) -> Reply:
    """A commit of `pause` or `resume` alone goes to the table, if the game cannot take it from this seat."""
    events, rules = proposed_events(fields), seat.opened.program.events
    name = events[0].get("event") if len(events) == 1 and seat.name != PUBLIC else None
    if name not in (PAUSE, RESUME) or (name in rules and (seat.name == GM or _is_admitted(seat, rules[name]))):
        return commit(seat, fields, problems)
    if name == PAUSE:
        pause(seat, http.Lenient())
    else:
        resume(seat, parse(http.Once, {"request_id": fields.get("request_id")}))
    record = seat.record
    reply: replies.CommitReply = {
        "session": record.session,
        "revision": record.revision,
        "turn": record.turn,
        "next_request_id": seat.next_request_id(seat.revision),
        "turns": [],
        "receipt": [seat.opened.words().phrase("Play is paused.")] if record.paused else [],
        "footer": "",
        "context": replies.LeanContext(),
    }
    return dict(reply)


def safe_words(seat: Seat) -> SafeWords:
    vocabulary = _vocabulary(seat)

    def typed(text: str) -> str | None:
        found = _typed(vocabulary, text) if len(text) <= http.MAX_TEXT else None
        return str(found["event"]) if found else None

    program = seat.opened.program
    return SafeWords(safe_words_of(program) | ({PAUSE} - program.events.keys()), typed)


def say_safe_word(seat: Seat, request: http.Say) -> str | None:
    """Sends the safe word that a player's text is, if it is one, and returns its name."""
    event = _typed(_vocabulary(seat), request.text) if seat.name != GM else None
    if event is None:
        return None
    if event["event"] == PAUSE:
        pause(seat, http.Lenient())
    else:
        commit(seat, {"request_id": request.request_id, "events": [event]})
    return str(event["event"])


def _vocabulary(seat: Seat) -> Vocabulary:
    """A fault in the game's `table.yaml` must not stop a safe word."""
    game, settings = seat.opened.game, Table()
    with suppress(LorelawError):
        settings = seat.client.prompts.table
    return Vocabulary(game.program.rules, settings, game.translations)


def _typed(vocabulary: Vocabulary, text: str) -> Mapping[str, Json] | None:
    """The event that a line names for certain, if the line also has what the event needs."""
    named = vocabulary.safe_word(text)
    if not (named and named.sure):
        return {"event": PAUSE} if letters(text) in _PAUSE_WORDS else None
    needed = [param for param in named.event.params if is_required(param)]
    if not needed:
        return {"event": named.event.name}
    is_text = len(needed) == 1 and plain(needed[0].type) == ir.TEXT
    return {"event": named.event.name, needed[0].name: named.rest} if is_text and named.rest else None


def _pause_table(name: str, update: Update) -> None:
    update.record.safe_words += 1
    update.record.paused_at_table = list(dict.fromkeys([*update.record.paused_at_table, name]))


def _resume_table(seat: Seat, update: Update) -> _Resumed:
    if not seat.arrival.overtaken():
        update.record.paused_at_table = [it for it in update.record.paused_at_table if it != seat.name]
    return {"safe_words": update.record.safe_words}


def _resume_game(seat: Seat) -> None:
    """Someone else's pause of the table does not keep a player from lifting their own."""
    request: dict[str, Json] = {"session": seat.record.session, "request_id": fresh_id(), "events": [{"event": RESUME}]}
    at_own_revision(seat, None, lambda it: seat.service.call("commit", {**request, "revision": it}), while_paused=True)
    seat.refresh()


def _pauses_in_game(seat: Seat) -> bool:
    """Whether `pause` is a safe word that the game takes from this seat with no arguments."""
    event = seat.opened.program.events.get(PAUSE)
    if event is None or not event.unblockable or event.by != "player" or any(map(is_required, event.params)):
        return False
    return _is_admitted(seat, event)


def _is_admitted(seat: Seat, event: ir.Event) -> bool:
    """A player whose arrival was undone still has a seat."""
    with suppress(LorelawError):
        admit_actor(seat.opened.program, seat.opened.state, Proposal(event, {}, seat.name), "")
        return seat.name != GM
    return False
