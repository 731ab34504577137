"""The files that `check` can write: stories as scenarios, and SARIF."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from lorelaw.cli.output import write_output
from lorelaw.compiler.prover.report import Report
from lorelaw.compiler.reports.sarif import Result, mistakes, sarif, verdicts
from lorelaw.compiler.sources import GameSource, locate, read_rules, source_path
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import LorelawError
from lorelaw.dsl.diagnostics import RulesError
from lorelaw.runtime.io.data_dir import write_atomically


def write_verdicts(game: str, report: Report, target: Path) -> None:
    _write_sarif(game, verdicts(report), target)


def write_mistakes(game: str, error: LorelawError, target: Path) -> None:
    """Writes compile errors as SARIF. Any other failure has no lines to point at, and deletes an earlier SARIF file."""
    if isinstance(error, RulesError):
        _write_sarif(game, mistakes(error), target)
    else:
        with suppress(OSError):  # The original failure is the one to report.
            if target.is_file() and b'"2.1.0"' in target.read_bytes()[:500]:
                target.unlink()


def _write_sarif(game: str, results: Iterable[Result], target: Path) -> None:
    found = locate(game)
    document = sarif(GameSource(found.name, found) if isinstance(found, Path) else found, list(results))
    write_output(target, json.dumps(document, indent=2).encode() + b"\n")


def save_stories(game: str, bundle: Bundle, report: Report, target: Path) -> str:
    """Adds each broken claim's story to a rule file, unless it is there already. Returns what to tell the designer."""
    if target.suffix != ".law":
        raise LorelawError("INVALID_INPUT", "Scenarios go in a .law file.", path=str(target), hint="Try stories.law.")
    text = read_rules(target) if target.exists() else ""
    taken = {scenario.name for scenario in bundle.scenarios}
    stories = [finding.told for finding in report.findings if finding.verdict == "broken" and finding.story]
    added = []
    for head, *body in (story for story in stories if "\n".join(story[1:]) not in text):
        name = head.split()[1]
        while name in taken or f"scenario {name} " in text:
            name += "_again"
        added.append("\n".join([f"scenario {name} {{", *body]))
    if not added:
        return "There is no new story to save."
    write_atomically(target, "\n\n".join([*filter(None, [text.rstrip()]), *added]).encode() + b"\n")
    found = locate(game)
    used = isinstance(found, GameSource) and any(
        source_path(found.path.parent, e).resolve() == target.resolve() for e in bundle.sources
    )
    advice = "" if used else f' To play it, add `use "./{target.name}"` to the game.'
    return f"Saved {len(added)} {'stories' if added[1:] else 'story'} in {target}.{advice}"
