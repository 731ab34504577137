"""What happens at a table: double taps, pauses, going back, bots and menus."""

from concurrent.futures import ThreadPoolExecutor

from lorelaw import Service
from tests.agents.server.support import eventually, serving

SHOUT = {"events": [{"event": "shout"}]}


def shouts(table):
    return {name: it["shouts"] for name, it in table.ok("public", "view")["view"]["entities"]["Person"].items()}


def agree(table, proposer, *others, **what):
    asked = table.ok(proposer, "propose", **what)["proposal"]["id"]
    for seat in others:
        table.ok(seat, "vote", proposal=asked, agree=True)
    eventually(lambda: not table.ok("public", "table")["proposal"])


def test_double_taps_act_once_and_simultaneous_moves_all_count(tmp_path):
    with serving(tmp_path) as first, serving(tmp_path) as second, ThreadPoolExecutor(12) as clients:
        table = first.table(game_master="nobody")
        requests = [("commit", SHOUT), ("say", {"text": "Hello"}), ("choose", {"choice": "shout"})]
        sent = [
            clients.submit(table.at(site).ok, seat, name, request_id=name, **fields)
            for name, fields in requests
            for seat in ("ann", "bob", "cy")
            for site in (first, second)
        ]
        replies = [it.result() for it in sent]
        assert replies[::2] == replies[1::2]
        assert shouts(table) == {"ann": 2, "bob": 2, "cy": 2}
        assert sorted(it["event"] for it in table.events("public")) == ["change"] * 6 + ["message"] * 3


def test_a_stale_move_is_refused_with_the_seats_context(site):
    table = site.table()
    table.play("bob", "shout")
    error = table.error("ann", "commit", request_id="a", revision=0, **SHOUT)
    assert (error["code"], error["revision"], error["context"]["revision"]) == ("STALE_REVISION", 1, 1)
    assert table.error("ann", "choose", choice="shout", revision=0)["code"] == "STALE_REVISION"


def test_a_game_with_no_pause_is_paused_by_its_table(site):
    table = site.table("tall_catch", game_master="nobody")
    first, second, _ = table.data["seats"]
    assert table.ok(first, "say", text="暂停")["safe_word"] == "pause"
    assert table.events(second, "table")[-1]["data"]["paused_by"] == [first]
    begin = {"request_id": "a", "events": [{"event": "begin"}]}
    assert table.error(second, "commit", **begin)["code"] == "PAUSED"
    assert table.error(second, "choose", choice="begin")["code"] == "PAUSED"
    assert table.ok(second, "resume")["paused"]
    assert not table.ok(first, "resume")["paused"]
    assert table.ok(second, "commit", **begin)["turn"] == 1


def test_a_turn_is_taken_back_only_when_every_other_person_agrees(site):
    table = site.table()
    table.play("ann", "shout")
    assert table.error("ann", "undo", request_id="u", revision=1)["code"] == "FORBIDDEN"
    assert table.error("gm", "undo", request_id="u", revision=1)["code"] == "FORBIDDEN"
    asked = table.ok("ann", "propose")["proposal"]["id"]
    assert table.error("gm", "vote", proposal=asked, agree=True)["code"] == "FORBIDDEN"
    assert table.ok("bob", "vote", proposal=asked, agree=True)["proposal"]["waiting"] == ["cy"]
    assert table.ok("cy", "vote", proposal=asked, agree=False)["proposal"] is None
    asked = table.ok("ann", "propose")["proposal"]["id"]
    table.play("bob", "shout")
    assert table.error("cy", "vote", proposal=asked, agree=True)["code"] == "REFUSED"
    assert shouts(table) == {"ann": 1, "bob": 1, "cy": 0}
    table.ok("cy", "pause")
    agree(table, "bob", "ann", "cy")
    assert shouts(table) == {"ann": 1, "bob": 0, "cy": 0}
    assert table.ok("ann", "table")["paused_by"] == ["cy"]
    assert table.events("cy", "view")[-1]["data"]["view"] == table.ok("cy", "view")["view"]


