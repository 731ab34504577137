"""Constrained random sampling of starting worlds, by z3 with random soft constraints.

Under axioms such as a total order, a world with default values is nearly empty or does not exist, and little can
happen in it. These worlds are dense and differ from each other.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, pairwise, product
from random import Random

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import is_affordable, is_costly, sizes_for
from lorelaw.compiler.prover.counterexamples.decode_model import Model, absences, rows
from lorelaw.compiler.prover.dependencies import Dependencies, conjuncts
from lorelaw.compiler.prover.infer.metered_solver import MeteredSolver, Undecided
from lorelaw.compiler.prover.infer.slicing import Slice
from lorelaw.compiler.prover.proofs.goals import start_conditions
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.evaluate import Evaluator
from lorelaw.compiler.prover.symbolic.state import Keys
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, kind_of, kinds_of
from lorelaw.runtime.state import OLD, State

_SMALL = 3
_MANY_KINDS = 3
_MOST_ROWS = 25
_MOST_CONFLICTS = 10


class StartSampler:
    """The starting worlds of one finite universe."""

    def __init__(self, context: CheckContext, z3: MeteredSolver, part: Slice) -> None:
        game, places, sizes = context.game, part.places, _sample_sizes(context.game, part)
        self._game = game
        self._program = context.program
        self._z3 = z3
        self.sizes = sizes
        self._random = Random(0)
        self._universe = Universe(game, sizes)
        self._state = self._universe.unknown_state()
        self._evaluator = Evaluator(self._universe, self._state)
        self._conflicts: dict[Term, list[set[Term]]] = {}
        """For each soft constraint, the sets with it that are known to be unsatisfiable."""
        self._equalities: dict[tuple[str | int | None, ...], Term] = {}
        self._absent = {
            each: t.negate(self._state.exists(kind, each))
            for kind, sort in self._universe.kinds.items()
            for each in sort.values
        }
        self._plays = [
            self._evaluator.term(viewer.plays, {ir.SELF: each})
            for viewer in filter(None, [game.rules.viewer])
            for each in self._universe.kinds[viewer.kind].values
        ]
        self.conditions = [part for goal in start_conditions(game) for part in conjuncts(goal.test)]
        self.relaxed: list[ir.Expr] = []
        """The conditions that ask for more entities than there is room for, and that the worlds do not meet."""
        self._assert_conditions()
        written = frozenset[str]().union(*map(game.writes, game.steps))
        constrained = frozenset[str]().union(*map(game.reads, self.conditions))
        slots = [slot for slot in game.rules.slots if slot.name in places and self._universe.sort(slot.type).values]
        self._immutable = [slot for slot in slots if slot.name not in written]
        bound = (slot for slot in game.rules.slots if slot.name in places & constrained)
        self.free = places.difference(slot.name for slot in bound if not self._may_vary(slot))
        """The places that need not start with their defaults."""
        self._varied = [slot for slot in slots if slot.name in constrained & self.free]

    def universes(self) -> list[Mapping[str, int]]:
        """Sizes to learn at: a small one that has a starting world, one more of each kind, and those of the samples."""
        fewest = self._solve(absences(self._universe, self._state))
        small = {kind: max(min(size, _SMALL), len(fewest.ids(kind))) for kind, size in self.sizes.items()}
        larger = {kind: min(size + 1, self.sizes[kind]) for kind, size in small.items()}
        tiny = {kind: max(min(size, _SMALL - 1), len(fewest.ids(kind))) for kind, size in small.items()}
        sizes = [tiny, small, larger] if is_costly(self._game) else [small, larger, self.sizes]
        return [sizes[0], *(each for before, each in pairwise(sizes) if each != before)]

    def draw(self, counts: Mapping[str, int]) -> State:
        """A random world with as near to `counts` entities as the conditions allow."""
        return self._solve([*self._population(counts), *self._random_rows(counts)])

    def resembling(self, state: State, more: int = 0) -> State:
        """A random world with the entities of `state` and `more` of each kind, and its values that never change."""
        counts = {kind: len(state.ids(kind)) + more for kind in self.sizes}
        return self._solve([*self._population(counts), *self._copied_rows(state), *self._random_rows(counts)])

    def allows(self, state: State) -> bool:
        """Whether a state is itself a starting world."""
        return all(self._program.compile(each)(state, {OLD: state}) for each in self.conditions)

    def violating(self, test: ir.Expr) -> State | None:
        """A small world in which a condition is false, if there is one."""
        refutation = self._evaluator.refutation(test, {})
        if not self._z3.satisfiable([refutation]):
            return None
        self._z3.prefer([refutation], absences(self._universe, self._state))
        return self._model()

    def _assert_conditions(self) -> None:
        terms = {self._evaluator.term(each): each for each in self.conditions}
        self._z3.add(self._universe.well_formed(self._state))
        while not self._z3.satisfiable(list(terms)):
            counting = [term for term in self._z3.core() if counts_entities(self._game, terms[term])]
            if not counting:
                raise Undecided
            self.relaxed.append(terms.pop(next((it for it in counting if not self._z3.satisfiable([it])), counting[0])))
        self.conditions = [each for each in self.conditions if each not in self.relaxed]
        self._z3.add(*terms)

    def _may_vary(self, slot: ir.Slot) -> bool:
        if slot.default is None:
            return True
        universe, state, default = self._universe, self._state, self._universe.literal(slot.default)
        differences = (
            t.both(universe.row_exists(state, slot, keys), t.negate(v.same(state.read(slot.name, keys), default)))
            for keys in rows(universe, slot)
        )
        return self._z3.satisfiable([t.any_of(differences)])

    def _population(self, counts: Mapping[str, int]) -> Iterator[Term]:
        for kind, sort in self._universe.kinds.items():
            yield from (self._state.exists(kind, each) for each in sort.values[: counts[kind]])
        for kind, sort in self._universe.kinds.items():
            yield from (self._absent[each] for each in reversed(sort.values[counts[kind] :]))
        yield from self._plays[:1]

    def _random_rows(self, counts: Mapping[str, int]) -> list[Term]:
        """Slot by slot, so that in each world another slot gets its way and the rest follow from it."""
        random, found = self._random, list[Term]()
        for slot in random.sample(self._varied, len(self._varied)):
            density, own = random.choice((0.25, 0.6, 1, 1)), []
            values = self._universe.sort(slot.type).values[: counts.get(kind_of(slot.type) or "")]
            for keys in self._rows(slot, counts) if values else ():
                value = values[random.random() < density] if values[0].sort is t.BOOL else random.choice(values)
                own.append(self._equality(slot, keys, value))
            found += random.sample(own, min(len(own), _MOST_ROWS))
        return found

    def _copied_rows(self, state: State) -> Iterator[Term]:
        """That immutable rows have their values in `state`, where those are not the default."""
        for slot in self._immutable:
            types = [*(key.type for key in slot.keys), slot.type]
            terms = [self._terms_by_value(each, state) for each in types]
            for keys, value in state.rows(slot.name).items():
                row = [known[each] for known, each in zip(terms, (*keys, value), strict=True) if each in known]
                if len(row) == len(types):
                    yield self._equality(slot, tuple(row[:-1]), row[-1])

    def _terms_by_value(self, type_: ir.Type, state: State) -> dict[ir.Scalar, Term]:
        inner = type_.inner if isinstance(type_, ir.OptionalType) else type_
        values = (False, True) if inner == ir.BOOL else self._program.domain(inner, state)
        return dict(zip(values, self._universe.values(inner), strict=False))

    def _rows(self, slot: ir.Slot, counts: Mapping[str, int]) -> Iterator[Keys]:
        limits = [counts.get(kind_of(key.type) or "") for key in slot.keys]
        for keys in rows(self._universe, slot):
            if all(limit is None or (key.number or 0) < limit for key, limit in zip(keys, limits, strict=True)):
                yield keys

    def _equality(self, slot: ir.Slot, keys: Keys, value: Term) -> Term:
        """That a row has a value. It is the same term each time, so that known conflicts are recognised."""
        name = (slot.name, *(each.number for each in (*keys, value)))
        if name not in self._equalities:
            self._equalities[name] = v.same(self._state.read(slot.name, keys), value)
        return self._equalities[name]

    def _solve(self, soft_constraints: Sequence[Term]) -> State:
        """A world that meets many of the constraints, the earlier ones first."""
        for conflicts in count():
            kept = self._without_conflicts(soft_constraints)
            if self._z3.satisfiable(kept):
                break
            core = set(self._z3.core())
            for each in core:
                self._conflicts.setdefault(each, []).append(core)
            if conflicts >= _MOST_CONFLICTS:
                last = max(index for index, each in enumerate(kept) if each in core)
                soft_constraints = kept[:last]
        return self._model()

    def _without_conflicts(self, soft_constraints: Iterable[Term]) -> list[Term]:
        kept: dict[Term, None] = {}
        for each in soft_constraints:
            kept[each] = None
            if any(kept.keys() >= conflict for conflict in self._conflicts.get(each, ())):
                del kept[each]
        return list(kept)

    def _model(self) -> State:
        return self._z3.state(Model(self._universe, self._z3.solver), self._program, self._state)


def counts_entities(game: Dependencies, test: ir.Expr) -> bool:
    nodes = descend([test, *game.called(test)])
    return any(isinstance(node, ir.Quant) and node.op in ("count", "sum") for node in nodes)


def _sample_sizes(game: Dependencies, part: Slice) -> Mapping[str, int]:
    """Room for whatever the rules count up to, and for more entities than the first universe has."""
    sizes = sizes_for(game, part.goals, part.rules)
    uses = Counter(
        kind for slot in game.rules.slots if slot.name in part.places for kind in kinds_of([*slot.keys, slot])
    )
    kinds = sorted((kind for kind in game.kinds if kind in part.places or uses[kind]), key=lambda kind: -uses[kind])
    for size, kind in product((_SMALL + 1, _SMALL + 2) if len(kinds) < _MANY_KINDS else (_SMALL + 1,), kinds):
        if sizes[kind] < size and is_affordable(game, {**sizes, kind: size}):
            sizes[kind] = size
    return sizes
