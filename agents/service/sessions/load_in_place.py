"""Returns a session to one of its own saves. Unlike `load`, it forks nothing, so the session keeps its id."""

from msgspec.structs import replace

from lorelaw.agents.service.replies.context import next_turn
from lorelaw.agents.service.sessions.cache import OpenSession, RequestContext
from lorelaw.agents.service.sessions.draft import Draft
from lorelaw.agents.service.sessions.family import announce_fork, metas_since, protect_players_turns
from lorelaw.contracts import replies
from lorelaw.runtime.store.records import Save


def load_in_place(caller: RequestContext, opened: OpenSession, saved: Save) -> replies.LoadReply:
    """The meta events that have been sent since the save, such as a pause, are applied again."""
    cache, then, now = caller.session_cache, saved.session, opened.session
    draft = Draft(cache, opened._replace(latest=()))
    draft.session = replace(then, id=now.id, revision=draft.session.revision, snapshot=0, until_snapshot=-1)
    draft.game = cache.game(then.game)
    draft.state = cache.state_at(then.id, draft.game, then.head)
    again = draft.apply_again((meta, None) for meta in metas_since(caller, then.family, saved.metas))
    protect_players_turns(caller, draft, "slot")
    announce_fork(caller, draft, "load")
    opener, closer = next_turn(caller, draft.keep())
    return {**opener, "forked_from": now.id, **again, **closer}
