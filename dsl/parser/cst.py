"""Builds the concrete syntax tree, which keeps every token. After an error, it resumes at the next declaration."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from lorelaw.dsl.diagnostics import MAX_SHOWN, Code, CompileError, Diagnostic, Span
from lorelaw.dsl.parser import lalr_driver
from lorelaw.dsl.parser.foreign_tokens import recover
from lorelaw.dsl.parser.lalr_tables import END, Production
from lorelaw.dsl.parser.lexer import COMMENT, NAME, Token, tokenize
from lorelaw.dsl.parser.nesting_limits import MAX_LINKS, Depth, check_links, check_open, measure, shallow
from lorelaw.dsl.parser.syntax_errors import explain
from lorelaw.dsl.parser.unexpected_token import UnexpectedToken

MAX_CHARACTERS = 500_000


class Tree(Struct, frozen=True, gc=False):
    """What one rule of the grammar matched."""

    kind: str
    children: list["Tree | Token"]
    span: Span
    depth: Depth

    def trees(self, *kinds: str) -> list["Tree"]:
        """The children that are trees, of these kinds if any are given."""
        return [each for each in self.children if isinstance(each, Tree) and (not kinds or each.kind in kinds)]

    def tokens(self, *kinds: str) -> list[Token]:
        """The children that are tokens, of these kinds if any are given."""
        return [each for each in self.children if isinstance(each, Token) and (not kinds or each.kind in kinds)]

    def leaves(self) -> Iterator[Token]:
        """Every token beneath, in order."""
        for child in self.children:
            if isinstance(child, Token):
                yield child
            else:
                yield from child.leaves()


class Parsed(Struct, frozen=True):
    """The declarations that parsed. `unread` holds the words of the others, or is `None` if the file was given up."""

    declarations: list[Tree]
    comments: list[Token]
    diagnostics: list[Diagnostic]
    unread: frozenset[str] | None = None


class _Parser:
    """One attempt to parse from a token to the end of the file. `values` mirrors the automaton's stack."""

    def __init__(self, root: str, tokens: Sequence[Token], index: int, declared: frozenset[str] = frozenset()) -> None:
        self.tokens, self.index, self._declared = tokens, index, declared
        self.stack = lalr_driver.begin(root)
        self.values: list[list[Tree | Token]] = []

    def finish(self) -> None:
        while True:
            token = self.tokens[self.index]
            if token.kind == NAME:
                token = lalr_driver.classify(self.stack, self.tokens, self.index, self._declared)
            reductions: list[Production] = []
            after = lalr_driver.advance(self.stack, token.kind, reductions)
            if after is None:
                held = [each for value in self.values for each in value if isinstance(each, Token)]
                raise CompileError(
                    explain(UnexpectedToken(self.tokens, self.index, held, lalr_driver.expected(self.stack)))
                )
            for production in reductions:
                self._reduce(production)
            if token.kind == END:
                return
            self.stack, self.index = after, self.index + 1
            self.values.append([token])
            if len(self.values) > MAX_LINKS and token.kind in ("implies", "else"):
                check_links(sum(value[0].kind == token.kind for value in self.values), token.span)
            check_open(len(self.values), token.span)

    def _reduce(self, production: Production) -> None:
        if production.label == "file":
            return
        start = len(self.values) - production.length
        children = self.values[start]
        for more in self.values[start + 1 :]:
            children += more
        del self.values[start:]
        if not production.label.startswith("_"):
            span = children[0].span.to(children[-1].span)
            parts = [(each.kind, each.depth) for each in children if isinstance(each, Tree)]
            children = [Tree(production.label, children, span, measure(production.label, parts, span))]
        self.values.append(children)


def parse_file(text: str, file: str) -> Parsed:
    """The concrete tree of a rule file whose lines end in `\\n`."""
    origin = Span(file, 0, 0, 1, 1)
    if len(text) > MAX_CHARACTERS:
        message = f"This file has more than {MAX_CHARACTERS:,} characters."
        return Parsed([], [], [Diagnostic(Code.TOO_LARGE, origin, message, "Split it, and join the parts with `use`.")])
    try:
        everything, diagnostics = recover(shallow(tokenize(text, origin)))
    except CompileError as error:
        return Parsed([], [], [error.diagnostic] if error.diagnostic else [])
    if everything[-1].kind != END:
        return Parsed([], [], diagnostics)
    tokens = [token for token in everything if token.kind != COMMENT]
    declarations: list[Tree] = []
    unread: set[str] = set()
    index, declared = 0, lalr_driver.declared_words(tokens)
    while tokens[index].kind != END:
        run = _Parser("file", tokens, index, declared)
        try:
            run.finish()
        except CompileError as error:
            diagnostics += [error.diagnostic] if error.diagnostic else []
        else:
            declarations += [each for each in run.values[0] if isinstance(each, Tree)]
            break
        done = [each for each in run.values[0] if isinstance(each, Tree)] if run.values else []
        while done and tokens[index].span.start < done[-1].span.end:
            index += 1
        resume = _next_declaration(tokens, index, run.index) if len(diagnostics) < MAX_SHOWN else len(tokens) - 1
        declarations += done
        unread.update(token.text for token in tokens[index:resume] if token.kind == NAME)
        index = resume
    return Parsed(
        declarations, [token for token in everything if token.kind == COMMENT], diagnostics, frozenset(unread)
    )


def parse_hole(text: str, origin: Span) -> Tree:
    """The expression between the braces of a message."""
    run = _Parser("hole", list(tokenize(text, origin)), 0)
    run.finish()
    return next(each for each in run.values[0] if isinstance(each, Tree)).trees()[0]


def next_words(text: str) -> set[str]:
    """The keywords that could follow `text`, which starts with a declaration."""
    tokens = [token for token in tokenize(text, Span("", 0, 0, 1, 1)) if token.kind != COMMENT]
    stack: lalr_driver.Stack | None = lalr_driver.begin("file")
    for index in range(len(tokens) - 1):
        stack = stack and lalr_driver.advance(stack, lalr_driver.classify(stack, tokens, index).kind)
    return {word for word in lalr_driver.expected(stack) if word.islower()} if stack else set()


def _next_declaration(tokens: Sequence[Token], broken: int, failed: int) -> int:
    """Where to resume: the next line that starts a declaration, and is indented no further than the broken one."""
    margin = next((each for each in reversed(tokens[:broken]) if each.span.line < tokens[broken].span.line), None)
    indent = next(each for each in tokens if margin is None or each.span.start > margin.span.start).span.column
    for index in range(broken + 1, len(tokens) - 1):
        span = tokens[index].span
        starts_line = span.line > tokens[index - 1].span.line and span.column <= indent
        if starts_line and span.line >= tokens[failed].span.line and lalr_driver.starts_declaration(tokens, index):
            return index
    return len(tokens) - 1
