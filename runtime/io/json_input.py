"""JSON values from outside: strict parsing, limits, and the paths by which errors name a place."""

import json
import math
import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from typing import cast

from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.contracts.limits import MAX_INTEGER

MAX_DEPTH = 32
MAX_DETAILS = 50

_SURROGATE = "[\ud800-\udfff]"
_TOKEN = r'"(?:[^"\\]|\\.)*"|[\[\]{}]|[^\s\[\]{}",:]+'
_FULL_WIDTH = {"“": '"', "”": '"', "，": ",", "：": ":", "｛": "{", "｝": "}", "［": "[", "］": "]"}


class _Repeating(dict[str, object]):
    """An object in which some keys are repeated."""

    repeated: list[str]


def join(path: str, step: str | int) -> str:
    """The path of a key or an index within `path`."""
    if isinstance(step, int):
        return f"{path}[{step}]"
    step = printable(step)
    return f"{path}.{step}" if path else step


def enclosing(path: str, known: Container[str]) -> str:
    """The longest path in `known` that is `path` or an ancestor of it, or else the empty path of the whole document."""
    while path and path not in known:
        path = path[: max(path.rfind("."), path.rfind("["), 0)]
    return path


def invalid(subject: str, problems: list[Detail]) -> LorelawError:
    """One error for everything that is wrong with `subject`."""
    if len(problems) == 1:
        return LorelawError("INVALID_INPUT", problems[0].message, problems)
    shown = f" The first {MAX_DETAILS} are listed." if len(problems) > MAX_DETAILS else ""
    return LorelawError("INVALID_INPUT", f"{subject} has {len(problems)} problems.{shown}", problems[:MAX_DETAILS])


def too_deep(path: str = "") -> LorelawError:
    """The error for a document that is nested past the limit."""
    message = f"The input is nested more than {MAX_DEPTH} levels deep."
    return LorelawError("LIMIT_EXCEEDED", message, path=path, hint="Send flatter data.")


def parse_json(text: str, name: str) -> Json:
    """The value in `text`, which `name` describes in errors."""
    value, problems = scan_json(text, name)
    if problems:
        raise invalid(name, problems)
    return value


def scan_json(text: str, name: str) -> tuple[Json, list[Detail]]:
    """The value in `text`, and the problems that did not stop it from being read."""
    try:
        value = json.loads(text, object_pairs_hook=_object, parse_int=read_integer)
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError as problem:
        place = f"line {problem.lineno}, column {problem.colno}"
        reason = problem.msg.removesuffix(" at").removesuffix(" starting")
        message = f"{name} is not valid JSON at {place}: {reason}." if text.strip() else f"{name} is empty."
        raise LorelawError("INVALID_INPUT", message, hint=_syntax_hint(text, problem.pos)) from None
    return cast(Json, value), check_json(value)


def read_integer(digits: str) -> int:
    """The integer that is written. A very long one is slow to convert, so it becomes a value just past the limit."""
    return int(digits) if len(digits) < 40 else MAX_INTEGER + 1


def check_json(value: object) -> list[Detail]:
    """The ways in which `value` is not JSON, or exceeds the limits."""
    problems: list[Detail] = []
    trail: list[str | int] = []

    def note(message: str, hint: str, *last: str) -> None:
        path = ""
        for step in (*trail, *last):
            path = join(path, step)
        problems.append(Detail(path, message, hint))

    def visit(item: object) -> None:
        if isinstance(item, str):
            if not item.isascii() and re.search(_SURROGATE, item):
                note("This text holds half of a surrogate pair.", "Send whole Unicode characters.")
        elif isinstance(item, int):
            if abs(item) > MAX_INTEGER:
                note("This number is too large.", f"Integers must be within ±{MAX_INTEGER}. Quote an id or text.")
        elif isinstance(item, float):
            if not math.isfinite(item):
                note("This is not a finite number.", "Send a whole number.")
        elif isinstance(item, Mapping | list | tuple):
            if len(trail) >= MAX_DEPTH:
                raise too_deep()
            for key in item.repeated if isinstance(item, _Repeating) else ():
                note(f"The key `{printable(key)}` appears more than once.", "Keep one of them.", key)
            is_object = isinstance(item, Mapping)
            for step, child in item.items() if isinstance(item, Mapping) else enumerate(item):
                if is_object and not isinstance(step, str):
                    note("A key here is not text.", "Write every key as text.")
                    continue
                trail.append(step)
                if is_object:
                    visit(step)
                visit(child)
                trail.pop()
        elif item is not None:
            note(f"A {type(item).__name__} is not a JSON value.", "Send text, numbers, booleans, lists and objects.")

    visit(value)
    return problems


def unquote(raw: Json) -> Json:
    """The object or list that was sent as a JSON string. Anything else is returned as it is."""
    if isinstance(raw, str) and raw.lstrip().startswith(("{", "[")):
        try:
            return parse_json(raw, "The text")
        except LorelawError:
            return raw  # The caller refuses it as text where an object or a list belongs.
    return raw


def json_lines(text: str) -> dict[str, int]:
    """The line on which each path of a valid JSON text starts."""
    lines: dict[str, int] = {}
    tokens = _tokens(text)

    def visit(token: str, path: str) -> None:
        if token not in ("{", "["):
            return
        for index, (inner, line) in enumerate(tokens):
            if inner in ("}", "]"):
                return
            child = join(path, json.loads(inner) if token == "{" else index)
            lines[child] = line
            visit(next(tokens)[0] if token == "{" else inner, child)

    first, lines[""] = next(tokens)
    visit(first, "")
    return lines


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    for number, line in enumerate(text.split("\n"), start=1):
        for token in re.findall(_TOKEN, line):
            yield token, number


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) == len(pairs):
        return found
    marked = _Repeating(found)
    marked.repeated = [key for key, times in Counter(key for key, _ in pairs).items() if times > 1]
    return marked


def _syntax_hint(text: str, position: int) -> str:
    found = text[position : position + 1]
    if found in _FULL_WIDTH:
        return f"Write a plain `{_FULL_WIDTH[found]}` in place of `{found}`."
    # Python points at the bracket, or from 3.13 on at the comma.
    at_comma = found == "," and text[position + 1 :].lstrip().startswith(("}", "]"))
    if at_comma or (found in ("}", "]") and text[:position].rstrip().endswith(",")):
        return "Remove the comma after the last item."
    if found in ("/", "#"):
        return "JSON has no comments."
    if found == "`":
        return "Remove the ``` lines around it."
    return "Write one JSON object, with keys and text in double quotes and commas between items."
