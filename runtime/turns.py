"""A turn: its hooks, its events, and the reactions after each."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, LorelawError
from lorelaw.contracts.ir_walk import binders_of
from lorelaw.runtime.arguments import admit, created_later, missing_entities, new_entities, require_found
from lorelaw.runtime.dice import Dice, SeededDice
from lorelaw.runtime.incremental import maintained_query
from lorelaw.runtime.io.json_input import join
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Turn
from lorelaw.runtime.queries import compile_query
from lorelaw.runtime.state import OLD, Env, State, Value, Write
from lorelaw.runtime.steps import OutOfBounds, Refused, Step, run_step
from lorelaw.runtime.values import GM
from lorelaw.runtime.visibility.views import Sight

if TYPE_CHECKING:
    from lorelaw.runtime.claims import Watcher
MAX_FIRINGS = 10_000


class Played(NamedTuple):
    """An accepted turn."""

    turn: Turn
    before: State
    start: State
    """`before`, with turn state back at its defaults if this is a turn of the story."""
    after: State
    steps: tuple[Step, ...]
    settled: bool = True
    """False if the reactions to an unblockable event would not come to rest, and were left out."""

    @property
    def births(self) -> list[Write]:
        """The first values of those fields of new entities that have no default."""
        return [write for step in self.steps if step.created for write in step.old.delta(step.before)]

    @property
    def old(self) -> State:
        """What `old` reads in a turn claim."""
        return self.start.apply(self.births)


def play_turn(
    program: Program, state: State, turn: Turn, dice: Dice, watcher: "Watcher | None" = None, path: str = ""
) -> Played:
    """Plays a turn or raises. `watcher` judges each step as it is taken, and `path` is the turn's place in errors."""
    if turn.nature != "story":
        return _play_outside_story(_Turn(program, state, dice, watcher), turn, path)
    start = reset(program, state)
    playing = _Turn(program, start, dice, watcher)
    playing.open(turn, path)
    playing.run_hooks("turn_end", turn, path)
    if not playing.steps:
        playing.settle()  # A world need not start at rest, and a turn must end so.
    played = Played(turn, state, start, playing.state, tuple(playing.steps))
    if watcher:
        watcher.see_turn(played.after, played.old)
    return played


def rehearse(program: Program, state: State, turn: Turn, dice: Dice, watcher: "Watcher | None" = None) -> State:
    """The state in which one more event would run, if it were added to the end of a turn of the story."""
    playing = _Turn(program, reset(program, state), dice, watcher)
    playing.open(turn, "")
    return playing.state


def reset(program: Program, state: State) -> State:
    """`state` with its turn state back at the defaults."""
    blank = program.once(_turn_tables, program.rules).tables
    if blank.items() <= state.tables.items():
        return state
    cache, cleared = program.step_cache, partial(state.with_tables, state.tables | blank)
    return cache.get(state, "reset", cleared) if cache else cleared()


def enabled(program: Program, state: State) -> tuple[ir.Reaction, dict[str, Value]] | None:
    """The reaction that fires next, with its arguments: the first by declaration, then by `order`, then by ids."""
    for reaction, trigger in program.once(_triggers, program.rules):
        args = trigger(state)
        if args is not None:
            return reaction, args
    return None


def never_at_rest(steps: Sequence[Step], outcome: str = "") -> LorelawError:
    """The error for reactions that were still firing at the end of `steps`. `outcome` ends its sentence."""
    names = dict.fromkeys(f"`{step.rule.name}`" for step in steps[-100:])
    message = f"The reactions fired {MAX_FIRINGS:,} times and did not come to rest{outcome}."
    hint = f"Each reaction must make its own condition false. Still firing: {', '.join(names)}."
    return LorelawError("LIMIT_EXCEEDED", message, hint=hint, extra={"claims": ["settles"]})


