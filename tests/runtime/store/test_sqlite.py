"""The SQLite store meets the contract, and lets an urgent writer go first."""

import random
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from lorelaw import LorelawError
from lorelaw.runtime.store import sqlite_erasure, sqlite_queries
from lorelaw.runtime.store.sqlite import SqliteStore
from lorelaw.runtime.store.writer_queue import WriterQueue
from tests.runtime.store.contract import StoreContract, announce, begin, extend, hearing, log_ids


@pytest.fixture
def connect(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_erasure, "_PAUSE_SECONDS", 0.005)
    return lambda: SqliteStore(tmp_path)


class TestSqlite(StoreContract):
    @pytest.mark.parametrize("in_this_process", [True, False])
    def test_an_urgent_writer_interrupts_an_erasure_which_then_finishes(
        self, store, other, monkeypatch, in_this_process
    ):
        doomed, live = begin(store, "f"), begin(store, "g")
        with store.write(["f"]) as writer:
            writer.delete_session(doomed.id)
            writer.schedule_erasure("f")
        collect, started = sqlite_erasure._Collector.collect, threading.Event()

        def endless_at_first(collector, family):
            if not started.is_set():
                started.set()
                count = (
                    "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 1e8) SELECT max(i) FROM n"
                )
                pytest.fail(f"It was not interrupted: {collector._rows(count)}")
            collect(collector, family)

        monkeypatch.setattr(sqlite_erasure._Collector, "collect", endless_at_first)
        with ThreadPoolExecutor(1) as pool:
            erasing = pool.submit(store.erase)
            assert started.wait(30)
            with (store if in_this_process else other).write(["g"], "urgent") as writer:
                live = extend(writer, live)
            erasing.result()
        assert len(log_ids(store, live)) == 2
        with pytest.raises(LorelawError):
            log_ids(store, doomed)

    def test_erasure_leaves_no_copy_of_a_row_that_was_moved_between_pages(self, store):
        """SQLite's `secure_delete` alone leaves some. A document's name is stored uncompressed."""
        chance, words = random.Random(0), ["zebra ", "lion ", "tiger ", "puma "]
        sessions = {word: begin(store, word[0]) for word in words}
        with store.write("zltp") as writer:
            for word in chance.choices(words, k=2000):
                writer.put_document(word[0], f"{chance.random()}{word * chance.randint(1, 120)}", b"")
        for deleted, word in enumerate(words[:3], start=1):
            with store.write([word[0]]) as writer:
                writer.delete_session(sessions[word].id)
                writer.schedule_erasure(word[0])
            store.erase()
            assert [it for it in words if it.encode() in Path(store.path).read_bytes()] == words[deleted:]

    def test_a_listener_that_falls_behind_the_announcements_kept_is_told_so(self, store, other, monkeypatch):
        monkeypatch.setattr(sqlite_queries, "_ANNOUNCEMENTS_KEPT", 2)
        with hearing(store) as until:
            announce(other, *"abcde")
            assert until(None) == [None]
            announce(other, "f")
            assert until("f") == ["f"]

    def test_a_writer_that_only_fills_a_cache_gives_up(self, store):
        begin(store)
        store.timeout = 3600
        with closing(sqlite3.connect(store.path)) as db:
            db.execute("BEGIN IMMEDIATE")
            with pytest.raises(LorelawError, match="Another process"), store.write(["f"], "optional"):
                pass


def test_waiting_writers_are_admitted_by_priority_and_then_in_order():
    queue, order = WriterQueue(), []

    def write(number, priority):
        with queue.admitted(priority, 60):
            order.append(number)

    with ThreadPoolExecutor(4) as pool, queue.admitted("normal", 60):
        for number, priority in enumerate(["bulk", "normal", "normal", "urgent"]):
            assert not queue.has_urgent
            pool.submit(write, number, priority)
            while len(queue._waiting) <= number:
                time.sleep(0.001)
        assert queue.has_urgent
    assert order == [3, 1, 2, 0]
