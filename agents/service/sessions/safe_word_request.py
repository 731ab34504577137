"""Handles a request that holds a safe word: either the safe word is stored, or the error says to stop play."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import takewhile
from typing import TYPE_CHECKING

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.service.replies.typed import without_empty
from lorelaw.agents.service.secrets.leak_check import without_secrets
from lorelaw.agents.service.sessions.cache import LogEntryWithStates, OpenSession, RequestContext
from lorelaw.agents.service.sessions.draft import Draft, Sent
from lorelaw.agents.service.sessions.safe_word import play_safe_word, unseen_ids, with_free_ids
from lorelaw.contracts import ir
from lorelaw.contracts.effects import write_set
from lorelaw.contracts.errors import Json, LorelawError
from lorelaw.runtime.arguments import admit, not_an_actor
from lorelaw.runtime.io.json_input import join, unquote
from lorelaw.runtime.proposals import Turn

if TYPE_CHECKING:
    from lorelaw.contracts import replies

_NOT_STORED = "The safe word was not stored, so stop play now, and do not go on until it is."
_UNSEEN = "It is stored, but you see nothing by that name, so it may not have worked. Stop play until you are sure."


def send_safe_word(
    caller: RequestContext, draft: Draft, sent: Sent, translator: Translator
) -> tuple[LogEntryWithStates, replies.SafeWordRemarks]:
    """Plays a safe word for the first time. Returns its log entry, and the extra fields of the reply."""
    opened, (asked,) = draft.live, sent.turn.proposals
    turn = sent.turn if caller.role.viewer else _checked(caller, draft, sent)
    played = draft.send(sent._replace(turn=turn))
    remarks: replies.SafeWordRemarks = {}
    if caller.role.viewer is None:
        remarks["replaced"] = {name: it for name, it in turn.proposals[0].args.items() if it != asked.args[name]}
    else:
        sight = opened.sight(caller.role.viewer)
        ids = dict.fromkeys(it for param in asked.event.params for it in unseen_ids(sight, asked, param))
        if ids:
            remarks["unseen"] = {"ids": list(ids), "why": translator.phrase(_UNSEEN)}
        remarks["stop_play"] = any(
            isinstance(param.type, ir.KindType) and unseen_ids(sight, asked, param) for param in asked.event.params
        )
    logged_entry = LogEntryWithStates(draft.entries[-1], draft.game, played.before, played.after)
    return logged_entry, without_empty(remarks)


def was_lifted(caller: RequestContext, opened: OpenSession, sent: Sent, revision: int) -> bool:
    """Whether the sender has changed the state that the safe word wrote, so that repeating it has an effect."""
    ((event, _, actor),) = sent.turn.proposals
    later = takewhile(lambda entry: entry.revision > revision, caller.session_cache.entries(opened))
    own = (it for it in later if it.kind == "meta" and it.forward and it.proposal["events"][0].get("as") == actor)
    if write_set(event.body).isdisjoint(name for entry in own for name, _, _ in entry.forward):
        return False
    trial = Draft(caller.session_cache, opened)
    send_safe_word(caller, trial, sent, opened.words())
    return bool(trial.entries[-1].forward)


def _checked(caller: RequestContext, draft: Draft, sent: Sent) -> Turn:
    """Validates a safe word from a role that sees everything. A mistyped id is refused, so it can be corrected."""
    program, state, place = draft.game.program, draft.state, join(join(sent.path, "events"), 0)
    proposal = with_free_ids(state, sent.turn.proposals[0])
    if proposal.actor is not None and proposal.actor not in caller.session_cache.cast_so_far(draft.live):
        raise not_an_actor(program, state, proposal.actor, join(place, "as"))
    admit(program, state, proposal, place)
    turn = Turn((proposal,), {})
    if proposal.actor is not None:
        return turn
    played = play_safe_word(program, state, turn, draft.dice, sent.path)._replace(turn=turn)
    return Turn((with_free_ids(state, without_secrets(program, played, draft.log).proposals[0]),), {})


def stop_play(caller: RequestContext, request: Mapping[str, Json], error: LorelawError) -> LorelawError:
    """Adds "stop play" to `error` if the failed request held a safe word, or might have held one."""
    events = proposed_events(request)
    try:
        with caller.session(str(request.get("session"))) as opened:
            named = [event.get("event") for event in events]
            if not any(event.unblockable and event.name in named for event in opened.program.rules.events):
                return error
            lead = opened.words().phrase(_NOT_STORED)
    except LorelawError:
        by_a_player = len(events) == 1 and (caller.role.viewer or "as" in events[0])
        if not by_a_player and error.code not in ("STORAGE_BUSY", "STORAGE_FAILED", "UNSUPPORTED_VERSION"):
            return error
        lead = "If this was a pause or a boundary, stop play now: it was not stored."
    return LorelawError(error.code, f"{lead} {error.message}", error.details, extra={**error.extra, "stop_play": True})


def proposed_events(request: Mapping[str, Json]) -> list[Mapping[str, Json]]:
    """The events that a request proposes, even if the request is malformed."""
    turns = [request, *_objects(request.get("turns"))]
    return [event for turn in turns for event in _objects(turn.get("events"))]


def _objects(raw: Json) -> list[Mapping[str, Json]]:
    given = unquote(raw)
    items = map(unquote, given) if isinstance(given, list | tuple) else [given]
    return [item for item in items if isinstance(item, Mapping)]