class _Turn:
    """A turn in progress."""

    def __init__(self, program: Program, state: State, dice: Dice, watcher: "Watcher | None") -> None:
        self.state = state
        self.steps: list[Step] = []
        self._program = program
        self._dice = dice
        self._watcher = watcher
        self._firings = 0

    def open(self, turn: Turn, path: str) -> None:
        """Plays a turn of the story up to its `turn_end` hooks."""
        if self._watcher and not any(hook.phase == "turn_start" for hook in self._program.rules.hooks):
            self._watcher.see_state(self.state)
        self.run_hooks("turn_start", turn, path)
        for index in range(len(turn.proposals)):
            self.propose(turn, index, path)
            self.settle()

    def run_hooks(self, phase: str, turn: Turn, path: str) -> None:
        for hook in self._program.rules.hooks:
            if hook.phase == phase:
                args = {param.name: turn.envelope[param.name] for param in hook.params}
                missing = missing_entities(Sight(self._program, self.state, GM), hook.params, args, path)
                require_found([created_later(each, turn.proposals, of_the_turn=True) for each in missing])
                self._take(hook, args, None, path)
                self.settle()

    def propose(self, turn: Turn, index: int, path: str) -> None:
        proposal, events = turn.proposals[index], join(path, "events")
        place = join(events, index)
        try:
            admit(self._program, self.state, proposal, place)
        except LorelawError as error:
            if error.code == "NOT_FOUND":
                details = [created_later(each, turn.proposals[index + 1 :]) for each in error.details]
                details += self._missing_later(turn, index, events)
                if details != list(error.details):
                    require_found(details)
            raise
        self._take(*proposal, place)

    def settle(self) -> None:
        while self._program.rules.reactions and (found := self._enabled()):
            if self._firings == MAX_FIRINGS:
                raise never_at_rest(self.steps)
            self._firings += 1
            self._take(*found, None, "")

    def _enabled(self) -> tuple[ir.Reaction, dict[str, Value]] | None:
        program, state = self._program, self.state
        cache = program.step_cache
        return cache.get(state, "enabled", lambda: enabled(program, state)) if cache else enabled(program, state)

    def _take(self, rule: ir.Rule, args: Mapping[str, Value], actor: str | None, path: str) -> None:
        work = self.steps[-1].work if self.steps else 0
        cache, dice = self._program.step_cache, self._dice
        run = partial(run_step, self._program, self.state, rule, args, dice, actor, work)
        try:
            if cache and type(dice) is SeededDice:  # Any other source of chance has a state of its own.
                step = cache.get(self.state, (id(rule), *args.items(), actor, dice.key, work), run)
            else:
                step = run()
        except OutOfBounds as violation:
            violation.details = tuple(detail._replace(path=path) for detail in violation.details)
            raise
        except Refused as refusal:
            refusal.details, refusal.earlier = (Detail(path, refusal.message),), self.steps
            raise
        self.state = step.after
        self.steps.append(step)
        if self._watcher:
            self._watcher.see_step(step, path)

    def _missing_later(self, turn: Turn, index: int, path: str) -> list[Detail]:
        """The wrong ids in the game master's later events, so that one reply can list them all."""
        expected = {entity for proposal in turn.proposals for _, entity in new_entities(proposal)}
        sight = Sight(self._program, self.state, GM)
        return [
            problem
            for later, (event, args, actor) in enumerate(turn.proposals)
            if later > index and actor is None
            for problem in missing_entities(sight, event.params, args, join(path, later), expected)
        ]


def _play_outside_story(playing: _Turn, turn: Turn, path: str) -> Played:
    before = playing.state
    for index in range(len(turn.proposals)):
        playing.propose(turn, index, path)
        try:
            playing.settle()
        except LorelawError as error:
            if not turn.unblockable or error.code != "LIMIT_EXCEEDED":
                raise
            step = playing.steps[0]
            return Played(turn, before, before, step.after, (step,), settled=False)
    return Played(turn, before, before, playing.state, tuple(playing.steps))


def _turn_tables(program: Program, rules: ir.Rules) -> State:
    return State({slot.name: program.blank.tables[slot.name] for slot in rules.slots if slot.turn})


_Trigger = Callable[[State], dict[str, Value] | None]


def _triggers(program: Program, rules: ir.Rules) -> list[tuple[ir.Reaction, _Trigger]]:
    return [(reaction, _trigger(program, reaction)) for reaction in rules.reactions]


def _trigger(program: Program, reaction: ir.Reaction) -> _Trigger:
    binders = binders_of(reaction.params)
    matches, stamp = compile_query(program, binders, reaction.test), program.stamp(reaction.test, *binders)
    order = program.compile(reaction.order) if reaction.order else None
    maintained = maintained_query.MaintainedQuery(program, reaction.params, reaction.test, reaction.order)
    last_at_rest: object = None

    def search(state: State) -> dict[str, Value] | None:
        env: Env = {OLD: state}
        found = ({binder.name: env[binder.name] for binder in binders} for _ in matches(state, env))
        return min(found, key=lambda _: order(state, env), default=None) if order else next(found, None)

    def look_up(state: State) -> dict[str, Value] | None:
        # A search stops at the first match, so it may never meet a binding whose test exceeds a limit.
        with suppress(LorelawError):
            if (found := maintained.maintained(state)) is not None:
                return next((dict[str, Value](zip(maintained.names, it, strict=True)) for it in found), None)
        if (first := search(state)) is None:
            maintained.keep(state, None)
        return first

    def trigger(state: State) -> dict[str, Value] | None:
        nonlocal last_at_rest
        if (now := stamp(state)) == last_at_rest:
            return None
        first = look_up(state) if maintained.size(state) > maintained_query.WORTH_MAINTAINING else search(state)
        if first is None:
            last_at_rest = now
        return first

    return trigger
