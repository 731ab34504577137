"""The wishes of a new game, the questions that `play` asks for them, and what a player or a group then sees."""

import re
from collections import Counter

import pytest

from lorelaw import Service
from lorelaw.cli.terminal import Terminal
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.visibility.views import Sight
from tests.agents.menus.support import Game
from tests.agents.support import play


@pytest.fixture
def attended(monkeypatch):
    class Attended(Terminal):
        def __init__(self):
            super().__init__()
            self.interactive = True

    monkeypatch.setattr("lorelaw.cli.commands.play.Terminal", Attended)


def test_a_title_and_a_background_are_on_the_players_page(snapshot):
    character = {"title": "Harbour clerk", "background": "Nine years in the city."}
    table = Game("harbour_nights", world="lantern_quay", opening="first_pot", character=character)
    assert "\n".join(table.status("detail")) == snapshot


@pytest.mark.parametrize("gender", ["female", "nonbinary"])
def test_a_cast_is_mostly_of_one_gender(gender):
    people = Game("harbour_nights", mostly_gender=gender).world()["entities"]["Person"].values()
    assert Counter(it["gender"] == gender for it in people if not it["is_player"]) == {True: 4, False: 2}


@pytest.mark.parametrize(("game", "players"), [("sunken_vault", 2), ("thin_air", 7), ("masquerade", 1)])
def test_a_game_takes_its_number_of_players(game, players):
    assert len(Game(game, players=players).client.players()) == players


@pytest.mark.parametrize(
    ("game", "wish", "offered"),
    [
        ("thin_air", {"players": 4}, "5, 6, 7, 8, 9, 10"),
        ("masquerade", {"players": 2}, "On offer: 1."),
        ("masquerade", {"mostly_gender": "male"}, "no such choice"),
    ],
)
def test_a_wish_that_cannot_be_met_is_named(game, wish, offered):
    with pytest.raises(LorelawError) as refusal:
        Service().new(wish, game=game)
    assert (refusal.value.extra["relax"], offered in refusal.value.details[0].hint) == ([*wish], True)


def test_a_listing_has_the_real_range_of_ages_and_only_content_tags():
    (harbour, *_), war = (Service().worlds(game=game)["worlds"] for game in ("harbour_nights", "relic_war"))
    assert ("from 18" in harbour["character"]["age"], "from 0" in war[0]["character"]["age"]) == (True, True)
    assert [world["can_exclude"] for world in war] == [["violence"], ["violence"], ["illness", "violence"]]


def test_a_whole_sitting_in_chinese_is_chinese(attended):
    start = ["2", "", "1", "2", "苏晚", "17", "29", "1", "", "琴师", ""]
    typed = [
        "1",
        "1",
        "打听",
        "其他",
        "",
        "/状态",
        "/帮助",
        "/查询",
        "/历史",
        "前往别处",
        "99",
        "1",
        "/撤销",
        "暂停",
        "？",
    ]
    shown = play(*start, *typed, subject="harbour_nights", seats=(), options=["--language", "zh", "--seed", 1])
    assert ("至少 18" in shown, "这个故事包含：犯罪" in shown, "身份：琴师" in shown) == (True, True, True)
    assert set(re.findall("[A-Za-z]{2,}", shown)) == {"lorelaw", "play"}  # The command that goes on with the game.


@pytest.fixture
def split_crew():
    table = Game("sunken_vault", world="tithe_house")
    for seat in ("neve", "bram"):
        for place in ("hall", "cloister"):
            table.choose("go", seat, to=place)
    table.choose("search", "neve")
    return table


def flattened(view):
    entities = {
        (kind, id, *field) for kind, ids in view["entities"].items() for id in ids for field in [(), *ids[id].items()]
    }
    rows = {(name, str(row)) for name, it in view["state"].items() for row in (it if isinstance(it, list) else [it])}
    return entities | rows


def test_a_group_sees_what_all_its_members_see(split_crew):
    def view(who):
        return split_crew.client.ask("view", **{"as": who})

    at = split_crew.position()
    for who, members in (("branch:neve", ["bram", "neve"]), ("crew", ["bram", "ilo", "maud", "neve"])):
        own = [flattened(Sight(at.program, at.state, member).view()) for member in members]
        assert (view(who)["members"], flattened(view(who)["view"])) == (members, set.intersection(*own))
    assert view("party:ilo")["view"] == view("party:crew")["view"] == view("crew")["view"]
    assert ("Place", "cloister", "hoard", 50) in flattened(view("branch:neve")["view"]) - flattened(
        view("crew")["view"]
    )
    assert "salt_verse" not in view("branch:neve")["view"]["entities"]["Fact"]
    split_crew.choose("share", "neve", fact="salt_verse")
    assert "salt_verse" in view("branch:neve")["view"]["entities"]["Fact"]

    for who in ("party:sedge", "party:nobody", "guild:neve", "hall"):
        with pytest.raises(LorelawError) as refusal:
            view(who)
        assert refusal.value.code == "NOT_FOUND"
    for role in ("player:neve", "narrator:neve"):
        for who in ("crew", "branch:neve", "party:nobody"):
            with pytest.raises(LorelawError) as refusal:
                split_crew.service.acting_as(role).view(session=split_crew.client.session, **{"as": who})
            assert refusal.value.code == "FORBIDDEN"
