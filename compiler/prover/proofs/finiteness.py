"""That a finite set has a minimal element under a strict partial order. This module is trusted.

Every world is finite, but z3 also considers infinite ones, in which nobody need be the highest bidder. The relations
come from the rules, as in `no(b in Bidder: beats(b, a))`. Each statement is true of any relation in any finite world.
"""

from collections.abc import Iterator, Mapping

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import conjoined, descend, free_variables, negated, rewrite


def minimal_elements(game: Dependencies) -> list[Goal]:
    roots: list[ir.Def | ir.Rule] = [*game.rules.defs, *game.steps]
    found = (test for root in roots for test in _statements(root, {each.name: each.type for each in root.params}))
    return [Goal("", "given", test) for test in dict.fromkeys(found)]


def _statements(root: ir.Node, types: Mapping[str, ir.Type]) -> Iterator[ir.Expr]:
    for node in descend(root):
        if isinstance(node, ir.Quant) and node.op in ("no", "all") and len(node.binders) == 1:
            (binder,), others = node.binders, free_variables(node)
            plain = not binder.within and not any(isinstance(each, ir.Old) for each in descend(node))
            if plain and isinstance(binder.type, ir.KindType) and [types.get(it) for it in others] == [binder.type]:
                before = [*conjoined(node.where or ir.TRUE, node.body if node.op == "no" else negated(node.body))]
                yield _has_minimal(before, binder, others[0])


def _has_minimal(before: list[ir.Expr], binder: ir.Binder, other: str) -> ir.Expr:
    """If anything is eligible, and `before` is irreflexive and transitive, something eligible has nothing before it."""
    own = [part for part in before if other not in free_variables(part)]

    def about(parts: list[ir.Expr], first: str, second: str = "") -> ir.Expr:
        names = {binder.name: first, other: second}
        test = ir.Logic("and", (ir.TRUE, *parts))
        return rewrite(test, lambda it: ir.Var(names.get(it.name, it.name)) if isinstance(it, ir.Var) else it)

    def some(names: str, *tests: ir.Expr) -> ir.Expr:
        return ir.Quant("some", tuple(ir.Binder(f" {name}", binder.type) for name in names), ir.Logic("and", tests))

    minimal = some("x", about(own, " x"), ir.Not(some("y", about(before, " y", " x"))))
    reflexive = some("x", about(before, " x", " x"))
    intransitive = some("xyz", about(before, " x", " y"), about(before, " y", " z"), ir.Not(about(before, " x", " z")))
    return ir.Logic("or", (ir.Not(some("x", about(own, " x"))), minimal, reflexive, intransitive))
