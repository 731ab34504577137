"""The lines of a game's reminders, briefs, status and footer."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import binders_of, descend
from lorelaw.runtime.messages import Said, say
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import Query, compile_query
from lorelaw.runtime.sparse_map import Columns, Keys, SparseMap, Unseen
from lorelaw.runtime.state import OLD, Env, State
from lorelaw.runtime.visibility.views import GM, MASKED, PUBLIC, Sight, is_table


class Line(NamedTuple):
    """One line of a notice."""

    notice: ir.Notice
    binding: dict[str, Scalar]
    said: Said


def notices(program: Program, state: State, section: str, who: str = GM, limit: int | None = None) -> list[Line]:
    """The lines of each notice of a section, by declaration."""
    chosen = [notice for notice in program.rules.notices if notice.section == section]
    return [line for notice in chosen for line in notice_lines(program, state, notice, who, limit)]


def notice_lines(
    program: Program, state: State, notice: ir.Notice, who: str = GM, limit: int | None = None
) -> list[Line]:
    """The first `limit` lines of one notice, in its order.

    For anyone but the game master they come from the view alone, and a line that needs more is left out.
    """
    if who != GM and notice.section not in ("status", "footer"):
        return []
    if who in (GM, PUBLIC) and program.once(_mentions_viewer, notice):
        return []
    known = state if who == GM else veiled(Sight(program, state, who))
    return _lines(program, notice, known, {OLD: known, ir.VIEWER: who}, limit)


def veiled(sight: Sight) -> State:
    """The state as a participant knows it. Reading a field or a global that is out of sight raises `Unseen`."""
    return _View(sight)


def _lines(program: Program, notice: ir.Notice, state: State, env: Env, limit: int | None) -> list[Line]:
    test, order = program.compile(notice.test), program.compile(notice.order or ir.FALSE)
    ranked: list[tuple[int, dict[str, Scalar]]] = []
    for _ in program.once(_candidates, notice)(state, env):
        try:
            if test(state, env):
                ranked.append((order(state, env), {param.name: env[param.name] for param in notice.params}))
        except Unseen:
            continue
    lines: list[Line] = []
    for _, binding in sorted(ranked, key=lambda entry: entry[0]):
        if len(lines) == limit:
            break
        try:
            lines.append(Line(notice, binding, say(program, notice.message, state, env | binding)))
        except Unseen:
            continue
    return lines


def _mentions_viewer(program: Program, notice: ir.Notice) -> bool:
    return ir.Var(ir.VIEWER) in descend(notice)


def _candidates(program: Program, notice: ir.Notice) -> Query:
    return compile_query(program, binders_of(notice.params), ir.TRUE, notice.test)


class _View(State):
    is_view = True

    def __init__(self, sight: Sight) -> None:
        super().__init__(_Veils(sight))
        self._sight = sight

    def shows(self, viewer: str | None, name: str, keys: Keys) -> bool | None:
        sight = self._sight
        if viewer != sight.who:
            return None
        if name in sight.program.kinds:
            return sight.sees_entity(name, keys[0])
        # A view does not tell a row that is unseen from one at its default.
        return None if is_table(sight.program.slots[name]) else sight.sees(name, keys)


class _Veils(dict[str, SparseMap]):
    """The tables of a state as one participant knows them, each made when it is first read."""

    def __init__(self, sight: Sight) -> None:
        self._sight = sight

    def __missing__(self, name: str) -> SparseMap:
        veil = self[name] = (_KindVeil if name in self._sight.program.kinds else _SlotVeil)(self._sight, name)
        return veil


class _KindVeil(SparseMap):
    def __init__(self, sight: Sight, kind: str) -> None:
        super().__init__(False, {})
        self.get = lambda keys, default: sight.sees_entity(kind, keys[0])
        self._list = cache(lambda: sight.ids(kind))

    def ids(self) -> Sequence[str]:
        return self._list()


class _SlotVeil(SparseMap):
    def __init__(self, sight: Sight, slot: str) -> None:
        self._real = sight.state.tables[slot]
        super().__init__(self._real.default, {})
        self._sight = sight
        self._slot = sight.program.slots[slot]
        self.get = self._get

    def _get(self, keys: Keys, default: Scalar) -> Scalar:
        if self._sight.sees(self._slot.name, keys):
            if self._sight.value(self._slot.name, keys) is not MASKED:
                return self._real.get(keys, default)
        elif is_table(self._slot):
            return default  # A view does not tell a row that is unseen from one at its default.
        raise Unseen

    def at_default(self, kind: SparseMap) -> Iterable[Keys] | None:
        return None

    def find(self, columns: Columns, wanted: tuple[Scalar, ...]) -> Iterable[Keys] | None:
        # An index would skip some of the places that cannot be read, and which ones would depend on their values.
        if not is_table(self._slot) and self._slot.visible != ir.PUBLIC:
            return None
        return [keys for keys in self._real.find(columns, wanted) or () if self._sight.sees(self._slot.name, keys)]
