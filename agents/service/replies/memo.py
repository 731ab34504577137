"""Memoises a function of the state until something that the function reads is written."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from lorelaw.contracts import ir
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State

_T = TypeVar("_T")


def remembered(program: Program, reads: Sequence[ir.Node], compute: Callable[[State], _T]) -> Callable[[State], _T]:
    """A memoised `compute`. It must read no more of a state than the expressions in `reads` do."""
    last: tuple[State, _T] | None = None
    stamp: Callable[[State], object] | None = None

    def answer(state: State) -> _T:
        nonlocal last, stamp
        if last and last[0] is not state:
            # The analysis waits for the second call, so a process that makes one commit never pays for it.
            stamp = stamp or program.stamp(*reads)
            last = (state, last[1]) if stamp(state) == stamp(last[0]) else None
        last = last or (state, compute(state))
        return last[1]

    return answer
