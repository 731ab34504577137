"""`lorelaw init`."""

import re
import unicodedata
from pathlib import Path

import click

from lorelaw.cli import output
from lorelaw.cli.new_files import write_new_files
from lorelaw.cli.options import ascii_option, json_option
from lorelaw.compiler.sources import ENTRY, RULES, WORLD_DATA, GameSource, bundled_games
from lorelaw.contracts.errors import LorelawError, printable
from lorelaw.contracts.suggestions import nearest

_STARTER = RULES / "starter" / "files"


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
@click.option("--from", "game", metavar="GAME", help="Copy a bundled game, with its worlds, lore and prompts.")
@json_option
@ascii_option
def init(folder: Path, game: str | None, as_json: bool, ascii_only: bool) -> int:
    """Start a game in DIR: rules, a world, a scenario and a CI workflow. No file is ever replaced."""
    # A copy keeps its name, and with it the record that it is proved.
    name = _name_for(folder) if game is None else game
    starter = _starter(name)
    workflow = {place: content for place, content in starter.items() if place.startswith(".github/")}
    chosen = starter if game is None else _bundled(game) | workflow
    files = {folder / place: content for place, content in chosen.items()}
    write_new_files(folder, files)
    if as_json:
        return output.emit({"game": name, "files": [path.as_posix() for path in files]}, ascii_only=ascii_only)
    output.say("\n".join([f"{'Started' if game is None else 'Copied'} {name}:", *(f"  {path}" for path in files)]))
    output.say(f"\nNext: read {folder / ENTRY}, then try `lorelaw check`, `test` and `play` on {folder}.")
    return 0


def _name_for(folder: Path) -> str:
    name = re.sub(r"\W+", "_", unicodedata.normalize("NFC", folder.resolve().name)).strip("_")[:60]
    return name if name.isidentifier() else f"game_{name}" if f"game_{name}".isidentifier() and name else "my_game"


def _starter(name: str) -> dict[str, bytes]:
    return {
        re.sub(r"^github/", ".github/", source.relative_to(_STARTER).as_posix()): (
            source.read_text(encoding="utf-8").replace("game starter ", f"game {name} ").encode()
        )
        for source in sorted(_STARTER.rglob("*"))
        if source.is_file()
    }


def _bundled(game: str) -> dict[str, bytes]:
    """The files of a bundled game, by their places in a game's folder."""
    if game not in bundled_games():
        hint = nearest(game, bundled_games(), "games")
        raise LorelawError("INVALID_INPUT", f"There is no bundled game `{printable(game)}`.", hint=hint)
    rules, worlds = RULES / game, WORLD_DATA / game
    files = {path.name: path.read_bytes() for path in sorted(rules.glob("*.law"))}
    for file in GameSource(ENTRY, rules / ENTRY).data():
        if file.path.is_relative_to(rules):
            files[file.path.relative_to(rules).as_posix()] = file.content
        elif file.path.is_relative_to(worlds):
            place = file.path.relative_to(worlds).as_posix()
            files[place if file.part == "lore" else f"worlds/{place}"] = file.content
    return files
