"""A session as it stood at an earlier revision, for the replies that tell only what has changed since."""

from collections.abc import Iterator

from msgspec.structs import replace

from lorelaw.agents.service.sessions.cache import OpenSession, SessionCache
from lorelaw.contracts.errors import LorelawError

_FURTHEST = 200
"""From more revisions back than this, a whole context is cheaper than its changes."""


def require_past(live: OpenSession, since: int | None) -> None:
    if since is not None and since > (current := live.session.revision):
        message = f"The session is at revision {current}, so nothing can be told since {since}."
        raise LorelawError("INVALID_INPUT", message, path="since", hint="Give the revision of a reply that you read.")


def only_grew(live: OpenSession, since: int) -> bool:
    """Whether the log has only been added to since that revision: no undo, load, import or migration lies between."""
    return live.session.rewound <= since <= live.session.revision


def session_at(session_cache: SessionCache, live: OpenSession, revision: int) -> OpenSession | None:
    """A stored session at `revision`, or `None` if the story has since been rewound or has gone far beyond it."""
    if revision == live.session.revision:
        return live
    if not only_grew(live, revision) or live.session.revision - revision > _FURTHEST:
        return None
    state = live.state
    for number, entry in session_cache.store.history(live.session.head):
        if entry.revision <= revision:
            return OpenSession(replace(live.session, head=number, revision=revision, turn=entry.turn), live.game, state)
        if entry.state is not None:
            break
        state = state.apply(entry.backward)
    return None


def entries_since(session_cache: SessionCache, live: OpenSession, since: int, among: Iterator[int]) -> Iterator[int]:
    """Those of the ids `among`, which come latest first, whose entries were added after the revision `since`."""
    history = session_cache.store.history(live.session.head)
    for wanted in among:
        if next(entry for number, entry in history if number == wanted or entry.revision <= since).revision <= since:
            return
        yield wanted
