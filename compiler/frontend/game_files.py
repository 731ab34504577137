"""A game's worlds, lore, translations and prompts, read into its bundle. Each mistake is reported at its line."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import cast

from msgspec.structs import replace

from lorelaw.compiler.cache import Pieces
from lorelaw.compiler.frontend.translations import mistranslations
from lorelaw.compiler.sources import MAX_DATA_BYTES, DataFile
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle, Document
from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.contracts.suggestions import suggest
from lorelaw.runtime.io import files
from lorelaw.runtime.io.json_input import invalid, join
from lorelaw.runtime.world_includes import load_world


def read_worlds(data: Sequence[DataFile], pieces: Pieces) -> dict[str, files.Source]:
    """The worlds by name, read early because compiling a scenario needs its world. An included file is no world."""
    by_path, loads, size = {file.path: file for file in data}, Counter[Path](), 0
    parsed = cache(lambda path: _source(by_path[path], pieces) if path in by_path else files.load(path))

    def load(path: Path) -> files.Source:
        nonlocal size
        loads[path] += 1
        size += len(by_path[path].content) if path in by_path else 0
        if size > MAX_DATA_BYTES:
            message = "This game's worlds are too large, with each counting all that it includes."
            raise LorelawError("LIMIT_EXCEEDED", message, hint=f"Keep them to {MAX_DATA_BYTES // 2**20} MiB in all.")
        return parsed(path)

    worlds: dict[str, files.Source] = {}
    for file, source in [(file, load_world(file.path, load)) for file in data if file.part == "worlds"]:
        if loads[file.path] == 1:
            name = unicodedata.normalize("NFC", file.name)
            if name in worlds:
                message = f"Two files hold a world called `{printable(name)}`."
                raise LorelawError("INVALID_INPUT", message, path=source.name, hint="Rename or remove one of them.")
            worlds[name] = source
    return worlds


def documents(worlds: Mapping[str, files.Source]) -> dict[str, Document]:
    """The worlds as a bundle holds them."""
    return {name: _object(source, "A world has `entities` and `state`.") for name, source in worlds.items()}


def check_worlds(rules: ir.Rules, worlds: Iterable[files.Source], pieces: Pieces) -> None:
    """Refuses a world whose names or types are not those of the rules. Whether it may start is a claim."""
    from lorelaw.runtime.program import Program
    from lorelaw.runtime.worlds import read_world

    program = Program(rules)
    for source in worlds:
        with source.locating():
            read_world(program, source.value)
            if isinstance(source.value, Mapping) and "about" in source.value:
                about = source.value["about"]
                pieces.of("about", repr(about), type(None), partial(_check_about, about))


def _check_about(about: Json) -> None:
    from lorelaw.contracts.validation import parse
    from lorelaw.contracts.world import About

    parse(About, about, "about")


def attach(bundle: Bundle, data: Sequence[DataFile], pieces: Pieces) -> Bundle:
    """`bundle` with its lore, translations and prompts. A game's own translation comes before a pack's."""
    lore: list[Document] = []
    translations: dict[str, dict[str, str]] = {}
    for file in data:
        if file.part == "lore":
            lore += _lore(_source(file, pieces), bundle, pieces)
        elif file.part == "translations" or file.part in bundle.rules.packs:
            source = _source(file, pieces)
            entries = _object(source, "Write each message or name, a colon, and its translation.")
            # A pack's file also covers its `with` blocks, which this game may leave out.
            if file.part == "translations" and (problems := mistranslations(entries, bundle)):
                raise source.locate(invalid(source.name, problems))
            translations.setdefault(file.name, {}).update(entries)
    prompts = {file.name: _text(file) for file in data if file.part == "prompts"}
    return replace(bundle, lore=tuple(lore), translations=translations, prompts=prompts)


def _lore(source: files.Source, bundle: Bundle, pieces: Pieces) -> list[Document]:
    """A file holds one entry, or a list of them."""
    value = source.value
    entries = {join("", i): entry for i, entry in enumerate(value)} if isinstance(value, list) else {"": value}
    with source.locating():
        return [read_lore(raw, path, bundle, pieces) for path, raw in entries.items()]


def read_lore(raw: Json, path: str, bundle: Bundle, pieces: Pieces) -> Document:
    """An entry of lore, whose worlds and kind must be those of `bundle`."""
    entry = pieces.of("lore", repr(raw), Document, partial(_lore_entry, raw, path))
    for world in entry.get("worlds", ()):
        if world not in bundle.worlds:
            hint = suggest(world, bundle.worlds, "Name a file of the game's worlds, without its ending.")
            message = f"There is no world `{printable(world)}`."
            raise LorelawError("INVALID_INPUT", message, path=join(path, "worlds"), hint=hint)
    if (seen_with := entry.get("visible_with")) is not None:
        kind, _, entity = seen_with.partition(".")
        kinds = [each.name for each in bundle.rules.kinds]
        if kind not in kinds or not entity:
            hint = suggest(kind, kinds, "Write `Kind.id` or `Kind.id.field`.")
            message = f"`{printable(seen_with)}` names no entity of a kind in the rules."
            raise LorelawError("INVALID_INPUT", message, path=join(path, "visible_with"), hint=hint)
    return entry


def _lore_entry(raw: Json, path: str) -> Document:
    from lorelaw.contracts.lore import Lore
    from lorelaw.contracts.validation import parse

    return parse(Lore, raw, path).model_dump(exclude_defaults=True)


def _text(file: DataFile) -> str:
    return files.decode_text(file.content, files.file_name(file.path))


def _source(file: DataFile, pieces: Pieces) -> files.Source:
    """A cached document is parsed again only if an error needs its line numbers."""
    text = _text(file)
    parsed = cache(lambda: files.parse(text, str(file.path)))
    value = pieces.of(f"document{file.path.suffix}", text, object, lambda: parsed().value)
    return files.Source(files.file_name(file.path), cast(Json, value), lambda: parsed().lines())


def _object(source: files.Source, hint: str) -> Document:
    if not isinstance(source.value, Mapping):
        raise source.locate(invalid(source.name, [Detail("", "This file must hold an object.", hint)]))
    return dict(source.value)
