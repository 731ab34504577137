"""The lore that the latest turns have mentioned, for a context."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile

from lorelaw.agents.service.replies.budget import Budget, cut
from lorelaw.agents.service.replies.lore import mentioned_lore, session_lore
from lorelaw.agents.service.replies.relevance import texts_sent
from lorelaw.agents.service.sessions.cache import OpenSession, RequestContext
from lorelaw.runtime.store.records import Entry
from lorelaw.runtime.visibility.views import GM

_TURNS = 6
"""Lore that so many of the latest entries mention is in a whole context, and is not sent again among the changes."""
_SEARCHED = 100
_SHARE = 0.25
_SHORTEST_LINE = 160


def recent_lore(
    call: RequestContext,
    live: OpenSession,
    who: str,
    language: str,
    budget: Budget,
    story: Sequence[str] = (),
    since: int | None = None,
) -> list[str]:
    """`story` is what the current request said and narrated, which the store does not have yet.

    Long entries are cut, so that each of the first few gets an equal part of the room.
    """
    if not any(entry.keys for entry in session_lore(call, live)):
        return []
    log = [*((0, entry) for entry in live.unstored), *islice(_stored(call, live, who), 2 * _TURNS)]
    later = log[:_TURNS] if since is None else [*takewhile(lambda pair: pair[1].revision > since, log)]
    lines = mentioned_lore(call, live, who, [*story, *_texts(call, later, who)], language)
    if lines and since is not None:
        earlier = log[len(later) : len(later) + _TURNS]
        told = mentioned_lore(call, live, who, [*_texts(call, earlier, who)], language)
        lines = [line for line in lines if line not in told]
    longest = max(budget.room(_SHARE) // max(len(lines), 1) * 9 // 10 - 10, _SHORTEST_LINE)
    return budget.all_of("lore", [cut(line, longest) for line in lines], _SHARE)


def _stored(call: RequestContext, live: OpenSession, who: str) -> Iterable[tuple[int, Entry]]:
    """Only the entries with a player's own story count for them, or lore that lapsed would tell of private turns."""
    store = call.session_cache.store
    log = store.history(live.session.head) if live.session.head else ()
    own = (pair for pair in islice(log, _SEARCHED) if any(it.seat == who for it in store.exchanges(pair[0])))
    return log if who == GM else own


def _texts(call: RequestContext, log: Iterable[tuple[int, Entry]], who: str) -> Iterator[str]:
    """A player's lore follows only from their own words and narration, so it tells nothing of anyone else's."""
    for number, entry in log:
        for exchange in call.session_cache.store.exchanges(number) if number else ():
            if who in (GM, exchange.seat):
                yield from (exchange.words, exchange.narration or "")
        if who == GM:
            yield from (entry.summary, *texts_sent([entry]))
