import json
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lorelaw.agents.cards.conversion import convert
from lorelaw.agents.cards.fields import clean
from lorelaw.agents.cards.world_yaml import as_yaml
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.io import files
from tests.agents.cards.support import KEEPER, chunk, png, text_chunk, v2, world_of, written

V3 = {"spec": "chara_card_v3", "spec_version": "3.0", "data": KEEPER}
OLDEST_NAMES = ("char_name", "char_persona", "personality", "world_scenario", "char_greeting", "example_dialogue")
FORMS = {
    "v1": KEEPER,
    "v3": V3,
    "oldest names": dict(zip(OLDEST_NAMES, KEEPER.values(), strict=True)),
    "stale copy beside data": {**KEEPER, "name": "Someone else", **v2()},
    "colour codes": v2(name="\x1b[32mOda Marsh\x1b[0m"),
    "nulls": v2(tags=None, alternate_greetings=[None, ""], character_book=None, extensions=None),
    "utf-16": json.dumps(v2()).encode("utf-16"),
    **{kind.decode(): png(text_chunk(v2(), kind=kind)) for kind in (b"tEXt", b"zTXt", b"iTXt")},
    "after the image": png(after=text_chunk(v2())),
    "ccv3 before chara": png(text_chunk(v2(name="Stale")), text_chunk(V3, b"ccv3")),
    "not base64": png(chunk(b"tEXt", b"chara\0" + json.dumps(v2()).encode())),
}
WHOLE = png(text_chunk(v2()))
DAMAGED = {
    "cut short": (WHOLE[:-30], "INVALID_INPUT", "damaged or cut short"),
    "a wrong checksum": (WHOLE[:60] + b"!" + WHOLE[61:], "INVALID_INPUT", "damaged or cut short"),
    "no card": (png(), "INVALID_INPUT", "a picture with no card"),
    "bad base64": (png(chunk(b"tEXt", b"chara\0!!!")), "INVALID_INPUT", "not base64"),
    "a bomb": (png(chunk(b"zTXt", b"chara\0\0" + zlib.compress(b"A" * 2**22))), "LIMIT_EXCEEDED", "larger than 1 MiB"),
    "nested": (b'{"name": "A", "x": ' + b"[" * 50_000 + b"]" * 50_000 + b"}", "LIMIT_EXCEEDED", "nested"),
    "much text": (v2(description="a" * 1_000_001), "LIMIT_EXCEEDED", "characters of text"),
    "many values": (v2(tags=[0] * 400_001), "LIMIT_EXCEEDED", "values"),
    "many entries": ({"entries": [{}] * 5001}, "LIMIT_EXCEEDED", "lore entries"),
    "a list": ([KEEPER], "INVALID_INPUT", "neither a character card nor a lorebook"),
    "no name": (v2(name=None), "INVALID_INPUT", "has no name"),
    "a key twice": (b'{"name": "A", "name": "B"}', "INVALID_INPUT", "more than once"),
    "an archive": (b"PK\x03\x04", "INVALID_INPUT", "CHARX"),
}


def lore_of(*entries, as_map=False):
    listed = {str(n): entry for n, entry in enumerate(entries)} if as_map else entries
    world, _, omissions = convert([written({"entries": listed})], [])
    return world["about"].get("lore", []), [it.what for it in omissions]


def refusal(document, ages=(40,)):
    with pytest.raises(LorelawError) as raised:
        world_of(document, ages)
    return raised.value


def test_a_card_becomes_a_world():
    world = world_of(v2(alternate_greetings=["{{random:Rain,Sun}} {sighs} {{// unseen}}![a](b.png)"], nickname="Oda"))
    oda, about = world["entities"]["Person"]["oda"], world["about"]
    assert (oda["name"], oda["age"], oda["gender"], oda["present"]) == ("Oda Marsh", 40, "female", True)
    assert [it["text"] for it in about["openings"].values()] == [
        '"Drink this, {Person.you.name}," says Oda.',
        "Rain ｛sighs｝",
    ]
    assert about["modes"]["story"]["patch"]["state"]["premise"] == "{Person.you.name} has been wrecked on Oda's rock."
    assert about["lore"][-1]["text"] == "{Person.you.name}: Thanks.\nOda: Hm."


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_world(form):
    assert world_of(FORMS[form]) == world_of(v2())


@pytest.mark.parametrize("fault", DAMAGED)
def test_a_bad_file_is_refused_with_its_cause(fault):
    document, code, words = DAMAGED[fault]
    error = refusal(document)
    assert (error.code, words in error.message) == (code, True), error.message


def test_a_name_is_enough():
    assert world_of({"name": "You"})["entities"]["Person"]["you_2"]["gender"] == "unstated"


def test_what_is_not_carried_over_is_listed():
    card = v2(personality={"a": 1}, assets=[{}], extensions={"world": "Coast", "fav": False}, first_mes="At {{time}}.")
    assert [it.what for it in convert([written(card)], [40]).omissions] == [
        "data.personality",
        "the linked lorebook `Coast`",
        "data.assets",
        "the macro {{time}}",
    ]


