"""A symbolic state is a function from keys to terms for each place. A write wraps that function in a test."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Symbol, Term
from lorelaw.compiler.prover.symbolic.values import Scalar, choose, term_of
from lorelaw.contracts import ir

Keys = tuple[Term, ...]


class SymbolicMap:
    """One place. Rows are computed when they are first read, so what nobody reads costs nothing."""

    def __init__(self, row: Callable[[Keys], Scalar], *, by_cases: bool = False) -> None:
        self._row = row
        self._by_cases = by_cases
        self._rows: dict[Keys, Scalar] = {}

    def __getitem__(self, keys: Keys) -> Scalar:
        found = self._rows.get(keys)
        if found is None:
            found = self._rows.setdefault(keys, self._cases(keys) if self._by_cases else self._row(keys))
        return found

    def _cases(self, keys: Keys) -> Scalar:
        """Reads through an unknown key of a finite sort as a choice among the rows that it could name."""
        for index, key in enumerate(keys):
            if key.op != "value" and key.sort.values:
                rows = [self[(*keys[:index], value, *keys[index + 1 :])] for value in key.sort.values]
                result = rows[-1]
                for value, row in zip(key.sort.values, rows[:-1], strict=False):
                    result = choose(t.equal(key, value), row, result)
                return result
        return self._row(keys)

    def updated(self, hit: Callable[[Keys], Term], value: Callable[[Keys], Scalar]) -> "SymbolicMap":
        """This table with `value` in the rows that are `hit`."""

        def row(keys: Keys) -> Scalar:
            test = hit(keys)
            return self[keys] if test is t.FALSE else choose(test, value(keys), self[keys])

        return SymbolicMap(row)


class LazyMap(SymbolicMap):
    """The table of a slot, which is made when it is first read. A step reads few of a large game's slots."""

    def __init__(self, make: Callable[[ir.Slot], SymbolicMap], slot: ir.Slot) -> None:
        self._make, self._slot = make, slot

    @cached_property
    def _table(self) -> SymbolicMap:
        return self._make(self._slot)

    def __getitem__(self, keys: Keys) -> Scalar:
        return self._table[keys]


class State:
    """A table for each slot, and for each kind one that says which entities exist."""

    def __init__(self, tables: Mapping[str, SymbolicMap]) -> None:
        self.tables = tables
        self.memo: dict[object, Scalar] = {}
        """What has been evaluated in this state, so that equal expressions share their terms."""
        self.abbreviations: dict[int, Symbol | None] = {}
        """The name of each condition of visibility that has one in this state."""

    def read(self, place: str, keys: Keys = ()) -> Scalar:
        return self.tables[place][keys]

    def exists(self, kind: str, entity: Term) -> Term:
        return term_of(self.tables[kind][entity,])

    def replacing(self, tables: Iterable[tuple[str, SymbolicMap]]) -> "State":
        changed = dict(tables)
        return State({**self.tables, **changed}) if changed else self


def merge(cases: Sequence[tuple[Term, State]], otherwise: State) -> State:
    """The state of the case whose condition holds. At most one may."""

    def merged(place: str, fallback: SymbolicMap) -> SymbolicMap:
        def row(keys: Keys) -> Scalar:
            result = fallback[keys]
            for test, state in reversed(cases):
                if state.tables[place] is not fallback:
                    result = choose(test, state.read(place, keys), result)
            return result

        return SymbolicMap(row, by_cases=True)

    cases = [(test, state) for test, state in cases if test is not t.FALSE and state is not otherwise]
    return otherwise.replacing(
        (place, merged(place, table))
        for place, table in otherwise.tables.items()
        if any(state.tables[place] is not table for _, state in cases)
    )
