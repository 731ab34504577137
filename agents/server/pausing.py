"""`pause` and `resume` at any table, and safe words that are typed. Where the rules keep no pause, the table does."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from lorelaw.agents.host.session_client import fresh_id
from lorelaw.agents.play.parse_input import Vocabulary
from lorelaw.agents.server.actions import SafeWords
from lorelaw.agents.server.commits import commit, safe_words_of
from lorelaw.agents.server.publishing import Update, keeps_pauses
from lorelaw.agents.server.seats import Seat
from lorelaw.agents.service.secrets.text_match import letters
from lorelaw.contracts import http, ir
from lorelaw.contracts.errors import Json, LorelawError
from lorelaw.contracts.host_config import Table
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.proposals import is_required
from lorelaw.runtime.values import GM

PAUSE = "pause"
_PAUSE_WORDS = ("pause", "暂停")


def pause(seat: Seat, request: http.Lenient) -> http.TableInfo:
    event = seat.opened.program.events.get(PAUSE)
    in_game = seat.name != GM and event is not None and event.unblockable and not any(map(is_required, event.params))
    if not (in_game and keeps_pauses(seat.opened)):
        seat.update(partial(_pause_table, seat.name), urgent=True)
    if in_game and (seat.name not in seat.record.paused_in_game or seat.arrival.overtakes):
        commit(seat, {"events": [{"event": PAUSE}]})
    return seat.info()


def resume(seat: Seat, request: http.Lenient) -> http.TableInfo:
    """Lifts the seat's own pause, and nobody else's."""
    if seat.name in seat.record.paused_at_table:
        seat.update(partial(_resume_table, seat))
    if seat.name in seat.record.paused_in_game:
        commit(seat, {"request_id": fresh_id(), "events": [{"event": "resume"}]})
    return seat.info()


def safe_words(seat: Seat) -> SafeWords:
    vocabulary = _vocabulary(seat)

    def typed(text: str) -> str | None:
        found = _typed(vocabulary, text) if len(text) <= http.MAX_TEXT else None
        return str(found["event"]) if found else None

    return SafeWords(safe_words_of(seat.opened.program), typed)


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


def _resume_table(seat: Seat, update: Update) -> None:
    if not seat.arrival.overtaken():
        update.record.paused_at_table = [it for it in update.record.paused_at_table if it != seat.name]
