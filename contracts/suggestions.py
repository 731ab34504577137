"""Hints for a misspelt name: "Did you mean …?"."""

from collections.abc import Collection, Iterable
from itertools import islice

from lorelaw.contracts.errors import printable

_LONGEST_WORD = 100
_MOST_CANDIDATES = 1000
_MOST_LISTED = 20


def close_matches(word: str, known: Iterable[str], most: int = 1, cutoff: float | None = None) -> list[str]:
    """The names in `known` that are most like `word`, best first. Case does not count."""
    from difflib import get_close_matches  # Imported late, since only a mistake needs it.

    by_fold = {name.casefold(): name for name in sorted(known)}
    cutoff = cutoff or (0.6 if word.isascii() else 0.5)  # A Chinese word often has only two characters.
    return [by_fold[key] for key in get_close_matches(word[:_LONGEST_WORD].casefold(), by_fold, most, cutoff)]


def did_you_mean(names: Iterable[str]) -> str:
    """The question that offers `names`, or empty text if there are none."""
    offered = " or ".join(f"`{printable(name)}`" for name in names)
    return f"Did you mean {offered}?" if offered else ""


def suggest(word: str, known: Iterable[str], otherwise: str) -> str:
    """A hint that offers the closest other name in `known`, or `otherwise` if none is close."""
    others = islice((name for name in known if name != word), _MOST_CANDIDATES)
    return did_you_mean(close_matches(word, others)) or otherwise


def nearest(word: str, options: Collection[str], plural: str = "choices") -> str:
    """A hint that offers up to three of the closest options, and then lists the first twenty."""
    if not options:
        return f"There are no {plural}."
    listed = ", ".join(map(printable, islice(options, _MOST_LISTED)))
    verb = "are" if len(options) <= _MOST_LISTED else "include"
    return f"{did_you_mean(close_matches(word, options, most=3))} The {plural} {verb}: {listed}.".lstrip()
