"""Turn claims, by the Houdini algorithm over two-state invariants: conditions on a state and the start of its turn.

Candidates are carried through the phases of a turn, and each phase drops those that its steps do not keep.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.dependencies import conjuncts
from lorelaw.compiler.prover.proofs.goals import STILL, Goal
from lorelaw.compiler.prover.proofs.induction import Poser, not_preserved, step_problem
from lorelaw.compiler.prover.proofs.obligations import Premises
from lorelaw.compiler.prover.proofs.problem import Problem
from lorelaw.compiler.prover.proofs.scheduling import disabled
from lorelaw.compiler.prover.proofs.turn_candidates import turn_candidates
from lorelaw.compiler.prover.proofs.view_equivalence import any_row
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.evaluate import Env, Evaluator
from lorelaw.compiler.prover.symbolic.execute import Inputs, Run, reset
from lorelaw.compiler.prover.symbolic.state import State
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import envelope_of


def unproved_turn_claims(context: CheckContext, claims: Sequence[Goal], facts: Sequence[Goal]) -> list[Goal]:
    """The turn claims that do not follow from `facts`, which are invariants."""
    game = context.game
    left = list(claims)
    at_rest = [Goal("", "turn", disabled(each).test) for each in game.rules.reactions]
    known: list[Goal] = []
    # Each level tries more, and only for the claims that are left: none, their parts, templates, and more effort.
    for level in range(4):
        guesses: dict[ir.Expr, None] = {}
        for goal in left:
            guesses.update(dict.fromkeys(conjuncts(goal.test)) if level else {})
            guesses.update(dict.fromkeys(turn_candidates(game, goal.test)) if level == 2 else {})
        if guesses:
            known += _carry(context, [Goal("", "turn", test) for test in guesses], facts, thorough=level == 3)
        premises = Premises(context, [*facts, *known, *at_rest])
        left = not_preserved(context, premises, STILL, left, level > 1, pose_within_turn)
    return left


def _carry(context: CheckContext, guesses: Sequence[Goal], facts: Sequence[Goal], *, thorough: bool) -> list[Goal]:
    """The guesses that hold at the end of every turn."""
    game = context.game

    def across(rule: ir.Rule, holding: Sequence[Goal], pose: Poser) -> list[Goal]:
        wanted = [goal for goal in guesses if goal not in holding or goal.touched_by(game, rule)]
        if pose is pose_within_turn:
            # A hook can make true what it writes to or requires, and nothing else.
            wanted = [goal for goal in wanted if not game.reads(rule).isdisjoint(game.reads(goal.test))]
        lost = not_preserved(context, Premises(context, [*facts, *holding]), rule, wanted, thorough, pose)
        return [goal for goal in guesses if goal not in lost and (goal in holding or goal in wanted)]

    def repeated(rules: Sequence[ir.Rule], holding: list[Goal]) -> list[Goal]:
        lost: set[Goal] = set()

        def attempt(premises: Premises, rule: ir.Rule) -> None:
            touched = [goal for goal in holding if goal not in lost and goal.touched_by(game, rule)]
            lost.update(not_preserved(context, premises, rule, touched, thorough, pose_within_turn))

        while holding:
            context.map("proving turn claims", partial(attempt, Premises(context, [*facts, *holding])), rules)
            if lost.isdisjoint(holding):
                break
            holding = [goal for goal in holding if goal not in lost]
        return holding

    reactions = game.rules.reactions
    holding = repeated(reactions, across(game.openers[0] if game.openers else STILL, [], pose_opening))
    for hook in game.openers[1:]:
        holding = repeated(reactions, across(hook, holding, pose_within_turn))
    events = [event for event in game.rules.events if not event.meta and event.by != "admin"]
    holding = repeated([*events, *reactions], holding)
    for hook in game.closers:
        holding = repeated(reactions, across(hook, holding, pose_within_turn))
    return holding


def pose_opening(rule: ir.Rule, universe: Universe) -> Problem[Goal]:
    """The first step of a turn, for which the start of the turn is the start of the step."""
    run, envelope = _with_envelope(universe, rule, universe.unknown_state())
    after = Evaluator(universe, run.after, run.old)
    return replace(
        step_problem(run), counterexample=lambda it: t.both(run.happens, after.refutation(it.test, envelope))
    )


def _with_envelope(universe: Universe, rule: ir.Rule, state: State) -> tuple[Run, Env]:
    """A step, and the arguments that all the hooks of its turn share. A goal may mention those by name."""
    envelope = {name: universe.unknown(param.type) for name, param in envelope_of(universe.game.rules).items()}
    return Run(universe, rule, state, Inputs(universe, rule, envelope if isinstance(rule, ir.Hook) else {})), envelope


def pose_within_turn(rule: ir.Rule, universe: Universe) -> Problem[Goal]:
    """A later step, with any earlier state as the start of the turn."""
    now, then = universe.unknown_state(), universe.unknown_state()
    opening = reset(universe, then)
    run, envelope = _with_envelope(universe, rule, now)
    after = Evaluator(universe, run.after, run.recall(opening))

    def assume(fact: Goal) -> Term:
        holds = Evaluator(universe, now, opening).term(fact.test, run.inputs.args if fact.form == "given" else envelope)
        return t.both(holds, Evaluator(universe, then).term(fact.test)) if fact.form == "invariant" else holds

    def background(place: str) -> Term:
        keys = any_row(universe, place)
        slot = universe.game.slots.get(place)
        if slot is None:
            return t.forall(keys, t.implies(then.exists(place, *keys), now.exists(place, *keys)))
        # An entity that has been created since then has its defaults there.
        unborn = t.negate(universe.row_exists(then, slot, keys))
        blank = v.same(then.read(place, keys), universe.literal(slot.default)) if slot.default else t.TRUE
        formed = (universe.well_formed(state, [place]) for state in (now, then))
        return t.both(*formed, t.forall(keys, t.implies(unborn, blank)))

    return Problem(
        universe,
        run.happens,
        lambda goal: after.refutation(goal.test, envelope),
        assume,
        background,
        run.points,
        [rule],
    )
