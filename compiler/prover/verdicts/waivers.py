"""Waivers for bundles of format 1: a failure that their release did not look for only warns."""

from collections.abc import Sequence

from msgspec.structs import replace

from lorelaw.compiler.prover.context import CheckContext, open_context
from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.report import Finding, RuleWarning
from lorelaw.compiler.prover.verdicts.initial_states import Starts
from lorelaw.compiler.prover.verdicts.safety import Safety
from lorelaw.compiler.prover.verdicts.secrecy import Secrecy

_HELP = "Mend the game's rule files and compile them again. Until then, do not rely on this claim."


def waive_newer_claims(
    context: CheckContext, starts: Starts, findings: Sequence[Finding]
) -> tuple[list[Finding], list[RuleWarning]]:
    """The findings, with those waived that pass as the release judged them, and a warning for each of those.

    That release gave both runs of a secrecy proof the same inputs, took the sender of a safe word to be a player who
    sees its arguments, and did not judge a migration's `fill`.
    """
    failing = {finding.id for finding in findings if finding.fails}
    if not failing:
        return list(findings), []
    with open_context(Dependencies(context.game.rules, as_released=True)) as released:
        safety = Safety(released, starts, failing.__contains__)
        earlier = [*safety.findings(), *Secrecy(released, starts, failing.__contains__).findings(safety.facts)]
        context.processes.gave_up |= released.processes.gave_up
    waived = {finding.id for finding in earlier if not finding.fails}
    waived.update(name for name in failing if name.startswith("secrecy:fill:"))
    warnings = [
        RuleWarning("newer_claim", f"`{each.id}` is {each.verdict} by a test newer than this bundle.", each.at, _HELP)
        for each in findings
        if each.id in waived
    ]
    return [replace(finding, waived=finding.id in waived) for finding in findings], warnings
