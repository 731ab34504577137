"""Noninterference for migrations: a `fill` becomes a step, and is proved to keep secrets like any other write."""

from collections.abc import Iterator, Sequence

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Migration
from lorelaw.contracts.ir_walk import binders_of, row_of

_PREFIX = "fill:"


def fill_steps(game: Dependencies, migrations: Sequence[Migration]) -> Iterator[ir.Event]:
    """An admin's event for each `fill`. It may change who sees what, since a new version of the rules can do so too."""
    for change in (change for migration in migrations for change in migration.changes):
        if change.value is not None:
            slot, at = game.slots[change.new], change.at
            write: ir.Stmt = ir.Assign(row_of(slot), change.value, at)
            if slot.keys:
                write = ir.For(binders_of(slot.keys), None, (write,), at)
            yield ir.Event(f"{_PREFIX}{slot.name}", (), "admin", (ir.Uncover(slot.name, at), write), at)


def unseen_midway(game: Dependencies, fills: Sequence[ir.Event], fill: ir.Rule) -> frozenset[str]:
    """What a fill reads that may be in sight only until it or a later fill hides it. No player sees that state."""
    position = next(index for index, each in enumerate(fills) if each is fill)
    later = frozenset().union(*map(game.writes, fills[position:]))
    read = game.effects.reads(fill) - game.writes(fill)
    return frozenset(place for place in read if later & game.effects.audience_reads(place))


def is_fill(rule: ir.Rule) -> bool:
    return rule.name.startswith(_PREFIX)
