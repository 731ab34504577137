"""What a typed line means. Commands and safe words are recognised here, so no model ever judges them."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from lorelaw.agents.service.secrets.text_match import Prose, letters, plain
from lorelaw.contracts import ir
from lorelaw.contracts.host_config import Table

COMMANDS = {
    "help": ("帮助",),
    "status": ("状态",),
    "menu": ("菜单",),
    "history": ("历史", "记录"),
    "lookup": ("查询", "查找"),
    "recall": ("回忆",),
    "undo": ("撤销", "悔棋"),
    "save": ("存档", "保存"),
    "load": ("读档", "saves"),
    "retry": ("重试",),
    "seat": ("换人",),
    "quit": ("退出", "exit"),
}
"""Each command's aliases. The first alias is the Chinese name."""

_FEW_LETTERS = 10


class Command(NamedTuple):
    name: str
    rest: str = ""


class Named(NamedTuple):
    """A player's event that a line names. `sure` is false if the line could equally be an action in the story."""

    event: ir.Event
    rest: str = ""
    sure: bool = True


class Vocabulary:
    """The commands, and a game's events in every language that it has."""

    def __init__(self, rules: ir.Rules, table: Table, translations: Mapping[str, Mapping[str, str]]) -> None:
        events = [event for event in rules.events if event.by == "player"]
        self._own = {
            event.name: [event.name, *filter(None, (words.get(event.name) for words in translations.values()))]
            for event in events
        }
        self._words = {event.name: [*self._own[event.name], *table.words.get(event.name, ())] for event in events}
        self._events = events
        self.safe_words = [event for event in events if event.unblockable]

    def safe_word(self, line: str) -> Named | None:
        """The safe word that a line names for certain, or else one that it may name."""
        for event in self.safe_words:
            for word in self._words[event.name]:
                if letters(word) and re.fullmatch(f"(?:{re.escape(letters(word))})+", letters(line)):
                    return Named(event)
                if (rest := after_word(line, word)) is not None and (_has_slash(line) or rest.startswith((":", "："))):
                    return Named(event, rest.lstrip(":： "))
        prose = Prose(line)
        for event in self.safe_words:
            for word in filter(letters, self._words[event.name]):
                rest = after_word(line, word)
                short = len(letters(line).encode()) - len(letters(word).encode()) <= _FEW_LETTERS
                if rest is not None or (prose.contains(word) and (short or word in self._own[event.name])):
                    return Named(event, line if rest is None else rest, sure=False)
        return None

    def meaning(self, line: str, *, prose: bool) -> Command | Named | None:
        """Parses a line.

        When `prose` is expected, a line without a slash counts only if it is a lone command or meta event.
        """
        explicit = _has_slash(line) or not prose
        for name, others in COMMANDS.items():
            for word in (name, *others):
                rest = after_word(line, word)
                if rest is not None and (explicit or not letters(rest)):
                    return Command(name, rest if explicit else "")
        named = [
            (len(word), event, after_word(line, word)) for event in self._events for word in self._words[event.name]
        ]
        for _, event, rest in sorted(named, key=lambda found: -found[0]):
            if rest is not None and (explicit or (event.meta and not letters(rest))):
                return Named(event, rest, sure=explicit)
        return None


def _has_slash(line: str) -> bool:
    return plain(line).lstrip().startswith("/")


def after_word(line: str, word: str) -> str | None:
    """What follows `word`, if the line starts with it."""
    wanted, seen = letters(word), ""
    for index, character in enumerate(line):
        seen += letters(character)
        if not wanted.startswith(seen):
            return None
        if seen == wanted and wanted:
            rest = line[index + 1 :]
            # Chinese puts no space after a command. Without a slash, though, the command may be the start of a longer
            # word.
            unspaced = _has_slash(line) and unicodedata.east_asian_width(character) == "W"
            return rest.strip() if unspaced or not rest[:1].isalnum() else None
    return None
