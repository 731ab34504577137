"""The values of numbers and strings."""

import re
from collections.abc import Iterator

from lorelaw.contracts.limits import MAX_INTEGER
from lorelaw.dsl.diagnostics import Code, CompileError, Span, mistake
from lorelaw.dsl.parser.lexer import HOLE, Token

_ESCAPES = {'"': '"', "\\": "\\", "n": "\n", "t": "\t", "{": "{", "}": "}"}
_PIECE = re.compile(rf"\\.|{HOLE}|[{{}}]|[^\\{{}}]+")
_ESCAPE = re.compile(r"\\.")


def number(token: Token) -> int:
    """The value of a whole number."""
    digits = token.text.replace("_", "").lstrip("0") or "0"
    if len(digits) > len(str(MAX_INTEGER)) or int(digits) > MAX_INTEGER:
        raise too_large(token.span)
    return int(digits)


def too_large(span: Span) -> CompileError:
    """The mistake of a number past the limit."""
    return mistake(Code.BAD_NUMBER, span, "This number is too large.", f"The largest is {MAX_INTEGER}.")


def text(token: Token) -> str:
    """The value of a string that is not a message, so that its braces are ordinary characters."""
    if has_inner_quote(token):
        help = "Quotes between `{` and `}` belong to a message's value. Write `\\{` for the brace itself."
        raise mistake(Code.BAD_TEXT, token.span, "A `{` in this text hides its closing quote.", help)
    return _ESCAPE.sub(lambda found: _unescape(found.group(), _within(token, found)), token.text[1:-1])


def has_inner_quote(token: Token) -> bool:
    """Whether a string has an unescaped quote, which the lexer allows only between braces."""
    return '"' in _ESCAPE.sub("", token.text[1:-1])


def has_hole(token: Token) -> bool:
    """Whether a string has something between a pair of braces."""
    return any(piece.startswith("{") and piece[1:-1].strip() for piece in _PIECE.findall(token.text[1:-1]))


def pieces(token: Token) -> Iterator[str | tuple[str, Span]]:
    """A message's text, and the source and place of each of its holes."""
    for found in _PIECE.finditer(token.text[1:-1]):
        piece, span = found.group(), _within(token, found)
        if piece in ("{", "}"):
            help = f"Put a value between braces, as in `{{who.name}}`, or write `\\{piece}` for the brace itself."
            raise mistake(Code.BAD_TEXT, span, f"This `{piece}` has no partner.", help)
        if piece.startswith("{"):
            if not piece[1:-1].strip():
                help = "Name the value to show, as in `{who.name}`."
                raise mistake(Code.BAD_TEXT, span, "There is nothing between these braces.", help)
            yield piece[1:-1], Span(span.file, span.start + 1, span.end - 1, span.line, span.column + 1)
        else:
            yield _unescape(piece, span) if piece.startswith("\\") else piece


def _unescape(escape: str, span: Span) -> str:
    if escape[1] not in _ESCAPES:
        help = 'Text knows `\\"`, `\\n`, `\\t`, `\\{` and `\\}`. For a backslash, write `\\\\`.'
        raise mistake(Code.BAD_TEXT, span, f"`{escape}` means nothing in text.", help)
    return _ESCAPES[escape[1]]


def _within(token: Token, found: re.Match[str]) -> Span:
    span, offset = token.span, 1 + found.start()
    return Span(span.file, span.start + offset, span.start + 1 + found.end(), span.line, span.column + offset)
