"""Each row of the registry agrees with its handler, and real replies agree with the published schemas."""

import inspect
import sqlite3
import typing
from contextlib import closing
from functools import cache

import jsonschema
import pytest

from lorelaw import Service
from lorelaw.agents.service.registry import COMMANDS
from lorelaw.contracts import replies, requests
from tests.agents.service.support import INN, event, lorelaw, ok

ROLES = ("host", "gm", "admin", "player:ann", "narrator:ann")


def closed(schema):
    """The published schemas allow further keys, for later releases. This release must send none."""
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    strict = {"additionalProperties": False} if schema.get("type") == "object" and "properties" in schema else {}
    return {key: closed(value) for key, value in schema.items()} | strict


@cache
def validator(command):
    schema = Service().schema(format=f"{command}-reply")["schema"]
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(closed(schema))


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_a_row_agrees_with_its_handler_and_its_method(command):
    hints = typing.get_type_hints(command.load_handler(), localns={"replies": replies, **vars(requests)})
    assert hints["return"] == command.reply_type()
    assert command.parses_itself or issubclass(command.request_model(), hints["request"])
    assert set(command.arguments) <= set(command.request_model().model_fields)
    name = command.name.replace("-", "_").replace("import", "import_")
    assert inspect.getdoc(getattr(Service, name)) == command.help


def test_every_request_and_every_reply_has_a_row():
    models = {it for it in vars(requests).values() if isinstance(it, type) and issubclass(it, requests.Request)}
    assert {it for it in models if not it.__subclasses__()} <= {row.request_model() for row in COMMANDS.values()}
    assert {name for name in vars(replies) if name.endswith("Reply")} == {row.reply for row in COMMANDS.values()}


def requests_of(role, table, folder):
    """Requests for every command, in an order in which each succeeds. It is lazy, since revisions change."""
    session, on = table.session, {"session": table.session}
    own = {
        "player:ann": lambda: table.request(event("pause")),
        "admin": lambda: table.request(event("mask_again", who="ann"), reason="A test."),
    }.get(role, lambda: table.request(event("gamble"), summary="A wager."))
    yield "preview", own()
    yield "commit", own()
    yield "undo", {**on, "request_id": "u", "revision": table.revision}
    yield from (("context", {**on, "depth": depth}) for depth in ("brief", "full"))
    yield from ((name, on) for name in ("view", "log", "lookup", "recap", "replay"))
    yield "status", {**on, "depth": "debug"}
    yield from ((name, {**on, "query": "ann"}) for name in ("lookup", "recall"))
    yield "screen", {**on, "text": "It is STALE_REVISION."}
    yield "save", {**on, "slot": "a"}
    yield from ((name, {}) for name in ("saves", "sessions", "doctor", "schema"))
    yield "load", {"slot": "a"}
    yield "export", {"slot": "a", "output": str(folder / "a.json")}
    yield "delete-save", {"slot": "a", "confirm": True}
    yield "import", {"file": str(folder / "a.json"), "unproved": True}
    yield "backup", {"file": str(folder / "backup.db")}
    yield "delete-session", {"session": "s2", "confirm": True}
    yield "migrate", {**on, "game": str(INN)}
    yield "new", {"game": str(INN), "unproved": True, "exclude_tags": ["unheard of"]}
    yield "guide", {"subject": session}
    yield "worlds", {"game": "masquerade"}
    yield from (("schema", fields) for fields in ({"subject": "masquerade"}, {"format": "lore"}))


@pytest.mark.parametrize("role", ROLES)
def test_every_reply_to_a_role_meets_its_schema(role, table, tmp_path, monkeypatch):
    monkeypatch.setattr("lorelaw.agents.service.commands.doctor.bundled_games", lambda: ["masquerade"])
    table.play(event("gamble"), summary="Ann waits.")
    answered = set()
    for command, request in requests_of(role, table, tmp_path):
        if role.partition(":")[0] not in COMMANDS[command].roles:
            continue
        reply = lorelaw(command, body=request, role=role)
        assert reply.error is None, command
        validator(command).validate(reply.data)
        answered.add(command)
        table.revision = ok("view", table.session)["revision"]
    assert answered == set(Service(role=role).commands())


def test_a_reply_with_a_missing_or_an_extra_key_fails_its_schema(table):
    reply = table.ask("context")
    assert validator("context").is_valid(reply)
    assert not validator("context").is_valid({**reply, "surprise": 1})
    assert not validator("context").is_valid({key: value for key, value in reply.items() if key != "footer"})


def test_a_command_that_is_not_marked_as_writing_leaves_the_store_alone(table, home, tmp_path, monkeypatch):
    monkeypatch.setattr("lorelaw.agents.service.commands.doctor.bundled_games", list)
    before = dumped(home)
    for command, request in requests_of("host", table, tmp_path):
        if not COMMANDS[command].writes:
            ok(command, body=request)
    assert dumped(home) == before


def dumped(home):
    with closing(sqlite3.connect(home / "lorelaw.db")) as database:
        return database.serialize()
