"""Counterexamples to noninterference: two look-alike states and one step, confirmed in the runtime and worded."""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from lorelaw.compiler.printer import Printer
from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.bounds import is_costly, is_small, sizes_for
from lorelaw.compiler.prover.counterexamples.decode_model import Model, absences, blank_rows, rows
from lorelaw.compiler.prover.counterexamples.format import at_line, scenario_lines, world_lines
from lorelaw.compiler.prover.counterexamples.leaked_inputs import SecretInput, differing_inputs, input_agreements
from lorelaw.compiler.prover.counterexamples.replay import ReplayedTrace
from lorelaw.compiler.prover.counterexamples.stories import story_of
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.proofs.migration_fills import is_fill
from lorelaw.compiler.prover.proofs.secrecy import Exposure, SelfComposition, places_at_stake, secrecy_id
from lorelaw.compiler.prover.report import Evidence, Finding
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.solver import NoModel, Solver, solver
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic import values as v
from lorelaw.compiler.prover.symbolic.execute import Run
from lorelaw.compiler.prover.symbolic.state import State as Symbolic
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.compiler.simulation.scenario_text import step_text, value_text
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir_walk import binders_of, descend, kind_of, statements_in
from lorelaw.runtime.messages import place_name, show
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import step_json
from lorelaw.runtime.sparse_map import Key
from lorelaw.runtime.state import State, Value
from lorelaw.runtime.steps import Refused, Step, run_step
from lorelaw.runtime.turns import reset
from lorelaw.runtime.visibility.view_diff import told
from lorelaw.runtime.visibility.views import PUBLIC, Sight
from lorelaw.runtime.worlds import dump_world

_EFFORT = 12_000_000
_MINIMISING = 1_000_000

Cell = tuple[str, tuple[Key, ...]]
"""A slot and its keys, or a kind and an id."""


class _Side(NamedTuple):
    """One of the two runs. It has a step or a refusal, or neither if it is a reaction that does not fire."""

    before: State
    args: Mapping[str, Value]
    step: Step | None = None
    refusal: Refused | None = None

    @property
    def after(self) -> State:
        return self.step.after if self.step else self.before


class Leak(NamedTuple):
    exposure: Exposure
    sides: tuple[_Side, ...]
    actor: str | None
    who: str
    cell: Cell | None
    inputs: tuple[SecretInput, ...]
    """The rolls and arguments that differ between the runs."""

    @property
    def earlier(self) -> str:
        """The witness's point of view before the step."""
        return PUBLIC if self.exposure.witness == "newcomer" else self.who


def demonstrate(
    context: CheckContext, exposure: Exposure, facts: Sequence[Goal], *, plain: bool = True
) -> Finding | None:
    """The claim as broken, if any two small states that meet `facts` show the leak. Making them `plain` is slow."""
    for extra in (-1, 0) if is_costly(context.game) and is_small(context.game) else (0, 2):
        universe = Universe(context.game, sizes_for(context.game, [], [exposure.rule], extra))
        composition = SelfComposition(universe, exposure)
        with suppress(NoModel), solver(context.processes, finite=True) as z3:
            one, other = composition.runs
            leak = find_leak(context, z3, composition, facts, (one.before, other.before) if plain else None)
            if leak and (finding := describe(context, leak)):
                return finding
    return None


def find_leak(
    context: CheckContext,
    z3: Solver,
    composition: SelfComposition,
    facts: Sequence[Goal],
    starts: tuple[Symbolic, Symbolic] | None,
) -> Leak | None:
    """A model of a self-composition, run in the runtime. The states that it `starts` from are made plain and alike."""
    game, universe, exposure = context.game, composition.universe, composition.exposure
    places = places_at_stake(game, exposure.rule, exposure.watched)
    one, other = (run.before for run in composition.runs)
    agreeing, soft_constraints = [*input_agreements(composition)], []
    for first, second in dict.fromkeys([(one, other), starts]) if starts else ():
        agreeing += agreements(universe, first, second, places)
    if starts:
        soft_constraints = [*absences(universe, starts[0]), *blank_rows(universe, starts[0], game.slots)]
    z3.add(*composition.problem().terms(exposure.cases, frozenset([*game.kinds, *game.slots]), facts))
    # Whatever still differs between the states is then needed for the leak, and so is the secret.
    if (
        z3.check(_EFFORT, [t.TRUE]) != "sat"  # With no assumption, z3 would choose a slower method.
        or z3.check_preferring(_EFFORT, z3.most_of(_MINIMISING, agreeing), soft_constraints) != "sat"
    ):
        return None
    model, viewer = Model(universe, z3), game.rules.viewer
    actor = model.actor(composition.runs[0])
    sides = tuple(_run(context, model, run, actor) for run in composition.runs)
    who = str(model.scalar(ir.KindType(viewer.kind), composition.viewer)) if viewer and composition.viewer else PUBLIC
    cell = next(_differences(model, composition), None)
    return Leak(exposure, sides, actor, who, cell, tuple(differing_inputs(model, composition)))


