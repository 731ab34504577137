"""Pretty-printing of a clause: the expression that a designer would write for it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.infer.clauses import Clause, variables_of
from lorelaw.compiler.prover.infer.templates import Template, binder, joined, substituted
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, free_variables, negated, rewrite


def as_expression(game: Dependencies, clause: Clause) -> ir.Expr:
    """The clause as an implication: its negative literals become the `where` of a quantifier."""
    taken = {*game.slots, *game.defs, *game.kinds, *game.enums}
    taken.update(member for enum in game.rules.enums for member in enum.members)
    names = {variable: next(_names(variable[0], taken)) for variable in variables_of(clause)}
    binders = {name: binder(name, sort) for (sort, _), name in names.items()}
    literals = [
        (
            Template(atom.sorts, _renamed(atom.expr, taken)).instantiate([ir.Var(names[it]) for it in variables]),
            positive,
        )
        for atom, variables, positive in clause
    ]
    # The one-point rule: `all(x where t == x: p(x))` is `p(t)`.
    while found := next(_definitions(literals, binders), None):
        index, name, term = found
        del literals[index], binders[name]
        literals = [(substituted(test, {name: term}), positive) for test, positive in literals]
    return _implication(tuple(binders.values()), literals)


def _definitions(
    literals: Sequence[tuple[ir.Expr, bool]], binders: Mapping[str, ir.Binder]
) -> Iterator[tuple[int, str, ir.Expr]]:
    """Each premise that equates a variable for an entity with a term: its index, the variable and the term."""
    for index, literal in enumerate(literals if literals[1:] else ()):
        match literal:
            case ir.Compare("==", term, ir.Var(name)), False if name in binders and not binders[name].within:
                if name not in free_variables(term) and not any(isinstance(it, ir.Binder) for it in descend(term)):
                    yield index, name, term
            case _:
                pass


def _implication(binders: tuple[ir.Binder, ...], literals: Sequence[tuple[ir.Expr, bool]]) -> ir.Expr:
    given: list[ir.Expr] = []
    follows: list[ir.Expr] = []
    same: list[ir.Expr] = []
    for test, positive in literals:
        match test:
            case ir.Compare("==", ir.Var(), ir.Var()) if positive:
                same.append(test)
            case ir.Compare("<" | "<=" | ">" | ">=") if not positive:
                follows.append(negated(test))
            case _:
                (follows if positive else given).append(test)
    if not follows and given:
        if not binders:
            return negated(joined("and", given))
        return ir.Quant("no", binders, joined("and", given), joined("and", [*map(negated, same)]) if same else None)
    premises = [*map(negated, same), *given] if follows else given
    where, body = joined("and", premises) if premises else None, joined("or", follows or same)
    if binders:
        return ir.Quant("all", binders, body, where)
    return ir.Logic("implies", (where, body)) if where else body


def _names(type_: ir.Type, taken: set[str]) -> Iterator[str]:
    """Unused names for a variable. Each is added to `taken` as it is given."""
    initial = type_.name[0].lower() if isinstance(type_, ir.KindType | ir.EnumType) else "n"
    for name in (f"{initial}{number if number > 1 else ''}" for number in count(1)):
        if name not in taken:
            taken.add(name)
            yield name


def _renamed(expr: ir.Expr, taken: set[str]) -> ir.Expr:
    """`expr` with new names for the variables that it binds, so that none hides another."""
    binders = [node for node in descend(expr) if isinstance(node, ir.Binder)]
    names = {each.name: next(_names(each.type, taken)) for each in binders}

    def rename(node: ir.Node) -> ir.Node:
        return ir.Binder(names[node.name], node.type, node.within) if isinstance(node, ir.Binder) else node

    return rewrite(substituted(expr, {old: ir.Var(new) for old, new in names.items()}), rename)
