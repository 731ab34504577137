"""The symbolic meaning of one step: an event, a hook or one firing of a reaction."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import combinations
from typing import assert_never

from lorelaw.compiler.prover.dependencies import is_players
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.evaluate import Declassification, Env, Evaluator, Path
from lorelaw.compiler.prover.symbolic.state import Keys, State, SymbolicMap
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.compiler.prover.symbolic.values import Listed, Maybe, Scalar, Value
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import kind_of, plain


class Inputs:
    """All that a step takes from outside the state: arguments, the actor, rolls and spawned ids."""

    def __init__(self, universe: Universe, rule: ir.Rule, given: Env | None = None) -> None:
        self.args = {param.name: (given or {}).get(param.name) or universe.unknown(param.type) for param in rule.params}
        viewer = universe.game.rules.viewer
        self.actor = t.unknown(universe.kinds[viewer.kind]) if viewer and is_players(rule) else None
        self.rolls: dict[str, SymbolicMap] = {}
        """Each die by name, as a function of the loop variables around it."""
        self.spawns: dict[str, Term] = {}
        self.skipped = t.FALSE
        """That the step is not run at all, as a safe word is not if a required argument names no entity."""

    def varying(self, universe: Universe, params: Iterable[ir.Param], rolls: Iterable[ir.Roll]) -> "Inputs":
        """The same inputs for a second run, except that these arguments and rolls are new unknowns."""
        other, redrawn = copy(self), {roll.name for roll in rolls}
        other.args = self.args | {param.name: universe.unknown(param.type) for param in params}
        other.rolls = {name: table for name, table in self.rolls.items() if name not in redrawn}
        return other


@dataclass(frozen=True, slots=True)
class Check:
    """A `require`: `path` reaches the bindings at which it fails, unless an earlier one has failed."""

    require: ir.Require
    path: Path
    holes: tuple[Scalar, ...]
    admitted: int
    """How many uses of `openly` have run by then."""

    @property
    def fails(self) -> Term:
        return t.exists(self.path.variables, self.path.reached)


@dataclass(frozen=True, slots=True)
class Revelation:
    """A `reveal`. An audience of None is everyone."""

    path: Path
    audience: Value | None
    value: Scalar


@dataclass(frozen=True, slots=True)
class Draw:
    """A `roll`."""

    roll: ir.Roll
    path: Path
    value: Term


@dataclass(frozen=True, slots=True)
class Creation:
    """A `create`."""

    create: ir.Create
    entity: Term
    reached: Term
    fields: dict[str, Scalar]


class Run:
    """One step from the state `before`.

    The step happens if it is `offered` (its arguments are fit, and a reaction's condition holds) and it `passes` every
    `require`; then it leads to `after`. With `secrets`, it also records what only secrecy needs.
    """

    def __init__(
        self, universe: Universe, rule: ir.Rule, before: State, inputs: Inputs | None = None, *, secrets: bool = False
    ) -> None:
        self.universe = universe
        self.rule = rule
        self.before = before
        self.inputs = inputs or Inputs(universe, rule)
        self.start = reset(universe, before) if universe.game.resets(rule) else before
        self.after = self.old = self.start
        self.checks: list[Check] = []
        self.revelations: list[Revelation] = []
        self.draws: list[Draw] = []
        self.births: list[Creation] = []
        self.uncovers: list[tuple[str, Term]] = []
        self.declassifications: list[Declassification] | None = [] if secrets else None
        self.points: list[Term] = [value for value in self.inputs.args.values() if isinstance(value, Term)]
        """The entities that the step names or writes to."""
        self.fresh = t.TRUE
        """That spawned ids are unused. Only a finite universe can lack room for them."""
        env = dict(self.inputs.args)
        if self.inputs.actor:
            env[ir.ACTOR] = self.inputs.actor
            self.points.append(self.inputs.actor)
        self.fit = self._fit()
        self.offered = self.fit
        if isinstance(rule, ir.Reaction):
            self.offered = t.both(self.fit, self._evaluator(Path((), self.fit), None).term(rule.test, env))
        self._block(rule.body, env, Path((), self.offered if secrets else t.TRUE), None)
        self.passes = t.negate(t.any_of(check.fails for check in self.checks))
        self.happens = t.both(self.offered, self.fresh, self.passes)

    def refutation(self, test: ir.Expr) -> Term:
        """That a condition is false after this step. It may mention `old`, `actor` and the step's parameters."""
        env = dict(self.inputs.args)
        if viewer := self.universe.game.rules.viewer:
            nobody = ir.Lit(None, ir.OptionalType(ir.KindType(viewer.kind)))
            env[ir.ACTOR] = Maybe(t.TRUE, self.inputs.actor) if self.inputs.actor else self.universe.literal(nobody)
        return Evaluator(self.universe, self.after, self.old).refutation(test, env)

    def recall(self, past: State) -> State:
        """An earlier state as `old` shows it after this step: with the first values of the entities made here."""
        for birth in self.births:
            past = self._furnish(past, birth, present=False)
        return past

    def _fit(self) -> Term:
        game = self.universe.game
        state, actor, viewer = self.start, self.inputs.actor, game.rules.viewer
        evaluator = Evaluator(self.universe, state)

        def admits(param: ir.Param, item: Term) -> Term:
            match plain(param.type):
                case ir.KindType(kind) if param.new:
                    return t.negate(state.exists(kind, item))
                case ir.KindType(kind) if actor and not game.may_be_unseen(self.rule, param):
                    return evaluator.sees_entity(actor, kind, item)
                case ir.KindType(kind):
                    return state.exists(kind, item)
                case ir.IntType(low, high):
                    return _within(low, item, high)
                case _:
                    return t.TRUE

        args = self.inputs.args
        facts = [self._each(param, admits) for param in self.rule.params]
        new = [v.term_of(args[param.name]) for param in self.rule.params if param.new]
        facts += [t.negate(t.equal(one, other)) for one, other in combinations(new, 2) if one.sort is other.sort]
        if actor and viewer:
            plays = game.safe_words.sender if game.is_safe_word(self.rule) else viewer.plays
            facts += [state.exists(viewer.kind, actor), evaluator.term(plays, {ir.SELF: actor})]
        return t.both(*facts, t.negate(self.inputs.skipped))

    def _each(self, param: ir.Param, test: Callable[[ir.Param, Term], Term]) -> Term:
        match self.inputs.args[param.name]:
            case Term() as item:
                return test(param, item)
            case Maybe(present, item):
                return t.implies(present, test(param, item))
            case Listed(items):
                return t.all_of(t.implies(listed, test(param, item)) for listed, item in items)
            case v.Described(contains):
                item = t.variable(self.universe.sort(param.type))
                return t.forall([item], t.implies(contains(item), test(param, item)))

    def _evaluator(self, path: Path, frozen: State | None) -> Evaluator:
        return Evaluator(self.universe, frozen or self.after, self.old, self.declassifications, path)

    def _block(self, body: Sequence[ir.Stmt], outer: Env, path: Path, frozen: State | None) -> None:
        """Runs statements where `path` reaches them. In a loop, `frozen` is the state that reads see."""
        env = dict(outer)
        for statement in body:
            self._statement(statement, env, path, frozen)

    def _statement(self, statement: ir.Stmt, env: dict[str, Value], path: Path, frozen: State | None) -> None:
        evaluator = self._evaluator(path, frozen)
        match statement:
            case ir.Require(test, _, message):
                failing = path.under(t.negate(evaluator.term(test, env)))
                shown = message.parts if self.declassifications is not None else ()
                holes = (part.value for part in shown if isinstance(part, ir.Hole))
                values = tuple(self._evaluator(failing, frozen).scalar(hole, env) for hole in holes)
                self.checks.append(Check(statement, failing, values, len(self.declassifications or ())))
            case ir.Let(name, value):
                env[name] = evaluator.value(value, env)
            case ir.Roll(name):
                env[name] = self._roll(statement, path)
            case ir.Assign(ir.Read(slot, keys), value):
                self._assign(slot, evaluator.keys(keys, env), evaluator.scalar(value, env), path)
            case ir.If(test, then, otherwise):
                holds = evaluator.term(test, env)
                self._block(then, env, path.under(holds), frozen)
                self._block(otherwise, env, path.under(t.negate(holds)), frozen)
            case ir.For(body=body):
                frozen = frozen or self.after
                self._block(body, *self._bind(statement, env, path, frozen), frozen)
            case ir.Create(name, _, fields):
                given = {slot: evaluator.scalar(value, env) for slot, value in fields}
                env[name] = entity = self._spawn(statement, path) if statement.spawn else v.term_of(env[name])
                self.births.append(birth := Creation(statement, entity, path.reached, given))
                self.after = self._furnish(self.after, birth, present=True)
                self.old = self._furnish(self.old, birth, present=False)
            case ir.Reveal(value, audience):
                hearers = evaluator.value(audience, env) if audience else None
                self.revelations.append(Revelation(path, hearers, evaluator.scalar(value, env)))
            case ir.Uncover(target):
                self.uncovers.append((target, t.exists(path.variables, path.reached)))
            case _:
                assert_never(statement)

    def _bind(self, loop: ir.For, outer: Env, path: Path, frozen: State) -> tuple[Env, Path]:
        """The variables and the path of a loop's body."""
        env = dict(outer)
        for binder in loop.binders:
            item = t.variable(self.universe.sort(binder.type))
            path = path.under(self._evaluator(path, frozen).ranges_over(binder, item, env), [item])
            env[binder.name] = item
        if loop.where:
            path = path.under(self._evaluator(path, frozen).term(loop.where, env))
        return env, path

    def _roll(self, roll: ir.Roll, path: Path) -> Term:
        if roll.name not in self.inputs.rolls:
            self.inputs.rolls[roll.name] = self.universe.unknown_table([each.sort for each in path.variables], ir.INT)
        drawn = v.term_of(self.inputs.rolls[roll.name][path.variables])
        value = t.ite(_within(roll.low, drawn, roll.high), drawn, t.integer(roll.low))
        self.draws.append(Draw(roll, path, value))
        return value

    def _spawn(self, create: ir.Create, path: Path) -> Term:
        entity = self.inputs.spawns.setdefault(create.name, t.unknown(self.universe.kinds[create.kind]))
        named = [v.term_of(self.inputs.args[param.name]) for param in self.rule.params if param.new]
        taken = t.either(
            self.after.exists(create.kind, entity),
            *(t.equal(entity, each) for each in named if each.sort is entity.sort),
        )
        self.fresh = t.both(self.fresh, t.implies(path.reached if self.universe.finite else t.TRUE, t.negate(taken)))
        self.points.append(entity)
        return entity

    def _assign(self, slot: str, keys: Keys, value: Scalar, path: Path) -> None:
        self.points += [key for key in keys if not key.free]
        self.after = self.after.replacing([(slot, overwritten(self.after.tables[slot], keys, value, path))])

    def _furnish(self, state: State, birth: Creation, *, present: bool) -> State:
        """`state` with the rows of a new entity: as it is created if it is `present`, else as `old` shows them."""
        kind = birth.create.kind

        def first_rows(slot: ir.Slot) -> SymbolicMap:
            default = self.universe.literal(slot.default) if slot.default else None
            value = birth.fields[slot.name] if default is None or (present and slot.name in birth.fields) else default
            own = [index for index, key in enumerate(slot.keys) if kind_of(key.type) == kind]
            return state.tables[slot.name].updated(
                lambda row: t.both(birth.reached, t.any_of(t.equal(row[index], birth.entity) for index in own)),
                lambda _: value,
            )

        tables = {slot.name: first_rows(slot) for slot in self.universe.game.keyed_by(kind)}
        if present:
            tables[kind] = state.tables[kind].updated(
                lambda row: t.both(birth.reached, t.equal(row[0], birth.entity)), lambda _: t.TRUE
            )
        return state.replacing(tables.items())


def overwritten(table: SymbolicMap, keys: Keys, value: Scalar, path: Path) -> SymbolicMap:
    """`table` with `value` at `keys`, for each binding that `path` reaches."""
    positions = {each: keys.index(each) for each in path.variables}
    fixed = [index for index in range(len(keys)) if index not in positions.values()]

    # A row names the one binding that could write it, because every loop variable is among the keys.
    def binding(row: Keys) -> dict[Term, Term]:
        return {each: row[index] for each, index in positions.items()}

    def hit(row: Keys) -> Term:
        bound = binding(row)
        named = t.all_of(t.equal(row[index], t.substitute(keys[index], bound)) for index in fixed)
        return t.FALSE if named is t.FALSE else t.both(named, t.substitute(path.reached, bound))

    return table.updated(hit, lambda row: v.replace(value, binding(row)))


def reset(universe: Universe, state: State) -> State:
    """`state` with turn state back at its defaults."""

    def constant(value: Scalar) -> SymbolicMap:
        return SymbolicMap(lambda _: value)

    slots = universe.game.turn_slots
    return state.replacing((slot.name, constant(universe.literal(slot.default))) for slot in slots if slot.default)


def _within(low: int | None, number: Term, high: int | None) -> Term:
    return t.both(
        t.TRUE if low is None else t.at_most(t.integer(low), number),
        t.TRUE if high is None else t.at_most(number, t.integer(high)),
    )