def test_both_kinds_of_lorebook_give_the_same_entries():
    in_a_card = {
        "keys": ["reef"],
        "secondary_keys": ["night"],
        "selective": True,
        "enabled": False,
        "content": "Sharp.",
    }
    in_a_card |= {"insertion_order": 7, "name": "Reef", "extensions": {"selectiveLogic": 2, "case_sensitive": True}}
    world_info = {"key": ["reef"], "keysecondary": "night", "selectiveLogic": 2, "disable": "true", "content": "Sharp."}
    world_info |= {"order": "7", "comment": "Reef", "caseSensitive": True, "depth": 4, "probability": 100, "uid": 3}
    entry = {"title": "Reef", "text": "Sharp.", "keys": ["reef"], "without_any": ["night"], "order": 7}
    assert (
        lore_of(in_a_card)
        == lore_of(world_info, as_map=True)
        == ([entry | {"case_sensitive": True, "disabled": True}], [])
    )


def test_patterns_decorators_and_unknown_settings():
    (first, second), omitted = lore_of(
        {"key": [r"/\b(reef|shoal)\b/i", "/(a+)+$/"], "content": "@@exclude_keys day\n@@depth 2\nSharp.", "sticky": 3},
        {"key": [], "constant": True, "content": "It rains."},
        {"key": ["nothing"], "content": None},
    )
    assert first == {"title": "reef", "keys": ["reef", "shoal"], "without_any": ["day"], "text": "Sharp."}
    assert second["always"]
    assert omitted == [
        "the key `/(a+)+$/` of entries[0]",
        "entries[2]",
        "sticky, in 1 of the lore entries",
        "@@depth, in 1 of the lore entries",
    ]


@pytest.mark.parametrize(
    ("fields", "path"),
    [
        *(({name: "She is 16."}, f"data.{name}") for name in (*KEEPER, "system_prompt", "creator_notes")),
        ({"tags": ["sea", "schoolgirl"]}, "data.tags[1]"),
        ({"alternate_greetings": ["I'm sixteen."]}, "data.alternate_greetings[0]"),
        ({"extensions": {"profile": {"age": 16}}}, "data.extensions.profile.age"),
        ({"personality": "She is {{random:16,17}}."}, "data.personality"),
        *(
            ({"character_book": {"entries": [entry]}}, "data.character_book.entries[0]")
            for entry in (
                {"keys": ["Oda"], "content": "Age: 16", "enabled": False},
                {"keys": ["age"], "content": "Age: 16"},
                {"keys": ["school"], "content": "She attends middle school."},
                {"keys": ["harbour"], "content": "The harbour knows that {{char}} is 16."},
            )
        ),
    ],
)
def test_a_minor_is_refused_wherever_the_card_says_so(fields, path):
    error = refusal(v2(**fields))
    assert (error.code, [detail.path for detail in error.details]) == ("ADULTS_ONLY", [path])


def test_lore_about_another_minor_is_left_out():
    book = {"entries": [{"keys": ["Pip"], "content": "Pip is 9 years old."}, {"keys": ["reef"], "content": "Sharp."}]}
    world, _, omissions = convert([written(v2(character_book=book))], [40])
    assert "Pip" not in str(world)
    assert world["about"]["lore"][-1]["title"] == "reef"
    assert [it.what for it in omissions] == ["data.character_book.entries[0] (Pip)"]


def test_lore_about_the_characters_child_does_not_refuse_the_card():
    book = {"entries": [{"keys": ["Tom"], "comment": "{{char}}'s son", "content": "Name: Tom\nAge: 6"}]}
    assert world_of(v2(character_book=book)) == world_of(v2())


def test_world_info_is_read_in_the_order_of_its_numbers():
    world = world_of({"entries": {"10": {"content": "Cafe\u0301"}, "9": {"content": "Inn"}}}, ages=())
    assert [it["text"] for it in world["about"]["lore"]] == ["Inn", "Caf\u00e9"]


def test_each_card_needs_an_adults_age():
    assert [refusal(v2(), ages).code for ages in ([], [17], ["old"], [30, 40], ["Bo=30"])] == [
        "INVALID_INPUT",
        "ADULTS_ONLY",
        *["INVALID_INPUT"] * 3,
    ]
    paths = [written(v2()), written({"name": "Bo"}, "bo.json")]
    with pytest.raises(LorelawError, match="give the age of Bo"):
        convert(paths, [40])
    for ages, ask in (([40, 50], None), ([50, "oda=40"], None), ([40], {"Bo": 50}.get)):
        people = convert(paths, ages, ask_age=ask).world["entities"]["Person"]
        assert (people["oda"]["age"], people["bo"]["age"]) == (40, 50)


AWKWARD = st.sampled_from(
    [*"\n\t :#'\"{}[]-|>,?%&*!\\\u2028\u00a0\ufeff雨😀a", "null", "1.10", "true", "---", "a" * 130]
)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(AWKWARD, max_size=8).map("".join).map(clean))
def test_the_yaml_reads_back_as_it_was(text):
    world = {"about": {"title": text, "tags": [text], "lore": [{"text": text, "keys": [text, "b"]}]}}
    assert files.parse(as_yaml(world), "world.yaml").value == world
