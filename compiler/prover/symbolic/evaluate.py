"""Symbolic evaluation of expressions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.structure import abbreviation, structure
from lorelaw.compiler.prover.smt.terms import Defined, Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.aggregates import Total, nameless
from lorelaw.compiler.prover.symbolic.products import product
from lorelaw.compiler.prover.symbolic.state import Keys, State
from lorelaw.compiler.prover.symbolic.universe import LONGEST_RANGE, Universe, integers, ordinal
from lorelaw.compiler.prover.symbolic.values import Listed, Maybe, Scalar, Value
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import free_variables, kind_of

Env = Mapping[str, Value]

_FEW = 12
"""The most integers of a constant range for which a quantifier is written out."""
_SUMMED = 100
"""The same for a sum or a count, of which less is known when it is not written out."""
_MOST_LISTED = 2000
"""The same in a finite universe."""


@dataclass(frozen=True, slots=True)
class Path:
    """For which values of the variables in scope a piece of a rule is reached."""

    variables: tuple[Term, ...] = ()
    reached: Term = t.TRUE
    passes: tuple[tuple[ir.PlainType, Term], ...] = ()
    """The type and the value of each binder of the sequential loops around it."""

    def under(self, test: Term, variables: Sequence[Term] = ()) -> "Path":
        return Path((*self.variables, *variables), t.both(self.reached, test), self.passes)

    def renaming(self, target: "Path") -> dict[Term, Term]:
        """From this path's variables to those of the same piece in another run."""
        return dict(zip(self.variables, target.variables, strict=True))

    def in_pass_of(self, other: "Path") -> Term:
        """That the same piece in another run has the same bindings of sequential loops."""
        return t.all_of(t.equal(mine, theirs) for (_, mine), (_, theirs) in zip(self.passes, other.passes, strict=True))


@dataclass(frozen=True, slots=True)
class Declassification:
    """The value of an `openly`."""

    path: Path
    value: Scalar


@dataclass(frozen=True, slots=True)
class Binding:
    """Values for some binders, the `test` that they are among the candidates, and the `rank` that orders them."""

    test: Term
    env: Env
    rank: Keys


