"""Explains a syntax error in a designer's words.

Each recogniser knows one family of mistakes. They are tried in order, and the first that matches gives the message.
"""

from collections.abc import Callable

from lorelaw.contracts.suggestions import suggest
from lorelaw.dsl.diagnostics import Code, Diagnostic, listing
from lorelaw.dsl.parser import lalr_driver, syntax_hints, tabletop_errors
from lorelaw.dsl.parser.foreign_tokens import stray
from lorelaw.dsl.parser.lalr_tables import END
from lorelaw.dsl.parser.lexer import DECIMAL, INT, NAME, STRAY, STRING, UNCLOSED, Token
from lorelaw.dsl.parser.unexpected_token import CLOSERS, UnexpectedToken, syntax_error

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_OPERATORS = {*_COMPARISONS, "+", "-", "*", "/", "%", ".", "(", "and", "or", "not", "implies", "in", "otherwise"}


def explain(at: UnexpectedToken) -> Diagnostic:
    """The most likely mistake behind an unexpected token."""
    if at.near(0).kind in (STRAY, DECIMAL, UNCLOSED):
        return stray(at.near(0))[0]
    return next(filter(None, (recognise(at) for recognise in _RECOGNISERS)), None) or _unexpected(at)


def _unclosed(at: UnexpectedToken) -> Diagnostic | None:
    token, brackets, first = at.near(0), at.open(), at.line_start(at.index)
    if not brackets:
        is_extra = token.kind in CLOSERS.values() and END in at.expected
        help = "Remove it, or look above for an opening one that is missing."
        return Diagnostic(Code.UNCLOSED, token.span, f"This `{token.text}` closes nothing.", help) if is_extra else None
    opener = brackets[-1]
    begins = at.tokens[first].span.line > opener.span.line and lalr_driver.starts_declaration(at.tokens, first)
    if begins and at.tokens[first].span.column <= _indent(at, opener):
        ends = True
    elif begins and opener.kind == "{" and at.index - first <= 2 and "state" not in at.expected - {NAME}:
        head = at.tokens[first]
        help = "Move it out to the top level, or close the `{` above it."
        return syntax_error(head.span, f"`{head.text}` cannot be declared inside another declaration.", help)
    else:
        other = token.kind in CLOSERS.values() or token.kind == "{" or token.text == "else"
        ends = token.kind == END or (CLOSERS[opener.kind] in at.expected and other and opener.kind == "(")
    if not ends:
        return None
    opener = _unmatched_brace(at, opener)
    help = f"Add `{CLOSERS[opener.kind]}` where it should end."
    return Diagnostic(Code.UNCLOSED, opener.span, f"This `{opener.text}` is never closed.", help)


def _position(at: UnexpectedToken, token: Token) -> int:
    return next(index for index in range(at.index, -1, -1) if at.tokens[index].span == token.span)


def _indent(at: UnexpectedToken, token: Token) -> int:
    """The column of the line that holds `token`, or of the earlier line that this one continues."""
    outer = [each for each in at.held if each.span.start <= token.span.start and each.kind in syntax_hints.FORMS]
    return at.tokens[at.line_start(_position(at, outer[-1] if outer else token))].span.column


def _unmatched_brace(at: UnexpectedToken, opener: Token) -> Token:
    """The brace that lacks a partner. Indentation shows whether an inner brace took the `}` meant for `opener`."""
    inner: list[int] = []
    for index in range(_position(at, opener) + 1, at.index):
        token = at.tokens[index]
        if token.kind == "{":
            inner.append(index)
        elif token.kind == "}" and inner:
            partner = inner.pop()
            if at.line_start(index) == index and token.span.column < at.tokens[at.line_start(partner)].span.column:
                return at.tokens[partner]
    return opener


