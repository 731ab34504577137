"""What all the commands do alike."""

import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from lorelaw.cli.main import FOR_AGENTS, FOR_PEOPLE
from lorelaw.contracts.errors import CODES
from tests.cli_runner import run_cli, run_json
from tests.compiler.prover.support import ROOT

ON_A_GAME = ["check", "test", "explore", "simulate", "graph", "mutate", "prompt", "worlds", "new", "guide", "schema"]


def failure(*words):
    status, reply = run_json(*words)
    assert status == CODES[reply["error"]["code"]]
    assert all(detail["hint"] for detail in reply["error"]["details"])
    return reply["error"]


@pytest.mark.parametrize("name", [*FOR_PEOPLE, *FOR_AGENTS])
def test_help_says_what_each_option_takes(name):
    status, text = run_cli("help", name)
    assert (status, text) == run_cli(name, "--help")
    assert not re.search(r"--[\w-]+ (INTEGER|FLOAT|OUTPUT|A)\b", text)
    assert ("--ascii" in text) == (name not in ("demo", "play", "serve", "lsp", "mcp"))
    assert ("--json" in text) == (name in FOR_PEOPLE and "--ascii" in text)


def test_the_pre_commit_hooks_run_as_written_and_a_deletion_cannot_skip_the_check(bridge, monkeypatch):
    check, fmt = YAML(typ="safe").load(ROOT / ".pre-commit-hooks.yaml")
    monkeypatch.chdir(bridge.parent)
    assert run_cli(*fmt["entry"].split()[1:], "game.law")[0] == 0
    Path("scenarios.law").unlink()
    assert (check["always_run"], check["pass_filenames"]) == (True, False)
    assert "scenarios.law" in failure(*check["entry"].split()[1:], *check["args"])["message"]


def test_usage_brackets_what_may_be_left_out():
    assert "save [OPTIONS] SESSION [SLOT]\n" in run_cli("save", "--help")[1]


def test_a_command_for_agents_takes_json_for_granted():
    assert run_cli("worlds", "masquerade", "--json") == run_cli("worlds", "masquerade")


@pytest.mark.parametrize("name", ON_A_GAME)
def test_what_is_not_a_game_is_named(name):
    Path("空 夹").mkdir()
    Path("笔记").write_text("notes")
    for path in ("没有.law", "空 夹", "笔记"):
        error = failure(name, path)
        assert (error["code"], path in error["message"]) == ("INVALID_INPUT", True)


@pytest.mark.parametrize(("name", "flag"), [("compile", "-o"), ("report", "-o"), ("check", "--sarif")])
def test_an_output_is_written_or_named(name, flag, bridge):
    for path in ("bridge", "bridge/game.law/出", "没有/出"):
        error = failure(name, "bridge", flag, path)
        assert (error["code"], Path(path).name in error["message"]) == ("STORAGE_FAILED", True)
    assert run_cli(name, "bridge", flag, "结 果")[0] == 0
    assert Path("结 果").stat().st_size


@pytest.mark.parametrize(("name", "right"), [("check", "no_debts"), ("test", "pay"), ("mutate", "pay_toll")])
def test_a_misspelt_filter_cannot_pass_beside_a_right_one(name, right, bridge):
    error = failure(name, "bridge", "-k", right, "-k", "no_dbets")
    assert (error["code"], "`no_dbets`" in error["message"]) == ("INVALID_INPUT", True)


def test_every_code_that_is_raised_is_listed():
    files = [path for part in ("agents", "cli", "compiler", "runtime") for path in (ROOT / part).rglob("*.py")]
    raised = {code for path in files for code in re.findall(r'LorelawError\(\s*"(\w+)"', path.read_text("utf-8"))}
    # A card or a world about a minor is refused with the code that `std.consent` gives such an event.
    assert raised - set(CODES) == {"INTERRUPTED", "ADULTS_ONLY"}


def test_a_wrong_guess_at_an_option_is_told_the_right_ones():
    (detail,) = failure("status", "s1", "--level", "detail")["details"]
    assert "--depth brief|detail|debug" in detail["hint"]
