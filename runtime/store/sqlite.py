"""The store as one SQLite file."""

import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.io.data_dir import make_directory
from lorelaw.runtime.store.records import Entry, Meta, Record, Reply, Save, Session, Snapshot
from lorelaw.runtime.store.sqlite_schema import upgrade

FILE_NAME = "lorelaw.db"

_R = TypeVar("_R", bound=Record)


class _DamageError(Exception):
    """What SQLite returned is not what was stored."""


class SqliteStore:
    """A `Store` in `folder`, opened on first use. It waits `timeout` seconds for another writer."""

    def __init__(self, folder: Path, *, timeout: float = 10.0) -> None:
        self.path = folder / FILE_NAME
        self._timeout = timeout
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[None]:
        try:
            with self._connected(write=write) as db, db:
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield
        except (sqlite3.Error, _DamageError) as problem:
            self.close()
            raise self._failure(problem) from problem

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        self._db.execute("SAVEPOINT part")
        try:
            yield
        except (LorelawError, _DamageError) as problem:
            self._db.execute("ROLLBACK TO part")
            self._db.execute("RELEASE part")
            raise problem if isinstance(problem, LorelawError) else self._failure(problem) from None
        self._db.execute("RELEASE part")

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def problems(self) -> list[str]:
        found = [line for (line,) in self._db.execute("PRAGMA integrity_check(10)") if line != "ok"]
        for table in ("blobs", "entries", "sessions", "snapshots", "metas", "replies", "saves"):
            for row, data in self._db.execute(f"SELECT rowid, data FROM {table}"):
                try:
                    _unpack(data)
                except _DamageError:
                    found.append(f"Row {row} of {table} fails its checksum.")
        return found

    def put_blob(self, data: bytes) -> int:
        import hashlib  # Loading OpenSSL is slow, and a commit stores no blob.

        digest = hashlib.sha256(data).digest()
        known = self._db.execute("SELECT id FROM blobs WHERE hash = ?", (digest,)).fetchone()
        return int(known[0]) if known else self._insert("blobs (hash, data)", digest, _pack(data))

    def blob(self, blob: int) -> bytes:
        row = self._db.execute("SELECT data FROM blobs WHERE id = ?", (blob,)).fetchone()
        return _unpack(row[0] if row else None)

    def append(self, parent: int | None, entry: Entry) -> int:
        return self._insert("entries (parent, data)", parent, _encode(entry))

    def history(self, head: int) -> Iterator[tuple[int, Entry]]:
        number: int | None = head
        while number is not None:
            row = self._db.execute("SELECT parent, data FROM entries WHERE id = ?", (number,)).fetchone()
            parent, data = row or (None, None)
            entry = _decode(Entry, data)
            if not (parent is None if entry.kind == "start" else isinstance(parent, int) and parent < number):
                raise _DamageError("the log is cut short")
            yield number, entry
            number = parent

    def next_session_id(self) -> str:
        return f"s{self._db.execute('SELECT coalesce(max(rowid), 0) + 1 FROM sessions').fetchone()[0]}"

    def put_session(self, session: Session) -> None:
        self._db.execute(
            "INSERT INTO sessions VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET data = excluded.data",
            (session.id, _encode(session)),
        )

    def session(self, session: str) -> Session | None:
        return next(iter(self._select(Session, "sessions WHERE id = ?", session)), None)

    def sessions(self) -> list[Session]:
        return self._select(Session, "sessions ORDER BY rowid")

    def family(self, family: str) -> list[Session]:
        found = []
        for (data,) in self._db.execute("SELECT data FROM sessions ORDER BY rowid"):
            with suppress(_DamageError):
                found.append(_decode(Session, data))
        return [session for session in found if session.family == family]

    def put_snapshot(self, session: str, snapshot: Snapshot) -> None:
        self._db.execute("REPLACE INTO snapshots VALUES (?, ?, ?)", (session, snapshot.entry, _pack(snapshot.state)))

    def snapshot(self, session: str) -> Snapshot | None:
        row = self._db.execute("SELECT entry, data FROM snapshots WHERE session = ?", (session,)).fetchone()
        return Snapshot(row[0], _unpack(row[1])) if row else None

    def add_meta(self, family: str, meta: Meta) -> None:
        self._insert("metas", family, self.next_meta(family), _encode(meta))

    def next_meta(self, family: str) -> int:
        query = "SELECT coalesce(max(position) + 1, 0) FROM metas WHERE family = ?"
        return int(self._db.execute(query, (family,)).fetchone()[0])

    def metas(self, family: str, since: int) -> list[Meta]:
        return self._select(Meta, "metas WHERE family = ? AND position >= ? ORDER BY position", family, since)

    def add_reply(self, scope: str, role: str, request_id: str, reply: Reply) -> None:
        self._insert("replies", scope, role, request_id, _encode(reply))

    def replies(self, scope: str, role: str, request_id: str) -> list[Reply]:
        source = "replies WHERE scope = ? AND role = ? AND request = ? ORDER BY rowid"
        return self._select(Reply, source, scope, role, request_id)

    def put_save(self, key: str, save: Save) -> None:
        self._db.execute("REPLACE INTO saves VALUES (?, ?)", (key, _encode(save)))

    def save(self, key: str) -> Save | None:
        return next(iter(self._select(Save, "saves WHERE slot = ?", key)), None)

    def saves(self) -> list[Save]:
        return self._select(Save, "saves ORDER BY rowid")

    def delete_save(self, key: str) -> None:
        self._db.execute("DELETE FROM saves WHERE slot = ?", (key,))

    def _insert(self, table: str, *values: object) -> int:
        return self._db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values).lastrowid or 0

    def _select(self, record: type[_R], source: str, *values: object) -> list[_R]:
        return [_decode(record, data) for (data,) in self._db.execute(f"SELECT data FROM {source}", values)]

    @property
    def _db(self) -> sqlite3.Connection:
        assert self._connection, "the store is used only within a transaction"
        return self._connection

    def _connected(self, *, write: bool) -> AbstractContextManager[sqlite3.Connection]:
        try:
            self._connection = self._connection or self._connect("NORMAL")
        except sqlite3.Error as problem:
            if write or _code(problem) not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                raise
            return self._exclusive()
        return nullcontext(self._connection)

    @contextmanager
    def _exclusive(self) -> Iterator[sqlite3.Connection]:
        """Opens the database exclusively, so that it can be read on a full disk: sharing it needs a 32 KB file."""
        self._connection = self._connect("EXCLUSIVE")
        try:
            yield self._connection
        finally:
            self.close()

    def _connect(self, locking: str) -> sqlite3.Connection:
        make_directory(self.path.parent)
        db = sqlite3.connect(self.path, timeout=self._timeout, isolation_level=None, check_same_thread=False)
        try:
            db.execute(f"PRAGMA locking_mode = {locking}")
            db.execute("PRAGMA synchronous = FULL")
            # A short write-ahead log is soon overwritten, which syncs in half the time that growing a file takes.
            db.execute("PRAGMA wal_autocheckpoint = 128")
            upgrade(db, self.path)
            self._write_ahead(db)
        except BaseException:
            db.close()
            raise
        return db

    def _write_ahead(self, db: sqlite3.Connection) -> None:
        # SQLite ignores its busy timeout for this one statement, and processes that start together all run it.
        deadline = time.monotonic() + self._timeout
        while True:
            try:
                db.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as problem:
                if _code(problem) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _failure(self, problem: Exception) -> LorelawError:
        again = "then send the same request again with the same request_id."
        match _code(problem):
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
                message = "Another process is holding the store. Nothing was changed."
                return LorelawError("STORAGE_BUSY", message, hint=f"Wait a moment, {again}")
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                message = f"Cannot write {self.path}: the disk is full or failing ({problem})."
                hint = f"Free some space, {again}"
            case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                message = f"Cannot open {self.path} for writing ({problem})."
                hint = "Check its permissions and the free space, or set LORELAW_HOME to a folder you can write to."
            case _:
                message = f"The database {self.path} is damaged ({problem})."
                hint = "Run `lorelaw doctor`. Restore the file from a backup, or move it away and `import` an export."
        return LorelawError("STORAGE_FAILED", message, hint=hint)


def _code(problem: Exception) -> int:
    return int(getattr(problem, "sqlite_errorcode", 0)) & 0xFF


def _pack(data: bytes) -> bytes:
    # SQLite does not notice a changed byte within a row. zlib's checksum does, also at level 0.
    if len(data) > 2**14:
        return zlib.compress(data, 1)
    # Setting up the usual 256 KB of tables would take longer than packing a record does.
    packer = zlib.compressobj(1 if len(data) > 1000 else 0, wbits=12, memLevel=6)
    return packer.compress(data) + packer.flush()


def _unpack(data: object) -> bytes:
    if not isinstance(data, bytes):
        raise _DamageError("a record is missing")
    try:
        return zlib.decompress(data)
    except zlib.error as problem:
        raise _DamageError("a record fails its checksum") from problem


def _encode(record: Record) -> bytes:
    return _pack(msgspec.json.encode(record))


def _decode(record: type[_R], data: object) -> _R:
    try:
        return msgspec.json.decode(_unpack(data), type=record)
    except msgspec.DecodeError as problem:
        raise _DamageError("a record has the wrong shape") from problem
