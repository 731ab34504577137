"""Inference of helper invariants by finite instantiation: they are learnt in small universes, then proved for all.

Nothing in this package is trusted. Each helper is confirmed by plain induction, as if the designer had written it.
"""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import is_costly
from lorelaw.compiler.prover.dependencies import Dependencies, conjuncts
from lorelaw.compiler.prover.infer.budget import Budget
from lorelaw.compiler.prover.infer.finite_induction import FiniteInduction
from lorelaw.compiler.prover.infer.learner import INCONCLUSIVE, Learner
from lorelaw.compiler.prover.infer.metered_solver import metered_solver
from lorelaw.compiler.prover.infer.reachable_states import ReachableStates
from lorelaw.compiler.prover.infer.slicing import Slice, slices
from lorelaw.compiler.prover.infer.start_sampling import StartSampler, counts_entities
from lorelaw.compiler.prover.infer.templates import joined
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.proofs.induction import Failures, induct, true_at_start
from lorelaw.compiler.prover.proofs.scheduling import disabled
from lorelaw.compiler.prover.proofs.secrecy import Exposure, secrecy_id
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend

_WORK = 18_000_000
"""The budget of one call of `infer`."""
_LESS_WORK = 4_000_000
_FEW_COUNTEREXAMPLES = 12


def confirm(
    context: CheckContext,
    goals: Sequence[Goal],
    guesses: Sequence[ir.Expr],
    facts: Sequence[Goal],
    *,
    thorough: bool = True,
) -> list[Goal]:
    """The goals and guesses that hold together, or nothing if no goal is among them."""
    kept = _inductive(context, goals, guesses, facts, thorough)
    return kept if any(goal in kept for goal in goals) else []


def lasting_conditions(context: CheckContext, places: frozenset[str], facts: Sequence[Goal]) -> list[Goal]:
    """The parts of `initially` about some places that are invariants."""
    return _inductive(context, [], _initial_conditions(context.game, places, facts), facts, False)


def infer_for_turns(context: CheckContext, goals: Sequence[Goal], facts: Sequence[Goal]) -> list[Goal]:
    """Proved helpers from which turn claims without `old` follow, since no reaction is enabled when a turn ends."""
    game, failed, helpers = context.game, Failures(), list[Goal]()
    at_rest = [disabled(each).test for each in game.rules.reactions]
    tests = [goal.test for goal in goals if at_rest and not any(isinstance(it, ir.Old) for it in descend(goal.test))]
    for test in tests:
        # Most often one reaction restores the claim, and is enabled whenever it is false.
        restorers = zip(game.rules.reactions, at_rest, strict=True)
        guesses = [ir.Logic("implies", (idle, test)) for it, idle in restorers if game.writes(it) & game.reads(test)]
        if kept := _inductive(context, [], guesses, [*facts, *helpers], True):
            helpers += kept
            continue
        # Unlike a declared invariant, it must be shown to hold at the start.
        invariant = Goal("", "invariant", ir.Logic("implies", (joined("and", at_rest), test)), sought=True)
        failed[invariant] = [rule for rule in game.steps if invariant.touched_by(game, rule)]
    started = true_at_start(context, list(failed), thorough=False)
    parts = slices(game, {goal: failed[goal] for goal in started}, {})
    return [*helpers, *_infer_slices(context, parts, [*facts, *helpers], _LESS_WORK)]


