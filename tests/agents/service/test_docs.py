"""The manual's sessions, typed in as they stand."""

import json
import re
import shlex
from pathlib import Path

import pytest

from lorelaw.agents.service.registry import COMMANDS
from lorelaw.cli.main import FOR_AGENTS, run
from lorelaw.contracts.errors import CODES
from tests.agents.service.support import lorelaw

DOCS = Path(__file__).parents[3] / "docs"
EXCHANGE = re.compile(r"^\$ lorelaw (.*?)(?: --input - <<'JSON'\n(.*?)\nJSON)?\n(.*?)(?=^\$|\Z)", re.M | re.S)


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.M | re.S)


def abridges(shown, whole):
    if isinstance(shown, dict):
        return isinstance(whole, dict) and all(key in whole and abridges(it, whole[key]) for key, it in shown.items())
    if isinstance(shown, list):
        rest = iter(whole)
        return all(any(abridges(item, other) for other in rest) for item in shown)
    return shown == whole


@pytest.mark.parametrize("name", ["protocol.md", "errors.md", "starting.md", "storage.md"])
def test_each_command_answers_as_shown(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("lorelaw.agents.service.commands.doctor.bundled_games", lambda: ["masquerade"])
    for world in blocks(name, "yaml"):
        Path("winter.yaml").write_text(world, encoding="utf-8")
    exchanges = [found for block in blocks(name, "console") for found in EXCHANGE.findall(block)]
    assert len(exchanges) == page(name).count("$ lorelaw") > 0
    for words, body, shown in exchanges:
        reply = lorelaw(*shlex.split(words), body=body.encode() or None)
        assert abridges(json.loads(shown), json.loads(reply.text)), f"{words}: {reply.text}"
    for example in blocks(name, "python"):
        exec(example, {})


def test_every_code_is_listed_with_its_exit_status():
    listed = {code: int(status) for code, status in re.findall(r"^\| `(\w+)` \| (\d+) ", page("errors.md"), re.M)}
    assert listed == {**CODES, "INTERRUPTED": 130}


def test_every_request_is_a_command_that_has_help_and_is_documented(capsys):
    for name in COMMANDS:
        assert name in FOR_AGENTS
        assert f"`{name}" in page("protocol.md")
        assert run([name, "--help"]) == 0
        assert "--input FILE" in capsys.readouterr().out
