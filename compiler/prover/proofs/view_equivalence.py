"""Low-equivalence: when two symbolic states look the same to one viewer, and what an `uncover` declassifies."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.evaluate import Evaluator
from lorelaw.compiler.prover.symbolic.loops import Snapshot
from lorelaw.compiler.prover.symbolic.state import Keys, State
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.compiler.prover.symbolic.values import Scalar
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import kind_of

_BOTH = (0, 1)


@dataclass(frozen=True)
class Observer:
    """A viewer, or with None the spectator, who looks at two states."""

    universe: Universe
    one: State
    other: State
    viewer: Term | None

    def sees(self, side: int, place: str, keys: Keys) -> Term:
        evaluator = Evaluator(self.universe, self.other if side else self.one)
        if place in self.universe.kinds:
            return evaluator.sees_entity(self.viewer, place, keys[0])
        return evaluator.sees(self.viewer, place, keys)

    def values(self, slot: str, keys: Keys) -> tuple[Scalar, Scalar]:
        return self.one.read(slot, keys), self.other.read(slot, keys)

    def alike(self, place: str) -> Term:
        keys = any_row(self.universe, place)
        return t.forall(keys, self.alike_at(place, keys))

    def alike_at(self, place: str, keys: Keys) -> Term:
        """That the two views agree about one entity or row. A view leaves out a table's rows at their default."""
        seen = [self.sees(side, place, keys) for side in _BOTH]
        slot = self.universe.game.slots.get(place)
        if slot is None or seen == [t.FALSE, t.FALSE]:
            return t.equal(*seen)
        values = self.values(place, keys)
        if slot.keys and slot.default and not slot.owner:
            default = self.universe.literal(slot.default)
            seen = [t.both(seen[side], t.negate(v.same(values[side], default))) for side in _BOTH]
        return t.both(t.equal(*seen), t.implies(seen[0], self.same_look(slot, *values)))

    def same_look(self, slot: ir.Slot, one: Scalar, other: Scalar) -> Term:
        """That a value in the first state looks like one in the second. All masked references look the same."""
        kind = kind_of(slot.type)
        if kind is None:
            return v.same(one, other)
        first, second = v.as_maybe(one), v.as_maybe(other)
        named = self.sees(0, kind, (first.value,))
        targets = t.both(
            t.equal(named, self.sees(1, kind, (second.value,))), t.implies(named, t.equal(first.value, second.value))
        )
        return t.both(t.equal(first.present, second.present), t.implies(first.present, targets))


class Progress(NamedTuple):
    """A run so far: where it started, where it is, and the `uncover`s that it may have reached."""

    start: State
    after: State
    uncovers: Sequence[tuple[str, Term]]


class ViewComparison:
    """What a witness sees of two runs, before and after."""

    def __init__(
        self, universe: Universe, runs: Sequence[Progress], earlier: Term | None, later: Term | None, *, excuses: bool
    ) -> None:
        self._uncovers = [each for run in runs for each in run.uncovers] if excuses else []
        self._runs, self._excuses = runs, excuses
        self._universe = universe
        self.before = Observer(universe, runs[0].start, runs[1].start, earlier)
        self.after = Observer(universe, runs[0].after, runs[1].after, later)

    def at(self, *points: Snapshot) -> "ViewComparison":
        """The same comparison, as it stands at a point in each run."""
        runs = [Progress(run.start, it.state, it.uncovers) for run, it in zip(self._runs, points, strict=True)]
        return ViewComparison(self._universe, runs, self.before.viewer, self.after.viewer, excuses=self._excuses)

    def differs_somewhere(self, place: str) -> Term:
        keys = any_row(self._universe, place)
        return t.exists(keys, self.differs(place, keys))

    def differs(self, place: str, keys: Keys) -> Term:
        """That the witness can tell the results apart at one entity or row, and no `uncover` excuses it."""
        slot = self._universe.game.slots.get(place)
        plainly = t.negate(self.after.alike_at(place, keys))
        if slot is None:
            # Who sees an entity may change, but whether it is created is a write like any other.
            born = [t.negate(run.start.exists(place, keys[0])) for run in self._runs]
            alone = (
                t.both(born[side], self.after.sees(side, place, keys), t.negate(other.after.exists(place, keys[0])))
                for side, other in zip(_BOTH, reversed(self._runs), strict=True)
            )
            return t.ite(self._uncovered(place), t.any_of(alone), plainly)
        kinds = (kind_of(key.type) for key in slot.keys)
        moved = (self._comes_or_goes(kind, key) for kind, key in zip(kinds, keys, strict=True) if kind)
        excused = t.either(self._uncovered(place), *moved)
        differs = plainly if excused is t.FALSE else t.ite(excused, self._rewritten(slot, keys), plainly)
        target = kind_of(slot.type)
        if target is None or self._uncovered(target) is t.FALSE:
            return differs
        # A reference that stays as it was, or is the same in both, differs only by who sees its target.
        was, now = self.before.values(place, keys), self.after.values(place, keys)
        untouched = t.both(self._existed(slot, keys), *map(v.same, was, now))
        seen_in_both = t.all_of(self.after.sees(side, place, keys) for side in _BOTH)
        return t.both(
            differs, t.negate(t.both(self._uncovered(target), seen_in_both, t.either(untouched, v.same(*now))))
        )

    def _rewritten(self, slot: ir.Slot, keys: Keys) -> Term:
        """That a row which both runs show differs by more than the values that were already there."""
        seen_before = t.all_of(self.before.sees(side, slot.name, keys) for side in _BOTH)
        were_alike = self.after.same_look(slot, *self.before.values(slot.name, keys))
        return t.both(
            *(self.after.sees(side, slot.name, keys) for side in _BOTH),
            t.either(seen_before, t.negate(self._existed(slot, keys)), were_alike),
            t.negate(self.after.same_look(slot, *self.after.values(slot.name, keys))),
        )

    def _existed(self, slot: ir.Slot, keys: Keys) -> Term:
        """That a row was there in a run. Where it is new in both, no values were already there."""
        return t.any_of(self._universe.row_exists(run.start, slot, keys) for run in self._runs)

    def _comes_or_goes(self, kind: str, entity: Term) -> Term:
        """That an entity is uncovered, and the witness does gain or lose sight of it."""
        if self._uncovered(kind) is t.FALSE:
            return t.FALSE
        sights = ((self.before.sees(side, kind, (entity,)), self.after.sees(side, kind, (entity,))) for side in _BOTH)
        return t.both(self._uncovered(kind), t.any_of(t.negate(t.equal(*sight)) for sight in sights))

    def _uncovered(self, place: str) -> Term:
        """That either run reaches an `uncover` of a place, or of something that its `visible if` reads."""
        game = self._universe.game
        covering = game.reads((game.kinds.get(place) or game.slots[place]).visible) | {place}
        return t.any_of(reached for target, reached in self._uncovers if target in covering)


def any_row(universe: Universe, place: str) -> Keys:
    """A variable for each key of a slot, or for an entity of a kind."""
    slot = universe.game.slots.get(place)
    return universe.any_row(slot) if slot else (t.variable(universe.kinds[place]),)
