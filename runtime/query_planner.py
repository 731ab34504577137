"""Query planning: uses the indexes of the sparse tables to find the values that could meet a condition.

A source may give too many candidates, since each is then tested, but never too few.
"""

from collections.abc import Callable, Collection, Mapping, Sequence, Set
from functools import cache
from itertools import count

from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import OPPOSITE, descend, kind_of, rewrite
from lorelaw.runtime.expression_compiler import ExpressionCompiler
from lorelaw.runtime.sparse_map import VALUE, Key
from lorelaw.runtime.state import OLD, Env, State

Source = Callable[[State, Env], Set[Key] | None]
"""Gives the candidates, or `None` if it cannot narrow them in this state."""

_NOBODY: frozenset[Key] = frozenset()
_MOST_EXPANSIONS = 64
_MOST_JOINS = 2
_WORTH_A_JOIN = 16
_SERIALS = count()


def narrow(
    program: ExpressionCompiler, binder: ir.Binder, condition: ir.Expr, unbound: frozenset[str], *, in_view: bool
) -> Source | None:
    """A source of the binder's values for which some values of the other `unbound` variables meet `condition`.

    In someone's view, the candidates decide which unseen values a test meets, and so which lines that person reads.
    A plan `in_view` therefore keeps to plain lookups.
    """
    return _Planner(program, binder, 0 if in_view else _MOST_JOINS, in_view=in_view).plan(condition, True, unbound)


