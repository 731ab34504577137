"""Bounded model checking: the shortest counterexample to each goal in a small world, one move deeper at a time."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import repeat

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import SearchBounds, crowded, is_costly, is_small
from lorelaw.compiler.prover.counterexamples.chosen_dice import ChosenDice
from lorelaw.compiler.prover.counterexamples.decode_model import Model, absences, blank_rows
from lorelaw.compiler.prover.counterexamples.known_start import symbolic_state, universe_around
from lorelaw.compiler.prover.counterexamples.replay import ReplayedTrace
from lorelaw.compiler.prover.counterexamples.seed_search import with_seed
from lorelaw.compiler.prover.counterexamples.unrolling import Move, Unrolling
from lorelaw.compiler.prover.proofs.goals import SETTLES, Goal, start_conditions
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.solver import NoModel, Solver, solver
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic.evaluate import Evaluator
from lorelaw.compiler.prover.symbolic.state import State
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.compiler.simulation.traces import Trace
from lorelaw.contracts import ir
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Proposal, Turn, nature_of

DEEP = 8
"""The number of moves within which a small game is searched in full."""
_WITH_PRODUCTS = {"smt.arith.nl.nra": "true"}
"""A story may need numbers that solve an equation, such as a sum of cubes."""
_EFFORT = 24_000_000
"""For a whole search, in a small game's usual world."""
_MINIMISING = 1_000_000
_LARGEST = 6_000_000
"""Characters of SMT-LIB past which a search goes no deeper."""
_LARGEST_COSTLY = 130_000
"""The same in a small game whose steps are costly, where z3 counts its work too slowly to stop in time."""
_CHEAP_SIZE = 40_000
"""Characters past which a story that has been found is not worth more moves."""
_MOST_FIRINGS = 12
_EXTRA_MOVES = 2
"""How many moves deeper to look for a story that breaks no other claim first."""


def may_start(universe: Universe, state: State) -> Term:
    evaluator = Evaluator(universe, state)
    return t.both(universe.well_formed(state), *(evaluator.term(each.test) for each in start_conditions(universe.game)))


