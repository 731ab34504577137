"""The bindings that meet a condition, in order, kept up to date by testing only those that a write affects."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir_walk import binders_of, conjoined, descend
from lorelaw.runtime.incremental.read_patterns import Affected, ReadPatterns
from lorelaw.runtime.incremental.sorted_list import SortedList
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import Query, compile_query
from lorelaw.runtime.sparse_map import Columns, Key, Keys, Rows, SparseMap, Unseen
from lorelaw.runtime.state import OLD, Changes, Env, State

WORTH_MAINTAINING = 48
"""With up to this many bindings to try, a query on its own is quicker to evaluate again than to maintain."""

_MOST_WRITES = 256
"""Past this many writes to one table, and past the number of matches, a query is evaluated again."""

_Entry = tuple[object, Keys, Keys]
"""The rank of a binding, the binding with each member replaced by its position, and the binding."""


class Matches:
    """The result of a query in one state. It never changes."""

    def __init__(self, ranks: SparseMap, entries: SortedList[_Entry], count: int, *, guards_held: bool) -> None:
        self.ranks = ranks
        self.entries = entries
        self.count = count
        self.guards_held = guards_held
        """Whether the parts of the condition that mention no parameter are known to have been true."""

    def __iter__(self) -> Iterator[Keys]:
        return (entry[2] for entry in self.entries)

    @cached_property
    def ids(self) -> list[str]:
        """The values of the only parameter."""
        return [str(entry[2][0]) for entry in self.entries]


_NONE = Matches(SparseMap(None, {}), SortedList(), 0, guards_held=False)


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

    def evaluate(self, state: State, viewer: str | None, *, guards_held: bool = False) -> Matches:
        """The matches, found without an earlier result."""
        ranks = self._search((), [()], state, viewer)
        if not (ranks or guards_held):
            return _NONE
        return Matches(SparseMap(None, ranks), SortedList(self._entries(ranks)), len(ranks), guards_held=True)

    def updated(self, earlier: Matches, changes: Changes, state: State, viewer: str | None) -> Matches | None:
        """The matches after `changes` have led to `state`, or `None` if they must be evaluated again."""
        guards = self._guards_hold(state, viewer)
        if guards is False:
            return _NONE
        if guards is None:
            return None
        if self._parts[0] and not earlier.guards_held:
            return self.evaluate(state, viewer, guards_held=True)
        affected = self._patterns.affected(changes, state.whole, viewer, max(_MOST_WRITES, earlier.count))
        return None if affected is None else self._retested(earlier, affected, state, viewer)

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

    def _retested(self, earlier: Matches, affected: Affected, state: State, viewer: str | None) -> Matches:
        before: Rows = {}
        after: Rows = {}
        ranks = earlier.ranks
        for columns, partial in affected.items():
            whole = len(columns) == len(self.names)
            held = partial if whole else [keys for values in partial for keys in ranks.find(columns, values) or ()]
            before |= {keys: rank for keys in held if (rank := ranks.get(keys, None)) is not None}
            after |= self._search(columns, partial, state, viewer)
        if before == after:
            return earlier
        removed, added = dict(before.items() - after.items()), dict(after.items() - before.items())
        entries = earlier.entries.updated(self._entries(removed), self._entries(added))
        count = earlier.count + len(added) - len(removed)
        return Matches(ranks.updated(dict.fromkeys(removed) | added), entries, count, guards_held=True)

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

    def _guards_hold(self, state: State, viewer: str | None) -> bool | None:
        env: Env = {OLD: state, ir.VIEWER: viewer}
        try:
            return all(self._program.compile(guard)(state, env) for guard in self._parts[0])
        except Unseen:
            return False
        except LorelawError:
            return None  # In the test's own order, the guard that failed may never be reached.

    @cached_property
    def _parts(self) -> tuple[list[ir.Expr], list[ir.Expr]]:
        """The test's guards, which mention no parameter and need no earlier test, and its other conjuncts.

        A guard such as `hour() < 6` is the same for every binding, so the writes that it reads affect none of them.
        """
        guards: list[ir.Expr] = []
        others: list[ir.Expr] = []
        for part in conjoined(self._test.operand if isinstance(self._test, ir.Openly) else self._test):
            tied = (
                isinstance(it, ir.Unwrap) or (isinstance(it, ir.Var) and it.name in self.names) for it in descend(part)
            )
            (others if any(tied) else guards).append(part)
        return guards, others

    @cached_property
    def _patterns(self) -> ReadPatterns:
        # A parameter is bound only to an entity that exists, which is a read of its kind at that one id.
        exists = [ir.Read(it.type.name, (ir.Var(it.name),)) for it in self._params if isinstance(it.type, ir.KindType)]
        return ReadPatterns(self._program, [*self._parts[1], self._order, *exists], self.names)

    @cached_property
    def _reads(self) -> frozenset[str]:
        return self._program.reads(self._test, self._order, *self._binders)
