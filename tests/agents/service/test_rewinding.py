"""Undo, saves and loading: the story goes back, and what players said outside it does not."""

import pytest

from tests.agents.service.support import Table, event, lorelaw, ok

PAY = event("pay", who="cook", amount=3)
PAUSE = event("pause", "ann")
NEWCOMER = event("arrive", who="cy", name="Cy", place="taproom", is_player=True)


@pytest.fixture(params=["undo", "load", "replace"])
def rewind(request, table):
    """Takes back the one turn played after this fixture, in each of three ways, and gives the answer and the table."""
    table.ask("save", "start")

    def go():
        if request.param != "load":
            return table.undo() if request.param == "undo" else table.attempt(replaces_turn=True), table
        reply = lorelaw("load", "start")
        return reply, Table(reply.data) if reply.data else table

    return go


def lines(table):
    return {line["words"]: line["lifted"] for line in table.view()["entities"].get("Boundary", {}).values()}


def test_undo_restores_the_state_and_the_revision_only_grows(table):
    before = table.view()
    table.play(PAY, NEWCOMER, event("gamble"), minutes=300)
    data = table.undo().data
    assert (data["revision"], data["turn"], data["took_back"]["turn"]) == (2, 0, 1)
    assert table.view() == before
    assert table.ask("log")["entries"] == []


def test_undo_is_safe_to_retry_and_needs_the_current_revision(table):
    table.play(PAY)
    table.play(PAY)
    assert table.undo(revision=1).code == "STALE_REVISION"
    assert table.undo(request_id="u", revision=2) == table.undo(request_id="u", revision=2)
    assert table.undo(request_id="u").code == "IDEMPOTENCY_CONFLICT"
    assert table.person("cook")["coins"] == 7


def test_a_pause_is_no_turn_to_undo(table):
    table.play(PAUSE)
    reply = table.undo()
    assert (reply.status, reply.code) == (1, "NOT_FOUND")
    assert table.state("paused_by") == [["ann"]]


def test_undo_goes_back_past_snapshots(table):
    for _ in range(3):
        table.play(turns=[{"events": []}] * 12)
    for clock in range(35, 29, -1):
        table.undo()
        assert table.state("clock") == clock
    assert table.ask("replay")["matches"]


def test_replacing_a_turn_is_all_or_nothing(table):
    table.play(PAY)
    assert table.attempt({**PAY, "amount": 11}, replaces_turn=1).code == "NO_MONEY"
    assert table.attempt(PAY, replaces_turn=5).code == "INVALID_INPUT"
    assert table.person("cook")["coins"] == 7
    assert table.play({**PAY, "amount": 10}, replaces_turn=1)["turn"] == 1
    assert table.person("cook")["coins"] == 0


def test_replacing_a_turn_never_takes_back_a_repair_instead(table):
    table.play(PAY)
    table.play(event("mask_again", who="cook"), role="admin", reason="A slip.")
    assert {table.attempt(PAY, replaces_turn=turn).code for turn in (1, True)} == {"FORBIDDEN"}


def test_the_id_of_a_save_belongs_to_its_session(table):
    for each in (table, Table.new()):
        assert each.ask("save", "--request-id", "r1")["session"] == each.session
        each.play(request_id="r1")


@pytest.mark.parametrize("slot", ["👨\u200d👩\u200d👧", "\u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645"])
def test_a_slot_name_may_hold_joiners(table, slot):
    table.ask("save", slot)
    assert ok("load", slot)["forked_from"] == table.session


def test_a_pause_outlives_a_rewind(table, rewind):
    table.play(PAY)
    table.play(PAUSE)
    reply, table = rewind()
    assert reply.data["reapplied"] == [PAUSE]
    assert (table.person("cook")["coins"], table.state("paused_by")) == (10, [["ann"]])
    assert table.ask("replay")["matches"]


