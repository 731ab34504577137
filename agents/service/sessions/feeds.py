"""Feeds: each participant's stored projections of the log, so that `log` and `recall` cost only what they read.

A turn stores the projections of the game master, the spectator and the players, in the session's language. Any other
projection is computed from the log when it is first read, and stored then. Projections belong to entries, which never
change, so undo, forks and imports need no special care.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, cast

import msgspec

from lorelaw.agents.service.roles import Role
from lorelaw.agents.service.secrets.text_match import Query
from lorelaw.agents.service.sessions.cache import OpenSession, SessionCache
from lorelaw.agents.service.sessions.projections import (
    IN_SUMMARY,
    OVERLONG,
    feed_name,
    project,
    project_for_all,
    search_terms,
)
from lorelaw.agents.service.sessions.writing import BATCH
from lorelaw.agents.service.story.reading import StoryReader
from lorelaw.agents.service.story.storage import put_exchanges
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.limits import PAGE
from lorelaw.runtime.store.interface import UNINDEXED
from lorelaw.runtime.store.records import Projection
from lorelaw.runtime.visibility.views import GM

if TYPE_CHECKING:
    from lorelaw.contracts import replies


class Feed:
    """One participant's log in one language, within one transaction."""

    def __init__(self, session_cache: SessionCache, opened: OpenSession, who: str, language: str | None) -> None:
        opened.sight(who)  # This raises for a participant who does not exist.
        self._session_cache = session_cache
        self._opened = opened
        self._who = who
        self._language = opened.words(language).language
        self._key = (opened.session.family, feed_name(who, self._language))
        self._computed: dict[int, Projection] = {}
        self._story = StoryReader(session_cache, opened, who)
        self._start = 0
        self._unchanged: set[int] = set()
        """The entries met so far in which nothing changed for the participant. They may still have narration."""
        session_cache.current.after_commit.append(self._store_computed)

    def entries(self) -> Iterator[int]:
        """The ids of the entries in which something happened for the participant or was told to them, latest first."""
        for number in self._since_joining():
            if number not in self._unchanged or (self._story.of(number) and number != self._start):
                yield number

    def opening(self) -> replies.Story:
        """How the start was narrated to the participant. It is empty until `entries` has been read to its end."""
        return self._story.of(self._start) if self._start else {}

    def _since_joining(self) -> Iterator[int]:
        with_states = self._session_cache.history_with_states(self._opened)
        for number, status in self._session_cache.store.feed(*self._key, self._opened.session.head):
            if status == "missing":
                logged = next(logged for other, logged in with_states if other == number)
                found = self._computed[number] = project(logged, self._who, self._language)
                shown, ends = found.data is not None, found.ends
            else:
                shown, ends = status == "shown", status == "ends"
            if not shown:
                self._unchanged.add(number)
            if ends and next(self._session_cache.store.history(number))[1].kind == "start":
                self._start = number
            yield number
            if ends:
                return

    def read(self, entry: int) -> replies.LogEntry:
        """What the participant saw of one of `entries`, with what they said and what was narrated to them."""
        return {**self._projected(entry), **self._story.of(entry)}

    def _projected(self, entry: int) -> replies.LogEntry:
        store = self._session_cache.store
        if entry in self._unchanged:
            _, logged = next(store.history(entry))
            turn: replies.LogEntry = {"turn": logged.turn}
            return (
                {"revision": logged.revision, **turn, "kind": logged.kind}
                if self._who == GM
                else {**turn, "receipt": []}
            )
        data = self._computed[entry].data if entry in self._computed else None
        return cast("replies.LogEntry", msgspec.json.decode(data) if data else store.projection(*self._key, entry))

    def search(self, text: str) -> list[int]:
        """The entries that match, best first and then latest first. A score depends on its own entry alone."""
        store, entries = self._session_cache.store, list(self._since_joining())
        indexed, unindexed = set(store.feed_terms(*self._key)), dict[str, list[int]]()
        overlong = store.feed_matches(*self._key, indexed & {OVERLONG}).get(OVERLONG, ())
        for number in {*self._computed, *overlong}.intersection(entries) - self._unchanged:
            for term in search_terms(self._projected(number)):
                unindexed.setdefault(term, []).append(number)
        told, story_postings = self._story.index()
        vocabulary = [term for term in indexed.union(unindexed, told) if not term.startswith((IN_SUMMARY, OVERLONG))]
        matches = Query(text).matches(vocabulary)
        wanted = {mark + word for found in matches for word in found for mark in ("", IN_SUMMARY)}
        postings = store.feed_matches(*self._key, wanted & indexed)
        for more in (unindexed, story_postings(wanted)):
            for term in wanted.intersection(more):
                postings[term] = [*postings.get(term, ()), *more[term]]
        anywhere, in_summary = (_scores(matches, postings, mark) for mark in ("", IN_SUMMARY))
        found = (number for number in entries if number in anywhere)
        return sorted(found, key=lambda number: -(in_summary.get(number, 0.0) + anywhere[number]))

    def _store_computed(self) -> None:
        """If the store is busy or full, a later read computes them again."""
        (family, name), remaining = self._key, iter(self._computed.items())
        with suppress(LorelawError):
            while batch := dict(islice(remaining, BATCH)):
                with self._session_cache.database.write([family], "optional") as store:
                    store.put_projections(family, name, batch)


