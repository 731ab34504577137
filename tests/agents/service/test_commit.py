"""Commits: their shape, the order in which they are judged, retries, revisions, batches and dice."""

import hmac
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lorelaw import LorelawError, Service
from lorelaw.agents.service.commands.commit_request import _FIELDS, needs_no_repair
from lorelaw.contracts.requests import Commit
from lorelaw.contracts.validation import parse
from tests.agents.service.support import INN, Table, event, lorelaw, ok

PAY = event("pay", who="cook", amount=3)
TOO_MUCH = event("pay", who="cook", amount=99)
PAUSE = event("pause", "ann")
GAMBLE = event("gamble")


def test_a_reply_says_what_happened_and_what_comes_next(table):
    data = table.play(PAY, minutes=5, summary="Supper.")
    assert (data["revision"], data["turn"]) == (1, 1)
    assert data["turns"][0]["changes"] == [
        {"place": "cook.coins", "from": 10, "to": 7},
        {"place": "clock", "from": 0, "to": 5},
    ]
    assert data["footer"] == "Minute 5 · Turn 1"
    assert data["context"] == table.ask("context")
    table.play(request_id=data["next_request_id"])


def test_the_next_id_is_never_one_in_use(table):
    table.play(request_id="r3")
    assert table.play(request_id="r3-1")["next_request_id"] not in ("r3", "r3-1")


def test_a_refusal_has_the_rules_own_code_and_names_the_event(table):
    reply = table.attempt(turns=[{"events": []}, {"events": [PAY, TOO_MUCH]}])
    assert (reply.status, reply.code, reply.data) == (1, "NO_MONEY", None)
    assert reply.error["message"] == "The Cook cannot pay 99."
    assert reply.paths == ["turns[1].events[1]"]


def test_a_refused_request_changes_nothing_and_uses_neither_dice_nor_its_id(table):
    before = table.view(), table.ask("log")
    assert table.attempt(GAMBLE, TOO_MUCH, request_id="a").code == "NO_MONEY"
    assert (table.view(), table.ask("log")) == before
    table.play(GAMBLE, request_id="a")
    fresh = Table.new()
    fresh.play(GAMBLE)
    assert table.state("luck") == fresh.state("luck") != 0


def test_the_order_is_shape_authority_idempotency_revision_rules(table):
    table.play(PAY, request_id="used", role="gm")
    theirs, stale = event("go", "ann", into="cellar"), {"revision": 0, "role": "gm"}
    assert table.attempt(theirs, TOO_MUCH, event("nap"), request_id="used", **stale).code == "INVALID_INPUT"
    assert table.attempt(theirs, TOO_MUCH, request_id="used", **stale).code == "FORBIDDEN"
    assert table.attempt(TOO_MUCH, request_id="used", **stale).code == "IDEMPOTENCY_CONFLICT"
    assert table.attempt(TOO_MUCH, **stale).code == "STALE_REVISION"
    assert table.attempt(TOO_MUCH, role="gm").code == "NO_MONEY"


def test_a_retry_gets_the_first_reply_at_any_later_revision(table):
    body = table.request(PAY)
    first = table.send(body)
    table.play()
    assert table.send(body) == first
    assert table.send({**body, "revision": table.revision}) == first
    assert table.person("cook")["coins"] == 7


def test_a_retry_is_the_same_request_after_repairs(table):
    first = table.attempt(PAY, request_id="7")
    turn = {"minutes": 1, "events": json.dumps([{"amount": "3", "who": "cook", "event": "pay"}])}
    assert table.send({"turns": [turn], "revision": "0", "request_id": 7, "session": table.session}) == first


@pytest.mark.parametrize("request_id", ["第一步", "a b'; DROP TABLE replies; --", "\0", "x" * 5000, "../r1"])
def test_an_id_is_any_text(table, request_id):
    body = table.request(PAY, request_id=request_id)
    assert table.send(body).data == table.send(body).data
    table.play(request_id=request_id + "\0")
    assert table.revision == 2


