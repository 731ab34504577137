"""A model behind an OpenAI-compatible endpoint that the user names. There is no default."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict, TypeVar

import msgspec

from lorelaw.agents.host.context_window import ContextWindow, fewest_tokens
from lorelaw.agents.host.llm_answers import MAX_ANSWER_BYTES, Answer
from lorelaw.agents.host.llm_connection import Endpoint, check_endpoint, connect, connection_failure
from lorelaw.agents.host.llm_failures import ContextExceeded, ModelFailure, Rejected, server_error
from lorelaw.agents.host.reasoning import may_be_unmarked, starts_in_reasoning, without_reasoning
from lorelaw.agents.service.sessions.cache import Data
from lorelaw.contracts.errors import Json

if TYPE_CHECKING:
    import httpx2
    import tenacity

__all__ = ["Draft", "Endpoint", "Message", "Model", "ModelFailure", "as_json", "check_endpoint", "in_background"]

_T = TypeVar("_T")

ATTEMPTS = 3
_FIRST_WAIT_SECONDS = 0.5
_FIELD_REFUSED = (400, 422, 501)
_ABOUT_THE_SCHEMA = ("response_format", "schema", "grammar")


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class Draft(NamedTuple):
    """An answer so far, without its reasoning."""

    text: str
    finished: bool


class _Call:
    """One answer, which a background thread receives. The timeout covers all its attempts."""

    def __init__(self, timeout: float) -> None:
        self.abandoned = threading.Event()
        self.begun = False
        """Whether any text has been handed on, after which the request is not sent again."""
        self._timeout, self._deadline = timeout, time.monotonic() + timeout
        self._updates = SimpleQueue[Draft | BaseException]()

    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def timed_out(self) -> ModelFailure:
        return ModelFailure("no answer within {seconds} seconds", seconds=f"{self._timeout:g}")

    def publish(self, update: Draft | BaseException) -> None:
        self.begun = True
        self._updates.put(update)

    def latest(self) -> Draft:
        """Waits until more has arrived."""
        try:
            update = self._updates.get(timeout=max(self.seconds_left(), 0))
        except Empty:
            raise self.timed_out() from None
        while not self._updates.empty():
            update = self._updates.get()
        if isinstance(update, BaseException):
            raise update
        return update


class Model:
    """A text completion client. The model has no tools, so its answer can only be a proposal."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.window = ContextWindow(endpoint.context_tokens, endpoint.max_tokens)
        self._endpoint = endpoint
        self._refused_fields: set[str] = set()
        self._starts_in_reasoning = False

    def complete(self, messages: Sequence[Message], schema: Data | None = None) -> str:
        """Returns a whole, non-empty answer, or raises `ModelFailure`."""
        shape: Data = {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}
        with self._call(messages, {"response_format": shape} if schema else {}) as latest:
            while not (draft := latest()).finished:
                continue
            return draft.text

    @contextmanager
    def stream(self, messages: Sequence[Message]) -> Iterator[Callable[[], Draft]]:
        """Gives a function that waits for more of the answer, or raises `ModelFailure`. Leaving ends the request."""
        with self._call(messages, {"stream": True, "stream_options": {"include_usage": True}}) as latest:
            yield latest

    @contextmanager
    def _call(self, messages: Sequence[Message], optional: Data) -> Iterator[Callable[[], Draft]]:
        call = _Call(self._endpoint.timeout)

        def finish(done: Future[str]) -> None:
            call.publish(done.exception() or Draft(done.result(), finished=True))

        with closing(connect(self._endpoint)) as client:
            in_background(lambda: self._negotiate(client, call, messages, optional)).add_done_callback(finish)
            try:
                yield call.latest
            finally:
                call.abandoned.set()

    def _negotiate(self, client: "httpx2.Client", call: _Call, messages: Sequence[Message], optional: Data) -> str:
        """Servers differ in the fields that they take. A refused field is left out, and stays out if that works."""
        prompt, refused, this_once = "\n".join(it["content"] for it in messages), set(self._refused_fields), set[str]()
        limit = self.window.for_answer(prompt)
        while True:
            fields = {key: value for key, value in optional.items() if key not in refused | this_once}
            length = "max_completion_tokens" if "max_tokens" in refused else "max_tokens"
            request = {"model": self._endpoint.model, "messages": messages, length: limit, **fields}
            try:
                answer = _retrying(call, once=bool(this_once))(self._post, client, call, request)
            except ContextExceeded as failure:
                self.window.counted(prompt, failure.prompt_tokens)
                raise
            except Rejected as error:
                shaped = "response_format" in fields
                if call.begun:
                    raise
                if length == "max_tokens" and error.mentions("max_completion_tokens"):
                    refused.add(length)
                elif fields and (error.status in _FIELD_REFUSED or (shaped and _blames_the_schema(error))):
                    refused.add(list(fields)[-1])
                elif shaped and error.status == 500 and not error.retry_after:
                    this_once.add("response_format")  # Some servers crash on a schema, and do not say so.
                else:
                    raise
            else:
                self._refused_fields |= refused
                self._starts_in_reasoning |= starts_in_reasoning(answer.content)
                self.window.counted(prompt, answer.usage.prompt_tokens)
                return answer.whole_text(limit, fewest_tokens(prompt))

    def _post(self, client: "httpx2.Client", call: _Call, request: Mapping[str, object]) -> Answer:
        import httpx2

        if call.abandoned.is_set():
            raise call.timed_out()
        answer, response = Answer(), None
        try:
            with client.stream("POST", self._endpoint.completions_url, json=request) as response:
                if response.status_code != 200:
                    raise server_error(response.status_code, _body(response, call), response.headers)
                if response.headers.get("content-type", "").lower().startswith("text/event-stream"):
                    self._receive(httpx2.EventSource(response), call, answer)
                else:
                    answer.add(_body(response, call))
        except httpx2.TimeoutException:
            raise call.timed_out() from None
        except httpx2.HTTPError as problem:
            if response is None:
                raise connection_failure(self._endpoint, problem) from None
            raise ModelFailure("the answer was cut off") from None
        return answer

    def _receive(self, events: "httpx2.EventSource", call: _Call, answer: Answer) -> None:
        shown = ""
        for event in events:
            if event.data.strip() == "[DONE]":
                return
            if call.abandoned.is_set():
                break
            if event.data.strip() and event.event != "ping":
                answer.add(event.data)
            # The last chunk's text waits, since its finish reason may disqualify it.
            if answer.finish_reason or may_be_unmarked(answer.content, expected=self._starts_in_reasoning):
                continue
            if (text := without_reasoning(answer.content).lstrip()) != shown:
                call.publish(Draft(shown := text, finished=False))
        if not answer.finish_reason:
            raise ModelFailure("the answer was cut off")


