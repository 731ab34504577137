"""Finds the stored texts that share words with a given text, which are the candidates for a near match.

A process that asks only a few times scans the texts. One that keeps asking builds an inverted index, which gives the
same answers.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from lorelaw.agents.service.secrets.wording import Wording, spelling, that_may_have, wording

MOST_HOLDERS = 16
"""Words that more stored texts than this have in common are a formula, and point to none of them."""

_NAME = "\0"
"""Stands with the stems of a text that may be a name."""
_LONGEST_NAME = 80


def may_be_a_name(text: str) -> bool:
    """A quick test that every name passes."""
    return len(text) <= _LONGEST_NAME and not text.endswith((".", "。")) and text.count(" ") < 6


def sharing_words(text: Wording, holders: Callable[[str, str], Iterable[tuple[str, str]]], *, names: bool) -> set[str]:
    """The texts in which two close words of `text` stand together, and with `names` the names that have one of them.

    `holders` gives the texts that have both of two stems, each with its `_stems`.
    """
    found: set[str] = set()
    singles = {(it.stem, _NAME) for it in text.words if it.weight and (it.script == "U" or not it.text.islower())}
    for first, second in text.pairs(2) | (singles if names else set()):
        if len(few := list(islice(holders(first, second), MOST_HOLDERS + 1))) <= MOST_HOLDERS:
            found.update(held for held, stems in few if second == _NAME or f" {first} {second} " in stems)
    return found


class Scan:
    """Looks for stems by reading the spelling of every text."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._spellings = {text: spelling(text) for text in texts}
        self._all = "\n".join(self._spellings.values())
        self._having: dict[str, list[str]] = {}

    def holders(self, first: str, second: str) -> Iterator[tuple[str, str]]:
        if first not in self._having:
            spellings = self._spellings.items() if first in self._all else ()
            self._having[first] = that_may_have(first, [text for text, letters in spellings if first in letters])
        for text in self._having[first]:
            if may_be_a_name(text) if second == _NAME else second in self._spellings[text]:
                stems = _stems(text)
                if f" {first} " in stems and f" {second} " in stems:
                    yield text, stems


class InvertedIndex:
    """The texts that have each stem. It only grows, so all the versions of a state can share it."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._stems: dict[str, str] = {}
        self._having: dict[str, list[str]] = {}
        self.add(texts)

    def add(self, texts: Iterable[str]) -> None:
        for text in texts:
            if text not in self._stems:
                stems = self._stems[text] = _stems(text)
                for stem in set(stems.split()):
                    self._having.setdefault(stem, []).append(text)

    def holders(self, first: str, second: str) -> Iterator[tuple[str, str]]:
        """Some may be held by no version that is still in use."""
        rarer, other = sorted((first, second), key=lambda stem: len(self._having.get(stem, ())))
        wanted = f" {other} "
        return ((text, stems) for text in self._having.get(rarer, ()) if wanted in (stems := self._stems[text]))


def _stems(text: str) -> str:
    """The stems of weight, each between spaces."""
    own = wording(text)
    return f" {' '.join([own.words[at].stem for at in own.weighty])} {_NAME * may_be_a_name(text)} "
