"""Writes the files of a new folder, for `init` and `convert`."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from lorelaw.contracts.errors import LorelawError


def write_new_files(folder: Path, files: Mapping[Path, bytes]) -> None:
    """Writes all of `files`, which are in `folder`, or none. It replaces nothing."""
    if taken := next((path for path in files if os.path.lexists(path)), None):
        raise LorelawError("INVALID_INPUT", f"{taken} exists already.", hint="Choose a new or an empty folder.")
    written = []
    try:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                written.append(path)
                file.write(content)
    except OSError as problem:
        for path in written:
            with suppress(OSError):
                path.unlink()
        message = f"Cannot write in {folder}: {problem.strerror}."
        raise LorelawError("STORAGE_FAILED", message, hint="Choose a folder that you can write to.") from problem
