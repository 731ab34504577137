"""A rule's preconditions, staged so that a backtracking search can test them while it chooses the arguments."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.effects import write_set
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir_walk import conjoined, descend, free_variables, rewrite
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import OLD, Env, Evaluator, State, Value


class Check(NamedTuple):
    """A condition to test or, if it has a `name`, a value that later checks need."""

    name: str | None
    value: Evaluator
    reads: frozenset[str]

    @property
    def is_about_a_pick(self) -> bool:
        """Whether it works out if a `pick` has any candidate."""
        return _found("") in (self.name or "")


class Guards(NamedTuple):
    """Conditions without which a rule is sure to be refused. `stages[n]` needs only the first `n` parameters."""

    params: tuple[ir.Param, ...]
    stages: tuple[tuple[Check, ...], ...]
    names: tuple[str, ...]
    """The parameters in order of declaration. `params` is in the order in which they are chosen."""

    def solutions(
        self,
        state: State,
        env: Env,
        choices: Callable[[ir.Param], Iterable[Value]],
        failed: Callable[[int, Check], None] = lambda depth, check: None,
    ) -> Iterator[dict[str, Value]]:
        """The arguments among `choices` that pass. `failed` is called with the depth of each dead end."""
        env[OLD] = state
        if not self._passes(0, state, env, failed):
            return
        if not self.params:
            yield {}
        pending = [iter(choices(param)) for param in self.params[:1]]
        while depth := len(pending):
            for choice in pending[-1]:
                env[self.params[depth - 1].name] = choice
                if not self._passes(depth, state, env, failed):
                    continue
                if depth < len(self.params):
                    pending.append(iter(choices(self.params[depth])))
                    break
                yield {name: env[name] for name in self.names}
            else:
                pending.pop()

    def _passes(self, depth: int, state: State, env: Env, failed: Callable[[int, Check], None]) -> bool:
        for check in self.stages[depth]:
            try:
                value = check.value(state, env)
            except LorelawError:  # The rule would meet the same limit, unless it were refused sooner.
                return False
            if check.name:
                env[check.name] = value
            elif not value:
                failed(depth, check)
                return False
        return True


def rule_guards(program: Program, rule: ir.Rule) -> Guards:
    """The guards of a rule. Its actor, if it has one, must already be in the environment."""
    if isinstance(rule, ir.Reaction):
        return _schedule(program, rule.params, [ir.Require(rule.test, "", ir.Message((), ""), rule.at)])
    return _schedule(program, rule.params, rule.body)


def opening_guards(program: Program, rules: ir.Rules) -> Guards:
    """The guards on a turn's envelope, as far as its first hook decides them."""
    first = next((hook for hook in rules.hooks if hook.phase == "turn_start"), None)
    return _schedule(program, tuple(program.envelope.values()), first.body if first else ())


def _schedule(program: Program, params: Sequence[ir.Param], body: Sequence[ir.Stmt]) -> Guards:
    collector = _Collector(program)
    collector.block(body, (), {name: name for name in (ir.ACTOR, *(param.name for param in params))})
    by_name = {param.name: param for param in params}
    mentioned = [name for _, expr in collector.found for name in free_variables(expr) if name in by_name]
    order = list(dict.fromkeys([*mentioned, *by_name]))
    ready = {ir.ACTOR: 0} | {name: depth for depth, name in enumerate(order, start=1)}
    reads: dict[str, frozenset[str]] = {}
    stages: list[list[Check]] = [[] for _ in range(len(order) + 1)]
    deepest = 0
    for name, expr in collector.found:
        variables = free_variables(expr)
        depth = max((ready[variable] for variable in variables), default=0)
        deepest = max(deepest, depth)
        if _unwraps(expr):
            depth = deepest  # It relies on an earlier test having ruled out `none`.
        places = program.reads(expr).union(*(reads.get(variable, ()) for variable in variables))
        stages[depth].append(Check(name, program.compile(expr), places))
        if name:
            ready[name], reads[name] = depth, places
    return Guards(tuple(by_name[name] for name in order), tuple(map(tuple, stages)), tuple(by_name))


def _unwraps(expr: ir.Expr) -> bool:
    return any(isinstance(node, ir.Unwrap) for node in descend(expr))


