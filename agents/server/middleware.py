"""ASGI middleware: what every response gets, and a short way to a table's routes."""

import re
import time
from collections.abc import Iterable

from starlette.requests import Request
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lorelaw.agents.server.metrics import Metrics
from lorelaw.agents.server.responses import log
from lorelaw.agents.server.routes import TABLE_PATH

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", CONTENT_SECURITY_POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_METHODS = ("GET", "HEAD", "POST", "DELETE")
_AT_A_TABLE = re.compile(TABLE_PATH.format(table="([^/]+)") + "(/.+)")


class Observed:
    """Gives every response security headers, a line in the log and a count in the metrics.

    The log and the metrics name a request by its route, so nothing that a client wrote reaches them.
    """

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()

        async def observed(message: Message) -> None:
            if message["type"] == "http.response.start":
                route, status = getattr(scope.get("route"), "path", "other"), message["status"]
                headers = [it for it in message.get("headers", ()) if it[0].lower() != b"cache-control"]
                caching = b"no-store" if route.startswith("/api/") else b"no-cache"
                message = {**message, "headers": [*headers, *_HEADERS, (b"cache-control", caching)]}
                method, seconds = (
                    scope["method"] if scope["method"] in _METHODS else "other",
                    time.perf_counter() - started,
                )
                self._metrics.answered(route, status, seconds)
                log.info("%s %s %d %.0f ms", method, route, status, seconds * 1000)
            await send(message)

        await self._app(scope, receive, observed if scope["type"] == "http" else send)


class Shortcut:
    """Calls the endpoint of a POST at a table directly. Its endpoint takes the request, and sends any error itself.

    The router would try each route in turn and then solve dependencies, which takes as long as a typical `page`.
    """

    def __init__(self, app: ASGIApp, routes: Iterable[BaseRoute]) -> None:
        self._app = app
        posts = (it for it in routes if isinstance(it, Route) and it.methods == {"POST"})
        self._routes = {it.path: it for it in posts if it.param_convertors.keys() == {"table"}}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = _AT_A_TABLE.fullmatch(scope["path"]) if scope.get("method") == "POST" else None
        if found and (route := self._routes.get(TABLE_PATH + found[2])):
            scope.update(route=route, path_params={"table": found[1]})
            response = await route.endpoint(Request(scope, receive))
            await response(scope, receive, send)
        else:
            await self._app(scope, receive, send)
