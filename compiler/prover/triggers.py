"""The triggering graph: which rules may enable which reactions."""

from lorelaw.compiler.prover.context import open_context
from lorelaw.compiler.prover.dependencies import Dependencies, is_admin
from lorelaw.compiler.prover.proof_cache import ProofCache
from lorelaw.compiler.prover.proofs.goals import invariants
from lorelaw.compiler.prover.proofs.obligations import Premises
from lorelaw.compiler.prover.proofs.termination import enables
from lorelaw.compiler.prover.report import Report
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import written_name


def triggers(rules: ir.Rules, report: Report) -> list[tuple[str, str]]:
    """Each rule and reaction, unless the invariants that `report` proves show that the one never enables the other."""
    game = Dependencies(rules)
    proved = {finding.id for finding in report.findings if finding.verdict == "proved"}
    facts = invariants(claim for claim in game.claims("invariant") if claim.id in proved)
    pairs = [(rule, reaction) for reaction in rules.reactions for rule in game.steps if not is_admin(rule)]
    with open_context(game, ProofCache(rules.name)) as context:
        premises = Premises(context, facts)
        answers = context.map("following reactions", lambda pair: enables(context, premises, *pair), pairs)
    found = ((written_name(rule), reaction.name) for (rule, reaction), may in zip(pairs, answers, strict=True) if may)
    return list(dict.fromkeys(found))
