"""What every response gets: security headers, a line in the log and a count in the metrics."""

import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lorelaw.agents.server.metrics import Metrics
from lorelaw.agents.server.responses import log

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


class Observed:
    """The log and the metrics name a request by its route, so nothing that a client wrote reaches them."""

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
