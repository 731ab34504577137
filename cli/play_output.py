"""What `explore`, `simulate` and `odds` print for people: ways, tables and histograms."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from lorelaw.cli import output
from lorelaw.compiler.simulation.explore import Way
from lorelaw.compiler.simulation.scenario_text import turn_text
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.program import Program

_LONGEST_BAR = 40


def violation(claims: Collection[str]) -> LorelawError | None:
    """The error for the claims that play broke, if it broke any."""
    message = f"Play breaks {', '.join(f'`{name}`' for name in claims)}."
    return LorelawError("INVARIANT_VIOLATION", message, extra={"claims": list(claims)}) if claims else None


def print_way(program: Program, lead: str, way: Way) -> None:
    """Prints turns as the lines of a scenario."""
    output.say(f"  {lead} {output.counted(len(way), 'turn')}{':' if way else '.'}")
    for turn, rolls in way:
        output.say(f"    {turn_text(program, turn, rolls)}")


def print_table(title: str, rows: Mapping[str, str]) -> None:
    if rows:
        output.say(f"\n{title}")
        width = max(map(len, rows))
        for name, text in rows.items():
            output.say(f"  {name:{width}}  {text}")


def print_histogram(rows: Sequence[tuple[Sequence[str], Fraction]], *, ascii_only: bool) -> None:
    """Prints each row's cells, its share as a percentage, and a bar."""
    lines = [[*cells, percentage(share)] for cells, share in rows]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    largest = max(share for _, share in rows)
    for line, (_, share) in zip(lines, rows, strict=True):
        cells = (" " * (width - _width(cell)) + cell for cell, width in zip(line, widths, strict=True))
        bar = ("#" if ascii_only else "█") * round(share / largest * _LONGEST_BAR)
        output.say(f"  {'  '.join(cells)}  {bar}".rstrip())


def percentage(share: Fraction) -> str:
    """A share to two decimal places. It reads 0% or 100% only if it is exactly that."""
    text = f"{float(share):.2%}"
    return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text) if 0 < share < 1 else text


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
