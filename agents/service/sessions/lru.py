"""A least-recently-used cache, bounded by the estimated size of its values and safe for threads."""

import threading
from collections import OrderedDict
from typing import Generic, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class SizedCache(Generic[_Key, _Value]):
    """It always keeps the latest value, even one that exceeds the `budget` alone."""

    def __init__(self, budget: int) -> None:
        self.size = 0
        self._budget = budget
        self._values: OrderedDict[_Key, tuple[_Value, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: _Key) -> _Value | None:
        with self._lock:
            if key not in self._values:
                return None
            self._values.move_to_end(key)
            return self._values[key][0]

    def put(self, key: _Key, value: _Value, size: int) -> None:
        with self._lock:
            self.size += size - self._values.pop(key, (None, 0))[1]
            self._values[key] = (value, size)
            while self.size > self._budget and len(self._values) > 1:
                self.size -= self._values.popitem(last=False)[1][1]

    def discard(self, key: _Key) -> None:
        with self._lock:
            self.size -= self._values.pop(key, (None, 0))[1]
