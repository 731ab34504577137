"""Sorts the conjuncts of a query's test by how a write to shared state, such as the clock, affects its bindings."""

from collections.abc import Collection

from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import conjoined, descend


class Conjuncts:
    """The parts of a test over the variables `names`."""

    def __init__(self, test: ir.Expr, names: Collection[str]) -> None:
        self.guards: list[ir.Expr] = []
        """Such as `hour() < 6`: the same for every binding."""
        self.limits: list[tuple[ir.Read, ir.Expr]] = []
        """Such as `bill.due_at <= clock`: a stored number, and a limit that is the same for every binding.

        When the limit moves, only the rows that it passes are affected.
        """
        self.others: list[ir.Expr] = []
        """The rest, and the stored number of each limit."""
        for part in conjoined(test.operand if isinstance(test, ir.Openly) else test):
            if _is_shared(part, names):
                self.guards.append(part)
            elif limit := _as_limit(part, names):
                self.limits.append(limit)
                self.others.append(limit[0])
            else:
                self.others.append(part)


def _as_limit(part: ir.Expr, names: Collection[str]) -> tuple[ir.Read, ir.Expr] | None:
    if isinstance(part, ir.Compare) and part.op not in ("==", "!="):
        for one, other in ((part.left, part.right), (part.right, part.left)):
            stored = one.operand if isinstance(one, ir.Unwrap) else one
            if isinstance(stored, ir.Read) and not isinstance(other, ir.Lit) and _is_shared(other, names):
                return stored, other
    return None


def _is_shared(expr: ir.Expr, names: Collection[str]) -> bool:
    """Whether `expr` mentions none of the variables, and can be evaluated ahead of the tests before it."""
    return not any(isinstance(it, ir.Unwrap) or (isinstance(it, ir.Var) and it.name in names) for it in descend(expr))
