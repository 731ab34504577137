"""Making up turns that the rules accept, from a seed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import takewhile
from random import Random

from lorelaw.compiler.play.choices import Sampler, landmarks
from lorelaw.compiler.play.guards import Check, Guards, opening_guards, rule_guards, written
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.claims import Watcher, claims_of
from lorelaw.runtime.dice import Dice
from lorelaw.runtime.program import Program, kind_of
from lorelaw.runtime.proposals import Proposal, Turn, nature_of
from lorelaw.runtime.state import State, Value
from lorelaw.runtime.steps import Refused
from lorelaw.runtime.turns import Played, play_turn, rehearse, reset
from lorelaw.runtime.views import GM, Sight, players

_MOST_DEAD_ENDS = 150
_MOST_EVENTS = 8
_ENVELOPES = 3


class ClaimBroken(Exception):
    """A made-up turn broke a claim of a strict watcher, or its reactions did not come to rest."""

    def __init__(self, turn: Turn, error: LorelawError, claims: Sequence[str]) -> None:
        super().__init__(error.message)
        self.turn = turn
        self.error = error
        self.claims = claims


class RandomPlay:
    """Chooses arguments that pass an event's guards, and adds whatever events the end of a turn insists on."""

    def __init__(self, program: Program, seed: int, events: Iterable[ir.Event] | None = None) -> None:
        self.random = Random(seed)
        self.events = list(program.rules.events if events is None else events)
        self.obstacle: frozenset[str] = frozenset()
        """The slots and kinds read by whatever last stood in the way."""
        self._program = program
        self._writes = {event.name: written(program, event.body) for event in self.events}
        # A reaction is a way for the events that enable it to write.
        for reaction in program.rules.reactions:
            causes, effects = program.reads(reaction.test), written(program, reaction.body)
            for places in self._writes.values():
                if places & causes:
                    places |= effects

    def turn(self, state: State, dice: Dice, watcher: Watcher | None = None) -> Played | None:
        """An accepted turn that starts with any event for which arguments are found, or else one with no events."""
        for tries in (1, 5):
            for event in self.random.sample(self.events, len(self.events)) * tries:
                if played := self.attempt(state, event, dice, watcher):
                    return played
        idle = self.attempt(state, None, dice, watcher)
        return idle if idle and idle.after != state else None

    def attempt(
        self,
        state: State,
        event: ir.Event | None,
        dice: Dice,
        watcher: Watcher | None = None,
        then: Sequence[ir.Event] = (),
    ) -> Played | None:
        """An accepted turn that starts with `event` and goes on with those of `then` that fit, if one is found."""
        story = event is None or nature_of(event) == "story"
        for _ in range(_ENVELOPES if story and self._program.envelope else 1):
            envelope = self._envelope(state) if story else {}
            if envelope is None:
                return None
            turn = Turn((), envelope)
            try:
                if event is not None:
                    first = self.propose(self._rehearse(state, turn, dice, watcher) if story else state, event)
                    if first is None:
                        continue
                    turn = Turn((first,), envelope)
                for follower in then if story else ():
                    turn = self._extended(state, turn, [follower], dice, watcher) or turn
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
        self.obstacle = frozenset(kind for param in rule.params if (kind := kind_of(param.type)))
        for actor in self.random.sample(actors, min(len(actors), 4)):
            args = self._solve(program.once(rule_guards, rule), rule, Sight(program, state, actor or GM))
            if args is not None:
                return args, actor
        return None

    def writers(self, places: frozenset[str]) -> list[ir.Event]:
        """The events that can change any of `places`."""
        return [event for event in self.events if not places.isdisjoint(self._writes[event.name])]

    def _envelope(self, state: State) -> Mapping[str, Value] | None:
        program = self._program
        if not program.envelope:
            return {}
        hook = self.random.choice([hook for hook in program.rules.hooks if hook.params])
        sight = Sight(program, reset(program, state), GM)
        return self._solve(program.once(opening_guards, program.rules), hook, sight)

    def _solve(self, guards: Guards, rule: ir.Rule, sight: Sight) -> dict[str, Value] | None:
        sampler = Sampler(self.random, sight, guards.params, self._program.once(landmarks, rule))
        dead_ends, deepest = 0, -1

        def failed(depth: int, check: Check) -> None:
            nonlocal dead_ends, deepest
            dead_ends += 1
            if depth >= deepest:
                deepest, self.obstacle = depth, check.reads

        def choices(param: ir.Param) -> Iterator[Value]:
            return takewhile(lambda _: dead_ends < _MOST_DEAD_ENDS, sampler.values(param))

        # A parameter with nothing to choose from is no dead end, so it would be met once for each choice before it.
        if any(isinstance(p.type, ir.KindType) and not p.new and not sight.ids(p.type.name) for p in guards.params):
            return None
        return next(guards.solutions(sight.state, {ir.ACTOR: sight.who}, choices, failed), None)

    def _finish(self, state: State, turn: Turn, dice: Dice, watcher: Watcher | None) -> Played | None:
        while True:
            try:
                with _judging(turn):
                    return play_turn(self._program, state, turn, dice, watcher)
            except Refused as refusal:
                at_the_end = isinstance(refusal.rule, ir.Hook) and refusal.rule.phase == "turn_end"
                if not at_the_end or len(turn.proposals) >= _MOST_EVENTS:
                    raise
                remedies = self.writers(self._program.reads(refusal.require.test))
            longer = self._extended(state, turn, self.random.sample(remedies, len(remedies)), dice, watcher)
            if longer is None:
                return None
            turn = longer

    def _extended(
        self, state: State, turn: Turn, events: Sequence[ir.Event], dice: Dice, watcher: Watcher | None
    ) -> Turn | None:
        """`turn` with the first of `events` for which arguments are found."""
        so_far = self._rehearse(state, turn, dice, watcher)
        found = (self.propose(so_far, event) for event in events if nature_of(event) == "story")
        proposal = next(filter(None, found), None)
        return turn._replace(proposals=(*turn.proposals, proposal)) if proposal else None

    def _rehearse(self, state: State, turn: Turn, dice: Dice, watcher: Watcher | None) -> State:
        with _judging(turn):
            return rehearse(self._program, state, turn, dice, watcher)


@contextmanager
def _judging(turn: Turn) -> Iterator[None]:
    """Sets a broken claim apart from the refusals that random play shrugs off."""
    try:
        yield
    except LorelawError as error:
        if claims := claims_of(error):
            raise ClaimBroken(turn, error, claims) from error
        raise
