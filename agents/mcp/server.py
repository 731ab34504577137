"""The tools, served over standard input and output by the official SDK."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import IO

import anyio
import anyio.to_thread
from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from lorelaw import __version__
from lorelaw.agents.mcp.tools import Tool, answer, input_schema, tool_called, tools_for
from lorelaw.agents.prompts.layers import SHIPPED
from lorelaw.agents.service import Service
from lorelaw.agents.service.roles import read_role
from lorelaw.agents.service.sessions.cache import Data
from lorelaw.contracts.errors import LorelawError

_Context = ServerRequestContext[object]


def build_server(service: Service, home: Path) -> Server[object]:
    """Uses the SDK's low-level server, which leaves validation to lorelaw.

    The high-level one drops unknown arguments.
    """
    listed = [listed_tool(tool) for tool in tools_for(service)]

    async def list_tools(context: _Context, params: types.PaginatedRequestParams | None) -> types.ListToolsResult:
        return types.ListToolsResult(tools=listed)

    async def call_tool(context: _Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            tool_called(params.name)
        except LorelawError as error:
            raise MCPError(types.INVALID_PARAMS, f"{error.message} {error.details[0].hint}") from None
        # In a thread, so that a safe word does not wait behind a proof.
        reply = await anyio.to_thread.run_sync(answer, service, home, params.name, params.arguments or {})
        return tool_result(reply)

    return Server(
        "lorelaw",
        version=__version__,
        instructions=_instructions(service),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def serve(service: Service, home: Path, replies: IO[str]) -> None:
    """Writes to `replies` until the client closes standard input."""
    server = build_server(service, home)

    async def run() -> None:
        async with stdio_server(stdout=anyio.wrap_file(replies)) as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    with redirect_stdout(sys.stderr):  # A stray `print` would corrupt the protocol.
        anyio.run(run)


def tool_result(reply: Data) -> types.CallToolResult:
    text = types.TextContent(text=json.dumps(reply, ensure_ascii=False, separators=(",", ":")))
    return types.CallToolResult(content=[text], structured_content=reply, is_error=not reply["ok"])


def listed_tool(tool: Tool) -> types.Tool:
    hints = types.ToolAnnotations(
        read_only_hint=tool.read_only, destructive_hint=tool.destructive, open_world_hint=False
    )
    return types.Tool(name=tool.name, description=tool.description, input_schema=input_schema(tool), annotations=hints)


def _instructions(service: Service) -> str:
    role = read_role(service.role)
    pages = (f"mcp/{role.name if role.viewer else 'host'}.md", "limits.md")
    return "\n\n".join([f"Your role is {role}.", *((SHIPPED / page).read_text("utf-8").strip() for page in pages)])
