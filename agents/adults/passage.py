"""A text that is prepared for reading, and what a reader of one language reports about it."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from lorelaw.contracts.errors import LorelawError

ADULT = 18
MOST_MATCHES = 10_000
CHARACTER = "\ue000"
"""Stands for each letter of a character's name."""
PLAYER = "\ue001"
"""Stands for each letter of `{{user}}`."""

_REACH = 160
_MARKUP = r"</?(?:b|i|u|em|strong|span|font|code|small|td|th|dt|dd)\b[^<>]{0,200}>|[*_`\\\ue000\ue001]"
_LINE_MARKUP = r"</?(?:br|p|div|li|tr|h\d)\b[^<>]{0,200}>"
_PUNCTUATION = str.maketrans("‘’“”‐‑‒–—−", "''\"\"------")
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMs)(?<!\bMrs)(?<!\bDr)[.!?]\"?\s|[\n。]|[!?](?=[^\x00-\x7f])")
_NOT_A_NAME = re.compile(
    "[a-z]|an|the|and|is|am|are|you|your|s?he|her|his|they|age|just|only|little|young|old|sister|brother|mother", re.I
)
"""Words that the patterns need to see, even in a name."""


class Certainty(Enum):
    """How surely a statement says that the character is under 18."""

    NAMED = auto()
    """It names the character."""
    LIKELY = auto()
    """Nothing shows that it is about somebody else, or about the past."""
    TEENAGER = auto()
    """It would also be true of somebody of 18 or 19."""
    DOUBTFUL = auto()
    """It is also said of adults, or it may be back story."""


class Statement(NamedTuple):
    start: int
    end: int
    certainty: Certainty


class Passage:
    """A text without markup. In the context of a match, names are replaced by `CHARACTER` and `PLAYER`."""

    def __init__(self, text: str, names: Iterable[str], matches_so_far: Iterator[int]) -> None:
        """`matches_so_far` is a counter that the passages about one character share."""
        self._matches_so_far = matches_so_far
        self.text = _plain(text)
        masked = re.sub(r"(?i)\{\{ ?user ?\}\}|<user>", lambda name: PLAYER * len(name[0]), self.text)
        known = "|".join([r"(?i:\{\{ ?(?:char|bot) ?\}\}|<char>|<bot>)", *_name_patterns(names)])
        self.masked = re.sub(known, lambda name: CHARACTER * len(name[0]), masked)

    def matches(self, pattern: str, flags: int = 0) -> Iterator[re.Match[str]]:
        for match in re.finditer(pattern, self.text, flags):
            if next(self._matches_so_far) >= MOST_MATCHES:
                message = f"These texts mention ages or young people more than {MOST_MATCHES:,} times."
                raise LorelawError("LIMIT_EXCEEDED", message, hint="Use fewer or shorter texts.")
            yield match

    def before(self, position: int) -> str:
        """The sentence up to `position`, with one mark for each name."""
        return _one_mark(_SENTENCE_END.split(self.masked[max(position - _REACH, 0) : position])[-1])

    def after(self, position: int) -> str:
        """The rest of the sentence, with one mark for each name."""
        return _one_mark(_SENTENCE_END.split(self.masked[position : position + _REACH], maxsplit=1)[0])

    def previous_sentence(self, position: int) -> str:
        sentences = _SENTENCE_END.split(self.masked[max(position - 2 * _REACH, 0) : position])
        return _one_mark(sentences[-2]) if len(sentences) > 1 else ""

    def quote(self, statement: Statement) -> str:
        """The statement, with a few words of its sentence on each side."""
        start, end = statement.start, statement.end
        left = _SENTENCE_END.split(self.text[max(start - 40, 0) : start])[-1]
        right = _SENTENCE_END.split(self.text[end : end + 30], maxsplit=1)[0]
        return " ".join(f"{left}{self.text[start:end]}{right}".split()).rstrip(".")


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", html.unescape(re.sub(r"&#\d{9,};?", " ", text))).translate(_PUNCTUATION)
    invisible = [ord(letter) for letter in set(text) if unicodedata.category(letter) == "Cf"]
    text = re.sub(_LINE_MARKUP, "\n", re.sub(_MARKUP, " ", text.translate(dict.fromkeys(invisible))))
    return re.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] else " ", text).strip()


def _name_patterns(names: Iterable[str]) -> list[str]:
    """Each name, and each of its parts that could stand for it, longest first."""
    whole = {name for name in map(_plain, names) if name}
    parts = {part for name in whole for part in re.findall(r"[^\W\d]{2,}", name) if not part.islower()}
    given = {name[-2:] for name in whole if re.fullmatch("[\u4e00-\u9fff]{3,4}", name)}
    return [
        rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])"
        for name in sorted(whole | parts | given, key=lambda name: (-len(name), name))
        if not _NOT_A_NAME.fullmatch(name)
    ]


def _one_mark(text: str) -> str:
    return re.sub(f"{PLAYER}+", PLAYER, re.sub(f"{CHARACTER}+(?: {CHARACTER}+)*", CHARACTER, text))
