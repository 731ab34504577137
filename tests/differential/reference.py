"""The meaning of the typed rules, written to be read: no index, no cache, no skipped binding, and no runtime logic.

Every fast path of the runtime is compared with this. Each `match` names every form, so a new construct fails here
until it is given its meaning.
"""

import operator
from collections import Counter
from itertools import product
from typing import NamedTuple, assert_never

from lorelaw.contracts import ir
from lorelaw.runtime.dice import Choice, Handful

OLD = "#old"
MASKED = {"masked": True}
OPERATORS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left // right if right > 0 else 0,
    "%": lambda left, right: left % right if right > 0 else 0,
    "min": min,
    "max": max,
}


class World(NamedTuple):
    """A state. It is never changed in place."""

    entities: frozenset
    """Each a kind and an id."""
    values: dict
    """By slot and keys. A place that is not here holds its default."""
    draws: Counter
    """How often each roll has been drawn, by rule, name, actor and binding."""


class Refusal(Exception):
    """A `require` failed, or a bound. The arguments are its code and its message's values, or the bound's words."""


class Reference:
    """Expressions, views, reactions and notices. A viewer of `None` is the spectator."""

    def __init__(self, rules):
        self.rules = rules
        self.slots, self.kinds, self.enums, self.defs = (
            {each.name: each for each in declared} for declared in (rules.slots, rules.kinds, rules.enums, rules.defs)
        )

    def value(self, expr, world, env):
        def of(operand):
            return self.value(operand, world, env)

        match expr:
            case ir.Var(name):
                return env[name]
            case ir.Lit(constant):
                return constant
            case ir.Read(slot, keys):
                return self.read(world, slot, tuple(map(of, keys)))
            case ir.Compare(op, left, right) | ir.Arith(op, left, right):
                return OPERATORS[op](of(left), of(right))
            case ir.Logic("implies", (premise, conclusion)):
                return not of(premise) or of(conclusion)
            case ir.Logic(op, operands):
                return {"and": all, "or": any}[op](map(of, operands))
            case ir.Not(operand):
                return not of(operand)
            case ir.Cond(test, then, otherwise):
                return of(then if of(test) else otherwise)
            case ir.Wrap(operand) | ir.Openly(operand):
                return of(operand)
            case ir.Unwrap(operand):
                present = of(operand)
                assert present is not None, "the type checker let `none` through"
                return present
            case ir.Old(operand):
                return self.value(operand, env[OLD], env)
            case ir.Quant(op, binders, body, where):
                bodies = (self.value(body, world, inner) for inner in self.bindings(binders, where, world, env))
                return (
                    not any(bodies) if op == "no" else {"all": all, "some": any, "count": sum, "sum": sum}[op](bodies)
                )
            case ir.Call(name, args):
                names = [param.name for param in self.defs[name].params]
                return self.value(self.defs[name].body, world, dict(zip(names, map(of, args), strict=True)))
            case ir.SetOf(items):
                return frozenset(map(of, items))
            case ir.Member(item, collection):
                return of(item) in of(collection)
            case ir.Ordinal(operand, enum):
                return self.enums[enum].members.index(of(operand))
            case ir.First(binders, value, _, where, order):
                found = self.in_order(binders, where, order, world, env)
                return self.value(value, world, found[0]) if found else None
            case ir.Filter(binder, test):
                return frozenset(inner[binder.name] for inner in self.bindings([binder], test, world, env))
            case ir.Range(low, high):
                return frozenset(range(of(low), of(high) + 1))
            case ir.Otherwise(left, right):
                return of(right) if of(left) is None else of(left)
            case ir.Abs(operand):
                return abs(of(operand))
            case ir.Attribute(operand, enum, name):
                return dict(self.enums[enum].attributes)[name][self.enums[enum].members.index(of(operand))].value
            case ir.Drawn(source, key):
                return of(source)[of(key)]
            case ir.Sees(viewer, ir.Read(slot, keys)):
                return self.sees(world, of(viewer), slot, tuple(map(of, keys)))
            case ir.SeesEntity(viewer, entity, kind):
                return self.sees_entity(world, of(viewer), kind, of(entity))
            case _:
                assert_never(expr)

    def default(self, slot):
        return self.slots[slot].default and self.slots[slot].default.value

    def read(self, world, slot, keys):
        return world.values.get((slot, keys), self.default(slot))

    def domain(self, of, world):
        if isinstance(of, ir.IntType):
            return range(of.low, of.high + 1)
        if isinstance(of, ir.EnumType):
            return self.enums[of.name].members
        return sorted(entity for kind, entity in world.entities if kind == of.name)

    def bindings(self, binders, where, world, env):
        """`env` with each binding that meets `where`, in order."""
        if not binders:
            if where is None or self.value(where, world, env):
                yield env
            return
        first, *rest = binders
        if first.within is None:
            values = self.domain(first.type, world)
        else:
            position = self.enums[first.type.name].members.index if isinstance(first.type, ir.EnumType) else None
            values = sorted(self.value(first.within, world, env), key=position)
        for value in values:
            yield from self.bindings(rest, where, world, {**env, first.name: value})

    def in_order(self, binders, where, order, world, env):
        """The bindings from the lowest `order`, and then as they are visited."""
        found = self.bindings(binders, where, world, env)
        return sorted(found, key=lambda inner: self.value(order or ir.FALSE, world, inner))

    def holes(self, message, world, env):
        return tuple(self.value(part.value, world, env) for part in message.parts if isinstance(part, ir.Hole))

    def ranked(self, declared, world, env):
        """The bindings of a reaction or a notice that meet its test, by its order and then by ids."""
        binders = [ir.Binder(param.name, param.type) for param in declared.params]
        return self.in_order(binders, declared.test, declared.order, world, {**env, OLD: world})

    def enabled(self, world):
        """The reaction that fires next, and its arguments."""
        for reaction in self.rules.reactions:
            for env in self.ranked(reaction, world, {}):
                return reaction, {param.name: env[param.name] for param in reaction.params}
        return None

    def grants(self, visible, world, viewer, env):
        return self.value(visible.spectator if viewer is None else visible.viewer, world, {**env, ir.VIEWER: viewer})

    def sees_entity(self, world, viewer, kind, entity):
        exists = (kind, entity) in world.entities
        return exists and self.grants(self.kinds[kind].visible, world, viewer, {ir.SELF: entity})

    def sees(self, world, viewer, slot, keys):
        pairs = list(zip(self.slots[slot].keys, keys, strict=True))
        entities = [(param.type.name, key) for param, key in pairs if isinstance(param.type, ir.KindType)]
        return all(self.sees_entity(world, viewer, *entity) for entity in entities) and self.grants(
            self.slots[slot].visible, world, viewer, {param.name: key for param, key in pairs}
        )

    def is_table(self, slot):
        return bool(self.slots[slot].keys) and not self.slots[slot].owner

    def look(self, world, viewer, slot, keys):
        """The value of a place that is in sight. A reference to an entity that is out of sight is masked."""
        value, of = self.read(world, slot, keys), getattr(self.slots[slot].type, "inner", self.slots[slot].type)
        names_entity = isinstance(of, ir.KindType) and value is not None
        return MASKED if names_entity and not self.sees_entity(world, viewer, of.name, value) else value

    def view(self, world, viewer):
        """The entities in sight, and the places in sight with their looks. A table shows no row at its default."""
        places = [place for place in world.values if self.is_table(place[0])]
        places = [(slot, keys) for slot, keys in places if self.read(world, slot, keys) != self.default(slot)]
        for slot in (slot for slot in self.rules.slots if not self.is_table(slot.name)):
            places += [(slot.name, keys) for keys in product(*(self.domain(key.type, world) for key in slot.keys))]
        return (
            {entity for entity in world.entities if self.sees_entity(world, viewer, *entity)},
            {place: self.look(world, viewer, *place) for place in places if self.sees(world, viewer, *place)},
        )


