"""Playing a game's scenarios."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lorelaw.compiler.simulation.traces import achieved, guarding
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle, Document, Expect, Play, Scenario
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir_walk import descend, free_variables
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.claims import Watcher, claims_of, holds, witness
from lorelaw.runtime.dice import ScriptedDice, ScriptError
from lorelaw.runtime.messages import place_name, show
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import read_turn
from lorelaw.runtime.state import State, Value
from lorelaw.runtime.steps import Refused
from lorelaw.runtime.turns import Played, play_turn
from lorelaw.runtime.worlds import start_world

_MOST_NOTES = 8


class Failure(NamedTuple):
    """Where a scenario went wrong, and how. `claims` are those that it broke."""

    at: ir.Span
    message: str
    notes: tuple[str, ...] = ()
    help: str = ""
    claims: tuple[str, ...] = ()


class Outcome(NamedTuple):
    """What a scenario did before it ended or failed. There is no `start` if its world may not start."""

    scenario: Scenario
    start: State | None
    played: tuple[Played, ...]
    """The accepted turns."""
    shown: Mapping[str, int]
    """For each `possible` reached and each `fires:NAME`, how many of the accepted turns it took."""
    refusals: tuple[ir.Require, ...]
    """The `require`s that refused a turn as expected."""
    failure: Failure | None


def run_scenario(program: Program, bundle: Bundle, scenario: Scenario) -> Outcome:
    """Plays a scenario up to its first failure, testing every claim as it goes. `bundle` holds its world."""
    try:
        start = start_world(program, world_of(bundle, scenario))
    except LorelawError as error:
        return Outcome(scenario, None, (), {}, (), _failure(scenario.at, "The world cannot start.", error))
    run = _Run(program, start, scenario.seed)
    failures = (run.play(step) if isinstance(step, Play) else run.expect(step) for step in scenario.steps)
    failure = next(filter(None, failures), None)
    return Outcome(scenario, start, tuple(run.played), run.shown, tuple(run.refusals), failure)


def world_of(bundle: Bundle, scenario: Scenario) -> Document:
    """The world that a scenario starts from."""
    if not isinstance(scenario.world, str):
        return scenario.world
    if scenario.world not in bundle.worlds:
        hint = nearest(scenario.world, bundle.worlds, "worlds")
        raise LorelawError("NOT_FOUND", f"The game has no world `{scenario.world}`.", hint=hint)
    return bundle.worlds[scenario.world]


def _failure(at: ir.Span, message: str, error: LorelawError, hint: str = "") -> Failure:
    notes = dict.fromkeys([error.message, *(detail.message for detail in error.details)])
    hints = [detail.hint for detail in error.details if detail.hint]
    return Failure(at, message, tuple(notes), " ".join([*hints[:1], hint]).strip(), tuple(claims_of(error)))


class _Run:
    def __init__(self, program: Program, start: State, seed: int) -> None:
        self.played: list[Played] = []
        self.refusals: list[ir.Require] = []
        self.shown = {c.id: 0 for c in program.rules.claims if c.form == "possible" and holds(program, c, start)}
        self._program = program
        self._seed = seed
        self._state = self._old = start

    def play(self, play: Play) -> Failure | None:
        program, dice = self._program, ScriptedDice(play.rolls, self._seed)
        watcher = Watcher(program, claims=guarding(program.rules.claims))
        try:
            played = play_turn(program, self._state, read_turn(program, play.turn), dice, watcher)
        except LorelawError as error:
            return self._refused(play, error)
        if play.refused:
            return Failure(play.at, f"This turn was accepted, and should have been refused with {play.refused}.")
        if dice.unused:
            drawn = len(play.rolls) - len(dice.unused)
            message = f"This turn drew only {drawn} of its {len(play.rolls)} scripted rolls."
            return Failure(play.at, message, help="List each face and each candidate, in the order drawn.")
        self.played.append(played)
        self._state, self._old = played.after, played.before.apply(played.births)
        sought = [claim for claim in program.rules.claims if claim.id not in self.shown]
        for goal in sorted(achieved(program, played, sought)):
            self.shown.setdefault(goal, len(self.played))
        return None

    def expect(self, expect: Expect) -> Failure | None:
        try:
            if self._program.evaluate(expect.test, self._state, old=self._old):
                return None
        except LorelawError as error:
            return _failure(expect.at, f"`{expect.source}` cannot be worked out.", error)
        failing = witness(self._program, expect.test, self._state, old=self._old)
        env = {name: bound.value for name, bound in failing.items()}
        notes = [f"{name} is {show(value)}" for name, value in env.items()]
        notes += dict.fromkeys(self._values(expect.test, env, self._state, "{}"))
        return Failure(expect.at, f"`{expect.source}` is false.", tuple(notes[:_MOST_NOTES]))

    def _refused(self, play: Play, error: LorelawError) -> Failure | None:
        if error.code == play.refused:
            self.refusals += [error.require] if isinstance(error, Refused) else []
            self._old = self._state
            return None
        if claims_of(error):
            return _failure(play.at, "This turn breaks a claim.", error)
        if isinstance(error, ScriptError):
            hint = "`rolls` lists all of a turn's chance in the order drawn, including what a pack draws."
            return _failure(play.at, "The `rolls` of this turn do not fit what it draws.", error, hint)
        instead = f", not {play.refused}" if play.refused else ""
        hint = f"If that is right, write `refused {error.code}` after the turn."
        return _failure(play.at, f"This turn was refused with {error.code}{instead}.", error, hint)

    def _values(self, test: ir.Expr, env: Mapping[str, Value], state: State, form: str) -> Iterator[str]:
        """A line with the value of each place, call and total in `test` that needs no unbound variable."""
        earlier = [node.operand for node in descend(test) if isinstance(node, ir.Old) and state is not self._old]
        within = {id(node) for node in descend(earlier)}
        for node in descend(test):
            if id(node) in within or not isinstance(node, ir.Read | ir.Call | ir.Quant):
                continue
            if set(free_variables(node)) - env.keys() or any(isinstance(n, ir.Unwrap) for n in descend(node)):
                continue
            if isinstance(node, ir.Quant) and node.op not in ("count", "sum"):
                continue
            parts = node.keys if isinstance(node, ir.Read) else node.args if isinstance(node, ir.Call) else ()
            keys = tuple(show(self._program.evaluate(part, state, env, self._old)) for part in parts)
            match node:
                case ir.Read(slot):
                    name = place_name(self._program, slot, keys)
                case ir.Call(name):
                    name = f"{name}({', '.join(keys)})"
                case ir.Quant(op):
                    name = f"{op}(…)"
            yield f"{form.format(name)} is {show(self._program.evaluate(node, state, env, self._old))}"
        for operand in earlier:
            yield from self._values(operand, env, self._old, "old({})")
