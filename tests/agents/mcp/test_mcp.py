"""The MCP server, through the SDK's own client."""

import json
import os
import sys

import anyio
import jsonschema
import pytest
from mcp import Client, MCPError, StdioServerParameters

from lorelaw import Service
from lorelaw.agents.mcp.server import build_server
from lorelaw.agents.mcp.tools import TOOLS, answer, input_schema
from tests.agents.service.support import event, ok
from tests.agents.support import MANOR, printed, secrets_in

GO = event("go", by="ann", into="cellar")


def over_stdio(role):
    arguments = ["-m", "lorelaw", "mcp", "--role", role]
    return StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    (text,) = result.content
    envelope = json.loads(text.text)
    assert list(envelope) == ["ok", "data", "error"]
    assert (envelope, result.is_error) == (result.structured_content, not envelope["ok"])
    return envelope


def test_the_real_client_plays_a_game_over_stdio():
    async def evening():
        async with Client(over_stdio("host"), mode="legacy") as client:
            assert "unblockable" in client.instructions
            schemas = {tool.name: tool.input_schema for tool in (await client.list_tools()).tools}

            async def use(tool, **arguments):
                jsonschema.validate(arguments, schemas[tool])
                return await call(client, tool, **arguments)

            begun = (await use("new", game=str(MANOR), unproved=True, character={"name": "安"}))["data"]
            session = begun["session"]
            assert "dance(who: Person)" in (await use("describe", command="prompt", subject=session))["data"]["text"]
            request = {"session": session, "request_id": "r1", "revision": 0, "minutes": 5}
            refusal = await use("commit", **request, events=[event("dance", who="ann")])
            assert refusal["error"]["code"] == "NO_CONSENT"
            events = [event("consent", by="ann"), event("dance", who="ann")]
            first = await use("commit", **request, events=events)
            assert "dancing (安): yes" in first["data"]["receipt"]
            assert await use("commit", **request, events=events) == first
            await use("saves", command="save", session=session, slot="one")
            await use("commit", session=session, events=[event("pause", by="ann")])
            loaded = (await use("saves", command="load", slot="one"))["data"]
            assert loaded["reapplied"] == [event("pause", by="ann")]
            assert (await use("undo", session=session, request_id="u", revision=2))["data"]["turn"] == 0
            assert not (await use("screen", session=session, text="Orlo Venn"))["data"]["clean"]
            assert (await use("saves", command="replay", session=session))["data"]["matches"]

    anyio.run(evening)


def test_a_narrators_server_can_neither_write_nor_see_a_secret():
    before, request = ok("view", "s1"), {"session": "s1", "request_id": "r1", "revision": 0}

    async def pry():
        async with Client(over_stdio("narrator:ann")) as client:
            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools] == ["describe", "context", "view", "log", "status", "search"]
            assert all(tool.annotations.read_only_hint for tool in tools)
            refused = [
                await call(client, "commit", **request, events=[event("gamble")]),
                await call(client, "commit", **request, events=[event("pause", by="ann")]),
                await call(client, "preview", session="s1", events=[]),
                await call(client, "undo", **request),
                await call(client, "new", game=str(MANOR), unproved=True),
                await call(client, "saves", command="save", session="s1"),
                await call(client, "screen", session="s1", text="Is it Osric?"),
                await call(client, "describe", command="prompt", subject="s1"),
                await call(client, "describe", command="prompt", subject=str(MANOR)),
                *[await call(client, "view", session="s1", **{"as": who}) for who in ("gm", "bo")],
            ]
            assert [reply["error"] for reply in refused if reply["error"]["code"] != "FORBIDDEN"] == []
            widened = await call(client, "view", session="s1", role="host")
            assert widened["error"]["details"][0]["path"] == "role"
            read = [
                *[await call(client, tool, session="s1") for tool in ("view", "log")],
                await call(client, "context", session="s1", depth="full"),
                await call(client, "status", session="s1", depth="debug"),
                await call(client, "search", command="lookup", session="s1"),
                await call(client, "search", command="lookup", session="s1", query="cook toll bridge"),
                await call(client, "describe", command="guide", subject="s1"),
            ]
            assert all(reply["ok"] for reply in read)
            return json.dumps([client.instructions, refused, read], ensure_ascii=False)

    seen = anyio.run(pry)
    assert ("Annika Sorrel" in seen, secrets_in(seen)) == (True, [])
    assert ok("view", "s1") == before
    assert ok("saves")["saves"] == []


def test_there_are_few_tools_and_their_schemas_are_flat():
    assert len(TOOLS) <= 12
    for tool in TOOLS:
        schema = input_schema(tool)
        jsonschema.Draft202012Validator.check_schema(schema)
        assert schema["type"] == "object"
        assert not [word for word in ("$ref", "$defs", "anyOf", "oneOf", "allOf") if word in json.dumps(schema)]
        assert all(field["description"] and field["type"] for field in schema["properties"].values())


