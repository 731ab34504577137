"""`schema`: a game's events, or one of lorelaw's formats, as JSON Schema."""

import os
from collections.abc import Sequence

from lorelaw.agents.service.registry import COMMANDS
from lorelaw.agents.service.replies.available_events import explained, signature
from lorelaw.agents.service.replies.typed import without_empty
from lorelaw.agents.service.sessions.cache import Data, RequestContext
from lorelaw.agents.service.sessions.create import find_subject, is_session
from lorelaw.contracts import ir, replies, requests
from lorelaw.contracts.errors import LorelawError, printable
from lorelaw.contracts.ir_walk import descend, value_of
from lorelaw.contracts.json_schemas import DOCUMENTS, json_schema
from lorelaw.contracts.suggestions import nearest
from lorelaw.contracts.type_formats import type_schema
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import is_required

FORMATS: dict[str, object] = {
    **{name: command.request_model() for name, command in COMMANDS.items()},
    **DOCUMENTS,
    **{f"{name}-reply": command.reply_type() for name, command in COMMANDS.items()},
}
"""The type of each format. A command's name stands for its request."""


def schema(call: RequestContext, request: requests.Schema) -> replies.SchemaReply:
    by_name = request.subject in FORMATS and not os.path.exists(str(request.subject))
    if name := request.format or (request.subject if by_name else None):
        _require_known([name], list(FORMATS), "format", "format")
        return {"format": name, "schema": json_schema(FORMATS[name])}
    if request.subject is None:
        return {"formats": [*FORMATS], "next": "`schema --format NAME` gives one, and `schema GAME` a game's events."}
    if call.role.viewer and is_session(request.subject):
        raise call.role.forbidden("use `schema` on a session", hint="`context` lists the events that you can send.")
    rules = find_subject(call, request.subject)[0].rules
    program = Program(rules)
    usable = {event.name: event for event in rules.events if event.by in call.role.sends}
    _require_known(request.events, list(usable), "event", "events")
    with_actor = call.role.viewer is None
    if request.lean:
        lines = (_in_brief(program, usable[name], with_actor=with_actor) for name in request.events or usable)
        return {"game": rules.name, "events": list(lines)}
    return {
        "game": rules.name,
        "version": rules.version,
        "beside_events": _object(program, list(program.envelope.values()), {}),
        "events": {
            name: event_schema(program, usable[name], with_actor=with_actor) for name in request.events or usable
        },
    }


def event_schema(program: Program, event: ir.Event, *, with_actor: bool) -> replies.EventSchema:
    """What an event is for, what refuses it, and the schema of a proposal of it."""
    lead: Data = {"event": {"const": event.name}}
    if with_actor and event.by == "player":
        lead["as"] = {"type": "string", "description": "The id of the character whose player chose this."}
    marks: replies.EventMarks = {"meta": event.meta, "unblockable": event.unblockable, "confirmed": event.confirmed}
    return {
        "signature": signature(program, event, with_actor=with_actor),
        "doc": event.doc,
        "by": event.by,
        **without_empty(marks),
        "refusals": _refusals(event),
        "schema": _object(program, event.params, lead),
    }


def _in_brief(program: Program, event: ir.Event, *, with_actor: bool) -> replies.BriefEvent:
    return {"event": explained(program, event, with_actor=with_actor), "refusals": _refusals(event)}


def _refusals(event: ir.Event) -> list[str]:
    return list(dict.fromkeys(f"{it.code}: {it.message.source}" for it in descend(event) if isinstance(it, ir.Require)))


def _object(program: Program, params: Sequence[ir.Param], lead: Data) -> Data:
    return {
        "type": "object",
        "properties": lead | {param.name: _parameter(program, param) for param in params},
        "required": [*lead, *(param.name for param in params if is_required(param))],
        "additionalProperties": False,
    }


def _parameter(program: Program, param: ir.Param) -> Data:
    found = type_schema(program, param.type)
    kind = "An id, not yet in use, for a new entity." if param.new else found.get("description", "")
    described = {"description": text} if (text := f"{param.doc} {kind}".strip()) else {}
    return {**found, **described, **({"default": value_of(param.default)} if param.default else {})}


def _require_known(names: Sequence[str], known: Sequence[str], what: str, path: str) -> None:
    for name in names:
        if name not in known:
            message = f"There is no {what} `{printable(name)}`."
            raise LorelawError("INVALID_INPUT", message, path=path, hint=nearest(name, known, f"{what}s"))
