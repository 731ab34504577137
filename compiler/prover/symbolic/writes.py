"""Functional updates: how an assignment and the creation of an entity change a symbolic state."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.evaluate import Path
from lorelaw.compiler.prover.symbolic.state import Keys, State, SymbolicMap
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.compiler.prover.symbolic.values import Scalar
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import kind_of


@dataclass(frozen=True, slots=True)
class Creation:
    """One `create`, or with no `entity` all those of a summarised loop. It makes the entities that it `covers`."""

    create: ir.Create
    entity: Term | None
    reached: Term
    covers: Callable[[Term], Term]
    fields: Mapping[str, SymbolicMap]
    """The first values of the fields that are given."""

    @classmethod
    def of(cls, create: ir.Create, entity: Term, reached: Term, given: Mapping[str, Scalar]) -> "Creation":
        def constant(value: Scalar) -> SymbolicMap:
            return SymbolicMap(lambda _: value)

        fields = {slot: constant(value) for slot, value in given.items()}
        return cls(create, entity, reached, lambda other: t.equal(other, entity), fields)


def overwritten(table: SymbolicMap, keys: Keys, value: Scalar, path: Path) -> SymbolicMap:
    """`table` with `value` at `keys`, for each binding that `path` reaches."""
    positions = {each: keys.index(each) for each in path.variables}
    fixed = [index for index in range(len(keys)) if index not in positions.values()]

    # A row names the one binding that could write it, because every loop variable is among the keys.
    def binding(row: Keys) -> dict[Term, Term]:
        return {each: row[index] for each, index in positions.items()}

    def hit(row: Keys) -> Term:
        bound = binding(row)
        named = t.all_of(t.equal(row[index], t.substitute(keys[index], bound)) for index in fixed)
        return t.FALSE if named is t.FALSE else t.both(named, t.substitute(path.reached, bound))

    return table.updated(hit, lambda row: v.replace(value, binding(row)))


def furnished(universe: Universe, state: State, birth: Creation, *, present: bool) -> State:
    """`state` with the rows of new entities: as they are created if `present`, and else as `old` shows them."""
    kind = birth.create.kind

    def first_rows(slot: ir.Slot) -> SymbolicMap:
        default = universe.literal(slot.default) if slot.default else None
        given = birth.fields.get(slot.name) if present or default is None else None
        own = [index for index, key in enumerate(slot.keys) if kind_of(key.type) == kind]

        def value(row: Keys) -> Scalar:
            found = given[row] if given else default
            assert found is not None, "the compiler demands each field without a default"
            return found

        return state.tables[slot.name].updated(
            lambda row: t.both(birth.reached, t.any_of(birth.covers(row[index]) for index in own)), value
        )

    tables = {slot.name: first_rows(slot) for slot in universe.game.keyed_by(kind)}
    if present:
        tables[kind] = state.tables[kind].updated(
            lambda row: t.both(birth.reached, birth.covers(row[0])), lambda _: t.TRUE
        )
    return state.replacing(tables.items())
