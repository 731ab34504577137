"""From a story whose dice and spawned ids a solver chose, to one that a seed gives."""

from collections.abc import Iterator, Mapping, Sequence

from lorelaw.compiler.play.trails import Trail
from lorelaw.compiler.prover.proofs.goals import SETTLES, Goal
from lorelaw.compiler.prover.stories.models import ChosenDice
from lorelaw.compiler.prover.stories.replay import Showing, show
from lorelaw.contracts import ir
from lorelaw.contracts.walk import kind_of
from lorelaw.runtime.dice import Draw, SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Turn
from lorelaw.runtime.state import Value

_PLAYED_SEEDS = 120
_COMPARED_SEEDS = 400_000


def with_seed(program: Program, goal: Goal, trail: Trail, dice: ChosenDice) -> Showing | None:
    """The story under a seed that works or, failing that, with its dice as they were chosen."""
    if goal is SETTLES and (found := show(program, goal, trail)):
        return found  # Each playing takes thousands of firings, so one is all that is spent where it will do.
    chosen = show(program, goal, trail, dice)
    if chosen is None or not (dice.rolled or dice.spawned):
        return chosen
    for seed in _seeds(dice):
        names = _spawned_ids(dice, SeededDice(seed))
        turns = tuple(_renamed_turn(program, turn, names) for turn in chosen.trail.turns)
        found = show(program, goal, Trail(trail.start, seed, turns))
        if found and len(found.earlier) <= len(chosen.earlier):
            return found
    return chosen._replace(seeded=False)


def _seeds(dice: ChosenDice) -> Iterator[int]:
    """Most stories need only a roll that is high or low enough. Past those seeds, only exact matches are played."""
    yield from range(_PLAYED_SEEDS)
    rarest = sorted(dice.rolled, key=lambda roll: roll[1] - roll[2])
    matches = 0
    for seed in range(_PLAYED_SEEDS, _COMPARED_SEEDS if rarest else 0):
        seeded = SeededDice(seed)
        names = _spawned_ids(dice, seeded)
        if all(seeded.roll(_renamed_draw(draw, names), low, high) == value for draw, low, high, value in rarest):
            yield seed
            if (matches := matches + 1) == _PLAYED_SEEDS:
                return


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
