"""Random games and worlds that reach the runtime's fast paths, with ids chosen to confuse them."""

from collections import Counter
from functools import lru_cache
from itertools import count
from random import Random
from unittest import mock

from lorelaw.compiler.build import compile_text
from lorelaw.compiler.frontend import routines
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, every_rule
from lorelaw.dsl.diagnostics import RulesError
from lorelaw.runtime import queries, sparse_map
from tests.differential.expressions import KINDS, Scope, Stuck
from tests.differential.games import KEYS, Writer
from tests.differential.reference import World

AWKWARD_IDS = (
    *("calm", "dawn", "Mood.odd", "P", "T", "s0", "a.s1"),  # members and other names in the rules
    *("0", "1", "2", "10", "-1", "007", "1.0"),
    *("true", "false", "none", "null", "actor", "viewer", "self", "everyone", "new", "masked", "#old", "#draws"),
    *("a", "A", "b", "B", "Z", "_", "é", "ß", "ss", "İ", "я", "狐", "ｚ", "𝒜"),  # Orders differ on these.
    *("a b", "a, b", 'a", "b', "x", "{v}"),
)
SIZES = (
    *(1, 3, queries.FEW),
    *(queries.FEW + 1, queries.FEW + 1, queries.FEW + 2, queries.FEW + 4),
)
CROWDS = (sparse_map._COPIED_WHOLE - 1, sparse_map._COPIED_WHOLE + 1, sparse_map._COPIED_WHOLE + 20)


@lru_cache(maxsize=32)
def large_game(seed, writer=None):
    """The text, the bundle, and the rules with every `on change` appended whole."""
    random = Random(seed)
    while True:
        text = (writer or ChangeWriter)(random).game()
        try:
            return text, *compile_both_ways(text)
        except RulesError:
            continue


def compile_both_ways(text):
    bundle = compile_text(text)
    with mock.patch.object(routines, "OnChange", _Unpruned):
        return bundle, compile_text(text).rules


class _Unpruned:
    def __init__(self, statements, *_):
        self._statements = tuple(statements)

    def after(self, body):
        return body + self._statements


class ChangeWriter(Writer):
    """Writes more of what designers write for large casts: creation, tests for change, and notices."""

    def __init__(self, random):
        super().__init__(random, small=False)
        self._variables = count()

    def name(self, prefix):
        return f"v{next(self._variables)}" if prefix == "v" else super().name(prefix)

    def game(self):
        parts = [super().game(), self._arrival(), self._arrival(), *(self._notice() for _ in range(3))]
        parts += [f"on change {{\n{self._on_change()}\n}}" for _ in range(self.random.randint(1, 2))]
        parts.append(f"step {self.name('c')}: {self._about_change()}")
        return "\n".join(parts) + "\n"

    def _def(self):
        self._variables = count()  # Definitions use the same names for their variables.
        return super()._def()

    def _arrival(self):
        """An event that creates entities, by `new` parameters and by drawn ids, in any order."""
        params = self._params(2)
        scope, lines = self._scope(*params), []
        for kind in self.random.choices(KINDS, k=self.random.randint(1, 3)):
            name = self.name("n")
            try:
                fields = self._fields(kind, scope)
            except Stuck:
                continue
            if self.chance(0.5):
                params.append((name, f"new {kind}"))
                lines.append(f"create {name} {fields}")
            else:
                lines.append(f"let {name} = new {kind} {fields}")
            scope = scope.plus((name, kind), (name, kind))
        return f"event {self.name('e')}{self._signature(params)} by gm {self._block(scope, 1, first=lines)}"

    def _change(self):
        """Binders over the keys of a slot, their variables, and a test of the old value there."""
        slot = self.pick(self.slots)
        bound = [(self.name("v"), key) for key in slot.keys]
        row, scope = self.row(slot, [name for name, _ in bound]), Scope(tuple(bound * 3))
        now = self.either(
            (3, lambda: f"({row} {self.pick(['==', '!='])} {self.constant(slot.type)})"),
            (3 * (slot.type == "Bool"), lambda: row),
            (1, lambda: self.expr("Bool", scope, 1)),
        )
        tests = [f"{row} != old({row})", f"{now} and not old({now})", f"old({now}) and not {now}", f"old({now})"]
        return ", ".join(f"{name} in {key}" for name, key in bound), bound, self.pick(tests)

    def _on_change(self):
        binders, bound, test = self._change()
        body = self._block(self._scope(*bound * 2, old=True), 1, tuple(bound), requires=False)
        return f"for {binders} where {test} {body}" if bound else f"if {test} {body}"

    def _about_change(self):
        binders, bound, test = self._change()
        return f"{self.pick(['no', 'some'])}({binders}: {test})" if bound else test

    def _notice(self):
        section = self.pick(["remind", "status", "status", "footer"])
        params = [(self.name("a"), key) for key in self.random.choices(KEYS, k=self.pick([0, 1, 1, 2]))]
        scope = Scope((*params * 3, *[("viewer", "P")] * (section != "remind" and self.chance(0.6))))
        order = f" order by {self.expr('Int', scope, 1)}" if self.chance(0.3) else ""
        holes = " ".join(f"{{{hole}}}" for hole in (*(name for name, _ in params), self.expr("Int", scope, 1)))
        return f'{section} {self.name("line")}{self._signature(params)} if {self.expr("Bool", scope)}{order} "{holes}"'


