"""The PostgreSQL store meets the contract, and behaves well when its server, its pool or its peers do not."""

import random
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import psycopg
import pytest

from lorelaw import LorelawError
from lorelaw.runtime.store import postgres, postgres_erasure, postgres_pool, postgres_schema
from lorelaw.runtime.store.opening import open_store
from lorelaw.runtime.store.postgres import PostgresStore
from lorelaw.runtime.store.records import Entry
from tests.runtime.store.contract import StoreContract, announce, begin, extend, hearing, log_ids

WAITING = "SELECT 1 FROM pg_locks WHERE NOT granted"


@pytest.fixture
def connect(database_url):
    return lambda **options: PostgresStore(database_url, **options)


def error_of(store):
    with pytest.raises(LorelawError) as caught, closing(store):
        begin(store)
    return caught.value


def wait_until(test):
    deadline = time.monotonic() + 30
    while not test():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def play(store, name, priority="normal", **fields):
    with store.write(["f"], priority) as writer:
        return extend(writer, writer.session(name), **fields)


class TestPostgres(StoreContract):
    def test_a_writer_waits_only_for_its_own_table(self, store, connect):
        with store.write(["f", "g"]), closing(connect(timeout=0.05)) as hasty:
            begin(hasty, "h")
            for priority in ("urgent", "normal", "optional"):
                with pytest.raises(LorelawError, match="Another process"), hasty.write(["g", "h"], priority):
                    pass
            begin(hasty, "h")

    def test_an_urgent_writer_of_any_process_goes_before_those_that_came_first(self, store, other, cluster):
        name = begin(store).id
        with ThreadPoolExecutor(4) as pool, store.write(["f"]):
            waiting = [pool.submit(play, store, name) for _ in range(3)]
            wait_until(lambda: all(it.running() for it in waiting))
            urgent = pool.submit(play, other, name, "urgent")
            wait_until(lambda: cluster.sql(WAITING))
        assert (urgent.result().turn, sorted(it.result().turn for it in waiting)) == (1, [2, 3, 4])

    def test_nobody_waits_for_a_pool_that_others_have_used_up(self, store, monkeypatch):
        monkeypatch.setattr(postgres_pool, "POOL_SIZE", 2)
        session = begin(store)
        with ExitStack() as held:
            readers = [held.enter_context(store.read()) for _ in range(4)]
            assert [reader.session(session.id) for reader in readers] == [session] * 4
            assert play(store, session.id, "urgent").turn == 1

    def test_a_frozen_writer_loses_its_lock_and_its_writes(self, store, other, monkeypatch):
        session = begin(store)

        def freeze():
            with monkeypatch.context() as patch:
                patch.setattr(postgres, "_IDLE_SECONDS", 0.2)
                with store.write(["f"]) as writer:
                    extend(writer, session, summary="frozen")
                    assert play(other, session.id, "urgent", summary="pause").turn == 1

        with pytest.raises(LorelawError, match="was lost"):
            freeze()
        with store.read() as reader:
            assert [it.summary for _, it in reader.history(reader.session(session.id).head)] == ["pause", ""]

    def test_a_transaction_that_swallows_an_error_does_not_seem_to_commit(self, store):
        with pytest.raises(LorelawError), store.write(["f"]) as writer, suppress(psycopg.Error):
            writer._rows("SELECT 1 / 0")

    def test_it_carries_on_after_the_server_has_crashed(self, store, other, cluster):
        session = play(store, begin(store).id)

        def interrupted():
            with other.write(["f"]) as writer:
                extend(writer, session)
                cluster.stop()

        with hearing(store) as until, ThreadPoolExecutor(1) as pool:
            try:
                with pytest.raises(LorelawError, match="stored whole or not at all"):
                    interrupted()
                pause = pool.submit(play, store, session.id, "urgent")
            finally:
                cluster.start()
            assert (pause.result().turn, until(None)[-1]) == (2, None)
            announce(other, "back")
            assert until("back")[-1] == "back"

    def test_a_notification_from_another_program_counts_as_a_missed_one(self, store, cluster, database_url):
        with hearing(store) as until:
            cluster.sql("NOTIFY lorelaw, '汉?'", database_url)
            assert until(None) == [None]

    def test_an_erasure_in_batches_keeps_the_turns_that_are_played_between_them(self, store, other, monkeypatch):
        kept, sweep = begin(store, turns=1), postgres_erasure._sweep
        doomed, rounds = begin(store, turns=6), []
        with store.write(["f"]) as writer:
            writer.delete_session(doomed.id)
            writer.schedule_erasure("f")

        def after_a_turn(writer, *arguments):
            rounds.append(extend(writer, writer.session(kept.id)))
            return sweep(writer, *arguments)

        monkeypatch.setattr(postgres_erasure, "_ENTRIES_PER_TRANSACTION", 3)
        monkeypatch.setattr(postgres_erasure, "_sweep", after_a_turn)
        other.erase()
        with store.read() as reader:
            stored = [number for (number,) in reader._rows("SELECT id FROM entries ORDER BY id DESC")]
        assert (len(rounds), len(stored), stored) == (3, 5, log_ids(store, rounds[-1]))

    def test_an_erasure_keeps_a_blob_that_another_family_is_about_to_use(self, store, other, cluster):
        doomed = begin(store)
        with store.write(["f"]) as writer:
            writer.delete_session(doomed.id)
            writer.schedule_erasure("f")
        with ThreadPoolExecutor(1) as pool, store.write(["g"]) as writer:
            blob = writer.put_blob("g", b"rules")
            erasing = pool.submit(other.erase)
            wait_until(lambda: erasing.done() or cluster.sql(WAITING))
        erasing.result()
        with store.read() as reader:
            assert (reader.blob(blob), reader._value("SELECT count(*) FROM blobs")) == (b"rules", 1)

    def test_damage_is_found_and_reported(self, store, cluster, database_url):
        session = begin(store)
        cluster.sql("UPDATE lorelaw.entries SET data = substr(data, 1, 20)", database_url)
        with store.read() as reader:
            (problem,) = reader.problems()
        assert "of entries fails its checksum" in problem
        with pytest.raises(LorelawError, match="is damaged"):
            log_ids(store, session)


