"""The writes of the SQLite store."""

import sqlite3
import time
from collections.abc import Mapping
from contextlib import suppress

import msgspec

from lorelaw.runtime.store.encoding import DamageError, encode, pack, projection_dictionary, unpack
from lorelaw.runtime.store.interface import Conflict
from lorelaw.runtime.store.records import Entry, Exchange, Meta, Projection, Reply, Save, Session, Snapshot
from lorelaw.runtime.store.sqlite_errors import error_code
from lorelaw.runtime.store.sqlite_reader import ENTRY_BITS, SqliteReader, term_range

_ANNOUNCEMENTS_KEPT = 1024


class SqliteWriter(SqliteReader):
    """A `Writer` on a connection that holds the write lock.

    `packed` has records that are encoded already, by `id`. It also holds each record, so no other can get that `id`.
    """

    def __init__(self, db: sqlite3.Connection, path: str, packed: Mapping[int, tuple[object, bytes]]) -> None:
        super().__init__(db, path)
        self._packed = packed

    def new_session_id(self) -> str:
        self._rows("UPDATE session_numbers SET last = last + 1")
        return f"s{self._value('SELECT last FROM session_numbers')}"

    def put_blob(self, family: str, data: bytes) -> int:
        import hashlib  # Loading OpenSSL is slow, and a commit stores no blob.

        digest = hashlib.sha256(data).digest()
        known = self._value("SELECT id FROM blobs WHERE hash = ?", digest)
        blob = int(known or self._insert("blobs (hash, data)", digest, pack(data)))
        self._rows("INSERT OR IGNORE INTO blob_uses VALUES (?, ?)", family, blob)
        return blob

    def append(self, family: str, parent: int | None, entry: Entry) -> int:
        if parent is not None and not self._has_entry(parent):
            raise Conflict
        _, data = self._packed.get(id(entry)) or (entry, encode(entry))
        return self._insert("entries (parent, family, data)", parent, family, data)

    def put_session(self, session: Session, previous: Session | None) -> None:
        if self.session(session.id) != previous or not (previous or self._has_entry(session.head)):
            raise Conflict
        values = (session.name, session.updated, session.head, encode(session))
        if previous is None:
            self._insert("sessions (id, family, game, updated, head, data)", session.id, session.family, *values)
        else:
            self._rows(
                "UPDATE sessions SET game = ?, updated = ?, head = ?, data = ? WHERE id = ?", *values, session.id
            )
        self.announce(session.id)

    def put_snapshot(self, session: str, snapshot: Snapshot) -> None:
        if snapshot.whole:
            self._rows("DELETE FROM snapshots WHERE session = ?", session)
        _, data = self._packed.get(id(snapshot.state)) or (snapshot, pack(snapshot.state))
        self._insert("snapshots", session, snapshot.entry, snapshot.whole, data)

    def add_meta(self, family: str, meta: Meta) -> None:
        self._insert("metas", family, self.next_meta(family), encode(meta))

    def add_reply(self, scope: str, role: str, request_id: str, reply: Reply, session: str) -> None:
        # A session's replies are much alike, so each is compressed against an earlier one until they drift apart.
        data, query = msgspec.json.encode(reply), "SELECT id, data FROM replies WHERE session = ? AND role = ?"
        for base, whole in self._rows(f"{query} AND base IS NULL ORDER BY id DESC LIMIT 1", session, role):
            with suppress(DamageError):
                if len(packed := pack(data, unpack(whole))) < len(whole) // 3:
                    self._insert("replies", None, scope, role, request_id, session, base, packed)
                    return
        self._insert("replies", None, scope, role, request_id, session, None, pack(data))

    def put_save(self, key: str, save: Save) -> None:
        self._rows("REPLACE INTO saves VALUES (?, ?, ?, ?)", key, save.session.family, save.session.name, encode(save))

    def delete_save(self, key: str) -> None:
        self._rows("DELETE FROM saves WHERE slot = ?", key)

    def put_projections(self, family: str, feed: str, projections: Mapping[int, Projection]) -> None:
        self._db.execute("SAVEPOINT projections")
        try:
            self._add_projections(family, feed, projections)
            self._db.execute("RELEASE projections")
        except sqlite3.DatabaseError as problem:
            if error_code(problem) != sqlite3.SQLITE_CORRUPT:
                raise
            self._db.execute("ROLLBACK TO projections")  # A damaged cache must not cost a turn or a safe word.

    def put_exchange(self, entry: int, exchange: Exchange) -> None:
        query = "REPLACE INTO exchanges SELECT id, ?, ? FROM entries WHERE id = ?"
        self._rows(query, exchange.seat, encode(exchange), entry)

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
        if (number := self._insert("announcements (topic)", topic)) % _ANNOUNCEMENTS_KEPT == 0:
            self._rows("DELETE FROM announcements WHERE id <= ?", number - _ANNOUNCEMENTS_KEPT)

    def delete_session(self, session: str) -> None:
        self._rows("DELETE FROM sessions WHERE id = ?", session)
        self.announce(session)

    def schedule_erasure(self, family: str) -> None:
        self._insert("erasures (family)", family)

    def _add_projections(self, family: str, feed: str, projections: Mapping[int, Projection]) -> None:
        number = self._feed_id(family, feed)
        query = "SELECT data FROM entries WHERE id = ? AND NOT EXISTS (SELECT 1 FROM projections WHERE id = ?)"
        for entry, projection in sorted(projections.items()):
            if (logged := self._value(query, entry, number << ENTRY_BITS | entry)) is None:
                continue
            number = number or self._insert("feeds (family, name)", family, feed)
            row, (prefix, _) = number << ENTRY_BITS | entry, term_range(number)
            if projection.data is None:
                self._insert("projections", row, b"" if projection.ends else None)
            else:
                self._insert("projections", row, pack(projection.data, projection_dictionary(logged)))
            if projection.terms:
                self._insert("search (rowid, terms)", row, prefix + projection.terms.replace(" ", f" {prefix}"))

    def _has_entry(self, entry: int) -> bool:
        return bool(self._rows("SELECT 1 FROM entries WHERE id = ?", entry))

    def _insert(self, table: str, *values: object) -> int:
        return self._db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values).lastrowid or 0
