"""Traversals of the rules that more than one layer needs."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar, cast

from msgspec.structs import astuple

from lorelaw.contracts import ir

_N = TypeVar("_N", bound=ir.Node)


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
