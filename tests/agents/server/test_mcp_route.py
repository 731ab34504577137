"""MCP over HTTP, through the SDK's own client."""

from contextlib import asynccontextmanager

import anyio
import httpx2
import pytest
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

from tests.agents.mcp.test_mcp import call
from tests.agents.server.support import serving


@asynccontextmanager
async def connected(table, seat, path, **options):
    async with (
        httpx2.AsyncClient(headers=table.headers(seat), trust_env=False, verify=False) as http,
        Client(streamable_http_client(table.site.url + path, http_client=http), **options) as client,
    ):
        yield client


def test_a_remote_agent_is_the_game_master(site):
    table, other = site.table(), site.table()
    table.ok("ann", "say", text="I dance for rain", to="gm")

    async def run():
        async with connected(table, "gm", "/mcp", mode="legacy") as gm:
            assert "You are the game master" in gm.instructions
            tools = {it.name: it.input_schema for it in (await gm.list_tools()).tools}
            assert ("new" in tools, "session" in tools["commit"]["properties"]) == (False, False)
            assert "rain" in (await call(gm, "describe", command="prompt"))["data"]["text"]
            (said,) = (await call(gm, "history", after=0))["data"]["events"]
            assert said["data"]["text"] == "I dance for rain"
            turn = {"request_id": "a", "revision": 0, "events": [{"event": "rain"}], "narration": "It rains."}
            assert (await call(gm, "commit", **turn))["ok"]
            assert (await call(gm, "view", session=other.data["session"]))["error"]["code"] == "FORBIDDEN"
            assert (await call(gm, "new", game="whispers"))["error"]["code"] == "FORBIDDEN"
            assert (await call(gm, "saves", command="sessions"))["error"]["code"] == "FORBIDDEN"
            with pytest.raises(MCPError, match="no tool"):
                await gm.call_tool("export", {})
        async with connected(table, "bob", f"{table.path}/mcp") as bob:
            assert "undo" not in {it.name for it in (await bob.list_tools()).tools}
            assert (await call(bob, "view", **{"as": "ann"}))["error"]["code"] == "FORBIDDEN"
            assert (await call(bob, "log"))["data"]["entries"][0]["narration"] == "It rains."

    anyio.run(run)


def test_a_safe_word_passes_the_rate_limit_over_mcp_too(tmp_path):
    with serving(tmp_path, rate=0.01) as site:
        table = site.table()

        def use(tool, **arguments):
            message = {
                "jsonrpc": "2.0",
                "id": 1,
                "method": "tools/call",
                "params": {"name": tool, "arguments": arguments},
            }
            return site.http.post("/mcp", json=message, headers={**table.headers("ann"), "Accept": "application/json"})

        assert [use("view").status_code for _ in range(2)] == [200, 429]
        assert use("commit", events=[{"event": "pause"}], turns=None, summary="").json()["result"]["isError"] is False
        assert table.ok("bob", "table")["paused_by"] == ["ann"]
