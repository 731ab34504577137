"""The sorts of a game, and unknown values and states over them."""

from collections.abc import Iterable, Mapping, Sequence

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Sort, Symbol, Term
from lorelaw.compiler.prover.symbolic.state import Keys, State, SymbolicMap
from lorelaw.compiler.prover.symbolic.values import Described, Listed, Maybe, Scalar, Value, as_maybe
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import kind_of, plain

_SMALL_SET = 3
"""The most numbers or texts in a set, in a finite universe."""


class Universe:
    """With `sizes`, room for that many entities of each kind. Without, for any number: only there can we prove.

    A text is a number: its position among the texts that the rules mention, or any other for any other text.
    """

    def __init__(self, game: Dependencies, sizes: Mapping[str, int] | None = None) -> None:
        self.game = game
        self.finite = sizes is not None
        self.kinds = {kind: Sort(size=sizes[kind] if sizes else 0) for kind in game.kinds}
        self.enums = {name: Sort(size=len(enum.members)) for name, enum in game.enums.items()}
        self.texts = {"": 0}
        self.totals: dict[object, Symbol] = {}

    def sort(self, type_: ir.Type) -> Sort:
        """The sort of a type's values, or of what it wraps."""
        match plain(type_):
            case ir.BoolType():
                return t.BOOL
            case ir.IntType() | ir.TextType():
                return t.INT
            case ir.EnumType(name):
                return self.enums[name]
            case ir.KindType(name):
                return self.kinds[name]

    def literal(self, literal: ir.Lit) -> Scalar:
        value, inner = literal.value, plain(literal.type)
        if value is None:
            sort = self.sort(inner)
            return Maybe(t.FALSE, sort.values[0] if sort.values else t.unknown(sort))
        if isinstance(value, bool):
            term = t.TRUE if value else t.FALSE
        elif isinstance(value, int):
            term = t.integer(value)
        elif isinstance(inner, ir.EnumType):
            term = self.enums[inner.name].values[self.game.enums[inner.name].members.index(value)]
        else:
            term = t.integer(self.texts.setdefault(value, len(self.texts)))
        return Maybe(t.TRUE, term) if isinstance(literal.type, ir.OptionalType) else term

    def unknown(self, type_: ir.Type) -> Value:
        """Any value of a type, whatever its bounds."""
        sort = self.sort(type_)
        if isinstance(type_, ir.OptionalType):
            return Maybe(t.unknown(t.BOOL), t.unknown(sort))
        if not isinstance(type_, ir.SetType):
            return t.unknown(sort)
        if sort.values or self.finite:
            members = sort.values or [t.unknown(sort) for _ in range(_SMALL_SET)]
            return Listed(tuple((t.unknown(t.BOOL), member) for member in members))
        symbol = Symbol([sort], t.BOOL)
        return Described(lambda item: t.apply(symbol, [item]))

    def unknown_table(self, keys: Sequence[Sort], type_: ir.Type) -> SymbolicMap:
        """Any function from keys to values of a type."""
        sorts = [t.BOOL, self.sort(type_)] if isinstance(type_, ir.OptionalType) else [self.sort(type_)]
        separate = all(key.values for key in keys)
        symbols = [Symbol(keys, sort) for sort in sorts]

        def row(at: Keys) -> Scalar:
            terms = [t.unknown(symbol.sort) if separate else t.apply(symbol, at) for symbol in symbols]
            return Maybe(*terms) if terms[1:] else terms[0]

        return SymbolicMap(row, by_cases=separate)

    def unknown_state(self) -> State:
        """Any state. See `well_formed`."""
        tables = {kind: self.unknown_table([sort], ir.BOOL) for kind, sort in self.kinds.items()}
        for slot in self.game.slots.values():
            tables[slot.name] = self.unknown_table([self.sort(key.type) for key in slot.keys], slot.type)
        return State(tables)

    def any_row(self, slot: ir.Slot) -> Keys:
        """A variable for each of a slot's keys."""
        return tuple(t.variable(self.sort(key.type)) for key in slot.keys)

    def row_exists(self, state: State, slot: ir.Slot, keys: Keys) -> Term:
        kinds = (kind_of(key.type) for key in slot.keys)
        return t.all_of(state.exists(kind, key) for kind, key in zip(kinds, keys, strict=True) if kind)

    def well_formed(self, state: State, places: Iterable[str] | None = None) -> Term:
        """References among `places` lead to entities that exist. No step can break this, so it needs no proof."""
        facts = []
        for slot in map(self.game.slots.get, self.game.slots if places is None else places):
            if slot and (kind := kind_of(slot.type)):
                keys = self.any_row(slot)
                target = as_maybe(state.read(slot.name, keys))
                holds_one = t.both(self.row_exists(state, slot, keys), target.present)
                facts.append(t.forall(keys, t.implies(holds_one, state.exists(kind, target.value)), target.value))
        return t.all_of(facts)
