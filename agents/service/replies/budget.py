"""The budget of bytes that the parts of a context share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import msgspec

_T = TypeVar("_T")

_RESERVED = 500
"""Bytes set aside for the envelope, the names of the sections and `left_out`."""


class Budget:
    """The bytes that are left, and the count of what has not fitted."""

    def __init__(self, total: int, fixed: object) -> None:
        self.total = total
        self.left = total - _RESERVED - size_of(fixed)
        self.left_out: dict[str, int] = {}

    def room(self, share: float) -> int:
        return min(self.left, int(self.total * share))

    def take(self, name: str, items: Iterable[_T], count: int, share: float = 1.0) -> list[_T]:
        """Takes leading `items`, of `count` in all, while they fit within `share` of the total budget."""
        room, taken = self.room(share), []
        for item in items:
            size = size_of(item)
            if size > room:
                break
            room, self.left = room - size, self.left - size
            taken.append(item)
        if count > len(taken):
            self.left_out[name] = count - len(taken)
        return taken

    def takes_whole(self, items: Sequence[object], share: float = 1.0) -> bool:
        """Takes all of `items`, or none if they do not fit."""
        size = size_of(items)
        if fits := size <= self.room(share):
            self.left -= size
        return fits

    def all_of(self, name: str, items: Sequence[_T], share: float = 1.0) -> list[_T]:
        return list(items) if self.takes_whole(items, share) else self.take(name, items, len(items), share)

    @contextmanager
    def holding_back(self, size: int) -> Iterator[None]:
        """Keeps room for something that is added later."""
        self.left -= size
        yield
        self.left += size


def size_of(item: object) -> int:
    # Allows for the space that many JSON writers put after each comma and colon.
    encoded = msgspec.json.encode(item)
    return len(encoded) + encoded.count(b",") + encoded.count(b'":') + 2


def cut(line: str, size: int) -> str:
    """Truncates `line` to about `size` bytes.

    A line too long for its section would otherwise displace all the others.
    """
    if 4 * len(line) <= size or len(encoded := line.encode()) <= size + 3:
        return line
    return encoded[:size].decode(errors="ignore") + "…"
