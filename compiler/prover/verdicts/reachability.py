"""Reachability: a `possible` or a `fires` is proved by a witness trace, and broken by an inductive invariant."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bmc import DEEP, search
from lorelaw.compiler.prover.counterexamples.bounds import (
    SearchBounds,
    fits,
    is_costly,
    is_small,
    scope_for,
    sizes_for,
    with_enablers,
)
from lorelaw.compiler.prover.counterexamples.chosen_dice import ChosenDice
from lorelaw.compiler.prover.counterexamples.replay import ReplayedTrace, show
from lorelaw.compiler.prover.counterexamples.seed_search import with_seed
from lorelaw.compiler.prover.counterexamples.stories import trace_of
from lorelaw.compiler.prover.dependencies import is_admin
from lorelaw.compiler.prover.infer.helpers import confirm, infer
from lorelaw.compiler.prover.proofs.goals import Goal, invariants, sought_goals
from lorelaw.compiler.prover.proofs.induction import not_preserved, true_at_start
from lorelaw.compiler.prover.proofs.obligations import Premises
from lorelaw.compiler.prover.report import Finding, RuleWarning
from lorelaw.compiler.prover.verdicts.findings import told_story
from lorelaw.compiler.prover.verdicts.initial_states import Starts
from lorelaw.compiler.prover.verdicts.listing import claim_places
from lorelaw.compiler.simulation.explore import explore
from lorelaw.compiler.simulation.guided_search import hunt
from lorelaw.compiler.simulation.scenarios import run_scenario
from lorelaw.compiler.simulation.traces import Trace
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle, Play, Scenario
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.dice import ScriptedDice
from lorelaw.runtime.state import State
from lorelaw.runtime.steps import Step

_SHALLOW = 3
_AT_ONCE = 12
_STEPS_PER_GOAL = 100
_PATIENCE = 200
_GOALS_PER_HUNT = 150
_LONG_HUNT = 15_000
_MOST_STATES = 5000


class Reachability:
    """A small game gets its shortest stories. Any other takes the first that the cheapest method finds."""

    def __init__(self, context: CheckContext, bundle: Bundle, starts: Starts, wanted: Callable[[str], bool]) -> None:
        """Finds the stories that are easy to find. This needs no proofs, so it can be done while they are."""
        self._context = context
        self._bundle = bundle
        self._starts = starts
        self._facts: Sequence[Goal] = ()
        self._runaway = False
        self._worlds = {claim.id: claim.world for claim in context.game.claims("possible") if claim.world}
        self._goals = [
            dataclasses.replace(goal, start=starts.named.get(self._worlds.get(goal.id, "")))
            for goal in sought_goals(context.game)
            if wanted(goal.id)
        ]
        self._without_world = [goal for goal in self._goals if goal.id in self._worlds and not goal.start]
        """Goals whose world cannot start."""
        self._pending = list(self._goals)
        self._places = claim_places(context.game)
        self._stories: dict[Goal, ReplayedTrace] = {}
        self._remembered: list[Goal] = []
        self._impossible: list[Goal] = []
        self._last_inferred: Sequence[Goal] = ()
        if not is_costly(context.game):
            self._attempt(self._spare_the_search, self._search_shallow)
        else:
            self._attempt(self._recall, self._read_scenarios, self._play_briefly, self._borrow_scenarios)

    def finish(self, context: CheckContext, facts: Sequence[Goal], *, runaway: bool = False) -> Iterator[list[Finding]]:
        """What each further method decides, and then the rest. `runaway` says that `settles` is broken."""
        self._context, self._facts, self._runaway = context, facts, runaway
        methods = [self._search_one_move, self._rule_out, self._play_long, self._search_with_enablers]
        methods += [self._search_shallow, self._search_deep]
        if not is_costly(context.game):
            methods = [self._play_for_fires, self._rule_out, self._search_deep, self._read_scenarios]
            methods += [self._borrow_scenarios, self._rule_out_dead_rules, self._play_long]
        for method in (*methods, self._search_crowded, self._explore_worlds, self._rule_out_with_helpers):
            self._attempt(method)
            yield self.decided(context)
        yield [self._unproved(goal) for goal in self._pending]

    def _attempt(self, *methods: Callable[[Sequence[Goal]], None]) -> None:
        for method in methods:
            settled = {*self._stories, *self._impossible, *self._without_world}
            if (left := [goal for goal in self._goals if goal not in settled]) and self._starts.any:
                method(left)

    @property
    def steps(self) -> list[Step]:
        """Steps that play can take."""
        return [step for replayed in self._stories.values() for steps in replayed.steps for step in steps]

    def warnings(self) -> Iterator[RuleWarning]:
        """A `possible` that a world may start with is proved without any play, which is seldom what was meant."""
        game, program = self._context.game, self._context.program
        written = {claim.id: claim for claim in game.claims("possible") if claim.at.file not in game.rules.packs}
        for goal, replayed in ((goal, self._stories[goal]) for goal in self._goals if goal in self._stories):
            claim = written.get(goal.id)
            if claim and program.evaluate(claim.test, replayed.trace.start, {}, replayed.trace.start):
                message = f"`{claim.id}` says nothing about play: a world may start with it already true."
                yield RuleWarning("true_at_start", message, claim.at, "Rule out such worlds with an `initially`.")

    def decided(self, context: CheckContext) -> list[Finding]:
        """The findings that have become final since this was last called."""
        found = []
        for goal in self._pending:
            at = self._places[goal.id]
            if goal in self._stories:
                found.append(told_story(context, goal, at, self._stories[goal], tidy=goal not in self._remembered))
                assert found[-1].story
                context.proof_cache.stories[goal.id] = found[-1].story
            elif goal in self._impossible and goal.form == "idle":
                advice = "Its conditions contradict each other, or what is always true."
                if claim := _forbidding_claim(context, goal):
                    advice = (
                        f"That is what `{claim}` says, since it could only break that claim. So this does not fail."
                    )
                found.append(
                    Finding(goal.id, "broken", at, f"`{goal.on[0]}` can never happen.", advice, waived=bool(claim))
                )
            elif goal in self._impossible:
                found.append(Finding(goal.id, "broken", at, f"No story{self._from(goal)} makes this true."))
        self._pending = [goal for goal in self._pending if goal not in self._stories and goal not in self._impossible]
        return found

    def _unproved(self, goal: Goal) -> Finding:
        message, advice = "There is no story without a world that may start.", ""
        if goal in self._without_world:
            message = f"There is no story, because no world called `{self._worlds[goal.id]}` can start."
            advice = "Mend that world, or name another."
        elif self._runaway:
            message = f"No story was found within {DEEP} moves, and random play needs reactions that come to rest."
            advice = "Mend `settles` first."
        elif self._starts.any:
            message = f"No story was found within {DEEP} moves or in random play, nor a proof that there is none."
            advice = "Write a scenario in which it happens."
        return Finding(goal.id, "unproved", self._places[goal.id], message, advice)

    def _from(self, goal: Goal) -> str:
        return f" from the world `{self._worlds[goal.id]}`" if goal.start else ""

    def _suspects(self, goal: Goal) -> list[ir.Rule]:
        game = self._context.game
        if goal.form == "idle":
            return [rule for rule in game.steps if rule.name in goal.on]
        return [rule for rule in game.steps if goal.touched_by(game, rule) and not is_admin(rule)]

    def _try(self, goal: Goal, trace: Trace) -> None:
        """Takes a story if it works, or just its last few turns if they are enough."""
        endings = [trace._replace(turns=trace.turns[-count:]) for count in (1, 3) if count < len(trace.turns)]
        shown = (show(self._context.program, goal, each) for each in (*endings, trace))
        if replayed := next(filter(None, shown), None):
            self._stories[goal] = replayed

    def _recall(self, goals: Sequence[Goal]) -> None:
        worlds: dict[bytes, State] = {}
        for goal in goals:
            if story := self._context.proof_cache.stories.get(goal.id):
                with suppress(LorelawError):  # the rules have changed, and the story no longer fits them
                    if replayed := show(self._context.program, goal, trace_of(self._context.program, story, worlds)):
                        self._stories[goal] = replayed
        self._remembered = list(self._stories)

    def _read_scenarios(self, goals: Sequence[Goal]) -> None:
        self._take_stories(goals, self._bundle, self._bundle.scenarios)

    def _borrow_scenarios(self, goals: Sequence[Goal]) -> None:
        """A pack's own scenarios often play as well in a game that uses it."""
        rules = self._context.game.rules
        homes = {rule.at.file for goal in goals if goal.on for rule in self._suspects(goal)}
        for pack in map(compile_game, sorted(homes.intersection(rules.packs) - {rules.at.file})):
            turns = (
                replace(each, steps=tuple(s for s in each.steps if isinstance(s, Play))) for each in pack.scenarios
            )
            self._take_stories([goal for goal in goals if goal not in self._stories], pack, list(turns))

    def _take_stories(self, goals: Sequence[Goal], bundle: Bundle, scenarios: Sequence[Scenario]) -> None:
        program = self._context.program
        outcomes = [run_scenario(program, bundle, scenario) for scenario in scenarios if goals]
        for goal in goals:
            replayed = [each for each in outcomes if goal.id in each.shown and goal.start in (None, each.start)]
            outcome = min(replayed, key=lambda each: each.shown[goal.id], default=None)
            if outcome and outcome.start:
                played = outcome.played[: outcome.shown[goal.id]]
                trace = Trace(outcome.start, outcome.scenario.seed, tuple(each.turn for each in played))
                self._try(goal, trace)
                dice = ChosenDice.repeating(step for each in played for step in each.steps)
                if goal not in self._stories and (found := with_seed(program, goal, trace, dice)):
                    self._stories[goal] = found

    def _spare_the_search(self, goals: Sequence[Goal]) -> None:
        """Reactions that may set each other off make even a shallow search slow, so scenarios are read first.

        A plain `possible` still gets its shortest story.
        """
        if len(self._context.game.rules.reactions) > 1:
            self._read_scenarios([goal for goal in goals if goal.form == "idle" or goal.start])

    def _play_for_fires(self, goals: Sequence[Goal]) -> None:
        """Any story will do to show that a rule happens, and a deep search for the shortest can outlast every proof."""
        for attempt in (self._read_scenarios, self._play_briefly):
            if left := [goal for goal in goals if goal.form == "idle" and goal not in self._stories]:
                attempt(left)

    def _play_briefly(self, goals: Sequence[Goal]) -> None:
        # The longer one hunt goes on the longer its stories get, and each must be played again.
        for start in range(0, len(goals), _GOALS_PER_HUNT):
            some = goals[start : start + _GOALS_PER_HUNT]
            self._play(some, _STEPS_PER_GOAL * len(some), _PATIENCE)

    def _play_long(self, goals: Sequence[Goal]) -> None:
        self._play(goals, _LONG_HUNT)

    def _play(self, goals: Sequence[Goal], effort: int, patience: int | None = None) -> None:
        if self._runaway:
            return  # Each turn that met it would take all the firings that the runtime allows, and then be refused.
        self._context.progress("playing at random", 0, 1)
        claims = self._context.game.claims("possible")
        for group in _by_start(goals):
            starts = [group[0].start] if group[0].start else self._starts.many
            traces = hunt(
                self._context.program,
                starts,
                [goal.id for goal in group],
                claims,
                effort,
                effort,
                self._context.check_time,
                patience,
            )
            for goal in (goal for goal in group if goal.id in traces):
                self._try(goal, traces[goal.id])

    def _explore_worlds(self, goals: Sequence[Goal]) -> None:
        """Explicit-state search decides a claim about one world, if play from that world has few states."""
        program, game = self._context.program, self._context.game
        # It plays one event to a turn, which misses nothing if the ends of a turn do nothing.
        whole = not (game.openers or game.closers)
        # It tries one id for each new entity, which misses nothing if the order of those ids decides nothing.
        whole &= all(game.ordered_kinds.isdisjoint(game.writes(rule)) for rule in game.steps)
        for group in (group for group in _by_start(goals) if group[0].start):
            assert group[0].start
            found = explore(program, group[0].start, _MOST_STATES)
            for goal in group:
                if (way := found.possible[goal.id].way) is not None:
                    trace = Trace(group[0].start, 0, tuple(turn for turn, _ in way))
                    played = show(program, goal, trace, ScriptedDice(roll for _, rolls in way for roll in rolls))
                    dice = ChosenDice.repeating(step for steps in (played.steps if played else ()) for step in steps)
                    if replayed := with_seed(program, goal, trace, dice):
                        self._stories[goal] = replayed
                elif found.complete and whole and not any(goal.touched_by(game, it) for it in game.rules.reactions):
                    self._impossible.append(goal)

    def _search_one_move(self, goals: Sequence[Goal]) -> None:
        game = self._context.game

        def scoped(group: Sequence[Goal]) -> tuple[Sequence[Goal], SearchBounds]:
            events = [event for event in game.rules.events if any(event.name in goal.on for goal in group)]
            return group, SearchBounds(events, sizes_for(game, [], events))

        events = [goal for goal in goals if goal.on and goal.on[0] in self._context.program.events]
        self._search([scoped(events[start : start + _AT_ONCE]) for start in range(0, len(events), _AT_ONCE)], 1)

    def _search_with_enablers(self, goals: Sequence[Goal]) -> None:
        """A few moves of an event and of those that can meet its conditions, in a world with few entities."""
        game, events = self._context.game, self._context.program.events
        wanted = {goal: events[goal.on[0]] for goal in goals if goal.on and goal.on[0] in events}
        self._search([([goal], with_enablers(game, event)) for goal, event in wanted.items()], _SHALLOW)

    def _search_shallow(self, goals: Sequence[Goal]) -> None:
        self._search(self._scopes(goals), _SHALLOW)

    def _search_deep(self, goals: Sequence[Goal]) -> None:
        self._search(self._scopes(goals), DEEP)

    def _search_crowded(self, goals: Sequence[Goal]) -> None:
        """Three victories may need three foes, though no rule names more than one."""
        if self._context.game.kinds:
            self._search(self._scopes([goal for goal in goals if not goal.start], extra=2), _SHALLOW + 1)

    def _scopes(self, goals: Sequence[Goal], extra: int = 0) -> list[tuple[Sequence[Goal], SearchBounds]]:
        game = self._context.game
        forms = [[goal for goal in goals if goal.form == form] for form in ("idle", "invariant")]
        groups = [it for each in forms for it in _by_start(each)] if is_small(game) else [[goal] for goal in goals]
        scopes = (
            scope_for(game, each, [rule for goal in each for rule in self._suspects(goal)], extra) for each in groups
        )
        bounded = ((each, scope._replace(start=each[0].start)) for each, scope in zip(groups, scopes, strict=True))
        return [(each, scope) for each, scope in bounded if not scope.start or fits(game, scope.start, scope.events)]

    def _search(self, scopes: Sequence[tuple[Sequence[Goal], SearchBounds]], moves: int) -> None:
        for found in self._context.map("looking for stories", lambda each: search(self._context, *each, moves), scopes):
            self._stories.update(found)

    def _rule_out(self, goals: Sequence[Goal]) -> None:
        self._impossible += confirm(self._context, goals, [], self._facts, thorough=False)

    def _rule_out_dead_rules(self, goals: Sequence[Goal]) -> None:
        """A rule that nothing has set off by now is most often dead, and a proof of that spares the long hunt."""
        if all(goal.form == "idle" for goal in goals):
            self._rule_out_with_helpers(goals)

    def _rule_out_with_helpers(self, goals: Sequence[Goal]) -> None:
        if goals == self._last_inferred:
            return
        self._last_inferred = goals
        false_at_first = true_at_start(self._context, [goal for goal in goals if goal.form == "invariant"])
        hopeful = [goal for goal in goals if goal.form == "idle" or goal in false_at_first]
        self._impossible += infer(self._context, {goal: self._suspects(goal) for goal in hopeful}, self._facts)


def _forbidding_claim(context: CheckContext, goal: Goal) -> str | None:
    """An invariant that may hold before a rule and never holds after it, so that the rule stands for an error."""
    rule, nothing = context.program.rule(goal.on[0]), Premises(context, [])
    for claim in (each for each in invariants(context.game.claims("invariant")) if each.touched_by(context.game, rule)):
        always_breaks = not not_preserved(context, nothing, rule, [Goal("", "step", ir.Not(claim.test))], False)
        if always_breaks and not_preserved(context, Premises(context, [claim]), rule, [goal], True):
            return claim.id
    return None


def _by_start(goals: Sequence[Goal]) -> list[list[Goal]]:
    groups: dict[int, list[Goal]] = {}
    for goal in goals:
        groups.setdefault(id(goal.start), []).append(goal)
    return list(groups.values())
