"""The version stamp of every cache: a hash of lorelaw's code and of the version of z3.

It is made from the files' contents, so it changes with any edit in a checkout, and not when the same code is installed
again. It names no folder of code, so none can be left out by being added or moved.
"""

import hashlib
import os
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from lorelaw import __version__
from lorelaw.compiler import sources

_CONTENT = ("prompts", "rules", "world_data")
"""In these packages only Python is code. A cache's key covers the other files that it depends on."""


@cache
def code_stamp(*, with_z3: bool = True) -> bytes:
    """The stamp of this installation, as it was when the process first asked.

    A precompiled game leaves z3 out of its stamp, because the installed version is not known at build time.
    """
    digest = hashlib.sha256(repr((__version__, _z3_version() if with_z3 else [])).encode())
    for name, path in _code_files(sources.PACKAGE):
        with open(path, "rb", buffering=0) as file:
            content = file.readall()
        digest.update(repr((name, len(content))).encode() + content)
    return digest.digest()


def _code_files(package: Path) -> Iterator[tuple[str, str]]:
    """The name and path of each module, and of each file that code reads, such as the grammar."""
    for entry in _entries(package):
        # In a checkout without symlinks the package is the repository's root, which has other files and folders too.
        if entry.name.endswith(".py") or os.path.isfile(os.path.join(entry, "__init__.py")):
            yield from _files_at(entry, entry.name, ".py" if entry.name in _CONTENT else "")


def _files_at(entry: os.DirEntry[str], name: str, suffix: str) -> Iterator[tuple[str, str]]:
    if entry.is_dir():
        for child in _entries(entry):
            yield from _files_at(child, f"{name}/{child.name}", suffix)
    elif entry.is_file() and name.endswith(suffix):
        yield name, entry.path


def _entries(folder: os.PathLike[str]) -> list[os.DirEntry[str]]:
    visible = (entry for entry in os.scandir(folder) if not entry.name.startswith((".", "__pycache__")))
    return sorted(visible, key=lambda entry: entry.name)


def _z3_version() -> list[str]:
    """The name of z3's metadata folder, which holds its version. `importlib.metadata` is too slow to import here."""
    spec = find_spec("z3")
    folders = os.listdir(Path(spec.origin).parents[1]) if spec and spec.origin else []
    return sorted(name for name in folders if name.startswith("z3_solver-"))
