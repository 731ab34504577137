"""What a player's safe word, a `meta unblockable` event, still demands of its sender and its arguments.

Play must not be able to block a safe word. So its sender need not meet the parts of `plays` that a rule can change, and
it may name an entity that a rule can put out of sight. The runtime and the prover both take those conditions from here.
"""

from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.effects import Effects, write_set
from lorelaw.contracts.ir_walk import conjoined, descend, every_rule


class SafeWordConditions(NamedTuple):
    """`sender` is the condition on the actor, `SELF`. An argument of a kind in `losable` need only exist."""

    sender: ir.Expr
    losable: frozenset[str]


def safe_word_conditions(rules: ir.Rules, effects: Effects) -> SafeWordConditions:
    changeable = write_set(statement for rule in every_rule(rules) for statement in rule.body)
    changeable.update(slot.name for slot in rules.slots if slot.turn)
    kept: list[ir.Expr] = []
    dropped = False
    for part in conjoined(rules.viewer.plays) if rules.viewer else ():
        # A part that unwraps an optional may rely on an earlier test for `none`.
        relies = dropped and any(isinstance(node, ir.Unwrap) for node in descend(part))
        if changeable.isdisjoint(effects.reads(part)) and not relies:
            kept.append(part)
        else:
            dropped = True
    losable = frozenset(kind.name for kind in rules.kinds if changeable & effects.audience_reads(kind.name))
    return SafeWordConditions(ir.Logic("and", (ir.TRUE, *kept)) if kept else ir.TRUE, losable)
