"""Brute-force search for a seed that gives the dice and the spawned ids that a solver chose."""

import hmac
import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import prod
from typing import NamedTuple

from lorelaw.compiler.prover.counterexamples.chosen_dice import Call, ChosenDice, Die, Outcome
from lorelaw.compiler.prover.counterexamples.replay import ReplayedTrace, show
from lorelaw.compiler.prover.proofs.goals import SETTLES, Goal
from lorelaw.compiler.simulation.traces import Trace
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import kind_of
from lorelaw.runtime.dice import Draw, SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Turn
from lorelaw.runtime.state import Value

_PLAYED_SEEDS = 120
_COMPARED_SEEDS = 4_000_000
_TRIED_FACES = 500


class _Need(NamedTuple):
    """A call of the dice, and the outcomes that will do for it."""

    call: Call
    outcomes: set[Outcome]

    @property
    def chance(self) -> float:
        return len(self.outcomes) / self.call.size


def with_seed(program: Program, goal: Goal, trace: Trace, dice: ChosenDice) -> ReplayedTrace | None:
    """The story under a seed that works or, failing that, with its dice as they were chosen."""
    if goal is SETTLES and (found := show(program, goal, trace)):
        return found  # Each playing takes thousands of firings, so one is all that is spent where it will do.
    chosen = show(program, goal, trace, dice)
    if chosen is None or not (dice.calls or dice.spawned):
        return chosen
    for seed in _seeds(program, goal, chosen, dice):
        names = _spawned_ids(dice, SeededDice(seed))
        turns = tuple(_renamed_turn(program, turn, names) for turn in chosen.trace.turns)
        found = show(program, goal, Trace(trace.start, seed, turns))
        if found and len(found.earlier) <= len(chosen.earlier):
            return found
    return chosen._replace(seeded=False)


def _seeds(program: Program, goal: Goal, chosen: ReplayedTrace, dice: ChosenDice) -> Iterator[int]:
    """Most stories need only a roll that is high or low enough. Past those seeds, only likely ones are played."""
    yield from range(_PLAYED_SEEDS)
    needs = sorted(_needs(program, goal, chosen, dice), key=lambda need: need.chance)
    # Faces that each do alone may fail together, so the chosen ones get a search of their own.
    exact = [need._replace(outcomes={need.call.outcome}) for need in needs]
    for wanted in [needs] if exact == needs else [needs, exact]:
        if wanted and prod(need.chance for need in wanted) * _COMPARED_SEEDS >= 1:
            yield from islice(_meeting(wanted, dice), _PLAYED_SEEDS)


def _needs(program: Program, goal: Goal, chosen: ReplayedTrace, dice: ChosenDice) -> Iterator[_Need]:
    """For each call, the outcomes with which the story still works if the others stay as they are."""
    affordable = goal is not SETTLES and sum(len(call.alternatives) - 1 for call in dice.calls) <= _TRIED_FACES
    for index, call in enumerate(dice.calls):
        others = (each for each in call.alternatives if each != call.outcome) if affordable else ()
        found = {each for each in others if show(program, goal, chosen.trace, dice.with_outcome(index, each))}
        # A shuffle or a pool is left to luck, unless it is small.
        if call.alternatives or call.size <= _TRIED_FACES:
            yield _Need(call, {call.outcome, *found})


def _meeting(needs: Sequence[_Need], dice: ChosenDice) -> Iterator[int]:
    """The seeds whose dice show what is needed."""
    spawned = {entity for _, _, entity in dice.spawned}
    sieve = [
        (json.dumps(call.draw).encode(), call.source.low, call.size, outcomes)
        for call, outcomes in needs
        if isinstance(call.source, Die) and spawned.isdisjoint((call.draw.actor, *call.draw.binding))
    ]
    quick = all(isinstance(need.call.source, Die) for need in needs)
    for seed in range(_PLAYED_SEEDS, _COMPARED_SEEDS // (100 if not quick else 1 if sieve else 10)):
        # This is `SeededDice.roll` with each draw encoded only once, which is several times faster.
        key = b"%d" % seed
        for message, low, sides, faces in sieve:
            if low + int.from_bytes(hmac.digest(key, message, "sha256")) % sides not in faces:
                break
        else:
            seeded = SeededDice(seed)
            names = _spawned_ids(dice, seeded)
            if all(call.under(seeded, _renamed_draw(call.draw, names)) in outcomes for call, outcomes in needs):
                yield seed


def _spawned_ids(dice: ChosenDice, seeded: SeededDice) -> dict[str, str]:
    names: dict[str, str] = {}
    for draw, kind, entity in dice.spawned:
        names[entity] = seeded.fresh_id(_renamed_draw(draw, names), kind, lambda _: False)
    return names


def _renamed_draw(draw: Draw, names: Mapping[str, str]) -> Draw:
    binding = tuple(names.get(each, each) if isinstance(each, str) else each for each in draw.binding)
    return draw._replace(actor=draw.actor and names.get(draw.actor, draw.actor), binding=binding)


def _renamed_turn(program: Program, turn: Turn, names: Mapping[str, str]) -> Turn:
    def renamed(params: Sequence[ir.Param], args: Mapping[str, Value]) -> dict[str, Value]:
        entities = {param.name for param in params if kind_of(param.type)}
        return {name: _renamed(value, names) if name in entities else value for name, value in args.items()}

    proposals = (
        each._replace(
            args=renamed(each.event.params, each.args), actor=each.actor and names.get(each.actor, each.actor)
        )
        for each in turn.proposals
    )
    return Turn(tuple(proposals), renamed(list(program.envelope.values()), turn.envelope))


def _renamed(value: Value, names: Mapping[str, str]) -> Value:
    if isinstance(value, tuple):
        return tuple(sorted(names.get(str(each), str(each)) for each in value))
    return names.get(value, value) if isinstance(value, str) else value
