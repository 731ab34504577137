"""The meaning of statements, as closures."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import NamedTuple, assert_never

from lorelaw.contracts import ir
from lorelaw.contracts.effects import writes_in
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import descend, kind_of
from lorelaw.runtime.expressions import bounded, compile_tuple
from lorelaw.runtime.messages import say
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import compile_query, conjoin
from lorelaw.runtime.state import OLD, Env
from lorelaw.runtime.step_context import Action, OutOfBounds, Refused, StepContext
from lorelaw.runtime.visibility.reveals import Revealed, with_secret_bindings, without_bindings


class _Loops(NamedTuple):
    """The loops around a statement: all of their variables, and the outermost parallel loop if there is one."""

    variables: tuple[str, ...] = ()
    parallel: ir.For | None = None


def compile_block(program: Program, statements: Sequence[ir.Stmt]) -> Action:
    """Statements that are in no loop, such as a rule's body, as one function."""
    return _block(program, statements, _Loops())


def compile_passes(program: Program, loop: ir.ForInOrder) -> Callable[[StepContext, Env], list[tuple[Scalar, ...]]]:
    """A function that gives the values of a sequential loop's variables in each pass, in order."""
    matches = compile_query(program, loop.binders, loop.where or ir.TRUE)
    order = program.compile(loop.order or ir.Lit(0, ir.INT))

    def passes(run: StepContext, env: Env) -> list[tuple[Scalar, ...]]:
        ranked = []
        for _ in matches(run.state, env):
            run.count_work(1, loop.at)
            ranked.append((order(run.state, env), tuple([env[binder.name] for binder in loop.binders])))
        return [binding for _, binding in sorted(ranked, key=itemgetter(0))]

    return passes


def _block(program: Program, statements: Sequence[ir.Stmt], loops: _Loops) -> Action:
    actions = [_statement(program, statement, loops) for statement in statements]
    writes_at_once = loops.parallel is None

    def block(run: StepContext, envs: list[Env]) -> None:
        if envs:
            for action in actions:
                action(run, envs)
                if run.pending and writes_at_once:
                    run.flush()

    return block


def _statement(program: Program, statement: ir.Stmt, loops: _Loops) -> Action:
    match statement:
        case ir.Require():
            return _require(program, statement)
        case ir.Bound():
            return _bound(program, statement)
        case ir.Let():
            return _let(program, statement)
        case ir.Update():
            return _update(program, statement)
        case ir.Roll() | ir.Dice() | ir.Pick() | ir.Shuffle():
            from lorelaw.runtime.chance_statements import compile_chance  # Most turns draw nothing.

            return compile_chance(program, statement, loops.variables)
        case ir.Assign():
            return _assign(program, statement)
        case ir.If():
            return _branch(program, statement, loops)
        case ir.For():
            return _parallel_loop(program, statement, loops)
        case ir.ForInOrder():
            return _sequential_loop(program, statement, loops)
        case ir.Create():
            return _create(program, statement)
        case ir.Reveal():
            return _reveal(program, statement)
        case ir.Uncover():
            return lambda run, envs: None


def _require(program: Program, statement: ir.Require) -> Action:
    test = program.compile(statement.test)

    def require(run: StepContext, envs: list[Env]) -> None:
        for env in envs:
            if not test(run.state, env):
                raise Refused(run.rule, statement, say(program, statement.message, run.state, env), (run.state, env))

    return require


def _bound(program: Program, statement: ir.Bound) -> Action:
    test = program.compile(statement.test)

    def bound(run: StepContext, envs: list[Env]) -> None:
        for env in envs:
            if not test(run.state, env):
                raise OutOfBounds(run.rule, statement)

    return bound


def _let(program: Program, statement: ir.Let) -> Action:
    value = program.compile(statement.value)

    def let(run: StepContext, envs: list[Env]) -> None:
        for env in envs:
            env[statement.name] = value(run.state, env)

    return let


def _update(program: Program, statement: ir.Update) -> Action:
    value = program.compile(statement.value)

    def update(run: StepContext, envs: list[Env]) -> None:
        for env in envs:
            result = value(run.state, env)
            env[statement.name] = bounded(result) if type(result) is int else result

    return update


def _assign(program: Program, statement: ir.Assign) -> Action:
    keys, value = compile_tuple(program, statement.place.keys), program.compile(statement.value)

    def assign(run: StepContext, envs: list[Env]) -> None:
        for env in envs:
            run.write(statement.place.slot, keys(run.state, env), value(run.state, env), statement.at)

    return assign


