"""Two entities with one name are told apart, by nothing that the reader does not see."""

import pytest

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.service.replies.labels import distinct_label
from lorelaw.compiler.build import compile_text
from lorelaw.runtime.program import Program
from lorelaw.runtime.visibility.views import Sight
from lorelaw.runtime.worlds import read_world
from tests.agents.service.support import Table, event

RULES = """game g version "1"
viewer P
enum Aspect { role, looks }
enum Side { red, blue }
public kind Room { public name: Text }
kind P visible if not self.hiding {
  public name: Text = "Guard"  hiding: Bool = false  motive: Text = ""
  public room: Room? = none  public side: Side = red  public votes: Int = 0
}
public state identity(who: P, aspect: Aspect): Text = ""
event vote(whom: P) by gm { whom.votes += 1 }
"""
ROOMS = {"n": {"name": "North gate"}, "s": {"name": "South gate"}}


@pytest.fixture(scope="module")
def program():
    return Program(compile_text(RULES).rules)


@pytest.mark.parametrize(
    ("one", "other", "rows", "expected"),
    [
        ({"name": "Ida"}, {"name": "Osk"}, [], ["Ida", "Osk"]),
        ({}, {}, [], ["Guard (1)", "Guard (2)"]),
        ({"name": "Ida", "room": "n"}, {"name": "Ida", "room": "s"}, [], ["Ida (North gate)", "Ida (South gate)"]),
        ({"side": "blue"}, {"room": "s"}, [], ["Guard (blue)", "Guard (red)"]),
        ({"side": "blue"}, {}, [["a", "looks", "tall"], ["b", "looks", "short"]], ["Guard (tall)", "Guard (short)"]),
        ({"motive": "gold"}, {"motive": "love"}, [], ["Guard (1)", "Guard (2)"]),
        ({"name": "Ida"}, {"name": "Ida", "hiding": True}, [], ["Ida"]),
    ],
)
def test_namesakes_differ_by_what_is_in_sight(program, one, other, rows, expected):
    world = {"entities": {"P": {"a": one, "b": other}, "Room": ROOMS}, "state": {"identity": rows}}
    sight, words = Sight(program, read_world(program, world), "a"), Translator(program, "en", {})
    assert [distinct_label(sight, "P", it, words) for it in sight.ids("P")] == expected


def test_a_receipt_says_which_one(tmp_path):
    (tmp_path / "g.law").write_text(RULES)
    table = Table.new(tmp_path / "g.law", world={"entities": {"P": {"a": {}, "b": {}}}})
    assert table.play(event("vote", whom="b"))["receipt"] == ["Guard (2) · votes: 0 → 1"]
