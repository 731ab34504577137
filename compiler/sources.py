"""Where a game's files are, and the cache of what they compile to. A hit loads no part of the front end."""

import contextlib
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lorelaw import __version__
from lorelaw.contracts import bundle as bundles
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime import files, home
from lorelaw.runtime.documents import printable

ENTRY = "game.law"
MAX_RULE_BYTES = 2 * 2**20
MAX_DATA_FILES = 2000
MAX_DATA_BYTES = 64 * 2**20
MAX_CACHED = 200

_PACKAGE = Path(__file__).parent.parent
_RULES, _WORLD_DATA = (_PACKAGE / "rules").resolve(), (_PACKAGE / "world_data").resolve()
_PACKS = _RULES / "std"
_DOCUMENTS = (".json", ".yaml", ".yml")


class DataFile(NamedTuple):
    """A file of a game that is not rules. `part` is `worlds`, `lore`, `translations`, `prompts` or a pack's name."""

    part: str
    name: str
    path: Path
    content: bytes


class Game(NamedTuple):
    """A game on disk. `entry` is the name of its first rule file, from which the others are named."""

    entry: str
    path: Path

    def read(self, name: str) -> str:
        """The text of a pack, or of a rule file."""
        return read_rules(source_path(self.path.parent, name))

    def data(self) -> list[DataFile]:
        """Its worlds, lore, translations and prompts, after the translations of the packs."""
        found: list[DataFile] = []
        size = 0
        for part, name, path in (*pack_translations(), *self._data_paths()):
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
        if folder.resolve().parent == _RULES:
            worlds = _WORLD_DATA / folder.resolve().name
            lore = worlds / "lore"
        for part, place in (("worlds", worlds), ("lore", lore), ("translations", folder / "translations")):
            yield from ((part, path.stem, path) for path in _listed(place, "*", _DOCUMENTS))
        prompts = folder / "prompts"
        for path in _listed(prompts, "**/*", (".md", ".yaml")):
            yield "prompts", path.relative_to(prompts).as_posix(), path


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
    return sorted(path.parent.name for path in _RULES.glob(f"*/{ENTRY}"))


def source_path(folder: Path, name: str) -> Path:
    """The file that spans call `name`, in a game whose entry file is in `folder`."""
    is_pack = name.startswith("std.") and not name.endswith(".law")
    return _PACKS / f"{name.removeprefix('std.')}.law" if is_pack else folder / name


def read_rules(path: Path) -> str:
    """The text of a rule file."""
    return files.read_text(path, MAX_RULE_BYTES)


def game_at(path: Path) -> Game:
    """The game whose entry is the rule file at `path`."""
    return Game(f"std.{path.stem}" if path.resolve().parent == _PACKS else path.name, path)


def locate(game: str | os.PathLike[str]) -> Game | Path:
    """The game that a path or a name stands for, or the path of a bundle. What is on disk comes first."""
    name, path = os.fspath(game), Path(game)
    if os.path.isfile(path / ENTRY):
        return Game(ENTRY, path / ENTRY)
    if os.path.exists(path) and not os.path.isdir(path):
        return game_at(path) if path.suffix.lower() == ".law" else path
    if name in bundled_games():
        return Game(ENTRY, _RULES / name / ENTRY)
    if name in pack_names():
        return Game(name, source_path(_PACKS, name))
    raise _not_found(name, path)


def _not_found(name: str, path: Path) -> LorelawError:
    from difflib import get_close_matches

    shown = printable(name, limit=500)
    if os.path.isdir(path):
        inside = _listed(path, "*", (".law",))
        hint = f"Name the file, as in {inside[0]}, or rename it." if inside else "`lorelaw init` makes a game."
        return LorelawError("INVALID_INPUT", f"The folder {shown} has no {ENTRY}.", hint=hint)
    beside = _listed(path.parent, "*", (".law",)) if os.path.isdir(path.parent) else []
    near = get_close_matches(name, [*bundled_games(), *pack_names(), *map(str, beside)], n=1)
    forms = f"Give a .law file, a folder with {ENTRY}, a bundle, or one of: {', '.join(bundled_games())}."
    return LorelawError(
        "INVALID_INPUT", f"There is no game {shown}.", hint=f"Did you mean {near[0]}?" if near else forms
    )


class Cache:
    """The last bundle compiled from one path. It is only ever a saving, so a cache that fails is passed over."""

    def __init__(self, game: Game, text: str, data: list[DataFile]) -> None:
        self._game = game
        place = hashlib.sha256(os.fsencode(game.path.absolute())).hexdigest()[:32]
        self._path = home.data_directory() / "cache" / "bundles" / place
        digest = hashlib.sha256(repr((_compiler_stamp(), game.entry, text, pack_names())).encode())
        for each in data:
            digest.update(repr((each.part, each.name, each.path.suffix, len(each.content))).encode() + each.content)
        self._inputs = digest.digest()

    def get(self) -> Bundle | None:
        """The bundle, if nothing that went into it has changed."""
        with contextlib.suppress(OSError, LorelawError):
            seal, _, encoded = self._path.read_bytes().partition(b"\n")
            if seal == self._seal(encoded):
                bundle = bundles.decode(encoded)
                used = (item for item in bundle.sources.items() if item[0] != self._game.entry)
                if all(self._game.read(name) == text for name, text in used):
                    return bundle
        return None

    def put(self, bundle: Bundle) -> None:
        """Keeps `bundle`, and forgets the oldest if there are many."""
        encoded = bundles.encode(bundle)
        with contextlib.suppress(OSError, LorelawError):
            home.make_directory(home.data_directory())
            kept = list(home.make_directory(self._path.parent).iterdir())
            if len(kept) > MAX_CACHED:
                min(kept, key=lambda path: path.stat().st_mtime).unlink()
            home.write_atomically(self._path, self._seal(encoded) + b"\n" + encoded)

    def _seal(self, encoded: bytes) -> bytes:
        return hashlib.sha256(self._inputs + encoded).hexdigest().encode()


def _compiler_stamp() -> list[object]:
    """Changes with the compiler, also in a checkout, where the version does not."""
    folders = (_PACKAGE / name for name in ("dsl", "compiler/frontend", "contracts"))
    entries = (entry for folder in folders for entry in os.scandir(folder) if entry.is_file())
    return [__version__, *sorted((entry.name, entry.stat().st_mtime_ns) for entry in entries)]
