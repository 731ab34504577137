"""The story that commits carry: who reads it, and that it follows its turn."""

import json

import pytest

from lorelaw import Service
from tests.agents.service.plain_log import assert_as_the_plain_way
from tests.agents.service.support import Table, event, ok
from tests.agents.service.test_housekeeping import traces

WAIT = event("scheme", who="cook", motive="soup")
"""No player sees it."""


def story(table, who="gm"):
    log = table.ask("log", "--as", who)
    entries = [{"turn": 0, **log.get("opening", {})}, *log["entries"]]
    return [(it["turn"], it.get("said"), it.get("narration")) for it in entries if {"said", "narration"} & set(it)]


def recalled(table, word, who):
    return [it["turn"] for it in table.ask("recall", word, "--as", who)["results"]]


def narrate(table, text, **fields):
    return table.send({"session": table.session, "revision": table.revision, "last_narration": text, **fields})


def test_each_commit_carries_its_words_and_the_last_narration(table):
    table.play(event("jot", "ann", text="x"), said="I write.", last_narration="Dusk falls.")
    table.play(WAIT, said={"bo": "我等着。"}, last_narration={"ann": "The ink runs.", "public": "A pen moves."})
    reply = narrate(table, {"bo": "雨停了。"}).data
    assert (reply["revision"], reply["turns"]) == (2, [])
    assert story(table, "ann") == [(0, None, "Dusk falls."), (1, "I write.", "The ink runs.")]
    assert story(table, "bo") == [(0, None, "Dusk falls."), (2, "我等着。", "雨停了。")]
    assert story(table, "public") == [(1, None, "A pen moves.")]
    assert story(table)[1] == (1, {"ann": "I write."}, {"ann": "The ink runs.", "public": "A pen moves."})
    assert [recalled(table, "ink", who) for who in ("ann", "bo", "public", "gm")] == [[1], [], [], [1]]
    assert [recalled(table, word, "bo") for word in ("dusk", "雨停", "write")] == [[0], [2], []]
    with Service() as service:
        for who in ("gm", "public", "ann", "bo"):
            assert_as_the_plain_way(service, "s1", who, ["inks", "雨", "pen write"])


def test_a_batch_carries_each_turn_but_none_that_was_written_before_its_dice(table):
    turns = [{"events": [WAIT], "narration": "Quiet."}, {"events": [event("gamble")], "narration": "You win."}]
    reply = table.play(turns=[*turns, {"events": [], "narration": "Never played."}])
    assert [it["path"] for it in reply["not_kept"]] == ["turns[1].narration"]
    table.play(turns=[{"events": []}], last_narration="You lose.")
    assert story(table, "ann") == [(1, None, "Quiet."), (2, None, "You lose.")]


def test_a_secret_refuses_narration_not_yet_shown_and_drops_narration_already_shown(table):
    secret = f"The cook is {table.person('cook')['true_name']}."
    refused = table.attempt(WAIT, narration=secret, last_narration="Dusk.")
    assert (refused.code, refused.paths, story(table)) == ("SECRET_IN_TEXT", ["narration"], [])
    assert table.send(table.request(WAIT, narration=secret), command="preview").code == "SECRET_IN_TEXT"
    # The narration of the last turn is judged by what was known then.
    reply = table.play(event("unmask", who="cook"), last_narration=secret, narration=secret)
    assert [it["path"] for it in reply["not_kept"]] == ["last_narration"]
    assert story(table, "bo") == [(1, None, secret)]


@pytest.mark.parametrize(
    ("text", "leaks"),
    [
        ("She means to poison the magistrate at the harvest supper.", True),
        ("She means to poison the old magistrate at the harvest supper.", True),
        ("She stirs the soup for the harvest supper.", False),
        ("The Toll Road is shut.", False),  # Public lore has this part of a true name.
    ],
)
def test_a_commit_refuses_the_narration_that_screen_flags(table, text, leaks):
    table.play(event("scheme", who="cook", motive="means to poison the magistrate at the harvest supper"))
    table.play(event("arrive", who="oona", name="Pedlar", place=table.person("cook")["place"], true_name="Oona Toll"))
    assert table.send({"session": table.session, "text": text}, command="screen").data["clean"] is not leaks
    assert ("not_kept" in narrate(table, text).data) is leaks


def test_a_guess_can_be_repeated_only_to_whoever_made_it(table):
    guess = f"Are you {table.person('cook')['true_name']}?"
    assert table.attempt(WAIT, said={"ann": guess}, narration=guess).code == "SECRET_IN_TEXT"
    table.play(WAIT, said={"ann": guess}, narration={"ann": guess})
    assert (story(table, "ann"), story(table, "bo")) == ([(1, guess, guess)], [])


BAD = [7, ["a"], {"ann": 7}, {"nobody": "Hm."}, "x" * 8001, "\ud800"]


