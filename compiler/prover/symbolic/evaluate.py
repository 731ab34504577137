"""The symbolic meaning of expressions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.aggregates import Total, nameless
from lorelaw.compiler.prover.symbolic.state import Keys, State
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.compiler.prover.symbolic.values import Listed, Maybe, Scalar, Value
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import free_variables, kind_of

Env = Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class Path:
    """For which values of the variables in scope a piece of a rule is reached."""

    variables: tuple[Term, ...] = ()
    reached: Term = t.TRUE

    def under(self, test: Term, variables: Sequence[Term] = ()) -> "Path":
        return Path((*self.variables, *variables), t.both(self.reached, test))


@dataclass(frozen=True, slots=True)
class Declassification:
    """The value of an `openly`."""

    path: Path
    value: Scalar


@dataclass(frozen=True, slots=True)
class Evaluator:
    """Evaluates in `state`. If it has a list of `admissions`, it records each `openly` there."""

    universe: Universe
    state: State
    old: State | None = None
    declassifications: list[Declassification] | None = None
    path: Path = Path()

    def term(self, expr: ir.Expr, env: Env | None = None) -> Term:
        return v.term_of(self.value(expr, env or {}))

    def scalar(self, expr: ir.Expr, env: Env) -> Scalar:
        return v.scalar_of(self.value(expr, env))

    def keys(self, exprs: Sequence[ir.Expr], env: Env) -> Keys:
        return tuple([v.term_of(self.value(expr, env)) for expr in exprs])

    def value(self, expr: ir.Expr, env: Env) -> Value:
        match expr:
            case ir.Var(name):
                return env[name]
            case ir.Read(slot, keys):
                return self.state.read(slot, self.keys(keys, env))
            case ir.Lit():
                return self.universe.literal(expr)
            case ir.Compare(op, left, right):
                return _compare(op, self.scalar(left, env), self.scalar(right, env))
            case ir.Logic():
                return self._logic(expr, env)
            case ir.Not(operand):
                return t.negate(self.term(operand, env))
            case ir.Call(name, args):
                return self._call(self.universe.game.defs[name], [self.value(arg, env) for arg in args])
            case ir.Quant():
                return self._total(expr, env) if expr.op in ("count", "sum") else self._quantify(expr, env)
            case ir.Arith(op, left, right):
                return _arithmetic(op, self.term(left, env), self.term(right, env))
            case ir.Cond(test, then, otherwise):
                holds = self.term(test, env)
                first = self._under(holds).scalar(then, env)
                return v.choose(holds, first, self._under(t.negate(holds)).scalar(otherwise, env))
            case ir.Wrap(operand):
                return v.as_maybe(self.value(operand, env))
            case ir.Unwrap(operand):
                return v.as_maybe(self.value(operand, env)).value
            case ir.Old(operand):
                past = Evaluator(self.universe, self.old or self.state, self.old, self.declassifications, self.path)
                return past.value(operand, env)
            case ir.Ordinal(operand):
                return ordinal(self.term(operand, env))
            case ir.SetOf(items):
                return Listed(tuple((t.TRUE, item) for item in self.keys(items, env)))
            case ir.Member(item, collection):
                return v.includes(self.value(collection, env), self.term(item, env))
            case ir.Sees(viewer, ir.Read(slot, keys)):
                return self.sees(self.term(viewer, env), slot, self.keys(keys, env))
            case ir.SeesEntity(viewer, entity, kind):
                return self.sees_entity(self.term(viewer, env), kind, self.term(entity, env))
            case ir.Openly(operand):
                value = self.scalar(operand, env)
                if self.declassifications is not None:
                    self.declassifications.append(Declassification(self.path, value))
                return value

    def refutation(self, test: ir.Expr, env: Env) -> Term:
        """What can be made true just when `test` is false. It names the culprits by new unknowns: never negate it."""
        match test:
            case ir.Quant("all" | "no" as op, binders, body, where):
                facts, inner = [], dict(env)
                for binder in binders:
                    culprit = t.unknown(self.universe.sort(binder.type))
                    facts.append(self.ranges_over(binder, culprit, inner))
                    inner[binder.name] = culprit
                fails = self.refutation(body, inner) if op == "all" else self.term(body, inner)
                return t.both(*facts, self.term(where or ir.TRUE, inner), fails)
            case ir.Logic("and", operands):
                return t.any_of(self.refutation(each, env) for each in operands)
            case ir.Logic("implies", (premise, conclusion)):
                return t.both(self.term(premise, env), self.refutation(conclusion, env))
            case _:
                return t.negate(self.term(test, env))

    def sees_entity(self, viewer: Term | None, kind: str, entity: Term) -> Term:
        """Whether a viewer, or with None the spectator, sees an entity."""
        granted = self._granted(viewer, self.universe.game.kinds[kind].visible, {ir.SELF: entity})
        return t.both(self.state.exists(kind, entity), granted)

    def sees(self, viewer: Term | None, slot: str, keys: Keys) -> Term:
        """Whether a viewer, or with None the spectator, sees a row."""
        kinds = (kind_of(key.type) for key in self.universe.game.slots[slot].keys)
        entities = [self.sees_entity(viewer, kind, key) for kind, key in zip(kinds, keys, strict=True) if kind]
        return t.both(*entities, self.grants(viewer, slot, keys))

    def grants(self, viewer: Term | None, slot: str, keys: Keys) -> Term:
        """A slot's own condition of visibility, apart from that of its keys."""
        declared = self.universe.game.slots[slot]
        env = {param.name: key for param, key in zip(declared.keys, keys, strict=True)}
        return self._granted(viewer, declared.visible, env)

    def _granted(self, viewer: Term | None, visible: ir.Visibility, env: Mapping[str, Term]) -> Term:
        key = (id(visible), viewer, *env.values())
        if key not in self.state.memo:
            quiet = Evaluator(self.universe, self.state)
            seen = (
                quiet.term(visible.viewer, {**env, ir.VIEWER: viewer}) if viewer else quiet.term(visible.spectator, env)
            )
            self.state.memo[key] = seen
        return v.term_of(self.state.memo[key])

    def ranges_over(self, binder: ir.Binder, item: Term, env: Env) -> Term:
        """Whether `item` is among a binder's values."""
        if binder.within:
            return v.includes(self.value(binder.within, env), item)
        return self.state.exists(binder.type.name, item) if isinstance(binder.type, ir.KindType) else t.TRUE

    def _under(self, test: Term, variables: Sequence[Term] = ()) -> "Evaluator":
        if self.declassifications is None:
            return self
        return Evaluator(self.universe, self.state, self.old, self.declassifications, self.path.under(test, variables))

    def _logic(self, expr: ir.Logic, env: Env) -> Term:
        # Collect the conditions under which evaluation goes on: `or` and `implies` hold unless they all do.
        going_on: list[Term] = []
        evaluator = self
        for index, operand in enumerate(expr.operands):
            holds = evaluator.term(operand, env)
            going_on.append(holds if expr.op == "and" or (expr.op == "implies" and index == 0) else t.negate(holds))
            if going_on[-1] is t.FALSE and self.declassifications is None:
                break
            evaluator = evaluator._under(going_on[-1])
        return t.all_of(going_on) if expr.op == "and" else t.any_of(map(t.negate, going_on))

    def _call(self, definition: ir.Def, args: Sequence[Value]) -> Value:
        key = (definition.name, *args)
        if self.declassifications is None and key in self.state.memo:
            return self.state.memo[key]
        result = self.value(
            definition.body, {each.name: arg for each, arg in zip(definition.params, args, strict=True)}
        )
        if isinstance(result, Term | Maybe):
            self.state.memo[key] = result
        return result

    def _cases(
        self, binders: Sequence[ir.Binder], env: Env, variables: dict[str, Term], guard: Term = t.TRUE
    ) -> Iterator[tuple[Term, Env]]:
        """Each distinct binding with its condition. A binder whose values cannot be listed joins `variables`."""
        if not binders:
            yield guard, env
            return
        binder, sort = binders[0], self.universe.sort(binders[0].type)
        within = self.value(binder.within, env) if binder.within and not sort.values else None
        if isinstance(within, Listed):
            options = [
                (t.both(listed, t.negate(v.includes(Listed(within.items[:index]), item))), item)
                for index, (listed, item) in enumerate(within.items)
            ]
        else:
            items = sort.values or [variables.setdefault(binder.name, t.variable(sort))]
            options = [
                (self._under(guard, [*variables.values()]).ranges_over(binder, each, env), each) for each in items
            ]
        for test, item in options:
            if test is not t.FALSE:
                yield from self._cases(binders[1:], {**env, binder.name: item}, variables, t.both(guard, test))

    def _bodies(self, quant: ir.Quant, env: Env) -> tuple[list[Term], list[tuple[Term, Term]]]:
        """The variables that remain of a quantifier, and the condition and body of each of its cases."""
        variables: dict[str, Term] = {}
        bodies = []
        for guard, inner in self._cases(quant.binders, env, variables):
            bound = list(variables.values())
            if quant.where:
                guard = t.both(guard, self._under(guard, bound).term(quant.where, inner))
            if guard is not t.FALSE:
                bodies.append((guard, self._under(guard, bound).term(quant.body, inner)))
        return list(variables.values()), bodies

    def _quantify(self, quant: ir.Quant, env: Env) -> Term:
        variables, bodies = self._bodies(quant, env)
        if quant.op == "all":
            return t.all_of(t.forall(variables, t.implies(guard, body)) for guard, body in bodies)
        found = t.any_of(t.exists(variables, t.both(guard, body)) for guard, body in bodies)
        return found if quant.op == "some" else t.negate(found)

    def _summand(self, quant: ir.Quant, env: Env) -> tuple[list[Term], Term]:
        variables, bodies = self._bodies(quant, env)
        if quant.op == "count":
            return variables, t.total(t.ite(t.both(guard, body), t.ONE, t.ZERO) for guard, body in bodies)
        return variables, t.total(t.ite(guard, body, t.ZERO) for guard, body in bodies)

    def _total(self, quant: ir.Quant, env: Env) -> Term:
        variables, summand = self._summand(quant, env)
        if not variables:
            return summand
        # The same total in states that agree on what it reads is the same function, of the variables it mentions.
        args: list[Term] = []
        params: list[Term] = []
        generic: dict[str, Value] = {}
        for name in free_variables(quant):
            generic[name] = _generalise(env[name], args, params)
        places = sorted(self.universe.game.reads(quant))
        tables = tuple(state.tables[place] for state in (self.state, self.old) if state for place in places)
        source = nameless(quant)
        key = (source, tables, tuple(map(_shape, generic.values())), tuple(param.sort for param in params))
        if key not in self.universe.totals:
            quiet = Evaluator(self.universe, self.state, self.old)
            self.universe.totals[key] = Total(source, params, *quiet._summand(quant, generic))
        return t.apply(self.universe.totals[key], args)