def test_another_body_is_a_conflict_that_says_what_the_id_did(table):
    table.play(PAY, request_id="a")
    reply = table.attempt(GAMBLE, request_id="a")
    assert (reply.status, reply.code) == (1, "IDEMPOTENCY_CONFLICT")
    assert "played pay (revision 1)" in reply.error["message"]
    assert table.attempt(PAY, request_id="a", summary="Other words.").code == "IDEMPOTENCY_CONFLICT"
    assert table.undo(request_id="a").code == "IDEMPOTENCY_CONFLICT"


def test_ids_are_scoped_to_the_role_and_the_session(table):
    table.play(PAY, request_id="a")
    table.play(PAY, request_id="a", role="gm")
    table.play(event("pray"), request_id="a", role="player:ann")
    table.play(event("pray"), request_id="a", role="player:bo")
    assert table.revision == 4
    assert Table.new().play(GAMBLE, request_id="a")["revision"] == 1


def test_the_retry_of_a_turn_that_is_gone_is_marked_undone(table):
    kept, gone = table.request(PAY), table.request(PAY, revision=1)
    replies = table.send(kept).data, table.send(gone).data
    pause = table.request(PAUSE)
    paused = table.send(pause).data
    table.undo()
    table.play()
    assert table.send(kept).data == replies[0]
    assert table.send(gone).data == {**replies[1], "undone": True}
    assert table.send(pause).data == paused
    assert table.person("cook")["coins"] == 7


@pytest.mark.parametrize("revision", [0, 99])
def test_a_stale_revision_brings_the_fresh_context(table, revision):
    table.play(PAY)
    reply = table.attempt(PAY, revision=revision)
    assert (reply.status, reply.code, reply.error["revision"]) == (1, "STALE_REVISION", 1)
    assert reply.error["context"] == table.ask("context")


@pytest.mark.parametrize("revision", [0, 99, None, -1, "soon"])
def test_the_safe_word_is_never_stale(table, revision):
    table.play(PAY)
    table.play(PAUSE, revision=revision)
    assert table.attempt(event("brawl")).code == "SAFETY_BLOCK"


def test_the_safe_word_is_never_a_conflict_and_leaves_the_ids_first_reply_alone(table):
    body = table.request(PAY, request_id="a")
    first = table.send(body)
    table.play(PAUSE, request_id="a")
    assert table.state("paused_by") == [["ann"]]
    assert table.send(body) == first


@pytest.mark.parametrize("fields", [{}, {"revision": None}])
def test_the_safe_word_works_again_under_the_same_id(table, fields):
    table.play(PAUSE, request_id="stop", **fields)
    table.play(event("resume", "ann"))
    table.play(PAUSE, request_id="stop", **fields)
    assert table.state("paused_by") == [["ann"]]


def test_a_safe_word_that_fails_for_any_reason_says_to_stop_play(table):
    reply = table.attempt(event("shun", "ann", other="cok"))
    assert (reply.code, reply.error["stop_play"]) == ("NOT_FOUND", True)
    assert "stop_play" not in table.attempt(event("greet", "ann", other="cok")).error


@pytest.mark.parametrize(
    "fields",
    [
        {"events": [{**PAUSE, "why": "enough"}]},
        {"events": [PAUSE, event("gamble")]},
        {"events": json.dumps([PAUSE]), "replaces_turn": True},
        {"turns": [{"events": []}, {"events": [PAUSE]}]},
        {"events": [{"event": "pause"}]},
    ],
)
def test_an_ill_formed_request_that_holds_a_safe_word_says_to_stop_play(table, fields):
    reply = table.send({"session": table.session, "request_id": "stop", "revision": 0, **fields})
    assert (reply.code, reply.error["stop_play"]) == ("INVALID_INPUT", True)
    assert "stop_play" not in table.attempt(event("gamble", stake="pause")).error


