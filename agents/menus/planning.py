"""Works out the turn that a choice leads to: the player's event, the reply to it, and the world's own moves.

Each addition is rehearsed with the session's real dice, so the turn that is committed is the turn that was planned.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from lorelaw.agents.i18n.translator import fill
from lorelaw.agents.menus.entries import OPENING, WAIT, Call, FirstChoice, Offer, Rule, Script, bindings
from lorelaw.agents.menus.idle import idle_event
from lorelaw.agents.menus.search import view_of
from lorelaw.agents.menus.templates import Reader
from lorelaw.agents.service.replies.receipts import worded
from lorelaw.agents.service.sessions.host_view import Position
from lorelaw.compiler.simulation.random_play import RandomPlay
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json, LorelawError
from lorelaw.runtime.proposals import Proposal, Turn, read_turn
from lorelaw.runtime.state import OLD, Env, State, Value
from lorelaw.runtime.turns import play_turn, rehearse, reset
from lorelaw.runtime.visibility.views import GM, Sight

MOST_EVENTS = 40
_MOST_TRIED = 24
"""How many bindings of one entry are tried in a turn."""

Step = tuple[str, tuple[object, ...]]
"""An entry's name, and the values of its variables."""


class Plan(NamedTuple):
    request: dict[str, Json]
    story: list[str]
    """What the player who chose is told. It is filled from their view alone."""
    steps: list[Step | None]
    """For each event of the request, the entry that it came from."""
    retold: Collection[str] = ()
    """Lines of the receipt that the story makes needless."""


