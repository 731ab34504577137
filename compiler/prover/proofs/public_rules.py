"""A syntactic test for noninterference: a rule with no secret to leak needs no self-composition."""

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proofs.secrecy import places_at_stake
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend


def is_public(game: Dependencies, rule: ir.Rule) -> bool:
    """Whether everyone sees all that a rule reads, writes or shows, and it has no secret input.

    Its two runs are then the same run. A rule that creates an entity is left to the full proof.
    """
    written = game.writes(rule)
    shown = [place for place in (*game.kinds, *game.slots) if not written.isdisjoint(game.look_reads(place))]
    return (
        written.isdisjoint(game.kinds)
        and all(map(game.is_open, places_at_stake(game, rule, shown)))
        and not any(map(_is_secret, descend(rule)))
    )


def _is_secret(node: ir.Node) -> bool:
    if isinstance(node, ir.Pick | ir.Shuffle):
        return not node.open
    return isinstance(node, ir.Roll | ir.Dice | ir.Param) and node.secret
