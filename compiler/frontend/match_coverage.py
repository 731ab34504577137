"""Exhaustiveness and redundancy checking for the arms of a `match`."""

from bisect import bisect_left, bisect_right
from operator import itemgetter

from lorelaw.compiler.frontend.symbols import Symbols
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.type_formats import describe
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, listing, mistake


class Coverage:
    """The values that the arms so far fit."""

    def __init__(self, written: s.Match, type: ir.Type, game: Symbols) -> None:
        self._written, self._type, self._game = written, type, game
        self._values: set[ir.Scalar] = set()
        self._ranges: list[tuple[int, int]] = []
        """The covered numbers, as sorted ranges that neither overlap nor touch."""
        self._has_else = False
        if isinstance(plain(type), ir.KindType):
            message = f"{game.quote(written.subject)} is {describe(type)}, and rules cannot name one entity."
            help = "Match on one of its fields. To replace `none`, write `a otherwise b`."
            raise mistake(Code.TYPE_MISMATCH, written.subject.span, message, help)

    def begin(self, arm: s.Arm) -> None:
        """Refuses an arm that comes after `else`."""
        if self._has_else:
            help = "The first arm that fits is taken. Put the one `else` last."
            raise mistake(Code.MATCH_ARMS, arm.span, "This arm comes after `else`, so it is never taken.", help)
        self._has_else = not arm.patterns

    def add_value(self, pattern: s.Expr, value: ir.Scalar) -> None:
        """Notes a pattern that is one value."""
        if type(value) is int:
            self.add_range(pattern, value, value)
        elif value in self._values:
            self._report_redundant(pattern)
        self._values.add(value)

    def add_range(self, pattern: s.Expr, low: int, high: int) -> None:
        """Notes a pattern that is a range. It may overlap earlier ones, as long as it adds a number."""
        if low > high:
            help = f"Put the smaller end first: `{high}..{low}`."
            raise mistake(Code.OUT_OF_RANGE, pattern.span, f"There is no number from {low} up to {high}.", help)
        start = bisect_left(self._ranges, low - 1, key=itemgetter(1))
        end = bisect_right(self._ranges, high + 1, key=itemgetter(0))
        touching = self._ranges[start:end] or [(high + 1, low - 1)]
        first, last = touching[0][0], touching[-1][1]
        if len(touching) == 1 and first <= low and high <= last:
            self._report_redundant(pattern)
        self._ranges[start:end] = [(min(low, first), max(high, last))]

    def require_complete(self) -> None:
        """Refuses a `match` that some value would not fit."""
        if self._has_else:
            return
        head, inner = self._written.span.to(self._written.subject.span), plain(self._type)
        every: dict[ir.Scalar, str]
        if isinstance(inner, ir.EnumType):
            every = {member: member for member in self._game.members[inner.name]}
        elif inner == ir.BOOL:
            every = {True: "true", False: "false"}
        else:
            message = f"A `match` on {describe(inner)} needs an `else`."
            raise mistake(Code.MATCH_ARMS, head, message, "Make the last arm `else -> …`, for all other values.")
        if isinstance(self._type, ir.OptionalType):
            every[None] = "none"
        if missing := [text for value, text in every.items() if value not in self._values]:
            help = f"Add `{missing[0]} -> …`, or end with `else -> …`."
            raise mistake(Code.MATCH_ARMS, head, f"This `match` has no arm for {listing(missing)}.", help)

    def _report_redundant(self, pattern: s.Expr) -> None:
        message = f"An earlier arm already fits {self._game.quote(pattern)}."
        self._game.report(
            Code.MATCH_ARMS, pattern.span, message, "The first arm that fits is taken. Remove one of them."
        )
