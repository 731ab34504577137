"""The JSON Schema of every format that crosses a boundary."""

from typing import Any

import msgspec
from pydantic import ConfigDict, Field, JsonValue, TypeAdapter

from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.exports import ExportFile
from lorelaw.contracts.lore import Lore
from lorelaw.contracts.validation import Lean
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


DOCUMENTS: dict[str, object] = {
    "envelope": Envelope,
    "world": World,
    "lore": Lore,
    "export-file": ExportFile,
    "bundle": Bundle,
}
"""The formats that are not a command's request or reply, by name."""


def json_schema(of: Any) -> dict[str, Any]:
    """The schema of a request's model, a reply's type or one of `DOCUMENTS`."""
    schema = msgspec.json.schema(Bundle) if of is Bundle else TypeAdapter[Any](of).json_schema()
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
