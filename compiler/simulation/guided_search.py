"""Coverage-guided random testing, which looks for stories that fire rules, reach a `possible` or break a claim."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from lorelaw.compiler.simulation.random_play import ClaimBroken, RandomPlay
from lorelaw.compiler.simulation.traces import Trace, achieved, guarding
from lorelaw.contracts import ir
from lorelaw.contracts.effects import writes_in
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import every_rule, plain, written_name
from lorelaw.runtime.claims import Watcher, holds
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Turn
from lorelaw.runtime.state import State
from lorelaw.runtime.turns import Played

_FEW_VALUES = 13
"""Each value of a number with no more than this many counts as coverage, as a score or a round would."""
_SWEPT_ENABLERS = 2
_MOST_CREATED = 12
"""Most walks stop creating entities of a kind once they have added this many."""


def hunt(
    program: Program,
    starts: Sequence[State],
    goals: Iterable[str],
    claims: Sequence[ir.Claim],
    seed: int = 0,
    effort: int = 5_000,
    interrupt: Callable[[], None] = lambda: None,
    patience: int | None = None,
) -> dict[str, Trace]:
    """A story for each of `goals` that is found within `effort` steps of play. The same inputs find the same ones.

    `claims` are those to watch, and include any goal that is a written claim. No story goes on after breaking one.
    `interrupt` is called before each walk, and may raise. With `patience`, the search also ends when it has gone that
    many steps for each open goal without reaching one.
    """
    search = _Search(program, starts, set(goals), claims, seed, effort)
    search.run(interrupt, patience or effort)
    return search.found


class _Position(NamedTuple):
    trace: Trace
    state: State


class _Search:
    """Takes many random walks. Each begins at a starting state, or at a state that added coverage.

    Each walk uses a random subset of the events (swarm testing). That finds deep bugs: a count reaches 300 only if no
    event resets it.
    """

    def __init__(
        self,
        program: Program,
        starts: Sequence[State],
        goals: set[str],
        claims: Sequence[ir.Claim],
        seed: int,
        effort: int,
    ) -> None:
        self.found: dict[str, Trace] = {}
        self._program = program
        self._starts = starts
        self._open = goals
        self._claims = claims
        self._guarding = guarding(claims)
        self._effort = effort
        self._last_find = effort
        """The effort that was left when a goal was last reached."""
        self._longest = max(1, effort // 4)
        self._play = RandomPlay(program, seed)
        self._random = self._play.random
        self._extremes: dict[str, tuple[int, int]] = {}
        self._seen: set[object] = set()
        self._frontier: list[_Position] = []

    def run(self, interrupt: Callable[[], None], patience: int) -> None:
        for start in self._starts:
            true = [
                claim.id for claim in self._claims if claim.form == "possible" and holds(self._program, claim, start)
            ]
            self._record(true, Trace(start, 0, ()))
        for start in self._starts:
            interrupt()
            self._sweep(_Position(Trace(start, 0, ()), start))
        while self._starts and self._open and self._effort > max(0, self._last_find - patience * len(self._open)):
            interrupt()
            if self._frontier and self._random.random() < 0.7:
                # Prefer the positions that were found last, which were the hardest to reach.
                position = self._frontier[int(len(self._frontier) * self._random.random() ** 0.5)]
            else:
                start = self._random.choice(self._starts)
                position = _Position(Trace(start, self._random.randrange(1000), ()), start)
            self._walk(position)

    def _sweep(self, start: _Position) -> None:
        """Tries each event that is still to fire: from the start, and then after each that writes what it lacked."""
        lacking: dict[str, frozenset[str]] = {}
        for event in self._play.events:
            if f"fires:{event.name}" in self._open and not self._advance(start, event):
                lacking[event.name] = self._play.obstacle
        for name, obstacle in lacking.items():
            enablers = [each for each in self._play.writers(obstacle) if each.name not in lacking]
            for enabler in self._random.sample(enablers, min(len(enablers), _SWEPT_ENABLERS)):
                if f"fires:{name}" in self._open and (position := self._advance(start, enabler)):
                    self._advance(position, self._program.events[name])

    def _advance(self, position: _Position, event: ir.Event) -> _Position | None:
        if played := self._attempt(position, event, ()):
            position = self._after(position, played)
            if self._adds_coverage(played):
                self._frontier.append(position)
            return position
        return None

    def _after(self, position: _Position, played: Played) -> _Position:
        """The position that a turn leads to. The goals that it reaches are recorded."""
        trace = position.trace._replace(turns=(*position.trace.turns, played.turn))
        self._record(achieved(self._program, played, [it for it in self._claims if it.id in self._open]), trace)
        return _Position(trace, played.after)

    def _walk(self, position: _Position) -> None:
        random, play = self._random, self._play
        goal = random.choice(sorted(self._open))
        target, places = self._needs(goal)
        events = self._event_subset(places)
        most_created = _MOST_CREATED if random.random() < 0.8 else 5 * _MOST_CREATED
        timeout, preferred = random.choice((10, 20, 40)), target
        left, deadline = timeout, self._effort - self._longest
        record: _Position | None = None
        refused: set[str] = set()
        while left > 0 and self._open and self._effort > max(0, deadline):
            untried = [event for event in events if event.name not in refused]
            if events and not (untried or preferred):
                # A game with phases allows few events at a time, so a subset soon has none that can happen.
                if len(events) == len(play.events) or random.random() < 0.5:
                    break
                events = play.events
                continue
            event = preferred or (random.choice(untried) if untried and random.random() < 0.97 else None)
            left -= 1 if preferred or not event else 0
            if event and event is not target and self._has_created_enough(position, event, most_created):
                refused.add(event.name)
                preferred = None
                continue
            played = self._attempt(
                position, event, random.choices(events, k=random.choice((0, 0, 0, 1, 2)) if events else 0)
            )
            if played is None:
                refused.update([event.name] if event else [])
                # Next try an event that writes what the failed guard reads.
                helpers = [each for each in play.writers(play.obstacle) if each.name not in refused]
                preferred = random.choice(helpers) if helpers and preferred and random.random() < 0.85 else None
                continue
            left -= 0 if preferred or not event else 1
            refused.clear()
            position = self._after(position, played)
            if self._adds_coverage(played):
                self._frontier.append(position)
                left = timeout
            if self._reaches_new_extreme(played, places):
                record, left = position, timeout
            if goal not in self._open and target:
                break
            preferred = target if random.random() < 0.7 else None
        if record:
            self._frontier.append(record)

    def _needs(self, goal: str) -> tuple[ir.Event | None, frozenset[str]]:
        """The event that a goal needs, if any, and the places that it depends on."""
        for claim in self._claims:
            if claim.id == goal:
                event = self._program.events.get(self._random.choice(claim.on)) if claim.on else None
                return event, self._program.reads(claim.test).union(self._conditions(event) if event else ())
        if goal.startswith("bounds:"):
            return None, self._program.reads(
                *(rule for rule in every_rule(self._program.rules) if goal == f"bounds:{written_name(rule)}")
            )
        if not goal.startswith("fires:"):
            return None, self._program.reads(*(reaction.test for reaction in self._program.rules.reactions))
        rule = self._program.rule(goal.removeprefix("fires:"))
        return (rule if isinstance(rule, ir.Event) else None), self._conditions(rule)

    def _conditions(self, rule: ir.Rule) -> frozenset[str]:
        return self._program.once(_tested, rule)

    def _event_subset(self, places: frozenset[str]) -> list[ir.Event]:
        """A random subset of the events, most often of those that can change `places`."""
        random, play = self._random, self._play
        for _ in range(random.choice((0, 1, 1, 2))):
            places = places.union(*map(self._conditions, play.writers(places)))
        pool = (play.writers(places) if random.random() < 0.75 else None) or play.events
        size = random.choice((1, 2, 3, len(pool) // 2 + 1, len(pool), len(pool)))
        return random.sample(pool, min(size, len(pool)))

    def _attempt(self, position: _Position, event: ir.Event | None, then: Sequence[ir.Event]) -> Played | None:
        trace, watcher = position.trace, Watcher(self._program, claims=self._guarding)
        self._play.preferred_entities = _named(trace.turns[-3:])
        try:
            return self._play.attempt(position.state, event, SeededDice(trace.seed), watcher, then)
        except ClaimBroken as broken:
            self._record(broken.claims, trace._replace(turns=(*trace.turns, broken.turn)))
            return None
        finally:
            self._effort -= max(1, len(watcher.steps))

    def _record(self, goals: Iterable[str], trace: Trace) -> None:
        for goal in sorted(self._open.intersection(goals)):
            self._open.remove(goal)
            self.found[goal], self._last_find = trace, self._effort

    def _has_created_enough(self, position: _Position, event: ir.Event, most_created: int) -> bool:
        kinds = self._program.once(_created, event)
        return any(
            len(position.state.ids(kind)) - len(position.trace.start.ids(kind)) >= most_created for kind in kinds
        )

    def _adds_coverage(self, played: Played) -> bool:
        """Whether the turn ran a rule for the first time, or wrote a new flag, member or size of number."""
        known = len(self._seen)
        for step in played.steps:
            self._seen.add(step.rule.name)
            self._seen.update((kind, len(step.after.ids(kind)).bit_length()) for kind, _ in step.created)
            for slot, _, _, value, at in step.changes:
                size = (value < 0, value.bit_length()) if type(value) is int else value is None
                self._seen.add((at, slot, value if _has_few_values(self._program.slots[slot].type) else size))
        return len(self._seen) > known

    def _reaches_new_extreme(self, played: Played, places: frozenset[str]) -> bool:
        """Whether a number that the goal depends on reached a new minimum or maximum."""
        record = False
        for step in played.steps:
            sizes = [(kind, len(step.after.ids(kind))) for kind, _ in step.created]
            for name, value in (*sizes, *((change.slot, change.after) for change in step.changes)):
                if name in places and type(value) is int:
                    low, high = self._extremes.get(name, (value, value))
                    self._extremes[name] = (min(low, value), max(high, value))
                    record |= not low <= value <= high
        return record


def _has_few_values(of: ir.Type) -> bool:
    match plain(of):
        case ir.IntType(int(low), int(high)):
            return high - low < _FEW_VALUES
        case inner:
            return isinstance(inner, ir.BoolType | ir.EnumType)


def _named(turns: Iterable[Turn]) -> set[Scalar]:
    values = (value for turn in turns for proposal in turn.proposals for value in proposal.args.values())
    return {item for value in values for item in (value if isinstance(value, tuple) else (value,))}


def _tested(program: Program, rule: ir.Rule) -> frozenset[str]:
    return program.effects.guard_reads(rule)


def _created(program: Program, event: ir.Event) -> list[str]:
    return [write.place for write in writes_in(event.body) if write.how == "create"]