def test_a_load_moves_the_table_and_keeps_its_pauses(site):
    table = site.table()
    table.play("gm", "rain")
    table.ok("gm", "save", slot="dawn")
    table.play("gm", "rain")
    table.ok("bob", "pause")
    first, retry = (table.ok("gm", "load", slot="DAWN", request_id="l") for _ in range(2))
    assert (first["turn"], first["revision"], first["session"]) == (1, 4, table.data["session"])
    assert retry == first
    assert table.ok("ann", "view")["view"]["state"] == {"paused_by": [["bob"]], "limit": "", "weather": 1}
    table.play("ann", "shout")
    assert table.error("gm", "load", slot="dawn")["code"] == "FORBIDDEN"
    agree(table, "gm", "ann", "bob", "cy", what="load", slot="dawn")
    assert shouts(table)["ann"] == 0
    assert table.ok("gm", "replay")["matches"]
    with Service(site.parts.tables.sessions.home) as service:
        copy = service.import_(file=service.export(session=table.data["session"])["file"], unproved=True)
        assert service.view(session=copy["session"])["view"] == table.ok("gm", "view")["view"]


def test_bots_answer_only_what_they_saw_and_wait_while_play_is_paused(site):
    table = site.table(bots=["cy"], game_master="nobody")
    settled = lambda: not site.parts.tables.current(table.id).has_work  # noqa: E731
    table.play("ann", "whisper", to="bob", words="hush")
    eventually(settled)
    assert shouts(table)["cy"] == 0
    table.ok("bob", "pause")
    table.play("ann", "shout")
    eventually(settled)
    assert shouts(table)["cy"] == 0
    table.ok("bob", "resume")
    eventually(lambda: shouts(table)["cy"] == 1 and settled())
    agree(table, "ann", "bob")
    assert shouts(table) == {"ann": 0, "bob": 0, "cy": 0}


def test_bots_play_a_whole_game(site):
    table = site.table("thin_air", game_master="nobody")
    assert all(table.events(seat, "narration") for seat in table.tokens)
    site.ok(f"{table.path}/seating", {"bots": list(table.data["seats"])})
    eventually(lambda: not site.parts.tables.current(table.id).has_work, 60)
    state = table.ok("public", "view")["view"]["state"]
    assert 3 in (state["pitched"], state["lost"]) or state["refusals"] == 5
    for seat in ("osk", "public"):
        log, sent = table.ok(seat, "log")["entries"], table.events(seat, "change")
        assert [{key: it for key, it in each["data"].items() if key != "revision"} for each in sent][-len(log) :] == log


def test_another_process_finishes_what_a_dead_one_had_leased(tmp_path):
    with serving(tmp_path, recovery=0.02) as site:
        table, store = site.table(), site.parts.tables.sessions.database
        table.play("ann", "shout")
        with store.write(["any"]) as writer:
            assert writer.lease(f"table {table.id}", "a dead process", 3600)
        asked = table.ok("ann", "propose")["proposal"]["id"]
        for seat in ("bob", "cy"):
            table.ok(seat, "vote", proposal=asked, agree=True)
        assert shouts(table)["ann"] == 1
    with serving(tmp_path, recovery=0.02) as site:
        with site.parts.tables.sessions.database.write(["any"]) as writer:
            writer.lease(f"table {table.id}", "a dead process", 0.05)
        eventually(lambda: shouts(table.at(site))["ann"] == 0)


def test_a_session_that_is_named_at_the_start_can_be_seated(tmp_path):
    with serving(tmp_path) as site:
        played = site.table()
        played.play("ann", "whisper", to="bob", words="hush")
        played.play("ann", "shout")
        file = site.parts.tables.service.export(session=played.data["session"])["file"]
    with Service(tmp_path / "other") as service:
        session = service.import_(file=file, unproved=True)["session"]
    with serving(tmp_path / "other", games={session: session}) as site:
        table = site.table(session)
        assert [it["data"]["turn"] for it in table.events("bob", "change")][:2] == [1, 2]
        assert table.play("cy", "shout")["turn"] == 2
