"""Keeps the parts of a seat's last screen, each until something that it read is written."""

from collections.abc import Callable, Hashable, Set
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from lorelaw.agents.menus.entries import Script
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.state import State
from lorelaw.runtime.visibility.traced_sight import SharedAnswers, TracedSight
from lorelaw.runtime.visibility.view_diff import seen_changes
from lorelaw.runtime.visibility.views import GM, Sight

_T = TypeVar("_T")


class _Kept(NamedTuple):
    """The parts that are true of `state`, each with the slots and kinds that it read."""

    script: Script
    state: State
    revision: int
    parts: dict[Hashable, tuple[Any, Set[str]]]


class Memo:
    """One request's use of what is kept in `State.cache` for one seat, which no other seat's request can reach.

    `setting` stands for all that the parts depend on besides the sight and the script. `revision` is the seat's own.
    """

    def __init__(self, sight: Sight, script: Script, setting: Hashable, revision: int) -> None:
        key, state = (Memo, sight.who, setting), sight.state
        last: _Kept | None = state.cache.get(key)
        if last is None or last.script is not script:
            kept = _Kept(script, state, revision, {})
        elif last.state is state or (last.revision == revision and _looks_the_same(sight, last.state)):
            kept = last  # Computing parts again after a private turn would tell of it, by the time that takes.
        else:
            changed = {*state.changed_since(last.state)}
            parts = {name: part for name, part in last.parts.copy().items() if changed.isdisjoint(part[1])}
            kept = _Kept(script, state, revision, parts)
        state.remember(key, kept)
        self._parts, self._answers = kept.parts, SharedAnswers(Sight(sight.program, kept.state, sight.who))

    def get(self, name: Hashable, compute: Callable[[Sight], _T]) -> _T:
        """The result of `compute`, which must read the state through its argument alone. Do not change the result."""
        if (part := self._parts.get(name)) is None:
            sight = TracedSight(self._answers)
            part = self._parts[name] = (compute(sight), _interned(frozenset(sight.reads())))
        result: _T = part[0]
        return result


@lru_cache(4096)
def _interned(names: frozenset[str]) -> frozenset[str]:
    """Tables of one game have the same few sets, which would otherwise take more memory than the parts do."""
    return names


def _looks_the_same(sight: Sight, earlier: State) -> bool:
    with suppress(LorelawError):  # A view can exceed a limit.
        return sight.who != GM and not any(seen_changes(sight.program, earlier, sight.state, sight.who))
    return False
