"""A concrete world as a symbolic state, for bounded model checking from that world alone."""

from collections.abc import Mapping

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.state import Keys, SymbolicMap
from lorelaw.compiler.prover.symbolic.state import State as Symbolic
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import kind_of
from lorelaw.runtime.state import State

_SPARE = 2
"""Room for this many new entities of each kind that a rule creates."""


def universe_around(game: Dependencies, *worlds: State) -> Universe:
    """A finite universe that has the ids of the entities of some worlds."""
    created = frozenset[str]().union(*map(game.writes, game.steps))
    ids = {}
    for kind in game.kinds:
        own = list({each: None for world in worlds for each in world.ids(kind)})
        spare = [name for n in range(len(own) + _SPARE) if (name := f"new_{kind.lower()}{n + 1}") not in own]
        ids[kind] = sorted([*own, *spare[: _SPARE if kind in created else int(not own)]])
    return Universe(game, {kind: len(each) for kind, each in ids.items()}, ids)


def symbolic_state(universe: Universe, world: State) -> Symbolic:
    entities = {kind: dict(zip(universe.ids[kind], sort.values, strict=True)) for kind, sort in universe.kinds.items()}

    def constant(type_: ir.Type, value: ir.Scalar) -> v.Scalar:
        kind = kind_of(type_)
        return entities[kind][str(value)] if kind and value is not None else universe.literal(ir.Lit(value, type_))

    def existence(kind: str) -> SymbolicMap:
        return _table({(entities[kind][each],): t.TRUE for each in world.ids(kind)}, t.FALSE)

    def contents(slot: ir.Slot) -> SymbolicMap:
        rows = {
            tuple(v.term_of(constant(param.type, key)) for param, key in zip(slot.keys, keys, strict=True)): constant(
                slot.type, world.get(slot.name, keys)
            )
            for keys in (world.rows(slot.name) if slot.keys else [()])
        }
        otherwise = universe.literal(slot.default) if slot.default else v.scalar_of(universe.unknown(slot.type))
        return _table(rows, otherwise)

    tables = {kind: existence(kind) for kind in universe.kinds}
    return Symbolic(tables | {slot.name: contents(slot) for slot in universe.game.rules.slots})


def _table(rows: Mapping[Keys, v.Scalar], otherwise: v.Scalar) -> SymbolicMap:
    def row(keys: tuple[Term, ...]) -> v.Scalar:
        result = otherwise
        for known, value in rows.items():
            result = v.choose(t.all_of(map(t.equal, keys, known)), value, result)
        return result

    return SymbolicMap(row)
