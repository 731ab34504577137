"""Explanation of a violation: the simplest facts that make a claim false, as a sentence about entities."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lorelaw.compiler.printer import Printer
from lorelaw.compiler.simulation.scenario_text import value_text
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.claims import Violation
from lorelaw.runtime.messages import place_name, show
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import conjoin
from lorelaw.runtime.sparse_map import as_key
from lorelaw.runtime.state import State, Value

_MOST_FACTS = 4
_BUT = "but"


def why_broken(program: Program, violation: Violation) -> str:
    """What is wrong, as in `dancing(fox, heron) is true, but consents(heron, fox) is false`."""
    claim, state, old, step = violation
    reasons = _Reasons(program, state, old, {ir.ACTOR: step.actor if step else None}, {})
    if claim.slot:
        return reasons.about_slot(claim)
    facts = list(dict.fromkeys(reasons.why(claim.test)))
    turn = facts.index(_BUT) if _BUT in facts else len(facts)
    sides = (_listed(facts[:turn]), _listed(facts[turn + 1 :]))
    return ", but ".join(filter(None, sides)) or f"`{Printer(program.rules).text(claim.test)}` is false"


def _listed(facts: list[str]) -> str:
    *others, last = facts[-_MOST_FACTS:] or [""]
    return f"{', '.join(others)} and {last}" if others else last


@dataclass(frozen=True)
class _Reasons:
    program: Program
    state: State
    old: State
    env: Mapping[str, Value]
    types: Mapping[str, ir.Type]

    def about_slot(self, claim: ir.Claim) -> str:
        """For a range or a machine."""
        assert claim.slot
        slot, inner = self.program.slots[claim.slot], self
        if isinstance(claim.test, ir.Quant):
            inner = self._example(claim.test, conjoin(claim.test.where, ir.Not(claim.test.body))) or self
        keys = tuple(as_key(inner.env[name]) for name in inner.types)
        place, now = place_name(self.program, slot.name, keys), show(self.state.get(slot.name, keys))
        if claim.form == "step":
            return f"{place} has moved from {show(self.old.get(slot.name, keys))} to {now}, which is no edge"
        limits = plain(slot.type)
        assert isinstance(limits, ir.IntType)
        return f"{place} is {now}, outside {limits.low}..{limits.high}"

    def why(self, test: ir.Expr) -> Iterator[str]:
        """The simplest facts that settle `test`. `_BUT` parts a premise from the conclusion that fails."""
        holds = self._value(test)
        match test:
            case ir.Lit():
                pass
            case ir.Not(inner) | ir.Openly(inner):
                yield from self.why(inner)
            case ir.Logic("implies", (premise, conclusion)) if not holds:
                yield from (*self.why(premise), _BUT, *self.why(conclusion))
            case ir.Logic("and" | "or" as op, operands):
                decisive = next((each for each in operands if self._value(each) == (op == "or")), None)
                yield from (fact for each in ([decisive] if decisive else operands) for fact in self.why(each))
            case ir.Cond(choice, then, otherwise):
                yield from (*self.why(choice), *self.why(then if self._value(choice) else otherwise))
            case ir.Quant("all" | "no" | "some" as op, _, body, where) if holds == (op == "some"):
                inner_reasons = self._example(test, conjoin(where, ir.Not(body) if op == "all" else body)) or self
                yield from inner_reasons.why(where or ir.TRUE)
                yield from [_BUT] if op == "all" and where else []
                yield from inner_reasons.why(body)
            case ir.Compare(op, left, right):
                if not (op in ("==", "!=") and all(self._is_bound(side) for side in (left, right))):
                    yield from (self._fact(side) for side in (left, right) if not self._is_known(side))
            case _:
                yield self._fact(test)

    def _example(self, quant: ir.Quant, where: ir.Expr) -> "_Reasons | None":
        for binding in self.program.bindings(quant.binders, where, self.state, self.env, self.old):
            types = {**self.types, **{binder.name: binder.type for binder in quant.binders}}
            return _Reasons(self.program, self.state, self.old, {**self.env, **binding}, types)
        return None

    def _is_bound(self, expr: ir.Expr) -> bool:
        return isinstance(expr, ir.Var) and expr.name in self.types

    def _is_known(self, expr: ir.Expr) -> bool:
        """Whether the text of `expr` already shows its value."""
        inner = expr.operand if isinstance(expr, ir.Wrap | ir.Ordinal) else expr
        return isinstance(inner, ir.Lit) or self._is_bound(inner)

    def _fact(self, expr: ir.Expr) -> str:
        expr = expr.operand if isinstance(expr, ir.Ordinal) else expr
        names = {name: value_text(type_, self.env[name]) for name, type_ in self.types.items()}
        viewer = self.program.rules.viewer
        scope = {**self.types, **({ir.ACTOR: ir.OptionalType(ir.KindType(viewer.kind))} if viewer else {})}
        value = value_text(self.program.type_of(expr, scope), self._value(expr))
        return f"{Printer(self.program.rules, names).text(expr)} is {value}"

    def _value(self, expr: ir.Expr) -> Value:
        return self.program.evaluate(expr, self.state, self.env, self.old)
