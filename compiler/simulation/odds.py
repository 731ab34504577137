"""The exact distribution of the states in which a scenario ends.

This is the distribution semantics of the rules. It follows a set of weighted branches through each turn, and merges the
branches that have the same state and the same live variables. Only the control flow around the draws is interpreted
here: the runtime executes every statement.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from lorelaw.compiler.simulation.outcomes import EveryOutcome
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Play, Scenario
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import descend, kind_of
from lorelaw.runtime.arguments import admit, missing_entities, new_entities, require_found
from lorelaw.runtime.dice import ScriptedDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Proposal, Turn, read_turn
from lorelaw.runtime.state import OLD, Env, State, Value
from lorelaw.runtime.statements import compile_block, compile_passes
from lorelaw.runtime.step_context import Refused, StepContext
from lorelaw.runtime.turns import MAX_FIRINGS, enabled, reset
from lorelaw.runtime.visibility.views import GM, Sight

MAX_CASES = 250_000
"""The most outcomes of draws, passes of loops that draw, and firings of reactions, counted over all branches."""
MAX_DIGITS = 4000
"""The most digits in the denominator of a probability."""
_TOO_FINE = 10**MAX_DIGITS


class Refusal(NamedTuple):
    """How likely a turn is to be refused with one code. A refused turn changes nothing, and the scenario goes on."""

    at: ir.Span
    code: str
    probability: Fraction


class Odds(NamedTuple):
    """Each final state with its probability, and the refusals that the scenario does not expect."""

    states: list[tuple[State, Fraction]]
    refusals: list[Refusal]

    def of(self, program: Program, expr: ir.Expr) -> dict[Scalar, Fraction]:
        """The distribution of an expression."""
        value, found = program.compile(expr), dict[Scalar, Fraction]()
        named = [node for node in descend(expr) if isinstance(node, ir.Lit) and kind_of(node.type) and node.value]
        for state, probability in self.states:
            for entity in named:
                if not state.exists(str(kind_of(entity.type)), str(entity.value)):
                    message = (
                        f"`{entity.value}` does not always exist, because the turn that creates it can be refused."
                    )
                    raise LorelawError("NOT_FOUND", message, hint="Ask with `count`, `sum` or `some` over its kind.")
            result = value(state, {OLD: state})
            found[result] = _checked(found.get(result, 0) + probability)
        return found


def odds(program: Program, start: State, scenario: Scenario) -> Odds:
    """Plays a scenario's turns through every result that it does not script. It tests no `expect` and no claim."""
    player, states, refusals = _Player(program, scenario.seed), [(start, Fraction(1))], []
    for play in (step for step in scenario.steps if isinstance(step, Play)):
        branches = [_Branch(state, state, {}, play.rolls, probability) for state, probability in states]
        try:
            accepted, refused = player.play(branches, read_turn(program, play.turn))
        except LorelawError as error:
            if error.code == play.refused:  # A mistake in the request is the same on every branch.
                continue
            message = f"{play.at.file}:{play.at.line}: {error.message}"
            hint = next((detail.hint for detail in error.details if detail.hint), "")
            raise LorelawError(error.code, message, hint=hint, extra=error.extra) from None
        for code in sorted({error.code for _, error in refused} - {play.refused}):
            probability = sum((branch.probability for branch, error in refused if error.code == code), Fraction(0))
            refusals.append(Refusal(play.at, code, _checked(probability)))
        if not accepted and play.refused is None:
            message = f"{play.at.file}:{play.at.line}: This turn is always refused. {refused[0][1].message}"
            hint = f"If that is right, write `refused {refused[0][1].code}` after the turn."
            raise LorelawError("SCENARIO_FAILED", message, hint=hint)
        ends = [*accepted, *(branch._replace(state=branch.before) for branch, _ in refused)]
        merged = _merged((branch._replace(before=start, script=()) for branch in ends), frozenset())
        states = [(branch.state, branch.probability) for branch in merged]
    return Odds(states, refusals)


def named_newcomers(program: Program, scenario: Scenario) -> Iterator[tuple[str, str]]:
    """The kind and the id of each entity that a scenario's `new` arguments name."""
    for play in (step for step in scenario.steps if isinstance(step, Play) and step.refused is None):
        with suppress(LorelawError):  # Playing the turn reports the mistake.
            for proposal in read_turn(program, play.turn).proposals:
                yield from (entity for _, entity in new_entities(proposal))


class _Branch(NamedTuple):
    before: State
    """The state before the turn, to which a refusal returns."""
    state: State
    env: Env
    script: tuple[Scalar, ...]
    """The scripted results that have not been used yet."""
    probability: Fraction


