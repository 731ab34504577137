"""Terms, built by functions that fold constants as they go.

Terms are hash-consed: building the same term twice gives one object, which keeps repeated substitution polynomial.
They have no names until a script prints them, so the text of a question does not depend on other threads.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import cast

_CLOSED: frozenset["Term"] = frozenset()
_MOST_CHOICES = 32


class Sort:
    """`BOOL`, `INT`, a sort of `size` values, or an uninterpreted one."""

    def __init__(self, *, size: int = 0) -> None:
        self.values = tuple(Term("value", (), self, index) for index in range(size))


class Symbol:
    """An unknown function or constant."""

    def __init__(self, domain: Sequence[Sort], sort: Sort) -> None:
        self.domain = tuple(domain)
        self.sort = sort


class Defined(Symbol):
    """A function of which some `axioms` are true. Any question that mentions it may assume them."""

    axioms: Sequence["Term"] = ()


class Abbreviation(Defined):
    """A name for a condition. Its one axiom says what it stands for, which most proofs need not know."""


class Term:
    """An operator and its arguments.

    `data` is the number of a "value", the symbol of an "apply", and the variables of a quantifier, whose arguments
    are its body and perhaps a pattern.
    """

    __slots__ = ("args", "cases", "data", "free", "op", "parents", "sort", "uses")
    cases: Sequence["Term"]
    """For a variable: the only values that matter, if they can be listed. A quantifier over it is written out."""

    def __init__(
        self, op: str, args: tuple["Term", ...], sort: Sort, data: "int | Symbol | tuple[Term, ...] | None" = None
    ) -> None:
        self.op = op
        self.args = args
        self.sort = sort
        self.data = data
        self.uses = 0
        self.parents: dict[object, Term] | None = None
        free = _CLOSED
        for arg in args:
            arg.uses += 1
            if arg.free:
                free = free | arg.free if free else arg.free
        self.free: frozenset[Term] = free

    @property
    def number(self) -> int | None:
        """The number of a constant value, else None."""
        return self.data if isinstance(self.data, int) else None


BOOL = Sort(size=2)
INT = Sort()
FALSE, TRUE = BOOL.values


@lru_cache(maxsize=None, typed=True)
def integer(number: int) -> Term:
    return Term("value", (), INT, number)


def _node(op: str, args: tuple[Term, ...], sort: Sort, symbol: Symbol | None = None) -> Term:
    """The one term of this shape. It is recorded on its last argument that is no constant, and is freed with that."""
    for holder in reversed(args):
        if holder.op != "value":
            if holder.parents is None:
                holder.parents = {}
            found = holder.parents.get(key := (symbol or op, args))
            if found is None:
                found = holder.parents[key] = Term(op, args, sort, symbol)
            return found
    return Term(op, args, sort, symbol)


ZERO, ONE = integer(0), integer(1)


def variable(sort: Sort, cases: Sequence[Term] = ()) -> Term:
    """A new variable, for a quantifier to bind or a substitution to replace. `cases` must have no free variable."""
    term = Term("variable", (), sort)
    term.cases = cases or sort.values
    term.free = frozenset([term])
    return term


def apply(symbol: Symbol, args: Sequence[Term] = ()) -> Term:
    return _node("apply", tuple(args), symbol.sort, symbol)


def unknown(sort: Sort) -> Term:
    """A new constant."""
    return apply(Symbol((), sort))


def negate(term: Term) -> Term:
    if term is TRUE:
        return FALSE
    if term is FALSE:
        return TRUE
    return term.args[0] if term.op == "not" else _node("not", (term,), BOOL)


def _junction(op: str, unit: Term, terms: Iterable[Term]) -> Term:
    kept: dict[Term, None] = {}
    for term in terms:
        if term is not unit:
            if term.op == "value":
                return term
            kept[term] = None
    return _node(op, tuple(kept), BOOL) if len(kept) > 1 else next(iter(kept), unit)


def all_of(terms: Iterable[Term]) -> Term:
    return _junction("and", TRUE, terms)


def any_of(terms: Iterable[Term]) -> Term:
    return _junction("or", FALSE, terms)


def both(*terms: Term) -> Term:
    return _junction("and", TRUE, terms)


def either(*terms: Term) -> Term:
    return _junction("or", FALSE, terms)


def implies(premise: Term, conclusion: Term) -> Term:
    return either(negate(premise), conclusion)


def ite(test: Term, then: Term, otherwise: Term) -> Term:
    if test is TRUE or then is otherwise:
        return then
    if test is FALSE:
        return otherwise
    if then.sort is BOOL:
        if then.op == "value":
            return either(test, otherwise) if then is TRUE else both(negate(test), otherwise)
        if otherwise.op == "value":
            return implies(test, then) if otherwise is TRUE else both(test, then)
    return _node("ite", (test, then, otherwise), then.sort)


def equal(left: Term, right: Term) -> Term:
    if left is right:
        return TRUE
    if left.op == "value":
        if right.op == "value":
            return TRUE if left.data == right.data else FALSE
        left, right = right, left
    if left.sort is BOOL and right.op == "value":
        return left if right is TRUE else negate(left)
    return _node("=", (left, right), BOOL)


def at_most(left: Term, right: Term) -> Term:
    if left is right:
        return TRUE
    if left.number is not None and right.number is not None:
        return TRUE if left.number <= right.number else FALSE
    return _node("<=", (left, right), BOOL)


def less(left: Term, right: Term) -> Term:
    return negate(at_most(right, left))


def total(terms: Iterable[Term]) -> Term:
    constant, rest = 0, []
    for term in terms:
        if term.number is None:
            rest.append(term)
        else:
            constant += term.number
    if constant or not rest:
        rest.append(integer(constant))
    return _node("+", tuple(rest), INT) if len(rest) > 1 else rest[0]


_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "-": int.__sub__,
    "*": int.__mul__,
    "div": int.__floordiv__,
    "mod": int.__mod__,
}


def arithmetic(op: str, left: Term, right: Term) -> Term:
    """`-`, `*`, `div` or `mod`. The caller uses a quotient only if the divisor is positive, and then it rounds down."""
    if left.number is not None and right.number is not None:
        return integer(_ARITHMETIC[op](left.number, right.number) if right.number or op in "-*" else 0)
    for tally, factor in ((left, right), (right, left)) if op == "*" and left.number is right.number is None else ():
        # In a finite universe a count is a sum of choices, and so a product with it is linear.
        if tally.op == "+" and all(each.number is not None or _is_choice(each) for each in tally.args):
            return total(arithmetic(op, factor, each) for each in tally.args)
    if op != "-" and right.number is None:
        # A factor or divisor that is a choice among constants is taken case by case, which keeps the term linear.
        if _is_choice(right):
            return ite(right.args[0], *(arithmetic(op, left, each) for each in right.args[1:]))
        if op == "*" and _is_choice(left):
            return arithmetic(op, right, left)
    elif op == "*" and _is_choice(left):
        return ite(left.args[0], *(arithmetic(op, each, right) for each in left.args[1:]))
    return _node(op, (left, right), INT)


def is_nonlinear(term: Term) -> bool:
    """Whether a term is a product of two unknowns, or a quotient or remainder by one."""
    if term.op not in ("*", "div", "mod"):
        return False
    return term.args[1].number is None and (term.op != "*" or term.args[0].number is None)


def _is_choice(term: Term) -> bool:
    """Whether a term is a small tree of `ite`s with constants at its leaves."""
    pending, leaves = [term], 0
    while pending and leaves <= _MOST_CHOICES:
        each = pending.pop()
        if each.op == "ite":
            pending += each.args[1:]
        elif each.number is None:
            return False
        leaves += each.op != "ite"
    return term.op == "ite" and not pending


def between(low: Term, number: Term, high: Term) -> Term:
    return both(at_most(low, number), at_most(number, high))


def least(one: Term, other: Term) -> Term:
    return ite(at_most(one, other), one, other)


def greatest(one: Term, other: Term) -> Term:
    return ite(at_most(one, other), other, one)


def indicator(test: Term) -> Term:
    return ite(test, ONE, ZERO)


def precedes(one: Sequence[Term], other: Sequence[Term]) -> Term:
    """That one tuple of integers is lexicographically less than another of the same length."""
    result = FALSE
    for mine, theirs in zip(reversed(one), reversed(other), strict=True):
        result = either(less(mine, theirs), both(equal(mine, theirs), result))
    return result


def _quantify(op: str, variables: Sequence[Term], body: Term, pattern: Term | None) -> Term:
    used = [each for each in variables if each in body.free]
    finite = [each for each in used if each.cases]
    if finite:
        rest = [each for each in used if not each.cases]
        cases = (dict(zip(finite, values, strict=True)) for values in product(*(each.cases for each in finite)))
        join = all_of if op == "forall" else any_of
        return join(_quantify(op, rest, substitute(body, case), None) for case in cases)
    if not used:
        return body
    triggers = pattern is not None and pattern.op == "apply" and set(pattern.args) == set(used)
    term = Term(op, (body, pattern) if pattern and triggers else (body,), BOOL, tuple(used))
    term.free = term.free.difference(used)
    return term


def forall(variables: Sequence[Term], body: Term, pattern: Term | None = None) -> Term:
    """Variables with `cases` are expanded. With a `pattern`, z3 instantiates it only where that term occurs."""
    return _quantify("forall", variables, body, pattern)


def exists(variables: Sequence[Term], body: Term) -> Term:
    return _quantify("exists", variables, body, None)


def in_order(unknowns: Sequence[Term]) -> Term:
    """That unknowns of one finite sort take up its values from the first on.

    Where nothing tells those values apart, this loses no case, and spares the solver every renaming of each.
    """
    facts = []
    for index, each in enumerate(unknowns):
        for earlier, value in pairwise(each.sort.values):
            facts.append(implies(equal(each, value), any_of(equal(other, earlier) for other in unknowns[:index])))
    return all_of(facts)


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """`term` with free variables replaced, and folded again."""
    done = dict(values)

    def visit(term: Term) -> Term:
        if term.free.isdisjoint(values):
            return term
        if term not in done:
            if isinstance(term.data, tuple):
                # Binding new variables keeps a copy of a quantifier from capturing those of its original.
                fresh = {each: variable(each.sort) for each in term.data}
                inner = [substitute(arg, {**values, **fresh}) for arg in term.args]
                done[term] = _quantify(term.op, list(fresh.values()), inner[0], inner[1] if inner[1:] else None)
            else:
                done[term] = _rebuild(term, [visit(arg) for arg in term.args])
        return done[term]

    return visit(term)


def _rebuild(term: Term, args: list[Term]) -> Term:
    match term.op:
        case "and":
            return all_of(args)
        case "or":
            return any_of(args)
        case "not":
            return negate(*args)
        case "ite":
            return ite(*args)
        case "=":
            return equal(*args)
        case "<=":
            return at_most(*args)
        case "+":
            return total(args)
        case "apply":
            return apply(cast(Symbol, term.data), args)
        case op:
            return arithmetic(op, *args)


def free_variables(terms: Sequence[Term], bound: Sequence[Term] = ()) -> list[Term]:
    """The free variables of some terms, apart from `bound`, in an order that is the same on every run."""
    free = _CLOSED.union(*(term.free for term in terms)).difference(bound)
    return [each for each in subterms(terms, set()) if each in free] if free else []


def subterms(roots: Iterable[Term], seen: set[Term]) -> Iterator[Term]:
    """Each term under `roots` that is not yet in `seen`, to which it is added."""
    pending = list(roots)
    while pending:
        term = pending.pop()
        if term not in seen:
            seen.add(term)
            yield term
            pending.extend(term.args)
