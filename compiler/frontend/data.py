"""A game's worlds, lore, translations and prompts, read into its bundle."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from lorelaw.compiler.sources import DataFile
from lorelaw.contracts.bundle import Bundle, Document
from lorelaw.contracts.errors import Detail, LorelawError
from lorelaw.runtime import files
from lorelaw.runtime.documents import invalid, printable


def read_worlds(data: Iterable[DataFile]) -> dict[str, Document]:
    """The worlds by name. Whether each may start is a claim."""
    worlds: dict[str, Document] = {}
    for file in data:
        if file.part == "worlds":
            source, name = _source(file), unicodedata.normalize("NFC", file.name)
            if name in worlds:
                message = f"Two files hold a world called `{printable(name)}`."
                raise LorelawError("INVALID_INPUT", message, path=source.name, hint="Rename or remove one of them.")
            worlds[name] = _object(source, "A world is an object with `entities` and `state`.")
    return worlds


def attach(bundle: Bundle, data: Sequence[DataFile]) -> Bundle:
    """`bundle` with its lore, translations and prompts."""
    lore: list[Document] = []
    translations: dict[str, dict[str, str]] = {}
    for file in data:
        if file.part == "lore":
            value = _source(file).value
            lore += value if isinstance(value, list) else [value]
        elif file.part == "translations" or file.part in bundle.rules.packs:
            translations.setdefault(file.name, {}).update(_object(_source(file), "x"))
    prompts = {file.name: _text(file) for file in data if file.part == "prompts"}
    return replace(bundle, lore=tuple(lore), translations=translations, prompts=prompts)


def _text(file: DataFile) -> str:
    return files.decode_text(file.content, printable(str(file.path), limit=500))


def _source(file: DataFile) -> files.Source:
    return files.parse(_text(file), str(file.path))


def _object(source: files.Source, hint: str) -> Document:
    if not isinstance(source.value, Mapping):
        raise source.locate(invalid(source.name, [Detail("", "This is not an object.", hint)]))
    return dict(source.value)
