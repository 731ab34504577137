"""Finds the JSON object in an answer that has code fences, remarks or other objects around it."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice

from lorelaw.contracts.errors import Json
from lorelaw.runtime.io.json_input import parse_json

_MOST_STARTS = 100
_LONGEST_REPAIRED = 8000


def object_in(text: str, keys: Collection[str] = ()) -> Json:
    """The last object that has one of `keys`, or without keys the longest. It is parsed as strictly as a request.

    With `keys`, slips such as a trailing comma are repaired. An object that is cut short never is.
    """
    found = [source for source, fields in _objects(text) if not keys or not set(keys).isdisjoint(fields)]
    if found:
        return parse_json(found[-1] if keys else max(found, key=len), "The answer")
    first = re.search(r"""\{\s*(?:["']|\w+\s*:)""", text)
    span = text[first.start() : text.rfind("}") + 1] if first else ""
    closed = span.count("{") == span.count("}") and span.count("[") == span.count("]")
    if keys and span and closed and len(span) <= _LONGEST_REPAIRED:
        from json_repair import repair_json  # It is part of the `llm` extra, which a worker's caller need not have.

        with suppress(ValueError, RecursionError):
            span = repair_json(span) or span
    return parse_json(span or text, "The answer")


def _objects(text: str) -> Iterator[tuple[str, Collection[str]]]:
    """Each outermost well-formed object, as its text and its keys."""
    decoder, end = json.JSONDecoder(), 0
    starts = (found.start() for found in re.finditer(r'\{\s*["}]', text) if found.start() >= end)
    for start in islice(starts, _MOST_STARTS):
        with suppress(ValueError, RecursionError):
            fields, end = decoder.raw_decode(text, start)
            yield text[start:end], fields
