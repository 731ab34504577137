"""The example of a board game."""

import re
import shutil
from fractions import Fraction

import pytest

from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover.api import check
from tests.cli_runner import run_cli, run_json
from tests.compiler.prover.support import ROOT, SLOW

GAME = ROOT / "examples" / "amber_flats"


def assert_proved(game):
    report = check(compile_game(game))
    assert {finding.verdict for finding in report.findings} == {"proved"}
    assert not report.warnings


@SLOW
def test_it_is_proved_without_a_warning():
    assert_proved(GAME)


@pytest.mark.slow
def test_it_is_proved_without_the_slow_claims_that_count_plots(tmp_path):
    rules = shutil.copytree(GAME, tmp_path / "game") / "game.law"
    text = rules.read_text(encoding="utf-8")
    rules.write_text(re.sub("invariant (two_nuggets|one_leader_a_row|two_probes_each):.*", "", text), encoding="utf-8")
    assert_proved(rules.parent)


def test_its_scenarios_pass_and_play_every_rule():
    status, reply = run_json("test", GAME)
    assert (status, reply["data"]["passed"]) == (0, 4)
    assert all(reply["data"]["fired"].values())


def test_it_is_laid_out():
    assert run_cli("fmt", "--check", GAME)[0] == 0


def test_the_odds_of_two_digs_are_those_worked_out_by_hand():
    both_hit = (1 - Fraction(2, 6) ** 4) * (1 - Fraction(3, 6) ** 3)
    outcomes = run_json("odds", GAME, "two_digs", "ama.basket")[1]["data"]["outcomes"]
    assert outcomes == [{"value": 0, "chance": str(1 - both_hit)}, {"value": 5, "chance": str(both_hit)}]
