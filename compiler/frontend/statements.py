"""Checks and lowers a rule's statements in order, and tracks what each one leaves known."""

from collections.abc import Sequence

from msgspec.structs import replace

from lorelaw.compiler.frontend import chance, loops, selections
from lorelaw.compiler.frontend.creation import as_if_created, lower_create
from lorelaw.compiler.frontend.expressions import check, check_within, infer, message
from lorelaw.compiler.frontend.flow import Path
from lorelaw.compiler.frontend.inlining import action_call, inline, lower_return, unless_returned
from lorelaw.compiler.frontend.returns import always_returns, may_return
from lorelaw.compiler.frontend.reveals import lower_reveal
from lorelaw.compiler.frontend.rule_context import MAX_STATEMENTS, Lowered, RuleContext
from lorelaw.compiler.frontend.scope import Local, Scope
from lorelaw.compiler.frontend.signatures import resolve_type
from lorelaw.compiler.frontend.symbols import at
from lorelaw.compiler.frontend.targets import uncovered
from lorelaw.compiler.frontend.types import unbounded
from lorelaw.compiler.frontend.unification import coerce
from lorelaw.compiler.frontend.writes import lower_assign
from lorelaw.contracts import ir
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, CompileError, mistake


class Body(RuleContext):
    """Lowers the statements of one rule."""

    def block(self, statements: Sequence[s.Stmt], scope: Scope, path: Path) -> Lowered:
        """Lowers statements in order. A mistake in one is noted, and the rest are still lowered."""
        lowered: list[ir.Stmt] = []
        done = path.frame and path.frame.done
        for index, statement in enumerate(statements, start=1):
            self.statements += 1
            if self.statements > MAX_STATEMENTS:
                self.game.note(self.too_large((scope.call or statement).span))
                return lowered, replace(scope, unborn=frozenset())
            self.game.inlined += scope.call is not None
            try:
                result, scope = self._statement(statement, scope, path)
                lowered += result
            except CompileError as error:
                self.game.note(error)
                name = _declares(statement)
                scope = scope.declare(name, None) if name else as_if_created(statement, scope)
            if done and statements[index:] and may_return([statement]):
                with self.game.recovering():
                    result, scope = unless_returned(self, statements[index:], scope, path, done)
                    lowered += result
                break
        return lowered, scope

    def _statement(self, statement: s.Stmt, scope: Scope, path: Path) -> Lowered:
        match statement:
            case s.Assign():
                return lower_assign(self, statement, scope, path)
            case s.Require():
                return self._require(statement, scope, path)
            case s.Let():
                return self._let(statement, scope, path)
            case s.If():
                return self._if(statement, scope, path)
            case s.Call():
                return inline(self, statement, scope, path)[:2]
            case s.Return():
                return lower_return(self, statement, scope, path)
            case s.Create():
                return lower_create(self, statement, scope, path)
            case s.Reveal():
                return [lower_reveal(statement, scope)], scope
            case s.Uncover(_, target):
                return [ir.Uncover(uncovered(target, self.game), at(statement))], scope
            case _:
                return self._chance_or_loop(statement, scope, path)

    def _chance_or_loop(self, statement: s.Chance | s.Loop, scope: Scope, path: Path) -> Lowered:
        match statement:
            case s.Roll():
                return chance.lower_roll(self, statement, scope)
            case s.Pool():
                return chance.lower_pool(self, statement, scope, path)
            case s.Pick():
                return chance.lower_pick(self, statement, scope, path)
            case s.Shuffle():
                return chance.lower_shuffle(self, statement, scope, path)
            case s.For():
                return loops.lower_for(self, statement, scope, path)
            case s.ForInOrder():
                return loops.lower_for_in_order(self, statement, scope, path)
            case s.Repeat():
                return loops.lower_repeat(self, statement, scope, path)

    def _require(self, written: s.Require, scope: Scope, path: Path) -> Lowered:
        test = check(written.test, scope, ir.BOOL)
        said = message(written.message, scope.assuming(test, holds=False))
        holes = (part.value for part in said.parts if isinstance(part, ir.Hole))
        head = s.Node(written.span.to(written.test.span))
        if path.refuses:
            text = f"{path.refuses} cannot `require`: nobody proposed it, so there is nothing to refuse."
            self.game.note(scope.misplaced(Code.CANNOT_REFUSE, head, text, "Put the statements under an `if`."))
        elif source := self.chance_at(path, test, *holes):
            word = "roll" if source.is_roll else "draw"
            text = f"A `require` cannot depend on {source.label}: a refusal would let the caller {word} again."
            help = f"Move it before the {word}, or make failure an outcome with `if`."
            help += "" if source.is_roll else " It may test whether a pick is `none`."
            self.game.note(scope.misplaced(Code.REFUSAL_AFTER_ROLL, head, text, help))
        return [ir.Require(test, written.code.text, said, at(written))], scope.assuming(test)

    def _let(self, written: s.Let, scope: Scope, path: Path) -> Lowered:
        call = action_call(written.value, self.game)
        among = None if call else selections.spelled(written.value, self.game)
        if among and among.op == "pick" and not (written.mutable or written.type):
            return chance.lower_pick(self, s.Pick(written.span, written.name, among, None, open=False), scope, path)
        declared = resolve_type(self.game, written.type) if written.type else None
        before, scope, returned = inline(self, call, scope, path) if call else ([], scope, None)
        if declared is None:
            value, type = returned or infer(written.value, scope)
        elif returned:
            value, type = coerce(returned, unbounded(declared), written.value, scope), unbounded(declared)
        else:
            value, type = check_within(written.value, scope, declared), unbounded(declared)
        if written.mutable and isinstance(type, ir.SetType):
            help = "Name it with `let`. To add and remove members, keep a field such as `chosen: Bool = false`."
            raise mistake(Code.BAD_TYPE, written.name.span, "A `var` cannot hold a set.", help)
        name = scope.names.take(written.name.text)
        self.taint.bind(name, self.chance_in(path, value))
        local = Local(ir.Var(name), type, written, mutable=written.mutable, parallel=path.parallel)
        return [*before, ir.Let(name, value, at(written), written.mutable)], scope.declare(written.name, local)

    def _if(self, written: s.If, scope: Scope, path: Path) -> Lowered:
        test = check(written.test, scope, ir.BOOL)
        source, branch, before = self.chance_in(path, test), self.statements, dict(self.taint.state)
        then, left = self.block(written.then, scope.assuming(test), path.under(source, (branch, True)))
        touched, self.taint.state = self.taint.state, before
        other = path.under(source, (branch, False))
        if [type(each) for each in written.otherwise] == [s.If]:  # An `else if` is no deeper than its `if`.
            other = replace(other, depth=path.depth)
        otherwise, right = self.block(written.otherwise, scope.assuming(test, holds=False), other)
        for slot, each in touched.items():
            self.taint.write(slot, each)
        if path.frame and path.frame.done:  # The statements after this are reached only through a side that goes on.
            left = right if always_returns(written.then) else left
            right = left if always_returns(written.otherwise) else right
        for name, local in scope.variables.items() if left.unborn != right.unborn else ():
            if local and isinstance(local.value, ir.Var) and local.value.name in left.unborn ^ right.unborn:
                text = f"`{name}` is created on only one side of this `if`."
                help = "Create it on both sides or before the `if`, or turn the test into a `require`."
                self.game.report(Code.CREATION, written.span.to(written.test.span), text, help)
        after = replace(scope, known=left.known & right.known, unborn=left.unborn & right.unborn)
        return [ir.If(test, tuple(then), tuple(otherwise), at(written))], after


def _declares(statement: s.Stmt) -> s.Name | None:
    if isinstance(statement, s.Let | s.Roll | s.Pool | s.Pick) or (isinstance(statement, s.Create) and statement.kind):
        return statement.name
    return None
