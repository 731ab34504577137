"""Stories found by playing: which goals they reach, and test-case reduction (shrinking).

A *goal* is a claim's id: a `possible` to reach, `fires:NAME`, `bounds:RULE`, or any other claim to break.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from lorelaw.compiler.simulation.argument_sampling import bounds
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir_walk import kind_of
from lorelaw.runtime.arguments import new_entities
from lorelaw.runtime.claims import Watcher, claims_of, holds, may_start
from lorelaw.runtime.dice import RecordingDice, SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Proposal, Turn, default_of
from lorelaw.runtime.state import State, Value, Write
from lorelaw.runtime.turns import Played, play_turn

_SEEDS = 24
_REPLACEMENTS = 4

_LONG_STORY = 20


class Trace(NamedTuple):
    """Turns that a new session accepts, apart from a last one that breaks a claim."""

    start: State
    seed: int
    turns: tuple[Turn, ...]

    @property
    def moves(self) -> int:
        """The length of the story. Each event counts as one move, and so does each empty turn."""
        return sum(len(turn.proposals) or 1 for turn in self.turns)


def achieved(program: Program, played: Played, claims: Iterable[ir.Claim]) -> set[str]:
    """The `fires` goals, and the `possible` ones among `claims`, that an accepted turn shows."""
    # The state just after the reset of turn state counts only in a game without a `turn_start` hook.
    opens = any(hook.phase == "turn_start" for hook in program.rules.hooks)
    states = [*([] if opens else [played.start]), *(step.after for step in played.steps)]
    reached = {c.id for c in claims if c.form == "possible" and any(holds(program, c, state) for state in states)}
    return reached | {f"fires:{step.rule.name}" for step in played.steps}


def scripts(program: Program, trace: Trace) -> Iterator[tuple[ir.Scalar, ...]]:
    """What each turn draws, as a scenario lists it."""
    state = trace.start
    for turn in trace.turns:
        dice = RecordingDice(SeededDice(trace.seed))
        with suppress(LorelawError):  # The last turn may break a bound, after drawing what is needed for that.
            state = play_turn(program, state, turn, dice).after
        yield tuple(dice.script)


def guarding(claims: Iterable[ir.Claim]) -> list[ir.Claim]:
    """The claims that a turn can break."""
    return [claim for claim in claims if claim.form in ("invariant", "step", "turn")]


def shrink(
    program: Program,
    trace: Trace,
    goal: str,
    claims: Sequence[ir.Claim],
    effort: int = 20_000,
    keep_world: bool = False,
) -> Trace:
    """A story for `goal` with less in it: fewer turns, events and entities, and plainer arguments.

    It breaks none of `claims` on the way. `effort` bounds the steps played, so the result is the same on every run.
    """
    shrinker = _Shrinker(program, goal, claims, effort)
    best = shrinker.without_needless_events(shrinker.replay(trace) or trace)
    while True:
        before, best = best, shrinker.without_turns(shrinker.with_another_seed(best))
        for simpler in (
            _without_an_event,
            _without_a_creation,
            _with_a_plainer_argument,
            *([] if keep_world else [_with_a_smaller_world]),
        ):
            position = 0
            candidates = simpler(program, best)
            while shrinker.effort > 0 and (candidate := next(candidates, None)):
                if found := shrinker.replay(candidate):
                    best, candidates = found, islice(simpler(program, found), position, None)
                else:
                    position += 1
        if shrinker.effort <= 0 or best == before:
            return best


class _Shrinker:
    def __init__(self, program: Program, goal: str, claims: Sequence[ir.Claim], effort: int) -> None:
        self.effort = effort
        self._program = program
        self._goal = goal
        self._rolled = False
        self._guarding = guarding(claims)
        self._sought = [claim for claim in claims if claim.id == goal and claim.form == "possible"]

    def with_another_seed(self, trace: Trace) -> Trace:
        for seed in range(_SEEDS if self._rolled else 0):
            if self.effort > 0 and len(trace.turns) > 1:
                trace = self.replay(Trace(trace.start, seed, trace.turns[:-1])) or trace
        return trace

    def without_needless_events(self, trace: Trace) -> Trace:
        """Tries removing all uses of an event at once. In a long story, removing them one by one costs too much."""
        for name in dict.fromkeys(each.event.name for turn in trace.turns for each in turn.proposals):
            turns = ((turn, tuple(e for e in turn.proposals if e.event.name != name)) for turn in trace.turns)
            kept = tuple(turn._replace(proposals=rest) for turn, rest in turns if rest or not turn.proposals)
            if len(trace.turns) > _LONG_STORY and self.effort > 0:
                trace = self.replay(trace._replace(turns=kept)) or trace
        return trace

    def without_turns(self, trace: Trace) -> Trace:
        size = len(trace.turns) // 2
        while size:
            position = 0
            while position < len(trace.turns) and self.effort > 0:
                shorter = self.replay(trace._replace(turns=trace.turns[:position] + trace.turns[position + size :]))
                trace, position = (shorter, position) if shorter else (trace, position + size)
            size = min(size, len(trace.turns)) // 2
        return trace

    def replay(self, trace: Trace) -> Trace | None:
        """Plays `trace`. If it reaches the goal, returns it up to that point and without any refused turn."""
        state, dice, kept = trace.start, SeededDice(trace.seed), list[Turn]()
        self.effort -= 1
        if any(holds(self._program, claim, state) for claim in self._sought):
            return trace._replace(turns=())
        for turn in trace.turns:
            watcher = Watcher(self._program, claims=self._guarding)
            try:
                played = play_turn(self._program, state, turn, dice, watcher)
            except LorelawError as error:
                if self._goal in claims_of(error):
                    return trace._replace(turns=(*kept, turn))
                continue
            finally:
                self.effort -= max(1, len(watcher.steps))
                self._rolled |= any(step.rolls for step in watcher.steps)
            state = played.after
            kept.append(turn)
            if self._goal in achieved(self._program, played, self._sought):
                return trace._replace(turns=tuple(kept))
        return None


def _with_turn(trace: Trace, index: int, turn: Turn) -> Trace:
    return trace._replace(turns=(*trace.turns[:index], turn, *trace.turns[index + 1 :]))


def _without_an_event(program: Program, trace: Trace) -> Iterator[Trace]:
    for index, (proposals, envelope) in reversed(list(enumerate(trace.turns))):
        if len(proposals) > 1 or (proposals and program.rules.hooks and trace.turns[index].nature == "story"):
            for gone in reversed(range(len(proposals))):
                yield _with_turn(trace, index, Turn(proposals[:gone] + proposals[gone + 1 :], envelope))


def _without_a_creation(program: Program, trace: Trace) -> Iterator[Trace]:
    """Versions of `trace` in which an entity of the starting world replaces one that an event creates."""
    for creation in (proposal for turn in trace.turns for proposal in turn.proposals):
        for _, (kind, newcomer) in new_entities(creation):
            for replacement in trace.start.ids(kind)[:_REPLACEMENTS]:
                turns = (
                    Turn(
                        tuple(
                            _with_entity_replaced(p, kind, newcomer, replacement)
                            for p in proposals
                            if p is not creation
                        ),
                        envelope,
                    )
                    for proposals, envelope in trace.turns
                    if proposals != (creation,)
                )
                yield trace._replace(turns=tuple(turns))


def _with_entity_replaced(proposal: Proposal, kind: str, old: str, new: str) -> Proposal:
    def swap(value: Value) -> Value:
        if isinstance(value, tuple):
            return tuple(sorted({new if item == old else str(item) for item in value}))
        return new if value == old else value

    event, args, actor = proposal
    swapped = {param.name: swap(args[param.name]) for param in event.params if kind_of(param.type) == kind}
    return Proposal(event, {**args, **swapped}, new if actor == old else actor)


def _with_a_plainer_argument(program: Program, trace: Trace) -> Iterator[Trace]:
    for index, (proposals, envelope) in enumerate(trace.turns):
        for name, value in envelope.items():
            for plainer in _plainer(program, program.envelope[name], value):
                yield _with_turn(trace, index, Turn(proposals, {**envelope, name: plainer}))
        for place, proposal in enumerate(proposals):
            for param in proposal.event.params:
                for plainer in _plainer(program, param, proposal.args[param.name]):
                    changed = proposal._replace(args={**proposal.args, param.name: plainer})
                    yield _with_turn(
                        trace, index, Turn((*proposals[:place], changed, *proposals[place + 1 :]), envelope)
                    )


def _plainer(program: Program, param: ir.Param, value: Value) -> list[Value]:
    if param.default is not None:
        default = default_of(program, param)
        return [] if value == default else [default]
    if isinstance(value, tuple):
        return [value[:index] + value[index + 1 :] for index in range(len(value))]
    if isinstance(param.type, ir.IntType) and isinstance(value, int):
        low, high = bounds(param.type)
        least = min(max(0, low), high)
        return [number for number in (least, (least + value) // 2) if abs(number - least) < abs(value - least)]
    return [None] if isinstance(param.type, ir.OptionalType) and value is not None else []


def _with_a_smaller_world(program: Program, trace: Trace) -> Iterator[Trace]:
    start = trace.start
    erasures = (erasure(program, start, kind, entity) for kind in program.kinds for entity in start.ids(kind))
    defaults = (
        [(slot.name, keys, slot.default.value)]
        for slot in program.rules.slots
        if slot.default
        for keys in sorted(start.rows(slot.name))
    )
    for writes in chain(erasures, defaults):
        if writes is not None and may_start(program, smaller := start.apply(writes)):
            yield trace._replace(start=smaller)


def erasure(program: Program, state: State, kind: str, entity: str) -> list[Write] | None:
    """The writes that take an entity out of a world, unless something else refers to it."""
    writes: list[Write] = [(kind, (entity,), False)]
    for slot in program.rules.slots:
        columns = [column for column, key in enumerate(slot.keys) if kind_of(key.type) == kind]
        for keys, value in state.rows(slot.name).items():
            if any(keys[column] == entity for column in columns):
                writes.append((slot.name, keys, state.tables[slot.name].default))
            elif kind_of(slot.type) == kind and value == entity:
                return None
    return writes
