"""The queries of the SQLite store."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from lorelaw.contracts.bundle import Document
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.store.encoding import DamageError, decode, projection_dictionary, unpack
from lorelaw.runtime.store.interface import FeedStatus
from lorelaw.runtime.store.records import Entry, Exchange, Meta, Reply, Save, Session, Snapshot
from lorelaw.runtime.store.sqlite_errors import failure

_T = TypeVar("_T")

ENTRY_BITS = 36
"""A projection's row id is its feed's id followed by this many bits of its entry's id, so a feed is one range."""
ENTRY_MASK = 2**ENTRY_BITS - 1

_PATH = """
    WITH RECURSIVE path (id, parent) AS (
        SELECT id, parent FROM entries WHERE id = :head
        UNION ALL
        SELECT entries.id, entries.parent FROM path JOIN entries ON entries.id = path.parent AND entries.id < path.id
        LIMIT :count
    )
"""
_LARGEST_BATCH = 512


class SqliteReader:
    """A `Reader` on a connection that is within a transaction."""

    def __init__(self, db: sqlite3.Connection, path: str) -> None:
        self._db = db
        self._path = path

    def blob(self, blob: int) -> bytes:
        return self._unpack(self._value("SELECT data FROM blobs WHERE id = ?", blob))

    def blob_digest(self, blob: int) -> bytes:
        digest = self._value("SELECT hash FROM blobs WHERE id = ?", blob)
        if not isinstance(digest, bytes):
            raise self._damaged("a record is missing")
        return digest

    def history(self, head: int, after: int = 0) -> Iterator[tuple[int, Entry]]:
        for number, parent, data in self._ancestors(head, "(SELECT data FROM entries WHERE id = path.id)", first=4):
            if number <= after:
                return
            entry = self._decode(Entry, data)
            if (parent is None) != (entry.kind == "start"):
                raise self._damaged("the log is cut short")
            yield number, entry

    def session(self, session: str) -> Session | None:
        return next(iter(self._select(Session, "sessions WHERE id = ?", session)), None)

    def sessions(self, offset: int, limit: int, game: str | None = None) -> list[Session]:
        source = "sessions WHERE game = coalesce(?, game) ORDER BY updated DESC, head DESC, rowid DESC LIMIT ? OFFSET ?"
        return self._select(Session, source, game, limit, offset)

    def family(self, family: str) -> list[Session]:
        found = []
        for (data,) in self._rows("SELECT data FROM sessions WHERE family = ? ORDER BY rowid", family):
            with suppress(DamageError):
                found.append(decode(Session, data))
        return found

    def snapshot_entries(self, session: str) -> list[int]:
        return [it for (it,) in self._rows("SELECT entry FROM snapshots WHERE session = ? ORDER BY entry", session)]

    def snapshots(self, session: str, last: int) -> list[Snapshot]:
        query = "SELECT entry, whole, data FROM snapshots WHERE session = ? AND entry <= ? ORDER BY entry"
        found = [Snapshot(at, self._unpack(data), bool(whole)) for at, whole, data in self._rows(query, session, last)]
        if any(snapshot.whole != (position == 0) for position, snapshot in enumerate(found)):
            raise self._damaged("a snapshot is missing")
        return found

    def next_meta(self, family: str) -> int:
        return int(self._value("SELECT coalesce(max(position) + 1, 0) FROM metas WHERE family = ?", family))

    def metas(self, family: str, since: int) -> list[Meta]:
        return self._select(Meta, "metas WHERE family = ? AND position >= ? ORDER BY position", family, since)

    def replies(self, scope: str, role: str, request_id: str) -> list[Reply]:
        query = "SELECT base, data FROM replies WHERE scope = ? AND role = ? AND request = ? ORDER BY id"
        rows = self._rows(query, scope, role, request_id)
        return [self._decode(Reply, data, self._base_reply(base)) for base, data in rows]

    def save(self, key: str) -> Save | None:
        return next(iter(self._select(Save, "saves WHERE slot = ?", key)), None)

    def saves(self, offset: int, limit: int, game: str | None = None) -> list[Save]:
        source = "saves WHERE game = coalesce(?, game) ORDER BY rowid DESC LIMIT ? OFFSET ?"
        return self._select(Save, source, game, limit, offset)

    def family_saves(self, family: str) -> dict[str, Save]:
        rows = self._rows("SELECT slot, data FROM saves WHERE family = ? ORDER BY rowid", family)
        return {key: self._decode(Save, data) for key, data in rows}

    def feed(self, family: str, feed: str, head: int) -> Iterator[tuple[int, FeedStatus]]:
        status = f"""coalesce((
            SELECT CASE WHEN data IS NULL THEN 'empty' WHEN length(data) THEN 'shown' ELSE 'ends' END
            FROM projections WHERE id = {self._feed_id(family, feed) << ENTRY_BITS} + path.id
        ), 'missing')"""
        for number, parent, found in self._ancestors(head, status, first=64):
            if parent is None:
                next(self.history(number))  # This raises unless it is the start.
            yield number, found

    def projection(self, family: str, feed: str, entry: int) -> Document:
        data = self._value(
            "SELECT data FROM projections WHERE id = ?", self._feed_id(family, feed) << ENTRY_BITS | entry
        )
        logged = self._value("SELECT data FROM entries WHERE id = ?", entry)
        return self._decode(Document, data, projection_dictionary(logged))

    def feed_terms(self, family: str, feed: str) -> list[str]:
        first, last = term_range(self._feed_id(family, feed))
        rows = self._rows("SELECT term FROM search_terms WHERE term >= ? AND term < ?", first, last)
        return [term.removeprefix(first) for (term,) in rows]

    def feed_matches(self, family: str, feed: str, terms: Iterable[str]) -> dict[str, list[int]]:
        prefix, _ = term_range(self._feed_id(family, feed))
        query = "SELECT rowid FROM search WHERE search MATCH ?"
        return {term: [row & ENTRY_MASK for (row,) in self._rows(query, f'"{prefix}{term}"')] for term in terms}

    def exchanges(self, entry: int) -> list[Exchange]:
        return self._select(Exchange, "exchanges WHERE entry = ? ORDER BY seat", entry)

    def document(self, family: str, name: str) -> bytes | None:
        data = self._value("SELECT data FROM documents WHERE family = ? AND name = ?", family, name)
        return None if data is None else self._unpack(data)

    def documents(self, family: str, prefix: str) -> dict[str, bytes]:
        query = "SELECT name, data FROM documents WHERE family = ? AND name >= ? AND name < ? || x'ff' ORDER BY name"
        return {name: self._unpack(data) for name, data in self._rows(query, family, prefix, prefix)}

    def leases(self, prefix: str) -> dict[str, str]:
        query = "SELECT name, holder FROM leases WHERE name >= ? AND name < ? || x'ff' AND expires > ? ORDER BY name"
        return dict(self._rows(query, prefix, prefix, time.time()))

    def problems(self) -> list[str]:
        found = [line for (line,) in self._rows("PRAGMA integrity_check(10)") if line != "ok"]
        plain = ("blobs", "entries", "sessions", "snapshots", "metas", "saves", "exchanges", "documents")
        queries = {table: f"SELECT rowid, data, NULL FROM {table}" for table in plain}
        queries["replies"] = "SELECT id, data, (SELECT data FROM replies WHERE id = own.base) FROM replies AS own"
        queries["projections"] = (
            f"SELECT id, data, (SELECT data FROM entries WHERE id = own.id & {ENTRY_MASK})"
            " FROM projections AS own WHERE length(data)"
        )
        for table, query in queries.items():
            for row, data, base in self._db.execute(query):
                try:
                    unpack(
                        data, projection_dictionary(base) if table == "projections" else unpack(base) if base else b""
                    )
                except DamageError:
                    found.append(f"Row {row} of {table} fails its checksum.")
        return found

    def _ancestors(self, head: int, column: str, first: int) -> Iterator[tuple[int, int | None, Any]]:
        """The id, the parent and the SQL expression `column` of each entry from `head` back, in growing batches."""
        query, count = f"{_PATH} SELECT id, parent, {column} FROM path ORDER BY id DESC", first
        number: int | None = head
        while number is not None:
            rows = self._db.execute(query, {"head": number, "count": count}).fetchall()
            if not rows:
                raise self._damaged("a record is missing")
            yield from rows
            last, number, _ = rows[-1]
            if number is not None and not (isinstance(number, int) and number < last):
                raise self._damaged("the log is cut short")
            count = min(4 * count, _LARGEST_BATCH)

    def _feed_id(self, family: str, feed: str) -> int:
        """0 for a feed that has no projections yet."""
        return int(self._value("SELECT id FROM feeds WHERE family = ? AND name = ?", family, feed) or 0)

    def _base_reply(self, base: int | None) -> bytes:
        return b"" if base is None else self._unpack(self._value("SELECT data FROM replies WHERE id = ?", base))

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._db.execute(query, values).fetchall()

    def _value(self, query: str, *values: object) -> Any:
        rows = self._rows(query, *values)
        return rows[0][0] if rows else None

    def _select(self, shape: type[_T], source: str, *values: object) -> list[_T]:
        return [self._decode(shape, data) for (data,) in self._rows(f"SELECT data FROM {source}", *values)]

    def _decode(self, shape: type[_T], data: object, dictionary: bytes = b"") -> _T:
        try:
            return decode(shape, data, dictionary)
        except DamageError as problem:
            raise failure(problem, self._path) from None

    def _unpack(self, data: object) -> bytes:
        try:
            return unpack(data)
        except DamageError as problem:
            raise failure(problem, self._path) from None

    def _damaged(self, reason: str) -> LorelawError:
        return failure(DamageError(reason), self._path)


def term_range(feed: int) -> tuple[str, str]:
    """The prefix of a feed's terms in the full-text index, and the first term after them.

    No two feeds share a term, so a search reads nothing of what any other participant saw.
    """
    return f"{feed}x", f"{feed}y"