@pytest.mark.parametrize(
    ("tool", "arguments", "path"),
    [
        ("context", {"session": "s1", "dept": "full"}, "dept"),
        ("commit", {"session": "s1", "request_id": "r", "revision": 0, "events": [], "minuts": 3}, "minuts"),
        ("commit", {"session": "s1", "request_id": "r", "revision": True, "events": []}, "revision"),
        ("saves", {"command": "saves", "slot": "a"}, "slot"),
        ("saves", {"command": "export", "session": "s1"}, "command"),
        ("search", {"session": "s1"}, "command"),
        ("describe", {"command": "prompt", "subject": "s1", "pass": "all"}, "pass"),
        (
            "commit",
            {"session": "s1", "request_id": "r", "revision": 0, "events": [], "fields_json": "{"},
            "fields_json",
        ),
    ],
)
def test_our_own_validation_applies(home, tool, arguments, path):
    async def send():
        with Service() as service:
            async with Client(build_server(service, home)) as client:
                return (await call(client, tool, **arguments))["error"]

    error = anyio.run(send)
    assert (error["code"], [detail["path"] for detail in error["details"]]) == ("INVALID_INPUT", [path])
    assert error["details"][0]["hint"]


def test_an_unknown_tool_is_a_protocol_error_and_undo_is_destructive(home):
    async def ask():
        with Service() as service:
            async with Client(build_server(service, home)) as client:
                with pytest.raises(MCPError, match="Did you mean `commit`") as raised:
                    await client.call_tool("comit", {})
                return raised.value.code, (await client.list_tools()).tools

    code, tools = anyio.run(ask)
    assert (code, [tool.name for tool in tools if tool.annotations.destructive_hint]) == (-32602, ["undo", "saves"])


SCHEMAS = {tool.name: input_schema(tool) for tool in TOOLS}
BLANKS = {"string": "", "array": [], "object": {}, "integer": 0, "boolean": False}
FILLERS = pytest.mark.parametrize(
    "filler", [lambda field: None, lambda field: BLANKS[field["type"]]], ids=["null", "blank"]
)


def filled(value, schema, filler):
    """`value` as sent by a client that gives every declared property."""
    if isinstance(value, list):
        return [filled(item, schema["items"], filler) for item in value]
    if not isinstance(value, dict):
        return value
    declared = schema["properties"]
    given = {key: filled(it, declared[key], filler) if key in declared else it for key, it in value.items()}
    # A `since` of 0 is no blank: it names the first revision.
    return {key: None if key == "since" else filler(field) for key, field in declared.items()} | given


def declared_only(value, schema):
    """`value` as forwarded by a client that drops undeclared properties."""
    if isinstance(value, list):
        return [declared_only(item, schema["items"]) for item in value]
    declared = schema.get("properties", {})
    return {k: declared_only(it, declared[k]) for k, it in value.items() if k in declared} if declared else value


@FILLERS
def test_a_blank_in_an_unused_field_is_absent(home, filler):
    reads = [
        *((tool, {}) for tool in ("context", "view", "log", "status")),
        ("preview", {"events": [GO]}),
        ("preview", {"events": []}),
        ("preview", {"turns": [{"events": [GO]}]}),
        ("screen", {"text": "Hello."}),
        ("search", {"command": "lookup"}),
        ("saves", {"command": "replay"}),
    ]
    with Service() as service:
        for tool, fields in reads:
            request = {"session": "s1", **fields}
            plain = answer(service, home, tool, request)
            assert plain["ok"], plain
            assert answer(service, home, tool, filled(request, SCHEMAS[tool], filler)) == plain


@FILLERS
@pytest.mark.parametrize("beside", [{}, {"minutes": 0}, {"minutes": None}, {"turns": [{"events": [], "summary": ""}]}])
def test_blanks_never_block_a_safe_word(home, filler, beside):
    request = {"session": "s1", "events": [event("pause", by="ann", words="", tags=[], note=None)], **beside}
    with Service() as service:
        reply = answer(service, home, "commit", filled(request, SCHEMAS["commit"], filler))
    assert reply["error"] is None
    assert reply["data"]["turns"][0]["events"] == ["pause"]


def test_a_turn_survives_a_client_that_forwards_only_declared_properties(home):
    packed = {"event": "go", "as": "ann", "fields_json": '{"into": "cellar"}'}
    turn = {"events": [packed], "fields_json": '{"minutes": 7}'}
    with Service() as service:
        plain = answer(service, home, "preview", {"session": "s1", "events": [GO], "minutes": 7})
        assert plain["ok"]
        for request in ({"session": "s1", **turn}, {"session": "s1", "turns": [turn]}):
            assert answer(service, home, "preview", declared_only(request, SCHEMAS["preview"])) == plain
        wishes = {"game": str(MANOR), "unproved": True, "character": {"fields_json": '{"name": "安"}'}}
        session = answer(service, home, "new", declared_only(wishes, SCHEMAS["new"]))["data"]["session"]
        assert "安" in json.dumps(service.view(session=session), ensure_ascii=False)


def test_a_fault_of_ours_does_not_quote_itself(home, monkeypatch):
    monkeypatch.delenv("LORELAW_DEBUG")
    monkeypatch.setattr(Service, "call", lambda *_: {}["Orlo Venn"])
    reply = answer(Service(), home, "view", {"session": "s1"})
    assert (reply["error"]["code"], secrets_in(json.dumps(reply))) == ("INTERNAL_ERROR", [])


def test_it_says_what_is_wrong_before_it_serves(monkeypatch):
    assert "There is no role `boss`" in printed("mcp", "--role", "boss")[1]
    monkeypatch.setattr("lorelaw.agents.extras.find_spec", lambda name: None)
    status, shown = printed("mcp")
    assert (status, 'pip install ".[mcp]"' in shown) == (2, True)
