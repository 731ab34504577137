"""The promises of `contracts/ir.py`, checked on lowered rules by code that shares nothing with the front end."""

from lorelaw.contracts import ir

ZERO = ir.Lit(0, ir.INT)
DRAWN = "only `Drawn` reads this"


def loose(type):
    if isinstance(type, ir.OptionalType | ir.SetType):
        return type.__class__(loose(type.inner))
    return ir.INT if isinstance(type, ir.IntType) else type


def verify(rules):
    """Asserts that every expression is well typed and that no variable is unbound or shadows another."""
    checker = Checker(rules)
    viewer = ir.KindType(rules.viewer.kind) if rules.viewer else None
    for each in (*rules.kinds, *rules.slots):
        own = {ir.SELF: ir.KindType(each.name)} if isinstance(each, ir.Kind) else declare({}, each.keys)
        checker.expect(each.visible.viewer, {**own, ir.VIEWER: viewer}, ir.BOOL)
        checker.expect(each.visible.spectator, own, ir.BOOL)
    for each in rules.defs:
        checker.expect(each.body, declare({}, each.params), each.type)
    for rule in (*rules.events, *rules.reactions, *rules.hooks):
        env = declare({ir.ACTOR: viewer} if getattr(rule, "by", "") == "player" else {}, rule.params)
        if isinstance(rule, ir.Reaction):
            checker.expect(rule.test, env, ir.BOOL)
        checker.drawn = set()
        checker.block(rule.body, env, ())
    for claim in rules.claims:
        checker.expect(claim.test, {ir.ACTOR: ir.OptionalType(viewer)} if claim.form == "step" else {}, ir.BOOL)


def declare(env, variables):
    for each in variables:
        env = bind(env, each.name, each.type)
    return env


def bind(env, name, type):
    assert name not in env, f"{name} shadows another variable"
    return {**env, name: loose(type)}


