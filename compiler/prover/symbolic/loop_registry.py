"""The loops that were summarised in one universe, and the choice of their invariants."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.contracts import ir

_Candidate = TypeVar("_Candidate", bound=Hashable)


@dataclass(frozen=True, slots=True)
class LoopSite:
    """For each candidate of a loop, that it is false on entry or that a pass breaks it, given `setting`."""

    key: Hashable
    setting: Term
    failures: Sequence[tuple[Hashable, Term]]


@dataclass(slots=True)
class LoopRegistry:
    """Unless it is `verified`, any choice is sound: a summary then assumes only invariants that are inductive."""

    hints: Sequence[ir.Expr] = ()
    """Invariants of the game besides those that it declares."""
    chooses: Callable[[Hashable, Hashable], Term] = lambda site, candidate: t.FALSE
    """The condition under which a candidate is among a loop's invariants."""
    verified: bool = False
    """That the caller refutes every failure of every site, so that summaries need not allow for one."""
    always: bool = False
    """Whether a finite universe summarises the loops that a proof does, in place of unrolling them."""
    sites: list[LoopSite] = field(default_factory=list)

    def select(self, site: Hashable, candidates: Iterable[_Candidate]) -> list[tuple[_Candidate, Term]]:
        chosen = ((each, self.chooses(site, each)) for each in dict.fromkeys(candidates))
        return [(each, condition) for each, condition in chosen if condition is not t.FALSE]

    def add(self, site: LoopSite) -> Term:
        """Returns the condition, if it must be allowed for, that the site's invariants are not inductive."""
        self.sites.append(site)
        return t.FALSE if self.verified else t.any_of(failure for _, failure in site.failures)
