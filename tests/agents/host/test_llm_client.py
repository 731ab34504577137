"""The client, against a scripted server on loopback."""

import json
import socket
import ssl
import time
from email.utils import formatdate

import httpx2
import pytest

from lorelaw import LorelawError
from lorelaw.agents.host import llm_client
from lorelaw.agents.host.llm_client import ATTEMPTS, Endpoint, Model, ModelFailure, check_endpoint
from lorelaw.agents.host.llm_connection import connection_failure
from lorelaw.agents.host.llm_failures import ContextExceeded
from tests.agents.support import ScriptedServer, completion, raw, streamed

ASKED = [{"role": "user", "content": "Tell me more. " * 1500}]
SCHEMA = {"type": "object"}


@pytest.fixture(autouse=True)
def home(monkeypatch):
    """These tests need no data directory."""
    monkeypatch.setattr(llm_client, "_FIRST_WAIT_SECONDS", 0)


@pytest.fixture(scope="module")
def running():
    with ScriptedServer() as server:
        yield server


@pytest.fixture
def server(running):
    for each in (running.scripts["settlement"], running.requests["settlement"], running.paths):
        each.clear()
    return running


def model(server, *steps, **settings):
    server.settles(*steps)
    return Model(Endpoint(server.url, "scripted", **settings))


def error(status, **fields):
    return raw(json.dumps({"error": {"message": "Orlo Venn", **fields}}).encode(), status)


def shaped(server):
    return ["response_format" in request for request in server.requests["settlement"]]


def whole(client):
    with client.stream(ASKED) as latest:
        while not (draft := latest()).finished:
            continue
    return draft.text


CAUSES = [
    ("raise --max-tokens", completion('{"turn": {', "length")),
    ("raise --max-tokens", completion(None, "length", reasoning_content="Hm.")),
    ("raise --max-tokens", streamed("It is", finish_reason="length")),
    ("content filter", completion("It is", "content_filter")),
    ("content filter", error(400, code="content_filter")),
    ("refused", completion(None, refusal="No.")),
    ("refused", completion([{"type": "refusal", "refusal": "No."}])),
    ("quota or credit", error(429, type="insufficient_quota")),
    ("quota or credit", error(200, code=402)),
    ("reported an error", raw(b'{"error": "Orlo Venn"}')),
    ("reported an error", streamed("It is.", finish_reason="error")),
    ("HTTP 502", streamed("It is.", {"error": {"code": 502}})),
    ("cut off", streamed("It is.", finish_reason=None)),
    ("OLLAMA_CONTEXT_LENGTH=", completion("Fine.", usage={"prompt_tokens": 2050})),
    ("OLLAMA_CONTEXT_LENGTH=", streamed("Fine.", {"choices": [], "usage": {"prompt_tokens": 2048}})),
    ("does not fit", completion("It", "length", usage={"prompt_tokens": 8100, "completion_tokens": 92})),
]


@pytest.mark.parametrize(("cause", "step"), CAUSES)
def test_a_failure_names_its_cause_and_is_not_retried(server, cause, step):
    with pytest.raises(ModelFailure, match=cause) as failure:
        model(server, step).complete(ASKED)
    assert (len(server.paths), "Orlo" in str(failure.value)) == (1, False)


@pytest.mark.parametrize(
    ("step", "window"),
    [
        (error(500, type="exceed_context_size_error", n_prompt_tokens=9000, n_ctx=8192), 8192),
        (error(400, message="This model's maximum context length is 16385 tokens."), 16385),
        (error(400, message="Requested tokens (2285) exceed context window of 2048"), 2048),
        (error(500, message="Context size has been exceeded."), None),
        (completion("Fine.", usage={"prompt_tokens": 2050}), 4096),
    ],
)
def test_an_overflow_gives_the_size_of_the_context(server, step, window):
    with pytest.raises(ContextExceeded) as failure:
        model(server, step).complete(ASKED, SCHEMA)
    assert (failure.value.window, shaped(server)) == (window, [True])


@pytest.mark.parametrize("counted", [0, 12, 1371, 6144])
def test_a_count_that_leaves_out_cached_tokens_is_no_cut(server, counted):
    assert model(server, completion("Fine.", usage={"prompt_tokens": counted})).complete(ASKED) == "Fine."


