"""Finding the bindings that meet a condition: what quantifiers, loops, reactions and notices share."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from typing import TYPE_CHECKING

from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir import Scalar
from lorelaw.runtime.expression_compiler import ExpressionCompiler
from lorelaw.runtime.sparse_map import Key, Unseen
from lorelaw.runtime.state import Env, Evaluator, State

if TYPE_CHECKING:
    from lorelaw.runtime.query_planner import Source

Query = Callable[[State, Env], Iterator[bool]]
"""Puts each matching binding into the environment in turn, and yields `True` while it is there."""

_Range = Callable[[State, Env], Iterable[Scalar]]

FEW = 6
"""Up to this many entities, trying each is quicker than asking an index."""

MAX_RANGE = 10_000
"""The most numbers that a range may hold where it is listed or searched."""


def conjoin(*conditions: ir.Expr | None) -> ir.Expr:
    """All of the conditions that are there."""
    present = tuple(condition for condition in conditions if condition is not None)
    return present[0] if len(present) == 1 else ir.Logic("and", present)


def compile_query(
    program: ExpressionCompiler,
    binders: Sequence[ir.Binder],
    test: ir.Expr,
    matters: ir.Expr | None = None,
    unknown: Iterable[str] = (),
) -> Query:
    """The bindings that meet `test`, in order.

    Those that fail `matters`, which is `test` unless it is given, may be left out. It is only studied, never run as a
    whole, so it may mention `unknown` variables, which the environment lacks.
    """
    holds = program.compile(test)
    if not binders:
        return lambda state, env: iter((True,) if holds(state, env) else ())
    *outer, (last_name, last_range) = _ranges(program, binders, matters or test, unknown)

    def innermost(state: State, env: Env) -> Iterator[bool]:
        for value in last_range(state, env):
            env[last_name] = value
            if holds(state, env):
                yield True

    query: Query = innermost
    for name, values in reversed(outer):
        query = _around(name, values, query)
    return query


def compile_search(
    program: ExpressionCompiler, binders: Sequence[ir.Binder], test: ir.Expr, if_found: bool
) -> Evaluator:
    """Gives `if_found` if any binding meets `test`, and else the opposite. It is quicker than a query."""
    search = program.compile(test)
    for depth, (name, values) in reversed(list(enumerate(_ranges(program, binders, test, ())))):
        search = _any_of(name, values, search, if_found or depth > 0)
    return search


def ordered(program: ExpressionCompiler, of: ir.PlainType, values: Iterable[Scalar]) -> list[Scalar]:
    """The distinct `values` of one type, in its order."""
    distinct = set(values)
    if isinstance(of, ir.EnumType):
        return [member for member in program.enums[of.name].members if member in distinct]
    return sorted(distinct)  # type: ignore[type-var]  # Values of one plain type are comparable.


def limited(low: int, high: int) -> range:
    """The numbers from `low` to `high`, unless there are too many to go through."""
    if high - low < MAX_RANGE:
        return range(low, high + 1)
    message = f"A range holds more than {MAX_RANGE:,} numbers."
    raise LorelawError("LIMIT_EXCEEDED", message, hint="Bound its ends in the rules, with `min` or a `require`.")


def _around(name: str, values: _Range, inner: Query) -> Query:
    def outer(state: State, env: Env) -> Iterator[bool]:
        for value in values(state, env):
            env[name] = value
            yield from inner(state, env)

    return outer


def _any_of(name: str, values: _Range, holds: Evaluator, if_found: bool) -> Evaluator:
    def search(state: State, env: Env) -> bool:
        for value in values(state, env):
            env[name] = value
            if holds(state, env):
                return if_found
        return not if_found

    return search


def _ranges(
    program: ExpressionCompiler, binders: Sequence[ir.Binder], matters: ir.Expr, unknown: Iterable[str]
) -> list[tuple[str, _Range]]:
    names = [binder.name for binder in binders]
    return [
        (binder.name, _range(program, binder, matters, frozenset((*names[index:], *unknown))))
        for index, binder in enumerate(binders)
    ]


def _range(program: ExpressionCompiler, binder: ir.Binder, matters: ir.Expr, unbound: frozenset[str]) -> _Range:
    of, candidates = binder.type, candidates_for(program, binder, matters, unbound)
    if isinstance(binder.within, ir.Range):
        low, high = program.compile(binder.within.low), program.compile(binder.within.high)

        def numbers(state: State, env: Env) -> Iterable[Scalar]:
            first, last = low(state, env), high(state, env)
            found = candidates(state, env) if last - first >= FEW else None
            if found is None:
                return limited(first, last)
            return sorted([number for number in found if isinstance(number, int) and first <= number <= last])

        return numbers
    if binder.within is not None:
        within = program.compile(binder.within)
        return lambda state, env: ordered(program, of, within(state, env))
    if isinstance(of, ir.EnumType):
        members = program.enums[of.name].members
        return lambda state, env: members
    assert isinstance(of, ir.KindType)
    kind = of.name

    def entities(state: State, env: Env) -> Iterable[Scalar]:
        table = state.tables[kind]
        everyone = table.ids()
        found = candidates(state, env) if len(everyone) > FEW else None
        return everyone if found is None else sorted([entity for entity in found if table.get((entity,), False)])

    return entities


def candidates_for(
    program: ExpressionCompiler, binder: ir.Binder, matters: ir.Expr, unbound: frozenset[str]
) -> "Source":
    """The planner's source for a binder, planned on first use."""
    planned: dict[bool, Source | None] = {}

    def candidates(state: State, env: Env) -> Set[Key] | None:
        if (in_view := state.is_view) not in planned:
            from lorelaw.runtime.query_planner import narrow  # A small world needs no plan.

            planned[in_view] = narrow(program, binder, matters, unbound, in_view=in_view)
        try:
            return source(state, env) if (source := planned[in_view]) else None
        except (Unseen, LorelawError):
            return None  # A plan runs ahead of the test's own order, so the test may never need the value that failed.

    return candidates
