"""Results that the first release got wrong, and that `FirstReleaseProgram` keeps for its logs."""

import pytest

from lorelaw.runtime.first_release import FirstReleaseProgram
from lorelaw.runtime.visibility.view_diff import told
from tests.runtime.game import Game


def both(text, world):
    """The same game in today's runtime and in the first release's."""
    games = Game(text, world), Game(text, world)
    games[1].program = FirstReleaseProgram(games[1].program.rules)
    return games


def test_old_finds_a_new_entity_in_a_large_kind():
    games = both(
        """kind G { inside: Bool = false  ticket: Bool = false }
        event arrive(g: new G) by gm { create g { inside: true } }
        on change { for g in G where g.inside and not old(g.inside) { g.ticket = true } }""",
        {"entities": {"G": {f"g{n}": {"inside": True} for n in range(7)}}},
    )
    assert [game.send("arrive", g="zed").after.get("G.ticket", ("zed",)) for game in games] == [True, False]


@pytest.mark.parametrize(("kind", "counts"), [("G", [2, 1]), ("H", [1, 1])])
def test_a_drawn_id_avoids_a_new_argument_of_its_own_kind(kind, counts):
    text = f"kind G {{}}  kind H {{}}  event add(named: new {kind}) by gm {{ let g = new G {{}}  create named {{}} }}"
    (_, drawn), _ = Game(text).send("add", named="x").steps[0].created
    results = [game.send("add", named=drawn).after.ids("G") for game in both(text, None)]
    assert list(map(len, results)) == counts
    assert all(drawn in ids for ids in results)


TABLE = """viewer P
public kind P { public cloak: Text  public seated: Bool = true  spy: Bool = false }
state note: Bool = false
"""
PEOPLE = {
    p: {"cloak": cloak, "spy": p != "d"} for p, cloak in zip("abcd", ["red", "blue", "red", "green"], strict=True)
}
IN_ORDER, AS_A_SET = ["red", "blue", "red"], ["blue", "red"]


@pytest.mark.parametrize(
    ("rule", "values"),
    [
        ("(x: P) by gm { for p in P where p.spy { reveal p.cloak to everyone } }", AS_A_SET),
        ("(x: P) by gm { for p in P { if p.spy { reveal p.cloak to everyone } } }", AS_A_SET),
        ("(x: P) by gm { for p in P { let s = p.spy  if s { reveal p.cloak to x } } }", AS_A_SET),
        ("(x: P) by gm { for p in P, q in P where p.spy { reveal p.cloak to {p, q} } }", AS_A_SET),
        ("(x: P) by gm { for p in P { reveal p.cloak to if p.spy then x else none } }", AS_A_SET),
        (
            "(x: P) by gm { for p in P { p.seated = p.spy }  for p in P where p.seated { reveal p.cloak to x } }",
            AS_A_SET,
        ),
        ("(secret x: P) by gm { for p in P where p != x { reveal p.cloak to everyone } }", AS_A_SET),
        ("(x: P) by player { note = x.spy  for p in P where p != x { reveal p.cloak to everyone } }", AS_A_SET),
        ("(x: P) by player { for p in P where p != x { reveal p.cloak to everyone } }", IN_ORDER),
        ("(secret x: P) by player { for p in P where p != x { reveal p.cloak to actor } }", IN_ORDER),
        ("(x: P) by gm { if not note { for p in P where p != x and p.seated { reveal p.cloak to x } } }", IN_ORDER),
        ("(x: P) by gm { for p in P where p != x and p.seated { p.seated = false  reveal p.cloak to x } }", IN_ORDER),
    ],
)
def test_a_loop_tells_order_and_repeats_only_where_its_bindings_are_public(rule, values):
    game = Game(f"{TABLE}event show{rule}", {"entities": {"P": PEOPLE}})
    played = game.send("show", "d" if "by player" in rule else None, x="d")
    assert [each.value for each in told(played.steps, "d")] == values


def test_each_hearer_is_told_once_and_statements_keep_their_order():
    rule = 'event show() by gm { for p in P where p.spy { reveal p.cloak to p  reveal "A spy!" to everyone } }'
    steps = [game.send("show").steps for game in both(TABLE + rule, {"entities": {"P": PEOPLE}})]
    assert [[each.value for each in told(side, "c")] for side in steps] == [["red", "A spy!"], ["red", *["A spy!"] * 3]]
