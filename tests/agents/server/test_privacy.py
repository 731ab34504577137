"""Two tables play the same game, but only one has private turns and messages. No outsider can tell them apart."""

import pytest

from lorelaw.agents.server import commands, publishing, routes
from lorelaw.agents.server.numbering import Numbering
from tests.agents.server.support import eventually

QUESTIONS = [
    *((name, {}) for name in commands.SERVED),
    *((name, {}) for name in ("table", "history", "page")),
    *(("context", fields) for fields in ({"depth": "full"}, {"lean": True}, {"language": "zh"})),
    *((name, {"since": since}) for name in ("context", "log") for since in (0, 1, 2, 3, 4, 50)),
    ("recap", {"language": "zh"}),
    ("status", {"depth": "debug"}),
    ("recall", {"query": "shout clock"}),
    ("lookup", {"query": "ann"}),
]


def outsiders_bytes(site, *, private):
    """Whatever Cy and the spectator are sent while a game is played."""
    table, heard = site.table(), []

    def in_private():
        if private:
            table.play("ann", "whisper", to="bob", words=f"under the clock {len(heard)}")
            table.ok("ann", "say", text="I mean to betray Cy", to="gm")
            table.ok("gm", "say", text="Bob, you hear a click", to="bob")

    def ask(seat, name, **fields):
        text = table.send(seat, name, **fields).text
        heard.append((seat, name, text.replace(table.id, "T").replace(f'"{table.data["session"]}"', '"S"')))

    def ask_everything():
        for seat in ("cy", "public"):
            for name, fields in QUESTIONS:
                ask(seat, name, **fields)

    shout = {"events": [{"event": "shout"}]}
    in_private()
    ask("cy", "commit", request_id="r1", revision=0, **shout)
    in_private()
    ask("cy", "commit", request_id="r1", revision=0, **shout)  # a retry
    ask("cy", "commit", request_id="r2", revision=0, **shout)  # stale
    ask("cy", "commit", request_id="r2", revision=1, since=1, **shout)
    table.ok("gm", "save")
    ask("cy", "commit", request_id="r1", revision=2, events=[{"event": "promise"}])  # a conflict
    for _ in range(2):
        ask("cy", "commit", request_id="b", events=[{"event": "add_boundary", "words": "no spiders"}])
        in_private()
    ask("cy", "commit", request_id="r3", revision=5, lean=True, **shout)  # a guess at the true revision
    in_private()
    ask_everything()
    table.play("gm", "rain")
    table.ok("gm", "undo", request_id="u", revision=table.ok("gm", "status")["revision"])
    in_private()
    table.play("bob", "shout")
    ask_everything()
    return heard


def test_private_turns_and_messages_leave_no_trace(site):
    quiet, busy = (outsiders_bytes(site, private=it) for it in (False, True))
    for without, with_ in zip(quiet, busy, strict=True):
        assert without == with_
    assert [it[2] for it in busy[:5] if '"ok":true' in it[2]] == [busy[0][2], busy[1][2], busy[3][2]]
    assert {"page", "table", "history"} <= routes.ACTIONS.keys()


def test_a_stream_sends_nothing_for_a_private_turn(site):
    table = site.table()
    with table.stream("cy") as outsider, table.stream("public") as spectator, table.stream("bob") as listener:
        firsts = [next(it) for it in (outsider, spectator, listener)]
        assert [(it["id"], it["event"], it["data"]["as"]) for it in firsts] == [
            (0, "view", who) for who in ("cy", "public", "bob")
        ]
        table.play("ann", "whisper", to="bob", words="under the clock")
        table.play("ann", "shout")
        whisper, shout = next(listener), next(listener)
        assert (whisper["id"], whisper["data"]["changes"][0]["to"]) == (1, "under the clock")
        assert (shout["id"], shout["data"]["turn"], shout["data"]["revision"]) == (2, 2, 2)
        for shout in (next(outsider), next(spectator)):
            assert (shout["id"], shout["data"]["turn"], shout["data"]["revision"]) == (1, 1, 1)