class _Search:
    def __init__(
        self, context: CheckContext, z3: Solver, goals: Sequence[Goal], scope: SearchBounds, effort: int
    ) -> None:
        self.found: dict[Goal, ReplayedTrace] = {}
        self._context = context
        self._z3 = z3
        self._goals = list(dict.fromkeys([*goals, *scope.watched]))
        self._left = list(goals)
        self._deadlines: dict[Goal, int] = {}
        self._events = scope.events
        self._world = scope.start
        self._universe = (
            universe_around(context.game, scope.start) if scope.start else Universe(context.game, scope.sizes)
        )
        self._all_events = is_small(context.game)
        self._largest = _LARGEST_COSTLY if self._all_events and is_costly(context.game) else _LARGEST
        self._exact = self._all_events
        self._effort = effort
        self._gave_up = False
        self._begin(min(2, len(context.game.rules.reactions)))

    def _drop(self, goals: Sequence[Goal]) -> None:
        self._left = [goal for goal in self._left if goal not in goals]

    def run(self, moves: int, *, until_first: bool) -> None:
        depth = 0
        while (
            self._left and not self._gave_up and depth <= max([moves, *map(self._deadlines.get, self._left, repeat(0))])
        ):
            if self._search_at(depth):
                self._drop([goal for goal, deadline in self._deadlines.items() if deadline <= depth])
                depth += 1
            if until_first and self.found:
                return

    def _begin(self, firings: int) -> None:
        self._firings = firings
        self._z3.clear()
        universe, goals = self._universe, [goal for goal in self._goals if goal is not SETTLES]
        start = symbolic_state(universe, self._world) if self._world else universe.unknown_state()
        self._play = Unrolling(universe, start, goals, self._events, firings)
        self._z3.add(t.TRUE if self._world else may_start(universe, start))
        self._at_start = dict(self._play.reached)
        if not (self._all_events or self._world):
            self._z3.add(self._play.start_at_rest())

    def _move(self, depth: int) -> Move:
        while len(self._play.moves) < depth:
            self._play.extend()
            self._z3.add(t.TRUE if self._world else self._play.without_symmetry())
        return self._play.moves[depth - 1]

    def _search_at(self, depth: int) -> bool:
        """Finds the stories of one length. False if it had to begin again, to follow more reactions."""
        if not depth:
            self._collect(depth, self._at_start, clean=True)
            return True
        move = self._move(depth)
        self._collect(depth, move.first, clean=True)
        if self._left and not self._follows_all_reactions(depth):
            return False
        fresh = [goal for goal in self._left if goal not in self.found and not goal.sought]
        self._collect(depth, {g: move.breaks[g] for g in fresh if move.breaks.get(g) is not move.first.get(g)}, False)
        return True

    def _collect(self, depth: int, breaks: Mapping[Goal, Term], clean: bool) -> None:
        wanted = {goal: breaks[goal] for goal in self._left if breaks.get(goal, t.FALSE) is not t.FALSE}
        while wanted and self._satisfiable(t.any_of(wanted.values())):
            model = Model(self._universe, self._z3)
            try:
                model.fetch(wanted.values())
                goal = next(goal for goal, term in wanted.items() if model.holds(term))
                replayed = self._shortest_trace(goal, depth, wanted.pop(goal))
            except NoModel:
                self._gave_up = True
                return
            if replayed:
                self.found[goal] = replayed
            if clean or not replayed:
                self._drop([goal])
            else:
                self._deadlines[goal] = depth + _EXTRA_MOVES

    def _follows_all_reactions(self, depth: int) -> bool:
        unsettled_after = self._move(depth).unsettled_after
        if not (self._exact or SETTLES in self._left) or not self._satisfiable(unsettled_after):
            return True
        if SETTLES in self._left and (replayed := self._shortest_trace(SETTLES, depth, unsettled_after)):
            self.found[SETTLES] = replayed
            self._drop([SETTLES])
        if self._firings < _MOST_FIRINGS and self._all_events and self._left:
            self._begin(min(_MOST_FIRINGS, 2 * self._firings + 1))
            return False
        self._exact = False
        return True

    def _shortest_trace(self, goal: Goal, depth: int, breaks: Term) -> ReplayedTrace | None:
        """A move may be a turn without events, so another story of as many moves can be shorter."""
        best = self._trace(goal, depth, breaks)
        if not best or not depth or not self._play.may_idle:
            return best and best._replace(shortest=self._exact)
        if goal.form == "idle":  # Any story will do to show that a rule happens.
            return best._replace(shortest=best.events <= (goal.on[0] in self._context.program.events))
        return self._with_fewer_events(goal, depth, breaks, best._replace(shortest=self._exact))

    def _with_fewer_events(self, goal: Goal, depth: int, breaks: Term, best: ReplayedTrace) -> ReplayedTrace:
        """The best story of some moves. It stays `shortest` only if z3 rules out a better one."""
        move = self._move(depth)
        while best.events:
            fewer = t.less(move.events, t.integer(best.events))
            if (answer := self._z3.check(_MINIMISING, [t.both(breaks, fewer)])) == "unsat":
                # One might still hide behind more reactions than are followed.
                hidden = t.both(move.unsettled_after, fewer)
                sure = best.shortest and (hidden is t.FALSE or self._z3.check(_MINIMISING, [hidden]) == "unsat")
                return best._replace(shortest=sure)
            found = self._trace(goal, depth, t.both(breaks, fewer)) if answer == "sat" else None
            if not found or found.events >= best.events:
                return best._replace(shortest=False)
            best = found._replace(shortest=best.shortest)
        return best

    def trade_events_for_moves(self) -> None:
        """Tries stories of more moves and fewer events, for as long as that is cheap."""
        if not (self._all_events and self._context.game.rules.hooks):
            return
        limit = self._z3.spent() + _MINIMISING
        for goal in self.found:
            best = self.found[goal]
            for depth in range(best.moves + 1, DEEP + 1):
                cheap = not self._gave_up and self._z3.size <= _CHEAP_SIZE and self._z3.spent() <= limit
                if cheap and _could_be_shorter(goal, best) and (breaks := self._move(depth).first.get(goal)):
                    with suppress(NoModel):  # the story that there is stands
                        best = self._with_fewer_events(goal, depth, breaks, best)
                    if best.events < self.found[goal].events:
                        self.found[goal] = best

    def _satisfiable(self, term: Term) -> bool:
        if term is t.FALSE or self._gave_up:
            return False
        self._gave_up |= self._z3.size_with(term) > self._largest
        if self._gave_up:
            return False
        answer = self._z3.check(max(_MINIMISING, self._effort - self._z3.spent()), [term])
        self._gave_up |= answer == "unknown"
        return answer == "sat"

    def _trace(self, goal: Goal, depth: int, breaks: Term) -> ReplayedTrace | None:
        """The story in the current model, made plainer if anyone is going to read it, and played."""
        universe, start = self._universe, self._play.start
        if goal.form != "idle" and not self._world:
            places = self._context.game.slots if self._all_events else ()
            soft_constraints = [*absences(universe, start), *blank_rows(universe, start, places)]
            if self._z3.check_preferring(_MINIMISING, [breaks], soft_constraints) != "sat" and not self._satisfiable(
                breaks
            ):
                return None
        program = self._context.program
        trace, dice = read_trace(program, Model(universe, self._z3), self._play, depth)
        return with_seed(program, goal, trace._replace(start=self._world or trace.start), dice)


