"""Fills in a card's macros, such as `{{char}}` and `{{user}}`."""

import re

from lorelaw.agents.cards.fields import Omissions
from lorelaw.contracts.errors import printable

PLAYER_NAME = "{Person.you.name}"
"""What `{{user}}` becomes. `new` fills it in, once the player has chosen a name."""

_MARK = "\ue001"
_CHARACTER = r"\{\{ *(?:char|bot|charIfNotGroup) *\}\}|<(?:char|bot|charIfNotGroup)>|(?<!\{)\{char\}(?!\})"
_USER = r"\{\{ *user *\}\}|<user>|(?<!\{)\{user\}(?!\})"
_DEEPEST = 4
_DISPLAY_ONLY = r"(?is)<(style|script)\b[^<>]{0,200}>[^<]*</\1>|<!--[^<>]*-->|<img\b[^<>]*>|!\[[^\[\]\n]*\]\([^()\s]*\)"


def filled(text: str, character: str, omissions: Omissions, *, is_template: bool = False) -> str:
    """`text` with no macro left. In a template, such as an opening, the card's own braces become full-width ones."""
    text = re.sub(_USER, _MARK, text.replace(_MARK, ""), flags=re.I)
    text = re.sub(_CHARACTER, lambda _: character, text, flags=re.I)
    for _ in range(_DEEPEST):
        text = re.sub(r"\{\{([^{}]*)\}\}", lambda macro: _value(macro[1].strip(), omissions), text)
    if is_template:
        text = text.replace("{", "｛").replace("}", "｝")
    return text.replace(_MARK, PLAYER_NAME).strip()


def without_pictures(greeting: str, omissions: Omissions) -> str:
    """A greeting without what only a web page can show."""
    text, removed = re.subn(_DISPLAY_ONLY, "", greeting)
    if removed:
        omissions.add("pictures, styles and scripts in a greeting", "A world has only text.")
    return text


def _value(macro: str, omissions: Omissions) -> str:
    written, _, argument = macro.partition(":")
    name = written.strip().lower()
    if macro.startswith("//") or name in ("comment", "hidden_key", "original", "trim", "noop"):
        return ""
    if name == "newline":
        return "\n"
    if name == "reverse":
        return argument.lstrip(":")[::-1]
    if name in ("random", "pick") and argument:
        omissions.add(f"the choice in {{{{{name}}}}}", "Its first option is always used.")
        options = argument[1:].split("::") if argument.startswith(":") else re.split(r"(?<!\\),", argument)
        return options[0].replace("\\,", ",").strip()
    omissions.add(f"the macro {{{{{printable(written.replace(_MARK, 'user'), limit=40)}}}}}", "It was removed.")
    return ""