def test_a_safe_word_whose_reactions_never_rest_is_stored_and_marked(tmp_path, monkeypatch):
    monkeypatch.setattr("lorelaw.runtime.turns.MAX_FIRINGS", 5)
    runaway = "when fret() if some(p in Person: paused_by(p)) { clock += 1 }"
    (rules := tmp_path / "inn.law").write_text((INN / "game.law").read_text() + runaway)
    table = Table.new(rules, world=Table.new().view())
    assert table.play(event("pause", "ann"))["turns"][0]["unsettled"]
    assert (table.state("paused_by"), table.state("clock")) == ([["ann"]], 0)
    assert table.ask("log")["entries"][0]["unsettled"]
    assert "unsettled" not in table.ask("log", "--as", "ann")["entries"][0]
    assert table.ask("replay")["matches"]


def test_the_retry_of_a_safe_word_says_what_its_sender_has_sent_since(table):
    pause = table.request(event("pause", "ann"))
    table.send(pause)
    table.play(event("pause", "bo"))
    assert "sent_since" not in table.send(pause).data
    table.play(event("resume", "ann"))
    assert table.send(pause).data["sent_since"]["events"] == ["resume"]


@pytest.mark.parametrize("fields", [{"language": "fr"}, {"language": 1.5}, {"encoding_check": "??"}])
def test_nothing_that_a_safe_word_does_not_need_holds_it_up(table, fields):
    assert table.attempt(**fields).code == "INVALID_INPUT"
    table.play(event("pause", "ann"), **fields)
    assert table.state("paused_by") == [["ann"]]


def test_a_boundary_whose_words_were_garbled_says_to_stop_play(table):
    assert table.attempt(event("draw_line", "ann", words="??"), encoding_check="??").error["stop_play"]


def test_a_players_event_for_no_known_session_says_to_stop_play_in_case(table):
    assert table.attempt(event("pause", "ann"), session="s99").error["stop_play"]
    reply = lorelaw("commit", body={"sesion": "s1", "events": [event("pause")]}, role="player:ann")
    assert (reply.error["stop_play"], reply.paths) == (True, ["session", "sesion"])
    assert "stop_play" not in table.attempt(event("brawl"), session="s99").error


def test_a_retried_boundary_is_drawn_once(table):
    body = table.request(event("draw_line", "ann", words="No spiders."))
    assert table.send(body) == table.send(body)
    assert len(table.view()["entities"]["Boundary"]) == 1


@pytest.mark.parametrize(
    "fields",
    [
        {"events": [PAUSE, PAY]},
        {"events": [PAUSE, event("resume", "bo")]},
        {"turns": [{"events": [PAUSE]}, {"events": []}]},
        {"events": [PAUSE], "replaces_turn": True},
        {"events": [event("resume", "ann"), PAY]},
    ],
)
def test_meta_events_keep_to_an_entry_and_the_safe_word_to_a_request(table, fields):
    assert table.attempt(**fields).code == "INVALID_INPUT"


def test_meta_events_take_no_turn_and_may_stand_in_a_batch(table):
    resume = {"events": [event("resume", "ann"), event("resume", "bo")]}
    table.play(PAUSE)
    data = table.play(turns=[resume, {"events": [event("brawl")]}])
    assert (data["turn"], table.state("clock"), table.state("mood")) == (1, 1, "tense")


def test_a_batch_has_up_to_twelve_turns_each_undoable(table):
    reply = table.attempt(turns=[{"events": []}] * 13)
    assert (reply.status, reply.code) == (2, "LIMIT_EXCEEDED")
    table.play(turns=[{"events": [], "minutes": 2}] * 12)
    table.undo()
    assert table.state("clock") == 22


def test_a_batch_ends_after_a_turn_whose_events_roll(table):
    data = table.play(turns=[{"events": [], "minutes": 300}, {"events": [GAMBLE, PAY]}, {"events": [TOO_MUCH]}])
    assert [turn["turn"] for turn in data["turns"]] == [1, 2], "a reaction's roll does not end it"
    assert data["unplayed"]["turns"] == ["turns[2]"]
    assert table.person("cook")["coins"] == 7


def test_a_roll_is_the_hmac_of_its_name_its_actor_and_its_count():
    table = Table.new(seed=42)
    for count in range(2):
        digest = hmac.digest(b"42", json.dumps(["pray", "die", "ann", [], count]).encode(), "sha256")
        told = table.play(event("pray", "ann"))["turns"][0]["told"]
        assert told[0]["value"] == 1 + int.from_bytes(digest) % 10**6


