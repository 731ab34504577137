import json
import re
import shutil
from importlib.resources import files

import pytest

from lorelaw import compile_game
from lorelaw.compiler.sources import locate
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend
from tests.games.relic_stories import the_last_passenger, the_long_ebb
from tests.games.support import Playthrough, assert_manual, event, lorelaw, ok, random_play
from tests.slow import slow_except

GAME = "relic_war"
STARTS = [
    ("first_night", "summoner", "end_of_the_line"),
    ("long_ebb", "summoner", "three_knots"),
    ("long_ebb", "summoner", "chalk_on_the_door"),
    ("long_ebb", "champion", "first_breath"),
    ("long_ebb", "bystander", "page_eighty"),
    ("long_ebb", "bystander", "a_record_request"),
    ("salt_winter", "summoner", "the_notice"),
    ("salt_winter", "champion", "orders"),
    ("salt_winter", "bystander", "a_fare"),
]


def is_own(declared):
    return not declared.at.file.startswith("std.")


@pytest.fixture(scope="module")
def war():
    return the_long_ebb()


def test_the_long_ebb(war, snapshot):
    war.assert_complete()
    ending = war.view()
    assert ending["state"]["victor"] == "pilot"
    assert not any(place["drowned"] for place in ending["entities"]["Place"].values())
    assert war.transcript() == snapshot


@pytest.mark.parametrize("who", ["pilot", "diver", "assessor", "public", "gm"])
def test_each_view_at_the_end(war, who, snapshot):
    assert war.readable_view(who) == snapshot


def test_lore_is_read_by_those_who_may(war):
    def found(words, who):
        return [result["name"] for result in war.ask("lookup", words, "--as", who).get("results", ())]

    assert "The three knots" in found("comands", "public")
    assert "What the sea is owed" in found("what the sea is owed", "gm")
    assert "What the sea is owed" not in found("what the sea is owed", "pilot")
    assert "What the cut pages say" in found("cut pages", "pilot")
    assert "What the cut pages say" not in found("cut pages", "assessor")
    assert "The quarantine" not in found("quarantine", "gm"), "that is another world's lore"


def test_the_last_passenger_in_chinese(snapshot):
    assert the_last_passenger().transcript() == snapshot


def test_every_world_mode_and_opening_is_tried_below():
    modes = {mode for world in ok("worlds", GAME)["worlds"] for mode in world["modes"]}
    listed = [(mode, world) for mode in modes for world in ok("worlds", GAME, "--mode", mode)["worlds"]]
    assert {(world["name"], mode, name) for mode, world in listed for name in world["openings"]} == set(STARTS)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("world", "mode", "opening"), STARTS)
def test_it_starts_on_a_choice_and_gives_no_secret_away(world, mode, opening, language):
    story = Playthrough(GAME, world=world, mode=mode, opening=opening, language=language)
    player, truth = story.started["player"], story.view()
    people = truth["entities"]["Person"]
    assert [name for name, person in people.items() if person["is_player"]] == [player]
    assert (people[player]["nature"] == "risen") == (mode == "champion")
    assert any(player in row for row in truth["state"]["contract"]) == (mode != "bystander" and world != "first_night")
    assert len(story.started["opening"]["choices"]) == 3

    shown = json.dumps([story.transcript(), story.view(player)], ensure_ascii=False)
    assert [text for who, _, text in truth["state"]["secret"] if (text in shown) != (who == player)] == []
    if language == "zh":
        everything = json.dumps([story.started["opening"], truth], ensure_ascii=False)
        assert re.findall(r"[A-Za-z]+ [A-Za-z]+", everything) == []


def test_the_beginner_meets_no_jargon():
    story = Playthrough(GAME, tags=["beginner"])
    assert story.started["opening"]["world"] == "first_night"
    assert not re.search(r"champion|summon|mana|contract|command|trump|vigour|plumb|ebb|ward", story.transcript(), re.I)


def test_excluding_violence_leaves_a_world_where_nobody_can_attack():
    story = Playthrough(GAME, exclude_tags=["violence"])
    attack = event("npc_attacks", who="stoker", foe="ferrywoman")
    story.refused("BOUNDARY", "", event("enter", who="stoker", place="terminus"), attack)


