"""Random states and arguments for any rules. The states are well formed, and need meet no claim."""

from itertools import product

from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.queries import ordered


def ids(kind, how_many):
    return [f"{kind.lower()}{number}" for number in range(how_many)]


def random_value(random, program, state, type_, strays=()):
    """A value of a type, now and then out of its bounds. An entity may also be one of `strays`."""
    match type_:
        case ir.OptionalType(inner):
            empty = isinstance(inner, ir.KindType) and not state.ids(inner.name)
            return None if empty or random.random() < 0.3 else random_value(random, program, state, inner, strays)
        case ir.SetType(inner):
            items = [random_value(random, program, state, ir.OptionalType(inner), strays) for _ in range(3)]
            return tuple(ordered(program, inner, [item for item in items if item is not None]))
        case ir.BoolType():
            return random.random() < 0.5
        case ir.IntType(low, high):
            return random.randint(-3, 3) if low is None or random.random() < 0.05 else random.randint(low, high)
        case ir.TextType():
            return random.choice(["", "x", "y"])
        case _:
            return random.choice([*program.domain(type_, state), *strays] or ["nobody"])


def rows(program, state, slot):
    return product(*(program.domain(key.type, state) for key in slot.keys))


def random_state(random, program, most=3, density=0.6):
    needed = {slot.type.name for slot in program.rules.slots if isinstance(slot.type, ir.KindType)}
    sizes = {kind: max(random.choice([0, 1, most - 1, most - 1, most, most]), kind in needed) for kind in program.kinds}
    state = program.blank.apply((kind, (id_,), True) for kind, size in sizes.items() for id_ in ids(kind, size))
    return state.apply(
        (slot.name, keys, random_value(random, program, state, slot.type))
        for slot in program.rules.slots
        for keys in rows(program, state, slot)
        if slot.default is None or random.random() < density
    )


def changed_a_little(random, program, state):
    """`state` with another value in one place, or with one more entity."""
    places = [(slot, keys) for slot in program.rules.slots for keys in rows(program, state, slot)]
    if not places or random.random() < 0.2:
        kind = random.choice(list(program.kinds))
        keys = (f"{kind.lower()}x",)
        state, places = state.apply([(kind, keys, True)]), [(slot, keys) for slot in program.fields[kind]]
    else:
        places = [random.choice(places)]
    return state.apply((slot.name, keys, random_value(random, program, state, slot.type)) for slot, keys in places)


def random_inputs(random, program, state, rule, mistakes=0.1):
    """Arguments and an actor. With the chance `mistakes`, an id may be missing, or a new one in use."""

    def value(type_, new=False):
        inner = plain(type_)
        unborn = [f"{inner.name.lower()}8"] if isinstance(inner, ir.KindType) else []
        mistaken = random.random() < mistakes
        if new and not mistaken:
            return unborn[0]
        found = random_value(random, program, state, type_, unborn * mistaken)
        return unborn[0] if found == "nobody" else found

    by_player = isinstance(rule, ir.Event) and rule.by == "player"
    actor = value(ir.KindType(program.rules.viewer.kind)) if by_player else None
    return {param.name: value(param.type, param.new) for param in rule.params}, actor


def steps_of(rules):
    return [*rules.events, *rules.reactions, *rules.hooks]
