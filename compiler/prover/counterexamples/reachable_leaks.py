"""A leak between two states that play reaches, with the story to each.

Bounded model checking unrolls play twice and joins the two results by self-composition. Past its depth, random play
finds a story to the rule, and small changes to that story give the second state.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice, product
from typing import NamedTuple

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bmc import DEEP, may_start, read_trace, search
from lorelaw.compiler.prover.counterexamples.bounds import fits, is_costly, is_small, scope_for
from lorelaw.compiler.prover.counterexamples.chosen_dice import ChosenDice
from lorelaw.compiler.prover.counterexamples.decode_model import Model
from lorelaw.compiler.prover.counterexamples.known_start import symbolic_state, universe_around
from lorelaw.compiler.prover.counterexamples.leaks import agreements, describe, find_leak
from lorelaw.compiler.prover.counterexamples.replay import ReplayedTrace
from lorelaw.compiler.prover.counterexamples.unrolling import Unrolling, Visit
from lorelaw.compiler.prover.proofs.goals import Goal, for_all
from lorelaw.compiler.prover.proofs.secrecy import Exposure, SelfComposition, places_at_stake
from lorelaw.compiler.prover.report import Finding
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.solver import NoModel, solver
from lorelaw.compiler.prover.smt.terms import Sort, Term
from lorelaw.compiler.prover.symbolic.state import State as Symbolic
from lorelaw.compiler.prover.symbolic.state import merge
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.compiler.simulation.guided_search import hunt
from lorelaw.compiler.simulation.traces import Trace
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir_walk import row_of
from lorelaw.runtime import claims
from lorelaw.runtime.dice import Dice, SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.state import State, Value
from lorelaw.runtime.steps import Step
from lorelaw.runtime.turns import play_turn, reset
from lorelaw.runtime.visibility.views import PUBLIC, Sight

_SHALLOW, _DEEP = (1, 2), (3, 4)
_FIRINGS = 3
_HUNTS = 3
_HUNT_STEPS = 4000
_SEEDS = 40
_MOST_CHANGES = 80
_MOST_PAIRS = 12
_MOST_POSED = 1_000_000
"""Characters of SMT-LIB after which no more pairs of sampled states are tried for one rule."""


class _Arrival(NamedTuple):
    """A state that play reaches, the story up to it, and the step that is taken from it, if any."""

    state: State
    story: ReplayedTrace
    next_step: Step | None


def reachable_leak(
    context: CheckContext, exposures: Sequence[Exposure], starts: Sequence[State], *, deep: bool
) -> Finding | None:
    """The broken claim, by the method that is quickest for this game or, if `deep`, by the others."""

    def unrolled(depths: Sequence[int], extra: int = 0) -> Finding | None:
        found = (_unrolled(context, exposure, depth, extra) for depth in depths for exposure in exposures)
        return next(filter(None, found), None)

    if is_costly(context.game):
        extra = -1 if is_small(context.game) else 0
        return unrolled(_SHALLOW, extra) if deep else _sampled(context, exposures, starts)
    return (_sampled(context, exposures, starts) or unrolled(_DEEP)) if deep else unrolled(_SHALLOW)


def _unrolled(context: CheckContext, exposure: Exposure, depth: int, extra: int) -> Finding | None:
    game, rule = context.game, exposure.rule
    scope = scope_for(game, [], [rule], extra)
    universe = Universe(game, scope.sizes)
    events = [rule] if depth == 1 and isinstance(rule, ir.Event) else scope.events
    plays = [Unrolling(universe, universe.unknown_state(), [], events, _FIRINGS) for _ in range(2)]
    for play in plays * depth:
        play.extend()
    # Whether a reaction fires at all may be the leak, so it need not fire from the second state.
    second = None if isinstance(rule, ir.Reaction) else rule
    visits = [[it for it in play.visits if it.rule is own] for play, own in zip(plays, (rule, second), strict=True)]
    (one, first_options), (other, second_options) = (_any_of(*pair) for pair in zip(plays, visits, strict=True))
    reached = [t.any_of(first_options), t.any_of(second_options), *(may_start(universe, play.start) for play in plays)]
    composition = SelfComposition(universe, exposure)
    with suppress(NoModel), solver(context.processes, finite=True) as z3:
        z3.add(*reached, *_starting_from(composition, one, other))
        if leak := find_leak(context, z3, composition, (), (plays[0].start, plays[1].start)):
            model, stories = Model(universe, z3), list[ReplayedTrace]()
            for play, seen, options, side in zip(
                plays, visits, (first_options, second_options), leak.sides, strict=True
            ):
                visit = next(visit for visit, option in zip(seen, options, strict=True) if model.holds(option))
                arrivals = _arrivals(context.program, *read_trace(context.program, model, play, visit.moves))
                stories += islice((it.story for it in arrivals if it.state.frozen() == side.before.frozen()), 1)
            return describe(context, leak, stories) if stories[1:] else None
    return None


def _starting_from(composition: SelfComposition, one: Symbolic, other: Symbolic) -> Iterator[Term]:
    """Equations, and not substitution: constants would fold, and the two runs would no longer match line by line."""
    for run, state in zip(composition.runs, (one, other), strict=True):
        yield from agreements(composition.universe, run.before, state)


def _any_of(play: Unrolling, visits: Sequence[Visit]) -> tuple[Symbolic, list[Term]]:
    """The state of one of some visits, and for each the condition that it is the one."""
    options = Sort(size=len(visits) + 1)
    choice = t.unknown(options)
    chosen = (
        [t.equal(choice, option) for option in options.values[: len(visits)]] if visits[1:] else [t.TRUE] * len(visits)
    )
    state = merge([(test, visit.state) for test, visit in zip(chosen, visits, strict=True)], play.start)
    return state, [t.both(test, visit.reached) for test, visit in zip(chosen, visits, strict=True)]


def _sampled(context: CheckContext, exposures: Sequence[Exposure], starts: Sequence[State]) -> Finding | None:
    program, rule = context.program, exposures[0].rule
    if rule is context.game.bare_reset:
        return None  # Play takes no step for it.
    places = places_at_stake(context.game, rule, [place for each in exposures for place in each.watched])
    posed = 0
    for trace in _stories_to(context, exposures, starts):
        taken = [it for it in _arrivals(program, trace, SeededDice(trace.seed)) if _takes(it, rule)]
        if not (taken and fits(context.game, taken[-1].state, [])):
            continue
        first = taken[-1]
        for second in (first, *islice(_look_alikes(context, trace, first, places), _MOST_PAIRS)):
            universe = universe_around(context.game, first.state, second.state)
            states = symbolic_state(universe, first.state), symbolic_state(universe, second.state)
            for exposure in exposures:
                with suppress(NoModel), solver(context.processes, finite=True) as z3:
                    composition = SelfComposition(universe, exposure)
                    z3.add(*_starting_from(composition, *states))
                    leak = find_leak(context, z3, composition, (), None)
                    if leak and (finding := describe(context, leak, [first.story, second.story])):
                        return finding
                    posed += z3.size
                if posed > _MOST_POSED:
                    return None
    return None


def _stories_to(context: CheckContext, exposures: Sequence[Exposure], starts: Sequence[State]) -> Iterator[Trace]:
    """A few stories in which a rule happens: from random play, and then the shortest.

    In the first, it changes a place that may leak. A cure that finds nobody hurt shows nothing.
    """
    program, rule = context.program, exposures[0].rule
    goal = Goal(f"fires:{rule.name}", "idle", on=(rule.name,), sought=True)
    watched = {place for each in exposures for place in each.watched} & context.game.writes(rule)
    wishes = [_looks_unchanged(program, rule, slot) for slot in program.rules.slots if slot.name in watched]
    for seed, claim in islice(enumerate(cycle(wishes)), _HUNTS):
        yield from hunt(program, starts, [claim.id], [claim], seed, _HUNT_STEPS, context.check_time).values()
    for seed in range(_HUNTS):
        yield from hunt(program, starts, [goal.id], [], seed, _HUNT_STEPS, context.check_time).values()
    if not is_costly(context.game):
        found = search(context, [goal], scope_for(context.game, [goal], [rule]), DEEP)
        yield from (each.trace for each in found.values())


def _looks_unchanged(program: Program, rule: ir.Rule, slot: ir.Slot) -> ir.Claim:
    """The claim that a rule changes no row of a slot that a viewer sees."""
    row, viewer = row_of(slot), program.rules.viewer
    test: ir.Expr = ir.Compare("==", row, ir.Old(row))
    if viewer:
        test = ir.Quant("all", (ir.Binder(" ", ir.KindType(viewer.kind)),), test, ir.Sees(ir.Var(" "), row))
    return ir.Claim(" unchanged", "step", for_all(slot.keys, test), rule.at, on=(rule.name,))


def _takes(arrival: _Arrival, rule: ir.Rule) -> bool:
    return arrival.next_step is not None and arrival.next_step.rule is rule


def _look_alikes(context: CheckContext, trace: Trace, first: _Arrival, places: frozenset[str]) -> Iterator[_Arrival]:
    """The states of changed stories that differ from the first in some places, yet look the same to someone."""
    program, viewer = context.program, context.game.rules.viewer
    witnesses = [PUBLIC, *(first.state.ids(viewer.kind) if viewer else ())]
    views = {who: Sight(program, first.state, who).view() for who in witnesses}
    seen, turns = {first.state.frozen()}, len(first.story.trace.turns)
    for changed in _changed_stories(context, trace, places):
        context.check_time()
        for each in _arrivals(program, changed, SeededDice(changed.seed)):
            fresh = len(each.story.trace.turns) == turns and each.state.frozen() not in seen
            if fresh and any(each.state.rows(place) != first.state.rows(place) for place in places):
                seen.add(each.state.frozen())
                if any(Sight(program, each.state, who).view() == view for who, view in views.items()):
                    yield each


def _changed_stories(context: CheckContext, trace: Trace, places: frozenset[str]) -> Iterator[Trace]:
    """A story with one hidden value of its world changed, or one argument, or its seed."""
    game, program, start = context.game, context.program, trace.start
    hidden = [slot for slot in game.rules.slots if slot.name in places and not game.is_open(slot.name)]
    cells = ((slot, keys) for slot in hidden for keys in _rows(program, start, slot))
    worlds = (
        start.apply([(slot.name, keys, value)])
        for slot, keys in cells
        for value in _nearby(program, start, slot.type, start.get(slot.name, keys))
    )
    yield from (trace._replace(start=it) for it in islice(worlds, _MOST_CHANGES) if claims.may_start(program, it))
    yield from islice(_other_arguments(program, trace), _MOST_CHANGES)
    yield from (trace._replace(seed=seed) for seed in range(_SEEDS))


def _other_arguments(program: Program, trace: Trace) -> Iterator[Trace]:
    for number, turn in reversed(list(enumerate(trace.turns))):
        for index, proposal in enumerate(turn.proposals):
            for param in proposal.event.params:
                for value in _nearby(program, trace.start, param.type, proposal.args[param.name]):
                    changed = proposal._replace(args={**proposal.args, param.name: value})
                    proposals = (*turn.proposals[:index], changed, *turn.proposals[index + 1 :])
                    turns = (*trace.turns[:number], turn._replace(proposals=proposals), *trace.turns[number + 1 :])
                    yield trace._replace(turns=turns)


def _rows(program: Program, state: State, slot: ir.Slot) -> Iterator[Keys]:
    return product(*(program.domain(key.type, state) for key in slot.keys))


def _nearby(program: Program, state: State, type_: ir.Type, value: Value) -> list[ir.Scalar]:
    """A few other values of a type."""
    options: Sequence[ir.Scalar]
    match type_.inner if isinstance(type_, ir.OptionalType) else type_:
        case ir.IntType(low, high):
            around = [value + step for step in (1, -1, 10, -10)] if isinstance(value, int) else [0]
            options = [
                it
                for it in (*around, low, high)
                if it is not None and (low is None or high is None or low <= it <= high)
            ]
        case ir.BoolType():
            options = [False, True]
        case ir.TextType():
            options = [f"{value or ''} again"]
        case ir.EnumType() | ir.KindType() as listed:
            options = program.domain(listed, state)
        case ir.SetType():
            options = []
    return [each for each in options if each != value][:6]


def _arrivals(program: Program, trace: Trace, dice: Dice) -> Iterator[_Arrival]:
    """Each state that a story goes through, until it ends or is refused."""
    state, seeded = trace.start, not isinstance(dice, ChosenDice)
    earlier: list[tuple[Step, ...]] = []
    for count, turn in enumerate(trace.turns):
        watcher, after = claims.Watcher(program, strict=False, claims=[]), None
        with suppress(LorelawError):
            after = play_turn(program, state, turn, dice, watcher).after
        steps = watcher.steps
        begun = reset(program, state) if turn.nature == "story" else state
        for index, now in enumerate([begun, *(step.after for step in steps)]):
            events = sum(isinstance(step.rule, ir.Event) for step in steps[:index])
            last = (
                [turn._replace(proposals=turn.proposals[:events])] if index or begun.frozen() != state.frozen() else []
            )
            taken = (*earlier, *([tuple(steps[:index])] if last else []))
            drew = any(step.rolls or step.created for each in taken for step in each)
            story = ReplayedTrace(trace._replace(turns=(*trace.turns[:count], *last)), taken, seeded=seeded or not drew)
            if not index and last:  # The first hook of a turn is judged from the state before the reset.
                yield _Arrival(
                    state, story._replace(trace=trace._replace(turns=trace.turns[:count]), steps=tuple(earlier)), None
                )
            yield _Arrival(now, story, steps[index] if steps[index:] else None)
        if after is None:
            return
        state = after
        earlier.append(tuple(steps))
