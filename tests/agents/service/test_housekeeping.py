"""`delete-session` and `backup`."""

import re
import sqlite3
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from lorelaw import LorelawError, Service
from lorelaw.runtime.store import sqlite_erasure
from lorelaw.runtime.store.records import Exchange
from lorelaw.runtime.store.sqlite import SqliteStore
from tests.agents.service.support import INN, Table, event, lorelaw, ok

KEPT_WHEN_EMPTY = {"announcements", "session_numbers", "sqlite_sequence"}
KEPT_WHEN_EMPTY |= {"search", "search_idx", "search_config", "search_data"}


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(sqlite_erasure, "_PAUSE_SECONDS", 0)


def traces(home, word):
    """The files in which a word can be found, as it is or in any zlib stream, in use or not."""
    found = set()
    for file in filter(lambda it: it.is_file(), [*home.glob("lorelaw.db*"), *home.glob("transcripts/*/*")]):
        texts = [data := file.read_bytes()]
        for start in re.finditer(rb"[\x48\x78]", data):
            with suppress(zlib.error):
                texts.append(zlib.decompressobj().decompress(data[start.start() : start.start() + 3000]))
        if any(word.encode() in text for text in texts):
            found.add(file.name)
    return found


def say(service, session, word):
    """Puts a word everywhere that words go."""
    lead = {"session": session, "request_id": word, "revision": service.status(session=session)["revision"]}
    revision = service.commit(lead, summary=word, events=[event("jot", "ann", text=f"A {word}.")])["revision"]
    archive = service.archive(session)
    archive.put_exchange(revision, Exchange("ann", word))
    archive.put_document("held", word.encode(), shared=False)


def test_it_needs_confirmation_and_a_role_that_may_take_back_turns(table):
    ok("save", "s1", "supper")
    reply = lorelaw("delete-session", "s1")
    assert (reply.paths, reply.error["kept"]) == (["confirm"], {"sessions": [], "saves": ["supper"]})
    for role in ("gm", "player:ann"):
        assert lorelaw("delete-session", "s1", "--confirm", role=role).code == "FORBIDDEN"
    first = ok("delete-session", "s1", "--confirm", "--request-id", "d")
    assert ok("delete-session", "s1", "--confirm", "--request-id", "d") == first
    assert lorelaw("view", "s1").code == lorelaw("delete-session", "s1", "--confirm").code == "NOT_FOUND"
    assert Table.new().session == "s2"


def test_no_trace_of_its_words_is_left_even_while_a_service_has_the_store_open(table, home):
    with Service() as service, Service() as bystander:
        second = Table.new().session
        for number in range(20):
            say(service, "s1", f"zebra{number}quagga")
            say(bystander, second, f"lion{number}")
        service.undo(session="s1", request_id="u", revision=20)
        service.commit(session="s1", events=[event("draw_line", "ann", words="zebra 斑马")])
        service.archive("s1").put_document("run/job", b"zebra", shared=True)
        before = bystander.recall(session=second, query="lion")
        assert all(traces(home, word) for word in ("zebra", "quagga", "斑马"))
        service.delete_session(session="s1", confirm=True)
        assert not any(traces(home, word) for word in ("zebra", "quagga", "斑马"))
        assert bystander.recall(session=second, query="lion") == before
        assert bystander.replay(session=second)["matches"]
        bystander.delete_session(session=second, confirm=True)
    with closing(sqlite3.connect(home / "lorelaw.db")) as db:
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        assert [name for name in tables - KEPT_WHEN_EMPTY if db.execute(f"SELECT 1 FROM {name}").fetchall()] == []


def test_a_save_keeps_its_turns_and_later_safe_words_until_it_is_deleted_too(table, home, tmp_path):
    with Service() as service:
        say(service, "s1", "zebra")
        service.save(session="s1", slot="a")
        say(service, "s1", "quagga")
        service.commit(session="s1", events=[event("pause", "ann")])
        (rules := tmp_path / "inn.law").write_text((INN / "game.law").read_text())
        service.migrate(session="s1", game=str(rules))
        assert service.delete_session(session="s1", confirm=True)["kept"] == {"sessions": [], "saves": ["a"]}
        assert (traces(home, "quagga"), len(service.saves()["saves"])) == (set(), 1)
        fork = service.load(slot="a")["session"]
        assert service.view(session=fork)["view"]["state"]["paused_by"] == [["ann"]]
        assert service.archive(fork).exchanges([1]) == {1: [Exchange("ann", "zebra")]}
        service.delete_session(session=fork, confirm=True)
        assert traces(home, "zebra")
        service.delete_save(slot="a", confirm=True)
        assert not traces(home, "zebra")


def test_doctor_finishes_an_erasure_that_a_reader_was_in_the_way_of(table, home, monkeypatch):
    monkeypatch.setattr("lorelaw.agents.service.commands.doctor.bundled_games", list)
    with Service(store=SqliteStore(home, timeout=0.05)) as service:
        say(service, "s1", "zebra")
        with closing(SqliteStore(home)) as reading, reading.read() as reader:
            assert reader.session("s1")
            with pytest.raises(LorelawError, match="traces of it may remain"):
                service.delete_session(session="s1", confirm=True)
        assert traces(home, "zebra")
        service.doctor()
        assert not traces(home, "zebra")


def test_a_backup_is_whole_while_another_thread_plays(table, tmp_path):
    stop, playing = threading.Event(), threading.Event()
    with Service() as service, ThreadPoolExecutor(1) as pool:

        def play():
            while not stop.is_set():
                table.revision = service.commit(table.request(event("gamble")))["revision"]
                playing.set()

        player = pool.submit(play)
        try:
            assert playing.wait(60)
            for number in range(3):
                (folder := tmp_path / str(number)).mkdir()
                least = table.revision
                reply = service.backup(file=str(folder / "lorelaw.db"))
                assert [(it.name, it.stat().st_size) for it in folder.iterdir()] == [("lorelaw.db", reply["bytes"])]
                with Service(folder) as restored:
                    assert restored.replay(session="s1")["entries"] >= least
        finally:
            stop.set()
        player.result()


@pytest.mark.parametrize("file", ["{home}/lorelaw.db", "{home}", "-", "{home}/new/", "{home}/no/such/folder.db"])
def test_a_backup_replaces_nothing_and_names_a_bad_place(table, home, file):
    before = sorted(home.iterdir())
    assert lorelaw("backup", file.format(home=home)).paths == ["file"]
    assert (sorted(home.iterdir()), table.ask("replay")["matches"]) == (before, True)
