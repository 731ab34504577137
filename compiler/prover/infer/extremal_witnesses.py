"""Lemmas that name an extremal entity as the witness of a condition, such as "nobody outbids the highest bidder".

That a finite set has a greatest element is no first-order fact, so z3 cannot find such a witness. It can use one that
is written with `first`, `max` or `min`, whose meaning says that it exists.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.infer.templates import joined
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import conjoined, descend, free_variables, rewrite

_MOST_FIELDS = 2


def extremal_witnesses(game: Dependencies, places: frozenset[str]) -> Iterator[ir.Expr]:
    """That an extremal entity meets a condition that compares it with all others, in a reaction to `places`."""
    for reaction in (it for it in game.rules.reactions if (game.reads(it.test) & places).difference(game.kinds)):
        trigger = rewrite(reaction.test, lambda node: node.operand if isinstance(node, ir.Openly) else node)
        for param, test in product(reaction.params, conjoined(trigger)):
            kind, nodes = param.type, list(descend([test, *game.called(test)]))
            compares = any(isinstance(node, ir.Binder) and node.type == kind for node in nodes)
            if isinstance(kind, ir.KindType) and compares and free_variables(test) == [param.name]:
                slots = (game.slots[name] for name in sorted(game.reads(test)) if name in game.slots)
                fields = [it.name for it in slots if it.owner == kind.name and isinstance(it.type, ir.IntType)]
                taken = {*game.slots, *game.defs, param.name, *(it.name for it in nodes if isinstance(it, ir.Binder))}
                names = [name for number in range(len(taken) + _MOST_FIELDS) if (name := f"e{number}") not in taken]
                for order in permutations(fields) if 0 < len(fields) <= _MOST_FIELDS else ():
                    for greatest in product((True, False), repeat=len(order)):
                        witness = _extremal(kind, list(zip(order, greatest, names, strict=False)))
                        is_it = ir.Compare("==", witness, ir.Wrap(ir.Var(param.name)))
                        yield ir.Quant("all", (ir.Binder(param.name, kind),), test, is_it)


def _extremal(kind: ir.KindType, keys: Sequence[tuple[str, bool, str]]) -> ir.First:
    """The first entity in lexicographic order. A key is a field, whether its greatest comes first, and a variable."""

    def value(field: str, name: str) -> ir.Expr:
        return ir.Read(field, (ir.Var(name),))

    def rank(field: str, greatest: bool, name: str) -> ir.Expr:
        return ir.Arith("-", ir.Lit(0, ir.INT), value(field, name)) if greatest else value(field, name)

    *major, minor = keys
    name = minor[2]
    ties = [
        ir.Compare(
            "==",
            ir.Wrap(value(field, name)),
            ir.First((ir.Binder(own, kind),), value(field, own), ir.INT, None, rank(field, greatest, own)),
        )
        for field, greatest, own in major
    ]
    return ir.First((ir.Binder(name, kind),), ir.Var(name), kind, joined("and", ties) if ties else None, rank(*minor))
