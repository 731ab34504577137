"""A `Sight` that is rebuilt from a reply of `view`, for a client that must hold nothing else."""

from collections.abc import Iterator

from lorelaw.agents.service.service import Reply
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.state import State, Write
from lorelaw.runtime.visibility.views import MASKED, Sight


class ViewSight(Sight):
    """Sees exactly what `view` lists, as it will be when the next turn starts. No `visible if` is evaluated."""

    def __init__(self, program: Program, view: Reply, who: str) -> None:
        self._seen: dict[tuple[str, Keys], Json] = {}
        writes: list[Write] = [(kind, (entity,), True) for kind, ids in view["entities"].items() for entity in ids]
        for name, keys, value in _places(program, view):
            slot = program.slots[name]
            self._seen[name, keys] = known = slot.default.value if slot.turn and slot.default else value
            if isinstance(known, bool | int | str | None):
                writes.append((name, keys, known))
        self.program, self.state, self.who = program, State.blank(program.rules).apply(writes), who

    def sees_entity(self, kind: str, entity: str) -> bool:
        return self.state.exists(kind, entity)

    def ids(self, kind: str) -> list[str]:
        return list(self.state.ids(kind))

    def sees(self, slot: str, keys: Keys = ()) -> bool:
        return (slot, keys) in self._seen

    def value(self, slot: str, keys: Keys = ()) -> Json:
        return MASKED if self._seen[slot, keys] == MASKED else self._seen[slot, keys]


def _places(program: Program, view: Reply) -> Iterator[tuple[str, Keys, Json]]:
    for kind, entities in view["entities"].items():
        for entity, fields in entities.items():
            yield from ((f"{kind}.{field}", (entity,), value) for field, value in fields.items())
    for name, value in view["state"].items():
        slot: ir.Slot = program.slots[name]
        if width := len(slot.keys):
            yield from ((name, tuple(row[:width]), row[width] if row[width:] else True) for row in value)
        else:
            yield name, (), value
