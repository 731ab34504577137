"""One whole check of a game."""

from collections.abc import Callable, Iterator
from functools import cached_property

from lorelaw.compiler.printer import Printer
from lorelaw.compiler.prover.desk import Desk
from lorelaw.compiler.prover.report import Finding, Helper, Remark, Report
from lorelaw.compiler.prover.verdicts.machines import transitions
from lorelaw.compiler.prover.verdicts.safety import Safety
from lorelaw.compiler.prover.verdicts.secrets import secrecy_findings
from lorelaw.compiler.prover.verdicts.sought import Sought
from lorelaw.compiler.prover.verdicts.starting import Starts
from lorelaw.compiler.prover.verdicts.vacuity import vacuous_claims
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle


class Checker:
    """Judges the claims whose ids are `wanted`. Each part of the work is done when it is first needed."""

    def __init__(self, desk: Desk, bundle: Bundle, wanted: Callable[[str], bool]) -> None:
        self._desk = desk
        self._bundle = bundle
        self._wanted = wanted
        self._starts = Starts(desk, bundle.worlds)

    @cached_property
    def _safety(self) -> Safety:
        return Safety(self._desk, self._starts, self._wanted)

    @cached_property
    def _sought(self) -> Sought:
        return Sought(self._desk, self._bundle, self._starts, self._safety.facts, self._wanted)

    def findings(self) -> Iterator[Finding]:
        yield from self._starts.findings(self._wanted)
        yield from self._safety.findings()
        yield from secrecy_findings(self._desk, self._safety.facts, self._wanted)
        yield from self._sought.findings()

    def report(self, *, with_warnings: bool) -> Report:
        desk, rules = self._desk, self._bundle.rules
        findings, facts = tuple(self.findings()), self._safety.facts
        helpers = tuple(self._helpers())
        desk.memory.helpers = [(desk.game.digest(each.claim.test), each.claim.test) for each in helpers]
        if not (with_warnings and self._starts.any):
            return Report(rules.name, findings, (), helpers, (), self._safety.reused_helpers)
        steps = self._sought.steps
        warnings: list[Remark] = list(vacuous_claims(desk, facts, steps))
        moves = transitions(desk, facts, steps)
        if any(enum.edges for enum in rules.enums):
            from lorelaw.compiler.graph import machine_warnings  # networkx takes longer to import than most proofs

            warnings += machine_warnings(rules, moves, self._starts.own)
        return Report(rules.name, findings, tuple(warnings), helpers, tuple(moves), self._safety.reused_helpers)

    def _helpers(self) -> Iterator[Helper]:
        rules = self._bundle.rules
        taken = {claim.id for claim in rules.claims}
        tests = [fact.test for fact in self._safety.facts if not fact.id]
        names = (name for number in range(1, len(taken) + len(tests) + 1) if (name := f"helper_{number}") not in taken)
        for name, test in zip(names, tests, strict=False):
            claim = ir.Claim(name, "invariant", test, rules.at)
            yield Helper(claim, f"invariant {name}: {Printer(rules).text(test)}")
