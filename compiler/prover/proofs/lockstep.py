"""Relational invariants for a summarised loop, so that two runs of it can be compared pass by pass.

If both runs have the same bindings in the same order, then either there is a first pass that takes them out of step,
or the invariants hold at both exits. The arbitrary passes of the two summaries stand for that first pass. As with the
invariants of one run, this module is trusted but the choice of candidates is not.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Literal, NamedTuple

from lorelaw.compiler.prover.proofs.view_equivalence import Observer, ViewComparison, any_row
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.loop_registry import Failure, LoopSite
from lorelaw.compiler.prover.symbolic.loops import LoopSummary, Snapshot
from lorelaw.compiler.prover.symbolic.record import Record
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts.effects import write_set


class _Relation(NamedTuple):
    """A relation between the two runs' values of a mutable `local`, which are equal, or of a place.

    A place is `equal`, looks `alike` to the viewer or to the `spectator`, or differs only as `excused` by `uncover`.
    """

    how: Literal["equal", "alike", "spectator", "excused", "local"]
    name: str


class Lockstep:
    """The loops of two runs. With `hears`, the viewer is told the same by each `reveal` in both.

    `admitted(n)` says that the first n declassifications agree.
    """

    def __init__(
        self, universe: Universe, watch: ViewComparison, key: Hashable, admitted: Callable[[int], Term], *, hears: bool
    ) -> None:
        self._universe, self._watch, self._viewer, self._key = universe, watch, watch.after.viewer, key
        self._admitted, self._hears = admitted, hears
        self.out_of_step: list[Term] = []
        """For each loop that can refuse, that its two arbitrary passes say nothing of which run refuses."""

    def axioms(self, one: Record, other: Record, known: Term = t.TRUE) -> Term:
        found = t.TRUE
        for mine, theirs in zip(one.loops, other.loops, strict=True):
            found = t.both(found, self._axiom(mine, theirs, t.both(known, found)))
        return found

    def _axiom(self, one: LoopSummary, other: LoopSummary, known: Term) -> Term:
        key = (one.key, self._key)
        relations = self._universe.loops.select(
            key, () if t.FALSE in (one.reached, other.reached) else self._candidates(one)
        )
        aligned = t.both(one.reached, other.reached, one.has_bindings_of(other))
        before = t.both(one.is_at_pass_of(other), self._all_hold(relations, one.middle, other.middle))
        before = t.both(before, self.axioms(one.record, other.record, t.both(known, aligned, before)))
        refused = t.either(one.refused, other.refused)
        told, heard_alike = self._told(one.record, other.record)
        completed = t.both(before, told, self._admitted(one.admitted), t.negate(refused))
        failures = []
        for each, chosen in relations:
            first, after = self._holds(each, one.entry, other.entry), self._holds(each, one.later, other.later)
            failures += [
                Failure(each, chosen, t.negate(first)),
                Failure(each, t.both(chosen, completed), t.negate(after)),
            ]
        broken = self._universe.loops.add(LoopSite(key, t.both(known, one.known, other.known, aligned), failures))
        parted = t.either(broken, t.both(completed, t.negate(heard_alike)))
        at_exit = t.both(t.negate(refused), self._all_hold(relations, one.exit, other.exit))
        if one.record.checks:
            self.out_of_step.append(t.both(known, one.known, other.known, aligned, parted))
        return t.implies(aligned, t.either(one.broken, other.broken, parted, t.both(before, refused), at_exit))

    def _told(self, one: Record, other: Record) -> tuple[Term, Term]:
        """What the viewer's reveals say of one pass if all earlier ones were heard alike, and that this one is too."""
        facts, heard_alike = [], []
        for mine, theirs in zip(one.revelations if self._hears else (), other.revelations, strict=False):
            heard, same = mine.compared(theirs, self._viewer)
            facts.append(t.implies(heard, same))
            heard_alike.append(heard)
        return t.all_of(facts), t.all_of(heard_alike)

    def _candidates(self, loop: LoopSummary) -> Iterator[_Relation]:
        game = self._universe.game
        written = write_set(loop.loop.body, new_fields=True)
        yield from (_Relation("local", name) for name in loop.locals)
        for place in (*game.kinds, *game.slots):
            if place in written:
                yield _Relation("equal", place)
            if not (game.is_open(place) or game.is_hidden(place) or written.isdisjoint(game.look_reads(place))):
                yield _Relation("alike", place)
                yield from [_Relation("excused", place)] if loop.exit.uncovers else []
                yield from [_Relation("spectator", place)] if loop.exit.uncovers and self._viewer else []

    def _all_hold(self, relations: Sequence[tuple[_Relation, Term]], one: Snapshot, other: Snapshot) -> Term:
        return t.all_of(t.implies(chosen, self._holds(each, one, other)) for each, chosen in relations)

    def _holds(self, relation: _Relation, one: Snapshot, other: Snapshot) -> Term:
        name, universe = relation.name, self._universe
        if relation.how == "local":
            return v.same(v.scalar_of(one.env[name]), v.scalar_of(other.env[name]))
        if relation.how == "excused":
            return t.negate(self._watch.at(one, other).differs_somewhere(name))
        if relation.how != "equal":
            viewer = self._viewer if relation.how == "alike" else None
            return Observer(universe, one.state, other.state, viewer).alike(name)
        keys = any_row(universe, name)
        return t.forall(keys, v.same(one.state.read(name, keys), other.state.read(name, keys)))
