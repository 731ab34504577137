"""A story step by step, with what each viewer sees of each step."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from lorelaw.compiler.prover.counterexamples.format import world_lines
from lorelaw.compiler.prover.counterexamples.stories import trace_of
from lorelaw.compiler.prover.report import Story
from lorelaw.compiler.simulation.scenario_text import step_text, value_text
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json, LorelawError
from lorelaw.runtime.claims import Watcher
from lorelaw.runtime.dice import ScriptedDice
from lorelaw.runtime.messages import place_name, show
from lorelaw.runtime.program import Program
from lorelaw.runtime.steps import Step
from lorelaw.runtime.turns import play_turn
from lorelaw.runtime.visibility.view_diff import Absent, seen_changes, told
from lorelaw.runtime.visibility.views import GM, PUBLIC, has_view

MOST_STEPS = 60
_MOST_VIEWERS = 6


class Frame(NamedTuple):
    """One step. `seen` has a list of lines for each of the storyboard's viewers."""

    turn: int
    action: str
    seen: list[list[str]]


class Storyboard(NamedTuple):
    world: list[str]
    viewers: list[str]
    frames: list[Frame]
    left_out: int


def storyboard(program: Program, story: Story, claim: str) -> Storyboard:
    """Up to the step that breaks `claim`, if one does. Of a long story, only the end."""
    start, seed, turns = trace_of(program, story, {})
    dice = ScriptedDice([roll for rolls in story.rolls for roll in rolls], seed)
    state, steps = start, list[tuple[int, Step]]()
    for number, turn in enumerate(turns, 1):
        watcher = Watcher(program, claims=[each for each in program.rules.claims if each.id == claim])
        with suppress(LorelawError):  # a story that breaks a claim ends in a refusal
            state = play_turn(program, state, turn, dice, watcher).after
        steps += [(number, step) for step in watcher.steps if step.changes or not isinstance(step.rule, ir.Hook)]
    viewer, last = program.rules.viewer, steps[-1][1].after if steps else start
    viewers = [GM, *(last.ids(viewer.kind)[:_MOST_VIEWERS] if viewer else ()), PUBLIC]
    frames = [
        Frame(
            number, step_text(program, step.rule, step.args, step.actor), [[*_seen(program, step, w)] for w in viewers]
        )
        for number, step in steps[-MOST_STEPS:]
    ]
    return Storyboard(list(world_lines(program, start)), viewers, frames, max(0, len(steps) - MOST_STEPS))


def _seen(program: Program, step: Step, who: str) -> Iterator[str]:
    if not has_view(program, step.after, who):
        return
    appeared, vanished, changes = seen_changes(program, step.before, step.after, who)
    yield from (f"{entity} appears" for _, entity in appeared)
    yield from (f"{entity} goes out of sight" for _, entity in vanished)
    for slot, keys, before, after in changes:
        sides: Sequence[Json | Absent] = [after] if isinstance(before, Absent) else [before, after]
        yield f"{place_name(program, slot, keys)}: {' → '.join(_value(program.slots[slot], each) for each in sides)}"
    yield from (f"is told {each.statement.source}: {show(each.value)}" for each in told([step], who))


def _value(slot: ir.Slot, value: Json | Absent) -> str:
    if isinstance(value, bool | int | str | None):
        return value_text(slot.type, value)
    return "unseen" if isinstance(value, Absent) else "masked"