class _Step(NamedTuple):
    rule: ir.Rule
    actor: str | None


class _Player:
    """Plays one turn on all branches at once, in the order of `play_turn`."""

    def __init__(self, program: Program, seed: int) -> None:
        self._program = program
        self._seed = seed
        self._cases = 0
        self._refused: list[tuple[_Branch, LorelawError]] = []

    def play(self, branches: list[_Branch], turn: Turn) -> tuple[list[_Branch], list[tuple[_Branch, LorelawError]]]:
        """The branches on which the turn is accepted, and those on which it is refused."""
        program, self._refused = self._program, []
        hooks = program.rules.hooks if turn.nature == "story" else ()
        if turn.nature == "story":
            branches = [branch._replace(state=reset(program, branch.state)) for branch in branches]
        opening, closing = ([hook for hook in hooks if hook.phase == phase] for phase in ("turn_start", "turn_end"))
        steps: list[ir.Hook | Proposal] = [*opening, *turn.proposals, *closing]
        for each in steps:
            if isinstance(each, Proposal):
                step, args = _Step(each.event, each.actor), each.args
            else:
                step, args = _Step(each, None), {param.name: turn.envelope[param.name] for param in each.params}
            admitted = [_entering(branch, step, args) for branch in branches if self._admits(branch, each, args)]
            branches = self._settled(self._block(admitted, step, step.rule.body, frozenset()))
        return (branches if steps else self._settled(branches)), self._refused

    def _admits(self, branch: _Branch, step: ir.Hook | Proposal, args: Mapping[str, Value]) -> bool:
        try:
            if isinstance(step, Proposal):
                admit(self._program, branch.state, step)
            else:
                require_found(missing_entities(Sight(self._program, branch.state, GM), step.params, args, ""))
        except LorelawError as error:
            self._refused.append((branch, error))
            return False
        return True

    def _settled(self, branches: list[_Branch]) -> list[_Branch]:
        resting: list[_Branch] = []
        for _ in range(MAX_FIRINGS + 1):
            firing: dict[str, list[_Branch]] = {}
            for branch in branches:
                if found := enabled(self._program, branch.state):
                    firing.setdefault(found[0].name, []).append(_entering(branch, _Step(found[0], None), found[1]))
                else:
                    resting.append(branch)
            if not firing:
                return _merged(resting, frozenset())
            fired: list[_Branch] = []
            for name, group in firing.items():
                self._count(len(group))
                reaction = self._program.rule(name)
                fired += self._block(group, _Step(reaction, None), reaction.body, frozenset())
            branches = _merged(fired, frozenset())
        raise _too_much(f"The reactions can fire more than {MAX_FIRINGS:,} times")

    def _block(
        self, branches: list[_Branch], step: _Step, statements: tuple[ir.Stmt, ...], live: frozenset[str]
    ) -> list[_Branch]:
        """Runs `statements`. `live` has the variables that may be read after them."""
        for part, mentioned_later in self._program.once(_parts, statements) if branches else ():
            later = live | mentioned_later
            match part:
                case (ir.If(test, then, otherwise),) if _draws(part):
                    holds, sides = self._program.compile(test), (list[_Branch](), list[_Branch]())
                    for branch in branches:
                        sides[not holds(branch.state, branch.env)].append(branch)
                    branches = self._block(sides[0], step, then, later) + self._block(sides[1], step, otherwise, later)
                case (ir.ForInOrder() as loop,) if _draws(part):
                    branches = self._loop(branches, step, loop, later)
                case _:
                    branches = self._executed(branches, step, part)
            branches = _merged(branches, later)
        return branches

    def _loop(self, branches: list[_Branch], step: _Step, loop: ir.ForInOrder, live: frozenset[str]) -> list[_Branch]:
        passes, names = self._program.once(compile_passes, loop), [binder.name for binder in loop.binders]
        remaining = f"#passes {id(loop)}"
        own = {node.name for node in descend(loop) if isinstance(node, ir.Binder | ir.Let | ir.Chance)}
        carried = live | (_mentioned(loop.body) - own) | {remaining}
        running, done = [], []
        for branch in branches:
            bindings = passes(StepContext(branch.state, step.rule, ScriptedDice(), step.actor, 0), branch.env)
            running.append(branch._replace(env=branch.env | {remaining: tuple(bindings)}))
        while running:
            done += [branch for branch in running if not branch.env[remaining]]
            entering = [
                branch._replace(env=branch.env | dict(zip(names, left[0], strict=True)) | {remaining: left[1:]})
                for branch in running
                if (left := branch.env[remaining])
            ]
            self._count(len(entering))
            running = self._block(entering, step, loop.body, carried)
        return done

    def _executed(self, branches: list[_Branch], step: _Step, statements: tuple[ir.Stmt, ...]) -> list[_Branch]:
        """Has the runtime execute `statements` on each branch, once for each outcome of their draws."""
        action, draws, results = self._program.once(compile_block, statements), _draws(statements), []

        def execute(branch: _Branch, outcome: EveryOutcome) -> tuple[_Branch, Refused | None]:
            dice, env = ScriptedDice(branch.script, outcome), branch.env.copy()
            run, refusal = StepContext(branch.state, step.rule, dice, step.actor, 0), None
            try:
                action(run, [env])
            except Refused as error:
                refusal = error
            return _Branch(branch.before, run.state, env, tuple(dice.unused), branch.probability), refusal

        expected = 0
        for branch in branches if draws else ():  # Refuse before following any outcome, if there will be too many.
            execute(branch, first := EveryOutcome(self._program, self._seed))
            if first.estimate > MAX_CASES:
                draw = next(node for node in descend(statements) if isinstance(node, ir.Chance))
                raise _too_much(f"The draw at {draw.at.file}:{draw.at.line} has more than {MAX_CASES:,} outcomes")
            expected += first.estimate
            self._require_room(expected)
        for branch in branches:
            for outcome in EveryOutcome(self._program, self._seed):
                result, refusal = execute(branch, outcome)
                if draws:
                    self._count(1)
                    result = result._replace(probability=_checked(branch.probability * outcome.probability))
                if refusal:
                    self._refused.append((result, refusal))
                else:
                    results.append(result)
        return results

    def _count(self, cases: int) -> None:
        self._require_room(cases)
        self._cases += cases

    def _require_room(self, cases: int) -> None:
        if self._cases + cases > MAX_CASES:
            raise _too_much(f"There are more than {MAX_CASES:,} cases to follow")


