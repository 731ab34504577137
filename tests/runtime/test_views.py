import copy

import pytest

from lorelaw.runtime.notices import notices
from lorelaw.runtime.visibility.view_diff import seen_changes, told
from tests.runtime.game import BALL, MASQUERADE, Game, error_of, event

RULES = """
viewer P
public kind P { public name: Text = ""  coins: Int = 0 visible if viewer == self or dawn  public lair: Cave? = none }
kind Cave visible if found(viewer, self) { public depth: Int = 1 }
public state dawn: Bool = false
state plot: Text = "poison"
state found(who: P, cave: Cave): Bool = false visible if viewer == who
public state lit(cave: Cave): Bool = true
state debt(a: P, b: P): Int = 0 visible if viewer == a
event find(who: P, cave: Cave, to: Bool = true) by gm { found(who, cave) = to }
event join(who: new P) by gm { create who {} }
event tell(some: set of P, one: P?) by gm { reveal plot to some  reveal 1 to one  reveal 2 to everyone }
remind rich(p: P) if p.coins > 0 order by -p.coins "{p} has {p.coins}."
status purse(p: P) "{p} has {p.coins}."
status lair if viewer.lair != none "Depth {viewer.lair.depth}."
status caves "{count(c in Cave)} caves, {sum(a in P, b in P: debt(a, b))} owed."
status anyone_rich if some(p in P where p != viewer: p.coins > 100) "Someone is rich."
status nobody_rich if no(p in P where p != viewer: p.coins > 100) "Nobody is rich."
footer time "Dawn: {dawn}"
"""
WORLD = {
    "entities": {"P": {"bo": {"coins": 9, "lair": "den"}, "ann": {"coins": 2, "lair": "den"}}, "Cave": {"den": {}}},
    "state": {"found": [["bo", "den"]], "lit": [["den", False]], "debt": [["ann", "bo", 3], ["bo", "ann", 4]]},
}


def test_a_view_lists_what_is_visible_and_masks_references_to_what_is_not():
    masked = {"name": "", "lair": {"masked": True}}
    assert Game(RULES, WORLD).view("ann") == {
        "entities": {"P": {"ann": {**masked, "coins": 2}, "bo": masked}},
        "state": {"dawn": False, "debt": [["ann", "bo", 3]]},
    }


def test_a_value_is_visible_with_the_entities_that_key_it():
    view = Game(RULES, WORLD).view("bo")
    assert view["entities"]["Cave"] == {"den": {"depth": 1}}
    assert view["state"] == {
        "dawn": False,
        "found": [["bo", "den"]],
        "lit": [["den", False]],
        "debt": [["bo", "ann", 4]],
    }


def test_the_game_master_sees_everything_sorted_by_id():
    view = Game(RULES, WORLD).view("gm")
    assert list(view["entities"]["P"]) == ["ann", "bo"]
    assert view["state"] == {**WORLD["state"], "dawn": False, "plot": "poison"}


def test_the_spectator_sees_what_is_granted_without_mention_of_the_viewer():
    assert "coins" not in Game(RULES, WORLD).view("public")["entities"]["P"]["bo"]
    at_dawn = Game(RULES, {**WORLD, "state": {"dawn": True}})
    assert at_dawn.view("public")["entities"]["P"]["bo"]["coins"] == 9


def test_only_a_viewer_has_a_point_of_view():
    assert error_of(Game(RULES, WORLD).view, "den").code == "NOT_FOUND"


def test_the_bell_unmasks_everyone():
    game = Game(MASQUERADE, BALL)
    assert "true_name" not in game.view("heron")["entities"]["Guest"]["fox"]
    played = game.send("elapse", minutes=240)
    seen = seen_changes(game.program, played.before, played.after, "heron").to_json(game.program)
    assert {"place": "fox.true_name", "to": "Bastian Orrery"} in seen
    assert {"place": "clock", "from": 0, "to": 240} in seen
    assert not any(change["place"] == "heron.true_name" for change in seen)


