"""Why a model gave no usable answer. No message quotes the server, which might echo a request that holds secrets."""

import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from lorelaw.agents.i18n.translator import fill

FILTERED = "the server's content filter stopped the answer"
_QUOTA = "the server answered HTTP {status}: a quota or credit is used up"
_OTHER = "the server answered HTTP {status}"
_BAD_KEY = "the server answered HTTP {status}: check LORELAW_API_KEY"
_BY_STATUS = {
    401: _BAD_KEY,
    402: _QUOTA,
    403: _BAD_KEY,
    404: "the server answered HTTP {status}: check the model's name, and that the endpoint ends in /v1",
    429: "the server answered HTTP {status}: it is busy, or a quota is used up",
}
_OVERFLOW = re.compile(
    r"exceed_context_size|context_length_exceeded|maximum context length|prompt is too long|context size has been"
    r"|exceeds? (?:the )?(?:available |maximum |model's )?context|greater than the context length"
)
_WINDOW = re.compile(r'(?:"n_ctx"|context (?:length|size|window)(?: is| of)?)[: (]{1,3}(\d{3,8})\b')
_PROMPT = re.compile(r'"n_prompt_tokens": ?(\d{1,8})\b')


class ModelFailure(Exception):
    """No usable answer came."""

    def __init__(self, reason: str, **values: object) -> None:
        super().__init__(fill(reason, values))
        self._reason, self._values = reason, values

    def worded(self, say: Callable[..., str]) -> str:
        """The reason in the players' language."""
        return say(self._reason, **self._values)


class ContextExceeded(ModelFailure):
    """The request did not fit. `window` and `prompt_tokens` are the server's counts, where it gave them."""

    def __init__(self, window: int | None, prompt_tokens: int | None = None, *, silently: bool = False) -> None:
        super().__init__(
            "the server cut the prompt to fit its context. Give it 8,192 tokens or more: Ollama's default is 4,096, "
            "and OLLAMA_CONTEXT_LENGTH=16384 raises it"
            if silently
            else "the request does not fit in the model's context. Give it 8,192 tokens or more, with --ctx-size for "
            "llama.cpp or OLLAMA_CONTEXT_LENGTH for Ollama"
        )
        self.window, self.prompt_tokens = window, prompt_tokens


class Rejected(ModelFailure):
    """An error from the server that a later or a plainer request might not meet."""

    def __init__(self, status: int, body: str, retry_after: float | None) -> None:
        if retry_after:
            reason = "the server answered HTTP {status}: it is busy, and asks for a wait of {seconds} seconds"
        else:
            reason = _BY_STATUS.get(status, "the server reported an error" if status == 200 else _OTHER)
        super().__init__(reason, status=status, seconds=round(retry_after or 0))
        self.status, self.retry_after, self._body = status, retry_after, body

    @property
    def transient(self) -> bool:
        return self.status in (408, 409, 429) or (self.status >= 500 and self.status != 501)

    def mentions(self, *words: str) -> bool:
        return any(word in self._body for word in words)


def server_error(status: int, body: bytes, headers: Mapping[str, str]) -> ModelFailure:
    """The failure that an error from the server stands for."""
    text = body[:8000].decode(errors="replace").lower()
    if status == 413 or _OVERFLOW.search(text):
        window, prompt = (found and int(found[1]) for found in (_WINDOW.search(text), _PROMPT.search(text)))
        return ContextExceeded(window, prompt)
    if status == 402 or "insufficient_quota" in text:
        return ModelFailure(_QUOTA, status=status)
    if status < 500 and re.search("content_filter|content_policy|moderation|flagged", text):
        return ModelFailure(FILTERED)
    return Rejected(status, text, _retry_after(headers.get("retry-after", "")))


def _retry_after(value: str) -> float | None:
    """The header holds seconds or a date."""
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", value):
        return float(value)
    with suppress(ValueError, OverflowError):
        return max(parsedate_to_datetime(value).timestamp() - time.time(), 0)
    return None
