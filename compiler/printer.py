"""Typed expressions as rule text."""

from collections.abc import Mapping, Sequence

from lorelaw.compiler.simulation.scenario_text import value_text
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.messages import field_name

_CHOICE, _IMPLIES, _OR, _AND, _NOT, _COMPARE, _SUM, _PRODUCT, _ATOM = range(9)
_LEVELS = {
    "implies": _IMPLIES,
    "or": _OR,
    "and": _AND,
    "+": _SUM,
    "-": _SUM,
    "*": _PRODUCT,
    "/": _PRODUCT,
    "%": _PRODUCT,
}


class Printer:
    """Prints the expressions of one game. `names` gives the text for some variables, such as an entity's id."""

    def __init__(self, rules: ir.Rules, names: Mapping[str, str] | None = None) -> None:
        self._rules = rules
        self._names = names or {}

    def text(self, expr: ir.Expr, level: int = _CHOICE) -> str:
        """`expr`, in brackets if it binds more loosely than `level`."""
        own, text = self._render(expr)
        return text if own >= level else f"({text})"

    def _list(self, exprs: Sequence[ir.Expr]) -> str:
        return ", ".join(map(self.text, exprs))

    def _render(self, expr: ir.Expr) -> tuple[int, str]:
        match expr:
            case ir.Lit():
                return _ATOM, _literal(expr)
            case ir.SetOf(items):
                return _ATOM, f"{{{self._list(items)}}}"
            case ir.Var(name):
                return _ATOM, self._names.get(name, name)
            case ir.Read(slot, keys):
                if any(each.name == slot and each.owner for each in self._rules.slots):
                    return _ATOM, f"{self.text(keys[0], _ATOM)}.{field_name(slot)}"
                return _ATOM, f"{slot}({self._list(keys)})" if keys else slot
            case ir.Call(name, args):
                return _ATOM, f"{name}({self._list(args)})"
            case ir.Not(operand):
                return _NOT, f"not {self.text(operand, _ATOM)}"
            case ir.Logic(op, operands):
                return _LEVELS[op], f" {op} ".join(self.text(each, _LEVELS[op] + 1) for each in operands)
            case ir.Cond(test, then, otherwise):
                return _CHOICE, f"if {self.text(test)} then {self.text(then)} else {self.text(otherwise)}"
            case ir.Compare(op, left, right):
                return _COMPARE, f"{self.text(left, _SUM)} {op} {self.text(right, _SUM)}"
            case ir.Arith(op, left, right):
                if op not in _LEVELS:
                    return _ATOM, f"{op}({self._list((left, right))})"
                return _LEVELS[op], f"{self.text(left, _LEVELS[op])} {op} {self.text(right, _LEVELS[op] + 1)}"
            case ir.Member(item, collection):
                return _COMPARE, f"{self.text(item, _SUM)} in {self.text(collection, _SUM)}"
            case ir.Wrap(operand) | ir.Unwrap(operand) | ir.Ordinal(operand):
                return self._render(operand)
            case ir.Quant(op, binders, body, where):
                heads = ", ".join(f"{each.name} in {self._domain(each)}" for each in binders)
                return _ATOM, f"{op}({heads}{f' where {self.text(where)}' if where else ''}: {self.text(body)})"
            case ir.Old(operand):
                return _ATOM, f"old({self.text(operand)})"
            case ir.Openly(operand):
                return _ATOM, f"openly({self.text(operand)})"
            case ir.Sees(viewer, seen) | ir.SeesEntity(viewer, seen):
                return _ATOM, f"sees({self._list((viewer, seen))})"

    def _domain(self, binder: ir.Binder) -> str:
        if binder.within:
            return self.text(binder.within, _SUM)
        assert isinstance(binder.type, ir.KindType | ir.EnumType)
        return binder.type.name


def _literal(literal: ir.Lit) -> str:
    inner = plain(literal.type)
    qualifier = f"{inner.name}." if isinstance(inner, ir.EnumType) and literal.value is not None else ""
    return qualifier + value_text(inner, literal.value)
