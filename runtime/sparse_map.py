"""One sparse, immutable map from keys to values, which is cheap to change and to search at any size."""

from bisect import insort
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from itertools import chain, filterfalse, islice
from math import isqrt
from operator import itemgetter
from typing import Any

from lorelaw.contracts.ir import Scalar

Key = str | int
"""An id, a member or a number."""
Keys = tuple[Key, ...]
Rows = dict[Keys, Scalar]
Columns = tuple[int, ...]
"""Positions within a row, which is the keys and then the value. `VALUE` is the value's."""

_Index = dict[Hashable, list[Keys]]

VALUE = -1
_COPIED_WHOLE = 48


def as_key(value: object) -> Key:
    """A value of a key's type, as a key."""
    return value if isinstance(value, int) else str(value)


class Unseen(Exception):
    """Raised by a table that stands for someone's view, when a value that the view lacks is read."""


class SparseMap:
    """The rows that differ from a default.

    A large table is a base, which its versions share along with its indexes, under a few recent writes. When those
    outnumber the square root of its size, they are merged into a new base, and into copies of the indexes.
    """

    __slots__ = (
        "_base",
        "_frozen",
        "_gaps",
        "_ids",
        "_indexes",
        "_merge",
        "_own",
        "_recent",
        "_step",
        "default",
        "get",
    )

    def __init__(self, default: Scalar, base: Rows, recent: Rows | None = None) -> None:
        self.default = default
        self._base = base
        self._recent = recent or {}
        self._indexes: dict[Columns, _Index] = {}
        self._gaps: list[tuple[Rows, set[Keys]]] = []
        self._merge: tuple[Rows, Rows] | None = None
        """The base before this one, and the writes that were merged into it."""
        self._step: tuple[Rows, list[Keys]] | None = None
        """The recent writes of the version before this one, and the keys written since."""
        self._own: dict[Hashable, Any] = {}
        """What has been looked up in this version."""
        self._ids: list[str] | None = None
        self._frozen: frozenset[tuple[Keys, Scalar]] | None = None
        # Reading is the hottest path of all, so it is the dictionary's own method wherever that will do.
        self.get: Callable[[Keys, Scalar], Scalar] = _layered(recent, base) if recent else base.get

    def updated(self, writes: Mapping[Keys, Scalar]) -> "SparseMap":
        """This table after `writes`."""
        if len(self._base) <= _COPIED_WHOLE:
            return SparseMap(self.default, self._merged(writes))
        recent = {**self._recent, **writes}
        if len(recent) <= isqrt(len(self._base)):
            table = SparseMap(self.default, self._base, recent)
            table._indexes, table._gaps, table._merge = self._indexes, self._gaps, self._merge
            table._step = (self._recent, [*writes])
        else:
            table = SparseMap(self.default, self._merged(recent))
            table._merge = (self._base, recent)
            if len(recent) < len(self._base):
                table._indexes = {columns: self._merged_index(columns, recent) for columns in list(self._indexes)}
        if self._ids is not None and len(writes) == 1:
            ((keys, exists),) = writes.items()
            if exists and not self.get(keys, False):
                table._ids = self._ids.copy()
                insort(table._ids, str(keys[0]))
        return table

    def rows(self) -> Mapping[Keys, Scalar]:
        """Every row that differs from the default."""
        return self._merged(self._recent) if self._recent else self._base

    def in_row_order(self, stored: Set[Keys]) -> list[Keys]:
        """Some keys of `rows`, in its order. This is quick for the rows that were added last."""
        if len(stored) < 2:
            return list(stored)
        latest = chain(filterfalse(self._base.__contains__, reversed(self._recent)), reversed(self._base))
        return [*islice(filter(stored.__contains__, latest), len(stored))][::-1]

    def ids(self) -> Sequence[str]:
        """The sorted ids in a kind's table."""
        if self._ids is None:
            self._ids = sorted([str(keys[0]) for keys in self.rows()])
        return self._ids

    def find(self, columns: Columns, wanted: tuple[Scalar, ...]) -> Iterable[Keys] | None:
        """The keys of the rows that hold `wanted` in `columns`, or `None` from a table that cannot be searched."""
        if not columns:
            return self.rows()
        index = self._indexes.get(columns)
        if index is None:
            index = self._indexes[columns] = self._index(columns, self._base.items())
        entry, recent = wanted if len(columns) > 1 else wanted[0], self._recent
        found = index.get(entry, [])
        if not recent:
            return found
        fresh: _Index | None = self._own.get(columns)
        if fresh is None:
            fresh = self._own[columns] = self._index(columns, recent.items())
        return [*filterfalse(recent.__contains__, found), *fresh.get(entry, ())]

    def select(self, position: int, columns: Columns, wanted: tuple[Scalar, ...]) -> Set[Key] | None:
        """The key at `position` of each row that `find` gives."""
        found: Set[Key] | None = self._own.get((position, columns, wanted))
        if found is None and (rows := self.find(columns, wanted)) is not None:
            found = frozenset(map(itemgetter(position), rows))
            if found:  # There is no end to the values that no row holds.
                self._own[position, columns, wanted] = found
        return found

    def at_default(self, kind: "SparseMap") -> Set[Key] | None:
        """For a table with one key, the entities of that `kind` that have no row, or `None` as for `find`."""
        last: tuple[Rows, Rows, Set[Key]] | None = self._own.get("at default")
        if last and last[0] is kind._base and last[1] is kind._recent:
            return last[2]
        known = self._gaps[:1]
        if not known or known[0][0] is not kind._base:
            known = self._gaps[:] = [(kind._base, kind._base.keys() - self._base.keys())]
        suspects = known[0][1].union(kind._recent, self._recent)
        found = {keys[0] for keys in suspects if self.get(keys, self.default) == self.default}
        self._own["at default"] = (kind._base, kind._recent, found)
        return found

    def changed_since(self, earlier: "SparseMap") -> list[Keys]:
        """The sorted keys at which the two tables differ."""
        if not (self._base and earlier._base):  # as when turn state is first written, or reset
            return sorted(self.rows() or earlier.rows())
        suspects: Iterable[Keys]
        if self._base is earlier._base and self._step and self._step[0] is earlier._recent:
            suspects = self._step[1]
        elif self._base is earlier._base:
            suspects = {keys for keys, _ in self._recent.items() ^ earlier._recent.items()}
        elif self._merge and self._merge[0] is earlier._base:
            suspects = {**self._merge[1], **earlier._recent, **self._recent}
        elif earlier._merge and earlier._merge[0] is self._base:
            return earlier.changed_since(self)
        else:
            return sorted({keys for keys, _ in self.rows().items() ^ earlier.rows().items()})
        now, then, default = self.get, earlier.get, self.default
        return sorted([keys for keys in suspects if now(keys, default) != then(keys, default)])

    def frozen(self) -> frozenset[tuple[Keys, Scalar]]:
        """The rows as a hashable value."""
        if self._frozen is None:
            self._frozen = frozenset(self.rows().items())
        return self._frozen

    def _merged(self, writes: Mapping[Keys, Scalar]) -> Rows:
        rows = self._base.copy()
        for keys, value in writes.items():
            if value == self.default:
                rows.pop(keys, None)
            else:
                rows[keys] = value
        return rows

    def _index(self, columns: Columns, rows: Iterable[tuple[Keys, Scalar]]) -> _Index:
        index: _Index = {}
        pick, default = itemgetter(*columns), self.default
        for keys, value in rows:
            if value != default:
                index.setdefault(pick((*keys, value)), []).append(keys)
        return index

    def _merged_index(self, columns: Columns, writes: Rows) -> _Index:
        """An index of the base, as it is after `writes`."""
        index, base = self._indexes[columns].copy(), self._base
        for entry in self._index(columns, [(keys, base[keys]) for keys in writes if keys in base]):
            index[entry] = [*filterfalse(writes.__contains__, index[entry])]
            if not index[entry]:
                del index[entry]
        for entry, added in self._index(columns, writes.items()).items():
            index[entry] = index.get(entry, []) + added
        return index


def _layered(recent: Rows, base: Rows) -> Callable[[Keys, Scalar], Scalar]:
    return lambda keys, default: recent[keys] if keys in recent else base.get(keys, default)