def test_rewording_undoing_replacing_stalling_or_loading_gives_the_same_roll(table):
    table.ask("save", "before")
    luck = table.play(GAMBLE)["turns"][0]["rolls"]
    table.undo()
    table.play(event("pray", "ann"))
    assert table.play(PAY, GAMBLE, summary="Once more.", minutes=9)["turns"][0]["rolls"] == luck
    assert table.play(GAMBLE, replaces_turn=True)["turns"][0]["rolls"] == luck
    assert Table(ok("load", "before")).play(GAMBLE)["turns"][0]["rolls"] == luck
    assert table.play(GAMBLE)["turns"][0]["rolls"] != luck


def test_nobody_supplies_a_roll_and_without_a_seed_the_dice_are_secret():
    started = ok("new", INN, "--unproved", "--world", "fair")
    table, guess = Table(started), Table.new(seed=started["opening"]["seed"])
    assert table.attempt({**GAMBLE, "die": 6}).code == table.attempt(GAMBLE, rolls=[6]).code == "INVALID_INPUT"
    rolls = [it.play(GAMBLE, GAMBLE)["turns"][0]["rolls"] for it in (table, guess)]
    assert rolls[0] != rolls[1]


def test_preview_shows_what_a_skip_brings_and_stores_nothing(table):
    data = ok("preview", body={"session": table.session, "minutes": 250, "events": [{**PAY, "amount": 10}]})
    assert (data["reminders"], data["due"]) == (["The Cook has no money left."], ["Dawn comes in 50 minutes."])
    previewed = ok("preview", body=table.request(minutes=300))["turns"]
    assert previewed[0]["fired"] == ["dawn"]
    assert lorelaw("preview", body=table.request(TOO_MUCH)).code == "NO_MONEY"
    assert table.ask("log")["entries"] == []
    assert table.play(minutes=300)["turns"] == previewed


def test_preview_is_the_same_whatever_a_proposed_event_would_roll():
    tables = [Table.new(seed=seed) for seed in (1, 2)]
    first, second = (ok("preview", body=table.request(PAY, GAMBLE, TOO_MUCH)) for table in tables)
    assert {**first, "session": ""} == {**second, "session": ""}
    assert "`gamble` rolls" in first["stopped"]
    assert [change["place"] for change in first["turns"][0]["changes"]] == ["cook.coins", "clock"]


def test_every_mistake_is_reported_at_once(table):
    body = b"""{"session": "s1", "requestid": "a", "revision": true, "summary": "x", "summary": "y", "turns": [
        {"minutes": 0, "events": [{"event": "pay", "who": "cook", "amout": 3}]}, {"events": [{"event": "wlak"}]}]}"""
    reply = table.send(body)
    assert (reply.status, reply.code) == (2, "INVALID_INPUT")
    assert set(reply.paths) == {
        *("summary", "requestid", "request_id", "revision", "turns[0].minutes", "turns[1].events[0].event"),
        *("turns[0].events[0].amout", "turns[0].events[0].amount"),
    }
    for help in ("`request_id`", "`amount`", "`walk`", "from 1 to 100", "from 1 to 600"):
        assert help in reply.hints


@pytest.mark.parametrize("value", [None, True, 2.5, "three", "", [3], 0, 101, 2**53 + 1])
def test_what_is_not_a_number_in_range_is_invalid(table, value):
    reply = table.attempt({**PAY, "amount": value})
    assert (reply.status, reply.code, set(reply.paths)) == (2, "INVALID_INPUT", {"events[0].amount"})


@pytest.mark.parametrize(
    "fields",
    [
        *({"revision": value} for value in (None, True, False, -1, "x", 0.5)),
        *({"request_id": value} for value in (None, "", [], "\ud800")),
        *({"turns": value} for value in ([], {}, "x", [3], [{}], [{"events": [], "summary": 3}])),
        *({"session": value} for value in (None, "", {}, "\ud800")),
        {"events": None},
        {"turns": [{"events": []}], "events": []},
        {"turns": [{"events": []}], "minutes": 3},
        {"language": "tlh"},
        {"replaces_turn": "yes"},
    ],
    ids=ascii,
)
def test_a_malformed_request_is_invalid(table, fields):
    assert table.attempt(**fields).code == "INVALID_INPUT"


