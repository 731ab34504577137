"""One sparse, immutable map from keys to values, which is cheap to change and to search at any size."""

from bisect import insort
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from math import isqrt
from operator import itemgetter

from lorelaw.contracts.ir import Scalar

Key = str | int
"""An id, a member or a number."""
Keys = tuple[Key, ...]
Rows = dict[Keys, Scalar]
Columns = tuple[int, ...]
"""Positions within a row, which is the keys and then the value. `VALUE` is the value's."""

VALUE = -1
_COPIED_WHOLE = 48


def as_key(value: object) -> Key:
    """A value of a key's type, as a key."""
    return value if isinstance(value, int) else str(value)


class Unseen(Exception):
    """Raised by a table that stands for someone's view, when a value that the view lacks is read."""


class SparseMap:
    """The rows that differ from a default.

    A large table has two layers: a base with its indexes, which later versions share, and a few recent writes.
    """

    __slots__ = ("_base", "_frozen", "_gaps", "_ids", "_indexes", "_recent", "default", "get")

    def __init__(self, default: Scalar, base: Rows, recent: Rows | None = None) -> None:
        self.default = default
        self._base = base
        self._recent = recent or {}
        self._indexes: dict[Columns, dict[Hashable, list[Keys]]] = {}
        self._gaps: list[tuple[Rows, set[Keys]]] = []
        self._ids: list[str] | None = None
        self._frozen: frozenset[tuple[Keys, Scalar]] | None = None
        # Reading is the hottest path of all, so it is the dictionary's own method if there is only one layer.
        self.get: Callable[[Keys, Scalar], Scalar] = _layered(recent, base) if recent else base.get

    def updated(self, writes: Mapping[Keys, Scalar]) -> "SparseMap":
        """This table after `writes`."""
        if len(self._base) <= _COPIED_WHOLE:
            return SparseMap(self.default, self._merged(writes))
        recent = {**self._recent, **writes}
        if len(recent) > isqrt(len(self._base)):
            table = SparseMap(self.default, self._merged(recent))
        else:
            table = SparseMap(self.default, self._base, recent)
            table._indexes, table._gaps = self._indexes, self._gaps
        if self._ids is not None and len(writes) == 1:
            ((keys, exists),) = writes.items()
            if exists and not self.get(keys, False):
                table._ids = self._ids.copy()
                insort(table._ids, str(keys[0]))
        return table

    def rows(self) -> Mapping[Keys, Scalar]:
        """Every row that differs from the default."""
        return self._merged(self._recent) if self._recent else self._base

    def ids(self) -> Sequence[str]:
        """The sorted ids in a kind's table."""
        if self._ids is None:
            self._ids = sorted([str(keys[0]) for keys in self.rows()])
        return self._ids

    def find(self, columns: Columns, wanted: tuple[Scalar, ...]) -> Iterable[Keys] | None:
        """The keys of the rows that hold `wanted` in `columns`, or `None` from a table that cannot be searched."""
        if not columns:
            return self.rows()
        pick = itemgetter(*columns)
        index = self._indexes.get(columns)
        if index is None:
            index = {}
            for keys, value in self._base.items():
                index.setdefault(pick((*keys, value)), []).append(keys)
            self._indexes[columns] = index
        entry = wanted if len(columns) > 1 else wanted[0]
        found = index.get(entry, [])
        if not self._recent:
            return found
        recent, default = self._recent, self.default
        fresh = [keys for keys, value in recent.items() if value != default and pick((*keys, value)) == entry]
        return [keys for keys in found if keys not in recent] + fresh

    def at_default(self, kind: "SparseMap") -> Iterable[Keys] | None:
        """For a table with one key, the entities of that `kind` that have no row, or `None` as for `find`."""
        known = self._gaps[:1]
        if not known or known[0][0] is not kind._base:
            known = self._gaps[:] = [(kind._base, kind._base.keys() - self._base.keys())]
        suspects = known[0][1].union(kind._recent, self._recent)
        return [keys for keys in suspects if self.get(keys, self.default) == self.default]

    def changed_since(self, earlier: "SparseMap") -> list[Keys]:
        """The sorted keys at which the two tables differ."""
        if self._base is earlier._base:
            suspects = self._recent.keys() | earlier._recent.keys()
            return sorted(keys for keys in suspects if self.get(keys, self.default) != earlier.get(keys, self.default))
        return sorted({keys for keys, _ in self.rows().items() ^ earlier.rows().items()})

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


def _layered(recent: Rows, base: Rows) -> Callable[[Keys, Scalar], Scalar]:
    return lambda keys, default: recent[keys] if keys in recent else base.get(keys, default)
