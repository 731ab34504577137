import copy

import pytest

from lorelaw.runtime.proposals import read_turn
from tests.runtime.game import BALL, MASQUERADE, Game, error_of, event, program_of

RULES = """
viewer P  public kind P {}
enum Mood { calm, wild }
on turn_start(minutes: Int in 1..60 = 5) {}
event take(n: Int = 0, small: Int in 1..9 = 1, flag: Bool = false, text: Text = "", mood: Mood = calm,
           who: P? = none, moods: set of Mood = {wild, calm}) by gm {}
event add(a: new P, b: new P) by gm { create a {}  create b {} }
event wave(at: P) by player {}
event mend() by admin {}
meta event note() by gm {}
meta unblockable event stop() by player {}
"""


def read(*events, **options):
    return read_turn(program_of(RULES), {"events": list(events)}, "turns[0]", **options)


def problems(*events, **options):
    return [(path.removeprefix("turns[0]."), *rest) for path, *rest in error_of(read, *events, **options).details]


@pytest.mark.parametrize(
    ("name", "sent", "meant"),
    [
        ("n", "3", 3),
        ("n", "-3", -3),
        ("n", 3.0, 3),
        ("flag", "true", True),
        ("flag", "false", False),
        ("mood", "Mood.wild", "wild"),
        ("who", "e\u0301", "é"),
        ("who", 7, "7"),
        ("who", None, None),
        ("text", "3", "3"),
        ("text", '{"a": 1}', '{"a": 1}'),
        ("moods", '["wild", "calm", "wild"]', ("calm", "wild")),
    ],
)
def test_lossless_repairs(name, sent, meant):
    value = read(event("take", **{name: sent})).proposals[0].args[name]
    assert (value, type(value)) == (meant, type(meant))


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        *(("n", sent) for sent in (True, 1.5, "1.5", "three", "٣", [3], "9007199254740993", 1e300)),
        *(("flag", sent) for sent in (0, 1, "yes", [])),
        *(("text", sent) for sent in (7, True, {})),
        *(("who", sent) for sent in (True, 1.5, {"masked": True})),
        *(("moods", sent) for sent in ("calm", ["calm", None], [["calm"]])),
        ("small", 0),
        ("small", 10),
        ("mood", 0),
    ],
)
def test_anything_else_is_refused(name, sent):
    error = error_of(read, event("take", **{name: sent}))
    assert error.code == "INVALID_INPUT"
    assert error.details[0].path.startswith(f"turns[0].events[0].{name}")
    assert error.details[0].hint


def test_the_repaired_turn_is_canonical():
    turn = read('{"event": "take", "n": "0"}')
    assert turn.to_json() == read(event("take", moods=["wild", "calm"])).to_json()
    assert read_turn(program_of(RULES), turn.to_json()) == turn


def test_every_problem_is_reported_at_once_with_what_would_work():
    assert problems(event("tak"), event("take", smal=1, small=12, mood="wlid"), event("wave"), 7) == [
        (
            "events[0].event",
            'There is no event "tak".',
            "Did you mean `take`? The events are: take, add, wave, mend, note, stop.",
        ),
        (
            "events[1].smal",
            "`take` has no parameter `smal`.",
            "Did you mean `small`? The parameters are: n, small, flag, text, mood, who, moods.",
        ),
        (
            "events[1].small",
            "`small` must be a whole number from 1 to 9, not 12.",
            "Give a whole number from 1 to 9.",
        ),
        (
            "events[1].mood",
            '`mood` must be one of calm, wild, not "wlid".',
            "Did you mean `wild`? The choices are: calm, wild.",
        ),
        ("events[2].at", "`wave` needs `at`.", "Give the id of a P."),
        (
            "events[2].as",
            "`wave` is a player's event, so it needs `as`.",
            "Give the id of the P whose player chose it.",
        ),
        (
            "events[3]",
            "`events[3]` must be an object, not 7.",
            'An event looks like {"event": "NAME", "PARAMETER": …}.',
        ),
    ]


