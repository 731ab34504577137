"""The stored formats: the upgrade from store 1, snapshots as differences, and the deltas of games in an export."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from lorelaw import Service, compile_game
from lorelaw.agents.service.commands.export_import import _sealed
from lorelaw.agents.service.sessions import feeds, snapshots
from lorelaw.agents.service.sessions.game_deltas import _delta
from lorelaw.runtime.store.records import Exchange
from lorelaw.runtime.store.sqlite import SqliteStore
from tests.agents.service.plain_log import assert_as_the_plain_way
from tests.agents.service.support import INN, Table, event, lorelaw, ok
from tests.agents.service.test_housekeeping import traces

FORMATS = Path(__file__).parents[2] / "fixtures" / "formats"


@pytest.fixture
def old_store(home):
    """A store of format 1, with the files that `play` kept beside it."""
    shutil.copy(FORMATS / "store-1.db", home / "lorelaw.db")
    with Service(shutil.copytree(home, home.with_name("copy"))) as copy:
        (session,) = copy.sessions()["sessions"]
    folder = home / "transcripts" / f"s1-{session['created'].replace(':', '')}"
    folder.mkdir(parents=True)
    files = {"0": {"seat": "ann", "narration": "A zebra."}, "1": {"seat": "ann", "words": "你好"}, "seed": 7, "2": []}
    for name, content in {**files, "held": {"seat": "ann", "words": "Wait."}}.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    (folder.with_name("s1-of-another-store")).mkdir()
    with Service() as service:
        yield service


def test_an_upgrade_builds_the_indexes_but_no_safe_word_waits_for_that(old_store, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(feeds, "finish_upgrade")
        old_store.commit(session="s1", events=[event("pause", "ann")])
    old_store.status(session="s1")
    monkeypatch.delattr(feeds, "project")
    for who in ("gm", "public", "ann"):
        assert_as_the_plain_way(old_store, "s1", who, ["晚饭", "paused", "你好"])
    assert old_store.recall(session="s1", query="晚饭")["total"] == 1
    assert old_store.load(slot="supper")["session"] == "s2"


def test_an_upgrade_takes_in_the_old_files_and_deletion_removes_them(old_store, home):
    archive = old_store.archive("s1")
    assert archive.exchanges([0, 1]) == {0: [Exchange("ann", narration="A zebra.")], 1: [Exchange("ann", "你好")]}
    assert (archive.document("seed", shared=True), b"Wait." in archive.document("held", shared=False)) == (b"7", True)
    assert "lorelaw.db.v1.backup" in traces(home, "晚饭")
    old_store.delete_save(slot="supper", confirm=True)
    old_store.delete_session(session="s1", confirm=True)
    assert traces(home, "zebra") == traces(home, "晚饭") == set()
    assert [it.name for it in (home / "transcripts").iterdir()] == ["s1-of-another-store"]


def test_a_damaged_record_does_not_stop_an_upgrade(home):
    shutil.copy(FORMATS / "store-1.db", home / "lorelaw.db")
    with closing(sqlite3.connect(home / "lorelaw.db")) as db, db:
        db.execute("UPDATE sessions SET data = 'x'")
    assert lorelaw("view", "s1").code == "STORAGE_FAILED"
    assert Table.new().play()["turn"] == 1


def test_the_files_of_format_version_2_still_play(home):
    shutil.copy(FORMATS / "store-2.db", home / "lorelaw.db")
    stored, imported = Table(ok("context", "s1")), Table(ok("import", FORMATS / "export-2.json", "--unproved"))
    for table in (stored, imported):
        assert table.ask("replay")["state_sha256"].startswith("2f60da117c7ac943")
        assert (table.state("paused_by"), table.state("rain")) == ([["ann"]], False)
        assert [table.ask("recall", "mill", "--as", who)["total"] for who in ("bo", "ann")] == [1, 0]
        assert table.ask("recall", "undo", "--as", "ann")["results"][0]["rewind"]["turn"] == 3
        assert table.play()["turn"] == 37
    first = stored.request(event("pay", who="cook", amount=3), event("gamble"), request_id="first", summary="晚饭")
    assert stored.send(first).data["revision"] == 1
    assert Table(ok("load", "supper")).state("paused_by") == [["ann"]]
    with Service() as service:
        assert service.archive("s1").exchanges([1])[1][0].narration == "The soup is thin."
    seats = {"entities": {"Player": {"one": {"seat": "first"}, "two": {"seat": "second"}}}}
    assert len(Table.new(FORMATS / "bundle-2.json", seats).play(event("deal"))["turns"][0]["told"]) == 2


def test_a_state_built_from_differences_is_the_state_that_was_played(table, home, monkeypatch):
    monkeypatch.setattr(snapshots, "_ENTRIES_BETWEEN", 1)
    monkeypatch.setattr(snapshots, "_WHOLE_TO_DIFFERENCES", 1)
    with Service() as warm, closing(sqlite3.connect(home / "lorelaw.db")) as db:
        counts = []
        for number in range(60):
            request = table.request(event("jot", "ann", text=f"Note {number}."), event("gamble"))
            if number % 13 > 10:
                del request["events"]
            table.revision = warm.call("commit" if "events" in request else "undo", request)["revision"]
            counts += db.execute("SELECT count(*) FROM snapshots").fetchone()
            with Service() as cold:
                assert cold.view(session="s1") == warm.view(session="s1")
    assert max(counts) > 2
    assert 1 in counts[counts.index(max(counts)) :], "a whole snapshot replaces the differences"


def test_a_large_turn_is_followed_by_a_snapshot_and_a_safe_word_never_writes_one(table, home, monkeypatch):
    def is_at_a_snapshot():
        with closing(SqliteStore(home)) as database, database.read() as store:
            return store.snapshot_entries("s1")[-1] == store.session("s1").head

    monkeypatch.setattr(snapshots, "_ENTRIES_BETWEEN", 2)
    monkeypatch.setattr(snapshots, "_ROWS_PER_ENTRY", 4)
    table.play(*(event("write", what=f"n{number}", text="Hm.") for number in range(70)))
    assert is_at_a_snapshot()
    for _ in range(4):
        table.play(event("draw_line", "ann", words="No."))
        assert not is_at_a_snapshot()
    table.play()
    assert is_at_a_snapshot()
    assert table.ask("replay")["matches"]
    assert len(table.ask("log", "--as", "ann")["entries"]) == 6


def test_a_migration_adds_to_an_export_only_what_it_changed(table, tmp_path):
    game, sizes = shutil.copytree(INN, tmp_path / "inn"), [table.ask("export")["bytes"]]
    for number in range(4):
        (game / "lore/note.yaml").write_text(f"title: Note\ntext: 草稿 {number}.\n", encoding="utf-8")
        with (game / "game.law").open("a") as rules:
            rules.write(f"public state extra{number}: Int = {number}\n")
        table.revision = ok("migrate", table.session, game)["revision"]
        table.play(event("gamble"))
        sizes.append(table.ask("export")["bytes"])
    assert sizes[-1] - sizes[0] < 3000 < sizes[0] / 5
    copy = Table(ok("import", table.ask("export")["file"], "--unproved"))
    assert copy.ask("replay")["state_sha256"] == table.ask("replay")["state_sha256"]
    with Service() as service:
        assert service.bundle(copy.session) == compile_game(game)


def test_a_delta_gives_the_new_text():
    chance, pieces = random.Random(0), ["a", "a", "汉", "\\n", '",']
    for _ in range(500):
        old, new = ("".join(chance.choices(pieces, k=chance.randrange(12))) for _ in range(2))
        assert "".join(it if isinstance(it, str) else old[it[0] : it[1]] for it in _delta(old, new)) == new


@pytest.mark.parametrize("delta", [[[0, 9]], ["{}"], [[1]], [[0, 2**27]], [[0, 2**40]], [[-1, 2]], ["[" * 100_000]])
def test_a_delta_that_makes_no_game_is_refused(table, tmp_path, delta):
    content = json.loads(Path(table.ask("export")["file"]).read_bytes())["content"]
    content["games"].append(delta)
    content["log"].append({"kind": "migration", "revision": 1})
    (file := tmp_path / "edited.json").write_bytes(_sealed(json.dumps(content).encode()))
    reply = lorelaw("import", file, "--unproved")
    assert reply.code == ("LIMIT_EXCEEDED" if delta == [[0, 2**40]] else "INVALID_INPUT")
    assert reply.paths[0].startswith("content.games")
