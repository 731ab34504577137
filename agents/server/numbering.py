"""Numbers that leave out what one seat did not see. A gap in its revisions or turns would tell of a private turn."""

from bisect import bisect_left
from collections.abc import Iterable

import msgspec


class Numbering(msgspec.Struct, frozen=True, array_like=True):
    """Maps the session's numbers to a seat's own."""

    hidden: str = "0"
    """A bit set in hexadecimal: the session's numbers that the seat does not count."""

    def hiding(self, numbers: Iterable[int]) -> "Numbering":
        bits = int(self.hidden, 16)
        for number in numbers:
            bits |= 1 << number
        return Numbering(f"{bits:x}")

    def own(self, number: int) -> int:
        bits = int(self.hidden, 16)
        return number - bits.bit_count() + (bits >> (number + 1)).bit_count()

    def original(self, own: int, latest: int) -> int:
        """The first of the session's numbers that the seat calls `own`, or one after `latest` if there is none."""
        return bisect_left(range(latest + 1), own, key=self.own)
