"""The reads and writes that are particular to SQLite."""

import re
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from lorelaw.contracts.errors import Document, LorelawError
from lorelaw.runtime.store.encoding import DamageError, pack, projection_dictionary
from lorelaw.runtime.store.interface import FeedStatus
from lorelaw.runtime.store.records import Projection
from lorelaw.runtime.store.sql_queries import Payloads, SqlReader, SqlWriter, insertions, pack_projection
from lorelaw.runtime.store.sqlite_errors import error_code, failure

ENTRY_BITS = 36
"""A projection's row id is its feed's id followed by this many bits of its entry's id, so a feed is one range."""
ENTRY_MASK = 2**ENTRY_BITS - 1

_ANNOUNCEMENTS_KEPT = 1024
_OF_PROJECTIONS = re.compile("projections|feeds|search")

_Held = dict[tuple[str, str], dict[int, Projection]]
"""By family and feed, and then by entry."""


class SqliteReader(SqlReader):
    """A `Reader` on a connection that is within a transaction."""

    _LAST_BYTE = "x'ff'"

    def __init__(self, db: sqlite3.Connection, path: str) -> None:
        self._db = db
        self._path = path

    def feed(self, family: str, feed: str, head: int) -> Iterator[tuple[int, FeedStatus]]:
        for entry, status, _ in self._statuses(head, "id = ? + path.id", self._feed_id(family, feed) << ENTRY_BITS):
            yield entry, status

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

    def leases(self, prefix: str) -> dict[str, str]:
        query = f"SELECT name, holder FROM leases WHERE {self._starts('name')} AND expires > ? ORDER BY name"
        return dict(self._rows(query, prefix, prefix, time.time()))

    def problems(self) -> list[str]:
        found = [line for (line,) in self._rows("PRAGMA integrity_check(10)") if line != "ok"]
        return [*found, *self._failed_checksums(f"own.id & {ENTRY_MASK}", "rowid")]

    def _feed_id(self, family: str, feed: str) -> int:
        """0 for a feed that has no projections yet."""
        return int(self._value("SELECT id FROM feeds WHERE family = ? AND name = ?", family, feed) or 0)

    def _scan(self, query: str) -> Iterable[Any]:
        return self._db.execute(query)

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._db.execute(query, values).fetchall()

    def _damaged(self, reason: object) -> LorelawError:
        return failure(DamageError(reason), self._path)


class SqliteWriter(SqliteReader, SqlWriter):
    """A `Writer` on a connection that holds the write lock.

    The full-text index writes a new segment at each savepoint, and at each row id that is lower than the one before.
    So a turn's projections are held back and stored together in order, before a query needs them or at `flush`.
    """

    def __init__(self, db: sqlite3.Connection, path: str, payloads: Payloads) -> None:
        super().__init__(db, path)
        self._payloads, self._appended = payloads, {}
        self._projections: _Held = {}
        self._projected: set[int] = set()
        """The entries of the projections that have been flushed."""

    def new_session_id(self) -> str:
        self._rows("UPDATE session_numbers SET last = last + 1")
        return f"s{self._value('SELECT last FROM session_numbers')}"

    def put_projections(self, family: str, feed: str, projections: Mapping[int, Projection]) -> None:
        for entry, projection in projections.items():
            self._projections.setdefault((family, feed), {}).setdefault(entry, projection)

    def flush(self) -> None:
        """Stores the projections that have been held back."""
        held, self._projections = self._projections, {}
        if not held:
            return
        self._db.execute("SAVEPOINT projections")
        try:
            self._add_projections(held)
            self._db.execute("RELEASE projections")
        except sqlite3.DatabaseError as problem:
            if error_code(problem) != sqlite3.SQLITE_CORRUPT:
                raise
            self._db.execute("ROLLBACK TO projections")  # A damaged cache must not cost a turn or a safe word.

    def put_document(self, family: str, name: str, data: bytes | None, session: str | None = None) -> None:
        if data is None:
            self._rows("DELETE FROM documents WHERE family = ? AND name = ?", family, name)
        else:
            self._rows("REPLACE INTO documents VALUES (?, ?, ?, ?)", family, name, session, pack(data))

    def lease(self, name: str, holder: str, seconds: float) -> bool:
        self._rows("DELETE FROM leases WHERE expires <= ?", now := time.time())
        if self._value("SELECT holder FROM leases WHERE name = ?", name) not in (None, holder):
            return False
        self._rows("REPLACE INTO leases VALUES (?, ?, ?)", name, holder, now + seconds)
        return True

    def announce(self, topic: str) -> None:
        number = self._insert_numbered("INSERT INTO announcements (topic) VALUES (?)", topic)
        if number % _ANNOUNCEMENTS_KEPT == 0:
            self._rows("DELETE FROM announcements WHERE id <= ?", number - _ANNOUNCEMENTS_KEPT)

    def _rows(self, query: str, *values: object) -> list[Any]:
        if self._projections and _OF_PROJECTIONS.search(query):
            self.flush()
        return super()._rows(query, *values)

    def _add_projections(self, held: _Held) -> None:
        rows, terms = list[tuple[int, bytes | None]](), list[tuple[int, str]]()
        query = "SELECT data FROM entries WHERE id = ? AND NOT EXISTS (SELECT 1 FROM projections WHERE id = ?)"
        for (family, feed), projections in held.items():
            number = self._feed_id(family, feed)
            for entry, projection in projections.items():
                is_new = entry in self._appended and entry not in self._projected
                logged = self._appended[entry] if is_new else self._value(query, entry, number << ENTRY_BITS | entry)
                if logged is None:
                    continue
                number = number or self._insert_numbered("INSERT INTO feeds (family, name) VALUES (?, ?)", family, feed)
                row, (prefix, _) = number << ENTRY_BITS | entry, term_range(number)
                rows.append((row, pack_projection(projection, logged)))
                if projection.terms:
                    terms.append((row, prefix + projection.terms.replace(" ", f" {prefix}")))
        self._projected.update(*held.values())
        for statement in (*insertions("projections", rows), *insertions("search (rowid, terms)", sorted(terms))):
            self._db.execute(*statement)

    def _insert_numbered(self, query: str, *values: object) -> int:
        cursor = self._db.execute(query, values)
        return cursor.rowcount and (cursor.lastrowid or 0)


def term_range(feed: int) -> tuple[str, str]:
    """The prefix of a feed's terms in the full-text index, and the first term after them.

    No two feeds share a term, so a search reads nothing of what any other participant saw.
    """
    return f"{feed}x", f"{feed}y"
