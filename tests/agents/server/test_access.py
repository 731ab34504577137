"""Who may use each route, and what a request may name."""

import logging

import pytest

from lorelaw.agents.server import commands, hosting, routes
from lorelaw.agents.service.registry import COMMANDS
from lorelaw.contracts import requests
from tests.agents.server.support import HOST, WHISPERS, serving

OPEN_TO_ALL = {"/", "/table", "/static", "/healthz", "/metrics", "/openapi.json"}
MOTIVE = "silver astrolabe"


def guarded_routes(site):
    found = [(method, route.path) for route in site.app.routes for method in getattr(route, "methods", ["GET"])]
    return [(method, path) for method, path in found if path not in OPEN_TO_ALL]


def test_every_route_refuses_no_token_and_another_tables(site):
    table, other = site.table(), site.table()
    host_paths = {(route.method, route.path) for route in routes.HOST_ROUTES}
    refusal = site.send(f"/api/tables/{'0' * 32}/view", {}, table.tokens["ann"])
    assert (refusal.status_code, refusal.headers["www-authenticate"]) == (401, "Bearer")
    assert len(guarded_routes(site)) > 35
    for method, path in guarded_routes(site):
        wrong = [None, "nonsense"] + ([] if path == "/mcp" else [other.tokens["ann"], other.tokens["gm"]])
        wrong += [table.tokens["ann"], table.tokens["gm"]] if (method, path) in host_paths else [HOST]
        for token in wrong:
            response = site.send(path.format(table=table.id, command="export"), {}, token, method)
            assert (response.status_code, response.content) == (401, refusal.content), (method, path)
    assert table.ok("gm", "status")["revision"] == 0


@pytest.mark.parametrize("seat", ["bob", "public"])
def test_no_route_lets_a_seat_read_or_act_as_another(site, seat):
    table = site.table()
    table.ok("gm", "save", slot="start")
    attempts = [
        {},
        {"as": "ann"},
        {"as": "gm", "query": "astrolabe"},
        {"as": "ann", "depth": "debug"},
        {"request_id": "a", "revision": 0, "events": [{"event": "shout", "as": "ann"}]},
        {"request_id": "b", "revision": 0, "events": [{"event": "rain"}]},
        {"events": [{"event": "pause", "as": "ann"}]},
        {"slot": "start"},
    ]
    for method, path in guarded_routes(site):
        for body in attempts if method == "POST" and not path.endswith(("pause", "propose")) else ():
            response = site.send(path.format(table=table.id, command="prompt"), body, table.tokens[seat])
            assert MOTIVE not in response.text
            assert response.status_code < 500
    assert table.ok("gm", "status")["revision"] == 0
    assert MOTIVE in table.send("ann", "view").text
    assert MOTIVE in table.send("gm", "view", **{"as": "ann"}).text


def test_the_spectator_changes_nothing(site):
    table = site.table()
    for name in ("commit", "say", "pause", "resume", "wait", "propose", "vote", "choose", "answer", "undo", "save"):
        body = {"request_id": "a", "revision": 0, "events": [{"event": "shout"}]} if name == "commit" else {}
        assert table.send("public", name, **body).status_code == 403, name


def test_every_command_and_field_is_either_served_or_refused_on_purpose():
    assert {*commands.SERVED} ^ commands.NOT_SERVED == set(COMMANDS)
    for name in (*commands.SERVED, "prompt"):
        assert commands.declared_fields(name) <= commands.ALLOWED_FIELDS | commands.BOUND_FIELDS, name
    assert requests.New.model_fields.keys() - hosting.ALLOWED_FIELDS == {"unproved", "age"}


def test_no_request_names_a_path(site, tmp_path):
    world = WHISPERS / "worlds/room.yaml"
    for body in (
        {"game": str(WHISPERS)},
        {"game": "std.time"},
        {"game": "s1"},
        {"game": "whispers", "world": str(world)},
        {"game": "whispers", "world": "../whispers/worlds/room.yaml"},
        {"game": "whispers", "world": {"include": [str(world)]}},
        {"game": "whispers", "world": f'{{"include": ["{world}"]}}'},
        {"game": "whispers", "unproved": True},
    ):
        response = site.send("/api/tables", body)
        assert (response.status_code in (400, 403, 404), MOTIVE in response.text) == (True, False), body
    table, target = site.table(), tmp_path / "written"
    for name in commands.NOT_SERVED:
        assert table.error("gm", name, file=str(target), output=str(target))["code"] == "FORBIDDEN"
    for name in ("guide", "schema", "prompt"):
        assert table.error("gm", name, subject=str(WHISPERS))["code"] == "FORBIDDEN"
        assert str(site.parts.tables.sessions.home) not in table.send("gm", name).text
    assert not target.exists()


