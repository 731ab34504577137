"""What the author put between two tokens: comments, empty lines and line breaks, which the formatter keeps."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from lorelaw.dsl.formatter.pretty_printer import Break, Doc, indented, joined
from lorelaw.dsl.parser.cst import Tree
from lorelaw.dsl.parser.lalr_tables import END
from lorelaw.dsl.parser.lexer import COMMENT, Token


class Gaps:
    """Hands out each gap of a file once, so that every comment is printed exactly once."""

    def __init__(self, tokens: Iterable[Token], comments: Iterable[Token]) -> None:
        self._gaps: dict[int, list[Token]] = {}
        run: list[Token] = []
        for token in sorted((*tokens, *comments), key=lambda each: each.span.start):
            run.append(token)
            if token.kind != COMMENT:
                self._gaps[token.span.start], run = run, [token]
        self._last = run

    def before(self, node: Tree | Token, flat: str = " ", *, spacious: bool = False) -> Break:
        """A possible line break before `node`, forced if the author broke there. `spacious` keeps empty lines."""
        return _as_break(self._gaps.pop(node.span.start), flat, spacious)

    def opening(self, node: Tree | Token, flat: str = " ") -> Break:
        """The break before the first declaration or statement of a block. Empty lines there are dropped."""
        gap = self.before(node, flat, spacious=True)
        return replace(gap, between=gap.between[1:]) if gap.between[:1] == ("",) else gap

    def closing(self, bracket: Token, flat: str = " ") -> Doc:
        """A closing bracket. The comments before it are indented like the contents of the brackets."""
        gap = self.before(bracket, flat, spacious=True)
        if not any(gap.between):
            return joined(replace(gap, between=()), bracket.text)
        *between, last = gap.between[:-1] if gap.between[-1] == "" else gap.between
        return joined(indented(replace(gap, between=tuple(between)), last), Break(flat, forced=True), bracket.text)

    def token(self, token: Token) -> Doc:
        """A token. A comment before it forces a line break, even where none was planned."""
        run = self._gaps.pop(token.span.start, [])
        return indented(_as_break(run, "", False), token.text) if _has_comment(run) else token.text

    def is_commented(self, token: Token) -> bool:
        """Whether a comment stands straight before `token`."""
        return _has_comment(self._gaps[token.span.start])

    def starts_line(self, node: Tree | Token) -> bool:
        """Whether the author began a line with `node`."""
        run = self._gaps[node.span.start]
        return run[-1].span.line > run[0].span.line

    def last(self) -> Break:
        """What follows the last token."""
        return _as_break([*self._last, Token(END, "", self._last[-1].span)], "", True) if self._last else Break("")


def _has_comment(run: Iterable[Token]) -> bool:
    """Whether there is a comment in a gap."""
    return any(token.kind == COMMENT for token in run)


def _as_break(run: Sequence[Token], flat: str, spacious: bool) -> Break:
    """`run` is the token before the gap if there is one, its comments, and the token after it."""
    beside = ""
    between = [run[0].text.rstrip()] if run[0].kind == COMMENT else []
    for before, token in pairwise(run):
        distance = token.span.line - before.span.line
        if spacious and distance > 1:
            between.append("")
        if token.kind == COMMENT and distance:
            between.append(token.text.rstrip())
        elif token.kind == COMMENT:
            beside = token.text.rstrip()
    return Break(flat, run[-1].span.line > run[0].span.line, beside, tuple(between))
