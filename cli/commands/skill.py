"""`lorelaw skill`."""

from pathlib import Path

import click

from lorelaw.agents.prompts.skill import write_skill
from lorelaw.cli import output
from lorelaw.cli.options import ascii_option


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace another skill that DIR holds.")
@ascii_option
def skill(folder: Path, overwrite: bool, ascii_only: bool) -> int:
    """Write the Agent Skill that teaches an agent to run a game through these commands.

    DIR is the skill's own folder, such as .claude/skills/lorelaw. If it is called `skills`, or cannot be a skill's
    name, the skill goes in DIR/lorelaw.
    """
    return output.emit(write_skill(folder, overwrite=overwrite), ascii_only=ascii_only)
