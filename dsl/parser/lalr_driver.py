"""The LALR(1) driver. lark's own has no soft keywords; this one reads a word both ways, and looks ahead to decide."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import pairwise, zip_longest

from lorelaw.dsl.parser.lalr_tables import END, Production, shipped
from lorelaw.dsl.parser.lexer import INT, NAME, Token

Stack = tuple[int, "Stack"] | tuple[int, None]
"""A persistent linked list, so that trying a reading copies nothing."""

RESERVED = frozenset({"if", "else", "implies", "or", "and", "not", "true", "false", "none"})
"""Words that never name a value. They are read as keywords wherever the next token allows that."""

_NEWER = frozenset({"d", "dice", "match", "openly", "otherwise", "pick", "repeat", "return", "shuffle"})
"""Keywords that older rule files may use as names. Where both readings fit, such a name keeps its meaning."""

_QUANTIFIERS = frozenset({"all", "some", "no", "count", "sum"})
_BRACKETS = {"(": 1, "{": 1, ")": -1, "}": -1}
_LOOKAHEAD = 12
_LONGEST_LOOKAHEAD = 300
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
        if length == 1 and production.unwrap and (below := stack[1]):
            stack = (_after_unit_reductions(stack[0], below[0], terminal), below)
            continue
        while length:
            stack, length = stack[1] or stack, length - 1
        stack = (gotos[stack[0]][production.symbol], stack)
        if reductions is not None:
            reductions.append(production)
    return stack if terminal == END and stack[0] in _TABLES.accepts.values() else None


@cache
def _after_unit_reductions(state: int, below: int, terminal: str) -> int:
    """The top state after a run of reductions that build no tree, such as those from an atom up to an expression."""
    while (action := _TABLES.actions[state].get(terminal, 0)) < 0:
        production = _TABLES.productions[~action]
        if production.length != 1 or not production.unwrap:
            break
        state = _TABLES.gotos[below][production.symbol]
    return state


def expected(stack: Stack) -> set[str]:
    """The terminals that could come next."""
    return {terminal for terminal in _TABLES.actions[stack[0]] if advance(stack, terminal)}


def declared_words(tokens: Sequence[Token]) -> frozenset[str]:
    """The keywords that a file uses to name an action, a `def` or a state."""
    pairs = pairwise([token.text for token in tokens])
    return frozenset(word for before, word in pairs if word in _NEWER and before in ("action", "def", "state"))


def classify(stack: Stack, tokens: Sequence[Token], index: int, declared: Collection[str] = ()) -> Token:
    """The token at `index`, as a keyword if it spells one and reading it as a name gets no further.

    `declared` holds the file's `declared_words`.
    """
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
    if token.text in _QUANTIFIERS and _begins_quantifier(tokens[index + 1 : index + 6]):
        return keyword
    ahead = tokens[index + 1 : index + 1 + _lookahead(tokens, index)]
    for keyword_fits, name_fits in zip_longest(_accepted(as_keyword, ahead), _accepted(as_name, ahead)):
        if not (keyword_fits and name_fits):
            return keyword if keyword_fits else token
    return token if token.text in declared or _looks_like_a_name(token, tokens[index + 1]) else keyword


def _begins_quantifier(ahead: Sequence[Token]) -> bool:
    """A fast path for `(x in Kind:` and `(x in Kind where`, which no call begins with."""
    match ahead:
        case [Token("("), Token("NAME"), Token(text="in"), Token("NAME", domain), Token(text=":" | "where")]:
            return domain not in _TABLES.keywords
        case _:
            return False


def _lookahead(tokens: Sequence[Token], index: int) -> int:
    """How many tokens decide the word at `index`. For a newer keyword, they reach past the brackets that follow."""
    word = tokens[index].text
    if word not in _NEWER:
        return 1 if word in RESERVED else _LOOKAHEAD
    depth = 0
    for count, token in enumerate(tokens[index + 1 : index + _LONGEST_LOOKAHEAD], start=1):
        depth += _BRACKETS.get(token.kind, 0)
        if depth <= 0 and count >= _LOOKAHEAD:
            return count + _LOOKAHEAD
    return _LONGEST_LOOKAHEAD


def _looks_like_a_name(word: Token, after: Token) -> bool:
    """Where both readings of a newer keyword fit, `word(…)` is a call and `word - …` a subtraction."""
    return word.text in _NEWER and (after.kind in ("-", "{") or after.span.start == word.span.end)


def _accepted(stack: Stack, tokens: Sequence[Token]) -> Iterator[Token]:
    """The longest prefix of `tokens` that some reading accepts."""
    stacks = [stack]
    for token in tokens:
        soft = token.kind == NAME and token.text in _TABLES.keywords
        readings = (token.text, NAME) if soft else (token.kind,)
        stacks = [after for before in stacks[:4] for reading in readings if (after := advance(before, reading))]
        if not stacks:
            return
        yield token


def reach(stack: Stack, tokens: Sequence[Token], index: int, limit: int) -> int:
    """How many tokens from `index` on are accepted, up to `limit`. Accepting the rest of the file gives `limit`."""
    accepted = list(_accepted(stack, tokens[index : index + limit]))
    return limit if len(accepted) == len(tokens) - index else len(accepted)


def starts_declaration(tokens: Sequence[Token], index: int) -> bool:
    """Whether a declaration seems to begin at `index`."""
    return tokens[index].kind == NAME and reach(begin("file"), tokens, index, 2) == 2
