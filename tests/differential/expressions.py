"""Random well-typed expressions, as rule text. A type is its name in the language."""

from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

KINDS = ("P", "T")
ENUMS = {"Mood": ("calm", "wild", "odd"), "Phase": ("dawn", "noon", "dusk")}
PLAIN = ("Bool", "Bool", "Int", "Int", "Int", "Text", *ENUMS, *KINDS)


class Stuck(Exception):
    """Nothing in scope has the type that is wanted."""


class Slot(NamedTuple):
    name: str
    keys: tuple
    type: str
    owner: str | None
    has_default: bool


@dataclass(frozen=True)
class Scope:
    known: tuple = ()
    """Variables, and optional places that a test has shown not to be none, each with its type."""
    old: bool = False
    sees: bool = True
    openly: bool = False
    calls: bool = True

    def plus(self, *known):
        return replace(self, known=self.known + known)

    def of(self, wanted):
        return [name for name, type_ in self.known if type_ == wanted]


class Expressions:
    def __init__(self, random):
        self.random = random
        self.slots = []
        self.defs = []
        self._serials = count()

    def name(self, prefix):
        return f"{prefix}{next(self._serials)}"

    def chance(self, probability):
        return self.random.random() < probability

    def either(self, *options):
        """The result of one of `options`, each a weight and a function, that is not stuck."""
        for _, option in sorted((each for each in options if each[0]), key=lambda e: self.random.expovariate(e[0])):
            try:
                return option()
            except Stuck:
                continue
        raise Stuck

    def pick(self, items):
        if not items:
            raise Stuck
        return self.random.choice(items)

    def constant(self, type_):
        if type_.endswith("?"):
            return "none" if type_[:-1] in KINDS or self.chance(0.6) else self.constant(type_[:-1])
        if type_ in ENUMS:
            return f"{type_}.{self.pick(ENUMS[type_])}"
        return self.pick({"Bool": ["true", "false"], "Int": ["0", "0", "1", "2"], "Text": ['""', '"x"']}.get(type_))

    def expr(self, type_, scope, depth=2):
        deeper = depth > 0
        options = [
            (4, lambda: self.pick(scope.of(type_))),
            (5 * (depth > -2), lambda: self.place(type_, scope, depth)),
            (0.3 if type_ == "Bool" else 1.5, lambda: self._literal(type_, scope, depth)),
            (0.7 * deeper, lambda: self._choice(type_, scope, depth - 1)),
            (1.2 * deeper * scope.calls, lambda: self._call(type_, scope, depth - 1)),
            (2.5 * scope.old, lambda: f"old({self.expr(type_, self._settled(scope), depth)})"),
            (0.4 * scope.openly, lambda: f"openly({self.expr(type_, replace(scope, openly=False), depth)})"),
        ]
        if deeper and type_ in ("Bool", "Int"):
            options.append((12, lambda: (self._condition if type_ == "Bool" else self._number)(scope, depth - 1)))
        return self.either(*options)

    def value(self, type_, scope, depth=2):
        """An expression for a spot whose type is known, where `none` and a plain value fit an optional."""
        if type_.startswith("set of "):
            return self.set(type_.removeprefix("set of "), scope)
        if not type_.endswith("?"):
            return self.expr(type_, scope, depth)
        return self.either(
            (1, lambda: "none"), *((2, lambda each=each: self.expr(each, scope, depth)) for each in (type_, type_[:-1]))
        )

    def place(self, type_, scope, depth=1):
        slot = self.pick([slot for slot in self.slots if type_ in (None, slot.type)])
        return self.row(slot, [self.expr(key, scope, min(depth, 1) - 1) for key in slot.keys])

    def row(self, slot, keys):
        if slot.owner:
            return f"{keys[0]}.{slot.name}"
        return f"{slot.name}({', '.join(keys)})" if keys else slot.name

    def set(self, inner, scope):
        def listed():
            return "{" + ", ".join(self.expr(inner, scope, 0) for _ in range(self.random.randint(1, 3))) + "}"

        return self.either((4, lambda: self.pick(scope.of(f"set of {inner}"))), (1, listed))

    def binders(self, scope, types=None):
        """The text of some binders, and their variables."""
        texts, bound = [], []
        for type_ in types or self.random.choices([*KINDS * 4, *ENUMS, "Int"], k=self.pick([1, 1, 1, 2, 2])):
            within = type_ == "Int" or (scope.of(f"set of {type_}") and self.chance(0.6)) or self.chance(0.08)
            domain = self.set(type_, scope.plus(*bound)) if within else type_
            bound.append((self.name("v"), type_))
            texts.append(f"{bound[-1][0]} in {domain}")
        return ", ".join(texts), bound

    def optional(self, scope):
        """An optional that can be tested, and the scope in which it is known not to be none."""
        variables = [(name, type_) for name, type_ in scope.known if type_.endswith("?")]
        type_ = self.pick([slot.type for slot in self.slots if slot.type.endswith("?")] or ["Int?"])
        plain = Scope(self._settled(scope).known, calls=False)
        text, type_ = self.either((1, lambda: self.pick(variables)), (1, lambda: (self.place(type_, plain, 0), type_)))
        return text, scope.plus(*[(f"({text})", type_[:-1])] * 4)

    def _settled(self, scope):
        """`scope` inside `old`, where what a test has shown of the present is no use."""
        return replace(scope, old=False, known=tuple(each for each in scope.known if not each[0].startswith("(")))

    def _literal(self, type_, scope, depth):
        if type_.endswith("?"):
            if depth <= 0:
                raise Stuck
            return f"(if {self.expr('Bool', scope, 0)} then {self.expr(type_[:-1], scope, depth - 1)} else none)"
        return self.constant(type_)

    def _choice(self, type_, scope, depth):
        def tested():
            text, inner = self.optional(scope)
            return f"{text} != none", inner

        test, inner = self.either((2, lambda: (self.expr("Bool", scope, depth), scope)), (1, tested))
        return f"(if {test} then {self.expr(type_, inner, depth)} else {self.expr(type_, scope, depth)})"

    def _call(self, type_, scope, depth):
        name, params, _ = self.pick([each for each in self.defs if each[2] == type_])
        return f"{name}({', '.join(self.value(param, scope, depth) for param in params)})"

    def _quantifier(self, ops, scope, depth):
        op, (binders, bound) = self.pick(ops), self.binders(scope)
        inner = scope.plus(*bound * 3)
        where = f" where {self.expr('Bool', inner, depth)}" if self.chance(0.35) else ""
        body = self.expr("Int" if op == "sum" else "Bool", inner, depth + self.chance(0.3))
        return f"{op}({binders}{where}: {body})"

    def _condition(self, scope, depth):
        def sub(type_="Bool", within=scope):
            return self.expr(type_, within, depth)

        def equality():
            type_ = self.pick([*PLAIN, *(slot.type for slot in self.slots)])
            return f"({sub(type_)} {self.pick(['==', '!='])} {self.value(type_, scope, depth)})"

        def order():
            type_ = self.pick(["Int", "Int", "Int", *ENUMS])
            return f"({sub(type_)} {self.pick(['<', '<=', '>', '>='])} {sub(type_)})"

        def member():
            type_ = self.pick([*PLAIN, *(each[7:] for _, each in scope.known * 4 if each.startswith("set of "))])
            return f"({sub(type_)} {self.pick(['in', 'not in'])} {self.set(type_, scope)})"

        def guarded():
            text, inner = self.optional(scope)
            use = self.either((3, lambda: self._use(*inner.known[-1], inner)), (1, lambda: sub(within=inner)))
            return f"({text} {self.pick(['!= none and', '== none or', '!= none implies'])} {use})"

        def sees():
            entities = [name for name, type_ in scope.known if type_ in KINDS and not name.startswith("(")]
            target = self.either((2, lambda: self.place(None, scope)), (1, lambda: self.pick(entities)))
            return f"sees({self.expr('P', scope, 0)}, {target})"

        return self.either(
            (4, equality),
            (3, order),
            (1, member),
            (3, guarded),
            (0.8 * scope.sees, sees),
            (1, lambda: f"(not {sub()})"),
            (2, lambda: f"({sub()} {self.pick(['and', 'or', 'implies'])} {sub()})"),
            (0.5, lambda: "(" + self.pick([" and ", " or "]).join(sub() for _ in range(3)) + ")"),
            (3, lambda: self._quantifier(["all", "some", "no"], scope, depth)),
        )

    def _use(self, text, type_, scope):
        """A condition that makes no sense if `text` is none."""
        if type_ not in KINDS and type_ != "Text":
            return text if type_ == "Bool" else f"({text} <= {self.expr(type_, scope, 0)})"
        slot = self.pick([slot for slot in self.slots if type_ in slot.keys])
        row = self.row(slot, [text if key == type_ else self.expr(key, scope, 0) for key in slot.keys])
        return f"({row} == {self.value(slot.type, scope, 0)})"

    def _number(self, scope, depth):
        def sub():
            return self.expr("Int", scope, depth)

        return self.either(
            (3, lambda: f"({sub()} {self.pick('++--*')} {sub()})"),
            (1.5, lambda: f"({sub()} {self.pick('/%')} {self.pick('23')})"),
            (2, lambda: f"{self.pick(['min', 'max'])}({sub()}, {sub()})"),
            (0.4, lambda: f"(-{sub()})"),
            (2, lambda: self._quantifier(["count", "sum"], scope, depth)),
        )
