"""The claims that must never be broken: invariants, steps, turns, safe words, and that reactions settle."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, as_completed
from typing import Any, Literal

from lorelaw.compiler.play.hunting import hunt
from lorelaw.compiler.play.trails import guarding
from lorelaw.compiler.prover.desk import Desk
from lorelaw.compiler.prover.infer.helpers import confirm, infer, lasting_conditions
from lorelaw.compiler.prover.proofs.goals import SETTLES, Goal, safety_goals
from lorelaw.compiler.prover.proofs.induction import Failures, failures, induct
from lorelaw.compiler.prover.proofs.settles import restless
from lorelaw.compiler.prover.proofs.turns import unproved_turn_claims
from lorelaw.compiler.prover.report import Finding, Verdict
from lorelaw.compiler.prover.stories.blockers import blocker
from lorelaw.compiler.prover.stories.replay import Showing, show
from lorelaw.compiler.prover.stories.scope import is_small, scope_for
from lorelaw.compiler.prover.stories.search import DEEP, search
from lorelaw.compiler.prover.verdicts.findings import tidied, told_story
from lorelaw.compiler.prover.verdicts.starting import Starts

Pace = Literal["full", "hasty", "glance"]
"""`hasty` stops at the first broken claim. A `glance` also infers no helpers, and looks only a few moves deep."""

_SHALLOW = 1
_GLANCE = 4
_DEEPEST = 14
_RANDOM_STEPS = 20_000


class Safety:
    """Tries induction, then short stories, then helpers, and only then the searches that can take long."""

    def __init__(self, desk: Desk, starts: Starts, wanted: Callable[[str], bool], *, pace: Pace = "full") -> None:
        game = desk.game
        self._desk = desk
        self._starts = starts
        self._wanted = wanted
        self._hasty = hasty = pace != "full"
        self._stepwise = [goal for goal in safety_goals(game) if goal.form == "invariant" or wanted(goal.id)]
        self._turns = [Goal(claim.id, "turn", claim.test) for claim in game.claims("turn") if wanted(claim.id)]
        self._failed = induct(desk, self._stepwise, [])
        self._stories: dict[Goal, Showing] = {}
        self.facts = [goal for goal in self._stepwise if goal.form == "invariant" and goal not in self._failed]
        """The invariants that are proved, helpers included."""
        self.reused_helpers = False
        if self._failed and desk.memory.helpers and (hasty or not is_small(game)):
            self._reuse_helpers()
        self._failed.update(self._unproved_over_turns())
        self._stories |= self._search(desk, self._open(), _SHALLOW)
        if not hasty:
            self._resolve()
        elif self._open() and not self._stories and is_small(game):
            if pace == "glance":
                self._stories |= self._search(desk, self._open(), _GLANCE)
            else:
                self._race(self._open())
                if not self._stories:
                    self._finish_with_helpers()

    @property
    def verdicts(self) -> dict[str, Verdict]:
        """Of the claims that are not proved."""
        failed = (goal for goal in self._failed if self._wanted(goal.id))
        return {goal.id: "broken" if goal in self._stories else "unproved" for goal in failed}

    def findings(self) -> Iterator[Finding]:
        game = self._desk.game
        places = {claim.id: claim.at for claim in game.rules.claims if claim.form != "initially"}
        places.update((f"unblockable:{event.name}", event.at) for event in game.rules.events)
        places["settles"] = next((rule.at for rule in self._failed.get(SETTLES, game.rules.reactions)), game.rules.at)
        for goal in (goal for goal in (*self._stepwise, *self._turns, SETTLES) if self._wanted(goal.id)):
            if goal in self._stories:
                yield told_story(self._desk, goal, places[goal.id], self._stories[goal], usual=self._starts.own)
            elif goal in self._failed:
                yield self._unproved(Finding(goal.id, "unproved", places[goal.id]), goal)
            else:
                yield Finding(goal.id, "proved", places[goal.id])

    def _open(self) -> list[Goal]:
        return [goal for goal in self._failed if goal not in self._stories and self._wanted(goal.id)]

    def _resolve(self) -> None:
        desk = self._desk
        # In a large game, what merely leans on a claim that is not proved is not worth a long search.
        hopeless = [] if is_small(desk.game) else [goal for goal in self._open() if self._crutches(goal)]

        def left() -> list[Goal]:
            return [goal for goal in self._open() if goal not in hopeless]

        if left():
            self._race(left())
        if left():
            self._finish_with_helpers()
        if left():
            goals = left() if desk.game.kinds else []
            with desk.aside(lambda other: self._search(other, goals, DEEP, extra=2), quiet=True) as searching:
                self._play_at_random(left())
                self._stories |= searching.result()

    def _race(self, goals: Sequence[Goal]) -> None:
        """Looks for stories and for helpers at once. One is cut short only when the other has settled everything."""
        stepwise = [goal for goal in self._failed if goal in self._stepwise and goal not in self._stories]
        failed = {goal: self._failed[goal] for goal in stepwise if goal in goals or not self._wanted(goal.id)}
        with (
            self._desk.aside(lambda desk: self._search(desk, goals, DEEP), quiet=True) as searching,
            self._desk.aside(lambda desk: infer(desk, failed, self.facts)) as inferring,
        ):
            both: list[Future[Any]] = [searching, inferring]
            first = next(as_completed(both))
            if set(goals) <= set(first.result()) or (self._hasty and first is searching and first.result()):
                stories, proved = (searching.result(), []) if first is searching else ({}, inferring.result())
            else:
                stories, proved = searching.result(), inferring.result()
        self._stories |= stories
        self._accept(proved if set(goals).intersection(proved) else [])

    def _unproved_over_turns(self) -> Failures:
        desk, game = self._desk, self._desk.game
        unproved = unproved_turn_claims(desk, self._turns, self.facts)
        found = {goal: [rule for rule in game.steps if goal.touched_by(game, rule)] for goal in unproved}
        if self._wanted(SETTLES.id) and (reactions := restless(desk, self.facts)):
            found[SETTLES] = list(reactions)
        return found

    def _accept(self, proved: Sequence[Goal]) -> None:
        self.facts += [goal for goal in proved if goal.form == "invariant"]
        self._failed = {goal: rules for goal, rules in self._failed.items() if goal not in proved}

    def _reuse_helpers(self) -> None:
        game = self._desk.game
        tests = [test for digest, test in self._desk.memory.helpers if game.still_means(test, digest)]
        self._accept(proved := confirm(self._desk, list(self._failed), tests, self.facts))
        self.reused_helpers = bool(proved)

    def _finish_with_helpers(self) -> None:
        """What was proved with helpers may be all that other claims lacked."""
        desk = self._desk
        left = [goal for goal in self._open() if goal in self._stepwise]
        if left and any(not fact.id for fact in self.facts):
            failed = induct(desk, left, self.facts)
            self._accept([goal for goal in left if goal not in failed])
        if left := [goal for goal in self._open() if goal not in self._stepwise]:
            places = frozenset().union(*(desk.game.reads(rule) for goal in left for rule in self._failed[goal]))
            places = places.union(*(desk.game.reads(goal.test) for goal in left))
            without, self.facts = self.facts, [*self.facts, *lasting_conditions(desk, places, self.facts)]
            failed = self._unproved_over_turns()
            self._accept(proved := [goal for goal in left if goal not in failed])
            self.facts = self.facts if proved else without

    def _search(self, desk: Desk, goals: Sequence[Goal], moves: int, extra: int = 0) -> dict[Goal, Showing]:
        def look(group: Sequence[Goal]) -> dict[Goal, Showing]:
            suspects = [rule for goal in group for rule in self._failed[goal]]
            scope = scope_for(desk.game, group, suspects, extra)._replace(watched=list(self._failed))
            return search(desk, group, scope, moves, until_first=self._hasty)

        groups = [goals] if goals and is_small(desk.game) else [[goal] for goal in goals]
        return {goal: story for found in desk.map("looking for stories", look, groups) for goal, story in found.items()}

    def _play_at_random(self, goals: Sequence[Goal]) -> None:
        desk, suspects = self._desk, {goal.id for goal in self._failed}
        desk.progress("playing at random", 0, 1)
        claims = [claim for claim in guarding(desk.game.rules.claims) if claim.id in suspects]
        trails = hunt(desk.program, self._starts.many, [goal.id for goal in goals], claims, effort=_RANDOM_STEPS)
        for goal in (goal for goal in goals if goal.id in trails):
            if showing := show(desk.program, goal, trails[goal.id]):
                showing = tidied(desk, goal, showing)
                found = self._search(desk, [goal], showing.events) if DEEP < showing.events <= _DEEPEST else {}
                self._stories[goal] = min([*found.values(), showing], key=lambda each: each.events)

    def _crutches(self, goal: Goal) -> list[Goal]:
        """The invariants, themselves not proved, from which a goal would follow."""
        if goal not in self._stepwise:
            return []
        others = [each for each in self._failed if each.form == "invariant" and each is not goal]
        own = [goal] if goal.form == "invariant" else []
        if not others or failures(self._desk, [goal], [*self.facts, *own, *others]):
            return []
        for other in list(others):
            rest = [each for each in others if each is not other]
            others = others if failures(self._desk, [goal], [*self.facts, *own, *rest]) else rest
        return others

    def _unproved(self, finding: Finding, goal: Goal) -> Finding:
        name, at, rules = finding.id, finding.at, self._failed[goal]
        if crutches := self._crutches(goal):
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