def _branch(program: Program, statement: ir.If, loops: _Loops) -> Action:
    test = program.compile(statement.test)
    then, otherwise = _block(program, statement.then, loops), _block(program, statement.otherwise, loops)

    def branch(run: StepContext, envs: list[Env]) -> None:
        taken: list[Env] = []
        left: list[Env] = []
        for env in envs:
            (taken if test(run.state, env) else left).append(env)
        then(run, taken)
        otherwise(run, left)

    return branch


def _parallel_loop(program: Program, statement: ir.For, loops: _Loops) -> Action:
    names, outermost = tuple(binder.name for binder in statement.binders), loops.parallel or statement
    matters = conjoin(statement.where, _has_effect(statement.body, outermost))
    local = [node.name for node in descend(statement.body) if isinstance(node, ir.Let | ir.Chance)]
    matches = compile_query(program, statement.binders, statement.where or ir.TRUE, matters, local)
    body = _block(program, statement.body, _Loops(loops.variables + names, outermost))
    return lambda run, envs: body(run, [env.copy() for env in envs for _ in matches(run.state, env)])


def _sequential_loop(program: Program, statement: ir.ForInOrder, loops: _Loops) -> Action:
    names = tuple(binder.name for binder in statement.binders)
    passes = compile_passes(program, statement)
    body = _block(program, statement.body, _Loops(loops.variables + names))

    def loop(run: StepContext, envs: list[Env]) -> None:
        (env,) = envs
        for binding in passes(run, env):
            env.update(zip(names, binding, strict=True))
            body(run, envs)

    return loop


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
            case ir.Require(test) | ir.Bound(test):
                effects.append(ir.Not(test))
            case ir.If(test, then, otherwise):
                effects.append(ir.Cond(test, _has_effect(then, outermost), _has_effect(otherwise, outermost)))
            case ir.For(binders, where, body):
                effects.append(ir.Quant("some", binders, _has_effect(body, outermost), where))
            case ir.Roll() | ir.Dice() | ir.Pick() | ir.Shuffle() | ir.Reveal() | ir.Create() | ir.ForInOrder():
                effects.append(ir.TRUE)
            case ir.Let() | ir.Update() | ir.Uncover():
                pass
            case _:
                assert_never(statement)
    return ir.Logic("or", tuple(effects))


def _create(program: Program, statement: ir.Create) -> Action:
    kind, slots = statement.kind, [program.slots[slot] for slot, _ in statement.fields]
    values = compile_tuple(program, [value for _, value in statement.fields])

    def create(run: StepContext, envs: list[Env]) -> None:
        (env,) = envs
        fields = list(zip(slots, values(run.state, env), strict=True))
        if statement.spawn:
            # A `new` argument is taken from the start of the step, even if its `create` comes later.
            reserved = {env[each.name] for each in run.rule.params if each.new and kind_of(each.type) == kind}
            if not program.corrected:
                reserved.clear()
            env[statement.name] = run.dice.fresh_id(
                run.next_draw(statement.name, ()),
                kind,
                lambda entity: entity in reserved or run.state.exists(kind, entity),
            )
        keys = (env[statement.name],)
        run.pending.append((kind, keys, True))
        run.created.append((kind, keys[0]))
        for slot, value in fields:
            run.write(slot.name, keys, value, statement.at)
        env[OLD] = env[OLD].apply((slot.name, keys, value) for slot, value in fields if slot.default is None)

    return create


def _reveal(program: Program, statement: ir.Reveal) -> Action:
    content = statement.value
    listeners = program.compile(statement.audience) if statement.audience else None

    def tell(run: StepContext, env: Env) -> Revealed:
        audience = _audience(listeners(run.state, env)) if listeners else None
        if isinstance(content, ir.Message):
            said = say(program, content, run.state, env)
            return Revealed(run.rule.name, statement, said.text, audience, said.values)
        return Revealed(run.rule.name, statement, program.compile(content)(run.state, env), audience)

    def reveal(run: StepContext, envs: list[Env]) -> None:
        told = [tell(run, env) for env in envs]
        hides = program.corrected and len(told) > 1 and id(statement) in program.once(with_secret_bindings, run.rule)
        run.reveals += without_bindings(told) if hides else told

    return reveal


def _audience(listeners: str | tuple[str, ...] | None) -> tuple[str, ...]:
    return (listeners,) if isinstance(listeners, str) else tuple(sorted(listeners or ()))
