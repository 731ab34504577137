"""`lorelaw prompt`."""

import click

from lorelaw.agents.menus.script import check_menus
from lorelaw.agents.prompts.assembly import PASSES
from lorelaw.agents.prompts.briefing import Briefing, briefing
from lorelaw.agents.service import Service
from lorelaw.agents.service.sessions.create import is_session
from lorelaw.cli import output
from lorelaw.cli.options import ascii_option, json_option, role_option
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.sources import bundled_games
from lorelaw.contracts.validation import parse
from lorelaw.runtime.io.data_dir import data_directory


@click.command()
@click.argument("subject", metavar="GAME|SESSION")
@click.option("--pass", "which", type=click.Choice(PASSES), default="agent", show_default=True, help="Whose prompt.")
@click.option("--language", metavar="LANGUAGE", help="The language of the story.")
@click.option("--lean", is_flag=True, help="Give only the common events in full, and name the others.")
@click.option("--sources", is_flag=True, help="List the modules and their files, in place of the text.")
@role_option
@json_option
@ascii_option
def prompt(
    subject: str,
    which: str,
    language: str | None,
    lean: bool,
    sources: bool,
    role: str | None,
    as_json: bool,
    ascii_only: bool,
) -> int:
    """Print what a model is told about running a game, with your overrides applied."""
    with Service(role=role) as service:
        request = parse(Briefing, {"subject": subject, "pass": which, "language": language, "lean": lean})
        data = briefing(service, data_directory(), request)
    if not is_session(subject) and subject not in bundled_games():
        check_menus(compile_game(subject), data_directory())
    if as_json:
        return output.emit(data, ascii_only=ascii_only)
    if sources:
        for name, files in data["modules"].items():
            output.say(f"{name:20} {', '.join(files) or '(generated)'}")
        output.say(f"\nA file at the same path under {data['overrides']} takes the place of one of these.")
    else:
        output.say(data["text"])
    for source in data["unused"]:
        click.echo(output.printable(f"warning: no pass reads {source}. A module is PASS/NAME.md."), err=True)
    return 0
