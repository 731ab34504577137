"""A world at one moment."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

import msgspec

from lorelaw.contracts import ir
from lorelaw.contracts.ir import Scalar
from lorelaw.runtime.sparse_map import Keys, Rows, SparseMap

Value = Scalar | tuple[Scalar, ...]
"""What an expression gives. A set is a tuple."""

Write = tuple[str, Keys, Scalar]
"""A slot, keys and the new value. Writing `True` to a kind at an id creates that entity."""

# The compiler has checked the types of the rules, and Python's own types cannot follow them into closures.
Env = dict[str, Any]
Evaluator = Callable[["State", Env], Any]

Changes = Mapping[str, Sequence[Keys]]
"""Slots and kinds, each with the keys at which it differs in two states."""

_MOST_CACHED = 1024

OLD = "#old"
"""The key under which an environment holds the state that `old` reads."""

DRAWS = "#draws"
"""The table that counts how often each roll has been drawn. It is state so that undo rewinds it."""


class State:
    """An immutable table for each slot and each kind. States share the tables in which they do not differ."""

    __slots__ = ("_compared", "answers", "cache", "tables")

    is_view = False
    """Whether this is only what one participant knows of a state."""

    def __init__(self, tables: dict[str, SparseMap], cache: dict[Hashable, Any] | None = None) -> None:
        self.tables = tables
        self.cache = {} if cache is None else cache
        """Results that are maintained incrementally, shared by the states that are derived from one another.

        An entry is immutable and names the state that it is true of, so any thread may use it for any related state.
        """
        self.answers: dict[Hashable, Any] = {}
        """What costly `def`s and searches have given in this state."""
        self._compared: tuple[dict[str, SparseMap], dict[str, list[Keys]]] | None = None

    @staticmethod
    def blank(rules: ir.Rules) -> "State":
        """No entities and every default. A slot without a default reads as `None` until it is written."""
        tables = {slot.name: SparseMap(slot.default.value if slot.default else None, {}) for slot in rules.slots}
        return _Blank({**tables, **{kind.name: SparseMap(False, {}) for kind in rules.kinds}, DRAWS: SparseMap(0, {})})

    @property
    def whole(self) -> "State":
        """The state of which this is a view, or else this state."""
        return self

    def remember(self, key: Hashable, entry: object) -> None:
        """Puts an entry in `cache`, which starts afresh when it is full."""
        if len(self.cache) >= _MOST_CACHED and key not in self.cache:
            self.cache.clear()
        self.cache[key] = entry

    def with_tables(self, tables: dict[str, SparseMap]) -> "State":
        """A related state, which has these tables."""
        return State(tables, self.cache)

    def get(self, slot: str, keys: Keys = ()) -> Scalar:
        """The value of a field, a global or a row."""
        table = self.tables[slot]
        return table.get(keys, table.default)

    def exists(self, kind: str, entity: str) -> bool:
        """Whether that kind has that id."""
        return self.tables[kind].get((entity,), False) is True

    def ids(self, kind: str) -> Sequence[str]:
        """The ids of a kind, sorted."""
        return self.tables[kind].ids()

    def entities(self, kinds: Iterable[str]) -> list[tuple[str, str]]:
        """The kind and the id of each entity of `kinds`."""
        return [(kind, entity) for kind in kinds for entity in self.ids(kind)]

    def rows(self, slot: str) -> Mapping[Keys, Scalar]:
        """The places of a slot that differ from its default."""
        return self.tables[slot].rows()

    def shows(self, viewer: str | None, name: str, keys: Keys) -> bool | None:
        """Whether a viewer sees an entity or a place, if that is known without testing its `visible` condition."""
        return None

    def apply(self, writes: Iterable[Write]) -> "State":
        """This state after `writes`, of which the later wins."""
        grouped: dict[str, Rows] = {}
        for name, keys, value in writes:
            grouped.setdefault(name, {})[keys] = value
        if not grouped:
            return self
        tables = self.tables.copy()
        for name, rows in grouped.items():
            tables[name] = tables[name].updated(rows)
        return self.with_tables(tables)

    def changed_since(self, earlier: "State") -> Changes:
        """The slots and kinds that differ in the two states, each with the sorted keys at which it does."""
        # The log, each receipt and the notices all ask this of the same turn.
        compared, then = self._compared, earlier.tables
        if compared is None or compared[0] is not then:
            written = [name for name, table in self.tables.items() if table is not then[name]]
            found = {name: keys for name in written if (keys := self.tables[name].changed_since(then[name]))}
            compared = self._compared = (then, found)
        return compared[1]

    def delta(self, earlier: "State") -> list[Write]:
        """The writes that turn `earlier` into this state."""
        tables = ((name, self.tables[name], places) for name, places in self.changed_since(earlier).items())
        return [(name, keys, table.get(keys, table.default)) for name, table, places in tables for keys in places]

    def frozen(self) -> Hashable:
        """A value that is equal for states that no rule can tell apart."""
        return tuple([table.frozen() for name, table in self.tables.items() if name != DRAWS])

    def encode(self) -> bytes:
        """JSON for storage: the same bytes for equal states."""
        rows = {name: table.rows() for name, table in sorted(self.tables.items())}
        return msgspec.json.encode({name: sorted(found.items()) for name, found in rows.items() if found})

    def decode(self, data: bytes) -> "State":
        """The state that `encode` wrote, given the blank state of its rules. Damaged data is a `ValueError`."""
        try:
            stored = msgspec.json.decode(data, type=dict[str, list[tuple[Keys, Scalar]]])
            tables = {name: SparseMap(self.tables[name].default, dict(rows)) for name, rows in stored.items()}
        except (msgspec.DecodeError, KeyError) as problem:
            raise ValueError(f"not a state of these rules: {problem}") from problem
        return State(self.tables | tables)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self.tables.keys() == other.tables.keys() and not self.delta(other)

    def __repr__(self) -> str:
        return f"State({self.encode().decode()})"


class _Blank(State):
    """All the sessions of a game start from one blank state, and each must get a cache of its own."""

    __slots__ = ()

    def with_tables(self, tables: dict[str, SparseMap]) -> State:
        return State(tables)
