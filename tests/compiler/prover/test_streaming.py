"""Verdicts are passed on as they are decided, and a budget ends a check."""

import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.compiler.prover import checker
from lorelaw.compiler.prover.api import check
from lorelaw.compiler.prover.smt.process import Stopped
from lorelaw.compiler.prover.verdicts import strategy
from tests.cli_runner import run_cli, run_json

GAME = """game tokens version "1.0.0"
state held: Bool = false
state out: Int = 0
state turns: Int = 0
event take() by gm {
  require not held else HELD "It is out."
  held = true
  out += 1
}
event give_back() by gm {
  require held else HOME "It is here."
  held = false
  out -= 1
  turns += 1
}
initially home: not held and out == 0
invariant needs_a_helper: out <= 1
step easy: turns >= old(turns)
"""


def test_easy_claims_are_heard_first_and_the_report_keeps_its_order():
    heard = []
    report = check(compile_text(GAME), cache=False, listener=lambda batch: heard.extend(each.id for each in batch))
    listed = [each.id for each in report.findings]
    assert sorted(heard) == sorted(listed)
    assert heard.index("easy") < heard.index("secrecy:take") < heard.index("needs_a_helper")
    assert listed[:3] == ["start", "needs_a_helper", "easy"]


def test_a_cached_report_is_heard_in_the_same_groups():
    first, second = [], []
    for heard in (first, second):
        check(compile_text(GAME), listener=heard.append)
    assert [list(batch) for batch in first] == second


@pytest.fixture
def time_runs_out_in_inference():
    monkeypatch = pytest.MonkeyPatch()

    def infer(context, *_):
        contexts[0].expire()
        raise Stopped

    contexts, start = [], checker.Checker.__init__
    monkeypatch.setattr(checker.Checker, "__init__", lambda it, *args: contexts.append(args[0]) or start(it, *args))
    monkeypatch.setattr(strategy, "infer", infer)
    yield monkeypatch
    monkeypatch.undo()


def test_what_a_budget_cuts_off_is_unproved_and_is_not_remembered(tmp_path, time_runs_out_in_inference):
    (rules := tmp_path / "game.law").write_text(GAME, encoding="utf-8")
    status, reply = run_json("check", rules, "--budget", 1000)
    claims = {each["id"]: each for each in reply["data"]["claims"]}
    assert (status, claims["easy"]["verdict"], claims["needs_a_helper"]["verdict"]) == (1, "proved", "unproved")
    assert "--budget" in claims["needs_a_helper"]["message"]
    time_runs_out_in_inference.undo()
    assert run_cli("check", rules)[0] == 0


@pytest.mark.parametrize("budget", ["0", "-1", "nan", "inf"])
def test_a_budget_must_be_a_length_of_time(budget):
    status, reply = run_json("check", "masquerade", "--budget", budget)
    assert (status, reply["error"]["code"]) == (2, "INVALID_INPUT")
