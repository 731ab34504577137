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
) -> dict[str, Trace]:
    """A story for each of `goals` that is found within `effort` steps of play. The same inputs find the same ones.

    `claims` are those to watch, and include any goal that is a written claim. No story goes on after breaking one.
    `interrupt` is called before each walk, and may raise.
    """
    search = _Search(program, starts, set(goals), claims, seed, effort)
    search.run(interrupt)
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
        self._longest = max(1, effort // 4)
        self._play = RandomPlay(program, seed)
        self._random = self._play.random
        self._extremes: dict[str, tuple[int, int]] = {}
        self._seen: set[object] = set()
        self._frontier: list[_Position] = []

    def run(self, interrupt: Callable[[], None]) -> None:
        for start in self._starts:
            true = [
                claim.id for claim in self._claims if claim.form == "possible" and holds(self._program, claim, start)
            ]
            self._record(true, Trace(start, 0, ()))
        while self._starts and self._open and self._effort > 0:
            interrupt()
            if self._frontier and self._random.random() < 0.7:
                # Prefer the positions that were found last, which were the hardest to reach.
                position = self._frontier[int(len(self._frontier) * self._random.random() ** 0.5)]
            else:
                start = self._random.choice(self._starts)
                position = _Position(Trace(start, self._random.randrange(1000), ()), start)
            self._walk(position)

    def _walk(self, position: _Position) -> None:
        random, play = self._random, self._play
        target, places = self._choose_goal()
        events = self._event_subset(places)
        most_created = _MOST_CREATED if random.random() < 0.8 else 5 * _MOST_CREATED
        timeout, preferred = random.choice((10, 20, 40)), target
        left, deadline = timeout, self._effort - self._longest
        record: _Position | None = None
        while left > 0 and self._open and self._effort > max(0, deadline):
            event = preferred or (random.choice(events) if events and random.random() < 0.97 else None)
            left -= 1
            if event and event is not target and self._has_created_enough(position, event, most_created):
                preferred = None
                continue
            played = self._attempt(
                position, event, random.choices(events, k=random.choice((0, 0, 0, 1, 2)) if events else 0)
            )
            if played is None:
                # Next try an event that writes what the failed guard reads.
                helpers = play.writers(play.obstacle)
                preferred = random.choice(helpers) if helpers and preferred and random.random() < 0.85 else None
                continue
            position = _Position(position.trace._replace(turns=(*position.trace.turns, played.turn)), played.after)
            sought = [claim for claim in self._claims if claim.id in self._open]
            self._record(achieved(self._program, played, sought), position.trace)
            if self._adds_coverage(played):
                self._frontier.append(position)
                left = timeout
            if self._reaches_new_extreme(played, places):
                record, left = position, timeout
            if target and f"fires:{target.name}" not in self._open:
                break
            preferred = target if random.random() < 0.7 else None
        if record:
            self._frontier.append(record)

    def _choose_goal(self) -> tuple[ir.Event | None, frozenset[str]]:
        """Chooses an open goal. Returns the event that it needs, if any, and the places that it depends on."""
        goal = self._random.choice(sorted(self._open))
        for claim in self._claims:
            if claim.id == goal:
                return None, self._program.reads(claim.test)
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
            self.found[goal] = trace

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
                of = plain(self._program.slots[slot].type)
                size = (value < 0, value.bit_length()) if type(value) is int else value is None
                self._seen.add((at, slot, value if isinstance(of, ir.BoolType | ir.EnumType) else size))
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


def _named(turns: Iterable[Turn]) -> set[Scalar]:
    values = (value for turn in turns for proposal in turn.proposals for value in proposal.args.values())
    return {item for value in values for item in (value if isinstance(value, tuple) else (value,))}


def _tested(program: Program, rule: ir.Rule) -> frozenset[str]:
    return program.effects.guard_reads(rule)


def _created(program: Program, event: ir.Event) -> list[str]:
    return [write.place for write in writes_in(event.body) if write.how == "create"]
