"""One run of an event, a hook or a reaction: all or nothing."""

from collections.abc import Mapping
from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.ir import Scalar
from lorelaw.runtime.dice import Dice, Picked, Rolled
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.state import OLD, Env, State, Value
from lorelaw.runtime.statements import compile_block
from lorelaw.runtime.step_context import OutOfBounds, Refused, StepContext
from lorelaw.runtime.visibility.reveals import Revealed

__all__ = ["Change", "OutOfBounds", "Refused", "Revealed", "Step", "run_step"]


class Change(NamedTuple):
    """A place whose value a step changed, and the statement that changed it last."""

    slot: str
    keys: Keys
    before: Scalar
    after: Scalar
    at: ir.Span


class Step(NamedTuple):
    """What one rule did."""

    rule: ir.Rule
    args: Mapping[str, Value]
    actor: str | None
    before: State
    after: State
    old: State
    """What `old` reads: `before`, with the first values of those fields of new entities that have no default."""
    written: Mapping[tuple[str, Keys], ir.Span]
    """Each place that a statement changed, and the last such statement. A later one may have changed it back."""
    created: tuple[tuple[str, str], ...]
    rolls: tuple[Rolled | Picked, ...]
    """Each die and each candidate, in the order drawn. Their values are a script that repeats the step."""
    reveals: tuple[Revealed, ...]
    work: int = 0
    """How much of `MAX_WORK` the turn had used by the end of this step."""

    @property
    def changes(self) -> tuple[Change, ...]:
        """The places that differ after the step."""
        return tuple(
            Change(slot, keys, was, now, at)
            for (slot, keys), at in self.written.items()
            if (was := self.before.get(slot, keys)) != (now := self.after.get(slot, keys))
        )


def run_step(
    program: Program,
    state: State,
    rule: ir.Rule,
    args: Mapping[str, Value],
    dice: Dice,
    actor: str | None = None,
    work: int = 0,
) -> Step:
    """Runs a rule's body, or raises `Refused` or `OutOfBounds`. The arguments must already have been admitted."""
    run = StepContext(state, rule, dice, actor, work)
    env: Env = {**args, OLD: state}
    if actor is not None:
        env[ir.ACTOR] = actor
    program.once(compile_block, rule.body)(run, [env])
    effects = run.written, tuple(run.created), tuple(run.rolls), tuple(run.reveals)
    return Step(rule, args, actor, state, run.state, env[OLD], *effects, run.work)
