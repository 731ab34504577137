"""Sums and counts over any number of entities.

They are not first-order, so each is an unknown function, and the solver is told theorems about finite sums. The
theorems hold whatever the summands are: too few of them can cost a proof, but never make a false one.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, permutations, product

from msgspec.structs import replace

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Symbol, Term
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, rewrite

_MOST_POINTS = 9
_MOST_COMPARED = 8


class Total(Symbol):
    """For each value of `params`, the sum of `summand` over `variables`. It is zero at all but finitely many."""

    def __init__(self, source: ir.Quant, params: Sequence[Term], variables: Sequence[Term], summand: Term) -> None:
        super().__init__([param.sort for param in params], t.INT)
        self.source = source
        self.params = tuple(params)
        self.variables = tuple(variables)
        self.summand = summand
        self.over = tuple(each.sort for each in variables)

    def at(self, args: Sequence[Term], point: Sequence[Term]) -> Term:
        return t.substitute(self.summand, dict(zip((*self.params, *self.variables), (*args, *point), strict=True)))


def nameless(quant: ir.Quant) -> ir.Quant:
    """`quant` with its variables numbered in order of first mention.

    Totals that come to the same are taken for one function, so this must keep their meaning. It does because no two
    names get one number, and the free variables keep their order, which is that of the arguments.
    """
    names = dict.fromkeys(node.name for node in descend(quant) if isinstance(node, ir.Var | ir.Binder))
    numbers = {name: str(number) for number, name in enumerate(names)}
    return rewrite(
        quant, lambda node: replace(node, name=numbers[node.name]) if isinstance(node, ir.Var | ir.Binder) else node
    )


_Part = tuple[int, Total, Sequence[Term]]
"""A factor, a total and its arguments."""


def theorems(facts: Sequence[Term], points: Sequence[Term]) -> list[Term]:
    """What is known about the totals in `facts`. `points` are the entities at which a step may change a summand."""
    totals: dict[Total, None] = {}
    closed: dict[tuple[Total, tuple[Term, ...]], None] = {}
    seen: set[Term] = set()
    pending = list(facts)
    while pending:
        for term in t.subterms([pending.pop()], seen):
            if isinstance(term.data, Total):
                totals[term.data] = None
                pending.append(term.data.summand)
                if not term.free:
                    closed[term.data, term.args] = None
    found = [theorem for total in totals for theorem in _alone(total, points)]
    for one, other in permutations(totals, 2):
        if (one.domain, one.over) == (other.domain, other.over) and _akin(one, other):
            args = [t.variable(sort) for sort in one.domain]
            found.append(t.forall(args, _bound([(1, one, args), (-1, other, args)], points)))
    return [*found, *_compared(list(islice(closed, _MOST_COMPARED)))]


def _akin(one: Total, other: Total) -> bool:
    """Whether two totals may be one thing in two states, or in two wordings. A wrong guess only costs time."""
    return one.source == other.source or (bool(one.domain) and _outline(one.source) == _outline(other.source))


def _outline(source: ir.Quant) -> tuple[str, set[str]]:
    return source.op, {node.slot for node in descend(source) if isinstance(node, ir.Read)}


def _alone(total: Total, points: Sequence[Term]) -> Iterator[Term]:
    args = [t.variable(sort) for sort in total.domain]
    value = t.apply(total, args)
    one, other = ([t.variable(sort) for sort in total.over] for _ in range(2))
    known = [_bound([(sign, total, args)], points) for sign in (1, -1)]
    if total.source.op == "count":
        first, second = (t.less(t.ZERO, total.at(args, point)) for point in (one, other))
        pair = t.exists([*one, *other], t.both(first, second, t.negate(_same_point(one, other))))
        # A point counts for more than one where another binder, over members, has been written out.
        double = t.exists(one, t.less(t.ONE, total.at(args, one)))
        known.append(t.at_most(t.ZERO, value))
        known.append(t.equal(t.at_most(t.ONE, value), t.exists(one, first)))
        known.append(t.equal(t.less(t.ONE, value), t.either(pair, double)))
    else:
        negative = t.exists(one, t.less(total.at(args, one), t.ZERO))
        known.append(t.either(negative, t.forall(other, t.at_most(total.at(args, other), value))))
    return (t.forall(args, theorem, value) for theorem in known)


def _compared(closed: Sequence[tuple[Total, tuple[Term, ...]]]) -> Iterator[Term]:
    """A subset is no larger than its set, and neither are two parts of it that do not overlap."""
    for one, other in permutations(closed, 2):
        if one[0].over == other[0].over and (one[0].source != other[0].source or one[1] != other[1]):
            yield _bound([(1, *one), (-1, *other)], ())
    for whole in closed:
        alike = [each for each in closed if each[0].over == whole[0].over and each[0].source != whole[0].source]
        for one, other in combinations(alike, 2):
            if whole[0].source.op == one[0].source.op == other[0].source.op == "count":
                yield from (_bound([(sign, *one), (sign, *other), (-sign, *whole)], ()) for sign in (1, -1))


def _bound(combination: Sequence[_Part], points: Sequence[Term]) -> Term:
    """A sum is at most what `points` contribute to it, unless something elsewhere contributes more than zero."""

    def weighted(terms: Iterator[Term]) -> Term:
        return t.total(
            t.arithmetic("*", t.integer(part[0]), term) for part, term in zip(combination, terms, strict=True)
        )

    def at(point: Sequence[Term]) -> Term:
        return weighted(total.at(args, point) for _, total, args in combination)

    over = combination[0][1].over
    named = list(islice(product(*([each for each in points if each.sort is sort] for sort in over)), _MOST_POINTS))
    contributed = t.total(
        t.ite(t.any_of(_same_point(point, earlier) for earlier in named[:index]), t.ZERO, at(point))
        for index, point in enumerate(named)
    )
    elsewhere = [t.variable(sort) for sort in over]
    apart = t.negate(t.any_of(_same_point(elsewhere, point) for point in named))
    return t.either(
        t.at_most(weighted(t.apply(total, args) for _, total, args in combination), contributed),
        t.exists(elsewhere, t.both(apart, t.less(t.ZERO, at(elsewhere)))),
    )


def _same_point(one: Sequence[Term], other: Sequence[Term]) -> Term:
    return t.all_of(map(t.equal, one, other))
