"""The store as one SQLite file in write-ahead mode: its connections, transactions and locks."""

import os
import sqlite3
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from typing import TYPE_CHECKING

from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.io.data_dir import make_directory
from lorelaw.runtime.store.interface import DATABASE_VARIABLE, OPTIONAL_SECONDS, Listener, Priority
from lorelaw.runtime.store.records import Entry, Session
from lorelaw.runtime.store.sql_queries import DOCUMENT_WITH_SESSION, Payloads
from lorelaw.runtime.store.sqlite_errors import error_code, failure
from lorelaw.runtime.store.sqlite_queries import SqliteReader, SqliteWriter
from lorelaw.runtime.store.sqlite_schema import upgrade
from lorelaw.runtime.store.writer_queue import WriterQueue

if TYPE_CHECKING:
    from lorelaw.runtime.store.listening import Subscription

FILE_NAME = "lorelaw.db"

_FAILURES = (sqlite3.Error, UnicodeDecodeError)
"""SQLite's message about a damaged schema quotes it, and Python fails to decode that."""
_IDLE_CONNECTIONS = 8
_LISTEN_SECONDS = 0.02
"""How soon a listener learns of a commit."""
_POLL_SECONDS = 0.003
_URGENT_POLL_SECONDS = 0.0005


class SqliteStore:
    """A `Store` in `folder`, opened on first use. It waits `timeout` seconds for another writer.

    SQLite has one writer at a time, so every write transaction excludes all others whatever its `locks`.
    """

    def __init__(self, folder: str | os.PathLike[str], *, timeout: float = 10.0) -> None:
        self.path = os.path.join(folder, FILE_NAME)
        self.erasing_file = f"{self.path}-erasing"
        """An erasure runs only while this file exists, so an urgent writer in any process can interrupt it."""
        self.timeout = timeout
        self.writers = WriterQueue()
        self._idle: list[sqlite3.Connection] = []
        self._cannot_share: sqlite3.Error | None = None

    def __str__(self) -> str:
        return self.path

    def environment(self) -> dict[str, str]:
        return {"LORELAW_HOME": os.path.dirname(os.path.abspath(self.path)), DATABASE_VARIABLE: ""}

    @contextmanager
    def read(self) -> Iterator[SqliteReader]:
        with self._connection(write=False) as db, db:
            db.execute("BEGIN")
            yield SqliteReader(db, self.path)

    def document_with_session(self, family: str, name: str) -> tuple[bytes, Session] | None:
        with self._connection(write=False) as db:
            return SqliteReader(db, self.path).with_session(
                db.execute(DOCUMENT_WITH_SESSION, (family, name)).fetchall()
            )

    @contextmanager
    def write(
        self, locks: Collection[str], priority: Priority = "normal", payloads: Iterable[Entry | bytes] = ()
    ) -> Iterator[SqliteWriter]:
        packed = Payloads(payloads)
        timeout = min(self.timeout, OPTIONAL_SECONDS) if priority == "optional" else self.timeout
        deadline, urgent = time.monotonic() + timeout, priority == "urgent"
        if urgent:
            self._interrupt_erasure()
        elif priority != "normal":
            time.sleep(_POLL_SECONDS)  # Writers in other processes get the lock in this gap.
        with self.writers.admitted(priority, timeout), self._connection(write=True) as db, db:
            # SQLite's own wait sleeps up to 100 ms at a time, and would miss the gaps between other writers.
            db.execute("PRAGMA busy_timeout = 0")
            self.execute_when_free(db, "BEGIN IMMEDIATE", deadline, urgent=urgent)
            db.execute(f"PRAGMA busy_timeout = {int(self.timeout * 1000)}")
            yield (writer := SqliteWriter(db, self.path, packed))
            writer.flush()

    def listen(self, listener: Listener) -> AbstractContextManager[None]:
        from lorelaw.runtime.store.listening import listening  # A commit never needs it.

        return listening(self._subscribe, listener)

    def erase(self) -> None:
        from lorelaw.runtime.store.sqlite_erasure import erase  # A commit never needs it.

        try:
            with closing(self._connect("NORMAL")) as db:
                erase(self, db)
        except _FAILURES as problem:
            raise failure(problem, self.path) from problem

    def backup(self, file: str) -> None:
        with self._connection(write=False) as db:
            try:
                with closing(sqlite3.connect(file)) as copy:
                    db.backup(copy)  # One step, and so one read transaction.
                    copy.execute("PRAGMA journal_mode = DELETE")
            except sqlite3.OperationalError as problem:
                raise failure(problem, os.path.dirname(file)) from problem

    def close(self) -> None:
        idle, self._idle = self._idle, []
        while idle:
            with suppress(IndexError):  # Another thread has taken the last one.
                idle.pop().close()

    def execute_when_free(
        self, db: sqlite3.Connection, statement: str, deadline: float, *, urgent: bool = False
    ) -> None:
        """Runs a statement that needs the write lock, trying until `deadline`."""
        while True:
            try:
                db.execute(statement)
                return
            except sqlite3.OperationalError as problem:
                if error_code(problem) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
            if urgent:
                self._interrupt_erasure()
            time.sleep(_URGENT_POLL_SECONDS if urgent else _POLL_SECONDS)

    def _subscribe(self) -> "Subscription":
        """Polls the latest announcements."""
        with self._connection(write=False) as db:
            ((last,),) = db.execute("SELECT coalesce(max(id), 0) FROM announcements").fetchall()
            yield None
            while True:
                time.sleep(_LISTEN_SECONDS)
                rows = db.execute("SELECT id, topic FROM announcements WHERE id > ? ORDER BY id", (last,)).fetchall()
                yield None if rows and rows[0][0] > last + 1 else [topic for _, topic in rows]
                last = rows[-1][0] if rows else last

    def _interrupt_erasure(self) -> None:
        with suppress(OSError):
            os.unlink(self.erasing_file)

    @contextmanager
    def _connection(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        """A connection for this thread alone. It returns to the pool unless it failed or the store has been closed."""
        pool, db, reusable, exclusive = self._idle, None, True, False
        try:
            if write and (cause := self._cannot_share):
                raise cause
            with suppress(IndexError):
                db = pool.pop()
            try:
                db = db or self._connect("NORMAL")
            except sqlite3.Error as problem:
                if write or error_code(problem) not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                    raise
                # Sharing the database takes a file of 32 KB. Without sharing, a full disk can still be read.
                db = self._connect("EXCLUSIVE")
                self._cannot_share, exclusive = problem, True
            yield db
        except _FAILURES as problem:
            reusable = False
            raise failure(problem, self.path) from problem
        except LorelawError as error:
            reusable = not error.code.startswith("STORAGE_")
            raise
        finally:
            if db and reusable and not exclusive and pool is self._idle and len(pool) < _IDLE_CONNECTIONS:
                pool.append(db)
            elif db:
                db.close()
            if exclusive:
                self._cannot_share = None

    def _connect(self, locking: str) -> sqlite3.Connection:
        make_directory(os.path.dirname(self.path))
        db = sqlite3.connect(self.path, timeout=self.timeout, isolation_level=None, check_same_thread=False)
        try:
            db.execute(f"PRAGMA locking_mode = {locking}")
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA secure_delete = ON")
            # A short write-ahead log is soon overwritten, which syncs in half the time that growing a file takes.
            db.execute("PRAGMA wal_autocheckpoint = 256")
            db.execute("PRAGMA journal_size_limit = 4194304")  # A long read lets the log grow. It then shrinks again.
            upgrade(db, self.path)
            # SQLite ignores its busy timeout for this one statement, and processes that start together all run it.
            self.execute_when_free(db, "PRAGMA journal_mode = WAL", time.monotonic() + self.timeout)
        except BaseException:
            db.close()
            raise
        return db
