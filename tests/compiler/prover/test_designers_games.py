"""Whole games in the first release's syntax, written with no helper invariants and no scenarios."""

import pytest

from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover.api import check
from tests.compiler.prover.support import ROOT, SLOW


@SLOW
@pytest.mark.parametrize(("name", "leaks"), [("tricks", []), ("sight", []), ("crawl", ["secrecy:loot"])])
def test_every_claim_is_decided(name, leaks):
    report = check(compile_game(ROOT / "tests" / "fixtures" / "games" / name), cache=False)
    assert {each.id: each.verdict for each in report.findings if each.verdict != "proved"} == dict.fromkeys(
        leaks, "broken"
    )