class Step:
    """One run of a rule, which raises `Refusal` or leaves its results in the attributes."""

    def __init__(self, reference, world, rule, args, dice, actor=None):
        self.reference, self.rule, self.args, self.dice, self.actor = reference, rule, args, dice, actor
        self.world = self.old = world
        self.rolls = []
        self.reveals = []
        """For each `reveal` that ran: the statement, and its audience and values by binding."""
        self.block(rule.body, [{**args, ir.ACTOR: actor}], (), None)

    def value(self, expr, env, frozen):
        return self.reference.value(expr, frozen or self.world, {**env, OLD: self.old})

    def block(self, statements, outer, variables, frozen):
        """Runs each statement for every environment before the next. In a loop, reads see `frozen`."""
        envs = [dict(env) for env in outer]
        for statement in statements:
            self.statement(statement, envs, variables, frozen)
        for env, inner in zip(outer, envs, strict=True):  # An update outlasts the block.
            env.update({name: inner[name] for name in env})

    def statement(self, statement, envs, variables, frozen):
        match statement:
            case ir.Require(test, code, message):
                for env in envs:
                    if not self.value(test, env, frozen):
                        raise Refusal(code, self.reference.holes(message, frozen or self.world, {**env, OLD: self.old}))
            case ir.Bound(test, what):
                if not all(self.value(test, env, frozen) for env in envs):
                    raise Refusal(what)
            case ir.Let(name, value) | ir.Update(name, value):
                for env in envs:
                    env[name] = self.value(value, env, frozen)
            case ir.Roll(name) | ir.Dice(name) | ir.Pick(name) | ir.Shuffle(name):
                for env in envs:
                    env[name] = self.chance(statement, self.draw(name, [env[each] for each in variables]), env, frozen)
            case ir.Assign(ir.Read(slot, keys), value):
                places = [(slot, tuple(self.value(key, env, frozen) for key in keys)) for env in envs]
                self.write({place: self.value(value, env, frozen) for place, env in zip(places, envs, strict=True)})
            case ir.If(test, then, otherwise):
                tested = [(env, self.value(test, env, frozen)) for env in envs]
                self.block(then, [env for env, holds in tested if holds], variables, frozen)
                self.block(otherwise, [env for env, holds in tested if not holds], variables, frozen)
            case ir.For(binders, where, body):
                frozen, find = frozen or self.world, self.reference.bindings
                inner = [found for env in envs for found in find(binders, where, frozen, {**env, OLD: self.old})]
                self.block(body, inner, (*variables, *(binder.name for binder in binders)), frozen)
            case ir.ForInOrder(binders, where, order, body):
                names = [binder.name for binder in binders]
                for env in envs:
                    for found in self.reference.in_order(binders, where, order, self.world, {**env, OLD: self.old}):
                        inner = env | {name: found[name] for name in names}
                        self.block(body, [inner], (*variables, *names), None)
                        env.update({name: inner[name] for name in env})
            case ir.Create():
                for env in envs:
                    self.create(statement, env)
            case ir.Reveal(value, audience):
                told = {
                    tuple(env[each] for each in variables): (
                        audience and _as_set(self.value(audience, env, frozen)),
                        self.reference.holes(value, frozen or self.world, {**env, OLD: self.old})
                        if isinstance(value, ir.Message)
                        else (self.value(value, env, frozen),),
                    )
                    for env in envs
                }
                self.reveals += [(statement, told)] if told else []
            case ir.Uncover():
                pass
            case _:
                assert_never(statement)

    def chance(self, statement, draw, env, frozen):
        def of(expr, within=env):
            return self.value(expr, within, frozen)

        def noted(results):
            self.rolls += [(draw, result) for result in results]
            return results

        def candidates(binder, where):
            return list(self.reference.bindings([binder], where, frozen or self.world, {**env, OLD: self.old}))

        match statement:
            case ir.Roll(_, low, high):
                return noted([self.dice.roll(draw, low, high)])[0]
            case ir.Dice(_, count, low, high, _, keep, lowest, pool):
                kept = min(of(count), of(keep or count))
                handful = Handful(of(count), of(low), of(high), kept, lowest, pool)
                faces = noted(self.dice.roll_many(draw, handful))
                best = sorted(faces)[:kept] if lowest else sorted(faces)[len(faces) - kept :]
                return dict(enumerate(faces, 1)) if pool else sum(best)
            case ir.Pick(_, binder, _, where, weight, count):
                found = [each for each in candidates(binder, where) if not weight or of(weight, each) > 0]
                size, weights = min(of(count) if count else 1, len(found)), weight and [of(weight, it) for it in found]
                drawn = noted(self.dice.choose(draw, Choice([each[binder.name] for each in found], size, weights)))
                return frozenset(drawn) if count else drawn[0] if drawn else None
            case ir.Shuffle(_, binder, _, where):
                found = [each[binder.name] for each in candidates(binder, where)]
                order = noted(self.dice.choose(draw, Choice(found, len(found), ordered=True)))
                return {each: order.index(each) + 1 for each in found}

    def create(self, statement, env):
        name, kind = statement.name, statement.kind
        fields = {slot: self.value(value, env, None) for slot, value in statement.fields}
        if statement.spawn:
            promised = {(param.type.name, self.args[param.name]) for param in self.rule.params if param.new}
            taken = self.world.entities | promised
            env[name] = self.dice.fresh_id(self.draw(name, ()), kind, lambda entity: (kind, entity) in taken)
        places = {(slot, (env[name],)): value for slot, value in fields.items()}
        self.write(places)
        self.world = self.world._replace(entities=self.world.entities | {(kind, env[name])})
        first = {place: value for place, value in places.items() if self.reference.slots[place[0]].default is None}
        self.old = self.old._replace(values=self.old.values | first)

    def write(self, places):
        self.world = self.world._replace(values=self.world.values | places)

    def draw(self, name, binding):
        """All that a roll depends on besides the seed."""
        key = (self.rule.name, name, self.actor, tuple(binding))
        times = self.world.draws[key]
        self.world = self.world._replace(draws=Counter({**self.world.draws, key: times + 1}))
        return (*key, times)

    def heard(self, viewer):
        """For each `reveal` that a viewer heard: the statement, and its value by binding."""
        found = (
            (statement, {at: value for at, (audience, value) in told.items() if audience is None or viewer in audience})
            for statement, told in self.reveals
        )
        return [(statement, values) for statement, values in found if values]


def _as_set(audience):
    return {audience} if isinstance(audience, str) else set(audience or ())
