"""Symbolic execution of one step: an event, a hook or one firing of a reaction."""

from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from dataclasses import replace
from itertools import combinations
from math import prod
from typing import assert_never

from lorelaw.compiler.prover.dependencies import Dependencies, is_players
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.chance import Draw, draw
from lorelaw.compiler.prover.symbolic.evaluate import Env, Evaluator, Path
from lorelaw.compiler.prover.symbolic.loops import LoopSummary, Snapshot, in_order, position_in
from lorelaw.compiler.prover.symbolic.record import Check, Record, Revelation
from lorelaw.compiler.prover.symbolic.state import Keys, State, SymbolicMap
from lorelaw.compiler.prover.symbolic.universe import LONGEST_RANGE, Universe
from lorelaw.compiler.prover.symbolic.values import Listed, Maybe, Scalar, Value
from lorelaw.compiler.prover.symbolic.writes import Creation, furnished, overwritten
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, plain

PASS_MARK = "/"
"""Follows the name of a draw or a spawn once for each sequential loop around it."""

_FEW_PASSES = 8
"""The most bindings for which a proof unrolls a sequential loop."""
_FEW_SORTED = 4
"""The same if it has an `order`, so that any pass may be for any binding."""
_MOST_UNROLLED = 1000
"""The same in a finite universe."""
_MOST_SORTED = 12
"""The most bindings that a finite universe puts in order. A step with any other does not happen."""
_MOST_SEARCHED = 60
"""The most passes of all the loops of one step that a finite universe follows. A step with more does not happen."""


