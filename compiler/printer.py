"""Typed expressions as rule text."""

from collections.abc import Mapping, Sequence, Set
from copy import copy

from lorelaw.compiler.simulation.scenario_text import value_text
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, plain
from lorelaw.runtime.messages import field_name

_CHOICE, _IMPLIES, _OR, _AND, _NOT, _COMPARE, _OTHERWISE, _SUM, _PRODUCT, _ATOM = range(10)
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
_Bracketed = (
    ir.Quant | ir.First | ir.Filter | ir.Abs | ir.Attribute | ir.Drawn | ir.Old | ir.Openly | ir.Sees | ir.SeesEntity
)


class Printer:
    """Prints the expressions of one game. `names` gives the text for some variables, such as an entity's id."""

    def __init__(self, rules: ir.Rules, names: Mapping[str, str] | None = None) -> None:
        self._rules = rules
        self._names = names or {}
        self._faces: Set[str] = frozenset()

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
                return _COMPARE, f"{self.text(left, _OTHERWISE)} {op} {self.text(right, _OTHERWISE)}"
            case ir.Arith(op, left, right):
                if op not in _LEVELS:
                    return _ATOM, f"{op}({self._list((left, right))})"
                return _LEVELS[op], f"{self.text(left, _LEVELS[op])} {op} {self.text(right, _LEVELS[op] + 1)}"
            case ir.Member(item, collection):
                return _COMPARE, f"{self.text(item, _OTHERWISE)} in {self.text(collection, _OTHERWISE)}"
            case ir.Wrap(operand) | ir.Unwrap(operand) | ir.Ordinal(operand):
                return self._render(operand)
            case ir.Otherwise(left, right):
                return _OTHERWISE, f"{self.text(left, _SUM)} otherwise {self.text(right, _OTHERWISE)}"
            case ir.Range(low, high):
                return _SUM, f"{self.text(low, _SUM)}..{self.text(high, _SUM)}"
            case _:
                return _ATOM, self._atom(expr)

    def _atom(self, expr: _Bracketed) -> str:
        match expr:
            case ir.Quant(op, binders, body, where):
                inner, head = self._head(binders, where, body)
                return f"{op}({head}: {inner.text(body)})"
            case ir.First():
                return self._first(expr)
            case ir.Filter(binder, test):
                return f"{{{self._head((binder,), test)[1]}}}"
            case ir.Abs(operand):
                return f"abs({self.text(operand)})"
            case ir.Attribute(operand, _, name):
                return f"{self.text(operand, _ATOM)}.{name}"
            case ir.Drawn(source, key):
                is_face = isinstance(key, ir.Var) and key.name in self._faces
                return self.text(key) if is_face else f"{self.text(source)}({self.text(key)})"
            case ir.Old(operand):
                return f"old({self.text(operand)})"
            case ir.Openly(operand):
                return f"openly({self.text(operand)})"
            case ir.Sees(viewer, seen) | ir.SeesEntity(viewer, seen):
                return f"sees({self._list((viewer, seen))})"

    def _first(self, expr: ir.First) -> str:
        inner, head = self._head(expr.binders, expr.where, expr.value, expr.order)
        if expr.order in (expr.value, ir.Arith("-", ir.Lit(0, ir.INT), expr.value)) and expr.type == ir.INT:
            return f"{'min' if expr.order == expr.value else 'max'}({head}: {inner.text(expr.value)})"
        return f"first({head}{f' order by {inner.text(expr.order)}' if expr.order else ''})"

    def _head(
        self, binders: Sequence[ir.Binder], where: ir.Expr | None, *more: ir.Expr | None
    ) -> tuple["Printer", str]:
        """The printer for what stands under `binders`, and their text. A die's number is shown as its face."""
        drawn = (node for node in descend(filter(None, (where, *more))) if isinstance(node, ir.Drawn))
        pools = {node.key.name: node.source for node in drawn if isinstance(node.key, ir.Var)}
        faces = {each.name: pools[each.name] for each in binders if each.name in pools and each.within}
        inner = copy(self)
        inner._faces = self._faces | faces.keys()
        domains = (self.text(faces[each.name]) if each.name in faces else inner._domain(each) for each in binders)
        heads = ", ".join(f"{each.name} in {domain}" for each, domain in zip(binders, domains, strict=True))
        return inner, f"{heads} where {inner.text(where)}" if where else heads

    def _domain(self, binder: ir.Binder) -> str:
        if binder.within:
            return self.text(binder.within, _SUM)
        assert isinstance(binder.type, ir.KindType | ir.EnumType)
        return binder.type.name


def _literal(literal: ir.Lit) -> str:
    inner = plain(literal.type)
    qualifier = f"{inner.name}." if isinstance(inner, ir.EnumType) and literal.value is not None else ""
    return qualifier + value_text(inner, literal.value)
