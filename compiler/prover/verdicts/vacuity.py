"""Vacuity detection: claims that are true only because their `where` never is."""

from collections.abc import Iterator, Sequence

from lorelaw.compiler.printer import Printer
from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.replay import breaks
from lorelaw.compiler.prover.infer.helpers import confirm
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.report import RuleWarning
from lorelaw.compiler.simulation.traces import guarding
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, free_variables
from lorelaw.runtime.steps import Step


def vacuous_claims(context: CheckContext, facts: Sequence[Goal], steps: Sequence[Step]) -> Iterator[RuleWarning]:
    """`steps` are known to be possible, and settle most of the question without a solver."""
    game = context.game
    written = [claim for claim in guarding(game.rules.claims) if not claim.slot]
    nevers = {goal: (claim, where) for claim in written for goal, where in _nevers(claim)}
    doubtful = [goal for goal in nevers if not breaks(game, context.program, goal, steps)]
    for goal in confirm(context, doubtful, [], facts, thorough=False) if doubtful else ():
        claim, where = nevers[goal]
        message = f"`{claim.id}` says nothing there: `where {Printer(game.rules).text(where)}` can never hold."
        yield RuleWarning(
            "empty_claim", message, claim.at, "Check the condition, and that some event can make it true."
        )


def _nevers(claim: ir.Claim) -> Iterator[tuple[Goal, ir.Expr]]:
    for node in descend(claim.test):
        # With a constant for its body, a claim is about its `where` on purpose.
        if isinstance(node, ir.Quant) and node.where and node.op in ("all", "no") and not isinstance(node.body, ir.Lit):
            test = ir.Quant("no", node.binders, node.where)
            free = set(free_variables(test))
            looks_back = bool(free) or any(isinstance(each, ir.Old) for each in descend(test))
            if free <= {ir.ACTOR} and not (looks_back and claim.form == "turn"):
                on = claim.on if looks_back else ()
                yield Goal(claim.id, "step" if looks_back else "invariant", test, on, sought=True), node.where
