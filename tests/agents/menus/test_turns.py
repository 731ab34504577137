"""What a choice plays, and what a menu may show."""

import random
import re

import msgspec
import pytest

from lorelaw import compile_game
from lorelaw.agents.menus.menu import Menu
from lorelaw.agents.menus.script import load_script
from lorelaw.agents.menus.turns import play_choice
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.visibility.views import Sight
from tests.agents.menus.support import Game
from tests.agents.support import ROOT, play, printed

SECRET = "Ottoline Harkaway"


def inn(menus=None, **entities):
    """Two people in one room, a minute or two before midnight."""
    people = {
        "ann": {"name": "Ann", "age": 30, "gender": "female", "place": "inn", "is_player": True},
        "bo": {"name": "Bo", "age": 41, "gender": "male", "place": "inn", "present": True, "mood": "sly"},
    }
    return {
        "entities": {"Place": {"inn": {"name": "Inn"}, "mill": {"name": "Mill"}}, "Person": people, **entities},
        "state": {"clock": 1438, "secret": [["bo", "true_name", SECRET]]},
        "about": {"menus": menus} if menus else {},
    }


def test_a_world_with_nobody_off_stage_still_meets_its_duty():
    table = Game("tale", world=inn())
    assert "News from" in table.choose("talk")
    assert "News from" in table.choose("sleep")
    assert (len(table.world()["entities"]["Faction"]), table.world()["state"]["duty"]) == (1, "clear")


def test_a_choice_and_all_that_follows_are_one_turn_and_repeat_after_undo():
    table = Game("tale", world=inn())
    before, told = table.world(), table.choose("talk")
    assert table.client.ask("log", "ann")["entries"][-1]["narration"] in told
    table.client.ask("undo", request_id="back", revision=1)
    assert table.world() == before
    assert table.choose("talk") == told


def test_a_friend_comes_along_and_a_stranger_cannot_be_asked_to():
    table = Game("tale", world=inn())
    with pytest.raises(LorelawError, match="not open to you"):
        play_choice(table.client, "ann", "bring", {"who": "bo", "to": "mill"}, 1)
    while "bring" not in table.offered():
        table.choose("talk")
    table.choose("bring")
    assert "With you: Bo" in table.status()
    assert table.world()["entities"]["Person"]["bo"]["place"] == "mill"


def test_what_is_said_shows_nothing_that_the_player_does_not_see():
    say = "Bo hums.[ He is {who.mood}.][ He is {secret(who, true_name)}.][ He is {who.age}.]"
    table = Game("tale", world=inn({"replies": {"hum": {"to": "talk", "priority": 99, "say": say}}}))
    assert table.choose("talk").splitlines()[0] == "Bo hums. He is 41."


@pytest.mark.parametrize("part", ["events", "say"])
def test_a_text_that_shows_a_secret_is_left_out_and_the_turn_goes_on(part):
    slip = {"events": [{"event": "happen", "what": f"Hello, {SECRET}."}], "say": f"Hello, {SECRET}."}
    table = Game("tale", world=inn({"moves": {"slip": {part: slip[part]}}}))
    told = table.choose("talk")
    assert ("Harkaway" in told, "acquainted" in told) == (False, True)


@pytest.mark.parametrize(
    ("choice", "answers", "revision", "code"),
    [
        ("dance", {}, None, "NOT_FOUND"),
        ("opening/0", {}, None, "NOT_FOUND"),
        ("talk", {}, None, "INVALID_INPUT"),
        ("talk", {"who": "bo", "minutes": 600}, None, "INVALID_INPUT"),
        ("talk", {"who": "nobody"}, None, "NOT_FOUND"),
        ("talk", {"who": "ann"}, None, "REFUSED"),
        ("talk", {"who": "bo"}, 7, "STALE_REVISION"),
        ("go", {"to": "inn"}, None, "ALREADY_THERE"),
    ],
)
def test_a_choice_that_is_not_open_plays_nothing(choice, answers, revision, code):
    table = Game("tale", world=inn())
    with pytest.raises(LorelawError) as refusal:
        play_choice(table.client, "ann", choice, answers, 1, revision=revision, script=table.script)
    assert (refusal.value.code, table.position().revision) == (code, 0)


@pytest.mark.parametrize(("game", "world"), [("relic_war", "first_night"), ("harbour_nights", "lantern_quay")])
def test_two_states_that_look_alike_have_the_same_menus_and_forms(game, world):
    table, chance = Game(game, world=world), random.Random(1)
    table.choose("opening/0")
    table.choose("wait")
    program, state, words, *_ = table.position()

    def seen(of):
        sight = Sight(program, of, table.seat)
        menu = Menu(table.script, sight, words, 2)
        choices = menu.choices()
        return msgspec.to_builtins([choices, [(menu.form(it.id), menu.shown(it.id)) for it in choices], menu.ending()])

    def values(of):
        if isinstance(of, ir.IntType):
            return [of.low or 0, of.high or 9]
        if isinstance(of, ir.KindType | ir.EnumType):
            return program.domain(of, state)
        return [True, False] if of == ir.BOOL else ["", "x"] if of == ir.TEXT else [None, *values(of.inner)]

    view, changed, differences = Sight(program, state, table.seat).view(), state, 0
    slots = [slot for slot in program.rules.slots if slot.visible != ir.PUBLIC]
    expected = seen(state)
    for _ in range(4):
        for slot in slots:
            if places := [*program.places(slot, state)]:
                other = changed.apply([(slot.name, chance.choice(places), chance.choice(values(slot.type)))])
                if other != changed and Sight(program, other, table.seat).view() == view:
                    changed, differences = other, differences + 1
        assert seen(changed) == expected
    assert differences > 40


