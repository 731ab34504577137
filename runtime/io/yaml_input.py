"""YAML 1.2 as plain JSON values, with the line of each.

Values are built from the parser's events, so that no tag constructs anything, dates stay text, and depth and
aliases are bounded before they cost anything.

The reader does not know which type a value should have, so it converts only what can be converted back. `7` becomes a
number. `007`, `+1`, `0x1f` and `1.10` stay text, which is right for an id, and `whole_number` reads them wherever a
number is wanted.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.scanner import Scanner

from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.contracts.numbers import whole_number
from lorelaw.runtime.io.json_input import MAX_DEPTH, join, read_integer, too_deep

MAX_YAML_CHARACTERS = 2 * 2**20
MAX_ALIASED = 1_000_000
"""How much aliases may repeat, counting each value and each character of text."""

_WORDS: dict[str, Json] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
# The parser asserts on an unknown %YAML version, and lets chr() fail on an impossible escape.
_SYNTAX_ERRORS = (YAMLError, AssertionError, ValueError, OverflowError)
_STANDARD_TAG = re.compile(r"!|tag:yaml\.org,2002:(str|int|float|bool|null|map|seq)")


class _Node(NamedTuple):
    value: Json
    weight: int


class _Scanner(Scanner):
    """ruamel.yaml wrongly refuses a `|` or `>` text whose first line is blank but holds a few spaces."""

    def scan_block_scalar_indentation(self) -> Any:
        blank_lines, spaces = [], 0
        while (character := self.reader.peek(spaces)) in " \n":
            spaces += 1
            if character == "\n":
                self.reader.forward(spaces)
                blank_lines.append(character)
                spaces = 0
        breaks, indent, end = super().scan_block_scalar_indentation()
        return blank_lines + breaks, indent, end


def parse_yaml(text: str, name: str) -> tuple[Json, dict[str, int]]:
    """The one document in `text`, and the line on which each of its paths starts."""
    if len(text) > MAX_YAML_CHARACTERS:
        message = f"{name} is longer than {MAX_YAML_CHARACTERS:,} characters, the limit for YAML."
        raise LorelawError("LIMIT_EXCEEDED", message, hint="Write it as JSON.")
    # The parser in C is faster, but refuses some YAML 1.2, such as `{text: Who?}`.
    parser = YAML(typ="safe", pure=True)
    parser.Scanner = _Scanner
    try:
        builder = _Builder(parser.parse(text), name)
        return builder.document(), builder.lines
    except _SYNTAX_ERRORS as problem:
        place, reason = "", str(problem).split("\n")[0]
        if isinstance(problem, MarkedYAMLError) and problem.problem_mark:
            place, reason = f" at line {problem.problem_mark.line + 1}", str(problem.problem)
        message = f"{name} is not valid YAML{place}: {printable(reason)}."
        raise LorelawError("INVALID_INPUT", message, hint=_syntax_hint(text)) from None


def _syntax_hint(text: str) -> str:
    if text.lstrip().startswith("```"):
        return "Remove the ``` lines around it."
    if odd := re.search("(?m)^ *[\u00a0\u3000]|:[\u00a0\u3000]|^ *[^\\s:#\"']+：", text):
        line = text.count("\n", 0, odd.end()) + 1
        return f"Line {line} has a no-break space, a full-width space or `：`. Write a plain space or `: ` there."
    return "Indent with spaces, put a space after each `:`, and quote text that holds `: ` or ` #`."


class _Builder:
    def __init__(self, stream: Iterator[events.Event], name: str) -> None:
        self.lines: dict[str, int] = {}
        self._stream = stream
        self._name = name
        self._anchors: dict[str, _Node] = {}
        self._aliased = 0
        self._keys: set[str] = set()
        self._nulls: dict[str, tuple[events.Event, str]] = {}
        """For each spelling of null, the first value that is written so, and its path."""

    def document(self) -> Json:
        found: Json = None
        for event in self._stream:
            if isinstance(event, events.NodeEvent):
                if found is not None:
                    raise self._error(event, "", "a second document starts here", "Remove the `---` before it.")
                found = self._node(event, "", 0).value
        for word, (event, path) in self._nulls.items():
            if word in self._keys:
                problem = f"`{word}` could mean no value, or the key `{word}` of this file"
                hint = f'Write "{word}" in quotes to name the key, or `!!null {word}` for no value.'
                raise self._error(event, path, problem, hint)
        return found

    def _node(self, event: events.Event, path: str, depth: int) -> _Node:
        assert isinstance(event, events.NodeEvent)
        self.lines.setdefault(path, event.start_mark.line + 1)
        if isinstance(event, events.AliasEvent):
            return self._alias(event, path)
        assert isinstance(event, events.ScalarEvent | events.CollectionStartEvent)
        if event.tag and not _STANDARD_TAG.fullmatch(event.tag):
            raise self._error(event, path, f"the tag `{printable(event.tag)}` is not allowed", "Write plain data.")
        if isinstance(event, events.ScalarEvent):
            node = _Node(_scalar(event), 1 + len(event.value))
            if node.value is None and event.value and not event.tag:
                self._nulls.setdefault(event.value, (event, path))
        elif depth >= MAX_DEPTH:
            raise too_deep(path)
        elif isinstance(event, events.SequenceStartEvent):
            items = [self._node(item, join(path, index), depth + 1) for index, item in enumerate(self._children())]
            node = _Node([item.value for item in items], 1 + sum(item.weight for item in items))
        else:
            node = self._mapping(path, depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _children(self) -> Iterator[events.Event]:
        while not isinstance(event := next(self._stream), events.CollectionEndEvent):
            yield event

    def _mapping(self, path: str, depth: int) -> _Node:
        own: dict[str, Json] = {}
        merged: dict[str, Json] = {}
        weight = 1
        for key in self._children():
            if not isinstance(key, events.ScalarEvent):
                raise self._error(key, path, "a key must be plain text", "Put the key in quotes.")
            child = join(path, key.value)
            if key.value in own:
                problem = f"the key `{printable(key.value)}` appears more than once"
                raise self._error(key, child, problem, "Keep one of them.")
            self._keys.add(key.value)
            self.lines[child] = key.start_mark.line + 1
            value, size = self._node(next(self._stream), child, depth)
            weight += size + len(key.value)
            if key.value != "<<" or key.style:
                own[key.value] = value
                continue
            for source in value if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise self._error(key, child, "`<<` merges only mappings", "Give it the alias of a mapping.")
                merged = source | merged
        return _Node(merged | own, weight)

    def _alias(self, event: events.AliasEvent, path: str) -> _Node:
        node = self._anchors.get(event.anchor)
        if node is None:
            problem = f"the alias `*{printable(event.anchor)}` names nothing before it"
            raise self._error(event, path, problem, "Quote text that starts with `*`.")
        self._aliased += node.weight
        if self._aliased > MAX_ALIASED:
            message = f"The aliases in {self._name} repeat more than {MAX_ALIASED:,} values and characters."
            raise LorelawError("LIMIT_EXCEEDED", message, path=path, hint="Use fewer aliases.")
        return node

    def _error(self, event: events.Event, path: str, problem: str, hint: str) -> LorelawError:
        message = f"{self._name}:{event.start_mark.line + 1}: {problem}."
        return LorelawError("INVALID_INPUT", message, path=path, hint=hint)


def _scalar(event: events.ScalarEvent) -> Json:
    """Null, a boolean, an integer in its one plain spelling, or else the text as it is written."""
    text: str = event.value
    if event.tag.endswith(("!", ":str")) if event.tag else event.style:
        return text
    if text in _WORDS:
        return _WORDS[text]
    if re.fullmatch("0|-?[1-9][0-9]*", text):
        return read_integer(text)
    number = whole_number(text) if event.tag else None
    return text if number is None else number