class _Collector:
    """Gathers the `require`s and `let`s that have the same value before the rule runs as where they stand.

    A failed `Bound` breaks a claim, which a search must find. So a later `require` counts only if the bound holds.
    """

    def __init__(self, program: Program) -> None:
        self.found: list[tuple[str | None, ir.Expr]] = []
        self._program = program
        self._written: set[str] = set()
        self._bounds: list[ir.Expr] = []
        """The bounds so far. One that cannot be tested in advance is `FALSE`."""
        self._skipped = False
        self._serials = count()

    def block(self, statements: Sequence[ir.Stmt], path: tuple[ir.Expr, ...], outer: Mapping[str, str]) -> None:
        """`path` has the conditions of the enclosing branches, and `outer` the new name of each known variable."""
        names = dict(outer)
        for statement in statements:
            match statement:
                case ir.Require(test):
                    for part in conjoined(test):
                        self._require(part, path, names)
                case ir.Bound(test):
                    self._bounds.append(_under(path, self._usable(test, names) or ir.FALSE, ir.TRUE))
                case ir.Let(name, value, mutable=False):
                    self._let(name, value, path, names)
                case ir.Pick(name, binder, _, where, weight, count=None):
                    positive = ir.Compare(">", weight, ir.Lit(0, ir.INT)) if weight else ir.TRUE
                    self._let(_found(name), ir.Quant("some", (binder,), positive, where), path, names)
                case ir.If(ir.TRUE, then):
                    self.block(then, path, names)
                case ir.If(test, then, otherwise) if known := self._usable(test, names):
                    self.block(then, (*path, known), names)
                    self.block(otherwise, (*path, ir.Not(known)), names)
                case _:
                    kinds = {type(node) for node in descend(statement)}
                    if ir.Bound in kinds:
                        self._bounds.append(_under(path, ir.FALSE, ir.TRUE))
                    if ir.Require in kinds and isinstance(statement, ir.For):
                        self._require(_loop_precondition([statement]), path, names)
                    self._written |= write_set([statement], new_fields=True)
                    self._skipped |= ir.Require in kinds

    def _require(self, test: ir.Expr, path: tuple[ir.Expr, ...], names: Mapping[str, str]) -> None:
        if known := self._usable(test, names):
            self.found.append((None, _under((*self._bounds, *path), known, ir.TRUE)))

    def _let(self, name: str, value: ir.Expr, path: tuple[ir.Expr, ...], names: dict[str, str]) -> None:
        if known := self._usable(value, names):
            names[name] = f"{name}#{next(self._serials)}"
            self.found.append((names[name], _under(path, known, ir.FALSE)))

    def _usable(self, expr: ir.Expr, names: Mapping[str, str]) -> ir.Expr | None:
        """`expr` with its variables renamed, if it can be evaluated before the rule runs."""

        def without_picks(node: ir.Node) -> ir.Node:
            match node:
                case ir.Compare(op, ir.Var(name), ir.Lit(None)) if _found(name) in names:
                    return ir.Var(_found(name)) if op == "!=" else ir.Not(ir.Var(_found(name)))
                case _:
                    return node

        expr = rewrite(expr, without_picks)
        free = set(free_variables(expr))
        if free - names.keys() or self._program.reads(expr) & self._written or (self._skipped and _unwraps(expr)):
            self._skipped = True
            return None
        return rewrite(expr, lambda n: ir.Var(names[n.name]) if isinstance(n, ir.Var) and n.name in free else n)


def _found(pick: str) -> str:
    """The variable that says whether a `pick` has any candidate, which does not depend on chance."""
    return f"{pick}#found"


def _loop_precondition(statements: Sequence[ir.Stmt]) -> ir.Expr:
    """A condition that the `require`s of a parallel loop imply. They all read the state before the loop."""
    parts: list[ir.Expr] = []
    for statement in statements:
        match statement:
            case ir.Require(test):
                parts.append(test)
            case ir.If(test, then, otherwise):
                parts.append(ir.Cond(test, _loop_precondition(then), _loop_precondition(otherwise)))
            case ir.For(binders, where, body):
                parts.append(ir.Quant("all", binders, _loop_precondition(body), where))
            case ir.Let() | ir.Roll() | ir.Dice() | ir.Pick() | ir.Shuffle():
                break
            case _:
                continue
        if any(isinstance(node, ir.Let | ir.Chance) for node in descend(statement)):
            break  # What follows may rely on a `require` that was left out.
    return ir.Logic("and", tuple(parts))


def _under(path: tuple[ir.Expr, ...], expr: ir.Expr, elsewhere: ir.Expr) -> ir.Expr:
    return ir.Cond(ir.Logic("and", path), expr, elsewhere) if path else expr
