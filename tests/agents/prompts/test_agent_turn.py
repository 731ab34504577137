"""The skill stays cheap. These are counts of bytes, not times, so they are the same on every machine."""

import runpy
from pathlib import Path
from statistics import median

import pytest

BENCHMARK = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks/agent_turn.py"))


@pytest.mark.slow
def test_the_largest_game_keeps_to_its_bytes_when_run_as_the_skill_says(home):
    start, turns = BENCHMARK["measure"](home, "relic_war")
    calls, read, written = map(median, zip(*turns, strict=True))
    assert start <= 25_000
    assert calls == 1
    assert read <= 1500
    assert written <= 300
