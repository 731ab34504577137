"""Unrolling of the transition relation for bounded model checking, in the real order of a turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from lorelaw.compiler.prover.dependencies import is_admin
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Sort, Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.evaluate import Env, Evaluator
from lorelaw.compiler.prover.symbolic.execute import Inputs, Run, reset
from lorelaw.compiler.prover.symbolic.state import State, merge
from lorelaw.compiler.prover.symbolic.universe import Universe, ordinal
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import envelope_of, kind_of

_MOST_ORDERED = 8

Case = tuple[Term, Run]
"""A step, and the condition under which it is taken."""


@dataclass
class Move:
    """One proposed event with all that it sets off, or one turn without events."""

    choice: Term
    """The event's position among those allowed. One past the last is a turn without events."""
    opens: Term
    envelope: Env
    proposed: list[Case] = field(default_factory=list)
    steps: list[Case] = field(default_factory=list)
    breaks: dict[Goal, Term] = field(default_factory=dict)
    """That play gets this far and breaks the goal here. For a sought goal: that it has, and the turn is over."""
    first: dict[Goal, Term] = field(default_factory=dict)
    """The same, with no repair by an admin and no other claim broken on the way."""
    unsettled_after: Term = t.FALSE
    """That play gets this far and reactions go on for longer than is unrolled."""
    events: Term = t.ZERO
    """How many events have been proposed by the end of this move."""


class Visit(NamedTuple):
    """A state within the first `moves` moves, and the rule that is taken from it. None is any look for reactions."""

    reached: Term
    state: State
    rule: ir.Rule | None
    moves: int