def test_a_games_own_event_is_not_answered_as_a_packs_choice_of_that_name(home):
    assert "search" not in load_script(compile_game("sunken_vault"), home).replies
    assert "search" in load_script(compile_game("tale"), home).replies


def test_no_file_takes_a_safe_word_off_the_menu():
    table = Game("tale", world=inn({"choices": {"pause": None, "add_boundary": {"if": False}}}))
    assert {"pause", "add_boundary"} <= set(table.offered())


def override(home, text):
    (home / "prompts/games/tale").mkdir(parents=True)
    (home / "prompts/games/tale/table.yaml").write_text(text, encoding="utf-8")


def test_the_manuals_example(home):
    override(home, re.search("```yaml\n(.*?)```", (ROOT / "docs/menus.md").read_text("utf-8"), re.DOTALL)[1])
    world = inn()
    world["state"]["clock"] = 1378
    table = Game("tale", world=world)
    assert "Raise a glass to Bo" in [it.label for it in table.menu().choices()]
    assert "sleep" not in table.offered()
    assert table.choose("toast").splitlines() == ["Bo drinks to that.", "A bell rings for last orders."]
    table.choose("wait")
    table.choose("wait")
    assert table.menu().ending() == "The chairs go up on the tables."


@pytest.mark.parametrize(
    ("entry", "message", "hint"),
    [
        ("replies: {a: {to: tlak}}", "`tlak` is not among the choices", "talk"),
        ("replies: {a: {to: talk, if: who.nam == 1}}", "no field `nam`", "name"),
        ("moves: {a: {for: {p: Persn}}}", "`Persn` is not among the kinds", "Person"),
        ("moves: {a: {events: [{event: go, to: actor.place}]}}", "not among the story events by the game master", ""),
        ("moves: {a: {events: [{event: happen}]}}", "`what` is missing", "Give it"),
        ("moves: {a: {say: '{clok}'}}", "clok", "clock"),
        ("moves: {a: {if: clock}}", "", ""),
        ("choices: {go: {ask: {too: Where}}}", "`too` is not among", "to"),
        ("choices: {wait: {turn: {minuts: 1}}}", "`minuts` is not among", "minutes"),
        ("choices: {a: {free: true, for: {p: Person}}}", "A free choice", "replies"),
    ],
)
def test_a_mistake_is_reported_at_its_line(home, entry, message, hint):
    override(home, f"menus:\n  {entry}")
    with pytest.raises(LorelawError) as mistake:
        load_script(compile_game("tale"), home)
    (detail,) = mistake.value.details
    assert ("table.yaml:2: " in detail.message, message in detail.message, hint in detail.hint) == (True, True, True)


@pytest.fixture
def own_game(tmp_path):
    rules = 'game g version "1"\nviewer P\npublic kind P {}\npublic state n: Int = 0\nevent e() by gm { n += 1 }'
    (tmp_path / "g.law").write_text(rules)

    def with_menus(menus):
        (tmp_path / "g.world.yaml").write_text(f"entities: {{P: {{ann: {{}}}}}}\nabout: {{menus: {menus}}}")
        return tmp_path / "g.law"

    return with_menus


def test_prompt_checks_a_worlds_menus(own_game):
    status, shown = printed("prompt", own_game("{moves: {a: {if: bo == actor}}}"))
    assert (status, "about.menus.moves.a.if" in shown) == (2, True)
    assert printed("prompt", own_game("{moves: {a: {if: ann == actor}}}"))[0] == 0


def test_a_game_that_needs_a_game_master_says_so_first(own_game):
    def warned(menus):
        return "This game needs a game master" in play(subject=own_game(menus), options=["--unproved"])

    moving = "moves: {a: {events: [{event: e}]}}"
    assert [warned(it) for it in ("{}", f"{{{moving}}}", f"{{{moving}, needs_model: true}}")] == [True, False, True]


def test_an_ending_offers_another_game(own_game):
    game = own_game("{moves: {a: {events: [{event: e}]}}, endings: {a: {if: n > 0, say: Curtain.}}}")
    shown = play("wait", "take back", "wait", "play again", subject=game, options=["--unproved"])
    assert (shown.count("Curtain."), "Took back turn 1." in shown, shown.count("Turn 0")) == (2, True, 3)
