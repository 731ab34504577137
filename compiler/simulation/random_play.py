"""Seeded random generation of turns that the rules accept."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import takewhile
from random import Random

from lorelaw.compiler.simulation.argument_sampling import Sampler, SamplingBias, landmarks
from lorelaw.compiler.simulation.guards import Check, Guards, opening_guards, rule_guards
from lorelaw.compiler.simulation.successors import advances, empty_turns_matter
from lorelaw.contracts import ir
from lorelaw.contracts.effects import write_set
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import kind_of
from lorelaw.runtime.claims import Watcher, claims_of
from lorelaw.runtime.dice import Dice
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Proposal, Turn, nature_of
from lorelaw.runtime.state import State, Value
from lorelaw.runtime.steps import Refused
from lorelaw.runtime.turns import Played, play_turn, rehearse, reset
from lorelaw.runtime.visibility.views import GM, Sight, players

_MOST_DEAD_ENDS = 150
_MOST_EVENTS = 8
_MOST_ENABLERS = 3
_MOST_IDLE_ENVELOPES = 12
_ENVELOPES = (0.8, 0.6, 0.3)
"""For each envelope that is tried, how likely each of its parameters is to keep its default."""


class ClaimBroken(Exception):
    """A generated turn broke a claim of a strict watcher, or its reactions did not come to rest."""

    def __init__(self, turn: Turn, error: LorelawError, claims: Sequence[str]) -> None:
        super().__init__(error.message)
        self.turn = turn
        self.error = error
        self.claims = claims


class RandomPlay:
    """Chooses arguments that pass an event's guards, and adds the events that a `turn_end` hook requires."""

    def __init__(
        self,
        program: Program,
        seed: int,
        events: Iterable[ir.Event] | None = None,
        weights: Mapping[str, int] | None = None,
    ) -> None:
        self.random = Random(seed)
        self.events = list(program.rules.events if events is None else events)
        self.obstacle: frozenset[str] = frozenset()
        """The slots and kinds that the last failed guard reads."""
        self.preferred_entities: Collection[Scalar] = ()
        """Entities to prefer as arguments. A story gets further if it keeps using the same few."""
        self._program = program
        self._weights = weights or {}
        self._turn_state = frozenset(slot.name for slot in program.rules.slots if slot.turn)
        self._writers: dict[frozenset[str], list[ir.Event]] = {}
        self._writes = {event.name: write_set(event.body, new_fields=True) for event in self.events}
        # An event that can enable a reaction is taken to write what the reaction writes.
        for reaction in program.rules.reactions:
            causes, effects = program.reads(reaction.test), write_set(reaction.body, new_fields=True)
            for places in self._writes.values():
                if places & causes:
                    places |= effects

    def turn(self, state: State, dice: Dice, watcher: Watcher | None = None) -> Played | None:
        """An accepted turn with any event for which arguments are found, or an empty turn that changes something."""
        options = [*self.events, None] if empty_turns_matter(self._program.rules) else [*self.events]
        for tries in (1, 5):
            for event in self._in_random_order(options) * tries:
                if (played := self.attempt(state, event, dice, watcher)) and advances(self._program, played):
                    return played
        for _ in range(_MOST_IDLE_ENVELOPES if self._program.envelope else 0):
            played = self.attempt(state, None, dice, watcher, envelopes=(0.0,))
            if played and advances(self._program, played):
                return played
        # An empty turn that only rolls, or only clears turn state, may still make the next turn possible.
        idle = self.attempt(state, None, dice, watcher)
        return idle if idle and idle.after != state else None

    def attempt(
        self,
        state: State,
        event: ir.Event | None,
        dice: Dice,
        watcher: Watcher | None = None,
        then: Sequence[ir.Event] = (),
        envelopes: Sequence[float] = _ENVELOPES,
    ) -> Played | None:
        """Looks for an accepted turn that has `event`, followed by those events of `then` that fit."""
        story = event is None or nature_of(event) == "story"
        for for_defaults in envelopes if story and self._program.envelope else envelopes[:1]:
            envelope = self._envelope(state, for_defaults) if story else {}
            if envelope is None:
                return None
            try:
                turn = self._leading_to(state, Turn((), envelope), event, dice) if event else Turn((), envelope)
                if turn is None:
                    continue
                for follower in then if story else ():
                    turn = self._extended(state, turn, [follower], dice) or turn
                if played := self._finish(state, turn, dice, watcher):
                    return played
            except LorelawError as error:
                if isinstance(error, Refused):
                    self.obstacle = self._program.reads(error.require.test)
        return None

    def propose(self, state: State, event: ir.Event) -> Proposal | None:
        """`event` with arguments that pass the guards that can be tested in advance."""
        found = self.arguments(state, event)
        return Proposal(event, *found) if found else None

    def arguments(self, state: State, rule: ir.Rule) -> tuple[dict[str, Value], str | None] | None:
        """Arguments and an actor with which any rule is likely to run."""
        program = self._program
        by_player = isinstance(rule, ir.Event) and rule.by == "player"
        actors: Sequence[str | None] = players(program, state) if by_player else [None]
        self.obstacle = frozenset()
        for actor in self.random.sample(actors, min(len(actors), 4)):
            sight = Sight(program, state, actor or GM)
            args = self._solve(
                program.once(rule_guards, rule), rule, sight, SamplingBias(entities=self.preferred_entities)
            )
            if args is not None:
                return args, actor
        self.obstacle |= {kind for param in rule.params if not param.new and (kind := kind_of(param.type))}
        return None

    def writers(self, places: frozenset[str]) -> list[ir.Event]:
        """The events that can change any of `places`."""
        if places not in self._writers:
            self._writers[places] = [each for each in self.events if not places.isdisjoint(self._writes[each.name])]
        return self._writers[places]

    def _in_random_order(self, options: Sequence[ir.Event | None]) -> list[ir.Event | None]:
        """A random order. Within any part of the options, each comes first in proportion to its weight."""
        if not self._weights:
            return self.random.sample(options, len(options))
        return sorted(
            options, key=lambda event: self.random.expovariate(self._weights.get(event.name, 1) if event else 1)
        )

    def _envelope(self, state: State, for_defaults: float) -> Mapping[str, Value] | None:
        program = self._program
        if not program.envelope:
            return {}
        hook = self.random.choice([hook for hook in program.rules.hooks if hook.params])
        sight = Sight(program, reset(program, state), GM)
        return self._solve(
            program.once(opening_guards, program.rules),
            hook,
            sight,
            SamplingBias(for_defaults, self.preferred_entities),
        )

    def _solve(self, guards: Guards, rule: ir.Rule, sight: Sight, bias: SamplingBias) -> dict[str, Value] | None:
        sampler = Sampler(self.random, sight, guards.params, self._program.once(landmarks, rule), bias)
        dead_ends, deepest = 0, -1

        def failed(depth: int, check: Check) -> None:
            nonlocal dead_ends, deepest
            dead_ends += 1
            if depth >= deepest:
                deepest, self.obstacle = depth, check.reads

        def choices(param: ir.Param) -> Iterator[Value]:
            return takewhile(lambda _: dead_ends < _MOST_DEAD_ENDS, sampler.values(param))

        # A parameter with no values does not count as a dead end, so the search would reach it again and again.
        if any(isinstance(p.type, ir.KindType) and not p.new and not sight.ids(p.type.name) for p in guards.params):
            return None
        return next(guards.solutions(sight.state, {ir.ACTOR: sight.who}, choices, failed), None)

    def _leading_to(self, state: State, turn: Turn, event: ir.Event, dice: Dice) -> Turn | None:
        """`turn` with `event`, after any events that it needs to have happened in the same turn."""
        if nature_of(event) != "story":
            proposal = self.propose(state, event)
            return Turn((proposal,), {}) if proposal else None
        while not (longer := self._extended(state, turn, [event], dice)):
            obstacle, helpers = self.obstacle, self.writers(self.obstacle & self._turn_state)
            if len(turn.proposals) == _MOST_ENABLERS or not helpers:
                return None
            enabling = self._extended(state, turn, self.random.sample(helpers, min(len(helpers), 4)), dice)
            self.obstacle = obstacle
            if enabling is None:
                return None
            turn = enabling
        return longer

    def _finish(self, state: State, turn: Turn, dice: Dice, watcher: Watcher | None) -> Played | None:
        while True:
            try:
                with _reporting_claims(turn):
                    return play_turn(self._program, state, turn, dice, watcher)
            except Refused as refusal:
                at_the_end = isinstance(refusal.rule, ir.Hook) and refusal.rule.phase == "turn_end"
                if not at_the_end or len(turn.proposals) >= _MOST_EVENTS:
                    raise
                wanted = self._program.reads(refusal.require.test)
            longer = self._extended_to_change(state, turn, wanted, dice)
            if longer is None:
                return None
            turn = longer

    def _extended_to_change(self, state: State, turn: Turn, places: frozenset[str], dice: Dice) -> Turn | None:
        """Extends `turn` with an event that changes one of `places`, and first with one that enables it if needed."""
        so_far = self._rehearse(state, turn, dice)
        remedies = [event for event in self.writers(places) if nature_of(event) == "story"]
        for remedy in self.random.sample(remedies, len(remedies)):
            if proposal := self.propose(so_far, remedy):
                longer: Turn | None = turn._replace(proposals=(*turn.proposals, proposal))
            else:
                helpers = self.writers(self.obstacle)
                enabling = self._extended(state, turn, self.random.sample(helpers, min(len(helpers), 4)), dice)
                longer = self._extended(state, enabling, [remedy], dice) if enabling else None
            if longer and any(name in places for name, _, _ in self._rehearse(state, longer, dice).delta(so_far)):
                return longer
        return None

    def _extended(self, state: State, turn: Turn, events: Sequence[ir.Event], dice: Dice) -> Turn | None:
        """`turn` with the first of `events` for which arguments are found."""
        so_far = self._rehearse(state, turn, dice)
        found = (self.propose(so_far, event) for event in events if nature_of(event) == "story")
        proposal = next(filter(None, found), None)
        return turn._replace(proposals=(*turn.proposals, proposal)) if proposal else None

    def _rehearse(self, state: State, turn: Turn, dice: Dice) -> State:
        with _reporting_claims(turn):
            return rehearse(self._program, state, turn, dice)


@contextmanager
def _reporting_claims(turn: Turn) -> Iterator[None]:
    """Raises `ClaimBroken` for a broken claim, to tell it from the refusals that random play ignores."""
    try:
        yield
    except LorelawError as error:
        if claims := claims_of(error):
            raise ClaimBroken(turn, error, claims) from error
        raise
