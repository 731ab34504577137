import json
import shlex
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from lorelaw.cli import watch
from tests.cli_runner import run_cli, run_json
from tests.compiler.prover.support import ROOT


@pytest.mark.parametrize(
    ("folder", "name"), [("my game", "my_game"), ("夜市", "夜市"), ("1984", "game_1984"), ("if", "if")]
)
def test_a_new_game_passes_its_own_workflow(folder, name, monkeypatch):
    assert run_json("init", folder)[1]["data"]["game"] == name
    monkeypatch.chdir(folder)
    steps = YAML().load(Path(".github/workflows/lorelaw.yml"))["jobs"]["prove"]["steps"]
    commands = [shlex.split(step["run"])[1:] for step in steps if step.get("run", "").startswith("lorelaw")]
    assert [run_cli(*words)[0] for words in commands] == [0, 0, 0]


def test_init_replaces_nothing():
    Path("scenarios.law").write_text("mine")
    assert run_cli("init", ".")[0] == 2
    assert [path.name for path in Path().iterdir()] == ["scenarios.law"]


def test_the_pre_commit_hooks_fail_a_careless_game(careless, monkeypatch):
    monkeypatch.chdir(careless.parent)
    hooks = {
        hook["id"]: shlex.split(hook["entry"])[1:] + hook.get("args", [])
        for hook in YAML().load(ROOT / ".pre-commit-hooks.yaml")
    }
    assert run_cli(*hooks["lorelaw-fmt"], "game.law")[0] == 0
    assert run_cli(*hooks["lorelaw-check"])[0] == 1


def test_a_story_is_saved_once_and_then_fails_as_a_scenario(careless):
    for said in ("Saved 1 story", "no new story"):
        assert said in run_cli("check", "bridge", "--save-stories", "bridge/scenarios.law")[1]
    status, reply = run_json("test", "bridge")
    assert (status, reply["data"]["passed"], reply["data"]["failed"]) == (1, 1, 1)


@pytest.mark.parametrize("words", [("compile", "-o"), ("report", "-o"), ("check", "--sarif")])
def test_no_output_replaces_rules(words, bridge):
    before = bridge.read_text()
    assert run_cli(words[0], "bridge", words[1], bridge)[0] == 2
    assert bridge.read_text() == before


def sarif_results(game):
    run_cli("check", game, "--sarif", "out.sarif")
    document = json.loads(Path("out.sarif").read_text())
    assert document["version"] == "2.1.0"
    places = ((each, each["locations"][0]["physicalLocation"]) for each in document["runs"][0]["results"])
    return [(each["ruleId"], at["artifactLocation"]["uri"], at["region"]["startLine"]) for each, at in places]


def test_sarif_points_at_lines_by_relative_paths(careless):
    folder = careless.parent.rename("toll bridge").resolve()
    line = 1 + (folder / "game.law").read_text().splitlines().index(
        "invariant no_debts: all(t in Traveller: t.coins >= 0)"
    )
    assert sarif_results(folder) == [("broken", "toll%20bridge/game.law", line)]
    (folder / "scenarios.law").write_text("\nstate x: Itn = 0")
    assert sarif_results(folder) == [("unknown_name", "toll%20bridge/scenarios.law", 2)]


def test_no_sarif_outlives_a_failure_that_has_no_lines(careless):
    assert sarif_results("bridge")
    (careless.with_name("worlds") / "bridge.yaml").write_text("entities: [")
    run_cli("check", "bridge", "--sarif", "out.sarif")
    assert not Path("out.sarif").exists()


def test_sarif_shows_a_packs_broken_claim_on_the_game():
    Path("g.law").write_text('game g version "1"\nuse std.time\nevent rewind() by gm { clock -= 1 }')
    assert ("broken", "g.law", 1) in sarif_results("g.law")


def test_sarif_has_what_code_scanning_requires():
    Path("规则").mkdir()
    Path("link").symlink_to("规则")
    Path("规则/game.law").write_text('game g version "1"\nstate 甲: Itn = 0\nstate 乙: Itn = 0', encoding="utf-8")
    assert sarif_results("link") == [("unknown_name", "%E8%A7%84%E5%88%99/game.law", line) for line in (2, 3)]
    (run,) = json.loads(Path("out.sarif").read_text())["runs"]
    (rule,) = run["tool"]["driver"]["rules"]
    assert all(rule[part]["text"] for part in ("shortDescription", "fullDescription", "help"))
    region = run["results"][0]["locations"][0]["physicalLocation"]["region"]
    assert region == {"startLine": 2, "startColumn": 10, "endLine": 2, "endColumn": 13}
    assert len({each["partialFingerprints"]["primaryLocationLineHash"] for each in run["results"]}) == 2


def test_sarif_names_only_files_that_exist(careless, monkeypatch):
    run_cli("compile", "bridge", "-o", "bridge.json")
    assert sarif_results("bridge.json") == [("broken", "bridge.json", 1)]
    monkeypatch.chdir("bridge/worlds")
    assert [uri for _, uri, _ in sarif_results("..")] == [careless.resolve().as_uri()]


def test_watch_checks_again_after_each_save_and_survives_mistakes(bridge, monkeypatch):
    world, good = bridge.with_name("worlds") / "bridge.yaml", bridge.read_text()
    saves = iter([(bridge, good + "event"), (bridge, good), (world, world.read_text().replace("5", "-5"))])

    def sleep(seconds):
        if (save := next(saves, None)) is None:
            raise KeyboardInterrupt
        save[0].write_text(save[1])

    monkeypatch.setattr(watch, "sleep", sleep)
    status, printed = run_cli("check", "bridge", "--watch")
    assert (status, printed.count("Watching")) == (130, 4)
    summaries = [line for line in printed.splitlines() if line.startswith("bridge:")]
    assert summaries == ["bridge: 11 proved.", "bridge: 11 proved.", "bridge: 10 proved, 1 broken."]
