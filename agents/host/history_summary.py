"""Summarises past turns within a size limit: the latest in full, earlier ones in a line each, the rest omitted."""

from collections.abc import Mapping, Sequence

from lorelaw.agents.service.replies.receipts import clip
from lorelaw.agents.service.sessions.cache import Data

LATELY = 3
EARLIER = 16
_PART = 500
_LINE = 120

Turns = Sequence[tuple[int, Mapping[str, str]]]
"""Each turn's number and its texts by name, oldest first."""


def digest(turns: Turns, in_full: int = LATELY, in_a_line: int = EARLIER) -> Data:
    """A turn's line is its first non-empty text."""
    split = max(len(turns) - in_full, 0)
    earlier = [
        f"{number}: {clip(gist, _LINE)}"
        for number, parts in turns[max(split - in_a_line, 0) : split]
        if (gist := next(filter(None, parts.values()), ""))
    ]
    lately: list[Data] = [
        {"turn": number, **{name: clip(text, _PART) for name, text in parts.items() if text}}
        for number, parts in turns[split:]
    ]
    sections: Data = {"earlier": earlier, "lately": lately}
    return {name: part for name, part in sections.items() if part}


def shorter_digests(turns: Turns) -> list[Data]:
    """Digests of decreasing size, from the usual one to the empty one."""
    return [digest(turns), digest(turns, 1, 6), digest(turns, 0, 3), {}]
