"""Lowers `create` and `new`, and tracks which `new` parameters are still to be created."""

from msgspec.structs import replace

from lorelaw.compiler.frontend import names
from lorelaw.compiler.frontend.flow import Path
from lorelaw.compiler.frontend.reads import as_old
from lorelaw.compiler.frontend.rule_context import Lowered, RuleContext
from lorelaw.compiler.frontend.scope import Local, Scope
from lorelaw.compiler.frontend.symbols import at
from lorelaw.compiler.frontend.targets import creation_values
from lorelaw.contracts import ir
from lorelaw.contracts.type_formats import describe
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, mistake


def lower_create(rule: RuleContext, written: s.Create, scope: Scope, path: Path) -> Lowered:
    """`create x { … }` or `let x = new Kind { … }`."""
    game, head = rule.game, s.Node(written.span.to(written.name.span))
    if written.kind:
        kind = game.find(game.kinds, written.kind, "kind", "`new` makes an entity of a `kind`.").name.text
        name = scope.names.take(written.name.text)
        after = scope.declare(written.name, Local(ir.Var(name), ir.KindType(kind), written))
    else:
        name, kind = _unborn(written.name, scope)
        after = replace(scope, unborn=scope.unborn - {name})
    if path.loop or (path.repeats and not written.kind):
        message = "An entity cannot be created in a loop whose passes run at once."
        if not path.loop:
            message = "A `new` parameter is one entity, so it cannot be created in a loop."
        help = f"Create it before the loop. For one in each pass, write `let x = new {kind} {{ … }}` in a `repeat`"
        raise scope.misplaced(Code.CREATION, head, message, f"{help} or a `for … in order`.")
    fields = creation_values(written, kind, scope)
    for slot, value in fields:
        chance = rule.chance_at(path, value)
        rule.taint.write(slot, chance)
        if game.slots[slot].default is None:  # Then `old` gives the value that the entity was created with.
            rule.taint.write(as_old(slot), chance)
    if written.kind:
        rule.taint.write(kind, path.chance)
    else:  # The entity exists either way, but the branch decides which of its fields keep their defaults.
        for field in game.fields[kind]:
            rule.taint.write(f"{kind}.{field}", path.chance)
    return [ir.Create(name, kind, fields, at(written), written.kind is not None)], rule.forget(after, [kind])


def as_if_created(statement: s.Stmt, scope: Scope) -> Scope:
    """The scope after a statement with a mistake. Its `new` parameters count as created, to avoid further errors."""
    if not scope.unborn or not isinstance(statement, s.Create | s.Call | s.Loop):
        return scope
    action = scope.game.actions.get(statement.name.text) if isinstance(statement, s.Call) else None
    if action and not any(param.type.new for param in action.params):
        return scope
    named = [scope.variables.get(node.text) for node in s.descend([statement]) if isinstance(node, s.Name)]
    meant = {local.value.name for local in named if local and isinstance(local.value, ir.Var)} & scope.unborn
    return replace(scope, unborn=scope.unborn - meant if meant or not isinstance(statement, s.Create) else frozenset())


def _unborn(name: s.Name, scope: Scope) -> tuple[str, str]:
    """The lowered name and the kind of a `new` parameter that is yet to be created."""
    game = scope.game
    if name.text not in scope.variables:
        kind = name.text if name.text in game.fields else "Kind"
        help = (
            f"Take `x: new {kind}` as a parameter and write `create x {{ … }}`, or write `let x = new {kind} {{ … }}`."
        )
        if kind == name.text:
            raise mistake(Code.CREATION, name.span, "`create` takes a `new` parameter, not a kind.", help)
        raise game.unknown(name, f"There is no parameter `{name.text}`.", scope.variables, help)
    local = names.variable(name, scope)
    if not (local.new and isinstance(local.value, ir.Var) and isinstance(local.type, ir.KindType)):
        help = f"Only a parameter declared as `{name.text}: new Kind` is waiting to be created."
        raise mistake(Code.CREATION, name.span, f"`{name.text}` exists already.", help)
    if local.value.name not in scope.unborn:
        raise scope.misplaced(Code.CREATION, name, f"`{name.text}` is created twice.", "Create it once on every path.")
    return local.value.name, local.type.name


def unborn_argument(argument: s.Expr, param: ir.Param, scope: Scope) -> ir.Expr:
    """The argument for an action's `new` parameter, which is a `new` parameter of the caller."""
    if isinstance(argument, s.Name):
        name, kind = _unborn(argument, scope)
        if ir.KindType(kind) == param.type:
            return ir.Var(name)
    text = f"This must be a `new` parameter that is {describe(param.type)}."
    raise mistake(Code.CREATION, argument.span, text, f"The action creates its `{param.name}`.")
