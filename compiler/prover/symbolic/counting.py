"""Axiom instantiation for cardinalities and finite sums.

Totals are not first-order, so each is an uninterpreted function, and the solver is given theorems about them. Nearly
all are instances of one: a finite sum is not positive unless one of its terms is. This module is trusted, but its
choice of instances is not: each theorem holds whatever the summands are, so too few can only cost a proof.
"""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, islice, permutations, product
from typing import NamedTuple

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Abbreviation, Defined, Sort, Symbol, Term
from lorelaw.compiler.prover.symbolic import linear_forms as forms
from lorelaw.compiler.prover.symbolic.aggregates import Permutation, Total
from lorelaw.compiler.prover.symbolic.linear_forms import Application, Form
from lorelaw.compiler.prover.symbolic.values import Interval
from lorelaw.compiler.prover.symbolic.venn_regions import regions_of
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend

_MOST_POINTS = 9
_MOST_COMPARED = 8
_MOST_FORMS = 24
_MOST_CUTS = 6


class _Sum(NamedTuple):
    """`value` is the sum of `at` over all points of the sorts `over`."""

    value: Term
    at: Callable[[Sequence[Term]], Term]
    over: tuple[Sort, ...]


_Combination = Sequence[tuple[int | Term, _Sum]]


def theorems(facts: Sequence[Term], points: Sequence[Term]) -> list[Term]:
    return [theorem for stage in Mentions(facts).stages(points) for theorem in stage]


class Mentions:
    """What some formulas mention, also by way of summands and axioms."""

    def __init__(self, facts: Iterable[Term]) -> None:
        self.totals: dict[Total, None] = {}
        self.closed: dict[Application, None] = {}
        self.axioms: dict[Term, None] = {}
        self.comparisons: list[Term] = []
        self.shuffles = False
        self.abbreviates = False
        self.all_closed = True
        seen: set[Term] = set()
        pending = list(facts)
        while pending:
            for term in t.subterms([pending.pop()], seen):
                if isinstance(symbol := term.data, Total):
                    self.totals[symbol] = None
                    pending.append(symbol.summand)
                    self.all_closed &= not term.free
                    if not term.free:
                        self.closed[Application(symbol, term.args)] = None
                elif isinstance(symbol, Defined):
                    self.axioms.update(dict.fromkeys(symbol.axioms))
                    self.abbreviates |= isinstance(symbol, Abbreviation)
                    pending += symbol.axioms
                elif isinstance(symbol, Permutation):
                    self.shuffles = True
                elif _is_comparison(term):
                    self.comparisons.append(term)

    def stages(self, points: Sequence[Term]) -> Iterator[list[Term]]:
        """Ever larger sets of theorems. Where Venn regions relate all the totals, no others that do so are needed."""
        regions, points = regions_of(self.closed, points), list(dict.fromkeys(points))
        if regions.theorems:
            yield [*self.axioms, *regions.theorems]
        if self.all_closed and len(regions.counts) == len(self.closed) and not self.shuffles:
            yield [*self.axioms, *regions.theorems, *(it for total in self.totals for it in _alone(total, points))]
        else:
            yield [*regions.theorems, *self.theorems(points)]

    def theorems(self, points: Sequence[Term]) -> list[Term]:
        """All that is known about these symbols. `points` are the entities at which a step may change a summand."""
        closed, points = list(self.closed)[:_MOST_COMPARED], list(dict.fromkeys(points))
        known = [*self.axioms, *(theorem for total in self.totals for theorem in _alone(total, points))]
        known += (_change(*pair, points) for pair in permutations(self.totals, 2) if _akin(*pair))
        compared = self._compared(self.totals)
        known += [*_subsets(closed, points), *_limited(closed), *_linear(compared, points), *_majorities(compared)]
        return [*known, *(theorem for each in closed if self.shuffles for theorem in _dealt(each, points))]

    def changes(
        self,
        points: Sequence[Term],
        sources: Container[ir.Quant],
        core: Iterable[Total],
        applied: Collection[Application],
        *,
        relational: bool,
    ) -> list[Term]:
        """Only how writes change the totals of some sources, in the states of the `core` totals if there are any.

        Each theorem names a new entity, so fewer are quicker, and only the arguments in `applied` are taken. A
        `relational` query is about two runs, and compares the totals of one with those of the other.
        """
        totals, points = [it for it in self.totals if it.source in sources], list(dict.fromkeys(points))
        tables = {total: _tables(total) for total in totals}
        if near := [_tables(total) for total in core]:
            totals = [it for it in totals if any(tables[it] <= each or each <= tables[it] for each in near)]

        def derived(one: Total, other: Total) -> bool:
            nested = tables[one] <= tables[other] or tables[other] <= tables[one]
            return one.source == other.source and (nested or (relational and len(tables[one]) == len(tables[other])))

        # Quantifying over the arguments would let z3 instantiate without end, so only those that occur are taken.
        used = {(total.source, total.domain, args): None for total, args in applied}
        sums = [(it, args) for it in totals for *shape, args in used if shape == [it.source, it.domain]]
        known = [*self.axioms, *((_emptiness if each[0].is_count else _sign)(_sum(*each)) for each in sums)]
        pairs = ((a, b) for a, b in permutations(sums, 2) if a[1] == b[1] and _akin(a[0], b[0]) and derived(a[0], b[0]))
        known += (_bound([(1, _sum(*one)), (-1, _sum(*other))], points) for one, other in pairs)
        others = {it.args for it in self.closed} - {it.args for it in applied}
        compared = [form for form in self._compared(totals) if not any(it.args in others for it in form if it.args)]
        return [*known, *_linear(compared, points, derived)]

    def _compared(self, totals: Container[Total]) -> list[Form]:
        found = (form for form in forms.compared_forms(self.comparisons) if all(it.total in totals for it in form))
        return list({forms.signature(form): form for form in found}.values())


