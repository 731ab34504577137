"""Dice, picks and shuffles: what they give, how they are scripted, and that seeded ones are fair."""

from collections import Counter
from itertools import combinations, permutations

import pytest

from lorelaw.runtime.dice import Choice, Draw, Handful, SeededDice
from tests.runtime.game import Game, error_of, event

TABLE = """
enum Rank { low(copies: 3), high(copies: 1), gone(copies: 0) }
kind Card { position: Int = 0  held: Bool = false }
state number: Int = 0
state rank: Rank? = none
state top: Card? = none
event best(n: Int) by gm { let x = roll n d 6 keep highest 2  number = x }
event worst() by gm { let x = roll 3d6 keep lowest 1 + 10  number = x }
event sixes() by gm { let pool = dice 4d6  number = count(f in pool where f == 6) }
event draw() by gm { let c = pick(c in Card where not c.held)  top = c }
event weighted() by gm { let r = pick(r in Rank: r.copies)  rank = r }
event hand(n: Int in 0..9) by gm { let cs = pick n of (c in Card)  for c in Card { c.held = c in cs } }
event mix() by gm { shuffle(c in Card) into c.position }
"""


def table(seed=0):
    return Game(TABLE, seed=seed, Card="a b c 7")


@pytest.mark.parametrize(
    ("sent", "rolls", "number"),
    [
        (event("best", n=4), [2, 6, 1, 5], 11),
        (event("best", n=1), [4], 4),
        (event("best", n=0), [], 0),
        (event("worst"), [4, 2, 5], 12),
        (event("sixes"), [6, 1, 6, 5], 2),
    ],
)
def test_scripted_faces(sent, rolls, number):
    game = table()
    (step,) = game.turn(sent, rolls=rolls).steps
    assert (game.get("number"), [roll.value for roll in step.rolls]) == (number, rolls)


def test_scripted_candidates():
    game = table()
    game.turn(
        event("mix"), event("hand", n=2), event("draw"), event("weighted"), rolls=[*"cab", 7, "b", "a", 7, "high"]
    )
    assert [game.get("Card.position", card) for card in "cab7"] == [1, 2, 3, 4]
    assert [card for card in "abc7" if game.get("Card.held", card)] == ["a", "b"]
    assert (game.get("top"), game.get("rank")) == ("7", "high")


def test_too_few_candidates_give_all_and_then_none():
    game = table()
    game.turn(event("draw"), event("hand", n=9), event("draw"))
    assert all(game.get("Card.held", card) for card in "abc7")
    assert game.get("top") is None


@pytest.mark.parametrize(
    ("sent", "rolls", "hint"),
    [
        (event("worst"), [1, 7], "Script a number from 1 to 6."),
        (event("worst"), ["a"], "Script a number from 1 to 6."),
        (event("weighted"), ["gone"], "Script one of the candidates that are left: low, high."),
        (event("mix"), ["a", "a"], "Script one of the candidates that are left: 7, b, c."),
    ],
)
def test_a_result_that_cannot_be_drawn_is_refused(sent, rolls, hint):
    assert error_of(table().turn, sent, rolls=rolls).details[0].hint == hint


def test_a_failed_bound_refuses_the_step_and_names_its_claim():
    error = error_of(table().send, "best", n=-1)
    assert (error.code, error.extra["claims"]) == ("INVARIANT_VIOLATION", ["bounds:best"])


def positions(game):
    return tuple(sorted("abc7", key=lambda card: game.get("Card.position", card)))


def held(game):
    return tuple(card for card in "abc7" if game.get("Card.held", card))


@pytest.mark.parametrize(
    ("sent", "result", "weights", "limit"),
    [
        (event("draw"), lambda game: game.get("top"), dict.fromkeys("abc7", 1), 16.3),
        (event("weighted"), lambda game: game.get("rank"), {"low": 3, "high": 1}, 10.8),
        (event("hand", n=2), held, dict.fromkeys(combinations("abc7", 2), 1), 20.5),
        (event("mix"), positions, dict.fromkeys(permutations("abc7"), 1), 49.7),
    ],
)
def test_seeded_draws_pass_a_chi_squared_test(sent, result, weights, limit):
    """Each limit is the statistic that fair draws exceed once in a thousand times."""
    game, seen, draws = table(), Counter(), 1200
    for _ in range(draws):
        game.turn(sent)
        seen[result(game)] += 1
    expected = {outcome: draws * weight / sum(weights.values()) for outcome, weight in weights.items()}
    assert seen.keys() == expected.keys()
    assert sum((seen[outcome] - times) ** 2 / times for outcome, times in expected.items()) < limit


def test_a_seed_always_gives_these_results():
    """Stored sessions are replayed with them."""
    dice, draw = SeededDice(1), Draw("deal", "x", "ann", ("bo", 2), 0)
    assert dice.roll_many(draw, Handful(5, 1, 20, 5)) == [1, 6, 14, 9, 15]
    assert "".join(dice.choose(draw, Choice("abcdefgh", 8, ordered=True))) == "aehfdbgc"
    assert "".join(dice.choose(draw, Choice("abcdefgh", 3, range(1, 9)))) == "fch"


LOOPS = """
state total: Int = 0
event nested(n: Int in 0..1000) by gm { repeat n { repeat n { let x = roll 1d6  total += x } } }
event idle() by gm { repeat 1000 { repeat 60 { } } }
event wide(n: Int) by gm { total = count(x in 1..n) }
"""


def test_each_pass_draws_under_a_label_of_its_own():
    (step,) = Game(LOOPS).send("nested", n=3).steps
    assert len({roll.draw for roll in step.rolls}) == 9


def test_the_work_of_a_turn_is_limited():
    game = Game(LOOPS)
    game.send("idle")
    error = error_of(game.turn, event("idle"), event("idle"))
    assert (error.code, "100,000 passes" in error.message) == ("LIMIT_EXCEEDED", True)
    game.send("wide", n=10_000)
    assert game.get("total") == 10_000
    assert error_of(game.send, "wide", n=10**15).message == "A range holds more than 10,000 numbers."