def test_content_may_come_in_parts(server):
    parts = [{"type": "thinking", "thinking": [{"text": "Hm."}]}, {"type": "reasoning", "text": "Hm."}]
    assert model(server, completion([*parts, {"type": "text", "text": "It "}, "is."])).complete(ASKED) == "It is."


@pytest.mark.parametrize("step", [*(error(status) for status in (408, 409, 429, 500, 503, 529)), error(200, code=429)])
def test_a_transient_error_is_retried_with_the_schema(server, step):
    assert model(server, step, step, "Fine.").complete(ASKED, SCHEMA) == "Fine."
    assert shaped(server) == [True] * 3


def test_a_retry_waits_as_long_as_the_server_asks(server, monkeypatch):
    waits, made = [], llm_client._retrying
    monkeypatch.setattr(llm_client, "_retrying", lambda *a, **k: made(*a, **k).copy(sleep=waits.append))
    asks = [raw(b"", 429, **{"Retry-After": it}) for it in (7, formatdate(time.time() + 60, usegmt=True))]
    assert model(server, *asks, "Fine.").complete(ASKED) == "Fine."
    assert waits == [7, pytest.approx(45, abs=15)]
    with pytest.raises(ModelFailure, match="a wait of 3600 seconds"):
        model(server, raw(b"", 503, **{"Retry-After": 3600})).complete(ASKED)
    assert len(waits) == 2


def test_only_a_server_that_blames_the_schema_loses_it_for_good(server):
    client = model(server, *[error(500)] * ATTEMPTS, "One.", error(500, message="Bad grammar."), "Two.", "Three.")
    assert [client.complete(ASKED, SCHEMA) for _ in range(3)] == ["One.", "Two.", "Three."]
    assert shaped(server) == [*[True] * ATTEMPTS, False, True, False, False]


def test_a_server_may_refuse_to_stream(server):
    client = model(server, error(400), error(422), "One.", "Two.")
    assert [whole(client), whole(client)] == ["One.", "Two."]
    assert [len(set(it) & {"stream", "stream_options"}) for it in server.requests["settlement"]] == [2, 1, 0, 0]


def test_the_answer_is_limited_to_what_the_context_has_left(server):
    model(server, "Fine.", context_tokens=8000).complete(ASKED)
    assert server.requests["settlement"][0]["max_tokens"] in range(1000, 2000)


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
def test_the_query_string_is_kept(server, ending):
    server.settles("Fine.")
    Model(Endpoint(f"{server.url}{ending}?api-version=1&a=%2F", "scripted")).complete(ASKED)
    assert server.paths == ["/v1/chat/completions?api-version=1&a=%2F"]


@pytest.fixture
def no_proxy(monkeypatch):
    for name in ("http", "https", "all", "no"):
        monkeypatch.delenv(f"{name}_proxy", raising=False)
        monkeypatch.delenv(f"{name.upper()}_PROXY", raising=False)
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("name", "value"),
    [("HTTPS_PROXY", "gopher://me:hunter2@127.0.0.1"), ("SSL_CERT_FILE", __file__), ("SSL_CERT_DIR", "no-such-folder")],
)
@pytest.mark.usefixtures("no_proxy")
def test_a_bad_setting_is_named_before_anything_is_sent(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(LorelawError, match=name) as refusal:
        check_endpoint(Endpoint("https://model.invalid/v1", "m"))
    assert "hunter2" not in refusal.value.message
    check_endpoint(Endpoint("http://127.0.0.1/v1", "m"))


@pytest.mark.usefixtures("no_proxy")
def test_a_proxy_that_is_down_is_not_blamed_on_the_server(monkeypatch, server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv("HTTP_PROXY", address)
        with pytest.raises(ModelFailure, match="the proxy"):
            Model(Endpoint("http://model.invalid/v1", "m")).complete(ASKED)
        with pytest.raises(ModelFailure, match="the server cannot be reached"):
            Model(Endpoint(address, "m")).complete(ASKED)
    assert model(server, "Fine.").complete(ASKED) == "Fine."


def test_a_failure_of_tls_is_named(server):
    with pytest.raises(ModelFailure, match="TLS handshake"):
        Model(Endpoint(server.url.replace("http", "https"), "m", timeout=5)).complete(ASKED)
    problem = httpx2.ConnectError("")
    problem.__cause__ = ssl.SSLCertVerificationError()
    assert "SSL_CERT_FILE" in str(connection_failure(Endpoint(server.url, "m"), problem))
