"""A persistent sorted list. A new version shares all but the chunks that changed."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from operator import itemgetter
from typing import Generic, TypeVar

_T = TypeVar("_T", bound=tuple[object, ...])

_CHUNK = 128
_FIRST, _LAST = itemgetter(0), itemgetter(-1)


class SortedList(Generic[_T]):
    """Distinct items in ascending order."""

    __slots__ = ("_chunks",)

    def __init__(self, items: Iterable[_T] = ()) -> None:
        ordered = sorted(items)
        self._chunks = [ordered[start : start + _CHUNK] for start in range(0, len(ordered), _CHUNK)]

    def __iter__(self) -> Iterator[_T]:
        return chain.from_iterable(self._chunks)

    def before(self, bound: tuple[object, ...]) -> _T | None:
        """The last item that is less than `bound`."""
        chunks = self._chunks
        at = bisect_left(chunks, bound, key=_FIRST) - 1
        return chunks[at][bisect_left(chunks[at], bound) - 1] if at >= 0 else None

    def from_(self, bound: tuple[object, ...]) -> Iterator[_T]:
        """The items that are not less than `bound`."""
        for chunk in islice(self._chunks, bisect_left(self._chunks, bound, key=_LAST), None):
            yield from islice(chunk, bisect_left(chunk, bound), None)

    def updated(self, removed: Iterable[_T], added: Iterable[_T]) -> "SortedList[_T]":
        """This list without `removed`, which are in it, and with `added`, which are then not."""
        result: SortedList[_T] = SortedList()
        chunks = result._chunks = self._chunks.copy()
        for item in removed:
            at = bisect_left(chunks, item, key=_LAST)
            chunk = chunks[at].copy()
            del chunk[bisect_left(chunk, item)]
            chunks[at : at + 1] = [chunk] if chunk else []
        for item in added:
            at = max(min(bisect_left(chunks, item, key=_LAST), len(chunks) - 1), 0)
            chunk = chunks[at].copy() if chunks else []
            insort(chunk, item)
            chunks[at : at + 1] = [chunk] if len(chunk) < 2 * _CHUNK else [chunk[:_CHUNK], chunk[_CHUNK:]]
        return result
