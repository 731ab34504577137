"""Memoisation of steps, for searches that play the same beginning of a story again and again."""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from lorelaw.runtime.state import State

_MOST_ENTRIES = 4000
_T = TypeVar("_T")


class StepCache:
    """Results by the identity of the state that they were computed from. States never change, so none goes stale."""

    def __init__(self) -> None:
        # Each entry keeps its state alive, so that no other state can get the same identity.
        self._entries: dict[tuple[int, Hashable], tuple[State, object]] = {}

    def get(self, state: State, inputs: Hashable, compute: Callable[[], _T]) -> _T:
        """The result for a state and all else that it depends on. An exception is not remembered."""
        found = self._entries.get((id(state), inputs))
        if found is None:
            if len(self._entries) >= _MOST_ENTRIES:
                self._entries = {}
            found = self._entries[id(state), inputs] = state, compute()
        return cast(_T, found[1])
