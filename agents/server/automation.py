"""What happens at a table without a request: an agreed undo, the model's turns and the bots' moves.

The table's record says what is due. One process at a time does it, under a lease, and another takes over if that
process dies. Every step is a commit at a known revision or has a request id, so none is lost or done twice.
"""

import secrets
import threading
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Self

from lorelaw.agents.host.llm_client import Model
from lorelaw.agents.server import bot_moves, going_back, model_turns
from lorelaw.agents.server.records import TableRecord
from lorelaw.agents.server.responses import log, log_bug
from lorelaw.agents.server.tables import Tables
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.store.interface import Store

_LEASE_TICKS = 5
"""A lease lasts this many times `Settings.recovery`, and is renewed at each."""
_THREADS = 32
"""Most of them wait for a model."""
_COMPUTING_THREADS = 2
"""More would only take the interpreter and the store's connections from requests."""


class Automation:
    """Runs within its context."""

    def __init__(self, tables: Tables) -> None:
        self._tables, self._tick = tables, tables.settings.recovery
        self._leases = _Leases(tables.sessions.database, _LEASE_TICKS * self._tick)
        self._computing = threading.Semaphore(_COMPUTING_THREADS)
        self._model = Model(tables.settings.endpoint) if tables.settings.endpoint else None
        self._lock = threading.Lock()
        self._due: set[str] = set()
        """The tables that may have work."""
        self._running: set[str] = set()
        self._stopping = threading.Event()
        self._pool = ThreadPoolExecutor(_THREADS, "tables")
        self._timer = threading.Thread(target=self._keep_time, name="leases", daemon=True)

    def __enter__(self) -> Self:
        self._tables.observers.append(self._changed)
        self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._timer.join()
        self._pool.shutdown(cancel_futures=True)

    def announced(self, topics: Sequence[str] | None) -> None:
        """Notes the work that another process has taken on, in case that process dies."""
        with self._lock:
            self._due.update(topic.removeprefix("work ") for topic in topics or () if topic.startswith("work "))

    def _changed(self, record: TableRecord, events: object) -> None:
        if record.has_work:
            self._start(record.id)

    def _start(self, table: str) -> None:
        with self._lock:
            self._due.add(table)
            if table not in self._running and not self._stopping.is_set():
                self._running.add(table)
                self._pool.submit(self._work, table)

    def _keep_time(self) -> None:
        scanned = False
        while not self._stopping.wait(self._tick):
            with suppress(LorelawError):  # The store is out of reach for now.
                self._leases.renew()
                with self._lock:
                    due = list(self._due)
                due += [] if scanned else [record.id for record in self._tables.all() if record.has_work]
                scanned = True
                for table in due:
                    self._start(table)

    def _work(self, table: str) -> None:
        again = False
        try:
            again = self._while_due(table)
        except model_turns.Stopping:
            pass
        except LorelawError as error:
            if error.exit_status == 3:
                log.error("%s: %s", error.code, error.message)
                with self._lock:
                    self._due.add(table)
        except Exception as problem:
            log_bug(problem)
        with self._lock:
            self._running.discard(table)
            again = again and table in self._due
        if again:
            self._start(table)

    def _while_due(self, table: str) -> bool:
        """Returns false if another process has the lease."""
        if not self._next(table):
            return True
        if not self._leases.take(table):
            with self._lock:
                self._due.add(table)
            return False
        try:
            while not self._must_stop(table) and (record := self._next(table)):
                self._step(record)
        finally:
            self._leases.release(table)
        return True

    def _next(self, table: str) -> TableRecord | None:
        with self._lock:
            self._due.discard(table)
        record = self._tables.current(table)
        return record if record.has_work else None

    def _step(self, record: TableRecord) -> None:
        if record.jobs and not record.proposal:
            model_turns.play_job(self._tables, record, self._model, partial(self._must_stop, record.id))
            return
        with self._computing:
            (going_back.carry_out if record.proposal else bot_moves.move)(self._tables, record)

    def _must_stop(self, table: str) -> bool:
        return self._stopping.is_set() or not self._leases.holds(table)


class _Leases:
    """The tables whose work this process has taken on."""

    def __init__(self, store: Store, seconds: float) -> None:
        self._store, self._seconds = store, seconds
        self._holder = secrets.token_hex(8)
        self._held: set[str] = set()
        self._lock = threading.Lock()

    def holds(self, table: str) -> bool:
        return table in self._held

    def take(self, table: str) -> bool:
        with self._lock:
            self._held |= self._write([table], self._seconds)
        return self.holds(table)

    def renew(self) -> None:
        with self._lock:
            self._held = self._write(self._held, self._seconds) if self._held else set()

    def release(self, table: str) -> None:
        with self._lock:
            self._held.discard(table)
            self._write([table], 0)

    def _write(self, tables: Collection[str], seconds: float) -> set[str]:
        with self._store.write([f"lease {table}" for table in tables]) as store:
            return {table for table in tables if store.lease(f"table {table}", self._holder, seconds)}
