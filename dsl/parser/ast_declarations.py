"""Reads a rule file into its syntax tree."""

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import pairwise

from lorelaw.dsl import literals
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, CompileError, mistake
from lorelaw.dsl.parser.ast_expressions import (
    clause,
    expression,
    expressions,
    message,
    names,
    path,
    type_of,
    values,
)
from lorelaw.dsl.parser.ast_statements import block
from lorelaw.dsl.parser.cst import Parsed, Tree, parse_file
from lorelaw.dsl.parser.lexer import INT, NAME, STRING, Token

_EMPTY_LINE = re.compile(r"^[^\S\n]*\n", re.MULTILINE)
_MODIFIERS = ("public", "guarded", "turn", "meta", "unblockable", "confirmed")


@lru_cache(maxsize=32)  # an editor, or a run of tests, reads the same packs again and again
def read_module(text: str, file: str) -> s.Module:
    """The declarations of a file whose lines end in `\\n`, and the errors in those that could not be read."""
    parsed = parse_file(text, file)
    reader = _Reader(parsed, text)
    declarations: list[s.Declaration] = []
    diagnostics, unread = list(parsed.diagnostics), set(parsed.unread or ())
    for tree in parsed.declarations:
        try:
            declarations.append(reader.declaration(tree))
        except CompileError as error:
            diagnostics += [error.diagnostic] if error.diagnostic else []
            unread.update(token.text for token in tree.leaves() if token.kind == NAME)
    return s.Module(
        tuple(declarations), tuple(diagnostics), None if parsed.unread is None else frozenset(unread), reader.file_doc
    )


class _Reader:
    def __init__(self, parsed: Parsed, text: str) -> None:
        self._text = text
        self._comments = parsed.comments
        self.file_doc = ""
        if parsed.declarations and parsed.declarations[0].kind != "game":
            self._take_file_doc(parsed.declarations[0])

    def _take_file_doc(self, first: Tree) -> None:
        gaps = [found.start() for found in _EMPTY_LINE.finditer(self._text, 0, first.span.start)]
        end = first.span.start if first.kind == "use" else max(gaps, default=0)
        self.file_doc = self._doc(end)
        self._comments = [each for each in self._comments if each.span.start >= end]

    def _doc(self, position: int) -> str:
        """The `##` lines among the comments that come straight before `position`."""
        lines = []
        index = bisect_left(self._comments, position, key=lambda comment: comment.span.start)
        while index and not self._text[(comment := self._comments[index - 1]).span.end : position].strip():
            if comment.text.startswith("##") and not comment.text.startswith("###"):
                lines.append(comment.text[2:].removeprefix(" ").rstrip())
            index, position = index - 1, comment.span.start
        return "\n".join(reversed(lines)).strip()

    def declaration(self, tree: Tree) -> s.Declaration:
        span, parts = tree.span, tree.trees()
        match tree.kind:
            case "use":
                return s.Use(span, path(parts[0]) if parts else names(tree)[0], "", pack=bool(parts))
            case "with":
                inner = tuple(self.declaration(each) for each in parts if each.kind not in ("pack", "otherwise"))
                otherwise = tuple(self.declaration(each) for block in tree.trees("otherwise") for each in block.trees())
                return s.With(span, tuple(map(path, tree.trees("pack"))), inner, otherwise)
            case "migration":
                source, target = names(tree)
                return s.Migration(span, source, target, tuple(map(_change, parts)))
            case _:
                return self._named(tree)

    def _named(self, tree: Tree) -> s.Declaration:
        name, *more = names(tree)
        head, parts, extend = (tree.span, name, self._doc(tree.span.start)), tree.trees(), bool(tree.tokens("extend"))
        keyword = tree.tokens()[0].text
        match tree.kind:
            case "game":
                return s.GameHeader(*head, more[0].text)
            case "const" | "override":
                declared = type_of(tree) if len(parts) > 1 else None
                return s.Const(*head, declared, expression(parts[-1]), tree.kind == "override")
            case "enum":
                return s.Enum(*head, tuple(names(each)[0] for each in parts), None, extend, tuple(map(values, parts)))
            case "machine":
                return s.Enum(*head, tuple(names(each)[0] for each in parts), _edges(tree), extend)
            case "kind":
                fields = tuple(map(self._slot, tree.trees("field")))
                return s.Kind(*head, bool(tree.tokens("public")), clause(tree, "visible"), fields, extend)
            case "state":
                return self._slot(tree)
            case "viewer":
                return s.Viewer(*head, clause(tree, "guard"))
            case "def":
                return s.Def(*head, self._params(tree), type_of(tree), expression(parts[-1]))
            case "action":
                returns = type_of(tree) if tree.trees("type") else None
                return s.Action(*head, self._params(tree), block(parts[-1]), returns)
            case "event":
                return s.Event(*head, self._params(tree), block(parts[-1]), _modifiers(tree), more[0])
            case "extend_event":
                return s.Extension(*head, self._params(tree), block(parts[-1]))
            case "reaction":
                test = expression(tree.trees("guard")[0].trees()[0])
                return s.Reaction(*head, self._params(tree), block(parts[-1]), test, clause(tree, "order"))
            case "hook":
                return s.Hook(*head, self._params(tree), block(parts[-1]))
            case "claim" if tree.tokens("world"):
                return s.Claim(*head, keyword, (), expression(parts[0]), more[0])
            case "claim":
                return s.Claim(*head, keyword, tuple(more), expression(parts[0]), None)
            case "notice":
                guard, order, priority = (clause(tree, kind) for kind in ("guard", "order", "priority"))
                return s.Notice(*head, keyword, self._params(tree), guard, order, priority, message(parts[-1]))
            case _:
                world = next(map(_world, tree.trees("world")), ())
                seed = next((literals.number(each.tokens(INT)[0]) for each in tree.trees("seed")), 0)
                return s.Scenario(*head, world, seed, tuple(map(_step, tree.trees("play", "expect"))))

    def _slot(self, tree: Tree) -> s.Slot:
        head = (tree.span, names(tree)[0], self._doc(tree.span.start))
        default, visible = clause(tree, "default"), clause(tree, "visible")
        return s.Slot(*head, _modifiers(tree), self._params(tree), type_of(tree), default, visible)

    def _params(self, tree: Tree) -> tuple[s.Param, ...]:
        return tuple(self._param(each) for params in tree.trees("params") for each in params.trees())

    def _param(self, tree: Tree) -> s.Param:
        head = (tree.span, names(tree)[0], self._doc(tree.span.start))
        return s.Param(*head, type_of(tree), clause(tree, "default"), bool(tree.tokens("secret")))