def _entering(branch: _Branch, step: _Step, args: Mapping[str, Value]) -> _Branch:
    return branch._replace(env={**args, OLD: branch.state, ir.ACTOR: step.actor})


def _draws(statements: Iterable[ir.Stmt]) -> bool:
    return any(isinstance(node, ir.Chance) for node in descend(statements))


def _mentioned(statements: Iterable[ir.Stmt]) -> frozenset[str]:
    nodes = list(descend(statements))
    old = [OLD] if any(isinstance(node, ir.Old) for node in nodes) else []
    return frozenset([*old, *(node.name for node in nodes if isinstance(node, ir.Var))])


def _parts(program: Program, statements: tuple[ir.Stmt, ...]) -> list[tuple[tuple[ir.Stmt, ...], frozenset[str]]]:
    """Each statement that draws, and each run of those that do not, with the variables that later parts mention."""
    parts: list[tuple[ir.Stmt, ...]] = []
    for draws, run in groupby(statements, key=lambda statement: _draws([statement])):
        together = tuple(run)
        parts += [(statement,) for statement in together] if draws else [together]
    return [(part, _mentioned(sum(parts[index + 1 :], ()))) for index, part in enumerate(parts)]


def _merged(branches: Iterable[_Branch], live: frozenset[str]) -> list[_Branch]:
    """One branch for each group that nothing later can tell apart, with the probability of the whole group."""
    groups: dict[Hashable, _Branch] = {}
    for branch in branches:
        key = (id(branch.before), branch.state.frozen(), branch.script, *_values(branch.env, live))
        if known := groups.get(key):
            groups[key] = known._replace(probability=known.probability + branch.probability)
        else:
            groups[key] = branch
    return list(groups.values())


def _values(env: Env, names: Iterable[str]) -> Iterator[Hashable]:
    for name in names:
        value = env.get(name)
        yield value.frozen() if isinstance(value, State) else tuple(value.items()) if isinstance(value, dict) else value


def _checked(probability: Fraction) -> Fraction:
    if probability.denominator >= _TOO_FINE:
        raise _too_much(f"A probability needs more than {MAX_DIGITS:,} digits, as when a roll can be repeated for ever")
    return probability


def _too_much(reason: str) -> LorelawError:
    hint = "Script some results with `rolls`, shorten the scenario, or estimate the odds with `simulate --show`."
    return LorelawError("LIMIT_EXCEEDED", f"{reason}.", hint=hint)
