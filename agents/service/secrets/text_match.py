"""Comparing texts as a reader would: whatever their case, width, accents or spacing, and in any script."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache

# Scripts that put no spaces between words: Thai, Lao, Tibetan, Burmese, Khmer, kana, Han and Hangul.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff"
_LONG_ENOUGH = 6
"""A phrase of this many letters does not turn up inside other words by chance."""
_CLOSE = 0.74


def plain(text: str) -> str:
    """`text` in lower case and normal width, without accents or invisible characters."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    unread = [ord(part) for part in set(parts) if unicodedata.category(part) in ("Mn", "Me", "Cf")]
    return unicodedata.normalize("NFC", parts.translate(dict.fromkeys(unread)))


def words(text: str) -> list[str]:
    """The plain words of `text`. A run of Chinese characters is one word."""
    if text.isascii():  # The other pattern takes milliseconds to compile.
        return re.findall("[a-z0-9]+", text.lower())
    return re.findall(f"[{_UNSPACED}]+|[^\\W_{_UNSPACED}]+", plain(text))


@lru_cache(maxsize=2**16)
def letters(text: str) -> str:
    """The plain letters and digits of `text`, run together."""
    return "".join(re.findall(r"[^\W_]+", plain(text)))


class Prose:
    """A text in which to look for phrases."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._letters = letters.__wrapped__(text)

    def contains(self, phrase: str) -> bool:
        """Whether the text contains `phrase`, ignoring spacing.

        A short phrase must match whole words: Al is not in `also`.
        """
        wanted = letters(phrase)
        if not wanted:
            return bool(phrase.strip()) and phrase.strip() in self._text
        start = self._letters.find(wanted)
        while start >= 0:
            if len(wanted) >= _LONG_ENOUGH or {start, start + len(wanted)} <= self._edges:
                return True
            start = self._letters.find(wanted, start + 1)
        return False

    @cached_property
    def _edges(self) -> set[int]:
        edges, position = {0}, 0
        for piece in re.findall(f"[{_UNSPACED}]|\\d+|[^\\W\\d_{_UNSPACED}]+", plain(self._text)):
            position += len(piece)
            edges.add(position)
        return edges


class Query:
    """Words to search for, forgiving typos."""

    def __init__(self, text: str) -> None:
        self._words = words(text)
        self._likeness = lru_cache(maxsize=None)(_likeness)

    def __bool__(self) -> bool:
        return bool(self._words)

    def score(self, texts: Iterable[str]) -> float:
        """From 0, if no word is found in `texts`, to 1, if all are there exactly."""
        return sum(self._found(texts)) / max(len(self._words), 1)

    def all_in(self, texts: Iterable[str]) -> bool:
        return all(self._found(texts))

    def matches(self, vocabulary: Collection[str]) -> list[dict[str, float]]:
        """For each word of the query, the plain words in `vocabulary` that match it, each with how closely it does."""
        found = {
            wanted: {word: score for word in _candidates(wanted, vocabulary) if (score := _likeness(wanted, word))}
            for wanted in set(self._words)
        }
        return [found[wanted] for wanted in self._words]

    def _found(self, texts: Iterable[str]) -> list[float]:
        present = {word for text in texts for word in words(text)}
        return [max((self._likeness(wanted, word) for word in present), default=0.0) for wanted in self._words]


def _candidates(wanted: str, vocabulary: Iterable[str]) -> list[str]:
    """A quick filter that passes every word which `_likeness` could accept."""
    characters = set(wanted)
    if re.match(f"[{_UNSPACED}]", wanted):
        return [word for word in vocabulary if not characters.isdisjoint(word)]
    shared = dict.fromkeys(map(ord, characters))
    return [
        word
        for word in vocabulary
        if 2 * (len(word) - len(word.translate(shared))) >= _CLOSE * (len(word) + len(wanted)) - 1
        or word.startswith(wanted)
    ]


def _likeness(wanted: str, word: str) -> float:
    from difflib import SequenceMatcher

    if wanted == word:
        return 1.0
    if re.match(f"[{_UNSPACED}]", wanted):
        return 0.95 if wanted in word else _overlap(wanted, word)
    if len(wanted) >= 3 and word.startswith(wanted):
        return 0.9
    matcher = SequenceMatcher(None, wanted, word, autojunk=False)
    if len(wanted) < 3 or matcher.real_quick_ratio() < _CLOSE or matcher.quick_ratio() < _CLOSE:
        return 0.0
    swapped = sorted(wanted) == sorted(word) and sum(a != b for a, b in zip(wanted, word, strict=True)) == 2
    ratio = max(matcher.ratio(), _CLOSE if swapped else 0.0)
    return 0.9 * ratio if ratio >= _CLOSE else 0.0


def _overlap(wanted: str, word: str) -> float:
    """How much of an unspaced phrase is in `word`, by pairs of characters or by two characters out of three."""
    pairs = [wanted[start : start + 2] for start in range(len(wanted) - 1)]
    by_pairs = sum(pair in word for pair in pairs) / max(len(pairs), 1)
    by_characters = sum(character in word for character in wanted) / len(wanted)
    return 0.8 * max(by_pairs, by_characters) if by_pairs or by_characters > 0.6 else 0.0
