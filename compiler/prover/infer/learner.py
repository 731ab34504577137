"""Counterexample-guided inference of an inductive invariant, in finite universes.

z3 gives a counterexample to induction (CTI): a state from which a step breaks a goal or a candidate helper. The
shortest clause that excludes the CTI and holds in every sampled state becomes a candidate too. A candidate is dropped
when a sample refutes it. If no clause excludes its CTI, the CTI is taken to be reachable and joins the samples.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import is_costly
from lorelaw.compiler.prover.dependencies import conjuncts
from lorelaw.compiler.prover.infer.atoms import Vocabulary
from lorelaw.compiler.prover.infer.budget import Budget, OutOfBudget
from lorelaw.compiler.prover.infer.circuits import NotFinite
from lorelaw.compiler.prover.infer.clause_pool import ClausePool
from lorelaw.compiler.prover.infer.clause_text import as_expression
from lorelaw.compiler.prover.infer.clauses import Clause
from lorelaw.compiler.prover.infer.finite_induction import Counterexample, FiniteInduction
from lorelaw.compiler.prover.infer.metered_solver import Undecided, metered_solver
from lorelaw.compiler.prover.infer.pool_filter import PoolFilter
from lorelaw.compiler.prover.infer.pool_literals import pool_literals
from lorelaw.compiler.prover.infer.reachable_states import ReachableStates
from lorelaw.compiler.prover.infer.separation import Separator
from lorelaw.compiler.prover.infer.slicing import Slice
from lorelaw.compiler.prover.infer.state_table import StateTable
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.smt.solver import NoModel
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError

INCONCLUSIVE = (OutOfBudget, Undecided, NotFinite, NoModel, LorelawError)
"""What ends a search early. The runtime refuses to evaluate in a state of z3's whose numbers are too large."""

_HARD = 10
"""After this many CTIs, the costlier ways to refute a candidate are worth setting up."""
_BATCHES_AT = (_HARD, 3 * _HARD, 6 * _HARD)


