"""One whole check of a game."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from lorelaw.compiler.printer import Printer
from lorelaw.compiler.prover.context import Desk
from lorelaw.compiler.prover.counterexamples.bounds import require_provable_size
from lorelaw.compiler.prover.proofs.goals import SETTLES, Goal
from lorelaw.compiler.prover.report import Helper, Remark, Report
from lorelaw.compiler.prover.verdicts.initial_states import Starts
from lorelaw.compiler.prover.verdicts.machines import transitions
from lorelaw.compiler.prover.verdicts.reachability import Sought
from lorelaw.compiler.prover.verdicts.safety import Safety
from lorelaw.compiler.prover.verdicts.secrecy import secrecy_findings, unmarked_secrets
from lorelaw.compiler.prover.verdicts.vacuity import vacuous_claims
from lorelaw.compiler.prover.verdicts.waivers import waive_newer_claims
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle


def check_claims(desk: Desk, bundle: Bundle, wanted: Callable[[str], bool], *, with_warnings: bool) -> Report:
    """Judges the claims whose ids are `wanted`."""
    require_provable_size(desk.game)
    rules, starts = bundle.rules, Starts(desk, bundle.worlds)
    findings = list(starts.findings(wanted))
    with desk.aside(lambda other: Sought(other, bundle, starts, wanted), quiet=True) as seeking:
        safety = Safety(desk, starts, wanted)
        findings += [*safety.findings(), *secrecy_findings(desk, safety.facts, wanted, bundle.migrations)]
        desk.progress("looking for stories", 0, 1)
        sought = seeking.result()
    sought.finish(desk, safety.facts, runaway=safety.verdicts.get(SETTLES.id) == "broken")
    findings += sought.findings()
    waivers: list[Remark] = []
    if bundle.format_version == 1:
        findings, waivers = waive_newer_claims(desk, starts, findings)
    helpers = tuple(_helpers(rules, safety.facts))
    desk.memory.helpers = [(desk.game.digest(each.claim.test), each.claim.test) for each in helpers]
    report = Report(rules.name, tuple(findings), tuple(waivers), helpers, reused_helpers=safety.reused_helpers)
    if not (with_warnings and starts.any):
        return report
    warnings = [*waivers, *vacuous_claims(desk, safety.facts, sought.steps), *sought.warnings()]
    warnings += unmarked_secrets(desk, safety.facts, findings)
    moves = transitions(desk, safety.facts, sought.steps)
    if any(enum.edges for enum in rules.enums):
        from lorelaw.compiler.machine_graph import machine_warnings  # networkx takes longer to import than most proofs

        warnings += machine_warnings(rules, moves, starts.own)
    return replace(report, warnings=tuple(warnings), transitions=tuple(moves))


def _helpers(rules: ir.Rules, facts: Sequence[Goal]) -> Iterator[Helper]:
    taken = {claim.id for claim in rules.claims}
    names = (name for number in count(1) if (name := f"helper_{number}") not in taken)
    for test, name in zip((fact.test for fact in facts if not fact.id), names, strict=False):
        yield Helper(ir.Claim(name, "invariant", test, rules.at), f"invariant {name}: {Printer(rules).text(test)}")
