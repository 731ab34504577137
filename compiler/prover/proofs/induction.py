"""Induction over steps: a set of invariants is inductive if every step from a state that meets them all keeps each."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import dropwhile

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import fits_one_query
from lorelaw.compiler.prover.dependencies import Dependencies, is_players, loops_in_order
from lorelaw.compiler.prover.proofs.finiteness import minimal_elements
from lorelaw.compiler.prover.proofs.goals import PLAYER_STILL, SAFE_WORD_STILL, STILL, Goal, start_conditions
from lorelaw.compiler.prover.proofs.obligation_log import Subject
from lorelaw.compiler.prover.proofs.obligations import Premises, Question, fingerprint
from lorelaw.compiler.prover.proofs.problem import Problem
from lorelaw.compiler.prover.proofs.scheduling import scheduling
from lorelaw.compiler.prover.proofs.small_populations import room_for
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.symbolic.evaluate import Evaluator
from lorelaw.compiler.prover.symbolic.execute import Run
from lorelaw.compiler.prover.symbolic.universe import Room, Universe
from lorelaw.contracts import ir

Failures = dict[Goal, list[ir.Rule]]
"""The goals that were not shown, each with the rules that may break it."""

Poser = Callable[[ir.Rule, Universe], Problem[Goal]]


def pose_step(rule: ir.Rule, universe: Universe) -> Problem[Goal]:
    """A state, and a step from it that breaks a goal."""
    return step_problem(Run(universe, rule, universe.unknown_state()))


def step_problem(run: Run) -> Problem[Goal]:
    universe, before = run.universe, Evaluator(run.universe, run.before)
    return Problem(
        universe,
        t.TRUE,
        lambda goal: goal.violated(run),
        lambda fact: before.term(fact.test, run.inputs.args if fact.form == "given" else {}),
        lambda place: universe.well_formed(run.before, [place]),
        run.points,
        [run.rule],
    )


def not_preserved(
    context: CheckContext,
    premises: Premises,
    rule: ir.Rule,
    goals: Sequence[Goal],
    thorough: bool,
    pose: Poser = pose_step,
) -> list[Goal]:
    """Those of `goals` that one rule is not shown to keep."""
    game = context.game
    about = (pose.__name__, game.digest(rule), game.resets(rule))
    has_loops = loops_in_order(rule)
    questions = {
        goal: Question(
            fingerprint(*about, goal.form, game.digest(goal.test)),
            game.reads(rule) | game.reads(goal.test),
            Subject(goal.id, rule.name),
            has_loops,
        )
        for goal in goals
    }
    # Most goals need no scheduling, and their proofs then outlast an edit to another reaction.
    failed = premises.unproved(questions, partial(pose, rule), thorough=False)
    given = scheduling(game, rule, premises.known) if any(thorough or goal.id for goal in failed) else []
    given += minimal_elements(game) if failed and thorough else []
    if not (failed and (given or thorough)):
        return failed
    premises = Premises(context, [*premises.known, *given]) if given else premises
    room = room_for(game, rule, premises.known) if thorough else ()
    written_out = [rule, *(goal.test for goal in (*failed, *premises.known))]
    if room and fits_one_query(game, dict.fromkeys(game.kinds, 1) | dict(room), written_out):
        among_few = {goal: _among_few(questions[goal], room) for goal in failed}
        failed = premises.unproved(among_few, partial(pose, rule), thorough=True)
    return premises.unproved({goal: questions[goal] for goal in failed}, partial(pose, rule), thorough=thorough)


def _among_few(question: Question, room: Room) -> Question:
    detail = ", ".join(f"at most {most} of {kind}" for kind, most in room)
    subject = question.subject._replace(detail=detail)
    return question._replace(key=fingerprint(question.key, detail), subject=subject, room=room)


def failures(context: CheckContext, goals: Sequence[Goal], facts: Sequence[Goal], *, thorough: bool = True) -> Failures:
    """Tries each goal across each rule, from a state that meets `facts`."""
    game, premises = context.game, Premises(context, facts)
    # A step claim needs no proof for a rule that leaves it alone, provided that doing nothing keeps it.
    steps = [goal for goal in goals if goal.form == "step"]
    stills = dict.fromkeys(_idle_counterpart(game, rule) for rule in game.steps)
    not_kept = {still: set(not_preserved(context, premises, still, steps, False)) for still in stills}

    def attempt(rule: ir.Rule) -> list[Goal]:
        lost_when_idle = not_kept[_idle_counterpart(game, rule)]

        def at_risk(goal: Goal) -> bool:
            idle_is_safe = goal.form == "invariant" or (goal.form == "step" and goal not in lost_when_idle)
            return goal.binds(game, rule) and (not idle_is_safe or goal.touched_by(game, rule))

        return not_preserved(context, premises, rule, list(filter(at_risk, goals)), False)

    def still_failing(goal: Goal) -> list[ir.Rule]:
        """One rule that resists a thorough attempt loses the goal, so those after it get none."""
        return list(dropwhile(lambda rule: not not_preserved(context, premises, rule, [goal], True), found[goal]))

    found: Failures = {}
    for rule, failed in zip(
        game.steps, context.map("proving claims", attempt, game.steps if goals else ()), strict=False
    ):
        for goal in failed:
            found.setdefault(goal, []).append(rule)
    if not thorough:
        return found
    left = zip(found, context.map("proving claims", still_failing, found), strict=True)
    return {goal: rules for goal, rules in left if rules}


def _idle_counterpart(game: Dependencies, rule: ir.Rule) -> ir.Event:
    """The step that does nothing, with the same choice of actor as `rule`."""
    return SAFE_WORD_STILL if game.is_safe_word(rule) else PLAYER_STILL if is_players(rule) else STILL


def induct(context: CheckContext, goals: Sequence[Goal], facts: Sequence[Goal], *, thorough: bool = True) -> Failures:
    """Shows as many goals as can stand together on `facts`. The invariants among them must hold at the start.

    Each round assumes the invariants that are left, so one that leans on a failed one fails in the next round.
    """
    failed: Failures = {}
    while True:
        standing = [goal for goal in goals if goal not in failed]
        assumed = [goal for goal in standing if goal.form == "invariant"]
        found = failures(context, standing, [*facts, *assumed], thorough=thorough)
        failed.update(found)
        if not any(goal.form == "invariant" for goal in found):
            return failed


def implied(
    context: CheckContext, goals: Sequence[Goal], facts: Sequence[Goal], *, thorough: bool = True
) -> list[Goal]:
    """Those of `goals` that are true of every state that meets `facts`."""
    failed = not_preserved(context, Premises(context, facts), STILL, goals, thorough)
    return [goal for goal in goals if goal not in failed]


def true_at_start(context: CheckContext, goals: Sequence[Goal], *, thorough: bool = True) -> list[Goal]:
    return implied(context, goals, start_conditions(context.game), thorough=thorough)
