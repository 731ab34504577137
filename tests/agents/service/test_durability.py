"""Real processes under crashes, races, a full disk and a damaged database. LORELAW_KILLS=200 runs the long version."""

import json
import os
import random
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from lorelaw import LorelawError, Service
from lorelaw.runtime.store import sqlite_schema
from lorelaw.runtime.store.sqlite import SqliteStore
from tests.agents.service import busy_service
from tests.agents.service.plain_log import assert_as_the_plain_way
from tests.agents.service.support import COMMAND, Table, answer, encoded, environment, event, lorelaw, ok, process

PAUSE = event("pause", "ann")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs resource limits")


def start_commit():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([*COMMAND, "commit", "--input", "-"], env=environment(), **pipes)


def size_of(path):
    with suppress(FileNotFoundError):
        return path.stat().st_size


def limited(name, amount):
    import resource

    return lambda: resource.setrlimit(getattr(resource, name), (amount, amount))


def test_a_commit_killed_at_any_moment_and_retried_counts_exactly_once(table, home):
    """Half of the kills fall anywhere in the process's life, and half once it has begun to write."""
    kills, chance, outcomes = int(os.environ.get("LORELAW_KILLS", "8")), random.Random(0), Counter()
    began = time.monotonic()
    table.revision = process("commit", body=table.request()).data["revision"]
    lifetime = time.monotonic() - began
    while outcomes["lost reply"] + outcomes["not stored"] < kills:
        body = table.request(event("gamble"))
        with start_commit() as child:
            child.stdin.write(encoded(body))
            child.stdin.close()
            if table.revision % 2:
                time.sleep(chance.uniform(0, lifetime))
            else:
                while child.poll() is None and not size_of(home / "lorelaw.db-wal"):
                    time.sleep(0.0001)
                time.sleep(chance.uniform(0, 0.002))
            child.kill()
            killed = child.wait() != 0
        stored = table.ask("context")["revision"] > table.revision
        outcomes["finished" if not killed else "lost reply" if stored else "not stored"] += 1
        assert table.send(body).data["revision"] == body["revision"] + 1
    print(dict(outcomes))
    assert table.state("clock") == table.ask("replay")["entries"] == 1 + outcomes.total()


def test_a_service_killed_while_its_threads_write_keeps_every_turn_that_it_answered(table):
    names, chance = ["s1", Table.new().session, Table.new().session], random.Random(0)
    for _ in range(int(os.environ.get("LORELAW_KILLS", "8")) // 4):
        command = [sys.executable, "-P", busy_service.__file__, *names]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment(), text=True) as child:
            lines = []
            while len({line.split()[0] for line in lines}) < len(names):
                lines.append(child.stdout.readline())
            time.sleep(chance.uniform(0, 0.05))
            child.kill()
            answered = dict(line.split() for line in (*lines, *child.stdout))
        with Service() as service:
            for name, revision in answered.items():
                assert service.status(session=name)["revision"] - int(revision) in (0, 1)
                assert service.commit(busy_service.request(name, int(revision)))["revision"] == int(revision) + 1
    with Service() as service:
        for name, revision in answered.items():
            assert service.replay(session=name)["entries"] == int(revision) + 1
            assert_as_the_plain_way(service, name, "ann", ["draw"])


def test_of_eight_writers_on_one_revision_exactly_one_wins(table):
    children = [start_commit() for _ in range(8)]
    for amount, child in enumerate(children, start=1):
        child.stdin.write(encoded(table.request(event("pay", who="cook", amount=amount))))
        child.stdin.flush()
    for child in children:
        child.stdin.close()
    codes = []
    for child in children:
        with child:
            printed = child.stdout.read().decode()
            codes.append(answer(child.wait(), printed).code)
    assert Counter(codes) == {None: 1, "STALE_REVISION": 7}
    assert table.person("cook")["coins"] == 10 - (codes.index(None) + 1)


