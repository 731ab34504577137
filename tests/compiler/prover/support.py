import os
from pathlib import Path

import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.compiler.prover.api import check

ROOT = Path(__file__).parents[3]
CASES = ROOT / "tests" / "fixtures" / "cases"
SLOW = pytest.mark.skipif(not os.environ.get("LORELAW_SLOW_PROOFS"), reason="set LORELAW_SLOW_PROOFS=1 to run it")


def game(text):
    return compile_text(f'game g version "1"\n{text}')


def judge(text, claim):
    """The finding on one claim of a small game."""
    (finding,) = check(game(text), cache=False, only=[claim]).findings
    return finding


def events(finding):
    return [proposal["event"] for turn in finding.story.turns for proposal in turn["events"]]