def _wrong_mark(at: UnexpectedToken) -> Diagnostic | None:
    before, token, after, expected = at.near(-1), at.near(0), at.near(1), at.expected
    touching = before.span.end == token.span.start
    if token.kind == "=" and "==" in expected:
        return syntax_error(token.span, "`=` sets a value, and cannot stand in a condition.", "Write `==` to compare.")
    if token.kind == "==" and "=" in expected:
        return syntax_error(token.span, "`==` only compares.", "Write `=` to set a value.")
    if token.kind == "=" and ":" in expected and "(" not in expected and at.construct() in ("create", "let", "turn"):
        return syntax_error(token.span, "A value is given after `:` here.", f"Write `{before.text}: …`.")
    if token.kind == ":" and "{" in expected:
        return syntax_error(token.span, "A block does not start with `:`.", "Put what follows between `{` and `}`.")
    if token.kind in _COMPARISONS and "and" in expected:
        return syntax_error(token.span, "Comparisons cannot be chained.", "Join two of them: `low < x and x < high`.")
    if token.kind in ("+", "-", "*", "/") and "+=" in expected and token.span.end == after.span.start:
        help = "Write `x += 1`, `x -= 1`, or the whole sum: `x = x * 2`."
        if after.kind in (token.kind, "="):
            return syntax_error(token.span.to(after.span), f"There is no `{token.text}{after.text}`.", help)
    if token.kind == "-" and touching and before.kind == after.kind == NAME and token.span.end == after.span.start:
        return syntax_error(
            before.span.to(after.span), "A name cannot hold `-`.", f"Write `{before.text}_{after.text}`."
        )
    if token.kind == ".." and at.last() != "..":
        help = "A range stands after `in` or `roll`, or in an arm of a `match`. To test one, write `x in 1..6`."
        if "=" in (each.kind for each in at.held[-3:]) and at.construct() == "let":
            help = "To roll a die, write `let die = roll 1d6`."
        return syntax_error(token.span, "A range cannot stand here.", help)
    if token.kind == INT and NAME in expected and after.kind == NAME and token.span.end == after.span.start:
        return syntax_error(token.span.to(after.span), "A name cannot start with a digit.", "Begin it with a letter.")
    if token.kind == NAME and {",", ")"} <= expected and after.kind == ":":
        return syntax_error(
            token.span, f"A comma is missing before `{token.text}`.", "Put `,` between one and the next."
        )
    if token.kind == "(" and at.near(-2).kind == ".":
        help = f"Write a field without parentheses, and a `def` or an action as `{before.text}(x)`."
        return syntax_error(before.span.to(token.span), f"`{before.text}` cannot be called after a dot.", help)
    if token.kind == "{" and "then" in expected:
        return syntax_error(token.span, "An `if` that gives a value has no braces.", "Write `if test then a else b`.")
    if token.kind == "?" and "and" in expected:
        return syntax_error(
            token.span,
            "`?` belongs only after a type.",
            "Write `if test then a else b`, `x != none` or `x otherwise y`.",
        )
    return None


