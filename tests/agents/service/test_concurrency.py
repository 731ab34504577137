"""Commands that overlap, in real threads and at chosen moments."""

import itertools
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from lorelaw import LorelawError, Service
from lorelaw.agents.service.sessions import draft, lru
from lorelaw.runtime.store.sqlite import SqliteStore
from tests.agents.service.support import INN, event, process

PAUSE = {"events": [event("pause", "ann")]}
_ids = itertools.count()


class Interleaving:
    """Runs `meanwhile` just before each of the next writes of one priority, after that write has been computed."""

    meanwhile, priority = (), "normal"

    @contextmanager
    def write(self, locks, priority="normal", payloads=()):
        if priority == self.priority and (action := next(iter(self.meanwhile), None)):
            self.meanwhile = self.meanwhile[1:]
            action()
        with super().write(locks, priority, payloads) as writer:
            yield writer


class Interleaved(Interleaving, SqliteStore):
    pass


@pytest.fixture
def store(table, home):
    return Interleaved(home)


@pytest.fixture
def service(store):
    with Service(store=store) as service:
        yield service


@pytest.fixture
def other(table):
    with Service() as service:
        yield service


def turn(service, session="s1", **fields):
    revision = service.status(session=session)["revision"]
    return {"session": session, "request_id": f"c{next(_ids)}", "revision": revision, "events": [], **fields}


def code_of(action, *arguments, **fields):
    try:
        action(*arguments, **fields)
    except LorelawError as error:
        return error.code
    return None


def paused(service):
    """For each session, whether it is paused."""
    names = [it["session"] for it in service.sessions()["sessions"]]
    assert all(service.replay(session=name)["matches"] for name in names)
    return {name: "paused_by" in service.view(session=name)["view"]["state"] for name in names}


@pytest.mark.parametrize("where", ["thread", "process"])
def test_a_long_turn_holds_up_nobody_and_is_stale_after_a_pause(service, monkeypatch, where):
    second = service.new(game=str(INN), world="fair", unproved=True)["session"]
    play_turn, started, finish = draft.play_turn, threading.Event(), threading.Event()
    interval = sys.getswitchinterval()

    def slow_at_first(*arguments):
        if not started.is_set():
            started.set()
            assert finish.wait(60)
        return play_turn(*arguments)

    monkeypatch.setattr(draft, "play_turn", slow_at_first)
    with ThreadPoolExecutor(1) as pool:
        long_turn = pool.submit(code_of, service.commit, turn(service, events=[event("brawl")]))
        try:
            assert started.wait(60)
            assert service.commit(turn(service, second))["turn"] == 1
            assert service.recall(session="s1", query="ann")["revision"] == 0
            body = {"session": "s1", **PAUSE}
            assert (service.commit(body) if where == "thread" else process("commit", body=body).data)["revision"] == 1
        finally:
            finish.set()
        assert long_turn.result() == "STALE_REVISION"
    assert service.view(session="s1")["view"]["state"]["mood"] == "calm"
    assert sys.getswitchinterval() == interval


@pytest.mark.parametrize("command", ["load", "import", "undo", "commit in a fork", "save"])
def test_a_pause_that_overtakes_a_command_is_not_lost(service, store, other, command):
    service.commit(turn(service))
    service.save(session="s1", slot="a")
    fork, file = service.load(slot="a")["session"], service.export(session="s1")["file"]
    request = {
        "load": {"slot": "a"},
        "import": {"file": file, "unproved": True},
        "undo": {"session": "s1", "request_id": "u", "revision": 1},
        "commit in a fork": turn(service, fork, events=[event("brawl")]),
        "save": {"session": "s1", "slot": "b"},
    }[command]
    takes_an_id_first = [lambda: None] * (command in ("load", "import"))
    store.meanwhile = [*takes_an_id_first, lambda: other.commit(session="s1", **PAUSE)]
    expected = "STALE_REVISION" if "revision" in request else None
    assert (code_of(service.call, command.split()[0], request), store.meanwhile) == (expected, [])
    if command == "save":
        service.load(slot="b")
    assert list(paused(service).values()) == [True] * (2 if expected else 3)


