"""Where lorelaw keeps its data, and how a file is written so that a crash never leaves half of it."""

from __future__ import annotations

import contextlib
import errno
import os
from typing import TYPE_CHECKING, TypeVar

from lorelaw.contracts.errors import LorelawError

if TYPE_CHECKING:  # A commit works with plain strings, because importing pathlib takes a twentieth of its time.
    from pathlib import Path

_Folder = TypeVar("_Folder", str, "Path")

_HINTS = {
    errno.ENOSPC: "The disk is full. Free some space and try again.",
    errno.EDQUOT: "Your disk quota is used up. Free some space and try again.",
    errno.EFBIG: "The file would be larger than this system allows. Raise the limit, or use another disk.",
    errno.ENOENT: "Its folder does not exist. Create it, or choose another place.",
    errno.EISDIR: "That is a folder. Give the name of a file.",
}


def data_folder() -> str:
    """`$LORELAW_HOME`, or else the platform's directory for user data. It may not exist yet."""
    if chosen := os.environ.get("LORELAW_HOME"):
        return os.path.abspath(os.path.expanduser(chosen))
    import platformdirs

    return platformdirs.user_data_dir("lorelaw", appauthor=False)


def data_directory() -> Path:
    """`data_folder`, as a path."""
    from pathlib import Path

    return Path(data_folder())


def make_directory(path: _Folder) -> _Folder:
    """Creates `path` if need be, for this user alone: a game's secrets are in it."""
    try:
        os.makedirs(path, mode=0o700, exist_ok=True)
    except OSError as problem:
        raise LorelawError(
            "STORAGE_FAILED",
            f"Cannot create the folder {path}: {problem.strerror}.",
            hint="Set LORELAW_HOME to a folder that you can write to.",
        ) from problem
    return path


def write_atomically(path: Path, data: bytes) -> None:
    """Replaces the file at `path` with `data`, entirely or not at all. Its folder must exist."""
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe, such as /dev/stdout, must be written to and not replaced.
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except OSError as problem:
        hint = _HINTS.get(problem.errno or 0, "Choose a place that you can write to.")
        raise LorelawError("STORAGE_FAILED", f"Cannot write {path}: {problem.strerror}.", hint=hint) from problem


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".lorelaw-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):  # a new file has no permissions to keep
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
