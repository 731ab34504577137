"""Turns a finished draft into writes to the store."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from lorelaw.agents.service.sessions.cache import OpenSession, SessionCache, now
from lorelaw.agents.service.sessions.snapshots import next_snapshot
from lorelaw.runtime.store.interface import Store, Writer
from lorelaw.runtime.store.records import Entry, Exchange, Meta, Projection, Session

BATCH = 20
"""How many entries bulk work stores in one transaction. Another writer waits for at most one of these."""

_LATEST = 6
_MEMORY_PER_PROJECTION = 300


class Changes(NamedTuple):
    """What a draft adds to a session. The mappings have positions in `entries` as their keys."""

    entries: Sequence[Entry]
    wholes: Mapping[int, tuple[bytes, bytes]]
    """The encoded game and state of each start and migration."""
    metas: Sequence[Meta]
    projections: Mapping[str, Mapping[int, Projection]]
    """By feed."""
    exchanges: Mapping[int, Sequence[Exchange]]


class Appended(NamedTuple):
    """A session that a transaction has written. `ids` are those of the entries of `changes`."""

    opened: OpenSession
    previous: Session | None
    ids: Sequence[int]
    changes: Changes

    def projections(self, entry: int) -> dict[str, Projection]:
        """By feed."""
        position = self.ids.index(entry)
        return {feed: each[position] for feed, each in self.changes.projections.items() if position in each}

    def exchanges(self, entry: int) -> list[Exchange]:
        """What the store gives for an entry."""
        by_seat = {it.seat: it for it in self.changes.exchanges.get(self.ids.index(entry), ())}
        return [by_seat[seat] for seat in sorted(by_seat)]


def defer_changes(
    session_cache: SessionCache, draft: OpenSession, changes: Changes, previous: Session | None, about: bytes | None
) -> OpenSession:
    """Adds the writes to the current transaction, and returns the session as the rest of the command should see it.

    `previous` is the record that the draft was computed from, or `None` for a new session.
    """
    transaction, family = session_cache.current, draft.session.family
    session, snapshot = next_snapshot(
        transaction.store, draft.session, changes.entries, draft.state, urgent=transaction.priority == "urgent"
    )
    session = replace(session, updated=now())

    def write(store: Writer) -> None:
        stored, entries = _append(store, session, changes, range(len(changes.entries)))
        if about is not None:
            stored = replace(stored, about=store.put_blob(family, about))
        if snapshot:
            stored = replace(stored, snapshot=stored.head)
        store.put_session(stored, previous)
        if snapshot:
            store.put_snapshot(stored.id, replace(snapshot, entry=stored.head))
        for meta in changes.metas:
            store.add_meta(family, meta)
        latest = (*reversed(entries[-_LATEST:]), *draft.latest)[:_LATEST]
        ids = [*(parent for parent, _ in entries), stored.head][1:]
        appended = Appended(draft._replace(session=stored, latest=latest), previous, ids, changes)
        transaction.appended.append(appended)
        transaction.after_commit.append(partial(_remember, session_cache, appended))

    transaction.defer(family, write)
    transaction.payloads += [*changes.entries, *([snapshot.state] if snapshot else [])]
    if previous is None and session.head:
        transaction.new_logs.append(session.head)
    return draft._replace(session=session, unstored=tuple(reversed(changes.entries)))


def write_ahead(database: Store, session: Session, changes: Changes) -> Session:
    """Stores a long log in short transactions, so that no other session waits long. Nothing refers to it yet."""
    for positions in _batches(changes):
        with database.write([session.family], "bulk", changes.entries[positions.start : positions.stop]) as store:
            session, _ = _append(store, session, changes, positions)
    return session


def _remember(session_cache: SessionCache, appended: Appended) -> None:
    session_cache.remember(appended.opened)
    for entry in appended.ids[-_LATEST:]:
        found = appended.projections(entry)
        size = sum(_MEMORY_PER_PROJECTION + len(it.data or b"") + len(it.terms) for it in found.values())
        session_cache.projected.put((appended.opened.session.family, entry), found, size + _MEMORY_PER_PROJECTION)


def _append(
    store: Writer, session: Session, changes: Changes, positions: range
) -> tuple[Session, list[tuple[int, Entry]]]:
    """Stores some entries with their projections. Returns the session with its new head, and each parent and entry."""
    family, head, game = session.family, session.head, session.game
    ids, entries = dict[int, int](), list[tuple[int, Entry]]()
    for position in positions:
        entry, state = changes.entries[position], None
        if whole := changes.wholes.get(position):
            game, state = (store.put_blob(family, data) for data in whole)
        if (entry.game, entry.state) != (game, state):
            entry = replace(entry, game=game, state=state)
        entries.append((head, entry))
        ids[position] = head = store.append(family, head or None, entry)
        if exchanges := changes.exchanges.get(position):
            from lorelaw.agents.service.story.storage import put_exchanges  # Only a commit with a story needs it.

            put_exchanges(store, family, head, exchanges)
    for feed, projections in changes.projections.items():
        store.put_projections(family, feed, {ids[it]: projections[it] for it in positions if it in projections})
    return replace(session, head=head, game=game), entries


def _batches(changes: Changes) -> Iterator[range]:
    """A game is large, so storing one ends a batch."""
    count = len(changes.entries)
    ends = sorted({*range(BATCH, count, BATCH), *(position + 1 for position in changes.wholes), count})
    return map(range, [0, *ends], ends)
