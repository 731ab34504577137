"""A converted world as YAML for a person to edit."""

import io
import re
from collections.abc import Mapping

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from lorelaw.agents.cards.world import Document

_HEADING = """\
# A world of the game `tale`, made by `lorelaw convert`. Edit it freely, and play it with `lorelaw play FOLDER`.
# {Person.you.name} stands for the player's name. Each gender was guessed from the card's text.
# Lore with `always` is quoted in every prompt. Lore with `keys` enters the context when play mentions one of them.

"""
_WIDTH = 120
_PLAIN = r"\w(?:[\w .()'，。、：-]*[\w.)。])?"
"""Text that is safe without quotes, or that ruamel knows to quote, such as `true`."""


def as_yaml(world: Document) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.width = 10**6  # Folding a line can change a text's spaces.
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(_styled(world), text)
    return _HEADING + text.getvalue()


def _styled(value: object, *, in_a_line: bool = False) -> object:
    """Long texts as blocks, and short lists and objects on one line."""
    if isinstance(value, str):
        is_long = "\n" in value or len(value) > _WIDTH
        if is_long and not in_a_line and value == value.strip() and value.replace("\n", "").isprintable():
            return LiteralScalarString(value)
        return value if re.fullmatch(_PLAIN, value) else DoubleQuotedScalarString(value)
    if not isinstance(value, Mapping | list):
        return value
    is_short = in_a_line or (len(repr(value)) < _WIDTH and not _holds_prose(value))
    styled = (
        CommentedMap({key: _styled(item, in_a_line=is_short) for key, item in value.items()})
        if isinstance(value, Mapping)
        else CommentedSeq(_styled(item, in_a_line=is_short) for item in value)
    )
    if is_short:
        styled.fa.set_flow_style()
    return styled


def _holds_prose(value: object) -> bool:
    if isinstance(value, Mapping):
        return "text" in value or "premise" in value or any(map(_holds_prose, value.values()))
    return isinstance(value, list) and any(map(_holds_prose, value))
