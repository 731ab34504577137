"""`lorelaw compile`."""

from pathlib import Path

import click

from lorelaw.cli import output
from lorelaw.cli.check_output import check_with_progress, summary
from lorelaw.cli.options import ascii_option, json_option, no_cache_option
from lorelaw.cli.output import write_output
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover import api
from lorelaw.contracts import bundle as bundles


@click.command("compile")
@click.argument("game")
@click.option("-o", "--output", "target", required=True, type=Path, metavar="FILE", help="Where to write the bundle.")
@no_cache_option
@json_option
@ascii_option
def compile_command(game: str, target: Path, no_cache: bool, as_json: bool, ascii_only: bool) -> int:
    """Write GAME as one file that every command accepts. The same rules give the same bytes."""
    bundle = compile_game(game, cache=not no_cache)
    report = check_with_progress(bundle, cache=not no_cache)
    if report.reused_helpers:
        report = check_with_progress(bundle, cache=False)
    data = bundles.encode(api.with_helpers(bundle, report))
    write_output(target, data)
    if as_json:
        return output.emit({"file": str(target), "bytes": len(data), "proved": report.passed}, ascii_only=ascii_only)
    output.say(f"Wrote {target} ({len(data):,} bytes). {summary(report)}")
    if not report.passed:
        output.say("`new` will refuse it without --unproved. Run `lorelaw check` to see why.")
    return 0
