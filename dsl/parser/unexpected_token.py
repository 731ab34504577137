"""The parser's situation when a token cannot come next, with the questions that error recognisers ask of it."""

from collections.abc import Sequence

from msgspec import Struct

from lorelaw.dsl.diagnostics import Code, Diagnostic, Span
from lorelaw.dsl.parser import syntax_hints
from lorelaw.dsl.parser.lalr_tables import END
from lorelaw.dsl.parser.lexer import NAME, Token

CLOSERS = {"{": "}", "(": ")"}


class UnexpectedToken(Struct, frozen=True):
    """The token at `index` cannot come next."""

    tokens: Sequence[Token]
    index: int
    held: Sequence[Token]
    """The tokens on the parser's stack, which belong to unfinished constructs. Keywords are already classified."""
    expected: set[str]

    def near(self, offset: int) -> Token:
        """The token at this offset from the unexpected one, clamped to the ends of the file."""
        return self.tokens[max(0, min(self.index + offset, len(self.tokens) - 1))]

    def line_start(self, index: int) -> int:
        """The first token on the line of the one at `index`."""
        while index and self.tokens[index - 1].span.line == self.tokens[index].span.line:
            index -= 1
        return index

    def open(self) -> list[Token]:
        """The brackets that are open, from the outermost."""
        brackets: list[Token] = []
        for token in self.held:
            if token.kind in CLOSERS:
                brackets.append(token)
            elif token.kind in CLOSERS.values():
                brackets.pop()
        return brackets

    def last(self) -> str:
        """The kind of the last token that was read, if there is one."""
        return self.held[-1].kind if self.held else ""

    def construct(self) -> str:
        """The keyword of the innermost declaration or statement that has begun."""
        return next((each.kind for each in reversed(self.held) if each.kind in syntax_hints.FORMS), "")

    def is_lone_word(self) -> bool:
        """Whether the token before is a name that was taken for the start of a statement."""
        return self.near(-1).kind == NAME and {"+=", "("} <= self.expected

    def gap(self) -> Span:
        """Where something is missing: the token at fault, or the one before if that ends a line."""
        before, token = self.near(-1), self.near(0)
        return before.span if token.kind == END or token.span.line > before.span.line else token.span


def syntax_error(span: Span, message: str, help: str) -> Diagnostic:
    """A diagnostic with the code `syntax`."""
    return Diagnostic(Code.SYNTAX, span, message, help)
