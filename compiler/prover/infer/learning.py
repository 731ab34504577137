"""Finding helper invariants in one small universe.

z3 gives a state from which a step breaks what is believed so far. The shortest clause that excludes that state, and
that every sampled state meets, is believed too, until it is itself seen to fail. All of this only suggests: what it
finds must then be proved for every size.
"""

from collections.abc import Mapping, Sequence
from itertools import product

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bmc import may_start
from lorelaw.compiler.prover.counterexamples.bounds import is_affordable
from lorelaw.compiler.prover.counterexamples.decode_model import Model, absences, blank_rows
from lorelaw.compiler.prover.counterexamples.start_worlds import invent_start
from lorelaw.compiler.prover.infer.atoms import Vocabulary
from lorelaw.compiler.prover.infer.clause_text import sentence
from lorelaw.compiler.prover.infer.clauses import Clause, Teacher
from lorelaw.compiler.prover.infer.samples import Samples
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.proofs.secrecy import Exposure, SelfComposition
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.solver import NoModel, Solver
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic.evaluate import Evaluator
from lorelaw.compiler.prover.symbolic.execute import Run
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.runtime.state import State

_EFFORT = 3_000_000
_MOST_ROUNDS = 250
_MORE = 2
_MANY_KINDS = 3
_FIRST_WALKS = 16
_ENOUGH_STATES = 600
_WALK = 250
_LONG_WALK = 1200
_ROUNDS_BETWEEN_WALKS = 12


class _Stuck(Exception):
    """The solver gave no answer."""


