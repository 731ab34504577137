from contextlib import ExitStack, contextmanager

from lorelaw.compiler.prover.context import open_context
from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.infer.reachable_states import ReachableStates
from lorelaw.compiler.prover.infer.slicing import slices
from lorelaw.compiler.prover.proofs.goals import safety_goals
from tests.compiler.prover.support import game


@contextmanager
def sampling(rules):
    """The context, the slice, the sampled states and the budget for the first claim of a small game."""
    with open_context(Dependencies(game(rules).rules)) as context, ExitStack() as resources:
        (part,) = slices(context.game, {safety_goals(context.game)[0]: context.game.steps}, {})
        budget = Budget(context, 10**9)
        reachable = ReachableStates(context, part, [], budget, resources)
        reachable.begin()
        yield context, part, reachable, budget


def conditions(context):
    """The tests of the `possible` claims, by id."""
    return {claim.id: claim.test for claim in context.game.claims("possible")}
