"""A real server on a loopback port, in a thread of the test's process."""

import json
import threading
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import httpx2

from lorelaw.agents.server import run
from lorelaw.agents.server.app import create_app
from lorelaw.agents.server.settings import Settings

HOST = "the-token-of-the-host"
WHISPERS = Path(__file__).parent / "whispers"
OFFERED = {"games": {"whispers": str(WHISPERS)}, "unproved": True}
_IDS = count()


def eventually(test, seconds=20):
    """The first true result of `test`."""
    deadline = time.monotonic() + seconds
    while not (result := test()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


@contextmanager
def serving(home, store=None, port=0, **settings):
    app = create_app(Settings(**{"host_token": HOST, "rate": 10_000, **OFFERED, **settings}), home, store)
    with run.listen("127.0.0.1", port) as listener:
        server = run.HttpServer(app)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with httpx2.Client(base_url=run.url_of(listener), timeout=30, trust_env=False, verify=False) as http:
                yield Site(http, app, server)
        finally:
            server.should_exit = True
            thread.join()


class Site:
    def __init__(self, http, app, server):
        self.http, self.app, self.server = http, app, server
        self.url = str(http.base_url).rstrip("/")
        self.parts = app.state.server

    def send(self, path, body=None, token=HOST, method="POST"):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return self.http.request(method, path, json=body, headers=headers)

    def ok(self, path, body=None, token=HOST, method="POST"):
        response = self.send(path, body, token, method)
        assert response.status_code == 200, response.text
        return response.json()["data"]

    def table(self, game="whispers", **fields):
        world = {"world": "room"} if game == "whispers" else {}
        return Table(self, self.ok("/api/tables", {"game": game, "seed": 1, **world, **fields}))


class Table:
    def __init__(self, site, data):
        self.site, self.data = site, data
        self.id, self.path = data["table"], f"/api/tables/{data['table']}"
        self.tokens = {**data["seats"], "gm": data["gm"], "public": data["spectator"]}

    def at(self, site):
        """The same table, through another server."""
        return Table(site, self.data)

    def send(self, seat, command, /, **fields):
        return self.site.send(f"{self.path}/{command}", fields, self.tokens[seat])

    def ok(self, seat, command, /, **fields):
        return self.site.ok(f"{self.path}/{command}", fields, self.tokens[seat])

    def error(self, seat, command, /, **fields):
        return self.send(seat, command, **fields).json()["error"]

    def play(self, seat, event, /, **args):
        revision = self.ok(seat, "status")["revision"]
        return self.ok(
            seat, "commit", request_id=f"t{next(_IDS)}", revision=revision, events=[{"event": event, **args}]
        )

    def events(self, seat, kind=None):
        return [it for it in self.ok(seat, "history")["events"] if kind in (None, it["event"])]

    def headers(self, seat):
        return {"Authorization": f"Bearer {self.tokens[seat]}"}

    @contextmanager
    def stream(self, seat, last=None, page_language=None):
        resumed = {} if last is None else {"Last-Event-ID": last if isinstance(last, bytes) else str(last)}
        headers = self.headers(seat) | resumed | ({"Page-Language": page_language} if page_language else {})
        with self.site.http.stream("GET", f"{self.path}/stream", headers=headers) as response:
            assert response.status_code == 200
            yield read_events(response.iter_lines())


def read_events(lines):
    fields = {}
    for line in lines:
        name, _, value = line.partition(": ")
        if name:
            fields[name] = value
        elif fields and not line:
            number = int(fields["id"]) if "id" in fields else None
            yield {"id": number, "event": fields["event"], "data": json.loads(fields["data"])}
            fields = {}
