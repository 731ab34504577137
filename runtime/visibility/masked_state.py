"""A state that holds only what one participant sees, so that rules can be evaluated without leaking the rest."""

from collections.abc import Iterable, Sequence, Set
from functools import cache, partial

from lorelaw.contracts import ir
from lorelaw.contracts.ir import Scalar
from lorelaw.runtime.sparse_map import Columns, Key, Keys, SparseMap, Unseen
from lorelaw.runtime.state import State
from lorelaw.runtime.visibility.views import MASKED, Sight, is_table


def masked_state(sight: Sight) -> State:
    """The state as a participant knows it. Reading a field or a global that is out of sight raises `Unseen`."""
    return _MaskedState(sight)


class _MaskedState(State):
    is_view = True

    def __init__(self, sight: Sight) -> None:
        super().__init__(_MaskedTables(sight))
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

    def __init__(self, sight: Sight) -> None:
        self._sight = sight

    def __missing__(self, name: str) -> SparseMap:
        table = self[name] = (_MaskedKind if name in self._sight.program.kinds else _MaskedSlot)(self._sight, name)
        return table


class _MaskedKind(SparseMap):
    def __init__(self, sight: Sight, kind: str) -> None:
        super().__init__(False, {})
        self.get = lambda keys, default: sight.sees_entity(kind, str(keys[0]))
        self._list = cache(lambda: sight.ids(kind))

    def ids(self) -> Sequence[str]:
        return self._list()


class _MaskedSlot(SparseMap):
    def __init__(self, sight: Sight, slot: str) -> None:
        self._real = sight.state.tables[slot]
        super().__init__(self._real.default, {})
        self._sight = sight
        self._slot = sight.program.slots[slot]
        # A bound method would make a cycle, which keeps a whole state alive until the garbage collector runs.
        self.get = partial(_read, sight, self._slot, self._real)

    def at_default(self, kind: SparseMap) -> Set[Key] | None:
        return None

    def find(self, columns: Columns, wanted: tuple[Scalar, ...]) -> Iterable[Keys] | None:
        # An index would skip some of the places that cannot be read, and which ones would depend on their values.
        if not is_table(self._slot) and self._slot.visible != ir.PUBLIC:
            return None
        return [keys for keys in self._real.find(columns, wanted) or () if self._sight.sees(self._slot.name, keys)]


def _read(sight: Sight, slot: ir.Slot, real: SparseMap, keys: Keys, default: Scalar) -> Scalar:
    if sight.sees(slot.name, keys):
        if sight.value(slot.name, keys) is not MASKED:
            return real.get(keys, default)
    elif is_table(slot):
        return default  # A view does not tell a row that is unseen from one at its default.
    raise Unseen
