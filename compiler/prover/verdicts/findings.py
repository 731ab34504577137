"""Trace minimisation, and the wording of each finding that comes with a story."""

from collections.abc import Callable, Sequence
from itertools import product

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bmc import DEEP
from lorelaw.compiler.prover.counterexamples.bounds import is_costly
from lorelaw.compiler.prover.counterexamples.explain import why_broken
from lorelaw.compiler.prover.counterexamples.format import at_line, scenario_lines
from lorelaw.compiler.prover.counterexamples.replay import ReplayedTrace, show
from lorelaw.compiler.prover.counterexamples.stories import story_of
from lorelaw.compiler.prover.proofs.goals import SETTLES, Goal
from lorelaw.compiler.prover.report import Finding
from lorelaw.compiler.simulation.scenario_text import value_text
from lorelaw.compiler.simulation.traces import Trace, guarding, shrink
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain, written_name
from lorelaw.runtime.messages import place_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.state import State, Value
from lorelaw.runtime.steps import OutOfBounds, Refused

_BRIEF_SHRINKING = 600
_SHRINKING = 30_000
_LONG_WAIT = 64


def minimised(context: CheckContext, goal: Goal, replayed: ReplayedTrace) -> ReplayedTrace:
    """The same story with less in it, and with texts that can be told apart."""
    program, claims = context.program, context.game.rules.claims
    watched = [claim for claim in claims if claim.id == goal.id and claim.form != "initially"]
    watched = watched if goal.sought or replayed.earlier else guarding(claims)
    effort = _BRIEF_SHRINKING if replayed.shortest or (goal.sought and is_costly(context.game)) else _SHRINKING
    attempts: list[Callable[[Trace], Trace]] = [
        lambda trace: (
            trace if goal.form == "unblockable" else shrink(program, trace, goal.id, watched, effort, bool(goal.start))
        ),
        lambda trace: _with_waiting(program, goal, trace),
        lambda trace: _with_named_texts(program, trace),
    ]
    for attempt in attempts if replayed.seeded and goal is not SETTLES else ():
        found = show(program, goal, attempt(replayed.trace))
        if found and len(found.earlier) <= len(replayed.earlier):
            # The search says nothing of stories with more moves than it took.
            replayed = found._replace(shortest=replayed.shortest and found.moves <= replayed.moves)
    # Dozens of empty turns would save an event but bury the point, so the story only stops claiming to be shortest.
    if replayed.shortest and goal is not SETTLES and _waited_out(program, goal, replayed.trace, [_LONG_WAIT]):
        return replayed._replace(shortest=False)
    return replayed._replace(shortest=replayed.shortest or not replayed.events)


def told_story(
    context: CheckContext,
    goal: Goal,
    at: ir.Span,
    replayed: ReplayedTrace,
    *,
    tidy: bool = True,
    usual: Sequence[State] = (),
) -> Finding:
    """A broken claim, or a sought one that is proved. `usual` are the game's own worlds."""
    program = context.program
    if goal.form == "idle":
        return Finding(goal.id, "proved", at, story=story_of(program, replayed))
    replayed = minimised(context, goal, replayed) if tidy else replayed
    told = tuple(scenario_lines(program, goal.id, replayed, context.game.reads(goal.test)))
    if goal.sought:
        return Finding(goal.id, "proved", at, told=told, story=story_of(program, replayed))
    message = " ".join([_what_happened(program, goal, replayed), *_caveats(replayed)])
    advice = _advice(goal, replayed) or _odd_start(context, goal, replayed.trace.start, usual)
    return Finding(goal.id, "broken", at, message, advice, told, story_of(program, replayed))


def _what_happened(program: Program, goal: Goal, replayed: ReplayedTrace) -> str:
    refusal, violation = replayed.refusal, replayed.violation
    if isinstance(refusal, Refused):
        return f"`{refusal.rule.name}` can be refused, with {refusal.code} ({at_line(program, refusal.require.at)})."
    if isinstance(refusal, OutOfBounds):
        where = at_line(program, refusal.bound.at)
        return f"`{written_name(refusal.rule)}` can go out of bounds ({where}): {refusal.bound.what}."
    if violation is None:
        return refusal.message if refusal else ""
    if violation.step:
        moment = f"After `{written_name(violation.step.rule)}`"
    else:
        moment = "When the turn ends" if goal.form == "turn" else "When turn state is reset"
    return f"{moment}, {why_broken(program, violation)}."


