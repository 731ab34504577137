"""The linear combinations of totals that a formula compares. They only suggest which theorems to state."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, product
from typing import NamedTuple

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic.aggregates import Total

_MOST_BRANCHES = 4
_MINUS_ONE = t.integer(-1)


class Application(NamedTuple):
    """A total and its arguments."""

    total: Total
    args: tuple[Term, ...]


Form = Mapping[Application, Term]
"""A coefficient for each of some totals."""


def difference(one: Form, other: Form) -> Form:
    return _added(one, _scaled(other, _MINUS_ONE))


def compared_forms(comparisons: Iterable[Term]) -> Iterator[Form]:
    """The totals in `left - right` for each comparison of integers, once for each branch of its `ite`s."""
    known: dict[Term, list[Form]] = {}
    for comparison in comparisons:
        yield from filter(None, _forms(Term("-", comparison.args, t.INT), known))


def instantiated(general: Form, closed: Form) -> Form | None:
    """`general` with its variables bound as in like totals of `closed`, if that binds them all."""
    values: dict[Term, Term] = {}
    for mine, theirs in product(general, closed):
        if (mine.total.source, mine.total.domain) == (theirs.total.source, theirs.total.domain):
            values = {arg: other for arg, other in zip(mine.args, theirs.args, strict=True) if arg in arg.free} | values
    found = {
        Application(total, tuple(t.substitute(arg, values) for arg in args)): t.substitute(factor, values)
        for (total, args), factor in general.items()
    }
    return None if variables_of(found) else found


def variables_of(form: Form) -> list[Term]:
    return t.free_variables([term for each, factor in form.items() for term in (*each.args, factor)])


def _forms(term: Term, known: dict[Term, list[Form]]) -> list[Form]:
    if term not in known:
        distinct = {signature(form): form for form in _branches(term, known)}
        known[term] = sorted(distinct.values(), key=len, reverse=True)[:_MOST_BRANCHES] or [{}]
    return known[term]


def _branches(term: Term, known: dict[Term, list[Form]]) -> Iterator[Form]:
    if isinstance(term.data, Total):
        yield {Application(term.data, term.args): t.ONE}
    elif term.op == "ite":
        yield from (form for branch in term.args[1:] for form in _forms(branch, known))
    elif term.op == "*":
        for factor, other in (term.args, term.args[::-1]):
            yield from (_scaled(form, factor) for form in _forms(other, known) if form)
    elif term.op in ("+", "-"):
        combine = _added if term.op == "+" else difference
        found = _forms(term.args[0], known)
        for arg in term.args[1:]:
            found = [combine(*pair) for pair in islice(product(found, _forms(arg, known)), _MOST_BRANCHES)]
        yield from found


def signature(form: Form) -> frozenset[tuple[Application, Term | int]]:
    """What equal forms have in common."""
    return frozenset((each, factor if factor.number is None else factor.number) for each, factor in form.items())


def _scaled(form: Form, factor: Term) -> Form:
    return {each: t.arithmetic("*", own, factor) for each, own in form.items()}


def _added(one: Form, other: Form) -> Form:
    both = {each: t.total([one.get(each, t.ZERO), other.get(each, t.ZERO)]) for each in {**one, **other}}
    return {each: factor for each, factor in both.items() if factor.number != 0}
