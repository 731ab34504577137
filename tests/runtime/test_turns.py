import pytest

from lorelaw.runtime import turns
from lorelaw.runtime.claims import Watcher, claims_of
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.proposals import read_turn
from lorelaw.runtime.visibility.redact_errors import for_player
from tests.runtime.game import Game, error_of, event

ORDER = """
state pending: Bool = false
turn state busy: Int = 0
state clock: Int = 0
on turn_start(minutes: Int = 3) { clock += minutes  pending = true }
on turn_end { pending = true }
on turn_start { pending = true }
event act() by gm { pending = true  busy += 1 }
meta event aside() by gm { pending = true }
event repair() by admin { pending = true }
when tidy() if pending { pending = false }
"""


def names(played):
    return " ".join(step.rule.name for step in played.steps)


def test_reactions_follow_each_hook_and_each_event():
    played = Game(ORDER).turn(event("act"), event("act"))
    assert names(played) == "turn_start tidy turn_start#2 tidy act tidy act tidy turn_end tidy"


def test_hooks_take_the_envelope_or_its_defaults():
    game = Game(ORDER)
    game.turn()
    game.turn(minutes=10)
    assert game.get("clock") == 13


def test_turn_state_returns_to_its_default_when_a_turn_starts():
    game = Game(ORDER)
    game.turn(event("act"), event("act"))
    assert game.get("busy") == 2
    game.send("act")
    assert game.get("busy") == 1


@pytest.mark.parametrize("name", ["aside", "repair"])
def test_meta_and_admin_events_take_no_turn_but_reactions_follow(name):
    game = Game(ORDER)
    game.send("act")
    assert names(game.send(name)) == f"{name} tidy"
    assert (game.get("clock"), game.get("busy")) == (3, 1)


def test_a_world_starts_unsettled_and_an_empty_turn_settles_it():
    game = Game("state n: Int = 0  when rise() if n < 2 { n += 1 }")
    assert game.get("n") == 0
    assert names(game.turn()) == "rise rise"


def test_reactions_fire_by_declaration_then_order_then_ids():
    game = Game(
        """enum Side { west, east }
        kind Job { due: Int = 0  done: Bool = false }
        state swept(s: Side): Bool = false
        when work(j: Job) if not j.done order by j.due { j.done = true }
        when sweep(s: Side) if not swept(s) { swept(s) = true }""",
        {"entities": {"Job": {"c": {"due": 1}, "b": {"due": 1}, "a": {"due": 2}, "d": {"due": -1}}}},
    )
    assert [value for step in game.turn().steps for value in step.args.values()] == [*"dbca", "west", "east"]


def test_a_reaction_at_rest_wakes_for_a_new_entity_and_for_an_older_state():
    game = Game(
        """kind K { seen: Bool = false }
        event add(k: new K) by gm { create k {} }
        when greet(k: K) if not k.seen { k.seen = true }""",
        K="a",
    )
    start = game.state
    assert names(game.turn()) == "greet"
    assert names(game.send("add", k="b")) == "add greet"
    game.state = start
    assert names(game.turn()) == "greet"


RUNAWAY = """
viewer P  public kind P {}
state left: Int = 0
event wind(n: Int) by gm { left = n }
meta unblockable event stop() by player { left = 1000000 }
when tick() if left > 0 { left -= 1 }
"""


def test_a_turn_may_fire_10000_reactions_and_no_more():
    game = Game(RUNAWAY)
    assert len(game.send("wind", n=10_000).steps) == 10_001
    error = error_of(game.turn, event("wind", n=1), event("wind", n=10_000))
    assert (error.code, claims_of(error)) == ("LIMIT_EXCEEDED", ["settles"])
    assert "`tick`" in error.details[0].hint


def test_an_unblockable_event_commits_without_reactions_that_never_rest(monkeypatch):
    monkeypatch.setattr(turns, "MAX_FIRINGS", 20)
    game = Game(RUNAWAY, P="a")
    played = game.send("stop", "a")
    assert (names(played), played.settled, game.get("left")) == ("stop", False, 1_000_000)


