"""`lorelaw init`."""

import re
import unicodedata
from pathlib import Path

import click

from lorelaw import rules
from lorelaw.cli import output
from lorelaw.cli.options import ascii_option, json_option
from lorelaw.contracts.errors import LorelawError

_STARTER = Path(rules.__file__).parent / "starter" / "files"


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
@json_option
@ascii_option
def init(folder: Path, as_json: bool, ascii_only: bool) -> int:
    """Start a game in DIR: rules, a world, a scenario and a CI workflow. No file is ever replaced."""
    name = re.sub(r"\W+", "_", unicodedata.normalize("NFC", folder.resolve().name)).strip("_")[:60]
    name = name if name.isidentifier() else f"game_{name}" if f"game_{name}".isidentifier() and name else "my_game"
    files: dict[Path, str] = {}
    for source in sorted(path for path in _STARTER.rglob("*") if path.is_file()):
        place = re.sub(r"^github/", ".github/", source.relative_to(_STARTER).as_posix())
        files[folder / place] = source.read_text(encoding="utf-8").replace("game starter ", f"game {name} ")
    if taken := next((path for path in files if path.exists()), None):
        raise LorelawError("INVALID_INPUT", f"{taken} exists already.", hint="Choose a new or an empty folder.")
    try:
        for path, text in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
    except OSError as problem:
        message = f"Cannot write in {folder}: {problem.strerror}."
        raise LorelawError("STORAGE_FAILED", message, hint="Choose a folder that you can write to.") from problem
    if as_json:
        return output.emit({"game": name, "files": [path.as_posix() for path in files]}, ascii_only=ascii_only)
    output.say("\n".join([f"Started {name}:", *(f"  {path}" for path in files)]))
    output.say(f"\nNext: read {folder / 'game.law'}, then try `lorelaw check`, `test` and `play` on {folder}.")
    return 0
