"""The texts of `menus`: `{EXPR}` is filled in, and `[a part]` is dropped if one of its values is empty or unseen."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.service.new_game.world_patches import in_language
from lorelaw.agents.service.replies.receipts import worded
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import kind_of, plain
from lorelaw.contracts.world import Text
from lorelaw.runtime.sparse_map import Unseen
from lorelaw.runtime.state import Env, State
from lorelaw.runtime.visibility.views import Sight

_HOLE = re.compile(r"\{([^{}]+)\}(?=(.?))", re.DOTALL)
_OPTIONAL = re.compile(r"\[([^\[\]]*\{[^\[\]]*)\]")
_STOPS = ".。"
_PUNCTUATION = ".,;:。，；：)）"


class Template(NamedTuple):
    """A text in each of its languages, and the expression and the type of each hole."""

    text: Text
    holes: Mapping[str, tuple[ir.Expr, ir.Type]]


class Reader(NamedTuple):
    """Fills templates for one participant. `state` is what that participant knows."""

    sight: Sight
    state: State
    words: Translator

    def fill(self, template: Template, env: Env) -> str | None:
        """The text, or `None` if a hole outside square brackets is empty or unseen."""
        pieces = _OPTIONAL.split(in_language(template.text, self.words.language))
        filled = [_filled(piece, lambda hole: self._value(*template.holes[hole], env)) for piece in pieces]
        return None if None in filled[::2] else "".join(filter(None, filled)).strip()

    def draw(self, templates: Sequence[Template], env: Env, turn: int) -> str:
        return draw(self.wordings(templates, env), turn)

    def wordings(self, templates: Sequence[Template], env: Env) -> list[str]:
        """The texts that can be filled."""
        return [text for template in templates if (text := self.fill(template, env))]

    def _value(self, expr: ir.Expr, of: ir.Type, env: Env) -> str:
        try:
            value = self.sight.program.compile(expr)(self.state, env)
        except Unseen:
            return ""
        if value is None or ((kind := kind_of(of)) and not self.sight.sees_entity(kind, value)):
            return ""
        return str(value) if plain(of) == ir.TEXT else worded(self.sight, of, value, self.words)


def draw(texts: Sequence[str], turn: int) -> str:
    """One of the texts, or no text. They take turns, so that none is told twice running."""
    return texts[turn % len(texts)] if texts else ""


def holes_in(text: Text) -> list[str]:
    """The distinct holes of a text, in all of its languages."""
    wordings = [text] if isinstance(text, str) else text.values()
    return list(dict.fromkeys(hole[1] for wording in wordings for hole in _HOLE.finditer(wording)))


def _filled(piece: str, value_of: Callable[[str], str]) -> str | None:
    values = {hole[1]: value_of(hole[1]) for hole in _HOLE.finditer(piece)}

    def shown(hole: re.Match[str]) -> str:
        """A value loses its own full stop if the template has punctuation right after it."""
        value = values[hole[1]]
        return value.rstrip(_STOPS) if hole[2] and hole[2] in _PUNCTUATION else value

    return _HOLE.sub(shown, piece) if all(values.values()) else None
