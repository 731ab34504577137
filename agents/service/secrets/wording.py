"""A text as a row of words, in any script, each with a weight for how much it can give away.

Case, width, accents and invisible characters make no difference. Voicing marks and vowel signs do, since they spell
other words. Where a script has no spaces, each character with its marks counts as a word, and so does a run of
katakana. The standard library is enough for this, and a commit has no time to import anything else.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from lorelaw.agents.service.secrets.common_words import EVERYDAY_WORDS, FUNCTION_WORDS

_OPTIONAL_MARKS = (
    *((0x0300, 0x036F), (0x1AB0, 0x1AFF), (0x1DC0, 0x1DFF), (0x20D0, 0x20FF), (0xFE20, 0xFE2F)),  # Accents.
    *((0x0591, 0x05C7), (0x064B, 0x065F), (0x0670, 0x0670)),  # Hebrew and Arabic are mostly written without theirs.
    *((0xFE00, 0xFE0F), (0xE0100, 0xE01EF)),  # Variation selectors.
)
_UNACCENTED = dict(zip("øØłŁđĐıħĦ\u0640", [*"oOlLdDihH", ""], strict=True))
_SCRIPTS = (
    *((0x0E00, 0x109F, "t"), (0x1780, 0x17FF, "t")),  # Thai, Lao, Tibetan, Burmese and Khmer.
    *((0x3005, 0x3007, "h"), (0x3400, 0x9FFF, "h"), (0xF900, 0xFAFF, "h"), (0x20000, 0x3FFFF, "h")),
    *((0x3040, 0x309F, "j"), (0x30A0, 0x30FF, "k"), (0xAC00, 0xD7AF, "g")),  # Hiragana, katakana and Hangul.
)
_SHARE_OF_A_WORD = {"h": 0.55, "g": 0.45, "t": 0.3, "j": 0.0}
_WORD = r"U*l[lm]*|U[Um]*|d+|k[km]*|[hjgt]m*|m+"
_ENGLISH_ENDINGS = "ing ed es s e"
_RUSSIAN_ENDINGS = (
    "ами ями ого его ому ему ыми ими ла ло ли ой ей ом ем ым им ов ах ях ую ая ый ий ые ое а я у ю ы и е о ь л"
)
_SHORTEST_STEM = 3
"""A word keeps its ending if fewer letters than this would be left."""
_ENDINGS = (*_ENGLISH_ENDINGS.split(), *_RUSSIAN_ENDINGS.split())


class _Lazy(dict[int, str]):
    """A table for `str.translate` that classifies each character when it is first met."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self._rule = rule

    def __missing__(self, code: int) -> str:
        found = self[code] = self._rule(chr(code))
        return found


def _as_read(character: str) -> str:
    category = unicodedata.category(character)
    optional = category == "Mn" and any(low <= ord(character) <= high for low, high in _OPTIONAL_MARKS)
    return "" if optional or category in ("Cf", "Me") else _UNACCENTED.get(character, character)


def _class_of(character: str) -> str:
    """`U` and `l` are letters, `d` a digit, `m` a mark, and `.` and `,` end a sentence and a clause."""
    category = unicodedata.category(character)
    if category[0] == "L" or character == "〇":
        script = next((name for low, high, name in _SCRIPTS if low <= ord(character) <= high), "")
        return script or ("U" if category in ("Lu", "Lt") else "l")
    if category[0] in "MN":
        return "m" if category[0] == "M" else "d"
    if character in ".!?。।॥؟\n":
        return "."
    if character in ',;:()[]"“”«»「」『』—、،':
        return ","
    return " " if character.isspace() or character in "'’ʼ_" else "-"


_AS_READ, _CLASSES = _Lazy(_as_read), _Lazy(_class_of)
_LETTERS = _Lazy(lambda character: "" if _class_of(character) in "., -" else character.casefold())
_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())


def _normal(text: str) -> str:
    if text.isascii():
        return text
    parts = unicodedata.normalize("NFKD", text).replace("и\u0306", "й").replace("И\u0306", "Й")
    return unicodedata.normalize("NFC", parts.translate(_AS_READ))


@lru_cache(maxsize=2**16)
def spelling(text: str) -> str:
    """The letters, marks and digits of `text`, in lower case and run together."""
    if text.isascii():
        return text.encode().translate(None, _NOT_ALPHANUMERIC).lower().decode()
    return _normal(text).translate(_LETTERS)


