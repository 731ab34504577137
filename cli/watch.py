"""`check --watch`: runs a function again whenever a game's files change."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from time import sleep
from typing import NoReturn

import click

from lorelaw.cli import output
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.sources import locate, source_path
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import LorelawError
from lorelaw.dsl.diagnostics import RulesError

_PAUSE = 0.2
"""Seconds between polls.

A game is a few dozen files, and polling works where notifications do not, as on network shares.
"""


def watch(game: str, work: Callable[[Bundle], object]) -> NoReturn:
    """Runs `work` on each version of a game that compiles, until Ctrl-C."""
    found = locate(game)
    sources: set[str] = set()

    def look() -> dict[Path, object]:
        if isinstance(found, Path):
            return _stamps([found])
        paths = [found.path, *(source_path(found.path.parent, name) for name in sources)]
        with suppress(LorelawError):  # compiling will say what is wrong with them
            paths += [each.path for each in found.data()]
        # A file that is used but not yet written is most likely to appear beside the others.
        return _stamps([*paths, *found.path.parent.glob("*.law")])

    while True:
        seen = look()
        click.clear()
        try:
            bundle = compile_game(game)
            sources.update(bundle.sources)
            seen = look() | seen
            work(bundle)
        except LorelawError as error:
            sources.update(error.sources if isinstance(error, RulesError) else ())
            seen = look() | seen
            output.complain(error)
        click.echo("\nWatching for changes. Ctrl-C stops.")
        while look() == seen:
            sleep(_PAUSE)


def _stamps(paths: Iterable[Path]) -> dict[Path, object]:
    stamps: dict[Path, object] = {}
    for path in paths:
        with suppress(OSError):  # an editor may remove a file for a moment as it saves it
            status = path.stat()
            stamps[path] = (status.st_mtime_ns, status.st_size)
    return stamps