class Checker:
    def __init__(self, rules):
        self.slots = {slot.name: slot for slot in rules.slots}
        self.defs = {each.name: each for each in rules.defs}
        self.enums = {each.name: each for each in rules.enums}
        self.drawn = set()
        self.mutable = {}

    def expect(self, expr, env, type):
        assert self.type(expr, env) == loose(type), expr

    def single(self, expr, env):
        type = self.type(expr, env)
        assert not isinstance(type, ir.SetType)
        return type

    def binders(self, node, env):
        for binder in getattr(node, "binders", None) or [node.binder]:
            if binder.within:
                self.expect(binder.within, env, ir.SetType(binder.type))
            env = bind(env, binder.name, binder.type)
        self.expect(getattr(node, "where", None) or ir.TRUE, env, ir.BOOL)
        for number in (getattr(node, "order", None), getattr(node, "weight", None)):
            self.expect(number or ZERO, env, ir.INT)
        return env

    def applied(self, args, params, env):
        for arg, param in zip(args, params, strict=True):
            self.expect(arg, env, param.type)

    def type(self, expr, env):
        match expr:
            case ir.Lit(value, type):
                assert (value is None) == isinstance(type, ir.OptionalType)
                return type
            case ir.Var(name):
                assert env[name] != DRAWN
                return env[name]
            case ir.SetOf(items, inner):
                for item in items:
                    self.expect(item, env, inner)
                return ir.SetType(inner)
            case ir.Read(slot, keys):
                self.applied(keys, self.slots[slot].keys, env)
                return loose(self.slots[slot].type)
            case ir.Call(name, args):
                self.applied(args, self.defs[name].params, env)
                return loose(self.defs[name].type)
            case ir.Not(operand):
                self.expect(operand, env, ir.BOOL)
            case ir.Logic(op, operands):
                assert len(operands) == 2 or (op != "implies" and len(operands) > 2)
                for operand in operands:
                    self.expect(operand, env, ir.BOOL)
            case ir.Cond(test, then, otherwise):
                self.expect(test, env, ir.BOOL)
                self.expect(otherwise, env, type := self.single(then, env))
                return type
            case ir.Compare(op, left, right):
                self.expect(right, env, type := self.single(left, env))
                assert op in ("==", "!=") or type == ir.INT
            case ir.Arith(_, left, right):
                self.expect(left, env, ir.INT)
                self.expect(right, env, ir.INT)
                return ir.INT
            case ir.Ordinal(operand, enum):
                self.expect(operand, env, ir.EnumType(enum))
                return ir.INT
            case ir.Member(item, collection):
                self.expect(collection, env, ir.SetType(self.single(item, env)))
            case ir.Wrap(operand):
                type = self.single(operand, env)
                assert not isinstance(type, ir.OptionalType)
                return ir.OptionalType(type)
            case ir.Unwrap(operand):
                type = self.type(operand, env)
                assert isinstance(type, ir.OptionalType)
                return type.inner
            case ir.Quant(op, _, body):
                self.expect(body, self.binders(expr, env), ir.INT if op == "sum" else ir.BOOL)
                return ir.INT if op in ("sum", "count") else ir.BOOL
            case ir.First(_, value, type):
                assert not isinstance(type, ir.OptionalType)
                self.expect(value, self.binders(expr, env), type)
                return ir.OptionalType(type)
            case ir.Filter(binder, test):
                self.expect(test, self.binders(expr, env), ir.BOOL)
                return ir.SetType(binder.type)
            case ir.Range(low, high):
                self.expect(low, env, ir.INT)
                self.expect(high, env, ir.INT)
                return ir.SetType(ir.INT)
            case ir.Otherwise(left, right):
                type = self.single(right, env)
                self.expect(left, env, type if isinstance(type, ir.OptionalType) else ir.OptionalType(type))
                return type
            case ir.Abs(operand):
                self.expect(operand, env, ir.INT)
                return ir.INT
            case ir.Attribute(operand, enum, name):
                self.expect(operand, env, ir.EnumType(enum))
                values = dict(self.enums[enum].attributes)[name]
                assert len(values) == len(self.enums[enum].members)
                (type,) = {each.type for each in values}
                return type
            case ir.Drawn(source, key):
                assert env[source.name] == DRAWN
                self.single(key, env)
                return ir.INT
            case ir.Old(operand):
                return self.type(operand, env)
            case ir.Openly(operand):
                return self.single(operand, env)
            case ir.Sees(viewer, place):
                assert isinstance(self.type(viewer, env), ir.KindType)
                self.type(place, env)
            case ir.SeesEntity(viewer, entity, kind):
                assert isinstance(self.type(viewer, env), ir.KindType)
                self.expect(entity, env, ir.KindType(kind))
        return ir.BOOL

    def draw(self, name):
        assert name not in self.drawn
        self.drawn.add(name)

    def block(self, statements, env, loop):
        for statement in statements:
            match statement:
                case ir.Require(test, _, message):
                    self.expect(test, env, ir.BOOL)
                    for hole in message.parts:
                        assert isinstance(hole, str) or self.single(hole.value, env)
                case ir.Bound(test):
                    self.expect(test, env, ir.BOOL)
                case ir.Let(name, value, _, mutable):
                    env = bind(env, name, self.single(value, env) if mutable else self.type(value, env))
                    self.mutable[name] = loop if mutable else None
                case ir.Update(name, value):
                    assert self.mutable[name] == loop
                    self.expect(value, env, env[name])
                case ir.Dice(name, count, low, high, _, keep, _, pool):
                    for number in (count, low, high, keep or ZERO):
                        self.expect(number, env, ir.INT)
                    self.draw(name)
                    env = bind(env, name, DRAWN if pool else ir.INT)
                case ir.Pick(name, binder, count=count):
                    self.binders(statement, env)
                    self.expect(count or ZERO, env, ir.INT)
                    self.draw(name)
                    env = bind(env, name, (ir.SetType if count else ir.OptionalType)(binder.type))
                case ir.Shuffle(name):
                    self.binders(statement, env)
                    self.draw(name)
                    env = bind(env, name, DRAWN)
                case ir.ForInOrder(body=body):
                    assert not loop
                    assert all(each.spawn for each in body if isinstance(each, ir.Create))
                    self.block(body, self.binders(statement, env), loop)
                case ir.Roll(name, low, high):
                    assert low <= high
                    self.draw(name)
                    env = bind(env, name, ir.INT)
                case ir.Assign(place, value):
                    self.expect(value, env, self.type(place, env))
                    assert all(ir.Var(name) in place.keys for name in loop)
                case ir.If(test, then, otherwise):
                    self.expect(test, env, ir.BOOL)
                    self.block(then, env, loop)
                    self.block(otherwise, env, loop)
                case ir.For(binders, _, body):
                    self.block(body, self.binders(statement, env), (*loop, *(each.name for each in binders)))
                case ir.Create(name, kind, fields, _, spawn):
                    assert not loop
                    for slot, value in fields:
                        self.expect(value, env, self.slots[slot].type)
                    needed = {slot.name for slot in self.slots.values() if slot.owner == kind and not slot.default}
                    assert needed <= dict(fields).keys()
                    if spawn:
                        self.draw(name)
                        env = bind(env, name, ir.KindType(kind))
                case ir.Reveal(value, audience):
                    for part in value.parts if isinstance(value, ir.Message) else [ir.Hole(value, "")]:
                        assert isinstance(part, str) or self.single(part.value, env)
                    assert audience is None or self.type(audience, env)
