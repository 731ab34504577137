"""The message catalogs: lorelaw's own words in each language, from the YAML files beside this module."""

import os
from contextlib import suppress
from functools import cache

import msgspec

from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.io import data_dir, files

LANGUAGES = ("en", "zh")
"""English is the language of the code, so it has no file."""


class Catalog(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One language. `errors` is keyed by error code, and the others by the English text."""

    service: dict[str, str] = {}
    errors: dict[str, str] = {}
    play: dict[str, str] = {}


@cache
def catalog(language: str) -> Catalog:
    """The catalog for a language tag such as `zh-TW`. It is empty for English, and for a language that has none."""
    name = language.partition("-")[0]
    return _read(name) if name in LANGUAGES[1:] else Catalog()


def _read(name: str) -> Catalog:
    """Importing the YAML parser would slow every commit, so the parsed file is cached as JSON.

    The entry holds the file's text to tell whether it is current, because importing hashlib is slow too.
    """
    with open(os.path.join(os.path.dirname(__file__), f"{name}.yaml"), encoding="utf-8") as file:
        text = file.read()
    cached = data_dir.data_directory() / "cache" / f"{name}.json"
    with suppress(OSError, ValueError, msgspec.DecodeError):
        source, parsed = msgspec.json.decode(cached.read_bytes(), type=tuple[str, Catalog])
        if source == text:
            return parsed
    parsed = msgspec.convert(files.parse(text, f"{name}.yaml").value, Catalog)
    with suppress(OSError, LorelawError):
        data_dir.make_directory(data_dir.data_directory())
        data_dir.make_directory(cached.parent)
        data_dir.write_atomically(cached, msgspec.json.encode((text, parsed)))
    return parsed
