"""Steps through the LALR tables, and decides whether a word is a keyword or a name by trying both."""

from collections.abc import Sequence

from lorelaw.dsl.parser.lalr_tables import END, Production, shipped
from lorelaw.dsl.parser.lexer import INT, NAME, Token

Stack = tuple[int, "Stack"] | tuple[int, None]
"""Linked, so that trying a reading copies nothing."""

RESERVED = frozenset({"if", "else", "implies", "or", "and", "not", "true", "false", "none"})
"""Words that are keywords wherever the next token lets them be, and are never the name of a value."""

_LOOKAHEAD = 12
_TABLES = shipped()


def begin(root: str) -> Stack:
    """The stack before the first token of a `file` or a `hole`."""
    return (_TABLES.starts[root], None)


def advance(stack: Stack, terminal: str, reductions: list[Production] | None = None) -> Stack | None:
    """The stack after `terminal`, or `None` if it cannot come next. Reductions that build a tree go in `reductions`."""
    actions, productions, gotos = _TABLES.actions, _TABLES.productions, _TABLES.gotos
    while (action := actions[stack[0]].get(terminal)) is not None:
        if action >= 0:
            return (action, stack)
        production = productions[~action]
        length = production.length
        while length:
            stack, length = stack[1] or stack, length - 1
        stack = (gotos[stack[0]][production.symbol], stack)
        if reductions is not None and not (production.unwrap and production.length == 1):
            reductions.append(production)
    return stack if terminal == END and stack[0] in _TABLES.accepts.values() else None


def expected(stack: Stack) -> set[str]:
    """The terminals that could come next."""
    return {terminal for terminal in _TABLES.actions[stack[0]] if advance(stack, terminal)}


def classify(stack: Stack, tokens: Sequence[Token], index: int) -> Token:
    """The token at `index`, as a keyword if it spells one and reading it as a name gets no further."""
    token = tokens[index]
    if token.kind != NAME or token.text not in _TABLES.keywords:
        return token
    keyword = Token(token.text, token.text, token.span)
    as_keyword, as_name = advance(stack, token.text), advance(stack, NAME)
    if as_name is None:
        return keyword
    if as_keyword is None:
        is_misplaced = token.text in RESERVED and (advance(stack, INT) or not reach(as_name, tokens, index + 1, 1))
        return keyword if is_misplaced else token
    name_reach = reach(as_name, tokens, index + 1, 1 if token.text in RESERVED else _LOOKAHEAD)
    return keyword if reach(as_keyword, tokens, index + 1, name_reach) == name_reach else token


def reach(stack: Stack, tokens: Sequence[Token], index: int, limit: int) -> int:
    """How many tokens from `index` on some reading accepts, up to `limit`."""
    stacks = [stack]
    for count, token in enumerate(tokens[index : index + limit]):
        soft = token.kind == NAME and token.text in _TABLES.keywords
        readings = (token.text, NAME) if soft else (token.kind,)
        stacks = [after for before in stacks[:4] for reading in readings if (after := advance(before, reading))]
        if not stacks:
            return count
    return limit


def starts_declaration(tokens: Sequence[Token], index: int) -> bool:
    """Whether a declaration seems to begin at `index`."""
    return tokens[index].kind == NAME and reach(begin("file"), tokens, index, 2) == 2
