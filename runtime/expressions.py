"""The meaning of expressions, as closures. Nothing from a game is ever turned into source code."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir_walk import descend, negated
from lorelaw.runtime.expression_compiler import ExpressionCompiler
from lorelaw.runtime.queries import compile_query, compile_search, conjoin, limited
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.state import OLD, Env, Evaluator, State, Value

MAX_DIGITS = 1000
_TOO_LARGE = 10**MAX_DIGITS
_MOST_ANSWERS = 4096


def bounded(number: int) -> int:
    """`number`, unless it has grown so long that computing with it could hang a game."""
    if -_TOO_LARGE < number < _TOO_LARGE:
        return number
    message = f"A number has grown past {MAX_DIGITS:,} digits."
    raise LorelawError("LIMIT_EXCEEDED", message, hint="Bound it in the rules, with `min` or a `require`.")


# Operands are of whichever type the compiler has checked them to be.
_OPERATORS: dict[str, Callable[[Any, Any], Value]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": lambda left, right: bounded(left * right),
    "/": lambda left, right: left // right if right > 0 else 0,
    "%": lambda left, right: left % right if right > 0 else 0,
    "min": min,
    "max": max,
}


def compile_expression(program: ExpressionCompiler, expr: ir.Expr) -> Evaluator:
    """`expr` as a function of a state and an environment."""
    match expr:
        case ir.Read():
            return _read(program, expr)
        case ir.Var(name):
            return lambda state, env: env[name]
        case ir.Lit(value):
            return lambda state, env: value
        case ir.Compare() | ir.Arith():
            return _binary(program, expr)
        case ir.Logic():
            return _logic(program, expr)
        case ir.Not(ir.Read(field, [ir.Var(name)])):
            default = program.blank.tables[field].default
            return lambda state, env: not state.tables[field].get((env[name],), default)
        case ir.Not():
            operand = compile_expression(program, expr.operand)
            return lambda state, env: not operand(state, env)
        case ir.Wrap() | ir.Unwrap() | ir.Openly():
            return compile_expression(program, expr.operand)
        case ir.Call():
            return _call(program, expr)
        case ir.Quant():
            return _quantifier(program, expr)
        case ir.Cond():
            test, then, otherwise = (compile_expression(program, e) for e in (expr.test, expr.then, expr.otherwise))
            return lambda state, env: then(state, env) if test(state, env) else otherwise(state, env)
        case ir.Old():
            earlier = compile_expression(program, expr.operand)
            return lambda state, env: earlier(env[OLD], env)
        case ir.SetOf():
            items = compile_tuple(program, expr.items)
            return lambda state, env: tuple(dict.fromkeys(items(state, env)))
        case ir.Range():
            ends = compile_tuple(program, (expr.low, expr.high))
            return lambda state, env: tuple(limited(*ends(state, env)))
        case ir.Filter(binder):
            matches = compile_query(program, [binder], expr.test)
            return lambda state, env: tuple([env[binder.name] for _ in matches(state, env)])
        case ir.First():
            return _first(program, expr)
        case ir.Otherwise():
            left, right = compile_expression(program, expr.left), compile_expression(program, expr.right)
            return lambda state, env: right(state, env) if (held := left(state, env)) is None else held
        case ir.Abs():
            number = compile_expression(program, expr.operand)
            return lambda state, env: abs(number(state, env))
        case ir.Attribute():
            return _attribute(program, expr)
        case ir.Drawn(ir.Var(source)):
            # The query planner may ask for a key ahead of the test that rules it out.
            key = compile_expression(program, expr.key)
            return lambda state, env: env[source].get(key(state, env), 0)
        case ir.Member(collection=ir.Range() as span):
            low, inner, high = (compile_expression(program, e) for e in (span.low, expr.item, span.high))
            return lambda state, env: low(state, env) <= inner(state, env) <= high(state, env)
        case ir.Member():
            item, collection = compile_expression(program, expr.item), compile_expression(program, expr.collection)
            return lambda state, env: item(state, env) in collection(state, env)
        case ir.Ordinal():
            member, position = compile_expression(program, expr.operand), program.enums[expr.enum].members.index
            return lambda state, env: position(member(state, env))
        case ir.Sees():
            viewer, keys = compile_expression(program, expr.viewer), compile_tuple(program, expr.place.keys)
            slot = program.slots[expr.place.slot]
            return lambda state, env: sees_place(program, state, viewer(state, env), slot, keys(state, env))
        case ir.SeesEntity(kind=kind):
            viewer, entity = compile_expression(program, expr.viewer), compile_expression(program, expr.entity)
            sees = entity_sight(program, kind)
            return lambda state, env: sees(state, viewer(state, env), entity(state, env))


def compile_tuple(program: ExpressionCompiler, exprs: Sequence[ir.Expr]) -> Evaluator:
    """Several expressions as one that gives a tuple."""
    match exprs:
        case [ir.Var(name)]:
            return lambda state, env: (env[name],)
        case [ir.Var(first), ir.Var(second)]:
            return lambda state, env: (env[first], env[second])
        case _ if all(isinstance(expr, ir.Lit) for expr in exprs):
            constants = tuple(expr.value for expr in exprs if isinstance(expr, ir.Lit))
            return lambda state, env: constants
        case _:
            parts = [compile_expression(program, expr) for expr in exprs]
            return lambda state, env: tuple([part(state, env) for part in parts])


def sees_entity(program: ExpressionCompiler, state: State, viewer: str | None, kind: str, entity: str) -> bool:
    """Whether a viewer, or for `None` the spectator, sees an entity."""
    return entity_sight(program, kind)(state, viewer, entity)


def entity_sight(program: ExpressionCompiler, kind: str) -> Callable[[State, str | None, str], bool]:
    """`sees_entity` for one kind."""
    return program.once(_entity_sight, program.kinds[kind])


def _entity_sight(program: ExpressionCompiler, kind: ir.Kind) -> Callable[[State, str | None, str], bool]:
    name, is_public = kind.name, kind.visible == ir.PUBLIC
    for_viewer, for_spectator = program.compile(kind.visible.viewer), program.compile(kind.visible.spectator)

    def sees(state: State, viewer: str | None, entity: str) -> bool:
        if state.is_view and (known := state.shows(viewer, name, (entity,))) is not None:
            return known
        if state.tables[name].get((entity,), False) is not True:
            return False
        condition = for_spectator if viewer is None else for_viewer
        return is_public or condition(state, {ir.SELF: entity, ir.VIEWER: viewer}) is True

    return sees


def sees_place(program: ExpressionCompiler, state: State, viewer: str | None, slot: ir.Slot, keys: Keys) -> bool:
    """Whether a viewer, or for `None` the spectator, sees a field, a global or a row."""
    if state.is_view and (known := state.shows(viewer, slot.name, keys)) is not None:
        return known
    env: Env = {}
    for param, key in zip(slot.keys, keys, strict=True):
        if isinstance(param.type, ir.KindType) and not sees_entity(program, state, viewer, param.type.name, str(key)):
            return False
        env[param.name] = key
    return grants(program, slot.visible, state, viewer, env)


def grants(program: ExpressionCompiler, visible: ir.Visibility, state: State, viewer: str | None, env: Env) -> bool:
    """Whether the condition of a kind or a slot holds, with its keys in `env`."""
    condition = visible.spectator if viewer is None else visible.viewer
    if isinstance(condition, ir.Lit):
        return condition.value is True
    env[ir.VIEWER] = viewer
    return program.compile(condition)(state, env) is True


def _read(program: ExpressionCompiler, read: ir.Read) -> Evaluator:
    slot, default = read.slot, program.blank.tables[read.slot].default
    match read.keys:
        case []:
            return lambda state, env: state.tables[slot].get((), default)
        case [ir.Var(name)]:
            return lambda state, env: state.tables[slot].get((env[name],), default)
        case [ir.Var(first), ir.Var(second)]:
            return lambda state, env: state.tables[slot].get((env[first], env[second]), default)
        case _:
            keys = compile_tuple(program, read.keys)
            return lambda state, env: state.tables[slot].get(keys(state, env), default)


def _binary(program: ExpressionCompiler, expr: ir.Compare | ir.Arith) -> Evaluator:
    apply, left = _OPERATORS[expr.op], compile_expression(program, expr.left)
    match expr.right:
        case ir.Lit(value) if expr.op == "==":
            return lambda state, env: left(state, env) == value
        case ir.Lit(value):
            return lambda state, env: apply(left(state, env), value)
        case ir.Var(name):
            return lambda state, env: apply(left(state, env), env[name])
        case _:
            right = compile_expression(program, expr.right)
            return lambda state, env: apply(left(state, env), right(state, env))


def _logic(program: ExpressionCompiler, expr: ir.Logic) -> Evaluator:
    operands = [compile_expression(program, operand) for operand in expr.operands]
    if len(operands) == 2:
        left, right = operands
        match expr.op:
            case "and":
                return lambda state, env: left(state, env) and right(state, env)
            case "or":
                return lambda state, env: left(state, env) or right(state, env)
            case "implies":
                return lambda state, env: not left(state, env) or right(state, env)
    decisive: bool = expr.op == "or"

    def chain(state: State, env: Env) -> bool:
        for operand in operands:
            if (value := operand(state, env)) is decisive:
                return bool(value)
        return not decisive

    return chain


def _call(program: ExpressionCompiler, call: ir.Call) -> Evaluator:
    definition = program.defs[call.name]
    if call.args == tuple(ir.Var(param.name) for param in definition.params) and not program.once(
        _is_costly, definition
    ):
        return program.compile(definition.body)  # It binds nothing, and the caller's variables have its names.
    body, args = program.once(_definition, definition), compile_tuple(program, call.args)
    return lambda state, env: body(state, args(state, env))


def _definition(program: ExpressionCompiler, definition: ir.Def) -> Callable[[State, tuple[Value, ...]], Value]:
    body, names = compile_expression(program, definition.body), [param.name for param in definition.params]

    def compute(state: State, args: tuple[Value, ...]) -> Value:
        value: Value = body(state, dict(zip(names, args, strict=True)) if args else {})
        return value

    def recall(state: State, args: tuple[Value, ...]) -> Value:
        question, answers = (definition.name, args), state.answers
        if question in answers:
            known: Value = answers[question]
            return known
        value = compute(state, args)
        if len(answers) < _MOST_ANSWERS:
            answers[question] = value
        return value

    return recall if program.once(_is_costly, definition) else compute


def _is_costly(program: ExpressionCompiler, definition: ir.Def) -> bool:
    # Remembering calls within calls also keeps a tower of definitions from costing exponential time.
    return any(isinstance(node, ir.Binder | ir.Call) for node in descend(definition.body))


def _attribute(program: ExpressionCompiler, attribute: ir.Attribute) -> Evaluator:
    enum, member = program.enums[attribute.enum], compile_expression(program, attribute.operand)
    constants = dict(enum.attributes)[attribute.name]
    values = {name: constant.value for name, constant in zip(enum.members, constants, strict=True)}
    return lambda state, env: values[member(state, env)]


def _first(program: ExpressionCompiler, first: ir.First) -> Evaluator:
    matches, value = compile_query(program, first.binders, first.where or ir.TRUE), program.compile(first.value)
    if first.order is None:
        return lambda state, env: value(state, env) if any(matches(state, env)) else None
    order = program.compile(first.order)

    def least(state: State, env: Env) -> Value:
        lowest, found = None, None
        for _ in matches(state, env):
            rank = order(state, env)
            if lowest is None or rank < lowest:
                lowest, found = rank, value(state, env)
        return found

    return least


def _quantifier(program: ExpressionCompiler, quant: ir.Quant) -> Evaluator:
    if quant.op == "sum":
        counts = conjoin(quant.where, ir.Compare("!=", quant.body, ir.Lit(0, ir.INT)))
        terms = compile_query(program, quant.binders, quant.where or ir.TRUE, counts)
        term = compile_expression(program, quant.body)
        return lambda state, env: sum([term(state, env) for _ in terms(state, env)])
    sought = conjoin(quant.where, negated(quant.body) if quant.op == "all" else quant.body)
    if quant.op == "count":
        matches = compile_query(program, quant.binders, sought)
        return lambda state, env: sum(matches(state, env))
    return compile_search(program, quant.binders, sought, if_found=quant.op == "some")
