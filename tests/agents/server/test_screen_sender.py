"""A stream that is asked for screens sends what `page` would give, and only after the seat's own events."""

from contextlib import ExitStack
from itertools import islice

from lorelaw.agents.server import routes
from tests.agents.server.support import serving


def next_screen(events):
    return next(it for it in events if it["event"] == "page")["data"]


def kinds(events, count):
    return [it["event"] for it in islice(events, count)]


def test_each_seat_gets_its_own_screen_in_its_own_language(site):
    table = site.table("tall_catch", game_master="nobody")
    with ExitStack() as stack:
        readers = [*((seat, "*") for seat in table.tokens), ("dunn", "zh"), ("gm", "no such")]
        streams = {(seat, tag): stack.enter_context(table.stream(seat, page_language=tag)) for seat, tag in readers}
        for act in (lambda: None, lambda: table.play("dunn", "begin"), lambda: table.ok("gm", "pause")):
            act()
            for (seat, tag), events in streams.items():
                assert next_screen(events) == table.ok(seat, "page", language="zh" if tag == "zh" else None)


def test_a_private_turn_or_a_message_brings_no_screen(site):
    table = site.table()
    with table.stream("cy", page_language="*") as outsider:
        assert kinds(outsider, 2) == ["view", "page"]
        table.play("ann", "whisper", to="bob", words="under the clock")
        table.ok("ann", "say", text="I mean to betray Cy", to="gm")
        table.ok("ann", "say", text="Hello.\nevent: change\n", to="table")
        table.ok("cy", "page")  # It queues behind any screen that is being made.
        table.play("ann", "shout")
        assert kinds(outsider, 2) == ["message", "change"]
        assert next(outsider) == {"id": None, "event": "page", "data": table.ok("cy", "page")}


def test_a_screen_follows_a_turn_in_another_process_and_a_lost_connection(tmp_path):
    with serving(tmp_path) as first, serving(tmp_path) as second:
        table = first.table()
        with table.at(second).stream("bob", page_language="*") as events:
            assert next_screen(events)["revision"] == 0
            table.play("ann", "shout")
            assert next_screen(events) == table.ok("bob", "page")
        table.play("ann", "shout")
        with table.at(second).stream("bob", last=2, page_language="*") as events:
            assert next_screen(events) == table.ok("bob", "page")


def test_a_replaced_token_gets_no_screen_beside_the_valid_ones(site):
    table = site.table()
    record = site.parts.tables.current(table.id)
    wanted = [(record.seats[seat].digests[0], "*") for seat in ("ann", "bob", "cy")]
    site.ok(f"{table.path}/tokens", {"seat": "bob"})
    frames = site.parts.streams._screens._frames(table.id, wanted)
    assert [frame.endswith(b"data: null\n\n") for frame in frames.values()] == [False, True, False]


def test_a_screen_that_fails_is_null_and_the_stream_goes_on(site, monkeypatch):
    table, run = site.table(), routes.run
    monkeypatch.setattr(
        routes,
        "run",
        lambda seat, name, *rest: {}["the silver astrolabe"] if name == "page" else run(seat, name, *rest),
    )
    with table.stream("bob", page_language="*") as events:
        assert next_screen(events) is None
        table.play("ann", "shout")
        assert kinds(events, 2) == ["change", "page"]
