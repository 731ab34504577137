"""Free text at a table, and a seat's past stream events."""

from functools import partial

from lorelaw.agents.host.session_client import fresh_id
from lorelaw.agents.server.commits import refuse_if_paused
from lorelaw.agents.server.errors import RateLimited
from lorelaw.agents.server.pausing import say_safe_word
from lorelaw.agents.server.publishing import Update
from lorelaw.agents.server.records import Job, decode_event, read_events
from lorelaw.agents.server.seats import Seat
from lorelaw.agents.service.story.screening import secrets_shown
from lorelaw.contracts import http
from lorelaw.contracts.errors import Detail, LorelawError, printable
from lorelaw.contracts.resources import deep_recursion
from lorelaw.runtime.visibility.views import GM, PUBLIC, has_view

TABLE = "table"
_HISTORY_PAGE = 100
_MOST_JOBS_PER_SEAT = 3


def say(seat: Seat, request: http.Say) -> http.SayReply:
    if safe_word := say_safe_word(seat, request):
        return {"to": [TABLE], "safe_word": safe_word}
    to = _addressees(seat, request.to)
    readers = list(seat.record.seats) if to == [TABLE] else list(dict.fromkeys([seat.name, *to]))
    if seat.name == GM:
        _refuse_secrets(seat, request.text, [it for it in readers if it != GM])

    def act(update: Update) -> http.SayReply:
        if to == [GM] and seat.name != GM and update.record.game_master == "model":
            add_job(update, Job(fresh_id(), seat.name, request.text))
        for reader in readers:
            own = {"request_id": request.request_id} if reader == seat.name else {}
            said = {"from": seat.name, "to": to if reader == GM or to in ([TABLE], [GM]) else [reader]}
            update.emit(reader, "message", {**said, "text": request.text, "turn": update.turn(reader), **own})
        return {"to": to}

    return seat.once(request, act)


def wait(seat: Seat, request: http.Once) -> http.TableInfo:
    """Gives each bot a move, and has a model go on with the seat's unfinished turn."""
    refuse_if_paused(seat)

    def act(update: Update) -> http.TableInfo:
        record = update.record
        for bot in record.bots:
            record.seats[bot].owed = record.bots_due = True
        record.bot_moves = 0
        if record.seats[seat.name].failed:
            add_job(update, Job(fresh_id(), seat.name, record.seats[seat.name].unplayed))
        return record.info(seat.name)

    return seat.once(request, act)


def add_job(update: Update, job: Job) -> None:
    record = update.record
    if sum(it.seat == job.seat for it in record.jobs) >= _MOST_JOBS_PER_SEAT:
        message = update.words.phrase("The game master has yet to answer what you said before.")
        raise RateLimited(message, 5)
    record.jobs = [*record.jobs, job]
    record.seats[job.seat].failed = False


def history(seat: Seat, request: http.History) -> http.HistoryReply:
    end = min(seat.held.last_event + 1, seat.held.last_event + 1 if request.before is None else request.before)
    wanted = range((request.after or 0) + 1, end)
    page = wanted[-_HISTORY_PAGE:] if request.after is None else wanted[:_HISTORY_PAGE]
    with seat.tables.sessions.database.read() as store:
        frames = read_events(store, seat.record.id, seat.name, page)
    return {"events": [decode_event(frame) for frame in frames if frame], "more": len(page) < len(wanted)}


def _addressees(seat: Seat, to: str | list[str] | None) -> list[str]:
    """Players have no private line to each other but what the game's rules give them."""
    if not to:
        return [GM if seat.record.game_master == "model" and seat.name != GM else TABLE]
    names = list(dict.fromkeys([to] if isinstance(to, str) else to))
    allowed = [*seat.record.players, PUBLIC] if seat.name == GM else [GM]
    for name in names if names != [TABLE] else ():
        if name not in allowed:
            hint = f"Give `{TABLE}`, or any of: {', '.join(allowed)}."
            raise seat.role.forbidden(f"speak to `{printable(name)}` alone", path="to", hint=hint)
    return names


@deep_recursion()
def _refuse_secrets(seat: Seat, text: str, readers: list[str]) -> None:
    """The same text would be refused as narration."""
    caller = seat.service.caller
    with caller.session(seat.record.session) as live:
        log = partial(caller.session_cache.entries, live)
        for reader in readers:
            who = reader if has_view(live.program, live.state, reader) else PUBLIC
            if places := secrets_shown(caller, live, who, text, "", log):
                details = [Detail("text", f"`{it}` is hidden from {reader}.", "Leave it out.") for it in places]
                raise seat.opened.words().error(LorelawError("SECRET_IN_TEXT", "This text shows a secret.", details))
