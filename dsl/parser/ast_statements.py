"""Builds the syntax of statements from the concrete tree."""

from lorelaw.dsl import literals
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import CompileError
from lorelaw.dsl.parser.ast_expressions import (
    binders,
    call,
    candidates,
    clause,
    dice,
    expression,
    message,
    names,
    path,
    type_of,
    values,
)
from lorelaw.dsl.parser.cst import Tree
from lorelaw.dsl.parser.lexer import STRING


def block(tree: Tree) -> tuple[s.Stmt, ...]:
    """The statements between braces, or the `if` after an `else`."""
    return tuple(map(_statement, tree.trees() if tree.kind == "block" else [tree]))


def _statement(tree: Tree) -> s.Stmt:
    span, parts = tree.span, tree.trees()
    match tree.kind:
        case "require":
            return s.Require(span, expression(parts[0]), names(tree)[0], message(parts[1]))
        case "let":
            declared = type_of(tree) if len(parts) > 1 else None
            return s.Let(span, names(tree)[0], declared, expression(parts[-1]), bool(tree.tokens("var")))
        case "roll":
            return s.Roll(span, names(tree)[0], expression(parts[0]), bool(tree.tokens("secret")))
        case "pool":
            return s.Pool(span, names(tree)[0], dice(parts[0]), bool(tree.tokens("secret")))
        case "pick":
            among = candidates("pick", tree.tokens("pick")[0].span.to(span), parts[-1])
            count = expression(parts[0]) if len(parts) > 1 else None
            return s.Pick(span, names(tree)[0], among, count, bool(tree.tokens("openly")))
        case "shuffle":
            among = candidates("shuffle", span.to(parts[0].span), parts[0])
            return s.Shuffle(span, among, expression(parts[1]), bool(tree.tokens("openly")))
        case "create" | "spawn":
            name, *kind = names(tree)
            return s.Create(span, name, kind[0] if kind else None, values(tree))
        case "assign":
            return s.Assign(span, expression(parts[0]), tree.tokens()[0].text, expression(parts[1]))
        case "if":
            return s.If(span, expression(parts[0]), block(parts[1]), block(parts[2]) if len(parts) > 2 else ())
        case "for":
            return _for(tree)
        case "repeat":
            return s.Repeat(span, expression(parts[0]), block(parts[1]))
        case "return":
            return s.Return(span, expression(parts[0]) if parts else None)
        case "reveal":
            return s.Reveal(span, _revealed(parts[0]), expression(parts[1]))
        case "uncover":
            return s.Uncover(span, path(parts[0]))
        case _:
            return call(tree)


def _for(tree: Tree) -> s.For | s.ForInOrder:
    variables, where, body = binders(tree), clause(tree, "where"), block(tree.trees()[-1])
    if in_order := tree.trees("in_order"):
        return s.ForInOrder(tree.span, variables, where, next(map(expression, in_order[0].trees()), None), body)
    return s.For(tree.span, variables, where, body)


def _revealed(tree: Tree) -> s.Expr | s.Message | s.BracedText:
    """Several strings are a message, and so is one with quotes in a hole. One without a hole is a `Text`."""
    strings = tree.tokens(STRING)
    if tree.kind == "message" or any(map(literals.has_inner_quote, strings)):
        return message(tree)
    if not any(map(literals.has_hole, strings)):
        return expression(tree)
    text = s.Constant(tree.span, literals.text(strings[0]))
    try:
        return s.BracedText(tree.span, text, message(tree))
    except CompileError as error:
        return s.BracedText(tree.span, text, None, error.diagnostic.message if error.diagnostic else "")
