"""The bundled games that need no game master."""

import re

import pytest

from lorelaw.compiler.build import compile_game
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, every_rule
from tests.agents.support import play
from tests.cli_runner import run_cli
from tests.games.support import Playthrough, event, ok

SEATS = {"thin_air": range(5, 11), "tall_catch": range(2, 5), "cinder_stair": range(2, 5)}
ENDINGS = {
    "thin_air": r"The (loyal climbers|saboteurs) win\.",
    "tall_catch": r"\w+ wins, and",
    "cinder_stair": "The last fire goes out|Nobody is left standing",
}


@pytest.mark.parametrize("game", SEATS)
def test_its_scenarios_pass(game):
    assert run_cli("test", game)[0] == 0


@pytest.mark.parametrize("game", SEATS)
def test_bots_alone_play_it_to_its_end(game):
    shown = play(subject=game, seats=("gm",), options=["--seed", 5])
    assert re.search(ENDINGS[game], shown), shown
    assert ok("replay", shown.split()[-1])


@pytest.mark.parametrize("game", SEATS)
def test_each_mode_is_a_number_of_seats_and_can_start_in_chinese(game):
    for world in ok("worlds", game)["worlds"]:
        assert sorted(map(int, world["modes"])) == list(SEATS[game])
        for mode in world["modes"]:
            session = ok("new", game, "--world", world["name"], "--mode", mode, "--language", "zh")["session"]
            players = ok("view", session)["view"]["entities"]["Player"].values()
            assert sum(not it["scripted"] for it in players) == int(mode)
            assert not any(it["name"].isascii() for it in players)


def test_the_vote_that_sends_a_team_out_is_announced():
    story = Playthrough("thin_air", mode="5")
    story.turn("They set out.", event("begin", "ida"))
    view = story.view()
    names = {who: it["name"] for who, it in view["entities"]["Player"].items()}
    story.turn("A team.", event("choose_team", view["state"]["to_move"], team=list(names)[:2]))
    for who, name in names.items():
        receipt = story.turn("A vote.", event("vote", who, choice="aye"))["receipt"]
        assert [line for line in receipt if line.endswith("votes aye.")] == [f"{name} votes aye."]
    assert story.view()["state"]["phase"] == "climbing"


def test_a_newcomer_plays_a_hand_against_a_bot(snapshot):
    shown = play(*"1111111", subject="tall_catch", seats=(), options=["--seed", 2, "--mode", 2])
    assert shown.rpartition(" ")[0] == snapshot


@pytest.mark.parametrize("game", SEATS)
def test_all_that_a_player_reads_is_in_chinese(game):
    bundle = compile_game(game)
    rules = bundle.rules
    parts = list(descend((*every_rule(rules), *rules.notices)))
    wanted = {
        *(part.source.strip('"') for part in parts if isinstance(part, ir.Message | ir.Reveal)),
        *(each.name for each in (*rules.kinds, *rules.slots)),
        *(f"{enum.name}.{member}" for enum in rules.enums for member in enum.members),
        *(text for event in rules.events for text in (event.name, event.doc, *(it.name for it in event.params))),
        *bundle.translations["en"],
        rules.doc,
    }
    assert wanted - bundle.translations["zh"].keys() == set()


def test_the_deck_is_what_the_rules_and_the_bots_take_it_for():
    bundle = compile_game("tall_catch")
    cards = [card["fish"] for card in bundle.worlds["the_wet_otter"]["entities"]["Card"].values()]
    stated = re.findall(r"(\w+)\(size: \d, copies: (\d)\)", bundle.sources["game.law"])
    assert sorted(cards) == sorted(fish for fish, copies in stated for _ in range(int(copies)))
