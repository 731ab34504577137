"""`lorelaw serve` as a process, and the examples of its manual."""

import json
import os
import re
import signal
import socket
import subprocess
import sys

import httpx2
import pytest

from lorelaw.agents.server import commands, routes
from tests.agents.server.support import read_events
from tests.agents.service.test_docs import abridges, blocks, page
from tests.agents.support import printed


def test_the_manuals_requests_are_answered_as_shown_and_a_signal_ends_the_server_cleanly():
    environment = {key: it for key, it in os.environ.items() if key != "LORELAW_HOST_TOKEN"}
    words = [sys.executable, "-m", "lorelaw", "serve", "--port", "0", "--log-requests"]
    with subprocess.Popen(words, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            url, token = (process.stdout.readline().split()[-1] for _ in range(2))
            assert url.startswith("http://127.0.0.1:")
            names = {"HOST": token}
            with httpx2.Client(base_url=url, trust_env=False, verify=False, timeout=60) as http:
                for block in blocks("serving.md", "http"):
                    exchange(http, block, names)
                headers = {"Authorization": f"Bearer {names['DUNN']}"}
                with http.stream("GET", f"/api/tables/{names['TABLE']}/stream", headers=headers) as response:
                    process.send_signal(signal.SIGTERM)
                    assert [it["event"] for it in read_events(response.iter_lines())] == ["view"]
            _, logged = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, "POST /mcp 200" in logged, "Traceback" in logged) == (0, True, False)
    assert [name for name, value in names.items() if value in logged] == []


def exchange(http, block, names):
    """Sends one example. The capitals in the first answer name the table and its tokens."""
    filled = re.sub(r"\b[A-Z]{2,}\b", lambda found: names.get(found[0], found[0]), block)
    head, *body, answer = filled.strip().split("\n\n")
    (method, path), *headers = (re.split(":? ", line, maxsplit=1) for line in head.splitlines())
    status, shown = answer.split("\n", 1)
    headers = {"Content-Type": "application/json", **dict(headers)}
    with http.stream(method, path, headers=headers, content="".join(body)) as response:
        assert response.status_code == int(status), block
        if method == "GET":
            expected, got = (next(read_events(it)) for it in ([*shown.splitlines(), ""], response.iter_lines()))
        else:
            expected, got = json.loads(shown), json.loads(response.read())
    if path == "/api/tables":
        data = got["data"]
        names |= {key.upper(): it for key, it in {**data["seats"], **data}.items() if key.upper() in shown}
        expected = json.loads(re.sub("[A-Z]{2,}", lambda found: names[found[0]], shown))
    assert abridges(expected, got), got


def test_the_manual_names_every_route():
    manual = page("serving.md")
    assert [name for name in (*commands.SERVED, *routes.ACTIONS) if f"`{name}`" not in manual] == []
    assert all(f"`{it.method} {it.path.format(table='TABLE')}`" in manual for it in routes.HOST_ROUTES)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["no_such_game"], "no_such_game"),
        (["hero.png"], "lorelaw convert"),
        (["s99"], "no session"),
        (["--world", "missing.yaml"], "missing.yaml"),
        (["--port", "0", "--public-url", "example.org"], "not the address"),
        (["--port", "TAKEN"], "Cannot listen"),
    ],
)
def test_a_bad_start_is_explained(words, said, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, shown = printed("serve", *(it.replace("TAKEN", str(taken.getsockname()[1])) for it in words))
    assert (status in (1, 2), said in shown + capsys.readouterr().err) == (True, True)
