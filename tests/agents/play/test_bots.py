"""Bots play from their own seat's view, and leave the people in charge."""

import random

import pytest

from lorelaw import Service, compile_game
from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.play import bots, seating
from lorelaw.agents.play.view_sight import ViewSight
from lorelaw.cli.terminal import Terminal
from lorelaw.runtime.io.data_dir import data_directory
from lorelaw.runtime.program import Program
from lorelaw.runtime.visibility.views import Sight
from lorelaw.runtime.worlds import read_world
from tests.agents.service.support import ok
from tests.agents.support import play, printed

CHEAT = """game cheat version "1"
viewer Player
public kind Player { card: Int visible if viewer == self  public said: Int = 0 }
event say(guess: Int in 1..9, about: Player) by player {
  require actor.said == 0 and about != actor else DONE "You have spoken."
  actor.said = guess
}
event chat(words: Text) by player { actor.said = 0 }
confirmed event agree() by player { actor.said = 0 }
meta event grumble() by player { actor.said = 0 }
meta unblockable event pause() by player { actor.said = 0 }
def peek(me: Player, guess: Int, about: Player): Int = if guess == about.card then 100 else 0
def echo(me: Player, guess: Int): Int = if guess == me.card then 1 else 0
"""


def cheat(folder, table, ann=1, bo=2, rules=CHEAT):
    for name, text in {
        "game.law": rules,
        "prompts/table.yaml": table,
        "worlds/w.yaml": f"entities: {{Player: {{ann: {{card: {ann}}}, bo: {{card: {bo}}}}}}}",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def log(session):
    return [(entry["role"], *entry["events"]) for entry in ok("log", session)["entries"] if "kind" not in entry]


def moves_of_bo(game, seeds):
    with Service() as service:
        for seed in seeds:
            client = SessionClient(
                service, data_directory(), service.new({"unproved": True}, game=str(game))["session"]
            )
            assert bots.play_move(client, "bo", seed, reluctantly=True)
            assert not bots.play_move(client, "bo", seed, reluctantly=True)
            yield from log(client.session)


def test_a_tactic_that_peeks_gives_the_same_moves_in_states_that_look_alike(tmp_path):
    one, other = (list(moves_of_bo(cheat(tmp_path / str(n), "bots: {say: peek}", ann=n), range(6))) for n in (1, 7))
    assert one == other
    assert len({move["guess"] for _, move in one}) > 1
    assert {(role, move["event"]) for role, move in one} == {("player:bo", "say")}


def test_a_tactic_may_use_what_the_bot_sees(tmp_path):
    assert [move["guess"] for _, move in moves_of_bo(cheat(tmp_path, "bots: {say: echo}", bo=5), range(3))] == [5] * 3


@pytest.mark.parametrize("hidden", [("osk", "pell"), ("pell", "tam"), ("runa", "tam")])
def test_a_loyal_climber_ranks_teams_alike_whoever_the_saboteurs_are(hidden):
    program = Program(compile_game("thin_air").rules)

    def ranking(saboteurs):
        names = ("ida", "osk", "pell", "runa", "tam")
        climbers = {it: {"name": it, "side": "saboteur" if it in saboteurs else "loyal"} for it in names}
        state = {"begun": True, "phase": "choosing", "to_move": "ida"}
        view = Sight(program, read_world(program, {"entities": {"Player": climbers}, "state": state}), "ida").view()
        tactics, chance = {"choose_team": "team_appeal"}, random.Random(1)
        return [
            it.args for it in bots.ranked_moves(ViewSight(program, view, "ida"), tactics, chance, reluctantly=False)
        ]

    assert ranking(hidden) == ranking(("osk", "runa"))
    assert sorted(it["team"] for it in ranking(hidden)) == [("ida", it) for it in ("osk", "pell", "runa", "tam")]


def test_undo_returns_to_the_persons_last_move_and_the_bots_then_answer_alike():
    play("1", subject="tall_catch", seats=(), options=["--seed", 3])
    first = log("s2")
    play("/undo", subject="s2", seats=())
    assert (len(first) > 1, ok("status", "s2")["turn"]) == (True, 0)
    play("1", subject="s2", seats=())
    assert log("s2")[-len(first) :] == first


def test_two_people_keep_their_seats_and_the_keyboard_goes_to_whoever_can_move(monkeypatch):
    monkeypatch.setattr(Terminal, "clear", lambda self: None)
    play("", "1", subject="thin_air", seats=("ida", "osk", "tam"), options=["--seed", 1])
    assert "Pass the keyboard to Ida" in play(subject="s2", seats=())
    assert {role for role, _ in log("s2")[1:]} <= {"player:pell", "player:runa"}


def test_no_bots_leaves_every_seat_to_the_people():
    play("", "1", subject="tall_catch", seats=(), options=["--seed", 3, "--no-bots"])
    assert len(log("s2")) == 1


def test_a_safe_word_gives_the_bots_no_turn(tmp_path):
    play("pause", subject=cheat(tmp_path, "bots: {}"), options=["--unproved"])
    assert log("s2") == []


def test_bots_that_would_never_stop_hand_back_the_keyboard(tmp_path, monkeypatch):
    monkeypatch.setattr(seating, "MOST_BOT_MOVES", 3)
    game = cheat(tmp_path, "bots: {}", rules=CHEAT.replace("actor.said == 0 and ", ""))
    assert "Let the bots go on." in play("1", subject=game, seats=("gm",), options=["--unproved"])
    assert len(log("s2")) == 6


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("bots: {sya: echo}", "`sya` is not among the events by a player."),
        ("bots: {say: eco}", "`eco` is not among the defs."),
        ("bots: {agree: echo}", "`echo` cannot weigh `agree`."),
    ],
)
def test_a_tactic_that_does_not_fit_is_refused(tmp_path, table, message):
    status, shown = printed("prompt", cheat(tmp_path, table))
    assert (status > 0, message in shown) == (True, True), shown
