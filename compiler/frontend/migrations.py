"""Migrations: one chain of versions that ends at the present one.

Only the present rules are available. So each new name in a step must be in the present rules, or be renamed or dropped
by a later step.
"""

from collections.abc import Sequence

from lorelaw.compiler.frontend.expressions import check
from lorelaw.compiler.frontend.scope import fresh
from lorelaw.compiler.frontend.state import written_slots
from lorelaw.compiler.frontend.symbols import Symbols, at, typed
from lorelaw.contracts import bundle, ir
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code


def lower_migrations(game: Symbols, version: str) -> list[bundle.Migration]:
    """The steps, from the oldest."""
    chain = _chain(game, version)
    lowered = []
    for index, step in enumerate(chain):
        later = {change.old.text for each in chain[index + 1 :] for change in each.changes if change.old}
        changes = []
        for change in step.changes:
            with game.recovering():
                changes.append(_change(game, change, later))
        lowered.append(bundle.Migration(step.source.text, step.target.text, tuple(changes), at(step)))
    return lowered


def _chain(game: Symbols, version: str) -> Sequence[s.Migration]:
    written = game.declared(s.Migration)
    leading_to = {each.target.text: each for each in reversed(written)}
    chain: list[s.Migration] = []
    seen = {version}
    while (step := leading_to.get(chain[-1].source.text if chain else version)) and step.source.text not in seen:
        chain.append(step)
        seen.add(step.source.text)
    linked = {step.span for step in chain}
    for each in written:
        if each.span not in linked and game.loaded.header:
            message = f'This step is not on one chain that ends at the game\'s version, "{version}".'
            help = "Each version is left by one step and reached by one, and the last reaches the present version."
            game.report(Code.MIGRATION_CHAIN, each.span.to(each.target.span), message, help)
    return chain[::-1]


def _change(game: Symbols, change: s.Change, later: set[str]) -> bundle.Change:
    old, new = change.old.text if change.old else "", change.new
    if new is None:
        return bundle.Change("drop", at(change), old)
    slots = {name: written for name, written, _ in written_slots(game)}
    if change.value is None:
        members = [f"{enum}.{member}" for enum, members in game.members.items() for member in members]
        known = {*slots, *game.fields, *members, *later}
        if new.text not in known and new.text.partition(".")[0] not in later:
            help = "The name after `->` is a kind, a `Kind.field`, a state or an `Enum.member` of the new rules."
            raise game.unknown(new, f"This game has no `{new.text}`.", known, help)
        return bundle.Change("rename", at(change), old, new.text)
    written = game.find(slots, new, "field or state", "`fill` names a `Kind.field` or a state of the present rules.")
    slot = typed(game.slots, new.text)
    scope = (
        fresh(game).given(ir.SELF, ir.KindType(slot.owner))
        if slot.owner
        else fresh(game).with_params(written.keys, slot.keys)
    )
    return bundle.Change("fill", at(change), new=slot.name, value=check(change.value, scope, slot.type))
