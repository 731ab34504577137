"""The meaning of the statements that draw by chance: rolls, picks and shuffles."""

from collections.abc import Callable, Mapping

from lorelaw.contracts import ir
from lorelaw.contracts.ir import Scalar
from lorelaw.runtime.dice import Choice, Draw, Handful, Picked, Rolled
from lorelaw.runtime.expressions import bounded
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import compile_query
from lorelaw.runtime.state import Env, Value
from lorelaw.runtime.step_context import Action, StepContext

_Result = Callable[[StepContext, Env, Draw], Value | Mapping[Scalar, int]]
"""Draws once. A pool or a shuffle gives a mapping, which `ir.Drawn` reads."""


def compile_chance(program: Program, statement: ir.Chance, variables: tuple[str, ...]) -> Action:
    """A statement that draws and names the result. `variables` are those of the enclosing loops."""
    result = _result(program, statement)

    def chance(run: StepContext, envs: list[Env]) -> None:
        for env in envs:
            draw = run.next_draw(statement.name, tuple([env[name] for name in variables]))
            env[statement.name] = result(run, env, draw)

    return chance


def _result(program: Program, statement: ir.Chance) -> _Result:
    match statement:
        case ir.Roll():
            return _roll(statement)
        case ir.Dice():
            return _dice(program, statement)
        case ir.Pick():
            return _pick(program, statement)
        case ir.Shuffle():
            return _shuffle(program, statement)


def _roll(statement: ir.Roll) -> _Result:
    def roll(run: StepContext, env: Env, draw: Draw) -> int:
        value = run.dice.roll(draw, statement.low, statement.high)
        run.rolls.append(Rolled(draw, statement.low, statement.high, value))
        return value

    return roll


def _dice(program: Program, statement: ir.Dice) -> _Result:
    count, low, high = map(program.compile, (statement.count, statement.low, statement.high))
    keep = program.compile(statement.keep or statement.count)

    def dice(run: StepContext, env: Env, draw: Draw) -> int | dict[Scalar, int]:
        state = run.state
        number = count(state, env)
        run.count_work(number, statement.at)
        kept = min(number, keep(state, env))
        handful = Handful(number, low(state, env), high(state, env), kept, statement.lowest, statement.pool)
        faces = run.dice.roll_many(draw, handful) if number else ()
        run.rolls += [Rolled(draw, handful.low, handful.high, face) for face in faces]
        return dict(enumerate(faces, start=1)) if statement.pool else bounded(handful.total(faces))

    return dice


def _pick(program: Program, statement: ir.Pick) -> _Result:
    name, matches = statement.binder.name, compile_query(program, [statement.binder], statement.where or ir.TRUE)
    weight = program.compile(statement.weight or ir.Lit(1, ir.INT))
    count = program.compile(statement.count or ir.Lit(1, ir.INT))

    def pick(run: StepContext, env: Env, draw: Draw) -> Value:
        state = run.state
        weighed = ((env[name], weight(state, env)) for _ in matches(state, env))
        weights = {candidate: amount for candidate, amount in weighed if amount > 0}
        size = min(count(state, env), len(weights))
        choice = Choice([*weights], size, [*weights.values()] if statement.weight else None)
        drawn = _choose(run, draw, choice, statement.at)
        if statement.count is None:
            return next(iter(drawn), None)
        return tuple([candidate for candidate in weights if candidate in drawn])  # A set does not keep the order drawn.

    return pick


def _shuffle(program: Program, statement: ir.Shuffle) -> _Result:
    name, matches = statement.binder.name, compile_query(program, [statement.binder], statement.where or ir.TRUE)

    def shuffle(run: StepContext, env: Env, draw: Draw) -> dict[Scalar, int]:
        candidates = [env[name] for _ in matches(run.state, env)]
        return _choose(run, draw, Choice(candidates, len(candidates), ordered=True), statement.at)

    return shuffle


def _choose(run: StepContext, draw: Draw, choice: Choice, at: ir.Span) -> dict[Scalar, int]:
    """Each candidate that is drawn, with its position from 1."""
    if choice.size < 1:
        return {}
    run.count_work(choice.size, at)
    drawn = run.dice.choose(draw, choice)
    run.rolls += [Picked(draw, candidate) for candidate in drawn]
    return {candidate: position for position, candidate in enumerate(drawn, start=1)}
