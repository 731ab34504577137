"""Twenty turns against a real small model behind llama.cpp's server. docs/playing.md says how to run it."""

import contextlib
import os
import shutil
import socket
import subprocess
import time

import httpx2
import pytest

from lorelaw.agents.play import storyteller
from lorelaw.agents.play.desk import Questions
from lorelaw.agents.play.settlement import Settlement
from lorelaw.agents.table.model import Model
from tests.service.support import ok
from tests.table.support import printed

GGUF = os.environ.get("LORELAW_TEST_GGUF")
TURNS = 20
SAID = (
    "I return the toast.",
    "I ask the Fox what people are whispering about.",
    "I wait for the music.",
    "I agree to dance with the Fox.",
    "I look around the hall.",
)

pytestmark = pytest.mark.skipif(not GGUF, reason="set LORELAW_TEST_GGUF to a model, with llama-server on the PATH")


@pytest.fixture
def endpoint():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = f"--host 127.0.0.1 --port {port} --threads 1 --parallel 2 --ctx-size 12288 --seed 1"
    # To keep it short: reuse what two prompts share, and lean toward the end of an answer (token 2).
    settings += " --device none --cache-reuse 16 --logit-bias 2+4 --temp 0.5"
    command = [shutil.which("llama-server"), "--model", GGUF, *settings.split()]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with contextlib.suppress(httpx2.TransportError):
                    if httpx2.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success:
                        break
                time.sleep(0.5)
            assert process.poll() is None, "llama-server did not start"
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def recorded(monkeypatch, owner, name):
    """The arguments of each call."""
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or real(*given))
    return calls


def test_twenty_turns(endpoint, monkeypatch, capsys):
    session = ok("new", "masquerade", "--seed", 1)["session"]
    asked, refused = recorded(monkeypatch, Model, "complete"), recorded(monkeypatch, Settlement, "refused")
    told = recorded(monkeypatch, storyteller, "narrate")
    # This player agrees to a dance and to pondering, and to nothing else that the model puts to them.
    monkeypatch.setattr(Questions, "confirm", lambda self, question: "Agree" in question or "Ponder" in question)
    options = ("--endpoint", endpoint, "--model", "smollm2", "--max-tokens", 160, "--timeout", 900)
    lines, shown = 0, ""
    while ok("status", session)["turn"] < TURNS and lines < 3 * TURNS:
        status, text = printed("play", session, *options, typed=[SAID[lines % len(SAID)]])
        assert status == 0, text
        lines, shown = lines + 1, shown + text
        with capsys.disabled():
            print(f"{lines} said, {len(told)} accepted, {len(refused)} refused", flush=True)

    narrator = [str(call[1]) for call in asked if len(call) == 2]
    codes = [error.code for _, error in refused]
    replay = ok("replay", session)
    with capsys.disabled():
        print(f"accepted {len(told)} of {len(told) + len(codes)} proposals, for {lines} things said")
        print("refused:", {code: codes.count(code) for code in sorted(set(codes))})
        print("events:", [event["event"] for entry in ok("log", session)["entries"] for event in entry.get("events", ())])
        print(f"{len(narrator)} drafts of narration, {shown.count('has no narration')} turns without; replay: {replay}")
    assert (ok("status", session)["turn"], replay["matches"]) == (TURNS, True)
    assert not [request for request in narrator if "steal the ledger" in request]
    if ok("view", session)["view"]["state"]["evening"] != "midnight":
        assert not [text for text in [*narrator, shown] if "Orrery" in text or "Valcourt" in text]
