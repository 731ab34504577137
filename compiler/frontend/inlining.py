"""Inlines calls of actions. A returned value, and the fact of an early `return`, are kept in mutable locals."""

from collections.abc import Sequence

from msgspec.structs import replace

from lorelaw.compiler.frontend import folding, names
from lorelaw.compiler.frontend.creation import unborn_argument
from lorelaw.compiler.frontend.expressions import check_arity, check_within
from lorelaw.compiler.frontend.flow import Frame, Path
from lorelaw.compiler.frontend.returns import always_returns, returns_early
from lorelaw.compiler.frontend.rule_context import MAX_INLINED, MAX_NESTING, Lowered, RuleContext
from lorelaw.compiler.frontend.scope import Local, Scope
from lorelaw.compiler.frontend.symbols import Symbols, at, typed
from lorelaw.compiler.frontend.types import Typed, unbounded
from lorelaw.contracts import ir
from lorelaw.contracts.type_formats import describe
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, mistake
from lorelaw.dsl.parser import syntax_hints

_NOT_ACTIONS = {
    **dict.fromkeys(("print", "say"), "To tell someone something, write `reveal … to …`."),
    **{word: f"For the keyword, put a space before the parenthesis: `{word} (…)`." for word in ("return", "otherwise")},
    **{word: syntax_hints.example(word) for word in ("shuffle", "pick", "roll")},
}


def action_call(value: s.Expr, game: Symbols) -> s.Call | None:
    """`value`, if it calls an action that returns a value. A `def` or a table of the same name comes first."""
    if isinstance(value, s.Call) and value.name.text not in game.values and value.name.text not in names.FUNCTIONS:
        action = game.actions.get(value.name.text)
        return value if action and action.type else None
    return None


def called_actions(block: Sequence[s.Stmt], game: Symbols) -> set[str]:
    """The actions that the statements call."""
    calls = (
        action_call(each.value, game) if isinstance(each, s.Let | s.Assign) else each for each in s.statements_in(block)
    )
    return {call.name.text for call in calls if isinstance(call, s.Call)} & game.actions.keys()


def inline(rule: RuleContext, call: s.Call, scope: Scope, path: Path) -> tuple[list[ir.Stmt], Scope, Typed | None]:
    """The statements that a call stands for, the scope after them, and the value that it returns."""
    action = _action(call, scope)
    params = typed(rule.game.action_params, call.name.text)
    check_arity(call, params, scope)
    if rule.game.inlined > MAX_INLINED or path.depth >= MAX_NESTING:
        raise rule.too_large((scope.call or call).span)
    lets, variables = _arguments(rule, call, action, params, scope, path)
    inner = replace(scope, variables=variables, call=scope.call or call)
    frame = enter(action, rule.game.action_types.get(call.name.text), inner, path)
    body, last = rule.block(action.body, inner, replace(path.under(None), frame=frame))
    exits = frame.known if always_returns(action.body) and frame.known else [last.known, *frame.known]
    after = replace(scope, known=frozenset.intersection(*exits), unborn=last.unborn)
    if frame.done:
        lets.append(ir.Let(frame.done, ir.FALSE, at(call), mutable=True))
    block = ir.If(ir.TRUE, (*lets, *body), (), at(call))
    if frame.result is None or frame.type is None:
        return [block], after, None
    type, result = unbounded(frame.type), ir.Var(frame.result)
    start = ir.Let(frame.result, _placeholder(type, rule.game), at(call), mutable=True)
    return [start, block], after, Typed(ir.Unwrap(result) if isinstance(type, ir.KindType) else result, type)


def enter(action: s.Action, type: ir.Type | None, scope: Scope, path: Path) -> Frame:
    """The frame of an action whose parameters are the variables of `scope`."""
    result = scope.names.take(action.name.text) if type else None
    done = scope.names.take("returned") if returns_early(action.body) else None
    new = (local.value for local in scope.variables.values() if local and local.new)
    creates = frozenset(value.name for value in new if isinstance(value, ir.Var))
    return Frame(action, type, result, done, path.parallel, creates, [])


def _placeholder(type: ir.Type, game: Symbols) -> ir.Lit:
    """What a result holds until the action returns. No entity is known in advance, so that result is optional."""
    match type:
        case ir.BoolType():
            return ir.FALSE
        case ir.IntType():
            return ir.Lit(0, type)
        case ir.TextType():
            return ir.Lit("", type)
        case ir.EnumType(name):
            return ir.Lit(next(iter(game.members[name]), ""), type)
        case ir.KindType():
            return ir.Lit(None, ir.OptionalType(type))
        case _:
            return ir.Lit(None, type)


