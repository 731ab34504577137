"""The service on PostgreSQL: races between commands, and games that move between the stores."""

import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

from lorelaw import Service
from lorelaw.runtime.store.postgres import PostgresStore
from tests.agents.service import test_concurrency as races
from tests.agents.service.support import Table, event, lorelaw, ok

FORMATS = Path(__file__).parents[2] / "fixtures" / "formats"


class Interleaved(races.Interleaving, PostgresStore):
    pass


@pytest.fixture
def on_postgres(database_url, monkeypatch):
    monkeypatch.setenv("LORELAW_DATABASE", database_url)


class TestRaces:
    @pytest.fixture
    def store(self, on_postgres, database_url):
        Table.new()
        return Interleaved(database_url)

    @pytest.fixture
    def service(self, store):
        with Service(store=store) as service:
            yield service

    @pytest.fixture
    def other(self, store):
        with Service() as service:
            yield service

    test_overtaking = staticmethod(races.test_a_pause_that_overtakes_a_command_is_not_lost)
    test_overtaken = staticmethod(races.test_a_pause_that_is_overtaken_is_computed_again_and_reaches_every_session)
    test_retry = staticmethod(races.test_a_retry_that_overtakes_its_request_counts_once)
    test_slot = staticmethod(races.test_two_saves_to_one_slot_conflict)
    test_deletion = staticmethod(races.test_a_deleted_session_does_not_come_back)
    test_one_winner = staticmethod(races.test_of_eight_threads_on_one_revision_exactly_one_wins)
    test_threads = staticmethod(races.test_threads_that_play_fork_read_and_draw_lines_lose_nothing)


def story(table):
    views = [
        (table.ask("log", "--as", who)["entries"], table.ask("view", "--as", who)["view"]) for who in ("ann", "bo")
    ]
    return table.ask("replay")["state_sha256"], table.ask("recall", "mill", "--as", "bo")["results"], views


def test_an_export_moves_a_game_to_postgres_and_back(home, database_url, monkeypatch, tmp_path):
    shutil.copy(FORMATS / "store-2.db", home / "lorelaw.db")
    table = Table(ok("context", "s1"))
    for destination in (database_url, ""):
        table.play(event("draw_line", "ann", words=f"No {len(destination)} 汉字."))
        before, file = story(table), table.ask("export")["file"]
        monkeypatch.setenv("LORELAW_DATABASE", destination)
        monkeypatch.setenv("LORELAW_HOME", str(tmp_path / f"empty {len(destination)}"))
        assert ok("sessions")["sessions"] == []
        table = Table(ok("import", file, "--unproved"))
        assert story(table) == before


def test_a_dump_of_the_first_schema_still_plays(cluster, monkeypatch):
    url = cluster.new_database()
    assert cluster.run("psql", url, "-v", "ON_ERROR_STOP=1", "-f", FORMATS / "postgres-1.sql").stderr == ""
    monkeypatch.setenv("LORELAW_DATABASE", url)
    table = Table(ok("context", "s1"))
    assert table.ask("replay")["state_sha256"].startswith("2f60da117c7ac943")
    assert [table.ask("recall", "mill", "--as", who)["total"] for who in ("bo", "ann")] == [1, 0]
    assert table.play()["turn"] == 37
    assert Table(ok("load", "supper")).state("paused_by") == [["ann"]]
    with closing(PostgresStore(url)) as store, store.read() as reader:
        assert reader.problems() == []


def test_deleting_every_session_leaves_no_row(on_postgres, cluster, database_url):
    table = Table.new()
    table.play(event("jot", "ann", text="A zebra."))
    table.play(event("draw_line", "ann", words="No zebras."))
    ok("save", table.session, "supper")
    ok("delete-session", table.session, "--confirm")
    ok("delete-session", ok("load", "supper")["session"], "--confirm")
    ok("delete-save", "supper", "--confirm")
    tables = cluster.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'lorelaw'", database_url)
    query = " UNION ".join(f"SELECT '{name}' FROM lorelaw.{name}" for (name,) in tables)
    assert cluster.sql(query, database_url) == [("format",)]


def test_a_service_that_is_given_a_folder_uses_the_database_in_it(table, home, monkeypatch):
    monkeypatch.setenv("LORELAW_DATABASE", "not a URL")
    assert lorelaw("sessions").code == "INVALID_INPUT"
    with Service(home) as service:
        assert service.status(session="s1")["turn"] == 0


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setenv("LORELAW_DATABASE", "postgresql:///games")
    monkeypatch.setitem(sys.modules, "lorelaw.runtime.store.postgres", None)
    assert '".[postgres]"' in lorelaw("sessions").hints
