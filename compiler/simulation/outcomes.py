"""Every outcome of chance, one after another, each with its exact probability.

Results that no rule can tell apart are one outcome: the faces that give one total, the orders in which a `pick` draws
one set, and the orders of a pool that is only counted or summed.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from math import comb, factorial, perm, prod
from typing import Any, NamedTuple, Self

from lorelaw.compiler.simulation.dice_totals import counting_steps, total_counts
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import descend, every_rule
from lorelaw.runtime.dice import Choice, Draw, Handful, SeededDice
from lorelaw.runtime.program import Program

_MOST_COUNTING_STEPS = 10_000_000

_Result = Sequence[Any]
"""The faces or the candidates of one draw."""


class _Distribution(NamedTuple):
    """The outcomes of one draw. They are listed lazily, because there may be far too many."""

    size: int
    results: Iterator[_Result]
    probability: Callable[[_Result], Fraction]


class EveryOutcome:
    """A source of chance that is also an iterable. Play the same thing once for each item, with that item as the dice.

    The items go depth first through every combination of outcomes. Spawned ids come from `seed`.
    """

    def __init__(self, program: Program, seed: int = 0) -> None:
        self._ordered_pools = program.once(_ordered_pools, program.rules)
        self._seeded = SeededDice(seed)
        self._draws: list[tuple[_Distribution, _Result]] = []
        self._made = 0

    def __iter__(self) -> Iterator[Self]:
        while True:
            self._made = 0
            yield self
            while self._draws:
                distribution, _ = self._draws.pop()
                if (following := next(distribution.results, None)) is not None:
                    self._draws.append((distribution, following))
                    break
            else:
                return

    @property
    def script(self) -> tuple[Scalar, ...]:
        """What has been drawn for the current item, as a scenario lists it."""
        return tuple(value for _, result in self._draws for value in result)

    @property
    def probability(self) -> Fraction:
        """The probability of the current item."""
        return prod((each.probability(result) for each, result in self._draws), start=Fraction(1))

    @property
    def estimate(self) -> int:
        """How many items there are, if every item makes the same draws as the current one."""
        return prod(distribution.size for distribution, _ in self._draws)

    def roll(self, draw: Draw, low: int, high: int) -> int:
        face: int = self.roll_many(draw, Handful(1, low, high, 1))[0]
        return face

    def roll_many(self, draw: Draw, handful: Handful) -> _Result:
        if not handful.pool:
            return self._next(lambda: _totals(handful))
        return self._next(
            lambda: (_sequences if (draw.rule, draw.name) in self._ordered_pools else _multisets)(handful)
        )

    def choose(self, draw: Draw, choice: Choice) -> _Result:
        return self._next(lambda: _selections(choice))

    def fresh_id(self, draw: Draw, kind: str, taken: Callable[[str], bool]) -> str:
        return self._seeded.fresh_id(draw, kind, taken)

    def _next(self, make: Callable[[], _Distribution]) -> _Result:
        if self._made == len(self._draws):
            distribution = make()
            self._draws.append((distribution, next(distribution.results)))
        self._made += 1
        return self._draws[self._made - 1][1]


def _totals(handful: Handful) -> _Distribution:
    dice, low, high, kept, lowest, _ = handful
    sides, least = high - low + 1, kept * low

    def probability(faces: _Result) -> Fraction:
        if dice == 1 == kept:
            return Fraction(1, sides)
        if counting_steps(dice, sides, kept) > _MOST_COUNTING_STEPS:
            message = f"Keeping {kept:,} of {dice:,} dice with {sides:,} sides is too much to work out exactly."
            raise LorelawError(
                "LIMIT_EXCEEDED", message, hint="Keep fewer dice, or estimate it with `simulate --show`."
            )
        return Fraction(total_counts(dice, sides, kept, lowest)[handful.total(faces) - least], sides**dice)

    return _Distribution(kept * (sides - 1) + 1, map(handful.faces_for, range(least, kept * high + 1)), probability)


def _sequences(handful: Handful) -> _Distribution:
    dice, sides = handful.dice, handful.high - handful.low + 1
    places = [sides**place for place in reversed(range(dice))]
    # `itertools` would first copy the range of the faces, which may be huge.
    results = ([handful.low + number // place % sides for place in places] for number in range(sides**dice))
    return _Distribution(sides**dice, results, lambda faces: Fraction(1, sides**dice))


def _multisets(handful: Handful) -> _Distribution:
    dice, sides = handful.dice, handful.high - handful.low + 1

    def ascending() -> Iterator[_Result]:
        faces = [handful.low] * dice
        yield faces
        while faces[0] < handful.high:
            last = max(index for index, face in enumerate(faces) if face < handful.high)
            faces = faces[:last] + [faces[last] + 1] * (dice - last)
            yield faces

    def probability(faces: _Result) -> Fraction:
        return Fraction(factorial(dice) // prod(map(factorial, Counter(faces).values())), sides**dice)

    return _Distribution(comb(dice + sides - 1, dice), ascending(), probability)


def _selections(choice: Choice) -> _Distribution:
    candidates, size, weights, ordered = choice
    if not ordered and (weights is None or size == len(candidates)):
        subsets = comb(len(candidates), size)
        return _Distribution(subsets, combinations(candidates, size), lambda drawn: Fraction(1, subsets))
    weight = dict(zip(candidates, weights or [1] * len(candidates), strict=True))
    whole = sum(weight.values())

    def probability(drawn: _Result) -> Fraction:
        chance, left = Fraction(1), whole
        for candidate in drawn:
            chance, left = chance * Fraction(weight[candidate], left), left - weight[candidate]
        return chance

    return _Distribution(perm(len(candidates), size), permutations(candidates, size), probability)


def _ordered_pools(program: Program, rules: ir.Rules) -> set[tuple[str, str]]:
    """The rule and the name of each pool whose rule may be able to tell which die shows which face."""
    return {
        (rule.name, pool.name)
        for rule in every_rule(rules)
        for pool in descend(rule.body)
        if isinstance(pool, ir.Dice) and pool.pool and not _is_symmetric(pool, list(descend(rule.body)))
    }


def _is_symmetric(pool: ir.Dice, nodes: Sequence[ir.Node]) -> bool:
    """Whether each variable that numbers the dice covers them all, in no particular order, and has no other use."""
    every_die = ir.Range(ir.Lit(1, ir.INT), pool.count)
    keys = [node.key for node in nodes if isinstance(node, ir.Drawn) and node.source.name == pool.name]
    variables = set(keys)
    binders = [node for node in nodes if isinstance(node, ir.Binder) and ir.Var(node.name) in variables]
    orderless = {id(binder) for node in nodes for binder in _orderless_binders(node)}
    uses = sum(isinstance(node, ir.Var) and node in variables for node in nodes)
    return (
        variables == {ir.Var(binder.name) for binder in binders}
        and uses == len(keys)
        and all(binder.within == every_die and id(binder) in orderless for binder in binders)
    )


def _orderless_binders(node: ir.Node) -> Sequence[ir.Binder]:
    """The binders of a quantifier, a `min` or a `max`, whose result does not depend on the order of the bindings."""
    match node:
        case ir.Quant(binders=binders):
            return binders
        case ir.First(binders, value, order=order) if order in (value, ir.Arith("-", ir.Lit(0, ir.INT), value)):
            return binders
        case _:
            return ()