def agreements(universe: Universe, one: Symbolic, other: Symbolic, places: Container[str] = ()) -> Iterator[Term]:
    """That two states agree, for each entity and row. Those of `places` come last, and so are given up first."""
    for kind, sort in universe.kinds.items():
        yield from (t.equal(one.exists(kind, each), other.exists(kind, each)) for each in reversed(sort.values))
    for slot in sorted(universe.game.rules.slots, key=lambda slot: slot.name in places):
        every = reversed(list(rows(universe, slot)))
        yield from (v.same(one.read(slot.name, keys), other.read(slot.name, keys)) for keys in every)


def _run(context: CheckContext, model: Model, run: Run, actor: str | None) -> _Side:
    program, args = context.program, model.arguments(run.rule.params, run.inputs.args)
    before = model.state(program, run.before)
    start = reset(program, before) if context.game.resets(run.rule) else before
    rule = run.rule
    idle = isinstance(rule, ir.Reaction) and args not in program.bindings(binders_of(rule.params), rule.test, start)
    if idle or model.holds(run.inputs.skipped):
        return _Side(before, args)
    try:
        return _Side(before, args, run_step(program, start, run.rule, args, model.dice([run]), actor))
    except Refused as refusal:
        return _Side(before, args, refusal=refusal)
    except LorelawError as error:  # the solver chose a number too large to store
        raise NoModel from error


def _differences(model: Model, composition: SelfComposition) -> Iterator[Cell]:
    universe = composition.universe
    for place in composition.exposure.watched:
        slot = universe.game.slots.get(place)
        params = slot.keys if slot else (ir.Param(ir.SELF, ir.KindType(place)),)
        for keys in product(*(universe.values(param.type) for param in params)):
            if model.holds(composition.watch.differs(place, keys)):
                yield place, model.keys(params, keys)


def describe(context: CheckContext, leak: Leak, stories: Sequence[ReplayedTrace] = ()) -> Finding | None:
    """The broken claim, if the runtime confirms the leak. `stories` lead to its two states."""
    finding = _worded(context, leak, stories[0] if stories and stories[0].trace.turns else None)
    if not (finding and finding.evidence):
        return finding
    # A finding's own `story` breaks its claim when it is played, and these only lead up to that.
    told = tuple(story_of(context.program, each) for each in stories)
    return replace(finding, evidence=replace(finding.evidence, stories=told))


def _worded(context: CheckContext, leak: Leak, story: ReplayedTrace | None) -> Finding | None:
    program, rule = context.program, leak.exposure.rule
    views = [Sight(program, side.before, leak.earlier).view() for side in leak.sides]
    results = [_look(program, side, leak) for side in leak.sides]
    if leak.exposure.witness == "sender":
        return _confirmed_id(program, leak, results) if results[0] != results[1] else None
    secrets = list(_unequal(program, *(side.before for side in leak.sides)))
    if views[0] != views[1] or results[0] == results[1] or not (secrets or leak.inputs):
        return None
    who = {"spectator": "a spectator", "newcomer": f"the new viewer {leak.who}"}.get(leak.exposure.witness, leak.who)
    at, advice = _blame(context, leak, leak.inputs[0].declared.name if leak.inputs else secrets[0][0])
    first, second = leak.sides
    opening = f"Take two states that look the same to {who}:" if secrets else "Take two runs from this state:"
    shown = [opening, *(f"  {line}" for line in world_lines(program, first.before))]
    if story:
        pair = f"that state, and another that play reaches and that looks the same to {who}" if secrets else "two runs"
        shown = [
            *scenario_lines(program, secrecy_id(rule), story, context.game.reads(rule)),
            f"From there, take {pair}.",
        ]
    lines = [
        *shown,
        "In the second,",
        *(f"  {_state_of(program, second.before, cell)}" for cell in secrets[:6]),
        *(f"  {each.difference}" for each in leak.inputs[:6]),
        f"After {_step_words(program, leak)}, {who} finds",
        f"  in the first:   {results[0]}",
        f"  in the second:  {results[1]}",
    ]
    if leak.inputs:
        secret, why = f"about {leak.inputs[0].subject}", f" {leak.inputs[0].reason}"
    else:
        secret, why = _name(program, secrets[0]), _why_hidden(program, leak, secrets[0])
    message = f"`{rule.name}` lets {who} learn {secret} ({at_line(program, at)}).{why}"
    return Finding(secrecy_id(rule), "broken", at, message, advice, tuple(lines), evidence=_evidence(program, leak))


