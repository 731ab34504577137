"""The command line, run in this process or in a real one."""

import itertools
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tests.cli_runner import run_cli

INN = Path(__file__).with_name("inn")
COMMAND = [sys.executable, "-m", "lorelaw"]


class Answer(NamedTuple):
    status: int
    data: dict
    error: dict
    text: str

    @property
    def code(self):
        return self.error and self.error["code"]

    @property
    def paths(self):
        return [detail["path"] for detail in self.error["details"]]

    @property
    def hints(self):
        return " ".join(detail["hint"] for detail in self.error["details"])


def answer(status, text):
    envelope = json.loads(text)
    assert list(envelope) == ["ok", "data", "error"]
    assert envelope["ok"] == (status == 0) == (envelope["error"] is None)
    return Answer(status, envelope["data"], envelope["error"], text)


def encoded(body):
    return body if isinstance(body, bytes) else json.dumps(body).encode()


def lorelaw(*words, body=None, role=None):
    arguments = [*map(str, words), *(["--input", "-"] if body is not None else []), *(["--role", role] if role else [])]
    return answer(*run_cli(*arguments, stdin=encoded(body)))


def ok(*words, **options):
    reply = lorelaw(*words, **options)
    assert reply.error is None
    return reply.data


def environment():
    return {key: value for key, value in os.environ.items() if key != "LORELAW_DEBUG"}


def process(*words, body=None, **options):
    words = (*words, "--input", "-") if body else words
    done = subprocess.run(
        [*COMMAND, *map(str, words)], input=encoded(body), capture_output=True, timeout=60, env=environment(), **options
    )
    assert not done.stderr
    return answer(done.returncode, done.stdout.decode())


def event(name, /, by=None, **arguments):
    return {"event": name, **({"as": by} if by else {}), **arguments}


class Table:
    """A session, driven as a careful caller would."""

    _ids = itertools.count()

    def __init__(self, started):
        self.session, self.revision = started["session"], started["revision"]

    @classmethod
    def new(cls, game=INN, world="fair", seed=1, **wishes):
        return cls(ok("new", game, "--unproved", body={"world": world, "seed": seed, **wishes}))

    def request(self, *events, **fields):
        lead = {"session": self.session, "request_id": f"id-{next(self._ids)}", "revision": self.revision}
        return {**lead, **({} if "turns" in fields else {"events": list(events)}), **fields}

    def send(self, body, role=None, command="commit"):
        reply = lorelaw(command, body=body, role=role)
        if reply.data:
            self.revision = max(self.revision, reply.data["revision"])
        return reply

    def attempt(self, *events, role=None, **fields):
        return self.send(self.request(*events, **fields), role)

    def play(self, *events, **fields):
        reply = self.attempt(*events, **fields)
        assert reply.error is None
        return reply.data

    def undo(self, **fields):
        body = self.request(**fields)
        del body["events"]
        return self.send(body, command="undo")

    def ask(self, command, *words, **options):
        return ok(command, self.session, *words, **options)

    def view(self, who="gm"):
        return self.ask("view", "--as", who)["view"]

    def state(self, name):
        return self.view()["state"].get(name)

    def person(self, name):
        return self.view()["entities"]["Person"][name]
