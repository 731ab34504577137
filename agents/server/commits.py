"""A commit from a seat. A player's revision is compared in their own numbers, so a private turn makes nothing stale."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from lorelaw.agents.server.errors import Paused
from lorelaw.agents.server.records import TableRecord
from lorelaw.agents.server.renumber import Renumbering
from lorelaw.agents.server.seats import Seat
from lorelaw.agents.service.service import Reply
from lorelaw.agents.service.sessions.safe_word_request import proposed_events
from lorelaw.contracts.errors import Detail, Json, LorelawError
from lorelaw.contracts.limits import MAX_INTEGER
from lorelaw.contracts.numbers import whole_number
from lorelaw.runtime.program import Program
from lorelaw.runtime.values import GM

_T = TypeVar("_T")

_ATTEMPTS = 50
_NEVER_CURRENT = MAX_INTEGER
"""At this revision the service answers a retry, and refuses anything else as stale."""


def safe_words_of(program: Program) -> frozenset[str]:
    return frozenset(event.name for event in program.rules.events if event.unblockable)


def is_safe_word(request: Mapping[str, Json], safe_words: Collection[str]) -> bool:
    """Whether a commit proposes one safe word and nothing else."""
    names = [event.get("event") for event in proposed_events(request)]
    return len(names) == 1 and isinstance(names[0], str) and names[0] in safe_words


def commit(seat: Seat, fields: Mapping[str, Json], problems: Sequence[Detail] = ()) -> Reply:
    """Plays a commit and publishes it. The reply still has the session's numbers."""
    request = {**fields, "session": seat.record.session}
    published: list[TableRecord] = []

    def send(changes: Mapping[str, Json]) -> Reply:
        with seat.tables.publishing_with_turns(seat.record.id, published.append):
            return seat.service.call("commit", {**request, **changes}, problems=problems)

    if is_safe_word(request, safe_words_of(seat.opened.program)):
        reply = _say_safe_word(seat, request, send)
        seat.refresh(urgent=True)
        return reply
    given = fields.get("revision")
    if seat.name == GM or not (given is None or _is_count(given)):
        refuse_if_paused(seat)
        reply = send({})
    else:
        reply = at_own_revision(seat, whole_number(given), lambda revision: send({"revision": revision}))
    if published:
        seat.record = published[-1]
    else:
        seat.refresh()
    return reply


def at_own_revision(seat: Seat, given: int | None, play: Callable[[int], _T], *, while_paused: bool = False) -> _T:
    """Calls `play` with the session's revision, unless the player has seen a change since their revision `given`.

    A number above their own is accepted, since refusing any would tell them how many turns they have missed.
    """
    for _ in range(_ATTEMPTS):
        stale = (given is not None and given < seat.revision) or seat.arrival.overtaken()
        paused = bool(seat.record.paused_at_table) and not while_paused
        try:
            return play(_NEVER_CURRENT if stale or paused else seat.record.revision)
        except LorelawError as error:
            if error.code == "IDEMPOTENCY_CONFLICT":
                raise _renumbered_conflict(seat, error) from None
            if error.code != "STALE_REVISION":
                raise
        if paused:
            refuse_if_paused(seat)
        seat.refresh()
        if stale:
            raise _stale(seat, given)
    hint = "Send the same request again with the same request_id."
    raise LorelawError("STORAGE_BUSY", "Other requests kept changing this game. Nothing was changed.", hint=hint)


def refuse_if_paused(seat: Seat) -> None:
    if seat.record.paused_at_table:
        raise Paused(seat.opened.words().phrase("Play is paused."))


def _say_safe_word(seat: Seat, request: Mapping[str, Json], send: Callable[[Mapping[str, Json]], Reply]) -> Reply:
    """The service takes a repeated id with no revision for a retry only if nothing has happened since.

    For a player that must mean nothing that they have seen.
    """
    if seat.name == GM or _is_count(request.get("revision")):
        return send({})
    reply = send({"revision": _NEVER_CURRENT})
    is_old = reply["revision"] <= seat.record.revision and seat.held.revisions.own(reply["revision"]) < seat.revision
    return send({"request_id": None, "revision": None}) if is_old else reply


def _is_count(value: Json) -> bool:
    number = whole_number(value)
    return number is not None and 0 <= number <= MAX_INTEGER


def _stale(seat: Seat, given: int | None) -> LorelawError:
    extra: dict[str, Json] = {}
    with suppress(LorelawError):
        extra["context"] = seat.call("context")
    error = LorelawError(
        "STALE_REVISION",
        "A safe word of yours came after this request."
        if seat.arrival.overtaken()
        else f"The session is at revision {seat.revision}, not {given}.",
        path="revision",
        hint=f"Read `error.context`, and if the request still makes sense send it with revision {seat.revision}.",
        extra={"revision": seat.revision, **extra},
    )
    return seat.opened.words().error(error)


def _renumbered_conflict(seat: Seat, error: LorelawError) -> LorelawError:
    seat.refresh()
    own = Renumbering(seat.held, seat.opened.words()).sentence
    details = [detail._replace(message=own(detail.message)) for detail in error.details]
    return LorelawError(error.code, own(error.message), details, extra={"did": own(str(error.extra.get("did", "")))})
