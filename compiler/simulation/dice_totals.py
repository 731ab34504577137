"""In how many ways a handful of dice gives each total, computed without listing the faces."""

from collections import Counter
from functools import lru_cache
from math import comb


@lru_cache(maxsize=64)
def total_counts(dice: int, sides: int, kept: int, lowest: bool) -> list[int]:
    """The number of ways for each total of the `kept` dice, from the least total to the greatest."""
    if kept == dice:
        return _sum_counts(dice, sides)
    counts = _highest_counts(dice, sides, kept)
    return counts[::-1] if lowest else counts


def counting_steps(dice: int, sides: int, kept: int) -> int:
    """Roughly how many additions `total_counts` makes."""
    return dice * sides if kept == dice else sides * (kept**2 + sides * (kept**3 - kept) // 12)


def _sum_counts(dice: int, sides: int) -> list[int]:
    """The coefficients of f = ((1 - x^s) / (1 - x))^n, which is the convolution of n dice with s sides.

    Comparing coefficients in (1 - x)(1 - x^s) f' = n (1 - s x^(s-1) + (s-1) x^s) f gives each from three earlier ones.
    """
    counts = [1]
    for k in range(dice * (sides - 1)):
        term = (dice + k) * counts[k]
        if k + 1 >= sides:
            term += (k + 1 - sides - dice * sides) * counts[k + 1 - sides]
        if k >= sides:
            term += (dice * (sides - 1) + sides - k) * counts[k - sides]
        counts.append(term // (k + 1))
    return counts


def _highest_counts(dice: int, sides: int, kept: int) -> list[int]:
    """Dynamic programming over the faces, from the highest down to 0, which decides how many dice show each."""
    if kept == 0:
        return [sides**dice]
    counts = [0] * (kept * (sides - 1) + 1)
    partial: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(kept - 1))]
    """For each number of dice placed so far, the ways for each of their sums."""
    for face in reversed(range(sides)):
        for placed in reversed(range(kept)):
            left, needed = dice - placed, kept - placed
            # If enough dice show this face to complete the total, the others may show any lower face.
            completing = (face + 1) ** left - sum(comb(left, n) * face ** (left - n) for n in range(needed))
            for total, ways in partial[placed].items():
                counts[total + needed * face] += ways * completing
            for showing in range(1, needed):
                choices, target = comb(left, showing), partial[placed + showing]
                for total, ways in partial[placed].items():
                    target[total + showing * face] += ways * choices
    return counts
