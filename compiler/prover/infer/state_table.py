"""A truth table over a growing list of the runtime's states, evaluated column by column.

The runtime evaluates a leaf once for each group of states that agree on what the leaf reads. Comparisons and sums then
work on whole columns of values.
"""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any

from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.infer.templates import Positions, Sort, Template, binder, placeholder
from lorelaw.compiler.prover.infer.truth_table import Mask, Scope, TruthTable, abstracted, scope_of
from lorelaw.contracts import ir
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import OLD, Env, State

_Column = Callable[[Positions, int], Iterable[Any]]
"""An expression's value in each state from a given one on."""

_DIGITS = bytes.maketrans(b"\0\1", b"01")
_OPERATORS: Mapping[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}


class StateTable(TruthTable):
    """Evaluation is lazy, and after `add` only the new states are evaluated."""

    def __init__(self, program: Program, budget: Budget) -> None:
        super().__init__(budget, 0)
        self.states: list[State] = []
        self._program = program
        self._present: dict[str, list[int]] = {kind: [] for kind in program.kinds}
        self._leaves: dict[Template, _Leaf] = {}

    def add(self, states: Sequence[State]) -> None:
        for state in states:
            bit = 1 << len(self.states)
            for kind, present in self._present.items():
                count = len(state.ids(kind))
                present += [0] * (count - len(present))
                for position in range(count):
                    present[position] |= bit
            self.states.append(state)
            self.everywhere |= bit
        for masks in self._masks.values() if states else ():
            masks.clear()

    def present(self, sort: Sort) -> Sequence[int]:
        if isinstance(sort, ir.KindType):
            return self._present[sort.name]
        return [self.everywhere] * len(self._program.domain(sort, self._program.blank))

    def column(self, term: Template) -> _Column:
        """A function from positions and the number of a state to the term's values from that state on."""
        return self._column(term.expr, scope_of(term))

    def _leaf(self, test: Template) -> Mask:
        column, known = self.column(test), dict[Positions, tuple[int, int]]()

        def extended(positions: Positions) -> int:
            start, mask = known.get(positions, (0, 0))
            if start < len(self.states):
                self._budget.spend(6 + (len(self.states) - start) // 12)
                mask |= int(bytes(column(positions, start)).translate(_DIGITS)[::-1], 2) << start
                known[positions] = len(self.states), mask
            return mask

        return extended

    def _column(self, expr: ir.Expr, scope: Scope) -> _Column:
        match expr:
            case ir.Lit(value):
                return lambda _, start: repeat(value, len(self.states) - start)
            case ir.Wrap(operand):
                return self._column(operand, scope)
            case ir.Compare(op, left, right) | ir.Arith(op, left, right) if op in _OPERATORS:
                apply, one, other = _OPERATORS[op], self._column(left, scope), self._column(right, scope)
                return lambda positions, start: map(apply, one(positions, start), other(positions, start))
            case _:
                template, select = abstracted(expr, scope)
                if template not in self._leaves:
                    self._leaves[template] = _Leaf(self._program, template, self.states, self._budget)
                leaf = self._leaves[template]
                return lambda positions, start: leaf.column(select(positions), start)


class _Leaf:
    """An expression that the runtime evaluates. Its value is 0 in a state that lacks one of the entities."""

    def __init__(self, program: Program, template: Template, states: Sequence[State], budget: Budget) -> None:
        self._program = program
        self._sorts = template.sorts
        self._states = states
        self._budget = budget
        self._evaluate = program.compile(template.expr)
        self._names = [placeholder(index).name for index in range(len(template.sorts))]
        self._stamp = program.stamp(template.expr, *map(binder, self._names, template.sorts))
        self._cost = 2 if isinstance(template.expr, ir.Read | ir.Var) else 10
        self._groups: dict[object, int] = {}
        self._group_of: list[int] = []
        self._representatives: list[tuple[State, list[Sequence[str | int]]]] = []
        self._values: dict[Positions, list[Any]] = {}

    def column(self, positions: Positions, start: int) -> Iterable[Any]:
        for state in self._states[len(self._group_of) :]:
            group = self._groups.setdefault(self._stamp(state), len(self._groups))
            self._group_of.append(group)
            if group == len(self._representatives):
                self._representatives.append((state, [self._program.domain(sort, state) for sort in self._sorts]))
        values = self._values.setdefault(positions, [])
        if missing := self._representatives[len(values) :]:
            self._budget.spend(self._cost * len(missing))
            values += [self._value(state, domains, positions) for state, domains in missing]
        return map(values.__getitem__, self._group_of[start:])

    def _value(self, state: State, domains: Sequence[Sequence[str | int]], positions: Positions) -> Any:
        env: Env = {OLD: state}
        for name, domain, position in zip(self._names, domains, positions, strict=True):
            if position >= len(domain):
                return 0
            env[name] = domain[position]
        return self._evaluate(state, env)
