"""Model finding for starting worlds, for games that bring none or too few."""

from collections.abc import Mapping

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bmc import may_start
from lorelaw.compiler.prover.counterexamples.decode_model import Model, absences, blank_rows
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.solver import NoModel, solver
from lorelaw.compiler.prover.symbolic.evaluate import Evaluator
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.runtime.state import State

_EFFORT = 5_000_000


def invent_start(context: CheckContext, sizes: Mapping[str, int], *, full: bool) -> State | None:
    """A plain world with as many entities as `sizes` allows if `full`, and else with as few as the rules do."""
    game = context.game
    universe = Universe(game, sizes)
    state = universe.unknown_state()
    soft_constraints = absences(universe, state)
    if full:
        soft_constraints = [t.negate(soft) for soft in reversed(soft_constraints)]
        if viewer := game.rules.viewer:
            # The first viewer plays and the last does not, so that there is someone for every event.
            first, *others = universe.kinds[viewer.kind].values
            plays = [Evaluator(universe, state).term(viewer.plays, {ir.SELF: each}) for each in (first, *others[-1:])]
            soft_constraints += [plays[0], *map(t.negate, plays[1:])]
    with solver(context.processes, finite=True) as z3:
        z3.add(may_start(universe, state))
        if z3.check_preferring(_EFFORT, [], [*soft_constraints, *blank_rows(universe, state, game.slots)]) != "sat":
            return None
        try:
            return Model(universe, z3).state(context.program, state)
        except NoModel:
            return None
