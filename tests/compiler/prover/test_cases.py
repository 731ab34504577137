"""Known games with known faults planted in them: each verdict, and the words in which a designer gets it."""

import tomllib

import pytest

from lorelaw import LorelawError, Service
from lorelaw.cli.check_output import print_finding
from lorelaw.compiler.build import compile_text
from lorelaw.compiler.prover.api import check
from lorelaw.compiler.simulation.scenarios import run_scenario
from lorelaw.runtime.program import Program
from tests.compiler.prover.support import CASES, SLOW

ALL = tomllib.loads((CASES / "cases.toml").read_text(encoding="utf-8"))
SOUND = [name for name, case in ALL.items() if "slow" in case or not case.keys() & {"broken", "invalid", "explore"}]
FAULTY = [name for name, case in ALL.items() if "broken" in case and name not in SOUND]


def text_of(case):
    text = (CASES / case["file"]).read_text(encoding="utf-8")
    text = text.split("# helpers")[0] if case.get("infer") else text
    return text.replace(*case["edit"]) if "edit" in case else text


@pytest.mark.parametrize("name", [pytest.param(it, marks=[SLOW] if ALL[it].get("slow") else []) for it in SOUND])
def test_a_sound_game_is_proved(name):
    report = check(compile_text(text_of(ALL[name])), cache=False)
    not_proved = [each.id for each in report.findings if each.verdict != "proved" and not each.waived]
    assert not_proved == ALL[name].get("broken", [])
    assert bool(report.helpers) == ALL[name].get("infer", False) or name.startswith("hard_")


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_is_shown(name, tmp_path, capsys, snapshot):
    case, text = ALL[name], text_of(ALL[name])
    (finding,) = check(compile_text(text, case["file"]), cache=False, only=case["broken"][:1]).findings
    assert finding.verdict == "broken"
    print_finding(finding)
    assert capsys.readouterr().out == snapshot
    if "events" in case:
        assert sum(len(turn["events"]) for turn in finding.story.turns) == case["events"]
    if finding.story and not finding.id.startswith("unblockable:"):
        (tmp_path / "game.law").write_text(text, encoding="utf-8")
        assert finding.id in claims_broken_in_a_session(tmp_path / "game.law", finding.story)
        pasted = compile_text("\n".join([text, *finding.told]))
        assert finding.id in run_scenario(Program(pasted.rules), pasted, pasted.scenarios[0]).failure.claims


def claims_broken_in_a_session(rules, story):
    with Service() as service:
        reply = service.new(game=str(rules), world=story.world, seed=story.seed, unproved=True)
        for turn in story.turns:
            request = {
                "session": reply["session"],
                "request_id": reply["next_request_id"],
                "revision": reply["revision"],
            }
            try:
                reply = service.commit(request, turns=[turn])
            except LorelawError as error:
                return error.extra["claims"]
    return []