@pytest.mark.parametrize("body", [b"", b"[]", b"null", b"3", b"{", b"{} {}", b"\xff\xfe\xfd", b'{"a": NaN}', b"{}"])
def test_what_is_not_a_request_is_invalid(body):
    assert lorelaw("commit", body=body).code == "INVALID_INPUT"


def test_a_wrong_id_gets_the_nearest_ones(table):
    reply = table.attempt(event("walk", who="cok", into="celar"))
    assert (reply.status, reply.code) == (1, "NOT_FOUND")
    assert "`cook`" in reply.hints
    assert "`cellar`" in reply.hints
    assert "s1" in table.attempt(session="s11").hints


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("quoted", [False, True])
def test_a_file_is_read_however_it_was_saved(table, tmp_path, encoding, quoted):
    body = table.request(event("scheme", who="cook", motive="下毒"), encoding_check="汉字")
    text = json.dumps(body, ensure_ascii=False, indent=1)
    file = tmp_path / "请求.json"
    file.write_bytes((json.dumps(text) if quoted else text.replace("\n", "\r\n")).encode(encoding))
    ok("commit", "--input", file)
    assert table.person("cook")["motive"] == "下毒"


def test_the_encoding_check_catches_a_shell_that_garbles_text(table):
    reply = table.attempt(event("scheme", who="cook", motive="??"), encoding_check="??")
    assert (reply.code, reply.paths) == ("INVALID_INPUT", ["encoding_check"])


def test_ascii_escapes_the_same_answer(table):
    plain, escaped = (lorelaw("view", table.session, *flag) for flag in ([], ["--ascii"]))
    assert "沈清荷" in plain.text
    assert escaped.text.isascii()
    assert escaped.data == plain.data
    assert lorelaw("commit", "--ascii", body=table.request(event("走"))).text.isascii()


def test_ids_are_nfc(table):
    table.play(event("arrive", who="rene\u0301", name="René", place="cellar", is_player=True))
    table.play(event("pray"), role="player:rene\u0301")
    assert "ren\u00e9" in table.view("rene\u0301")["entities"]["Person"]


def test_the_limits_hold_for_python_callers_too(table):
    deep = []
    for _ in range(32):
        deep = [deep]
    for fields in ({"summary": "x" * 2**20}, {"events": deep}):
        assert table.attempt(**fields).code == "LIMIT_EXCEEDED"
        with Service() as service, pytest.raises(LorelawError) as refusal:
            service.commit(table.request(**fields))
        assert refusal.value.code == "LIMIT_EXCEEDED"
    with Service() as service, pytest.raises(LorelawError, match="set is not a JSON value"):
        service.commit(table.request(event("write", what="n", text="", to={"ann"})))


def test_unproved_rules_are_tested_as_play_goes(tmp_path):
    rules = tmp_path / "leaky.law"
    rules.write_text((INN / "game.law").read_text() + "event rewind() by gm { clock = -1  }\n")
    table = Table.new(rules, world=str(INN / "worlds" / "fair.yaml"))
    reply = table.attempt(event("rewind"))
    assert (reply.status, reply.code) == (1, "INVARIANT_VIOLATION")
    assert reply.error["claims"] == ["time_is_not_negative", "time_runs_forward"]
    rules.write_text("no longer a game")
    assert table.play(PAY)["revision"] == 1, "a session keeps the rules that it began with"


_VALUES = st.sampled_from([None, True, False, 0, 3, -1, 1.0, "", "3", "true", "s1", {}])


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(sorted(_FIELDS.keys() - {"turns", "events"})), _VALUES, max_size=2))
def test_the_quick_check_passes_only_what_the_format_would_leave_alone(fields):
    request = {"session": "s1", **fields}
    if needs_no_repair(request):
        assert json.dumps(parse(Commit, request).model_dump(exclude_unset=True), sort_keys=True) == json.dumps(
            request, sort_keys=True
        )
