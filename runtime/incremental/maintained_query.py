"""The bindings that meet a condition, in order, kept up to date by testing only those that a write affects."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING

from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir_walk import binders_of
from lorelaw.runtime.incremental.read_patterns import Affected, ReadPatterns
from lorelaw.runtime.incremental.sorted_list import SortedList
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import Query, compile_query
from lorelaw.runtime.sparse_map import VALUE, Columns, Key, Keys, Rows, SparseMap, Unseen
from lorelaw.runtime.state import OLD, Changes, Env, State

if TYPE_CHECKING:
    from lorelaw.runtime.incremental.conjuncts import Conjuncts

WORTH_MAINTAINING = 48
"""With up to this many bindings to try, a query on its own is quicker to evaluate again than to maintain."""

_MOST_WRITES = 256
"""Past this many writes to one table, and past the number of matches, a query is evaluated again."""

_Entry = tuple[object, Keys, Keys]
"""The rank of a binding, the binding with each member replaced by its position, and the binding."""


class Matches:
    """The result of a query in one state. It never changes."""

    def __init__(self, ranks: SparseMap, entries: SortedList[_Entry], count: int, limits: Sequence[int] | None) -> None:
        self.ranks = ranks
        self.entries = entries
        self.count = count
        self.limits = limits
        """The values of the test's limits, if they are known and its guards were true."""

    def __iter__(self) -> Iterator[Keys]:
        return (entry[2] for entry in self.entries)

    @cached_property
    def ids(self) -> list[str]:
        """The values of the only parameter."""
        return [str(entry[2][0]) for entry in self.entries]


_NONE = Matches(SparseMap(None, {}), SortedList(), 0, None)


