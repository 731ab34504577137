"""Repairs what clients do to a tool's arguments: they fill unused fields with blanks, and drop undeclared ones."""

from collections.abc import Mapping
from typing import Any

from lorelaw.contracts.errors import Detail, Json, LorelawError
from lorelaw.runtime.io.json_input import unquote
from lorelaw.runtime.proposals import is_blank

# JSON Schema as pydantic writes it.
Schema = dict[str, Any]

MORE = "fields_json"
"""The declared property that carries an open object's undeclared fields, as JSON in a string."""

_MORE = {"type": "string", "description": "Any other fields of this object, as a JSON object in a string."}
_EVENT = {
    "event": {"type": "string", "description": "The event's name."},
    "as": {"type": "string", "description": "For a player's event, the id of their character."},
    MORE: {
        "type": "string",
        "description": 'The arguments as a JSON object in a string, such as {"to": "mill"}. Use this if you cannot '
        "send undeclared properties beside `event`.",
    },
}


def with_declared_fields(schema: Schema, name: str = "") -> Schema:
    """`schema` with a way to send each open object through a client that forwards only declared properties."""
    schema = dict(schema)
    if "items" in schema:
        schema["items"] = with_declared_fields(schema["items"], name)
    own = {key: with_declared_fields(inner, key) for key, inner in schema.get("properties", {}).items()}
    if schema.get("additionalProperties"):
        own |= _EVENT if name == "events" else {MORE: _MORE}
    return schema | {"properties": own} if own else schema


def unpacked(value: Json, schema: Schema) -> Json:
    """`value` with the fields in each `MORE` put in its place. One that is not a JSON object stays, to be reported."""
    if isinstance(value, list) and "items" in schema:
        return [unpacked(item, schema["items"]) for item in value]
    if not isinstance(value, Mapping):
        return value
    properties, fields = schema.get("properties", {}), dict(value)
    if MORE in properties and MORE in fields:
        more = {} if is_blank(fields[MORE]) else unquote(fields[MORE])
        if isinstance(more, Mapping):
            del fields[MORE]
            fields |= {key: it for key, it in more.items() if is_blank(fields.get(key))}
    return {key: unpacked(it, properties.get(key, {})) for key, it in fields.items()}


def without_blanks(arguments: Mapping[str, Json], own: Schema, offered: Schema) -> dict[str, Json]:
    """The arguments without those that a client only filled in. `own` is the command's schema, `offered` the tool's.

    The blanks among an event's arguments are left to the runtime, which knows their types.
    """
    used = {key: value for key, value in arguments.items() if not _is_filler(key, value, own, offered)}
    turns, events = used.get("turns"), arguments.get("events")
    if isinstance(turns, list):
        used["turns"] = [_turn_without_blanks(turn) for turn in turns]
        if not is_blank(events) and all(isinstance(it, Mapping) and all(map(is_blank, it.values())) for it in turns):
            del used["turns"]
    elif turns is None and events == [] and "turns" in own["properties"]:
        used["events"] = []  # A turn in which nothing happens.
    return used


def naming_bad_json(error: LorelawError) -> LorelawError:
    """`error`, reworded where a `MORE` could not be read."""
    message, hint = f"`{MORE}` must hold a JSON object.", 'Give text such as "{\\"to\\": \\"mill\\"}".'
    error.details = tuple(
        Detail(it.path, message, hint) if it.path.rpartition(".")[2] == MORE else it for it in error.details
    )
    return error


def _is_filler(key: str, value: Json, own: Schema, offered: Schema) -> bool:
    field = own["properties"].get(key)
    if field is None:
        of_another_command = offered["properties"].get(key)
        fillers = () if of_another_command is None else (0, False, of_another_command.get("minimum"))
        # An open object's other fields may be texts, for which a blank can be meant.
        return value is None or (of_another_command is not None and (is_blank(value) or value in fillers))
    if key in own["required"]:
        return value is None
    return is_blank(value) or (type(value) is int and value == 0 < field.get("minimum", 0))


def _turn_without_blanks(turn: Json) -> Json:
    if not isinstance(turn, Mapping):
        return turn
    notes = ("summary", "reason", "said", "narration")
    return {key: value for key, value in turn.items() if not (key in notes and is_blank(value))}
