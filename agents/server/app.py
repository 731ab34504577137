"""The FastAPI application: it reads a request, passes it through the gate, and sends the envelope."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

from lorelaw import __version__
from lorelaw.agents.server import routes
from lorelaw.agents.server.automation import Automation
from lorelaw.agents.server.commands import SERVED
from lorelaw.agents.server.gate import Gate
from lorelaw.agents.server.metrics import Metrics
from lorelaw.agents.server.middleware import Observed, Shortcut
from lorelaw.agents.server.openapi import describe
from lorelaw.agents.server.responses import failure, read_body, read_json, success
from lorelaw.agents.server.routes import TABLE_PATH
from lorelaw.agents.server.seats import Seat
from lorelaw.agents.server.settings import MAX_PLAYER_BODY, Settings
from lorelaw.agents.server.streams import Stream, Streams
from lorelaw.agents.server.tables import ServerService, Tables
from lorelaw.contracts.errors import Json, LorelawError
from lorelaw.runtime.io.files import MAX_REQUEST_BYTES
from lorelaw.runtime.store.interface import Store

if TYPE_CHECKING:
    from lorelaw.agents.server.mcp_route import McpRoute

PAGES = Path(__file__).parent / "pages"
_CLOSING_SECONDS = 2

_Endpoint = Callable[[Request], Awaitable[Response]]


class Server:
    """The parts of one process, and the endpoints that use them."""

    def __init__(self, service: ServerService, settings: Settings) -> None:
        self.tables = Tables(service, settings)
        self.gate = Gate(self.tables)
        self.streams = Streams(self.tables, self.gate)
        self.automation = Automation(self.tables)
        self.metrics = Metrics(lambda: self.streams.count, lambda: self.gate.waiting)
        self._mcp: McpRoute | None = None
        self.failure: LorelawError | None = None
        """Why the server could not start."""

    @asynccontextmanager
    async def lifespan(self, app: FastAPI) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def in_loop(function: Callable[..., None], *arguments: object) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(function, *arguments)

        def announced(topics: Sequence[str] | None) -> None:
            self.automation.announced(topics)
            in_loop(self.streams.announced, topics)

        self.tables.observers.append(partial(in_loop, self.streams.deliver))
        try:
            with self.tables.sessions.database.listen(announced), self.automation:
                yield
        except LorelawError as error:
            self.failure = error
            raise
        finally:
            self.streams.close()
            if self._mcp:
                await self._mcp.close()
            self.gate.close()
            self.tables.service.close()

    async def as_host(self, route: routes.HostRoute, request: Request) -> Response:
        self.gate.admit_host(request.headers.get("authorization"))
        body = await read_body(request, MAX_REQUEST_BYTES)

        def work() -> object:
            fields, problems = read_json(body) if route.method == "POST" else (dict(request.query_params), [])
            asked = routes.parsed(route.action, fields, problems)
            return route.action.handler(self.tables, asked, *request.path_params.values())

        return success(await self.gate.in_thread("host", work))

    async def as_seat(self, name: str | None, request: Request) -> Response:
        command = name or request.path_params["command"]
        try:
            caller = await self.gate.caller(request.path_params["table"], request.headers.get("authorization"))
        except Exception as problem:  # Without the game's rules, any commit may be a safe word.
            return failure(problem, stop_play=command in ("pause", "commit"))
        # Nothing in the body of a pause matters, so nothing in it can be wrong.
        body = b"" if command == "pause" else await read_body(request, caller.body_limit)
        fields = cache(partial(read_json, body))

        def work(seat: Seat) -> object:
            return routes.run(seat, command, *fields())

        early: Json = None
        if len(body) <= MAX_PLAYER_BODY and routes.may_be_urgent(command, caller.seat):
            with suppress(LorelawError):  # The worker reports it, once the token and the rate have been checked.
                early = fields()[0]
        urgent = routes.is_urgent(command, early, caller.safe_words)
        try:
            return success(await self.gate.run(caller, work, urgent=urgent, command=command))
        except Exception as problem:
            return failure(problem, stop_play=urgent or routes.has_safe_word(early, caller.safe_words))

    async def stream(self, request: Request) -> Response:
        caller = await self.gate.caller(request.path_params["table"], request.headers.get("authorization"))
        last = request.headers.get("last-event-id", "").strip()
        position = int(last) if last.isdecimal() and len(last) < 20 else None
        stream, first = await self.streams.open(caller, position, request.headers.get("page-language"))
        return _EventStream(self.streams, stream, first)

    async def mcp(self, request: Request) -> Response:
        caller = await self.gate.caller(request.path_params.get("table"), request.headers.get("authorization"))
        body = await read_body(request, caller.body_limit)
        if self._mcp is None:
            # Importing the SDK takes a second, which a server with no agents need not spend.
            module = await self.gate.in_thread("host", partial(import_module, f"{__package__}.mcp_route"))
            self._mcp = self._mcp or module.McpRoute(self.gate)
        return await self._mcp.respond(caller, body)

    async def health(self, request: Request) -> Response:
        def read() -> None:
            with self.tables.sessions.database.read() as store:
                store.session("")

        await self.gate.in_thread("tokens", read)
        return success({"version": __version__})

    async def openapi(self, request: Request) -> Response:
        return Response(await self.gate.in_thread("host", describe), media_type="application/json")

    async def measure(self, request: Request) -> Response:
        text = self.metrics.text(for_host=self.gate.is_host(request.headers.get("authorization")))
        return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)


class _EventStream(StreamingResponse):
    def __init__(self, streams: Streams, stream: Stream, first: bytes) -> None:
        self._streams, self._stream, self._frames = streams, stream, streams.frames(stream, first)
        super().__init__(self._frames, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A reader that has stopped reading would keep a closed stream from ending, so it gets a deadline."""
        loop = asyncio.get_running_loop()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(None) as deadline:
                    self._stream.on_close = lambda: deadline.reschedule(loop.time() + _CLOSING_SECONDS)
                    await super().__call__(scope, receive, send)
        finally:
            self._stream.on_close = lambda: None
            self._streams.discard(self._stream)
            await self._frames.aclose()


