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
_WALK_LENGTH = 40
_MOST_FAILURES = 3


class Samples:
    """A growing pool of states with at most `sizes` entities. The same calls give the same pool."""

    def __init__(
        self, context: CheckContext, part: Slice, facts: Sequence[Goal], sizes: Mapping[str, int], budget: Budget
    ) -> None:
        game, program = context.game, context.program
        self.table = StateTable(program, budget)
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
        """Plays on from `starts`, or else from samples, as often from a rare sort of state as from a common one."""
        random, rules = self._random, self._part.rules
        found = [start for start in starts if self._is_new(start)]
        self._starts += found
        while attempts > 0 and rules and self._starts:
            state = random.choice(starts or self._origins())
            # Swarm testing: each walk favours a few rules, since some undo whatever the others could do.
            weights = [random.choice((0.05, 1, 1, 3)) for _ in rules]
            failures = [0] * len(rules)
            for _ in range(min(attempts, _WALK_LENGTH)):
                attempts -= 1
                (index,) = random.choices(range(len(rules)), [w / 4**f for w, f in zip(weights, failures, strict=True)])
                step = self._attempt(state, rules[index])
                if step and (step.changes or step.created or step.before is not state):
                    state, failures = step.after, [0] * len(rules)
                    if self._is_new(state):
                        found.append(state)
                        self._steps.append(step)
                else:
                    self._steps += [step] if step else []
                    failures[index] += 1
                    if min(failures) >= _MOST_FAILURES:
                        break
        self.table.add(found)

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
        if self._random.random() < 0.4:
            return self._starts
        # The later a class of states was found, the more it took to get there.
        classes = list(self._by_abstraction.values())
        return classes[int(len(classes) * self._random.random() ** 0.5)]

    def _is_new(self, state: State) -> bool:
        """Notes a state, and tells whether it was unknown."""
        known = len(self._seen)
        self._seen.add(state.frozen())
        if len(self._seen) > known:
            self._by_abstraction.setdefault(self._abstraction(state), []).append(state)
        return len(self._seen) > known

    def _abstraction(self, state: State) -> Hashable:
        """A counter abstraction: which values each place holds, and whether once or more often."""
        found: Counter[tuple[str, object]] = Counter({(kind, None): len(state.ids(kind)) for kind in self._sizes})
        for slot in self._slots:
            if isinstance(slot.type, ir.EnumType):
                found.update((slot.name, value) for value in state.rows(slot.name).values())
            else:
                found[slot.name, None] = len(state.rows(slot.name))
        return frozenset((feature, count > 1) for feature, count in found.items() if count)

    def _attempt(self, state: State, rule: ir.Rule) -> Step | None:
        """A step of `rule` or, if a reaction must come first, a step of that reaction."""
        program = self._program
        self._budget.spend(120 + 30 * len(rule.params))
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
