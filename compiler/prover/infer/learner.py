"""Counterexample-guided inference of an inductive invariant, in finite universes.

z3 gives a counterexample to induction (CTI): a state from which a step breaks a goal or a candidate helper. The
shortest clause that excludes the CTI and holds in every sampled state becomes a candidate too. A candidate is dropped
when a sample refutes it. If no clause excludes its CTI, the CTI is taken to be reachable and joins the samples.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from random import Random

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.dependencies import conjuncts
from lorelaw.compiler.prover.infer.atoms import Vocabulary
from lorelaw.compiler.prover.infer.bounded_refutation import BoundedRefuter
from lorelaw.compiler.prover.infer.budget import Budget, OutOfBudget
from lorelaw.compiler.prover.infer.circuits import NotFinite
from lorelaw.compiler.prover.infer.clause_text import as_expression
from lorelaw.compiler.prover.infer.finite_induction import Counterexample, FiniteInduction
from lorelaw.compiler.prover.infer.metered_solver import Undecided, metered_solver
from lorelaw.compiler.prover.infer.parallel_simulation import ParallelSimulator
from lorelaw.compiler.prover.infer.samples import Samples
from lorelaw.compiler.prover.infer.separation import Clause, Separator
from lorelaw.compiler.prover.infer.slicing import Slice
from lorelaw.compiler.prover.infer.start_sampling import StartSampler
from lorelaw.compiler.prover.infer.truth_table import TruthTable
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.smt.solver import NoModel
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.state import State

INCONCLUSIVE = (OutOfBudget, Undecided, NotFinite, NoModel, LorelawError)
"""What ends a search early. The runtime refuses to evaluate in a state of z3's whose numbers are too large."""

_FIRST_WALKS = 12
_ENOUGH_STATES = 500
_WALK = 200
_BATCHES_AT = (10, 30, 60)
"""After how many CTIs a batch of parallel simulation is added."""
_MOST_BATCHES = 5
_STARTS_PER_BATCH = 12


