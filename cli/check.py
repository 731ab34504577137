"""`lorelaw check` and `lorelaw compile`."""

from collections.abc import Sequence
from pathlib import Path

import click

from lorelaw.cli import output
from lorelaw.cli.options import ascii_option, json_option
from lorelaw.cli.verdicts import print_report, progress_line, summary
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover import api
from lorelaw.contracts import bundle as bundles
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.home import write_atomically

no_cache_option = click.option("--no-cache", is_flag=True, help="Prove everything afresh, and remember nothing.")


@click.command()
@click.argument("game")
@click.option("-k", "--only", multiple=True, metavar="ID", help="Judge only these claims. `*` stands for any text.")
@click.option("--explain", is_flag=True, help="Also print inferred helpers, and the story of each `possible`.")
@no_cache_option
@json_option
@ascii_option
def check(game: str, only: Sequence[str], explain: bool, no_cache: bool, as_json: bool, ascii_only: bool) -> int:
    """Prove GAME's claims, for any number of entities and any length of play.

    GAME is a .law file, a folder with game.law, a bundle, a bundled game, or a pack such as std.time.
    """
    bundle = compile_game(game, cache=not no_cache)
    with progress_line() as progress:
        report = api.check(bundle, cache=not no_cache, only=only, progress=progress)
    if not report.findings:
        raise LorelawError("INVALID_INPUT", "No claim has such an id.", hint="`lorelaw check --json` lists the ids.")
    if as_json:
        return output.emit(report.to_json(), api.failure(report), ascii_only=ascii_only)
    print_report(report, explain=explain)
    return 0 if report.passed else 1


@click.command("compile")
@click.argument("game")
@click.option("-o", "--output", "target", required=True, type=Path, metavar="FILE", help="Where to write the bundle.")
@no_cache_option
@json_option
@ascii_option
def compile_command(game: str, target: Path, no_cache: bool, as_json: bool, ascii_only: bool) -> int:
    """Write GAME as one file that every command accepts. The same rules give the same bytes."""
    if target.suffix == ".law":
        raise LorelawError("INVALID_INPUT", "A bundle would replace a rule file.", hint="Name it NAME.json instead.")
    bundle = compile_game(game, cache=not no_cache)
    with progress_line() as progress:
        report = api.check(bundle, cache=not no_cache, progress=progress)
        if report.reused_helpers:
            report = api.check(bundle, cache=False, progress=progress)
    data = bundles.encode(api.with_helpers(bundle, report))
    write_atomically(target, data)
    if as_json:
        return output.emit({"file": str(target), "bytes": len(data), "proved": report.passed}, ascii_only=ascii_only)
    output.say(f"Wrote {target} ({len(data):,} bytes). {summary(report)}")
    if not report.passed:
        output.say("`new` will refuse it without --unproved. Run `lorelaw check` to see why.")
    return 0
