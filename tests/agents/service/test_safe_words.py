"""A safe word is stored in any state of the game, tells its sender nothing hidden, and reaches the whole family."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from tests.agents.service.support import Table, event, lorelaw, ok

CLUB = """game club version "1"
viewer P plays if self.awake
enum Topic { rats, fire }
kind P visible if viewer == self or not self.hiding {
  public awake: Bool = true
  hiding: Bool = false
  guarded alias: Text = "" visible if viewer == self
}
public kind Card { public text: Text }
public state paused_by(who: P): Bool = false
public state avoided(topic: Topic): Bool = false
public state locked: Bool = false
public state size: Int = 10
public state huge: Int = 1
state agrees(a: P, b: P): Bool = false
event hide(p: P) by gm { uncover P  p.hiding = true }
event knock_out(p: P) by gm { p.awake = false }
event lock() by gm { locked = true }
event square() by gm { size = size * size }
event deal(card: new Card) by gm { create card { text: "" } }
meta unblockable event pause() by player { paused_by(actor) = true }
meta event resume() by player { paused_by(actor) = false }
meta unblockable event avoid(topic: Topic) by player { avoided(topic) = true }
meta unblockable event withdraw(partner: P) by player { agrees(actor, partner) = false }
meta unblockable event withdraw_all(partners: set of P) by player {
  for p in partners { agrees(actor, p) = false }
  paused_by(actor) = true
}
meta unblockable event object(about: P?) by player { paused_by(actor) = true }
meta unblockable event halt(card: new Card, why: Text) by gm { create card { text: why } }
"""
PEOPLE = {"ann": {}, "bo": {"alias": "Mirabel Quist"}, "cy": {}, "statue": {"awake": False}}
WORLD = {"entities": {"P": PEOPLE}, "state": {"agrees": [["ann", "bo"], ["ann", "cy"]]}}
PAUSE, RESUME = event("pause", "ann"), event("resume", "ann")
NEWCOMER = event("arrive", who="cy", name="Cy", place="taproom", is_player=True)


@pytest.fixture
def club(tmp_path):
    def start(text=CLUB):
        (tmp_path / "club.law").write_text(text)
        return Table.new(tmp_path / "club.law", world=WORLD)

    return start


def fork(table):
    table.ask("save", "fork", "--overwrite")
    return Table(ok("load", "fork"))


def refreshed(table):
    return Table(table.ask("status"))


@pytest.mark.parametrize("role", ["player:ann", "host"])
def test_someone_who_no_longer_plays_can_pause(club, role):
    table = club()
    table.play(event("knock_out", p="ann"))
    table.play(PAUSE, role=role)
    assert table.state("paused_by") == [["ann"]]
    assert table.attempt(RESUME, role=role).code == "FORBIDDEN"
    assert table.undo().data["reapplied"] == [PAUSE]


def test_a_hosts_slip_is_refused_so_that_it_can_be_corrected(club):
    table = club()
    replies = [table.attempt(it) for it in (event("pause", "statue"), event("withdraw", "ann", partner="boo"))]
    assert [(it.code, it.error["stop_play"]) for it in replies] == [("FORBIDDEN", True), ("NOT_FOUND", True)]
    table.play(event("pause"), role="player:statue")


@pytest.mark.parametrize(
    ("name", "param", "shape", "agrees", "paused"),
    [
        ("withdraw", "partner", lambda it: it, [["ann", "cy"]], None),
        ("withdraw_all", "partners", lambda it: [it, "cy"], None, [["ann"]]),
        ("object", "about", lambda it: it, WORLD["state"]["agrees"], [["ann"]]),
    ],
)
def test_a_hidden_id_takes_effect_and_looks_like_an_unknown_one(club, tmp_path, name, param, shape, agrees, paused):
    def experience(named):
        table = club()
        table.play(event("hide", p="bo"))
        table.play()
        seen = [table.play(event(name, **{param: shape(named)}), role="player:ann", request_id="word")]
        assert (seen[0]["unseen"]["ids"], "stop_play" in seen[0]) == ([named], name == "withdraw")
        assert ("stop_play" in table.ask("log")["entries"][-1]) == ((name, named) == ("withdraw", "bx"))
        table.undo()
        seen += [table.ask(command, role="player:ann") for command in ("view", "log", "context", "status")]
        assert table.ask("replay")["matches"]
        table.ask("export", "-o", tmp_path / "copy.json")
        assert Table(ok("import", tmp_path / "copy.json", "--unproved")).view() == table.view()
        return table, json.dumps(seen).replace(f'"{table.session}"', "SESSION").replace('"bx"', '"bo"')

    (table, hidden), (_, unknown) = experience("bo"), experience("bx")
    assert hidden == unknown
    assert (table.state("agrees"), table.state("paused_by")) == (agrees, paused)


def test_what_play_cannot_change_is_still_demanded(tmp_path):
    (tmp_path / "club.law").write_text(re.sub("event (hide|knock_out).*", "", CLUB))
    people = {**PEOPLE, "bo": {"hiding": True}}
    table = Table.new(tmp_path / "club.law", world={**WORLD, "entities": {"P": people}})
    assert table.attempt(event("pause"), role="player:statue").code == "FORBIDDEN"
    assert table.play(event("withdraw", partner="bo"), role="player:ann")["stop_play"]
    assert table.state("agrees") == WORLD["state"]["agrees"]


def test_a_game_masters_safe_word_is_stored_without_the_secret_and_under_a_free_id(club):
    table = club()
    table.play(event("deal", card="ace"))
    assert table.play(event("halt", card="ace", why="For Mirabel Quist."))["replaced"] == {"card": "ace_2", "why": "…"}
    assert table.play(event("halt", card="mirabel_quist", why="Tea."))["replaced"] == {"card": "unnamed"}
    cards = {"ace": {"text": ""}, "ace_2": {"text": "…"}, "unnamed": {"text": "Tea."}}
    assert table.view("ann")["entities"]["Card"] == cards
    assert table.ask("replay")["matches"]


def test_under_unproved_rules_a_require_cannot_refuse_it_but_a_claim_can(club):
    rules = CLUB.replace("pause() by player {", 'pause() by player { require not locked else LOCKED "No."')
    table = club(rules + "invariant never_both: not (locked and count(p in P: paused_by(p)) > 1)")
    table.play(event("lock"))
    table.play(PAUSE)
    refused = table.attempt(event("pause", "bo"))
    assert (refused.code, refused.error["claims"]) == ("INVARIANT_VIOLATION", ["never_both"])
    assert refused.error["stop_play"]
    assert table.state("paused_by") == [["ann"]]
    assert table.ask("replay")["matches"]


@pytest.mark.parametrize(
    "addition",
    [
        "when grow(p: P) if paused_by(p) and huge > 0 { huge = huge * size }",
        'remind vast(p: P) if paused_by(p) "{' + " * ".join(["size"] * 40) + '}"',
    ],
    ids=["reaction", "notice"],
)
def test_a_limit_that_is_reached_after_it_does_not_refuse_it(club, addition):
    table = club(CLUB + addition)
    table.play(*[event("square")] * 8)
    table.play(PAUSE)
    assert table.state("paused_by") == [["ann"]]


def test_a_retry_pauses_again_only_once_the_pause_has_been_lifted(table):
    request = table.request(PAUSE)
    first = table.send(request).data
    table.play(event("resume", "bo"))
    assert table.send(request).data == first
    table.play(RESUME)
    again = table.send(request).data
    assert (again["sent_since"]["events"], table.state("paused_by")) == (["resume"], [["ann"]])
    assert table.send(request).data["revision"] == again["revision"]


def test_a_pause_reaches_open_sessions_and_their_later_saves_and_exports(table, tmp_path, monkeypatch):
    other, stranger = fork(table), Table.new()
    other.play(PAUSE, role="player:ann")
    assert table.attempt(event("brawl")).code == "STALE_REVISION"
    assert refreshed(table).attempt(event("brawl")).code == "SAFETY_BLOCK"
    assert (stranger.state("paused_by"), table.ask("replay")["matches"]) == (None, True)
    assert fork(table).state("paused_by") == [["ann"]]
    other.play(RESUME)
    table.ask("export", "-o", tmp_path / "copy.json")
    monkeypatch.setenv("LORELAW_HOME", str(tmp_path / "elsewhere"))
    assert Table(ok("import", tmp_path / "copy.json", "--unproved")).state("paused_by") == [["ann"]]


def test_a_pause_that_arrives_in_an_import_reaches_open_sessions(table, home, tmp_path, monkeypatch):
    table.ask("export", "-o", tmp_path / "copy.json")
    monkeypatch.setenv("LORELAW_HOME", str(tmp_path / "elsewhere"))
    away = Table(ok("import", tmp_path / "copy.json", "--unproved"))
    away.play(PAUSE)
    away.ask("export", "-o", tmp_path / "copy.json")
    monkeypatch.setenv("LORELAW_HOME", str(home))
    ok("import", tmp_path / "copy.json", "--unproved")
    assert table.state("paused_by") == [["ann"]]


def test_a_session_that_lacks_the_sender_stops_until_the_pause_is_lifted(table):
    other = fork(table)
    other.play(NEWCOMER)
    assert other.play(event("pause", "cy"))["not_applied_in"] == [table.session]
    table = refreshed(table)
    table.play(event("draw_line", "ann", words="rats"))
    for stopped in (table, fork(table)):
        reply = stopped.attempt()
        assert (reply.code, reply.error["stop_play"]) == ("FORBIDDEN", True)
    refreshed(other).play(event("resume", "cy"))
    table.play()


@pytest.mark.parametrize("damage", ["sessions SET data = 'x' WHERE id = 's1'", "entries SET data = 'x' WHERE id = {}"])
def test_a_damaged_relative_does_not_refuse_it(table, home, damage):
    other = fork(table)
    table.play()
    with closing(sqlite3.connect(home / "lorelaw.db")) as db, db:
        db.execute("UPDATE " + damage.format("(SELECT max(id) FROM entries)"))
    other.play(PAUSE)
    assert other.state("paused_by") == [["ann"]]


def second_version(*renames, extra=""):
    text = CLUB.replace('version "1"', 'version "2"')
    for old, new in renames:
        text = text.replace(old, new)
    return text + extra


RENAMED = second_version(
    ("event pause(", "event stop("),
    ("paused_by", "stopped_by"),
    ("withdraw(partner: P) by player { agrees(actor, partner)", "leave(other: P) by player { agrees(actor, other)"),
    ("rats", "vermin"),
    extra='migrate "1" -> "2" { rename paused_by -> stopped_by  rename Topic.rats -> Topic.vermin }',
)


def migrate(table, tmp_path, text):
    (tmp_path / "club.law").write_text(text)
    reply = table.ask("migrate", tmp_path / "club.law")
    return Table(reply), reply["backup"]


def test_a_renamed_safe_word_reaches_older_saves_exports_and_sessions(club, tmp_path):
    table = club()
    old = fork(table)
    table.ask("export", "-o", tmp_path / "old.json")
    table, backup = migrate(table, tmp_path, RENAMED)
    for said in (event("stop", "ann"), event("leave", "ann", other="bo"), event("avoid", "ann", topic="vermin")):
        assert "not_applied_in" not in table.play(said)
    for older in (old, Table(ok("load", backup)), Table(ok("import", tmp_path / "old.json", "--unproved"))):
        found = [older.state(name) for name in ("paused_by", "agrees", "avoided")]
        assert (found, older.ask("replay")["matches"]) == ([[["ann"]], [["ann", "cy"]], [["rats"]]], True)
    old.play(event("pause", "bo"))
    assert table.state("stopped_by") == [["ann"], ["bo"]]


def test_a_new_safe_word_is_never_taken_for_another_and_is_applied_on_migration(club, tmp_path):
    newer = second_version(
        ("meta unblockable event pause() by player { paused_by(actor) = true }", ""),
        extra='meta unblockable event bolt() by player { locked = true }\nmigrate "1" -> "2" { }',
    )
    table = club()
    old = fork(table)
    table, backup = migrate(table, tmp_path, newer)
    table.play(event("bolt", "ann"))
    assert (lorelaw("load", backup).code, refreshed(old).attempt().code) == ("FORBIDDEN", "FORBIDDEN")
    old, _ = migrate(old, tmp_path, newer)
    assert (old.play()["turn"], old.state("locked"), old.state("paused_by")) == (1, True, None)


@pytest.mark.parametrize("blank", [{"turns": []}, {"turns": ""}, {"summary": ""}, {"language": ""}, {"minutes": None}])
def test_a_blank_field_does_not_block_a_safe_word(table, blank):
    assert table.send({"session": table.session, "events": [event("pause", "ann")], **blank}).error is None