class Unrolling:
    """A start, and then any of `events` at each move. After each step, up to `firings` reactions are followed."""

    def __init__(
        self, universe: Universe, start: State, goals: Sequence[Goal], events: Sequence[ir.Event], firings: int
    ) -> None:
        self.universe = universe
        self.events = events
        self.start = self._state = self._opening = start
        self.moves: list[Move] = []
        self.visits: list[Visit] = []
        game = self._game = universe.game
        self._goals = goals
        self._guarded = [goal for goal in goals if not goal.sought]
        self._firings = firings
        self._alive = self._clean = self._unrepaired = t.TRUE
        self._open = t.FALSE
        self._watch_turns = any(goal.form == "turn" for goal in goals)
        self._structured = bool(game.openers or game.closers or self._watch_turns)
        self.may_idle = self._structured or bool(game.rules.reactions)
        self._unsettled = True
        self._named: list[Term] = []
        self.reached = {
            goal: t.negate(Evaluator(universe, self.start).term(goal.test)) if goal.form == "invariant" else t.FALSE
            for goal in goals
            if goal.sought
        }
        """That each sought goal has been broken so far."""

    def start_at_rest(self) -> Term:
        """That no reaction is enabled at the start. The caller must assume it: later moves will."""
        self._unsettled = False
        return t.negate(t.any_of(map(self._enabled, self._game.rules.reactions)))

    def without_symmetry(self) -> Term:
        """That entities are first named in order, for the kinds whose ids decide nothing."""
        sorts = (sort for kind, sort in self.universe.kinds.items() if kind not in self._game.ordered_kinds)
        return t.all_of(
            t.in_order([each for each in self._named if each.sort is sort][:_MOST_ORDERED]) for sort in sorts
        )

    def extend(self) -> Move:
        """Adds a move."""
        game, last = self._game, self.moves[-1] if self.moves else None
        may_pass = self._structured or (self._unsettled and bool(game.rules.reactions))
        options = Sort(size=len(self.events) + 1)
        choice = t.unknown(options)
        *chosen, passes = (t.equal(choice, option) for option in options.values)
        outside = t.any_of(test for test, each in zip(chosen, self.events, strict=True) if each.meta or is_admin(each))
        within = t.negate(outside)
        opens = t.both(within, t.negate(self._open))
        self._require(t.implies(self._open, t.both(within, t.negate(passes))), t.TRUE if may_pass else t.negate(passes))
        move = Move(choice, opens, self._envelope(opens, last))
        move.events = t.total([last.events if last else t.ZERO, t.ite(passes, t.ZERO, t.ONE)])
        self.moves.append(move)

        if self._watch_turns:
            self._opening = merge([(opens, reset(self.universe, self._state))], self._opening)
        for hook in game.openers:
            self._hook(hook, opens, settles=hook is not game.bare_reset)
        shared: dict[object, v.Value] = {}
        move.proposed = [(test, self._run(each, shared)) for test, each in zip(chosen, self.events, strict=True)]
        self._take(move.proposed)
        self._named += [each for each in shared.values() if isinstance(each, Term)]
        # Without hooks, reactions also settle in a turn without events.
        self._settle([run.rule for _, run in move.proposed], t.negate(passes) if game.rules.hooks else t.TRUE)
        closes = t.both(within, t.either(passes, t.unknown(t.BOOL))) if self._structured else within
        for hook in game.closers:
            self._hook(hook, closes)
        self._open = t.both(within, t.negate(closes)) if self._structured else t.FALSE
        self._unsettled = False
        ending = Evaluator(self.universe, self._state, self._opening)
        self._note({g: t.both(closes, t.negate(ending.term(g.test))) for g in self._goals if g.form == "turn"})
        for goal, reached in self.reached.items():
            move.breaks[goal] = move.first[goal] = t.both(reached, self._alive, t.negate(self._open))
        return move

    def _envelope(self, opens: Term, last: Move | None) -> Env:
        params = envelope_of(self._game.rules)
        fresh = {name: self.universe.unknown(param.type) for name, param in params.items()}
        return {name: _choose(opens, value, last.envelope[name]) for name, value in fresh.items()} if last else fresh

    def _run(self, event: ir.Event, shared: dict[object, v.Value]) -> Run:
        """Only one event of a move is proposed, so they can share their unknowns, and with them most of their terms."""
        given: dict[str, v.Value] = {}
        for param in event.params:
            shape = type(param.type) if isinstance(param.type, ir.OptionalType | ir.SetType) else None
            keys = ((shape, self.universe.sort(param.type), index) for index in range(len(event.params)))
            key = next(key for key in keys if key not in shared or all(shared[key] is not e for e in given.values()))
            given[param.name] = shared.setdefault(key, self.universe.unknown(param.type))
        inputs = Inputs(self.universe, event, given)
        if inputs.actor:
            inputs.actor = v.term_of(shared.setdefault(ir.ACTOR, inputs.actor))
        return Run(self.universe, event, self._state, inputs)

    def _hook(self, hook: ir.Hook, when: Term, *, settles: bool = True) -> None:
        self._take(
            [(when, Run(self.universe, hook, self._state, Inputs(self.universe, hook, self.moves[-1].envelope)))]
        )
        if settles:
            self._settle([hook], when)

    def _require(self, *tests: Term) -> None:
        self._alive = t.both(self._alive, *tests)

    def _take(self, cases: Sequence[Case]) -> None:
        """At most one of some steps, all from the current state."""
        game, before = self._game, self._state
        self.moves[-1].steps += cases
        self.visits += (Visit(t.both(self._alive, test), before, run.rule, len(self.moves)) for test, run in cases)
        refusals = {
            goal: t.any_of(t.both(test, goal.violated(run)) for test, run in cases if goal.binds(game, run.rule))
            for goal in self._goals
            if goal.form in ("unblockable", "bounds", "idle")
        }
        self._note(refusals, spoils=False)
        self._require(*(t.implies(test, run.happens) for test, run in cases))
        self._unrepaired = t.both(self._unrepaired, *(t.negate(test) for test, run in cases if is_admin(run.rule)))
        self._state = merge([(test, run.after) for test, run in cases], before)
        if self._watch_turns:
            self._opening = merge([(test, run.recall(self._opening)) for test, run in cases], self._opening)
        after = Evaluator(self.universe, self._state, merge([(test, run.old) for test, run in cases], before))
        env = {ir.ACTOR: self._actor(cases)} if game.rules.viewer else {}
        broken = {}
        for goal in (goal for goal in self._goals if goal.form in ("invariant", "step")):
            risky = (case for case in cases if goal.form == "step" or goal.touched_by(game, case[1].rule))
            taken = t.any_of(test for test, run in risky if goal.binds(game, run.rule))
            if taken is not t.FALSE:
                # Whether a goal holds is asked only for the sake of another.
                asked = not goal.sought and len(self._guarded) > 1
                fails = t.negate(after.term(goal.test, env)) if asked else after.refutation(goal.test, env)
                broken[goal] = t.both(taken, fails)
        self._note(broken)

    def _actor(self, cases: Sequence[Case]) -> v.Maybe:
        acting = [(test, run.inputs.actor) for test, run in cases if run.inputs.actor]
        assert self._game.rules.viewer
        nobody = self.universe.kinds[self._game.rules.viewer.kind].values[0]
        return v.Maybe(t.any_of(test for test, _ in acting), acting[0][1] if acting else nobody)

    def _note(self, broken: Mapping[Goal, Term], *, spoils: bool = True) -> None:
        move = self.moves[-1]
        for goal, test in broken.items():
            here = t.both(self._alive, test)
            if goal.sought:
                self.reached[goal] = t.either(self.reached[goal], t.both(here, self._unrepaired))
            else:
                move.breaks[goal] = t.either(move.breaks.get(goal, t.FALSE), here)
                move.first[goal] = t.either(move.first.get(goal, t.FALSE), t.both(here, self._clean, self._unrepaired))
        if spoils and len(self._guarded) > 1:
            self._clean = t.both(self._clean, *(t.negate(test) for goal, test in broken.items() if not goal.sought))

    def _settle(self, causes: Sequence[ir.Rule], when: Term) -> None:
        game = self._game
        written = frozenset().union(*map(game.writes, causes))
        if game.bare_reset:
            written |= game.writes(game.bare_reset)
        awake: list[ir.Reaction] = []
        for firing in range(self._firings + 1):
            awake = [each for each in game.rules.reactions if self._unsettled or written & game.trigger_reads(each)]
            written = written.union(*map(game.writes, awake))
            enabled = [self._enabled(each) for each in awake]
            self.visits.append(Visit(t.both(self._alive, when), self._state, None, len(self.moves)))
            when = t.both(when, t.any_of(enabled))
            if when is t.FALSE or firing == self._firings:
                break
            turns = [t.both(when, test, *map(t.negate, enabled[:index])) for index, test in enumerate(enabled)]
            cases = [(test, Run(self.universe, each, self._state)) for test, each in zip(turns, awake, strict=True)]
            self._require(*(t.implies(test, self._comes_first(run)) for test, run in cases))
            self._take(cases)
        self.moves[-1].unsettled_after = t.either(self.moves[-1].unsettled_after, t.both(self._alive, when))
        self._require(t.negate(when))

    def _bindings(self, reaction: ir.Reaction) -> list[tuple[Term, dict[str, Term]]]:
        """Whether the reaction is enabled for each binding, in the order of their ids."""
        evaluator, params = Evaluator(self.universe, self._state), reaction.params
        found = []
        for values in product(*(self.universe.values(param.type) for param in params)):
            env = {param.name: value for param, value in zip(params, values, strict=True)}
            key = (id(reaction), *values)
            if key not in self._state.memo:
                exist = (self._state.exists(kind, env[each.name]) for each in params if (kind := kind_of(each.type)))
                self._state.memo[key] = t.both(*exist, evaluator.term(reaction.test, env))
            found.append((v.term_of(self._state.memo[key]), env))
        return found

    def _enabled(self, reaction: ir.Reaction) -> Term:
        return t.any_of(enabled for enabled, _ in self._bindings(reaction))

    def _comes_first(self, run: Run) -> Term:
        """That no other binding of a reaction is due before the one that runs."""
        assert isinstance(run.rule, ir.Reaction)
        evaluator, order = Evaluator(self.universe, self._state), run.rule.order

        def rank(env: Env) -> list[Term]:
            return [*([evaluator.term(order, env)] if order else []), *(ordinal(v.term_of(e)) for e in env.values())]

        mine = rank(run.inputs.args)
        return t.all_of(
            t.implies(enabled, t.negate(t.precedes(rank(env), mine))) for enabled, env in self._bindings(run.rule)
        )


def _choose(test: Term, then: v.Value, otherwise: v.Value) -> v.Value:
    if isinstance(then, v.Listed) and isinstance(otherwise, v.Listed):
        pairs = zip(then.items, otherwise.items, strict=True)
        return v.Listed(tuple((t.ite(test, one[0], two[0]), t.ite(test, one[1], two[1])) for one, two in pairs))
    return v.choose(test, v.scalar_of(then), v.scalar_of(otherwise))
