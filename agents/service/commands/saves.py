"""Saves, and the lists of saves and sessions. A slot is a key in the store, never the name of a file."""

import unicodedata
from collections.abc import Sequence

from msgspec.structs import replace

from lorelaw.agents.service.commands.commit import require_revision
from lorelaw.agents.service.replies.context import next_turn
from lorelaw.agents.service.replies.typed import Typed, as_json
from lorelaw.agents.service.sessions.cache import OpenSession, RequestContext, now
from lorelaw.agents.service.sessions.draft import Draft
from lorelaw.agents.service.sessions.family import announce_fork, protect_players_turns
from lorelaw.agents.service.sessions.idempotency import IdempotentRequest
from lorelaw.contracts import replies, requests
from lorelaw.contracts.errors import LorelawError, printable
from lorelaw.contracts.limits import PAGE
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.store.records import Save, Session


def save(call: RequestContext, request: requests.Save) -> replies.SaveReply:
    def act() -> tuple[replies.SaveReply, str]:
        live = call.session_cache.open(request.session, call.role)
        if request.revision is not None:
            require_revision(call, live, request.revision, live.words())
        store, session = call.session_cache.store, live.session
        slot = request.slot or f"quick-{session.id}"
        held = store.save(_key(slot))
        quick = request.slot is None and held and held.session.id == session.id
        if held and not (request.overwrite or quick or held.session == session):
            message = f"The slot `{printable(held.slot)}` holds turn {held.session.turn} of {held.session.id}."
            hint = "Choose another name, or once the player agrees send `overwrite`."
            raise LorelawError("SLOT_CONFLICT", message, path="slot", hint=hint, extra={"holds": as_json(_saved(held))})
        return _saved(put_save(call, slot, session, request.note)), f"saved `{printable(slot)}`"

    # Saves have their own scope of request ids, so that a save does not use up the next commit's id.
    return IdempotentRequest.of(call, request, f"saves of {request.session}").once(act)


def put_save(call: RequestContext, slot: str, session: Session, note: str) -> Save:
    store = call.session_cache.store
    made = Save(slot, session, store.next_meta(session.family), now(), note)
    store.put_save(_key(slot), made)
    return made


def load(call: RequestContext, request: requests.Load) -> replies.LoadReply:
    def act() -> tuple[replies.LoadReply, str]:
        draft, again = resume(call, request.slot)
        protect_players_turns(call, draft, "slot")
        draft.session = replace(draft.session, id=call.session_cache.store.next_session_id())
        announce_fork(call, draft, "load")
        live = draft.keep()
        opener, closer = next_turn(call, live)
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
    return draft, draft.apply_again((meta, None) for meta in session_cache.store.metas(then.family, saved.metas))


def delete_save(call: RequestContext, request: requests.DeleteSave) -> replies.DeleteSaveReply:
    def act() -> tuple[replies.DeleteSaveReply, str]:
        held = _find(call, request.slot)
        if not request.confirm:
            message = f"Deleting `{printable(held.slot)}` cannot be undone, so it needs `confirm`."
            hint = "Ask the player, then send it again with `confirm`."
            raise LorelawError(
                "INVALID_INPUT", message, path="confirm", hint=hint, extra={"holds": as_json(_saved(held))}
            )
        call.session_cache.store.delete_save(_key(request.slot))
        return {"deleted": _saved(held)}, f"deleted `{printable(held.slot)}`"

    return IdempotentRequest.of(call, request).once(act)


def saves(call: RequestContext, request: requests.Listing) -> replies.SavesReply:
    with call.session_cache.transaction(write=False) as store:
        page, paged = _page([_saved(held) for held in store.saves()], request)
    return {"saves": page, **paged}


def sessions(call: RequestContext, request: requests.Listing) -> replies.SessionsReply:
    with call.session_cache.transaction(write=False) as store:
        found = sorted(store.sessions(), key=lambda session: (session.updated, session.head))
    page, paged = _page([_listed(session) for session in found], request)
    return {"sessions": page, **paged}


def _key(slot: str) -> str:
    """A slot's key in the store. Names that differ only in case, width or spacing share a key."""
    # Emoji and Persian words hold joiners.
    key = " ".join(unicodedata.normalize("NFKC", slot).translate({0x200C: None, 0x200D: None}).casefold().split())
    if not key or not key.isprintable():
        raise LorelawError("INVALID_INPUT", "A slot's name is visible text.", path="slot", hint="Give another name.")
    return key


def _find(call: RequestContext, slot: str) -> Save:
    store = call.session_cache.store
    if held := store.save(_key(slot)):
        return held
    hint = nearest(slot, [held.slot for held in reversed(store.saves())], "saves")
    raise LorelawError("NOT_FOUND", f"There is no save `{printable(slot)}`.", path="slot", hint=hint)


def _summary(session: Session) -> replies.SessionSummary:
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
        **_summary(session),
        "language": session.language,
        "created": session.created,
        "updated": session.updated,
        "forked_from": session.forked_from,
        "unproved": session.unproved,
    }


def _saved(held: Save) -> replies.SaveReply:
    return {"slot": held.slot, **_summary(held.session), "saved": held.saved, "note": held.note}


def _page(oldest_first: Sequence[Typed], request: requests.Listing) -> tuple[list[Typed], replies.Paged]:
    found = [item for item in reversed(oldest_first) if request.game in (None, item["game"])]
    end = request.page * PAGE
    return found[end - PAGE : end], {"page": request.page, "more": len(found) > end}
