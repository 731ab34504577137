"""`lorelaw convert`."""

from collections.abc import Sequence
from pathlib import Path

import click

from lorelaw.agents.cards import conversion
from lorelaw.agents.cards.world_yaml import as_yaml
from lorelaw.agents.play.own_setting import ask_age
from lorelaw.agents.service.new_game.own_setting import WORLD_FILE
from lorelaw.cli import output
from lorelaw.cli.new_files import write_new_files
from lorelaw.cli.options import ascii_option, json_option
from lorelaw.cli.terminal import Terminal
from lorelaw.contracts.errors import Json, LorelawError
from lorelaw.runtime.io.yaml_input import MAX_YAML_CHARACTERS


@click.command()
@click.argument("sources", metavar="FILE...", nargs=-1, required=True)
@click.option("-o", "--output", "folder", metavar="DIR", type=Path, required=True, help="Where to write world.yaml.")
@click.option("--age", "ages", metavar="[NAME=]N", multiple=True, help="A character's age. Give it for each card.")
@click.option("--language", type=click.Choice(["en", "zh"]), help="Of the added words.  [default: the card's]")
@json_option
@ascii_option
def convert(
    sources: Sequence[str], folder: Path, ages: Sequence[str], language: str | None, as_json: bool, ascii_only: bool
) -> int:
    """Turn character cards and lorebooks, as JSON or PNG, into one world of `tale`. No file is ever replaced."""
    screen, target = Terminal(), folder / WORLD_FILE
    asking = (lambda name: ask_age(screen, name, language)) if screen.interactive and not as_json else None
    world, spoken, omissions = conversion.convert(sources, ages, language, asking)
    text = as_yaml(world)
    if len(text) > MAX_YAML_CHARACTERS:
        message = f"The world would be longer than {MAX_YAML_CHARACTERS:,} characters."
        raise LorelawError("LIMIT_EXCEEDED", message, hint="Leave out the lore that this story does not need.")
    write_new_files(folder, {target: text.encode()})
    people = [person["name"] for person in world["entities"]["Person"].values() if not person.get("is_player")]
    openings, lore = list(world["about"]["openings"]), len(world["about"].get("lore", ()))
    if as_json:
        made: dict[str, Json] = {
            "world": target.as_posix(),
            "language": spoken,
            "characters": people,
            "openings": openings,
            "lore": lore,
        }
        return output.emit({**made, "not_carried_over": [it._asdict() for it in omissions]}, ascii_only=ascii_only)
    counts = [
        output.counted(len(people), "character"),
        output.counted(len(openings), "opening"),
        f"{lore:,} lore {'entry' if lore == 1 else 'entries'}",
    ]
    output.say(f"Wrote {target}: {', '.join(counts)}.")
    if omissions:
        output.say("\nNot carried over:")
        output.say("\n".join(f"  {f'{it.file}: ' * (len(sources) > 1)}{it.what}: {it.why}" for it in omissions))
    output.say(f"\nNext: lorelaw play {folder}{' --language zh' * (spoken == 'zh')}")
    return 0
