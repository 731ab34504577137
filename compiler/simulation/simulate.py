"""Many games of seeded random play, and what happened in them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from lorelaw.compiler.simulation.distributions import Distribution
from lorelaw.compiler.simulation.random_play import ClaimBroken, RandomPlay
from lorelaw.compiler.simulation.traces import Trace, achieved, guarding, shrink
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.claims import Watcher, holds
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.messages import show
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Turn
from lorelaw.runtime.state import OLD, State

_FINITE = (ir.BoolType, ir.EnumType)


class Simulation(NamedTuple):
    """Counts over all runs."""

    runs: int
    turns: int
    ended: int
    """The runs that stopped early because no turn was found."""
    fired: Mapping[str, int]
    """How often each event and reaction happened."""
    reached: Mapping[str, int]
    """In how many runs each `possible` was ever true."""
    final: Mapping[str, Mapping[str, int]]
    """For each global that is a flag or an enum, how many runs ended on each value."""
    broken: Mapping[str, Trace]
    """A shrunk story for each claim that was broken. A run stops there."""
    shown: Sequence[Distribution]
    """For each query, its values at the ends of the runs."""


def simulate(
    program: Program,
    start: State,
    runs: int,
    turns: int,
    seed: int = 0,
    events: Sequence[ir.Event] | None = None,
    weights: Mapping[str, int] | None = None,
    queries: Sequence[ir.Expr] = (),
) -> Simulation:
    """Plays `runs` games of up to `turns` turns.

    Among the events that can be accepted, each is chosen in proportion to its weight, which by default is 1.
    """
    rules, play = program.rules, RandomPlay(program, seed, events, weights)
    answers: list[Counter[ir.Scalar]] = [Counter() for _ in queries]
    watched, possible = guarding(rules.claims), [claim for claim in rules.claims if claim.form == "possible"]
    fired = Counter({rule.name: 0 for rule in play.events} | {rule.name: 0 for rule in rules.reactions})
    reached = {claim.id: 0 for claim in possible}
    outcomes = [s.name for s in rules.slots if not s.keys and not s.turn and isinstance(plain(s.type), _FINITE)]
    final: dict[str, Counter[str]] = {name: Counter() for name in outcomes}
    broken: dict[str, Trace] = {}
    total = ended = 0
    for _ in range(runs):
        state, dice_seed, story = start, play.random.randrange(2**31), list[Turn]()
        dice, shown = SeededDice(dice_seed), {claim.id for claim in possible if holds(program, claim, start)}
        try:
            while len(story) < turns and (played := play.turn(state, dice, Watcher(program, claims=watched))):
                state = played.after
                story.append(played.turn)
                fired.update(step.rule.name for step in played.steps if step.rule.name in fired)
                shown |= achieved(program, played, [claim for claim in possible if claim.id not in shown])
            ended += len(story) < turns
        except ClaimBroken as failure:
            for name in failure.claims:
                if name not in broken:
                    trace = Trace(start, dice_seed, (*story, failure.turn))
                    broken[name] = shrink(program, trace, name, watched, keep_world=True)
        total += len(story)
        for name in shown & reached.keys():
            reached[name] += 1
        for name, counts in final.items():
            counts[show(state.get(name))] += 1
        for query, values in zip(queries, answers, strict=True):
            values[program.compile(query)(state, {OLD: state})] += 1
    distributions = [
        Distribution.of(program, query, {value: Fraction(times, runs) for value, times in values.items()})
        for query, values in zip(queries, answers, strict=True)
    ]
    return Simulation(runs, total, ended, fired, reached, final, broken, distributions)