class Planner:
    """Plans one turn. Chance is drawn by `seed` and the turn, so a choice that is undone and repeated plays alike."""

    def __init__(self, script: Script, position: Position, seat: str, seed: int, left_out: Collection[Step]) -> None:
        self._script, self._at, self._program, self._seat = script, position, position.program, seat
        self._seed, self._left_out = seed * 10**9 + position.turn, left_out
        self._start = self._state = reset(position.program, position.state)
        self._events: list[dict[str, Json]] = []
        self._steps: list[Step | None] = []
        self._envelope: dict[str, Json] = {}
        self._told: list[tuple[Rule, Env]] = []
        self._fresh_ids = position.fresh_ids()

    def plan(self, offer: Offer, args: Mapping[str, Value], first: FirstChoice | None, own_turn: int) -> Plan:
        """Raises if the rules refuse the turn. That error is worded for the game master."""
        env: Env = {OLD: self._start, ir.ACTOR: self._seat, **args}
        own = offer.event and Proposal(offer.event, {it.name: args[it.name] for it in offer.event.params}, self._seat)
        self._envelope = self._evaluated(offer.turn, env)
        self._events, self._steps = ([own.to_json()], [None]) if own else ([], [])
        self._state = rehearse(self._program, self._at.state, self._turn(self._events, self._envelope), self._at.dice)
        name = offer.form.name
        scripted = first is not None and self._add(first.rule, env) and bool(first.rule.say or first.rule.calls)
        if not (scripted and name == OPENING):
            self._add_reply(name, env, silent=first is not None and bool(first.rule.say))
        if name == WAIT or (name == OPENING and not scripted):
            self._add_idle_events()
        for move in self._script.moves:
            self._add_move(move)
        played = play_turn(self._program, self._at.state, self._turn(self._events, self._envelope), self._at.dice)
        story = self._story(played.after, self._seed - self._at.turn + own_turn)
        retold = [*self._retold(played.after, "\n".join(story))] if story else []
        return Plan({**self._envelope, "events": [*self._events]}, story, self._steps, retold)

    def _add_reply(self, choice: str, env: Env, *, silent: bool) -> None:
        """A reply is `silent` if the opening has words of its own for the choice."""
        for rule in self._script.replies.get(choice, ()):
            if any(self._add(rule._replace(say=()) if silent else rule, it) for it in self._matches(rule, env)):
                return

    def _add_move(self, move: Rule) -> None:
        tried: set[Step] = set()
        while len(tried) < _MOST_TRIED:
            matches = self._matches(move, {OLD: self._start, ir.ACTOR: self._seat}, now=True)
            env = next((it for it in matches if _step(move, it) not in tried), None)
            if env is None or (self._add(move, env) and not move.each):
                return
            tried.add(_step(move, env))

    def _add_idle_events(self) -> None:
        drawing = RandomPlay(self._program, self._seed)
        for index, declared in enumerate(self._script.idle):
            if event := idle_event(self._program, drawing, self._state, declared):
                self._try([event], self._envelope, ("idle", (index,)))

    def _matches(self, rule: Rule, env: Env, *, now: bool = False) -> Iterator[Env]:
        """A reply is chosen by the state before the turn, and a move by the state as it is `now`."""
        state, chance = self._state if now else self._start, Random(f"{self._seed}/{rule.name}")
        if chance.randrange(100) < rule.odds:
            found = list(bindings(self._program, rule, state, env))
            if not rule.each:
                chance.shuffle(found)
            if rule.order:
                order = self._program.compile(rule.order)
                found.sort(key=lambda it: order(state, it))
            yield from found[:_MOST_TRIED]

    def _add(self, rule: Rule, env: Env) -> bool:
        """Adds an entry's events if the rules accept them all."""
        scope = dict(env)
        try:
            events = [self._proposed(rule, call, scope) for call in rule.calls]
            envelope = self._envelope | self._evaluated(rule.turn, scope)
        except (LorelawError, LookupError):  # An argument needs a text that is empty, or exceeds a limit.
            return False
        if (events or rule.turn) and not self._try(events, envelope, _step(rule, env)):
            return False
        self._told.append((rule, env))
        return True

    def _try(self, events: Sequence[dict[str, Json]], envelope: dict[str, Json], step: Step) -> bool:
        longer = [*self._events, *events]
        if step in self._left_out or len(longer) > MOST_EVENTS:
            return False
        try:
            self._state = rehearse(self._program, self._at.state, self._turn(longer, envelope), self._at.dice)
        except LorelawError:
            return False
        self._events, self._envelope = longer, envelope
        self._steps += [step] * len(events)
        return True

    def _proposed(self, rule: Rule, call: Call, env: Env) -> dict[str, Json]:
        reader = Reader(Sight(self._program, self._state, GM), self._state, self._at.words)
        event: dict[str, Json] = {"event": call.event.name}
        for key, written in call.args.items():
            if not isinstance(written, Sequence):
                event |= self._evaluated({key: written}, env)
            elif text := reader.draw(written, env, self._seed):
                event[key] = text
            else:
                raise LookupError(key)
        for key, variable in call.fresh.items():
            event[key] = env[variable] = next(self._fresh_ids)
        return event

    def _evaluated(self, exprs: Mapping[str, ir.Expr], env: Env) -> dict[str, Json]:
        values = {key: self._program.compile(expr)(self._state, env) for key, expr in exprs.items()}
        return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}

    def _turn(self, events: Sequence[Json], envelope: Mapping[str, Json]) -> Turn:
        return read_turn(self._program, {**envelope, "events": list(events)})

    def _story(self, after: State, wording: int) -> list[str]:
        sight, before = Sight(self._program, after, self._seat), view_of(Sight(self._program, self._start, self._seat))
        reader = Reader(sight, view_of(sight), self._at.words)
        lines = (reader.draw(rule.say, {**env, OLD: before}, wording) for rule, env in self._told)
        return list(dict.fromkeys(filter(None, lines)))

    def _retold(self, after: State, story: str) -> Iterator[str]:
        """The game's receipt for each `retold` field of the player, or of an entity that the story names."""
        sight, words = Sight(self._program, after, self._seat), self._at.words
        for name in self._script.retold:
            slot, sentence = self._program.slots[name], words.translations.get(f"{name} = *", "")
            for keys, value in sight.places(name).items():
                subject = worded(sight, slot.keys[0].type, keys[0], words)
                if keys[0] == self._seat or subject in story:
                    yield fill(sentence, {ir.SELF: subject, "value": worded(sight, slot.type, value, words)})


def _step(rule: Rule, env: Env) -> Step:
    return rule.name, tuple(env[param.name] for param in rule.params)