def test_meta_events_come_back_in_their_order(table, rewind):
    table.play(PAY)
    for sent in (PAUSE, event("pause", "bo"), event("resume", "ann")):
        table.play(sent)
    assert rewind()[1].state("paused_by") == [["bo"]]


def test_one_that_names_a_vanished_entity_or_is_now_refused_is_skipped_and_reported(table, rewind):
    table.play(NEWCOMER, event("brawl"))
    table.play(event("shun", "ann", other="cy"))
    table.play(event("cool_down"), event("resume", "cy"), event("resume", "bo"))
    reply, _ = rewind()
    assert [(it["event"]["event"], it["code"]) for it in reply.data["skipped"]] == [
        ("shun", "NOT_FOUND"),
        ("cool_down", "ALREADY_CALM"),
        ("resume", "NOT_FOUND"),
    ]
    assert reply.data["reapplied"] == [event("resume", "bo")]


def test_a_rewind_that_would_remove_whoever_paused_is_refused(table, rewind):
    table.play(NEWCOMER)
    table.play(event("pause", "cy"))
    reply, table = rewind()
    assert (reply.status, reply.code) == (1, "FORBIDDEN")
    assert table.state("paused_by") == [["cy"]]
    assert len(ok("sessions")["sessions"]) == 1


def test_a_lift_never_lands_on_another_boundary(table):
    table.ask("save", "start")
    fork = Table(ok("load", "start"))
    table.play(event("draw_line", "ann", words="kept"))
    fork.play(event("draw_line", "ann", words="lifted"))
    fork.play(event("lift", "ann", line=next(iter(fork.view()["entities"]["Boundary"]))))
    assert lines(Table(ok("load", "start"))) == {"kept": False, "lifted": True}


def test_load_forks_and_leaves_the_session_alone(table):
    table.play(PAY)
    table.ask("save", "supper")
    table.play(PAY)
    fork = Table(ok("load", "supper"))
    assert fork.session != table.session
    assert fork.revision > table.revision
    fork.undo()
    assert (table.person("cook")["coins"], fork.person("cook")["coins"]) == (4, 10)
    assert Table(ok("load", "supper")).person("cook")["coins"] == 7
    assert ok("load", "supper", "--request-id", "a") == ok("load", "supper", "--request-id", "a")


def test_a_named_slot_is_overwritten_only_on_request_and_the_quick_one_always(table):
    table.ask("save", "Before Dawn")
    quick = table.ask("save")["slot"]
    table.play()
    reply = lorelaw("save", table.session, "ｂefore  dawn")
    assert (reply.status, reply.code, reply.error["holds"]["turn"]) == (1, "SLOT_CONFLICT", 0)
    assert table.ask("save")["slot"] == quick
    table.ask("save", "before dawn", "--overwrite")
    assert [(it["slot"], it["turn"]) for it in ok("saves")["saves"]] == [("before dawn", 1), (quick, 1)]
    assert ok("saves", "--game", "another")["saves"] == []


def test_a_save_may_name_the_revision_that_it_means(table):
    table.play()
    assert lorelaw("save", table.session, "late", "--revision", 0).code == "STALE_REVISION"
    assert table.ask("save", body={"slot": "late", "request_id": "s", "revision": 1})["turn"] == 1


def test_deleting_a_save_needs_confirmation(table):
    table.ask("save", "supper")
    assert lorelaw("delete-save", "supper").paths == ["confirm"]
    assert "`supper`" in lorelaw("load", "super").hints
    ok("delete-save", "supper", "--confirm")
    assert lorelaw("load", "supper").code == "NOT_FOUND"


@pytest.mark.parametrize("slot", ["CON", "nul.txt", "a:b*?", "../../up", "C:\\x", "存档一.", "'; DROP TABLE saves; --"])
def test_no_slot_name_reaches_the_file_system(table, home, slot):
    table.ask("save", body={"slot": slot})
    assert ok("load", body={"slot": slot})["forked_from"] == table.session
    file = ok("export", body={"slot": slot})["file"]
    (written,) = (home / "exports").iterdir()
    assert str(written) == file
    assert written.name.replace("-", "").replace(".", "").isalnum()


