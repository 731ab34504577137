import pytest

from tests.games.support import Playthrough, event, random_play


@pytest.fixture(scope="module")
def evening():
    story = Playthrough("masquerade", seed=7)
    dance = event("dance", a="fox", b="heron")
    heron_agrees = event("agree", by="heron", partner="fox")
    fox_agrees = event("npc_agrees", who="fox", partner="heron")
    owl = {"alias": "The Owl", "true_name": "Edda Thorne", "age": 58, "room": "hall"}

    story.note("Arrivals")
    story.turn("The Owl comes in out of the snow.", event("arrive", who="owl", **owl))
    story.refused("TOO_EARLY", "The Fox cannot wait for the music.", dance)
    story.turn("The hall fills, and the doors close.", event("elapse", minutes=30))
    story.refused("DOORS_CLOSED", "A second owl knocks too late.", event("arrive", who="late", **owl))

    story.note("The ball")
    story.turn("The Fox holds out a hand.", fox_agrees)
    story.refused("NO_CONSENT", "He does not wait for an answer.", dance)
    story.refused("PLAYER_DECIDES", "Nor may it be given for her.", event("npc_agrees", who="heron", partner="fox"))
    story.turn("The Heron takes it.", event("agree", partner="fox"), role="player:heron")
    story.turn("They dance.", dance, event("elapse", minutes=10))
    story.turn("He whispers what he came for.", event("whisper", speaker="fox", listener="heron", what="ledger"))
    story.turn("She weighs it.", event("ponder", by="heron", what="ledger"))
    story.turn("She needs a moment.", event("pause", by="heron"))
    story.refused("SAFETY_BLOCK", "The next waltz begins.", dance)
    story.turn("She is ready to go on.", event("resume", by="heron"))
    story.refused("NO_CONSENT", "What they agreed before the pause is gone.", dance)
    story.turn("They agree afresh.", heron_agrees, fox_agrees, dance)
    story.turn("She has had enough of him.", event("withdraw", by="heron", partner="fox"))
    story.turn("The Fox takes the air.", event("walk", who="fox", into="terrace"))
    gossip = {"what": "owl_talk", "is_true": False, "heard_by": ["heron", "owl"]}
    story.turn("Gossip follows him out.", event("start_rumour", text="The Fox is a spy.", **gossip))
    story.refused("PLAYER_DECIDES", "Nobody can send her after him.", event("walk", who="heron", into="terrace"))
    story.turn("She goes of her own accord.", event("go", by="heron", to="terrace"))
    story.refused("ALREADY_THERE", "She can go no further.", event("go", by="heron", to="terrace"))
    story.turn("She draws a line.", event("add_boundary", by="heron", words="No public humiliation."))
    story.show_status("heron", "moth")
    story.turn("She lifts it.", event("lift_boundary", by="heron", boundary=story.find("Boundary")))

    story.note("Midnight")
    story.turn("The bell rings, and the masks come off.", event("elapse", minutes=200))
    return story


def test_an_evening(evening, snapshot):
    evening.assert_complete(turns=10)
    assert evening.transcript() == snapshot


@pytest.mark.parametrize("who", ["heron", "fox", "moth", "public", "gm"])
def test_each_view_at_midnight(evening, who, snapshot):
    assert evening.readable_view(who) == snapshot


def test_the_context_gives_a_pause_and_a_boundary_in_words():
    story = Playthrough("masquerade")
    story.turn("A line.", event("add_boundary", by="heron", words="No spiders."))
    story.turn("A pause.", event("pause", by="heron"))
    assert story.ask("context", "--lean")["safety"] == [
        "heron has paused the game. Nobody dances until they `resume`.",
        f"Boundary {story.find('Boundary')}: No spiders.",
    ]


@pytest.mark.parametrize(("is_true", "line"), [(True, "It is true: Rain."), (False, "It is false: Rain.")])
def test_a_weighed_rumour_is_named(is_true, line):
    story = Playthrough("masquerade", seed=7)
    story.turn("Talk.", event("start_rumour", what="rain", text="Rain.", is_true=is_true, heard_by=["heron"]))
    reply = story.turn("Thought.", *[event("ponder", by="heron", what="rain")] * 12)
    assert set(reply["receipt"]) == {line, "You cannot tell whether it is true: Rain."}


def test_random_turns_break_no_claim():
    assert random_play("masquerade", runs=10)["reached"]["a_dance"] > 0
