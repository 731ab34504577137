"""Twenty turns against a real small model behind Ollama. docs/playing.md says how to run it."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import time
from functools import partial

import pytest

from lorelaw.agents.host.llm_client import Endpoint, Model
from lorelaw.agents.play import llm_turn
from lorelaw.agents.play.player_input import Questions
from lorelaw.agents.play.settlement import Settlement
from tests.agents.service.support import ok
from tests.agents.support import printed

FOLDER = os.environ.get("LORELAW_TEST_MODEL")
MODELFILE = '''FROM ./weights
TEMPLATE """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_ctx 3072
PARAMETER num_thread 1
'''
TURNS = 20
SAID = (
    "I return the toast.",
    "I ask the Fox what people are whispering about.",
    "I wait for the music.",
    "I agree to dance with the Fox.",
    "I look around the hall.",
)
ADVICE = (
    *(f"settlement/{name}" for name in ("principles", "world_context", "input_guide", "tool_policy", "story_driver")),
    *(f"render/{name}" for name in ("protocol", "style_rules", "phrases_to_avoid")),
)
LIMITS = {
    "host.history_summary.LATELY": 1,
    "host.history_summary.EARLIER": 0,
    "host.history_summary._PART": 40,
    "play.settlement._MOST_LOOKUPS": 0,
    "play.settlement._LONGEST_SUMMARY": 20,
    "play.settlement._LONGEST_DIRECTION": 40,
    "prompts.catalogue._LONGEST_TEXT": 20,
    "prompts.catalogue._LONGEST_LIST": 2,
}

pytestmark = pytest.mark.skipif(
    not FOLDER, reason="set LORELAW_TEST_MODEL to a model's folder, with ollama on the PATH"
)


@contextlib.contextmanager
def ollama(folder, name):
    """A server of its own on loopback, and a way to run its client."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    settings = {"OLLAMA_HOST": address, "OLLAMA_NO_CLOUD": "1", "OLLAMA_KEEP_ALIVE": "1h"}
    with (folder / f"{name}.log").open("wb") as log:
        own = {"env": {**settings, "HOME": str(folder), "PATH": os.environ["PATH"]}, "stdout": log, "stderr": log}
        with subprocess.Popen(["ollama", "serve"], start_new_session=True, **own) as process:
            try:
                while subprocess.run(["ollama", "list"], **own).returncode:
                    assert process.poll() is None, "the server did not start"
                    time.sleep(0.5)
                yield f"http://{address}/v1", partial(subprocess.run, cwd=folder, check=True, **own)
            finally:
                os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture
def endpoint(tmp_path, monkeypatch):
    """The narrator has a second server, because on one each pass would push the other's prompt out of the cache."""
    shutil.copytree(FOLDER, tmp_path / "weights", ignore=shutil.ignore_patterns(".*"))
    (tmp_path / "Modelfile").write_text(MODELFILE)
    with ollama(tmp_path, "settlement") as (first, client), ollama(tmp_path, "render") as (second, _):
        client(["ollama", "create", "smollm2", "--quantize", "q8_0"])
        narrator, complete = Model(Endpoint(second, "smollm2", timeout=900, max_tokens=16)), Model.complete
        monkeypatch.setattr(
            Model, "complete", lambda self, messages, *schema: complete(self if schema else narrator, messages, *schema)
        )
        yield first


@pytest.fixture(autouse=True)
def short_texts(home, monkeypatch):
    """A slow core reads some thirty tokens a second. Overrides remove the advice, and all that varies is cut short."""
    for name in ADVICE:
        (home / "prompts" / name).parent.mkdir(parents=True, exist_ok=True)
        (home / "prompts" / f"{name}.md").touch()
    for name, limit in LIMITS.items():
        monkeypatch.setattr(f"lorelaw.agents.{name}", limit)


def recorded(monkeypatch, owner, name):
    """The arguments of each call."""
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or real(*given))
    return calls


def test_twenty_turns(endpoint, monkeypatch, capsys):
    session = ok("new", "masquerade", "--seed", 1)["session"]
    asked, refused = recorded(monkeypatch, Model, "complete"), recorded(monkeypatch, Settlement, "refused")
    told = recorded(monkeypatch, llm_turn, "narrate")
    # This player agrees to a dance and to pondering, and to nothing else that the model puts to them.
    monkeypatch.setattr(Questions, "confirm", lambda self, question: "Agree" in question or "Ponder" in question)
    options = ("--endpoint", endpoint, "--model", "smollm2", "--max-tokens", 200, "--timeout", 900)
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
        print(
            "events:", [event["event"] for entry in ok("log", session)["entries"] for event in entry.get("events", ())]
        )
        print(f"{len(narrator)} drafts of narration, {shown.count('has no narration')} turns without; replay: {replay}")
    assert (ok("status", session)["turn"], replay["matches"]) == (TURNS, True)
    assert not [request for request in narrator if "steal the ledger" in request]
    if ok("view", session)["view"]["state"]["evening"] != "midnight":
        assert not [text for text in [*narrator, shown] if "Orrery" in text or "Valcourt" in text]
