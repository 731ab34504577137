"""Reads what a model's server sends: a chat completion, or the chunks of one."""

import re

import msgspec

from lorelaw.agents.host.llm_failures import FILTERED, ContextExceeded, ModelFailure, server_error
from lorelaw.agents.host.reasoning import without_reasoning

MAX_ANSWER_BYTES = 2**18
_NEAR = 16
_SMALLEST_WINDOW = 1000


class _Part(msgspec.Struct):
    type: str = "text"
    text: object = None


class _Said(msgspec.Struct):
    content: str | list[_Part | str] | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Said | None = None
    delta: _Said | None = None
    finish_reason: str | None = None
    error: object = None


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: object = None


class Answer:
    """An answer, as far as it has arrived."""

    def __init__(self) -> None:
        self.content = ""
        """With any reasoning that the server left in it."""
        self.finish_reason: str | None = None
        self.usage = _Usage()
        self._refused = False

    def add(self, data: bytes | str) -> None:
        """Takes in a completion or a chunk. Raises if it holds an error."""
        try:
            chunk = msgspec.json.decode(data, type=_Completion)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise ModelFailure("the server's answer is not a chat completion") from None
        choice = chunk.choices[0] if chunk.choices else _Choice()
        if (error := chunk.error or choice.error) or choice.finish_reason == "error":
            code = str(error.get("code")) if isinstance(error, dict) else ""
            raise server_error(
                int(code) if re.fullmatch("[45][0-9][0-9]", code) else 200, msgspec.json.encode(error), {}
            )
        said = choice.message or choice.delta or _Said()
        for part in said.content if isinstance(said.content, list) else [said.content or ""]:
            if isinstance(part, str):
                self.content += part
            elif part.type in ("text", "output_text") and isinstance(part.text, str):
                self.content += part.text
            elif part.type == "refusal":
                self._refused = True
        if len(self.content) > MAX_ANSWER_BYTES:
            raise ModelFailure("the answer was too long")
        self._refused |= bool(said.refusal)
        self.finish_reason = choice.finish_reason or self.finish_reason
        self.usage = chunk.usage or self.usage

    def whole_text(self, max_tokens: int, fewest_prompt_tokens: int) -> str:
        """The finished answer without its reasoning. Raises with the cause if it is not usable."""
        read, written = self.usage.prompt_tokens or 0, self.usage.completion_tokens or 0
        if read < fewest_prompt_tokens and (window := _window_that_cuts_to(read)):
            raise ContextExceeded(window, silently=True)
        if self.finish_reason == "content_filter":
            raise ModelFailure(FILTERED)
        if self._refused or self.finish_reason == "refusal":
            raise ModelFailure("the model refused to answer")
        if self.finish_reason in ("length", "max_tokens", "model_length"):
            if read >= fewest_prompt_tokens and 0 < written < max_tokens // 2:
                raise ContextExceeded(read + written, read)
            reason = (
                "the answer was cut off at the token limit of {limit}, which includes reasoning: raise --max-tokens"
            )
            raise ModelFailure(reason, limit=max_tokens)
        if text := without_reasoning(self.content).strip():
            return text
        raise ModelFailure("the answer was empty")


def _window_that_cuts_to(tokens: int) -> int | None:
    """The context size that a count of prompt tokens suggests, if the count is a round one.

    A low count alone proves nothing, since some servers leave out the tokens that they had cached. Ollama cuts a prompt
    either to its context, or to half of that and two tokens more.
    """
    if tokens < _SMALLEST_WINDOW or all(_NEAR < tokens % step < step - _NEAR for step in (512, 1000)):
        return None
    return 2 * (tokens - 2) if tokens % 512 == 2 or tokens % 1000 == 2 else tokens
