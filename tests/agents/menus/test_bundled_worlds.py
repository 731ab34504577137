"""The bundled worlds, played from their menus alone. `LORELAW_LONG_MENUS=1` plays 300 turns of each."""

import os
import random
import re
from itertools import count, groupby, islice

import pytest

from lorelaw import compile_game
from lorelaw.agents.menus.script import load_script
from lorelaw.agents.service.new_game.opening import candidate
from tests.agents.menus.support import WORLDS, Game, wander

LONG = bool(os.environ.get("LORELAW_LONG_MENUS"))
TURNS = 300 if LONG else 10


def play(game, world, turns, **wishes):
    """Yields the game and each pick, starting again in the next mode whenever a story ends."""
    modes = [*candidate(world, compile_game(game).worlds[world]).about.modes] or [None]
    for seed in count():
        table = Game(game, world=world, seed=seed, mode=modes[seed % len(modes)], **wishes)
        assert (table.script.skipped, table.script.needs_model) == ([], False)
        for step in wander(table, random.Random(seed)):
            yield table, step
            turns -= step.told is not None
            if not turns:
                return
        assert table.position().turn > 0


@pytest.mark.parametrize(("game", "world"), WORLDS if LONG else [*dict(WORLDS).items()])
def test_the_menus_always_lead_somewhere_and_in_chinese_show_only_chinese(game, world):
    steps, seen = [], []
    for table, step in islice(play(game, world, TURNS, language="zh"), 2 * TURNS):
        steps.append(step)
        seen += [*step.shown, *(step.told or [step.refusal]), table.menu(step.seat).ending() or ""]
        seen += table.status("detail", step.seat) if len(steps) % 6 == 1 else []
    told = [step.told for step in steps if step.told is not None]
    assert len(told) == TURNS
    runs = [[*run] for _, run in groupby(steps, lambda step: step.told)]
    # The most times running that a player may be refused, be told nothing, or be told the same.
    too_long = [run for run in runs if len(run) > (2 if run[0].told is None else 5 if run[0].told else 1)]
    repeats = [[(step.choice, step.told, step.refusal) for step in run] for run in too_long]
    assert (repeats, {text for text in seen if re.search("[A-Za-z]{2}", text)}) == ([], set())


@pytest.mark.skipif(not LONG, reason="Set LORELAW_LONG_MENUS=1 to play every opening's every choice.")
@pytest.mark.parametrize(("game", "world"), WORLDS)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_choice_of_each_opening_plays_as_it_is_written(game, world, language):
    about = candidate(world, compile_game(game).worlds[world]).about
    for name, opening in about.openings.items():
        for index, outcome in enumerate(about.menus["openings"][name]):
            table = Game(game, world=world, opening=name, mode=next(iter(opening.modes), None), language=language)
            told = table.choose(f"opening/{index}")
            sent = [event["event"] for event in table.client.ask("log")["entries"][-1].get("events", ())]
            assert told
            assert outcome.get("say", {}).get(language, "") in told
            assert {event["event"] for event in outcome.get("events", ())} <= set(sent)


@pytest.mark.parametrize("game", sorted({game for game, _ in WORLDS}))
def test_every_question_is_the_games_own_and_every_opening_has_outcomes(game, home):
    bundle = compile_game(game)
    offers = load_script(bundle, home).offers
    unasked = {it.name for offer in offers.values() for it in offer.form.params if it.name not in offer.ask}
    assert [name for name in unasked if not bundle.translations["en"].get(name, "").endswith("?")] == []
    for name, world in bundle.worlds.items():
        about = candidate(name, world).about
        assert about.menus["openings"].keys() == about.openings.keys()


UNEXPLAINED = (
    *("contract", "champion", "summoner", "lamp", "plumb", "slack", "trump", "mana", "vigour", "rank", "true name"),
    *("stoker", "pell", "dob", "landlords"),
)


@pytest.mark.parametrize("seed", range(12 if LONG else 2))
def test_the_beginners_world_shows_no_term_and_no_person_before_its_story_has(seed):
    table = Game("relic_war", world="first_night", seed=seed)
    story, panel = table.begun["opening"]["text"], table.status("detail")
    for step in islice(wander(table, random.Random(seed)), 60 if LONG else 10):
        shown = "\n".join([*panel, *step.shown, step.refusal]).lower()
        # The places have gas lamps and green ones of their own.
        shown = re.sub("gas lamp|green lamps", "", shown)
        assert [it for it in UNEXPLAINED if re.search(rf"\b{it}", shown) and it not in story.lower()] == []
        story, panel = "\n".join([story, *(step.told or ())]).replace("gas lamp", ""), table.status("detail")


def test_a_newcomer_can_save_every_street_from_the_menus():
    table = Game("relic_war", world="first_night")
    assert "That's a contract" in table.choose("opening/0")
    assert "wheelhouse" in table.choose("ask")
    told = table.choose("go", to="wreck")
    assert ("The Ferrywoman comes with you." in told, "is in The wreck" in told) == (True, False)
    assert "Plumb" in table.choose("search")
    table.choose("go", to="tally_house")
    for choice in ("talk", "ask", "ask", "ask"):
        table.choose(choice, who="porter")
    assert "Tobin Rusk" in table.choose("read_the_list")
    assert "The Stoker stands between you and the hook." in table.choose("wait_for_slack")
    assert "hang_relic" not in table.offered()
    for _ in range(5):
        table.choose("talk", who="stoker")
    table.choose("ask_to_pass")
    assert table.menu().form("hang_relic", {"relic": "plumb"})[0].required
    for champion in ("stoker", "ferrywoman"):
        table.choose("call_name", champion=champion)
    table.choose("hang_relic")
    assert "Everyone wakes up in their own bed." in table.menu().ending()


def test_a_newcomer_who_only_waits_passes_midnight_and_reaches_an_ending():
    table, told = Game("relic_war", world="first_night"), []
    while not table.menu().ending():
        told.append(table.choose("wait"))
    assert (len(told), all(told), sum("News from" in it for it in told)) == (18, True, 1)
