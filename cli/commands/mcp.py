"""`lorelaw mcp`, `skill` and `prompt`: what hands the table to an outside agent."""

from pathlib import Path

import click

from lorelaw.agents.extras import require_extra
from lorelaw.agents.prompts.assembly import PASSES
from lorelaw.agents.prompts.briefing import Briefing, briefing
from lorelaw.agents.prompts.skill import write_skill
from lorelaw.agents.service import Service
from lorelaw.cli import output, streams
from lorelaw.cli.options import ascii_option, json_option, role_option
from lorelaw.contracts.validation import parse
from lorelaw.runtime.io.data_dir import data_directory


@click.command()
@role_option
def mcp(role: str | None) -> None:
    """Serve the agents' commands as MCP tools, over standard input and output.

    The role bounds all that the client can do and see for as long as the server runs.
    """
    require_extra("mcp", "mcp")
    from lorelaw.agents.mcp.server import serve

    streams.require_input()
    with Service(role=role) as service:
        try:
            serve(service, data_directory())
        except ExceptionGroup as problems:  # A tool's failure is a reply, so an OSError here is the transport's.
            failure: Exception = problems
            while isinstance(failure, ExceptionGroup):
                failure = (failure.subgroup(OSError) or failure).exceptions[0]
            if isinstance(failure, OSError):
                streams.output_failed(failure)
            raise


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


@click.command()
@click.argument("subject", metavar="GAME|SESSION")
@click.option("--pass", "which", type=click.Choice(PASSES), default="agent", show_default=True, help="Whose prompt.")
@click.option("--language", metavar="LANGUAGE", help="The language of the story.")
@click.option("--sources", is_flag=True, help="List the modules and their files, in place of the text.")
@role_option
@json_option
@ascii_option
def prompt(
    subject: str, which: str, language: str | None, sources: bool, role: str | None, as_json: bool, ascii_only: bool
) -> int:
    """Print what a model is told about running a game, with your overrides applied."""
    with Service(role=role) as service:
        request = parse(Briefing, {"subject": subject, "pass": which, "language": language})
        data = briefing(service, data_directory(), request)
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
