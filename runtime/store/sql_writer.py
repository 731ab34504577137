"""The writes that SQLite and PostgreSQL share."""

from abc import abstractmethod
from collections.abc import Iterable
from contextlib import suppress

import msgspec

from lorelaw.runtime.store.encoding import DamageError, encode, pack, projection_dictionary, unpack
from lorelaw.runtime.store.interface import Conflict
from lorelaw.runtime.store.records import Entry, Exchange, Meta, Projection, Reply, Save, Session, Snapshot
from lorelaw.runtime.store.sql_reader import SqlReader


class Payloads:
    """Entries and snapshots' states, each encoded once. Those that it starts with are encoded before any lock."""

    def __init__(self, payloads: Iterable[Entry | bytes]) -> None:
        self._packed: dict[int, tuple[object, bytes]] = {}
        """By `id`. Holding the record keeps any other from getting that `id`."""
        for payload in payloads:
            self.packed(payload)

    def packed(self, payload: Entry | bytes) -> bytes:
        if id(payload) not in self._packed:
            self._packed[id(payload)] = (payload, pack(payload) if isinstance(payload, bytes) else encode(payload))
        return self._packed[id(payload)][1]


class SqlWriter(SqlReader):
    """The part of a `Writer` that is the same in both dialects."""

    _payloads: Payloads

    @abstractmethod
    def announce(self, topic: str) -> None: ...

    @abstractmethod
    def _insert_numbered(self, table: str, *values: object) -> int:
        """Inserts a row, and returns the id that the database gave it."""

    def put_blob(self, family: str, data: bytes) -> int:
        import hashlib  # Loading OpenSSL is slow, and a commit stores no blob.

        digest = hashlib.sha256(data).digest()
        query = "SELECT id FROM blobs WHERE hash = ?"
        if not (blob := self._value(query, digest)):
            self._rows("INSERT INTO blobs (hash, data) VALUES (?, ?) ON CONFLICT DO NOTHING", digest, pack(data))
            blob = self._value(query, digest)
        self._rows("INSERT INTO blob_uses VALUES (?, ?) ON CONFLICT DO NOTHING", family, blob)
        return int(blob)

    def append(self, family: str, parent: int | None, entry: Entry) -> int:
        if parent is not None and not self._has_entry(parent):
            raise Conflict
        return self._insert_numbered("entries (parent, family, data)", parent, family, self._payloads.packed(entry))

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
        self._insert("snapshots", session, snapshot.entry, snapshot.whole, self._payloads.packed(snapshot.state))

    def add_meta(self, family: str, meta: Meta) -> None:
        self._insert("metas", family, self.next_meta(family), encode(meta))

    def add_reply(self, scope: str, role: str, request_id: str, reply: Reply, session: str) -> None:
        # A session's replies are much alike, so each is compressed against an earlier one until they drift apart.
        data, query = msgspec.json.encode(reply), "SELECT id, data FROM replies WHERE session = ? AND role = ?"
        table = "replies (scope, role, request, session, base, data)"
        for base, whole in self._rows(f"{query} AND base IS NULL ORDER BY id DESC LIMIT 1", session, role):
            with suppress(DamageError):
                if len(packed := pack(data, unpack(whole))) < len(whole) // 3:
                    self._insert(table, scope, role, request_id, session, base, packed)
                    return
        self._insert(table, scope, role, request_id, session, None, pack(data))

    def put_save(self, key: str, save: Save) -> None:
        self.delete_save(key)  # The new row is then the latest in the list.
        self._insert("saves (slot, family, game, data)", key, save.session.family, save.session.name, encode(save))

    def delete_save(self, key: str) -> None:
        self._rows("DELETE FROM saves WHERE slot = ?", key)

    def put_exchange(self, entry: int, exchange: Exchange) -> None:
        query = """INSERT INTO exchanges SELECT id, ?, ? FROM entries WHERE id = ?
            ON CONFLICT (entry, seat) DO UPDATE SET data = excluded.data"""
        self._rows(query, exchange.seat, encode(exchange), entry)

    def delete_session(self, session: str) -> None:
        self._rows("DELETE FROM sessions WHERE id = ?", session)
        self.announce(session)

    def schedule_erasure(self, family: str) -> None:
        self._insert("erasures (family)", family)

    def _has_entry(self, entry: int) -> bool:
        return bool(self._rows("SELECT 1 FROM entries WHERE id = ?", entry))

    def _insert(self, table: str, *values: object) -> None:
        self._rows(insertion(table, len(values)), *values)


def insertion(table: str, columns: int, rows: int = 1) -> str:
    row = f"({', '.join('?' * columns)})"
    return f"INSERT INTO {table} VALUES {', '.join([row] * rows)}"


def pack_projection(projection: Projection, packed_entry: bytes) -> bytes | None:
    """NULL stands for a projection without data, and no bytes for one that ends its feed."""
    if projection.data is None:
        return b"" if projection.ends else None
    return pack(projection.data, projection_dictionary(packed_entry))
