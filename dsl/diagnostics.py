"""Mistakes in rule files: where they are, and how they are shown to people and to programs."""

import unicodedata
from collections.abc import Iterable, Mapping
from enum import StrEnum, auto

from msgspec import Struct

from lorelaw.contracts.errors import Detail, Json, LorelawError

MAX_SHOWN = 50
_WIDTH = 120


class Code(StrEnum):
    """The stable name of each kind of mistake."""

    SYNTAX = auto()
    STRAY_CHARACTER = auto()
    UNCLOSED = auto()
    BAD_TEXT = auto()
    BAD_NUMBER = auto()
    TOO_LARGE = auto()
    GAME_HEADER = auto()
    BAD_USE = auto()
    USE_CYCLE = auto()
    UNKNOWN_NAME = auto()
    DUPLICATE = auto()
    RESERVED_NAME = auto()
    AMBIGUOUS = auto()
    OUT_OF_PLACE = auto()
    BAD_MODIFIER = auto()
    BAD_TYPE = auto()
    TYPE_MISMATCH = auto()
    ARGUMENTS = auto()
    MAYBE_NONE = auto()
    NOT_CONSTANT = auto()
    OUT_OF_RANGE = auto()
    MISSING_VALUE = auto()
    MATCH_ARMS = auto()
    NO_VIEWER = auto()
    NOT_WRITABLE = auto()
    RECURSION = auto()
    CREATION = auto()
    LOOP_WRITE = auto()
    CANNOT_REFUSE = auto()
    REFUSAL_AFTER_ROLL = auto()
    HOOK_PARAMETER = auto()
    MIGRATION_CHAIN = auto()


class Span(Struct, frozen=True, gc=False, array_like=True):
    """The characters of a file from `start` up to `end`. `line` and `column` give the start, from 1."""

    file: str
    start: int
    end: int
    line: int
    column: int

    def to(self, last: "Span") -> "Span":
        """From here to the end of `last`."""
        return Span(self.file, self.start, last.end, self.line, self.column)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class Diagnostic(Struct, frozen=True):
    """One mistake, and how to fix it."""

    code: Code
    span: Span
    message: str
    help: str


class Lint(Struct, frozen=True):
    """A warning about something legal that is probably a mistake."""

    code: str
    span: Span
    message: str
    help: str


class CompileError(Exception):
    """Stops the compiling of the part with a mistake. It has no diagnostic if the mistake was reported earlier."""

    def __init__(self, diagnostic: Diagnostic | None = None) -> None:
        super().__init__()
        self.diagnostic = diagnostic


def mistake(code: Code, span: Span, message: str, help: str) -> CompileError:
    """The exception that reports a mistake."""
    return CompileError(Diagnostic(code, span, message, help))


class RulesError(LorelawError):
    """`INVALID_RULES`: every mistake found in a game's rule files, in order."""

    def __init__(self, diagnostics: Iterable[Diagnostic], sources: Mapping[str, str]) -> None:
        files = {name: index for index, name in enumerate(sources)}
        found = sorted(dict.fromkeys(diagnostics), key=lambda each: (files[each.span.file], each.span.start))
        self.diagnostics = tuple(found[:MAX_SHOWN])
        self.sources = dict(sources)
        self._left_out = len(found) - len(self.diagnostics)
        more = f" ({len(found) - 1} more)" if len(found) > 1 else ""
        details = [Detail(str(each.span), each.message, each.help) for each in self.diagnostics]
        super().__init__("INVALID_RULES", f"{found[0].span}: {found[0].message}{more}", details)

    def underlined(self, diagnostic: Diagnostic) -> str:
        """The text that a diagnostic points at."""
        return self.sources[diagnostic.span.file][diagnostic.span.start : diagnostic.span.end]

    def to_json(self) -> dict[str, Json]:
        """The `error` of an envelope. Each detail also has its code, its place and the text at fault."""
        details: list[Json] = [
            {
                **detail._asdict(),
                "code": each.code.value,
                "file": each.span.file,
                "line": each.span.line,
                "column": each.span.column,
                "text": self.underlined(each)[:_WIDTH],
            }
            for detail, each in zip(self.details, self.diagnostics, strict=True)
        ]
        return {**super().to_json(), "details": details}

    def render(self) -> str:
        """Every mistake as plain text that is safe for a terminal."""
        blocks = [_render(each, self.sources[each.span.file]) for each in self.diagnostics]
        return "\n\n".join([*blocks, f"… and {self._left_out} more."] if self._left_out else blocks)


def listing(names: Iterable[str], joiner: str = "and") -> str:
    """`a`, `b` and `c`, cut short if there are many."""
    shown = [f"`{name}`" for name in names]
    if len(shown) > 12:
        shown[11:] = [f"{len(shown) - 11} more"]
    return f"{', '.join(shown[:-1])} {joiner} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def width(text: str) -> int:
    """How many columns of a terminal `text` fills."""
    if text.isascii():
        return len(text)
    visible = (each for each in text if unicodedata.category(each) not in ("Mn", "Me"))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in visible)


def _render(diagnostic: Diagnostic, source: str) -> str:
    span = diagnostic.span
    line = source[span.start - span.column + 1 :].partition("\n")[0]
    first, last = span.column - 1, span.column - 1 + span.end - span.start
    before = line[:first] if first <= _WIDTH else "…" + line[first - _WIDTH // 2 : first]
    marked = line[first:last][:_WIDTH]
    after = line[first + len(marked) :]
    after = after if len(after) <= _WIDTH else after[: _WIDTH // 2] + "…"
    before, marked, after = _printable(before), _printable(marked), _printable(after)
    margin = " " * len(str(span.line))
    return (
        f"error[{diagnostic.code}]: {_printable(diagnostic.message)}\n"
        f"{margin}--> {_printable(str(span))}\n"
        f"{span.line} | {(before + marked + after).rstrip()}\n"
        f"{margin} | {' ' * width(before)}{'^' * max(1, width(marked))}\n"
        f"{margin} = help: {_printable(diagnostic.help)}"
    )


def _printable(text: str) -> str:
    return "".join(
        each if each.isprintable() or unicodedata.category(each) == "Zs" else ascii(each)[1:-1]
        for each in text.replace("\t", "    ")
    )
