"""States against a plain dictionary, and the work that a step does in a large world."""

import sys
from random import Random

import pytest

from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.proposals import read_turn
from lorelaw.runtime.sparse_map import VALUE
from lorelaw.runtime.turns import play_turn
from lorelaw.runtime.visibility.view_diff import seen_changes
from tests.runtime.game import BALL, MASQUERADE, Game, event, program_of

RULES = "kind K {}  state t(a: K, b: K): Int = 0"


def test_a_state_behaves_like_a_dictionary_and_earlier_ones_never_change():
    random, blank = Random(0), program_of(RULES).blank
    history = [(blank, {}, set())]
    for _ in range(400):
        state, rows, ids = random.choice(history[-3:])
        writes = {
            (str(random.randrange(15)), str(random.randrange(15))): random.randrange(4)
            for _ in range(random.choice((1, 1, 2, 30)))
        }
        born = str(random.randrange(200))
        state = state.apply([*(("t", keys, value) for keys, value in writes.items()), ("K", (born,), True)])
        history.append((state, {keys: value for keys, value in (rows | writes).items() if value}, ids | {born}))
        for state, rows, ids in (history[-1], random.choice(history)):
            assert state.rows("t") == rows
            assert state.ids("K") == sorted(ids)
            assert state.get("t", ("1", "2")) == rows.get(("1", "2"), 0)
            found = state.tables["t"].find((1, VALUE), ("3", 2))
            assert sorted(found) == sorted(keys for keys, value in rows.items() if (keys[1], value) == ("3", 2))
        later, earlier = history[-1][0], random.choice(history[-20:])[0]
        assert earlier.apply(later.delta(earlier)).encode() == later.encode()
        assert later.apply(earlier.delta(later)).frozen() == earlier.frozen()
        assert blank.decode(later.encode()) == later
    assert len(history[-1][1]) > 100


@pytest.mark.parametrize("data", [b"", b"[]", b'{"nothing": []}', b'{"t": [[1, 2]]}', b"\xff"])
def test_a_damaged_state_is_a_value_error(data):
    with pytest.raises(ValueError, match="not a state"):
        program_of(RULES).blank.decode(data)


def calls_in_an_evening(guests):
    crowd = {f"g{n}": {"alias": "A guest", "age": 30, "room": "hall", "true_name": "?"} for n in range(guests)}
    game = Game(MASQUERADE, {**BALL, "entities": {**BALL["entities"], "Guest": BALL["entities"]["Guest"] | crowd}})
    evening = [
        [event("elapse", minutes=30), event("agree", "heron", partner="fox")],
        [event("npc_agrees", who="fox", partner="heron"), event("dance", a="fox", b="heron")],
        [event("whisper", speaker="fox", listener="heron", what="ledger"), event("walk", who="fox", into="terrace")],
        [event("pause", "heron")],
    ]
    calls = 0

    def count(frame, kind, arg):
        nonlocal calls
        calls += 1

    for profiler in (None, count):  # The first evening builds the indexes.
        state = game.state
        sys.setprofile(profiler)
        for events in evening:
            played = play_turn(game.program, state, read_turn(game.program, {"events": events}), SeededDice(0))
            seen_changes(game.program, state, played.after, "heron")
            state = played.after
        sys.setprofile(None)
    return calls


def test_a_turn_does_no_more_work_in_a_larger_world():
    assert calls_in_an_evening(2000) == calls_in_an_evening(100)
