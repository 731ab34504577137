"""Connections to PostgreSQL: a pool, and beyond it connections that last for one transaction."""

import logging
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg.abc import AdaptContext
from psycopg.adapt import AdaptersMap, Dumper
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.pq import Format
from psycopg.types.numeric import Int8BinaryDumper
from psycopg_pool import ConnectionPool, PoolClosed, PoolTimeout

from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.store.postgres_errors import describe, failure, unreachable
from lorelaw.runtime.store.postgres_schema import upgrade

Connection = psycopg.Connection[Any]
Cursor = psycopg.Cursor[Any]

POOL_SIZE = 16
_POOL_SECONDS = 0.02
"""How long a transaction waits for the pool before it connects by itself."""
_RECONNECT_SECONDS = 0.1

_DEFAULTS = {
    "application_name": "lorelaw",
    "connect_timeout": 5,
    # A server that has vanished without closing its connections is noticed in about 15 seconds.
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 5,
    "tcp_user_timeout": 15_000,
}
_SETTINGS = """
    SET search_path = lorelaw;
    SET lock_timeout = {milliseconds};
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    -- Every query looks up keys. A plan is prepared once, perhaps while the tables are small, and must stay fast.
    SET plan_cache_mode = force_generic_plan;
    SET enable_seqscan = off;
    SET enable_hashjoin = off;
    SET enable_mergejoin = off;
    SET jit = off
"""

# The pool logs each failed attempt. Whoever needs a connection gets the same failure as an error.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


class _NameDumper(Dumper):
    """Sends a `str` as `bytea`."""

    format = Format.BINARY
    oid = psycopg.adapters.types["bytea"].oid

    def dump(self, obj: str) -> bytes:
        return obj.encode()


def _adapters() -> AdaptContext:
    adapters = AdaptersMap(psycopg.adapters)
    adapters.register_dumper(str, _NameDumper)
    adapters.register_dumper(int, Int8BinaryDumper)  # Else each size of integer has a prepared statement of its own.
    return adapters


class Connections:
    """Nobody waits long for the pool, so transactions that are slow or nested cannot hold up a safe word."""

    def __init__(self, url: str, timeout: float) -> None:
        self.name = describe(url)
        self._conninfo = make_conninfo("", **{**_DEFAULTS, **conninfo_to_dict(url), "client_encoding": "UTF8"})  # type: ignore[arg-type]
        self._settings = _SETTINGS.format(milliseconds=max(1, int(timeout * 1000)))
        self._options: dict[str, Any] = {
            "autocommit": True,
            "context": _adapters(),
            "cursor_factory": psycopg.RawCursor,
            "prepare_threshold": 1,
        }
        self._pool: ConnectionPool | None = None
        self._pool_lock = threading.Lock()

    @contextmanager
    def transaction(
        self, begin: str | bytes, deadline: float, values: Sequence[object] = (), *, urgent: bool = False
    ) -> Iterator[Cursor]:
        """A cursor that has run the statements `begin`. What the caller does not commit is rolled back.

        With `values`, `begin` is one query, which is a transaction by itself.

        If a database that has been reached before is restarting, this waits for it until `deadline`.
        """
        while True:
            db, pool = self._acquire(deadline, urgent=urgent)
            begun = False
            try:
                cursor = db.cursor()
                cursor = cursor.execute(begin, values, binary=True) if values else cursor.execute(begin, prepare=False)
                begun = True
                yield cursor
                return
            except psycopg.Error as problem:
                # A pooled connection may have been cut while it was idle. Nothing has been done on it yet.
                if begun or not (pool and db.broken):
                    raise failure(problem, self.name) from None
            finally:
                _release(db, pool)

    def connect(self) -> Connection:
        """A connection outside the pool, which the caller closes."""
        try:
            db = psycopg.connect(self._conninfo, **self._options)
        except psycopg.Error as problem:
            raise unreachable(problem, self.name) from None
        try:
            self._configure(db)
        except psycopg.Error as problem:
            raise failure(problem, self.name) from None
        return db

    def close(self) -> None:
        with self._pool_lock:
            pool, self._pool = self._pool, None
        if pool:
            pool.close()

    def _acquire(self, deadline: float, *, urgent: bool) -> tuple[Connection, ConnectionPool | None]:
        from_pool = 1e-3 if urgent else _POOL_SECONDS
        while True:
            if pool := self._pool:
                try:
                    return pool.getconn(from_pool), pool
                except (PoolTimeout, PoolClosed):
                    pass
            try:
                db = self.connect()
            except LorelawError as error:
                if not pool or error.code != "STORAGE_FAILED" or time.monotonic() > deadline:
                    raise
                from_pool = _RECONNECT_SECONDS
                continue
            self._open_pool()
            return db, None

    def _open_pool(self) -> None:
        with self._pool_lock:
            self._pool = self._pool or ConnectionPool(
                self._conninfo,
                kwargs=self._options,
                configure=self._configure,
                min_size=2,
                max_size=POOL_SIZE,
                num_workers=2,
                reconnect_timeout=2,  # Its pauses double. Giving up lets the next transaction start afresh.
                name="lorelaw",
                open=True,
            )

    def _configure(self, db: Connection) -> None:
        try:
            db.prepared_max = 256
            db.execute(self._settings, prepare=False)
            upgrade(db, self.name)
        except BaseException:
            db.close()
            raise


def _release(db: Connection, pool: ConnectionPool | None) -> None:
    try:
        if pool:
            db.rollback()
    except psycopg.Error:
        db.close()
    finally:
        if pool:
            pool.putconn(db)
        else:
            db.close()