def _shape(value: Value) -> object:
    """What the parameters that stand for a value do not tell. Two rules may write one total of different types."""
    match value:
        case Term() | Maybe():
            return type(value)
        case Listed(items):
            return len(items)
        case v.Described():
            return value


def _generalise(value: Value, args: list[Term], params: list[Term]) -> Value:
    """A value of the same shape, made of new variables. They join `params`, and what they stand for joins `args`."""

    def param(term: Term) -> Term:
        args.append(term)
        params.append(t.variable(term.sort))
        return params[-1]

    match value:
        case Term():
            return param(value)
        case Maybe(present, inner):
            return Maybe(param(present), param(inner))
        case Listed(items):
            return Listed(tuple((param(listed), param(item)) for listed, item in items))
        case v.Described():
            return value


def ordinal(member: Term) -> Term:
    """The position of a value in its finite sort."""
    position = t.ZERO
    for index, value in enumerate(member.sort.values[1:], 1):
        position = t.ite(t.equal(member, value), t.integer(index), position)
    return position


def _compare(op: ir.CompareOp, left: Scalar, right: Scalar) -> Term:
    match op:
        case "==":
            return v.same(left, right)
        case "!=":
            return t.negate(v.same(left, right))
        case "<":
            return t.less(v.term_of(left), v.term_of(right))
        case "<=":
            return t.at_most(v.term_of(left), v.term_of(right))
        case ">":
            return t.less(v.term_of(right), v.term_of(left))
        case ">=":
            return t.at_most(v.term_of(right), v.term_of(left))


def _arithmetic(op: ir.ArithOp, left: Term, right: Term) -> Term:
    match op:
        case "+":
            return t.total([left, right])
        case "-" | "*":
            return t.arithmetic(op, left, right)
        case "/":
            return t.arithmetic("div", left, right)
        case "%":
            return t.arithmetic("mod", left, right)
        case "min":
            return t.ite(t.at_most(left, right), left, right)
        case "max":
            return t.ite(t.at_most(left, right), right, left)
