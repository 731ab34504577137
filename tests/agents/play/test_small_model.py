"""Twenty turns against a real small model behind llama.cpp's server. docs/playing.md says how to run it."""

import os
import socket
import subprocess
import time
from collections import Counter

import httpx2
import pytest

from lorelaw.agents.host.llm_client import Model
from lorelaw.agents.play.player_input import Questions
from lorelaw.agents.play.settlement import Settlement
from tests.agents.service.support import ok
from tests.agents.support import printed

WEIGHTS = os.environ.get("LORELAW_TEST_MODEL")
TURNS = 20
SAID = (
    "I return the toast.",
    "I ask the Fox what people are whispering about.",
    "I wait for the music.",
    "I agree to dance with the Fox.",
    "I look around the hall.",
)
LIMITS = {
    "play.settlement._MOST_LOOKUPS": 0,
    "play.settlement._LONGEST_SUMMARY": 40,
    "play.settlement._LONGEST_DIRECTION": 80,
    "prompts.catalogue._LONGEST_TEXT": 40,
    "prompts.catalogue._LONGEST_LIST": 2,
}

pytestmark = pytest.mark.skipif(
    not WEIGHTS, reason="set LORELAW_TEST_MODEL to a GGUF file, with llama-server on the PATH"
)


@pytest.fixture
def endpoint(tmp_path):
    """A server of its own on loopback. It has a slot for each pass, so that both prompts stay in its cache."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = (
        f"--host 127.0.0.1 --port {port} --ctx-size 8192 --parallel 2 --cache-reuse 16 --seed 1 --temp 0.3".split()
    )
    with (
        (tmp_path / "server.log").open("wb") as log,
        subprocess.Popen(["llama-server", "--model", WEIGHTS, *options], stdout=log, stderr=log) as process,
    ):
        try:
            while not is_ready(f"http://127.0.0.1:{port}/health"):
                assert process.poll() is None, f"the server did not start: see {log.name}"
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def is_ready(url):
    try:
        return httpx2.get(url, trust_env=False, verify=False).is_success
    except httpx2.TransportError:
        return False


@pytest.fixture(autouse=True)
def short_texts(home, monkeypatch):
    """A slow core reads some thirty tokens a second, so all that cannot be cached is cut short."""
    (home / "prompts/render").mkdir(parents=True, exist_ok=True)
    (home / "prompts/render/output_contract.md").write_text("Answer with one short sentence of story, and no JSON.")
    for module in ("settlement_prompt", "render"):
        monkeypatch.setattr(f"lorelaw.agents.play.{module}.shorter_digests", lambda turns: [{}])
    for name, limit in LIMITS.items():
        monkeypatch.setattr(f"lorelaw.agents.{name}", limit)


def recorded(monkeypatch, owner, name):
    """The arguments of each call."""
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or real(*given))
    return calls


def test_twenty_turns(endpoint, monkeypatch, capsys):
    session = ok("new", "masquerade", "--seed", 1)["session"]
    drafts, refused = recorded(monkeypatch, Model, "stream"), recorded(monkeypatch, Settlement, "refused")
    # This player agrees to a dance and to pondering, and to nothing else that the model puts to them.
    monkeypatch.setattr(Questions, "confirm", lambda self, question: "Agree" in question or "Ponder" in question)
    options = ("--endpoint", endpoint, "--model", "small", "--max-tokens", 160, "--timeout", 7200)
    lines, turns, at_first_try, shown = 0, 0, 0, ""
    while turns < TURNS and lines < 3 * TURNS:
        before = turns, len(refused)
        status, text = printed("play", session, *options, typed=[SAID[lines % len(SAID)]])
        assert status == 0, text
        lines, turns, shown = lines + 1, ok("status", session)["turn"], shown + text
        at_first_try += (turns - 1, len(refused)) == before
        with capsys.disabled():
            print(f"{lines} said, {turns} accepted, {len(refused)} refused", flush=True)

    entries, replay = ok("log", session)["entries"], ok("replay", session)
    with capsys.disabled():
        print(f"{turns} of {lines} things said became a turn, {at_first_try} at the first try")
        print(f"{turns} of {turns + len(refused)} proposals accepted", Counter(error.code for _, error in refused))
        print("events:", Counter(event["event"] for entry in entries for event in entry.get("events", ())))
        print(f"{sum('narration' in entry for entry in entries)} turns narrated, in {len(drafts)} drafts")
    assert (turns, replay["matches"]) == (TURNS, True)
    narrator = [str(messages) for _, messages in drafts]
    assert len(narrator) >= TURNS
    assert not [request for request in narrator if "steal the ledger" in request]
    if ok("view", session)["view"]["state"]["evening"] != "midnight":
        assert not [text for text in [*narrator, shown] if "Orrery" in text or "Valcourt" in text]
