"""A table's saves. Their slots are named within the table, and a load keeps the table's session, and so its tokens."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec

from lorelaw.agents.server.publishing import Update
from lorelaw.agents.server.records import TableRecord
from lorelaw.agents.server.seats import Seat
from lorelaw.agents.server.settings import MAX_SAVES
from lorelaw.agents.service.commands.saves import save_summary, slot_key
from lorelaw.agents.service.service import Reply
from lorelaw.agents.service.sessions.cache import RequestContext
from lorelaw.agents.service.sessions.idempotency import IdempotentRequest, canonical
from lorelaw.agents.service.sessions.load_in_place import load_in_place
from lorelaw.contracts import replies, requests
from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.contracts.http import MAX_SLOT
from lorelaw.contracts.limits import PAGE
from lorelaw.contracts.resources import deep_recursion
from lorelaw.contracts.suggestions import nearest
from lorelaw.contracts.validation import parse
from lorelaw.runtime.store.records import Save
from lorelaw.runtime.values import GM

_T = TypeVar("_T")

QUICK = "quick"


def save(seat: Seat, fields: Mapping[str, Json]) -> Reply:
    request, held = parse(requests.Save, {**fields, "session": seat.record.session}), _held(seat)
    slot = request.slot or QUICK
    if len(slot) > MAX_SLOT:
        message = f"A slot's name has at most {MAX_SLOT} characters."
        raise LorelawError("INVALID_INPUT", message, path="slot", hint="Give a shorter name.")
    if len(held) >= MAX_SAVES and _key(seat.record, slot) not in held:
        raise LorelawError("LIMIT_EXCEEDED", f"A table has at most {MAX_SAVES} saves.", hint="Delete or overwrite one.")
    changes: dict[str, Json] = {
        "slot": _prefix(seat.record) + slot,
        "overwrite": request.overwrite or request.slot is None,
    }
    return _call(seat, "save", {**fields, "session": seat.record.session, **changes})


def saves(seat: Seat, fields: Mapping[str, Json]) -> Reply:
    page, found = parse(requests.Saves, fields).page, list(reversed(_held(seat).values()))
    listed = [_without_prefix(seat.record, save_summary(it)) for it in found[(page - 1) * PAGE : page * PAGE]]
    return {"saves": listed, "page": page, "more": len(found) > page * PAGE}


def delete_save(seat: Seat, fields: Mapping[str, Json]) -> Reply:
    request = parse(requests.DeleteSave, fields)
    changes = {
        "slot": _prefix(seat.record) + request.slot[: MAX_SLOT + 1],
        "request_id": _scoped(seat, request.request_id),
    }
    try:
        return _call(seat, "delete-save", {**fields, **changes})
    except LorelawError as error:
        # The service's hint would name other tables' saves.
        raise _missing(request.slot, _held(seat), seat.record) if error.code == "NOT_FOUND" else error from None


def load(seat: Seat, fields: Mapping[str, Json]) -> Reply:
    request = parse(requests.Load, fields)
    reply = restore(seat.service.caller, seat.record, request.slot, request.request_id)
    seat.refresh()
    return reply


@deep_recursion()
def restore(caller: RequestContext, record: TableRecord, slot: str, request_id: str | None) -> Reply:
    def act() -> tuple[replies.LoadReply, str]:
        opened = caller.session_cache.open(record.session, caller.role)
        held = _saves_in(caller, record, opened.session.family)
        if _key(record, slot) not in held:
            raise _missing(slot, held, record)
        return load_in_place(caller, opened, held[_key(record, slot)]), f"loaded `{printable(slot)}`"

    request = IdempotentRequest(caller, f"loads of {record.session}", request_id, canonical(slot))
    return dict(caller.session_cache.transactions.run(lambda: request.once(act)))


def require_save(update: Update, slot: str, seat: str) -> None:
    """Only the game master can list the saves, so a player gets no names as a hint."""
    held = _saves_in(update.caller, update.record, update.opened.session.family)
    if _key(update.record, slot) not in held:
        raise _missing(slot, held if seat == GM else {}, update.record)


def _prefix(record: TableRecord) -> str:
    return f"{record.id}/"


def _key(record: TableRecord, slot: str) -> str:
    slot_key(slot)  # This refuses a name that is blank without the prefix.
    return slot_key(_prefix(record) + slot)


def _scoped(seat: Seat, request_id: str | None) -> str | None:
    """The ids of deletions are otherwise shared by the whole store."""
    return request_id and _prefix(seat.record) + request_id


def _held(seat: Seat) -> dict[str, Save]:
    with seat.service.caller.session(seat.record.session) as opened:
        return _saves_in(seat.service.caller, seat.record, opened.session.family)


def _saves_in(caller: RequestContext, record: TableRecord, family: str) -> dict[str, Save]:
    found = caller.session_cache.store.family_saves(family)
    return {key: held for key, held in found.items() if key.startswith(_prefix(record))}


def _missing(slot: str, held: Mapping[str, Save], record: TableRecord) -> LorelawError:
    hint = nearest(slot, [it.slot.removeprefix(_prefix(record)) for it in held.values()], "saves")
    return LorelawError("NOT_FOUND", f"There is no save `{printable(slot)}`.", path="slot", hint=hint)


def _call(seat: Seat, command: str, request: Mapping[str, Json]) -> Reply:
    try:
        return _without_prefix(seat.record, seat.service.call(command, request))
    except LorelawError as error:
        raise _reworded(seat.record, error) from None


def _reworded(record: TableRecord, error: LorelawError) -> LorelawError:
    details = [it._replace(message=_without_prefix(record, it.message)) for it in error.details]
    message, extra = _without_prefix(record, error.message), _without_prefix(record, error.extra)
    return LorelawError(error.code, message, details, extra=extra)


def _without_prefix(record: TableRecord, value: _T) -> _T:
    encoded = msgspec.json.encode(value).replace(_prefix(record).encode(), b"")
    plain: _T = msgspec.json.decode(encoded)
    return plain
