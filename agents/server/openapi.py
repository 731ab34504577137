"""The OpenAPI description of the routes. It is built on first use, since its schemas take a second to make."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from pydantic import TypeAdapter

from lorelaw import __version__
from lorelaw.agents.server import commands, hosting, routes
from lorelaw.agents.server.actions import Action
from lorelaw.agents.server.responses import REFUSED
from lorelaw.contracts import http
from lorelaw.contracts.json_schemas import Error

_Schema = dict[str, Any]

_FAILURES = {
    400: "The request is malformed.",
    401: "The token is missing or wrong, or there is no such table.",
    403: "The token's role may not do this.",
    404: "Something that the request names does not exist.",
    REFUSED: "The rules or the table refuse it.",
    413: "The request is too large.",
    429: "Too many requests. `Retry-After` says how long to wait.",
    503: "The store is busy or has failed.",
}
_TABLE = {"name": "table", "in": "path", "required": True, "schema": {"type": "string"}}
_LAST_EVENT = {"name": "Last-Event-ID", "in": "header", "schema": {"type": "string"}}
_PAGE_LANGUAGE = {
    "name": "Page-Language",
    "in": "header",
    "description": "For the pages: a language or `*`. The stream then also sends `page` events, which have no id.",
    "schema": {"type": "string"},
}


@cache
def describe() -> bytes:
    rows = list(_rows())
    types: list[Any] = [
        Error,
        http.HealthReply,
        http.StreamEvent,
        *(it for row in rows for it in (row[2].request, row[2].reply)),
    ]
    found, definitions = TypeAdapter.json_schemas(
        [(it, "validation", TypeAdapter[Any](it)) for it in dict.fromkeys(types)],
        ref_template="#/components/schemas/{model}",
    )
    refs, schemas = {kind: schema for (kind, _), schema in found.items()}, definitions["$defs"]
    failure = _content(_envelope({"type": "null"}, refs[Error], ok=False))
    paths: dict[str, _Schema] = {}
    for method, path, action, token in rows:
        request = _served(schemas[refs[action.request]["$ref"].rpartition("/")[2]], action)
        operation = _operation(action.name, action.help, path, token, _success(refs[action.reply]))
        if token == "seat":
            operation["description"] = f"For the roles: {', '.join(sorted(action.roles))}."
        if method == "POST":
            operation["requestBody"] = {"required": bool(request.get("required")), **_content(refs[action.request])}
        else:
            operation["parameters"] += [
                {"name": name, "in": "query", "schema": {"type": "string"}} for name in request["properties"]
            ]
        paths.setdefault(path, {})[method.lower()] = operation
    for path, operation in _other_routes(refs):
        paths[path] = operation
    components = {
        "schemas": schemas,
        "responses": {str(status): {"description": text, **failure} for status, text in _FAILURES.items()},
        "securitySchemes": {name: {"type": "http", "scheme": "bearer"} for name in ("host", "seat")},
    }
    info = {"title": "lorelaw", "version": __version__}
    return msgspec.json.encode({"openapi": "3.1.0", "info": info, "paths": paths, "components": components})


def _rows() -> Iterator[tuple[str, str, Action, str]]:
    """Each route's method, path and action, and whose token it takes."""
    for route in routes.HOST_ROUTES:
        yield route.method, route.path, route.action, "host"
    for action in (*map(routes.command_route, commands.SERVED), *routes.ACTIONS.values()):
        yield "POST", f"{routes.TABLE_PATH}/{action.name}", action, "seat"


def _served(schema: _Schema, action: Action) -> _Schema:
    """Removes from a request's schema the fields that the server fills in or refuses."""
    allowed = set(schema["properties"])
    if action.name in commands.SERVED:
        allowed = set(commands.ALLOWED_FIELDS)
    elif action.request is hosting.NewTable:
        allowed = {*hosting.ALLOWED_FIELDS, *http.TableOptions.model_fields}
        schema["properties"]["game"]["description"] = "One of the games that the server offers."
        schema["properties"]["world"]["description"] = "A world's name, or a world. By default one that fits is drawn."
    schema["properties"] = {key: it for key, it in schema["properties"].items() if key in allowed - {"encoding_check"}}
    schema["required"] = [key for key in schema.get("required", ()) if key in allowed]
    return schema


def _other_routes(refs: dict[object, _Schema]) -> Iterator[tuple[str, _Schema]]:
    path = f"{routes.TABLE_PATH}/stream"
    events = _content({"type": "string"}, "text/event-stream")
    stream = _operation("stream", "Get the seat's view, and then its events.", path, "seat", events)
    stream["parameters"] += [_LAST_EVENT, _PAGE_LANGUAGE]
    stream["description"] = "Each server-sent event has the `id`, `event` and `data` of a `StreamEvent`."
    yield path, {"get": stream}
    for name, path in (("table-mcp", f"{routes.TABLE_PATH}/mcp"), ("mcp", "/mcp")):
        message = _content({"type": "object"})
        operation = _operation(name, "Send an MCP message over streamable HTTP.", path, "seat", message)
        other = {"description": "An answer that MCP specifies."}
        operation["responses"] |= {"400": other, "404": other, "default": other}
        yield path, {"post": {**operation, "requestBody": {"required": True, **message}}}
    health = _operation("health", "Check the server and its store.", "", None, _success(refs[http.HealthReply]))
    yield "/healthz", {"get": health}
    text = _content({"type": "string"}, "text/plain")
    metrics = _operation("metrics", "Get Prometheus metrics. The host's token gets more.", "", None, text)
    yield "/metrics", {"get": {**metrics, "security": [{}, {"host": []}]}}


def _operation(name: str, summary: str, path: str, token: str | None, success: _Schema) -> _Schema:
    failures = {str(it): {"$ref": f"#/components/responses/{it}"} for it in (_FAILURES if token else [503])}
    return {
        "operationId": name,
        "summary": summary,
        "security": [{token: []}] if token else [],
        "parameters": [_TABLE] if "{table}" in path else [],
        "responses": {"200": {"description": "Success.", **success}, **failures},
    }


def _success(data: _Schema) -> _Schema:
    return _content(_envelope(data, {"type": "null"}, ok=True))


def _envelope(data: _Schema, error: _Schema, *, ok: bool) -> _Schema:
    properties = {"ok": {"const": ok}, "data": data, "error": error}
    return {"type": "object", "properties": properties, "required": list(properties)}


def _content(schema: _Schema, media_type: str = "application/json") -> _Schema:
    return {"content": {media_type: {"schema": schema}}}
