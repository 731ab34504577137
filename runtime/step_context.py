"""A step in progress, and the ways in which a step is refused."""

import json
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, LorelawError
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import written_name
from lorelaw.runtime.dice import Dice, Draw, Picked, Rolled
from lorelaw.runtime.expressions import bounded
from lorelaw.runtime.messages import Said
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.state import DRAWS, Env, State, Write
from lorelaw.runtime.visibility.reveals import Revealed

if TYPE_CHECKING:
    from lorelaw.runtime.steps import Step
    from lorelaw.runtime.thresholds import Threshold

MAX_WORK = 100_000
"""The most passes of sequential loops, dice and drawn candidates that one turn may take, all counted together."""


class Refused(LorelawError):
    """A `require` failed."""

    def __init__(self, rule: ir.Rule, require: ir.Require, said: Said, scope: tuple[State, Env] | None = None) -> None:
        super().__init__(require.code, said.text)
        self.rule = rule
        self.require = require
        self.said = said
        self.scope = scope
        """Where the test was evaluated."""
        self.earlier: Sequence[Step] = ()
        """The steps that the turn had taken."""
        self.missed: Sequence[Threshold] = ()
        """The thresholds that the caller may be told, once the service has worked them out."""

    @property
    def exit_status(self) -> int:
        """That of a refusal, even if the designer chose a code that lorelaw also uses."""
        return 1


class OutOfBounds(LorelawError):
    """A `Bound` failed, which breaks the claim `bounds:RULE`."""

    def __init__(self, rule: ir.Rule, bound: ir.Bound) -> None:
        claim = f"bounds:{written_name(rule)}"
        detail = Detail("", f"This must hold, and does not: {bound.what}.", f"See {bound.at.file}:{bound.at.line}.")
        super().__init__(
            "INVARIANT_VIOLATION", f"`{written_name(rule)}` breaks `{claim}`.", [detail], extra={"claims": [claim]}
        )
        self.rule = rule
        self.bound = bound


class StepContext:
    """What a step has done so far. Reads see `state`. In a parallel loop, writes stay `pending` until it ends."""

    def __init__(self, state: State, rule: ir.Rule, dice: Dice, actor: str | None, work: int) -> None:
        self.state = state
        self.rule = rule
        self.dice = dice
        self.actor = actor
        self.work = work
        self.pending: list[Write] = []
        self.written: dict[tuple[str, Keys], ir.Span] = {}
        self.created: list[tuple[str, str]] = []
        self.rolls: list[Rolled | Picked] = []
        self.reveals: list[Revealed] = []

    def write(self, slot: str, keys: Keys, value: Scalar, at: ir.Span) -> None:
        self.pending.append((slot, keys, bounded(value) if type(value) is int else value))
        table = self.state.tables[slot]
        if value != table.get(keys, table.default):
            self.written[slot, keys] = at

    def flush(self) -> None:
        self.state = self.state.apply(self.pending)
        self.pending.clear()

    def next_draw(self, name: str, binding: tuple[Scalar, ...]) -> Draw:
        """Labels a draw, and counts it so that the next gets another label."""
        keys = (json.dumps([self.rule.name, name, self.actor, *binding], ensure_ascii=False),)
        times = self.state.get(DRAWS, keys)
        assert isinstance(times, int)
        self.pending.append((DRAWS, keys, times + 1))
        return Draw(self.rule.name, name, self.actor, binding, times)

    def count_work(self, amount: int, at: ir.Span) -> None:
        """Refuses the turn if `amount` more passes or draws would take it past `MAX_WORK`."""
        self.work += amount
        if self.work > MAX_WORK:
            message = f"This turn needs more than {MAX_WORK:,} passes of loops, dice and picks."
            hint = f"Do less in one turn. The limit was reached in `{self.rule.name}`, at {at.file}:{at.line}."
            raise LorelawError("LIMIT_EXCEEDED", message, hint=hint)


Action = Callable[[StepContext, list[Env]], None]
"""Runs a statement in each environment. There is one for each binding of a parallel loop, and otherwise only one."""
