"""Taking a turn back, or loading a save, once every other person at the table has agreed."""

from contextlib import suppress

from lorelaw.agents.host.session_client import fresh_id
from lorelaw.agents.server import saves
from lorelaw.agents.server.publishing import Update
from lorelaw.agents.server.records import Proposal, TableRecord, role_of
from lorelaw.agents.server.seats import Seat
from lorelaw.agents.server.tables import Tables
from lorelaw.agents.service.sessions.feeds import Feed
from lorelaw.contracts import http
from lorelaw.contracts.errors import LorelawError


def propose(seat: Seat, request: http.Propose) -> http.TableInfo:
    def act(update: Update) -> http.TableInfo:
        record = update.record
        if record.proposal:
            raise _refused(update.words.phrase("The players have yet to answer the last request to go back."))
        waiting = [name for name in record.people if name != seat.name]
        record.proposal = Proposal(fresh_id(), request.what, seat.name, waiting)
        if request.what == "undo":
            record.proposal.turn = _last_turn(update, seat.name) - 1
        else:
            saves.require_save(update, request.slot or saves.QUICK, seat.name)
            record.proposal.slot = request.slot or saves.QUICK
        return record.info(seat.name)

    return seat.once(request, act)


def vote(seat: Seat, request: http.Vote) -> http.TableInfo:
    def act(update: Update) -> http.TableInfo:
        record, asked = update.record, update.record.proposal
        if asked is None or asked.id != request.proposal:
            raise _refused(update.words.phrase("That request to go back is no longer open."))
        if seat.name not in (asked.by, *record.people):
            raise seat.role.forbidden("answer for the players", hint="The players decide.")
        if request.agree:
            asked.waiting = [name for name in asked.waiting if name != seat.name]
        elif asked.waiting:
            _close(update, update.words.phrase("Not everyone agreed to go back, so play goes on."))
        return record.info(seat.name)

    return seat.once(request, act)


def carry_out(tables: Tables, record: TableRecord) -> None:
    """Does what everyone has agreed to. Each step has a request id of its own, so a repeat of this changes nothing."""
    asked, refused = record.proposal, False
    assert asked
    try:
        if asked.slot:
            saves.restore(tables.service.caller, record, asked.slot, f"proposal/{asked.id}")
        else:
            _undo(tables, record, asked)
    except LorelawError as error:
        if error.exit_status > 2:
            raise
        refused = True  # The error is worded for one who sees everything.

    def finish(update: Update) -> None:
        if update.record.proposal and update.record.proposal.id == asked.id:
            _close(update, update.words.phrase("The game cannot go back that far.") if refused else "")

    tables.update(record.id, finish)


def _undo(tables: Tables, record: TableRecord, asked: Proposal) -> None:
    while record.turn > asked.turn:
        try:
            reply = tables.service.undo(
                session=record.session, request_id=f"{asked.id}/{record.turn}", revision=record.revision
            )
            if reply["revision"] <= record.revision:
                return
        except LorelawError as error:
            if error.code == "IDEMPOTENCY_CONFLICT":  # That turn was taken back already, and this one is newer.
                return
            if error.code != "STALE_REVISION":
                raise
        record = tables.current(record.id)


def _last_turn(update: Update, seat: str) -> int:
    """The last turn that the seat saw and that no bot played."""
    cache, bots = update.caller.session_cache, {str(role_of(name)) for name in update.record.bots}
    with suppress(LorelawError):
        seen = set(Feed(cache, update.opened, seat, None).entries())
        for number, entry in cache.store.history(update.opened.session.head):
            if entry.kind == "story" and number in seen and entry.role not in bots:
                return entry.turn
    raise _refused(update.words.phrase("There is no turn to take back."))


def _close(update: Update, notice: str) -> None:
    update.record.proposal = None
    for seat in update.record.seats if notice else ():
        update.emit(seat, "notice", {"text": notice})


def _refused(message: str) -> LorelawError:
    return LorelawError("REFUSED", message, hint="`table` says how things stand.")
