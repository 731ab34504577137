"""What all the commands do alike."""

import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from lorelaw.cli.main import FOR_AGENTS, FOR_PEOPLE
from lorelaw.contracts.errors import CODES
from tests.compiler.prover.support import ROOT, lorelaw, lorelaw_json

ON_A_GAME = ["check", "test", "explore", "simulate", "graph", "mutate", "prompt", "worlds", "new", "guide", "schema"]


def failure(capsys, *words):
    status, reply = lorelaw_json(capsys, *words)
    assert status == CODES[reply["error"]["code"]]
    assert all(detail["hint"] for detail in reply["error"]["details"])
    return reply["error"]


@pytest.mark.parametrize("name", [*FOR_PEOPLE, *FOR_AGENTS])
def test_help_says_what_each_option_takes(name, capsys):
    status, text = lorelaw(capsys, "help", name)
    assert (status, text) == lorelaw(capsys, name, "--help")
    assert not re.search(r"--[\w-]+ (INTEGER|FLOAT|OUTPUT|A)\b", text)
    assert ("--ascii" in text) == (name not in ("demo", "play", "lsp", "mcp"))
    assert ("--json" in text) == (name in FOR_PEOPLE and "--ascii" in text)


def test_the_pre_commit_hooks_run_as_written_and_a_deletion_cannot_skip_the_check(bridge, capsys, monkeypatch):
    check, fmt = YAML(typ="safe").load(ROOT / ".pre-commit-hooks.yaml")
    monkeypatch.chdir(bridge.parent)
    assert lorelaw(capsys, *fmt["entry"].split()[1:], "game.law")[0] == 0
    Path("scenarios.law").unlink()
    assert (check["always_run"], check["pass_filenames"]) == (True, False)
    assert "scenarios.law" in failure(capsys, *check["entry"].split()[1:], *check["args"])["message"]


def test_usage_brackets_what_may_be_left_out(capsys):
    assert "save [OPTIONS] SESSION [SLOT]\n" in lorelaw(capsys, "save", "--help")[1]


def test_a_command_for_agents_takes_json_for_granted(capsys):
    assert lorelaw(capsys, "worlds", "masquerade", "--json") == lorelaw(capsys, "worlds", "masquerade")


@pytest.mark.parametrize("name", ON_A_GAME)
def test_what_is_not_a_game_is_named(name, capsys):
    Path("空 夹").mkdir()
    Path("笔记").write_text("notes")
    for path in ("没有.law", "空 夹", "笔记"):
        error = failure(capsys, name, path)
        assert (error["code"], path in error["message"]) == ("INVALID_INPUT", True)


@pytest.mark.parametrize(("name", "flag"), [("compile", "-o"), ("report", "-o"), ("check", "--sarif")])
def test_an_output_is_written_or_named(name, flag, bridge, capsys):
    for path in ("bridge", "bridge/game.law/出", "没有/出"):
        error = failure(capsys, name, "bridge", flag, path)
        assert (error["code"], Path(path).name in error["message"]) == ("STORAGE_FAILED", True)
    assert lorelaw(capsys, name, "bridge", flag, "结 果")[0] == 0
    assert Path("结 果").stat().st_size


@pytest.mark.parametrize(("name", "right"), [("check", "no_debts"), ("test", "pay"), ("mutate", "pay_toll")])
def test_a_misspelt_filter_cannot_pass_beside_a_right_one(name, right, bridge, capsys):
    error = failure(capsys, name, "bridge", "-k", right, "-k", "no_dbets")
    assert (error["code"], "`no_dbets`" in error["message"]) == ("INVALID_INPUT", True)


def test_every_code_that_is_raised_is_listed():
    files = [path for part in ("agents", "cli", "compiler", "runtime") for path in (ROOT / part).rglob("*.py")]
    raised = {code for path in files for code in re.findall(r'LorelawError\(\s*"(\w+)"', path.read_text("utf-8"))}
    assert raised - set(CODES) == {"INTERRUPTED"}


def test_a_wrong_guess_at_an_option_is_told_the_right_ones(capsys):
    (detail,) = failure(capsys, "status", "s1", "--level", "detail")["details"]
    assert "--depth brief|detail|debug" in detail["hint"]
