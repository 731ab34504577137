"""The example that designers are told to copy."""

import pytest

from lorelaw.compiler.build import compile_game, compile_text
from lorelaw.compiler.prover.api import check
from tests.cli_runner import run_cli, run_json
from tests.compiler.prover.support import ROOT

GAME = ROOT / "examples" / "gannet_point"


def test_it_is_proved_without_a_warning():
    report = check(compile_game(GAME))
    assert {finding.verdict for finding in report.findings} == {"proved"}
    assert not report.warnings


def test_its_scenarios_pass_and_meet_every_rule_and_refusal():
    status, reply = run_json("test", GAME)
    assert (status, reply["data"]["passed"], reply["data"]["untested_requires"]) == (0, 3, [])
    assert all(reply["data"]["fired"].values())


def test_it_is_laid_out():
    assert run_cli("fmt", "--check", GAME)[0] == 0


@pytest.mark.parametrize(
    ("right", "wrong", "claim"),
    [
        ("    uncover Clue\n", "", "secrecy:search"),
        pytest.param("  uncover Suspect.secret\n", "", "secrecy:crack", marks=pytest.mark.slow),
    ],
)
def test_its_secrets_are_real(right, wrong, claim):
    rules = (GAME / "game.law").read_text(encoding="utf-8").replace('use "./scenarios.law"', "")
    rules = rules.replace("invariant one_culprit", "# invariant one_culprit")
    (finding,) = check(compile_text(rules.replace(right, wrong)), cache=False, only=[claim]).findings
    assert finding.verdict == "broken"


def test_its_report_says_which_events_a_step_claim_is_about(tmp_path):
    assert run_cli("report", GAME, "-o", tmp_path / "page.html")[0] == 0
    assert "step on accuse: " in (tmp_path / "page.html").read_text(encoding="utf-8")
