"""Lowers `reveal`, and decides whether the braces of its text are holes or ordinary characters.

In bundle format 1 they were always ordinary characters, so a text that is not a valid message must still compile.
"""

from lorelaw.compiler.frontend.expressions import message, single
from lorelaw.compiler.frontend.scope import Scope
from lorelaw.compiler.frontend.symbols import at
from lorelaw.compiler.frontend.targets import audience
from lorelaw.contracts import ir
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Lint

_HELP = "To show a value, put an expression between the braces, as in `{who.name}`. For a brace itself, write `\\{`."


def lower_reveal(written: s.Reveal, scope: Scope) -> ir.Reveal:
    """`reveal value to audience`."""
    told, value = audience(written.audience, scope), written.value
    if isinstance(value, s.BracedText):
        if scope.game.format_version > 1 and (said := _as_message(value, scope)):
            return ir.Reveal(said, told, said.source, at(written))
        value = value.text
    if isinstance(value, s.Message):
        return ir.Reveal(message(value, scope), told, value.source, at(written))
    return ir.Reveal(single(value, scope).value, told, scope.game.text(value), at(written))


def _as_message(written: s.BracedText, scope: Scope) -> ir.Message | None:
    """The text as a message, or `None` and a warning if one of its holes does not compile."""
    span, problem, help = written.span, written.problem, _HELP
    if written.message:
        with scope.game.trial() as mistakes:
            said = message(written.message, scope)
        if not mistakes:
            return said
        if not (first := mistakes[0].diagnostic):  # The hole uses something whose own mistake is reported.
            return None
        span, problem, help = first.span, first.message, f"{first.help} {_HELP}"
    warning = f"This text is told as it is written, with its braces, because it is not a valid message. {problem}"
    scope.game.lints.append(Lint("literal_braces", span, warning, help))
    return None