class Learner:
    """Looks for helpers about `places` that make `goals` inductive, given `facts`."""

    def __init__(
        self,
        context: CheckContext,
        z3: Solver,
        sizes: Mapping[str, int],
        places: frozenset[str],
        goals: Sequence[Goal],
        facts: Sequence[Goal],
        exposure: Exposure | None = None,
    ) -> None:
        game = context.game
        self._context = context
        self._z3 = z3
        self._sizes = sizes
        more = _MORE if len(places.intersection(sizes)) < _MANY_KINDS else 0
        self._roomy = {kind: size + more for kind, size in sizes.items()}
        """Samples may be larger than the universe, so that what is an accident of its size is seen to fail."""
        self._places = places
        self._goals = list(goals)
        self._helpers: list[Goal] = []
        self._clauses: dict[Goal, Clause] = {}
        self._supports: dict[Goal, list[Goal]] = {}
        """For each belief that every step keeps, the others that this relies on."""
        named = {name for goal in goals for name in goal.on}
        self._rules = [rule for rule in game.steps if game.writes(rule) & places or rule.name in named]
        self._samples = Samples(game, context.program, places, self._rules, self._roomy)
        self._universe = Universe(game, sizes)
        self._state = self._universe.unknown_state()
        self._before = Evaluator(self._universe, self._state)
        self._runs = [
            Run(self._universe, rule, self._state)
            for rule in game.steps
            if rule in self._rules or any(g.form == "step" for g in goals)
        ]
        self._holds: dict[Goal, Term] = {}
        self._breaks: dict[Goal, list[tuple[Term, Run]]] = {}
        self._pair: list[Run] = []
        self._secret = goals[0] if exposure else None
        if exposure:
            composition = SelfComposition(self._universe, exposure, self._state)
            leak = t.all_of(composition.problem().terms(exposure.cases, places, facts))
            self._pair = list(composition.runs)
            self._breaks[goals[0]] = [(leak, self._pair[0])]
        self._starting = may_start(self._universe, self._state)
        self._wishes = [
            *absences(self._universe, self._state),
            *blank_rows(self._universe, self._state, sorted(places)),
        ]
        for run, sort in product(self._runs, self._universe.kinds.values()):
            given = [run.inputs.actor, *run.inputs.args.values()]
            z3.add(t.in_order([each for each in given if isinstance(each, Term) and each.sort is sort]))
        z3.add(self._universe.well_formed(self._state), *(self._before.term(fact.test) for fact in facts))

    def learn(self, known: Sequence[ir.Expr]) -> tuple[list[Goal], list[ir.Expr]]:
        """The goals that became inductive here, and the helpers that they need. `known` are earlier guesses."""
        game, program = self._context.game, self._context.program
        self._sample()
        if not self._goals:
            return [], []
        size = max(self._sizes.values(), default=1)
        vocabulary = Vocabulary(game, program, self._places, [goal.test for goal in self._goals], self._rules)
        teacher = Teacher(program, vocabulary.tiers(self._samples.states, size), size, self._samples.states)
        try:
            for guess in (Goal("", "invariant", test) for test in known):
                if not self._samples.refutes(guess):
                    self._believe(guess, teacher)
            for done in range(_MOST_ROUNDS):
                self._context.progress("inferring helper invariants", done, _MOST_ROUNDS)
                if done and not done % _ROUNDS_BETWEEN_WALKS:
                    # The longer this takes, the likelier it is that too few samples are misleading it.
                    self._admit([], teacher)
                doubtful = [each for each in self._needed() if each not in self._supports]
                if not doubtful:
                    self._prune()
                    break
                if teacher.is_tired:
                    break
                self._examine(doubtful[0], teacher)
        except (_Stuck, NoModel):
            pass  # Whatever was finished before then still stands.
        finished = [goal for goal in self._goals if all(each in self._supports for each in self._needed([goal]))]
        return finished, [each.test for each in self._helpers if each in self._needed(finished)]

    def _sample(self) -> None:
        starts: list[State] = []
        for most in range(max(self._roomy.values(), default=1), 0, -1):
            sizes = {kind: min(size, most) for kind, size in self._roomy.items()}
            if is_affordable(self._context.game, sizes) and (start := invent_start(self._context, sizes, full=True)):
                starts += self._samples.vary(start, 8)
        self._samples.walk(_WALK, starts)
        for done in range(_FIRST_WALKS):
            self._context.progress("sampling play", done, _FIRST_WALKS)
            known = len(self._samples.states)
            self._samples.walk(_WALK)
            self._goals = [goal for goal in self._goals if goal is self._secret or not self._samples.refutes(goal)]
            if not (self._goals and known < len(self._samples.states) < _ENOUGH_STATES):
                break

    def _needed(self, goals: Sequence[Goal] | None = None) -> list[Goal]:
        """Some goals, or all, and whatever they rely on."""
        needed = list(self._goals if goals is None else goals)
        for belief in needed:
            needed += [each for each in self._supports.get(belief, ()) if each not in needed]
        return needed

    def _examine(self, belief: Goal, teacher: Teacher) -> None:
        """Shows that a belief is kept, or else finds a helper for it or gives it up."""
        states = self._counterexample(belief, self._beliefs())
        if states is None:
            return
        clause = teacher.separate(states[0])
        if clause is None and belief is self._secret:
            clause = teacher.separate(states[1])
        if clause is None:
            self._give_up(belief, states, teacher)
            return
        helper = Goal("", "invariant", sentence(self._context.game, teacher.atoms, clause))
        self._clauses[helper] = clause
        self._believe(helper, teacher)

    def _beliefs(self) -> list[Goal]:
        return [each for each in (*self._goals, *self._helpers) if each.form == "invariant"]

    def _counterexample(self, belief: Goal, given: Sequence[Goal]) -> tuple[State, State] | None:
        """The states before and after a step that breaks a belief. If there are none, its support is noted."""
        if self._is_kept(belief, given):
            return None
        assumed = [self._broken(belief), *map(self._assumed, given)]
        if self._z3.check_preferring(_EFFORT, assumed, self._wishes) != "sat":
            raise _Stuck
        model, program = Model(self._universe, self._z3), self._context.program
        if belief is self._secret:
            return model.state(program, self._state), model.state(program, self._pair[1].before)
        model.fetch(term for term, _ in self._breaks[belief])
        run = next(run for term, run in self._breaks[belief] if model.holds(term))
        return model.state(program, self._state), model.state(program, run.after, self._places)

    def _is_kept(self, belief: Goal, given: Sequence[Goal]) -> bool:
        answer = self._z3.check(_EFFORT, [self._broken(belief), *map(self._assumed, given)])
        if answer == "unknown":
            raise _Stuck
        if answer == "unsat":
            core = self._z3.core()
            self._supports[belief] = [each for each in given if self._assumed(each) in core]
        return answer == "unsat"

    def _assumed(self, belief: Goal) -> Term:
        if belief not in self._holds:
            others = (Evaluator(self._universe, run.before) for run in self._pair[1:])
            self._holds[belief] = t.all_of(each.term(belief.test) for each in (self._before, *others))
        return self._holds[belief]

    def _broken(self, belief: Goal) -> Term:
        game = self._context.game
        if belief not in self._breaks:
            runs = [run for run in self._runs if belief.binds(game, run.rule)]
            risky = [run for run in runs if belief.form != "invariant" or belief.touched_by(game, run.rule)]
            self._breaks[belief] = [(belief.violated(run), run) for run in risky]
        return t.any_of(term for term, _ in self._breaks[belief])

    def _believe(self, helper: Goal, teacher: Teacher) -> None:
        """Takes on a helper, unless a world that may start contradicts it."""
        assumed = [self._starting, self._before.refutation(helper.test, {})]
        answer = self._z3.check(_EFFORT, assumed)
        if answer == "unsat":
            self._helpers.append(helper)
            return
        if answer == "unknown":
            raise _Stuck
        start = Model(self._universe, self._z3).state(self._context.program, self._state)
        self._admit(self._samples.vary(start, 3), teacher)

    def _give_up(self, belief: Goal, states: Sequence[State], teacher: Teacher) -> None:
        """Nothing tells the first state from reachable ones, so it is taken to be reachable, and so is the second."""
        if belief in self._goals:
            self._goals.remove(belief)
        else:
            self._helpers.remove(belief)
            self._admit(states, teacher)
        self._forget()

    def _admit(self, states: Sequence[State], teacher: Teacher) -> None:
        self._samples.walk(_WALK if states else _LONG_WALK, states)

        def refuted(helper: Goal) -> bool:
            clause = self._clauses.get(helper)
            return self._samples.refutes(helper) if clause is None else teacher.objection(clause) is not None

        self._helpers = [helper for helper in self._helpers if not refuted(helper)]
        self._goals = [goal for goal in self._goals if goal is self._secret or not self._samples.refutes(goal)]
        self._forget()

    def _forget(self) -> None:
        standing = {*self._goals, *self._helpers}
        self._supports = {each: used for each, used in self._supports.items() if standing.issuperset([each, *used])}

    def _prune(self) -> None:
        """Leaves out each helper without which the rest are still kept."""
        for helper in reversed(self._helpers):
            needed, supports = self._needed(), dict(self._supports)
            if helper in needed:
                given = [each for each in needed if each is not helper and each.form == "invariant"]
                reliant = (each for each in needed if each is not helper and helper in supports[each])
                if not all(self._is_kept(each, given) for each in reliant):
                    self._supports = supports
