"""Small states that play can reach, against which guesses are tried before any solver sees them.

As in the proofs, any rule may run at any time. Only a few places are of interest, and only rules that write them run.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import product

from lorelaw.compiler.prover.counterexamples.replay import breaks
from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.simulation.argument_sampling import Sampler, SamplingBias, landmarks
from lorelaw.compiler.simulation.random_play import RandomPlay
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.claims import may_start
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import OLD, State, Value
from lorelaw.runtime.steps import Step, run_step
from lorelaw.runtime.turns import reset
from lorelaw.runtime.visibility.views import GM, Sight

_VARIATIONS = 12


class Samples:
    """A growing pool of states, with at most `sizes` entities. The same calls give the same pool."""

    def __init__(
        self,
        game: Dependencies,
        program: Program,
        places: frozenset[str],
        rules: Sequence[ir.Rule],
        sizes: Mapping[str, int],
    ) -> None:
        self.states: list[State] = []
        self.steps: list[Step] = []
        self._game = game
        self._program = program
        self._slots = [slot for slot in game.rules.slots if slot.name in places]
        self._rules = rules
        self._sizes = sizes
        self._play = RandomPlay(program, 0)
        self._random = self._play.random
        self._by_outline: dict[Hashable, list[State]] = {}
        self._starts: list[State] = []
        self._checked: dict[Goal, int] = {}
        self._seen: set[Hashable] = set()

    def add(self, state: State) -> bool:
        known = len(self._seen)
        self._seen.add(state.frozen())
        if len(self._seen) == known:
            return False
        self.states.append(state)
        self._by_outline.setdefault(self._outline(state), []).append(state)
        return True

    def _outline(self, state: State) -> Hashable:
        """Which values each place holds, once or more than once, whoever holds them."""
        found: Counter[tuple[str, object]] = Counter((kind, None) for kind in self._sizes for _ in state.ids(kind))
        for slot in self._slots:
            named = isinstance(slot.type, ir.EnumType)
            found.update((slot.name, value if named else None) for value in state.rows(slot.name).values())
        return frozenset((feature, count > 1) for feature, count in found.items())

    def vary(self, start: State, count: int) -> list[State]:
        """`start`, and other worlds that may start, reached from it by changing one value at a time."""
        program, random, found = self._program, self._random, [start]
        for _ in range(count if self._slots else 0):
            world = random.choice(found)
            for slot in random.choices(self._slots, k=_VARIATIONS):
                rows = list(product(*(program.domain(key.type, world) for key in slot.keys)))
                if rows and not isinstance(new := self._value(world, slot), tuple):
                    changed = world.apply([(slot.name, random.choice(rows), new)])
                    world = changed if may_start(program, changed) else world
            found.append(world)
        return found

    def walk(self, attempts: int, starts: Sequence[State] = ()) -> None:
        """Plays on from `starts`, or else from samples, as often from those of a rare outline as of a common one."""
        random = self._random
        self._starts += [start for start in starts if self.add(start)]
        while attempts > 0 and self._rules and self.states:
            outlines = list(self._by_outline.values())
            # The later an outline was found, the more it took to get there.
            later = outlines[int(len(outlines) * random.random() ** 0.5)]
            state = random.choice(starts or (self._starts if random.random() < 0.4 else later))
            # Each walk favours a few rules, since some spoil whatever the others could do.
            weights = [random.choice((0.02, 1, 1, 3)) for _ in self._rules]
            for rule in random.choices(self._rules, weights, k=min(attempts, 30)):
                attempts -= 1
                if step := self._try(state, rule):
                    state = step.after
                    if self.add(state):
                        self.steps.append(step)

    def refutes(self, goal: Goal) -> bool:
        """Whether a sample breaks a goal. Only those are looked at that are new since it was last asked about."""
        samples = self.states if goal.form == "invariant" else self.steps
        known, self._checked[goal] = self._checked.get(goal, 0), len(samples)
        if goal.form != "invariant":
            return breaks(self._game, self._program, goal, self.steps[known:])
        holds, stamp = self._program.compile(goal.test), self._program.stamp(goal.test)
        distinct = {stamp(state): state for state in self.states[known:]}
        return not all(holds(state, {OLD: state}) for state in distinct.values())

    def _try(self, state: State, rule: ir.Rule) -> Step | None:
        program = self._program
        state = reset(program, state) if self._game.resets(rule) else state
        try:
            if (inputs := self._play.arguments(state, rule)) is None:
                return None
            step = run_step(program, state, rule, inputs[0], SeededDice(self._random.randrange(1000)), inputs[1])
        except LorelawError:
            return None
        return None if any(len(step.after.ids(kind)) > self._sizes[kind] for kind, _ in step.created) else step

    def _value(self, state: State, slot: ir.Slot) -> Value:
        """A value like those that the rules deal in, or the empty set where there is none."""
        param = ir.Param("value", slot.type, slot.default)
        marks = self._program.once(landmarks, self._game.rules)
        return next(
            Sampler(self._random, Sight(self._program, state, GM), [param], marks, SamplingBias()).values(param), ()
        )
