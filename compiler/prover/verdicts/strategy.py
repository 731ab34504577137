"""The portfolio for safety properties: induction, bounded model checking, invariant inference and random play."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, as_completed
from typing import Any, Literal

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bmc import DEEP, search
from lorelaw.compiler.prover.counterexamples.bounds import crowded, is_costly, is_small, scope_for
from lorelaw.compiler.prover.counterexamples.replay import ReplayedTrace, show
from lorelaw.compiler.prover.infer.helpers import (
    confirm,
    infer,
    infer_for_turns,
    lasting_conditions,
    not_inductive,
)
from lorelaw.compiler.prover.proofs.goals import SETTLES, Goal, safety_goals
from lorelaw.compiler.prover.proofs.induction import Failures, failures, induct
from lorelaw.compiler.prover.proofs.scheduling import at_rest, immutable_facts
from lorelaw.compiler.prover.proofs.termination import nonterminating
from lorelaw.compiler.prover.proofs.turn_claims import unproved_turn_claims
from lorelaw.compiler.prover.verdicts.findings import minimised
from lorelaw.compiler.prover.verdicts.initial_states import Starts
from lorelaw.compiler.simulation.guided_search import hunt
from lorelaw.compiler.simulation.traces import guarding

Effort = Literal["full", "first_fault", "shallow"]
"""`first_fault` stops at the first broken claim. `shallow` also infers no helpers, and looks only a few moves deep."""

_SHALLOW = 1
_FEW_MOVES = 4
_DEEPEST = 14
_RANDOM_STEPS = 20_000


class Strategy:
    """Tries induction, then short stories, then helpers, and only then the searches that can take long."""

    def __init__(
        self, context: CheckContext, starts: Starts, wanted: Callable[[str], bool], effort_level: Effort
    ) -> None:
        game = context.game
        self._context = context
        self._starts = starts
        self._wanted = wanted
        self._effort_level = effort_level
        self._stepwise = [goal for goal in safety_goals(game) if goal.form == "invariant" or wanted(goal.id)]
        self._turns = [Goal(claim.id, "turn", claim.test) for claim in game.claims("turn") if wanted(claim.id)]
        self._unproved_premises: dict[Goal, list[Goal]] = {}
        self.goals = [goal for goal in (*self._stepwise, *self._turns, SETTLES) if wanted(goal.id)]
        self.failed: Failures = {goal: [] for goal in (*self._stepwise, *self._turns, SETTLES)}
        """What is not proved so far, with the rules that may break it. A goal that has left it is proved for good."""
        self.stories: dict[Goal, ReplayedTrace] = {}
        self.facts: list[Goal] = []
        self._provisional: list[Goal] = []
        """Facts that no claim states. They join `facts`, and so become helpers, once something is proved with them."""
        self.reused_helpers = False

    @property
    def assumed(self) -> list[Goal]:
        return [*self.facts, *self._provisional]

    def quick_phases(self) -> Iterator[None]:
        """Pauses after each phase."""
        context, small = self._context, is_small(self._context.game)
        self._induct(thorough=False)
        yield
        self._provisional = self._unstated_facts() if small else []
        if self._provisional:
            self._induct(thorough=False)
        self.stories |= self._search(context, [goal for goal in self._open() if goal in self._stepwise], _SHALLOW)
        yield
        self._induct(thorough=True)
        if not small and (unstated := self._unstated_facts()):
            self._provisional = unstated
            self._induct(thorough=True)
        if self._left() and context.proof_cache.helpers and (self._effort_level != "full" or not small):
            self._reuse_helpers()
        self._prove_over_turns(self.facts)
        yield
        self.stories |= self._search(context, [goal for goal in self._open() if goal not in self._stepwise], _SHALLOW)
        yield

    def slow_phases(self) -> Iterator[None]:
        if self._effort_level == "full":
            yield from self._resolve()
        elif self._open() and not self.stories and is_small(self._context.game):
            self._find_one_fault()
            yield

    def unproved_premises(self, goal: Goal) -> list[Goal]:
        """The invariants, themselves not proved, from which a goal would follow. None of them leads back to it."""
        reached = list(self._premises_of(goal))
        for premise in reached:
            reached += [each for each in self._premises_of(premise) if each not in reached]
        return [] if goal in reached else self._premises_of(goal)

    def _premises_of(self, goal: Goal) -> list[Goal]:
        if goal not in self._unproved_premises:
            open_ = goal in self._stepwise and goal not in self.stories
            self._unproved_premises[goal] = self._find_unproved_premises(goal) if open_ else []
        return self._unproved_premises[goal]

    def _left(self) -> list[Goal]:
        """The goals about one step that are neither proved nor broken."""
        return [goal for goal in self._stepwise if goal in self.failed and goal not in self.stories]

    def _induct(self, *, thorough: bool) -> None:
        left = self._left()
        lost = not_inductive(self._context, {it: self.failed[it] for it in left}, self.assumed) if thorough else []
        if left := [goal for goal in left if goal not in lost]:
            failed = induct(self._context, left, self.assumed, thorough=thorough)
            self.failed.update(failed)
            self._accept([goal for goal in left if goal not in failed])

    def _unstated_facts(self) -> list[Goal]:
        """What the start and the order of steps guarantee of the places at which induction fails."""
        game, left = self._context.game, self._left()
        nodes = [*(goal.test for goal in left), *(rule for goal in left for rule in self.failed[goal])]
        places = frozenset[str]().union(*map(game.reads, nodes))
        found = (*immutable_facts(game), *at_rest(game)) if left else ()
        return [fact for fact in found if not places.isdisjoint(game.reads(fact.test))]

    def _find_one_fault(self) -> None:
        if self._effort_level == "shallow":
            self.stories |= self._search(self._context, self._open(), _FEW_MOVES)
            return
        self._search_and_infer(self._open())
        if not self.stories:
            self._finish_with_helpers()

    def _open(self) -> list[Goal]:
        return [goal for goal in self.failed if goal not in self.stories and self._wanted(goal.id)]

    def _resolve(self) -> Iterator[None]:
        context = self._context
        # In a large game, what merely leans on a claim that is not proved is not worth a long search.
        dependent = [] if is_small(context.game) else [goal for goal in self._open() if self.unproved_premises(goal)]

        def left() -> list[Goal]:
            return [goal for goal in self._open() if goal not in dependent]

        if left() and is_small(context.game) and is_costly(context.game):
            self._play_at_random(left(), _RANDOM_STEPS // 10)
            yield
        if left():
            self._search_and_infer(left())
            yield
        if left():
            self._finish_with_helpers()
            yield
        if left():
            goals = left() if context.game.kinds else []
            with context.in_background(lambda it: self._search(it, goals, DEEP, extra=2), quiet=True) as searching:
                self._play_at_random(left(), _RANDOM_STEPS)
                self.stories |= searching.result()
            yield
        if goals := [goal for goal in left() if goal is not SETTLES]:
            usual = scope_for(context.game, goals, [])._replace(watched=self._watched())
            if scope := crowded(context.game, goals, usual):
                self.stories |= search(context, goals, scope, _FEW_MOVES)
                yield

    def _watched(self) -> list[Goal]:
        """The goals that a story may break on its way."""
        return [goal for goal, rules in self.failed.items() if rules]

    def _search_and_infer(self, goals: Sequence[Goal]) -> None:
        """Looks for stories and for helpers at once. One is cut short only when the other has settled everything."""
        stepwise = [goal for goal in self.failed if goal in self._stepwise and goal not in self.stories]
        failed = {goal: self.failed[goal] for goal in stepwise if goal in goals or not self._wanted(goal.id)}
        with (
            self._context.in_background(lambda context: self._search(context, goals, DEEP), quiet=True) as searching,
            self._context.in_background(lambda context: infer(context, failed, self.assumed)) as inferring,
        ):
            both: list[Future[Any]] = [searching, inferring]
            first = next(as_completed(both))
            one_will_do = self._effort_level != "full" and first is searching
            if set(goals) <= set(first.result()) or (one_will_do and first.result()):
                stories, proved = (searching.result(), []) if first is searching else ({}, inferring.result())
            else:
                stories, proved = searching.result(), inferring.result()
        self.stories |= stories
        self._accept(proved if set(goals).intersection(proved) else [])

    def _prove_over_turns(self, facts: Sequence[Goal]) -> None:
        """Tries the turn claims, and that reactions settle. If `facts` prove one, they are kept."""
        context, game = self._context, self._context.game
        left = [goal for goal in self._open() if goal not in self._stepwise]
        unproved = unproved_turn_claims(context, [goal for goal in left if goal is not SETTLES], facts)
        failed = {goal: [rule for rule in game.steps if goal.touched_by(game, rule)] for goal in unproved}
        if SETTLES in left and (reactions := nonterminating(context, facts)):
            failed[SETTLES] = list(reactions)
        self.failed = {
            goal: failed.get(goal, rules) for goal, rules in self.failed.items() if goal in failed or goal not in left
        }
        if len(failed) < len(left):
            self.facts = list(facts)
            self._provisional = [fact for fact in self._provisional if fact not in facts]

    def _accept(self, proved: Sequence[Goal]) -> None:
        if proved:
            self.facts = [*self.assumed, *(goal for goal in proved if goal.form == "invariant")]
            self.failed = {goal: rules for goal, rules in self.failed.items() if goal not in proved}
            self._provisional = []
            self._unproved_premises.clear()

    def _reuse_helpers(self) -> None:
        game = self._context.game
        tests = [test for digest, test in self._context.proof_cache.helpers if game.still_means(test, digest)]
        self._accept(proved := confirm(self._context, self._left(), tests, self.assumed))
        self.reused_helpers = bool(proved)

    def _finish_with_helpers(self) -> None:
        """What was proved with helpers may be all that other claims lacked."""
        context = self._context
        if any(not fact.id for fact in self.facts):
            self._induct(thorough=True)
        if left := [goal for goal in self._open() if goal not in self._stepwise]:
            places = frozenset().union(*(context.game.reads(rule) for goal in left for rule in self.failed[goal]))
            places = places.union(*(context.game.reads(goal.test) for goal in left))
            self._prove_over_turns([*self.assumed, *lasting_conditions(context, places, self.assumed)])
        if helpers := infer_for_turns(context, [goal for goal in self._open() if goal in self._turns], self.assumed):
            self._prove_over_turns([*self.assumed, *helpers])

    def _search(
        self, context: CheckContext, goals: Sequence[Goal], moves: int, extra: int = 0
    ) -> dict[Goal, ReplayedTrace]:
        def look(group: Sequence[Goal]) -> dict[Goal, ReplayedTrace]:
            suspects = [rule for goal in group for rule in self.failed[goal]]
            scope = scope_for(context.game, group, suspects, extra)._replace(watched=self._watched())
            return search(context, group, scope, moves, until_first=self._effort_level != "full")

        groups = [goals] if goals and is_small(context.game) else [[goal] for goal in goals]
        return {
            goal: story for found in context.map("looking for stories", look, groups) for goal, story in found.items()
        }

    def _play_at_random(self, goals: Sequence[Goal], effort: int) -> None:
        context, suspects = self._context, {goal.id for goal in self.failed}
        context.progress("playing at random", 0, 1)
        claims = [claim for claim in guarding(context.game.rules.claims) if claim.id in suspects]
        traces = hunt(
            context.program,
            self._starts.many,
            [goal.id for goal in goals],
            claims,
            0,
            effort,
            context.check_time,
        )
        for goal in (goal for goal in goals if goal.id in traces):
            if replayed := show(context.program, goal, traces[goal.id]):
                replayed = minimised(context, goal, replayed)
                found = self._search(context, [goal], replayed.events) if DEEP < replayed.events <= _DEEPEST else {}
                self.stories[goal] = min([*found.values(), replayed], key=lambda each: each.events)

    def _find_unproved_premises(self, goal: Goal) -> list[Goal]:
        others = [each for each in self.failed if each.form == "invariant" and each is not goal]
        own = [goal] if goal.form == "invariant" else []
        if not others or failures(self._context, [goal], [*self.assumed, *own, *others], thorough=False):
            return []
        for other in list(others):
            rest = [each for each in others if each is not other]
            others = others if failures(self._context, [goal], [*self.assumed, *own, *rest], thorough=False) else rest
        return others
