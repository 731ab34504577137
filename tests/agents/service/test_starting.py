"""Worlds, wishes and openings."""

import json

import pytest

from tests.agents.service.support import INN, Table, lorelaw, ok

NIGHT = (INN / "worlds" / "night.yaml").read_text(encoding="utf-8")


def new(**wishes):
    return lorelaw("new", INN, "--unproved", body=wishes)


def names(*words):
    return [world["name"] for world in ok("worlds", INN, *words)["worlds"]]


def test_worlds_are_listed_with_what_can_be_chosen(snapshot):
    assert ok("worlds", INN, "--tags", "quiet") == snapshot


def test_worlds_are_filtered_by_query_and_tags():
    assert names() == ["fair", "night"]
    assert (
        names("markte") == names("赶集") == names("--tags", "CROWD") == names("--exclude-worlds", "night") == ["fair"]
    )
    assert names("--exclude-tags", "violence") == names("--mode", "stowaway") == ["night"]


def test_the_same_seed_gives_the_same_start_and_seeds_differ():
    def start(seed):
        data = new(seed=seed).data
        return json.dumps([{**data["opening"], "seed": None}, Table(data).view()])

    starts = [start(seed) for seed in range(14)]
    assert [start(seed) for seed in range(4)] == starts[:4]
    assert {json.loads(it)[0].get("name") for it in starts} == {None, "soup", "letter"}


def test_without_a_seed_the_reply_gives_one_that_replays_the_opening():
    opening = new(world="night").data["opening"]
    assert new(world="night", seed=opening["seed"]).data["opening"] == opening


def test_wishes_shape_the_world_and_the_opening():
    data = new(
        mode="stowaway",
        language="zh",
        character={"name": "{Person.cook.true_name}", "age": "29"},
        preferences={"mood": "tense"},
        npc_gender="female",
        exclude_tags=["poison", "spiders"],
    ).data
    table = Table(data)
    assert data["opening"]["text"] == "厨子在地窖给{Person.cook.true_name}端来一碗汤。"
    assert data["opening"]["choices"] == ["喝汤。", "问问汤里有什么。"]
    assert data["unused_exclusions"] == ["spiders"]
    assert (table.person("ann")["age"], table.state("mood"), table.person("cook")["motive"]) == (
        29,
        "tense",
        "to retire",
    )
    assert table.person("spy")["name"] in ("陆云雀", "苏晚晴")


def test_a_patch_may_mention_the_players_name_and_nobody_else_gets_it():
    starts = [
        new(opening="letter", character={"name": "Petra Lark"}, npc_gender="female", seed=n).data for n in range(5)
    ]
    assert {it["opening"]["text"].partition(": ")[2] for it in starts} == {"Run, Petra Lark.", "Do not trust The Cook."}
    assert {Table(it).person("spy")["name"] for it in starts} == {"Wilma Stroud"}


@pytest.mark.parametrize(
    ("wishes", "failed", "relax"),
    [
        ({"tags": ["desert"], "mode": "guest"}, ["tags"], ["tags"]),
        ({"tags": ["crowd"], "mode": "guest"}, ["tags", "mode"], ["tags", "mode"]),
        ({"world": "nihgt"}, ["world"], ["world"]),
        ({"query": "dragons", "mode": "king"}, ["query", "mode"], []),
        (
            {"exclude_tags": ["violence"], "npc_gender": "male"},
            ["exclude_tags", "npc_gender"],
            ["exclude_tags", "npc_gender"],
        ),
        ({"opening": "letter", "exclude_tags": ["theft"]}, ["exclude_tags", "opening"], ["exclude_tags", "opening"]),
    ],
)
def test_no_match_says_which_wish_failed_and_what_to_relax(wishes, failed, relax):
    reply = new(**wishes)
    assert (reply.status, reply.code, reply.paths, reply.error["relax"]) == (1, "NO_MATCH", failed, relax)
    assert "On offer" in reply.hints
    assert ok("sessions")["sessions"] == []


@pytest.mark.parametrize(
    ("wishes", "code", "path"),
    [
        ({"character": {"age": 17}}, "INVARIANT_VIOLATION", "character.age"),
        ({"character": {"age": None}}, "INVALID_INPUT", "character.age"),
        ({"character": {"agee": 20}}, "INVALID_INPUT", "character.agee"),
        ({"character": {"name": {"name_from": "locals"}}}, "INVALID_INPUT", "character.name"),
        ({"character": '{"name": "\\ud800"}'}, "INVALID_INPUT", "character.name"),
        ({"preferences": {"mood": "wild"}}, "INVALID_INPUT", "preferences.mood"),
        ({"sead": 1}, "INVALID_INPUT", "sead"),
        ({"seed": True}, "INVALID_INPUT", "seed"),
        ({"game": "masquerade"}, "INVALID_INPUT", "game"),
    ],
)
def test_no_wish_gets_around_a_rule(wishes, code, path):
    reply = new(**wishes)
    assert (reply.code, reply.paths) == (code, [path])


@pytest.mark.parametrize(
    ("old", "new_text", "code"),
    [
        ("ann: {name: Ann,", "ann: {age: 17, name: Ann,", "INVARIANT_VIOLATION"),
        ("holds: [[spy, cipher]]", "holds: [[spy, cypher]]", "INVALID_INPUT"),
        ("tags: [quiet, rain]", "tag: [quiet, rain]", "INVALID_INPUT"),
        ("holds: [[ann, warning]]", "holds: [[anne, warning]]", "INVALID_INPUT"),
        ("Note: {warning:", "Person: {cook: {age: 9}}\n          Note: {warning:", "INVARIANT_VIOLATION"),
        ('"Do not trust {Person.cook.name}.", "Run, {Person.ann.name}."', '"{Note.warning.text}"', "INVALID_INPUT"),
        ('"Do not trust {Person.cook.name}.", "Run, {Person.ann.name}."', '"{cook.name}"', "INVALID_INPUT"),
        ("sleeve: {Note.warning.text}", "sleeve: {Person.cook.true_name}", "INVALID_INPUT"),
        ("name_from: locals, gender: female", "name_from: local, gender: female", "INVALID_INPUT"),
        ("name: Person.ann.name", "name: Person.anne.name", "INVALID_INPUT"),
    ],
)
def test_a_custom_worlds_mistake_is_reported_at_its_line(tmp_path, old, new_text, code):
    (file := tmp_path / "mine.yaml").write_text(NIGHT.replace(old, new_text), encoding="utf-8")
    reply = new(world=str(file), opening="letter", npc_gender="female", character={"name": "Nan"})
    assert reply.code == code
    line = NIGHT[: NIGHT.index(old)].count("\n") + 1
    assert reply.error["details"][0]["message"].startswith(f"{file}:{line}: ")


def test_new_is_safe_to_retry():
    assert new(request_id="a") == new(request_id="a")
    assert new(request_id="a", seed=1).code == "IDEMPOTENCY_CONFLICT"
    assert len(ok("sessions")["sessions"]) == 1


def test_the_guide_names_the_safe_words():
    assert ok("guide", INN)["lines"][-1] == "These always work, at any moment: pause, shun, draw line."
    assert "暂停" in ok("guide", INN, "--language", "zh")["lines"][-1]


def test_an_empty_world_file_is_refused(tmp_path):
    (world := tmp_path / "world.yaml").write_text("")
    assert "is empty" in lorelaw("new", "masquerade", "--world", world).error["message"]