def test_processes_that_start_together_make_one_schema_in_any_encoding_as_a_plain_user(cluster):
    url = cluster.new_database("TEMPLATE template0 ENCODING 'LATIN1'")
    cluster.sql("CREATE USER plain", url)
    plain, together = url.replace("owner@", "plain@"), threading.Barrier(4)
    assert "who owns the database or its schema" in error_of(PostgresStore(plain)).details[0].hint
    cluster.sql("CREATE SCHEMA lorelaw AUTHORIZATION plain", url)

    def start(family):
        with closing(PostgresStore(plain)) as store:
            together.wait()
            return begin(store, family).id

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(start, "东南西北")) == ["s1", "s2", "s3", "s4"]


def test_an_upgrade_is_all_or_nothing_and_a_newer_or_foreign_schema_is_refused(cluster, monkeypatch):
    url, steps = cluster.new_database(), postgres_schema.STEPS
    cluster.sql("CREATE SCHEMA lorelaw; CREATE TABLE lorelaw.accounts (x int)", url)
    assert "not lorelaw's" in error_of(PostgresStore(url)).message
    cluster.sql("DROP TABLE lorelaw.accounts", url)
    with closing(PostgresStore(url)) as store:
        session = begin(store)
    monkeypatch.setattr(postgres_schema, "STEPS", (*steps, "DROP TABLE entries; not SQL"))
    assert error_of(PostgresStore(url)).code == "STORAGE_FAILED"
    monkeypatch.setattr(postgres_schema, "STEPS", (*steps, "CREATE TABLE later (x int)"))
    with closing(PostgresStore(url)) as store:
        assert log_ids(store, session) == [session.head]
    monkeypatch.undo()
    assert error_of(PostgresStore(url)).code == "UNSUPPORTED_VERSION"


def test_a_backup_restores_whole_or_not_at_all(connect, cluster, tmp_path):
    file, cut, url = tmp_path / "backup.sql", tmp_path / "cut.sql", cluster.new_database()
    with closing(connect()) as store:
        session = play(store, begin(store).id, summary="\0\\.\n汉字")
        with store.write(["f"]) as writer:
            extend(writer, session)
            store.backup(str(file))
    cut.write_bytes(file.read_bytes().removesuffix(b"COMMIT;\n"))
    cluster.run("psql", url, "-f", cut)
    assert [cluster.run("psql", url, "-f", file).returncode for _ in range(2)] == [0, 3]
    with closing(PostgresStore(url)) as store:
        with store.write(["f"]) as writer:
            assert (writer.session(session.id), writer.problems()) == (session, [])
            assert next(writer.history(session.head))[1].summary == "\0\\.\n汉字"
            assert writer.append("f", session.head, Entry("story", session.game, 2, 2)) > session.head
        assert begin(store, "g").id != session.id


def test_no_error_shows_the_password(cluster, tmp_path, caplog):
    cluster.sql("CREATE USER guarded PASSWORD 'right'")
    word = f"hunter{random.Random(0).randrange(99)}"
    here = f"?host={cluster.folder}&port=5432"
    urls = {
        f"postgresql://guarded:{word}@/postgres{here}": "password authentication failed",
        f"postgres://owner:{word}@/nowhere{here}": '"nowhere" does not exist',
        f"postgresql:///games?host={tmp_path}&password={word}": "Cannot connect to the PostgreSQL database `games`",
        f"postgresql://guarded:a@{word}@/postgres{here}": "not a valid",
        f"postgresql://guarded:1/{word}@/postgres{here}": "not a valid",
        f"postgresql://guarded:%{word}@/postgres{here}": "not a valid",
        f"postgresql:///postgres{here}&password=a&{word}": "not a valid",
        f"postgresql:///postgres{here}&password=\udcff{word}": "not a valid",
        f"postgresql://guarded:{word}": "not a valid",
        f"password={word} host={cluster.folder}": "not a valid",
    }
    for url, expected in urls.items():
        with pytest.raises(LorelawError, match=expected) as caught, closing(open_store(tmp_path, url)) as store:
            begin(store)
        assert word not in f"{traceback.format_exception(caught.value)}{caught.value.details}{caplog.text}"