class Inputs:
    """What two runs of a step can share of all that it takes from outside the state."""

    def __init__(self, universe: Universe, rule: ir.Rule, given: Env | None = None) -> None:
        self.args = {param.name: (given or {}).get(param.name) or universe.unknown(param.type) for param in rule.params}
        viewer = universe.game.rules.viewer
        self.actor = t.unknown(universe.kinds[viewer.kind]) if viewer and is_players(rule) else None
        self.rolls: dict[str, SymbolicMap] = {}
        """The dice of each `Draw.key`, as a function of the loop variables around it."""
        self.spawns: dict[str, Term] = {}
        self.skipped = t.FALSE
        """That the step is not run at all, as a safe word is not if a required argument names no entity."""
        self.loops_finish = True
        """Whether a sequential loop that meets no failing check in its arbitrary pass is taken to run to its end."""

    def varying(self, universe: Universe, params: Iterable[ir.Param], redrawn: Collection[str]) -> "Inputs":
        """The same inputs for a second run, except that these arguments and rolls are new unknowns."""
        other = copy(self)
        other.args = self.args | {param.name: universe.unknown(param.type) for param in params}
        other.rolls = {key: table for key, table in self.rolls.items() if key not in redrawn}
        return other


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
        self.record = self._whole_step = Record(declassifications=[] if secrets else None)
        self.births: list[Creation] = []
        self.uncovers: list[tuple[str, Term]] = []
        self.points: list[Term] = [value for value in self.inputs.args.values() if isinstance(value, Term)]
        """The entities that the step names or writes to."""
        self.fresh = t.TRUE
        """That the unknowns which the step introduces are what they stand for: spawned ids are unused, a pick is among
        its candidates, and a summarised loop keeps its invariants. Only a finite universe can lack room for that."""
        self._mutable: set[str] = set()
        self._unrolled = 0
        self._suffix = ""
        """Tells apart the draws and spawns of the passes of unrolled loops."""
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

    @property
    def checks(self) -> list[Check]:
        return self.record.checks

    @property
    def draws(self) -> list[Draw]:
        return self.record.draws

    @property
    def out_of_bounds(self) -> Term:
        """That the step is offered, and that the first check to fail is a `Bound`."""
        passed, cases = t.both(self.offered, self.fresh), []
        for check in self.checks:
            cases += [t.both(passed, check.fails)] if isinstance(check.require, ir.Bound) else []
            passed = t.both(passed, t.negate(check.fails))
        return t.any_of(cases)

    def refutation(self, test: ir.Expr) -> Term:
        """That a condition is false after this step. It may mention `old`, `actor` and the step's parameters."""
        return Evaluator(self.universe, self.after, self.old).refutation(test, self.claim_env())

    def claim_env(self) -> Env:
        """The variables of a claim about this step, in which `actor` is optional."""
        env = dict(self.inputs.args)
        if viewer := self.universe.game.rules.viewer:
            nobody = ir.Lit(None, ir.OptionalType(ir.KindType(viewer.kind)))
            env[ir.ACTOR] = Maybe(t.TRUE, self.inputs.actor) if self.inputs.actor else self.universe.literal(nobody)
        return env

    def recall(self, past: State) -> State:
        """An earlier state as `old` shows it after this step: with the first values of the entities made here."""
        for birth in self.births:
            past = furnished(self.universe, past, birth, present=False)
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
            case described:
                item = t.variable(self.universe.sort(param.type))
                return t.forall([item], t.implies(v.includes(described, item), test(param, item)))

    def _evaluator(self, path: Path, frozen: State | None) -> Evaluator:
        return Evaluator(self.universe, frozen or self.after, self.old, self.record.declassifications, path)

    def _block(self, body: Sequence[ir.Stmt], outer: dict[str, Value], path: Path, frozen: State | None) -> None:
        """Runs statements where `path` reaches them. In a parallel loop, `frozen` is the state that reads see."""
        env = dict(outer)
        for statement in body:
            self._statement(statement, env, path, frozen)
        outer.update((name, env[name]) for name in self._mutable if name in outer)

    def _statement(self, statement: ir.Stmt, env: dict[str, Value], path: Path, frozen: State | None) -> None:
        evaluator, record = self._evaluator(path, frozen), self.record
        match statement:
            case ir.Require(test, _, message):
                failing = path.under(t.negate(evaluator.term(test, env)))
                holes = _holes(message) if record.declassifications is not None else ()
                values = tuple(self._evaluator(failing, frozen).scalar(hole, env) for hole in holes)
                record.checks.append(Check(statement, failing, values, len(record.declassifications or ())))
            case ir.Bound(test):
                holds = Evaluator(self.universe, evaluator.state, self.old).term(test, env)
                record.checks.append(Check(statement, path.under(t.negate(holds)), (), 0))
            case ir.Let(name, value, _, mutable):
                env[name] = evaluator.value(value, env)
                self._mutable.update([name] if mutable else ())
            case ir.Update(name, value):
                env[name] = v.choose(path.reached, evaluator.scalar(value, env), v.scalar_of(env[name]))
            case ir.Roll() | ir.Dice() | ir.Pick() | ir.Shuffle():
                drawn = draw(statement, statement.name + self._suffix, evaluator, env, self.inputs.rolls)
                record.draws.append(drawn)
                env[statement.name], self.fresh = drawn.value, t.both(self.fresh, drawn.valid)
                self.points += [item for item in drawn.picked if not item.free]
            case ir.Assign(ir.Read(slot, keys), value):
                self._assign(slot, evaluator.keys(keys, env), evaluator.scalar(value, env), path)
            case ir.If(test, then, otherwise):
                holds = evaluator.named(test, evaluator.term(test, env))
                self._block(then, env, path.under(holds), frozen)
                self._block(otherwise, env, path.under(t.negate(holds)), frozen)
            case ir.For(binders, where):
                frozen = frozen or self.after
                variables, each = evaluator.any_binding(binders, where, None, env)
                self._loop_body(statement, dict(each.env), path.under(each.test, variables), frozen, evaluator)
            case ir.ForInOrder():
                self._sequential(statement, env, path)
            case ir.Create(name, _, fields):
                given = {slot: evaluator.scalar(value, env) for slot, value in fields}
                env[name] = entity = self._spawn(statement, path) if statement.spawn else v.term_of(env[name])
                self._create(Creation.of(statement, entity, path.reached, given))
            case ir.Reveal(value, audience):
                hearers = evaluator.value(audience, env) if audience else None
                told = _holes(value) if isinstance(value, ir.Message) else [value]
                record.revelations.append(
                    Revelation(statement, path, hearers, tuple(evaluator.scalar(it, env) for it in told))
                )
            case ir.Uncover(target):
                self.uncovers.append((target, t.exists(path.variables, path.reached)))
            case _:
                assert_never(statement)

    def _loop_body(
        self, loop: ir.For | ir.ForInOrder, env: dict[str, Value], path: Path, frozen: State | None, entry: Evaluator
    ) -> None:
        """Runs a loop's body for the binding in `env`. `entry` evaluates in the state in which that was chosen."""
        self._block(loop.body, env, path, frozen)

    def _sequential(self, loop: ir.ForInOrder, env: dict[str, Value], path: Path) -> None:
        """Unrolls a loop whose bindings can be listed, and summarises any other."""
        entry, finite = self._evaluator(path, None), self.universe.finite and not self.universe.loops.always
        most = _MOST_UNROLLED if finite else _FEW_SORTED if loop.order else _FEW_PASSES
        unrolls = finite or _has_few_bindings(self.universe.game, loop, most)
        if unrolls and not finite and _is_heavy(self.universe.game, loop):
            self.universe.loops.could_unroll = True
            unrolls = self.universe.loops.unrolls_heavy
        listed = entry.every_binding(loop.binders, loop.where, loop.order, env, most) if unrolls else None
        if listed is None:
            self._summarise(loop, env, path)
            return
        if finite and listed[_MOST_SORTED:] and listed[0].rank:
            self.fresh = t.both(self.fresh, *(t.negate(path.under(it.test).reached) for it in listed[_MOST_SORTED:]))
            listed = listed[:_MOST_SORTED]
        for binder in loop.binders[:1] if finite else ():
            domain = Evaluator(self.universe, self.after, self.old).value(binder.within or ir.TRUE, env)
            if isinstance(domain, v.Interval) and domain.size.number is None:
                self.fresh = t.both(
                    self.fresh, t.implies(path.reached, t.at_most(domain.size, t.integer(LONGEST_RANGE)))
                )
        for index, (runs, bound) in enumerate(in_order(listed, [binder.name for binder in loop.binders])):
            self._unrolled += 1
            if finite and self._unrolled > _MOST_SEARCHED:
                self.fresh = t.both(self.fresh, t.negate(path.under(runs).reached))
            else:
                self._pass(loop, env, bound, path.under(runs), f"{PASS_MARK}{index}", entry)

    def _pass(
        self, loop: ir.ForInOrder, env: dict[str, Value], bound: Env, path: Path, suffix: str, entry: Evaluator
    ) -> None:
        """One pass of a sequential loop. It updates the mutable locals in `env`."""
        around, inner = self._suffix, {**env, **bound}
        passes = (*path.passes, *((binder.type, v.term_of(bound[binder.name])) for binder in loop.binders))
        self._suffix += suffix
        self._loop_body(loop, inner, replace(path, passes=passes), None, entry)
        self._suffix = around
        env.update((name, inner[name]) for name in self._mutable if name in env)

    def _summarise(self, loop: ir.ForInOrder, env: dict[str, Value], path: Path) -> None:
        """Runs one arbitrary pass, and then goes on from any state that the loop's invariants allow."""
        entry, outer, births = self._evaluator(path, None), self.record, self.births
        reached = t.both(self.offered, path.reached, *(t.negate(check.fails) for check in self.checks))
        key = (self.rule.name, self._suffix, position_in(self.rule, loop), self.universe.loops.unrolls_heavy)
        summary = LoopSummary(key, self.rule, loop, entry, self._snapshot(env), reached, self.claim_env())
        self.record, self.births = outer.for_pass(), list(births)
        self._resume(loop, summary.middle, env)
        self.points += summary.current
        self._pass(loop, env, summary.bound, Path((), summary.active, path.passes), PASS_MARK, entry)
        checks, axiom = summary.close(self._snapshot(env), self.record, self.fresh, finishes=self.inputs.loops_finish)
        self.record, self.births = outer, [*births, *summary.exit.births]
        self._resume(loop, summary.exit, env)
        outer.checks += checks
        outer.loops.append(summary)
        self.fresh = t.both(self.fresh, axiom)

    def _snapshot(self, env: Env) -> Snapshot:
        return Snapshot(self.after, self.old, dict(env), tuple(self.uncovers))

    def _resume(self, loop: ir.ForInOrder, snapshot: Snapshot, env: dict[str, Value]) -> None:
        """Goes on from a point after an unknown number of passes of `loop`."""
        self.after, self.old, self.uncovers = snapshot.state, snapshot.old, list(snapshot.uncovers)
        env.update(snapshot.env)

    def _spawn(self, create: ir.Create, path: Path) -> Term:
        entity = t.unknown(self.universe.kinds[create.kind])
        if self.record is self._whole_step:
            entity = self.inputs.spawns.setdefault(create.name + self._suffix, entity)
        else:  # The arbitrary pass of another run may stand for a different pass, with another id.
            self.record.spawns.append(entity)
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

    def _create(self, birth: Creation) -> None:
        self.births.append(birth)
        self.after = furnished(self.universe, self.after, birth, present=True)
        self.old = furnished(self.universe, self.old, birth, present=False)


