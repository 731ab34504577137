import json
import re
import shutil
from itertools import cycle
from pathlib import Path

import pytest

from lorelaw import check, compile_game
from lorelaw.compiler.sources import locate
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend
from tests.agents.service.test_docs import blocks
from tests.games.harbour_stories import GAME, a_betrayal_in_chinese, answers, joins, three_nights_on_the_quay, you
from tests.games.support import ORDINARY_REQUEST_BYTES, Playthrough, assert_manual, event, lorelaw, ok, random_play

OPENINGS = {
    "lantern_quay": {"daily": ["first_pot", "green_lamp"], "pressure": ["lights_out", "the_envelope"]},
    "the_halcyon": {"daily": ["a_third_lower", "ledger_paper"], "pressure": ["the_informer", "the_trunk"]},
    "winter_light": {"daily": ["his_mug", "paraffin"], "pressure": ["the_axe", "the_release"]},
}
STARTS = [(world, mode, name) for world, modes in OPENINGS.items() for mode, names in modes.items() for name in names]
GENDERS = ["female", "male", "nonbinary"]
CONTENT_TAGS = ["romance", "intimacy", "conflict", "violence", "gore", "horror", "coercion", "substances", "self_harm"]
CHINESE = re.compile("[一-鿿]")
MANUAL = "games/harbour_nights.md"


def new(**wishes):
    return lorelaw("new", GAME, "--unproved", body=wishes)


def prose(view):
    """Every text in a view that is neither empty, an id nor a member."""
    fields = [value for kind in view["entities"].values() for entity in kind.values() for value in entity.values()]
    rows = [row[-1] for table in view["state"].values() if isinstance(table, list) for row in table]
    texts = (*fields, *rows, view["state"]["question"])
    return [text for text in texts if isinstance(text, str) and not re.fullmatch("[a-z_]*", text)]


@pytest.fixture(scope="module")
def quay():
    return three_nights_on_the_quay()


def test_three_nights_on_the_quay(quay, snapshot):
    quay.assert_complete()
    assert quay.transcript() == snapshot


@pytest.mark.parametrize("who", ["you", "cen", "wen", "luo", "ge", "tang", "tea_seller", "public", "gm"])
def test_each_view_after_the_ballot(quay, who, snapshot):
    assert quay.readable_view(who) == snapshot


def test_an_ordinary_request_is_small(quay):
    assert len(quay.ordinary_requests) >= 40
    for request in quay.ordinary_requests:
        assert len(json.dumps(request, separators=(",", ":")).encode()) < ORDINARY_REQUEST_BYTES


def test_the_player_never_saw_what_they_were_not_told(quay):
    seen = json.dumps([quay.ask("log", "--as", "you"), quay.ask("context", "--as", "you", "--depth", "full")])
    assert "car park" in seen
    for hidden in ("gambling", "going blind", "dying", "leaning", "gets_back_at", "Vote for the sale"):
        assert hidden not in seen


def test_a_betrayal_in_chinese(snapshot):
    assert a_betrayal_in_chinese().transcript() == snapshot


def test_a_hollow_pledge_looks_like_a_true_one():
    def asked(answer):
        story = Playthrough(GAME, world="winter_light", opening="paraffin")
        warmth = event("feel", who="aune", toward="you", trust_by=2, reason="company")
        story.turn("A second cup.", you("take_side", side="aye"), warmth)
        story.turn("A third.", warmth)
        reply = story.turn("You ask.", answer, event("win_over", who="aune", asker="you"))
        return dict(story.view()["state"]["leaning"])["aune"], (reply["receipt"], story.view("you"))

    true_vote, true_sight = asked(answers("aune", "genuine"))
    hollow_vote, hollow_sight = asked(answers("aune", "surface", intent="Vote no."))
    assert (true_vote, hollow_vote) == ("aye", "nay")
    assert true_sight == hollow_sight


@pytest.mark.parametrize("mode", ["daily", "pressure"])
def test_the_openings_here_are_all_that_there_are(mode):
    listed = ok("worlds", GAME, body={"mode": mode})["worlds"]
    assert {world["name"]: world["openings"] for world in listed} == {name: it[mode] for name, it in OPENINGS.items()}
    assert all(world["tags"] for world in listed)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("start", "gender"), list(zip(STARTS, cycle(GENDERS))), ids=str)
