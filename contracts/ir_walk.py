"""Traversals of the rules, and plain questions about their shape, that more than one layer needs."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar, cast

from msgspec.structs import astuple

from lorelaw.contracts import ir

_N = TypeVar("_N", bound=ir.Node)

OPPOSITE: dict[ir.CompareOp, ir.CompareOp] = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def descend(root: ir.Node | Iterable[ir.Node]) -> Iterator[ir.Node]:
    """Every node in `root`, parents first and left to right. It does not follow calls."""
    pending: list[object] = [root if isinstance(root, ir.Node) else tuple(root)]
    while pending:
        item = pending.pop()
        if isinstance(item, ir.Node):
            yield item
            pending.extend(reversed(astuple(item)))
        elif isinstance(item, tuple):
            pending.extend(reversed(item))


def children(node: ir.Node) -> Iterator[ir.Node]:
    """The nodes that are directly in a node."""
    pending = list(reversed(astuple(node)))
    while pending:
        if isinstance(item := pending.pop(), ir.Node):
            yield item
        elif isinstance(item, tuple):
            pending.extend(reversed(item))


def statements_in(body: Iterable[ir.Stmt]) -> Iterator[ir.Stmt]:
    """Every statement of a block and of the blocks within it, in order. It is quicker than `descend`."""
    for statement in body:
        yield statement
        if isinstance(statement, ir.If):
            yield from statements_in(statement.then + statement.otherwise)
        elif isinstance(statement, ir.For | ir.ForInOrder):
            yield from statements_in(statement.body)


def rewrite(root: _N, change: Callable[[ir.Node], ir.Node]) -> _N:
    """A copy of `root` in which `change` has replaced each node, children first."""

    def visit(item: object) -> object:
        if isinstance(item, ir.Node):
            return change(type(item)(*map(visit, astuple(item))))
        return tuple(map(visit, item)) if isinstance(item, tuple) else item

    return cast(_N, visit(root))


def free_variables(expr: ir.Expr) -> list[str]:
    """The variables that `expr` mentions and does not bind, in order of first mention."""
    nodes = list(descend(expr))
    bound = {node.name for node in nodes if isinstance(node, ir.Binder)}
    return list(dict.fromkeys(node.name for node in nodes if isinstance(node, ir.Var) and node.name not in bound))


def conjoined(*conditions: ir.Expr) -> Iterator[ir.Expr]:
    """The conditions, with each `and` among them taken apart."""
    for each in conditions:
        if isinstance(each, ir.Logic) and each.op == "and":
            yield from conjoined(*each.operands)
        else:
            yield each


def negated(test: ir.Expr) -> ir.Expr:
    """`not test`, which for a comparison is the opposite one."""
    return ir.Compare(OPPOSITE[test.op], test.left, test.right) if isinstance(test, ir.Compare) else ir.Not(test)


def plain(of: ir.Type) -> ir.PlainType:
    """The type within an optional or a set, or else the type itself."""
    return of.inner if isinstance(of, (ir.OptionalType, ir.SetType)) else of


def kind_of(of: ir.Type) -> str | None:
    """The kind of the entities that values of a type name, if they name any."""
    inner = plain(of)
    return inner.name if isinstance(inner, ir.KindType) else None


def kinds_of(typed: Iterable[ir.Param | ir.Slot | ir.Binder]) -> list[str]:
    """The kinds that some parameters, keys or slots hold."""
    return [kind for each in typed if (kind := kind_of(each.type))]


def binders_of(params: Iterable[ir.Param]) -> tuple[ir.Binder, ...]:
    """Binders over parameters that are entities, members and bounded integers."""
    return tuple(_binder_of(param) for param in params)


def _binder_of(param: ir.Param) -> ir.Binder:
    of = plain(param.type)
    if isinstance(of, ir.IntType) and of.low is not None and of.high is not None:
        return ir.Binder(param.name, ir.INT, ir.Range(ir.Lit(of.low, ir.INT), ir.Lit(of.high, ir.INT)))
    return ir.Binder(param.name, of)


def value_of(constant: ir.Lit | ir.SetOf) -> ir.Scalar | list[ir.Scalar]:
    """A constant as JSON writes it."""
    if isinstance(constant, ir.Lit):
        return constant.value
    return [item.value for item in constant.items if isinstance(item, ir.Lit)]


def row_of(slot: ir.Slot) -> ir.Read:
    """A read of a slot, with a variable for each of its keys."""
    return ir.Read(slot.name, tuple(ir.Var(key.name) for key in slot.keys))


def every_rule(rules: ir.Rules) -> list[ir.Rule]:
    """The events, the reactions and the hooks."""
    return [*rules.events, *rules.reactions, *rules.hooks]


def envelope_of(rules: ir.Rules) -> dict[str, ir.Param]:
    """The parameters of the hooks, which stand beside a turn's events."""
    return {param.name: param for hook in rules.hooks for param in hook.params}


def written_name(declared: ir.Rule | ir.Def) -> str:
    """What the designer calls it: all the hooks at one end of a turn go by their phase."""
    return declared.phase if isinstance(declared, ir.Hook) else declared.name
