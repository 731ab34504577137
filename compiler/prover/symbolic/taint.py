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
from lorelaw.compiler.prover.symbolic.execute import PASS_MARK, Inputs, Run
from lorelaw.compiler.prover.symbolic.input_flow import InputFlow
from lorelaw.compiler.prover.symbolic.loops import Snapshot
from lorelaw.compiler.prover.symbolic.state import Keys, State, SymbolicMap
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.compiler.prover.symbolic.writes import overwritten
from lorelaw.contracts import ir
from lorelaw.contracts.effects import operands, write_set
from lorelaw.contracts.ir_walk import statements_in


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
    rolls = [node for node in statements_in(rule.body) if isinstance(node, ir.Roll | ir.Dice)]
    inputs: list[ir.Param | ir.Roll | ir.Dice] = [*(rule.params if is_players(rule) else ()), *rolls]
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
        self._flows: dict[str, InputFlow] = {}
        """For each input that meets a summarised loop, where it may go. Its shadow tables are then incomplete."""
        self._carried: set[str] = set()
        """Those of them that meet such a loop without being drawn in it."""
        super().__init__(universe, rule, before, inputs, secrets=True)

    def may_hide(self, key: str) -> bool:
        """Whether an argument or a draw may be stored where some viewer does not see it."""
        flow = self._flows.get(_name_of(key))
        return bool(flow.hidden_slots) if flow else key in self.stores

    def slots_holding(self, name: str) -> list[str]:
        """The slots of the stores of an input, in any pass."""
        return [store.slot for key, stores in self.stores.items() if _name_of(key) == name for store in stores]

    def lasting_stores(
        self, name: str, binding: Keys, viewer: Term | None, *, seen: bool
    ) -> Iterator[tuple[str, Term]]:
        """For each store of an input, its slot and the condition that it lasts and a viewer sees it, or does not."""
        evaluator, own = Evaluator(self.universe, self.after), self._bindings.get(name, ())
        flow = self._flows.get(_name_of(name))
        # Where it is in doubt, an input counts as hidden and does not count as shown.
        if flow and (seen or _name_of(name) in self._carried or not flow.stays_in_its_pass):
            yield from ((slot, t.TRUE) for slot in flow.hidden_slots if not seen)
            return
        for store in self.stores.get(name, ()):
            lasts = t.TRUE if flow else _shadow(self.after, store.slot, name, store.keys)
            sees = evaluator.sees(viewer, store.slot, store.keys)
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
            case ir.Update(name, value):
                new, old = taint(value), self._variables[name]
                self._variables[name] = _join([new.under(path.reached), old.under(t.negate(path.reached))])
            case ir.Roll() | ir.Dice():
                key = statement.name + self._suffix
                own = self._bindings[key] = tuple(t.variable(each.sort) for each in path.variables)
                drawn_here = (
                    {key: t.all_of(map(t.equal, own, path.variables))} if statement.name in self._tracked else {}
                )
                sizes = (taint(each) for each in operands(statement) if isinstance(each, ir.Expr))
                self._variables[statement.name] = _join([_Taint(drawn_here), *sizes])
            case ir.Pick(name, binder, _, where) | ir.Shuffle(name, binder, _, where):
                weight, count = (statement.weight, statement.count) if isinstance(statement, ir.Pick) else (None, None)
                chosen = self._quantified((binder,), where, [weight], evaluator, env, self._variables)
                self._variables[name] = _join([chosen, taint(count or ir.TRUE)])
            case ir.Assign(ir.Read(slot, keys), value):
                self._store(slot, evaluator.keys(keys, env), self._stored(taint(value)), path, evaluator.state)
            case ir.If(test):
                if self._decider:
                    self._decide(taint(test))
            case ir.Create(name, _, given):
                fields = [(slot, self._stored(taint(value))) for slot, value in given]
                self._variables[name] = _CLEAN
            case ir.For() | ir.ForInOrder() | ir.Require() | ir.Bound() | ir.Reveal() | ir.Uncover():
                pass
            case _:
                assert_never(statement)
        super()._statement(statement, env, path, frozen)
        self._control = control
        for slot, stored in fields:
            assert isinstance(statement, ir.Create)
            self._store_first_value(slot, v.term_of(env[statement.name]), stored, path)

    def _loop_body(
        self, loop: ir.For | ir.ForInOrder, env: dict[str, v.Value], path: Path, frozen: State | None, entry: Evaluator
    ) -> None:
        control = self._control
        if self._tracked:
            evaluator = Evaluator(self.universe, entry.state, entry.old)
            for binder in loop.binders:
                self._variables[binder.name] = self._taint(binder.within or ir.TRUE, evaluator, env, self._variables)
            if self._decider and loop.where:
                self._decide(self._taint(loop.where, evaluator, env, self._variables))
        super()._loop_body(loop, env, path, frozen, entry)
        self._control = control

    def _resume(self, loop: ir.ForInOrder, snapshot: Snapshot, env: dict[str, v.Value]) -> None:
        super()._resume(loop, snapshot, env)
        drawn = {node.name for node in statements_in(loop.body) if isinstance(node, ir.Chance)}
        for name in self._tracked:
            if (flow := self._flows.get(name) or InputFlow(self.universe.game, self.rule, name)).meets(loop):
                self._flows[name] = flow
                self._carried.update({name} - drawn)
        # After some passes, no local is known to hold a row's own value, and no row to hold its value from before.
        for node in statements_in(loop.body):
            if isinstance(node, ir.Update) and node.name in self._variables:
                self._variables[node.name] = _Taint(self._variables[node.name].inputs)
        replaced = SymbolicMap(lambda _: t.TRUE)
        self.after = self.after.replacing((_shadow_name(slot, _REPLACED), replaced) for slot in write_set(loop.body))

    def _decide(self, condition: _Taint) -> None:
        deciding = {key: when for key, when in condition.inputs.items() if _name_of(key) == self._decider}
        self._control = _join([self._control, _Taint(deciding)])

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
            case ir.Otherwise(left, right):
                second = of(right)
                held = v.as_maybe(evaluator.value(left, env)).present if second is not _CLEAN else t.TRUE
                return _join([of(left), second.under(t.negate(held))])
            case ir.Quant(_, binders, body, where):
                return self._quantified(binders, where, [body], evaluator, env, variables)
            case ir.First(binders, value, _, where, order):
                return self._quantified(binders, where, [value, order], evaluator, env, variables)
            case ir.Filter(binder, test):
                return self._quantified((binder,), test, [], evaluator, env, variables)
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
            case ir.Member() | ir.Wrap() | ir.Unwrap() | ir.Range() | ir.Abs() | ir.Attribute() | ir.Drawn():
                return _join(map(of, operands(expr)))
            case _:
                assert_never(expr)

    def _row(self, state: State, slot: str, keys: Keys) -> _Taint:
        inputs = _without(
            {name: _shadow(state, slot, name, keys) for name in self._shadowed.get(slot, ())}, self._decider
        )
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

    def _quantified(
        self,
        binders: Iterable[ir.Binder],
        where: ir.Expr | None,
        bodies: Iterable[ir.Expr | None],
        evaluator: Evaluator,
        outer: Env,
        variables: Mapping[str, _Taint],
    ) -> _Taint:
        env, inner, path, found = dict(outer), dict(variables), Path(), []
        for binder in binders:
            domain = self._taint(binder.within, evaluator, env, inner) if binder.within else _CLEAN
            found.append(domain.under(path.reached, path.variables))
            item = t.variable(self.universe.sort(binder.type))
            path = path.under(evaluator.ranges_over(binder, item, env), [item])
            env[binder.name], inner[binder.name] = item, domain
        test = self._taint(where or ir.TRUE, evaluator, env, inner)
        body = _join(self._taint(each, evaluator, env, inner) for each in bodies if each)
        selected = evaluator.term(where or ir.TRUE, env) if body is not _CLEAN else t.TRUE
        return _join([*found, _join([test, body.under(selected)]).under(path.reached, path.variables)])


def _name_of(key: str) -> str:
    """The name of an input, without the pass in which it is drawn."""
    return key.partition(PASS_MARK)[0]


def _without(inputs: Mapping[str, Term], name: str) -> dict[str, Term]:
    return {key: when for key, when in inputs.items() if _name_of(key) != name}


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
