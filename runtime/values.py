"""JSON from a caller or a world as values of the rules' types, with hints that say what would be accepted."""

import json
import unicodedata
from collections.abc import Mapping

from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, Json, printable
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.suggestions import nearest
from lorelaw.contracts.type_formats import accepted_values
from lorelaw.runtime.io.json_input import join, unquote
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import ordered
from lorelaw.runtime.state import Value

GM = "gm"
PUBLIC = "public"
MAX_ID_LENGTH = 100


def quoted(raw: Json) -> str:
    """What was sent, short enough for a message."""
    if isinstance(raw, Mapping | list | tuple):
        return "an object" if isinstance(raw, Mapping) else "a list"
    return printable(json.dumps(raw, ensure_ascii=False), limit=60)


def read_object(raw: Json, path: str, problems: list[Detail], hint: str) -> Mapping[str, Json] | None:
    """`raw` as an object, which may have been sent as a JSON string."""
    value = unquote(raw)
    if isinstance(value, Mapping):
        return value
    problems.append(Detail(path, f"{_label(path)} must be an object, not {quoted(raw)}.", hint))
    return None


def read_list(raw: Json, path: str, problems: list[Detail], hint: str) -> list[Json]:
    """`raw` as a list, which may have been sent as a JSON string."""
    value = unquote(raw)
    if isinstance(value, list | tuple):
        return list(value)
    problems.append(Detail(path, f"{_label(path)} must be a list, not {quoted(raw)}.", hint))
    return []


def read_value(program: Program, of: ir.Type, raw: Json, path: str, problems: list[Detail]) -> Value:
    """`raw` as a value of that type, after lossless repairs. If it does not fit, `problems` gains a detail."""
    if isinstance(of, ir.SetType):
        known = len(problems)
        items = read_list(raw, path, problems, f"Give {accepted_values(program, of)}.")
        values = [read_scalar(program, of.inner, item, join(path, i), problems) for i, item in enumerate(items)]
        return tuple(ordered(program, of.inner, values)) if len(problems) == known else ()
    return read_scalar(program, of, raw, path, problems)


def read_scalar(
    program: Program, of: ir.PlainType | ir.OptionalType, raw: Json, path: str, problems: list[Detail]
) -> ir.Scalar:
    """As `read_value`, for a type that is not a set."""
    if raw is None and isinstance(of, ir.OptionalType):
        return None
    inner = plain(of)
    value = _repaired(program, inner, raw)
    if value is None:
        wanted = accepted_values(program, of)
        hint = f"Give {wanted}."
        if isinstance(inner, ir.EnumType) and isinstance(raw, str):
            hint = nearest(raw, program.enums[inner.name].members)
        elif isinstance(inner, ir.TextType) and isinstance(raw, int | float):
            hint = "Put it in quotes."
        elif isinstance(inner, ir.KindType | ir.EnumType) and isinstance(raw, bool | float):
            hint += " If that is its name, put it in quotes."
        problems.append(Detail(path, f"{_label(path)} must be {wanted}, not {quoted(raw)}.", hint))
    return value


def read_id(raw: str, path: str, problems: list[Detail]) -> str:
    """`raw` as the id of a new entity."""
    entity = unicodedata.normalize("NFC", raw)
    if entity in (GM, PUBLIC):
        problems.append(Detail(path, f"`{entity}` names a point of view, so it cannot be an id.", "Pick another id."))
    elif not (0 < len(entity) <= MAX_ID_LENGTH and entity.isprintable() and entity == entity.strip()):
        hint = f"An id is 1 to {MAX_ID_LENGTH} visible characters with no space at either end, such as `old_miller`."
        problems.append(Detail(path, f"{quoted(entity)} cannot be an id.", hint))
    return entity


def _label(path: str) -> str:
    return f"`{path.rpartition('.')[2]}`" if path else "This"


def _spelt_number(raw: Json) -> int | None:
    from lorelaw.contracts.numbers import whole_number  # Most numbers arrive as integers.

    return whole_number(raw)


def _repaired(program: Program, of: ir.PlainType, raw: Json) -> ir.Scalar:
    match of:
        case ir.BoolType():
            return raw if isinstance(raw, bool) else raw == "true" if raw in ("true", "false") else None
        case ir.IntType(low, high):
            number = raw if type(raw) is int else _spelt_number(raw)
            fits = number is not None and (low is None or low <= number) and (high is None or number <= high)
            return number if fits else None
        case ir.TextType():
            return raw if isinstance(raw, str) else None
        case ir.EnumType(name):
            member = unicodedata.normalize("NFC", raw).removeprefix(f"{name}.") if isinstance(raw, str) else None
            return member if member in program.enums[name].members else None
        case ir.KindType():
            return unicodedata.normalize("NFC", str(raw)) if type(raw) in (str, int) else None
