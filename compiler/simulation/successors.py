"""The successors of a state: every turn of one event or none, with every outcome of its chance."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

from lorelaw.compiler.simulation.argument_sampling import bounds, fresh_id, landmarks
from lorelaw.compiler.simulation.guards import opening_guards, rule_guards
from lorelaw.compiler.simulation.outcomes import EveryOutcome
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.arguments import sight_for
from lorelaw.runtime.claims import Watcher, claims_of
from lorelaw.runtime.dice import ScriptedDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Proposal, Turn, default_of, nature_of
from lorelaw.runtime.state import State, Value
from lorelaw.runtime.turns import Played, play_turn, rehearse, reset
from lorelaw.runtime.visibility.views import GM, Sight, players

MOST_VALUES = 1024
"""A parameter with more values than this is sampled."""


class Move(NamedTuple):
    """One turn with one result of its dice. `played` is `None` if it was refused."""

    turn: Turn
    rolls: tuple[Scalar, ...]
    played: Played | None
    broke: Sequence[str]
    reached: Collection[str]


def empty_turns_matter(rules: ir.Rules) -> bool:
    """Whether a turn with no events can change the state or break a claim."""
    has_turn_state = any(slot.turn for slot in rules.slots)
    return bool(rules.hooks or rules.reactions) or has_turn_state or any(claim.form == "turn" for claim in rules.claims)


def advances(program: Program, played: Played) -> bool:
    """Whether a turn has an event, or else changes more than turn state and the count of rolls."""
    return bool(played.turn.proposals) or reset(program, played.after).frozen() != played.start.frozen()


class Moves:
    """Lists moves, and notes in `sampled` each parameter of which it could try only some values."""

    def __init__(self, program: Program, events: Sequence[ir.Event], claims: Sequence[ir.Claim]) -> None:
        self.sampled: set[str] = set()
        self._program = program
        self._story = [event for event in events if nature_of(event) == "story"]
        self._outside_story = [event for event in events if nature_of(event) != "story"]
        self._claims = claims
        self._tries_empty_turns = empty_turns_matter(program.rules)

    def of(self, state: State) -> Iterator[Move]:
        """Every move from `state`, leaving out some that are sure to be refused."""
        for event in self._outside_story:
            for proposal in self._proposals(state, event):
                yield from self._results(state, Turn((proposal,), {}), ())
        program, start = self._program, reset(self._program, state)
        guards = program.once(opening_guards, program.rules)
        choices = partial(self._values, Sight(program, start, GM), program.rules, guards.params)
        for envelope in guards.solutions(start, {}, choices):
            for dice in EveryOutcome(program):
                opening, watcher = Turn((), envelope), self._watcher()
                try:
                    opened = rehearse(program, state, opening, dice, watcher)
                except LorelawError as error:
                    yield Move(opening, dice.script, None, [*_broke(watcher), *claims_of(error)], ())
                    continue
                if broke := _broke(watcher):
                    yield Move(opening, dice.script, None, broke, ())
                for event in self._story:
                    for proposal in self._proposals(opened, event):
                        yield from self._results(state, Turn((proposal,), envelope), dice.script)
                if self._tries_empty_turns:
                    yield from self._results(state, opening, dice.script)

    def _watcher(self) -> Watcher | None:
        return Watcher(self._program, strict=False, claims=self._claims) if self._claims else None

    def _proposals(self, state: State, event: ir.Event) -> Iterator[Proposal]:
        guards = self._program.once(rule_guards, event)
        for actor in self._senders(state, event):
            choices = partial(self._values, Sight(self._program, state, actor or GM), event, event.params)
            if event.unblockable:
                choices = partial(self._safe_word_values, state, Proposal(event, {}, actor))
            for args in guards.solutions(state, {ir.ACTOR: actor}, choices):
                yield Proposal(event, args, actor)

    def _senders(self, state: State, event: ir.Event) -> Sequence[str | None]:
        """Who may propose an event. The sender of a safe word need not play."""
        viewer = self._program.rules.viewer
        if viewer is None or event.by != "player":
            return [None]
        return sorted(state.ids(viewer.kind)) if event.unblockable else players(self._program, state)

    def _safe_word_values(self, state: State, safe_word: Proposal, param: ir.Param) -> Sequence[Value]:
        event = safe_word.event
        return self._values(sight_for(self._program, state, safe_word, param), event, event.params, param)

    def _results(self, state: State, turn: Turn, opening: tuple[Scalar, ...]) -> Iterator[Move]:
        """A move for each outcome of what the turn draws after its `opening` results."""
        for outcome in EveryOutcome(self._program):
            watcher, dice = self._watcher(), ScriptedDice(opening, outcome) if opening else outcome
            try:
                played = play_turn(self._program, state, turn, dice, watcher)
            except LorelawError as error:
                yield Move(turn, opening + outcome.script, None, [*_broke(watcher), *claims_of(error)], ())
            else:
                yield Move(turn, opening + outcome.script, played, _broke(watcher), watcher.reached if watcher else ())

    def _values(
        self, sight: Sight, owner: ir.Event | ir.Rules, params: Sequence[ir.Param], param: ir.Param
    ) -> Sequence[Value]:
        if param.new:
            return [fresh_id(sight.state, params, param)]
        values, whole = _plain_values(sight, owner, plain(param.type))
        choices: Sequence[Value] = values
        if isinstance(param.type, ir.OptionalType):
            choices = [None, *values]
        elif isinstance(param.type, ir.SetType):
            subsets = (subset for size in range(len(values) + 1) for subset in combinations(values, size))
            choices, whole = list(islice(subsets, MOST_VALUES)), whole and 2 ** len(values) <= MOST_VALUES
        if not whole:
            self.sampled.add(f"{owner.name if isinstance(owner, ir.Event) else 'turn'}.{param.name}")
        # Try the default first: the first story found is the one shown, and defaults make it shorter.
        return choices if param.default is None else list(dict.fromkeys([default_of(self._program, param), *choices]))


def _plain_values(sight: Sight, owner: ir.Node, of: ir.PlainType) -> tuple[Sequence[Scalar], bool]:
    """Values of a type, in order, and whether they are all of them."""
    match of:
        case ir.BoolType():
            return (False, True), True
        case ir.EnumType(name):
            return sight.program.enums[name].members, True
        case ir.KindType(name):
            return sight.ids(name), True
        case ir.TextType():
            return sorted({*sight.program.once(landmarks, owner).texts, "text"}), False
        case ir.IntType():
            low, high = bounds(of)
            if high - low < MOST_VALUES:
                return range(low, high + 1), True
            marks = (0, *sight.program.once(landmarks, owner).numbers, *(e for e in (of.low, of.high) if e is not None))
            return sorted({mark + step for mark in marks for step in (-1, 0, 1) if low <= mark + step <= high}), False


def _broke(watcher: Watcher | None) -> list[str]:
    return [violation.claim.id for violation in watcher.violations] if watcher else []