def read_trace(program: Program, model: Model, play: Unrolling, depth: int) -> tuple[Trace, ChosenDice]:
    """The first `depth` moves in a model, and the chance that they take."""
    moves = play.moves[:depth]
    model.fetch(term for move in moves for term in (move.choice, move.opens))
    turns: list[Turn] = []
    for move in moves:
        proposals = tuple(
            Proposal(run.rule, model.arguments(run.rule.params, run.inputs.args), model.actor(run))
            for _, run in move.proposed[model.number(move.choice) :][:1]
            if isinstance(run.rule, ir.Event)
        )
        if proposals and nature_of(proposals[0].event) != "story":
            turns.append(Turn(proposals, {}))
        elif model.holds(move.opens) or not turns:
            turns.append(Turn(proposals, model.arguments(program.envelope.values(), move.envelope)))
        else:
            turns[-1] = turns[-1]._replace(proposals=turns[-1].proposals + proposals)
    chancy = [(test, run) for move in moves for test, run in move.steps if run.draws or run.inputs.spawns]
    dice = model.dice(run for test, run in chancy if model.holds(test))
    return Trace(model.state(program, play.start), 0, tuple(turns)), dice


def search(
    context: CheckContext, goals: Sequence[Goal], scope: SearchBounds, moves: int, until_first: bool = False
) -> dict[Goal, ReplayedTrace]:
    """A story for each of `goals` that is found within some moves, or `until_first` no deeper than the first."""
    effort = _EFFORT // 4 if is_costly(context.game) or scope.extra else _EFFORT
    effort = effort if moves > 1 else _EFFORT // 16
    with solver(context.processes, _WITH_PRODUCTS, finite=True) as z3:
        searching = _Search(context, z3, goals, scope, effort)
        searching.run(moves, until_first=until_first)
        if until_first or scope.start:
            return searching.found
        searching.trade_events_for_moves()
        return searching.found | _with_more_entities(context, z3, searching.found, scope)


def _with_more_entities(
    context: CheckContext, z3: Solver, found: Mapping[Goal, ReplayedTrace], scope: SearchBounds
) -> dict[Goal, ReplayedTrace]:
    """The stories that take fewer events where there is more to count."""
    idles = bool(context.game.rules.hooks)
    goals = [goal for goal, each in found.items() if _could_be_shorter(goal, each) and (idles or each.events > 1)]
    if not goals or not (larger := crowded(context.game, goals, scope)):
        return {}
    searching = _Search(context, z3, goals, larger, _MINIMISING)
    searching.run(max(found[goal].moves for goal in goals) - (not idles), until_first=False)
    return {
        goal: each
        for goal, each in searching.found.items()
        if each.events < found[goal].events and not each.earlier and not each.repaired
    }


def _could_be_shorter(goal: Goal, replayed: ReplayedTrace) -> bool:
    """Whether a story with fewer events is worth a second search."""
    return goal.form != "idle" and goal is not SETTLES and replayed.events > 0
