"""A model behind an OpenAI-compatible endpoint that the user names. There is no default."""

import ipaddress
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict, TypeVar
from urllib.parse import urlsplit

import msgspec

from lorelaw.agents.extras import require_extra
from lorelaw.agents.service.sessions.cache import Data
from lorelaw.contracts.errors import Json, LorelawError
from lorelaw.runtime.io.json_input import parse_json

if TYPE_CHECKING:
    import ssl

    import httpx2

_T = TypeVar("_T")

MAX_ANSWER_BYTES = 2**18
_SCHEMA_REFUSED = (400, 422, 500, 501)


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class ModelFailure(Exception):
    """No usable answer came. The message never quotes the server, which might echo a request that holds secrets."""


class Endpoint(NamedTuple):
    """A model's address, and its limits on time and tokens."""

    url: str
    model: str
    key: str | None = None
    timeout: float = 120
    max_tokens: int = 2000


def check_endpoint(endpoint: Endpoint) -> None:
    """Rejects an endpoint on which every call would fail."""
    require_extra("httpx2", "llm")
    try:
        parts = urlsplit(endpoint.url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or not endpoint.url.isprintable() or " " in endpoint.url:
        hint = "Give the server's base address, such as http://127.0.0.1:8080/v1."
        raise LorelawError("INVALID_INPUT", "The endpoint is not an http or https address.", hint=hint)
    if endpoint.key and not re.fullmatch("[!-~]+", endpoint.key):
        message = "LORELAW_API_KEY holds a space or a character that no key has."
        raise LorelawError("INVALID_INPUT", message, hint="Set it to the key alone.")


class _Said(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Said


class _Completion(msgspec.Struct):
    choices: list[_Choice]


class Model:
    """A text completion client. The model has no tools, so its answer can only be a proposal."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._takes_schemas = True
        self._length = "max_tokens"

    def complete(self, messages: Sequence[Message], schema: Data | None = None) -> str:
        """Returns a non-empty answer. The timeout covers the whole response, however slowly the server sends it."""
        with _client(self._endpoint) as client:
            try:
                body = in_background(lambda: self._negotiate(client, messages, schema)).result(self._endpoint.timeout)
            except TimeoutError:
                raise ModelFailure(f"no answer within {self._endpoint.timeout:g} seconds") from None
        try:
            choices = msgspec.json.decode(body, type=_Completion).choices
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise ModelFailure("the server's answer is not a chat completion") from None
        said = choices[0].message.content if choices else None
        # A reasoning model's thoughts, closed or cut short.
        if text := (said or "").rpartition("</think>")[2].partition("<think>")[0].strip():
            return text
        raise ModelFailure("the answer was empty")

    def _negotiate(self, client: "httpx2.Client", messages: Sequence[Message], schema: Data | None) -> bytes:
        """Sends the request.

        Servers differ on two fields, so a refused field is changed, and stays changed if that works.
        """
        shape = {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}
        shaped = schema is not None and self._takes_schemas
        while True:
            request = {"model": self._endpoint.model, "messages": messages, self._length: self._endpoint.max_tokens}
            status, body = _post(client, {**request, "response_format": shape} if shaped else request)
            if status == 200:
                self._takes_schemas = shaped if schema else self._takes_schemas
                return body
            if self._length == "max_tokens" and b"max_completion_tokens" in body:
                self._length = "max_completion_tokens"
            elif shaped and status in _SCHEMA_REFUSED:
                shaped = False
            else:
                raise ModelFailure(_status(status))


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


def object_in(text: str) -> Json:
    """The JSON object in an answer, ignoring any code fence or remark around it."""
    start, end = text.find("{"), text.rfind("}")
    return parse_json(text[start : end + 1] if 0 <= start < end else text, "The answer")


def _client(endpoint: Endpoint) -> "httpx2.Client":
    """A plain HTTP client. OpenAI's SDK would add keys and headers from variables that were set for another server."""
    import httpx2

    return httpx2.Client(
        base_url=endpoint.url,
        headers={"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {},
        timeout=endpoint.timeout,
        verify=_trust(),
        # A request holds the game's secrets, so follow no redirect, and use no proxy for a local server.
        follow_redirects=False,
        trust_env=not _is_local(endpoint.url),
    )


@cache
def _trust() -> "ssl.SSLContext":
    """The TLS context. Loading its certificates takes a tenth of a second."""
    import httpx2

    return httpx2.create_ssl_context()


def _post(client: "httpx2.Client", request: Mapping[str, object]) -> tuple[int, bytes]:
    import httpx2

    body, started = b"", False
    try:
        with client.stream("POST", "chat/completions", json=request) as response:
            started = True
            for chunk in response.iter_bytes():
                if len(body := body + chunk) > MAX_ANSWER_BYTES:
                    raise ModelFailure("the answer was too long")
    except httpx2.TimeoutException:
        raise TimeoutError from None
    except httpx2.HTTPError:
        raise ModelFailure("the answer was cut off" if started else "the server cannot be reached") from None
    return response.status_code, body


def _is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _status(code: int) -> str:
    advice = {
        400: "the prompt may be longer than the model's context",
        401: "check LORELAW_API_KEY",
        403: "check LORELAW_API_KEY",
        404: "check the model's name, and that the endpoint ends in /v1",
        429: "it is busy, or a quota is used up",
    }
    return f"the server answered HTTP {code}" + (f": {advice[code]}" if code in advice else "")
