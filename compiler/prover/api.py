"""The prover's entry points. The prover itself is imported only when there is something to prove."""

import os
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from msgspec.structs import replace

from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover import bundled_proofs, proof_cache
from lorelaw.compiler.prover.report import Listener, Progress, Report
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import Detail, LorelawError
from lorelaw.contracts.resources import deep_recursion

if TYPE_CHECKING:
    from lorelaw.compiler.prover.obligation_export import SmtScript


@deep_recursion()
def check(
    bundle: Bundle,
    *,
    cache: bool = True,
    only: Sequence[str] = (),
    progress: Progress | None = None,
    listener: Listener | None = None,
    budget: float | None = None,
    scripts: "list[SmtScript] | None" = None,
) -> Report:
    """The verdict on every claim or, with `only`, on those whose ids match any of these patterns.

    `listener` hears each group of findings when it is decided. What is undecided after `budget` seconds is unproved.
    The queries that the proofs rest on are added to `scripts`.
    """
    if cache and not only and scripts is None and (known := proof_cache.recall_report(bundle)):
        if listener:
            for batch in known.in_batches():
                listener(batch)
        return known
    from lorelaw.compiler.prover.checker import Checker
    from lorelaw.compiler.prover.context import open_context
    from lorelaw.compiler.prover.dependencies import Dependencies
    from lorelaw.compiler.prover.obligation_export import smt_scripts

    def wanted(claim: str) -> bool:
        return not only or any(fnmatchcase(claim, pattern) for pattern in only)

    answers = proof_cache.ProofCache(bundle.rules.name if cache else None)
    with open_context(Dependencies(bundle.rules), answers, progress, budget) as context:
        context.obligations = None if scripts is None else []
        report = Checker(context, bundle, wanted, listener).run(with_warnings=not only)
        if scripts is not None:
            scripts += smt_scripts(context, report)
    # A solver that had to be killed says more about the machine than about the rules.
    if cache and not context.processes.gave_up:
        whole = not (only or context.expired)
        answers.save(whole=whole)
        if whole:
            proof_cache.store_report(bundle, report)
    return report


def with_helpers(bundle: Bundle, report: Report) -> Bundle:
    return replace(bundle, helpers=tuple(helper.claim for helper in report.helpers))


def failure(report: Report, hint: str = "") -> LorelawError | None:
    """The error for a report that does not pass."""
    failed = [finding for finding in report.findings if finding.fails]
    if not failed:
        return None
    details = [
        Detail(str(each.at), f"`{each.id}` is {each.verdict}. {each.message}", hint or each.help) for each in failed
    ]
    verb = "are" if failed[1:] else "is"
    message = f"{len(failed)} of the {len(report.findings)} claims of {report.game} {verb} not proved."
    return LorelawError("UNPROVED", message, details, extra={"claims": [each.id for each in failed]})


@deep_recursion()
def proved_bundle(
    game: str | os.PathLike[str] | Bundle, *, unproved: bool = False, progress: Progress | None = None
) -> Bundle:
    """A game's bundle with its helpers. Rules that fail `check` are refused, unless they are to run `unproved`."""
    bundle = game if isinstance(game, Bundle) else compile_game(game)
    if (helpers := () if unproved else bundled_proofs.recorded_helpers(bundle)) is not None:
        return replace(bundle, helpers=helpers)
    report = check(bundle, progress=progress)
    if error := failure(report, "Run `lorelaw check` to see why, or pass --unproved to play all the same."):
        raise error
    return with_helpers(bundle, report)