def _foreign_word(at: UnexpectedToken) -> Diagnostic | None:
    before, token, expected = at.near(-1), at.near(0), at.expected
    help: str | None
    if before.text in ("roll", "new") and before.kind == at.last() == NAME and "and" in expected:
        example = "let die = roll 1d6" if before.text == "roll" else "let x = new Kind { … }"
        return syntax_error(before.span, f"`{before.text}` can only follow `let NAME =`.", f"Write `{example}` first.")
    if at.is_lone_word():
        # A word that was read as the start of a statement may have been meant to continue the previous one.
        if help := syntax_hints.STATEMENTS.get(before.text) or syntax_hints.OPERATORS.get(before.text):
            return syntax_error(before.span, f"`{before.text}` is not part of the language.", help)
        if token.kind in (NAME, INT, STRING) and token.span.line == before.span.line:
            help = suggest(before.text, syntax_hints.STATEMENT_WORDS, "")
            if help:
                return syntax_error(before.span, f"No statement starts with `{before.text}`.", help)
    if token.kind == NAME and "and" in expected and (help := syntax_hints.OPERATORS.get(token.text)):
        return syntax_error(token.span, f"`{token.text}` is not part of the language.", help)
    for word in (before, *([at.near(-5)] if token.kind == ":" and at.near(-2).text == "in" else [])):
        if word.text in syntax_hints.QUANTIFIERS and ("and" in expected or expected == {"("}):
            help = f"Write `{syntax_hints.QUANTIFIERS[word.text]}(p in Person: …)`, with the parentheses."
            return syntax_error(word.span, "This is not how to speak of every entity, or of some.", help)
    if token.text == "visible" and before.kind == "}" and "scenario" in expected:
        help = "It goes before the `{`: `kind Clue visible if self.found { … }`."
        return syntax_error(token.span, "A kind's `visible if` cannot follow its fields.", help)
    if token.text == "then" and "{" in expected:
        return syntax_error(token.span, "An `if` among statements has no `then`.", "Write `if test { … }`.")
    if token.text == "if" and INT in expected:
        return syntax_error(token.span, "This `if` needs parentheses.", "Write `(if test then a else b)`.")
    return None


def _in_a_turn(at: UnexpectedToken) -> Diagnostic | None:
    """`turn` also begins a claim, whose help would mislead in a scenario."""
    brackets = at.open()
    if at.construct() != "turn" or not any(each.kind == "scenario" for each in at.held) or len(brackets) < 2:
        return None
    before, token = at.near(-1), at.near(0)
    unnamed = (before.kind == NAME and token.kind in (",", ")")) or (
        at.last() in ("(", ",") and token.kind in (INT, STRING, "-", "{")
    )
    if brackets[-1].kind == "(" and unnamed:
        value = before if token.kind in (",", ")") else token
        return syntax_error(value.span, "A scenario gives each argument by name.", syntax_hints.TURN_HELP)
    if at.expected == {"("}:
        return syntax_error(before.span, "An event in a turn needs parentheses.", f"Write `{before.text}()`.")
    return None


def _not_a_declaration(at: UnexpectedToken) -> Diagnostic | None:
    token, after = at.near(0), at.near(1)
    if "scenario" not in at.expected or (at.index and at.line_start(at.index) != at.index):
        return None
    if token.text in syntax_hints.STATEMENT_WORDS or after.kind in ("=", "+=", "-="):
        help = "Put it inside an `event`, a `when` or an `action`. To keep a value, declare `state` or `const`."
        return syntax_error(token.span, "A statement cannot stand outside an event.", help)
    if token.kind == NAME and after.kind == ":":
        return syntax_error(
            token.span, f"`{token.text}` is not declared as anything.", f"Write `state {token.text}: …`."
        )
    words = [word for word in syntax_hints.FORMS if word in at.expected]
    help = syntax_hints.DECLARATIONS.get(token.text) or suggest(
        token.text, words, f"Begin with {listing(words, 'or')}."
    )
    return syntax_error(token.span, f"No declaration starts with `{token.text}`.", help)


