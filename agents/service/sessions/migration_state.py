"""A state part way through a chain of migrations. It is held without rules, as the versions in between are gone."""

from collections.abc import Sequence
from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Change
from lorelaw.contracts.errors import Detail, printable
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State
from lorelaw.runtime.visibility.views import is_table

_PENDING = "#"
"""Prefixes a new name until its step ends, so that two names can swap. No name in the rules can contain it."""


class SlotData(NamedTuple):
    """A slot. Each row is its keys and then its value, and each column has its type."""

    columns: tuple[ir.PlainType, ...]
    rows: list[tuple[Scalar, ...]]
    implied: tuple[Scalar, ...]
    """Of a table: its default, which is the value of every row that is not here."""
    origins: frozenset[str]
    """The names of this slot in the session's current rules."""


class MigrationState:
    """The entities and slots, and the renames and drops made so far."""

    def __init__(self, program: Program, state: State) -> None:
        self.kinds = {kind: state.ids(kind) for kind in program.kinds}
        self.slots: dict[str, SlotData] = {}
        self.renamed: list[str] = []
        self.dropped: dict[str, int] = {}
        self.problems: list[Detail] = []
        self._kind_origins = {kind: frozenset({kind}) for kind in program.kinds}
        self._members = {f"{enum.name}.{member}" for enum in program.rules.enums for member in enum.members}
        for name, slot in program.slots.items():
            places = state.rows(name) if is_table(slot) else program.places(slot, state)
            columns = (*(plain(key.type) for key in slot.keys), plain(slot.type))
            rows = [(*keys, state.get(name, keys)) for keys in places]
            self.slots[name] = SlotData(
                columns, rows, (state.tables[name].default,) * is_table(slot), frozenset({name})
            )

    def step(self, changes: Sequence[Change]) -> list[Change]:
        """Makes one step's renames and drops, all at once, and returns those that name nothing."""
        waiting = [change for change in changes if change.op != "fill"]
        kinds = [change for change in waiting if change.old in self.kinds]
        members = [change for change in waiting if change.old in self._members]
        # A field may be named by its kind's old name, or else by its new one.
        waiting = [it for it in waiting if it not in kinds and it not in members and not self._move_slot(it.old, it)]
        for change in kinds:
            self._move_kind(change.old, change.new and _PENDING + change.new)
        waiting = [change for change in waiting if not self._move_slot(_PENDING + change.old, change)]
        self._move_members({change.old: change.new for change in members})
        for name in [name for name in self.kinds if name.startswith(_PENDING)]:
            self._move_kind(name, name.removeprefix(_PENDING))
        for name in [name for name in self.slots if name.startswith(_PENDING)]:
            self._put(name.lstrip(_PENDING), self.slots.pop(name))
        self.renamed += [f"{it.old} -> {it.new}" for it in changes if it.op == "rename" and it not in waiting]
        return waiting

    def drop_all_but(self, program: Program) -> set[str]:
        """Drops what `program` has no place for, and returns the original names of what was dropped."""
        kinds = [kind for kind in self.kinds if kind not in program.kinds]
        slots = [name for name in self.slots if name not in program.slots]
        lost = {origin for kind in kinds for origin in self._kind_origins[kind]}
        lost |= {origin for name in slots for origin in self.slots[name].origins}
        for kind in kinds:
            self._move_kind(kind, "")
        for name in slots:
            if name in self.slots:
                self._put("", self.slots.pop(name), name)
        return lost

    def _move_kind(self, old: str, new: str) -> None:
        if old not in self.kinds:  # The step names it twice.
            return
        ids, origins = self.kinds.pop(old), self._kind_origins.pop(old)
        if not new:
            self.dropped[old] = len(ids)
        else:
            if twice := set(ids).intersection(self.kinds.get(new, ())):
                name = new.lstrip(_PENDING)
                message = f"Two kinds become `{name}`, and both have `{printable(min(twice))}`."
                self.problems.append(Detail(name, message, "Keep the kinds apart, or `drop` one."))
            self.kinds[new] = sorted({*self.kinds.get(new, ()), *ids})
            self._kind_origins[new] = origins.union(self._kind_origins.get(new, ()))
            for name, carried in self.slots.items():
                columns = tuple(ir.KindType(new) if of == ir.KindType(old) else of for of in carried.columns)
                self.slots[name] = carried._replace(columns=columns)
        for name in [name for name in self.slots if name.startswith(f"{old}.")]:
            self._put(new and new + name[len(old) :], self.slots.pop(name), name)

    def _move_slot(self, name: str, change: Change) -> bool:
        if name not in self.slots:
            return False
        # Renaming a kind adds one prefix. Two prefixes keep this slot from being renamed again with its kind.
        self._put(change.new and 2 * _PENDING + change.new, self.slots.pop(name), change.old)
        return True

    def _put(self, name: str, carried: SlotData, called: str = "") -> None:
        """Stores a slot under `name`, merging it with any slot of that name. An empty name drops the slot."""
        if not name:
            self.dropped[called] = len(carried.rows)
        elif (held := self.slots.get(name)) is None:
            self.slots[name] = carried
        elif held.columns == carried.columns and held.implied == carried.implied:
            self.slots[name] = held._replace(rows=held.rows + carried.rows, origins=held.origins | carried.origins)
        else:
            shown = name.lstrip(_PENDING)
            message = f"Two things become `{shown}`, and they differ in type or default."
            self.problems.append(Detail(shown, message, "In the same step, `drop` the one that is not wanted."))

    def _move_members(self, moves: dict[str, str]) -> None:
        def moved(of: ir.PlainType, value: Scalar) -> Scalar:
            new = moves.get(f"{of.name}.{value}") if isinstance(of, ir.EnumType) else None
            return new.partition(".")[2] if new else value

        for name, carried in self.slots.items() if moves else ():
            rows = []
            for row in carried.rows:
                named = (
                    f"{of.name}.{it}"
                    for of, it in zip(carried.columns, row, strict=True)
                    if isinstance(of, ir.EnumType)
                )
                if gone := next((member for member in named if moves.get(member) == ""), None):
                    self.dropped[gone] = self.dropped.get(gone, 0) + 1
                else:
                    rows.append(tuple(map(moved, carried.columns, row)))
            implied = tuple(moved(carried.columns[-1], value) for value in carried.implied)
            self.slots[name] = carried._replace(rows=rows, implied=implied)
        self._members = self._members.difference(moves).union(filter(None, moves.values()))