def drawn_ids(rules, world, dice, actor=None):
    """For each `let x = new Kind`, the id that the dice would give it next."""
    spawns = [(rule.name, node) for rule in rules for node in descend(rule.body) if isinstance(node, ir.Create)]
    keys = [((rule, node.name, actor, ()), node.kind) for rule, node in spawns if node.spawn]
    return [dice.fresh_id((*key, world.draws[key]), kind, lambda _: False) for key, kind in keys]


def large_world(random, reference, dice, sizes=None):
    """A world whose kinds, which share ids, have sizes on either side of each threshold."""
    world = World(frozenset(), {}, Counter())
    if sizes is None:
        sizes = {kind: random.choice(SIZES) for kind in reference.kinds}
        if random.random() < 0.2:
            sizes[random.choice(list(sizes))] = random.choice(CROWDS)
    names = [*AWKWARD_IDS, *drawn_ids(every_rule(reference.rules), world, dice)]
    names = list(
        dict.fromkeys([*random.sample(names, len(names)), *map(str, range(100, 100 + max(200, *sizes.values())))])
    )
    ids = ((kind, id_) for kind, size in sizes.items() for id_ in random.sample(names[: size + 4], size))
    world = world._replace(entities=frozenset(ids))
    values = {}
    for slot in reference.rules.slots:
        domains = [reference.domain(key.type, world) for key in slot.keys]
        if slot.default is None:
            places = [(id_,) for id_ in domains[0]] if domains else [()]
        else:
            rows = random.choice([0, 2, 8, 3 * sparse_map._COPIED_WHOLE])
            places = dict.fromkeys(tuple(map(random.choice, domains)) for _ in range(rows))
        values |= {(slot.name, keys): random_value(random, reference, world, slot.type) for keys in places}
    return world._replace(values=values)


def random_value(random, reference, world, of):
    match of:
        case ir.OptionalType(inner):
            return None if random.random() < 0.3 else random_value(random, reference, world, inner)
        case ir.SetType(inner):
            items = (random_value(random, reference, world, inner) for _ in range(random.choice([0, 1, 3, 9])))
            return tuple(dict.fromkeys(items))
        case ir.BoolType():
            return random.random() < 0.5
        case ir.IntType(low, high):
            return random.randint(-2, 3) if low is None else random.randint(low, high)
        case ir.TextType():
            return random.choice(["", "x", "x", "calm", "0"])
        case _:
            return random.choice(reference.domain(of, world))


def random_arguments(random, reference, world, rule, dice):
    """Arguments and an actor. A `new` id is free in its own kind, and may be one that the step is about to draw."""
    by_player = isinstance(rule, ir.Event) and rule.by == "player"
    actor = random_value(random, reference, world, ir.KindType(reference.rules.viewer.kind)) if by_player else None
    args, taken = {}, set(world.entities)
    for param in rule.params:
        if not param.new:
            args[param.name] = random_value(random, reference, world, param.type)
            continue
        tempting = random.choice([drawn_ids([rule], world, dice, actor), sorted(id_ for _, id_ in taken), AWKWARD_IDS])
        free = [id_ for id_ in tempting if (param.type.name, id_) not in taken] or [f"n{random.getrandbits(40)}"]
        args[param.name] = random.choice(free)
        taken.add((param.type.name, args[param.name]))
    return args, actor
