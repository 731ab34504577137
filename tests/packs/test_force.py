"""What is a player's is taken only by force, and force stops at a pause or a boundary on coercion."""

import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.compiler.prover.api import check
from tests.packs.support import PROPOSAL, event, game_with

FORCE = [
    event("move", who="ann", to="mill"),
    event("spend", purse="wallet", amount=5, reason="A fine."),
    event("transfer", purse="wallet", to="till", amount=5, reason="Robbery."),
    event("bequeath", purse="wallet", heir="oda", reason="Robbery."),
    event("pass_item", item="lamp", holder="mira_ash"),
    event("lose_item", item="lamp", reason="Smashed."),
    event("write_off", debtor="oda", creditor="ann", reason="The note is torn up."),
]
LOAN = event("incur_debt", debtor="oda", creditor="ann", amount=9, reason="A loan.")
FIGHT = event("contest", who="ann", against="mira_ash", skill="might", cost="Her footing.", difficulty=5)


def beat_ann(town):
    while ["ann"] not in town.view()["state"].get("beaten", []):
        town.play(FIGHT)


def refusals(town, **envelope):
    return {each["event"]: town.attempt(each, **envelope).code for each in FORCE}


def all_refused_with(code):
    return {each["event"]: code for each in FORCE}


@pytest.mark.parametrize("mode", ["result", "attempt", "wait", "retcon"])
def test_without_a_lost_contest_nothing_of_a_players_is_taken(town, mode):
    town.play(LOAN)
    assert refusals(town, mode=mode) == all_refused_with("PLAYER_DECIDES")


def test_force_stops_at_a_pause_and_at_a_boundary(town):
    town.play(LOAN)
    beat_ann(town)
    town.play(event("pause", "bo"))
    assert refusals(town) == all_refused_with("PAUSED")
    town.play(event("resume", "bo"))
    town.play(event("add_boundary", "bo", words="No force.", tags=["coercion"]))
    assert refusals(town) == all_refused_with("BOUNDARY")


def test_force_tags_the_turn(town):
    town.play(LOAN)
    beat_ann(town)
    for each in FORCE:
        town.play(each)
        assert town.state("tagged") == [["coercion"]], each
        town.undo()


def test_a_pause_leaves_free_choices_alone(town):
    town.play(LOAN)
    beat_ann(town)
    town.play(event("pause", "ann"))
    town.play(
        event("transfer", purse="till", to="wallet", amount=1, reason="Amends."),
        event("move", who="pell", to="square"),
        event("waive_repayment", "ann", debtor="oda"),
        FORCE[-1],
        event("give", "ann", item="lamp"),
        FORCE[-2],
        event("go", "ann", to="mill"),
    )
    assert not town.view()["state"].get("tagged")


def test_a_fight_that_wounds_is_violence(town):
    town.play(event("add_boundary", "ann", words="No blood.", tags=["violence"]))
    assert town.attempt({**FIGHT, "wounds": True}).code == "BOUNDARY"
    town.play(FIGHT)


def test_a_boundary_on_coercion_does_not_free_the_beaten_to_consent(town):
    beat_ann(town)
    town.play(event("add_boundary", "ann", words="No force.", tags=["coercion"]))
    assert town.attempt(PROPOSAL).code == "COERCED"


def test_leverage_from_outside_the_scene_bars_and_ends_intimacy(town):
    town.play(PROPOSAL, event("consent", "ann"))
    town.play(event("gain_leverage", holder="pell", over="mira_ash", what="Her debts."))
    assert not town.view()["state"].get("participant")
    assert town.attempt(PROPOSAL).code == "COERCED"


@pytest.mark.parametrize(
    ("guard", "verdict"),
    [
        ("require_npc_or_force(who)", "proved"),
        ('require forced(who) else FREE "They are free."', "proved"),
        ('require overpowered(who) else FREE "They are free."', "broken"),
    ],
)
def test_a_games_own_force_must_stop_at_a_pause(guard, verdict):
    march = f"event march(gang: set of Person, to: Place) by gm {{ for who in gang {{ {guard} relocate(who, to) }} }}"
    report = check(compile_text(game_with("agency contest safety", march)), only=("players_move_themselves",))
    assert [it.verdict for it in report.findings] == [verdict]
