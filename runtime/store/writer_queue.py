"""The order in which this process's writers get the database's one write lock."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from lorelaw.runtime.store.interface import Priority, busy

_RANKS: dict[Priority, int] = {"urgent": 0, "normal": 1, "bulk": 2, "optional": 2}


class WriterQueue:
    """Admits writers one at a time, by priority and then in order of arrival."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: list[tuple[int, int]] = []
        self._arrivals = 0
        self._held = False

    @property
    def has_urgent(self) -> bool:
        """Whether an urgent writer is waiting."""
        with self._changed:
            return any(rank == _RANKS["urgent"] for rank, _ in self._waiting)

    @contextmanager
    def admitted(self, priority: Priority, timeout: float) -> Iterator[None]:
        with self._changed:
            self._arrivals += 1
            self._waiting.append(ticket := (_RANKS[priority], self._arrivals))
            try:
                if not self._changed.wait_for(lambda: not self._held and min(self._waiting) == ticket, timeout):
                    raise busy()
                self._held = True
            finally:
                self._waiting.remove(ticket)
                self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._held = False
                self._changed.notify_all()
