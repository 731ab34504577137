"""A sight that records which slots and kinds its answers depend on, so that a result can be kept until they change."""

from collections.abc import Sequence
from functools import cache, cached_property

from lorelaw.contracts.errors import Json
from lorelaw.runtime.sparse_map import Keys, SparseMap
from lorelaw.runtime.state import State
from lorelaw.runtime.visibility.views import GM, Sight


class SharedAnswers:
    """A sight's answers, memoised for all the traces of one state."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.sees_entity, self.sees = cache(sight.sees_entity), cache(sight.sees)
        self.value, self.ids = cache(sight.value), cache(sight.ids)

    @cached_property
    def between_turns(self) -> "SharedAnswers | None":
        """`None` if the state has no turn state to reset."""
        sight = self.sight.between_turns()
        return None if sight.state is self.sight.state else SharedAnswers(sight)


class TracedSight(Sight):
    """It starts with no memoised result that could hide a read, so each computation needs one of its own."""

    def __init__(self, answers: SharedAnswers) -> None:
        self._answers, self._tables = answers, _TracedTables(answers.sight.state)
        self._looked_at: set[str] = set()
        self._between_turns: TracedSight | None = None
        super().__init__(answers.sight.program, State(self._tables), answers.sight.who)

    def reads(self) -> set[str]:
        """In any state that agrees on these slots and kinds, this sight would have given the same answers."""
        program, found = self.program, {*self._tables}
        found.update(*map(program.effects.appearance_reads, self._looked_at))
        if self._between_turns:
            found.update(it for it in self._between_turns.reads() if it in program.kinds or not program.slots[it].turn)
        return found

    def between_turns(self) -> Sight:
        self._between_turns = self._between_turns or TracedSight(self._answers.between_turns or self._answers)
        return self._between_turns

    def sees_entity(self, kind: str, entity: str) -> bool:
        if self.who == GM:
            return self.state.exists(kind, entity)
        self._looked_at.add(kind)
        return self._answers.sees_entity(kind, entity)

    def sees(self, slot: str, keys: Keys = ()) -> bool:
        self._looked_at.add(slot)
        return self._answers.sees(slot, keys)

    def value(self, slot: str, keys: Keys = ()) -> Json:
        self._looked_at.add(slot)
        return self._answers.value(slot, keys)

    def ids(self, kind: str) -> Sequence[str]:
        if self.who == GM:
            return self.state.ids(kind)
        self._looked_at.add(kind)
        return self._answers.ids(kind)


class _TracedTables(dict[str, SparseMap]):
    """It holds the tables of a state that have been read."""

    def __init__(self, state: State) -> None:
        self._all = state.tables

    def __missing__(self, name: str) -> SparseMap:
        table = self[name] = self._all[name]
        return table
