"""Saves, and the lists of saves and sessions. A slot is a key in the store, never the name of a file."""

import unicodedata

from msgspec.structs import replace

from lorelaw.agents.service.commands.commit import require_revision
from lorelaw.agents.service.replies.context import Form, next_turn
from lorelaw.agents.service.replies.typed import as_json
from lorelaw.agents.service.sessions.cache import MOST_SUGGESTED, OpenSession, RequestContext, now
from lorelaw.agents.service.sessions.create import assign_id
from lorelaw.agents.service.sessions.draft import Draft
from lorelaw.agents.service.sessions.erasure import erase, schedule_erasure
from lorelaw.agents.service.sessions.family import announce_fork, metas_since, protect_players_turns
from lorelaw.agents.service.sessions.idempotency import IdempotentRequest
from lorelaw.contracts import replies, requests
from lorelaw.contracts.errors import LorelawError, printable
from lorelaw.contracts.limits import PAGE
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.store.records import Save, Session

MIGRATION_SAVE = "before-migration"
"""The start of the name of each save that a migration makes."""


def save(call: RequestContext, request: requests.Save) -> replies.SaveReply:
    def act() -> tuple[replies.SaveReply, str]:
        live = call.session_cache.open(request.session, call.role)
        if request.revision is not None:
            require_revision(call, live, request.revision, live.words())
        session = live.session
        call.session_cache.current.watch(session.family, lambda store: store.session(session.id))
        slot = request.slot or f"quick-{session.id}"
        held = _held(call, slot)
        quick = request.slot is None and held and held.session.id == session.id
        if held and not (request.overwrite or quick or held.session == session):
            message = f"The slot `{printable(held.slot)}` holds turn {held.session.turn} of {held.session.id}."
            hint = "Choose another name, or once the player agrees send `overwrite`."
            raise LorelawError(
                "SLOT_CONFLICT", message, path="slot", hint=hint, extra={"holds": as_json(save_summary(held))}
            )
        return save_summary(put_save(call, slot, session, request.note)), f"saved `{printable(slot)}`"

    # Saves have their own scope of request ids, so that a save does not use up the next commit's id.
    return IdempotentRequest.of(call, request, f"saves of {request.session}").once(act)


def put_save(call: RequestContext, slot: str, session: Session, note: str) -> Save:
    made, key = Save(slot, session, call.session_cache.store.next_meta(session.family), now(), note), slot_key(slot)
    call.session_cache.current.defer(f"slot {key}", lambda store: store.put_save(key, made))
    return made


def load(call: RequestContext, request: requests.Load) -> replies.LoadReply:
    def act() -> tuple[replies.LoadReply, str]:
        draft, again = resume(call, request.slot)
        protect_players_turns(call, draft, "slot")
        assign_id(call, draft)
        announce_fork(call, draft, "load")
        live = draft.keep()
        opener, closer = next_turn(call, live, form=Form(request.lean))
        data: replies.LoadReply = {**opener, "forked_from": live.session.forked_from, **again, **closer}
        return data, f"loaded `{printable(request.slot)}` as {live.session.id}"

    return IdempotentRequest.of(call, request).once(act)


def resume(call: RequestContext, slot: str) -> tuple[Draft, replies.Reapplied]:
    """Opens a save, and reapplies the meta events that any session of its family has been sent since."""
    session_cache, saved = call.session_cache, _find(call, slot)
    then, origin = saved.session, session_cache.store.session(saved.session.id)
    revision = max(then.revision, origin.revision if origin else 0)
    session = replace(then, revision=revision, forked_from=then.id, created=now(), snapshot=0, until_snapshot=-1)
    game = session_cache.game(then.game)
    draft = Draft(session_cache, OpenSession(session, game, session_cache.state_at(then.id, game, then.head)))
    return draft, draft.apply_again((meta, None) for meta in metas_since(call, then.family, saved.metas))


def delete_save(call: RequestContext, request: requests.DeleteSave) -> replies.DeleteSaveReply:
    def act() -> tuple[replies.DeleteSaveReply, str]:
        held = _find(call, request.slot)
        if not request.confirm:
            message = f"Deleting `{printable(held.slot)}` cannot be undone, so it needs `confirm`."
            hint = "Ask the player, then send it again with `confirm`."
            raise LorelawError(
                "INVALID_INPUT", message, path="confirm", hint=hint, extra={"holds": as_json(save_summary(held))}
            )
        key, origin, transaction = slot_key(request.slot), held.session, call.session_cache.current
        transaction.defer(f"slot {key}", lambda store: store.delete_save(key))
        if transaction.watch(origin.family, lambda store: store.session(origin.id) is None):
            schedule_erasure(call.session_cache, origin.family)  # It may be all that was left of a deleted session.
        return {"deleted": save_summary(held)}, f"deleted `{printable(held.slot)}`"

    reply = IdempotentRequest.of(call, request).once(act)
    erase(call.session_cache)
    return reply


def saves(call: RequestContext, request: requests.Listing) -> replies.SavesReply:
    with call.session_cache.transaction(write=False) as store:
        found = store.saves(*_window(request))
    return {"saves": [save_summary(held) for held in found[:PAGE]], "page": request.page, "more": len(found) > PAGE}


def sessions(call: RequestContext, request: requests.Listing) -> replies.SessionsReply:
    with call.session_cache.transaction(write=False) as store:
        found = store.sessions(*_window(request))
    return {"sessions": [_listed(it) for it in found[:PAGE]], "page": request.page, "more": len(found) > PAGE}


def slot_key(slot: str) -> str:
    """A slot's key in the store. Names that differ only in case, width or spacing share a key."""
    # Emoji and Persian words hold joiners.
    key = " ".join(unicodedata.normalize("NFKC", slot).translate({0x200C: None, 0x200D: None}).casefold().split())
    if not key or not key.isprintable():
        raise LorelawError("INVALID_INPUT", "A slot's name is visible text.", path="slot", hint="Give another name.")
    return key


def _held(call: RequestContext, slot: str) -> Save | None:
    key = slot_key(slot)
    return call.session_cache.current.watch(f"slot {key}", lambda store: store.save(key))


def _find(call: RequestContext, slot: str) -> Save:
    if held := _held(call, slot):
        return held
    hint = nearest(slot, [held.slot for held in call.session_cache.store.saves(0, MOST_SUGGESTED)], "saves")
    raise LorelawError("NOT_FOUND", f"There is no save `{printable(slot)}`.", path="slot", hint=hint)


def session_summary(session: Session) -> replies.SessionSummary:
    return {
        "session": session.id,
        "game": session.name,
        "version": session.version,
        "world": session.world,
        "turn": session.turn,
        "revision": session.revision,
    }


def _listed(session: Session) -> replies.SessionListing:
    return {
        **session_summary(session),
        "language": session.language,
        "created": session.created,
        "updated": session.updated,
        "forked_from": session.forked_from,
        "unproved": session.unproved,
    }


def save_summary(held: Save) -> replies.SaveReply:
    return {"slot": held.slot, **session_summary(held.session), "saved": held.saved, "note": held.note}


def _window(request: requests.Listing) -> tuple[int, int, str | None]:
    """The offset, limit and game of a page. One more item is read, to learn whether there are more."""
    return min((request.page - 1) * PAGE, 2**62), PAGE + 1, request.game
