"""A Wadler-style pretty printer: a group stays on one line if it fits, and otherwise all its own breaks are taken."""

from collections.abc import Iterable

from msgspec import Struct

from lorelaw.dsl.diagnostics import width

WIDTH = 120
STEP = 2


class Break(Struct, frozen=True):
    """Where a line may end. It is `flat` if the line goes on.

    `beside` is a comment that ends the line. `between` are whole lines, comments or empty, before the next.
    """

    flat: str
    forced: bool = False
    beside: str = ""
    between: tuple[str, ...] = ()


class Group(Struct, frozen=True):
    """Parts whose breaks are taken together. With an `indent` instead, they belong to the group around it."""

    parts: tuple["Doc", ...]
    forced: bool
    indent: int | None = None


Doc = str | Break | Group


def group(*parts: Doc) -> Group:
    """Parts that are on one line if they fit and nothing in them is forced to break."""
    return Group(parts, _any_forced(parts))


def indented(*parts: Doc, steps: int = 1) -> Group:
    """Parts whose lines after the first are indented."""
    return Group(parts, _any_forced(parts), steps * STEP)


def joined(*parts: Doc) -> Group:
    """Parts one after another."""
    return indented(*parts, steps=0)


def _any_forced(parts: Iterable[Doc]) -> bool:
    return any(not isinstance(part, str) and part.forced for part in parts)


def render(doc: Doc) -> list[str]:
    """The lines of `doc`."""
    lines: list[str] = []
    line: list[str] = []
    used = 0
    pending: list[tuple[Doc, int, bool]] = [(doc, 0, True)]
    while pending:
        part, margin, broken = pending.pop()
        if isinstance(part, Group):
            if part.indent is None and broken:
                broken = part.forced or not _fits(part, pending, WIDTH - used)
            pending.extend((each, margin + (part.indent or 0), broken) for each in reversed(part.parts))
        elif isinstance(part, Break) and broken:
            lines.append(f"{''.join(line).rstrip(' ')}  {part.beside}".rstrip(" "))
            lines.extend(each and " " * margin + each for each in part.between)
            line, used = [" " * margin], margin
        else:
            line.append(part if isinstance(part, str) else part.flat)
            used += width(line[-1])
    return [*lines, "".join(line)]


def _fits(doc: Group, pending: list[tuple[Doc, int, bool]], room: int) -> bool:
    """Whether `doc` fits on the line, with whatever follows it up to the next place to break."""
    parts: list[Doc] = [doc]
    following = len(pending)
    while room >= 0:
        if not parts:
            if not following:
                return True
            following -= 1
            parts.append(pending[following][0])
        part = parts.pop()
        if isinstance(part, Group):
            parts.extend(reversed(part.parts))
        elif isinstance(part, Break) and following < len(pending):
            return True
        else:
            room -= width(part if isinstance(part, str) else part.flat)
    return False
