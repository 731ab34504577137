"""Verdicts on the claims that must never be broken: invariants, steps, turns, safe words, and that reactions settle."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from lorelaw.compiler.prover.context import Desk
from lorelaw.compiler.prover.counterexamples.bmc import DEEP
from lorelaw.compiler.prover.counterexamples.induction_failure import blocker
from lorelaw.compiler.prover.proofs.goals import SETTLES, Goal
from lorelaw.compiler.prover.report import Finding, Verdict
from lorelaw.compiler.prover.verdicts.findings import told_story
from lorelaw.compiler.prover.verdicts.initial_states import Starts
from lorelaw.compiler.prover.verdicts.strategy import Pace, Trial

__all__ = ["Pace", "Safety"]


class Safety:
    """The outcome of a trial, which is held when the first thing is asked of it."""

    def __init__(self, desk: Desk, starts: Starts, wanted: Callable[[str], bool], *, pace: Pace = "full") -> None:
        self._desk = desk
        self._starts = starts
        self._wanted = wanted
        self._pace: Pace = pace

    @cached_property
    def _trial(self) -> Trial:
        trial = Trial(self._desk, self._starts, self._wanted, self._pace)
        trial.run()
        return trial

    @property
    def facts(self) -> Sequence[Goal]:
        """The invariants that are proved, helpers included."""
        return self._trial.facts

    @property
    def reused_helpers(self) -> bool:
        return self._trial.reused_helpers

    @property
    def verdicts(self) -> dict[str, Verdict]:
        """Of the claims that are not proved."""
        failed = (goal for goal in self._trial.failed if self._wanted(goal.id))
        return {goal.id: "broken" if goal in self._trial.stories else "unproved" for goal in failed}

    def findings(self) -> Iterator[Finding]:
        game, trial = self._desk.game, self._trial
        places = {claim.id: claim.at for claim in game.rules.claims if claim.form != "initially"}
        places.update((f"unblockable:{event.name}", event.at) for event in game.rules.events)
        places["settles"] = next((rule.at for rule in trial.failed.get(SETTLES, game.rules.reactions)), game.rules.at)
        for goal in trial.goals:
            if goal in trial.stories:
                yield told_story(self._desk, goal, places[goal.id], trial.stories[goal], usual=self._starts.own)
            elif goal in trial.failed:
                yield self._unproved(Finding(goal.id, "unproved", places[goal.id]), goal)
            else:
                yield Finding(goal.id, "proved", places[goal.id])

    def _unproved(self, finding: Finding, goal: Goal) -> Finding:
        name, at, rules = finding.id, finding.at, self._trial.failed[goal]
        if crutches := self._trial.crutches(goal):
            names = " and ".join(f"`{each.id}`" for each in crutches)
            message = f"This would follow from {names}, which {'are' if crutches[1:] else 'is'} not proved."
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
        if found := blocker(self._desk, goal, rules[0], self.facts):
            advice = "If play cannot reach that state, add an invariant that says why. If it can, add a `require`."
            return Finding(name, "unproved", at, message, advice, tuple(found[1]), evidence=found[0])
        advice = "No small world blocks the proof. Try to state it without multiplying variables or nesting sums."
        return Finding(name, "unproved", at, message, advice)