def test_an_entity_that_comes_into_sight_brings_its_fields_rows_and_references():
    game = Game(RULES, WORLD)
    played = game.send("find", who="ann", cave="den")
    assert seen_changes(game.program, played.before, played.after, "ann").to_json(game.program) == [
        {"appeared": "den", "kind": "Cave"},
        {"place": "ann.lair", "from": {"masked": True}, "to": "den"},
        {"place": "bo.lair", "from": {"masked": True}, "to": "den"},
        {"place": "den.depth", "to": 1},
        {"place": "found(ann, den)", "from": False, "to": True},
        {"place": "lit(den)", "from": True, "to": False},
    ]
    assert seen_changes(game.program, played.before, played.after, "bo") == ([], [], [])
    assert seen_changes(game.program, played.after, played.before, "ann").vanished == [("Cave", "den")]


def test_a_new_viewer_starts_as_a_spectator():
    game = Game(RULES, WORLD)
    played = game.send("join", who="cy")
    seen = seen_changes(game.program, played.before, played.after, "cy")
    assert seen.appeared == [("P", "cy")]
    assert {change.keys for change in seen.changes} == {("cy",)}


def test_a_reveal_reaches_its_audience_and_does_not_say_who_else_heard():
    game = Game(RULES, WORLD)
    steps = game.turn(event("tell", some=["bo", "ann"]), event("tell", some=[], one="bo")).steps

    def heard(who):
        return [(reveal.value, reveal.audience) for reveal in told(steps, who)]

    assert heard("ann") == [("poison", ("ann",)), (2, None), (2, None)]
    assert heard("bo") == [("poison", ("bo",)), (2, None), (1, ("bo",)), (2, None)]
    assert heard("public") == [(2, None), (2, None)]
    assert len(heard("gm")) == 6


def lines(game, section, who="gm", limit=None):
    return [line.said.text for line in notices(game.program, game.state, section, who, limit)]


def test_the_game_masters_notices_are_ordered_limited_and_shown_to_nobody_else():
    game = Game(RULES, WORLD)
    assert lines(game, "remind") == ["bo has 9.", "ann has 2."]
    assert lines(game, "remind", limit=1) == ["bo has 9."]
    assert lines(game, "remind", "bo") == []


def test_a_status_line_that_needs_more_than_the_view_is_dropped():
    game = Game(RULES, WORLD)
    assert lines(game, "status", "ann") == ["ann has 2.", "0 caves, 3 owed."]
    assert lines(game, "status", "bo") == ["bo has 9.", "Depth 1.", "1 caves, 4 owed."]
    assert lines(game, "footer", "public") == lines(game, "footer") == ["Dawn: false"]


@pytest.mark.parametrize("crowd", [0, 20])
def test_a_status_can_ask_what_its_reader_sees_even_where_the_reason_is_hidden(crowd):
    game = Game(
        """viewer P  public kind P { hurt: Bool = false visible if near(viewer, self) }
        state near(a: P, b: P): Bool = false
        status here(p: P) if sees(viewer, p.hurt) "{p} is here."
        status away(p: P) if p != viewer and not sees(viewer, p.hurt) "{p} is away." """,
        {
            "entities": {"P": {id_: {} for id_ in ("a", "b", "c", *(f"x{n}" for n in range(crowd)))}},
            "state": {"near": [["a", "b"]]},
        },
    )
    assert lines(game, "status", "a")[:2] == ["b is here.", "c is away."]


def test_a_status_does_not_depend_on_secrets_even_where_an_index_could_answer():
    poor = {"entities": {"P": {f"p{number}": {} for number in range(30)}}}
    rich = copy.deepcopy(poor)
    rich["entities"]["P"]["p7"]["coins"] = 500
    assert lines(Game(RULES, poor), "status", "p0") == lines(Game(RULES, rich), "status", "p0")
    assert lines(Game(RULES, rich), "status", "p0") == ["p0 has 0.", "0 caves, 0 owed."]