@dataclass(frozen=True, slots=True)
class Evaluator:
    """Evaluates in `state`. If it has a list of `declassifications`, it records each `openly` there."""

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
            case ir.Arith(_, left, right):
                return _arithmetic(self.universe, expr, self.term(left, env), self.term(right, env))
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
                value = self.named(operand, value) if isinstance(value, Term) and value.sort is t.BOOL else value
                if self.declassifications is not None:
                    self.declassifications.append(Declassification(self.path, value))
                return value
            case ir.First():
                return self._first(expr, env)
            case ir.Filter(binder, test):
                (each,), member = self.any_binding([binder], test, None, env)
                return v.Described(lambda other: t.substitute(member.test, {each: other}), each.sort)
            case ir.Range(low, high):
                return v.Interval(self.term(low, env), self.term(high, env))
            case ir.Otherwise(left, right):
                held = v.as_maybe(self.value(left, env))
                return v.choose(held.present, held.value, self._under(t.negate(held.present)).scalar(right, env))
            case ir.Abs(operand):
                number = self.term(operand, env)
                return t.ite(t.at_most(t.ZERO, number), number, t.arithmetic("-", t.ZERO, number))
            case ir.Attribute(operand, enum, name):
                return self._attribute(self.term(operand, env), dict(self.universe.game.enums[enum].attributes)[name])
            case ir.Drawn(source, key):
                drawn = env[source.name]
                assert isinstance(drawn, v.Indexed)
                return drawn.at(self.term(key, env))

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
            test, scope = (visible.viewer, {**env, ir.VIEWER: viewer}) if viewer else (visible.spectator, env)
            quiet = Evaluator(self.universe, self.state)
            named = not self.universe.finite and self.universe.game.searches(test)
            self.state.memo[key] = quiet._abbreviated(test, scope) if named else quiet.term(test, scope)
        return v.term_of(self.state.memo[key])

    def _abbreviated(self, test: ir.Expr, env: Mapping[str, Term]) -> Term:
        """A condition such as a line of sight, by a name that is the same in states that agree on what it reads."""
        names = list(free_variables(test))
        if id(test) not in self.state.abbreviations:
            params = [t.variable(env[name].sort) for name in names]
            body = self.term(test, dict(zip(names, params, strict=True)))
            self.state.abbreviations[id(test)] = abbreviation(self.universe.totals, params, body)
        symbol = self.state.abbreviations[id(test)]
        return t.apply(symbol, [env[name] for name in names]) if symbol else self.term(test, env)

    def named(self, test: ir.Expr, holds: Term) -> Term:
        """In a proof of secrecy, an abbreviation of a test that searches among entities. Its meaning seldom matters."""
        universe = self.universe
        if self.declassifications is None or universe.finite or holds.op == "value" or not universe.game.searches(test):
            return holds
        params = t.free_variables([holds])
        symbol = abbreviation(universe.totals, params, holds)
        return t.apply(symbol, params) if symbol else holds

    def ranges_over(self, binder: ir.Binder, item: Term, env: Env) -> Term:
        """Whether `item` is among a binder's values."""
        if binder.within:
            return v.includes(self.value(binder.within, env), item)
        return self.state.exists(binder.type.name, item) if isinstance(binder.type, ir.KindType) else t.TRUE

    def any_binding(
        self, binders: Sequence[ir.Binder], where: ir.Expr | None, order: ir.Expr | None, env: Env, ranked: bool = False
    ) -> tuple[Keys, Binding]:
        """A variable for each binder, and the binding to those. Only if it is `ranked` does its rank break ties."""
        inner, variables, test = dict(env), list[Term](), t.TRUE
        for binder in binders:
            within = self._under(test, variables).value(binder.within, inner) if binder.within else None
            item = t.variable(self.universe.sort(binder.type), self._finite_cases(within))
            test = t.both(test, v.includes(within, item) if within else self.ranges_over(binder, item, inner))
            inner[binder.name] = item
            variables.append(item)
        test = t.both(test, self._under(test, variables).term(where or ir.TRUE, inner))
        rank = [self._under(test, variables).term(order, inner)] if order else []
        return tuple(variables), Binding(test, inner, (*rank, *self._positions(binders if ranked else (), inner)))

    def every_binding(
        self, binders: Sequence[ir.Binder], where: ir.Expr | None, order: ir.Expr | None, env: Env, most: int
    ) -> list[Binding] | None:
        """The bindings, if there are at most `most` and they can be listed. Those of equal rank are in order."""
        variables: dict[str, Term] = {}
        quiet = Evaluator(self.universe, self.state, self.old)
        if len(list(islice(quiet._cases(binders, env, variables, most), most + 1))) > most or variables:
            return None
        in_order = all(self.universe.sort(each.type).values or isinstance(each.within, ir.Range) for each in binders)
        found = []
        for guard, inner in self._cases(binders, env, variables, most):
            test = t.both(guard, self._under(guard).term(where or ir.TRUE, inner))
            rank = [self._under(test).term(order, inner)] if order else []
            found.append(Binding(test, inner, (*rank, *self._positions(() if in_order else binders, inner))))
        return [each for each in found if each.test is not t.FALSE]

    def _positions(self, binders: Sequence[ir.Binder], env: Env) -> list[Term]:
        return [self.universe.position(binder.type, v.term_of(env[binder.name])) for binder in binders]

    def _finite_cases(self, within: Value | None) -> Sequence[Term]:
        """In a finite universe, the integers that a set may hold, so that no quantifier is left in a search."""
        if not self.universe.finite or not isinstance(within, v.Interval | Listed):
            return ()
        listed = self._listed(within, _MOST_LISTED) if isinstance(within, v.Interval) else within
        items = [item for _, item in listed.items] if listed else []
        return () if any(item.free or item.sort is not t.INT for item in items) else items

    def _listed(self, span: v.Interval, most: int) -> Listed | None:
        """An interval as a list. A finite universe cuts a long one short; a replay shows if that mattered."""
        if span.low.number is not None and span.high.number is not None:
            items = integers(span, _MOST_LISTED if self.universe.finite else most)
            empty = span.low.number > span.high.number
            return Listed(tuple((t.TRUE, item) for item in items)) if items or empty else None
        if not self.universe.finite:
            return None
        self.universe.cuts_ranges = True
        items = [t.total([span.low, t.integer(offset)]) for offset in range(LONGEST_RANGE)]
        return Listed(tuple((t.at_most(item, span.high), item) for item in items))

    def _first(self, first: ir.First, env: Env) -> Maybe:
        most = _MOST_LISTED if self.universe.finite else _FEW
        listed = self.every_binding(first.binders, first.where, first.order, env, most)
        if listed is None:
            return self._least_witness(first, env)
        best = v.as_maybe(self.universe.literal(ir.Lit(None, first.type)))
        rank = listed[0].rank if listed else ()
        for each in listed:
            better = t.both(each.test, t.either(t.negate(best.present), t.precedes(each.rank, rank)))
            value = self._under(each.test).term(first.value, each.env)
            best = Maybe(t.either(best.present, each.test), t.ite(better, value, best.value))
            rank = tuple(t.ite(better, new, known) for new, known in zip(each.rank, rank, strict=True))
        return best

    def _least_witness(self, first: ir.First, env: Env) -> Maybe:
        """Skolem functions name the first binding. They exist because every domain is finite.

        Equal definitions share their functions, so the two runs of a proof of secrecy agree on a public `first`.
        """
        ties_matter = first.order not in (first.value, ir.Arith("-", ir.Lit(0, ir.INT), first.value))
        variables, each = self.any_binding(first.binders, first.where, first.order, env, ties_matter)
        value = self._under(each.test, variables).term(first.value, each.env)
        params = t.free_variables([each.test, *each.rank], variables)
        key = (len(variables), len(params), structure([*variables, *params, each.test, *each.rank]))
        fresh = [Defined([param.sort for param in params], variable.sort) for variable in variables]
        symbols = [self.universe.totals.setdefault((key, index), symbol) for index, symbol in enumerate(fresh)]
        chosen = {variable: t.apply(symbol, params) for variable, symbol in zip(variables, symbols, strict=True)}
        present, rank = t.substitute(each.test, chosen), [t.substitute(part, chosen) for part in each.rank]
        is_least = t.forall(variables, t.implies(each.test, t.both(present, t.negate(t.precedes(each.rank, rank)))))
        axioms = [t.forall(params, is_least)]
        for symbol in fresh:
            symbol.axioms = axioms
        return Maybe(present, t.substitute(value, chosen))

    def _attribute(self, member: Term, values: Sequence[ir.Lit]) -> Scalar:
        result = self.universe.literal(values[-1])
        for each, value in zip(member.sort.values, values[:-1], strict=False):
            result = v.choose(t.equal(member, each), self.universe.literal(value), result)
        return result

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
        self, binders: Sequence[ir.Binder], env: Env, variables: dict[str, Term], most: int, guard: Term = t.TRUE
    ) -> Iterator[tuple[Term, Env]]:
        """Each distinct binding with its condition. A binder whose values are not listed joins `variables`.

        A range is listed if it is constant and has at most `most` integers.
        """
        if not binders:
            yield guard, env
            return
        binder, sort = binders[0], self.universe.sort(binders[0].type)
        reached = self._under(guard, [*variables.values()])
        within = reached.value(binder.within, env) if binder.within and not sort.values else None
        if isinstance(within, v.Interval) and (listed := self._listed(within, most)):
            options = list(listed.items)
        elif isinstance(within, Listed):
            options = [
                (t.both(present, t.negate(v.includes(Listed(within.items[:index]), item))), item)
                for index, (present, item) in enumerate(within.items)
            ]
        else:
            items = sort.values or [variables.setdefault(binder.name, t.variable(sort))]
            options = [
                (self._under(guard, [*variables.values()]).ranges_over(binder, each, env), each) for each in items
            ]
        for test, item in options:
            if test is not t.FALSE:
                yield from self._cases(binders[1:], {**env, binder.name: item}, variables, most, t.both(guard, test))

    def _bodies(self, quant: ir.Quant, env: Env) -> tuple[list[Term], list[tuple[Term, Term]]]:
        """The variables that remain of a quantifier, and the condition and body of each of its cases."""
        variables: dict[str, Term] = {}
        cases, adds = [], quant.op in ("count", "sum")
        for guard, inner in self._cases(quant.binders, env, variables, _SUMMED if adds else _FEW):
            bound = list(variables.values())
            if quant.where:
                guard = t.both(guard, self._under(guard, bound).term(quant.where, inner))
            if guard is not t.FALSE:
                cases.append((guard, self._under(guard, bound).term(quant.body, inner), inner))

        # A range may be listed in one case and not in another. Such a case is added once, not for every integer.
        def once(inner: Env) -> Iterator[Term]:
            return (t.equal(each, t.ZERO) for name, each in variables.items() if adds and inner[name] is not each)

        return list(variables.values()), [(t.both(guard, *once(inner)), body) for guard, body, inner in cases]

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
        (binder, *others), everything = quant.binders, (quant.op, quant.body, quant.where) == ("count", ir.TRUE, None)
        if everything and binder.within and not others:
            domain = Evaluator(self.universe, self.state, self.old).value(binder.within, env)
            if isinstance(domain, v.Interval):
                return domain.size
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
        key = (source, tables, tuple(_shape(env[name]) for name in generic), tuple(param.sort for param in params))
        if key not in self.universe.totals:
            quiet = Evaluator(self.universe, self.state, self.old)
            span = quiet.value(binder.within, generic) if binder.within and not others else None
            total = Total(source, params, *quiet._summand(quant, generic))
            total.span = span if isinstance(span, v.Interval) else None
            faces = (limit for name in generic if isinstance(pool := env[name], v.Indexed) for limit in pool.limits)
            total.limits = [1] if total.is_count else [*faces, *self.universe.game.limits(quant.body)]
            # So is the same total in states that were written alike, as in the two runs of a proof of secrecy.
            same = (source, len(params), len(total.variables), structure([*params, *total.variables, total.summand]))
            self.universe.totals[key] = total if span else self.universe.totals.setdefault(same, total)
        return t.apply(self.universe.totals[key], args)


def _shape(value: Value) -> object:
    """What the parameters that stand for a value do not tell. Two rules may write one total of different types."""
    match value:
        case Term() | Maybe() | v.Interval():
            return type(value)
        case Listed(items):
            return len(items)
        case v.Described() | v.Indexed():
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
        case v.Interval(low, high):
            return v.Interval(param(low), param(high))
        case v.Described(function, sort) | v.Indexed(function, sort):
            key = t.variable(sort)
            body = function(key)
            renamed = {each: param(each) for each in t.free_variables([body], [key])}
            return type(value)(lambda item: t.substitute(body, {**renamed, key: item}), sort) if renamed else value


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


def _arithmetic(universe: Universe, expr: ir.Arith, left: Term, right: Term) -> Term:
    match expr.op:
        case "+":
            return t.total([left, right])
        case "-":
            return t.arithmetic("-", left, right)
        case "*" | "/" | "%":
            return product(universe, expr, left, right)
        case "min":
            return t.least(left, right)
        case "max":
            return t.greatest(left, right)
