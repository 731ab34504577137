import hashlib
import hmac
from collections import Counter

from lorelaw.runtime.dice import Draw, SeededDice
from tests.runtime.game import Game, error_of, event

RULES = """
viewer P  public kind P {}
state last: Int = 0
event throw(note: Text = "") by player { let die = roll 1..1000000  last = die }
event other() by gm { let die = roll 1..1000000 }
event wait() by gm {}
"""


def throw(game, who="a", **args):
    game.send("throw", who, **args)
    return game.get("last")


def test_a_roll_is_an_hmac_of_the_draw():
    digest = hmac.new(b"7", b'["throw", "die", "a", ["x"], 2]', hashlib.sha256).hexdigest()
    assert SeededDice(7).roll(Draw("throw", "die", "a", ("x",), 2), 1, 20) == 1 + int(digest, 16) % 20


def test_rewording_stalling_and_other_rolls_change_nothing():
    plain, devious = Game(RULES, P="a b"), Game(RULES, P="a b")
    devious.turn(event("wait"), event("other"), event("throw", "b"))
    assert throw(devious, note="please") == throw(plain)


def test_each_draw_differs_and_going_back_rewinds_the_count():
    game = Game(RULES, P="a b")
    start = game.state
    first, second = throw(game), throw(game)
    assert len({first, second, throw(game, "b"), throw(Game(RULES, seed=1, P="a"))}) == 4
    game.state = start
    assert throw(game) == first


def test_the_count_survives_storage():
    game = Game(RULES, P="a")
    throw(game)
    stored, second = game.state.encode(), throw(game)
    game.state = game.program.blank.decode(stored)
    assert throw(game) == second


def test_faces_are_about_equally_likely():
    counts = Counter(SeededDice(0).roll(Draw("r", "d", None, (), times), -2, 3) for times in range(6000))
    assert sorted(counts) == [-2, -1, 0, 1, 2, 3]
    assert all(900 < times < 1100 for times in counts.values())


def test_a_scripted_roll_must_fit_its_die():
    assert "cannot give 0" in error_of(Game(RULES).turn, event("other"), rolls=[0]).message
