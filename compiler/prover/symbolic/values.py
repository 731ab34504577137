"""Symbolic values: a term, an optional one, a set, or what a pool or a shuffle drew."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Sort, Term


@dataclass(frozen=True, slots=True)
class Maybe:
    """An optional. `value` means nothing unless it is `present`."""

    present: Term
    value: Term


@dataclass(frozen=True, slots=True)
class Listed:
    """A set of those items whose condition holds. An item may be listed twice."""

    items: tuple[tuple[Term, Term], ...]


@dataclass(frozen=True, slots=True)
class Described:
    """A set of any finite size, known by a test for membership."""

    contains: Callable[[Term], Term]
    sort: Sort


@dataclass(frozen=True, slots=True)
class Interval:
    """The set of the integers from `low` to `high`."""

    low: Term
    high: Term

    @property
    def size(self) -> Term:
        return t.greatest(t.ZERO, t.total([t.arithmetic("-", self.high, self.low), t.ONE]))


@dataclass(frozen=True, slots=True)
class Indexed:
    """An integer for each key of a sort: the faces of a pool of dice, or the positions of a shuffle."""

    at: Callable[[Term], Term]
    sort: Sort
    limits: tuple[int, ...] = ()
    """The constants among the ends of their range."""


Scalar = Term | Maybe
Value = Scalar | Listed | Described | Interval | Indexed


def term_of(value: Value) -> Term:
    assert isinstance(value, Term), "the type checker allows only a plain value here"
    return value


def scalar_of(value: Value) -> Scalar:
    assert isinstance(value, Term | Maybe), "the type checker allows no set here"
    return value


def as_maybe(value: Value) -> Maybe:
    return value if isinstance(value, Maybe) else Maybe(t.TRUE, term_of(value))


def parts(value: Scalar) -> tuple[Term, ...]:
    return (value.present, value.value) if isinstance(value, Maybe) else (value,)


def same(left: Scalar, right: Scalar) -> Term:
    if isinstance(left, Term) and isinstance(right, Term):
        return t.equal(left, right)
    left, right = as_maybe(left), as_maybe(right)
    both_present = t.both(left.present, right.present)
    if both_present is t.FALSE:
        return t.equal(left.present, right.present)
    return t.both(t.equal(left.present, right.present), t.implies(both_present, t.equal(left.value, right.value)))


def choose(test: Term, then: Scalar, otherwise: Scalar) -> Scalar:
    if isinstance(then, Term) and isinstance(otherwise, Term):
        return t.ite(test, then, otherwise)
    then, otherwise = as_maybe(then), as_maybe(otherwise)
    present = t.ite(test, then.present, otherwise.present)
    if then.present is t.FALSE or otherwise.present is t.FALSE:
        return Maybe(present, otherwise.value if then.present is t.FALSE else then.value)
    return Maybe(present, t.ite(test, then.value, otherwise.value))


def includes(value: Value, item: Term) -> Term:
    """Whether `item` is the value, or is in it."""
    match value:
        case Term() | Maybe():
            return same(value, item)
        case Listed(items):
            return t.any_of(t.both(listed, t.equal(member, item)) for listed, member in items)
        case Described(contains):
            return contains(item)
        case Interval(low, high):
            return t.between(low, item, high)
        case Indexed():
            raise AssertionError("the type checker allows no pool here")


def replace(value: Scalar, values: Mapping[Term, Term]) -> Scalar:
    if isinstance(value, Maybe):
        return Maybe(t.substitute(value.present, values), t.substitute(value.value, values))
    return t.substitute(value, values)
