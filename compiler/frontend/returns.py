"""Syntactic questions about where an action returns."""

from collections.abc import Sequence

from lorelaw.dsl import syntax as s


def may_return(block: Sequence[s.Stmt]) -> bool:
    """Whether there is a `return` anywhere in `block`."""
    return any(isinstance(each, s.Return) for each in s.statements_in(block))


def always_returns(block: Sequence[s.Stmt]) -> bool:
    """Whether every path through `block` ends in a `return`."""
    return any(
        isinstance(each, s.Return)
        or (isinstance(each, s.If) and always_returns(each.then) and always_returns(each.otherwise))
        for each in block
    )


def returns_early(block: Sequence[s.Stmt]) -> bool:
    """Whether a `return` in `block` has later statements, or later passes of a loop, to skip."""
    if not block or may_return(block[:-1]):
        return bool(block)
    last = block[-1]
    if isinstance(last, s.If):
        return returns_early(last.then) or returns_early(last.otherwise)
    return isinstance(last, s.Loop) and may_return(last.body)
