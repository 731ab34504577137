"""Trace validation: a story is reported only if, played in the runtime, it does what is said of it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lorelaw.compiler.prover.dependencies import Dependencies, is_admin
from lorelaw.compiler.prover.proofs.goals import SETTLES, Goal
from lorelaw.compiler.simulation.traces import Trace, achieved, guarding
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.claims import Violation, Watcher, claims_of, holds, may_start
from lorelaw.runtime.dice import Dice, RecordingDice, SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Turn
from lorelaw.runtime.state import OLD
from lorelaw.runtime.steps import OutOfBounds, Refused, Step
from lorelaw.runtime.turns import MAX_FIRINGS, never_at_rest, play_turn


class ReplayedTrace(NamedTuple):
    """A story that was seen to break a goal, cut off where it does."""

    trace: Trace
    steps: tuple[tuple[Step, ...], ...]
    """Those of each turn."""
    violation: Violation | None = None
    refusal: LorelawError | None = None
    earlier: tuple[str, ...] = ()
    """Other claims that it breaks on the way."""
    shortest: bool = False
    seeded: bool = True
    """False if no seed was found that gives its rolls."""
    refused_rolls: tuple[ir.Scalar, ...] = ()
    """What the last turn drew, if it was refused: its steps then lack the draws of the step that failed."""

    @property
    def rolls(self) -> list[tuple[ir.Scalar, ...]]:
        """What each turn drew, as a scenario scripts it."""
        rolls = [tuple(roll.value for step in steps for roll in step.rolls) for steps in self.steps]
        return [*rolls[:-1], self.refused_rolls] if self.refused_rolls else rolls

    @property
    def events(self) -> int:
        return sum(len(turn.proposals) for turn in self.trace.turns)

    @property
    def moves(self) -> int:
        return self.trace.moves

    @property
    def repaired(self) -> bool:
        return any(is_admin(step.rule) for steps in self.steps for step in steps)


def breaks(game: Dependencies, program: Program, goal: Goal, steps: Iterable[Step]) -> bool:
    """Whether any of some accepted steps breaks a goal."""
    test, stamp = program.compile(goal.test), program.stamp(goal.test)
    judged: set[object] = set()
    for step in steps:
        # Most steps leave alone whatever the goal reads, and so are like one that was judged already.
        inputs = (stamp(step.after), goal.form == "step" and (stamp(step.old), step.actor))
        if inputs not in judged and goal.binds(game, step.rule):
            judged.add(inputs)
            if goal.form == "idle" or not test(step.after, {OLD: step.old, ir.ACTOR: step.actor}):
                return True
    return False


def show(program: Program, goal: Goal, trace: Trace, dice: Dice | None = None) -> ReplayedTrace | None:
    """What `trace` shows about `goal`, if anything."""
    if not program.once(may_start, trace.start) or (goal.start and goal.start.frozen() != trace.start.frozen()):
        return None
    play = _reach if goal.sought else _break
    return play(program, goal, trace, dice or SeededDice(trace.seed))


def _reach(program: Program, goal: Goal, trace: Trace, dice: Dice) -> ReplayedTrace | None:
    wished = [claim for claim in program.rules.claims if claim.form == "possible" and claim.id == goal.id]
    if any(holds(program, claim, trace.start) for claim in wished):
        return ReplayedTrace(trace._replace(turns=()), ())
    state, steps = trace.start, []
    for count, turn in enumerate(trace.turns, 1):
        try:
            played = play_turn(program, state, turn, dice)
        except LorelawError:
            return None
        state = played.after
        steps.append(played.steps)
        if goal.id in achieved(program, played, wished):
            return ReplayedTrace(trace._replace(turns=trace.turns[:count]), tuple(steps))
    return None


def _break(program: Program, goal: Goal, trace: Trace, dice: Dice) -> ReplayedTrace | None:
    state, steps, earlier = trace.start, list[tuple[Step, ...]](), list[Violation]()
    for index, turn in enumerate(trace.turns):
        watcher = Watcher(program, strict=False, claims=guarding(program.rules.claims))
        refusal, recording = None, RecordingDice(dice)
        try:
            played = play_turn(program, state, turn, recording, watcher)
            state = played.after
            # Reactions are also left out when they meet another limit, which says nothing about coming to rest.
            if goal is SETTLES and not played.settled and len(watcher.steps) > MAX_FIRINGS:
                refusal = never_at_rest(watcher.steps, f", so `{watcher.steps[0].rule.name}` commits without them")
        except LorelawError as error:
            refusal = error
        violation = next((each for each in watcher.violations if each.claim.id == goal.id), None)
        if violation or (refusal and _is_forbidden(goal, refusal)):
            taken = watcher.steps
            if violation:
                before = watcher.violations[: watcher.violations.index(violation)]
                earlier += [each for each in before if each.step is not violation.step]
                turn, taken = _cut(turn, taken, violation)
            ids = tuple(dict.fromkeys(each.claim.id for each in earlier))
            cut = trace._replace(turns=(*trace.turns[:index], turn))
            found = ReplayedTrace(cut, (*steps, tuple(taken)), violation, None if violation else refusal, ids)
            return found._replace(refused_rolls=tuple(recording.script)) if goal.form == "bounds" else found
        if refusal:
            return None
        steps.append(tuple(watcher.steps))
        earlier += watcher.violations
    return None


def _is_forbidden(goal: Goal, refusal: LorelawError) -> bool:
    if goal is SETTLES:
        return goal.id in claims_of(refusal)
    if isinstance(refusal, OutOfBounds):
        return goal.form in ("bounds", "unblockable") and refusal.rule.name in goal.on
    return goal.form == "unblockable" and isinstance(refusal, Refused) and refusal.rule.name in goal.on


def _cut(turn: Turn, steps: Sequence[Step], violation: Violation) -> tuple[Turn, list[Step]]:
    """A turn and its steps up to a violation. One without a step is at the turn's end, or at its reset."""
    if violation.step:
        kept = list(steps[: 1 + next(index for index, step in enumerate(steps) if step is violation.step)])
    else:
        kept = list(steps) if violation.claim.form == "turn" else []
    return turn._replace(proposals=turn.proposals[: sum(isinstance(step.rule, ir.Event) for step in kept)]), kept
