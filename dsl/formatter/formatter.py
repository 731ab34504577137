"""Lays out a rule file.

Only white space changes. A line break that the author made at a natural place is kept, since it often follows the
sense of a long condition; further breaks are added where a line is too long.
"""

from collections.abc import Sequence
from itertools import pairwise

from lorelaw.contracts.resources import deep_recursion
from lorelaw.dsl.diagnostics import RulesError
from lorelaw.dsl.formatter.pretty_printer import Doc, Group, group, indented, joined, render
from lorelaw.dsl.formatter.trivia import Gaps
from lorelaw.dsl.parser.cst import Parsed, Tree, parse_file
from lorelaw.dsl.parser.lexer import Token

_Node = Tree | Token

_NO_SPACE_BEFORE = {",", ":", ")", ".", "..", "?", "params", "args", "named_args"}
_NO_SPACE_AFTER = {"(", ".", ".."}
_CLAUSES = {"guard", "order", "priority", "message", "visible", "where", "rolls", "refused"}
_ONE_A_LINE = {"block", "with", "otherwise", "scenario", "migration"}
_MOST_INDENTED_LINKS = 8


@deep_recursion()
def format_text(text: str, file: str) -> str:
    """`text`, laid out. Raises `RulesError` if it has a syntax error."""
    parsed = parse_file(text, file)
    if parsed.diagnostics:
        raise RulesError(parsed.diagnostics, {file: text})
    lines = "\n".join(render(_Formatter(parsed).file())).strip("\n")
    result = lines + "\n" if lines else ""
    if _fingerprint(parse_file(result, file)) != _fingerprint(parsed):
        raise AssertionError("Formatting would have changed the rules.")
    return result


def _fingerprint(parsed: Parsed) -> object:
    def shape(node: _Node) -> object:
        return node.kind, node.text if isinstance(node, Token) else [shape(child) for child in node.children]

    everything = sorted((*parsed.comments, *_tokens(parsed)), key=lambda token: token.span.start)
    return [shape(tree) for tree in parsed.declarations], [token.text.rstrip() for token in everything]


def _tokens(parsed: Parsed) -> list[Token]:
    return [token for tree in parsed.declarations for token in tree.leaves()]


