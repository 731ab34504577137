"""Where a game's files are."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.suggestions import close_matches
from lorelaw.runtime.io import files

ENTRY = "game.law"
MAX_RULE_BYTES = 2 * 2**20
MAX_DATA_FILES = 2000
MAX_DATA_BYTES = 64 * 2**20

PACKAGE = Path(__file__).parent.parent
RULES, WORLD_DATA = (PACKAGE / "rules").resolve(), (PACKAGE / "world_data").resolve()
_PACKS = RULES / "std"
_DOCUMENTS = (".json", ".yaml", ".yml")
_MAY_INCLUDE = r"""include["']?\s*:|\\(x|u00|U000000)[67]"""
"""Text that may be the key `include`, perhaps spelt with escapes. A cached game without it parses no world."""


class DataFile(NamedTuple):
    """A file of a game that is not rules.

    `part` is `worlds`, `included`, `lore`, `translations`, `prompts` or a pack's name.
    """

    part: str
    name: str
    path: Path
    content: bytes


class GameSource(NamedTuple):
    """A game on disk. `entry` is the name of its first rule file, from which the others are named."""

    entry: str
    path: Path

    @property
    def bundled(self) -> str | None:
        """Its name, if it is one of the games in the package."""
        folder = self.path.parent.resolve()
        return folder.name if self.entry == ENTRY and folder.parent == RULES else None

    def read(self, name: str) -> str:
        """The text of a pack, or of a rule file."""
        return read_rules(source_path(self.path.parent, name))

    def data(self) -> list[DataFile]:
        """Its worlds, lore, translations and prompts, after the translations of the packs."""
        found: list[DataFile] = []
        size = 0
        for part, name, path in _with_included((*pack_translations(), *self._data_paths())):
            found.append(DataFile(part, name, path, files.read_bytes(path)))
            size += len(found[-1].content)
            if len(found) > MAX_DATA_FILES or size > MAX_DATA_BYTES:
                hint = f"Keep to {MAX_DATA_FILES:,} files and {MAX_DATA_BYTES // 2**20} MiB in all."
                raise LorelawError("LIMIT_EXCEEDED", "This game's worlds, lore and prompts are too large.", hint=hint)
        return found

    def _data_paths(self) -> Iterator[tuple[str, str, Path]]:
        folder = self.path.parent
        if self.entry != ENTRY:
            beside = (self.path.with_suffix(f".world{suffix}") for suffix in _DOCUMENTS)
            yield from (("worlds", self.path.stem, path) for path in beside if path.is_file())
            return
        worlds, lore = folder / "worlds", folder / "lore"
        if name := self.bundled:
            worlds = WORLD_DATA / name
            lore = worlds / "lore"
        for part, place in (("worlds", worlds), ("lore", lore), ("translations", folder / "translations")):
            yield from ((part, path.stem, path) for path in _listed(place, "*", _DOCUMENTS))
        prompts = folder / "prompts"
        for path in _listed(prompts, "**/*", (".md", ".yaml")):
            yield "prompts", path.relative_to(prompts).as_posix(), path


def _with_included(listed: Sequence[tuple[str, str, Path]]) -> Iterator[tuple[str, str, Path]]:
    """`listed`, and then the other files that its worlds include, as far as those can be read."""
    yield from listed
    worlds, included = [path for part, _, path in listed if part == "worlds"], dict[Path, None]()
    parsed = cache(files.load)

    def load(path: Path) -> files.Source:
        included[path] = None
        return parsed(path)

    for path in worlds:
        with suppress(LorelawError):  # Compiling the game reports the mistake.
            if re.search(_MAY_INCLUDE, files.read_text(path)):
                from lorelaw.runtime.world_includes import load_world

                load_world(path, load)
    yield from (("included", path.name, path) for path in included if path not in worlds)


def _listed(folder: Path, pattern: str, suffixes: tuple[str, ...]) -> list[Path]:
    found = (path for path in folder.glob(pattern) if path.suffix.lower() in suffixes and not path.name.startswith("."))
    return sorted((path for path in found if path.is_file()), key=Path.as_posix)


def pack_translations() -> Iterator[tuple[str, str, Path]]:
    """The pack, language and path of each translation of a pack."""
    for path in _listed(_PACKS / "translations", "*/*", _DOCUMENTS):
        yield f"std.{path.stem}", path.parent.name, path


def pack_names() -> list[str]:
    """The standard packs, as `use` names them."""
    return [f"std.{path.stem}" for path in _listed(_PACKS, "*", (".law",))]


def bundled_games() -> list[str]:
    """The names of the games in the package."""
    return sorted(path.parent.name for path in RULES.glob(f"*/{ENTRY}"))


def is_pack(name: str) -> bool:
    """Whether what spans call `name` is a pack, rather than a file of the game's own."""
    return name.startswith("std.") and not name.endswith(".law")


def source_path(folder: Path, name: str) -> Path:
    """The file that spans call `name`, in a game whose entry file is in `folder`."""
    return _PACKS / f"{name.removeprefix('std.')}.law" if is_pack(name) else folder / name


def read_rules(path: Path) -> str:
    """The text of a rule file."""
    return files.read_text(path, MAX_RULE_BYTES)


def game_at(path: Path) -> GameSource:
    """The game whose entry is the rule file at `path`."""
    return GameSource(f"std.{path.stem}" if path.resolve().parent == _PACKS else path.name, path)


def locate(game: str | os.PathLike[str]) -> GameSource | Path:
    """Resolves a path or a name to a game, or to the path of a bundle.

    Files on disk take priority over bundled names.
    """
    name, path = os.fspath(game), Path(game)
    if os.path.isfile(path / ENTRY):
        return GameSource(ENTRY, path / ENTRY)
    if os.path.exists(path) and not os.path.isdir(path):
        return game_at(path) if path.suffix.lower() == ".law" else path
    if name in bundled_games():
        return GameSource(ENTRY, RULES / name / ENTRY)
    if name in pack_names():
        return GameSource(name, source_path(_PACKS, name))
    raise _not_found(name, path)


def _not_found(name: str, path: Path) -> LorelawError:
    shown = files.file_name(name)
    if os.path.isdir(path):
        inside = _listed(path, "*", (".law",))
        hint = f"Name the file, as in {inside[0]}, or rename it." if inside else "`lorelaw init` makes a game."
        return LorelawError("INVALID_INPUT", f"The folder {shown} has no {ENTRY}.", hint=hint)
    beside = _listed(path.parent, "*", (".law",)) if os.path.isdir(path.parent) else []
    near = close_matches(name, [*bundled_games(), *pack_names(), *map(str, beside)])
    forms = f"Give a .law file, a folder with {ENTRY}, a bundle, or one of: {', '.join(bundled_games())}."
    return LorelawError(
        "INVALID_INPUT", f"There is no game {shown}.", hint=f"Did you mean {near[0]}?" if near else forms
    )