def finish_upgrade(session_cache: SessionCache) -> None:
    """Builds every session's feeds, if the store's format has been upgraded and nobody has done so yet.

    It stops if the store cannot be written, and a later call goes on from there.
    """
    with suppress(LorelawError):
        with session_cache.transaction(write=False) as store:
            if store.document(*UNINDEXED) is None:
                return
            sessions: list[str] = []
            with suppress(LorelawError):  # A damaged record ends the list. The other feeds are built when read.
                while page := store.sessions(len(sessions), PAGE):
                    sessions += [session.id for session in page]
        for session in sessions:
            for family, feeds in _missing_projections(session_cache, session):
                with session_cache.database.write([family], "optional") as writer:
                    for name, projections in feeds.items():
                        writer.put_projections(family, name, projections)
                    for entry in {entry for projections in feeds.values() for entry in projections}:
                        put_exchanges(writer, family, entry, writer.exchanges(entry))
        with session_cache.database.write([], "optional") as writer:
            writer.put_document(*UNINDEXED, None)


def _missing_projections(
    session_cache: SessionCache, session: str
) -> Iterator[tuple[str, dict[str, dict[int, Projection]]]]:
    """Batches of the projections that a session's turns would have stored, each with its family."""
    with suppress(LorelawError), session_cache.transaction(write=False) as store:
        opened = session_cache.open(session, Role("host"))
        family, language, head = opened.session.family, opened.session.language, opened.session.head
        missing = {it for it, status in store.feed(family, feed_name(GM, language), head) if status == "missing"}
        log = islice((pair for pair in session_cache.history_with_states(opened) if pair[0] in missing), len(missing))
        while batch := dict(islice(log, BATCH)):
            yield family, project_for_all(opened, batch)


def _scores(matches: Sequence[Mapping[str, float]], postings: Mapping[str, list[int]], mark: str) -> dict[int, float]:
    """For each entry, the mean over the query's words of the best match among the entry's terms with that `mark`."""
    totals: dict[int, list[float]] = {}
    for found in matches:
        best: dict[int, float] = {}
        for word, likeness in sorted(found.items(), key=lambda pair: pair[1]):
            best |= dict.fromkeys(postings.get(mark + word, ()), likeness)
        for number, likeness in best.items():
            totals.setdefault(number, []).append(likeness)
    return {number: sum(parts) / len(matches) for number, parts in totals.items()}
