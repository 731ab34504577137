"""One whole check of a game."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from lorelaw.compiler.printer import Printer
from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import require_provable_size
from lorelaw.compiler.prover.proofs.goals import SETTLES, Goal
from lorelaw.compiler.prover.report import Helper, Report, RuleWarning
from lorelaw.compiler.prover.verdicts.initial_states import Starts
from lorelaw.compiler.prover.verdicts.machines import transitions
from lorelaw.compiler.prover.verdicts.reachability import Reachability
from lorelaw.compiler.prover.verdicts.safety import Safety
from lorelaw.compiler.prover.verdicts.secrecy import secrecy_findings, unmarked_secrets
from lorelaw.compiler.prover.verdicts.vacuity import vacuous_claims
from lorelaw.compiler.prover.verdicts.waivers import waive_newer_claims
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle


def check_claims(
    context: CheckContext, bundle: Bundle, wanted: Callable[[str], bool], *, with_warnings: bool
) -> Report:
    """Judges the claims whose ids are `wanted`."""
    require_provable_size(context.game)
    rules, starts = bundle.rules, Starts(context, bundle.worlds)
    findings = list(starts.findings(wanted))
    with context.in_background(lambda other: Reachability(other, bundle, starts, wanted), quiet=True) as seeking:
        safety = Safety(context, starts, wanted)
        findings += [*safety.findings(), *secrecy_findings(context, safety.facts, wanted, bundle.migrations)]
        context.progress("looking for stories", 0, 1)
        sought = seeking.result()
    sought.finish(context, safety.facts, runaway=safety.verdicts.get(SETTLES.id) == "broken")
    findings += sought.findings()
    warnings: list[RuleWarning] = []
    if bundle.format_version == 1:
        findings, warnings = waive_newer_claims(context, starts, findings)
    helpers = tuple(_helpers(rules, safety.facts))
    context.proof_cache.helpers = [(context.game.digest(each.claim.test), each.claim.test) for each in helpers]
    if with_warnings:
        warnings += [RuleWarning(each.code, each.message, each.at, each.help) for each in bundle.lints]
    report = Report(rules.name, tuple(findings), tuple(warnings), helpers, reused_helpers=safety.reused_helpers)
    if not (with_warnings and starts.any):
        return report
    warnings += [*vacuous_claims(context, safety.facts, sought.steps), *sought.warnings()]
    warnings += unmarked_secrets(context, safety.facts, findings)
    moves = transitions(context, safety.facts, sought.steps)
    if any(enum.edges for enum in rules.enums):
        from lorelaw.compiler.machine_graph import machine_warnings  # networkx takes longer to import than most proofs

        warnings += machine_warnings(rules, moves, starts.own)
    return replace(report, warnings=tuple(warnings), transitions=tuple(moves))


def _helpers(rules: ir.Rules, facts: Sequence[Goal]) -> Iterator[Helper]:
    taken = {claim.id for claim in rules.claims}
    names = (name for number in count(1) if (name := f"helper_{number}") not in taken)
    for test, name in zip((fact.test for fact in facts if not fact.id), names, strict=False):
        yield Helper(ir.Claim(name, "invariant", test, rules.at), f"invariant {name}: {Printer(rules).text(test)}")
