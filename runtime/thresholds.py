"""The thresholds that a failed `require` missed: each comparison that made it fail, with its value and its limit."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import free_variables
from lorelaw.runtime.messages import place_name, show
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import compile_query, conjoin
from lorelaw.runtime.sparse_map import Unseen
from lorelaw.runtime.state import OLD, Env, State

MOST_THRESHOLDS = 3

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_LONGEST_TERM = 120


class Threshold(NamedTuple):
    """A number or a member, and the limit that it had to meet."""

    term: str
    """What was compared, as a rule would write it, with ids in place of variables. It is empty for a player."""
    name: str
    """The slot, def or variable that was compared, or empty text for a compound term."""
    value: Scalar
    relation: str
    """`<`, `<=`, `>`, `>=` or `==`."""
    limit: Scalar


def missed(program: Program, test: ir.Expr, state: State, env: Env) -> list[Threshold]:
    """The thresholds that make `test` false. Any that needs a value out of sight, or not in `env`, is left out."""
    found = dict.fromkeys(_Explainer(program, state).why_not(test, True, env))
    return list(found)[:MOST_THRESHOLDS]


def value_in(program: Program, expr: ir.Expr, state: State, env: Env) -> Any:
    """The value of `expr`. Raises `Unseen` if it needs a variable that `env` lacks."""
    if not env.keys() >= set(free_variables(expr)):
        raise Unseen
    return program.compile(expr)(state, dict(env))


class _Explainer(NamedTuple):
    program: Program
    state: State

    def why_not(self, test: ir.Expr, wanted: bool, env: Env) -> Iterator[Threshold]:
        """The comparisons that keep `test` from being `wanted`."""
        with suppress(Unseen, LorelawError):
            match test:
                case ir.Not(operand):
                    yield from self.why_not(operand, not wanted, env)
                case ir.Openly(operand) if not (self.state.is_view and self._reads_unseen_rows(operand)):
                    yield from self.why_not(operand, wanted, env)
                case ir.Logic("implies", (premise, conclusion)):
                    yield from self._among((ir.Not(premise), conclusion), wanted, env, all_needed=not wanted)
                case ir.Logic(op, operands):
                    yield from self._among(operands, wanted, env, all_needed=(op == "and") == wanted)
                case ir.Cond(condition, then, otherwise):
                    yield from self.why_not(then if self._value(condition, env) else otherwise, wanted, env)
                case ir.Call(name, args):
                    called = self.program.defs[name]
                    bound = {it.name: self._value(arg, env) for it, arg in zip(called.params, args, strict=True)}
                    yield from self.why_not(called.body, wanted, {**bound, OLD: env[OLD]})
                case ir.Quant("all" | "some" | "no" as op, binders, body, where) if (op == "some") != wanted:
                    # One binding is to blame, so explain the first.
                    blamed = conjoin(where, ir.Not(body) if op == "all" else body)
                    scope = dict(env)
                    self._value(test, env)  # It raises unless all of this is in sight.
                    for _ in compile_query(self.program, binders, blamed)(self.state, scope):
                        yield from self.why_not(body, op == "all", scope)
                        break
                case ir.Compare() if self._value(test, env) != wanted:
                    yield from self._compared(test, test.op if wanted else _OPPOSITE[test.op], env)

    def _among(self, parts: Sequence[ir.Expr], wanted: bool, env: Env, *, all_needed: bool) -> Iterator[Threshold]:
        """If all parts are needed, the first that fails is to blame. Otherwise each part would have been enough."""
        for part in parts:
            try:
                fails = self._value(part, env) != wanted
            except Unseen:
                return  # A later part may rely on this one, as on a test for `none`.
            if fails:
                yield from self.why_not(part, wanted, env)
            if fails == all_needed:
                return

    def _compared(self, test: ir.Compare, relation: str, env: Env) -> Iterator[Threshold]:
        term, limit = _bare(test.left), _bare(test.right)
        if isinstance(term, ir.Lit):
            term, limit, relation = limit, term, _MIRRORED[relation]
        value, bound = self._value(term, env), self._value(limit, env)
        is_ordered = isinstance(test.left, ir.Ordinal) or isinstance(test.right, ir.Ordinal)
        if relation == "!=" or isinstance(term, ir.Lit):
            return
        if isinstance(enum := test.left if isinstance(test.left, ir.Ordinal) else test.right, ir.Ordinal):
            members = self.program.enums[enum.enum].members
            value, bound = (members[it] if isinstance(it, int) else it for it in (value, bound))
        if is_ordered or (type(value) is int and type(bound) is int):
            name = term.slot if isinstance(term, ir.Read) else term.name if isinstance(term, ir.Call) else ""
            name = _as_declared(term.name) if isinstance(term, ir.Var) else name
            written = self._written(term, env)
            yield Threshold(written if len(written) <= _LONGEST_TERM else "…", name, value, relation, bound)

    def _written(self, term: ir.Expr, env: Env) -> str:
        match term := _bare(term):
            case ir.Var(name):
                return _as_declared(name)
            case ir.Read(slot, keys):
                return place_name(self.program, slot, tuple(self._value(key, env) for key in keys))
            case ir.Call(name, args):
                return f"{name}({', '.join(show(self._value(arg, env)) for arg in args)})"
            case ir.Arith("min" | "max" as op, left, right):
                return f"{op}({self._written(left, env)}, {self._written(right, env)})"
            case ir.Arith(op, left, right):
                sides = (
                    f"({self._written(it, env)})" if _binds_loosely(it, op) else self._written(it, env)
                    for it in (left, right)
                )
                return f" {op} ".join(sides)
            case ir.Attribute(operand, _, name):
                return f"{show(self._value(operand, env))}.{name}"
            case ir.Quant(op, (binder, *_), body) if isinstance(binder.type, ir.KindType | ir.EnumType):
                return f"{op}({body.slot if isinstance(body, ir.Read) else binder.type.name} …)"
            case _:
                return show(self._value(term, env))

    def _value(self, expr: ir.Expr, env: Env) -> Any:
        return value_in(self.program, expr, self.state, env)

    def _reads_unseen_rows(self, expr: ir.Expr) -> bool:
        """A masked state gives a default for a row out of sight, and skips such an entity, which could mislead."""
        program = self.program
        tables = (it for it in program.reads(expr) if it in program.kinds or not program.slots[it].owner)
        return not all(map(program.is_open, tables))


def _bare(expr: ir.Expr) -> ir.Expr:
    while isinstance(expr, ir.Ordinal | ir.Wrap | ir.Unwrap):
        expr = expr.operand
    return expr


def _binds_loosely(operand: ir.Expr, outer: str) -> bool:
    return isinstance(operand, ir.Arith) and operand.op not in ("min", "max") and (outer, operand.op) != ("+", "+")


def _as_declared(name: str) -> str:
    """A variable's name without the suffix that the compiler adds to keep it apart from another."""
    stem, _, number = name.rpartition("_")
    return stem if stem and number.isdigit() else name
