"""Summarises past turns within a size limit: the latest in full, earlier ones in a line each, the rest omitted."""

from collections.abc import Mapping, Sequence

from lorelaw.agents.service.replies.receipts import clip
from lorelaw.agents.service.sessions.cache import Data

LATELY = 3
EARLIER = 16
_PART = 500
_LINE = 120


def digest(turns: Sequence[tuple[int, Mapping[str, str]]]) -> Data:
    """`turns` holds each turn's number and its texts by name, oldest first.

    A turn's line is its first non-empty text.
    """
    earlier = [
        f"{number}: {clip(gist, _LINE)}"
        for number, parts in turns[-LATELY - EARLIER : -LATELY]
        if (gist := next(filter(None, parts.values()), ""))
    ]
    lately: list[Data] = [
        {"turn": number, **{name: clip(text, _PART) for name, text in parts.items() if text}}
        for number, parts in turns[-LATELY:]
    ]
    sections: Data = {"earlier": earlier, "lately": lately}
    return {name: part for name, part in sections.items() if part}