class Learner:
    """Looks for helpers that make the goals of a slice inductive, given `facts`.

    The first candidates are the `guesses`, which must hold in every starting world.
    """

    def __init__(
        self,
        context: CheckContext,
        part: Slice,
        facts: Sequence[Goal],
        guesses: Sequence[ir.Expr],
        reachable: ReachableStates,
        budget: Budget,
    ) -> None:
        relaxed = reachable.starts.relaxed
        self._context = context
        self._part = part
        self._reachable = reachable
        self._budget = budget
        self._facts = [
            Goal("", fact.form, test)
            for fact in facts
            for test in (conjuncts(fact.test) if fact.form == "invariant" else [fact.test])
            if test not in relaxed and (fact.form != "invariant" or context.game.reads(test) & part.places)
        ]
        self.goals = list(part.goals)
        """The goals that are still being worked on."""
        self.abandoned: set[Goal] = set()
        """The goals that were found false or beyond the vocabulary, unlike those that ran out of budget."""
        self.counterexamples = 0
        self._helpers = [Goal("", "invariant", test) for test in guesses if test not in relaxed]
        self._clauses: dict[Goal, Clause] = {}
        self._proposed: set[Clause] = set()
        self._supports: dict[Goal, list[Goal]] = {}
        """For each goal or helper that every step keeps, the others that it is inductive relative to."""
        self._failures = Counter[Goal]()
        self._work = Counter[Goal]()
        self._model_checked: set[Goal] = set()
        self._pruned_at = -1
        self._drop_refuted()

    def learn(self, sizes: Mapping[str, int]) -> tuple[list[Goal], list[ir.Expr]]:
        """The goals that became inductive in a universe of these sizes, and the helpers that they need.

        A later call goes on from those goals and helpers.
        """
        if self._supports:
            needed = self._needed()
            self._helpers = [each for each in self._helpers if each in needed or each not in self._clauses]
        earlier, self._supports = self._supports, {}
        reserve_from = self._budget.limit - (self._budget.limit - self._budget.spent) // 3
        # Whatever was finished before the search ended still stands.
        with metered_solver(self._context, self._budget) as z3, suppress(*INCONCLUSIVE):
            induction = FiniteInduction(self._context, z3, sizes, self._part, self._facts)
            while unfinished := [goal for goal in self.goals if self._pending(goal)]:
                # The goal that has had the least work goes next, so that a hopeless one cannot starve the others.
                goal, spent = min(unfinished, key=self._work.__getitem__), self._budget.spent
                pending = self._pending(goal)[0]
                self._examine(induction, pending, earlier.pop(pending, None))
                self._work[goal] += self._budget.spent - spent
                # Goals that are nearly done must keep enough for the larger universes.
                if len(unfinished) < len(self.goals) and self._budget.spent > reserve_from:
                    self._drop(max(unfinished, key=self._work.__getitem__))
            if self.counterexamples > self._pruned_at:
                self._prune(induction)
        self.goals = [goal for goal in self.goals if not self._pending(goal)]
        return list(self.goals), [each.test for each in self._helpers if each in self._needed()]

    @cached_property
    def _separator(self) -> Separator:
        sparse = is_costly(self._context.game)
        return Separator(self._context.program, self._reachable.tables, self._vocabulary, self._budget, sparse=sparse)

    @cached_property
    def _pool(self) -> ClausePool:
        """The short clauses that are inductive together in the first universe."""
        context, starts = self._context, self._reachable.starts
        samples, refuting = self._reachable.samples.table, StateTable(context.program, self._budget)
        literals = pool_literals(context.game, self._part.places, self._vocabulary, samples)
        pool = ClausePool(literals, samples, refuting, self._budget)
        with metered_solver(context, self._budget) as z3:
            PoolFilter(context, z3, starts.universes()[0], self._part, pool).run(starts.conditions, self._facts)
        return pool

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        game, program, table = self._context.game, self._context.program, self._reachable.samples.table
        exposed = [self._part.exposures[goal].rule for goal in self.goals if goal in self._part.exposures]
        rules = [*self._part.rules, *(rule for rule in exposed if rule not in self._part.rules)]
        tests = [goal.test for goal in self.goals]
        return Vocabulary(game, program, self._part.places, tests, rules, table, self._budget)

    def _needed(self, goals: Sequence[Goal] | None = None) -> list[Goal]:
        """Some goals, or all, and whatever they rely on."""
        needed = list(self.goals if goals is None else goals)
        for goal in needed:
            needed += [each for each in self._supports.get(goal, ()) if each not in needed]
        return needed

    def _pending(self, goal: Goal) -> list[Goal]:
        """Those of a goal and whatever it relies on that have no support yet."""
        return [each for each in self._needed([goal]) if each not in self._supports]

    def _examine(self, induction: FiniteInduction, goal: Goal, likely: Sequence[Goal] | None) -> None:
        """Finds the support of a goal or helper, which is `likely` to be as before, or else acts on its CTI."""
        given = [each for each in (*self.goals, *self._helpers) if each.form == "invariant"]
        support = None if likely is None else induction.support(goal, [each for each in given if each in likely])
        if support is not None or (support := induction.support(goal, given)) is not None:
            self._supports[goal] = support
        elif not (goal in self._helpers and self.counterexamples >= _HARD and self._discard(induction, goal, given)):
            self.counterexamples += 1
            self._block(goal, induction.counterexample(goal, given))
            if self.counterexamples >= _HARD and self._reachable.keep_pace():
                self._drop_refuted()

    def _discard(self, induction: FiniteInduction, helper: Goal, given: Sequence[Goal]) -> bool:
        """Drops a helper that is not inductive, if it is not needed after all or a short trace refutes it."""
        self._failures[helper] += 1
        if self._failures[helper] % 2 and self._do_without(induction, helper, given):
            self._drop(helper)
        elif self._reachable.has_batches and helper not in self._model_checked:
            self._model_checked.add(helper)
            if self._reachable.add_violating_trace(helper.test):
                self._drop_refuted()
        return helper not in self._helpers

    def _block(self, goal: Goal, cti: Counterexample) -> None:
        """Excludes a CTI by a new candidate, unless more samples refute the goal or helper first."""
        reachable = self._reachable

        def survives(rounds: int, in_parallel: bool) -> bool:
            if not (in_parallel and reachable.add_batch(cti.before[0])) and rounds:
                reachable.play_near(cti.before[0], rounds)
            self._drop_refuted()
            return goal in self.goals or goal in self._helpers

        if is_costly(self._context.game):
            is_declared = bool(goal.id) and goal.form == "invariant"
            extension = self._separator.extending(goal.test, cti.before[0]) if is_declared else None
            likely = [extension] if extension else self._separator.from_pool(self._pool, cti.before)
            if likely := [each for each in dict.fromkeys(likely) if each not in self._proposed]:
                for each in likely:
                    self._propose(each)
                return
        rounds = int(goal in self._helpers and not reachable.has_batches)
        due = self.counterexamples in _BATCHES_AT
        if (rounds or due) and not survives(rounds, due):
            return
        clause = None
        if not all(map(reachable.starts.allows, cti.before)):
            clause = self._separator.separate(
                cti.before, cti.lifted, lambda: survives(6, self.counterexamples >= _HARD)
            )
        if clause is not None:
            self._propose(clause)
        elif goal in self._helpers:
            self._drop(goal)
            reachable.admit([*cti.before, cti.after])
            self._drop_refuted()
        else:
            self._drop(goal)

    def _propose(self, clause: Clause) -> None:
        """Makes a clause a candidate, unless a starting world refutes it."""
        self._proposed.add(clause)
        helper = Goal("", "invariant", as_expression(self._context.game, clause))
        if self._reachable.add_violating_start(helper.test):
            self._drop_refuted()
        else:
            self._helpers.append(helper)
            self._clauses[helper] = clause

    def _drop_refuted(self) -> None:
        for each in (*self.goals, *self._helpers):
            clause = self._clauses.get(each)
            if self._reachable.refutes(each) if clause is None else not self._separator.holds(clause):
                self._drop(each)

    def _drop(self, goal: Goal) -> None:
        """Gives up a goal or helper, and each support that it is part of."""
        if goal in self.goals:
            self.goals.remove(goal)
            self.abandoned.add(goal)
        elif goal in self._helpers:
            self._helpers.remove(goal)
        self._supports = {each: used for each, used in self._supports.items() if goal not in (each, *used)}

    def _prune(self, induction: FiniteInduction) -> None:
        """Leaves out each helper without which the rest are still inductive: the longest first, then the latest."""
        self._pruned_at = self.counterexamples
        for helper in sorted(self._helpers, key=lambda each: len(self._clauses.get(each, ())))[::-1]:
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
