"""The store in PostgreSQL: its transactions, locks and notifications.

A read is a REPEATABLE READ snapshot. A write runs at READ COMMITTED under an advisory lock for each of its `locks`,
so different tables write in parallel, and a process that dies releases its locks.

Only an urgent writer joins PostgreSQL's queue for a lock. Any other tries the lock now and then, and holds no
connection in between. So a safe word from any process gets the lock as soon as its holder has finished.
"""

import hashlib
import os
import random
import time
from base64 import b64decode
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress

import psycopg

from lorelaw.runtime.store.interface import DATABASE_VARIABLE, OPTIONAL_SECONDS, Listener, Priority, busy
from lorelaw.runtime.store.listening import Subscription, listening
from lorelaw.runtime.store.postgres_backup import write_script
from lorelaw.runtime.store.postgres_erasure import erase
from lorelaw.runtime.store.postgres_errors import failure
from lorelaw.runtime.store.postgres_pool import Connections, Cursor
from lorelaw.runtime.store.postgres_queries import CHANNEL, PostgresReader, PostgresWriter, SnapshotReader, numbered
from lorelaw.runtime.store.records import Entry, Session
from lorelaw.runtime.store.sql_queries import DOCUMENT_WITH_SESSION, Payloads

_POLL_SECONDS = 0.002
_LONGEST_POLL_SECONDS = 0.05
_LISTEN_SECONDS = 0.1
_IDLE_SECONDS = 8
"""PostgreSQL disconnects a writer that stalls for this long, so a frozen process cannot keep a table locked."""
_URGENT_IDLE_SECONDS = 60


class PostgresStore:
    """A `Store` in the schema `lorelaw` of the database at `url`, opened on first use.

    It waits `timeout` seconds for another writer, or for a database that is restarting.
    """

    def __init__(self, url: str, *, timeout: float = 10.0) -> None:
        self.timeout = timeout
        self._url = url
        self._connections = Connections(url, timeout)

    def __str__(self) -> str:
        return self._connections.name

    def environment(self) -> dict[str, str]:
        return {DATABASE_VARIABLE: self._url}

    @contextmanager
    def read(self) -> Iterator[PostgresReader]:
        with self._snapshot() as cursor:
            yield SnapshotReader(cursor, str(self))

    def document_with_session(self, family: str, name: str) -> tuple[bytes, Session] | None:
        deadline = time.monotonic() + self.timeout
        with self._connections.transaction(numbered(DOCUMENT_WITH_SESSION), deadline, (family, name)) as cursor:
            return PostgresReader(cursor, str(self)).with_session(cursor.fetchall())

    @contextmanager
    def write(
        self, locks: Collection[str], priority: Priority = "normal", payloads: Iterable[Entry | bytes] = ()
    ) -> Iterator[PostgresWriter]:
        packed, urgent, pause = Payloads(payloads), priority == "urgent", _POLL_SECONDS
        deadline = time.monotonic() + (min(self.timeout, OPTIONAL_SECONDS) if priority == "optional" else self.timeout)
        begin = _begin_writing(locks, urgent=urgent)
        if priority in ("bulk", "optional"):
            time.sleep(pause := 2 * _POLL_SECONDS)  # Normal writers get the lock in this gap.
        while True:
            with self._connections.transaction(begin, deadline, urgent=urgent) as cursor:
                if False not in next(cursor.set_result(-1)):
                    yield (writer := PostgresWriter(cursor, str(self), packed))
                    writer.commit()
                    return
                cursor.execute("COMMIT", prepare=False)
            if time.monotonic() > deadline:
                raise busy()
            time.sleep(pause * random.uniform(0.5, 1))
            pause = min(1.2 * pause, _LONGEST_POLL_SECONDS)

    def listen(self, listener: Listener) -> AbstractContextManager[None]:
        return listening(self._subscribe, listener)

    def erase(self) -> None:
        erase(self)

    def backup(self, file: str) -> None:
        with self._snapshot() as cursor, open(file, "wb") as script:
            write_script(cursor, script)
            script.flush()
            os.fsync(script.fileno())

    def close(self) -> None:
        self._connections.close()

    @contextmanager
    def _snapshot(self) -> Iterator[Cursor]:
        begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        with self._connections.transaction(begin, time.monotonic() + self.timeout) as cursor:
            try:
                yield cursor
            finally:
                with suppress(psycopg.Error):  # What has been read is true, even if the connection is lost now.
                    cursor.execute("COMMIT", prepare=False)  # After a ROLLBACK psycopg prepares every statement again.

    def _subscribe(self) -> Subscription:
        try:
            with closing(self._connections.connect()) as db:
                db.execute(f"LISTEN {CHANNEL}")
                yield None
                while True:
                    notices = list(db.notifies(timeout=_LISTEN_SECONDS, stop_after=1))
                    try:
                        yield [b64decode(notice.payload, validate=True).decode() for notice in notices]
                    except ValueError:  # Something other than lorelaw has used the channel.
                        yield None
        except psycopg.Error as problem:
            raise failure(problem, str(self)) from None


def _begin_writing(locks: Collection[str], *, urgent: bool) -> str:
    """Statements whose last row has no `False` if they took every lock. The order of keys rules out a deadlock."""
    keys = sorted({int.from_bytes(hashlib.blake2b(lock.encode(), digest_size=8).digest()) >> 1 for lock in locks})
    function, idle = (
        ("pg_advisory_xact_lock", _URGENT_IDLE_SECONDS) if urgent else ("pg_try_advisory_xact_lock", _IDLE_SECONDS)
    )
    taken = "".join(f", {function}({key})" for key in keys)
    setting = f"set_config('idle_in_transaction_session_timeout', '{round(idle * 1000)}', true)"
    return f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT {setting}{taken}"
