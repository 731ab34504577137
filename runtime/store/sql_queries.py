"""The reads and writes that SQLite and PostgreSQL share. `?` marks a parameter."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, TypeVar

import msgspec

from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.store.encoding import DamageError, decode, encode, pack, projection_dictionary, unpack
from lorelaw.runtime.store.interface import Conflict, FeedStatus
from lorelaw.runtime.store.records import Entry, Exchange, Meta, Projection, Reply, Save, Session, Snapshot

_T = TypeVar("_T")

_PATH = """
    WITH RECURSIVE path (id, parent, depth) AS (
        SELECT id, parent, 1 FROM entries WHERE id = ?
        UNION ALL
        SELECT entries.id, entries.parent, depth + 1
        FROM path JOIN entries ON entries.id = path.parent AND entries.id < path.id WHERE depth < ?
    )
"""
DOCUMENT_WITH_SESSION = """
    SELECT documents.data, sessions.data FROM documents JOIN sessions ON sessions.id = documents.session
    WHERE documents.family = ? AND name = ?
"""
_ROWS_PER_STATEMENT = 16
_FIRST_BATCH = 4
_LARGEST_BATCH = 512


class SqlReader(ABC):
    """The part of a `Reader` that is the same in both dialects. Projections, their index and leases differ."""

    _LAST_BYTE: str
    """SQL for the byte 255, which sorts after all of UTF-8."""

    @abstractmethod
    def _scan(self, query: str) -> Iterable[Any]:
        """The rows of a query that may not fit in memory."""

    @abstractmethod
    def _rows(self, query: str, *values: object) -> list[Any]: ...

    @abstractmethod
    def _damaged(self, reason: object) -> LorelawError: ...

    def blob(self, blob: int) -> bytes:
        return self._unpack(self._value("SELECT data FROM blobs WHERE id = ?", blob))

    def blob_digest(self, blob: int) -> bytes:
        digest = self._value("SELECT hash FROM blobs WHERE id = ?", blob)
        if not isinstance(digest, bytes):
            raise self._damaged("a record is missing")
        return digest

    def history(self, head: int, after: int = 0) -> Iterator[tuple[int, Entry]]:
        for number, parent, data in self._ancestors(head, "(SELECT data FROM entries WHERE id = path.id)"):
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
        return {text(key): self._decode(Save, data) for key, data in rows}

    def exchanges(self, entry: int) -> list[Exchange]:
        return self._select(Exchange, "exchanges WHERE entry = ? ORDER BY seat", entry)

    def document(self, family: str, name: str) -> bytes | None:
        data = self._value("SELECT data FROM documents WHERE family = ? AND name = ?", family, name)
        return None if data is None else self._unpack(data)

    def documents(self, family: str, prefix: str) -> dict[str, bytes]:
        query = f"SELECT name, data FROM documents WHERE family = ? AND {self._starts('name')} ORDER BY name"
        return {text(name): self._unpack(data) for name, data in self._rows(query, family, prefix, prefix)}

    def with_session(self, rows: Sequence[Any]) -> tuple[bytes, Session] | None:
        """Decodes the result of `DOCUMENT_WITH_SESSION`."""
        return (self._unpack(rows[0][0]), self._decode(Session, rows[0][1])) if rows else None

    def roots(self, family: str) -> list[Session]:
        """What a family's sessions and saves point at, for erasure. Unlike `family`, it raises if one is damaged."""
        roots = self._select(Session, "sessions WHERE family IN (?, '')", family)
        return roots + [save.session for save in self._select(Save, "saves WHERE family IN (?, '')", family)]

    def _statuses(self, head: int, projection: str, *values: object) -> Iterator[tuple[int, FeedStatus, bytes | None]]:
        """`Reader.feed`, given the SQL condition that finds the projection of the entry `path.id`.

        The first of each batch also comes with its data, because most reads want the latest projection alone.
        """
        columns = f"""coalesce((
            SELECT CASE WHEN data IS NULL THEN 'empty' WHEN length(data) > 0 THEN 'shown' ELSE 'ends' END
            FROM projections WHERE {projection}
        ), 'missing'), CASE WHEN depth = 1 THEN (SELECT data FROM projections WHERE {projection}) END"""
        for number, parent, status, data in self._ancestors(head, columns, *values, *values):
            if parent is None:
                next(self.history(number))  # This raises unless it is the start.
            yield number, status, data

    def _failed_checksums(self, entry_of_projection: str, row: str) -> Iterator[str]:
        """Its arguments are SQL: the entry of the projection `own`, and what identifies a row in any table."""
        plain = ("blobs", "entries", "sessions", "snapshots", "metas", "saves", "exchanges", "documents")
        bases = dict.fromkeys(plain, "NULL")
        bases["replies"] = "(SELECT data FROM replies WHERE id = own.base)"
        bases["projections"] = f"(SELECT data FROM entries WHERE id = {entry_of_projection})"
        for table, base in bases.items():
            is_projection = table == "projections"
            query = f"SELECT {row}, data, {base} FROM {table} AS own {'WHERE length(data) > 0' * is_projection}"
            for number, data, packed in self._scan(query):
                try:
                    unpack(data, projection_dictionary(packed) if is_projection else unpack(packed) if packed else b"")
                except DamageError:
                    yield f"Row {number} of {table} fails its checksum."

    def _ancestors(self, head: int, columns: str, *values: object) -> Iterator[Any]:
        """The id, the parent and the SQL expressions `columns` of each entry from `head` back, in growing batches."""
        query, count = f"{_PATH} SELECT id, parent, {columns} FROM path ORDER BY id DESC", _FIRST_BATCH
        number: int | None = head
        while number is not None:
            rows = self._rows(query, number, count, *values)
            if not rows:
                raise self._damaged("a record is missing")
            yield from rows
            last, number, *_ = rows[-1]
            if number is not None and not (isinstance(number, int) and number < last):
                raise self._damaged("the log is cut short")
            count = min(4 * count, _LARGEST_BATCH)

    def _starts(self, column: str) -> str:
        """The SQL condition that a column starts with a prefix, which is its two parameters."""
        return f"{column} >= ? AND {column} < ? || {self._LAST_BYTE}"

    def _base_reply(self, base: int | None) -> bytes:
        return b"" if base is None else self._unpack(self._value("SELECT data FROM replies WHERE id = ?", base))

    def _value(self, query: str, *values: object) -> Any:
        rows = self._rows(query, *values)
        return rows[0][0] if rows else None

    def _select(self, shape: type[_T], source: str, *values: object) -> list[_T]:
        return [self._decode(shape, data) for (data,) in self._rows(f"SELECT data FROM {source}", *values)]

    def _decode(self, shape: type[_T], data: object, dictionary: bytes = b"") -> _T:
        try:
            return decode(shape, data, dictionary)
        except DamageError as problem:
            raise self._damaged(problem) from None

    def _unpack(self, data: object) -> bytes:
        try:
            return unpack(data)
        except DamageError as problem:
            raise self._damaged(problem) from None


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
    _appended: dict[int, bytes]
    """The entries that this transaction has stored."""

    @abstractmethod
    def announce(self, topic: str) -> None: ...

    @abstractmethod
    def _insert_numbered(self, query: str, *values: object) -> int:
        """Inserts a row, and returns the id that the database gave it, or 0 if `query` inserted none."""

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
        packed, query = self._payloads.packed(entry), "INSERT INTO entries (parent, family, data)"
        if parent is None:
            number = self._insert_numbered(f"{query} VALUES (NULL, ?, ?)", family, packed)
        else:
            number = self._insert_numbered(f"{query} SELECT id, ?, ? FROM entries WHERE id = ?", family, packed, parent)
        if not number:
            raise Conflict
        self._appended[number] = packed
        return number

    def put_session(self, session: Session, previous: Session | None) -> None:
        if self.session(session.id) != previous or not (previous or self._has_entry(session.head)):
            raise Conflict
        values = (session.name, session.updated, session.head, encode(session))
        if previous is None:
            self._insert("sessions (id, family, game, updated, head, data)", session.id, session.family, *values)
        else:
            query = "UPDATE sessions SET game = ?, updated = ?, head = ?, data = ? WHERE id = ?"
            self._change(query, *values, session.id)
        self.announce(f"{session.id} {session.revision}")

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
        replace = "ON CONFLICT (entry, seat) DO UPDATE SET data = excluded.data"
        if entry in self._appended:
            self._change(f"INSERT INTO exchanges VALUES (?, ?, ?) {replace}", entry, exchange.seat, encode(exchange))
        else:
            query = f"INSERT INTO exchanges SELECT id, ?, ? FROM entries WHERE id = ? {replace}"
            self._rows(query, exchange.seat, encode(exchange), entry)

    def delete_session(self, session: str) -> None:
        self._rows("DELETE FROM sessions WHERE id = ?", session)
        self.announce(session)

    def schedule_erasure(self, family: str) -> None:
        self._insert("erasures (family)", family)

    def _has_entry(self, entry: int) -> bool:
        return entry in self._appended or bool(self._rows("SELECT 1 FROM entries WHERE id = ?", entry))

    def _insert(self, table: str, *values: object) -> None:
        self._change(insertion(table, len(values)), *values)

    def _change(self, query: str, *values: object) -> None:
        """Runs a statement that has no result, and that names no table but the one which it changes."""
        self._rows(query, *values)


def text(column: str | bytes) -> str:
    """A name as it was stored. PostgreSQL holds names as bytes, because its text cannot hold NUL."""
    return column if isinstance(column, str) else column.decode()


def insertion(table: str, columns: int, rows: int = 1) -> str:
    row = f"({', '.join('?' * columns)})"
    return f"INSERT INTO {table} VALUES {', '.join([row] * rows)}"


def insertions(table: str, rows: Sequence[tuple[object, ...]]) -> Iterator[tuple[str, list[object]]]:
    """A few statements that insert `rows`, each with its values."""
    for start in range(0, len(rows), _ROWS_PER_STATEMENT):
        batch = rows[start : start + _ROWS_PER_STATEMENT]
        yield insertion(table, len(batch[0]), len(batch)), [*chain.from_iterable(batch)]


def pack_projection(projection: Projection, packed_entry: bytes) -> bytes | None:
    """NULL stands for a projection without data, and no bytes for one that ends its feed."""
    if projection.data is None:
        return b"" if projection.ends else None
    return pack(projection.data, projection_dictionary(packed_entry))
