"""`lorelaw graph`."""

import click

from lorelaw.cli import output
from lorelaw.cli.check_output import check_with_progress
from lorelaw.cli.options import ascii_option, json_option
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover.triggers import triggers
from lorelaw.compiler.reports import diagrams


@click.command()
@click.argument("game")
@click.option("--format", "form", type=click.Choice(["mermaid", "dot"]), default="mermaid", show_default=True)
@json_option
@ascii_option
def graph(game: str, form: str, as_json: bool, ascii_only: bool) -> int:
    """Draw GAME's machines with the events on their edges, and which rules set off which reactions."""
    bundle = compile_game(game)
    verdicts = check_with_progress(bundle)
    rules = bundle.rules
    found = [*diagrams.machine_diagrams(rules, verdicts), *diagrams.trigger_diagrams(triggers(rules, verdicts))]
    text = diagrams.mermaid(found) if form == "mermaid" else diagrams.dot(found)
    if as_json:
        return output.emit({"format": form, "text": text}, ascii_only=ascii_only)
    output.say(text)
    return 0