def _missing_part(at: UnexpectedToken) -> Diagnostic | None:
    before, token, expected, construct = at.near(-1), at.near(0), at.expected, at.construct()
    last = at.last()
    problem = None
    if last in syntax_hints.PREFIXES and (NAME not in expected or token.kind != NAME):
        return syntax_error(before.span, f"`{last}` cannot stand before this.", syntax_hints.PREFIXES[last])
    if construct == "require" and ("else" in expected and "then" not in expected):
        problem = "This `require` does not say what to answer when it fails."
    elif construct == "require" and last == "else":
        problem = "A refusal needs a code before its message."
    elif construct == "require" and expected == {STRING}:
        problem = "A refusal needs a message after its code."
    elif (
        token.kind == before.kind == NAME
        and at.near(1).kind in ("(", "{")
        and len(at.held) > 1
        and at.held[-2].kind == construct != "create"
    ):
        return syntax_error(before.span.to(token.span), "A name is one word.", f"Write `{before.text}_{token.text}`.")
    elif construct == "use" and expected == {"."}:
        help = f'Write `use std.{before.text}` for a pack, or `use "./{before.text}.law"` for a file.'
        return syntax_error(before.span, f"`{before.text}` is neither a pack nor a file.", help)
    elif expected == {".."} or (".." in expected and "and" not in expected):
        return syntax_error(at.near(-1).span, "A range needs two ends.", "Write it with two dots, as in `1..6`.")
    elif construct == "event" and "by" in expected:
        problem = "This event does not say who may send it."
    elif construct == "when" and "if" in expected and INT not in expected:
        problem = "This reaction does not say when it fires."
    elif expected == {NAME} and last in syntax_hints.CLAIMS:
        problem = "A claim needs a name."
    elif ":" in expected and construct in syntax_hints.CLAIMS and "and" not in expected:
        problem = "A claim has a name of one word, and then a colon."
    elif ":" in expected and "and" not in expected and construct in syntax_hints.TYPED:
        name = before.text if before.kind == NAME else "this"
        help = f"Write `{name}: Type`." if at.open() else syntax_hints.form(construct)
        if token.kind == NAME and token.span.line == before.span.line and name in syntax_hints.MODIFIERS:
            return syntax_error(before.span, f"There is no `{name}`.", syntax_hints.MODIFIERS[name])
        if token.kind == before.kind == NAME and at.gap() == token.span:
            one, other = (token.text, name) if name[0].isupper() else (name, token.text)
            return syntax_error(
                before.span.to(token.span), "A name comes first, then a colon and its type.", f"Write `{one}: {other}`."
            )
        return syntax_error(before.span, f"{'This' if name == 'this' else f'`{name}`'} needs a colon and a type.", help)
    elif "else" in expected and last != "}" and "then" in (each.kind for each in at.held):
        return syntax_error(at.gap(), "An `if` that gives a value needs an `else`.", "Write `if test then a else b`.")
    elif "+=" in expected and before.kind == NAME:
        help = "To set it, add `= …`." + (f" To run an action, write `{before.text}(…)`." if at.is_lone_word() else "")
        return syntax_error(before.span, f"`{before.text}` does nothing by itself.", help)
    return syntax_error(at.gap(), problem, syntax_hints.form(construct)) if problem else None


def _unexpected(at: UnexpectedToken) -> Diagnostic:
    token, expected = at.near(0), at.expected
    if "and" in expected or "*" in expected:
        expected = expected - _OPERATORS
    if "true" in expected:
        wanted = "a value"
    elif "require" in expected:
        wanted = "a statement or `}`"
    elif "scenario" in expected:
        wanted = "the next declaration"
    else:
        words = {NAME: "a name", INT: "a number", STRING: "text in quotes", END: "the closing brace"}
        options = sorted(words.get(each, f"`{each}`") for each in expected)
        wanted = " or ".join(filter(None, (", ".join(options[:-1]), *options[-1:])))
    in_statement = at.construct() in ("event", "action", "when", "on") and any(each.kind == "{" for each in at.open())
    help = syntax_hints.STATEMENT_HELP if in_statement else syntax_hints.form(at.construct())
    if token.kind == NAME:
        help = suggest(token.text, (each for each in expected if each.islower() and len(expected) < 12), help)
    if at.gap() != token.span and not (token.kind != END and NAME in expected and "true" not in expected):
        return syntax_error(at.gap(), f"Something is missing after `{at.near(-1).text[:40]}`: {wanted}.", help)
    return syntax_error(token.span, f"`{token.text[:40]}` cannot stand here, where {wanted} should come.", help)


_RECOGNISERS: tuple[Callable[[UnexpectedToken], Diagnostic | None], ...] = (
    *tabletop_errors.RECOGNISERS,
    _unclosed,
    _wrong_mark,
    _foreign_word,
    _in_a_turn,
    _not_a_declaration,
    _missing_part,
)
