"""The writes that are particular to SQLite."""

import sqlite3
import time
from collections.abc import Mapping

from lorelaw.runtime.store.encoding import pack
from lorelaw.runtime.store.records import Projection
from lorelaw.runtime.store.sql_writer import Payloads, SqlWriter, insertion, pack_projection
from lorelaw.runtime.store.sqlite_errors import error_code
from lorelaw.runtime.store.sqlite_reader import ENTRY_BITS, SqliteReader, term_range

_ANNOUNCEMENTS_KEPT = 1024


class SqliteWriter(SqliteReader, SqlWriter):
    """A `Writer` on a connection that holds the write lock."""

    def __init__(self, db: sqlite3.Connection, path: str, payloads: Payloads) -> None:
        super().__init__(db, path)
        self._payloads = payloads

    def new_session_id(self) -> str:
        self._rows("UPDATE session_numbers SET last = last + 1")
        return f"s{self._value('SELECT last FROM session_numbers')}"

    def put_projections(self, family: str, feed: str, projections: Mapping[int, Projection]) -> None:
        self._db.execute("SAVEPOINT projections")
        try:
            self._add_projections(family, feed, projections)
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
        if (number := self._insert_numbered("announcements (topic)", topic)) % _ANNOUNCEMENTS_KEPT == 0:
            self._rows("DELETE FROM announcements WHERE id <= ?", number - _ANNOUNCEMENTS_KEPT)

    def _add_projections(self, family: str, feed: str, projections: Mapping[int, Projection]) -> None:
        number = self._feed_id(family, feed)
        query = "SELECT data FROM entries WHERE id = ? AND NOT EXISTS (SELECT 1 FROM projections WHERE id = ?)"
        for entry, projection in sorted(projections.items()):
            if (logged := self._value(query, entry, number << ENTRY_BITS | entry)) is None:
                continue
            number = number or self._insert_numbered("feeds (family, name)", family, feed)
            row, (prefix, _) = number << ENTRY_BITS | entry, term_range(number)
            self._insert("projections", row, pack_projection(projection, logged))
            if projection.terms:
                self._insert("search (rowid, terms)", row, prefix + projection.terms.replace(" ", f" {prefix}"))

    def _insert_numbered(self, table: str, *values: object) -> int:
        return self._db.execute(insertion(table, len(values)), values).lastrowid or 0
