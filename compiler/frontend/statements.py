"""Checks and lowers statements, inlining actions, and follows what each one leaves known."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

from msgspec.structs import replace

from lorelaw.compiler.frontend import folding, names
from lorelaw.compiler.frontend.expressions import bind, check, check_arity, check_within, coerce, infer, message, single
from lorelaw.compiler.frontend.flow import Loop, Path, RollTaint, Write
from lorelaw.compiler.frontend.reads import Reads, as_old
from lorelaw.compiler.frontend.scope import Local, Scope
from lorelaw.compiler.frontend.signatures import bounds, resolve_type
from lorelaw.compiler.frontend.symbols import Symbols, at, typed
from lorelaw.compiler.frontend.targets import audience, creation_values, place, uncovered
from lorelaw.compiler.frontend.types import unbounded
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.type_formats import describe
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, CompileError, Span, mistake

MAX_STATEMENTS = 2_000
MAX_INLINED = 100_000
MAX_NESTING = 100

Lowered = tuple[list[ir.Stmt], Scope]


class Body:
    """Lowers the statements of one rule, in order."""

    def __init__(self, game: Symbols, reads: Reads) -> None:
        self._game, self._reads = game, reads
        self._roll_taint = RollTaint(reads)
        self._statements = 0
        self._fact_reads = cache(lambda fact: reads.of(fact).state)

    def block(self, statements: Iterable[s.Stmt], scope: Scope, path: Path) -> Lowered:
        """The statements, and the scope after the last, with the variables that they declare."""
        lowered: list[ir.Stmt] = []
        for statement in statements:
            self._statements += 1
            if self._statements > MAX_STATEMENTS:
                self._game.note(self._too_large((scope.call or statement).span))
                return lowered, replace(scope, unborn=frozenset())
            self._game.inlined += scope.call is not None
            try:
                result, scope = self._statement(statement, scope, path)
                lowered.append(result)
            except CompileError as error:
                self._game.note(error)
                name = _declares(statement)
                scope = scope.declare(name, None) if name else _as_if_created(statement, scope)
        return lowered, scope

    def _statement(self, statement: s.Stmt, scope: Scope, path: Path) -> tuple[ir.Stmt, Scope]:
        match statement:
            case s.Require():
                return self._require(statement, scope, path)
            case s.Let():
                return self._let(statement, scope, path)
            case s.Roll(_, name, range, secret):
                roll = ir.Roll(scope.names.take(name.text), *bounds(range, scope), at(statement), secret)
                self._roll_taint.bind(roll.name, name)
                return roll, scope.declare(name, Local(ir.Var(roll.name), ir.INT, statement))
            case s.Assign():
                return self._assign(statement, scope, path)
            case s.If():
                return self._if(statement, scope, path)
            case s.For():
                return self._for(statement, scope, path)
            case s.Create():
                return self._create(statement, scope, path)
            case s.Call():
                return self._perform(statement, scope, path)
            case s.Reveal(_, value, to):
                told = audience(to, scope)
                return ir.Reveal(single(value, scope).value, told, self._game.text(value), at(statement)), scope
            case s.Uncover(_, target):
                return ir.Uncover(uncovered(target, self._game), at(statement)), scope

    def _roll_in(self, path: Path, *values: ir.Expr | None) -> s.Name | None:
        return self._roll_taint.roll_in(values, path.loop.roll_taint if path.loop else None)

    def _require(self, written: s.Require, scope: Scope, path: Path) -> tuple[ir.Stmt, Scope]:
        test = check(written.test, scope, ir.BOOL)
        said = message(written.message, scope.assuming(test, holds=False))
        holes = (part.value for part in said.parts if isinstance(part, ir.Hole))
        head = s.Node(written.span.to(written.test.span))
        if path.refuses:
            text = f"{path.refuses} cannot `require`: nobody proposed it, so there is nothing to refuse."
            self._game.note(scope.misplaced(Code.CANNOT_REFUSE, head, text, "Put the statements under an `if`."))
        elif roll := path.roll or self._roll_in(path, test, *holes):
            text = f"A `require` cannot depend on the roll `{roll.text}`: a refusal would let the caller roll again."
            help = "Move it before the roll, or make failure an outcome with `if`."
            self._game.note(scope.misplaced(Code.REFUSAL_AFTER_ROLL, head, text, help))
        return ir.Require(test, written.code.text, said, at(written)), scope.assuming(test)

    def _let(self, written: s.Let, scope: Scope, path: Path) -> tuple[ir.Stmt, Scope]:
        if written.type:
            declared = resolve_type(self._game, written.type)
            value, type = check_within(written.value, scope, declared), unbounded(declared)
        else:
            value, type = infer(written.value, scope)
        name = scope.names.take(written.name.text)
        self._roll_taint.bind(name, self._roll_in(path, value))
        return ir.Let(name, value, at(written)), scope.declare(written.name, Local(ir.Var(name), type, written))

    def _assign(self, written: s.Assign, scope: Scope, path: Path) -> tuple[ir.Stmt, Scope]:
        target, current = place(written.place, scope)
        type = self._game.slots[target.slot].type
        if written.op == "=":
            value = check(written.value, scope, type)
        else:
            if not isinstance(plain(type), ir.IntType):
                text = f"`{written.op}` works on numbers, but {self._game.quote(written.place)} is {describe(type)}."
                raise mistake(Code.TYPE_MISMATCH, written.place.span, text, "Set it with `=`.")
            before = coerce(current, ir.INT, written.place, scope)
            value = ir.Arith("+" if written.op == "+=" else "-", before, check(written.value, scope, ir.INT))
            value = ir.Wrap(value) if isinstance(type, ir.OptionalType) else value
        roll = path.roll or self._roll_in(path, value, *target.keys)
        if not target.keys and not path.branches:
            self._roll_taint.state.pop(target.slot, None)
        self._roll_taint.write(target.slot, roll)
        if path.loop:
            self._write_in_loop(Write(target, path.branches, written), scope, path.loop)
        return ir.Assign(target, value, at(written)), scope if path.loop else self._forget(scope, [target.slot])

    def _write_in_loop(self, write: Write, scope: Scope, loop: Loop) -> None:
        game, target = self._game, write.written.place
        earlier = loop.writes.setdefault(write.place.slot, [])
        for lowered, name in loop.variables:
            if ir.Var(lowered) not in write.place.keys:
                text = f"Each round of the loop must write a place of its own, but this is not keyed by `{name.text}`."
                help = (
                    f"Write to a field of `{name.text}`, or a row with `{name.text}` as a key. "
                    "For a total or a test, use `sum`, `count` or `some` outside the loop."
                )
                raise scope.misplaced(Code.LOOP_WRITE, target, text, help)
        if write.written.op != "=" and (first := next(filter(write.may_meet, earlier), None)):
            text = f"`{write.written.op}` would lose what this loop already wrote at {first.written.span}."
            help = "Every read in a loop sees the state before it. Join the two into one write, or use a second loop."
            game.note(scope.misplaced(Code.LOOP_WRITE, target, text, help))
        earlier.append(write)

    def _forget(self, scope: Scope, changed: Collection[str]) -> Scope:
        ended = [fact for fact in scope.known if not self._fact_reads(fact).isdisjoint(changed)]
        return replace(scope, known=scope.known.difference(ended)) if ended else scope

    def _if(self, written: s.If, scope: Scope, path: Path) -> tuple[ir.Stmt, Scope]:
        test = check(written.test, scope, ir.BOOL)
        roll, branch, before = self._roll_in(path, test), self._statements, dict(self._roll_taint.state)
        then, left = self.block(written.then, scope.assuming(test), path.under(roll, (branch, True)))
        touched, self._roll_taint.state = self._roll_taint.state, before
        other = path.under(roll, (branch, False))
        if [type(each) for each in written.otherwise] == [s.If]:  # An `else if` is no deeper than its `if`.
            other = replace(other, depth=path.depth)
        otherwise, right = self.block(written.otherwise, scope.assuming(test, holds=False), other)
        self._roll_taint.state.update(touched)
        for name, local in scope.variables.items() if left.unborn != right.unborn else ():
            if local and isinstance(local.value, ir.Var) and local.value.name in left.unborn ^ right.unborn:
                text = f"`{name}` is created on only one side of this `if`."
                help = "Create it on both sides or before the `if`, or turn the test into a `require`."
                self._game.report(Code.CREATION, written.span.to(written.test.span), text, help)
        after = replace(scope, known=left.known & right.known, unborn=left.unborn & right.unborn)
        return ir.If(test, tuple(then), tuple(otherwise), at(written)), after

    def _for(self, written: s.For, scope: Scope, path: Path) -> tuple[ir.Stmt, Scope]:
        binders, inner = bind(written.binders, scope, lasting=True)
        where = check(written.where, inner, ir.BOOL) if written.where else None
        domains = ir.Quant("some", binders, where or ir.TRUE)
        loop = path.loop or Loop((), dict(self._roll_taint.state), {})
        own = ((binder.name, each.name) for binder, each in zip(binders, written.binders, strict=True))
        within = replace(
            path.under(self._roll_in(path, domains)), loop=replace(loop, variables=(*loop.variables, *own))
        )
        body, last = self.block(written.body, inner.assuming(where) if where else inner, within)
        after = replace(scope, unborn=last.unborn)
        after = after if path.loop else self._forget(after, loop.writes)
        return ir.For(binders, where, tuple(body), at(written)), after

    def _create(self, written: s.Create, scope: Scope, path: Path) -> tuple[ir.Stmt, Scope]:
        game = self._game
        if written.kind:
            kind = game.find(game.kinds, written.kind, "kind", "`new` makes an entity of a `kind`.").name.text
            name = scope.names.take(written.name.text)
            after = scope.declare(written.name, Local(ir.Var(name), ir.KindType(kind), written))
        else:
            name, kind = _unborn(written.name, scope)
            after = replace(scope, unborn=scope.unborn - {name})
        if path.loop:
            head = s.Node(written.span.to(written.name.span))
            help = (
                "Create it before the loop. To make one for each of many, use a reaction: `when … { let x = new … }`."
            )
            raise scope.misplaced(Code.CREATION, head, "An entity cannot be created in a loop.", help)
        fields = creation_values(written, kind, scope)
        for slot, value in fields:
            roll = path.roll or self._roll_in(path, value)
            self._roll_taint.write(slot, roll)
            if game.slots[slot].default is None:  # Then `old` gives the value that it was created with.
                self._roll_taint.write(as_old(slot), roll)
        if written.kind:
            self._roll_taint.write(kind, path.roll)
        else:  # it exists either way, but which of its fields keep their defaults is up to the branch
            for field in game.fields[kind]:
                self._roll_taint.write(f"{kind}.{field}", path.roll)
        return ir.Create(name, kind, fields, at(written), written.kind is not None), self._forget(after, [kind])

    def _perform(self, call: s.Call, scope: Scope, path: Path) -> tuple[ir.Stmt, Scope]:
        action = _action(call, scope)
        params = typed(self._game.action_params, call.name.text)
        check_arity(call, params, scope)
        if self._game.inlined > MAX_INLINED or path.depth >= MAX_NESTING:
            raise self._too_large((scope.call or call).span)
        lets, variables = self._pass(call, action, params, scope, path)
        inner = replace(scope, variables=variables, call=scope.call or call)
        body, last = self.block(action.body, inner, path.under(None))
        return ir.If(ir.TRUE, (*lets, *body), (), at(call)), replace(scope, known=last.known, unborn=last.unborn)

    def _pass(
        self, call: s.Call, action: s.Action, params: Sequence[ir.Param], scope: Scope, path: Path
    ) -> tuple[list[ir.Stmt], dict[str, Local | None]]:
        """An action's variables. Arguments are worked out once, before its first statement."""
        lets: list[ir.Stmt] = []
        actor = scope.variables.get(ir.ACTOR)
        variables: dict[str, Local | None] = {ir.ACTOR: actor} if actor and actor.declared is None else {}
        with self._game.flawless():
            for index, (written, param) in enumerate(zip(action.params, params, strict=True)):
                if index >= len(call.args):
                    value = folding.as_expression(param.default or ir.FALSE)
                elif param.new:
                    value = _unborn_argument(call.args[index], param, scope)
                else:
                    value = check_within(call.args[index], scope, param.type)
                if not isinstance(value, ir.Var | ir.Lit) or (isinstance(value, ir.Lit) and value.value is None):
                    name = scope.names.take(param.name)
                    self._roll_taint.bind(name, self._roll_in(path, value))
                    lets.append(ir.Let(name, value, at(call)))
                    value = ir.Var(name)
                variables[written.name.text] = Local(value, unbounded(param.type), written, param.new)
        return lets, variables

    def _too_large(self, span: Span) -> CompileError:
        reported, self._game.overgrown = self._game.overgrown, True
        if reported:
            return CompileError()
        help = (
            f"A rule has at most {MAX_STATEMENTS:,} statements and {MAX_NESTING} levels, and a game's calls of "
            f"actions come to at most {MAX_INLINED:,} terms. Call fewer actions from actions."
        )
        return mistake(Code.TOO_LARGE, span, "This rule is too large, counting the actions that it calls.", help)


def _declares(statement: s.Stmt) -> s.Name | None:
    if isinstance(statement, s.Let | s.Roll) or (isinstance(statement, s.Create) and statement.kind):
        return statement.name
    return None


def _as_if_created(statement: s.Stmt, scope: Scope) -> Scope:
    """The scope after a statement with a mistake, which may have been meant to create what it names."""
    if not scope.unborn or not isinstance(statement, s.Create | s.Call | s.For):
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


def _unborn_argument(argument: s.Expr, param: ir.Param, scope: Scope) -> ir.Expr:
    if isinstance(argument, s.Name):
        name, kind = _unborn(argument, scope)
        if ir.KindType(kind) == param.type:
            return ir.Var(name)
    text = f"This must be a `new` parameter that is {describe(param.type)}."
    raise mistake(Code.CREATION, argument.span, text, f"The action creates its `{param.name}`.")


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
    otherwise = "To tell someone something, write `reveal … to …`." if name in ("print", "say") else None
    return game.find(game.actions, call.name, "action", otherwise or f"Declare it with `action {name}(…) {{ … }}`.")