@pytest.mark.parametrize("command", ["load", "import", "commit", "resume"])
def test_a_pause_that_is_overtaken_is_computed_again_and_reaches_every_session(service, store, other, command):
    service.save(session="s1", slot="a")
    file = service.export(session="s1")["file"]
    first = {
        "load": lambda: other.load(slot="a"),
        "import": lambda: other.import_(file=file, unproved=True),
        "commit": lambda: other.commit(turn(other)),
        "resume": lambda: other.commit(turn(other, events=[event("resume", "ann")])),
    }[command]
    # However busy the table is, the second attempt is the last.
    store.meanwhile, store.priority = [first, *[lambda: other.commit(turn(other))] * 5], "urgent"
    service.commit(session="s1", **PAUSE)
    assert len(store.meanwhile) == 4
    assert set(paused(service).values()) == {True}


def test_a_retry_that_overtakes_its_request_counts_once(service, store, other):
    request, first = turn(service, events=[event("gamble")]), []
    store.meanwhile = [lambda: first.append(other.commit(request))]
    assert [service.commit(request)] == first
    assert service.status(session="s1")["turn"] == 1


def test_two_saves_to_one_slot_conflict(service, store, other):
    second = service.new(game=str(INN), world="fair", unproved=True)["session"]
    store.meanwhile = [lambda: other.save(session=second, slot="a")]
    assert code_of(service.save, session="s1", slot="a") == "SLOT_CONFLICT"


@pytest.mark.parametrize("command", ["commit", "save"])
def test_a_deleted_session_does_not_come_back(service, store, other, command):
    request = turn(service) if command == "commit" else {"session": "s1"}
    store.meanwhile = [lambda: other.delete_session(session="s1", confirm=True)]
    assert code_of(service.call, command, request) == "NOT_FOUND"
    assert service.sessions()["sessions"] == service.saves()["saves"] == []


def test_of_eight_threads_on_one_revision_exactly_one_wins(service):
    requests = [turn(service, events=[event("pay", who="cook", amount=amount)]) for amount in range(1, 9)]
    together = threading.Barrier(8)

    def send(request):
        together.wait()
        return code_of(service.commit, request)

    with ThreadPoolExecutor(8) as pool:
        codes = list(pool.map(send, requests))
    assert Counter(codes) == {None: 1, "STALE_REVISION": 7}
    assert service.view(session="s1")["view"]["entities"]["Person"]["cook"]["coins"] == 9 - codes.index(None)


def test_threads_that_play_fork_read_and_draw_lines_lose_nothing(service, other):
    service.save(session="s1", slot="a")
    fork = service.load(slot="a")["session"]

    def play(through, session):
        codes = Counter(code_of(lambda: through.commit(turn(through, session))) for _ in range(15))
        assert set(codes) <= {None, "STALE_REVISION"}
        return codes[None]

    def draw(through, session, who):
        for number in range(6):
            through.commit(session=session, events=[event("draw_line", who, words=f"{who} {number}")])

    with ThreadPoolExecutor(7) as pool:
        players = [pool.submit(play, *it) for it in ((service, "s1"), (other, "s1"), (service, fork))]
        others = [pool.submit(draw, service, "s1", "ann"), pool.submit(draw, other, fork, "bo")]
        others.append(pool.submit(lambda: [service.load(slot="a") for _ in range(3)]))
        others.append(pool.submit(lambda: [service.recall(session="s1", as_="cook", query="ann") for _ in range(6)]))
        played = [it.result() for it in players]
        assert [it.exception() for it in others] == [None] * 4
    assert [service.status(session=it)["turn"] for it in ("s1", fork)] == [played[0] + played[1], played[2]]
    lines = {f"{who} {number}" for who in ("ann", "bo") for number in range(6)}
    for session in paused(service):
        assert {it["words"] for it in other.view(session=session)["view"]["entities"]["Boundary"].values()} == lines
        assert service.view(session=session) == other.view(session=session)


def test_sessions_share_their_rules_and_the_cache_keeps_within_its_budget(service):
    sessions = service._call.session_cache._sessions = lru.SizedCache(150_000)
    names = [service.new(game=str(INN), world="fair", unproved=True)["session"] for _ in range(8)]
    assert [service.commit(turn(service, name))["turn"] for name in names] == [1] * 8
    assert len({id(service.rules(name)) for name in names}) == 1
    assert (sessions.get(names[0]), sessions.get(names[-1]).session.turn) == (None, 1)
    assert 75_000 < sessions.size <= 150_000
