"""A search of one world's states may call a `possible` broken only if it has tried all that play can do."""

from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover.api import check

GAME = """
game queue version "1.0.0"
public kind Guest { public late: Bool = false }
public state full: Bool = false
event arrive(guest: new Guest) by gm {
  require not full else FULL "There is no room."
  full = true
  create guest { late: true }
}
"""


def verdict(tmp_path, condition):
    (tmp_path / "queue.law").write_text(f"{GAME} possible goal in world queue: {condition}")
    (tmp_path / "queue.world.yaml").write_text("entities: {Guest: {ann: {}}}")
    return check(compile_game(tmp_path / "queue.law"), cache=False, only=["goal"]).findings[0].verdict


def test_a_new_id_may_come_before_the_others(tmp_path):
    assert verdict(tmp_path, "some(g in Guest: g.late and g == first(h in Guest))") != "broken"


def test_where_the_order_of_ids_decides_nothing_the_search_is_a_proof(tmp_path):
    assert verdict(tmp_path, "count(g in Guest) == 3") == "broken"
