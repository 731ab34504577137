"""Partial evaluation of `on change` for one rule, which leaves out what cannot run after that rule.

Where the rule has written nothing that `e` reads, `old(e)` is `e`, and a test for a change in it is false. Without
this, every rule would seem to write whatever `on change` does, and each claim would have to be proved for each rule.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from lorelaw.compiler.frontend import folding
from lorelaw.compiler.frontend.reads import Reads
from lorelaw.contracts import ir
from lorelaw.contracts.effects import write_set
from lorelaw.contracts.ir_walk import conjoined, descend, rewrite

_OUTCOMES = {"==": "=", "!=": "<>", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
"""For each comparison, the orderings of its two sides under which it holds."""


class OnChange:
    """The statements of every `on change`."""

    def __init__(self, statements: Iterable[ir.Stmt], reads: Reads) -> None:
        self._reads = reads
        self._statements = [(each, self._watched(each)) for each in statements]
        self._specialised: dict[tuple[int, frozenset[str]], tuple[tuple[ir.Stmt, ...], set[str]]] = {}

    def after(self, body: tuple[ir.Stmt, ...]) -> tuple[ir.Stmt, ...]:
        """`body`, followed by the parts of `on change` that can run after it."""
        written = _written(body) if self._statements else set()
        for index, (statement, watched) in enumerate(self._statements):
            key = index, watched & written
            if key not in self._specialised:
                specialised = self._block([statement], set(key[1]))
                self._specialised[key] = specialised, _written(specialised)
            body, written = body + self._specialised[key][0], written | self._specialised[key][1]
        return body

    def _watched(self, statement: ir.Stmt) -> frozenset[str]:
        olds = (node for node in descend(statement) if isinstance(node, ir.Old))
        return frozenset().union(*(self._reads.of(old.operand).state for old in olds))

    def _block(self, statements: Iterable[ir.Stmt], written: set[str]) -> tuple[ir.Stmt, ...]:
        """Specialises the statements, and adds their writes to `written`."""
        return tuple(kept for each in statements for kept in self._statement(each, written))

    def _statement(self, statement: ir.Stmt, written: set[str]) -> Iterator[ir.Stmt]:
        match statement:
            case ir.If():
                test = self._simplified(statement.test, written)
                then = () if test == ir.FALSE else self._block(statement.then, written)
                otherwise = () if test == ir.TRUE else self._block(statement.otherwise, written)
                if _does_something(then + otherwise):
                    yield ir.If(test, then, otherwise, statement.at)
            case ir.For():
                where = self._simplified(statement.where, written) if statement.where else None
                body = () if where == ir.FALSE else self._block(statement.body, written)
                if _does_something(body):
                    yield replace(statement, where=where, body=body)
            case _:
                written |= _written([statement])
                yield statement

    def _simplified(self, test: ir.Expr, written: set[str]) -> ir.Expr:
        def simplify(node: ir.Node) -> ir.Node:
            if isinstance(node, ir.Old) and self._reads.of(node.operand).state.isdisjoint(written):
                return node.operand
            return _folded(node)

        return rewrite(test, simplify)


def _written(statements: Iterable[ir.Stmt]) -> set[str]:
    """The slots that may be written, and the kinds that may gain an entity."""
    return write_set(statements, new_fields=True)


def _does_something(statements: Iterable[ir.Stmt]) -> bool:
    return not all(isinstance(each, ir.Let) for each in statements)


def _folded(node: ir.Node) -> ir.Node:
    match node:
        case ir.Compare(op, left, right) if left == right:
            return ir.Lit("=" in _OUTCOMES[op], ir.BOOL)
        case ir.Not(operand):
            return folding.negation(operand)
        case ir.Openly(ir.Lit() as constant):
            return constant
        case ir.Logic("and", operands):
            return ir.FALSE if _is_impossible(operands) else folding.logic("and", [e for e in operands if e != ir.TRUE])
        case ir.Logic("or", operands):
            return ir.TRUE if ir.TRUE in operands else folding.logic("or", [e for e in operands if e != ir.FALSE])
        case ir.Quant("some" | "no" as op, _, body, where) if _is_impossible((where or ir.TRUE, body)):
            return ir.Lit(op == "no", ir.BOOL)
        case _:
            return node


def _is_impossible(conditions: Iterable[ir.Expr]) -> bool:
    """Whether the conditions plainly cannot all hold."""
    parts = set(conjoined(*conditions))
    if ir.FALSE in parts or any(isinstance(part, ir.Not) and parts >= set(conjoined(part.operand)) for part in parts):
        return True
    outcomes: dict[tuple[ir.Expr, ir.Expr], set[str]] = {}
    constants: dict[ir.Expr, set[ir.Lit]] = {}
    for part in parts:
        if isinstance(part, ir.Compare):
            outcomes.setdefault((part.left, part.right), set("<=>")).intersection_update(_OUTCOMES[part.op])
            if part.op == "==" and isinstance(part.right, ir.Lit):
                constants.setdefault(part.left, set()).add(part.right)
    return not all(outcomes.values()) or any(len(values) > 1 for values in constants.values())
