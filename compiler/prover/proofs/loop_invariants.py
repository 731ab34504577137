"""The Houdini algorithm for loop invariants: candidates are dropped until those that are left are inductive.

It only chooses. Each query that uses a loop's invariants proves them again, so a wrong choice can only cost a proof.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Protocol, TypeVar

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.smt.solver import solver
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic.universe import Universe

_EFFORT = 150_000


class _Posed(Protocol):
    def asking(self, query: Term, places: frozenset[str], facts: Sequence[Goal]) -> list[Term]: ...


_Problem = TypeVar("_Problem", bound=_Posed)


def with_loop_invariants(
    context: CheckContext, pose: Callable[[Universe], _Problem], places: frozenset[str], facts: Sequence[Goal]
) -> _Problem:
    """A problem whose loops have the largest set of candidate invariants that z3 soon finds inductive."""
    given = frozenset(fact.test for fact in facts) if context.game.has_sequential_loops else frozenset()
    rejected: dict[Hashable, set[Hashable]] = {}

    def rejects(site: Hashable, candidate: Hashable) -> bool:
        return candidate in context.loop_rejections.get((site, given), rejected.get(site, ()))

    while True:
        universe = Universe(context.game)
        universe.loops.rejects = rejects
        universe.loops.hints = [fact.test for fact in facts if fact.form == "invariant" and not fact.id]
        problem = pose(universe)
        sites = {it.key: it for it in reversed(universe.loops.sites) if (it.key, given) not in context.loop_rejections}
        if not sites:
            return problem
        size = sum(map(len, rejected.values()))
        with solver(context.processes) as z3:
            for site in reversed(sites.values()):
                for candidate, failure in site.queries():
                    if z3.check_apart(_EFFORT, problem.asking(failure, places, facts)) != "unsat":
                        rejected.setdefault(site.key, set()).add(candidate)
                if size < sum(map(len, rejected.values())):
                    break  # Later loops rely on this one.
            else:
                context.loop_rejections.update(((key, given), rejected.get(key, set())) for key in sites)
                return problem
