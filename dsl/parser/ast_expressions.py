"""Builds the syntax of expressions, types and statements from the concrete tree."""

import unicodedata
from typing import Literal

from lorelaw.dsl import literals
from lorelaw.dsl import syntax as s
from lorelaw.dsl.parser.cst import Tree, parse_hole
from lorelaw.dsl.parser.lexer import INT, NAME, STRING, Token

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
            return _call(tree)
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
            return s.Quantifier(
                span, tree.tokens()[0].text, _binders(tree), clause(tree, "where"), clause(tree, "body")
            )
        case "compare" if tree.tokens("not"):
            return s.Not(span, s.Binary(span, "in", *expressions(tree)))
        case _:
            first, *rest = tree.trees()
            result = expression(first)
            for operator, operand in zip(tree.tokens(), rest, strict=True):
                result = s.Binary(span.to(operand.span), operator.text, result, expression(operand))
            return result


def _call(tree: Tree) -> s.Call:
    return s.Call(tree.span, names(tree)[0], expressions(tree.trees()[0]))


def _binders(tree: Tree) -> tuple[s.Binder, ...]:
    return tuple(s.Binder(each.span, names(each)[0], *expressions(each)) for each in tree.trees("binder"))


def values(tree: Tree) -> tuple[s.Value, ...]:
    """The `name: value` pairs in the braces or parentheses of `tree`."""
    pairs = (pair for group in tree.trees("values", "named_args") for pair in group.trees())
    return tuple(s.Value(pair.span, names(pair)[0], *expressions(pair)) for pair in pairs)


def message(tree: Tree) -> s.Message:
    """The message of `tree`: one string, or several in a row."""
    (strings,) = tree.trees("message")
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


def block(tree: Tree) -> tuple[s.Stmt, ...]:
    """The statements between braces, or the `if` after an `else`."""
    return tuple(map(_statement, tree.trees() if tree.kind == "block" else [tree]))


def _statement(tree: Tree) -> s.Stmt:
    span, parts = tree.span, tree.trees()
    match tree.kind:
        case "require":
            return s.Require(span, expression(parts[0]), names(tree)[0], message(tree))
        case "let":
            return s.Let(span, names(tree)[0], type_of(tree) if len(parts) > 1 else None, expression(parts[-1]))
        case "roll":
            return s.Roll(span, names(tree)[0], _range(parts[0]), bool(tree.tokens("secret")))
        case "create" | "spawn":
            name, *kind = names(tree)
            return s.Create(span, name, kind[0] if kind else None, values(tree))
        case "assign":
            return s.Assign(span, expression(parts[0]), tree.tokens()[0].text, expression(parts[1]))
        case "if":
            return s.If(span, expression(parts[0]), block(parts[1]), block(parts[2]) if len(parts) > 2 else ())
        case "for":
            return s.For(span, _binders(tree), clause(tree, "where"), block(parts[-1]))
        case "reveal":
            return s.Reveal(span, *expressions(tree))
        case "uncover":
            return s.Uncover(span, path(parts[0]))
        case _:
            return _call(tree)
