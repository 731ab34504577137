"""Error recovery for marks from other languages and keyboards. One with a clear meaning is replaced, and reported."""

import unicodedata
from collections.abc import Iterable

from lorelaw.dsl.diagnostics import Code, Diagnostic
from lorelaw.dsl.parser.lexer import COMMENT, DECIMAL, INT, STRAY, STRING, UNCLOSED, Token, tokenize

_MOST_STRAYS = 1000
_MEANT = {
    "&&": "and",
    "&": "and",
    "||": "or",
    "|": "or",
    "!": "not",
    "===": "==",
    "!==": "!=",
    "<>": "!=",
    "=<": "<=",
    ":=": "=",
    "...": "..",
    "…": "..",
    "≥": ">=",
    "≤": "<=",
    "≠": "!=",
    "→": "->",
    "×": "*",
    "÷": "/",
    "−": "-",
    "–": "-",
    "—": "-",
    "、": ",",
    "。": ".",
}
_ADVICE = {
    "=>": "Write `>=` to compare, `implies` between conditions, or `->` in a machine or a `match`.",
    "[": "A table's row is written `trust(a, b)`, a set `{a, b}`, and a range `1..6`. There are no lists.",
    "`": 'Text goes in double quotes: "like this".',
    "'": 'Text goes in double quotes: "like this".',
    "$": "A name is letters, digits and `_`. In a message, show a value with `{name}`.",
    "^": "There is no power. Multiply with `*`.",
    "\\": "A declaration may run over as many lines as you like, with no mark.",
}


def recover(tokens: Iterable[Token]) -> tuple[list[Token], list[Diagnostic]]:
    """The tokens with each recognised stray mark replaced, and a diagnostic for each replacement.

    It stops early in a file that is full of stray marks, which cannot be a rule file.
    """
    mended: list[Token] = []
    found: list[tuple[Diagnostic, Token | None]] = []
    for token in tokens:
        if token.kind in (STRAY, DECIMAL):
            found.append(stray(token))
            if len(found) > _MOST_STRAYS:
                return mended, [diagnostic for diagnostic, _ in found]
            token = found[-1][1] or token
        mended.append(token)
    return mended, [diagnostic for diagnostic, meant in found if meant]


def stray(token: Token) -> tuple[Diagnostic, Token | None]:
    """Why a token is no part of the language, and the token that was meant if that is plain."""
    text, span = token.text, token.span

    def found(message: str, help: str, code: Code = Code.STRAY_CHARACTER) -> Diagnostic:
        return Diagnostic(code, span, message, help)

    nothing = Token(COMMENT, "", span)
    if token.kind == UNCLOSED:
        help = 'End it with `"` on the same line. A long message may be several strings in a row.'
        return found("This text is never closed.", help, Code.UNCLOSED), None
    if token.kind == DECIMAL:
        help = 'Count in a smaller unit, such as cents or minutes. A version goes in quotes: "1.0.0".'
        return found("Numbers are whole.", help, Code.BAD_NUMBER), Token(INT, "1", span)
    if text.startswith(("//", "/*")):
        return found(f"`{text[:2]}` does not start a comment.", "Start a comment with `#`. `/` divides."), nothing
    if len(text) > 1 and text[0] in "“”'‘「":
        help = f'Write `"{text[1:-1][:40]}"`, with straight double quotes.'
        return found("These quotation marks do not make text.", help), Token(STRING, '""', span)
    if text in (";", "；"):
        return found(f"Nothing ends with `{text}`.", "Remove it."), nothing
    if not text.isprintable():
        name = unicodedata.name(text, "a control character").lower()
        return found(f"There is an invisible character here: U+{ord(text):04X}, {name}.", "Delete it."), nothing
    narrow = unicodedata.normalize("NFKC", text)
    if meant := _MEANT.get(text) or _MEANT.get(narrow) or _single_token(narrow, token):
        is_wide = unicodedata.east_asian_width(text[0]) in "FW"
        message = f"`{text}` is a full-width mark." if is_wide else f"`{text}` is not part of the language."
        first = next(tokenize(meant, span))
        return found(message, f"Write `{meant}` instead."), Token(first.kind, first.text, span)
    help = _ADVICE.get(narrow, "Remove it, or put it in quotes if it is text. A name is letters, digits and `_`.")
    return found(f"`{text}` is not part of the language.", help), None


def _single_token(text: str, original: Token) -> str | None:
    first, *rest = tokenize(text, original.span)
    return text if len(rest) == 1 and first.kind not in (STRAY, UNCLOSED, COMMENT) else None
