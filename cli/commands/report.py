"""`lorelaw report`."""

from pathlib import Path

import click

from lorelaw.cli import output
from lorelaw.cli.check_output import check_with_progress, summary
from lorelaw.cli.options import ascii_option, json_option
from lorelaw.cli.output import write_output
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.reports.page import page


@click.command()
@click.argument("game")
@click.option("-o", "--output", "target", required=True, type=Path, metavar="FILE", help="Where to write the page.")
@json_option
@ascii_option
def report(game: str, target: Path, as_json: bool, ascii_only: bool) -> int:
    """Write one web page about GAME: its verdicts and stories, its machines, and who can learn what."""
    bundle = compile_game(game)
    verdicts = check_with_progress(bundle)
    write_output(target, output.printable(page(bundle.rules, verdicts)).encode())
    if as_json:
        return output.emit({"file": str(target), "proved": verdicts.passed}, ascii_only=ascii_only)
    output.say(f"Wrote {target}. {summary(verdicts)}")
    return 0