@pytest.mark.parametrize(
    ("turn", "path"),
    [
        ({}, "events"),
        ({"events": {}}, "events"),
        ({"events": [], "minuets": 3}, "minuets"),
        ({"events": [], "minutes": 0}, "minutes"),
        ({"events": [event("note")], "minutes": 3}, "minutes"),
        ({"events": [event("note"), event("take")]}, "events"),
        ({"events": [event("mend"), event("take")]}, "events"),
        ({"events": [event("note"), event("stop", "a")]}, "events"),
        ({"events": [event("take", "a")]}, "events[0].as"),
        *(
            ({"events": [event("add", a=id_, b="b")]}, "events[0].a")
            for id_ in ("gm", "public", "", " a", "a\n", "a" * 101)
        ),
    ],
)
def test_a_misshapen_turn(turn, path):
    error = error_of(read_turn, program_of(RULES), turn)
    assert (error.code, [detail.path for detail in error.details]) == ("INVALID_INPUT", [path])


def test_a_player_sends_only_their_own_events_and_no_envelope():
    player = {"senders": ["player"], "actor": "a"}
    assert read(event("wave", at="b"), **player).to_json() == {"minutes": 5, "events": [event("wave", "a", at="b")]}
    for turn in ({"events": [event("take")]}, {"events": [event("stop", "b")]}, {"events": [], "minutes": 5}):
        assert error_of(read_turn, program_of(RULES), turn, **player).code == "FORBIDDEN"
    assert "take" not in problems(event("tak"), **player)[0][2]


def test_shape_is_judged_before_authority():
    assert error_of(read, event("take", n="x"), senders=["player"]).code == "INVALID_INPUT"


def test_wrong_ids_are_listed_together_with_the_nearest():
    game = Game(MASQUERADE, BALL)
    arrival = event("arrive", who="owl", alias="Owl", true_name="O", age=30, room="hall")
    error = error_of(game.turn, event("walk", who="Fox", into="hal"), arrival, event("walk", who="owl", into="roof"))
    assert error.code == "NOT_FOUND"
    assert [detail.path for detail in error.details] == ["events[0].who", "events[0].into", "events[2].into"]
    assert error.details[0].hint == "Did you mean `fox`? The Guest ids are: fox, heron, moth."


def test_an_event_can_name_what_an_earlier_one_created():
    game = Game(RULES)
    game.turn(event("add", a="x", b="y"), event("wave", "x", at="y"))
    assert game.state.ids("P") == ["x", "y"]


@pytest.mark.parametrize(("a", "b"), [("old", "y"), ("x", "x"), ("é", "e\u0301")])
def test_new_ids_are_unused_and_distinct(a, b):
    assert "There is already" in error_of(Game(RULES, P="old").send, "add", a=a, b=b).message


def test_only_a_viewer_who_plays_can_act():
    game = Game(MASQUERADE, BALL)
    assert error_of(game.send, "pause", "fox").code == "FORBIDDEN"
    assert error_of(game.send, "pause", "gm").code == "NOT_FOUND"


@pytest.mark.parametrize("named", ["ledger", "ledgr"])
def test_an_entity_that_the_player_cannot_see_is_answered_as_one_that_does_not_exist(named):
    without = copy.deepcopy(BALL)
    del without["entities"]["Rumour"], without["state"]
    hidden, absent = (
        error_of(Game(MASQUERADE, world).send, "ponder", "heron", what=named) for world in (BALL, without)
    )
    assert hidden.to_json() == absent.to_json()
    assert hidden.code == "NOT_FOUND"


@pytest.mark.parametrize("name", ["n", "flag", "who", "moods", "as", "unheard_of"])
@pytest.mark.parametrize("blank", [None, "", " "])
def test_a_blank_in_an_optional_field_is_absent(name, blank):
    assert read({"event": "take", name: blank}) == read({"event": "take"})
