"""The loops that were summarised in one universe, and the choice of their invariants."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.contracts import ir

_Candidate = TypeVar("_Candidate", bound=Hashable)


class Failure(NamedTuple):
    """That a candidate is `false` `when` it should hold: on entry, or after a pass. It must not be negated."""

    candidate: Hashable
    when: Term
    false: Term

    @property
    def term(self) -> Term:
        return t.both(self.when, self.false)


@dataclass(frozen=True, slots=True)
class LoopSite:
    """The ways in which the candidates of a loop may fail, given `setting`."""

    key: Hashable
    setting: Term
    failures: Sequence[Failure]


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
    unrolls_heavy: bool = False
    """Whether a loop of a few known passes is unrolled even if its body ranges over entities."""
    could_unroll: bool = False
    """Set when such a loop is met."""
    sites: list[LoopSite] = field(default_factory=list)

    def select(self, site: Hashable, candidates: Iterable[_Candidate]) -> list[tuple[_Candidate, Term]]:
        chosen = ((each, self.chooses(site, each)) for each in dict.fromkeys(candidates))
        return [(each, condition) for each, condition in chosen if condition is not t.FALSE]

    def add(self, site: LoopSite) -> Term:
        """Returns the condition, if it must be allowed for, that the site's invariants are not inductive."""
        self.sites.append(site)
        return t.FALSE if self.verified else t.any_of(failure.term for failure in site.failures)
