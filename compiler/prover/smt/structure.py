"""Structural equality of terms, which are otherwise compared by identity."""

from collections.abc import Hashable, Sequence

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Abbreviation, Symbol, Term


def structure(roots: Sequence[Term]) -> Hashable:
    """A key that is equal only for lists of terms that are the same, up to a one-to-one renaming of their variables."""
    numbers: dict[Term, int] = {}
    shapes: dict[Hashable, int] = {}
    pending = list(reversed(roots))
    while pending:
        term = pending[-1]
        binds = isinstance(term.data, tuple)
        parts = (*term.data, *term.args) if isinstance(term.data, tuple) else term.args
        if term not in numbers and (missing := [part for part in parts if part not in numbers]):
            pending += reversed(missing)
        elif pending.pop() not in numbers:
            own = (len(shapes), *term.cases) if term.op == "variable" else len(term.args) if binds else term.data
            shape = (term.op, term.sort, own, *(numbers[part] for part in parts))
            numbers[term] = shapes.setdefault(shape, len(shapes))
    return tuple(shapes), tuple(numbers[root] for root in roots)


def abbreviation(known: dict[object, Symbol], params: Sequence[Term], body: Term) -> Symbol | None:
    """A name for `body` as a function of `params`, unless it has other variables. Equal bodies share a `known` name."""
    if not body.free <= set(params):
        return None
    key = ("abbreviation", len(params), structure([*params, body]))
    if key not in known:
        known[key] = symbol = Abbreviation([param.sort for param in params], body.sort)
        named = t.apply(symbol, params)
        symbol.axioms = [t.forall(params, t.equal(named, body), named)]
    return known[key]
