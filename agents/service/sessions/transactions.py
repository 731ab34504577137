"""Optimistic concurrency control: a command computes without a lock, and writes only if what it read still holds."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar, cast

from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.store.interface import Conflict, Priority, Reader, Store, Writer
from lorelaw.runtime.store.records import Entry

if TYPE_CHECKING:
    from lorelaw.agents.service.sessions.writing import Appended

_T = TypeVar("_T")

_RETRY_SECONDS = 10.0
_FEWEST_ATTEMPTS = 3
_SWITCH_SECONDS = 0.0002


class Transaction:
    """A consistent view of the store, and the writes to make when the command has finished."""

    def __init__(self, database: Store, reader: Reader, *, locked: bool) -> None:
        self.store = reader
        self.priority: Priority = "normal"
        self.locks: set[str] = set()
        self.new_logs: list[int] = []
        """For each session that the deferred writes will add, the last of its entries that is stored already."""
        self.payloads: list[Entry | bytes] = []
        """What the store can encode before it takes the lock."""
        self.after_commit: list[Callable[[], None]] = []
        self.appended: list[Appended] = []
        """What the deferred writes have added to sessions' logs so far."""
        self._database = database
        self._locked = locked
        self._watched: list[tuple[Callable[[Reader], object], object]] = []
        self._writes: list[Callable[[Writer], None]] = []

    def watch(self, lock: str, read: Callable[[Reader], _T]) -> _T:
        """The result of `read`. The transaction commits only if `read` still gives that result."""
        result = read(self.store)
        self.locks.add(lock)
        self._watched.append((read, result))
        return result

    def defer(self, lock: str, write: Callable[[Writer], None]) -> None:
        """Makes `write` part of the commit. Reads in this transaction do not see it."""
        self.locks.add(lock)
        self._writes.append(write)

    def write_now(self, lock: str, write: Callable[[Writer], _T]) -> _T:
        """Writes something that is harmless if this transaction never commits, such as taking an id."""
        if self._locked:
            return write(cast(Writer, self.store))
        with self._database.write([lock]) as writer:
            return write(writer)

    @property
    def has_writes(self) -> bool:
        return bool(self._writes)

    def apply(self, writer: Writer) -> None:
        self.store, self._locked = writer, True
        if any(read(writer) != result for read, result in self._watched):
            raise Conflict
        for write in self._writes:
            write(writer)


class _ThreadState(threading.local):
    current: Transaction | None = None
    lost: Transaction | None = None
    """The last transaction that met a conflict."""
    follower: Callable[[Transaction], None] | None = None


class Transactions:
    """Opens transactions on a store, one at a time in each thread, and repeats commands that meet a conflict."""

    def __init__(self, database: Store) -> None:
        self.database = database
        self._thread = _ThreadState()

    @property
    def current(self) -> Transaction:
        assert self._thread.current, "the store is used only within a transaction"
        return self._thread.current

    @contextmanager
    def open(self, *, write: bool) -> Iterator[Transaction]:
        thread, outer = self._thread, self._thread.current
        lost = thread.lost if write else None
        # After one conflict a safe word is computed under the lock, so it cannot starve. Nothing else ever is.
        view = self.database.write(lost.locks, "urgent") if lost and lost.priority == "urgent" else None
        transaction = None
        try:
            with view or self.database.read() as reader:
                thread.current = transaction = Transaction(self.database, reader, locked=view is not None)
                yield transaction
                if thread.follower and transaction.has_writes:
                    thread.follower(transaction)
                if view:
                    transaction.apply(cast(Writer, reader))
            if transaction.has_writes and not view:
                with self.database.write(transaction.locks, transaction.priority, transaction.payloads) as writer:
                    transaction.apply(writer)
        except Conflict:
            thread.lost = transaction
            raise
        finally:
            thread.current = outer
        for action in transaction.after_commit:
            action()

    @contextmanager
    def followed_by(self, follower: Callable[[Transaction], None]) -> Iterator[None]:
        """Lets `follower` defer writes of its own, after those of each transaction that this thread commits."""
        outer, self._thread.follower = self._thread.follower, follower
        try:
            yield
        finally:
            self._thread.follower = outer

    def run(self, command: Callable[[], _T]) -> _T:
        """Runs a command, again after each conflict. A repeated turn then finds that its revision is stale."""
        deadline, attempts = time.monotonic() + _RETRY_SECONDS, 0
        try:
            with _QUICK_SWITCHING:
                while attempts < _FEWEST_ATTEMPTS or time.monotonic() < deadline:
                    try:
                        return command()
                    except Conflict:
                        attempts += 1
        finally:
            self._thread.lost = None
        message = "Other requests kept changing this game. Nothing was changed."
        raise LorelawError("STORAGE_BUSY", message, hint="Send the same request again with the same request_id.")


class _QuickSwitching:
    """Shortens Python's thread switch interval while two or more commands are running.

    Each call to the database releases the interpreter lock, and beside a thread that is computing a long turn it takes
    one interval to get that lock back. At the default of 5 ms, a safe word would wait for most of a second.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: list[int] = []
        self._default: float | None = None

    def __enter__(self) -> None:
        with self._lock:
            self._running.append(threading.get_ident())
            if self._default is None and len(set(self._running)) > 1:
                self._default = sys.getswitchinterval()
                sys.setswitchinterval(min(self._default, _SWITCH_SECONDS))

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._running.remove(threading.get_ident())
            if self._default is not None and len(set(self._running)) < 2:
                sys.setswitchinterval(self._default)
                self._default = None


_QUICK_SWITCHING = _QuickSwitching()
