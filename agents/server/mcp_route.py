"""MCP over streamable HTTP. It keeps no session, so any process can answer any request, and each is checked anew."""

import asyncio
from collections.abc import Mapping
from contextlib import AsyncExitStack, suppress
from functools import cache, partial

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

from lorelaw import __version__
from lorelaw.agents.mcp.arguments import naming_bad_json
from lorelaw.agents.mcp.server import listed_tool, tool_result
from lorelaw.agents.mcp.tools import TOOLS, flat_schema, read_call, tool_called
from lorelaw.agents.prompts.layers import SHIPPED
from lorelaw.agents.server import routes
from lorelaw.agents.server.actions import SEATED
from lorelaw.agents.server.commands import BOUND_FIELDS, SERVED
from lorelaw.agents.server.gate import Caller, Gate
from lorelaw.agents.server.records import role_of
from lorelaw.agents.server.responses import read_json, safe_error
from lorelaw.agents.server.settings import MAX_PLAYER_BODY
from lorelaw.agents.service.roles import Role
from lorelaw.contracts.errors import Json, LorelawError, envelope
from lorelaw.runtime.proposals import is_blank

_Context = ServerRequestContext[object, Request]

_OWN_TOOLS = ("table", "history", "say", "pause", "resume", "propose", "vote", "answer")
"""The table's own routes that are tools too."""


class McpRoute:
    """One server of the SDK for each role, since their instructions differ."""

    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._managers = {
            role: StreamableHTTPSessionManager(self._server(role), json_response=True, stateless=True)
            for role in SEATED
        }
        self._started, self._closing = asyncio.Event(), asyncio.Event()
        self._task = asyncio.create_task(self._run())

    async def respond(self, caller: Caller, body: bytes) -> Response:
        """The token and the rate are checked before the SDK sees the message, so that their errors have a status."""
        await self._gate.run(caller, lambda seat: None, urgent=_holds_a_safe_word(caller, body))
        await self._started.wait()
        return _Relay(self._managers[role_of(caller.seat).name], caller, body)

    async def close(self) -> None:
        self._closing.set()
        await self._task

    async def _run(self) -> None:
        async with AsyncExitStack() as running:
            for manager in self._managers.values():
                await running.enter_async_context(manager.run())
            self._started.set()
            await self._closing.wait()

    def _server(self, role: str) -> Server[object]:
        async def list_tools(context: _Context, params: types.PaginatedRequestParams | None) -> types.ListToolsResult:
            return types.ListToolsResult(tools=_tools(role))

        pages = ("mcp/table_gm.md" if role == "gm" else f"mcp/{role}.md", "mcp/table.md", "limits.md")
        return Server(
            "lorelaw",
            version=__version__,
            instructions="\n\n".join((SHIPPED / page).read_text("utf-8").strip() for page in pages),
            on_list_tools=list_tools,
            on_call_tool=self._call_tool,
        )

    async def _call_tool(self, context: _Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        assert context.request
        caller: Caller = context.request.scope["caller"]
        try:
            if params.name not in _OWN_TOOLS:
                tool_called(params.name)
        except LorelawError as error:
            raise MCPError(types.INVALID_PARAMS, f"{error.message} {error.details[0].hint}") from None
        try:
            command, request = _read(params.name, params.arguments or {})
            work, urgent = partial(routes.run, name=command, request=request), _is_urgent(caller, command, request)
            return tool_result(
                envelope(await self._gate.run(caller, work, urgent=urgent, counted=False, command=command))
            )
        except Exception as problem:  # The SDK would send the exception's own text.
            return tool_result(envelope(error=naming_bad_json(safe_error(problem))))


class _Relay(Response):
    """Hands a request whose body has been read to the SDK."""

    def __init__(self, manager: StreamableHTTPSessionManager, caller: Caller, body: bytes) -> None:
        super().__init__()
        self._manager, self._caller = manager, caller
        self._unread: list[Message] = [{"type": "http.request", "body": body}]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def replayed() -> Message:
            return self._unread.pop() if self._unread else await receive()

        await self._manager.handle_request({**scope, "caller": self._caller}, replayed, send)


def _read(tool: str, arguments: Mapping[str, Json]) -> tuple[str, Mapping[str, Json]]:
    if tool in _OWN_TOOLS:
        return tool, {key: value for key, value in arguments.items() if not is_blank(value)}
    return read_call(tool, arguments)


def _is_urgent(caller: Caller, command: str, request: Mapping[str, Json]) -> bool:
    return routes.may_be_urgent(command, caller.seat) and routes.is_urgent(command, request, caller.safe_words)


def _holds_a_safe_word(caller: Caller, body: bytes) -> bool:
    with suppress(LorelawError):
        match read_json(body)[0] if len(body) <= MAX_PLAYER_BODY else None:
            case {"method": "tools/call", "params": {"name": str(tool), **rest}}:
                arguments = rest.get("arguments") or {}
                return isinstance(arguments, Mapping) and _is_urgent(caller, *_read(tool, arguments))
            case _:
                pass
    return False


@cache
def _tools(role: str) -> list[types.Tool]:
    """The tools of `lorelaw mcp` that a table serves, without the fields that the server fills in, and its own."""
    listed = []
    for tool in TOOLS:
        if usable := tuple(it for it in tool.commands if it in (*SERVED, "prompt") and Role(role).may_use(it)):
            whole = listed_tool(tool._replace(commands=usable))
            properties = {key: it for key, it in whole.input_schema["properties"].items() if key not in BOUND_FIELDS}
            required = [key for key in whole.input_schema["required"] if key in properties]
            schema = {**whole.input_schema, "properties": properties, "required": required}
            listed.append(whole.model_copy(update={"input_schema": schema}))
    for action in (routes.ACTIONS[name] for name in _OWN_TOOLS if role in routes.ACTIONS[name].roles):
        hints = types.ToolAnnotations(read_only_hint="narrator" in action.roles, open_world_hint=False)
        schema = flat_schema(action.request)
        listed.append(types.Tool(name=action.name, description=action.help, input_schema=schema, annotations=hints))
    return listed
