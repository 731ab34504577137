"""A scripted model as game master."""

import threading

import pytest

from lorelaw.agents.host.llm_client import Endpoint
from tests.agents.server.support import eventually, serving
from tests.agents.support import hang, raw, streamed, turn

RAIN, PROMISE = {"event": "rain"}, {"event": "promise", "as": "ann"}


@pytest.fixture
def start(tmp_path, server):
    return lambda: serving(tmp_path, endpoint=Endpoint(server.url, "scripted", None, 30, 500), recovery=0.05)


def idle(table):
    eventually(lambda: not table.site.parts.tables.current(table.id).jobs)


def told(table, seat):
    return [it["data"]["text"] for it in table.events(seat, "narration") if "part" not in it["data"]]


def test_each_seat_that_saw_a_turn_gets_its_own_narration(start, server):
    server.settles(turn(RAIN))
    server.narrates(streamed("Rain finds you. ", "It is cold."), "Bob hears rain.", "Cy hears rain.")
    server.narrates("You whisper.", "Ann whispers to you.")
    with start() as site:
        table = site.table(game_master="model")
        for _ in range(2):
            assert table.ok("ann", "say", text="I dance for rain", request_id="a") == {"to": ["gm"]}
        idle(table)
        table.play("ann", "whisper", to="bob", words="under the clock")
        idle(table)
        assert told(table, "ann") == ["Rain finds you. It is cold.", "You whisper."]
        assert table.events("ann", "narration")[0]["data"]["part"] == 0
        assert told(table, "bob") == ["Bob hears rain.", "Ann whispers to you."]
        assert {it["event"] for it in table.events("cy")} == {"change", "narration"}
        assert told(table, "cy") == ["Cy hears rain."]
        assert "dance" not in table.send("bob", "history").text
    assert len(server.requests["settlement"]) == 1


def test_only_the_player_can_agree_to_an_event(start, server):
    server.settles(turn(PROMISE), turn({"event": "add_boundary", "as": "ann", "words": "rats"}))
    with start() as site:
        table = site.table(game_master="model")
        table.ok("ann", "say", text="I give my word")
        question = eventually(lambda: table.ok("ann", "table")["question"])
        assert (question["event"], table.ok("bob", "table")["question"]) == (PROMISE, None)
        assert table.error("bob", "answer", question=question["id"], agree=True)["code"] == "REFUSED"
        assert table.ok("gm", "status")["turn"] == 0
        table.ok("ann", "answer", question=question["id"], agree=True)
        table.ok("ann", "say", text="I would rather not meet any rodents")
        idle(table)
        assert table.events("ann", "offer")[0]["data"]["event"]["words"] == "rats"
        assert table.ok("gm", "status")["revision"] == 1


def test_a_pause_or_a_failure_ends_the_turn_and_loses_no_words(start, server):
    server.settles(hang, raw(b'{"error": {"message": "no such model"}}', 404), turn(RAIN))
    with start() as site:
        table = site.table(game_master="model")
        table.ok("ann", "say", text="I dance for rain")
        eventually(lambda: server.requests["settlement"])
        table.ok("bob", "pause")
        idle(table)
        table.ok("bob", "resume")
        for turns in (0, 1):
            assert table.ok("ann", "table")["failed"]
            table.ok("ann", "wait")
            idle(table)
            assert table.ok("gm", "status")["turn"] == turns
        assert not table.ok("ann", "table")["failed"]
        assert server.url not in table.send("ann", "history").text
        assert table.ok("ann", "log")["entries"][-1]["said"] == "I dance for rain"


def test_a_restart_in_the_middle_of_a_turn_plays_it_once(start, server):
    narrating = threading.Event()
    server.settles(turn(RAIN))
    server.narrates(lambda handler: (narrating.set(), hang(handler)), "Rain at last.")
    with start() as site:
        table = site.table(game_master="model")
        table.ok("ann", "say", text="I dance for rain")
        assert narrating.wait(20)
    with start() as site:
        table = table.at(site)
        idle(table)
        assert (told(table, "ann"), table.ok("gm", "status")["turn"]) == (["Rain at last."], 1)
    assert len(server.requests["settlement"]) == 1
