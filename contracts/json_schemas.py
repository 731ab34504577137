"""The JSON Schema of every format that crosses a boundary."""

from typing import Any

import msgspec
from pydantic import ConfigDict, Field, JsonValue

from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.exports import ExportFile
from lorelaw.contracts.lore import Lore
from lorelaw.contracts.requests import REQUESTS
from lorelaw.contracts.validation import Lean, Model
from lorelaw.contracts.world import World


class Problem(Lean):
    """One thing that is wrong."""

    model_config = ConfigDict(extra="allow")

    path: str = Field(description="Where in the request or the file, such as turns[0].events[1].")
    message: str
    hint: str = Field(description="What would succeed.")


class Error(Lean):
    """A refusal or a failure. Some codes bring further keys, such as `claims` or `context`."""

    model_config = ConfigDict(extra="allow")

    code: str
    message: str
    details: list[Problem]


class Envelope(Lean):
    """What a command prints."""

    ok: bool
    data: dict[str, JsonValue] | None
    error: Error | None


_MODELS: dict[str, type[Model]] = {
    **REQUESTS,
    "envelope": Envelope,
    "world": World,
    "lore": Lore,
    "export-file": ExportFile,
}
FORMATS = (*_MODELS, "bundle")
"""A command's name stands for its request."""


def json_schema(name: str) -> dict[str, Any]:
    """The schema of one of `FORMATS`."""
    schema = msgspec.json.schema(Bundle) if name == "bundle" else _MODELS[name].model_json_schema()
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