class Word(NamedTuple):
    """One word of a text."""

    text: str
    """In lower case."""
    stem: str
    """The start of `text`, without an English or Russian ending."""
    weight: float
    """0 for a function word, 1 for a rare word, and less for an everyday word or for one character of a word."""
    script: str
    """`U` if it has a capital, `l` for other letters, `d` for digits, or a name in `_SCRIPTS`."""
    gap: str
    """The classes of the characters between it and the word before. The first word follows a full stop."""
    start: int
    """Its position in the text's spelling."""

    @property
    def unspaced(self) -> bool:
        return self.script in _SHARE_OF_A_WORD

    @property
    def opens_sentence(self) -> bool:
        return "." in self.gap

    @property
    def opens_clause(self) -> bool:
        return "." in self.gap or "," in self.gap


def _without_ending(word: str) -> str:
    return next(
        (word[: -len(it)] for it in _ENDINGS if word.endswith(it) and len(word) - len(it) >= _SHORTEST_STEM), word
    )


def that_may_have(stem: str, texts: Iterable[str]) -> list[str]:
    """Those of some texts that may have a word with this stem. A short stem is a whole word, which is quick to test."""
    if len(stem) >= _SHORTEST_STEM:
        return list(texts)
    whole = re.compile(rf"(?<!\d){stem}(?!\d)" if stem.isdigit() else f"(?i:{re.escape(stem)})(?![a-z])")
    return [text for text in texts if not text.isascii() or whole.search(text)]


@lru_cache(maxsize=2**14)
def _stem_and_weight(word: str, script: str) -> tuple[str, float]:
    if word in FUNCTION_WORDS:
        return word, 0.0
    stem = _without_ending(word)
    while not word.isascii() and (shorter := _without_ending(stem)) != stem:  # A name may end like a case already.
        stem = shorter
    everyday = word in EVERYDAY_WORDS or (stem != word and not EVERYDAY_WORDS.isdisjoint((stem, f"{stem}e")))
    return stem, _SHARE_OF_A_WORD.get(script, 1.0) * (0.5 if everyday else 1.0)


Pair = tuple[str, str]
"""The stems of two words of weight that stand close together."""


class Wording:
    """The words of a text."""

    def __init__(self, text: str) -> None:
        self.text = text
        normal = _normal(text)
        classes, end, position = normal.translate(_CLASSES), 0, 0
        self.words: list[Word] = []
        for found in re.finditer(_WORD, classes):
            word, script = normal[found.start() : found.end()].casefold(), classes[found.start()]
            gap = classes[end : found.start()] if self.words else "."
            self.words.append(Word(word, *_stem_and_weight(word, script), script, gap, position))
            end, position = found.end(), position + len(word)
        self.ends_in_a_stop = "." in classes[end:]
        self.spelling = "".join([word.text for word in self.words])

    @cached_property
    def weight(self) -> float:
        return sum(word.weight for word in self.words)

    @cached_property
    def weighty(self) -> list[int]:
        """The positions of the words that are not function words."""
        return [at for at, word in enumerate(self.words) if word.weight]

    @cached_property
    def positions(self) -> dict[str, list[int]]:
        """Where each stem of weight occurs."""
        found: dict[str, list[int]] = {}
        for at in self.weighty:
            found.setdefault(self.words[at].stem, []).append(at)
        return found

    @cached_property
    def word_at(self) -> dict[int, int]:
        """The number of the word that starts at each position of the spelling, and of the end."""
        return {word.start: at for at, word in enumerate(self.words)} | {len(self.spelling): len(self.words)}

    @cached_property
    def has_capitals(self) -> bool:
        return any(word.script == "U" for word in self.words)

    def pairs(self, reach: int = 1) -> set[Pair]:
        """Each word of weight with each of the next `reach`."""
        stems = [self.words[at].stem for at in self.weighty]
        return {pair for step in range(1, reach + 1) for pair in zip(stems, stems[step:], strict=False)}


_LONGEST_REMEMBERED = 2000
_remembered = lru_cache(maxsize=2**11)(Wording)


def wording(text: str) -> Wording:
    """The words of `text`. Those of short texts are remembered."""
    return _remembered(text) if len(text) <= _LONGEST_REMEMBERED else Wording(text)
