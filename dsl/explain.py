"""Says in a designer's words why a token cannot stand where it does."""

from collections.abc import Sequence

from lorelaw.dsl.diagnostics import Code, Diagnostic, listing
from lorelaw.dsl.tokens import Token


def explain(tokens: Sequence[Token], index: int, expected: set[str]) -> Diagnostic:
    """The mistake at `index`, where one of `expected` should have come."""
    token = tokens[index]
    return Diagnostic(
        Code.SYNTAX, token.span, f"`{token.text}` cannot stand here.", f"Write {listing(sorted(expected), 'or')}."
    )
