"""The promises of `contracts/ir.py`, checked on lowered rules by code that shares nothing with the front end."""

from lorelaw.contracts import ir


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
        self.drawn = set()

    def expect(self, expr, env, type):
        assert self.type(expr, env) == loose(type), expr

    def single(self, expr, env):
        type = self.type(expr, env)
        assert not isinstance(type, ir.SetType)
        return type

    def binders(self, node, env):
        for binder in node.binders:
            if binder.within:
                self.expect(binder.within, env, ir.SetType(binder.type))
            env = bind(env, binder.name, binder.type)
        self.expect(node.where or ir.TRUE, env, ir.BOOL)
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
            case ir.Arith(op, left, right):
                self.expect(left, env, ir.INT)
                self.expect(right, env, ir.INT)
                assert op not in ("/", "%") or (isinstance(right, ir.Lit) and right.value > 0)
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
                case ir.Let(name, value):
                    env = bind(env, name, self.type(value, env))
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
                    self.single(value, env)
                    assert audience is None or self.type(audience, env)
