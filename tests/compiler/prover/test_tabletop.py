"""Proofs about chance, loops, counting and the order of steps, each beside a game that is nearly the same but false."""

import tomllib
from pathlib import Path

import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.compiler.prover.api import check

CASES = tomllib.loads(Path(__file__).with_name("tabletop.toml").read_text(encoding="utf-8"))
PRELUDE = CASES.pop("prelude")


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name):
    case = CASES[name]
    expected = {claim: verdict for verdict in ("broken", "unproved") for claim in case.get(verdict, ())}
    report = check(compile_text(PRELUDE + case["text"]), cache=False, only=list(expected))
    assert {each.id: each.verdict for each in report.findings if each.verdict != "proved"} == expected
    assert all(each.story or each.evidence.stories for each in report.findings if each.verdict == "broken")
