"""Files that designers' commands write."""

from pathlib import Path

from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.io.data_dir import write_atomically


def write_output(path: Path, data: bytes) -> None:
    """Writes something made from a game, and never over its rules."""
    if path.suffix.lower() == ".law":
        message = "A .law file holds rules, and this is not to replace one."
        raise LorelawError("INVALID_INPUT", message, path=str(path), hint="Choose another name.")
    write_atomically(path, data)
