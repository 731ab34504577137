"""The terminal output of `check`: a progress line, and each verdict as it is decided."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

import click
from msgspec.structs import replace

from lorelaw.cli.output import counted, printable
from lorelaw.cli.progress import ProgressLine
from lorelaw.compiler.prover.api import check
from lorelaw.compiler.prover.report import Finding, Report, RuleWarning
from lorelaw.contracts.bundle import Bundle

_COLOURS = {"proved": "green", "broken": "red", "unproved": "yellow", "warning": "yellow"}
_GROUPED = ("range", "bounds", "machine", "unblockable", "secrecy", "fires", "world")


class ReportPrinter:
    """Prints each group of findings as it comes: what is proved in a few lines, and everything else in full."""

    def __init__(self, *, explain: bool = False) -> None:
        self.progress = ProgressLine()
        self._explain = explain
        self._after_paragraph = False

    def __call__(self, findings: Sequence[Finding]) -> None:
        self.progress.wipe()
        proved = [finding for finding in findings if finding.verdict == "proved"]
        if proved and self._after_paragraph:
            click.echo()
        for finding in (finding for finding in proved if ":" not in finding.id):
            _headline("proved", finding.id)
            for line in finding.told if self._explain else ():
                click.echo(printable(f"  {line}"))
        groups = {finding.id.partition(":")[0] for finding in proved if ":" in finding.id}
        for group in sorted(groups, key=_GROUPED.index):
            ids = [finding.id for finding in proved if finding.id.startswith(f"{group}:")]
            _headline("proved", f"{group}:* ({len(ids)})" if ids[1:] else ids[0])
        others = [finding for finding in findings if finding.verdict != "proved"]
        for _, alike in groupby(others, lambda finding: (finding.verdict, finding.message, finding.told)):
            first, *more = alike
            click.echo()
            print_finding(replace(first, id=", ".join(finding.id for finding in (first, *more))))
        self._after_paragraph = bool(others)

    def finish(self, report: Report) -> None:
        """Prints the warnings, the helpers and the summary."""
        self.progress.wipe()
        for warning in report.warnings:
            click.echo()
            print_finding(warning)
        if self._explain and report.helpers:
            click.echo(printable("\n".join(["\n# Inferred helpers", *(helper.text for helper in report.helpers)])))
        click.echo(printable(f"\n{summary(report, self._explain)}"))


def print_finding(item: Finding | RuleWarning) -> None:
    _headline(*((item.verdict, item.id) if isinstance(item, Finding) else ("warning", item.code)))
    lines = [f"--> {item.at}", item.message]
    if isinstance(item, Finding) and item.told:
        lines += ["", *item.told, *([""] if item.help else [])]
    lines += [f"help: {item.help}"] if item.help else []
    click.echo(printable("\n".join(f"  {line}".rstrip() for line in lines)))


def summary(report: Report, explained: bool = True) -> str:
    counts = Counter(finding.verdict for finding in report.findings)
    parts = [f"{counts[verdict]} {verdict}" for verdict in ("proved", "broken", "unproved") if counts[verdict]]
    parts += [counted(len(report.warnings), "warning")] if report.warnings else []
    text = f"{report.game}: {', '.join(parts)}."
    if report.helpers:
        text += (
            f" Inferred {counted(len(report.helpers), 'helper invariant')}{'' if explained else ' (see --explain)'}."
        )
    return text


def check_with_progress(bundle: Bundle, *, cache: bool = True, only: Sequence[str] = ()) -> Report:
    with progress_line() as progress:
        return check(bundle, cache=cache, only=only, progress=progress)


@contextmanager
def progress_line(line: ProgressLine | None = None) -> Iterator[ProgressLine]:
    """A line on a terminal that says what the prover is doing, and is wiped at the end."""
    line = line or ProgressLine()
    try:
        yield line
    finally:
        line.wipe()


def _headline(verdict: str, name: str) -> None:
    click.echo(f"{click.style(verdict, fg=_COLOURS[verdict], bold=True)}  {printable(name)}")
