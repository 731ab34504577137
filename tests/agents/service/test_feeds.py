"""`log` and `recall` read stored projections, and give what the plain way gives."""

import itertools
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from lorelaw import Service
from lorelaw.agents.service.secrets.text_match import Query, _likeness
from lorelaw.agents.service.sessions import feeds
from tests.agents.service.plain_log import assert_as_the_plain_way
from tests.agents.service.support import INN, event

WORDS = [
    "mill",
    "miller",
    "Bridge",
    "bridges",
    "café",
    "NOT",
    'a"b*',
    "沈白荷",
    "磨坊桥下见面",
    "白荷的信",
    "x" * 8100,
    "ｍｉｌｌ",
]
QUERIES = [
    "mill",
    "brigde cafe",
    "白荷",
    "桥下 miller",
    "沈荷",
    "not",
    '"*',
    "xxx",
    "ann taproom",
    "poison",
    "undo taken",
]
_ids = itertools.count()


@pytest.fixture
def service(table):
    with Service() as service:
        yield service


def send(service, session, command="commit", **fields):
    revision = service.status(session=session)["revision"]
    return service.call(command, {"session": session, "request_id": f"q{next(_ids)}", "revision": revision, **fields})


def play_at_random(service, session, chance, turns):
    for _ in range(turns):
        text, who, name = " ".join(chance.sample(WORDS[:10], 2)), chance.choice(["ann", "bo"]), f"n{next(_ids)}"
        sent = chance.choice(
            [
                event("write", what=name, text=text, to=[who]),
                event("whisper", to=who, text=text),
                event("jot", who, text=text),
                event("scheme", who="cook", motive=f"poison {name}"),
                event("arrive", who=name, name="Guest", place="cellar", is_player=chance.random() < 0.3),
                event("walk", who=who, into=chance.choice(["cellar", "taproom"])),
                event("draw_line", who, words=text),
            ]
        )
        summary = {} if sent["event"] == "draw_line" else {"summary": chance.choice(WORDS)}
        send(service, session, events=[sent], **summary)


def test_through_undo_saves_forks_migrations_and_imports(service, tmp_path, monkeypatch):
    monkeypatch.setattr("lorelaw.agents.service.commands.view.PAGE", 7)
    chance, rules = random.Random(1), shutil.copytree(INN, tmp_path / "inn")
    play_at_random(service, "s1", chance, 12)
    service.save(session="s1", slot="a")
    send(service, "s1", events=[event("arrive", who="cy", name="Cy", place="taproom", is_player=True)])
    play_at_random(service, "s1", chance, 8)
    send(service, "s1", "undo")
    send(service, "s1", events=[event("unmask", who="cook")], replaces_turn=True)
    fork = service.load(slot="a")["session"]
    play_at_random(service, fork, chance, 6)
    (rules / "game.law").write_text((INN / "game.law").read_text() + "\npublic state rain: Bool = false\n")
    assert service.migrate(session="s1", game=str(rules))["migrated"]
    play_at_random(service, "s1", chance, 6)
    copy = service.import_(file=service.export(session="s1")["file"], unproved=True)["session"]
    play_at_random(service, copy, chance, 3)
    for session, who in [*itertools.product(["s1", fork, copy], ["gm", "ann"]), (fork, "public"), (copy, "cy")]:
        assert_as_the_plain_way(service, session, who, QUERIES)
    # These are not stored until they are read, and the first search finds them only partly stored.
    for who, language in (("cook", "en"), ("bo", "zh")):
        service.log(session="s1", as_=who, language=language)
        first = service.recall(session="s1", as_=who, language=language, query="mill 白荷")
        assert first == service.recall(session="s1", as_=who, language=language, query="mill 白荷")
        assert_as_the_plain_way(service, "s1", who, QUERIES, language)


def test_a_word_too_long_for_the_index_is_still_found(service):
    send(service, "s1", events=[], summary="桥" * 9000 + "清荷")
    assert service.recall(session="s1", query="桥清荷")["total"] == 1
    assert_as_the_plain_way(service, "s1", "gm", ["桥清荷", "¶"])


def test_nothing_hidden_undone_or_in_another_session_can_be_found(service):
    service.save(session="s1", slot="a")
    send(service, "s1", events=[event("whisper", to="bo", text="walrus 海象")], summary="narwhal")
    send(service, "s1", events=[event("whisper", to="ann", text="penguin")])
    fork = service.load(slot="a")["session"]
    ann, bo = (service.acting_as(f"player:{who}") for who in ("ann", "bo"))
    assert ann.recall(session="s1", query="penguin")["total"] == bo.recall(session="s1", query="海象")["total"] == 1
    assert ann.recall(session=fork, query="penguin")["total"] == 0
    send(service, "s1", "undo")
    for query in ("walrus", "walrsu", "海象", "narwhal", "penguin"):
        assert ann.recall(session="s1", query=query) == ann.recall(session="s1", query="zzzz")


def test_reading_computes_nothing_for_those_who_play_and_only_once_for_others(service, monkeypatch):
    play_at_random(service, "s1", random.Random(2), 5)
    copy = service.import_(file=service.export(session="s1")["file"], unproved=True)["session"]
    expected = service.log(session="s1", as_="cook")
    monkeypatch.delattr(feeds, "project")
    for session, who in itertools.product(["s1", copy], ["gm", "public", "ann", "bo"]):
        assert service.log(session=session, as_=who)["entries"]
    assert service.log(session="s1", as_="cook") == expected


def test_a_damaged_index_refuses_no_safe_word(table, home):
    table.play(event("jot", "ann", text="Mill."))
    with closing(sqlite3.connect(home / "lorelaw.db")) as db, db:
        db.execute("UPDATE search_data SET block = x'ffffffffffffffffffff'")
    table.play(event("pause", "ann"))
    assert table.ask("log", "--as", "ann")["entries"][-1]["did"] == [event("pause", "ann")]


def test_the_quick_filter_passes_every_word_that_matches():
    chance = random.Random(3)
    for letters in ("abcd", "清荷桥下"):
        vocabulary = {"".join(chance.choices(letters, k=chance.randint(1, 9))) for _ in range(150)}
        for wanted in sorted(vocabulary)[::8]:
            expected = {word: score for word in vocabulary if (score := _likeness(wanted, word))}
            assert Query(wanted).matches(vocabulary) == [expected]
