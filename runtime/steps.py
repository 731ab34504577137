"""One run of an event, a hook or a reaction: all or nothing."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, assert_never

from lorelaw.contracts import ir
from lorelaw.contracts.effects import writes_in
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import descend, kind_of
from lorelaw.runtime.dice import Dice, Draw
from lorelaw.runtime.expressions import bounded, compile_tuple
from lorelaw.runtime.first_release import FirstReleaseProgram
from lorelaw.runtime.messages import Said, say
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import compile_query, conjoin
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.state import DRAWS, OLD, Env, State, Value, Write
from lorelaw.runtime.visibility.reveals import Revealed, with_secret_bindings, without_bindings

__all__ = ["Change", "Refused", "Revealed", "Rolled", "Step", "run_step"]


class Change(NamedTuple):
    """A place whose value a step changed, and the statement that changed it last."""

    slot: str
    keys: Keys
    before: Scalar
    after: Scalar
    at: ir.Span


class Rolled(NamedTuple):
    """A roll and its result."""

    draw: Draw
    low: int
    high: int
    value: int


class Step(NamedTuple):
    """What one rule did."""

    rule: ir.Rule
    args: Mapping[str, Value]
    actor: str | None
    before: State
    after: State
    old: State
    """What `old` reads: `before`, with the first values of those fields of new entities that have no default."""
    changes: tuple[Change, ...]
    created: tuple[tuple[str, str], ...]
    rolls: tuple[Rolled, ...]
    reveals: tuple[Revealed, ...]


class Refused(LorelawError):
    """A `require` failed."""

    def __init__(self, rule: ir.Rule, require: ir.Require, said: Said) -> None:
        super().__init__(require.code, said.text)
        self.rule = rule
        self.require = require
        self.said = said

    @property
    def exit_status(self) -> int:
        """That of a refusal, even if the designer chose a code that lorelaw also uses."""
        return 1


def run_step(
    program: Program, state: State, rule: ir.Rule, args: Mapping[str, Value], dice: Dice, actor: str | None = None
) -> Step:
    """Runs a rule's body, or raises `Refused`. The arguments must already have been admitted."""
    run = _Run(state, rule, dice, actor)
    env: Env = {**args, OLD: state}
    if actor is not None:
        env[ir.ACTOR] = actor
    program.once(_body, rule)(run, [env])
    after = run.state
    changes = [
        Change(slot, keys, was, now, at)
        for (slot, keys), at in run.written.items()
        if (was := state.get(slot, keys)) != (now := after.get(slot, keys))
    ]
    return Step(
        rule, args, actor, state, after, env[OLD], tuple(changes), tuple(run.created), (*run.rolls,), (*run.reveals,)
    )


class _Run:
    """A step in progress. Reads see `state`, which `pending` writes join only outside loops."""

    def __init__(self, state: State, rule: ir.Rule, dice: Dice, actor: str | None) -> None:
        self.state = state
        self.rule = rule
        self.dice = dice
        self.actor = actor
        self.pending: list[Write] = []
        self.written: dict[tuple[str, Keys], ir.Span] = {}
        self.created: list[tuple[str, str]] = []
        self.rolls: list[Rolled] = []
        self.reveals: list[Revealed] = []

    def write(self, slot: str, keys: Keys, value: Scalar, at: ir.Span) -> None:
        self.pending.append((slot, keys, bounded(value) if type(value) is int else value))
        if value != self.state.get(slot, keys):
            self.written[slot, keys] = at

    def flush(self) -> None:
        self.state = self.state.apply(self.pending)
        self.pending.clear()

    def draw(self, name: str, binding: tuple[Scalar, ...]) -> Draw:
        keys = (json.dumps([self.rule.name, name, self.actor, *binding], ensure_ascii=False),)
        times = self.state.get(DRAWS, keys)
        assert isinstance(times, int)
        self.pending.append((DRAWS, keys, times + 1))
        return Draw(self.rule.name, name, self.actor, binding, times)


_Action = Callable[[_Run, list[Env]], None]
"""Runs a statement for each environment: one outside loops, and one for each binding within them."""


class _Loop(NamedTuple):
    """The loops around a statement."""

    variables: tuple[str, ...]
    outermost: ir.For


def _body(program: Program, rule: ir.Rule) -> _Action:
    return _block(program, rule.body, None)


def _block(program: Program, statements: Sequence[ir.Stmt], loop: _Loop | None) -> _Action:
    actions = [_statement(program, s, loop) for s in statements if not isinstance(s, ir.Uncover)]

    def block(run: _Run, envs: list[Env]) -> None:
        if envs:
            for action in actions:
                action(run, envs)
                if run.pending and loop is None:
                    run.flush()

    return block


def _statement(
    program: Program,
    statement: ir.Require | ir.Let | ir.Roll | ir.Assign | ir.If | ir.For | ir.Create | ir.Reveal,
    loop: _Loop | None,
) -> _Action:
    match statement:
        case ir.Require():
            return _require(program, statement)
        case ir.Let():
            return _let(program, statement)
        case ir.Roll():
            return _roll(statement, loop.variables if loop else ())
        case ir.Assign():
            return _assign(program, statement)
        case ir.If():
            return _branch(program, statement, loop)
        case ir.For():
            return _for(program, statement, loop)
        case ir.Create():
            return _create(program, statement)
        case ir.Reveal():
            return _reveal(program, statement)


