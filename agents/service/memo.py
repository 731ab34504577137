"""Answers that are worked out again only when something that they read has been written."""

from collections.abc import Callable
from typing import TypeVar

from lorelaw.runtime.state import State

_T = TypeVar("_T")


def remembered(stamp: Callable[[State], object], compute: Callable[[State], _T]) -> Callable[[State], _T]:
    """`compute`, which gives its last answer again while `stamp` stays the same."""
    last: tuple[object, _T] | None = None

    def answer(state: State) -> _T:
        nonlocal last
        current = stamp(state)
        if last is None or last[0] != current:
            last = (current, compute(state))
        return last[1]

    return answer
