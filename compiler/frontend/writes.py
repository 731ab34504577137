"""Lowers assignments to state and to mutable locals, and checks that a parallel loop's passes write apart."""

from lorelaw.compiler.frontend import names
from lorelaw.compiler.frontend.expressions import check, infer
from lorelaw.compiler.frontend.flow import ParallelLoop, Path, Write
from lorelaw.compiler.frontend.inlining import action_call, inline
from lorelaw.compiler.frontend.rule_context import Lowered, RuleContext
from lorelaw.compiler.frontend.scope import Local, Scope
from lorelaw.compiler.frontend.symbols import at
from lorelaw.compiler.frontend.targets import place
from lorelaw.compiler.frontend.types import Typed, unbounded
from lorelaw.compiler.frontend.unification import coerce
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.type_formats import describe
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, mistake

_IN_ORDER = "To run the passes one after another, write `for x in … in order { … }`."


def lower_assign(rule: RuleContext, written: s.Assign, scope: Scope, path: Path) -> Lowered:
    """`=`, `+=` or `-=`. An action on the right runs before the place is evaluated."""
    before: list[ir.Stmt] = []
    returned = None
    if call := action_call(written.value, rule.game):
        before, scope, returned = inline(rule, call, scope, path)
    local = scope.variables.get(written.place.text) if isinstance(written.place, s.Name) else None
    if local and local.mutable:
        update = _update(rule, written, local, returned, scope, path)
        return [*before, update], rule.forget(scope, (), [update.name])
    target, current = place(written.place, scope)
    value = _new_value(written, current, rule.game.slots[target.slot].type, returned, scope)
    note_write(rule, written, target, value, scope, path)
    return [*before, ir.Assign(target, value, at(written))], scope if path.loop else rule.forget(scope, [target.slot])


def _update(
    rule: RuleContext, written: s.Assign, local: Local, returned: Typed | None, scope: Scope, path: Path
) -> ir.Update:
    assert isinstance(written.place, s.Name)
    assert isinstance(local.value, ir.Var)
    names.variable(written.place, scope)
    if path.parallel > local.parallel:
        message = f"This loop runs all its passes at once, so they cannot all change `{written.place.text}`."
        raise scope.misplaced(Code.LOOP_WRITE, written.place, message, _IN_ORDER)
    value = _new_value(written, infer(written.place, scope), local.type, returned, scope)
    rule.taint.bind(local.value.name, rule.chance_at(path, value))
    return ir.Update(local.value.name, value, at(written))


def _new_value(written: s.Assign, current: Typed, type: ir.Type, returned: Typed | None, scope: Scope) -> ir.Expr:
    def right_side(wanted: ir.Type) -> ir.Expr:
        return coerce(returned, wanted, written.value, scope) if returned else check(written.value, scope, wanted)

    if written.op == "=":
        return right_side(unbounded(type))
    if not isinstance(plain(type), ir.IntType):
        message = f"`{written.op}` works on numbers, but {scope.game.quote(written.place)} is {describe(type)}."
        raise mistake(Code.TYPE_MISMATCH, written.place.span, message, "Set it with `=`.")
    before = coerce(current, ir.INT, written.place, scope)
    value = ir.Arith("+" if written.op == "+=" else "-", before, right_side(ir.INT))
    return ir.Wrap(value) if isinstance(type, ir.OptionalType) else value


def note_write(rule: RuleContext, written: s.Assign, target: ir.Read, value: ir.Expr, scope: Scope, path: Path) -> None:
    """Records a write to state in the taint analysis, and in the parallel loop around it."""
    chance = rule.chance_at(path, value, *target.keys)
    if not target.keys and not path.branches:
        rule.taint.state.pop(target.slot, None)
    rule.taint.write(target.slot, chance)
    if path.loop:
        _write_in_loop(Write(target, path.branches, written), scope, path.loop)


def _write_in_loop(write: Write, scope: Scope, loop: ParallelLoop) -> None:
    target = write.written.place
    earlier = loop.writes.setdefault(write.place.slot, [])
    for lowered, name in loop.variables:
        if ir.Var(lowered) not in write.place.keys:
            message = f"Each pass of the loop must write a place of its own, but this is not keyed by `{name.text}`."
            help = (
                f"To let the passes run one after another and write anywhere, write `for {name.text} in … in order`. "
                "For a total or a test, use `sum`, `count` or `some` outside the loop."
            )
            raise scope.misplaced(Code.LOOP_WRITE, target, message, help)
    if write.written.op != "=" and (first := next(filter(write.may_meet, earlier), None)):
        message = f"`{write.written.op}` would lose what this loop already wrote at {first.written.span}."
        help = f"Every read in this loop sees the state before it, so join the two into one write. {_IN_ORDER}"
        scope.game.note(scope.misplaced(Code.LOOP_WRITE, target, message, help))
    earlier.append(write)
