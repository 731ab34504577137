"""Verdicts and mistakes as SARIF 2.1.0, which code hosts show beside the lines of a change."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from lorelaw import __version__
from lorelaw.compiler.prover.report import Report
from lorelaw.compiler.sources import Game, pack_names
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.dsl.diagnostics import RulesError


class Result(NamedTuple):
    rule: str
    level: str
    text: str
    at: ir.Span
    identity: str
    """What stays the same about a result when lines move."""


def verdicts(report: Report) -> Iterator[Result]:
    for each in (finding for finding in report.findings if finding.verdict != "proved"):
        text = "\n".join(filter(None, [f"`{each.id}` is {each.verdict}. {each.message}", *each.told, each.help]))
        yield Result(each.verdict, "error" if each.fails else "warning", text, each.at, each.id)
    for warning in report.warnings:
        yield Result(warning.code, "warning", f"{warning.message} {warning.help}", warning.at, warning.message)


def mistakes(error: RulesError) -> Iterator[Result]:
    for each in error.diagnostics:
        at = ir.Span(each.span.file, each.span.line, each.span.column)
        yield Result(each.code.value, "error", f"{each.message} {each.help}", at, each.message)


def sarif(game: Game, results: Sequence[Result]) -> Json:
    """Paths are relative to the working directory, which in CI is the root of the repository."""
    rules = [{"id": rule} for rule in dict.fromkeys(result.rule for result in results)]
    run: Json = {
        "tool": {"driver": {"name": "lorelaw", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(game, result) for result in results],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _result(game: Game, result: Result) -> Json:
    rule, level, text, at, identity = result
    if at.file in pack_names():
        # A pack is no file of the repository, so what is found there is shown on the game that uses it.
        text, at = f"{text}\nIn {at.file}, line {at.line}.", ir.Span(game.path.name, 1, 1)
    path = os.path.relpath(game.path.parent / at.file).replace(os.sep, "/")
    place: Json = {"artifactLocation": {"uri": quote(path)}, "region": {"startLine": at.line, "startColumn": at.column}}
    return {
        "ruleId": rule,
        "level": level,
        # In SARIF, braces mark placeholders and square brackets links.
        "message": {"text": text.translate({ord("{"): "{{", ord("}"): "}}", ord("["): "\\[", ord("]"): "\\]"})},
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"lorelaw/v1": identity},
    }
