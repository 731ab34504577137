"""Verdicts and mistakes as SARIF 2.1.0, which code hosts show beside the lines of a change."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from lorelaw import __version__
from lorelaw.compiler.prover.report import Report
from lorelaw.compiler.sources import GameSource, is_pack, source_path
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.dsl.diagnostics import RulesError

_RULES = {
    "broken": (
        "A claim is broken",
        "The rules do not do what this claim says of them.",
        "Follow the story in the message, then mend the event that goes wrong, or the claim.",
    ),
    "unproved": (
        "A claim is unproved",
        "The prover found neither a proof of this claim nor a story that breaks it.",
        "If play cannot reach the state in the message, add an invariant that says why.",
    ),
}
"""GitHub wants a short description, a full one and help for each rule."""
_AS_THE_MESSAGE_SAYS = "The message says what would mend it."
# In SARIF, braces mark placeholders and square brackets links.
_ESCAPES = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})


class Result(NamedTuple):
    rule: str
    level: str
    text: str
    at: ir.Span
    identity: str
    """What stays the same about a result when lines move."""
    underlined: str | None = None
    """The source text that the result is about. By default, the rest of the line."""


def verdicts(report: Report) -> Iterator[Result]:
    for each in (finding for finding in report.findings if finding.verdict != "proved"):
        text = "\n".join(filter(None, [f"`{each.id}` is {each.verdict}. {each.message}", *each.told, each.help]))
        yield Result(each.verdict, "error" if each.fails else "warning", text, each.at, each.id)
    for warning in report.warnings:
        yield Result(warning.code, "warning", f"{warning.message} {warning.help}", warning.at, warning.message)


def mistakes(error: RulesError) -> Iterator[Result]:
    for each in error.diagnostics:
        at, text = ir.Span(each.span.file, each.span.line, each.span.column), f"{each.message} {each.help}"
        yield Result(each.code.value, "error", text, at, each.message, error.underlined(each))


def sarif(game: GameSource, results: Sequence[Result]) -> Json:
    """Paths are relative to the working directory, which in CI is the root of the repository."""
    rules = {result.rule: _rule(result) for result in results}
    run: Json = {
        "tool": {"driver": {"name": "lorelaw", "version": __version__, "rules": list(rules.values())}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(game, *each) for each in zip(results, _fingerprints(results), strict=True)],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _rule(result: Result) -> Json:
    name = result.rule.replace("_", " ")
    if result.rule in _RULES:
        short, full, advice = _RULES[result.rule]
    elif result.level == "error":
        short, full, advice = f"A mistake in the rules: {name}", "The rules do not compile.", _AS_THE_MESSAGE_SAYS
    else:
        short, full, advice = f"A warning: {name}", "The rules may not say what was meant.", _AS_THE_MESSAGE_SAYS
    return {
        "id": result.rule,
        "shortDescription": {"text": short},
        "fullDescription": {"text": full},
        "help": {"text": advice},
    }


def _fingerprints(results: Sequence[Result]) -> Iterator[str]:
    """Fingerprints are made from the finding and not from the line's text, since many claims can share a line."""
    seen: Counter[str] = Counter()
    for result in results:
        digest = hashlib.sha256(ascii((result.at.file, result.identity)).encode()).hexdigest()[:16]
        seen[digest] += 1
        yield f"{digest}:{seen[digest]}"


def _result(game: GameSource, result: Result, fingerprint: str) -> Json:
    rule, level, text, at, _, underlined = result
    path = source_path(game.path.parent, at.file)
    if game.path.suffix.lower() != ".law" or (is_pack(at.file) and at.file != game.entry):
        # Packs and a bundle's sources are not files of the repository, so the result points at the game's own file.
        text, path, at, underlined = f"{text}\nIn {at.file}, line {at.line}.", game.path, ir.Span("", 1, 1), " "
    elif underlined is None:
        underlined = "".join(game.read(at.file).split("\n")[at.line - 1 : at.line])[at.column - 1 :].rstrip()
    *before, last = underlined.split("\n")
    region: Json = {
        "startLine": at.line,
        "startColumn": at.column,
        "endLine": at.line + len(before),
        "endColumn": (1 if before else at.column) + len(last),
    }
    return {
        "ruleId": rule,
        "level": level,
        "message": {"text": text.translate(_ESCAPES)},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": _uri(path)}, "region": region}}],
        # GitHub reads only the fingerprint with this name.
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }


def _uri(path: Path) -> str:
    # GitHub cannot show a result in a file that is named through a link.
    real, root = path.resolve(), Path.cwd().resolve()
    if not real.is_relative_to(root):
        return real.as_uri()
    return quote(os.fsencode(real.relative_to(root).as_posix()))
