"""Explicit-state model checking: a breadth-first search of every state that one world can reach."""

from collections.abc import Hashable, Mapping, Sequence, Set
from typing import NamedTuple

from lorelaw.compiler.simulation.successors import Move, Moves, advances
from lorelaw.contracts import ir
from lorelaw.contracts.ir import Scalar
from lorelaw.runtime.claims import holds
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Turn
from lorelaw.runtime.state import State

MAX_STATES = 100_000
MOVES_PER_STATE = 10
"""The cap on moves tried is this many times the cap on states."""

Way = tuple[tuple[Turn, tuple[Scalar, ...]], ...]
"""Turns from the start, each with its rolls."""


class Prospect(NamedTuple):
    """What the search found out about a `possible` claim."""

    way: Way | None
    """A shortest way to it."""
    states: int
    """In how many states it is true."""
    lost: Sequence[int] | None
    """The states from which it can never be true again, nearest first. Unknown if any parameter was sampled."""


class Exploration(NamedTuple):
    """The states of a world, numbered in the order found, and what they show."""

    states: Sequence[State]
    arrivals: Sequence[tuple[int, Turn, tuple[Scalar, ...]] | None]
    terminal: Sequence[int]
    """The states in which no event is accepted, and an empty turn changes only turn state."""
    happened: Set[str]
    """The rules that ran in any accepted move."""
    moves: int
    capped: bool
    sampled: Sequence[str]
    possible: Mapping[str, Prospect]
    broken: Mapping[str, Way]

    @property
    def complete(self) -> bool:
        """Whether these are all the states that there are."""
        return not self.capped and not self.sampled

    def way_to(self, number: int) -> Way:
        """A shortest way to a state."""
        return _way(self.arrivals, number)


def explore(
    program: Program, start: State, max_states: int = MAX_STATES, events: Sequence[ir.Event] | None = None
) -> Exploration:
    """The states that turns of one event or none reach from `start`. Play goes on past a broken claim."""
    search = _Search(program, program.rules.events if events is None else events)
    search.add(start, None)
    done, budget = 0, max_states * MOVES_PER_STATE
    while done < len(search.states) and (budget := search.expand(done, max_states, budget)) >= 0:
        done += 1
    return search.result(done)


def _way(arrivals: Sequence[tuple[int, Turn, tuple[Scalar, ...]] | None], number: int) -> Way:
    turns = []
    while arrival := arrivals[number]:
        number, turn, rolls = arrival
        turns.append((turn, rolls))
    return tuple(reversed(turns))


class _Search:
    def __init__(self, program: Program, events: Sequence[ir.Event]) -> None:
        rules = program.rules
        self.states: list[State] = []
        self._program = program
        self._numbers: dict[Hashable, int] = {}
        self._arrivals: list[tuple[int, Turn, tuple[Scalar, ...]] | None] = []
        self._sources: list[set[int]] = []
        self._terminal: list[int] = []
        self._happened: set[str] = set()
        self._count = 0
        self._broken: dict[str, Way] = {}
        self._ways: dict[str, Way] = {}
        self._state_claims = [claim for claim in rules.claims if claim.form in ("invariant", "possible")]
        self._true_in: dict[str, list[int]] = {claim.id: [] for claim in rules.claims if claim.form == "possible"}
        self._passed_from: dict[str, set[int]] = {name: set() for name in self._true_in}
        # Where a turn is one step, it is enough to judge each state once, when it is found.
        one_step = not (rules.hooks or rules.reactions or any(slot.turn for slot in rules.slots))
        watched = [claim for claim in rules.claims if claim.form in ("step", "turn") or not one_step]
        self._moves = Moves(program, events, watched)

    def add(self, state: State, arrival: tuple[int, Turn, tuple[Scalar, ...]] | None) -> int:
        number = self._numbers[state.frozen()] = len(self.states)
        self.states.append(state)
        self._arrivals.append(arrival)
        self._sources.append(set())
        for claim in self._state_claims:
            true = holds(self._program, claim, state)
            if claim.form == "possible" and true:
                self._true_in[claim.id].append(number)
            first = self._ways if claim.form == "possible" else self._broken
            if true == (claim.form == "possible") and claim.id not in first:
                first[claim.id] = _way(self._arrivals, number)
        return number

    def expand(self, number: int, max_states: int, budget: int) -> int:
        """Follows each move from a state. Returns what is left of `budget`, or a negative number at a cap."""
        state, terminal = self.states[number], True
        for move in self._moves.of(state):
            budget -= 1
            if move.broke or move.reached:
                self._note(number, move)
            if move.played:
                target = self._numbers.get(move.played.after.frozen())
                if target is None:
                    if len(self.states) >= max_states:
                        return -1
                    target = self.add(move.played.after, (number, move.turn, move.rolls))
                self._sources[target].add(number)
                self._count += bool(move.turn.proposals) or target != number
                terminal = terminal and not advances(self._program, move.played)
                self._happened.update([step.rule.name for step in move.played.steps])
            if budget < 0:
                return budget
        if terminal:
            self._terminal.append(number)
        state.answers.clear()
        return budget

    def result(self, done: int) -> Exploration:
        sampled = sorted(self._moves.sampled)
        possible = {
            name: Prospect(self._ways.get(name), len(true_in), None if sampled else self._lost(name, done))
            for name, true_in in self._true_in.items()
        }
        return Exploration(
            states=self.states,
            arrivals=self._arrivals,
            terminal=self._terminal,
            happened=self._happened,
            moves=self._count,
            capped=done < len(self.states),
            sampled=sampled,
            possible=possible,
            broken=self._broken,
        )

    def _note(self, number: int, move: Move) -> None:
        for first, names in ((self._broken, move.broke), (self._ways, move.reached)):
            for name in sorted(set(names) - first.keys()):
                first[name] = (*_way(self._arrivals, number), (move.turn, move.rolls))
        for name in move.reached:
            self._passed_from[name].add(number)

    def _lost(self, name: str, done: int) -> list[int]:
        # A state that was never expanded might lead anywhere.
        pending = [*self._true_in[name], *self._passed_from[name], *range(done, len(self.states))]
        can_reach = set(pending)
        while pending:
            fresh = self._sources[pending.pop()] - can_reach
            can_reach |= fresh
            pending += fresh
        return [number for number in range(len(self.states)) if number not in can_reach]
