"""The lexer: splits text into words, numbers, dice, strings and marks. The parser decides which words are keywords."""

import re
import unicodedata
from collections.abc import Iterator

from msgspec import Struct

from lorelaw.dsl.diagnostics import Span
from lorelaw.dsl.parser.lalr_tables import END

NAME, INT, STRING, DICE_NOTATION = "NAME", "INT", "STRING", "DICE_NOTATION"
COMMENT, DECIMAL, UNCLOSED, STRAY = "COMMENT", "DECIMAL", "UNCLOSED", "STRAY"

HOLE = r"""\{(?:[^"{}\n]|"(?:[^"\\\n]|\\.){0,200}+"|\{[^{}\n]{0,200}+\}){0,400}+\}"""
"""`{expr}` in a message, which may hold strings and sets. The repetition limits bound the time on hostile input."""

_TOKEN = re.compile(
    rf"""(?P<SPACE>\s+)
    |(?P<COMMENT>\#.*)
    |(?P<DECIMAL>[0-9]++\.[0-9]+)
    |(?P<DICE_NOTATION>[0-9]++d[0-9]++(?!\w))
    |(?P<INT>[0-9]+(?:_[0-9]+)*)
    |(?P<NAME>[A-Za-z_][A-Za-z0-9_]*+(?![^\x00-\x7f]))
    |(?P<STRING>"(?:[^"\\{{\n]|\\.|{HOLE}|\{{)*+")
    |(?P<UNCLOSED>".*)
    |(?P<FOREIGN>//.*|/\*[\s\S]{{0,5000}}?\*/|[“”][^“”"\n]{{0,500}}[“”"]|['‘][^'‘’\n]{{0,500}}['’]|「[^」\n]{{0,500}}」
        |&&|\|\||[=!]==|<>|=[<>]|:=|[！＝＜＞＋－]＝|－＞|．．|\.\.\.)
    |(?P<MARK>->|\.\.|[-+=!<>]=|[-+*/%=<>(){{}},.:?])
    |(?P<STRAY>.)""",
    re.VERBOSE,
)
_JOINERS = "\u200c\u200d"  # part of ordinary spelling in Persian and Indic scripts


class Token(Struct, frozen=True, gc=False):
    """`kind` is one of this module's constants, or the text itself for a keyword or a mark. Names are NFC."""

    kind: str
    text: str
    span: Span


def tokenize(text: str, origin: Span) -> Iterator[Token]:
    """The tokens and comments of `text`, followed by `END`. `origin` is where the text starts in its file."""
    position, line, line_start = 0, origin.line, 1 - origin.column
    last = Span(origin.file, origin.start, origin.start, origin.line, origin.column)
    while found := _TOKEN.match(text, position):
        kind, start, position, word = found.lastgroup or STRAY, position, found.end(), found.group()
        first_line, column = line, start - line_start + 1
        if breaks := word.count("\n"):
            line, line_start = line + breaks, start + word.rindex("\n") + 1
        if kind == "SPACE":
            continue
        if kind == STRAY and word.isidentifier():
            # `\w` leaves out the combining marks that many scripts need.
            while position < len(text) and (f"_{text[position]}".isidentifier() or text[position] in _JOINERS):
                position += 1
            kind, word = NAME, unicodedata.normalize("NFC", text[start:position])
        span = Span(origin.file, origin.start + start, origin.start + position, first_line, column)
        last = last if kind == COMMENT else span
        yield Token(word if kind == "MARK" else STRAY if kind == "FOREIGN" else kind, word, span)
    yield Token(END, "", Span(last.file, last.end, last.end, last.line, last.column + last.end - last.start))
