"""Builds the syntax of expressions and types from the concrete tree."""

import unicodedata
from typing import Literal

from lorelaw.dsl import literals
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, CompileError, Span, mistake
from lorelaw.dsl.parser import syntax_hints
from lorelaw.dsl.parser.cst import Tree, parse_hole
from lorelaw.dsl.parser.lexer import DICE_NOTATION, INT, NAME, STRING, Token

_QUANTIFIERS = ("all", "some", "no", "count", "sum")
_WORDS = {"true": True, "false": False, "none": None}
_LOGIC: dict[str, Literal["and", "or", "implies"]] = {"and": "and", "or": "or", "implies": "implies"}


def names(tree: Tree) -> list[s.Name]:
    """The names, bare or quoted, that stand directly in `tree`."""
    return [_name(token) for token in tree.tokens(NAME, STRING)]


def _name(token: Token) -> s.Name:
    return s.Name(token.span, token.text if token.kind == NAME else unicodedata.normalize("NFC", literals.text(token)))


def path(tree: Tree) -> s.Name:
    """`a` or `a.b`, as one name."""
    return s.Name(tree.span, "".join(token.text for token in tree.tokens()))


def clause(tree: Tree, kind: str) -> s.Expr | None:
    """The expression of an optional clause, such as `where`."""
    return next((expression(each.trees()[0]) for each in tree.trees(kind)), None)


def expressions(tree: Tree) -> tuple[s.Expr, ...]:
    """The expressions that stand directly in `tree`."""
    return tuple(map(expression, tree.trees()))


def expression(tree: Tree) -> s.Expr:
    """An expression, or a place that is written to."""
    span = tree.span
    match tree.kind:
        case "name":
            return names(tree)[0]
        case "literal":
            token = tree.tokens()[0]
            if token.kind in _WORDS:
                return s.Constant(span, _WORDS[token.kind])
            return s.Constant(span, literals.number(token) if token.kind == INT else literals.text(token))
        case "dot":
            return s.Dot(span, expression(tree.trees()[0]), names(tree)[0])
        case "call":
            return call(tree)
        case "group":
            return expression(tree.trees()[0])
        case "set":
            return s.SetOf(span, expressions(tree))
        case "not":
            return s.Not(span, *expressions(tree))
        case "negative":
            return s.Binary(span, "-", s.Constant(span, 0), *expressions(tree))
        case "choice":
            return s.Choice(span, *expressions(tree))
        case "and" | "or" | "implies":
            return s.Logic(span, _LOGIC[tree.kind], expressions(tree))
        case "quantifier":
            return s.Quantifier(span, tree.tokens()[0].text, binders(tree), clause(tree, "where"), clause(tree, "body"))
        case "selection":
            return _selection(tree)
        case "filter":
            test = expression(tree.trees("where")[0].trees()[0])
            return s.Filter(span, _binder(tree.trees()[0], "{p in Person where p.awake}"), test)
        case "match":
            return s.Match(span, expression(tree.trees()[0]), tuple(map(_arm, tree.trees("arm"))))
        case "range":
            return _range(tree)
        case "dice":
            return dice(tree)
        case "fallback":
            *others, result = expressions(tree)
            for left, written in zip(reversed(others), reversed(tree.trees()[:-1]), strict=True):
                result = s.Otherwise(written.span.to(span), left, result)
            return result
        case "compare" if tree.tokens("not"):
            return s.Not(span, s.Binary(span, "in", *expressions(tree)))
        case _:
            first, *rest = tree.trees()
            result = expression(first)
            for operator, operand in zip(tree.tokens(), rest, strict=True):
                result = s.Binary(span.to(operand.span), operator.text, result, expression(operand))
            return result


def call(tree: Tree) -> s.Call:
    """`name(arguments)`."""
    return s.Call(tree.span, names(tree)[0], expressions(tree.trees()[0]))


def binders(tree: Tree) -> tuple[s.Binder, ...]:
    """The binders of a quantifier or a loop."""
    return tuple(s.Binder(each.span, names(each)[0], *expressions(each)) for each in tree.trees("binder"))