class _Planner:
    def __init__(self, program: ExpressionCompiler, binder: ir.Binder, joins: int, *, in_view: bool = False) -> None:
        self._in_view = in_view
        self._program = program
        self._binder = binder
        self._joins = joins
        self._name = binder.name
        self._kind = kind_of(binder.type)
        self._expansions = count()

    def plan(self, expr: ir.Expr, wanted: bool, unbound: frozenset[str]) -> Source | None:
        match expr:
            case ir.Not(operand):
                return self.plan(operand, not wanted, unbound)
            case ir.Openly(operand):
                return self.plan(operand, wanted, unbound)
            case ir.Logic("implies", (premise, conclusion)):
                return self.plan(ir.Logic("or", (ir.Not(premise), conclusion)), wanted, unbound)
            case ir.Logic(op, operands):
                parts = [self.plan(operand, wanted, unbound) for operand in operands]
                return _fewest(parts) if (op == "and") == wanted else _together(parts)
            case _ if _is_ready(expr, unbound):
                holds = self._program.compile(expr)
                return lambda state, env: None if holds(state, env) == wanted else _NOBODY
            case ir.Old(operand):
                earlier = self.plan(operand, wanted, unbound)
                return self._in_old_state(earlier) if earlier else None
            case ir.Cond(test, then, otherwise):
                either = (_both(test, then, wanted), _both(ir.Not(test), otherwise, wanted))
                return self.plan(ir.Logic("or", either), True, unbound)
            case ir.Quant("some" | "no" | "all" as op, binders, body, where) if (op == "some") == wanted:
                inner, sought = unbound | {it.name for it in binders}, _both(where or ir.TRUE, body, op != "all")
                return _fewest([self.plan(sought, True, inner), self._join(binders, sought, inner)])
            case ir.Read():
                return self._comparison("==", expr, ir.Lit(wanted, ir.BOOL), unbound)
            case ir.Compare(op, left, right):
                source = self._compare(op if wanted else OPPOSITE[op], _bare(left), _bare(right), unbound)
                return source or self._stored_rows(expr, wanted, unbound)
            case ir.Member(ir.Var(self._name), collection) if wanted and _is_ready(collection, unbound):
                items = self._program.compile(collection)
                return lambda state, env: set(items(state, env))
            case ir.Member() | ir.Attribute():
                return self._stored_rows(expr, wanted, unbound)
            case _:
                meaning = self._expand(expr, wanted)
                source = self.plan(meaning, wanted, unbound) if meaning else None
                if source is None or isinstance(expr, ir.Call) or not self._in_view:
                    return source
                return lambda state, env: None  # Someone's view shows what they see, but not always why.

    def _stored_rows(self, test: ir.Expr, wanted: bool, unbound: frozenset[str]) -> Source | None:
        """For any test of one place, such as `trust(a, b) >= warm`: the stored rows, unless the default passes it."""
        nodes = list(descend(test))
        read = next((it for it in nodes if isinstance(it, ir.Read) and self._position(it) is not None), None)
        if self._in_view or read is None or any(isinstance(it, ir.Old | ir.Sees | ir.Binder) for it in nodes):
            return None
        default, position = self._program.slots[read.slot].default, self._position(read)
        if default is None or position is None:
            return None
        at_default = rewrite(test, lambda node: default if node == read else node)
        if not _is_ready(at_default, unbound):
            return None
        given = {index: key for index, key in enumerate(map(_bare, read.keys)) if _is_ready(key, unbound)}
        columns, values = tuple(given), [self._program.compile(key) for key in given.values()]
        passes = self._program.compile(at_default)

        def rows(state: State, env: Env) -> Set[Key] | None:
            if passes(state, env) == wanted:
                return None
            return state.tables[read.slot].select(position, columns, tuple([value(state, env) for value in values]))

        return rows

    def _join(self, binders: Sequence[ir.Binder], sought: ir.Expr, unbound: frozenset[str]) -> Source | None:
        """An index join: finds the values of a quantifier's first variable, and then the candidates for each.

        For `some(p in Person: knows(p, fact) and p.place == who.place)`, those are the people beside one who knows.
        """
        program, own, first, kind = self._program, self._kind, binders[0], kind_of(binders[0].type)
        if own is None or kind is None or not self._joins:
            return None

        @cache
        def planned() -> tuple[Source | None, Source | None]:
            rest, left = binders[1:], unbound - {first.name}
            then = _Planner(program, self._binder, self._joins - 1)
            each = then.plan(ir.Quant("some", tuple(rest), sought) if rest else sought, True, left)
            return _Planner(program, first, self._joins - 1).plan(sought, True, unbound), each

        def joined(state: State, env: Env) -> Set[Key] | None:
            if (size := len(state.ids(own))) <= _WORTH_A_JOIN:
                return None
            outer, each = planned()
            if each is None:
                return None
            values = outer(state, env) if outer else None
            others: Collection[Key] = state.ids(kind) if values is None else values
            if len(others) > size:
                return None
            parts: dict[int, Set[Key]] = {}
            for other in others:
                if state.tables[kind].get((other,), False):
                    env[first.name] = other
                    if (found := each(state, env)) is None:
                        return None
                    parts[id(found)] = found
            return _NOBODY.union(*parts.values())

        return joined

    def _in_old_state(self, source: Source) -> Source:
        """The old state's tables do not list an entity that was created since, so each of those is a candidate."""
        kind = self._kind
        if kind is None or not self._program.corrected:
            return lambda state, env: source(env[OLD], env)

        def candidates(state: State, env: Env) -> Set[Key] | None:
            found, now, then = source(env[OLD], env), state.tables[kind], env[OLD].tables[kind]
            return found if found is None or now is then else found | {keys[0] for keys in now.changed_since(then)}

        return candidates

    def _compare(self, op: ir.CompareOp, left: ir.Expr, right: ir.Expr, unbound: frozenset[str]) -> Source | None:
        if _is_ready(right, unbound):
            return self._comparison(op, left, right, unbound)
        if _is_ready(left, unbound):
            return self._comparison(op, right, left, unbound, flipped=True)
        if op in ("!=", "<", ">") and isinstance(left, ir.Read) and right == ir.Old(left):
            return self._changed(left)
        return None

    def _comparison(
        self, op: ir.CompareOp, subject: ir.Expr, known: ir.Expr, unbound: frozenset[str], flipped: bool = False
    ) -> Source | None:
        other = self._program.compile(known)
        if op == "==" and subject == ir.Var(self._name):
            return lambda state, env: {other(state, env)}
        if not isinstance(subject, ir.Read) or (position := self._position(subject)) is None:
            return None
        slot = self._program.slots[subject.slot]
        if slot.default is None and op != "==":
            return None
        default = slot.default or ir.Lit(None, slot.type)
        meets = self._program.compile(ir.Compare(op, known, default) if flipped else ir.Compare(op, default, known))
        always = meets(self._program.blank, {}) if isinstance(known, ir.Lit) else None
        given = {index: key for index, key in enumerate(map(_bare, subject.keys)) if _is_ready(key, unbound)}
        if op == "==" and slot.type != ir.BOOL:
            given[VALUE] = known
        kind = first.name if len(slot.keys) == 1 and isinstance(first := slot.keys[0].type, ir.KindType) else None
        columns, values = tuple(given), [self._program.compile(value) for value in given.values()]

        def rows(state: State, env: Env) -> Set[Key] | None:
            table = state.tables[slot.name]
            if not (meets(state, env) if always is None else always):
                return table.select(position, columns, tuple([value(state, env) for value in values]))
            return table.at_default(state.tables[kind]) if kind and op == "==" else None  # Those rows are not stored.

        return rows

    def _changed(self, read: ir.Read) -> Source | None:
        position = self._position(read)
        if position is None or not all(isinstance(key, ir.Var | ir.Lit) for key in read.keys):
            return None
        slot = read.slot
        return lambda state, env: {keys[position] for keys in state.tables[slot].changed_since(env[OLD].tables[slot])}

    def _position(self, read: ir.Read) -> int | None:
        return read.keys.index(ir.Var(self._name)) if ir.Var(self._name) in read.keys else None

    def _expand(self, expr: ir.Expr, wanted: bool) -> ir.Expr | None:
        """The meaning of a call, or a condition that seeing something implies."""
        match expr:
            case ir.Call(name, args):
                definition = self._program.defs[name]
                return self._substitute(definition.body, dict(zip(_names(definition.params), args, strict=True)))
            case ir.SeesEntity(viewer, entity, kind) if wanted:
                visible = self._program.kinds[kind].visible
                return self._substitute(visible.viewer, {ir.VIEWER: viewer, ir.SELF: entity})
            case ir.Sees(viewer, place) if wanted:
                slot = self._program.slots[place.slot]
                keys = dict(zip(_names(slot.keys), place.keys, strict=True))
                return self._substitute(slot.visible.viewer, {ir.VIEWER: viewer, **keys})
            case _:
                return None

    def _substitute(self, body: ir.Expr, values: Mapping[str, ir.Expr]) -> ir.Expr | None:
        if next(self._expansions) >= _MOST_EXPANSIONS:
            return None
        # The body's own variables get names that no rule can use, and that no other expansion uses.
        suffix = f"#{next(_SERIALS)}"

        def change(node: ir.Node) -> ir.Node:
            match node:
                case ir.Var(name):
                    return values.get(name) or ir.Var(name + suffix)
                case ir.Binder(name, of, within):
                    return ir.Binder(name + suffix, of, within)
                case _:
                    return node

        return rewrite(body, change)


