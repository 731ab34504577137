"""One whole check of a game. The cheapest claims are judged first, and each verdict is passed on when it is final."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from lorelaw.compiler.printer import Printer
from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import require_provable_size
from lorelaw.compiler.prover.proofs.goals import SETTLES, Goal
from lorelaw.compiler.prover.report import Finding, Helper, Listener, Report, RuleWarning
from lorelaw.compiler.prover.smt.process import Stopped
from lorelaw.compiler.prover.verdicts.initial_states import Starts
from lorelaw.compiler.prover.verdicts.listing import listed_claims
from lorelaw.compiler.prover.verdicts.machines import transitions
from lorelaw.compiler.prover.verdicts.reachability import Reachability
from lorelaw.compiler.prover.verdicts.safety import Safety
from lorelaw.compiler.prover.verdicts.secrecy import Secrecy, unmarked_secrets
from lorelaw.compiler.prover.verdicts.vacuity import vacuous_claims
from lorelaw.compiler.prover.verdicts.waivers import waive_newer_claims
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle

_OUT_OF_TIME = "The time given by `--budget` ran out before this was decided."
_MORE_TIME = "Give it more time, or judge it alone with `-k`."


class Checker:
    """Judges the claims whose ids are `wanted`. If the context's time runs out, those that are left are unproved."""

    def __init__(
        self, context: CheckContext, bundle: Bundle, wanted: Callable[[str], bool], listener: Listener | None
    ) -> None:
        require_provable_size(context.game)
        self._context, self._bundle, self._wanted, self._listener = context, bundle, wanted, listener
        self._claims = {name: at for name, at in listed_claims(context.game, bundle).items() if wanted(name)}
        self._starts = Starts(context, bundle.worlds)
        context.worlds = self._starts.own
        self._safety = Safety(context, self._starts, wanted)
        self._secrecy = Secrecy(context, self._starts, wanted, bundle.migrations)
        self._found: dict[str, Finding] = {}
        self._batches: list[tuple[str, ...]] = []
        self._report = Report(bundle.rules.name, ())

    def run(self, *, with_warnings: bool) -> Report:
        lints = (RuleWarning(each.code, each.message, each.at, each.help) for each in self._bundle.lints)
        self._report = replace(self._report, warnings=tuple(lints) if with_warnings else ())
        try:
            sought = self._judge()
            if with_warnings and self._starts.any:
                self._warn(sought)
        except Stopped:
            if not self._context.expired:
                raise
            left = {name: at for name, at in self._claims.items() if name not in self._found}
            self._announce([Finding(name, "unproved", at, _OUT_OF_TIME, _MORE_TIME) for name, at in left.items()])
        announced = {name for batch in self._batches for name in batch}
        self._announce([each for each in self._found.values() if each.id not in announced])
        helpers = tuple(_helpers(self._bundle.rules, self._facts))
        game = self._context.game
        invariants = (each.claim.test for each in helpers if each.claim.form == "invariant")
        self._context.proof_cache.helpers = [(game.digest(test), test) for test in invariants]
        return replace(
            self._report,
            findings=tuple(self._found[name] for name in self._claims),
            helpers=helpers,
            reused_helpers=self._safety.reused_helpers,
            batches=tuple(self._batches),
        )

    @property
    def _facts(self) -> list[Goal]:
        return [*self._safety.facts, *self._secrecy.helpers]

    def _judge(self) -> Reachability:
        context, starts, safety, secrecy = self._context, self._starts, self._safety, self._secrecy
        self._take([list(starts.findings(self._wanted))])
        with context.in_background(
            lambda it: Reachability(it, self._bundle, starts, self._wanted), quiet=True
        ) as seeking:
            self._take(safety.quick_findings())
            self._take([secrecy.quick_findings(safety.facts)])
            context.progress("looking for stories", 0, 1)
            sought = seeking.result()
        self._take([sought.decided(context)])
        self._take(safety.slow_findings())
        self._take(secrecy.slow_findings(safety.facts))
        self._take(sought.finish(context, self._facts, runaway=safety.verdicts.get(SETTLES.id) == "broken"))
        if self._bundle.format_version == 1:
            findings, waivers = waive_newer_claims(context, starts, list(self._found.values()))
            self._found = {each.id: each for each in findings}
            self._report = replace(self._report, warnings=(*waivers, *self._report.warnings))
        return sought

    def _take(self, batches: Iterable[Sequence[Finding]]) -> None:
        for batch in batches:
            self._found.update((each.id, each) for each in batch)
            # A failure in a bundle of the first format may yet be waived.
            self._announce([each for each in batch if self._bundle.format_version > 1 or not each.fails])

    def _announce(self, batch: Sequence[Finding]) -> None:
        if batch:
            self._found.update((each.id, each) for each in batch)
            self._batches.append(tuple(each.id for each in batch))
            if self._listener:
                self._listener(batch)

    def _warn(self, sought: Reachability) -> None:
        context, facts, rules = self._context, self._facts, self._bundle.rules
        warnings: list[RuleWarning] = [*self._report.warnings, *vacuous_claims(context, facts, sought.steps)]
        warnings += [*sought.warnings(), *unmarked_secrets(context, facts, list(self._found.values()))]
        moves = transitions(context, facts, sought.steps)
        if any(enum.edges for enum in rules.enums):
            from lorelaw.compiler.machine_graph import machine_warnings  # networkx takes longer than most proofs

            warnings += machine_warnings(rules, moves, self._starts.own)
        self._report = replace(self._report, warnings=tuple(warnings), transitions=tuple(moves))


def _helpers(rules: ir.Rules, facts: Sequence[Goal]) -> Iterator[Helper]:
    """The facts that no claim states. What holds only between turns is written as a `turn` claim."""
    taken = {claim.id for claim in rules.claims}
    names = (name for number in count(1) if (name := f"helper_{number}") not in taken)
    for fact, name in zip((fact for fact in facts if not fact.id), names, strict=False):
        claim = ir.Claim(name, "turn" if fact.form == "rest" else "invariant", fact.test, rules.at)
        yield Helper(claim, f"{claim.form} {name}: {Printer(rules).text(fact.test)}")
