import pytest

from tests.runtime.game import Game, error_of

DECLARATIONS = """
enum Rank { page, knight, king }
kind Person { coins: Int = 0  rank: Rank = page  liege: Person? = none  name: Text = "" }
kind Ghost {}
state owes(a: Person, b: Person): Int = 0
state answer: Int = 0
state holds: Bool = false
def richer(a: Person, b: Person): Bool = a.coins > b.coins
"""
WORLD = {
    "entities": {
        "Person": {
            "ann": {"coins": 5, "rank": "king", "name": "安"},
            "bo": {"coins": -7, "liege": "ann"},
            "cy": {"coins": 2, "rank": "knight", "liege": "ann"},
        }
    },
    "state": {"owes": [["bo", "ann", 3], ["bo", "cy", 4]]},
}


@pytest.mark.parametrize(
    ("expr", "value"),
    [
        ("1 + bo.coins * 2 - 3", -16),
        ("bo.coins / 2", -4),
        ("bo.coins % 3", 2),
        ("-bo.coins", 7),
        ("min(bo.coins, 1) + max(bo.coins, 1)", -6),
        ("count(p in Person)", 3),
        ("count(a in Person, b in Person where a != b: richer(a, b))", 3),
        ("sum(p in Person where p != bo: p.coins)", 7),
        ("sum(a in Person, b in Person: owes(a, b))", 7),
        ("sum(g in Ghost: 1)", 0),
        ("count(r in Rank: r >= bo.rank)", 3),
        ("sum(n in {1, 2, 2, -bo.coins}: n)", 10),
        ("if bo.liege == none then 0 else bo.liege.coins", 5),
        ("all(g in Ghost: false)", True),
        ("some(g in Ghost: true)", False),
        ("no(p in Person: p.coins > 5)", True),
        ("no(a in Person, b in Person: owes(a, b) == 4)", False),
        ("all(a in Person, b in Person where owes(a, b) > 0: a == bo)", True),
        ("all(p in Person: p.liege != none implies p.liege.rank == king)", True),
        ('some(p in Person: p.name == "安")', True),
        ("bo.rank in {Rank.knight, Rank.king}", False),
        ("bo.liege in {bo}", False),
        ("openly(bo.coins < 0) or bo.coins == 0 or false", True),
    ],
)
def test_value(expr, value):
    slot = "holds" if isinstance(value, bool) else "answer"
    game = Game(f"{DECLARATIONS} event ask(bo: Person) by gm {{ {slot} = {expr} }}", WORLD)
    game.send("ask", bo="bo")
    assert game.get(slot) == value
    assert type(game.get(slot)) is type(value)


def test_integers_are_not_bound_by_the_limit_on_requests():
    game = Game("state n: Int = 9007199254740992  event square() by gm { n = n * n }")
    game.send("square")
    assert game.get("n") == 2**106
    assert game.program.blank.decode(game.state.encode()) == game.state


def test_a_number_that_would_hang_the_game_is_refused():
    game = Game("state n: Int = 1  event go() by gm { n = 2 }  when grow() if n > 1 { n = n * n }")
    assert error_of(game.send, "go").code == "LIMIT_EXCEEDED"


def test_a_def_is_worked_out_again_after_a_write():
    game = Game(
        """kind K { n: Int = 1 }  state first: Int = 0  state second: Int = 0
        def total(): Int = sum(k in K: k.n)
        event go(k: K) by gm { first = total()  k.n = 5  second = total() }""",
        K="a b",
    )
    game.send("go", k="a")
    assert (game.get("first"), game.get("second")) == (2, 6)