def test_every_opening_and_every_cast_starts(start, gender, language):
    """A world has more openings than there are genders, so taking them in turn tries each of its casts."""
    world, mode, opening = start
    story = Playthrough(GAME, world=world, mode=mode, opening=opening, language=language, npc_gender=gender)
    scene, view = story.started["opening"], story.view()
    people = view["entities"]["Person"].values()
    assert {person["gender"] for person in people if not person["is_player"]} == {gender}
    assert len({person["name"] for person in people}) == len(people)
    assert min(person["age"] for person in people) >= 25
    assert any(person["present"] and person["name"] in scene["text"] for person in people)
    assert len(scene["choices"]) == 3
    for text in (scene["text"], *scene["choices"], *prose(view)):
        assert bool(CHINESE.search(text)) == (language == "zh"), text
    assert story.ask("screen", body={"text": " ".join([scene["text"], *scene["choices"]])})["clean"]


@pytest.mark.parametrize("world", OPENINGS)
def test_the_ballot_is_lost_if_the_player_wins_nobody_over(world):
    story = Playthrough(GAME, world=world, mode="pressure")
    story.turn("You say aye, and go to bed for two days.", you("take_side", side="aye"))
    story.turn("The ballot is held.", minutes=2 * 24 * 60, mode="wait")
    assert {"verdict": "defeated", "ayes": 2, "nays": 4}.items() <= story.view("you")["state"].items()


def test_a_seed_replays_its_opening():
    first = ok("new", GAME, "--unproved")
    again = Playthrough(GAME, seed=first["opening"]["seed"])
    assert again.started["opening"] == first["opening"]
    assert again.view() == ok("view", first["session"], "--as", "gm")["view"]


@pytest.mark.parametrize("mode", ["daily", "pressure"])
def test_other_seeds_draw_other_openings_of_the_mode(mode):
    drawn = {new(seed=seed, mode=mode).data["opening"]["name"] for seed in range(6)}
    assert len(drawn) >= 3
    assert drawn <= {name for modes in OPENINGS.values() for name in modes[mode]}


def test_the_player_makes_their_own_character():
    character = {"name": "欧阳 {x}", "age": 18, "gender": "male"}
    view = Playthrough(GAME, character=character, preferences={"pace": "slow"}).view("you")
    assert character.items() <= view["entities"]["Person"]["you"].items()
    assert view["state"]["pace"] == "slow"


@pytest.mark.parametrize("world", OPENINGS)
def test_a_character_under_18_is_refused(world):
    sessions = ok("sessions")
    refusal = new(world=world, character={"name": "Kit", "age": 17}).error
    assert (refusal["code"], refusal["claims"]) == ("INVARIANT_VIOLATION", ["adults_only"])
    assert new(world=world, character={"age": None}).code == "INVALID_INPUT"
    assert ok("sessions") == sessions


def test_a_custom_world_with_someone_under_18_is_refused_at_their_line(tmp_path):
    (world,) = blocks(MANUAL, "yaml")
    (tmp_path / "ferry.yaml").write_text(world.replace("age: 47", "age: 17"), encoding="utf-8")
    refusal = new(world=str(tmp_path / "ferry.yaml")).error
    assert refusal["claims"] == ["adults_only"]
    assert "Idris" in world.splitlines()[5]
    assert "ferry.yaml:6:" in refusal["details"][0]["message"]


def test_excluded_worlds_and_tags_are_left_out():
    for seed in range(3):
        started = new(seed=seed, mode="pressure", exclude_worlds=["winter_light"], exclude_tags=["crime", "conflict"])
        assert (started.data["opening"]["world"], started.data["opening"]["name"]) == ("lantern_quay", "the_envelope")


@pytest.mark.parametrize("world", OPENINGS)
def test_an_excluded_kind_of_content_becomes_a_boundary(world):
    tags = [tag for tag in CONTENT_TAGS if (world, tag) != ("the_halcyon", "substances")]
    story = Playthrough(GAME, world=world, exclude_tags=tags)
    assert sorted(tag for _, tag in story.view()["state"]["forbids"]) == sorted(tags)
    story.refused("BOUNDARY", "Eyes meet.", tags=["romance"])


def test_no_match_says_what_to_relax():
    wishes = {"tags": ["night_market"], "mode": "pressure", "exclude_tags": ["conflict", "coercion"]}
    refusal = new(**wishes, npc_gender="female").error
    assert refusal["code"] == "NO_MATCH"
    assert sorted(refusal["relax"]) == sorted(wishes)
    for relaxed in wishes:
        assert new(**{key: wish for key, wish in wishes.items() if key != relaxed}).error is None


def test_a_name_from_the_pool_must_be_introduced():
    story = Playthrough(GAME, world="lantern_quay", opening="first_pot", npc_gender="female", language="zh")
    narration = {"text": "潘家栋在摊前坐下。"}
    assert [found["kind"] for found in story.ask("screen", body=narration)["findings"]] == ["not_introduced"]
    newcomer = event("introduce", who="pan", name="潘家栋", age=40, gender="male", place="stall")
    story.turn("来了个客人。", newcomer, joins("pan", "stall"))
    assert story.ask("screen", body=narration)["clean"]