CLAIMS = """
viewer P  public kind P { born: Int }
machine Door { shut -> ajar  ajar -> open }
state door: Door = shut
state n: Int in 0..9 = 0
state mine: Bool = false
turn state spent: Int = 0
event set(to: Int) by gm { n = to }
event swing(to: Door) by gm { door = to }
event take() by player { mine = true }
event give() by gm { mine = true }
event spend() by gm { spent += 1 }
event join(p: new P, born: Int) by gm { create p { born: born } }
event mend(to: Int) by admin { n = to  door = open  mine = true }
when undo_eight() if n == 8 { n = 9 }
invariant never_eight: n != 8
step rises on set: n >= old(n)
step taken: mine and not old(mine) implies actor != none
turn gently: n <= old(n) + 5 and spent <= old(spent) + 1 and all(p in P: p.born == old(p.born))
possible three: n == 3
"""


@pytest.mark.parametrize(
    ("events", "broken"),
    [
        ([event("set", to=10)], ["range:n"]),
        ([event("set", to=8)], ["never_eight"]),
        ([event("set", to=2), event("set", to=1)], ["rises"]),
        ([event("set", to=6)], ["gently"]),
        ([event("spend"), event("spend")], ["gently"]),
        ([event("swing", to="open")], ["machine:door"]),
        ([event("give")], ["taken"]),
        ([event("mend", to=-1)], ["range:n"]),
    ],
)
def test_a_watcher_refuses_what_breaks_a_claim(events, broken):
    error = error_of(Game(CLAIMS).turn, *events)
    assert (error.code, claims_of(error)) == ("INVARIANT_VIOLATION", broken)


@pytest.mark.parametrize(
    "events",
    [
        [event("swing", to="ajar"), event("swing", to="open")],
        [event("join", p="a", born=4), event("take", "a")],
        [event("mend", to=7)],
    ],
)
def test_a_watcher_accepts_what_breaks_none(events):
    assert len(Game(CLAIMS).turn(*events).steps) == len(events)


def test_a_lenient_watcher_collects_violations_and_what_was_reached_in_mid_turn():
    game = Game(CLAIMS)
    watcher = Watcher(game.program, strict=False)
    turn = read_turn(game.program, {"events": [event("set", to=3), event("set", to=8)]})
    turns.play_turn(game.program, game.state, turn, SeededDice(0), watcher)
    assert [(v.claim.id, v.step and v.step.rule.name) for v in watcher.violations] == [
        ("never_eight", "set"),
        ("gently", None),
    ]
    assert watcher.reached == {"three"}


def test_the_reset_of_turn_state_is_judged_where_no_hook_follows_it():
    game = Game(
        """turn state awake: Bool = false  state up: Bool = false
        event rise() by gm { awake = true  up = true }
        invariant no_sleepwalking: up implies awake"""
    )
    game.send("rise")
    assert claims_of(error_of(game.send, "rise")) == ["no_sleepwalking"]


SECRETS = """
viewer P plays if self.plays
kind P visible if viewer == self { plays: Bool = false  coins: Int = 0 }
state code: Int = 4711
event fail() by player { require actor.coins > 0 else POOR "You are poor." }
event cheat() by player { for p in P where p != actor { p.coins = -1 } }
event idle() by player {}
on turn_end { require code == 0 else LOCKED "The code is {code}." }
invariant solvent: all(p in P: p.coins >= 0)
"""


@pytest.mark.parametrize(
    ("name", "actor", "code", "secret"),
    [
        ("idle", "me", "LOCKED", "4711"),
        ("cheat", "me", "INVARIANT_VIOLATION", "npc"),
        ("idle", "npc", "FORBIDDEN", "spy"),
    ],
)
def test_a_player_is_told_only_the_code(name, actor, code, secret):
    game = Game(SECRETS, {"entities": {"P": {"me": {"plays": True}, "spy": {"plays": True}, "npc": {}}}})
    error = error_of(game.send, name, actor)
    assert secret in str(error.to_json())
    assert for_player(error).code == code
    assert secret not in str(for_player(error).to_json())


def test_a_player_is_told_why_their_own_event_is_refused():
    game = Game(SECRETS, {"entities": {"P": {"me": {"plays": True}}}})
    assert for_player(error_of(game.send, "fail", "me")).message == "You are poor."
