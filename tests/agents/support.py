"""A scripted player, and a scripted model behind a real server on loopback."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from lorelaw.agents.service.secrets.text_match import letters
from tests.agents.service.support import ok
from tests.cli_runner import run_cli

ROOT = Path(__file__).parents[2]
MANOR = Path(__file__).with_name("manor")
# All that the test game hides from Ann.
SECRETS = (
    "Orlo",
    "Venn",
    "Bohdan",
    "Quist",
    "poison",
    "Mirabel",
    "lurker",
    "沈清荷",
    "mill bridge",
    "cipher",
    "butler",
)


def secrets_in(text):
    return [secret for secret in SECRETS if letters(secret) in letters(text)]


def printed(*words, typed=()):
    """The exit status of a command that is for people, and all that it prints."""
    status, shown = run_cli(*words, stdin="".join(f"{line}\n" for line in typed).encode(), with_stderr=True)
    return status, "\n".join(line.rstrip() for line in shown.splitlines())


def play(*typed, server=None, subject="s1", seats=("ann",), options=()):
    model = server.options if server else ()
    status, shown = printed("play", subject, *(f"--as={seat}" for seat in seats), *model, *options, typed=typed)
    assert status == 0, shown
    return shown


def world(session="s1"):
    return ok("view", session)["view"]


def sent(session="s1"):
    """The name of every event in the log."""
    return [event["event"] for entry in ok("log", session)["entries"] for event in entry.get("events", ())]


def commit(*events, session="s1", **fields):
    revision = ok("status", session)["revision"]
    request = {"session": session, "request_id": f"test-{revision}", "revision": revision}
    return ok("commit", body={**request, "events": list(events), **fields})


def turn(*events, direction="Something happens.", **fields):
    """A settlement's answer."""
    return {"turn": {"events": list(events), **fields}, "direction": direction}


def hang(handler):
    handler.server.over.wait(30)


def trickle(handler):
    handler.send_response(200)
    handler.end_headers()
    with contextlib.suppress(OSError):
        while not handler.server.over.wait(0.05):
            handler.wfile.write(b" ")


def raw(body, status=200, **headers):
    def respond(handler):
        handler.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(body), **headers}.items():
            handler.send_header(name, str(value))
        handler.end_headers()
        with contextlib.suppress(OSError):
            handler.wfile.write(body)

    return respond


def completion(content, finish_reason="stop", usage=None, **message):
    choice = {"message": {"role": "assistant", "content": content, **message}, "finish_reason": finish_reason}
    return raw(json.dumps({"choices": [choice], "usage": usage}).encode())


def streamed(*pieces, finish_reason="stop"):
    """Server-sent events. A piece is text, a whole chunk, or a function to call before going on."""

    def respond(handler):
        handler.send_response(200)
        handler.send_header("Content-Type", "text/event-stream")
        handler.end_headers()
        ending = [{"choices": [{"delta": {}, "finish_reason": finish_reason}]}] if finish_reason else []
        with contextlib.suppress(OSError):
            handler.wfile.write(b": waiting\n\n")
            for piece in [*pieces, *ending]:
                if callable(piece):
                    piece()
                else:
                    chunk = {"choices": [{"delta": {"content": piece}}]} if isinstance(piece, str) else piece
                    handler.wfile.write(f"data: {json.dumps(chunk)}\r\n\r\n".encode())
            handler.wfile.write(b"data: [DONE]\n\n" * len(ending))

    return respond


class ScriptedServer(ThreadingHTTPServer):
    """Answers each pass from its own script, and records every request. A step is text, JSON or a function."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.over = threading.Event()
        self.scripts = {"settlement": [], "render": [], "director": [], "showrunner": []}
        self.requests = {name: [] for name in self.scripts}
        self.headers = []
        self.paths = []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.options = ("--endpoint", self.url, "--model", "scripted")

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *problem):
        self.over.set()
        self.shutdown()
        self.server_close()

    def settles(self, *steps):
        self.scripts["settlement"] += steps

    def narrates(self, *steps):
        self.scripts["render"] += steps

    def material(self, name, index=-1):
        return json.loads(self.requests[name][index]["messages"][1]["content"])

    def told(self, index=-1):
        """The last thing that a settlement request tells the model."""
        return json.loads(self.requests["settlement"][index]["messages"][-1]["content"])

    def all_of(self, name):
        return json.dumps(self.requests[name], ensure_ascii=False)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        opening = request["messages"][0]["content"]
        marks = {"render": "You are the narrator", "director": "You direct", "showrunner": "You audit"}
        name = next((name for name, mark in marks.items() if mark in opening), "settlement")
        self.server.requests[name].append(request)
        self.server.headers.append(dict(self.headers))
        self.server.paths.append(self.path)
        script = self.server.scripts[name]
        step = script.pop(0) if script else "The evening goes on." if name == "render" else raw(b"{}", 503)
        if not callable(step):
            content = step if isinstance(step, str) else json.dumps(step)
            step = raw(json.dumps({"choices": [{"message": {"role": "assistant", "content": content}}]}).encode())
        step(self)

    def log_message(self, *parts):
        pass
