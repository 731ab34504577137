"""Recognisers of syntax errors in dice, picks, shuffles, `match`, sequential loops and `return`."""

import re

from lorelaw.dsl.diagnostics import Diagnostic
from lorelaw.dsl.parser import syntax_hints
from lorelaw.dsl.parser.lexer import DICE_NOTATION, INT, NAME, STRING, Token
from lorelaw.dsl.parser.unexpected_token import UnexpectedToken, syntax_error

_DICE_FORMS = "Write `roll 2d6`, `roll 1..6`, or with a space on each side of the `d`, `roll count d sides`."
_OPERANDS = (NAME, INT, STRING, DICE_NOTATION)


def _recent(at: UnexpectedToken) -> list[Token]:
    """The tokens on the line of the last one that was read, up to and including the one at fault."""
    return list(at.tokens[at.line_start(max(at.index - 1, 0)) : at.index + 1][-40:])


def _is_keyword(at: UnexpectedToken, word: str) -> bool:
    return any(each.kind == word for each in at.held)


def _lists(at: UnexpectedToken) -> Diagnostic | None:
    for first in (-2, -1):
        before, word, after = at.near(first - 1), at.near(first), at.near(first + 1)
        if before.kind == ":" and word.text.lower() in ("list", "array") and after.text in ("of", "<"):
            return syntax_error(word.span.to(after.span), f"There is no `{word.text}` type.", syntax_hints.NO_LISTS)
    return None


def _dice(at: UnexpectedToken) -> Diagnostic | None:
    before, token = at.near(-1), at.near(0)
    for first in (-2, -1, 0):
        one, two = at.near(first), at.near(first + 1)
        if one.kind == INT and one.span.end == two.span.start and re.fullmatch(r"D\d+|d|d\w+", two.text):
            return syntax_error(one.span.to(two.span), "Dice are not written this way.", _DICE_FORMS)
        if one.text in ("roll", "dice") and re.fullmatch(r"[dD]\d+", two.text):
            help = f"Write `{one.text} 1{two.text.lower()}`."
            return syntax_error(two.span, "This does not say how many dice there are.", help)
    if before.text == "keep" or at.last() in ("highest", "lowest"):
        return syntax_error(before.span, "This does not say which dice to keep.", syntax_hints.example("keep"))
    if token.kind == DICE_NOTATION or (before.text in ("roll", "dice") and _on_one_line(before, token)):
        return _misplaced_dice(at)
    if "d" in at.expected and at.last() != "d" and at.near(-2).text in ("roll", "dice"):
        return syntax_error(at.near(-2).span.to(before.span), "This is neither dice nor a range.", _DICE_FORMS)
    return None


def _on_one_line(word: Token, operand: Token) -> bool:
    return operand.kind in _OPERANDS and operand.span.line == word.span.line


def _misplaced_dice(at: UnexpectedToken) -> Diagnostic | None:
    before, token = at.near(-1), at.near(0)
    notation = token.text if token.kind == DICE_NOTATION else "1d6"
    if before.text in ("roll", "dice"):
        help = f"Write `let result = {before.text} {notation}` first, with no type, and use `result` here."
        return syntax_error(before.span, f"`{before.text}` can only follow `let NAME =`.", help)
    if "true" in at.expected and any(each.text == "roll" for each in _recent(at)):
        help = "Begin with the dice, and add or subtract the rest: `roll 1d8 + 2d6 + bonus`."
        return syntax_error(token.span, "Dice cannot stand in this part of a roll.", help)
    if "true" in at.expected:
        help = f"In an event, write `let result = roll {notation}` first, and use `result` here."
        return syntax_error(token.span, "Dice must be rolled by a `let`.", help)
    return None


def _picks(at: UnexpectedToken) -> Diagnostic | None:
    before, token, recent = at.near(-1), at.near(0), _recent(at)
    if "into" in at.expected:
        return syntax_error(at.gap(), "This `shuffle` does not say where the order goes.", syntax_hints.form("shuffle"))
    if "of" in at.expected and _is_keyword(at, "pick"):
        help = "Write `pick 2 of (p in Player)`, and put a sum in parentheses: `pick (n + 1) of (p in Player)`."
        return syntax_error(token.span, "The number to pick is followed by `of`.", help)
    if at.last() == "of" and _is_keyword(at, "pick"):
        help = "Write `pick 2 of (p in Player)`, with the parentheses."
        return syntax_error(token.span, "A pick needs a variable for its candidates.", help)
    if before.text == "shuffle" and _on_one_line(before, token):
        return syntax_error(before.span, "A shuffle needs a variable for its candidates.", syntax_hints.form("shuffle"))
    word = next((each for each in recent[:-1] if each.text == "pick"), None)
    if word and not _is_keyword(at, "pick") and (word in recent[-3:-1] or at.near(-1).text == "pick"):
        help = syntax_hints.example("pick")
        return syntax_error(word.span, "A `pick` must be the whole right side of a `let`.", help)
    if word and word is recent[0] and token.text in ("where", ":"):
        return syntax_error(word.span, "The result of a `pick` needs a name.", syntax_hints.example("pick"))
    return None


def _match(at: UnexpectedToken) -> Diagnostic | None:
    before, token = at.near(-1), at.near(0)
    if before.text == "match" and at.is_lone_word() and _on_one_line(before, token):
        help = "Write `x = match … { … }`. To choose between statements, write `if … { … } else if … { … }`."
        return syntax_error(before.span, "`match` gives a value, and cannot stand as a statement.", help)
    brackets = at.open()
    if not brackets or not _opens_match(at, brackets[-1]):
        return None
    if "->" in at.expected:
        word = before if before.text == "case" else token
        return syntax_error(word.span, "An arm is its values, then `->`, then the result.", syntax_hints.form("match"))
    if {",", "}"} <= at.expected and token.kind in (*_OPERANDS, "->", ".."):
        return syntax_error(at.gap(), "A comma is missing between two arms.", "Put `,` after each arm but the last.")
    return None


def _opens_match(at: UnexpectedToken, brace: Token) -> bool:
    """Whether `brace` is the first that is still open after a `match`."""
    earlier = [each.kind for each in at.held if each.span.start < brace.span.start and each.kind in ("match", "{", "(")]
    return brace.kind == "{" and earlier[-1:] == ["match"]


def _loops(at: UnexpectedToken) -> Diagnostic | None:
    token = at.near(0)
    if at.construct() == "for" and "{" in at.expected and token.text in ("order", "by", "in", "sorted"):
        return syntax_error(token.span, "A loop's order is not written this way.", syntax_hints.example("order"))
    if at.construct() == "repeat" and token.text in ("times", "until", "while"):
        return syntax_error(token.span, f"`repeat` has no `{token.text}`.", syntax_hints.form("repeat"))
    return None


def _locals(at: UnexpectedToken) -> Diagnostic | None:
    token = at.near(0)
    if at.construct() == "return" and "}" in at.expected and token.span.line > at.near(-1).span.line:
        word = next(each for each in reversed(at.held) if each.kind == "return")
        if token.span.column >= word.span.column and token.kind == NAME:
            help = "Remove what follows it, or put the `return` under an `if`."
            return syntax_error(word.span, "`return` must be the last statement of its block.", help)
    if at.construct() == "var" and "=" in at.expected and ":" not in at.expected:
        return syntax_error(at.gap(), "A `var` needs a value to start with.", syntax_hints.form("var"))
    return None


RECOGNISERS = (_lists, _dice, _picks, _match, _loops, _locals)