def _require(program: Program, statement: ir.Require) -> _Action:
    test = program.compile(statement.test)

    def require(run: _Run, envs: list[Env]) -> None:
        for env in envs:
            if not test(run.state, env):
                raise Refused(run.rule, statement, say(program, statement.message, run.state, env))

    return require


def _let(program: Program, statement: ir.Let) -> _Action:
    value = program.compile(statement.value)

    def let(run: _Run, envs: list[Env]) -> None:
        for env in envs:
            env[statement.name] = value(run.state, env)

    return let


def _roll(statement: ir.Roll, variables: tuple[str, ...]) -> _Action:
    def roll(run: _Run, envs: list[Env]) -> None:
        for env in envs:
            draw = run.draw(statement.name, tuple([env[name] for name in variables]))
            value = env[statement.name] = run.dice.roll(draw, statement.low, statement.high)
            run.rolls.append(Rolled(draw, statement.low, statement.high, value))

    return roll


def _assign(program: Program, statement: ir.Assign) -> _Action:
    keys, value = compile_tuple(program, statement.place.keys), program.compile(statement.value)

    def assign(run: _Run, envs: list[Env]) -> None:
        for env in envs:
            run.write(statement.place.slot, keys(run.state, env), value(run.state, env), statement.at)

    return assign


def _branch(program: Program, statement: ir.If, loop: _Loop | None) -> _Action:
    test = program.compile(statement.test)
    then, otherwise = _block(program, statement.then, loop), _block(program, statement.otherwise, loop)

    def branch(run: _Run, envs: list[Env]) -> None:
        taken: list[Env] = []
        left: list[Env] = []
        for env in envs:
            (taken if test(run.state, env) else left).append(env)
        then(run, taken)
        otherwise(run, left)

    return branch


def _for(program: Program, statement: ir.For, loop: _Loop | None) -> _Action:
    names = tuple(binder.name for binder in statement.binders)
    inner = _Loop(loop.variables + names, loop.outermost) if loop else _Loop(names, statement)
    matters = conjoin(statement.where, _has_effect(statement.body, inner.outermost))
    local = [node.name for node in descend(statement.body) if isinstance(node, ir.Let | ir.Roll)]
    matches = compile_query(program, statement.binders, statement.where or ir.TRUE, matters, local)
    body = _block(program, statement.body, inner)
    return lambda run, envs: body(run, [env.copy() for env in envs for _ in matches(run.state, env)])


def _has_effect(statements: Sequence[ir.Stmt], outermost: ir.For) -> ir.Expr:
    """A condition without which these statements of a loop do nothing, so that the loop can skip that binding."""
    effects: list[ir.Expr] = []
    for statement in statements:
        match statement:
            case ir.Assign(place, value):
                # Writing what is already there matters if it undoes another write of the same loop.
                rivals = [write for write in writes_in([outermost]) if write.place == place.slot]
                alone = len(rivals) == 1 or (isinstance(value, ir.Lit) and all(it.value == value for it in rivals))
                effects.append(ir.Compare("!=", place, value) if alone else ir.TRUE)
            case ir.Require(test):
                effects.append(ir.Not(test))
            case ir.If(test, then, otherwise):
                effects.append(ir.Cond(test, _has_effect(then, outermost), _has_effect(otherwise, outermost)))
            case ir.For(binders, where, body):
                effects.append(ir.Quant("some", binders, _has_effect(body, outermost), where))
            case ir.Roll() | ir.Reveal() | ir.Create():
                effects.append(ir.TRUE)
            case ir.Let() | ir.Uncover():
                pass
            case _:
                assert_never(statement)
    return ir.Logic("or", tuple(effects))


def _create(program: Program, statement: ir.Create) -> _Action:
    kind, slots = statement.kind, [program.slots[slot] for slot, _ in statement.fields]
    values = compile_tuple(program, [value for _, value in statement.fields])

    def create(run: _Run, envs: list[Env]) -> None:
        (env,) = envs
        fields = list(zip(slots, values(run.state, env), strict=True))
        if statement.spawn:
            # A `new` argument is taken from the start of the step, even if its `create` comes later.
            reserved = {env[each.name] for each in run.rule.params if each.new and kind_of(each.type) == kind}
            if isinstance(program, FirstReleaseProgram):
                reserved.clear()
            env[statement.name] = run.dice.fresh_id(
                run.draw(statement.name, ()), kind, lambda entity: entity in reserved or run.state.exists(kind, entity)
            )
        keys = (env[statement.name],)
        run.pending.append((kind, keys, True))
        run.created.append((kind, keys[0]))
        for slot, value in fields:
            run.write(slot.name, keys, value, statement.at)
        env[OLD] = env[OLD].apply((slot.name, keys, value) for slot, value in fields if slot.default is None)

    return create


def _reveal(program: Program, statement: ir.Reveal) -> _Action:
    value = program.compile(statement.value)
    listeners = program.compile(statement.audience) if statement.audience else None
    corrected = not isinstance(program, FirstReleaseProgram)

    def reveal(run: _Run, envs: list[Env]) -> None:
        told = []
        for env in envs:
            audience = _audience(listeners(run.state, env)) if listeners else None
            told.append(Revealed(run.rule.name, statement, value(run.state, env), audience))
        hides = corrected and len(told) > 1 and id(statement) in program.once(with_secret_bindings, run.rule)
        run.reveals += without_bindings(told) if hides else told

    return reveal


def _audience(listeners: str | tuple[str, ...] | None) -> tuple[str, ...]:
    return (listeners,) if isinstance(listeners, str) else tuple(sorted(listeners or ()))
