"""The game that an open file belongs to, analysed with the editor's unsaved text in place of what is on disk."""

import contextlib
import os
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lorelaw.compiler import sources
from lorelaw.compiler.cache import Pieces
from lorelaw.compiler.frontend import game_files
from lorelaw.compiler.frontend.loading import Loaded, load
from lorelaw.compiler.frontend.lower import analyse
from lorelaw.compiler.frontend.symbols import Symbols
from lorelaw.contracts.errors import LorelawError
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Diagnostic

Buffers = Mapping[Path, str]
"""The text of each open file, by its absolute path."""

_MOST_CANDIDATES = 20


class Project(NamedTuple):
    """A game, as the front end understands it so far."""

    game: sources.GameSource
    symbols: Symbols

    @property
    def texts(self) -> dict[str, str]:
        """The text of each rule file, by the name that spans use."""
        return self.symbols.loaded.sources

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Each mistake, once."""
        return list(dict.fromkeys(self.symbols.diagnostics))

    def is_saved(self) -> bool:
        """Whether this is the game that `check` would find on disk."""
        try:
            return all(sources.read_rules(self.path(name)) == text for name, text in self.texts.items())
        except LorelawError:
            return False

    def path(self, name: str) -> Path:
        """The file that spans call `name`."""
        return _path(self.game, name)

    def name(self, path: Path) -> str | None:
        """What spans call the file at `path`, if it is part of this game."""
        return next((name for name in self.texts if self.path(name) == path), None)


def open_project(path: Path, buffers: Buffers) -> Project:
    """The game that starts in the open file `path`, or else the nearest one that uses it."""
    game = sources.game_at(path)
    loaded = _load(game, buffers)
    if loaded.header is None and game.entry not in loaded.packs:
        for other in islice(_candidate_games(path, buffers), _MOST_CANDIDATES):
            with contextlib.suppress(LorelawError):  # a file that cannot be read cannot use this one
                user = _load(other, buffers)
                if user.header and any(_path(other, name) == path for name in user.sources):
                    return _analysed(other, user)
    return _analysed(game, loaded)


def _path(game: sources.GameSource, name: str) -> Path:
    return game.path if name == game.entry else Path(os.path.normpath(sources.source_path(game.path.parent, name)))


def _load(game: sources.GameSource, buffers: Buffers) -> Loaded:
    def read(name: str) -> str:
        path = _path(game, name)
        return buffers[path] if path in buffers else sources.read_rules(path)

    return load(game.entry, read(game.entry), read, sources.pack_names(), Pieces())


def _candidate_games(path: Path, buffers: Buffers) -> Iterator[sources.GameSource]:
    above = (folder / sources.ENTRY for folder in path.parents)
    beside = (other for folder in path.parents[:2] for other in sorted(folder.glob("*.law")))
    for other in dict.fromkeys([*filter(os.path.isfile, above), *buffers, *filter(os.path.isfile, beside)]):
        if other != path:
            yield sources.game_at(other)


def _analysed(game: sources.GameSource, loaded: Loaded) -> Project:
    try:
        worlds = game_files.documents(game_files.read_worlds(game.data(), Pieces()))
    except LorelawError:
        # A broken world is reported on saving, and should not be blamed on the scenarios and claims that name it.
        worlds, loaded.declarations = {}, [each for each in loaded.declarations if not s.may_name_a_world(each)]
    return Project(game, analyse(loaded, worlds).symbols)
