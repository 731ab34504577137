"""Lowers parallel loops, and sequential loops, whose flow facts are iterated to a fixed point."""

from collections.abc import Sequence

from msgspec.structs import replace

from lorelaw.compiler.frontend import conditions
from lorelaw.compiler.frontend.expressions import bind, check, rank
from lorelaw.compiler.frontend.flow import ParallelLoop, Path
from lorelaw.compiler.frontend.inlining import unless_returned
from lorelaw.compiler.frontend.returns import may_return
from lorelaw.compiler.frontend.rule_context import MAX_INLINED, Lowered, RuleContext
from lorelaw.compiler.frontend.scope import Scope
from lorelaw.compiler.frontend.symbols import at
from lorelaw.contracts import ir
from lorelaw.contracts.effects import write_set
from lorelaw.contracts.ir_walk import descend
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, Span


def lower_for(rule: RuleContext, written: s.For, scope: Scope, path: Path) -> Lowered:
    """A parallel `for`."""
    binders, inner = bind(written.binders, scope, lasting=True)
    where = check(written.where, inner, ir.BOOL) if written.where else None
    within = parallel_path(rule, binders, written.binders, where, path)
    body, last = rule.block(written.body, inner.assuming(where) if where else inner, within)
    after = replace(scope, unborn=last.unborn)
    after = rule.forget(after, within.loop.writes) if within.loop and not path.loop else after
    return [ir.For(binders, where, tuple(body), at(written))], after


def parallel_path(
    rule: RuleContext, binders: tuple[ir.Binder, ...], written: Sequence[s.Binder], where: ir.Expr | None, path: Path
) -> Path:
    """The path into the body of a parallel loop."""
    loop = path.loop or ParallelLoop((), dict(rule.taint.state), {})
    own = ((binder.name, each.name) for binder, each in zip(binders, written, strict=True))
    chance = rule.chance_in(path, ir.Quant("some", binders, where or ir.TRUE))
    return replace(path.under(chance), loop=replace(loop, variables=(*loop.variables, *own)))


def lower_for_in_order(rule: RuleContext, written: s.ForInOrder, scope: Scope, path: Path) -> Lowered:
    """`for … in order`."""
    _refuse_in_parallel(written.span.to(written.binders[-1].span), scope, path)
    binders, inner = bind(written.binders, scope, lasting=True)
    where = check(written.where, inner, ir.BOOL) if written.where else None
    inner = inner.assuming(where) if where else inner
    order = rank(written.order, inner) if written.order else None
    chance = rule.chance_in(path, ir.Quant("some", binders, where or ir.TRUE), order)
    body, after = _passes(rule, written, scope, inner, path.under(chance, (rule.statements, True)))
    return [ir.ForInOrder(binders, where, order, body, at(written))], after


def lower_repeat(rule: RuleContext, written: s.Repeat, scope: Scope, path: Path) -> Lowered:
    """`repeat n`."""
    _refuse_in_parallel(written.span.to(written.count.span), scope, path)
    count = check(written.count, scope, ir.INT)
    needed = conditions.within(count, written.count, scope, "the number of passes", 0, ir.MAX_DICE)
    binder = ir.Binder(scope.names.take("pass"), ir.INT, ir.Range(ir.Lit(1, ir.INT), count))
    body, after = _passes(rule, written, scope, scope, path.under(rule.chance_in(path, count), (rule.statements, True)))
    return [rule.game.requiring(ir.ForInOrder((binder,), None, None, body, at(written)), needed)], after


def _refuse_in_parallel(head: Span, scope: Scope, path: Path) -> None:
    if path.loop:
        outer = path.loop.variables[-1][1].text
        message = "A loop that runs pass by pass cannot stand in a `for` that runs all its passes at once."
        raise scope.misplaced(
            Code.OUT_OF_PLACE, s.Node(head), message, f"Write `for {outer} in … in order` outside it."
        )


def _passes(
    rule: RuleContext, loop: s.ForInOrder | s.Repeat, outer: Scope, inner: Scope, path: Path
) -> tuple[tuple[ir.Stmt, ...], Scope]:
    """The body of a sequential loop, and the scope after the loop.

    A pass starts from what the one before it left. So the body is lowered again for as long as it taints something
    new, or changes an optional that it took to be known.
    """
    game, taint, path = rule.game, rule.taint, replace(path, repeats=True)
    names, counted, failures = inner.names.copy(), rule.statements, game.failures
    done = path.frame.done if path.frame and may_return(loop.body) else None
    while True:
        tainted = dict(taint.variables), dict(taint.state)
        body, last = unless_returned(rule, loop.body, inner, path, done) if done else rule.block(loop.body, inner, path)
        nodes = list(descend(body))
        changed = write_set(body), {node.name for node in nodes if isinstance(node, ir.Update)}
        entry = rule.forget(inner, *changed)
        if (entry is inner and tainted == (taint.variables, taint.state)) or game.failures > failures:
            return tuple(body), replace(rule.forget(outer, *changed), unborn=last.unborn)
        game.inlined += len(nodes)
        if game.inlined > MAX_INLINED:
            raise rule.too_large((inner.call or loop).span)
        inner, rule.statements = entry, counted
        inner.names.restore(names)
