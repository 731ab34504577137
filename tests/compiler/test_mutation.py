"""The mutants of the forms for chance, choices and loops."""

import pytest

from tests.cli_runner import run_cli

GAME = """game g version "1"
public kind Card { public out: Bool = false  public place: Int = 0  public twin: Card? = none }
public state best: Int in 0..6 = 0
public state top: Card? = none
action one(): Int { return 1 }
event play() by gm {
  let die = roll 2d6 keep highest 1
  var total = one()
  total = die
  best = total
  openly shuffle(c in Card where not c.out) into c.place
  top = first(c in Card where c.twin != none order by c.twin.place)
  let drawn = openly pick(c in Card where not c.out)
  if drawn != none { drawn.out = true }
}
scenario s {
  world { Card a { out: true, twin: b }  Card b { twin: a } }
  turn { play() } rolls 4, 5, b, b
  expect best == 5 and top == b and b.out and b.place == 1
}
"""


@pytest.mark.slow
def test_each_clause_and_update_is_dropped(tmp_path, snapshot):
    (tmp_path / "game.law").write_text(GAME, encoding="utf-8")
    assert run_cli("mutate", tmp_path) == (0, snapshot)
