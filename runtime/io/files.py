"""Users' files: the one place where their bytes become text and their text becomes data."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import IO, NamedTuple

from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.runtime.io.json_input import check_json, enclosing, invalid, json_lines, scan_json

MAX_FILE_BYTES = 16 * 2**20
MAX_REQUEST_BYTES = 2**20


class Source(NamedTuple):
    """A document, and where in its file each part stands."""

    name: str
    value: Json
    lines: Callable[[], dict[str, int]]
    origins: "Mapping[str, tuple[Source, str]] | None" = None
    """For a document that was merged from several: the source of each part, and the part's path there."""

    def position(self, path: str) -> str:
        """The file and the line of `path`."""
        if self.origins and (part := enclosing(path, self.origins)):
            source, there = self.origins[part]
            return source.position(there + path[len(part) :])
        return f"{self.name}:{self.line(path)}"

    def line(self, path: str) -> int:
        """The line of `path`, or of its closest ancestor that is in the file."""
        lines = self.lines()
        return lines.get(enclosing(path, lines), 1)

    def locate(self, error: LorelawError) -> LorelawError:
        """`error`, whose paths point into this document, with the file and line in each detail."""
        details = [Detail(path, f"{self.position(path)}: {message}", hint) for path, message, hint in error.details]
        alone = len(details) == 1 and error.details[0].message == error.message
        return LorelawError(error.code, details[0].message if alone else error.message, details, extra=error.extra)

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Adds the file and line to an error that the block raises."""
        try:
            yield
        except LorelawError as error:
            raise self.locate(error) from None


def file_name(path: str | os.PathLike[str]) -> str:
    """A file's path as a message shows it."""
    return printable(os.fspath(path), limit=500)


def load(path: str | os.PathLike[str], limit: int = MAX_FILE_BYTES) -> Source:
    """The JSON or YAML document in a file."""
    return parse(read_text(path, limit), os.fspath(path))


def parse(text: str, name: str) -> Source:
    """The document in `text`: YAML 1.2 if `name` ends in `.yaml` or `.yml`, and JSON otherwise."""
    shown = file_name(name)
    if name.lower().endswith((".yaml", ".yml")):
        from lorelaw.runtime.io.yaml_input import parse_yaml  # Slow to import, and a commit never needs it.

        value, lines = parse_yaml(text, shown)
        source, problems = Source(shown, value, lambda: lines), check_json(value)
    else:
        value, problems = scan_json(text, shown)
        source = Source(shown, value, cache(lambda: json_lines(text)))
    if problems:
        raise source.locate(invalid(shown, problems))
    return source


def read_text(path: str | os.PathLike[str], limit: int = MAX_FILE_BYTES) -> str:
    """The text of a file of at most `limit` bytes."""
    return decode_text(read_bytes(path, limit), file_name(path))


def read_bytes(path: str | os.PathLike[str], limit: int = MAX_FILE_BYTES) -> bytes:
    """The content of a file of at most `limit` bytes."""
    name = file_name(path)
    try:
        with open(path, "rb") as stream:
            return read_stream(stream, name, limit)
    except (OSError, ValueError) as problem:  # ValueError: a path with a NUL in it.
        reason = "it is a folder" if os.path.isdir(path) else getattr(problem, "strerror", None) or str(problem)
        message = f"Cannot read {name}: {reason[:1].lower()}{reason[1:]}."
        raise LorelawError("INVALID_INPUT", message, hint="Give the path of a readable file.") from None


def read_stream(stream: IO[bytes], name: str, limit: int) -> bytes:
    """All of `stream`, refused as soon as it passes `limit` bytes."""
    try:
        data = stream.read(limit + 1)
    except OSError as problem:
        message = f"{name} cannot be read: {str(problem.strerror).lower()}."
        raise LorelawError("INVALID_INPUT", message, hint="Give a readable file, or pipe the text in.") from None
    if len(data) > limit:
        size = f"{limit // 2**20} MiB" if limit % 2**20 == 0 else f"{limit:,} bytes"
        raise LorelawError("LIMIT_EXCEEDED", f"{name} is larger than {size}.", hint=f"Keep it within {size}.")
    return data


def decode_text(data: bytes, name: str) -> str:
    """The text in `data`, which is UTF-8, UTF-16 or UTF-32, with plain line ends and no byte order mark."""
    encoding = json.detect_encoding(data).removesuffix("-sig")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as problem:
        line = data[: problem.start].decode(encoding, "replace").count("\n") + 1
        cause = "in a legacy encoding such as GBK or Windows-1252" if encoding == "utf-8" else "cut short or damaged"
        message = f"{name} is not {encoding[:6].upper()} text: at line {line} it seems to be {cause}."
        raise LorelawError("INVALID_INPUT", message, hint="Save it with the encoding UTF-8.") from None
    return plain_text(text)


def plain_text(text: str) -> str:
    """`text` with plain line ends and no byte order mark."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