def in_background(work: Callable[[], _T]) -> Future[_T]:
    """Runs work in a daemon thread. Unlike an executor's thread, it does not delay the exit of the process."""
    future: Future[_T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as problem:  # Raised in the thread that waits for the result.
            future.set_exception(problem)

    threading.Thread(target=run, daemon=True).start()
    return future


def as_json(material: Json) -> str:
    return msgspec.json.encode(material).decode()


def _retrying(call: _Call, *, once: bool) -> "tenacity.Retrying":
    """Retries a transient error after the wait that the server asks for, unless that would outlast the timeout."""
    import tenacity

    backoff = tenacity.wait_exponential(_FIRST_WAIT_SECONDS) + tenacity.wait_random(0, _FIRST_WAIT_SECONDS / 2)

    def transient(error: BaseException) -> bool:
        return isinstance(error, Rejected) and error.transient and not (call.begun or _blames_the_schema(error))

    def wait(state: tenacity.RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        return error.retry_after if isinstance(error, Rejected) and error.retry_after is not None else backoff(state)

    def sleep(seconds: float) -> None:
        call.abandoned.wait(seconds)

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception(transient),
        wait=wait,
        stop=tenacity.stop_after_attempt(1 if once else ATTEMPTS) | tenacity.stop_before_delay(call.seconds_left()),
        sleep=sleep,
        reraise=True,
    )


def _blames_the_schema(error: Rejected) -> bool:
    return error.status == 500 and error.mentions(*_ABOUT_THE_SCHEMA)


def _body(response: "httpx2.Response", call: _Call) -> bytes:
    body = b""
    for chunk in response.iter_bytes():
        if len(body := body + chunk) > MAX_ANSWER_BYTES:
            raise ModelFailure("the answer was too long")
        if call.abandoned.is_set():
            raise call.timed_out()
    return body