class _Formatter:
    def __init__(self, parsed: Parsed) -> None:
        self._declarations = parsed.declarations
        self._gaps = Gaps(_tokens(parsed), parsed.comments)

    def file(self) -> Doc:
        parts = [(self._gaps.before(each, spacious=True), self._doc(each)) for each in self._declarations]
        return joined(*(part for pair in parts for part in pair), self._gaps.last())

    def _doc(self, node: _Node, *, own_line: bool = False) -> Doc:
        """With `own_line`, `node` starts a line whenever it is broken, so its further lines need no indent."""
        if isinstance(node, Token):
            return self._gaps.token(node)
        parts = node.children
        match node.kind:
            case "or" | "and" | "implies":
                parts = _implications(node) if node.kind == "implies" else parts
                rest = (self._operation(operator, operand) for operator, operand in _pairs(parts[1:]))
                return group(self._doc(parts[0]), indented(*rest, steps=int(not own_line)))
            case "sum" | "product" | "compare" | "fallback" | "dice_sum" | "dice_product":
                operations = [parts[1:]] if node.kind == "compare" else _pairs(parts[1:])
                return joined(self._doc(parts[0]), *(group(indented(self._after_break(*each))) for each in operations))
            case "choice":
                return group(indented(self._choice(parts), steps=int(not own_line)))
            case "negative" | "drawn":
                return joined(*map(self._doc, parts))
            case "params" | "args" | "named_args" | "set":
                return self._list(parts, "", hug=node.kind == "args")
            case "values":
                return self._list(parts, " ")
            case "message":
                return self._filled(parts)
            case "quantifier" | "selection":
                return joined(self._doc(parts[0]), self._clauses(parts[1:]) if parts[2:] else self._doc(parts[1]))
            case "clauses" | "candidates":
                return self._clauses(parts)
            case "filter":
                return group(self._doc(parts[0]), self._words(parts[1:-1]), self._doc(parts[-1]))
            case "match":
                return self._match(parts)
            case "require":
                refusal = joined(self._after_break(*parts[2:4]), group(indented(self._after_break(parts[4]))))
                return group(indented(self._words(parts[:2])), indented(refusal))
            case "claim" | "def" | "const" | "override" | "let" | "assign" | "fill" | "arm":
                value = indented(self._gaps.before(parts[-1]), self._doc(parts[-1], own_line=True))
                return joined(self._words(parts[:-1]), group(value))
            case "if":
                return group(self._if(parts))
            case _:
                return group(self._declaration(node))

    def _after_break(self, *nodes: _Node) -> Doc:
        """The nodes, after a possible line break."""
        return joined(self._gaps.before(nodes[0]), self._words(nodes))

    def _operation(self, operator: _Node, operand: _Node) -> Doc:
        """A line that the author broke after the operator is broken before it."""
        return joined(Group((), forced=self._gaps.starts_line(operand)), self._after_break(operator, operand))

    def _words(self, nodes: Sequence[_Node], clause_steps: int = 1) -> Doc:
        parts = [self._doc(nodes[0])]
        for before, node in pairwise(nodes):
            if node.kind in _CLAUSES and isinstance(node, Tree):
                parts.append(group(indented(self._after_break(node), steps=clause_steps)))
            elif before.kind == "," and node.kind != ")":
                parts.append(group(indented(self._after_break(node), steps=2)))
            else:
                touches = node.kind in _NO_SPACE_BEFORE or before.kind in _NO_SPACE_AFTER
                touches = touches or (node.kind == "candidates" and before.kind != "of")
                parts += ["" if touches else " ", self._doc(node)]
        return joined(*parts)

    def _filled(self, nodes: Sequence[_Node]) -> Doc:
        """The nodes, with as many on each line as fit."""
        parts = [self._doc(nodes[0])]
        for before, node in pairwise(nodes):
            if node.kind == ",":
                parts.append(self._doc(node))
            else:
                flat = "  " if before.kind == "value" else " "
                parts.append(group(self._gaps.before(node, flat), self._doc(node)))
        return joined(*parts)

    def _list(self, nodes: Sequence[_Node], padding: str, *, hug: bool = False) -> Doc:
        opener, *items, closer = nodes
        if hug and len(items) == 1:
            return joined(*map(self._doc, nodes))
        inside = indented(self._gaps.before(items[0], padding), self._filled(items)) if items else ""
        return group(self._doc(opener), inside, self._close(closer, padding, empty=not items))

    def _close(self, closer: _Node, padding: str, *, empty: bool) -> Doc:
        if isinstance(closer, Token) and (not empty or self._gaps.is_commented(closer)):
            return self._gaps.closing(closer, padding)
        return self._doc(closer)

    def _clauses(self, parts: Sequence[_Node]) -> Doc:
        """`(binders where … order by …: body)`."""
        opener, *head, closer = parts
        body: list[Doc] = []
        if isinstance(last := head[-1], Tree) and last.kind == "body":
            colon, value = last.children
            head, body = (
                head[:-1],
                [self._doc(colon), indented(self._gaps.before(value), self._doc(value, own_line=True))],
            )
        return group(self._words([opener, *head], clause_steps=2), *body, self._doc(closer))

    def _match(self, parts: Sequence[_Node]) -> Doc:
        """All the arms on one line, or else each on its own."""
        word, subject, opener, *items, closer = parts
        arms = (self._doc(item) if item.kind == "," else self._after_break(item) for item in items)
        inside = group(self._doc(opener), indented(*arms), self._close(closer, " ", empty=False))
        return joined(self._words([word, subject]), " ", inside)

    def _choice(self, parts: Sequence[_Node]) -> Doc:
        first, otherwise = group(self._words(parts[:2]), indented(self._after_break(*parts[2:4]))), parts[5]
        is_chain = isinstance(otherwise, Tree) and otherwise.kind == "choice"
        rest = self._choice(otherwise.children) if isinstance(otherwise, Tree) and is_chain else self._doc(otherwise)
        return joined(first, self._after_break(parts[4]), " ", rest)

    def _if(self, parts: Sequence[_Node]) -> Doc:
        """Every block of a chain of `if` and `else` is broken, or none."""
        docs = [indented(self._words(parts[:2]))]
        for node in parts[2:]:
            if isinstance(node, Token):
                docs.append(joined(" ", self._doc(node)))
            else:
                docs.append(
                    joined(" ", self._if(node.children) if node.kind == "if" else self._braces(node, node.children))
                )
        return joined(*docs)

    def _declaration(self, tree: Tree) -> Doc:
        """A run of words, optionally followed by a part in braces and by more words."""
        parts = tree.children
        if isinstance(block := parts[-1], Tree) and block.kind == "block":
            return joined(self._words(parts[:-1], clause_steps=2), " ", self._braces(block, block.children))
        kinds = [part.kind for part in parts]
        if "{" not in kinds:
            return self._words(parts)
        first, last = kinds.index("{"), kinds.index("}") + 1
        inside = self._list(parts[first:last], " ") if tree.kind == "enum" else self._braces(tree, parts[first:last])
        after = (joined(" ", self._doc(part)) for part in parts[last:])
        return joined(self._words(parts[:first], clause_steps=2), " ", inside, *after)

    def _braces(self, owner: Tree, nodes: Sequence[_Node]) -> Doc:
        opener, *items, closer = nodes
        parts: list[Doc] = [self._gaps.opening(items[0]), self._doc(items[0])] if items else []
        for before, item in pairwise(items):
            if item.kind == ",":
                parts.append(self._doc(item))
            elif before.kind == "source" or (before.kind == "," and item.kind == "target"):
                parts.append(group(indented(self._after_break(item))))
            else:
                gap = self._gaps.before(item, " " if before.kind == "," else "  ", spacious=True)
                parts += [gap, self._doc(item)]
        if len(items) > 1 and owner.kind in _ONE_A_LINE:
            parts.append(Group((), forced=True))
        return joined(self._doc(opener), indented(*parts), self._close(closer, " ", empty=not items))


def _implications(tree: Tree) -> list[_Node]:
    """The parts of an `implies`. A short chain is indented further at each link, and a long chain is not."""
    parts = [*tree.children]
    while isinstance(last := parts[-1], Tree) and last.kind == "implies":
        parts[-1:] = last.children
    return parts if len(parts) // 2 > _MOST_INDENTED_LINKS else tree.children


def _pairs(nodes: Sequence[_Node]) -> list[Sequence[_Node]]:
    return [nodes[index : index + 2] for index in range(0, len(nodes), 2)]
