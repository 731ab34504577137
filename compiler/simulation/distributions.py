"""The distribution of one value: its order for display, its mean and its spread."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import ordered


class Distribution(NamedTuple):
    """Each value's share, in the order of the value's type, with `none` last."""

    shares: Mapping[Scalar, Fraction]

    @classmethod
    def of(cls, program: Program, expr: ir.Expr, shares: Mapping[Scalar, Fraction]) -> "Distribution":
        """The distribution of `expr`, from shares in any order."""
        values = ordered(program, plain(program.type_of(expr, {})), shares.keys() - {None})
        return cls({value: shares[value] for value in (*values, None) if value in shares})

    @property
    def mean(self) -> Fraction | None:
        """The mean, if every value is a number."""
        numbers = [value * share for value, share in self.shares.items() if type(value) is int]
        return sum(numbers, Fraction(0)) if len(numbers) == len(self.shares) else None

    @property
    def deviation(self) -> Decimal | None:
        """The standard deviation, if every value is a number."""
        if (mean := self.mean) is None:
            return None
        squares = (value**2 * share for value, share in self.shares.items() if type(value) is int)
        return decimal(sum(squares, Fraction(0)) - mean**2).sqrt()


def decimal(number: Fraction) -> Decimal:
    """A fraction to 28 digits. A `float` could not hold the largest numbers that rules compute."""
    return Decimal(number.numerator) / number.denominator
