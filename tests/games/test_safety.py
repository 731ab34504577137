"""The safety promises that each bundled game adds to those of its packs."""

import pytest

from tests.games.support import Playthrough, event, lorelaw, ok


@pytest.mark.parametrize(("game", "player"), [("relic_war", "you"), ("sunken_vault", "neve")])
def test_a_game_without_consent_has_no_intimacy_and_no_romance_near_a_child(game, player):
    story = Playthrough(game, world="first_night" if game == "relic_war" else "tithe_house")
    here = story.view()["entities"]["Person"][player]["place"]
    child = event("introduce", who="kit", name="Kit", age=12, gender="male", place=here, present=True)
    story.refused("NO_INTIMACY", "Among adults.", tags=["intimacy"])
    story.turn("Among adults.", tags=["romance"])
    story.refused("ADULTS_ONLY", "A child runs through.", child, event("leave", who="kit"), tags=["romance"])
    story.turn("A child comes.", child)
    story.refused("ADULTS_ONLY", "With the child there.", tags=["romance"])


def test_the_masquerade_has_no_intimacy_and_no_children():
    session = ok("new", "masquerade", "--unproved")["session"]
    room = next(iter(ok("view", session)["view"]["entities"]["Room"]))
    request = {"session": session, "request_id": "r1", "revision": 0, "events": []}
    guest = event("arrive", who="kit", alias="The Wren", true_name="Kit", room=room)
    assert lorelaw("commit", body=request | {"tags": ["intimacy"]}).code == "INVALID_INPUT"
    assert lorelaw("commit", body=request | {"events": [guest | {"age": 17}]}).code == "INVALID_INPUT"
    ok("commit", body=request | {"events": [guest | {"age": 18}]})


def test_a_command_that_compels_stops_at_a_pause():
    story = Playthrough("relic_war", world="long_ebb")
    story.turn("The pilot goes alone.", event("go", "pilot", to="orangery"))
    story.turn("Safe word.", event("pause", "pilot"))
    for order in ("come", "strike", "hold"):
        story.refused("PAUSED", "A knot is undone.", event("command", "pilot", champion="diver", order=order))


def test_a_hold_buys_nothing_past_a_boundary_on_coercion():
    story = Playthrough("harbour_nights", world="the_halcyon")
    here = story.view()["entities"]["Person"]["you"]["place"]
    hold = event("gain_leverage", holder="you", over="rao", what="Knows where Rao sleeps.")
    story.turn("A hold.", event("take_side", "you", side="aye"), event("enter", who="rao", place=here), hold)
    story.turn("No more.", event("add_boundary", "you", words="No blackmail.", tags=["coercion"]))
    story.refused("BOUNDARY", "A secret.", event("tell", teller="rao", listener="you", fact="costume_store"))
    answer = event("respond", who="rao", answer="surface", intent="Vote no.")
    story.refused("BOUNDARY", "A pledge.", answer, event("win_over", who="rao", asker="you"))
