"""Memoises a function of the state until something that the function reads is written."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from lorelaw.contracts import ir
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State

_T = TypeVar("_T")


def remembered(program: Program, reads: Sequence[ir.Node], compute: Callable[[State], _T]) -> Callable[[State], _T]:
    """A memoised `compute`. It must read no more of a state than the expressions in `reads` do."""
    # The analysis waits for a second state, so a process that makes one commit never pays for it.
    stamp = cache(lambda: program.stamp(*reads))

    def answer(state: State) -> _T:
        last: tuple[State, _T] | None = state.cache.get(answer)
        if last and last[0] is state:
            return last[1]
        value = last[1] if last and stamp()(state) == stamp()(last[0]) else compute(state)
        state.remember(answer, (state, value))
        return value

    return answer
