"""A counterexample to induction: a state that meets everything proved, and one step from it that breaks a claim."""

from collections.abc import Sequence

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import sizes_for
from lorelaw.compiler.prover.counterexamples.decode_model import Model, absences, blank_rows
from lorelaw.compiler.prover.counterexamples.format import world_lines
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.proofs.induction import step_problem
from lorelaw.compiler.prover.proofs.scheduling import scheduling
from lorelaw.compiler.prover.report import Evidence
from lorelaw.compiler.prover.smt.solver import NoModel, solver
from lorelaw.compiler.prover.symbolic.execute import Run
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.compiler.simulation.scenario_text import step_text
from lorelaw.contracts import ir
from lorelaw.runtime.proposals import step_json
from lorelaw.runtime.worlds import dump_world

_EFFORT = 3_000_000


def counterexample_to_induction(
    context: CheckContext, goal: Goal, rule: ir.Rule, facts: Sequence[Goal]
) -> tuple[Evidence, list[str]] | None:
    """Returns a small counterexample to induction, as JSON and as text."""
    game, program = context.game, context.program
    universe = Universe(game, sizes_for(game, [goal], [rule]))
    run = Run(universe, rule, universe.unknown_state())
    assumed = [*facts, *scheduling(game, rule, facts), *([goal] if goal.form == "invariant" else [])]
    with solver(context.processes, finite=True) as z3:
        z3.add(*step_problem(run).terms([goal], frozenset(game.slots), assumed))
        soft_constraints = [*absences(universe, run.before), *blank_rows(universe, run.before, game.slots)]
        if z3.check(_EFFORT) != "sat" or z3.check_preferring(_EFFORT, [], soft_constraints) != "sat":
            return None
        model = Model(universe, z3)
        try:
            state = model.state(program, run.before)
            args, actor = model.arguments(rule.params, run.inputs.args), model.actor(run)
        except NoModel:
            return None
    # A finite universe cuts long ranges short, so the runtime has the last word on what the state meets.
    if not all(program.evaluate(fact.test, state, {}, state) for fact in assumed if fact.form == "invariant"):
        return None
    world = list(world_lines(program, state)) or ["(everything at its default)"]
    told = [f"{step_text(program, rule, args, actor)} breaks it from this state, which is perhaps unreachable:"]
    told += [f"  {line}" for line in world]
    return Evidence((dump_world(program, state),), step_json(rule, args, actor)), told
