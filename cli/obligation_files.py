"""`check --obligations`: a folder with one SMT-LIB file for each proof obligation."""

import re
import tempfile
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from lorelaw.cli.output import counted
from lorelaw.compiler.prover.obligation_export import SmtScript, heading
from lorelaw.contracts.errors import LorelawError

_PART_BYTES = 60
"""A name has up to three parts, and most file systems allow it 255 bytes."""


def prepare(folder: Path) -> None:
    """Creates the folder and tries writing to it, so that a bad one is reported before a long proof."""
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()


def write(folder: Path, game: str, scripts: Sequence[SmtScript]) -> str:
    """Replaces the game's earlier obligations, and leaves every other file alone. Returns what to tell the user."""
    first_line = heading(game).encode()
    with _writing(folder):
        for path in [path for path in folder.glob("*.smt2") if _starts_with(path, first_line)]:
            path.unlink()
        taken = {_folded(path.name) for path in folder.iterdir()}
        for script in scripts:
            stem = "--".join(map(_safe, script.subject))
            names = (f"{stem}.{number}.smt2" if number > 1 else f"{stem}.smt2" for number in count(1))
            name = next(name for name in names if _folded(name) not in taken)
            taken.add(_folded(name))
            with (folder / name).open("xb") as file:
                file.write(script.text.encode())
    return f"Wrote {counted(len(scripts), 'proof obligation')} to {folder}."


def _starts_with(path: Path, start: bytes) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(start)) == start


def _safe(part: str) -> str:
    """Letters and digits of any script, `_` and `-`."""
    return re.sub(r"\W+", "-", part).encode()[:_PART_BYTES].decode(errors="ignore").strip("-")


def _folded(name: str) -> str:
    """A name as Windows and macOS compare it: ignoring case, and how accents are encoded."""
    return unicodedata.normalize("NFD", name).casefold()


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as problem:
        reason = "It is not a folder" if isinstance(problem, FileExistsError) and folder.is_file() else problem.strerror
        hint = "Give --obligations a folder that you can write to, on a disk with free space."
        raise LorelawError("STORAGE_FAILED", f"Cannot write obligations to {folder}: {reason}.", hint=hint) from problem