def _tables(total: Total) -> set[object]:
    """The unknown functions whose rows a total adds up. A later state has those of the state that it came from."""
    applied = (term for term in t.subterms([total.summand], set()) if isinstance(term.data, Symbol))
    return {term.data for term in applied if not term.free.isdisjoint(total.variables)}


def _change(one: Total, other: Total, points: Sequence[Term]) -> Term:
    args = [t.variable(sort) for sort in one.domain]
    return t.forall(args, _bound([(1, _sum(one, args)), (-1, _sum(other, args))], points))


def _emptiness(count: _Sum) -> Term:
    """A count is not negative, and is positive just if something is counted."""
    point = [t.variable(sort) for sort in count.over]
    some = t.exists(point, t.less(t.ZERO, count.at(point)))
    return t.both(t.at_most(t.ZERO, count.value), t.equal(t.at_most(t.ONE, count.value), some))


def _sign(added: _Sum) -> Term:
    """A sum is negative only if one of its terms is."""
    point = [t.variable(sort) for sort in added.over]
    return t.either(t.at_most(t.ZERO, added.value), t.exists(point, t.less(added.at(point), t.ZERO)))


def _is_comparison(term: Term) -> bool:
    return term.op in ("=", "<=") and term.args[0].sort is t.INT


def _sum(total: Total, args: Sequence[Term]) -> _Sum:
    return _Sum(t.apply(total, args), partial(total.at, args), total.over)


def _akin(one: Total, other: Total) -> bool:
    """Whether two totals may be one thing in two states, or in two wordings. A wrong guess only costs time."""
    alike = one.source == other.source or (bool(one.domain) and _outline(one.source) == _outline(other.source))
    return alike and (one.domain, one.over) == (other.domain, other.over)


def _outline(source: ir.Quant) -> tuple[str, set[str]]:
    return source.op, {node.slot for node in descend(source) if isinstance(node, ir.Read)}