def reset(universe: Universe, state: State) -> State:
    """`state` with turn state back at its defaults."""

    def constant(value: Scalar) -> SymbolicMap:
        return SymbolicMap(lambda _: value)

    slots = universe.game.turn_slots
    return state.replacing((slot.name, constant(universe.literal(slot.default))) for slot in slots if slot.default)


def _has_few_bindings(game: Dependencies, loop: ir.ForInOrder, most: int) -> bool:
    """Whether the text of a loop shows that it has at most `most` bindings, in a universe of any size."""

    def size(binder: ir.Binder) -> int:
        match binder.within, binder.type:
            case ir.Range(ir.Lit(int(low)), ir.Lit(int(high))), _:
                return max(0, high - low + 1)
            case ir.SetOf(items), _:
                return len(items)
            case _, ir.EnumType(name):
                return len(game.enums[name].members)
            case _:
                return most + 1

    return prod(map(size, loop.binders)) <= most


def _is_heavy(game: Dependencies, loop: ir.ForInOrder) -> bool:
    """Whether each pass brings quantifiers or totals of its own, so that a few copies of it can defeat the solver."""
    nodes = descend([*loop.body, *game.called(loop)])
    return any(isinstance(node, ir.Binder) and isinstance(node.type, ir.KindType) for node in nodes)


def _holes(message: ir.Message) -> list[ir.Expr]:
    return [part.value for part in message.parts if isinstance(part, ir.Hole)]


def _within(low: int | None, number: Term, high: int | None) -> Term:
    return t.both(
        t.TRUE if low is None else t.at_most(t.integer(low), number),
        t.TRUE if high is None else t.at_most(number, t.integer(high)),
    )
