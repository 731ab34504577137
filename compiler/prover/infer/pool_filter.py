"""The Houdini algorithm in one finite universe: it keeps those clauses of a pool that are inductive together.

Samples of a real game are too few to refute every coincidence. What survives here owes nothing to chance.
"""

from collections.abc import Mapping, Sequence
from itertools import product

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.decode_model import Model
from lorelaw.compiler.prover.infer.clause_pool import Candidate, ClausePool
from lorelaw.compiler.prover.infer.clauses import variables_of
from lorelaw.compiler.prover.infer.finite_induction import is_scheduled
from lorelaw.compiler.prover.infer.metered_solver import MeteredSolver
from lorelaw.compiler.prover.infer.slicing import Slice
from lorelaw.compiler.prover.infer.templates import placeholder
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic.evaluate import Evaluator
from lorelaw.compiler.prover.symbolic.execute import Run
from lorelaw.compiler.prover.symbolic.state import State
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir

_EFFORT = 400_000
"""A query that stays undecided drops nothing."""


class _Terms:
    """The clauses of a pool in one symbolic state."""

    def __init__(self, universe: Universe, state: State, pool: ClausePool) -> None:
        self.state = state
        self._universe, self._pool = universe, pool
        self._evaluator = Evaluator(universe, state)
        self._clauses: dict[Candidate, Term] = {}
        self._literals: dict[tuple[int, tuple[Term, ...]], Term] = {}

    def holds(self, candidate: Candidate) -> Term:
        if candidate not in self._clauses:
            variables, cases = variables_of(self._pool.clause(candidate)), []
            kinds = [sort.name for sort, _ in variables if isinstance(sort, ir.KindType)]
            for entities in product(*(self._universe.kinds[kind].values for kind in kinds)):
                assigned = dict(zip(variables, entities, strict=True))
                absent = (t.negate(self.state.exists(*each)) for each in zip(kinds, entities, strict=True))
                arguments = (tuple(assigned[it] for it in self._pool.literals[index].variables) for index in candidate)
                cases.append(t.either(*absent, *map(self._literal, candidate, arguments)))
            self._clauses[candidate] = t.all_of(cases)
        return self._clauses[candidate]

    def _literal(self, index: int, entities: tuple[Term, ...]) -> Term:
        if (index, entities) not in self._literals:
            atom, _, positive = self._pool.literals[index]
            term = self._evaluator.term(atom.expr, {placeholder(n).name: each for n, each in enumerate(entities)})
            self._literals[index, entities] = term if positive else t.negate(term)
        return self._literals[index, entities]


class PoolFilter:
    """Steps start from states that meet `facts` and the slice's own invariants."""

    def __init__(
        self, context: CheckContext, z3: MeteredSolver, sizes: Mapping[str, int], part: Slice, pool: ClausePool
    ) -> None:
        self._context, self._z3, self._part, self._pool = context, z3, part, pool
        self._universe = Universe(context.game, sizes)
        self._before = _Terms(self._universe, self._universe.unknown_state(), pool)

    def run(self, start_conditions: Sequence[ir.Expr], facts: Sequence[Goal]) -> None:
        game, universe, state = self._context.game, self._universe, self._before.state
        now = Evaluator(universe, state)
        given = (each.test for each in (*facts, *self._part.goals) if each.form == "invariant")
        self._z3.add(universe.well_formed(state), *map(now.term, given))
        starts = t.all_of(map(now.term, start_conditions))
        runs = [Run(universe, rule, state) for rule in self._part.rules]
        steps = [(t.both(is_scheduled(it, facts), it.happens), _Terms(universe, it.after, self._pool)) for it in runs]
        known = -1
        while known < (known := len(self._pool.refuting.states)):
            while self._refuted([starts], self._before, list(self._pool.candidates)):
                pass
            for run, (happens, after) in zip(runs, steps, strict=True):
                written = game.writes(run.rule)
                creates = not written.isdisjoint(game.kinds)
                while self._refuted(
                    [happens, *map(self._before.holds, self._pool.candidates)],
                    after,
                    [it for it in self._pool.candidates if creates or not written.isdisjoint(self._pool.slots(it))],
                ):
                    pass

    def _refuted(self, assuming: Sequence[Term], after: _Terms, at_risk: Sequence[Candidate]) -> bool:
        """Looks for a state `after` in which some of the candidates are false, and drops those."""
        broken = t.negate(t.all_of(map(after.holds, at_risk)))
        if broken is t.FALSE or self._z3.check([broken, *assuming], _EFFORT) != "sat":
            return False
        model = Model(self._universe, self._z3.solver)
        return self._pool.refute(self._z3.state(model, self._context.program, after.state))