def _alone(total: Total, points: Sequence[Term]) -> Iterator[Term]:
    args = [t.variable(sort) for sort in total.domain]
    whole = value, at, _ = _sum(total, args)
    one, other = ([t.variable(sort) for sort in total.over] for _ in range(2))
    apart = t.negate(_same_point(one, other))
    known = list(_both_ways([(1, whole)], points))
    if total.is_count:
        first, second = (t.less(t.ZERO, at(point)) for point in (one, other))
        pair = t.exists([*one, *other], t.both(first, second, apart))
        # A point counts for more than one where another binder, over members, has been written out.
        double = t.exists(one, t.less(t.ONE, at(one)))
        known.append(t.at_most(t.ZERO, value))
        known.append(t.equal(t.at_most(t.ONE, value), t.exists(one, first)))
        known.append(t.equal(t.less(t.ONE, value), t.either(pair, double)))
    else:
        negative = t.exists(one, t.less(at(one), t.ZERO))
        known.append(t.either(negative, t.forall(other, t.at_most(at(other), value))))
        # A sum goes beyond each of its terms only if two of them are not zero.
        first, second = (t.negate(t.equal(at(point), t.ZERO)) for point in (one, other))
        single = t.either(t.equal(value, at(one)), t.exists(other, t.both(second, apart)))
        known.append(t.either(t.equal(value, t.ZERO), t.exists(one, t.both(first, single))))
    if total.span:
        names = dict(zip(total.params, args, strict=True))
        span = Interval(t.substitute(total.span.low, names), t.substitute(total.span.high, names))
        size = _Sum(span.size, lambda point: t.indicator(t.between(span.low, point[0], span.high)), (t.INT,))
        ends = [span.low, span.high]
        known += (it for limit in total.limits for it in _both_ways([(1, whole), (-limit, size)], ends))
    return (t.forall(args, theorem, value) for theorem in known)


def _subsets(closed: Sequence[Application], points: Sequence[Term]) -> Iterator[Term]:
    """A subset is no larger than its set, and neither are two parts of it that do not overlap."""
    for one, other in permutations(closed, 2):
        if one.total.over == other.total.over and (one.total.source != other.total.source or one.args != other.args):
            # Two ranges of one loop differ at the pass between them, and a count leaves room for whom a step adds.
            yield _bound([(1, _sum(*one)), (-1, _sum(*other))], points if one.total.span or one.total.is_count else ())
    for whole in closed:
        alike = [it for it in closed if it.total.over == whole.total.over and it.total.source != whole.total.source]
        for one, other in combinations(alike, 2):
            if whole.total.is_count and one.total.is_count and other.total.is_count:
                yield from _both_ways([(1, _sum(*one)), (1, _sum(*other)), (-1, _sum(*whole))], ())


def _limited(closed: Sequence[Application]) -> Iterator[Term]:
    """A sum is at most the number of its terms times the largest."""
    for added, counted in permutations(closed, 2):
        if counted.total.is_count and not added.total.is_count and added.total.over == counted.total.over:
            for limit in added.total.limits:
                yield from _both_ways([(1, _sum(*added)), (-limit, _sum(*counted))], ())


def _linear(
    compared: Sequence[Form], points: Sequence[Term], related: Callable[[Total, Total], bool] = _akin
) -> Iterator[Term]:
    """The combinations that the formulas compare, and how each differs from a like one, as before and after a step."""
    closed = [form for form in compared if not forms.variables_of(form)]
    general = [form for form in compared if forms.variables_of(form)]
    pairs = [*combinations(closed, 2), *((a, forms.instantiated(b, a)) for a in closed for b in general)]
    changes = (forms.difference(a, b) for a, b in pairs if b and len(a) + len(b) > 2 and _overlap(a, b, related))
    # A loop over a set changes a total by as much as the set is large.
    moved = [form for form in closed if len(form) == 2 and not _is_new(form)]
    sizes = [form for form in closed if len(form) == 1]
    shifts = (
        forms.difference(a, size)
        for a in moved
        for b in sizes
        if not a.keys() & b
        for size in (b, forms.difference({}, b))
    )
    parts = (part for form in (*compared, *changes, *shifts) for part in _by_sorts(form) if _is_new(part))
    for form in islice({forms.signature(part): part for part in parts}.values(), _MOST_FORMS):
        combination = [(factor, _sum(*each)) for each, factor in form.items()]
        yield from (t.forall(forms.variables_of(form), theorem) for theorem in _both_ways(combination, points))


def _overlap(one: Form, other: Form, related: Callable[[Total, Total], bool]) -> bool:
    """Whether two forms hold one total in two states."""
    return any(a.total is not b.total and related(a.total, b.total) for a in one for b in other)


def _by_sorts(form: Form) -> Iterator[Form]:
    for over in dict.fromkeys(each.total.over for each in form):
        yield {each: factor for each, factor in form.items() if each.total.over == over}


def _is_new(form: Form) -> bool:
    """Whether a form says more than a total alone, or the change in one."""
    sources, factors = {each.total.source for each in form}, {factor.number for factor in form.values()}
    return len(form) > 2 or (len(form) == 2 and (len(sources) > 1 or factors != {1, -1}))