@posix_only
def test_a_disk_that_takes_no_more_gives_a_clear_error_and_loses_nothing(table):
    noise = random.Random(0).randbytes(100_000).hex()
    body, full = table.request(summary=noise), limited("RLIMIT_FSIZE", 100_000)
    reply = process("commit", body=body, preexec_fn=full)
    assert (reply.status, reply.code) == (3, "STORAGE_FAILED")
    assert "disk is full" in reply.text
    assert "stop play" not in reply.text
    stopped = process("commit", body=table.request(event("draw_line", "ann", words=noise)), preexec_fn=full)
    assert (stopped.status, stopped.error["stop_play"]) == (3, True)
    assert "stop play" in stopped.error["message"]
    assert table.send(body).data["revision"] == 1


def test_threads_that_fill_the_store_each_get_a_clear_error_and_lose_nothing(table, home):
    names = ["s1", Table.new().session, Table.new().session]
    pages = (home / "lorelaw.db").stat().st_size // 4096 + 12

    class Small(SqliteStore):
        def _connect(self, locking):
            db = super()._connect(locking)
            db.execute(f"PRAGMA max_page_count = {pages}")
            return db

    def fill(name):
        for revision in range(1000):
            try:
                service.commit(busy_service.request(name, revision))
            except LorelawError as error:
                return revision, error
        pytest.fail("The store never filled.")

    with Service(store=Small(home)) as service, ThreadPoolExecutor(3) as pool:
        for name, (revision, error) in zip(names, list(pool.map(fill, names)), strict=True):
            assert ("disk is full" in error.message, "stop play" in error.message) == (True, revision % 3 == 0)
            assert service.replay(session=name)["entries"] == revision
            assert table.send(busy_service.request(name, revision)).data["revision"] == revision + 1
            assert_as_the_plain_way(service, name, "ann", ["draw"])


@posix_only
def test_a_full_disk_can_still_be_read(table):
    table.play(PAUSE)
    full = limited("RLIMIT_FSIZE", 0)
    assert process("commit", body=table.request(), preexec_fn=full).code == "STORAGE_FAILED"
    ok("save", table.session, "a")
    assert process("load", "a", preexec_fn=full).code == "STORAGE_FAILED"
    assert process("log", table.session, "--as", "cook", preexec_fn=full).data == table.ask("log", "--as", "cook")
    assert process("view", table.session, preexec_fn=full).data == table.ask("view")


def test_a_busy_store_says_so_and_a_service_forgets_what_it_could_not_store(table, home):
    with (
        Service(store=SqliteStore(home, timeout=0.01)) as service,
        closing(sqlite3.connect(home / "lorelaw.db")) as db,
    ):
        db.execute("BEGIN IMMEDIATE")
        with pytest.raises(LorelawError, match="stop play") as refusal:
            service.commit(table.request(PAUSE))
        assert (refusal.value.code, refusal.value.exit_status) == ("STORAGE_BUSY", 3)
        assert service.context(session=table.session)["revision"] == 0, "readers do not wait"
        db.execute("CREATE TRIGGER fail BEFORE INSERT ON replies BEGIN SELECT RAISE(ABORT, 'no'); END")
        db.commit()
        with pytest.raises(LorelawError):
            service.commit(table.request(event("brawl")))
        db.execute("DROP TRIGGER fail")
        table.play()
        assert service.view(session=table.session)["view"]["state"]["mood"] == "calm"


def test_a_service_sees_what_other_processes_do(table):
    with Service() as service:
        for act in (table.play, table.play, table.undo, lambda: table.play(PAUSE), table.undo):
            act()
            assert service.view(session=table.session) == table.ask("view")


