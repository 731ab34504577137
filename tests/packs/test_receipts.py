"""What the packs and the bundled games say to a player."""

import pytest

from lorelaw.compiler.build import compile_game
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, every_rule
from tests.packs.support import TOWN, event

# Only an NPC's are ever written, and an NPC reads no receipt.
FEELINGS = {"trust", "tension", "impression"}


@pytest.mark.parametrize(
    "game",
    [TOWN, "relic_war", "harbour_nights", "sunken_vault", "thin_air", "tall_catch", "cinder_stair", "tale"],
    ids=lambda it: str(it)[-14:],
)
def test_whatever_a_player_can_see_change_has_a_sentence(game):
    bundle = compile_game(game)
    in_play = [rule for rule in every_rule(bundle.rules) if getattr(rule, "by", None) != "admin"]
    written = {part.place.slot for part in descend(in_play) if isinstance(part, ir.Assign)}
    seen = {slot.name for slot in bundle.rules.slots if slot.visible != ir.HIDDEN and not slot.turn}
    for language in ("en", "zh"):
        words = bundle.translations[language]
        worded = {key.partition(" = ")[0] for key, text in words.items() if " = " in key or not text}
        assert (written & seen) - worded - FEELINGS == set(), language


def test_an_npc_acts_before_those_in_the_scene_alone(town):
    town.play(event("go", "bo", to="mill"))
    town.play(event("act", who="mira_ash", what="Mira shuts the stall."))
    assert [who for who in ("ann", "bo") if "Mira shuts" in str(town.ask("log", "--as", who))] == ["ann"]


def test_each_side_of_a_contest_hears_how_it_went_for_them(town):
    town.play(event("contest", who="ann", against="bo", skill="might", difficulty=5, cost="A torn sleeve."))
    told = {who: town.ask("log", "--as", who)["entries"][-1]["told"] for who in ("ann", "bo")}
    assert [each["value"] for each in told["ann"]] == ["You fail, and badly.", "A torn sleeve."]
    assert [each["value"] for each in told["bo"]] == ["You get the better of them."]


def test_asking_for_another_scene_is_acknowledged(town):
    reply = town.play(event("change_scene"), role="player:ann")
    assert reply["receipt"] == ["The story will move on to another scene."]