def _majorities(compared: Sequence[Form]) -> Iterator[Term]:
    """Two parts of a set overlap if they are together larger than it, whichever entities they are counted for."""
    pairs = (pair for form in compared if len(form) == 2 for pair in permutations(form))
    found = {(part.total, whole): None for part, whole in pairs if part.args and not whole.args}
    for (one, whole), (other, same) in product(found, repeat=2):
        counts = one.is_count and other.is_count and whole.total.is_count
        if counts and whole == same and one.over == other.over == whole.total.over:
            mine, theirs = ([t.variable(sort) for sort in total.domain] for total in (one, other))
            overlap = _bound([(1, _sum(one, mine)), (1, _sum(other, theirs)), (-1, _sum(*whole))], ())
            yield t.forall([*mine, *theirs], overlap)


def _dealt(counted: Application, points: Sequence[Term]) -> Iterator[Term]:
    """Exactly k of a shuffle's candidates have a position up to k. Each k is a number that a summand compares."""
    whole, item = _sum(*counted), [t.variable(sort) for sort in counted.total.over]
    cuts: dict[Permutation, dict[Term | int, Term]] = {}
    for comparison in filter(_is_comparison, t.subterms([whole.at(item)], set())):
        left, right = comparison.args
        # `position <= k` is about the first k, `k <= position` about the first k - 1, and `=` about both.
        sides = [(left, right, 0), (right, left, -1), *([(left, right, -1), (right, left, 0)] * (comparison.op == "="))]
        for side, limit, offset in (each for each in sides if not each[1].free):
            cut = t.total([limit, t.integer(offset)])
            for shuffle in (it.data for it in t.subterms([side], set()) if isinstance(it.data, Permutation)):
                cuts.setdefault(shuffle, {})[cut if cut.number is None else cut.number] = cut
    for shuffle, found in ((shuffle, found) for shuffle, found in cuts.items() if shuffle.domain == whole.over):
        ends = [*islice(found.values(), _MOST_CUTS), shuffle.size]
        yield from (it for end in ends for it in _both_ways([(1, whole), (-1, _prefix(shuffle, end))], points))
        for longer, shorter in permutations(ends, 2):
            if shorter is not shuffle.size and t.less(shorter, longer) is not t.FALSE:
                yield from _both_ways([(1, whole), (-1, _prefix(shuffle, longer)), (1, _prefix(shuffle, shorter))], ())


def _prefix(shuffle: Permutation, cut: Term) -> _Sum:
    def at(point: Sequence[Term]) -> Term:
        return t.indicator(t.both(shuffle.candidates.contains(point[0]), t.at_most(t.apply(shuffle, point), cut)))

    return _Sum(t.greatest(t.ZERO, t.least(cut, shuffle.size)), at, shuffle.domain)


def _both_ways(combination: _Combination, points: Sequence[Term]) -> Iterator[Term]:
    yield _bound(combination, points)
    yield _bound([(t.arithmetic("-", t.ZERO, _term(factor)), each) for factor, each in combination], points)


def _term(factor: int | Term) -> Term:
    return t.integer(factor) if isinstance(factor, int) else factor


def _bound(combination: _Combination, points: Sequence[Term]) -> Term:
    """A sum is at most what `points` contribute to it, unless something elsewhere contributes more than zero."""

    def weighted(terms: Iterable[Term]) -> Term:
        return t.total(t.arithmetic("*", _term(it[0]), term) for it, term in zip(combination, terms, strict=True))

    def at(point: Sequence[Term]) -> Term:
        return weighted(each.at(point) for _, each in combination)

    over = combination[0][1].over
    named = list(islice(product(*([each for each in points if each.sort is sort] for sort in over)), _MOST_POINTS))
    contributed = t.total(
        t.ite(t.any_of(_same_point(point, earlier) for earlier in named[:index]), t.ZERO, at(point))
        for index, point in enumerate(named)
    )
    elsewhere = [t.variable(sort) for sort in over]
    apart = t.negate(t.any_of(_same_point(elsewhere, point) for point in named))
    return t.either(
        t.at_most(weighted(each.value for _, each in combination), contributed),
        t.exists(elsewhere, t.both(apart, t.less(t.ZERO, at(elsewhere)))),
    )


def _same_point(one: Sequence[Term], other: Sequence[Term]) -> Term:
    return t.all_of(map(t.equal, one, other))