def infer(context: CheckContext, failed: Failures, facts: Sequence[Goal]) -> list[Goal]:
    """Some of the failed goals, now proved, and the helpers that this took. A helper has no id."""
    work = _WORK
    if is_costly(context.game):
        # What has no story yet more often has a long one than none, but each claim deserves some work of its own.
        claims = sum(not goal.sought for goal in failed)
        work = min(2 * _WORK, _WORK + claims * _WORK // 10) if claims else _LESS_WORK
    return _infer_slices(context, slices(context.game, failed, {}), facts, work)


def not_inductive(context: CheckContext, failed: Failures, facts: Sequence[Goal]) -> list[Goal]:
    """Failed goals with a small counterexample to induction, on which a patient attempt at a proof would be wasted.

    It looks only where `initially` counts entities. Elsewhere a failing proof soon finds such a counterexample itself.
    """
    found, budget = list[Goal](), Budget(context, _LESS_WORK)
    if not any(counts_entities(context.game, claim.test) for claim in context.game.claims("initially")):
        return found
    for part in slices(context.game, failed, {}):
        with suppress(*INCONCLUSIVE), metered_solver(context, budget) as z3:
            sizes = StartSampler(context, z3, part).universes()[0]
            with metered_solver(context, budget) as other:
                induction, known = FiniteInduction(context, other, sizes, part, facts), -1
                while known < len(found):
                    known, given = len(found), [it for it in failed if it.form == "invariant" and it not in found]
                    found += [it for it in part.goals if it not in found and induction.support(it, given) is None]
    return found


def infer_for_secrecy(context: CheckContext, exposures: Sequence[Exposure], facts: Sequence[Goal]) -> list[Goal]:
    """Proved helpers under which some of the exposures have no counterexample in a small universe."""
    goals = {Goal(secrecy_id(each.rule), "idle"): each for each in exposures}
    parts = slices(context.game, {goal: [each.rule] for goal, each in goals.items()}, goals)
    return [each for each in _infer_slices(context, parts, facts, _LESS_WORK) if each not in goals]


def _infer_slices(context: CheckContext, parts: Sequence[Slice], facts: Sequence[Goal], work: int) -> list[Goal]:
    proved, budget = list[Goal](), Budget(context, work)
    for index, part in enumerate(parts):
        # Half of an equal share is kept back for each later slice, so that a hopeless one cannot starve them.
        budget.limit = work - (len(parts) - index - 1) * work // (2 * len(parts))
        known = [*facts, *(each for each in proved if each.form == "invariant")]
        with suppress(*INCONCLUSIVE), ExitStack() as resources:
            reachable = ReachableStates(context, part, known, budget, resources)
            reachable.begin()
            guesses = _initial_conditions(context.game, part.places, known)
            learner = Learner(context, part, known, guesses, reachable, budget)
            if learner.goals:
                proved += _learn_and_confirm(context, part, known, learner, reachable.starts.universes())
        budget.spent = min(budget.spent, budget.limit)
    return proved


def _learn_and_confirm(
    context: CheckContext, part: Slice, facts: Sequence[Goal], learner: Learner, universes: Sequence[Mapping[str, int]]
) -> list[Goal]:
    """Learns in ever larger universes, since what holds in one may be an accident of its size."""
    proved: list[Goal] = []
    goals: list[Goal] = []
    guesses: list[ir.Expr] = []
    tried = None
    for index, sizes in enumerate(universes):
        seen = learner.counterexamples
        learnt = learner.learn(sizes)
        if not learnt[0]:
            break
        goals, guesses = learnt
        # A proof that fails is costly, so after many counterexamples the next universe is searched first.
        if learner.counterexamples - seen <= _FEW_COUNTEREXAMPLES and tried != learner.counterexamples:
            thorough, tried = index > 0, learner.counterexamples if index else None
            proved = max(proved, _confirmed(context, part, goals, guesses, facts, thorough=thorough), key=_goals_in)
            if set(goals) <= set(proved):
                return proved
    if goals := [goal for goal in goals if goal not in learner.abandoned]:
        proved = max(proved, _confirmed(context, part, goals, guesses, facts, thorough=True), key=_goals_in)
    return proved


def _goals_in(proved: Sequence[Goal]) -> int:
    return sum(bool(each.id) or each.sought for each in proved)


def _confirmed(
    context: CheckContext,
    part: Slice,
    goals: Sequence[Goal],
    guesses: Sequence[ir.Expr],
    facts: Sequence[Goal],
    *,
    thorough: bool,
) -> list[Goal]:
    """Like `confirm`. A goal that stands for an exposure counts as confirmed if all the guesses are."""
    if not part.exposures:
        return confirm(context, goals, guesses, facts, thorough=thorough) if goals else []
    helpers = _inductive(context, [], guesses, facts, thorough)
    return [*goals, *helpers] if len(helpers) == len(guesses) else helpers


def _inductive(
    context: CheckContext, goals: Sequence[Goal], guesses: Sequence[ir.Expr], facts: Sequence[Goal], thorough: bool
) -> list[Goal]:
    helpers = [Goal("", "invariant", test) for test in guesses]
    # A declared invariant holds at the start because no world may start without it. Any other must be shown to.
    unchecked = [*helpers, *(goal for goal in goals if goal.sought and goal.form == "invariant")]
    started = true_at_start(context, unchecked, thorough=thorough)
    candidates = [each for each in (*goals, *helpers) if each in started or each not in unchecked]
    failed = induct(context, candidates, facts, thorough=thorough)
    return [each for each in candidates if each not in failed]


def _initial_conditions(game: Dependencies, places: frozenset[str], facts: Sequence[Goal]) -> list[ir.Expr]:
    """The parts of `initially` that read some places and are not among the facts."""
    known = {fact.test for fact in facts if fact.form == "invariant"}
    parts = (part for claim in game.claims("initially") for part in conjuncts(claim.test))
    return [part for part in parts if game.reads(part) & places and part not in known]
