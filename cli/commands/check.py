"""`lorelaw check`."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lorelaw.cli import output
from lorelaw.cli.check_output import ReportPrinter, progress_line
from lorelaw.cli.options import ascii_option, json_option, no_cache_option
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover import api
from lorelaw.compiler.prover.report import Report
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import LorelawError

if TYPE_CHECKING:
    from lorelaw.compiler.prover.obligation_export import SmtScript

_LONGEST_BUDGET = 1_000_000


@click.command()
@click.argument("game")
@click.option("-k", "--only", multiple=True, metavar="ID", help="Judge only these claims. `*` stands for any text.")
@click.option("--explain", is_flag=True, help="Also print inferred helpers, and the story of each `possible`.")
@click.option("--watch", is_flag=True, help="Check again whenever one of the game's files is saved.")
@click.option("--save-stories", type=Path, metavar="FILE", help="Add broken claims' stories to a .law file.")
@click.option("--sarif", type=Path, metavar="FILE", help="Also write the result as SARIF 2.1.0.")
@click.option("--obligations", type=Path, metavar="DIR", help="Also write each proof obligation as an SMT-LIB file.")
@click.option("--budget", type=float, metavar="SECONDS", help="Stop after this long, with the rest unproved.")
@no_cache_option
@json_option
@ascii_option
def check(
    game: str,
    only: Sequence[str],
    explain: bool,
    watch: bool,
    save_stories: Path | None,
    sarif: Path | None,
    obligations: Path | None,
    budget: float | None,
    no_cache: bool,
    as_json: bool,
    ascii_only: bool,
) -> int:
    """Prove GAME's claims, for any number of entities and any length of play.

    GAME is a .law file, a folder with game.law, a bundle, a bundled game, or a pack such as std.time.
    """

    if budget is not None and not 0 < budget <= _LONGEST_BUDGET:
        message = f"--budget must be above 0 and at most {_LONGEST_BUDGET:,} seconds."
        raise LorelawError("INVALID_INPUT", message, hint="Try `--budget 60`.")
    if budget and obligations:
        raise LorelawError("INVALID_INPUT", "--obligations needs the whole check.", hint="Leave out --budget.")

    def judge(bundle: Bundle) -> int:
        printer, scripts = ReportPrinter(explain=explain), None
        if obligations:
            from lorelaw.cli import obligation_files

            obligation_files.prepare(obligations)
            scripts = list["SmtScript"]()
        with progress_line(printer.progress) as progress:
            listener = None if as_json else printer
            report = api.check(
                bundle,
                cache=not no_cache,
                only=only,
                progress=progress,
                listener=listener,
                budget=budget,
                scripts=scripts,
            )
        _require_matches(report, only)
        notes = [obligation_files.write(obligations, report.game, scripts or [])] if obligations else []
        notes += _keep(game, bundle, report, save_stories, sarif) if save_stories or sarif else []
        if as_json:
            return output.emit(report.to_json(), api.failure(report), ascii_only=ascii_only)
        printer.finish(report)
        for note in notes:
            output.say(note)
        return 0 if report.passed else 1

    if watch:
        if as_json or save_stories or sarif or obligations:
            message = "--watch only prints text."
            hint = "Leave out --json, --sarif, --save-stories and --obligations."
            raise LorelawError("INVALID_INPUT", message, hint=hint)
        from lorelaw.cli import watch as watching

        watching.watch(game, judge)
    try:
        return judge(compile_game(game, cache=not no_cache))
    except LorelawError as error:
        if sarif:
            from lorelaw.cli import check_files

            check_files.write_mistakes(game, error, sarif)
        raise


def _require_matches(report: Report, only: Sequence[str]) -> None:
    for pattern in only:
        if not any(fnmatchcase(finding.id, pattern) for finding in report.findings):
            hint = "`check --json` lists the ids, such as `secrecy:NAME`, and `*` stands for any text."
            raise LorelawError("INVALID_INPUT", f"No claim has the id `{pattern}`.", hint=hint)


def _keep(game: str, bundle: Bundle, report: Report, stories: Path | None, sarif: Path | None) -> list[str]:
    from lorelaw.cli import check_files

    if sarif:
        check_files.write_verdicts(game, report, sarif)
    return [check_files.save_stories(game, bundle, report, stories)] if stories else []