class Learner:
    """Looks for helpers that make the goals of a slice inductive, given `facts`. It keeps what it learns."""

    def __init__(
        self, context: CheckContext, part: Slice, facts: Sequence[Goal], starts: StartSampler, budget: Budget
    ) -> None:
        game = context.game
        self._context = context
        self._part = part
        self._starts = starts
        self._budget = budget
        self._facts = [
            Goal("", fact.form, test)
            for fact in facts
            for test in (conjuncts(fact.test) if fact.form == "invariant" else [fact.test])
            if test not in starts.relaxed and (fact.form != "invariant" or game.reads(test) & part.places)
        ]
        self._samples = Samples(context, part, facts, starts.sizes, budget)
        self._tables: list[TruthTable] = [self._samples.table]
        self._scheduling_facts = facts
        self._random = Random(0)
        self.goals = list(part.goals)
        """The goals that have not been given up."""
        self._helpers: list[Goal] = []
        self._clauses: dict[Goal, Clause] = {}
        self._supports: dict[Goal, list[Goal]] = {}
        """For each goal or helper that every step keeps, the others that it is inductive relative to."""
        self.abandoned: set[Goal] = set()
        """The goals that were found false, or beyond the vocabulary, unlike those that ran out of budget."""
        self.counterexamples = 0
        self._pruned_at = -1
        self._solvers = ExitStack()
        self._failures = Counter[Goal]()
        self._model_checked: set[Goal] = set()
        self._promising_starts: list[State] = []

    def begin(self, guesses: Sequence[ir.Expr]) -> None:
        """Takes the first samples, and as candidates the `guesses`, which must hold in every starting world."""
        self._helpers = [Goal("", "invariant", test) for test in guesses if test not in self._starts.relaxed]
        sizes, states = self._starts.sizes, self._samples.table.states
        limits = range(max(sizes.values(), default=1), 0, -1)
        shapes = [{kind: min(size, most) for kind, size in sizes.items()} for most in limits]
        self._sample(_WALK, [world for each in shapes for world in self._varied(self._starts.draw(each), 6)])
        for _ in range(_FIRST_WALKS):
            known = len(states)
            if self.goals:
                self._sample(_WALK)
            if not known < len(states) < _ENOUGH_STATES:
                break

    def learn(self, sizes: Mapping[str, int]) -> tuple[list[Goal], list[ir.Expr]]:
        """The goals that became inductive in a universe of these sizes, and the helpers that they need."""
        if self._supports:
            self._helpers = [each for each in self._helpers if each in self._needed() or each not in self._clauses]
        earlier, self._supports = self._supports, {}
        # Whatever was finished before the search ended still stands.
        with metered_solver(self._context, self._budget) as z3, suppress(*INCONCLUSIVE):
            induction = FiniteInduction(self._context, z3, sizes, self._part, self._facts)
            while pending := [each for each in self._needed() if each not in self._supports]:
                self._examine(induction, pending[0], earlier.pop(pending[0], None))
            if self.counterexamples > self._pruned_at:
                self._prune(induction)
        self.goals = [goal for goal in self.goals if all(each in self._supports for each in self._needed([goal]))]
        return self.goals, [each.test for each in self._helpers if each in self._needed()]

    @cached_property
    def _separator(self) -> Separator:
        game, program, table = self._context.game, self._context.program, self._samples.table
        exposed = [self._part.exposures[goal].rule for goal in self.goals if goal in self._part.exposures]
        rules = [*self._part.rules, *(rule for rule in exposed if rule not in self._part.rules)]
        tests = [goal.test for goal in self.goals]
        vocabulary = Vocabulary(game, program, self._part.places, tests, rules, table, self._budget)
        return Separator(program, self._tables, vocabulary, self._budget)

    @cached_property
    def _refuter(self) -> BoundedRefuter:
        z3 = self._solvers.enter_context(metered_solver(self._context, self._budget))
        return BoundedRefuter(self._context, z3, self._starts, self._part.rules, self._scheduling_facts)

    def close(self) -> None:
        self._solvers.close()

    def _needed(self, goals: Sequence[Goal] | None = None) -> list[Goal]:
        """Some goals, or all, and whatever they rely on."""
        needed = list(self.goals if goals is None else goals)
        for goal in needed:
            needed += [each for each in self._supports.get(goal, ()) if each not in needed]
        return needed

    def _candidates(self) -> list[Goal]:
        return [each for each in (*self.goals, *self._helpers) if each.form == "invariant"]

    def _examine(
        self,
        induction: FiniteInduction,
        goal: Goal,
        likely: Sequence[Goal] | None,
    ) -> None:
        """Finds the support of a goal or helper, or else a new candidate helper for it, or else gives it up."""
        given = self._candidates()
        support = None if likely is None else induction.support(goal, [each for each in given if each in likely])
        if support is not None or (support := induction.support(goal, given)) is not None:
            self._supports[goal] = support
            return
        self._failures[goal] += 1
        if goal in self._helpers and self.counterexamples >= _BATCHES_AT[0]:
            if self._failures[goal] % 2 and self._do_without(induction, goal, given):
                self._helpers.remove(goal)
                return self._forget_supports()
            if goal not in self._model_checked and self._tables[1:]:
                self._model_checked.add(goal)
                if trace := self._refuter.trace(goal.test):
                    self._promising_starts.append(trace[0])
                    return self._sample(_WALK // 4, trace)
        cti = induction.counterexample(goal, given)
        self.counterexamples += 1
        if self.counterexamples in _BATCHES_AT and self._simulate_in_parallel(cti) and not self._stands(goal):
            return
        if goal in self._helpers and not self._tables[1:] and not self._survives(goal, cti, _WALK // 2):
            return
        clause = self._separator.separate(cti.before, cti.lifted, lambda: self._survives(goal, cti, 3 * _WALK))
        if clause is not None:
            self._propose(clause)
        elif goal in self._helpers:
            self._helpers.remove(goal)
            self._sample(_WALK, [*cti.before, cti.after])
        elif goal in self.goals:
            self.goals.remove(goal)
            self.abandoned.add(goal)
            self._forget_supports()

    def _survives(self, goal: Goal, cti: Counterexample, attempts: int) -> bool:
        """Whether a goal or helper still stands after more play, much of it in worlds like that of its CTI."""
        if self._simulate_in_parallel(cti):
            return self._stands(goal)
        if self._starts.sizes:
            start = self._starts.resembling(cti.before[0], self._random.choice((0, 0, 1)))
            self._sample(attempts, self._varied(start, 1))
        if self._stands(goal):
            self._sample(attempts)
        return self._stands(goal)

    def _stands(self, goal: Goal) -> bool:
        return goal in self.goals or goal in self._helpers

    @cached_property
    def _simulator(self) -> ParallelSimulator | None:
        try:
            return ParallelSimulator(self._context, self._part, self._scheduling_facts, self._starts, self._budget)
        except NotFinite:
            return None

    def _simulate_in_parallel(self, cti: Counterexample) -> bool:
        """Adds a large batch of samples, if the search has proved hard and the slice has finitely many states."""
        if self.counterexamples < _BATCHES_AT[0] or len(self._tables) > _MOST_BATCHES or not self._simulator:
            return False
        starts = [self._starts.resembling(cti.before[0], more) for more in (0, 1)]
        starts += self._promising_starts[-_STARTS_PER_BATCH:]
        for _ in range(_STARTS_PER_BATCH):
            sizes = self._starts.sizes.items()
            starts.append(self._starts.draw({kind: self._random.choice((2, 3, size, size)) for kind, size in sizes}))
        self._tables.insert(-1, self._simulator.run(starts))
        self._drop_refuted()
        return True

    def _propose(self, clause: Clause) -> None:
        """Makes a clause a candidate, unless a starting world refutes it."""
        helper = Goal("", "invariant", as_expression(self._context.game, clause))
        if (start := self._starts.violating(helper.test)) is None:
            self._helpers.append(helper)
            self._clauses[helper] = clause
        else:
            self._sample(_WALK, self._varied(start, 3))

    def _varied(self, start: State, count: int) -> list[State]:
        """A starting world, and `count` others that are made from it by random changes."""
        worlds = [start]
        for _ in range(count):
            worlds.append(
                self._samples.mutations(self._random.choice(worlds), self._starts.conditions, self._starts.free)
            )
        return worlds

    def _sample(self, attempts: int, starts: Sequence[State] = ()) -> None:
        """Takes more samples, and drops the goals and helpers that they refute."""
        self._samples.walk(attempts, starts)
        self._drop_refuted()

    def _drop_refuted(self) -> None:
        def refuted(goal: Goal) -> bool:
            if goal in self._clauses:
                return not self._separator.holds(self._clauses[goal])
            if goal.form == "invariant":
                return not all(table.always(goal.test) for table in self._tables)
            return self._samples.refutes(goal)

        self._helpers = [helper for helper in self._helpers if not refuted(helper)]
        self.abandoned.update(filter(refuted, self.goals))
        self.goals = [goal for goal in self.goals if goal not in self.abandoned]
        self._forget_supports()

    def _forget_supports(self) -> None:
        standing = {*self.goals, *self._helpers}
        self._supports = {each: used for each, used in self._supports.items() if standing.issuperset([each, *used])}

    def _prune(self, induction: FiniteInduction) -> None:
        """Leaves out each helper without which the rest are still inductive, the longest first."""
        self._pruned_at = self.counterexamples
        for helper in sorted(self._helpers[::-1], key=lambda each: -len(self._clauses.get(each, ()))):
            if helper in (needed := self._needed()):
                self._do_without(induction, helper, needed)

    def _do_without(self, induction: FiniteInduction, helper: Goal, candidates: Sequence[Goal]) -> bool:
        """Gives whatever relies on a helper a support among the other candidates, if all of them have one."""
        given = [each for each in candidates if each is not helper and each.form == "invariant"]
        supports: dict[Goal, list[Goal]] = {}
        for goal in (each for each in self._needed() if each is not helper and helper in self._supports.get(each, ())):
            if (support := induction.support(goal, given)) is None:
                return False
            supports[goal] = support
        self._supports |= supports
        return True
