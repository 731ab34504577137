"""Verdicts on the claims that must never be broken: invariants, steps, turns, safe words, and that reactions settle."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bmc import DEEP
from lorelaw.compiler.prover.counterexamples.induction_failure import blocker
from lorelaw.compiler.prover.proofs.goals import SETTLES, Goal
from lorelaw.compiler.prover.report import Finding, Verdict
from lorelaw.compiler.prover.verdicts.findings import told_story
from lorelaw.compiler.prover.verdicts.initial_states import Starts
from lorelaw.compiler.prover.verdicts.strategy import Effort, Strategy
from lorelaw.contracts.ir_walk import written_name

__all__ = ["Effort", "Safety"]


class Safety:
    """The outcome of a trial, which is held when the first thing is asked of it."""

    def __init__(
        self, context: CheckContext, starts: Starts, wanted: Callable[[str], bool], *, effort_level: Effort = "full"
    ) -> None:
        self._context = context
        self._starts = starts
        self._wanted = wanted
        self._effort_level: Effort = effort_level

    @cached_property
    def _strategy(self) -> Strategy:
        strategy = Strategy(self._context, self._starts, self._wanted, self._effort_level)
        strategy.run()
        return strategy

    @property
    def facts(self) -> Sequence[Goal]:
        """The invariants that are proved, helpers included."""
        return self._strategy.facts

    @property
    def reused_helpers(self) -> bool:
        return self._strategy.reused_helpers

    @property
    def verdicts(self) -> dict[str, Verdict]:
        """Of the claims that are not proved."""
        failed = (goal for goal in self._strategy.failed if self._wanted(goal.id))
        return {goal.id: "broken" if goal in self._strategy.stories else "unproved" for goal in failed}

    def findings(self) -> Iterator[Finding]:
        game, strategy = self._context.game, self._strategy
        places = {f"bounds:{written_name(rule)}": rule.at for rule in reversed(game.steps)}
        places.update((claim.id, claim.at) for claim in game.rules.claims if claim.form != "initially")
        places.update((f"unblockable:{event.name}", event.at) for event in game.rules.events)
        places["settles"] = next(
            (rule.at for rule in strategy.failed.get(SETTLES, game.rules.reactions)), game.rules.at
        )
        # A reaction has one goal for the bounds of its condition and one for those of its body. The worse one speaks.
        worst = {goal.id: goal for goal in strategy.goals}
        worst.update((goal.id, goal) for goal in (*strategy.failed, *strategy.stories) if goal.id in worst)
        for goal in worst.values():
            if goal in strategy.stories:
                yield told_story(self._context, goal, places[goal.id], strategy.stories[goal], usual=self._starts.own)
            elif goal in strategy.failed:
                yield self._unproved(Finding(goal.id, "unproved", places[goal.id]), goal)
            else:
                yield Finding(goal.id, "proved", places[goal.id])

    def _unproved(self, finding: Finding, goal: Goal) -> Finding:
        name, at, rules = finding.id, finding.at, self._strategy.failed[goal]
        if unproved_premises := self._strategy.unproved_premises(goal):
            names = " and ".join(f"`{each.id}`" for each in unproved_premises)
            message = f"This would follow from {names}, which {'are' if unproved_premises[1:] else 'is'} not proved."
            return Finding(name, "unproved", at, message, "Mend that first.")
        searched = f"No story breaks it within {DEEP} moves in a small world, or in random play."
        if goal is SETTLES:
            names = ", ".join(f"`{rule.name}`" for rule in rules)
            message = f"Nothing was found that {names} must use up by firing. {searched}"
            return Finding(name, "unproved", at, message, "Let each make its own condition false, or count down to it.")
        if goal.form == "turn":
            message = (
                f"It follows neither from the invariants nor from what is known to last through a turn. {searched}"
            )
            advice = "Add a `turn` claim that is true after each event of a turn and implies this one, or an invariant."
            return Finding(name, "unproved", at, message, advice)
        message = f"Induction fails at `{rules[0].name}`, and no helper invariant was found that mends it. {searched}"
        if found := blocker(self._context, goal, rules[0], self.facts):
            advice = "If play cannot reach that state, add an invariant that says why. If it can, add a `require`."
            return Finding(name, "unproved", at, message, advice, tuple(found[1]), evidence=found[0])
        advice = "No small world blocks the proof. Try to state it without multiplying variables or nesting sums."
        return Finding(name, "unproved", at, message, advice)
