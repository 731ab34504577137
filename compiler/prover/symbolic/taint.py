"""Symbolic taint tracking: where a step stores the values that it computes from its rolls and a player's arguments.

Such an input is secret from a viewer who cannot see one of those places afterwards. This module is trusted: a store
that it misses is a leak that the proof of secrecy misses.

The taint of each row is kept in the symbolic state, in a shadow table for each slot and input. So a read in a loop or
under `old` finds the taint of the state that it reads, and a later write replaces the taint with the value.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import assert_never

from lorelaw.compiler.prover.dependencies import is_players
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.evaluate import Env, Evaluator, Path
from lorelaw.compiler.prover.symbolic.execute import Inputs, Run, overwritten
from lorelaw.compiler.prover.symbolic.state import Keys, State, SymbolicMap
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.contracts.effects import operands
from lorelaw.contracts.ir_walk import descend


@dataclass(frozen=True, slots=True)
class _RowRead:
    """A read of the row at `keys`, for each value of the quantified variables at which `path` reaches it."""

    slot: str
    keys: Keys
    path: Path


@dataclass(frozen=True, slots=True)
class _Taint:
    """What a value is computed from: each input with the condition under which it is, and the rows that are read."""

    inputs: Mapping[str, Term] = field(default_factory=dict)
    rows: tuple[_RowRead, ...] = ()

    def under(self, test: Term, variables: Keys = ()) -> "_Taint":
        inputs = {name: t.exists(variables, t.both(test, when)) for name, when in self.inputs.items()}
        return _Taint(inputs, tuple(_RowRead(row.slot, row.keys, row.path.under(test, variables)) for row in self.rows))

    def reads(self, slot: str, keys: Keys) -> Term:
        rows = (row for row in self.rows if row.slot == slot)
        same = ((row.path, t.all_of(map(t.equal, row.keys, keys))) for row in rows)
        return t.any_of(t.exists(path.variables, t.both(path.reached, equal)) for path, equal in same)


_CLEAN = _Taint()
_REPLACED = ""
"""Stands for an input in the shadow table that says which rows no longer hold their value from before the step."""


def _join(taints: Iterable[_Taint]) -> _Taint:
    inputs: dict[str, Term] = {}
    rows: dict[_RowRead, None] = {}
    for taint in taints:
        rows.update(dict.fromkeys(taint.rows))
        for name, when in taint.inputs.items():
            inputs[name] = t.either(inputs.get(name, t.FALSE), when)
    return _Taint(inputs, tuple(rows)) if inputs or rows else _CLEAN


@dataclass(frozen=True, slots=True)
class _Store:
    """A write of a value computed from an input, wherever `path` reaches it."""

    slot: str
    keys: Keys
    path: Path


def tracked_inputs(rule: ir.Rule) -> list[str]:
    """The inputs whose secrecy depends on where they are stored: unmarked rolls, and a player's unmarked arguments."""
    rolls = [node for node in descend(rule.body) if isinstance(node, ir.Roll)]
    inputs: list[ir.Param | ir.Roll] = [*(rule.params if is_players(rule) else ()), *rolls]
    return [each.name for each in inputs if not each.secret]