def as_gm(route, table, file):
    if route == "undo":
        return lorelaw("undo", table.session, "--request-id", "u", "--revision", table.revision, role="gm")
    if route in ("commit", "preview"):
        return table.send(table.request(replaces_turn=True), "gm", route)
    return lorelaw("load", "start", role="gm") if route == "load" else lorelaw("import", file, "--unproved", role="gm")


@pytest.mark.parametrize("route", ["undo", "commit", "preview", "load", "import"])
@pytest.mark.parametrize("sender", ["player:ann", "host", "gm"])
def test_the_game_master_takes_back_only_turns_without_a_players_event(table, tmp_path, route, sender):
    table.play(event("go", "bo", into="taproom"))
    table.ask("save", "start")
    table.ask("export", "-o", tmp_path / "start.json")
    walk = event("go", "ann", into="taproom")
    table.play(*{"player:ann": [walk], "host": [PAY, walk], "gm": [PAY]}[sender], role=sender)
    table.play(PAUSE)
    before = ok("sessions")
    reply = as_gm(route, table, tmp_path / "start.json")
    assert reply.code == (None if sender == "gm" else "FORBIDDEN")
    assert sender == "gm" or ("turn 2" in reply.error["message"] and ok("sessions") == before)


def test_the_game_master_cannot_load_past_a_players_turn_in_a_fork(table):
    table.ask("save", "start")
    fork = Table(ok("load", "start"))
    fork.play(event("pray", "ann"))
    assert lorelaw("load", "start", role="gm").code == "FORBIDDEN"
    fork.ask("save", "later")
    ok("load", "later", role="gm")


def rewinds(table, who="bo", *options):
    return [entry for entry in table.ask("log", "--as", who, *options)["entries"] if "rewind" in entry]


def test_every_player_is_told_of_a_rewind_and_of_nothing_in_it(table, rewind):
    table.play(event("pray", "ann"))
    origin, (_, table) = table, rewind()
    (told,) = rewinds(table)
    assert [told] == rewinds(table, "ann") == rewinds(table, "public")
    assert [it["receipt"] for it in rewinds(origin)] == [told["receipt"]]
    assert (set(told), set(told["rewind"])) == ({"turn", "rewind", "receipt"}, {"by", "turn", "revision"})
    assert "回合" in rewinds(table, "bo", "--language", "zh")[0]["receipt"][0]


def test_the_note_of_a_rewind_outlives_later_rewinds_and_an_export(table, tmp_path):
    table.play(turns=[{"events": []}] * 2)
    table.undo()
    table.ask("export", "-o", tmp_path / "copy.json")
    assert rewinds(Table(ok("import", tmp_path / "copy.json", "--unproved"))) == rewinds(table)
    table.undo()
    assert [it["receipt"] for it in rewinds(table)] == [["Turn 2 was taken back."], ["Turn 1 was taken back."]]
    table.play(turns=[{"events": []}] * 2)
    ok("import", tmp_path / "copy.json", "--unproved")
    assert rewinds(table)[-1]["rewind"]["by"] == "import"


@pytest.mark.parametrize(("others", "told"), [({}, 0), ({"bo": {}}, 1)])
def test_a_player_who_is_knocked_out_still_counts_and_a_lone_player_is_not_told(tmp_path, others, told):
    (tmp_path / "g.law").write_text(
        'game g version "1"\nviewer P plays if self.awake\npublic kind P { public awake: Bool = true }\n'
        "event knock_out(p: P) by gm { p.awake = false }"
    )
    table = Table.new(tmp_path / "g.law", world={"entities": {"P": {"ann": {}, **others}}})
    table.play(event("knock_out", p="ann"))
    table.play()
    table.undo()
    assert len(rewinds(table, "ann")) == told
