"""Pretty-printing of traces and states. A trace is printed as a scenario, which can be pasted into the game."""

from collections.abc import Iterator, Sequence
from itertools import islice

from lorelaw.compiler.prover.counterexamples.replay import ReplayedTrace
from lorelaw.compiler.simulation.scenario_text import name_text, step_text, turn_text, value_text
from lorelaw.contracts import ir
from lorelaw.runtime.messages import field_name, place_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Turn
from lorelaw.runtime.state import State
from lorelaw.runtime.steps import Step
from lorelaw.runtime.worlds import must_give

_MOST_EFFECTS = 4
_MOST_STEPS = 8


def world_lines(program: Program, state: State) -> Iterator[str]:
    """The entities of a state, and whatever else differs from its default."""
    for kind, fields in program.fields.items():
        for entity in state.ids(kind):
            values = [(slot, state.get(slot.name, (entity,))) for slot in fields if must_give(state, slot, (entity,))]
            inside = ", ".join(f"{field_name(slot.name)}: {value_text(slot.type, value)}" for slot, value in values)
            yield f"{kind} {name_text(entity)} {{ {inside} }}" if inside else f"{kind} {name_text(entity)} {{}}"
    for slot in (slot for slot in program.rules.slots if not slot.owner):
        for keys in sorted(state.rows(slot.name)) if slot.keys else [()] * must_give(state, slot, ()):
            place = (
                f"{slot.name}({', '.join(map(value_text, (key.type for key in slot.keys), keys))})"
                if keys
                else slot.name
            )
            yield f"{place} = {value_text(slot.type, state.get(slot.name, keys))}"


def scenario_lines(program: Program, name: str, replayed: ReplayedTrace, places: frozenset[str]) -> Iterator[str]:
    """A story, with what each step does in comments. Of a step that changes much, only `places` are told."""
    trace = replayed.trace
    yield f"scenario {name.replace(':', '_').replace('.', '_')} {{"
    world = list(world_lines(program, trace.start))
    yield from ("  world {", *(f"    {line}" for line in world), "  }") if world else ("  world {}",)
    if trace.seed:
        yield f"  seed {trace.seed}"
    for turn, rolls, steps in zip(trace.turns, replayed.rolls, replayed.steps, strict=True):
        yield from (f"  {line}" for line in (turn_text(program, turn, rolls), *_turn(program, turn, steps, places)))
    yield "}"


def at_line(program: Program, at: ir.Span) -> str:
    return f"line {at.line}" if at.file == program.rules.at.file else f"{at.file}:{at.line}"


def _turn(program: Program, turn: Turn, steps: Sequence[Step], places: frozenset[str]) -> Iterator[str]:
    told = (step for step in steps if _is_worth_telling(step, places))
    for step in islice(told, _MOST_STEPS):
        alone = isinstance(step.rule, ir.Event) and len(turn.proposals) == 1
        name = step.rule.name if isinstance(step.rule, ir.Event) else step_text(program, step.rule, step.args)
        who = "" if alone else f"{name}: "
        yield from (f"  # {who}{effect}" for effect in _effects(program, step, places) or ["no change"][alone:])
    if next(told, None):
        yield "  # and so on"


def _is_worth_telling(step: Step, places: frozenset[str]) -> bool:
    return not isinstance(step.rule, ir.Hook) or any(change.slot in places for change in step.changes)


def _effects(program: Program, step: Step, places: frozenset[str]) -> list[str]:
    born = {(entity,) for _, entity in step.created}
    changes = [each for each in step.changes if not (program.slots[each.slot].owner and each.keys in born)]
    if len(changes) > _MOST_EFFECTS:
        changes = [each for each in changes if each.slot in places] or changes
    effects = [f"{entity} is a new {kind}" for kind, entity in step.created]
    for slot, keys, before, after, at in changes[:_MOST_EFFECTS]:
        was, now = (value_text(program.slots[slot].type, value) for value in (before, after))
        effects.append(f"{place_name(program, slot, keys)}: {was} -> {now} ({at_line(program, at)})")
    return effects