class TaintedRun(Run):
    """A step that also records where its tracked inputs are stored.

    The input named `decider` instead taints each write under an `if` or a `where` that mentions it. That is used only
    to warn of secrets that the designer may have forgotten to mark.
    """

    def __init__(self, universe: Universe, rule: ir.Rule, before: State, inputs: Inputs, decider: str = "") -> None:
        self._tracked = [] if universe.game.as_released else tracked_inputs(rule)
        self._decider = decider
        self._may_change = universe.game.writes(rule)
        self._variables = {each.name: _Taint({each.name: t.TRUE}) for each in rule.params if each.name in self._tracked}
        self._control = _CLEAN
        self._shadowed: dict[str, dict[str, None]] = {}
        """For each slot, the inputs that it has a shadow table for."""
        self._bindings: dict[str, Keys] = {}
        """For each roll, variables that stand for one binding of the loops around it. Its taint mentions them."""
        self.stores: dict[str, list[_Store]] = {}
        """For each input, its stores in slots that some viewer may not see."""
        super().__init__(universe, rule, before, inputs, secrets=True)

    def lasting_stores(
        self, name: str, binding: Keys, viewer: Term | None, *, seen: bool
    ) -> Iterator[tuple[str, Term]]:
        """For each store of an input, its slot and the condition that it lasts and a viewer sees it, or does not."""
        evaluator, own = Evaluator(self.universe, self.after), self._bindings.get(name, ())
        for store in self.stores.get(name, ()):
            lasts, sees = (
                _shadow(self.after, store.slot, name, store.keys),
                evaluator.sees(viewer, store.slot, store.keys),
            )
            found = t.both(store.path.reached, lasts, sees if seen else t.negate(sees))
            # The one-point rule spares z3 a quantifier where the roll is stored in the loop that draws it.
            known = {each: other for other, each in _equations(store.path.reached) if other in own}
            known = {each: other for each, other in known.items() if each in store.path.variables}
            somewhere = t.exists(store.path.variables, t.substitute(found, known))
            yield store.slot, t.substitute(somewhere, dict(zip(own, binding, strict=True)))

    def _statement(self, statement: ir.Stmt, env: dict[str, v.Value], path: Path, frozen: State | None) -> None:
        if not self._tracked:
            super()._statement(statement, env, path, frozen)
            return
        evaluator, control = Evaluator(self.universe, frozen or self.after, self.old), self._control

        def taint(expr: ir.Expr) -> _Taint:
            return self._taint(expr, evaluator, env, self._variables)

        fields: list[tuple[str, _Taint]] = []
        match statement:
            case ir.Let(name, value):
                self._variables[name] = taint(value)
            case ir.Roll(name):
                own = self._bindings[name] = tuple(t.variable(each.sort) for each in path.variables)
                drawn_here = t.all_of(map(t.equal, own, path.variables))
                self._variables[name] = _Taint({name: drawn_here}) if name in self._tracked else _CLEAN
            case ir.Assign(ir.Read(slot, keys), value):
                self._store(slot, evaluator.keys(keys, env), self._stored(taint(value)), path, evaluator.state)
            case ir.If(test):
                if self._decider:
                    self._decide(taint(test))
            case ir.Create(name, _, given):
                fields = [(slot, self._stored(taint(value))) for slot, value in given]
                self._variables[name] = _CLEAN
            case ir.For() | ir.Require() | ir.Reveal() | ir.Uncover():
                pass
            case _:
                assert_never(statement)
        super()._statement(statement, env, path, frozen)
        self._control = control
        for slot, stored in fields:
            self._store_first_value(slot, self.births[-1].entity, stored, path)

    def _bind(self, loop: ir.For, outer: Env, path: Path, frozen: State) -> tuple[Env, Path]:
        env, path = super()._bind(loop, outer, path, frozen)
        if self._tracked:
            evaluator = Evaluator(self.universe, frozen, self.old)
            for binder in loop.binders:
                self._variables[binder.name] = self._taint(binder.within or ir.TRUE, evaluator, env, self._variables)
            if self._decider and loop.where:
                self._decide(self._taint(loop.where, evaluator, env, self._variables))
        return env, path

    def _decide(self, condition: _Taint) -> None:
        if when := condition.inputs.get(self._decider):
            self._control = _join([self._control, _Taint({self._decider: when})])

    def _stored(self, value: _Taint) -> _Taint:
        return _join([_Taint(_without(value.inputs, self._decider), value.rows), self._control])

    def _store(self, slot: str, keys: Keys, taint: _Taint, path: Path, read: State) -> None:
        """A write that reads its own place, such as `hp -= damage`, is no store.

        If it adds to a secret from before the step, that secret masks the input, and the taint stays as it was.
        """
        updates = taint.reads(slot, keys)
        unmasked = t.TRUE if self.universe.game.is_open(slot) else _shadow(read, slot, _REPLACED, keys)
        self.after = _with_shadow(self.after, slot, _REPLACED, keys, t.either(unmasked, t.negate(updates)), path)
        names = self._shadowed.setdefault(slot, {})
        names.update(dict.fromkeys(taint.inputs))
        for name in names:
            computed = taint.inputs.get(name, t.FALSE)
            value = t.ite(updates, t.either(_shadow(read, slot, name, keys), t.both(unmasked, computed)), computed)
            self.after = _with_shadow(self.after, slot, name, keys, value, path)
            stored = path.under(t.both(t.negate(updates), computed))
            if stored.reached is not t.FALSE and not self.universe.game.is_open(slot):
                self.stores.setdefault(name, []).append(_Store(slot, keys, stored))

    def _store_first_value(self, slot: str, entity: Term, taint: _Taint, path: Path) -> None:
        self._store(slot, (entity,), _Taint(taint.inputs), path, self.after)
        if self.universe.game.slots[slot].default is None:  # Then `old` reads this value too.
            for name, when in taint.inputs.items():
                self.old = _with_shadow(self.old, slot, name, (entity,), when, path)

    def _taint(self, expr: ir.Expr, evaluator: Evaluator, env: Env, variables: Mapping[str, _Taint]) -> _Taint:
        def of(part: ir.Node) -> _Taint:
            assert isinstance(part, ir.Expr | ir.Type)
            return self._taint(part, evaluator, env, variables) if isinstance(part, ir.Expr) else _CLEAN

        match expr:
            case ir.Var(name):
                return variables.get(name, _CLEAN)
            case ir.Read(slot, keys):
                changing = slot in self._may_change or slot in self._shadowed
                row = self._row(evaluator.state, slot, evaluator.keys(keys, env)) if changing else _CLEAN
                return _join([*map(of, keys), row])
            case ir.Cond(test, then, otherwise):
                first, second = of(then), of(otherwise)
                holds = evaluator.term(test, env) if _join([first, second]) is not _CLEAN else t.TRUE
                return _join([of(test), first.under(holds), second.under(t.negate(holds))])
            case ir.Call(name, args):
                return self._call(self.universe.game.defs[name], args, evaluator, env, [*map(of, args)])
            case ir.Quant():
                return self._quantified(expr, evaluator, env, variables)
            case ir.Old(operand):
                return self._taint(operand, Evaluator(self.universe, self.old, self.old), env, variables)
            case ir.Sees() | ir.SeesEntity():
                conditions = sorted(self.universe.game.effects.reads(expr) & self._shadowed.keys())
                return _join([*map(of, operands(expr)), *(self._any_row(evaluator.state, s) for s in conditions)])
            case ir.Openly(operand):
                taint = of(operand)
                return _Taint(_without(taint.inputs, self._decider), taint.rows)
            case ir.Lit() | ir.SetOf() | ir.Not() | ir.Logic() | ir.Compare() | ir.Arith() | ir.Ordinal():
                return _join(map(of, operands(expr)))
            case ir.Member() | ir.Wrap() | ir.Unwrap():
                return _join(map(of, operands(expr)))
            case _:
                assert_never(expr)

    def _row(self, state: State, slot: str, keys: Keys) -> _Taint:
        inputs = {
            name: _shadow(state, slot, name, keys) for name in self._shadowed.get(slot, ()) if name != self._decider
        }
        return _Taint(
            {name: when for name, when in inputs.items() if when is not t.FALSE}, (_RowRead(slot, keys, Path()),)
        )

    def _any_row(self, state: State, slot: str) -> _Taint:
        keys = self.universe.any_row(self.universe.game.slots[slot])
        return _Taint(self._row(state, slot, keys).inputs).under(t.TRUE, keys)

    def _call(
        self, definition: ir.Def, args: Iterable[ir.Expr], evaluator: Evaluator, env: Env, taints: list[_Taint]
    ) -> _Taint:
        reads = self.universe.game.effects.reads(definition.body)
        if _join(taints) is _CLEAN and reads.isdisjoint([*self._may_change, *self._shadowed]):
            return _CLEAN
        names = [param.name for param in definition.params]
        values = {name: evaluator.value(arg, env) for name, arg in zip(names, args, strict=True)}
        return self._taint(definition.body, evaluator, values, dict(zip(names, taints, strict=True)))

    def _quantified(self, quant: ir.Quant, evaluator: Evaluator, outer: Env, variables: Mapping[str, _Taint]) -> _Taint:
        env, inner, path, found = dict(outer), dict(variables), Path(), []
        for binder in quant.binders:
            domain = self._taint(binder.within, evaluator, env, inner) if binder.within else _CLEAN
            found.append(domain.under(path.reached, path.variables))
            item = t.variable(self.universe.sort(binder.type))
            path = path.under(evaluator.ranges_over(binder, item, env), [item])
            env[binder.name], inner[binder.name] = item, domain
        where, body = (self._taint(part, evaluator, env, inner) for part in (quant.where or ir.TRUE, quant.body))
        selected = evaluator.term(quant.where or ir.TRUE, env) if body is not _CLEAN else t.TRUE
        return _join([*found, _join([where, body.under(selected)]).under(path.reached, path.variables)])


def _without(inputs: Mapping[str, Term], name: str) -> dict[str, Term]:
    return {other: when for other, when in inputs.items() if other != name}


def _shadow_name(slot: str, name: str) -> str:
    return f"{slot} <- {name}"


def _shadow(state: State, slot: str, name: str, keys: Keys) -> Term:
    """That a row holds a value computed from an input."""
    table = state.tables.get(_shadow_name(slot, name))
    return v.term_of(table[keys]) if table else t.FALSE


def _with_shadow(state: State, slot: str, name: str, keys: Keys, value: Term, path: Path) -> State:
    table = state.tables.get(_shadow_name(slot, name)) or SymbolicMap(lambda _: t.FALSE)
    return state.replacing([(_shadow_name(slot, name), overwritten(table, keys, value, path))])


def _equations(term: Term) -> Iterator[Keys]:
    """The two sides of each equation that a conjunction asserts."""
    if term.op == "and":
        for part in term.args:
            yield from _equations(part)
    elif term.op == "=":
        yield term.args
