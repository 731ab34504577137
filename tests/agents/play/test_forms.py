"""Giving an event's arguments, and reading what it uncovered, in a game on a grid."""

import pytest

from tests.agents.support import play, sent

RULES = """game grid version "1"
viewer Digger
public kind Digger {}
public state dug(x: Int in 1..3, y: Int in 1..3): Int = 0
state gold(x: Int in 1..3, y: Int in 1..3): Int = 0 visible if dug(x, y) > 0
event dig(x: Int in 1..3, y: Int in 1..3) by player { uncover gold  dug(x, y) += 1 }
"""


@pytest.fixture
def grid(tmp_path):
    (tmp_path / "grid.law").write_text(RULES)
    (tmp_path / "grid.world.yaml").write_text("{entities: {Digger: {ann: {}}}, state: {gold: [[2, 3, 7]]}}")
    return lambda *typed: play(*typed, subject=tmp_path / "grid.law", options=["--unproved"])


@pytest.mark.parametrize(
    "typed", [["/dig 2 3"], ["dig 2, ３"], ["/dig 2", "3"], ["/dig 9 3", "2"], ["dig 1 1 1", "2", "3"]]
)
def test_numbers_after_the_name_answer_the_questions_in_order(grid, typed):
    assert "dug (2, 3): 0 → 1" in grid(*typed)


def test_a_command_at_a_question_for_a_number_cancels_it_and_runs(grid):
    grid("dig", "/dig 1 1", "dig", "/quit", "/dig 2 2")
    assert sent("s2") == ["dig"]


def test_a_row_that_comes_into_sight_is_not_said_to_have_changed(grid):
    assert "gold (2, 3): 7" in grid("/dig 2 3")
