"""Whole games in the first release's syntax, written with no helper invariants."""

import pytest

from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover.api import check
from tests.compiler.prover.support import ROOT, SLOW

NOT_PROVED = {
    "tricks": {},
    "crawl": {"secrecy:loot": "broken"},
    "sight": {"veteran": "unproved"},  # Its story is a long walk to three foes, which no search finds.
}


@SLOW
@pytest.mark.parametrize("name", NOT_PROVED)
def test_verdicts(name):
    report = check(compile_game(ROOT / "tests" / "fixtures" / "games" / name), cache=False)
    assert {each.id: each.verdict for each in report.findings if each.verdict != "proved"} == NOT_PROVED[name]
