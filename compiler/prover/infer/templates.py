"""Expression templates: expressions with numbered placeholders, which a clause fills with its variables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import binders_of, descend, rewrite
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import OLD, Env, State, Value

Sort = ir.KindType | ir.IntType
"""What a variable of a clause ranges over: the entities of a kind, or the integers of a numeric key."""
Positions = tuple[int, ...]
"""A value for each placeholder, as its position among the values of its sort. Entities are in order of id."""


class Template(NamedTuple):
    """An expression whose free variables are placeholders. `placeholder(n)` has the sort `sorts[n]`."""

    sorts: tuple[Sort, ...]
    expr: ir.Expr

    def instantiate(self, values: Sequence[ir.Expr]) -> ir.Expr:
        return substituted(self.expr, {placeholder(index).name: value for index, value in enumerate(values)})

    def evaluate(self, program: Program, state: State) -> Iterator[tuple[Positions, Value]]:
        """The value in one state, for each way to fill the placeholders."""
        evaluate, domains = program.compile(self.expr), [program.domain(sort, state) for sort in self.sorts]
        names = [placeholder(index).name for index in range(len(domains))]
        env: Env = {OLD: state}
        for positions, values in zip(product(*(range(len(each)) for each in domains)), product(*domains), strict=True):
            env.update(zip(names, values, strict=True))
            yield positions, evaluate(state, env)


def placeholder(index: int) -> ir.Var:
    """A variable with a name that no rule can have."""
    return ir.Var(f"%{index}")


def binder(name: str, sort: Sort) -> ir.Binder:
    return binders_of([ir.Param(name, sort)])[0]


def sort_of(declared: ir.Binder) -> Sort | None:
    """The sort that a binder ranges over, if it takes every value of one."""
    match declared:
        case ir.Binder(type=ir.KindType() as kind, within=None):
            return kind
        case ir.Binder(within=ir.Range(ir.Lit(int(low)), ir.Lit(int(high)))):
            return ir.IntType(low, high)
        case _:
            return None


def quantify(op: ir.QuantOp, template: Template, bound: Sequence[int]) -> Template:
    """The template with some of its placeholders bound by a quantifier."""
    used = {node.name for node in descend(template.expr) if isinstance(node, ir.Binder)}
    names = (name for name in ("x", "y", "z", *(f"x{n}" for n in range(len(used)))) if name not in used)
    binders = {index: binder(next(names), template.sorts[index]) for index in bound}
    free = [index for index in range(len(template.sorts)) if index not in binders]
    values = [
        ir.Var(binders[index].name) if index in binders else placeholder(free.index(index))
        for index in range(len(template.sorts))
    ]
    sorts = tuple(template.sorts[index] for index in free)
    return Template(sorts, ir.Quant(op, tuple(binders.values()), template.instantiate(values)))


def substituted(expr: ir.Expr, values: Mapping[str, ir.Expr]) -> ir.Expr:
    return rewrite(expr, lambda node: values.get(node.name, node) if isinstance(node, ir.Var) else node)


def joined(op: str, operands: Sequence[ir.Expr]) -> ir.Expr:
    """The conjunction or the disjunction of any number of conditions."""
    if not operands:
        return ir.TRUE if op == "and" else ir.FALSE
    return ir.Logic("and" if op == "and" else "or", tuple(operands)) if operands[1:] else operands[0]


def selector(indexes: Sequence[int]) -> Callable[[Sequence[int]], Positions]:
    """A fast function that takes the items at `indexes` from a sequence, as a tuple."""
    if len(indexes) > 1:
        return itemgetter(*indexes)
    if not indexes:
        return lambda _: ()
    (index,) = indexes
    return lambda items: (items[index],)
