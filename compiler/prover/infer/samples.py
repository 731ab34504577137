"""Random simulation: small reachable states, against which candidate helpers are tested before z3 sees them.

Rules run in any order that the proofs allow for, which includes orders that no turn has. Apart from reactions, only
the rules of one slice run.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.replay import breaks
from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.infer.slicing import Slice
from lorelaw.compiler.prover.infer.state_table import StateTable
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.proofs.scheduling import scheduling
from lorelaw.compiler.simulation.argument_sampling import Sampler, SamplingBias, landmarks
from lorelaw.compiler.simulation.random_play import RandomPlay
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.state import OLD, State, Value
from lorelaw.runtime.steps import OutOfBounds, Step, run_step
from lorelaw.runtime.turns import enabled, reset
from lorelaw.runtime.visibility.views import GM, Sight

_MUTATIONS = 12
_WALK_LENGTH = 60
_MOST_FAILURES = 2
_SMALL_NUMBER = 10


class Samples:
    """A growing pool of states with at most `sizes` entities. The same calls give the same pool."""

    def __init__(
        self, context: CheckContext, part: Slice, facts: Sequence[Goal], sizes: Mapping[str, int], budget: Budget
    ) -> None:
        game, program = context.game, context.program
        self.table = StateTable(program, budget)
        self.work = 0
        """How much of the budget has gone into playing."""
        self.rules_run: set[str] = set()
        self._game = game
        self._program = program
        self._part = part
        self._sizes = sizes
        self._budget = budget
        self._slots = [slot for slot in game.rules.slots if slot.name in part.places]
        self._play = RandomPlay(program, 0)
        self._random = self._play.random
        self._scheduling = {rule.name: scheduling(game, rule, facts) for rule in part.rules}
        self._steps: list[Step] = []
        self._out_of_bounds: set[str] = set()
        self._by_abstraction: dict[Hashable, list[State]] = {}
        self._by_feature: dict[Hashable, list[State]] = {}
        self._written = frozenset[str]().union(*map(game.writes, game.steps))
        self._attempts = Counter[tuple[str, str]]()
        self._successes = Counter[tuple[str, str]]()
        self._starts: list[State] = []
        self._steps_checked: dict[Goal, int] = {}
        self._seen: set[Hashable] = set()

    def mutated(self, start: State, conditions: Sequence[ir.Expr], slots: frozenset[str]) -> State:
        """`start` after some random changes to `slots` that keep `conditions` true."""
        program, random = self._program, self._random
        mutable = [slot for slot in self._slots if slot.name in slots]
        for slot in random.choices(mutable, k=_MUTATIONS) if mutable else ():
            domains = [program.domain(key.type, start) for key in slot.keys]
            self._budget.spend(60)
            if all(domains) and not isinstance(value := self._value(start, slot), tuple):
                changed = start.apply([(slot.name, tuple(map(random.choice, domains)), value)])
                affected = (each for each in conditions if slot.name in self._game.reads(each))
                if all(program.compile(each)(changed, {OLD: changed}) for each in affected):
                    start = changed
        return start

    def walk(self, attempts: int, starts: Sequence[State] = ()) -> None:
        """Plays on from `starts`, or else from samples, with about this many attempts at a step."""
        found = [start for start in starts if self._is_new(start)]
        self._starts += found
        while attempts > 0 and self._part.rules and self._starts:
            attempts -= self._play_from(
                self._random.choice(starts or self._origins()), min(attempts, _WALK_LENGTH), found
            )
        self.table.add(found)

    @property
    def features(self) -> int:
        """How many different features the samples have. While this grows, play is still getting further."""
        return len(self._by_feature)

    def _play_from(self, state: State, most: int, found: list[State]) -> int:
        """One walk, whose new states join `found`. Returns the number of its attempts."""
        random, rules = self._random, self._part.rules
        # Swarm testing: each walk favours a few rules, since some undo whatever the others could do.
        weights = [random.choice((0.05, 1, 1, 3)) for _ in rules]
        failures, latest = [0] * len(rules), ""
        for attempt in range(1, most + 1):
            # A rule is likelier to run if it has often run after the latest one.
            odds = [
                (weight * self._success_rate(latest, rule.name)) / 8**failed
                for rule, weight, failed in zip(rules, weights, failures, strict=True)
            ]
            (index,) = random.choices(range(len(rules)), odds)
            step = self._attempt(state, rules[index])
            self._attempts[latest, rules[index].name] += 1
            self.rules_run.update([step.rule.name] if step else [])
            if step and (step.changes or step.created or step.before is not state):
                self._successes[latest, rules[index].name] += 1
                state, failures, latest = step.after, [0] * len(rules), step.rule.name
                if self._is_new(state):
                    found.append(state)
                    self._steps.append(step)
            else:
                self._steps += [step] if step else []
                failures[index] += 1
                if min(failures) >= _MOST_FAILURES:
                    return attempt
        return most

    def _success_rate(self, latest: str, rule: str) -> float:
        return min(0.3, (1 + self._successes[latest, rule]) / (1 + self._attempts[latest, rule]))

    def refutes(self, goal: Goal) -> bool:
        """Whether a sampled step breaks a goal that is not an invariant."""
        if goal.form == "bounds":
            return not self._out_of_bounds.isdisjoint(goal.on)
        if goal.form == "unblockable" or goal in self._part.exposures:
            return False
        checked, self._steps_checked[goal] = self._steps_checked.get(goal, 0), len(self._steps)
        self._budget.spend(10 * (len(self._steps) - checked))
        return breaks(self._game, self._program, goal, self._steps[checked:])

    def _origins(self) -> Sequence[State]:
        """Starting worlds, or states with a rare feature, or with a combination of features that was found late."""
        choice = self._random.random()
        if choice < 0.25 or not self._by_feature:
            return self._starts
        if choice < 0.7:
            holders = list(self._by_feature.values())
            return self._random.choices(holders, [len(each) ** -1.0 for each in holders])[0]
        classes = list(self._by_abstraction.values())
        return classes[int(len(classes) * self._random.random() ** 0.5)]

    def _is_new(self, state: State) -> bool:
        """Notes a state, and tells whether it was unknown."""
        known = len(self._seen)
        self._seen.add(state.frozen())
        if len(self._seen) == known:
            return False
        features = self._features(state)
        for feature in features:
            self._by_feature.setdefault(feature, []).append(state)
        sizes = tuple(min(2, len(state.ids(kind))) for kind in self._sizes)
        self._by_abstraction.setdefault((sizes, *features), []).append(state)
        return True

    def _features(self, state: State) -> list[Hashable]:
        """A counter abstraction: which members and small numbers each place holds, and whether more than once."""
        found: list[Hashable] = []
        for slot in self._slots:
            values = state.rows(slot.name).values()
            if isinstance(slot.type, ir.EnumType):
                found += ((slot.name, value, count > 1) for value, count in sorted(Counter(map(str, values)).items()))
            elif isinstance(slot.type, ir.IntType) and slot.name in self._written:
                extremes = [value for value in values if isinstance(value, int)]
                found += (
                    [(slot.name, max(-_SMALL_NUMBER, min(_SMALL_NUMBER, max(extremes, key=abs))))] if extremes else []
                )
            elif values:
                found.append((slot.name, len(values) > 1))
        return found

    def _attempt(self, state: State, rule: ir.Rule) -> Step | None:
        """A step of `rule` or, if a reaction must come first, a step of that reaction."""
        program = self._program
        self.work += (cost := 150 + 30 * len(rule.params))
        self._budget.spend(cost)
        args: Mapping[str, Value]
        try:
            if isinstance(rule, ir.Reaction) or not self._may_run(state, rule):
                if (firing := enabled(program, state)) is None:
                    return None
                (rule, args), actor = firing, None
            else:
                state = reset(program, state) if self._game.resets(rule) else state
                if (inputs := self._play.arguments(state, rule)) is None:
                    return None
                args, actor = inputs
            step = run_step(program, state, rule, args, SeededDice(self._random.randrange(1000)), actor)
        except LorelawError as error:
            if isinstance(error, OutOfBounds):
                self._out_of_bounds.add(rule.name)
            return None
        return None if any(len(step.after.ids(kind)) > self._sizes[kind] for kind, _ in step.created) else step

    def _may_run(self, state: State, rule: ir.Rule) -> bool:
        return all(self._program.compile(each.test)(state, {OLD: state}) for each in self._scheduling[rule.name])

    def _value(self, state: State, slot: ir.Slot) -> Value:
        """A value like those that the rules deal in, or the empty set where there is none."""
        param = ir.Param("value", slot.type, slot.default)
        constants = self._program.once(landmarks, self._game.rules)
        sampler = Sampler(self._random, Sight(self._program, state, GM), [param], constants, SamplingBias())
        return next(sampler.values(param), ())