def _is_ready(expr: ir.Expr, unbound: frozenset[str]) -> bool:
    """Whether `expr` can be evaluated now, ahead of the tests that stand before it."""
    nodes = list(descend(expr))
    if any(isinstance(node, ir.Var | ir.Binder) and node.name in unbound for node in nodes):
        return False
    return not any(isinstance(node, ir.Unwrap) for node in nodes)


def _bare(expr: ir.Expr) -> ir.Expr:
    return _bare(expr.operand) if isinstance(expr, ir.Wrap | ir.Openly) else expr


def _both(test: ir.Expr, outcome: ir.Expr, wanted: bool) -> ir.Expr:
    return ir.Logic("and", (test, outcome if wanted else ir.Not(outcome)))


def _names(params: Sequence[ir.Param]) -> list[str]:
    return [param.name for param in params]


def _fewest(parts: Sequence[Source | None]) -> Source | None:
    sources = [part for part in parts if part]

    def fewest(state: State, env: Env) -> Set[Key] | None:
        best = None
        for source in sources:
            found = source(state, env)
            if found is not None and (best is None or len(found) < len(best)):
                best = found
                if len(best) <= 1:
                    break
        return best

    return fewest if len(sources) > 1 else next(iter(sources), None)


def _together(parts: Sequence[Source | None]) -> Source | None:
    sources = [part for part in parts if part]

    def together(state: State, env: Env) -> Set[Key] | None:
        union: set[Key] = set()
        for source in sources:
            found = source(state, env)
            if found is None:
                return None
            union |= found
        return union

    return together if len(sources) == len(parts) else None
