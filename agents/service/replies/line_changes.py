"""The difference between two sets of a game's lines, in as few bytes as leave it unambiguous."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from lorelaw.agents.service.replies.notices import Shown
from lorelaw.agents.service.replies.relevance import LineKey, all_lines
from lorelaw.agents.service.sessions.cache import OpenSession

_SHORTEST_OMISSION = 24
_SHORTEST_BEGINNING = 10
_WORD = re.compile(r"[A-Za-z0-9_]+|\S")


class LineChanges(NamedTuple):
    """What has become of the lines of one section."""

    chosen: list[str]
    """The lines that a whole context would show, and that the reader lacks."""
    others: list[str]
    """The other lines that are new or different."""
    ended: list[str]


def line_changes(
    old: Sequence[Shown], told: Mapping[LineKey, str], new: Sequence[Shown], chosen: Mapping[LineKey, str]
) -> LineChanges:
    """`told` and `chosen` are the lines that a whole context shows of `old` and of `new`."""
    same = {id(it.lines) for it in old} & {id(it.lines) for it in new}
    then, now = (all_lines(it for it in shown if id(it.lines) not in same) for shown in (old, new))
    return LineChanges(
        [_abridged(text, told.get(key, ""), told.values()) for key, text in chosen.items() if told.get(key) != text],
        [text for key, text in now.items() if key not in chosen and then.get(key) != text],
        [text for key, text in then.items() if key not in now],
    )


def _abridged(text: str, earlier: str, told: Iterable[str]) -> str:
    """A line whose long ending is as before, as after a countdown's tick, with ` …` in place of most of that ending.

    The line stays whole unless its unchanged first words tell which of the lines `told` it replaces.
    """
    start = text[: text.rfind(" ", 0, _shared_length(text, earlier)) + 1]
    end = text.find(" ", max(len(text) - _shared_length(text[::-1], earlier[::-1]) + 1, len(start)))
    if not start or end < 0 or len(text) - end < _SHORTEST_OMISSION or sum(it.startswith(start) for it in told) > 1:
        return text
    return f"{text[:end]} …"


def _shared_length(first: str, second: str) -> int:
    """How many leading characters two texts share."""
    return len([*takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))])


def without_repeats(lines: Iterable[str], live: OpenSession) -> list[str]:
    """`lines`, with `as above` for a long text that an earlier line gave after the same id and a colon."""
    given, found = set[tuple[str, str]](), []
    for line in lines:
        head, _, text = line.partition(": ")
        word = head.rpartition(" ")[2]
        repeated = (word, text) in given and len(text) >= _SHORTEST_OMISSION
        is_about_id = repeated and any(live.state.exists(kind, word) for kind in live.program.kinds)
        found.append(f"{head}: as above" if is_about_id else line)
        given.add((word, text))
    return found


def beginnings(ended: Sequence[str], current: Iterable[str]) -> list[str]:
    """Each ended line as its first words and `…`: as few words as no `current` line begins with. Repeats are merged."""
    holding = sorted(current) if ended else []

    def beginning(line: str) -> str:
        for word in _WORD.finditer(line):
            start = line[: word.end()]
            following = holding[(position := bisect_left(holding, start)) : position + 1]
            if len(start.encode()) >= _SHORTEST_BEGINNING and not any(it.startswith(start) for it in following):
                return start if start == line else f"{start}…"
        return line

    return list(dict.fromkeys(map(beginning, ended)))
