"""Relative induction in one finite universe: whether any step breaks a goal, from a state that meets some others.

The answer is a small counterexample to induction (CTI), or else an unsatisfiable core of those others.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import is_costly
from lorelaw.compiler.prover.counterexamples.decode_model import Model, absences, rows
from lorelaw.compiler.prover.infer.metered_solver import MeteredSolver
from lorelaw.compiler.prover.infer.separation import Lifted
from lorelaw.compiler.prover.infer.slicing import Slice
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.proofs.scheduling import scheduling
from lorelaw.compiler.prover.proofs.secrecy import SelfComposition
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.evaluate import Evaluator
from lorelaw.compiler.prover.symbolic.execute import Run
from lorelaw.compiler.prover.symbolic.state import State as SymbolicState
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, kinds_of
from lorelaw.runtime.state import State, Write

_BRIEF = 500_000


class Counterexample(NamedTuple):
    """`before` has the state from which a step breaks a goal or, for a leak, the two states that look alike."""

    before: tuple[State, ...]
    after: State
    lifted: Lifted | None


class _Violation(NamedTuple):
    """That one of some steps, each with its condition, breaks a goal. They start from the states `before`."""

    term: Term
    steps: Sequence[tuple[Term, Run]]
    before: Sequence[SymbolicState]


class FiniteInduction:
    """Assumes the invariants among `facts`, and what the proofs assume about the order of steps."""

    def __init__(
        self, context: CheckContext, z3: MeteredSolver, sizes: Mapping[str, int], part: Slice, facts: Sequence[Goal]
    ) -> None:
        self._context = context
        self._z3 = z3
        self._part = part
        self._facts = facts
        self._universe = universe = Universe(context.game, sizes)
        self._state = universe.unknown_state()
        self._runs: dict[int, tuple[Term, Run]] = {}
        self._violations: dict[Goal, _Violation] = {}
        self._assumptions: dict[tuple[Goal, SymbolicState], Term] = {}
        self._equalities: dict[tuple[Term, int], Term] = {}
        self._negations: dict[Term, Term] = {}
        self._costly = is_costly(context.game)
        self._last_broken: dict[Goal, tuple[Term, Run]] = {}
        choices = (node for node in descend(part.rules) if isinstance(node, ir.First | ir.ForInOrder))
        ordered = {kind for each in choices for kind in kinds_of(each.binders)}
        self._symmetric = [sort for kind, sort in universe.kinds.items() if kind not in ordered]
        self._absences = absences(universe, self._state)
        self._defaults = [
            t.implies(universe.row_exists(self._state, slot, keys), v.same(self._state.read(slot.name, keys), default))
            for slot in context.game.rules.slots
            if slot.name in part.places and slot.default and (default := universe.literal(slot.default))
            for keys in rows(universe, slot)
        ]
        self._invariants = [fact for fact in facts if fact.form == "invariant"]
        z3.add(universe.well_formed(self._state), *(self._holds(fact, self._state) for fact in self._invariants))

    def support(self, goal: Goal, given: Sequence[Goal]) -> list[Goal] | None:
        """Some of the `given` invariants from which no step breaks the goal, or None if all of them are not enough."""
        violation = self._violation(goal)
        if self._costly:
            return self._support_by_rule(goal, violation, given)
        return None if self._z3.satisfiable(self._query(violation, given)) else self._core(violation, given)

    def _support_by_rule(self, goal: Goal, violation: _Violation, given: Sequence[Goal]) -> list[Goal] | None:
        """Where steps are costly, z3 finds a CTI quickly but may take long to show that there is none.

        So each rule gets a brief query, and one that stays undecided is left to the proof for all sizes.
        """
        game, found = self._context.game, set[Goal]()
        steps = sorted(violation.steps, key=lambda step: step is not self._last_broken.get(goal))
        for step in steps:
            answer = self._z3.check(self._query(violation._replace(term=step[0]), given), _BRIEF)
            if answer == "sat":
                self._last_broken[goal] = step
                return None
            if answer == "unsat":
                found.update(self._core(violation, given))
            else:
                places = game.reads(step[1].rule).difference(game.kinds)
                found.update(it for it in given if not it.id and not places.isdisjoint(game.reads(it.test)))
        return [each for each in given if each in found]

    def _core(self, violation: _Violation, given: Sequence[Goal]) -> list[Goal]:
        core = set(self._z3.core())
        return [each for each in given if any(self._holds(each, state) in core for state in violation.before)]

    def counterexample(self, goal: Goal, given: Sequence[Goal]) -> Counterexample:
        """For a goal without support: a CTI with few entities, and few values that differ from their defaults."""
        violation, z3, program = self._violation(goal), self._z3, self._context.program
        if step := self._last_broken.get(goal):
            violation = violation._replace(term=step[0], steps=[step])
        query, effort = self._query(violation, given), _BRIEF // 4 if self._costly else 0
        z3.prefer([*query, *z3.prefer(query, self._absences, effort)], self._defaults, effort)
        model = Model(self._universe, z3.solver)
        model.fetch(term for term, _ in violation.steps)
        broken, run = next(step for step in violation.steps if model.holds(step[0]))
        before = tuple(z3.state(model, program, each) for each in violation.before)
        after = z3.state(model, program, run.after, self._part.places)
        return Counterexample(before, after, None if before[1:] else self._lifted(model, broken, before[0]))

    def _lifted(self, model: Model, broken: Term, state: State) -> Lifted | None:
        """Lifting, as in IC3: an unsatisfiable core tells which values of the model force the violation."""
        unknowns = [each for each in t.subterms([broken], set()) if each.op == "apply" and not each.args]
        model.fetch(unknowns)
        fixed = {self._has_value(each, model.number(each)): each for each in unknowns}
        if self._z3.check([self._negations.setdefault(broken, t.negate(broken)), *fixed]) != "unsat":
            return None
        relevant = {fixed.get(each) for each in self._z3.core()}
        slots, inverted = set[str](), list[Write]()
        for slot in (slot for slot in self._context.game.rules.slots if slot.name in self._part.places):
            for keys in rows(self._universe, slot):
                if not relevant.isdisjoint(t.subterms(v.parts(self._state.read(slot.name, keys)), set())):
                    slots.add(slot.name)
                elif slot.type == ir.BOOL:
                    row = model.keys(slot.keys, keys)
                    inverted.append((slot.name, row, not state.get(slot.name, row)))
        return Lifted(frozenset(slots), state.apply(inverted))

    def _has_value(self, unknown: Term, number: int) -> Term:
        if (unknown, number) not in self._equalities:
            value = unknown.sort.values[number] if unknown.sort.values else t.integer(number)
            self._equalities[unknown, number] = t.equal(unknown, value)
        return self._equalities[unknown, number]

    def _query(self, violation: _Violation, given: Iterable[Goal]) -> list[Term]:
        return [violation.term, *(self._holds(each, state) for each, state in product(given, violation.before))]

    def _holds(self, invariant: Goal, state: SymbolicState) -> Term:
        if (invariant, state) not in self._assumptions:
            self._assumptions[invariant, state] = Evaluator(self._universe, state).term(invariant.test)
        return self._assumptions[invariant, state]

    def _violation(self, goal: Goal) -> _Violation:
        if goal not in self._violations:
            self._violations[goal] = self._leak(goal) if goal in self._part.exposures else self._breaking_step(goal)
        return self._violations[goal]

    def _breaking_step(self, goal: Goal) -> _Violation:
        game = self._context.game
        bound = (rule for rule in (game.steps if goal.form == "step" else self._part.rules) if goal.binds(game, rule))
        suspects = (self._part.failed.get(goal) if self._costly and goal.id else None) or bound
        risky = (self._run(rule) for rule in suspects if goal.form != "invariant" or goal.touched_by(game, rule))
        steps = [(t.both(scheduled, self._violated(goal, run)), run) for scheduled, run in risky]
        return _Violation(t.any_of(term for term, _ in steps), steps, [self._state])

    def _violated(self, goal: Goal, run: Run) -> Term:
        """With symmetry breaking: the entities at which the goal fails, then the arguments, are the first of a kind."""
        test, witnesses = goal.test, dict[str, Term]()
        if goal.form == "invariant" and isinstance(test, ir.Quant) and test.op in ("all", "no"):
            after, conditions = Evaluator(self._universe, run.after), [run.happens]
            for each in test.binders:
                sort = self._universe.sort(each.type)
                is_first = sort in self._symmetric and all(it.sort is not sort for it in witnesses.values())
                witnesses[each.name] = sort.values[0] if is_first else t.unknown(sort)
                conditions.append(after.ranges_over(each, witnesses[each.name], witnesses))
            body = test.body if test.op == "all" else ir.Not(test.body)
            violated = t.both(
                *conditions, after.term(test.where or ir.TRUE, witnesses), after.refutation(body, witnesses)
            )
        else:
            violated = goal.violated(run)
        named = [
            it for it in (*witnesses.values(), run.inputs.actor, *run.inputs.args.values()) if isinstance(it, Term)
        ]
        return t.both(violated, *(t.in_order([it for it in named if it.sort is sort]) for sort in self._symmetric))

    def _leak(self, goal: Goal) -> _Violation:
        exposure = self._part.exposures[goal]
        composition = SelfComposition(self._universe, exposure, self._state)
        terms = composition.problem().terms(exposure.cases, self._part.places, self._invariants)
        leak = t.all_of(terms)
        return _Violation(leak, [(leak, composition.runs[0])], [run.before for run in composition.runs])

    def _run(self, rule: ir.Rule) -> tuple[Term, Run]:
        """A step of a rule, and the condition that the order of steps lets it happen."""
        if id(rule) not in self._runs:
            run = Run(self._universe, rule, self._state)
            self._runs[id(rule)] = is_scheduled(run, self._facts), run
        return self._runs[id(rule)]


def is_scheduled(run: Run, facts: Sequence[Goal]) -> Term:
    """What the proofs assume about the order of steps, for one step."""
    before, assumed = Evaluator(run.universe, run.before), scheduling(run.universe.game, run.rule, facts)
    return t.all_of(before.term(each.test, run.inputs.args) for each in assumed)
