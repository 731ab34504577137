"""The loops that were summarised in one universe, and which of their candidate invariants are left out."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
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

    def queries(self) -> Iterator[tuple[Hashable, Term]]:
        return ((candidate, t.both(self.setting, failure)) for candidate, failure in self.failures)


@dataclass(slots=True)
class LoopRegistry:
    """Any choice of invariants is sound, because a summary assumes them only if they are inductive."""

    hints: Sequence[ir.Expr] = ()
    """Invariants of the game besides those that it declares."""
    rejects: Callable[[Hashable, Hashable], bool] = lambda site, candidate: True
    sites: list[LoopSite] = field(default_factory=list)

    def select(self, site: Hashable, candidates: Iterable[_Candidate]) -> Collection[_Candidate]:
        return [each for each in dict.fromkeys(candidates) if not self.rejects(site, each)]
