"""Which rolls and arguments of one step are secret from a viewer, by the table in the manual and not by the prover.

Where the table leaves room for doubt, an input is taken to be no secret. So each leak that is found is a real one.
"""

from collections import defaultdict
from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend
from lorelaw.runtime.dice import SeededDice
from tests.differential.reference import Reference, Refusal, Step


class Input(NamedTuple):
    """An argument, or a roll at one binding of the loops around it."""

    name: str
    binding: tuple | None = None


class Place(NamedTuple):
    slot: str
    keys: tuple


class Inputs(NamedTuple):
    """All that a step takes from outside the state. It also serves as the step's dice."""

    args: dict
    actor: str | None
    seed: int
    rolls: dict
    """The results that differ from those of the seed: a number for a `Roll`, and another seed for any other draw."""

    def roll(self, draw, low, high):
        _, name, _, binding, _ = draw
        return self.rolls.get((name, binding), SeededDice(self.seed).roll((name, binding), low, high))

    def roll_many(self, draw, handful):
        return self._seeded(draw).roll_many((draw[1], draw[3]), handful)

    def choose(self, draw, choice):
        return self._seeded(draw).choose((draw[1], draw[3]), choice)

    def _seeded(self, draw):
        return SeededDice(self.rolls.get((draw[1], draw[3]), self.seed))

    def fresh_id(self, draw, kind, taken):
        return SeededDice(0).fresh_id(draw[:2], kind, taken)

    def changed(self, changes):
        args = {name: value for (name, binding), value in changes.items() if binding is None}
        rolls = {each: value for each, value in changes.items() if each.binding is not None}
        return self._replace(args=self.args | args, rolls=self.rolls | rolls)


def secret_changes(random, rules, world, rule, inputs, viewer, other_args):
    """Other values for those inputs that are secret from a viewer, and for each whether a mark makes it so."""
    reference = _Tracing(rules)
    try:
        run = _TracedStep(reference, world, rule, inputs)
    except Refusal:
        return {}
    by_player = isinstance(rule, ir.Event) and rule.by == "player"
    candidates = [
        (Input(param.name), other_args[param.name], param.secret)
        for param in rule.params
        if (param.secret or by_player) and not param.new and not (by_player and inputs.actor == viewer)
        if other_args[param.name] != inputs.args[param.name]
    ]
    draws = {node.name: node for node in descend(rule.body) if isinstance(node, ir.Chance)}
    for (_, name, _, binding, _), result in dict(run.rolls).items():
        match draws[name]:
            case ir.Roll(_, low, high, _, secret):
                others = [value for value in range(low, high + 1) if value != result]
                candidates += [(Input(name, binding), random.choice(others), secret)] if others else []
            case ir.Dice(secret=secret):
                candidates.append((Input(name, binding), random.randrange(1000), secret))
            case ir.Pick(open=False) | ir.Shuffle(open=False):
                candidates.append((Input(name, binding), random.randrange(1000), True))

    def is_stored_out_of_sight(source, value):
        stores = [place for place, sources in run.sources_now().items() if source in sources]
        hidden = [place for place in stores if not reference.sees(run.world, viewer, *place)]
        # To be computed from an input, a value must also change with it.
        try:
            other = hidden and Step(reference, world, rule, *_parts(inputs.changed({source: value})))
        except Refusal:
            return False
        return any(reference.read(run.world, *place) != reference.read(other.world, *place) for place in hidden)

    return {
        source: (value, marked)
        for source, value, marked in candidates
        if marked or is_stored_out_of_sight(source, value)
    }


def _parts(inputs):
    return inputs.args, inputs, inputs.actor


class _Tracing(Reference):
    """Collects in `used` the inputs and the places from which a value is computed."""

    def __init__(self, rules):
        super().__init__(rules)
        self.used = set()
        self.sources = defaultdict(dict)
        """By the `id` of a world's values: the inputs from which each place's value was computed."""

    def value(self, expr, world, env):
        if isinstance(expr, ir.Var):
            self.used |= env.get(("sources", expr.name), set())
        return super().value(expr, world, env)

    def read(self, world, slot, keys):
        self.used |= {Place(slot, keys), *self.sources[id(world.values)].get((slot, keys), ())}
        return super().read(world, slot, keys)


class _TracedStep(Step):
    def __init__(self, reference, world, rule, inputs):
        self._kept = []  # so that no `id` is used twice
        args = inputs.args | {("sources", name): {Input(name)} for name in inputs.args}
        super().__init__(reference, world, rule, args, inputs, inputs.actor)

    def sources_now(self):
        return self.reference.sources[id(self.world.values)]

    def statement(self, statement, envs, variables, frozen):
        def sources(expr, env):
            self.reference.used = set()
            self.value(expr, env, frozen)
            return set(self.reference.used)

        stored, earlier = {}, self.sources_now()
        fields = [{slot: sources(it, env) for slot, it in getattr(statement, "fields", ())} for env in envs]
        for env in envs:
            match statement:
                case ir.Let(name, value) | ir.Update(name, value):
                    env["sources", name] = sources(value, env)
                case ir.Roll(name) | ir.Dice(name):
                    env["sources", name] = {Input(name, tuple(env[each] for each in variables))}
                case ir.Assign(ir.Read(slot, keys), value):
                    place, used = Place(slot, tuple(self.value(key, env, frozen) for key in keys)), sources(value, env)
                    stored[place] = set() if place in used else {each for each in used if isinstance(each, Input)}
        self._kept.append(self.world)
        super().statement(statement, envs, variables, frozen)
        self._kept += [self.world, self.old]
        for env, given in zip(envs, fields, strict=True):
            for slot, used in given.items():
                stored[Place(slot, (env[statement.name],))] = {each for each in used if isinstance(each, Input)}
        if isinstance(statement, ir.Assign | ir.Create):
            self.reference.sources[id(self.world.values)] = earlier | stored
