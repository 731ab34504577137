"""The many-sorted signature of a game, and unknown values and states over it."""

from collections.abc import Iterable, Mapping, Sequence

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Defined, Sort, Symbol, Term
from lorelaw.compiler.prover.symbolic.loop_registry import LoopRegistry
from lorelaw.compiler.prover.symbolic.state import Keys, LazyMap, State, SymbolicMap
from lorelaw.compiler.prover.symbolic.values import (
    Described,
    Interval,
    Listed,
    Maybe,
    Scalar,
    Value,
    as_maybe,
    includes,
)
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import kind_of, plain

_SMALL_SET = 3
"""The most numbers or texts in a set, in a finite universe."""
LONGEST_RANGE = 8
"""The most integers that a finite universe follows of a range whose length is not constant."""
Room = tuple[tuple[str, int], ...]
"""Some kinds, each with the most entities that it can have."""


class Universe:
    """With `sizes`, room for that many entities of each kind. Without, for any number: only there can we prove.

    A proof may still list the entities of the kinds in `room`. Unlike `sizes`, that cuts nothing else short.
    A text is a number: its position among the texts that the rules mention, or any other for any other text.
    """

    def __init__(
        self,
        game: Dependencies,
        sizes: Mapping[str, int] | None = None,
        ids: Mapping[str, Sequence[str]] | None = None,
        *,
        room: Room = (),
    ) -> None:
        self.game = game
        self.ids = ids or {kind: _numbered(kind, size) for kind, size in (sizes or {}).items()}
        """The id of each entity of a finite universe. They are sorted, since their order can decide what happens."""
        self.finite = sizes is not None
        self.kinds = {kind: Sort(size=sizes[kind] if sizes else dict(room).get(kind, 0)) for kind in game.kinds}
        self.enums = {name: Sort(size=len(enum.members)) for name, enum in game.enums.items()}
        self.texts = {"": 0}
        self.totals: dict[object, Symbol] = {}
        """The symbols that need `counting.theorems` to mean anything."""
        self.loops = LoopRegistry()
        self.cuts_ranges = False
        """Whether a range has been listed up to `LONGEST_RANGE`, so that a model may not be a real one."""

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
        return Described(lambda item: t.apply(symbol, [item]), sort)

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
        return State(tables | {name: LazyMap(self.unknown_rows, slot) for name, slot in self.game.slots.items()})

    def unknown_rows(self, slot: ir.Slot) -> SymbolicMap:
        """Any contents of a slot. Outside the range of a numeric key there is only the default."""
        table = self.unknown_table([self.sort(key.type) for key in slot.keys], slot.type)
        ranges = {index: span for index, key in enumerate(slot.keys) if (span := range_of(key.type))}
        if not ranges or slot.default is None:
            return table
        default = self.literal(slot.default)
        return table.updated(
            lambda row: t.negate(t.all_of(includes(span, row[index]) for index, span in ranges.items())),
            lambda _: default,
        )

    def values(self, type_: ir.Type) -> Sequence[Term]:
        """Every value of a key's type, in order. A kind has them only in a finite universe."""
        span = range_of(type_)
        return integers(span, None) if span else self.sort(type_).values

    def position(self, type_: ir.Type, value: Term) -> Term:
        """An integer that orders the values of a type as a loop visits them.

        Of the order of ids and of texts, the prover knows only that it is total and never changes.
        """
        if value.sort.values or isinstance(type_, ir.IntType):
            return ordinal(value)
        if ("order", value.sort) not in self.totals:
            order, inverse, each = Defined([value.sort], t.INT), Symbol([t.INT], value.sort), t.variable(value.sort)
            placed = t.apply(order, [each])
            order.axioms = [t.forall([each], t.equal(t.apply(inverse, [placed]), each), placed)]
            self.totals["order", value.sort] = order
        return t.apply(self.totals["order", value.sort], [value])

    def any_row(self, slot: ir.Slot) -> Keys:
        """A variable for each of a slot's keys."""
        return tuple(t.variable(self.sort(key.type), self.values(key.type) if self.finite else ()) for key in slot.keys)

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


def _numbered(kind: str, size: int) -> list[str]:
    return [f"{kind.lower()}{index + 1:0{len(str(size))}}" for index in range(size)]


def range_of(type_: ir.Type) -> Interval | None:
    """The values of an integer type with both bounds."""
    if isinstance(type_, ir.IntType) and type_.low is not None and type_.high is not None:
        return Interval(t.integer(type_.low), t.integer(type_.high))
    return None


def integers(span: Interval, most: int | None) -> list[Term]:
    """The members of an interval with constant ends, or nothing if it has other ends or more than `most`."""
    low, high = span.low.number, span.high.number
    if low is None or high is None or (most is not None and high - low >= most):
        return []
    return [t.integer(number) for number in range(low, high + 1)]


def ordinal(member: Term) -> Term:
    """The position of a value in its finite sort. An integer is its own position."""
    if member.sort is t.INT:
        return member
    position = t.ZERO
    for index, value in enumerate(member.sort.values[1:], 1):
        position = t.ite(t.equal(member, value), t.integer(index), position)
    return position