def _binder(tree: Tree, example: str) -> s.Binder:
    if binder := s.as_binder(expression(tree)):
        return binder
    help = f"Name a variable and what it goes through, and put any condition after `where`: `{example}`."
    raise mistake(Code.SYNTAX, tree.span, "This must have the form `name in …`.", help)


def candidates(op: str, span: Span, tree: Tree) -> s.Selection:
    """The selection `op`, from the part between its parentheses."""
    heads = (each for each in tree.trees() if each.kind not in ("where", "order", "body"))
    variables = tuple(_binder(each, f"{op}(c in Card where c.zone == deck)") for each in heads)
    return s.Selection(span, op, variables, clause(tree, "where"), clause(tree, "order"), clause(tree, "body"))


def _selection(tree: Tree) -> s.Expr:
    name, (clauses,) = names(tree)[0], tree.trees()
    if name.text not in (*s.SELECTIONS, *_QUANTIFIERS):
        raise _not_a_selection(name, clauses)
    found = candidates(name.text, tree.span, clauses)
    if found.order and name.text != "first":
        help = "To find the lowest or the highest, write `first(x in … order by …)`, or `max(x in …: value)`."
        raise mistake(Code.SYNTAX, clauses.trees("order")[0].span, f"`{name.text}` has no `order by`.", help)
    return (
        found
        if found.op in s.SELECTIONS
        else s.Quantifier(found.span, found.op, found.binders, found.where, found.body)
    )


def _not_a_selection(name: s.Name, clauses: Tree) -> CompileError:
    first = clauses.trees()[0]
    if not s.as_binder(expression(first)):
        help = f"Give the values alone, in the order of the declaration: `{name.text}(a, b)`."
        return mistake(Code.SYNTAX, clauses.span, "The arguments of a call have no names or conditions.", help)
    message = f"`{name.text}` does not go through the values of a variable."
    return mistake(Code.SYNTAX, name.span, message, syntax_hints.selection_help(name.text))


def _arm(tree: Tree) -> s.Arm:
    *patterns, value = expressions(tree)
    return s.Arm(tree.span, tuple(patterns), value)


def dice(tree: Tree) -> s.Dice:
    """`2d6` or `count d sides`, with its `keep`."""
    count: s.Expr
    sides: s.Expr
    if tokens := tree.tokens(DICE_NOTATION):
        span = tokens[0].span
        count, sides = (s.Constant(span, literals.number(Token(INT, each, span))) for each in tokens[0].text.split("d"))
    else:
        count, sides = map(expression, tree.trees()[:2])
    lowest = any(each.tokens("lowest") for each in tree.trees("keep"))
    return s.Dice(tree.span, count, sides, clause(tree, "keep"), lowest)


def values(tree: Tree) -> tuple[s.Value, ...]:
    """The `name: value` pairs in the braces or parentheses of `tree`."""
    pairs = (pair for group in tree.trees("values", "named_args") for pair in group.trees())
    return tuple(s.Value(pair.span, names(pair)[0], *expressions(pair)) for pair in pairs)


def message(strings: Tree) -> s.Message:
    """The message that one string spells, or several in a row."""
    parts: list[str | tuple[s.Expr, str]] = []
    for piece in (piece for token in strings.tokens() for piece in literals.pieces(token)):
        if not isinstance(piece, str):
            parts.append((expression(parse_hole(*piece)), piece[0]))
        elif parts and isinstance(parts[-1], str):
            parts[-1] += piece
        else:
            parts.append(piece)
    return s.Message(strings.span, tuple(parts), "".join(token.text[1:-1] for token in strings.tokens()))


def type_of(tree: Tree) -> s.Type:
    """The type that `tree` declares."""
    (written,) = tree.trees("type")
    bounds = next(map(_range, written.trees()), None)
    optional, is_set, new = (bool(written.tokens(mark)) for mark in ("?", "set", "new"))
    return s.Type(written.span, names(written)[0], bounds, optional, is_set, new)


def _range(tree: Tree) -> s.Range:
    return s.Range(tree.span, *expressions(tree))
