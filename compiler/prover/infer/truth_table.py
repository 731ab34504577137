"""Bit-parallel evaluation: the truth of a condition in many states at once, as one bit of an integer for each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product

from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.infer.templates import (
    Positions,
    Sort,
    Template,
    placeholder,
    selector,
    sort_of,
    substituted,
)
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, free_variables

Scope = Mapping[str, Sort]
Mask = Callable[[Positions], int]


class Masks(dict[Positions, int]):
    """The states in which a condition holds, for each way to fill its placeholders. Each is computed on first use.

    The bit of a state that lacks one of the entities means nothing.
    """

    def __init__(self, compute: Mask) -> None:
        super().__init__()
        self._compute = compute

    def __missing__(self, positions: Positions) -> int:
        mask = self[positions] = self._compute(positions)
        return mask


class TruthTable(ABC):
    """Some states. Bit n of a mask is about the nth."""

    def __init__(self, budget: Budget, everywhere: int) -> None:
        self.everywhere = everywhere
        """The mask of all the states."""
        self._budget = budget
        self._masks: dict[tuple[Template, bool], Masks] = {}

    @property
    def weight(self) -> int:
        """The cost of a few operations on masks, in the units of a budget."""
        return 1 + self.everywhere.bit_length() // 20_000

    @abstractmethod
    def present(self, sort: Sort) -> Sequence[int]:
        """For each position in a sort, the states that have a value there."""

    @abstractmethod
    def _leaf(self, test: Template) -> Mask:
        """The mask of a condition that is not taken apart here."""

    def masks(self, test: Template, value: bool = True) -> Masks:
        """Where a condition has the truth value `value`."""
        masks = self._masks.get((test, value))
        if masks is None:
            if value:
                masks = Masks(self._compile(test))
            else:
                true = self.masks(test)
                masks = Masks(lambda positions: self.everywhere & ~true[positions])
            self._masks[test, value] = masks
        return masks

    def always(self, test: ir.Expr) -> bool:
        """Whether a condition without free variables holds in every state."""
        return not self.masks(Template((), test), False)[()]

    def _compile(self, test: Template) -> Mask:
        expr, scope = test.expr, scope_of(test)
        if _is_compound(expr):
            compound = self._mask(expr, scope)
            return lambda positions: compound(positions) & self.everywhere
        return self._leaf(test)

    def _mask(self, expr: ir.Expr, scope: Scope) -> Mask:
        """The mask of `expr` as a function of the positions of all the variables in scope. It may be negative."""
        match expr if _is_compound(expr) else None:
            case ir.Not(operand):
                inner = self._mask(operand, scope)
                return lambda positions: ~inner(positions)
            case ir.Logic("and", operands):
                return partial(_conjunction, [self._mask(each, scope) for each in operands])
            case ir.Logic("or", operands):
                return self._mask(ir.Not(ir.Logic("and", tuple(map(ir.Not, operands)))), scope)
            case ir.Logic("implies", (premise, conclusion)):
                return self._mask(ir.Not(ir.Logic("and", (premise, ir.Not(conclusion)))), scope)
            case ir.Quant("all", binders, body, where):
                return self._mask(ir.Quant("no", binders, ir.Not(body), where), scope)
            case ir.Quant("no", binders, body, where):
                return self._mask(ir.Not(ir.Quant("some", binders, body, where)), scope)
            case ir.Quant(_, binders, body, where):
                bound = {each.name: sort for each in binders if (sort := sort_of(each))}
                inner = self._mask(ir.Logic("and", (where, body)) if where else body, {**scope, **bound})
                return partial(self._existential, list(bound.values()), inner)
            case _:
                template, select = abstracted(expr, scope)
                masks = self.masks(template)
                return lambda positions: masks[select(positions)]

    def _existential(self, sorts: Sequence[Sort], body: Mask, outer: Positions) -> int:
        found = cases = 0
        for witness in product(*(enumerate(self.present(sort)) for sort in sorts)):
            mask = body(outer + tuple([position for position, _ in witness]))
            for _, present in witness:
                mask &= present
            found |= mask
            cases += 1
        self._budget.spend(3 * cases * self.weight)
        return found


def _conjunction(operands: Sequence[Mask], positions: Positions) -> int:
    mask = -1
    for operand in operands:
        if not (mask := mask & operand(positions)):
            break
    return mask


def _is_compound(expr: ir.Expr) -> bool:
    """Whether the operands can be evaluated apart. One that unwraps an optional depends on the test before it."""
    if isinstance(expr, ir.Quant):
        if expr.op in ("count", "sum") or not all(map(sort_of, expr.binders)):
            return False
    elif not isinstance(expr, ir.Logic):
        return isinstance(expr, ir.Not)
    return not any(isinstance(node, ir.Unwrap) for node in descend(expr))


def scope_of(template: Template) -> Scope:
    return {placeholder(index).name: sort for index, sort in enumerate(template.sorts)}


def abstracted(expr: ir.Expr, scope: Scope) -> tuple[Template, Callable[[Positions], Positions]]:
    """`expr` with placeholders for its variables, and the function from the scope's positions to theirs."""
    names, order = free_variables(expr), list(scope)
    body = substituted(expr, {name: placeholder(index) for index, name in enumerate(names)})
    return Template(tuple(scope[name] for name in names), body), selector([order.index(name) for name in names])
