"""Type narrowing: which optionals a test shows not to be `none`."""

from lorelaw.contracts import ir

_NOTHING: frozenset[ir.Expr] = frozenset()


def fact(value: ir.Expr, in_old: bool) -> ir.Expr:
    """The key under which `value` is recorded as not `none`. The old and the present state have different keys."""
    while isinstance(value, ir.Old | ir.Openly):
        value, in_old = value.operand, in_old or isinstance(value, ir.Old)
    return ir.Old(value) if in_old and not isinstance(value, ir.Var) else value


def implied(test: ir.Expr, holds: bool, in_old: bool) -> frozenset[ir.Expr]:
    """The facts that follow when `test` comes out as `holds`."""
    match test:
        case ir.Not(operand):
            return implied(operand, not holds, in_old)
        case ir.Openly(operand):
            return implied(operand, holds, in_old)
        case ir.Old(operand):
            return implied(operand, holds, in_old=True)
        case ir.Logic("implies", (premise, conclusion)):
            return implied(ir.Logic("or", (ir.Not(premise), conclusion)), holds, in_old)
        case ir.Logic(op, operands):
            facts = [implied(operand, holds, in_old) for operand in operands]
            return _NOTHING.union(*facts) if holds == (op == "and") else facts[0].intersection(*facts[1:])
        case ir.Compare("==" | "!=" as comparison, left, right):
            equal = holds == (comparison == "==")
            return frozenset(
                fact(value, in_old)
                for value, other in ((left, right), (right, left))
                if (isinstance(other, ir.Wrap) if equal else isinstance(other, ir.Lit) and other.value is None)
            )
        case _:
            return _NOTHING
