"""Answers that are worked out again only when something that they read has been written."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from lorelaw.contracts import ir
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State

_T = TypeVar("_T")


def remembered(program: Program, reads: Sequence[ir.Node], compute: Callable[[State], _T]) -> Callable[[State], _T]:
    """`compute`, which depends on no more of a state than `reads` do."""
    last: tuple[State, _T] | None = None
    stamp: Callable[[State], object] | None = None

    def answer(state: State) -> _T:
        nonlocal last, stamp
        if last and last[0] is not state:
            # Not before now, because a process that makes one commit would gain nothing for the analysis.
            stamp = stamp or program.stamp(*reads)
            last = (state, last[1]) if stamp(state) == stamp(last[0]) else None
        last = last or (state, compute(state))
        return last[1]

    return answer
