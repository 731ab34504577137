"""Sizes and rates, and the safe word that none of them stops."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from lorelaw.agents.server import routes
from lorelaw.agents.server.settings import MAX_PLAYER_BODY
from lorelaw.contracts.errors import LorelawError
from tests.agents.server.support import eventually, serving

PAUSE, SHOUT = {"event": "pause"}, {"event": "shout"}


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("strict"), rate=0.1, max_tables=3, max_streams=1) as site:
        yield site, [site.table() for _ in range(3)]


def test_a_safe_word_passes_a_spent_rate_limit_and_takes_nothing_with_it(strict):
    table = strict[1][0]
    table.ok("ann", "view")
    refusal = table.send("ann", "view")
    assert (refusal.status_code, 0 < int(refusal.headers["retry-after"]) <= 10) == (429, True)
    for body in (
        {"events": [PAUSE, SHOUT]},
        {"turns": [{"events": [PAUSE]}, {"events": [SHOUT]}]},
        {"turns": [{"events": [SHOUT]}], "events": [PAUSE]},
        {"events": [SHOUT], "summary": '{"event": "pause"}'},
    ):
        assert table.send("ann", "commit", request_id="x", revision=0, **body).status_code == 429
    assert table.error("ann", "commit", events=[PAUSE, SHOUT])["stop_play"]
    twice = b'{"request_id": "x", "revision": 0, "events": [{"event": "shout"}], "events": [{"event": "pause"}]}'
    assert not table.site.http.post(f"{table.path}/commit", content=twice, headers=table.headers("ann")).json()["ok"]
    assert table.send("ann", "say", text="pause, and meet me at the gate at dawn with the key").status_code == 429
    assert table.ok("ann", "commit", events=[PAUSE])["revision"] == 1
    assert table.ok("ann", "pause")["paused_by"] == ["ann"]
    assert table.ok("ann", "say", text="Pause!")["safe_word"] == "pause"
    assert table.ok("ann", "say", text="/add_boundary no spiders")["safe_word"] == "add_boundary"
    table.ok("ann", "choose", choice="add_boundary", answers={"words": "no rats", "event": "shout"})
    view = table.ok("bob", "view")["view"]
    assert (view["state"]["limit"], view["entities"]["Person"]["ann"]["shouts"]) == ("no rats", 0)


def test_the_numbers_of_tables_and_streams_are_limited(strict):
    site, (_, table, other) = strict
    assert site.send("/api/tables", {"game": "whispers"}).json()["error"]["code"] == "LIMIT_EXCEEDED"
    with table.stream("ann"):
        assert site.send(f"{other.path}/stream", token=other.tokens["ann"], method="GET").status_code == 429


def test_a_safe_word_does_not_wait_for_other_work(site, monkeypatch):
    table, release, run = site.table(), threading.Event(), routes.run
    monkeypatch.setattr(
        routes, "run", lambda seat, name, *rest: (name != "view" or release.wait()) and run(seat, name, *rest)
    )
    with ThreadPoolExecutor(5) as clients:
        try:
            slow = [clients.submit(table.ok, seat, "view") for seat in table.tokens]
            eventually(lambda: site.parts.gate.waiting == 5)
            assert table.ok("ann", "commit", events=[PAUSE])["revision"] == 1
            assert not any(it.done() for it in slow)
        finally:
            release.set()


def test_a_broken_table_yaml_stops_no_safe_word(tmp_path):
    (tmp_path / "prompts/games/whispers").mkdir(parents=True)
    (tmp_path / "prompts/games/whispers/table.yaml").write_text("words: 7")
    with serving(tmp_path) as site:
        table = site.table()
        assert table.error("ann", "page")["code"] == "INVALID_RULES"
        assert str(tmp_path) not in table.send("ann", "page").text
        assert table.ok("ann", "say", text="pause")["safe_word"] == "pause"


@pytest.mark.parametrize("game", ["whispers", "tall_catch"])
def test_a_resume_that_a_pause_has_overtaken_does_not_lift_it(site, monkeypatch, game):
    table, release, run = site.table(game), threading.Event(), routes.run
    seat = next(iter(table.tokens))
    table.ok(seat, "pause")
    monkeypatch.setattr(
        routes, "run", lambda at, name, *rest: (name != "resume" or release.wait(20)) and run(at, name, *rest)
    )
    with ThreadPoolExecutor(1) as client:
        client.submit(table.send, seat, "resume")
        eventually(lambda: site.parts.gate.waiting == 1)
        table.ok(seat, "pause")
        release.set()
    assert table.ok("gm", "table")["paused_by"] == [seat]
    assert table.ok(seat, "resume")["paused_by"] == []


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"\xef\xbb\xbf{}\r\n", 200),
        (b"", 200),
        (b"{", 400),
        (b"[]", 400),
        (b"\xff\xfe\x00", 400),
        (b'{"as": "\\ud800"}', 400),
        (b'{"\\ud800": 1}', 400),
        (b"[" * 50_000, 400),
        (b" " * (MAX_PLAYER_BODY + 1), 413),
    ],
    ids=range(9),
)
def test_a_bad_body_gets_an_envelope(site, body, status):
    table = site.table(request_id="for bad bodies")
    for content in (body, iter([body])):  # The second has no Content-Length.
        response = site.http.post(f"{table.path}/view", content=content, headers=table.headers("ann"))
        assert (response.status_code, response.json()["ok"]) == (status, status == 200)
    assert site.http.post(f"{table.path}/pause", content=body, headers=table.headers("ann")).json()["data"]["paused"]


@pytest.mark.parametrize(
    ("problem", "status"),
    [(KeyError("the silver astrolabe"), 500), (LorelawError("STORAGE_FAILED", "/srv/silver.db is damaged."), 503)],
)
def test_a_failure_tells_a_seat_nothing_of_its_cause(site, monkeypatch, caplog, problem, status):
    def fail(*_):
        raise problem

    table = site.table()
    monkeypatch.setattr(routes, "run", fail)
    response = table.send("bob", "view")
    assert (response.status_code, "silver" in response.text, "astrolabe" in caplog.text) == (status, False, False)
    assert table.error("bob", "pause")["stop_play"]