@pytest.mark.parametrize("damage", [lambda data: b"not a database" * 99, lambda data: data[: len(data) // 2]])
def test_a_damaged_database_gives_a_clear_error_and_is_left_as_it_is(table, home, damage):
    file = home / "lorelaw.db"
    file.write_bytes(damaged := damage(file.read_bytes()))
    for reply in (lorelaw("view", table.session), lorelaw("sessions"), table.attempt(PAUSE)):
        assert (reply.status, reply.code) == (3, "STORAGE_FAILED")
        assert "damaged" in reply.text
    assert "stop play" in reply.text
    assert file.read_bytes() == damaged


def test_no_flipped_byte_is_misread(table, home):
    for _ in range(3):
        table.play(event("pay", who="cook", amount=1))
    file, chance, codes = home / "lorelaw.db", random.Random(1), Counter()
    sound, expected = file.read_bytes(), table.ask("log")
    for position in chance.sample([position for position, byte in enumerate(sound) if byte], 150):
        file.write_bytes(sound[:position] + bytes([sound[position] ^ 1 << chance.randrange(8)]) + sound[position + 1 :])
        reply = lorelaw("log", table.session)
        codes[reply.code] += 1
        assert reply.data in (None, expected)
    assert codes["STORAGE_FAILED"] > 20
    assert set(codes) <= {None, "STORAGE_FAILED", "NOT_FOUND", "UNSUPPORTED_VERSION"}


def test_replay_notices_a_state_that_the_log_does_not_lead_to(table, home):
    with closing(SqliteStore(home)) as database, database.write([]) as store:
        (snapshot,) = store.snapshots(table.session, store.session(table.session).head)
        store.put_snapshot(table.session, type(snapshot)(snapshot.entry, snapshot.state.replace(b"Taproom", b"Palace")))
    assert lorelaw("replay", table.session).code == "STORAGE_FAILED"


def test_an_upgrade_of_the_store_is_backed_up_and_all_or_nothing(table, home, monkeypatch):
    before, steps = table.view(), sqlite_schema.STEPS
    monkeypatch.setattr(sqlite_schema, "STEPS", (*steps, ("DROP TABLE sessions", "not SQL")))
    assert lorelaw("sessions").code == "STORAGE_FAILED"
    monkeypatch.setattr(sqlite_schema, "STEPS", (*steps, ("CREATE TABLE later (x)",)))
    assert table.view() == before
    monkeypatch.setattr(sqlite_schema, "STEPS", steps)
    assert lorelaw("sessions").code == "UNSUPPORTED_VERSION"
    (home / f"lorelaw.db.v{len(steps)}.backup").replace(home / "lorelaw.db")
    assert table.view() == before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(
    "make",
    [
        lambda: b'{"summary": "' + b"x" * 50_000_000 + b'"}',
        lambda: b"[" * 1_000_000,
        lambda: b'{"a":' * 33 + b"1" + b"}" * 33,
    ],
    ids=["50 MB", "a million levels", "33 levels"],
)
def test_a_huge_or_deep_request_is_refused_within_512_mb(tmp_path, make):
    file = tmp_path / "request.json"
    file.write_bytes(make())
    reply = process("commit", "--input", file, preexec_fn=limited("RLIMIT_AS", 512 * 2**20))
    file.unlink()
    assert (reply.status, reply.code) == (2, "LIMIT_EXCEEDED")
    assert "memory" not in reply.text


def test_what_a_commit_imports(table):
    command = [sys.executable, "-X", "importtime", "-m", "lorelaw", "commit", "--input", "-"]
    body = table.request(event("gamble"), event("write", what="bill", text="Two pence.", to=["ann"]))
    done = subprocess.run(command, input=encoded(body), capture_output=True, check=True)
    assert json.loads(done.stdout)["ok"]
    modules = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    ours = {module.split(".")[1] for module in modules if module.startswith("lorelaw.")}
    assert ours == {"agents", "cli", "contracts", "runtime"}
    slow = {"click", "pydantic", "pydantic_core", "rich", "lark", "z3", "networkx", "ruamel", "mcp", "openai"}
    assert not modules & {*slow, "inspect", "dataclasses", "difflib", "logging", "asyncio", "platformdirs"}
    assert not modules & {"pathlib", "copy", "urllib.parse", "textwrap", "msgspec.inspect"}
    # Each module costs about a third of a millisecond. Import a new one where it is used, unless every commit needs it.
    assert sum(module.startswith("lorelaw") for module in modules) <= 100