def test_lore_keeps_the_secrets_until_they_are_told():
    story = Playthrough(GAME, world="the_halcyon", opening="a_third_lower")

    def titles(who):
        return {found["name"] for found in story.ask("lookup", "--kind", "lore", "--as", who)["results"]}

    assert titles("gm") - titles("you") == {"The steamer trunk", "What would turn each vote"}
    story.turn("You hear it through the wall.", event("discover", who="you", fact="second_ledger", how="overheard"))
    assert titles("gm") - titles("you") == {"What would turn each vote"}


def test_every_message_has_its_chinese():
    bundle = compile_game(GAME)
    rules = bundle.rules
    parts = descend((*rules.events, *rules.reactions, *rules.hooks, *rules.notices))
    messages = {part.source for part in parts if isinstance(part, ir.Message)}
    messages |= {rules.doc, *(each.doc for each in rules.events if each.by == "player")}
    assert messages - set(bundle.translations["zh"]) == set()


def test_the_scenarios_pass_and_cover_the_games_own_rules():
    report = ok("test", GAME, "--json")
    rules = compile_game(GAME).rules
    own = [rule.name for rule in (*rules.events, *rules.reactions) if not rule.at.file.startswith("std.")]
    assert len(own) >= 10
    assert [name for name in own if not report["fired"].get(name)] == []
    assert [it for it in report["untested_requires"] if not it["at"]["file"].startswith("std.")] == []


def test_random_turns_break_no_claim():
    assert random_play(GAME, runs=1, turns=50)["turns"] == 50


def test_random_turns_among_friends_break_no_claim(tmp_path):
    """Random play seldom earns anyone's trust, so this starts with it, and keeps to the events that spend it."""
    bundle = compile_game(GAME)
    world = json.loads(json.dumps(bundle.worlds["lantern_quay"]))
    friends = ["cen", "wen", "ge", "tang"]
    for who in friends:
        world["entities"]["Person"][who] |= {"place": "stall", "present": True}
    world["state"]["trust"] = [[who, "you", 5] for who in friends]
    (tmp_path / "friends.json").write_text(json.dumps(world), encoding="utf-8")
    wanted = {"open_up", "confide", "speak_out", "give_leave", "take_side", "change_mind"}
    others = {each.name for each in bundle.rules.events} - wanted - {"respond", "win_over", "confess", "offscreen"}
    skips = [f"--skip={name}" for name in sorted(others)]
    options = ["--world", tmp_path / "friends.json", "--runs=5", "--turns=20", "--seed=1", "--json"]
    report = ok("simulate", GAME, *options, *skips)
    assert wanted | {"word_gets_back"} <= {name for name, times in report["fired"].items() if times}


ROGUES = {
    "the_ballot_keeps_its_hour": "ballot_at += DAY",
    "nobody_packs_the_meeting": "npc.has_vote = false",
    "the_count_decides": "verdict = carried",
    "players_take_their_own_side": "pledge(player) = aye",
    "minds_change_freely": "leaning(npc) = aye",
    "love_buys_no_vote": "participant(npc) = true  leaning(npc) = aye",
    "confidences_are_earned": "confidence(player, fact) = kept",
    "betrayal_is_a_choice": "confidence(player, fact) = broken",
    "a_good_name_is_earned": "talk_about(player, 1)",
    "a_bad_name_is_deserved": "talk_about(player, -1)",
}


@pytest.mark.slow
def test_rogue_events_break_the_promises(tmp_path):
    """Each is played, which is far quicker than searching for its story. Only the prover can judge a leak."""
    folder = shutil.copytree(locate(GAME).path.parent, tmp_path / "rogue")
    rogues = [
        f"event break_{claim}(player: Person, npc: Person, fact: Fact) by gm {{ {body} }}"
        for claim, body in ROGUES.items()
    ]
    poll = "event poll(who: Person) by gm { pledge(who) = leaning(who) }"
    (folder / "scenarios.law").write_text("\n".join([*rogues, poll]), encoding="utf-8")
    story = Playthrough(folder, world=compile_game(GAME).worlds["lantern_quay"])
    for claim in ROGUES:
        rogue = event(f"break_{claim}", player="you", npc="cen", fact="deposit")
        assert claim in story.refused("INVARIANT_VIOLATION", claim, rogue)["claims"]
    assert [found.verdict for found in check(compile_game(folder), only=["secrecy:poll"]).findings] == ["broken"]


def test_the_manual_answers_as_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (world,) = blocks(MANUAL, "yaml")
    Path("ferry.yaml").write_text(world, encoding="utf-8")
    assert_manual(GAME, tmp_path)