def test_no_request_names_another_session(site):
    table, other = site.table(), site.table()
    for name in commands.SERVED:
        known, unknown = (table.send("gm", name, session=it) for it in (other.data["session"], "s999999"))
        assert (known.status_code, known.content) == (403, unknown.content), name
    assert table.ok("ann", "view", session=table.data["session"])["as"] == "ann"


def test_saves_belong_to_their_table(site):
    table, other = site.table(), site.table()
    other.ok("gm", "save", slot="dawn")
    other.ok("gm", "save", slot="their secret")
    assert table.ok("gm", "save", slot="Dawn", note="ours")["slot"] == "Dawn"
    assert [it["slot"] for it in table.ok("gm", "saves")["saves"]] == ["Dawn"]
    for name in ("load", "delete-save"):
        for slot in ("their secre", f"../{other.id}/their secret"):
            error = table.error("gm", name, slot=slot, **({"confirm": True} if name != "load" else {}))
            assert (error["code"], "their secret" in error["details"][0]["hint"]) == ("NOT_FOUND", False)
    assert "Dawn" not in table.send("ann", "propose", what="load", slot="dawm").text
    for each in (table, other):
        each.ok("gm", "delete-save", slot="dawn", confirm=True, request_id="same")
    assert [it["slot"] for it in other.ok("gm", "saves")["saves"]] == ["their secret"]


def test_a_replaced_token_stops_working_and_its_stream_ends(site):
    table = site.table()
    with table.stream("ann") as old, table.stream("bob") as other:
        next(old), next(other)
        token = site.ok(f"{table.path}/tokens", {"seat": "ann"})["token"]
        table.play("bob", "shout")
        assert list(old) == []
        assert next(other)["event"] == "change"
    assert table.send("ann", "view").status_code == 401
    assert table.send("ann", "pause").status_code == 401
    assert site.ok(f"{table.path}/view", {}, token)["as"] == "ann"


def test_a_retried_request_for_a_table_gives_the_same_table(site):
    first, second = (site.table(request_id="only once") for _ in range(2))
    assert first.id == second.id
    assert first.ok("ann", "view") == second.ok("ann", "view")


def test_tokens_and_words_reach_no_file_log_or_metric(tmp_path, caplog):
    caplog.set_level(logging.DEBUG, "lorelaw.serve")
    with serving(tmp_path) as site:
        table = site.table()
        table.play("ann", "whisper", to="bob", words="under the clock")
        site.send(f"/{table.tokens['bob']}?token={table.tokens['ann']}", method="GET")
        site.send(f"{table.path}/{table.tokens['cy']}", {}, table.tokens["cy"])
        metrics, public = (site.send("/metrics", token=token, method="GET").text for token in (HOST, None))
        with site.parts.tables.sessions.database.read() as store:
            stored = b"".join(name.encode() + data for name, data in store.documents("", "").items()).decode()
        with table.stream("bob") as events:
            next(events)
            site.ok(table.path, method="DELETE")
            assert list(events) == []
        with site.parts.tables.sessions.database.read() as store:
            assert store.documents("", "") == {}
    logged = "\n".join(it.getMessage() for it in caplog.records if it.name == "lorelaw.serve")
    assert "POST /api/tables/{table}/commit 200" in logged
    assert 'lorelaw_requests_total{route="/api/tables/{table}/commit",status="200"} 1' in metrics
    assert ("lorelaw_open_streams" in public, "commit" in public) == (True, False)
    assert table.id in stored
    for token in (HOST, *table.tokens.values()):
        assert token not in logged + metrics + stored
    assert [text for text in ("under the clock", table.id) if text in logged + metrics] == []


def test_every_response_has_the_security_headers(site):
    for path in ("/", "/table", "/static/api.js", "/healthz", "/api/tables", "/nowhere", "/static/..%2Fapp.py"):
        response = site.send(path, token=None, method="GET")
        assert response.headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
        assert response.headers["referrer-policy"] == "no-referrer"
        assert response.headers["cache-control"] == ("no-store" if "/api/" in path else "no-cache")
    assert response.status_code == 404
