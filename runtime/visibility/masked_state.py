"""A state that holds only what one participant sees, so that rules can be evaluated without leaking the rest."""

from collections.abc import Callable, Iterable, Sequence, Set
from functools import partial

from lorelaw.contracts import ir
from lorelaw.contracts.ir import Scalar
from lorelaw.runtime.sparse_map import Columns, Key, Keys, SparseMap, Unseen
from lorelaw.runtime.state import State
from lorelaw.runtime.visibility.views import MASKED, Sight, is_table


def masked_state(sight: Sight, *, strict: bool = False) -> State:
    """The state as a participant knows it. Reading a field or a global that is out of sight raises `Unseen`.

    A table's row that is out of sight reads as the default. If `strict`, it raises too, and so does any row at its
    default that the participant cannot tell from one that is out of sight.
    """
    return _MaskedState(sight, strict)


class _MaskedState(State):
    is_view = True

    def __init__(self, sight: Sight, strict: bool) -> None:
        super().__init__(_MaskedTables(sight, strict))
        self._sight = sight

    @property
    def whole(self) -> State:
        return self._sight.state

    def shows(self, viewer: str | None, name: str, keys: Keys) -> bool | None:
        sight = self._sight
        if viewer != sight.who:
            return None
        if name in sight.program.kinds:
            return sight.sees_entity(name, str(keys[0]))
        # A view does not tell a row that is unseen from one at its default.
        return None if is_table(sight.program.slots[name]) else sight.sees(name, keys)


class _MaskedTables(dict[str, SparseMap]):
    """The tables of a state as one participant knows them, each made when it is first read."""

    def __init__(self, sight: Sight, strict: bool) -> None:
        self._sight = sight
        self._strict = strict

    def __missing__(self, name: str) -> SparseMap:
        sight = self._sight
        is_kind = name in sight.program.kinds
        table = self[name] = _MaskedKind(sight, name) if is_kind else _MaskedSlot(sight, name, self._strict)
        return table


class _MaskedKind(SparseMap):
    def __init__(self, sight: Sight, kind: str) -> None:
        super().__init__(False, {})
        self.get = lambda keys, default: sight.sees_entity(kind, str(keys[0]))
        self._sight, self._kind = sight, kind
        self._listed: Sequence[str] | None = None

    def ids(self) -> Sequence[str]:
        if self._listed is None:
            self._listed = self._sight.ids(self._kind)
        return self._listed


class _MaskedSlot(SparseMap):
    def __init__(self, sight: Sight, slot: str, strict: bool) -> None:
        self._real = sight.state.tables[slot]
        super().__init__(self._real.default, {})
        self._sight = sight
        self._slot = sight.program.slots[slot]
        # A bound method would make a cycle, which keeps a whole state alive until the garbage collector runs.
        self.get = _memoised(partial(_read_known if strict else _read, sight, self._slot, self._real))

    def at_default(self, kind: SparseMap) -> Set[Key] | None:
        return None

    def find(self, columns: Columns, wanted: tuple[Scalar, ...]) -> Iterable[Keys] | None:
        # An index would skip some of the places that cannot be read, and which ones would depend on their values.
        if not is_table(self._slot) and self._slot.visible != ir.PUBLIC:
            return None
        return [keys for keys in self._real.find(columns, wanted) or () if self._sight.sees(self._slot.name, keys)]


def _memoised(read: Callable[[Keys, Scalar], Scalar]) -> Callable[[Keys, Scalar], Scalar]:
    """A search reads the same few places many times, and always with the table's own default."""
    known: dict[Keys, Scalar] = {}

    def get(keys: Keys, default: Scalar) -> Scalar:
        if keys not in known:
            known[keys] = read(keys, default)
        return known[keys]

    return get


def _read(sight: Sight, slot: ir.Slot, real: SparseMap, keys: Keys, default: Scalar) -> Scalar:
    if sight.sees(slot.name, keys):
        if sight.value(slot.name, keys) is not MASKED:
            return real.get(keys, default)
    elif is_table(slot):
        return default  # A view does not tell a row that is unseen from one at its default.
    raise Unseen


def _read_known(sight: Sight, slot: ir.Slot, real: SparseMap, keys: Keys, default: Scalar) -> Scalar:
    value = _read(sight, slot, real, keys, default)
    if is_table(slot) and value == real.default and not _surely_sees(sight, slot, keys):
        raise Unseen
    return value


def _surely_sees(sight: Sight, slot: ir.Slot, keys: Keys) -> bool:
    """Whether the participant can tell that a row is in sight, because its condition reads only what everyone sees."""
    program = sight.program
    return all(map(program.is_open, program.reads(slot.visible))) and sight.sees(slot.name, keys)
