"""Verdicts on the safety properties: invariants, steps, turns, bounds, safe words, and that reactions settle."""

from collections.abc import Callable, Iterator, Sequence

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.proofs.goals import SETTLES, Goal
from lorelaw.compiler.prover.report import Finding, Verdict
from lorelaw.compiler.prover.verdicts.findings import told_story
from lorelaw.compiler.prover.verdicts.initial_states import Starts
from lorelaw.compiler.prover.verdicts.listing import claim_places
from lorelaw.compiler.prover.verdicts.obstacles import unproved_finding
from lorelaw.compiler.prover.verdicts.strategy import Effort, Strategy
from lorelaw.contracts import ir

__all__ = ["Effort", "Safety"]


class Safety:
    """Turns the progress of a `Strategy` into findings, each given once and as soon as it is final."""

    def __init__(
        self, context: CheckContext, starts: Starts, wanted: Callable[[str], bool], *, effort_level: Effort = "full"
    ) -> None:
        self._context = context
        self._starts = starts
        self._places = claim_places(context.game)
        self._strategy = strategy = Strategy(context, starts, wanted, effort_level)
        self._pending: dict[str, list[Goal]] = {}
        """The goals of each claim. A reaction has one for the bounds of its condition and one for those of its body."""
        for goal in strategy.goals:
            self._pending.setdefault(goal.id, []).append(goal)
        self._quick, self._slow = strategy.quick_phases(), strategy.slow_phases()

    @property
    def facts(self) -> Sequence[Goal]:
        """What is proved so far of every state, helpers included."""
        return self._strategy.facts

    @property
    def reused_helpers(self) -> bool:
        return self._strategy.reused_helpers

    @property
    def verdicts(self) -> dict[str, Verdict]:
        """Of the claims that are not proved. It runs every phase that is left, and words nothing."""
        for _ in (*self._quick, *self._slow):
            pass
        strategy = self._strategy
        failed: dict[str, Verdict] = {goal.id: "unproved" for goal in strategy.goals if goal in strategy.failed}
        return failed | {goal.id: "broken" for goal in strategy.stories if goal.id in failed}

    def quick_findings(self) -> Iterator[list[Finding]]:
        """After each phase of plain induction and of short stories, what it decided."""
        return (self._decided() for _ in self._quick)

    def slow_findings(self) -> Iterator[list[Finding]]:
        """After each of the other phases, what it decided; and then each claim that is left."""
        yield from (self._decided() for _ in self._slow)
        for goals in self._pending.values():
            goal = next(goal for goal in goals if goal in self._strategy.failed)
            yield [unproved_finding(self._context, self._strategy, goal, self._place(goal))]

    def findings(self) -> list[Finding]:
        return [each for phases in (self.quick_findings, self.slow_findings) for batch in phases() for each in batch]

    def _decided(self) -> list[Finding]:
        strategy, found = self._strategy, []
        for name, goals in self._pending.items():
            if goal := next((goal for goal in goals if goal in strategy.stories), None):
                story = strategy.stories[goal]
                found.append(told_story(self._context, goal, self._place(goal), story, usual=self._starts.own))
            elif not any(goal in strategy.failed for goal in goals):
                found.append(Finding(name, "proved", self._places[name]))
        for finding in found:
            del self._pending[finding.id]
        return found

    def _place(self, goal: Goal) -> ir.Span:
        reactions = self._strategy.failed.get(SETTLES) if goal is SETTLES else None
        return reactions[0].at if reactions else self._places[goal.id]
