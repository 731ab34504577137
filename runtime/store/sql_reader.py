"""The queries that SQLite and PostgreSQL share. `?` marks a parameter."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.store.encoding import DamageError, decode, projection_dictionary, unpack
from lorelaw.runtime.store.interface import FeedStatus
from lorelaw.runtime.store.records import Entry, Exchange, Meta, Reply, Save, Session, Snapshot

_T = TypeVar("_T")

_PATH = """
    WITH RECURSIVE path (id, parent, depth) AS (
        SELECT id, parent, 1 FROM entries WHERE id = ?
        UNION ALL
        SELECT entries.id, entries.parent, depth + 1
        FROM path JOIN entries ON entries.id = path.parent AND entries.id < path.id WHERE depth < ?
    )
"""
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
        return {text(key): self._decode(Save, data) for key, data in rows}

    def exchanges(self, entry: int) -> list[Exchange]:
        return self._select(Exchange, "exchanges WHERE entry = ? ORDER BY seat", entry)

    def document(self, family: str, name: str) -> bytes | None:
        data = self._value("SELECT data FROM documents WHERE family = ? AND name = ?", family, name)
        return None if data is None else self._unpack(data)

    def documents(self, family: str, prefix: str) -> dict[str, bytes]:
        query = f"SELECT name, data FROM documents WHERE family = ? AND {self._starts('name')} ORDER BY name"
        return {text(name): self._unpack(data) for name, data in self._rows(query, family, prefix, prefix)}

    def roots(self, family: str) -> list[Session]:
        """What a family's sessions and saves point at, for erasure. Unlike `family`, it raises if one is damaged."""
        roots = self._select(Session, "sessions WHERE family IN (?, '')", family)
        return roots + [save.session for save in self._select(Save, "saves WHERE family IN (?, '')", family)]

    def _statuses(self, head: int, projection: str, *values: object) -> Iterator[tuple[int, FeedStatus]]:
        """`Reader.feed`, given the SQL condition that finds the projection of the entry `path.id`."""
        status = f"""coalesce((
            SELECT CASE WHEN data IS NULL THEN 'empty' WHEN length(data) > 0 THEN 'shown' ELSE 'ends' END
            FROM projections WHERE {projection}
        ), 'missing')"""
        for number, parent, found in self._ancestors(head, status, *values, first=64):
            if parent is None:
                next(self.history(number))  # This raises unless it is the start.
            yield number, found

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

    def _ancestors(self, head: int, column: str, *values: object, first: int) -> Iterator[tuple[int, int | None, Any]]:
        """The id, the parent and the SQL expression `column` of each entry from `head` back, in growing batches."""
        query, count = f"{_PATH} SELECT id, parent, {column} FROM path ORDER BY id DESC", first
        number: int | None = head
        while number is not None:
            rows = self._rows(query, number, count, *values)
            if not rows:
                raise self._damaged("a record is missing")
            yield from rows
            last, number, _ = rows[-1]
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


def text(column: str | bytes) -> str:
    """A name as it was stored. PostgreSQL holds names as bytes, because its text cannot hold NUL."""
    return column if isinstance(column, str) else column.decode()
