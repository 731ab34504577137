"""Incremental satisfiability queries about a finite universe, charged to a budget."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import is_costly
from lorelaw.compiler.prover.counterexamples.decode_model import Model
from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.smt.solver import Answer, Solver, solver
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic.state import State as SymbolicState
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State

_EFFORT = 6_000_000
_COSTLY_WAY = {"smt.relevancy": "2"}
"""Keeps the arithmetic of the rules that a query is not about away from the theory solver."""
_CAREFUL_ROUNDS = 12


class Undecided(Exception):
    """z3 gave no answer within its limit."""


class MeteredSolver:
    """Charges for z3's own count of work, and for the size of the terms that were built for it."""

    def __init__(self, z3: Solver, budget: Budget) -> None:
        self.solver = z3
        self._budget = budget
        self._charged = 0

    def add(self, *facts: Term) -> None:
        self.solver.add(*facts)

    def check(self, assuming: Sequence[Term], effort: int = 0) -> Answer:
        answer = self.solver.check(effort or _EFFORT, assuming)
        total = self.solver.spent() // 3 + self.solver.size
        cost, self._charged = total - self._charged, total
        self._budget.spend(300 + 3 * len(assuming) + max(0, cost))
        return answer

    def satisfiable(self, assuming: Sequence[Term], effort: int = 0) -> bool:
        if (answer := self.check(assuming, effort)) == "unknown":
            raise Undecided
        return answer == "sat"

    def core(self) -> list[Term]:
        return self.solver.core()

    def prefer(self, assuming: Sequence[Term], soft_constraints: Iterable[Term], effort: int = 0) -> list[Term]:
        """Finds a model of satisfiable assumptions with many of the soft constraints, and returns those it meets."""
        kept, rounds = [each for each in soft_constraints if each.op != "value"], 0
        while (answer := self.check([*assuming, *kept], effort if kept else 0)) != "sat":
            core = set(self.core() if answer == "unsat" else kept)
            rounds = rounds + 1 if answer == "unsat" else _CAREFUL_ROUNDS
            conflicting = [each for each in kept if each in core]
            if not conflicting:
                raise Undecided
            # Giving up one at a time keeps the most, but takes a query for each.
            dropped = set(conflicting[-1:] if rounds < _CAREFUL_ROUNDS else conflicting[len(conflicting) // 2 :])
            kept = [each for each in kept if each not in dropped]
        return kept

    def state(self, model: Model, program: Program, state: SymbolicState, places: Iterable[str] | None = None) -> State:
        found = model.state(program, state, places)
        self._budget.spend(1500)
        return found


@contextmanager
def metered_solver(context: CheckContext, budget: Budget) -> Iterator[MeteredSolver]:
    with solver(context.processes, _COSTLY_WAY if is_costly(context.game) else {}, finite=True) as z3:
        yield MeteredSolver(z3, budget)
