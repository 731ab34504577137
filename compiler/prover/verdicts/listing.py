"""The id and the place of every claim of a game, in the order in which a report lists them."""

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proofs.goals import SETTLES, safety_goals, sought_goals
from lorelaw.compiler.prover.proofs.migration_fills import fill_steps
from lorelaw.compiler.prover.proofs.secrecy import secrecy_id
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.ir_walk import written_name


def claim_places(game: Dependencies) -> dict[str, ir.Span]:
    """Where each claim about play is written, or the rule that it is about."""
    rules = game.rules
    places = {SETTLES.id: rules.reactions[0].at if rules.reactions else rules.at}
    for rule in reversed(game.steps):
        places.update((f"{group}:{written_name(rule)}", rule.at) for group in ("bounds", "unblockable", "fires"))
    return places | {claim.id: claim.at for claim in rules.claims if claim.form != "initially"}


def listed_claims(game: Dependencies, bundle: Bundle) -> dict[str, ir.Span]:
    places = claim_places(game)
    listed = dict.fromkeys(["start", *(f"world:{name}" for name in bundle.worlds)], game.rules.at)
    safety = [*(goal.id for goal in safety_goals(game)), *(claim.id for claim in game.claims("turn")), SETTLES.id]
    listed.update((name, places[name]) for name in safety)
    for rule in (*game.steps, *fill_steps(game, bundle.migrations)):
        listed.setdefault(secrecy_id(rule), rule.at)
    return listed | {goal.id: places[goal.id] for goal in sought_goals(game)}