def lower_return(rule: RuleContext, written: s.Return, scope: Scope, path: Path) -> Lowered:
    """Stores the action's result. The blocks around the `return` skip their later statements."""
    frame = _frame_left(written, path)
    name, lowered = frame.action.name.text, list[ir.Stmt]()
    if written.value and frame.type and frame.result:
        if action_call(written.value, rule.game):
            help = f"Write `let result = {rule.game.quote(written.value)[1:]}, and then `return result`."
            raise mistake(Code.OUT_OF_PLACE, written.value.span, "An action cannot be called after `return`.", help)
        value = check_within(written.value, scope, frame.type)
        rule.taint.bind(frame.result, rule.chance_at(path, value))
        value = folding.wrap(value) if isinstance(frame.type, ir.KindType) else value
        lowered.append(ir.Update(frame.result, value, at(written)))
    elif written.value:
        help = f"Give the type after the parameters, as in `action {name}(…): Int {{ … }}`."
        raise mistake(Code.TYPE_MISMATCH, written.value.span, f"`{name}` is not declared to return a value.", help)
    elif frame.type:
        message = f"`{name}` must return {describe(frame.type)}."
        raise mistake(Code.MISSING_VALUE, written.span, message, "Put the value after `return`.")
    if frame.creates & scope.unborn:
        message = f"`{name}` returns before it has created its `new` parameter."
        raise mistake(Code.CREATION, written.span, message, "Move the `create` before this.")
    if frame.done:
        rule.taint.bind(frame.done, path.chance)
        lowered.append(ir.Update(frame.done, ir.TRUE, at(written)))
    frame.known.append(scope.known)
    return lowered, scope


def _frame_left(written: s.Return, path: Path) -> Frame:
    if path.frame is None:
        help = "This runs to its end. Put the rest under `if`, refuse with `require`, or move it into an `action`."
        raise mistake(Code.OUT_OF_PLACE, written.span, "Only an action can `return`.", help)
    if path.parallel > path.frame.parallel:
        message = "This loop runs all its passes at once, so there is no first one to `return` from."
        help = "Write `for x in … in order { … }`, or find the candidate with `first(x in … where …)`."
        raise mistake(Code.OUT_OF_PLACE, written.span, message, help)
    return path.frame


def unless_returned(rule: RuleContext, block: Sequence[s.Stmt], scope: Scope, path: Path, done: str) -> Lowered:
    """Lowers statements that run only if their action has not returned."""
    if path.depth >= MAX_NESTING:
        raise rule.too_large((scope.call or block[0]).span)
    running = ir.Not(ir.Var(done))
    body, last = rule.block(block, scope, path.under(rule.chance_in(path, running), (-rule.statements, True)))
    return [ir.If(running, tuple(body), (), at(block[0]))], last


def _arguments(
    rule: RuleContext, call: s.Call, action: s.Action, params: Sequence[ir.Param], scope: Scope, path: Path
) -> tuple[list[ir.Stmt], dict[str, Local | None]]:
    """An action's variables, and the `Let`s that evaluate its arguments once, before its first statement."""
    lets: list[ir.Stmt] = []
    actor = scope.variables.get(ir.ACTOR)
    variables: dict[str, Local | None] = {ir.ACTOR: actor} if actor and actor.declared is None else {}
    with rule.game.flawless():
        for index, (written, param) in enumerate(zip(action.params, params, strict=True)):
            if index >= len(call.args):
                value = folding.as_expression(param.default or ir.FALSE)
            elif param.new:
                value = unborn_argument(call.args[index], param, scope)
            else:
                value = check_within(call.args[index], scope, param.type)
            if not isinstance(value, ir.Var | ir.Lit) or (isinstance(value, ir.Lit) and value.value is None):
                name = scope.names.take(param.name)
                rule.taint.bind(name, rule.chance_in(path, value))
                lets.append(ir.Let(name, value, at(call)))
                value = ir.Var(name)
            variables[written.name.text] = Local(value, unbounded(param.type), written, param.new)
    return lets, variables


def _action(call: s.Call, scope: Scope) -> s.Action:
    game, name = scope.game, call.name.text
    if name not in game.actions and name in game.rules:
        help = "Move the shared statements into an `action`, and call that from both."
        raise mistake(Code.OUT_OF_PLACE, call.name.span, f"`{name}` is an event, and only a caller proposes one.", help)
    if name not in game.actions and name in game.values:
        is_state = isinstance(game.values[name], s.Slot)
        help = (
            f"To set it, write `{game.text(call)} = …`." if is_state else "Use its value in `require`, `if` or `let`."
        )
        raise mistake(Code.OUT_OF_PLACE, call.span, f"{game.quote(call)} is a value, and does nothing by itself.", help)
    if name not in game.actions and name in _NOT_ACTIONS:
        raise game.unknown(call.name, f"There is no action `{name}`.", (), _NOT_ACTIONS[name])
    return game.find(game.actions, call.name, "action", f"Declare it with `action {name}(…) {{ … }}`.")