class MaintainedQuery:
    """The bindings of `params` that meet `test`: from the lowest `order`, and then as they are visited.

    In someone's view, a binding is left out if its test or its order needs a value that the view lacks.
    """

    def __init__(self, program: Program, params: Sequence[ir.Param], test: ir.Expr, order: ir.Expr | None) -> None:
        self.names = [param.name for param in params]
        self._program = program
        self._params = params
        self._binders = binders_of(params)
        self._test = test
        self._order = order or ir.FALSE
        self._searches: dict[Columns, Query] = {}
        self._members = [
            program.enums[it.type.name].members if isinstance(it.type, ir.EnumType) else () for it in params
        ]

    def evaluate(self, state: State, viewer: str | None, limits: Sequence[int] | None = None) -> Matches:
        """The matches, found without an earlier result."""
        ranks = self._search((), [()], state, viewer)
        if not ranks and limits is None:
            return _NONE
        return Matches(SparseMap(None, ranks), SortedList(self._entries(ranks)), len(ranks), limits)

    def updated(self, earlier: Matches, changes: Changes, state: State, viewer: str | None) -> Matches | None:
        """The matches after `changes` have led to `state`, or `None` if they must be evaluated again."""
        program, parts = self._program, self._parts
        env: Env = {OLD: state, ir.VIEWER: viewer}
        try:
            if not all(program.compile(guard)(state, env) for guard in parts.guards):
                return _NONE
            limits = [program.compile(limit)(state, env) for _, limit in parts.limits]
        except Unseen:
            return _NONE
        except LorelawError:
            return None  # In the test's own order, the part that failed may never be reached.
        most = max(_MOST_WRITES, earlier.count)
        affected = self._patterns.affected(changes, state.whole, viewer, most)
        if affected is None:
            return None
        if earlier.limits is None and (parts.guards or limits):
            return self.evaluate(state, viewer, limits)
        for (stored, _), then, now in zip(parts.limits, earlier.limits or (), limits, strict=True):
            rows = self._passed(stored, then, now, state.whole)
            also = None if rows is None else self._patterns.affected({stored.slot: rows}, state.whole, viewer, most)
            if also is None:
                return self.evaluate(state, viewer, limits)
            for columns, partial in also.items():
                affected.setdefault(columns, set()).update(partial)
        return self._retested(earlier, affected, state, viewer, limits)

    def size(self, state: State) -> int:
        """How many bindings there are to try."""
        return prod([len(self._program.domain(param.type, state)) for param in self._params])

    def current(self, state: State, viewer: str | None = None) -> Matches:
        """The matches, maintained from those of the last related state that was asked about."""
        found = self.maintained(state, viewer)
        return self.keep(state, viewer, self.evaluate(state, viewer)) if found is None else found

    def maintained(self, state: State, viewer: str | None = None) -> Matches | None:
        """`current`, or `None` if the writes since the last related state may have affected every binding."""
        last: tuple[dict[str, SparseMap], Matches | None] | None = state.cache.get((self, viewer))
        found = None
        if last:
            (then, found), now = last, state.tables
            changes = {name: now[name].changed_since(then[name]) for name in self._reads if now[name] is not then[name]}
            if found is not None and changes:
                found = self.updated(found, changes, state, viewer)
            elif found is None and self._patterns.affected(changes, state, viewer) is not None:
                found = self.evaluate(state, viewer)
        state.remember((self, viewer), (state.tables, found))
        return found

    def keep(self, state: State, viewer: str | None, found: Matches = _NONE) -> Matches:
        """Records the matches in a state, which are none unless they are given."""
        state.remember((self, viewer), (state.tables, found))
        return found

    def _passed(self, stored: ir.Read, then: int, now: int, state: State) -> list[Keys] | None:
        """The rows whose numbers a limit has passed, or `None` if trying every binding would be quicker."""
        table, low, high = state.tables[stored.slot], min(then, now), max(then, now)
        if low == high:
            return []
        is_default_passed = isinstance(table.default, int) and low <= table.default <= high
        if is_default_passed or high - low > self.size(state):
            return None
        return [keys for number in range(low, high + 1) for keys in table.find((VALUE,), (number,)) or ()]

    def _retested(
        self, earlier: Matches, affected: Affected, state: State, viewer: str | None, limits: Sequence[int]
    ) -> Matches:
        before: Rows = {}
        after: Rows = {}
        ranks = earlier.ranks
        for columns, partial in affected.items():
            whole = len(columns) == len(self.names)
            held = partial if whole else [keys for values in partial for keys in ranks.find(columns, values) or ()]
            before |= {keys: rank for keys in held if (rank := ranks.get(keys, None)) is not None}
            after |= self._search(columns, partial, state, viewer)
        if before == after:
            return Matches(ranks, earlier.entries, earlier.count, limits) if limits else earlier
        removed, added = dict(before.items() - after.items()), dict(after.items() - before.items())
        entries = earlier.entries.updated(self._entries(removed), self._entries(added))
        count = earlier.count + len(added) - len(removed)
        return Matches(ranks.updated(dict.fromkeys(removed) | added), entries, count, limits)

    def _search(self, columns: Columns, partial: Iterable[Keys], state: State, viewer: str | None) -> Rows:
        """The rank of each match that extends one of the partial bindings."""
        program, names = self._program, self.names
        if columns not in self._searches:
            free = [binder for column, binder in enumerate(self._binders) if column not in columns]
            self._searches[columns] = compile_query(program, free, ir.TRUE, self._test)
        candidates, test, order = self._searches[columns], program.compile(self._test), program.compile(self._order)
        ranks: Rows = {}
        for values in partial:
            if not all(self._admits(column, value, state) for column, value in zip(columns, values, strict=True)):
                continue
            env: Env = {OLD: state, ir.VIEWER: viewer}
            env.update(zip([names[column] for column in columns], values, strict=True))
            for _ in candidates(state, env):
                try:
                    if test(state, env):
                        ranks[tuple([env[name] for name in names])] = order(state, env)
                except Unseen:
                    continue
        return ranks

    def _admits(self, column: int, value: Key, state: State) -> bool:
        of = self._params[column].type
        if isinstance(of, ir.KindType):
            return state.exists(of.name, str(value))
        return value in self._program.domain(of, state)

    def _entries(self, ranks: Rows) -> list[_Entry]:
        if not any(self._members):
            return [(rank, keys, keys) for keys, rank in ranks.items()]
        return [
            (rank, tuple([of.index(key) if of else key for key, of in zip(keys, self._members, strict=True)]), keys)
            for keys, rank in ranks.items()
        ]

    @cached_property
    def _parts(self) -> "Conjuncts":
        from lorelaw.runtime.incremental.conjuncts import Conjuncts  # A process that makes one commit updates nothing.

        return Conjuncts(self._test, self.names)

    @cached_property
    def _patterns(self) -> ReadPatterns:
        # A parameter is bound only to an entity that exists, which is a read of its kind at that one id.
        exists = [ir.Read(it.type.name, (ir.Var(it.name),)) for it in self._params if isinstance(it.type, ir.KindType)]
        return ReadPatterns(self._program, [*self._parts.others, self._order, *exists], self.names)

    @cached_property
    def _reads(self) -> frozenset[str]:
        return self._program.reads(self._test, self._order, *self._binders)