def create_app(settings: Settings, home: str | os.PathLike[str] | None = None, store: Store | None = None) -> FastAPI:
    """`app.state.server` is its `Server`."""
    server = Server(ServerService(home, store=store), settings)
    app = FastAPI(
        title="lorelaw", version=__version__, lifespan=server.lifespan, openapi_url=None, redirect_slashes=False
    )
    app.state.server = server

    def add(method: str, path: str, endpoint: _Endpoint) -> None:
        app.add_api_route(path, _enveloped(endpoint), methods=[method])

    for route in routes.HOST_ROUTES:
        add(route.method, route.path, partial(server.as_host, route))
    for name in (*SERVED, *routes.ACTIONS):
        add("POST", f"{TABLE_PATH}/{name}", partial(server.as_seat, name))
    add("GET", f"{TABLE_PATH}/stream", server.stream)
    add("POST", f"{TABLE_PATH}/mcp", server.mcp)
    add("POST", "/mcp", server.mcp)
    add("POST", f"{TABLE_PATH}/{{command}}", partial(server.as_seat, None))
    add("GET", "/healthz", server.health)
    add("GET", "/metrics", server.measure)
    add("GET", "/openapi.json", server.openapi)
    add("GET", "/", partial(_page, "index.html"))
    add("GET", "/table", partial(_page, "table.html"))
    app.mount("/static", StaticFiles(directory=PAGES, check_dir=False))
    app.add_exception_handler(HTTPException, _no_such_route)
    app.add_middleware(Shortcut, routes=app.routes)
    app.add_middleware(Observed, metrics=server.metrics)
    return app


def _enveloped(endpoint: _Endpoint) -> _Endpoint:
    async def answer(request: Request) -> Response:
        try:
            return await endpoint(request)
        except Exception as problem:
            return failure(problem)

    return answer


async def _page(name: str, request: Request) -> Response:
    return FileResponse(PAGES / name)


async def _no_such_route(request: Request, problem: Exception) -> Response:
    assert isinstance(problem, HTTPException)
    response = failure(LorelawError("NOT_FOUND", "There is no such route.", hint="/openapi.json lists the routes."))
    response.status_code = problem.status_code
    response.headers.update(problem.headers or {})
    return response