def test_a_load_renumbers_the_turns_that_a_seat_saw(site):
    table = site.table()
    table.play("ann", "whisper", to="bob", words="under the clock")
    table.play("ann", "shout")
    table.ok("gm", "save", slot="two")
    table.play("ann", "whisper", to="bob", words="by the gate")
    asked = table.ok("ann", "propose", what="load", slot="two")["proposal"]["id"]
    for seat in ("bob", "cy"):
        table.ok(seat, "vote", proposal=asked, agree=True)
    eventually(lambda: not table.ok("cy", "table")["proposal"])
    assert table.events("cy", "change")[-1]["data"]["receipt"] == ["A save of this game was loaded, at turn 1."]
    table.play("ann", "shout")
    assert [(it["turn"], it["revision"]) for it in (table.ok(seat, "status") for seat in ("cy", "gm"))] == [
        (2, 3),
        (3, 5),
    ]


def test_narration_reaches_only_its_reader(site):
    table = site.table()
    revision = table.play("gm", "rain")["revision"]
    table.ok("gm", "commit", revision=revision, last_narration={"ann": "You alone see the lightning."})
    turn = {"events": [], "narration": {"bob": "A cold draught."}}
    table.ok("gm", "commit", request_id="n", revision=revision, **turn)
    assert [it["data"]["text"] for it in table.events("ann", "narration")] == ["You alone see the lightning."]
    assert table.events("bob")[-1]["data"]["narration"] == "A cold draught."
    assert [it["event"] for it in table.events("cy")] == ["change"]


def test_events_from_a_commits_memory_are_those_that_the_stored_feeds_give(site, monkeypatch):
    def played():
        table = site.table()
        table.play("ann", "whisper", to="bob", words="hush")
        turns = [{"events": [{"event": "rain"}], "narration": {"ann": "Wet."}}, {"events": [], "narration": "Still."}]
        table.ok("gm", "commit", request_id="a", revision=1, turns=turns)
        table.ok("cy", "commit", request_id="b", events=[{"event": "shout"}], said="Hey!")
        return {seat: table.events(seat) for seat in table.tokens}

    quickly = played()
    monkeypatch.setattr(publishing, "_remembered", lambda *_: None)
    assert quickly == played()
    assert quickly["cy"][-1]["data"]["said"] == "Hey!"


def test_an_opening_goes_only_to_those_who_see_what_it_quotes(site):
    for opening, readers in (("shared", ["ann", "bob", "cy", "public"]), ("quoted", ["ann"]), ("written_out", ["ann"])):
        table = site.table(world="scenes", opening=opening)
        assert [seat for seat in table.tokens if seat != "gm" and table.events(seat, "narration")] == readers


def test_the_ids_for_new_entities_do_not_count_turns(site):
    """Tables at the same turn would otherwise get the same ids."""
    clients = [site.parts.tables.client(site.parts.tables.current(site.table(seed=it).id)) for it in (1, 2)]
    first, second = (client.spare_ids() for client in clients)
    assert len({*first, *second}) == 8
    assert clients[0].spare_ids() == first


def test_the_game_master_cannot_say_a_secret_to_the_table(site):
    table = site.table()
    assert table.error("gm", "say", text="Ann wants to find the silver astrolabe.")["code"] == "SECRET_IN_TEXT"
    assert table.ok("gm", "say", text="You must find the silver astrolabe.", to="ann") == {"to": ["ann"]}
    assert table.error("ann", "say", text="Psst", to="bob")["code"] == "FORBIDDEN"


@pytest.mark.parametrize("hidden", [[], [1], [2, 3, 7], [1, 2, 3, 4, 5, 6, 7, 8]])
def test_a_numbering_agrees_with_counting(hidden):
    numbering, seen = Numbering().hiding(hidden), [it for it in range(9) if it not in hidden]
    assert [numbering.own(it) for it in range(9)] == [sum(0 < each <= it for each in seen) for it in range(9)]
    assert [numbering.original(own, 8) for own in range(len(seen) + 1)] == [*seen, 9]
