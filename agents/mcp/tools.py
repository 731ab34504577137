"""The tools, their schemas and their answers. Nothing here needs the SDK."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lorelaw.agents.mcp.arguments import Schema, naming_bad_json, unpacked, with_declared_fields, without_blanks
from lorelaw.agents.prompts.briefing import Briefing, briefing
from lorelaw.agents.service import Service
from lorelaw.agents.service.registry import COMMANDS
from lorelaw.agents.service.roles import read_role
from lorelaw.agents.service.sessions.cache import Data
from lorelaw.contracts.errors import Json, LorelawError, envelope, printable
from lorelaw.contracts.resources import unexpected_error
from lorelaw.contracts.suggestions import nearest
from lorelaw.contracts.validation import Model, parse

_FORMATS: Mapping[str, type[Model]] = {name: row.request_model() for name, row in COMMANDS.items()} | {
    "prompt": Briefing
}
_KEPT = {"type", "enum", "minimum", "maximum", "maxLength", "maxItems", "description", "default"}


class Tool(NamedTuple):
    """An MCP tool. If it offers several commands, its `command` argument picks one."""

    name: str
    commands: tuple[str, ...]
    description: str

    @property
    def read_only(self) -> bool:
        return not any(COMMANDS[name].writes for name in self.commands if name in COMMANDS)

    @property
    def destructive(self) -> bool:
        """Whether it can discard what players have played or saved."""
        return not {"undo", "delete-save"}.isdisjoint(self.commands)


# The tools in the order that they are listed. One without a description takes its command's line of help.
_DESCRIPTIONS = {
    "describe": "Learn about the games and how to run one.",
    "new": "Start a session of a game. The reply has the opening and the context for the first turn.",
    "context": "Get what the next turn needs: the revision, usable events, ids and reminders.",
    "commit": "Play a turn, all or nothing. Fields of the turn that the context lists in `beside_events` go beside "
    "`events`. Send a safe word, such as a pause, alone and at once: it needs no revision. If no reply comes, "
    "send the same request again.",
    "preview": "See what a commit would do, such as what falls due in a skip. Nothing is stored.",
    "undo": "Take back the last turn. Pauses and boundaries stay.",
    "view": "",
    "log": "List what one participant saw change, was told and did.",
    "status": "",
    "search": "Search, forgiving typos.",
    "screen": "Check narration for secrets and leaked mechanics, before you show it.",
    "saves": "Keep, list and return to games.",
}


def _tools() -> list[Tool]:
    offered: dict[str, list[str]] = {name: [] for name in _DESCRIPTIONS}
    for row in COMMANDS.values():
        if row.tool:
            offered.setdefault(row.tool, []).append(row.name)
    offered["describe"].insert(2, "prompt")  # It reads the prompt files, so it is not a command of the service.
    return [
        Tool(name, tuple(commands), _DESCRIPTIONS.get(name) or COMMANDS[commands[0]].help)
        for name, commands in offered.items()
    ]


TOOLS = _tools()


def tools_for(service: Service) -> list[Tool]:
    """The tools of this service's role, which never change while it runs."""
    role = read_role(service.role)
    narrowed = (tool._replace(commands=tuple(filter(role.may_use, tool.commands))) for tool in TOOLS)
    return [tool for tool in narrowed if tool.commands]


@cache
def input_schema(tool: Tool) -> Schema:
    """A tool's schema as one object with no reference and no union, because many clients accept nothing else."""
    schemas = {command: _flat(command) for command in tool.commands}
    if tool.commands == (tool.name,):
        return schemas[tool.name]
    properties = {"command": {"type": "string", "enum": list(schemas), "description": _meanings(tool)}}
    for name in dict.fromkeys(name for schema in schemas.values() for name in schema["properties"]):
        users = {command: it["properties"][name] for command, it in schemas.items() if name in it["properties"]}
        first = next(iter(users.values()))
        properties[name] = {key: value for key, value in first.items() if key != "default"}
        if len(users) < len(schemas):
            properties[name]["description"] = f"For {', '.join(users)}. {first['description']}"
    always = [name for name in properties if all(name in schema["required"] for schema in schemas.values())]
    return {"type": "object", "properties": properties, "required": ["command", *always], "additionalProperties": False}


def answer(service: Service, home: Path, name: str, arguments: Mapping[str, Json]) -> Data:
    """Runs one call and returns its envelope, whether it succeeds or fails."""
    try:
        command, request = read_call(name, arguments)
        if command == "prompt":
            return envelope(briefing(service, home, parse(Briefing, request)))
        return envelope(service.call(command, request))
    except LorelawError as error:
        return envelope(error=naming_bad_json(error))
    except Exception as problem:
        if os.environ.get("LORELAW_DEBUG"):
            raise
        return envelope(error=unexpected_error(problem))  # The SDK would send the exception's own text.


def tool_called(name: str) -> Tool:
    """The tool of that name, whichever roles may use it."""
    tools = {tool.name: tool for tool in TOOLS}
    if name not in tools:
        message = f"There is no tool `{printable(name)}`."
        raise LorelawError("INVALID_INPUT", message, hint=nearest(name, tools, "tools"))
    return tools[name]


def read_call(name: str, arguments: Mapping[str, Json]) -> tuple[str, Data]:
    """The command that a call of a tool means, and its request."""
    tool, given = tool_called(name), dict(arguments)
    chosen = tool.commands[0] if tool.commands == (name,) else given.pop("command", None)
    if not isinstance(chosen, str) or chosen not in tool.commands:
        message, hint = (
            f"`command` must be one of {', '.join(tool.commands)}.",
            nearest(str(chosen), tool.commands, "commands"),
        )
        raise LorelawError("INVALID_INPUT", message, path="command", hint=hint)
    request = unpacked(given, _flat(chosen))
    assert isinstance(request, Mapping)
    return chosen, without_blanks(request, _flat(chosen), input_schema(tool))


def _meanings(tool: Tool) -> str:
    own = {"saves": "Lists the saves.", "sessions": "Lists the sessions."}
    return " ".join(f"{command}: {own.get(command) or _FORMATS[command].__doc__}" for command in tool.commands)


@cache
def _flat(command: str) -> Schema:
    return flat_schema(_FORMATS[command])


def flat_schema(model: type[Model]) -> Schema:
    root = model.model_json_schema()
    flat = with_declared_fields(_inlined(root, root))
    del flat["description"]
    flat["properties"].pop("encoding_check", None)  # No shell stands between a client and this server.
    return flat


def _inlined(schema: Schema, root: Schema) -> Schema:
    """`schema` with references inlined and each union reduced to its simplest member.

    The service still accepts the other members.
    """
    own = {key: value for key, value in schema.items() if key in _KEPT and value is not None}
    if "$ref" in schema:
        return _inlined(root["$defs"][schema["$ref"].rpartition("/")[2]], root) | own
    if "anyOf" in schema:
        members = [member for member in schema["anyOf"] if member.get("type") != "null"]
        return _inlined(next((it for it in members if it.get("type") == "string"), members[0]), root) | own
    if "items" in schema:
        own["items"] = _inlined(schema["items"], root)
    if "properties" in schema:
        own["properties"] = {name: _inlined(inner, root) for name, inner in schema["properties"].items()}
        own["required"] = schema.get("required", [])
    if own.get("type") == "object":
        own["additionalProperties"] = schema.get("additionalProperties") is not False
    return own
