"""The queries of a search for counterexamples, from the lightest to the fullest."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import Generic, TypeVar

from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic.aggregates import totals_in
from lorelaw.compiler.prover.symbolic.counting import Mentions
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir

_Case = TypeVar("_Case", bound=Hashable)


@dataclass(frozen=True)
class Problem(Generic[_Case]):
    """A search for counterexamples to several things at once, to which any number of facts can be added."""

    universe: Universe
    setting: Term
    """What all the counterexamples have in common."""
    counterexample: Callable[[_Case], Term]
    assume: Callable[[Goal], Term]
    background: Callable[[str], Term]
    """What is true of a place by construction."""
    points: Sequence[Term] = ()
    about: Sequence[ir.Node] = ()
    """The rule that takes the step."""
    relational: bool = False
    """Whether it is about two runs."""
    places: frozenset[str] = frozenset()
    """Places that its loop invariants are about, whatever the case."""

    def terms(self, cases: Iterable[_Case], places: frozenset[str], facts: Sequence[Goal]) -> list[Term]:
        """The fullest query for a counterexample to any of some cases."""
        terms = [self.search(cases), *self.premises(places, facts)]
        found = Mentions(terms if self.universe.totals else ())
        return [*terms, *([*found.stages(self.points)][-1] if found.totals else found.axioms)]

    def counts(self, query: Term, places: frozenset[str], facts: Sequence[Goal]) -> bool:
        """Whether a query or its premises have a total over entities."""
        return bool(self.universe.totals and Mentions([query, *self.premises(places, facts)]).totals)

    def search(self, cases: Iterable[_Case]) -> Term:
        return t.both(self.setting, t.any_of(map(self.counterexample, cases)))

    def premises(self, places: frozenset[str], facts: Sequence[Goal]) -> list[Term]:
        """Some facts, and what is true by construction of their places and of `places`."""
        game, facts = self.universe.game, [fact for fact in facts if fact.form != "rest"]
        mentioned = sorted(places.union(self.places, *(game.reads(fact.test) for fact in facts)))
        return [*map(self.background, mentioned), *map(self.assume, facts)]

    def queries(
        self,
        query: Term,
        places: frozenset[str],
        facts: Sequence[Goal],
        about: Sequence[ir.Node] = (),
        core: Term = t.TRUE,
    ) -> Iterator[list[Term]]:
        """`query` with some facts and what is true by construction, and with ever more theorems of counting.

        Those slow the solver. So first there are none, then how the totals that it is `about` change, then all. Before
        all that, it is asked without the meaning of its abbreviations.
        `core` is the part of the query that is in doubt, if that is known.
        """
        return chain(*self.staged_queries(query, places, facts, about, core))

    def staged_queries(
        self, query: Term, places: frozenset[str], facts: Sequence[Goal], about: Sequence[ir.Node], core: Term = t.TRUE
    ) -> tuple[Iterator[list[Term]], Iterator[list[Term]]]:
        """The same queries: the light ones, and those that have theorems about the totals in the facts too."""
        game, terms = self.universe.game, [query, *self.premises(places, facts)]
        found = Mentions(terms if self.universe.totals else ())

        def changes(at: Mentions) -> Iterator[list[Term]]:
            if len(found.totals) > 1 and about and (sources := totals_in(game, *about)):
                near = Mentions([core]).totals
                yield [*terms, *found.changes(self.points, sources, near, at.closed, relational=self.relational)]

        own = Mentions([query]) if found.totals else found
        has_fewer_arguments = {it.args for it in own.closed} != {it.args for it in found.closed}

        def light() -> Iterator[list[Term]]:
            if found.abbreviates:
                yield terms
            yield [*terms, *found.axioms]
            if own.closed or not has_fewer_arguments:
                yield from changes(own if has_fewer_arguments else found)

        def heavy() -> Iterator[list[Term]]:
            if has_fewer_arguments:
                yield from changes(found)
            if found.totals:
                yield from ([*terms, *stage] for stage in found.stages(self.points))

        return light(), heavy()

    def remembering(self) -> "Problem[_Case]":
        """The same problem, which builds each of its terms only once."""
        return replace(
            self,
            counterexample=cache(self.counterexample),
            assume=cache(self.assume),
            background=cache(self.background),
        )
