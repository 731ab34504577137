"""Envelopes as HTTP responses, and request bodies as JSON."""

import json
import logging
import traceback

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from lorelaw.agents.server.errors import HttpError, RateLimited, TooLarge, Unauthorized
from lorelaw.contracts.errors import Detail, Json, LorelawError, envelope
from lorelaw.contracts.resources import unexpected_error
from lorelaw.runtime.io.files import decode_text
from lorelaw.runtime.io.json_input import scan_json

STATUSES = {
    "INVALID_INPUT": 400,
    "INVALID_RULES": 400,
    "UNSUPPORTED_VERSION": 400,
    "LIMIT_EXCEEDED": 400,
    "FORBIDDEN": 403,
    "NOT_FOUND": 404,
    "INTERNAL_ERROR": 500,
    "STORAGE_BUSY": 503,
    "STORAGE_FAILED": 503,
}
REFUSED = 409
"""The status of every other code, such as a game's own."""

log = logging.getLogger("lorelaw.serve")


def success(data: object) -> Response:
    return _json({"ok": True, "data": data, "error": None}, 200, {})


def failure(problem: Exception, *, stop_play: bool = False) -> Response:
    """With `stop_play`, the request had a safe word."""
    error = safe_error(problem)
    status = error.status if isinstance(error, HttpError) else STATUSES.get(error.code, REFUSED)
    headers = {"WWW-Authenticate": "Bearer"} if isinstance(error, Unauthorized) else {}
    if stop_play and not isinstance(error, Unauthorized):
        error.extra["stop_play"] = True
    if isinstance(error, RateLimited) or error.code == "STORAGE_BUSY":
        headers["Retry-After"] = str(error.extra.get("retry_after", 1))
    return _json(envelope(error=error), status, headers)


def safe_error(problem: Exception) -> LorelawError:
    """The error to send. What the store or a bug says may name the server's files or quote a secret."""
    if not isinstance(problem, LorelawError):
        log_bug(problem)
        return unexpected_error(problem)
    if problem.exit_status != 3:
        return problem
    log.error("%s: %s", problem.code, problem.message)
    stop = "The safe word may not have been stored, so stop play now. " if problem.extra.get("stop_play") else ""
    hint = "Send the same request again with the same request_id. The server's log has the cause."
    return LorelawError(problem.code, f"{stop}The server could not use its store.", hint=hint, extra=problem.extra)


def log_bug(problem: BaseException) -> None:
    """Logs where an exception came from, without its text."""
    log.error("%s\n%s", type(problem).__name__, "".join(traceback.format_tb(problem.__traceback__)).rstrip())


async def read_body(request: Request, limit: int) -> bytes:
    declared, body = request.headers.get("content-length", ""), bytearray()
    if declared.isdecimal() and int(declared) > limit:
        raise TooLarge(limit)
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise TooLarge(limit)
    except ClientDisconnect:
        raise LorelawError("INVALID_INPUT", "The request ended early.", hint="Send it again.") from None
    return bytes(body)


def read_json(body: bytes) -> tuple[Json, list[Detail]]:
    """An empty body is an empty request."""
    return scan_json(decode_text(body, "The request"), "The request") if body.strip() else ({}, [])


def _json(content: object, status: int, headers: dict[str, str]) -> Response:
    try:
        body = msgspec.json.encode(content)
    except UnicodeEncodeError:  # An error quotes a request that had half of a surrogate pair.
        body = json.dumps(content).encode()
    return Response(body, status, headers, "application/json")
