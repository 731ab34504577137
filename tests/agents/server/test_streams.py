"""Streams: resuming, a second process, slow readers and shutdown."""

import asyncio
from contextlib import ExitStack
from itertools import islice

from lorelaw import Service
from lorelaw.agents.server.gate import Caller
from lorelaw.agents.server.settings import MAX_STREAMS_PER_SEAT
from lorelaw.agents.server.streams import BUFFER_BYTES, Stream
from lorelaw.agents.server.tokens import digest
from tests.agents.server.support import eventually, serving


def ids(events, count):
    return [it["id"] for it in islice(events, count)]


def test_a_stream_resumes_in_another_process_and_after_a_restart(tmp_path):
    with serving(tmp_path) as first, serving(tmp_path) as second:
        table = first.table()
        with table.at(second).stream("bob") as events:
            assert next(events)["event"] == "view"
            table.play("ann", "shout")
            table.ok("ann", "say", text="行\u2028下一行 <b>")
            assert next(events)["data"]["changes"] == [{"place": "ann.shouts", "from": 0, "to": 1}]
            assert next(events)["data"]["text"] == "行\u2028下一行 <b>"
            first.ok(f"{table.path}/tokens", {"seat": "bob"})
            assert list(events) == []
        for _ in range(20):
            table.ok("ann", "say", text="Hello")
    with serving(tmp_path) as third:
        table = table.at(third)
        with table.stream("cy", last=1) as events:
            assert ids(events, 21) == list(range(2, 23))
            table.play("ann", "shout")
            assert ids(events, 1) == [23]
        for unknown in (99, "nonsense", "²"):
            with table.stream("cy", last=str(unknown).encode("latin-1")) as events:
                assert [(it["id"], it["event"]) for it in islice(events, 1)] == [(23, "view")]


def test_a_turn_that_nobody_published_is_sent_once(tmp_path):
    """The command line publishes nothing, and neither does a server that dies just after its commit."""
    with serving(tmp_path, recovery=0.02) as first, serving(tmp_path, recovery=0.02) as second:
        table = first.table()
        with table.stream("bob") as here, table.at(second).stream("bob") as there, Service(tmp_path) as service:
            next(here), next(there)
            service.commit(session=table.data["session"], request_id="a", revision=0, events=[{"event": "rain"}])
            assert ids(here, 1) == ids(there, 1) == [1]
            table.ok("gm", "say", text="It rains.")
            assert [next(it)["event"] for it in (here, there)] == ["message", "message"]


def test_a_reader_that_stalls_holds_a_bounded_buffer_and_then_gets_everything(site):
    table, text = site.table(), "长" * 2000
    caller = Caller(table.id, digest(table.tokens["bob"]), "bob", None, 1000)

    def in_loop(work):
        return asyncio.run_coroutine_threadsafe(work, site.server.servers[0].get_loop()).result(20)

    async def rest(frames):
        received = b""
        while b"id: 30\n" not in received:
            received += await anext(frames)
        await frames.aclose()
        site.parts.streams.discard(stream)
        return received

    stream, first = in_loop(site.parts.streams.open(caller, 0))
    for _ in range(30):
        table.ok("ann", "say", text=text)
    eventually(lambda: stream.latest == 30)
    assert 0 < len(stream.buffer) <= BUFFER_BYTES < 30 * len(text.encode())
    received = in_loop(rest(site.parts.streams.frames(stream, first)))
    assert [int(it[4:]) for it in received.split(b"\n") if it.startswith(b"id: ")] == list(range(1, 31))


def test_a_buffer_takes_only_the_next_event():
    stream = Stream(None)
    stream.position = 1
    for number in (1, 3, 2, 2, 3):
        stream.offer(number, b"%d" % number)
    assert (stream.buffer, stream.position) == (b"23", 3)


def test_keep_alives_are_sent_and_shutdown_ends_a_stream(tmp_path):
    with serving(tmp_path, keep_alive=0.01) as site:
        table = site.table()
        with site.http.stream("GET", f"{table.path}/stream", headers=table.headers("ann")) as response:
            lines = response.iter_lines()
            assert len(list(islice((line for line in lines if line == ": keep-alive"), 3))) == 3
            site.server.should_exit = True
            assert set(lines) <= {"", ": keep-alive"}  # A connection that was cut would raise.
        eventually(lambda: site.parts.streams.count == 0)


def test_one_stream_too_many_ends_the_seats_oldest(site):
    table = site.table()
    with ExitStack() as stack:
        oldest, *others = [stack.enter_context(table.stream("ann", last=0)) for _ in range(MAX_STREAMS_PER_SEAT + 1)]
        table.play("bob", "shout")
        assert list(oldest) == []
        assert [ids(events, 1) for events in others] == [[1]] * MAX_STREAMS_PER_SEAT
    eventually(lambda: table.id not in site.parts.streams._watched)