def _caveats(replayed: ReplayedTrace) -> list[str]:
    earlier = ", ".join(f"`{claim}`" for claim in replayed.earlier)
    notes = {
        "There may be a shorter story.": not replayed.shortest,
        f"On the way it breaks {earlier}, so mend that first.": bool(earlier),
        "It takes an admin's event.": replayed.repaired,
        "No seed was found that gives these rolls.": not replayed.seeded,
    }
    return [note for note, applies in notes.items() if applies]


def _advice(goal: Goal, replayed: ReplayedTrace) -> str:
    if goal.form == "unblockable":
        return "A safe word must always be accepted. Turn the `require` into an `if`."
    if goal.form == "bounds":
        return "Rule that out with a `require` or an `if` before it, or keep the number in range with `max` or `min`."
    return replayed.refusal.details[0].hint if goal is SETTLES and replayed.refusal else ""


def _odd_start(context: CheckContext, goal: Goal, start: State, usual: Sequence[State]) -> str:
    """Designers take a default for a promise about the start, so this names a value that none of their worlds has."""
    program = context.program

    def departures(slot: ir.Slot, state: State) -> list[Keys]:
        rows = sorted(state.rows(slot.name)) if slot.keys else [()]
        return [keys for keys in rows if slot.default and state.get(slot.name, keys) != slot.default.value]

    for slot in (slot for slot in program.rules.slots if usual and slot.name in context.game.reads(goal.test)):
        if (odd := departures(slot, start)) and not any(departures(slot, world) for world in usual):
            place, value = place_name(program, slot.name, odd[0]), value_text(slot.type, start.get(slot.name, odd[0]))
            return (
                f"The story starts with {place} = {value}, unlike your worlds. "
                "A default binds no world: if none may start so, say that in an `initially`."
            )
    return ""


def _with_waiting(program: Program, goal: Goal, trace: Trace) -> Trace:
    """Turns without events are free, so a few of them stand in for an event wherever they can."""
    room = DEEP - trace.moves
    found = _waited_out(program, goal, trace, range(1, room + 1))
    return _with_waiting(program, goal, found) if found else trace


def _waited_out(program: Program, goal: Goal, trace: Trace, lengths: Sequence[int]) -> Trace | None:
    """The story with empty turns, as many as one of `lengths`, in the place of one of its events."""
    turns = trace.turns
    for index, turn in enumerate(turns if program.rules.hooks else ()):
        for gone, waits in product(range(len(turn.proposals) if turn.nature == "story" else 0), lengths):
            rest = turn._replace(proposals=turn.proposals[:gone] + turn.proposals[gone + 1 :])
            waited = (*turns[:index], *[turn._replace(proposals=())] * waits, rest, *turns[index + 1 :])
            if (found := show(program, goal, trace._replace(turns=waited))) and not found.earlier:
                return found.trace
    return None


def _with_named_texts(program: Program, trace: Trace) -> Trace:
    """A solver leaves most texts empty. Where they must be given, this names each after its place."""

    def named(state: State) -> State:
        slots = (slot for slot in program.rules.slots if slot.type == ir.TEXT and slot.default is None)
        rows = ((slot, keys) for slot in slots for keys in state.rows(slot.name))
        return state.apply(
            (s.name, keys, " of ".join([s.name.rpartition(".")[2], *map(str, keys)])) for s, keys in rows
        )

    def text(param: ir.Param, value: Value) -> Value:
        free = plain(param.type) == ir.TEXT and isinstance(value, str) and param.default is None
        return f"some {param.name}" if free else value

    turns = (
        turn._replace(
            proposals=tuple(
                each._replace(args={param.name: text(param, each.args[param.name]) for param in each.event.params})
                for each in turn.proposals
            )
        )
        for turn in trace.turns
    )
    return Trace(named(trace.start), trace.seed, tuple(turns))
