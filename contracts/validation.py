"""The base of the pydantic formats: strict validation, lossless repairs, and errors that a caller can act on."""

import json
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from lorelaw.contracts.errors import Detail, LorelawError
from lorelaw.contracts.limits import CONTEXT_BYTES, MAX_INTEGER, MIN_CONTEXT_BYTES
from lorelaw.contracts.numbers import whole_number
from lorelaw.contracts.suggestions import suggest

_Schema = dict[str, Any]
_MOST_PROBLEMS = 100


class Model(BaseModel):
    """A format. It refuses unknown fields and converts nothing unasked."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, use_attribute_docstrings=True, defer_build=True)


class Lean(Model):
    """A format that most commands load. Its fields are described in `Field`, since finding docstrings is slow."""

    model_config = ConfigDict(use_attribute_docstrings=False)


_M = TypeVar("_M", bound=Model)


def _whole(value: object) -> object:
    number = whole_number(value)
    return value if number is None else number


def _flag(value: object) -> object:
    return value == "true" if value in ("true", "false") else value


def _name(value: object) -> object:
    return str(value) if type(value) is int else value


def _unquoted(value: object) -> object:
    if isinstance(value, str) and value.lstrip()[:1] in ("{", "["):
        try:
            return json.loads(value, object_pairs_hook=_without_duplicates)
        except (ValueError, RecursionError):
            return value
    return value


def _without_duplicates(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return found


Count = Annotated[int, Field(ge=0, le=MAX_INTEGER), BeforeValidator(_whole)]
Budget = Annotated[int, Field(ge=MIN_CONTEXT_BYTES, le=CONTEXT_BYTES["full"]), BeforeValidator(_whole)]
Page = Annotated[int, Field(ge=1, le=MAX_INTEGER), BeforeValidator(_whole)]
Whole = Annotated[int, Field(ge=-MAX_INTEGER, le=MAX_INTEGER), BeforeValidator(_whole)]
Weight = Annotated[int, Field(ge=1, le=1000), BeforeValidator(_whole)]
"""How likely something is to be drawn, relative to the others."""
Flag = Annotated[bool, BeforeValidator(_flag)]
Name = Annotated[str, Field(min_length=1), BeforeValidator(_name)]
Text = str | Annotated[dict[str, str], Field(min_length=1)]
"""Text, or text by language."""
Unquoted = BeforeValidator(_unquoted)
"""Marks an object or a list that may be sent as a JSON string."""


def parse(model: type[_M], value: object, path: str = "") -> _M:
    """`value` as a `model`, or INVALID_INPUT with every problem, each with what would be accepted there."""
    try:
        return model.model_validate(value)
    except ValidationError as problem:
        schema = model.model_json_schema()
        found = (_detail(error, schema, path) for error in problem.errors(include_url=False)[:_MOST_PROBLEMS])
        details = list({detail.path: detail for detail in found}.values())
        raise LorelawError("INVALID_INPUT", details[0].message, details) from None


def _detail(error: ErrorDetails, root: _Schema, path: str) -> Detail:
    schema = parent = root
    for step in error["loc"]:
        parent, inner = schema, _inner(schema, step, root)
        if inner is None and error["type"] != "extra_forbidden":
            break  # The remaining steps name a member of a union, not a place in the document.
        path = f"{path}[{step}]" if isinstance(step, int) else f"{path}.{step}".removeprefix(".")
        schema = inner or {}
    label = f"`{path}`" if path else "This"
    match error["type"]:
        case "extra_forbidden":
            known = [name for choice in _choices(parent, root) for name in choice.get("properties", ())]
            hint = suggest(str(error["loc"][-1]), known, f"The fields are: {', '.join(known)}.")
            return Detail(path, f"There is no field {label}.", hint)
        case "missing":
            return Detail(path, f"{label} is missing.", f"Give {_wanted(schema, root)}. {_doc(schema)}".strip())
        case "value_error":
            return Detail(path, str(error["ctx"]["error"]), _doc(schema))
        case _:
            wanted = _wanted(schema, root)
            needs_quotes = isinstance(error["input"], int | float) and wanted.startswith("text")
            hint = f"Put it in quotes. {_doc(schema)}".strip() if needs_quotes else _doc(schema)
            return Detail(path, f"{label} must be {wanted}.", hint)


def _choices(schema: _Schema, root: _Schema) -> list[_Schema]:
    if "$ref" in schema:
        return _choices(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    if "anyOf" in schema:
        return [choice for option in schema["anyOf"] for choice in _choices(option, root)]
    return [] if schema.get("type") == "null" else [schema]


def _inner(schema: _Schema, step: str | int, root: _Schema) -> _Schema | None:
    choices = _choices(schema, root)
    if len(choices) != 1:
        return None
    (only,) = choices
    if isinstance(step, int):
        inner = only.get("items")
    else:
        inner = only.get("properties", {}).get(step, only.get("additionalProperties"))
    return inner if isinstance(inner, dict) else None


def _wanted(schema: _Schema, root: _Schema) -> str:
    return " or ".join(dict.fromkeys(map(_in_words, _choices(schema, root))))


def _in_words(schema: _Schema) -> str:
    if "enum" in schema or "const" in schema:
        return " or ".join(json.dumps(value) for value in schema.get("enum") or [schema["const"]])
    match schema.get("type"):
        case "integer":
            low, high = schema.get("minimum", -MAX_INTEGER), schema.get("maximum", MAX_INTEGER)
            least = f" from {low}" if low > -MAX_INTEGER else ""
            return f"a whole number{least}{f' to {high}' if high < MAX_INTEGER else ''}"
        case "string" if "maxLength" in schema:
            return f"text of {schema.get('minLength', 0)} to {schema['maxLength']} characters"
        case "string":
            return "text that is not empty" if schema.get("minLength") else "text"
        case "boolean":
            return "true or false"
        case "array" if "maxItems" in schema:
            return f"a list of {schema.get('minItems', 0)} to {schema['maxItems']} items"
        case "array":
            return f"a list of {schema['minItems']} or more items" if "minItems" in schema else "a list"
        case "object":
            return "an object"
        case _:
            return "a JSON value"


def _doc(schema: _Schema) -> str:
    return " ".join(str(schema.get("description", "")).split())