def _modifiers(tree: Tree) -> frozenset[str]:
    return frozenset(token.text for token in tree.tokens(*_MODIFIERS))


def _edges(machine: Tree) -> tuple[tuple[str, str], ...]:
    """`a -> b, c` leads from `a` to both, `a -> b -> c` is a chain, and a name on its own has no edge."""
    edges = []
    source = None
    for before, part in pairwise(machine.children):
        if isinstance(part, Token):
            if isinstance(before, Tree) and before.kind == "source":
                raise mistake(Code.SYNTAX, before.span, "This arrow leads nowhere.", "Name the next state after `->`.")
            continue
        member = names(part)[0].text
        joined = before.kind == "source" or (before.kind == "," and part.kind == "target")
        if joined and source is not None:
            edges.append((source, member))
        source = member if part.kind == "source" else source if joined else None
    return tuple(edges)


def _world(tree: Tree) -> s.Name | tuple[s.Entity | s.Fact, ...]:
    return names(tree)[0] if tree.tokens(NAME, STRING) else tuple(map(_world_entry, tree.trees()))


def _world_entry(tree: Tree) -> s.Entity | s.Fact:
    name, *more = names(tree)
    if more:
        return s.Entity(tree.span, name, more[0], values(tree))
    return s.Fact(tree.span, name, next(map(expressions, tree.trees("args")), ()), clause(tree, "default"))


def _step(tree: Tree) -> s.Play | s.Expect:
    if tree.kind == "expect":
        return s.Expect(tree.span, *expressions(tree))
    events = tuple(
        s.Proposal(each.span, names(each)[0], values(each), next(iter(names(each)[1:]), None))
        for each in tree.trees("proposal")
    )
    rolls = tuple(_drawn(each) for group in tree.trees("rolls") for each in group.trees())
    refused = next((names(each)[0].text for each in tree.trees("refused")), None)
    return s.Play(tree.span, values(tree), events, rolls, refused)


def _drawn(tree: Tree) -> bool | int | str:
    """A scripted result of chance. Of `Enum.member` or `Kind.id`, only the last part is kept."""
    last = tree.tokens()[-1]
    if last.kind == INT:
        return literals.number(last) * (-1 if tree.tokens("-") else 1)
    return names(tree)[-1].text if last.kind in (NAME, STRING) else last.kind == "true"


def _change(tree: Tree) -> s.Change:
    first, *rest = tree.trees()
    if tree.kind == "fill":
        return s.Change(tree.span, None, path(first), expression(rest[0]))
    return s.Change(tree.span, path(first), path(rest[0]) if rest else None, None)
