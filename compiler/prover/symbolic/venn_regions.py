"""Venn region decomposition, as in the decision procedure for sets with cardinalities (BAPA).

The entities of a kind fall into regions, by the values of the tests that some counts make of them. Each region gets
an unknown size, and each count is a sum of those sizes. This module is trusted. It may list a region that is always
empty, but must not leave out one that an entity can be in.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Sort, Term
from lorelaw.compiler.prover.symbolic.linear_forms import Application

_FEWEST_COUNTS = 3
"""Theorems about pairs of totals say enough about fewer."""
_MOST_CASES = 600
_MOST_POINTS = 3

_Features = dict[Hashable, int]
"""For each leaf of some summands, by its structure, the number of its values."""


class Regions(NamedTuple):
    """Theorems that relate some counts, and those counts."""

    theorems: list[Term]
    counts: list[Application]


def regions_of(closed: Iterable[Application], points: Sequence[Term]) -> Regions:
    """The `points` are counted one by one, so that the regions are the same before and after a step."""
    by_sort: dict[Sort, list[Application]] = {}
    for each in closed:
        if each.total.is_count and len(each.total.over) == 1:
            by_sort.setdefault(each.total.over[0], []).append(each)
    found = Regions([], [])
    for sort, counts in by_sort.items():
        own = [each for each in dict.fromkeys(points) if each.sort is sort and not each.free]
        _decompose(counts, sort, own, found)
    return found


def _decompose(counts: Sequence[Application], sort: Sort, points: Sequence[Term], result: Regions) -> None:
    if len(counts) < _FEWEST_COUNTS:
        return
    item, points, structure = t.variable(sort), points[:_MOST_POINTS], _structures()
    features: _Features = {}
    summands: dict[Application, Term] = {}
    for count in counts:
        summand = _away_from(points, item, count.total.at(count.args, [item]))
        more = features | {structure(leaf): len(leaf.sort.values) for leaf in _leaves(summand)}
        if 0 < prod(more.values()) <= _MOST_CASES:
            features, summands[count] = more, summand
    if len(summands) < _FEWEST_COUNTS:
        return
    # A region is a value for each summand. The one in which all are zero is not counted, and may be infinite.
    cases = (dict(zip(features, case, strict=True)) for case in product(*map(range, features.values())))
    found = dict.fromkeys(tuple(_value(each, case, structure) for each in summands.values()) for case in cases)
    regions = [(t.unknown(t.INT), [*map(t.integer, values)]) for values in found if any(values)]
    apart = t.negate(t.any_of(t.equal(item, point) for point in points))
    for size, values in regions:
        inhabited = t.exists([item], t.both(apart, *map(t.equal, summands.values(), values)))
        result.theorems.append(t.both(t.at_most(t.ZERO, size), t.equal(t.less(t.ZERO, size), inhabited)))
    for index, count in enumerate(summands):
        named = (
            t.ite(t.any_of(t.equal(point, it) for it in points[:earlier]), t.ZERO, count.total.at(count.args, [point]))
            for earlier, point in enumerate(points)
        )
        rest = (t.arithmetic("*", values[index], size) for size, values in regions if values[index].number)
        result.theorems.append(t.equal(t.apply(count.total, count.args), t.total([*named, *rest])))
        result.counts.append(count)


def _away_from(points: Sequence[Term], item: Term, summand: Term) -> Term:
    """What a summand is where `item` is none of the points."""
    pairs = [{item, point} for point in points]
    tests = (each for each in t.subterms([summand], set()) if each.op == "=" and set(each.args) in pairs)
    return t.substitute(summand, {item: item, **dict.fromkeys(tests, t.FALSE)})


def _is_leaf(term: Term) -> bool:
    if term.op in ("=", "<="):
        return not all(each.sort.values or _is_constant_by_cases(each) for each in term.args)
    return term.op not in ("value", "not", "and", "or", "ite", "+")


def _is_constant_by_cases(term: Term) -> bool:
    return term.op == "value" or (term.op == "ite" and all(map(_is_constant_by_cases, term.args[1:])))


def _leaves(summand: Term) -> Iterator[Term]:
    pending, seen = [summand], set[Term]()
    while pending:
        if (term := pending.pop()) not in seen:
            seen.add(term)
            if _is_leaf(term):
                yield term
            else:
                pending += term.args


def _value(summand: Term, leaves: Mapping[Hashable, int], structure: Callable[[Term], Hashable]) -> int:
    """The number of a summand's value, given that of each leaf."""

    @cache
    def value(term: Term) -> int:
        if _is_leaf(term):
            return leaves[structure(term)]
        args = [*map(value, term.args)]
        match term.op:
            case "not":
                return 1 - args[0]
            case "and":
                return min(args)
            case "or":
                return max(args)
            case "ite":
                return args[1] if args[0] else args[2]
            case "+":
                return sum(args)
            case "=":
                return int(args[0] == args[1])
            case "<=":
                return int(args[0] <= args[1])
            case _:
                return term.number or 0

    return value(summand)


def _structures() -> Callable[[Term], Hashable]:
    """A function that gives two terms the same number only if they are written alike, and so are equal."""
    numbers: dict[Hashable, int] = {}

    @cache
    def structure(term: Term) -> int:
        key = term if term.op == "variable" else (term.op, term.sort, term.data, *map(structure, term.args))
        return numbers.setdefault(key, len(numbers))

    return structure
