"""The limits on nesting and on the length of chains, which bound the recursion of every later pass."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lorelaw.dsl.diagnostics import Code, CompileError, Span, mistake
from lorelaw.dsl.parser.lexer import Token

MAX_LEVELS = 100
MAX_LINKS = 500

_BRACKETS = {"(": 1, "{": 1, ")": -1, "}": -1}
_BRACKETED = {"group", "args", "set", "quantifier", "clauses", "filter", "match"}
_UNARY = {"not", "negative", "dot"}
_FLAT_CHAINS = {"sum", "product", "dice_sum", "dice_product", "fallback", "match"}
_RIGHT_CHAINS = {"implies", "choice", "if"}
_MOST_BRACKETS = 2 * MAX_LEVELS + 10
"""Blocks and an expression at their limits, within the brackets of a declaration."""
_MOST_OPEN = 16 * _MOST_BRACKETS + 5 * MAX_LINKS
"""A stack size that no file within the limits reaches."""


class Depth(NamedTuple):
    """The most blocks, levels and links on any path from a node of the concrete tree to a leaf."""

    blocks: int
    levels: int
    """Levels of an expression."""
    links: int
    """Arithmetic operators, `otherwise`, `implies`, `else if` and arms. A chain of `and` or `or` does not count."""


_LEAF = Depth(0, 0, 0)


def measure(kind: str, parts: Sequence[tuple[str, Depth]], span: Span) -> Depth:
    """The depth of a node, from the kind and depth of each subtree. Raises `CompileError` past a limit."""
    if not parts and kind != "block":
        return _LEAF
    blocks = levels = links = 0
    for index, (inner, depth) in enumerate(parts, start=1):
        is_last = index == len(parts)
        nests = (
            kind in _BRACKETED
            or (kind in _UNARY and inner != "group")  # `not (…)` is one level, not two
            or (kind == inner == "choice" and not is_last)
        )
        continues = kind in _RIGHT_CHAINS and is_last and (inner == kind or kind == "implies")
        blocks = max(blocks, depth.blocks)
        levels = max(levels, depth.levels + nests)
        links = max(links, depth.links + continues)
    blocks += kind == "block"
    links += len(parts) - 1 if kind in _FLAT_CHAINS else 0
    if levels > MAX_LEVELS or blocks > MAX_LEVELS + 1:  # a rule's own body is no level
        raise _too_deep(span)
    if links > MAX_LINKS:
        raise _too_long(span)
    return Depth(blocks, levels, links)


def shallow(tokens: Iterator[Token]) -> Iterator[Token]:
    """Refuses very deep brackets at once, without lexing the rest of the file."""
    depth = 0
    for token in tokens:
        depth += _BRACKETS.get(token.kind, 0)
        if depth > _MOST_BRACKETS:
            raise _too_deep(token.span)
        yield token


def check_links(unfinished: int, span: Span) -> None:
    """Refuses a very long chain of `implies` or `else` before its end, since each link is slower to read."""
    if unfinished > MAX_LINKS + _MOST_BRACKETS:
        raise _too_long(span)


def check_open(symbols: int, span: Span) -> None:
    """Refuses what is nested far past the limit before the parser has reached its end."""
    if symbols > _MOST_OPEN:
        raise _too_deep(span)


def _too_long(span: Span) -> CompileError:
    message = f"This chain has more than {MAX_LINKS} links, counting the chains within it."
    help = "Keep part of it in a `let`, a `def` or an `action`, or use `sum(…)` over a table."
    return mistake(Code.TOO_LARGE, span, message, help)


def _too_deep(span: Span) -> CompileError:
    help = "Move part of it into a `def` or an `action`."
    return mistake(Code.TOO_LARGE, span, f"This is nested more than {MAX_LEVELS} levels deep.", help)
