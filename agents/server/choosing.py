"""A player's choice from a menu. With no game master it is a whole turn, and otherwise only the player's own event."""

from collections.abc import Mapping
from contextlib import suppress

from lorelaw.agents.host.session_client import fresh_id
from lorelaw.agents.menus.menu import Menu
from lorelaw.agents.menus.turns import play_choice
from lorelaw.agents.server.commits import at_own_revision, commit, safe_words_of
from lorelaw.agents.server.pausing import PAUSE, pause
from lorelaw.agents.server.seats import Seat
from lorelaw.contracts import http
from lorelaw.contracts.errors import Json, LorelawError


def choose(seat: Seat, request: http.Choose) -> http.ChooseReply:
    opened, request_id = seat.opened, f"{seat.name}/{request.request_id or fresh_id()}"
    if request.choice in safe_words_of(opened.program):
        return _send(seat, request, request_id, {**request.answers, "event": request.choice})
    if request.choice == PAUSE and PAUSE not in opened.program.events:
        pause(seat, http.Lenient())
        return {"story": [], "receipt": []}
    hosted, turn = seat.record.game_master != "nobody", seat.held.turns.own(seat.record.turn)
    # The wording of a free choice is drawn by the turn, so it must be the seat's own.
    menu = Menu(seat.client.script, opened.sight(seat.name), opened.words(), turn, hosted=hosted)
    with suppress(LorelawError):  # A choice that is no longer open may still be a retry.
        if menu.offer(request.choice).free:
            return {"story": menu.shown(request.choice), "receipt": []}
    if not hosted:
        return _play(seat, request, request_id)
    offer = menu.offer(request.choice)
    if offer.event is None or offer.event.name != request.choice:
        raise LorelawError("NOT_FOUND", opened.words().phrase("That is not open to you now."), path="choice")
    return _send(seat, request, request_id, {**offer.given, **request.answers, "event": request.choice})


def _send(seat: Seat, request: http.Choose, request_id: str, event: Mapping[str, Json]) -> http.ChooseReply:
    reply = commit(seat, {"request_id": request_id, "revision": request.revision, "events": [event]})
    return {"story": [], "receipt": reply["receipt"]}


def _play(seat: Seat, request: http.Choose, request_id: str) -> http.ChooseReply:
    record = seat.record

    def play(revision: int) -> http.ChooseReply:
        with seat.tables.sessions.database.read() as store:
            if any(store.replies(record.session, role, request_id) for role in ("host", str(seat.role))):
                return {"story": [], "receipt": []}  # It was played, and `once` has the first reply if any was stored.
        outcome = play_choice(
            seat.client,
            seat.name,
            request.choice,
            request.answers,
            record.seed,
            request_id,
            revision,
            seat.client.script,
            seat.held.turns.own(seat.record.turn),
        )
        return {"story": outcome.story, "receipt": outcome.receipt}

    reply = at_own_revision(seat, request.revision, play)
    return seat.once(request, lambda update: reply)
