"""A clause as a designer would write it."""

from collections.abc import Iterator, Sequence
from itertools import count

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.infer.clauses import Clause, Variable, variables_of
from lorelaw.compiler.prover.infer.terms_from_rules import Phrase, joined, substituted
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, negated, rewrite


def sentence(game: Dependencies, atoms: Sequence[Phrase], clause: Clause) -> ir.Expr:
    """What is denied in the clause becomes its `where`."""
    taken = {*game.slots, *game.defs, *game.kinds, *game.enums}
    taken.update(member for enum in game.rules.enums for member in enum.members)
    names: dict[Variable, str] = {}
    for variable in variables_of(clause):
        names[variable] = next(_names(variable[0], taken))
    given: list[ir.Expr] = []
    follows: list[ir.Expr] = []
    same: list[ir.Expr] = []
    for atom, variables, positive in clause:
        entities = [ir.Var(names[each]) for each in variables]
        if atom is None:
            same.append(ir.Compare("==", *entities))
            continue
        test = _renamed(atoms[atom].expr, taken)
        test = Phrase(atoms[atom].kinds, test).about(entities)
        if not positive and isinstance(test, ir.Compare) and test.op not in ("==", "!="):
            follows.append(negated(test))
        else:
            (follows if positive else given).append(test)
    binders = tuple(ir.Binder(name, ir.KindType(kind)) for (kind, _), name in names.items())
    if not follows and given:
        if not binders:
            return negated(joined("and", given))
        return ir.Quant("no", binders, joined("and", given), joined("and", [*map(negated, same)]) if same else None)
    premises = [*map(negated, same), *given] if follows else given
    where, body = joined("and", premises) if premises else None, joined("or", follows or same)
    if binders:
        return ir.Quant("all", binders, body, where)
    return ir.Logic("implies", (where, body)) if where else body


def _names(kind: str, taken: set[str]) -> Iterator[str]:
    """Unused names for an entity, each of which is taken as it is given."""
    initial = kind[0].lower()
    for name in (f"{initial}{number if number > 1 else ''}" for number in count(1)):
        if name not in taken:
            taken.add(name)
            yield name


def _renamed(expr: ir.Expr, taken: set[str]) -> ir.Expr:
    """`expr` with new names for the variables that it binds, so that none hides another."""
    binders = [node for node in descend(expr) if isinstance(node, ir.Binder)]
    names = {each.name: next(_names(getattr(each.type, "name", "n"), taken)) for each in binders}

    def rename(node: ir.Node) -> ir.Node:
        return ir.Binder(names[node.name], node.type, node.within) if isinstance(node, ir.Binder) else node

    return rewrite(substituted(expr, {old: ir.Var(new) for old, new in names.items()}), rename)