def _confirmed_id(program: Program, leak: Leak, results: Sequence[str]) -> Finding:
    """A safe word whose effect tells its sender that an id which they cannot see exists."""
    rule, who = leak.exposure.rule, leak.who
    lines = [
        f"Take this state, in which {who} names an entity that they cannot see:",
        *(f"  {line}" for line in world_lines(program, leak.sides[0].before)),
        f"After {_step_words(program, leak)}, {who} finds",
        f"  {results[0]}",
        "but if the entity did not exist,",
        f"  {results[1]}",
    ]
    message = f"`{rule.name}` lets {who} learn whether a hidden entity exists, since a safe word is never refused."
    advice = "Make the parameter optional, and let the sender see the same result for `none` as for a hidden entity."
    return Finding(
        secrecy_id(rule), "broken", rule.at, message, advice, tuple(lines), evidence=_evidence(program, leak)
    )


def _step_words(program: Program, leak: Leak) -> str:
    rule = leak.exposure.rule
    return "the migration" if is_fill(rule) else step_text(program, rule, leak.sides[0].args, leak.actor)


def _evidence(program: Program, leak: Leak) -> Evidence:
    worlds = tuple(dump_world(program, side.before) for side in leak.sides)
    step, other = (step_json(leak.exposure.rule, side.args, leak.actor) for side in leak.sides)
    rolls = tuple(tuple(roll.value for roll in (side.step.rolls if side.step else ())) for side in leak.sides)
    rolls_differ = any(not isinstance(each.declared, ir.Param) for each in leak.inputs)
    return Evidence(worlds, step, leak.who, other if other != step else None, rolls if rolls_differ else ())


def _why_hidden(program: Program, leak: Leak, secret: Cell) -> str:
    """Says so when a value is secret only because an entity that it belongs to is, though it may be `public`."""
    (place, keys), before = secret, leak.sides[0].before
    params = program.slots[place].keys if place in program.slots else ()
    for kind, entity in zip((kind_of(param.type) for param in params), map(str, keys), strict=False):
        if kind and before.exists(kind, entity) and not _sees(program, before, leak.earlier, (kind, (entity,))):
            return f" It is secret because {entity} is out of their sight."
    return ""


def _look(program: Program, side: _Side, leak: Leak) -> str:
    """What the witness gets from one run, at the place where the runs are said to differ."""
    if leak.cell is None and leak.exposure.witness == "sender":
        heard = [show(each.value) for each in told([side.step] if side.step else [], leak.who)]
        return f"that they are told {', '.join(heard) or 'nothing'}"
    if leak.cell is None:
        if side.refusal is None:
            return "that it is accepted"
        words = f" {value_text(ir.TEXT, side.refusal.message)}" if isinstance(leak.exposure.rule, ir.Event) else ""
        return f"the refusal {side.refusal.code}{words} ({_which_require(program, side.refusal.require, leak)})"
    (place, keys), sight = leak.cell, Sight(program, side.after, leak.who)
    if place in program.kinds:
        return f"{keys[0]} {'in' if sight.sees_entity(place, str(keys[0])) else 'out of'} sight"
    name = place_name(program, place, keys)
    if not sight.sees(place, keys):
        return f"{name} out of sight"
    masked = isinstance(sight.value(place, keys), Mapping)
    return f"{name} masked" if masked else _state_of(program, side.after, leak.cell)


def _which_require(program: Program, require: ir.Require, leak: Leak) -> str:
    """Its line, and more where the other run fails at another `require` on that line: they must read differently."""
    line = at_line(program, require.at)
    others = (side.refusal.require for side in leak.sides if side.refusal and side.refusal.require is not require)
    if all(at_line(program, other.at) != line for other in others):
        return line
    return f"{line}, `require` number {_position(leak.exposure.rule, require)} of `{leak.exposure.rule.name}`"


def _position(rule: ir.Rule, require: ir.Require) -> int:
    """By identity, since an action that is called twice leaves two that are equal."""
    requires = (node for node in descend(rule.body) if isinstance(node, ir.Require))
    return next(number for number, each in enumerate(requires, 1) if each is require)


