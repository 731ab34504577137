"""How much a model can read at once. lorelaw does not have its tokenizer, so counts are estimated."""

import re
from math import ceil

from lorelaw.agents.host.llm_failures import ContextExceeded

ASSUMED = 8000
"""The size that is tried when a server says only that a request was too long."""

_PIECE = re.compile(r"[A-Za-z]{1,8}|[!-/:-@\[-`{-~]{1,2}|[0-9\n]")
_WIDE = re.compile("[^\x00-\u07ff]")
_NARROW = re.compile("[\x80-\u07ff]")
_FOR_THE_TEMPLATE = 60
_MARGIN = 1.05


class ContextWindow:
    """The size of a model's context, as it was given or as the server's answers have shown it."""

    def __init__(self, size: int | None, max_tokens: int) -> None:
        self.size = size
        self._given = size
        self._max_tokens = max_tokens
        self._scale = 1.0

    def tokens(self, text: str) -> int:
        """An estimate that errs high."""
        return ceil(self._scale * _estimate(text))

    def for_prompt(self) -> float:
        """How many tokens a prompt may have, with room left for the answer."""
        return float("inf") if self.size is None else self.size - self._reserved(self.size) - _FOR_THE_TEMPLATE

    def clipped(self, text: str, share: float) -> str:
        """The start of `text` that takes at most that share of a prompt's room."""
        while (tokens := self.tokens(text)) > (most := max(share * self.for_prompt(), 0)):
            text = text[: int(len(text) * most / tokens)]
        return text

    def for_answer(self, prompt: str) -> int:
        """The limit to ask for. Some servers refuse a request whose prompt and limit together exceed the context."""
        if self.size is None:
            return self._max_tokens
        left = self.size - self.tokens(prompt) - _FOR_THE_TEMPLATE
        return min(self._max_tokens, max(left, self._reserved(self.size)))

    def counted(self, prompt: str, tokens: int | None) -> None:
        """Corrects later estimates, if the server counted more tokens in a prompt than were estimated."""
        if tokens and (estimate := _estimate(prompt)) > 10 * _FOR_THE_TEMPLATE:
            self._scale = max(self._scale, min(_MARGIN * (tokens - _FOR_THE_TEMPLATE) / estimate, 3))

    def shrink(self, failure: ContextExceeded) -> int:
        """Takes the size that a failure shows, or else a smaller one than before."""
        smaller = self.size * 4 // 5 if self.size else ASSUMED
        self.size = failure.window if failure.window and failure.window != self.size else smaller
        return self.size

    def reset(self) -> None:
        """Forgets the size that failures showed, since the server may be restarted with another."""
        self.size = self._given

    def _reserved(self, size: int) -> int:
        return min(self._max_tokens, size // 8)


def fewest_tokens(text: str) -> int:
    """Fewer tokens than any usual tokenizer finds in `text`."""
    return int(len(text) / 5.5 + len(_WIDE.findall(text)) / 4)


def _estimate(text: str) -> float:
    """A token for each short word, digit or pair of signs. Other scripts cost by the character."""
    return 1.1 * len(_PIECE.findall(text)) + 0.6 * len(_NARROW.findall(text)) + 2.2 * len(_WIDE.findall(text))
