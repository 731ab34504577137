"""`lorelaw fmt`."""

import codecs
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from lorelaw.cli import output
from lorelaw.cli.options import ascii_option, json_option
from lorelaw.compiler.sources import MAX_RULE_BYTES
from lorelaw.contracts.errors import Detail, LorelawError
from lorelaw.dsl.diagnostics import Diagnostic, RulesError
from lorelaw.dsl.formatter.formatter import format_text
from lorelaw.runtime.io import files
from lorelaw.runtime.io.data_dir import write_atomically

_STDIN = "<stdin>"


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--check", is_flag=True, help="Change nothing, and fail if any file would change.")
@json_option
@ascii_option
def fmt(paths: Sequence[str], check: bool, as_json: bool, ascii_only: bool) -> int:
    """Lay out rule files in the standard way. Only white space changes.

    A PATH is a .law file or a folder to search, by default the current one. `-` formats stdin to stdout.
    """
    if list(paths) == ["-"]:
        return _filter(check, as_json, ascii_only)
    found = list(dict.fromkeys(file for path in paths or ["."] for file in _rule_files(Path(path))))
    changes = _changes(found)
    if not check:
        for path, content in changes.items():
            write_atomically(path, content)
    return _answer(len(found), [str(path) for path in changes], check, as_json, ascii_only)


def _filter(check: bool, as_json: bool, ascii_only: bool) -> int:
    text = files.decode_text(files.read_stream(sys.stdin.buffer, _STDIN, MAX_RULE_BYTES), _STDIN)
    formatted = format_text(text, _STDIN)
    if check:
        return _answer(1, [_STDIN] * (formatted != text), check, as_json, ascii_only)
    if as_json:
        return output.emit({"text": formatted}, ascii_only=ascii_only)
    sys.stdout.write(formatted)
    return 0


def _rule_files(path: Path) -> Iterator[Path]:
    if not os.path.isdir(path):
        if path.suffix.lower() != ".law":
            hint = "Give a file whose name ends in .law, or a folder."
            raise LorelawError("INVALID_INPUT", f"{path} is not a rule file.", hint=hint)
        yield path
        return
    for folder, inner, names in os.walk(path):
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        yield from (Path(folder, name) for name in sorted(names) if name.lower().endswith(".law") and name[0] != ".")


def _changes(paths: Sequence[Path]) -> dict[Path, bytes]:
    """The new content of each file that would change. If any has a mistake, none is changed."""
    changes = {}
    mistakes: list[Diagnostic] = []
    texts: dict[str, str] = {}
    for path in paths:
        data = files.read_bytes(path, MAX_RULE_BYTES)
        text = texts[str(path)] = files.decode_text(data, str(path))
        try:
            if (formatted := format_text(text, str(path))) != text:
                changes[path] = _as_saved(formatted, data)
        except RulesError as error:
            mistakes += error.diagnostics
    if mistakes:
        raise RulesError(mistakes, texts)
    return changes


def _as_saved(text: str, original: bytes) -> bytes:
    """UTF-8, with the line ends and the byte order mark that the file had."""
    if b"\r\n" in original.replace(b"\0", b""):
        text = text.replace("\n", "\r\n")
    return text.encode("utf-8-sig" if original.startswith(codecs.BOM_UTF8) else "utf-8")


def _answer(total: int, changed: list[str], check: bool, as_json: bool, ascii_only: bool) -> int:
    counted = f"{len(changed)} of {output.counted(total, 'file')}"
    error = None
    if check and changed:
        details = [Detail(name, "This file is not formatted.", "Run `lorelaw fmt`.") for name in changed]
        error = LorelawError("UNFORMATTED", f"{counted} would change.", details)
    if as_json:
        return output.emit({"files": total, "changed": changed}, error, ascii_only=ascii_only)
    for name in changed:
        output.say(f"{'would change' if check else 'formatted'}  {name}")
    output.say(f"{counted} would change." + " Run `lorelaw fmt`." * bool(changed) if check else f"{counted} changed.")
    return error.exit_status if error else 0