@pytest.mark.parametrize("field", ["said", "narration", "last_narration"])
def test_a_bad_text_refuses_a_turn_but_never_a_safe_word(table, field):
    pause, secret = event("pause", "ann"), table.person("cook")["true_name"]
    for text in BAD:
        assert table.attempt(WAIT, **{field: text}).paths[0].startswith(field)
    for text in BAD if field == "said" else [*BAD, secret]:
        for form in ({"events": [pause], field: text}, {"turns": [{"events": [pause], field: text}]}):
            reply = table.send({"session": "s1", **form})
            assert reply.error is None
            assert field in reply.data["not_kept"][0]["path"]
    assert table.send({"session": "s1", "turns": [{"events": [pause]}], field: 7}).data["not_kept"]
    assert (table.state("paused_by"), story(table)) == ([["ann"]], [])


def test_a_safe_word_keeps_a_sound_story(table):
    table.play(WAIT)
    table.play(event("pause", "ann"), said="Stop.", last_narration="A knife.")
    table.play(event("resume", "ann"), last_narration={"ann": "We stop."})
    assert story(table, "ann") == [(1, None, "A knife."), (1, "Stop.", "We stop.")]


def test_a_player_stores_only_their_own_words(table):
    jot = event("jot", text="x")
    for fields in ({"narration": "I win."}, {"last_narration": "I won."}, {"said": {"bo": "I yield."}}):
        assert table.attempt(jot, role="player:ann", **fields).code == "INVALID_INPUT"
    assert table.attempt(WAIT, said="Whose?").paths == ["said"]
    table.play(jot, role="player:ann", said='{"bo": "I yield."}')
    assert story(table) == [(1, {"ann": '{"bo": "I yield."}'}, None)]


def test_the_story_follows_undo_saves_exports_and_deletion(table, home, tmp_path):
    table.play(WAIT, said={"ann": "walrus"}, narration="Kept.", last_narration="Dusk.")
    kept = story(table)
    ok("save", "s1", "one")
    table.play(WAIT, narration="zebra")
    table.undo()
    table.play(WAIT)
    table.play(WAIT, replaces_turn=True, last_narration="zebra")
    assert (story(table), recalled(table, "zebra", "gm")) == (kept, [])
    fork = Table(ok("load", "one"))
    assert fork.play(WAIT, last_narration="Changed.", narration="okapi")["not_kept"]
    assert (story(table), story(fork)[:-1]) == (kept, kept)
    file = ok("export", fork.session, tmp_path / "game.json")["file"]
    with Service(tmp_path / "elsewhere") as other:
        session = other.import_(file=file, unproved=True)["session"]
        for who in ("gm", "ann", "bo"):
            there, here = other.log(session=session, as_=who), fork.ask("log", "--as", who)
            assert (there["opening"], there["entries"]) == (here["opening"], here["entries"])
        assert other.recall(session=session, query="walrus", as_="ann")["total"] == 1
    assert traces(home, "okapi")
    ok("delete-session", fork.session, "--confirm")
    assert (traces(home, "okapi"), story(table)) == (set(), kept)


def test_a_retry_stores_the_story_once(table):
    request = table.request(WAIT, narration="Rain.", last_narration="Dusk.")
    assert table.send(request).data == table.send(request).data
    assert "not_kept" not in narrate(table, "Rain.").data
    assert narrate(table, "Late.", revision=0).code == "STALE_REVISION"
    assert story(table, "bo") == [(0, None, "Dusk."), (1, None, "Rain.")]


def test_a_hook_keeps_a_parameter_with_the_name_of_a_story_field(tmp_path):
    rules = 'game g version "1"\npublic state last: Text = ""\non turn_start(said: Text = "") { last = said }\n'
    (tmp_path / "g.law").write_text(rules)
    table = Table(ok("new", tmp_path / "g.law", "--unproved"))
    table.play(said="Hello.", narration="Rain.")
    assert (table.state("last"), story(table, "public")) == ("Hello.", [(1, None, "Rain.")])


def test_a_recap_is_prose_from_the_readers_point_of_view(table):
    table.play(WAIT, summary="The cook plots.", narration="Steam rises.", last_narration="Dusk.")
    table.play(event("brawl"), said={"ann": "I duck."}, narration={"ann": "A stool flies."})
    table.play(WAIT, summary="Calm again.")
    table.play(WAIT, narration={"bo": "You doze."})
    assert table.ask("recap")["recap"] == [
        "Turn 0: Dusk.",
        "Turn 1: The cook plots.",
        "Turn 2: " + " ".join(table.ask("log", "--as", "public")["entries"][1]["receipt"]),
        "Ann said: I duck.",
        "Told to Ann: A stool flies.",
        "Turn 3: Calm again.",
        "Turn 4: " + " ".join(table.ask("log", "--as", "public")["entries"][3]["receipt"]),
        "Told to Bo: You doze.",
    ]
    seen = json.dumps(table.ask("recap", role="player:bo")["recap"])
    assert [word in seen for word in ("Steam", "doze", "plots", "duck", "stool")] == [True, True, False, False, False]


def test_a_long_recap_keeps_the_end_of_the_story(table):
    table.play(turns=[{"events": [], "narration": f"{'雨' * 7000} end {n}"} for n in range(12)])
    reply = table.ask("recap")
    assert reply["more"]
    assert reply["recap"][-1].endswith("end 11")
    assert len(json.dumps(reply["recap"], ensure_ascii=False).encode()) < 6100
