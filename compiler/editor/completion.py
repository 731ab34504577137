"""What can be written at the cursor.

An undeclared name is inserted at the cursor. The checker lists the candidates for its "did you mean", and those are the
completions. So completion knows scopes and types exactly as the compiler does.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from lorelaw.compiler import sources
from lorelaw.compiler.editor.navigation import outline
from lorelaw.compiler.editor.project import Buffers, Project, open_project
from lorelaw.compiler.frontend.scope import Local
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Span
from lorelaw.dsl.parser.cst import next_words, parse_file
from lorelaw.dsl.parser.lexer import COMMENT, UNCLOSED, tokenize

_PROBE = "__cursor__"
_ENDINGS = (
    *("", " = 0", ' else X ""', " { }", "()", ")", ": 0", ": true)", ' }"', ') else X ""', ") { }", ") by gm { }"),
    *(" d 6", " -> 0", " -> 0 }", " }", ") into x", " { else -> 0 }", ": true"),
)
"""Endings to try after the cursor, until an unfinished line parses."""


class Suggestion(NamedTuple):
    """A word. `declared` is what it names, and `None` for a keyword or a built-in."""

    text: str
    declared: s.Node | None = None
    detail: str = ""


def complete(path: Path, buffers: Buffers, offset: int) -> list[Suggestion]:
    """The names and keywords that fit at `offset` of an open file. The editor filters them by what is typed."""
    text = buffers[path]
    start = end = offset
    while start and f"_{text[start - 1]}".isidentifier():
        start -= 1
    while end < len(text) and f"_{text[end]}".isidentifier():
        end += 1
    before, after = text[:start], text[end:]
    line = before.rpartition("\n")[2]
    if re.search(r"\bstd\.$", line):
        return [Suggestion(name.removeprefix("std.")) for name in sources.pack_names()]
    *_, last, _ = [*tokenize(f"_ {line}", Span("", 0, 0, 1, 1))]
    in_text = last.kind == UNCLOSED
    if last.kind == COMMENT or (in_text and last.text.count("{") <= last.text.count("}")):
        return []
    head = before[_declaration_start(before) :] if line else ""
    keywords = [] if in_text else [Suggestion(word) for word in sorted(next_words(head))]
    rest = after[: _next_start(after)]
    ending = next((each for each in _ENDINGS if not parse_file(head + _PROBE + each + rest, "").diagnostics), None)
    if ending is None:
        return keywords
    project = open_project(path, {**buffers, path: before + _PROBE + ending + after})
    return [*_names(project, project.name(path), start), *keywords]


def _declaration_start(text: str) -> int:
    """Where the last declaration starts. Parsing only that one is quick, and ignores mistakes elsewhere."""
    return max((found.start() for found in re.finditer(r"^\w", text, re.MULTILINE)), default=0)


def _next_start(text: str) -> int:
    found = re.search(r"\n\w", text)
    return found.start() if found else len(text)


def _names(project: Project, file: str | None, offset: int) -> list[Suggestion]:
    game = project.symbols
    known = next((names for span, names in game.choices.items() if span.file == file and span.start == offset), ())
    found = {name: known[name] if isinstance(known, Mapping) else game.types.get(name) for name in known}
    if "old" in found:  # wherever a value can start, so can `Enum.member` or a call of an action
        line = project.texts[file or ""][:offset].rpartition("\n")[2].strip()
        more: Mapping[str, object] = game.actions if not line else {name: game.types[name] for name in game.members}
        if re.search(r"[^=!<>]=$", line):
            more = {**more, **{name: action for name, action in game.actions.items() if action.type}}
        found = {**more, **found}
    suggestions = []
    for name, entry in found.items():
        node = entry.declared if isinstance(entry, Local) else entry
        declared = node if isinstance(node, s.Node) else None
        suggestions.append(
            Suggestion(name, declared, outline(project, declared).partition("\n")[0] if declared else "")
        )
    return suggestions
