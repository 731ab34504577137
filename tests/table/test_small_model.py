"""Twenty turns against a real small model behind Ollama. docs/playing.md says how to run it."""

import os
import shutil
import signal
import socket
import subprocess
import time

import pytest

from lorelaw.agents.play import storyteller
from lorelaw.agents.play.desk import Questions
from lorelaw.agents.play.settlement import Settlement
from lorelaw.agents.table.model import Model
from tests.service.support import ok
from tests.table.support import printed

FOLDER = os.environ.get("LORELAW_TEST_MODEL")
MODELFILE = '''FROM ./weights
TEMPLATE """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_ctx 6144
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

pytestmark = pytest.mark.skipif(
    not FOLDER, reason="set LORELAW_TEST_MODEL to a model's folder, with ollama on the PATH"
)


@pytest.fixture
def endpoint(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    settings = {"OLLAMA_HOST": address, "OLLAMA_NO_CLOUD": "1", "OLLAMA_NUM_PARALLEL": "2", "OLLAMA_KEEP_ALIVE": "1h"}
    settings["OLLAMA_MULTIUSER_CACHE"] = "1"  # so that each pass keeps its own prompt in the cache
    own = {"env": {**settings, "HOME": str(tmp_path), "PATH": os.environ["PATH"]}, "cwd": tmp_path}
    shutil.copytree(FOLDER, tmp_path / "weights", ignore=shutil.ignore_patterns(".*"))
    (tmp_path / "Modelfile").write_text(MODELFILE)
    with (
        (tmp_path / "server.log").open("wb") as log,
        subprocess.Popen(["ollama", "serve"], stdout=log, stderr=log, start_new_session=True, **own) as process,
    ):
        try:
            while subprocess.run(["ollama", "list"], capture_output=True, **own).returncode:
                assert process.poll() is None, "the server did not start"
                time.sleep(0.5)
            subprocess.run(["ollama", "create", "smollm2", "--quantize", "q8_0"], check=True, stderr=log, **own)
            yield f"http://{address}/v1"
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture(autouse=True)
def short_texts(monkeypatch):
    """One slow core reads some thirty tokens a second. The instructions stay whole, and all that varies is cut short."""
    limits = {
        "table.digest.LATELY": 1,
        "table.digest.EARLIER": 1,
        "table.digest._PART": 60,
        "play.settlement._LONGEST_SUMMARY": 30,
        "play.settlement._LONGEST_DIRECTION": 50,
        "prompts.catalogue._LONGEST_TEXT": 30,
        "prompts.catalogue._LONGEST_LIST": 2,
    }
    for name, limit in limits.items():
        monkeypatch.setattr(f"lorelaw.agents.{name}", limit)
    complete = Model.complete

    def briefly(self, messages, schema=None):
        return complete(self if schema else Model(self._endpoint._replace(max_tokens=20)), messages, schema)

    monkeypatch.setattr(Model, "complete", briefly)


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
