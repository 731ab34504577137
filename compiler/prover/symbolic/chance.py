"""Chance as nondeterminism: dice, picks and shuffles may give any result that is possible, and no other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Sort, Symbol, Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.aggregates import Permutation
from lorelaw.compiler.prover.symbolic.evaluate import Declassification, Env, Evaluator, Path
from lorelaw.compiler.prover.symbolic.state import Keys, SymbolicMap
from lorelaw.compiler.prover.symbolic.universe import LONGEST_RANGE
from lorelaw.contracts import ir

_FEW_PICKS = 6
"""The largest constant `count` for which each picked item gets a name of its own."""


@dataclass(frozen=True, slots=True)
class Draw:
    """What a statement of chance gives, for each binding of `path`."""

    statement: ir.Chance
    key: str
    """Its name, and which pass of any unrolled loop it is in."""
    path: Path
    value: v.Value
    valid: Term = t.TRUE
    """That the value is one that can be drawn. Some value always is."""
    terms: Keys = ()
    """For dice: their count, lowest and highest face, and how many are kept."""
    candidates: v.Described | None = None
    cases: Sequence[Term] = ()
    """In a finite universe, every value that may be a candidate."""
    picked: Keys = ()
    """The items of a pick, if each has a name."""

    @property
    def is_fixed(self) -> bool:
        """Whether these are the same dice in any two runs."""
        return not self.path.passes and all(term.number is not None for term in self.terms)

    def results(self) -> tuple[Keys, Term, v.Scalar]:
        """The drawn values as one: variables beyond those of `path`, which of their values count, and the value."""
        if isinstance(self.value, Term | v.Maybe):
            return (), t.TRUE, self.value
        if self.candidates is None:
            assert isinstance(self.value, v.Indexed)
            die = t.variable(t.INT)
            return (die,), t.between(t.ONE, die, self.terms[0]), self.value.at(die)
        item = t.variable(self.candidates.sort, self.cases)
        if isinstance(self.value, v.Indexed):
            return (item,), self.candidates.contains(item), self.value.at(item)
        return (item,), t.TRUE, v.includes(self.value, item)


def draw(statement: ir.Chance, key: str, evaluator: Evaluator, env: Env, rolls: dict[str, SymbolicMap]) -> Draw:
    """Dice take their unknowns from `rolls`, or add them there, so that two runs can share them."""
    blank = Draw(statement, key, evaluator.path, t.ZERO)

    def face(low: Term, high: Term, *more: Term) -> Term:
        keys = (*evaluator.path.variables, *more)
        if key not in rolls:
            rolls[key] = evaluator.universe.unknown_table([each.sort for each in keys], ir.INT)
        raw = v.term_of(rolls[key][keys])
        return t.ite(t.between(low, raw, high), raw, low)

    match statement:
        case ir.Roll(_, low, high):
            return replace(blank, value=face(t.integer(low), t.integer(high)))
        case ir.Dice():
            return _dice(statement, blank, evaluator, env, face)
        case ir.Pick() | ir.Shuffle():
            choice = _Choice(statement, evaluator, env)
            drawn = choice.pick(statement, blank) if isinstance(statement, ir.Pick) else choice.shuffle(blank)
            drawn = replace(
                drawn,
                valid=t.forall(blank.path.variables, drawn.valid),
                candidates=choice.candidates,
                cases=choice.cases,
            )
            if statement.open and evaluator.declassifications is not None:
                variables, counts, value = drawn.results()
                evaluator.declassifications.append(Declassification(blank.path.under(counts, variables), value))
            return drawn


def _dice(dice: ir.Dice, blank: Draw, evaluator: Evaluator, env: Env, face: Callable[..., Term]) -> Draw:
    count, low, high = evaluator.keys((dice.count, dice.low, dice.high), env)
    kept = t.least(count, evaluator.term(dice.keep, env)) if dice.keep else count
    drawn = replace(blank, terms=(count, low, high, kept))
    if dice.pool:
        pool = v.Indexed(lambda index: face(low, high, index), t.INT, tuple(filter(None, (high.number, low.number))))
        pool.at(t.ONE)  # so that `rolls` holds it before a second run copies them
        room = (
            t.at_most(count, t.integer(LONGEST_RANGE)) if evaluator.universe.finite and count.number is None else t.TRUE
        )
        return replace(drawn, value=pool, valid=t.forall(blank.path.variables, t.implies(blank.path.reached, room)))
    # Every sum between the extremes can occur.
    return replace(drawn, value=face(t.arithmetic("*", kept, low), t.arithmetic("*", kept, high)))


class _Choice:
    """The candidates of a pick or a shuffle."""

    def __init__(self, statement: ir.Pick | ir.Shuffle, evaluator: Evaluator, env: Env) -> None:
        weight = statement.weight if isinstance(statement, ir.Pick) else None
        tests = [statement.where or ir.TRUE, *([ir.Compare(">", weight, ir.Lit(0, ir.INT))] if weight else [])]
        self._binder, self._evaluator, self._env = statement.binder, evaluator, env
        self._test = ir.Logic("and", tuple(tests)) if weight else tests[0]
        (self._item,), each = evaluator.any_binding([self._binder], self._test, None, env)
        self._is_candidate, self.cases = each.test, self._item.cases
        self.candidates = v.Described(lambda other: t.substitute(each.test, {self._item: other}), self._item.sort)

    def pick(self, pick: ir.Pick, blank: Draw) -> Draw:
        count = self._evaluator.term(pick.count, self._env) if pick.count else t.ONE
        if count.number is None or count.number > _FEW_PICKS:
            return self._subset(count, blank)
        items: list[tuple[Term, Term]] = []
        valid = []
        for _ in range(max(0, count.number)):
            chosen = self._unknown([], self._binder.type)()
            left = t.both(self._is_candidate, t.negate(v.includes(v.Listed(tuple(items)), self._item)))
            present = t.substitute(left, {self._item: chosen})
            valid.append(t.forall([self._item], t.implies(left, present)))
            items.append((present, chosen))
        value = v.Listed(tuple(items)) if pick.count else v.Maybe(*items[0])
        return replace(blank, value=value, valid=t.all_of(valid), picked=tuple(item for _, item in items))

    def _subset(self, count: Term, blank: Draw) -> Draw:
        marked = self._unknown([self._item.sort], ir.BOOL)
        subset = v.Described(lambda item: t.both(self.candidates.contains(item), marked(item)), self._item.sort)
        wanted = t.greatest(t.ZERO, t.least(count, self._size(self._test)))
        size = self._size(ir.Member(ir.Var(self._binder.name), ir.Var(blank.key)), {blank.key: subset})
        return replace(blank, value=subset, valid=t.equal(size, wanted))

    def shuffle(self, blank: Draw) -> Draw:
        item, around, size = self._item, blank.path.variables, self._size(self._test)
        if item.cases:
            position = self._unknown([item.sort], ir.INT)
            member = self.candidates.contains
            apart = (
                t.implies(t.both(member(a), member(b), t.equal(position(a), position(b))), t.equal(a, b))
                for a, b in combinations(item.cases, 2)
            )
            placed = t.forall([item], t.implies(self._is_candidate, t.between(t.ONE, position(item), size)))
            return replace(blank, value=v.Indexed(position, item.sort), valid=t.both(placed, *apart))
        domain = [each.sort for each in around]
        order = Symbol([*domain, item.sort], t.INT) if around else Permutation(self.candidates, size)
        self._evaluator.universe.totals[order] = order
        inverse, number = Symbol([*domain, t.INT], item.sort), t.variable(t.INT)
        value = v.Indexed(lambda each: t.apply(order, [*around, each]), item.sort)

        def is_taken(place: Term) -> Term:
            holder = t.apply(inverse, [*around, place])
            holds = t.both(self.candidates.contains(holder), t.equal(value.at(holder), place))
            return t.implies(t.between(t.ONE, place, size), holds)

        own = value.at(item)
        placed = t.both(t.between(t.ONE, own, size), t.equal(t.apply(inverse, [*around, own]), item))
        onto = t.forall([number], is_taken(number), t.apply(inverse, [*around, number]))
        valid = t.both(t.forall([item], t.implies(self._is_candidate, placed)), onto, is_taken(t.ONE), is_taken(size))
        return replace(blank, value=value, valid=valid)

    def _size(self, test: ir.Expr, more: Env | None = None) -> Term:
        quiet = Evaluator(self._evaluator.universe, self._evaluator.state, self._evaluator.old)
        return quiet.term(
            ir.Quant("count", (self._binder,), ir.TRUE, None if test == ir.TRUE else test),
            {**self._env, **(more or {})},
        )

    def _unknown(self, keys: Sequence[Sort], type_: ir.Type) -> Callable[..., Term]:
        """A new function of some keys, for each binding of the parallel loops around."""
        around = self._evaluator.path.variables
        table = self._evaluator.universe.unknown_table([*(each.sort for each in around), *keys], type_)
        return lambda *at: v.term_of(table[(*around, *at)])