def test_the_scenarios_pass_and_play_every_event_of_the_game():
    report = ok("test", GAME, "--json")
    assert all(scenario["passed"] for scenario in report["scenarios"])
    rules = compile_game(GAME).rules
    own = {rule.name for rule in (*rules.events, *rules.reactions) if is_own(rule)}
    assert "attack" in own
    assert [name for name in own if not report["fired"][name]] == []


def test_every_message_is_in_chinese():
    bundle = compile_game(GAME)
    rules = bundle.rules
    parts = descend((*rules.events, *rules.reactions, *rules.hooks, *rules.notices))
    wanted = {
        *(part.source for part in parts if isinstance(part, ir.Message) and " " in part.source),
        *(text for it in rules.events if it.by == "player" for text in (it.name, it.doc)),
        *bundle.translations["en"],
    }
    assert wanted - bundle.translations["zh"].keys() == set()


@pytest.mark.parametrize("world", slow_except(["first_night", "long_ebb", "salt_winter"], "first_night"))
def test_random_turns_break_no_claim(world):
    random_play(GAME, runs=1, turns=40, world=world)


# For each claim, the body of an event that a designer might add. In `long_ebb`, s is the player and c her champion.
ROGUES = {
    "champions_have_secrets": "c.name = secret(c, true_name)",
    "lamps_tell_the_truth": "c.nature = fallen  free(c)",
    "the_risen_stay": "c.retired = true",
    "only_the_named_rest": "put_out(c, at_rest)",
    "contracts_join_the_living_and_the_risen": "contract(s, s) = true",
    "one_contract_each": "for p in Person where p.nature == risen { contract(s, p) = true }",
    "offers_come_from_unbound_npcs": "offered(c, s) = true",
    "players_bind_themselves": "free(s)  for p in Person where p.vigour == 3 { contract(s, p) = true }",
    "a_command_in_hand_keeps_the_champion": "free(c)",
    "champions_only_borrow": "c.mana = MOST_MANA",
    "players_spend_their_own_mana": "lend(s, c, 1)",
    "commands_never_come_back": "for p in Person { commands(p) = COMMANDS }",
    "players_spend_their_own_commands": "commands(s) -= 1",
    "harm_comes_from_fights": "hurt(c, 1)",
    "attacks_are_paid_for_and_chosen": "quarry(c) = s",
    "trumps_are_paid_for_and_seen": "unleashed(c) = true",
    "your_champion_is_safe_off_screen": 'hurt(c, 1)  move_the_world(none, none, c.place, "Why", "So", "Sign", clock)',
    "no_lamp_goes_out_off_screen": 'hurt(c, 4)  move_the_world(none, none, c.place, "Why", "So", "Sign", clock)',
    "the_tide_waits_for_nobody": "flood_at += DAY",
    "the_relic_endures": "for i in Item where i.is_relic { use_up(i) }",
    "wards_stand_until_the_end": "s.place.drowned = true",
    "victory_costs_one_ward": "tide = settled  for p in Place { p.drowned = true }",
    "victory_is_earned": "victor = s",
    "mercy_is_earned": "tide = settled",
}


def test_a_rogue_event_breaks_each_claim(tmp_path):
    folder = shutil.copytree(locate(GAME).path.parent, tmp_path / "rogue")
    shutil.copytree(files("lorelaw.world_data") / GAME, folder / "worlds")
    rogues = (
        f"event break_{claim}(s: Person, c: Person) by gm {{ {body} }}\n"
        f"scenario {claim} {{ world long_ebb  turn {{ break_{claim}(s: pilot, c: diver) }} }}\n"
        for claim, body in ROGUES.items()
    )
    (folder / "scenarios.law").write_text("".join(rogues), encoding="utf-8")
    scenarios = lorelaw("test", folder, "--json").data["scenarios"]
    assert len(scenarios) == len(ROGUES)
    assert [it["name"] for it in scenarios if it["name"] not in json.dumps(it["failure"])] == []


def test_the_manual_answers_as_shown(tmp_path):
    assert_manual(GAME, tmp_path)
