"""The two runs of a self-composition, which may differ in the rolls and arguments that are secret from the observer."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.chance import Draw
from lorelaw.compiler.prover.symbolic.evaluate import Evaluator
from lorelaw.compiler.prover.symbolic.execute import Inputs
from lorelaw.compiler.prover.symbolic.state import Keys, State
from lorelaw.compiler.prover.symbolic.taint import TaintedRun
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import kind_of


class VaryingInput(NamedTuple):
    """An input that each run has its own value for. A roll has one for each `binding` of the loops around it."""

    declared: ir.Param | ir.Chance
    key: str
    binding: Keys
    equal: Term
    """That it is the same in both runs, at that binding."""


class RunPair(NamedTuple):
    """Two runs of one rule. An input that is not `varying` is the same term in both."""

    runs: tuple[TaintedRun, TaintedRun]
    varying: Sequence[VaryingInput] = ()

    def agree_where_known(self, viewer: Term | None) -> Term:
        """That the runs have the same value for each input that is no secret from a viewer, or from the spectator."""
        return t.all_of(
            t.forall(each.binding, t.either(self._is_secret(each, viewer), each.equal)) for each in self.varying
        )

    def hidden_stores(self, varying: VaryingInput, viewer: Term | None) -> Iterator[tuple[str, Term]]:
        """Each slot in which either run may hide an input from a viewer, with the condition that it does."""
        for run in self.runs:
            yield from run.lasting_stores(varying.key, varying.binding, viewer, seen=False)

    def _is_hidden(self, varying: VaryingInput, viewer: Term | None) -> Term:
        """That a run hides an input, and that neither stores it only where the viewer sees, as a letter to them is."""

        def stored(run: TaintedRun, seen: bool) -> Term:
            stores = run.lasting_stores(varying.key, varying.binding, viewer, seen=seen)
            return t.any_of(when for _, when in stores)

        hidden = [stored(run, False) for run in self.runs]
        shown = (t.both(stored(run, True), t.negate(hides)) for run, hides in zip(self.runs, hidden, strict=True))
        return t.both(t.any_of(hidden), t.negate(t.any_of(shown)))

    def _is_secret(self, varying: VaryingInput, viewer: Term | None) -> Term:
        declared, actor = varying.declared, self.runs[0].inputs.actor
        secret = t.TRUE if is_marked(declared) else self._is_hidden(varying, viewer)
        chosen_by_viewer = t.equal(viewer, actor) if viewer and actor and isinstance(declared, ir.Param) else t.FALSE
        return t.both(secret, t.negate(chosen_by_viewer))


def is_marked(declared: ir.Param | ir.Chance) -> bool:
    """Whether an input is secret wherever it is stored. An `openly` pick or shuffle is, and is then declassified."""
    return isinstance(declared, ir.Pick | ir.Shuffle) or declared.secret


def runs_with_secret_inputs(
    universe: Universe, rule: ir.Rule, states: tuple[State, State], decider: str, *, refused: bool
) -> RunPair:
    """A run from each state, with its own value for each input that may be secret from someone.

    Runs that may be `refused` have the same arguments, since the player who hears the refusal chose them.
    """
    inputs = Inputs(universe, rule)
    inputs.loops_finish = not refused
    first = TaintedRun(universe, rule, states[0], inputs, decider)
    # The first run starts from any state with any inputs, so it has every store that the second could have.
    params = [] if refused else [each for each in rule.params if each.secret or first.may_hide(each.name)]
    keys = {it.key for it in first.draws if is_marked(it.statement) or first.may_hide(it.key) or not it.is_fixed}
    others = inputs.varying(universe, params, keys)
    second = TaintedRun(universe, rule, states[1], others, decider)
    varying = [
        VaryingInput(each, each.name, (), _same(universe, each.type, inputs.args[each.name], others.args[each.name]))
        for each in params
    ]
    varying += (_varying_draw(*pair) for pair in zip(first.draws, second.draws, strict=True) if pair[0].key in keys)
    return RunPair((first, second), varying)


def _varying_draw(one: Draw, other: Draw) -> VaryingInput:
    """Two runs can share a roll only where they roll the same dice for the same binding."""
    names = other.path.renaming(one.path)
    (own, counts, mine), (alike, _, theirs) = one.results(), other.results()
    same = t.forall(own, t.implies(counts, v.same(mine, v.replace(theirs, names | dict(zip(alike, own, strict=True))))))
    same_dice = (t.equal(a, t.substitute(b, names)) for a, b in zip(one.terms, other.terms, strict=True))
    equal = t.implies(t.both(one.path.in_pass_of(other.path), *same_dice), same)
    binding = tuple(t.variable(each.sort, each.cases) for each in one.path.variables)
    return VaryingInput(
        one.statement, one.key, binding, t.substitute(equal, dict(zip(one.path.variables, binding, strict=True)))
    )


def runs_with_unknown_ids(universe: Universe, rule: ir.Rule, state: State) -> RunPair:
    """A safe word, and the same one as it runs if the entities that its sender does not see do not exist.

    Such an id is left out of a set, and an optional one becomes `none`. If it is required, the event does not run.
    """
    inputs = Inputs(universe, rule)
    first = TaintedRun(universe, rule, state, inputs)
    others = inputs.varying(universe, (), [each.key for each in first.draws if not each.is_fixed])
    evaluator = Evaluator(universe, state)
    for param in (param for param in rule.params if universe.game.may_be_unseen(rule, param)):
        seen = partial(evaluator.sees_entity, inputs.actor, str(kind_of(param.type)))
        value = inputs.args[param.name]
        if isinstance(value, Term):
            others.skipped = t.either(others.skipped, t.negate(seen(value)))
        else:
            others.args[param.name] = _only(value, seen)
    return RunPair((first, TaintedRun(universe, rule, state, others)))


def _only(value: v.Value, kept: Callable[[Term], Term]) -> v.Value:
    match value:
        case v.Maybe(present, item):
            return v.Maybe(t.both(present, kept(item)), item)
        case v.Listed(items):
            return v.Listed(tuple((t.both(listed, kept(item)), item) for listed, item in items))
        case _:
            assert isinstance(value, v.Described), "an argument is no pool or range"
            return v.Described(lambda item: t.both(value.contains(item), kept(item)), value.sort)


def _same(universe: Universe, type_: ir.Type, one: v.Value, other: v.Value) -> Term:
    if not isinstance(type_, ir.SetType):
        return v.same(v.scalar_of(one), v.scalar_of(other))
    if isinstance(one, v.Listed) and isinstance(other, v.Listed):
        pairs = ((one, other), (other, one))
        return t.all_of(t.implies(listed, v.includes(b, item)) for a, b in pairs for listed, item in a.items)
    item = t.variable(universe.sort(type_))
    return t.forall([item], t.equal(v.includes(one, item), v.includes(other, item)))