def _blame(context: CheckContext, leak: Leak, secret: str) -> tuple[ir.Span, str]:
    """The line that leaks, and the declaration that would allow it."""
    program, rule, text = context.program, leak.exposure.rule, Printer(context.game.rules).text
    if leak.cell is None:
        requires = [side.refusal.require for side in leak.sides if side.refusal]
        require = min(requires, key=lambda each: _position(rule, each))
        if requires[1:] and requires[0] is requires[1]:
            return (
                require.at,
                "Leave the secret out of the message or, if the player may know it, put it in `openly(…)`.",
            )
        return require.at, f"If the player may know this, write `require openly({text(require.test)})`."
    if isinstance(rule, ir.Reaction) and not all(side.step for side in leak.sides):
        return (
            rule.at,
            f"Whether it fires depends on the secret. If that is meant, write `if openly({text(rule.test)})`.",
        )
    place = leak.cell[0]
    changes = [change for side in leak.sides if side.step for change in side.step.changes]
    for change in changes:
        if (change.slot, change.keys) == leak.cell and all(
            _sees(program, s.after, leak.who, leak.cell) for s in leak.sides
        ):
            if leak.inputs and isinstance(drawn := leak.inputs[0].declared, ir.Pick | ir.Shuffle):
                return change.at, _advice_on_chance(drawn)
            if not is_fill(rule) and not any(_sees(program, it.after, PUBLIC, leak.cell) for it in leak.sides):
                return change.at, _advice_to_reveal(context, leak, change.at, secret)
            otherwise = "" if is_fill(rule) else ", or `reveal` it first"
            return change.at, f"If the effect may show, put the use of `{secret}` in `openly(…)`{otherwise}."
    target = _newly_seen(program, leak, leak.cell) or place
    cause = next((change.at for change in changes if change.slot in context.game.look_reads(place)), rule.at)
    return cause, f"This changes who sees `{target}`. If that is meant, add `uncover {target}`."


def _advice_to_reveal(context: CheckContext, leak: Leak, at: ir.Span, secret: str) -> str:
    """For a secret that reaches only its new owner, such as a card drawn from a hidden deck."""
    writes = (node for node in statements_in(leak.exposure.rule.body) if isinstance(node, ir.Assign) and node.at == at)
    value = next((Printer(context.game.rules).text(write.value) for write in writes), "…")
    named = {**leak.sides[0].args, ir.ACTOR: leak.actor}
    audience = next((name for name, given in reversed(named.items()) if given == leak.who), "…")
    return (
        f"If {leak.who} may learn it, write `reveal {value} to {audience}` before this line. "
        f"Only if everyone may, put the use of `{secret}` in `openly(…)`."
    )


def _advice_on_chance(drawn: ir.Pick | ir.Shuffle) -> str:
    if isinstance(drawn, ir.Shuffle):
        return "If everyone may know the order, write `openly shuffle`. If not, keep it in a field that is hidden."
    return (
        f"Tell whoever may know with `reveal {drawn.name} to …`, and keep it where only they see it. "
        "If everyone may know it, write `openly pick`."
    )


def _newly_seen(program: Program, leak: Leak, cell: Cell) -> str | None:
    """The kind of an entity at or in a cell that the witness has gained or lost sight of."""
    (place, keys), slot = cell, program.slots.get(cell[0])
    if slot is None:
        return None
    kinds = [kind_of(type_) for type_ in (*(key.type for key in slot.keys), slot.type)]
    for side in leak.sides:
        for kind, entity in zip(kinds, map(str, (*keys, side.after.get(place, keys))), strict=True):
            if kind and side.before.exists(kind, entity):
                seen_before = _sees(program, side.before, leak.earlier, (kind, (entity,)))
                if seen_before != _sees(program, side.after, leak.who, (kind, (entity,))):
                    return kind
    return None


def _sees(program: Program, state: State, who: str, cell: Cell) -> bool:
    sight, (place, keys) = Sight(program, state, who), cell
    return sight.sees_entity(place, str(keys[0])) if place in program.kinds else sight.sees(place, keys)


def _unequal(program: Program, one: State, other: State) -> Iterator[Cell]:
    for place in (*program.kinds, *program.slots):
        owner = program.slots[place].owner if place in program.slots else None
        for keys in sorted({*one.rows(place), *other.rows(place)}):
            both_exist = not owner or (one.exists(owner, str(keys[0])) and other.exists(owner, str(keys[0])))
            if both_exist and one.get(place, keys) != other.get(place, keys):
                yield place, keys


def _name(program: Program, cell: Cell) -> str:
    place, keys = cell
    return f"whether {keys[0]} exists" if place in program.kinds else f"about {place_name(program, place, keys)}"


def _state_of(program: Program, state: State, cell: Cell) -> str:
    place, keys = cell
    if place in program.kinds:
        return f"{keys[0]} {'exists' if state.exists(place, str(keys[0])) else 'does not exist'}"
    return f"{place_name(program, place, keys)} = {value_text(program.slots[place].type, state.get(place, keys))}"
