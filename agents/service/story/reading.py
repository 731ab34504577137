"""Reads the story as one participant may: a player's own words and narration, or for the game master everyone's."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from lorelaw.agents.service.sessions.cache import OpenSession, SessionCache
from lorelaw.agents.service.story.storage import PARTS, index_name, text_of
from lorelaw.runtime.store.records import Exchange
from lorelaw.runtime.visibility.views import GM, PUBLIC

if TYPE_CHECKING:
    from lorelaw.contracts import replies


def story_for(who: str, exchanges: Sequence[Exchange]) -> replies.Story:
    """One participant's share of an entry's exchanges."""
    story: replies.Story = {}
    for part in PARTS:
        texts = {it.seat: text for it in exchanges if (text := text_of(it, part))}
        if shown := texts if who == GM else texts.get(who):
            story[part] = shown
    return story


class StoryReader:
    """One participant's story, within one transaction."""

    def __init__(self, session_cache: SessionCache, opened: OpenSession, who: str) -> None:
        self._session_cache = session_cache
        self._opened = opened
        self._who = who
        self._read: dict[int, replies.Story] = {}

    def of(self, entry: int) -> replies.Story:
        if entry not in self._read:
            self._read[entry] = story_for(self._who, self._session_cache.store.exchanges(entry))
        return self._read[entry]

    def index(self) -> tuple[set[str], Callable[[Collection[str]], dict[str, list[int]]]]:
        """Every search term, and a function that gives the entries of some terms. Both cover all branches."""
        store, family = self._session_cache.store, self._opened.session.family
        seats = {GM, PUBLIC, *self._session_cache.cast_so_far(self._opened)} if self._who == GM else {self._who}
        names = (index_name(seat, part) for seat in seats for part in PARTS)
        terms = {name: set(store.feed_terms(family, name)) for name in names}

        def postings(wanted: Collection[str]) -> dict[str, list[int]]:
            found: dict[str, list[int]] = {}
            for name, indexed in terms.items():
                for term, entries in store.feed_matches(family, name, indexed.intersection(wanted)).items():
                    found.setdefault(term, []).extend(entries)
            return found

        return set[str]().union(*terms.values()), postings
