"""Worlds that may start, for games that bring none or too few."""

from collections.abc import Mapping

from lorelaw.compiler.prover.context import Desk
from lorelaw.compiler.prover.counterexamples.bmc import may_start
from lorelaw.compiler.prover.counterexamples.decode_model import Model, absences, blank_rows
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.solver import NoModel, solver
from lorelaw.compiler.prover.symbolic.evaluate import Evaluator
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.runtime.state import State

_EFFORT = 5_000_000


def invent_start(desk: Desk, sizes: Mapping[str, int], *, full: bool) -> State | None:
    """A plain world with as many entities as `sizes` allows if `full`, and else with as few as the rules do."""
    game = desk.game
    universe = Universe(game, sizes)
    state = universe.unknown_state()
    wishes = absences(universe, state)
    if full:
        wishes = [t.negate(wish) for wish in reversed(wishes)]
        if viewer := game.rules.viewer:
            # The first viewer plays and the last does not, so that there is someone for every event.
            first, *others = universe.kinds[viewer.kind].values
            plays = [Evaluator(universe, state).term(viewer.plays, {ir.SELF: each}) for each in (first, *others[-1:])]
            wishes += [plays[0], *map(t.negate, plays[1:])]
    with solver(desk.processes, finite=True) as z3:
        z3.add(may_start(universe, state))
        if z3.check_preferring(_EFFORT, [], [*wishes, *blank_rows(universe, state, game.slots)]) != "sat":
            return None
        try:
            return Model(universe, z3).state(desk.program, state)
        except NoModel:
            return None
