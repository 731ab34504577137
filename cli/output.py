"""What commands print and write. `commit` needs this module, so it imports neither click nor rich."""

import json
import re
import sys
from typing import TYPE_CHECKING

from lorelaw.contracts.errors import Json, LorelawError, envelope
from lorelaw.runtime.io.data_dir import write_atomically

if TYPE_CHECKING:
    from pathlib import Path

# Control characters, the marks that reorder text, and lone surrogates, which have no UTF-8.
_UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """`text` with whatever could drive a terminal written as an escape. Line breaks and tabs stay."""
    if text.isprintable():  # The usual case, which spares a `commit` the time to compile the pattern.
        return text
    return re.sub(_UNSAFE, lambda found: f"\\u{ord(found[0]):04x}", text)


def counted(number: int, noun: str) -> str:
    """Such as `1 state` or `1,200 states`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def say(text: str = "") -> None:
    """Prints `text` for a person to read."""
    print(printable(text))


def emit(data: Json = None, error: LorelawError | None = None, *, ascii_only: bool = False) -> int:
    """Prints one envelope, and returns the status to exit with."""
    # JSON reads the escapes that `printable` writes.
    say(json.dumps(envelope(data, error), ensure_ascii=ascii_only, separators=(",", ":")))
    return error.exit_status if error else 0


def complain(error: LorelawError) -> int:
    """Prints an error for a person to read, and returns the status to exit with."""
    print(printable(error.render()), file=sys.stderr)
    return error.exit_status


def write_output(path: "Path", data: bytes) -> None:
    """Writes a file that is generated from a game. It refuses to overwrite a rule file."""
    if path.suffix.lower() == ".law":
        message = "A .law file holds rules, and this is not to replace one."
        raise LorelawError("INVALID_INPUT", message, path=str(path), hint="Choose another name.")
    write_atomically(path, data)
