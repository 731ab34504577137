"""The Houdini algorithm for loop invariants: candidates are dropped until those that are left are inductive.

Counterexamples in a small universe drop most of them cheaply. This module is trusted for its last round, in which z3
refutes each failure of each remaining candidate for every size. Queries then assume those invariants.
"""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from itertools import chain, repeat
from typing import TypeVar

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.proofs.problem import Problem
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.solver import NoModel, solver
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic.loop_candidates import Candidate
from lorelaw.compiler.prover.symbolic.loop_registry import LoopRegistry, LoopSite
from lorelaw.compiler.prover.symbolic.universe import Universe

_EFFORTS = (200_000, 800_000, 300_000)
"""For each query of a failure. The second has the few theorems that most often suffice."""
_FINITE_EFFORT = 2_000_000
_SMALL = 2
_Case = TypeVar("_Case", bound=Hashable)


class Houdini:
    """Chooses the invariants of the loops in problems that assume `facts` and what is known of `places`."""

    def __init__(
        self, context: CheckContext, places: frozenset[str], facts: Sequence[Goal], unrolls_heavy: bool
    ) -> None:
        self._unrolls_heavy = unrolls_heavy
        self._context, self._places, self._facts = context, places, facts
        self._given = frozenset((fact.form, fact.test) for fact in facts)
        self._rejected: set[tuple[Hashable, Hashable]] = set()

    def pose(self, pose: Callable[[Universe], Problem[_Case]], *, verified: bool = True) -> Problem[_Case]:
        """The problem with its loop invariants. Unless `verified`, its queries prove those invariants again."""
        # One search at a time, so that the invariants on record for a loop are those that its neighbours relied on.
        with self._context.loop_lock:
            universe = self._universe(None, self._is_verified, verified)
            problem = pose(universe)
            if not self._open_sites(universe):
                return problem
            self._search(pose)
        return pose(self._universe(None, self._is_verified, verified))

    def _search(self, pose: Callable[[Universe], Problem[_Case]]) -> None:
        """Puts the invariants of each loop that is met for the first time on record."""
        record = self._context.loop_invariants
        # What is not inductive given more facts is not inductive given these.
        stronger = ((key, found) for (key, given), found in record.items() if given >= self._given)
        self._rejected = {(key, candidate) for key, found in stronger for candidate, kept in found.items() if not kept}
        while True:
            self._filter(pose)
            universe = self._universe(None, self._is_candidate)
            problem, sites = pose(universe), self._open_sites(universe)
            if all(self._verify(problem, site) for site in sites):
                break
        for site in sites:
            found = {candidate: False for key, candidate in self._rejected if key == site.key}
            record[site.key, self._given] = found | {failure.candidate: True for failure in site.failures}

    def _universe(
        self, size: int | None, chooses: Callable[[Hashable, Hashable], Term], verified: bool = True
    ) -> Universe:
        game = self._context.game
        universe = Universe(game, dict.fromkeys(game.kinds, size) if size else None)
        hints = [fact.test for fact in self._facts if fact.form == "invariant" and not fact.id]
        universe.loops = LoopRegistry(hints, chooses, verified, always=True, unrolls_heavy=self._unrolls_heavy)
        return universe

    def _is_known(self, site: Hashable) -> bool:
        return (site, self._given) in self._context.loop_invariants

    def _is_verified(self, site: Hashable, candidate: Hashable) -> Term:
        return t.TRUE if self._context.loop_invariants.get((site, self._given), {}).get(candidate) else t.FALSE

    def _is_candidate(self, site: Hashable, candidate: Hashable) -> Term:
        if self._is_known(site):
            return self._is_verified(site, candidate)
        return t.FALSE if (site, candidate) in self._rejected else t.TRUE

    def _open_sites(self, universe: Universe) -> list[LoopSite]:
        """The loops whose invariants are not yet verified. Both runs of a self-composition have the same ones."""
        first = {site.key: site for site in reversed(universe.loops.sites) if not self._is_known(site.key)}
        return list(reversed(first.values()))

    def _verify(self, problem: Problem[_Case], site: LoopSite) -> bool:
        """Whether every candidate that is left is inductive for every size. The first that may not be is dropped."""
        with solver(self._context.processes) as z3:
            for failure in site.failures:
                candidate, query = failure.candidate, t.both(site.setting, failure.term)
                about = [*problem.about, *([candidate.test] if isinstance(candidate, Candidate) else [])]
                queries = problem.queries(query, self._places, self._facts, about, failure.false)
                if not any(
                    z3.check_apart(*each) == "unsat"
                    for each in zip(chain(_EFFORTS, repeat(_EFFORTS[-1])), queries, strict=False)
                ):
                    self._rejected.add((site.key, candidate))
                    return False
        return True

    def _filter(self, pose: Callable[[Universe], Problem[_Case]]) -> None:
        """Drops the candidates that fail in a small universe. A flag for each lets one formula serve every round."""
        flags: dict[tuple[Hashable, Hashable], Term] = {}

        def flag(site: Hashable, candidate: Hashable) -> Term:
            if self._is_known(site) or (site, candidate) in self._rejected:
                return self._is_candidate(site, candidate)
            return flags.setdefault((site, candidate), t.unknown(t.BOOL))

        universe = self._universe(_SMALL, flag)
        problem = pose(universe)
        with suppress(NoModel), solver(self._context.processes, finite=True) as z3:
            z3.add(*next(problem.queries(t.TRUE, self._places, self._facts)))
            sites, size = self._open_sites(universe), -1
            while size < (size := len(self._rejected)):
                for site in sites:
                    failing = t.both(site.setting, t.any_of(failure.term for failure in site.failures))
                    chosen = (t.negate(on) if each in self._rejected else on for each, on in flags.items())
                    if z3.check(_FINITE_EFFORT, [failing, *chosen]) == "sat":
                        failed = z3.values([failure.term for failure in site.failures])
                        self._rejected.update(
                            (site.key, it.candidate) for it, no in zip(site.failures, failed, strict=True) if no
                        )
                        break
