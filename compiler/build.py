"""From rule files to a bundle. The front end is imported only when there is something to compile."""

import os
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from msgspec.structs import replace

from lorelaw.compiler import sources
from lorelaw.compiler.cache import Cache, Pieces
from lorelaw.contracts import bundle as bundles
from lorelaw.contracts.bundle import Bundle, Document
from lorelaw.contracts.errors import LorelawError, printable
from lorelaw.contracts.resources import deep_recursion
from lorelaw.runtime.io import files

MAX_BUNDLE_BYTES = 128 * 2**20


@deep_recursion()
def compile_game(game: str | os.PathLike[str], *, cache: bool = True) -> Bundle:
    """The bundle of a `.law` file, a folder with `game.law`, a bundle file, a bundled game or `std.NAME`."""
    found = sources.locate(game)
    if isinstance(found, Path):
        return rebuild(_read_bundle(found))
    text, data = sources.read_rules(found.path), found.data()
    store = Cache(found, text, data) if cache else None
    if store and (kept := store.get()):
        return kept
    from lorelaw.compiler.frontend.game_files import attach, check_worlds, documents, read_worlds

    pieces = store.pieces() if store else Pieces()
    worlds = read_worlds(data, pieces)
    bundle = _compile(found.entry, text, found.read, sources.pack_names(), documents(worlds), pieces)
    bundle = attach(bundle, data, pieces)
    if worlds:
        check_worlds(bundle.rules, worlds.values(), pieces)
    if store:
        store.put(bundle, pieces)
    return bundle


@deep_recursion()
def compile_text(text: str, name: str = sources.ENTRY) -> Bundle:
    """The bundle of one rule file, which may use packs but no other file."""
    from lorelaw.compiler.frontend.game_files import attach

    packs = sources.pack_names()

    def read(used: str) -> str:
        if used not in packs:
            raise LorelawError("INVALID_INPUT", "These rules are in no folder.", hint="Save them as a file first.")
        return sources.read_rules(sources.source_path(Path(), used))

    bundle = _compile(name, files.plain_text(text), read, packs, {}, Pieces())
    translations = (each for each in sources.pack_translations() if each[0] in bundle.rules.packs)
    return attach(bundle, [sources.DataFile(*each, files.read_bytes(each[2])) for each in translations], Pieces())


@deep_recursion()
def rebuild(bundle: Bundle) -> Bundle:
    """Compiles the sources in `bundle` again.

    Its rules and helpers are ignored, since anyone could have edited them.
    """
    from lorelaw.compiler.frontend.game_files import read_lore

    def read(name: str) -> str:
        if name not in bundle.sources:
            message = f"This bundle lacks the rule file {printable(name)}."
            raise LorelawError("INVALID_INPUT", message, hint="Compile the game again.")
        return bundle.sources[name]

    entry = bundle.rules.at.file
    own_packs = filter(sources.is_pack, bundle.sources)
    packs = {*sources.pack_names(), *own_packs}
    built = _compile(entry, read(entry), read, packs, bundle.worlds, Pieces(), bundle.format_version)
    lore = tuple(read_lore(raw, f"lore[{index}]", built, Pieces()) for index, raw in enumerate(bundle.lore))
    return replace(built, lore=lore, translations=bundle.translations, prompts=bundle.prompts)


def _compile(
    entry: str,
    text: str,
    read: Callable[[str], str],
    packs: Collection[str],
    worlds: Mapping[str, Document],
    pieces: Pieces,
    format_version: int = bundles.FORMAT_VERSION,
) -> Bundle:
    from lorelaw.compiler.frontend.loading import load
    from lorelaw.compiler.frontend.lower import analyse
    from lorelaw.dsl.diagnostics import RulesError

    bundle, symbols = analyse(load(entry, text, read, packs, pieces), worlds, format_version)
    if symbols.diagnostics:
        raise RulesError(symbols.diagnostics, bundle.sources)
    if symbols.failures:
        raise AssertionError("The front end gave up on part of the rules without saying why.")
    return bundle


def _read_bundle(path: Path) -> Bundle:
    name = files.file_name(path)
    text = files.read_text(path, MAX_BUNDLE_BYTES)
    if not text.lstrip().startswith("{"):
        hint = "The name of a rule file ends in .law."
        raise LorelawError("INVALID_INPUT", f"{name} is neither a rule file nor a bundle.", hint=hint)
    return bundles.decode(text.encode())
