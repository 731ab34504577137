"""An ordinary turn stores its events in its own transaction. Anything else leaves them to a second one."""

from contextlib import nullcontext

import pytest

from lorelaw import Service
from lorelaw.agents.server import tables
from lorelaw.contracts.errors import LorelawError
from tests.agents.server.support import serving


@pytest.fixture(params=["sqlite", "postgres"])
def site(request, site, tmp_path):
    if request.param == "sqlite":
        yield site
    else:
        from lorelaw.runtime.store.postgres import PostgresStore

        with serving(tmp_path, PostgresStore(request.getfixturevalue("database_url"))) as on_postgres:
            yield on_postgres


def test_a_turn_and_its_events_take_one_write(site, monkeypatch):
    table, store, writes = site.table(), site.parts.tables.sessions.database, []
    write = store.write
    monkeypatch.setattr(store, "write", lambda *arguments: writes.append(arguments) or write(*arguments))
    table.play("ann", "shout")
    assert (len(writes), [it["event"] for it in table.events("bob")]) == (1, ["change"])


def test_the_events_are_those_that_a_second_transaction_stores(site, monkeypatch):
    def played():
        table = site.table()
        replies = [table.play("ann", "whisper", to="bob", words="hush"), table.play("gm", "rain")]
        late = {"last_narration": {"bob": "Late."}, "narration": {"cy": "Dry.", "ann": "Wet."}}
        replies.append(table.ok("gm", "commit", request_id="a", revision=2, events=[{"event": "rain"}], **late))
        replies.append(table.ok("gm", "commit", request_id="b", revision=3, turns=[{"events": []}] * 9))
        replies.append(table.ok("gm", "commit", request_id="c", revision=4, replaces_turn=True, events=[]))
        replies += [table.play("bob", event) for event in ("pause", "resume", "shout")]
        session = table.data["session"]
        with Service(store=site.parts.tables.sessions.database) as command_line:
            command_line.commit(session=session, request_id="d", revision=8, events=[{"event": "rain"}])
        replies.append(table.play("cy", "shout"))
        told = [replies, *(table.events(seat) for seat in table.tokens)]
        return str(told).replace(table.id, "").replace(repr(session), "")

    together = played()
    monkeypatch.setattr(tables.Tables, "publishing_with_turns", lambda *_: nullcontext())
    assert together == played()


@pytest.mark.parametrize(("code", "turns"), [("STORAGE_FAILED", 0), ("LIMIT_EXCEEDED", 1)])
def test_only_a_failure_of_the_store_costs_the_turn_and_none_costs_a_pause(site, monkeypatch, code, turns):
    def fail(_):
        raise LorelawError(code, "No.")

    table = site.table()
    monkeypatch.setattr(tables, "is_quick_to_publish", fail)
    assert table.send("ann", "commit", request_id="a", events=[{"event": "shout"}]).json()["ok"] == bool(turns)
    assert (table.ok("gm", "status")["turn"], len(table.events("bob"))) == (turns, turns)
    assert table.ok("cy", "pause")["paused"]
