"""Random games, written as rule text and compiled like any other."""

import os
import re
from dataclasses import replace
from functools import cache
from random import Random

from lorelaw.compiler.build import compile_text
from lorelaw.dsl.diagnostics import RulesError
from tests.differential.expressions import ENUMS, KINDS, PLAIN, Expressions, Scope, Slot, Stuck

HEAD = """game random version "1.0.0"
enum Mood { calm, wild, odd }
machine Phase { dawn -> noon  noon -> dusk, dawn }"""
KEYS = (*KINDS, *KINDS, *ENUMS)


def seeds(quick):
    """The seeds of a test. For a long run, set LORELAW_TEST_SEEDS to a range such as `1000:2000`."""
    first, _, end = os.environ.get("LORELAW_TEST_SEEDS", f"0:{quick}").partition(":")
    return range(int(first), int(end))


@cache
def random_game(seed, small=False, writer=None):
    """The text and the bundle of a game. A `small` one has few states, and declares secrets only in plain sight."""
    random = Random(seed)
    while True:
        text = (writer or Writer)(random, small, marks=Random(f"marks {seed}")).game()
        try:
            return text, compile_text(text)
        except RulesError:
            continue  # The writer does not track all that the type checker does, such as what a write makes unknown.


class Writer(Expressions):
    def __init__(self, random, small, marks=None):
        """`marks` chooses which rolls and parameters are `secret`. Without it none is."""
        super().__init__(random)
        self._marks = marks
        self._small = small
        self._actions = []
        self._events = []
        self._rules = []

    def game(self):
        state = self._state()
        defs = [self._def() for _ in range(self.random.randint(0, 2))]
        actions = [self._action() for _ in range(self.random.randint(0, 1))]
        rules = [self._event() for _ in range(self.random.randint(2, 3))]
        rules += [self._setter() for _ in range(2 * self._small)]
        rules += [self._reaction() for _ in range(self.pick([0, 0, 1, 1, 2]))]
        rules += [self._hook(phase) for phase in ("turn_start", "turn_start", "turn_end") if self.chance(0.25)]
        if self.chance(0.2):
            rules.append(f"on change {self._block(self._scope(old=True), 1, requires=False)}")
        if self.chance(0.3):
            rules.append(f"extend event {self._events[0]} {self._block(self._scope(old=True), 1)}")
        claims = [self._claim() for _ in range(10 if self._small else 4)]
        notice = f'status line(v: P) if {self.expr("Bool", Scope((("v", "P"), ("viewer", "P"))), 1)} "{self._holes()}"'
        return "\n".join([HEAD, *state, *defs, *actions, *rules, *claims, notice]) + "\n"

    def _scope(self, *known, old=False):
        return Scope(known, old=old, openly=not self._small)

    def _holes(self):
        return "{" + self.expr("Int", Scope((("v", "P"), ("viewer", "P"))), 1) + "}"

    def _type(self):
        type_ = self.pick(PLAIN)
        return f"{type_}?" if self.chance(0.5 if type_ in KINDS else 0.25) else type_

    def _state(self):
        for _ in range(self.random.randint(3, 5) if self._small else self.random.randint(5, 8)):
            owner = self.pick([None, None, None, *KINDS])
            keys = (owner,) if owner else tuple(self.random.choices(KEYS, k=self.pick([0, 0, 1, 1, 2])))
            type_ = self._type()
            if type_ in KINDS and keys and not owner:
                type_ += "?"
            has_default = type_ not in KINDS and ((keys and not owner) or self.chance(0.8))
            self.slots.append(Slot(self.name("s"), keys, type_, owner, has_default))
        lines = [f"viewer P{self.pick(['', '', ' plays if ' + self._sight(('self', 'P'))])}"]
        for kind in KINDS:
            fields = "".join(f"\n  {self._slot(slot)}" for slot in self.slots if slot.owner == kind)
            public, visible = self._visibility([("self", kind)], 0.7 if kind == "P" else 0.4, sees=False)
            lines.append(f"{public}kind {kind}{visible} {{{fields} }}")
        return lines + [self._slot(slot) for slot in self.slots if not slot.owner]

    def _sight(self, *known, sees=False):
        return self.expr("Bool", Scope(known, sees=sees, calls=False), 1)

    def _visibility(self, keys, open_chance, sees):
        if self.chance(open_chance):
            return "public ", ""
        if self.chance(0.4):
            return "", ""
        also = f" or {self._sight(*keys)}" if self.chance(0.3) else ""
        return "", f" visible if {self._sight(('viewer', 'P'), ('viewer', 'P'), *keys, sees=sees)}{also}"

    def _slot(self, slot):
        keys = [("self", slot.owner)] if slot.owner else [(self.name("k"), key) for key in slot.keys]
        public, visible = self._visibility(keys, 0.5, sees=self.chance(0.3))
        type_ = "Int in 0..2" if slot.type == "Int" and self.chance(0.3) else slot.type
        default = f" = {self.constant(slot.type)}" if slot.has_default else ""
        if slot.owner:
            return f"{public}{slot.name}: {type_}{default}{visible}"
        turn = "turn " if slot.has_default and self.chance(0.2) else ""
        return f"{public}{turn}state {slot.name}{self._signature(keys) if keys else ''}: {type_}{default}{visible}"

    def _secret(self):
        return "secret " if self._marks and self._marks.random() < 0.25 else ""

    def _roll(self):
        return f"{self._secret()}roll {self.pick(['0..1', '-1..1'])}"

    def _signature(self, params, marked=False):
        def bounded(type_):
            narrow = type_.removeprefix("set of ").removesuffix("?") == "Int" and (self._small or self.chance(0.5))
            return type_.replace("Int", "Int in -1..1") if narrow else type_

        marks = {name: self._secret() if marked and not type_.startswith("new ") else "" for name, type_ in params}
        return "(" + ", ".join(f"{marks[name]}{name}: {bounded(type_)}" for name, type_ in params) + ")"

    def _params(self, most):
        types = [self._type() if self.chance(0.85) else f"set of {self.pick(PLAIN)}" for _ in range(most)]
        return [(self.name("a"), type_) for type_ in types[: self.random.randint(0, most)]]

    def _def(self):
        name, params, type_ = self.name("f"), self._params(2), self.pick(["Bool", "Int", "Int?", "Mood"])
        body = self.value(type_, self._scope(*params))
        self.defs.append((name, [each for _, each in params], type_))
        return f"def {name}{self._signature(params)}: {type_} = {body}"

    def _action(self):
        name, params = self.name("g"), self._params(2)
        body = self._block(self._scope(*params), 1, requires=False)
        self._actions.append((name, [each for _, each in params]))
        return f"action {name}{self._signature(params)} {body}"

    def _event(self):
        name, by, params = (
            self.name("e"),
            self.pick(["gm"] * 4 + ["player"] * 3 + ["admin"]),
            self._params(3 - self._small),
        )
        params += [(self.name("a"), kind) for kind in KINDS if self.chance(0.4)]
        scope = self._scope(*params * 2, *([("actor", "P")] * 2 if by == "player" else []))
        lines = [self._require(scope)] if self.chance(0.4) else []
        if by != "player" and self.chance(0.3):
            newcomer, kind = self.name("n"), self.pick(KINDS)
            try:
                lines += [*self._room(kind), f"create {newcomer} {self._fields(kind, scope)}"]
                params.append((newcomer, f"new {kind}"))
                scope = scope.plus((newcomer, kind), (newcomer, kind))
            except Stuck:
                pass
        self._events.append(name)
        self._rules += [name] * (by != "admin")
        meta = self.pick(["meta ", "meta unblockable "]) if by != "admin" and self.chance(0.2) else ""
        return f"{meta}event {name}{self._signature(params, marked=True)} by {by} {self._block(scope, 2, first=lines)}"

    def _setter(self):
        """An event that keeps a small game moving."""
        slot = self.pick(self.slots)
        params = [(self.name("a"), type_) for type_ in (*slot.keys, slot.type)]
        *keys, value = (name for name, _ in params)
        guard = self._require(self._scope(*params)) if self.chance(0.5) else ""
        return f"event {self.name('e')}{self._signature(params)} by gm {{ {guard} {self.row(slot, keys)} = {value} }}"

    def _room(self, kind):
        return [f'require count({self.name("v")} in {kind}) < 3 else FULL "No."'] if self._small else []

    def _reaction(self):
        name, params = self.name("w"), [(self.name("a"), key) for key in self.random.choices(KEYS, k=self.pick([0, 1]))]
        scope, spent = self._scope(*params * 2), self.name("spent")
        test, lines, latch = self.expr("Bool", scope), [], ""
        if self.chance(0.8):
            row = f"{spent}({params[0][0]})" if params else spent
            test, lines = f"not {row} and {test}", [f"{row} = true"]
            latch = f"{self.pick(['', 'public ', 'turn '])}state {spent}{self._signature(params)}: Bool = false\n"
        test = f"openly({test})" if self.chance(0.25) else test
        order = f" order by {self.expr('Int', replace(scope, openly=False), 1)}" if self.chance(0.3) else ""
        self._rules.append(name)
        body = self._block(scope, 1, requires=False, first=lines)
        return f"{latch}when {name}{self._signature(params)} if {test}{order} {body}"

    def _hook(self, phase):
        params = [(self.name("h"), self.pick(["Bool", "Int", "Mood", "P?"]))] if self.chance(0.4) else []
        self._rules.append(phase)
        return f"on {phase}{self._signature(params, marked=True)} {self._block(self._scope(*params), 1)}"

    def _claim(self):
        if not self._small and self.chance(0.1):
            kind = self.pick(KINDS)
            return f"step {self.name('c')}: count(v in {kind}) == old(count(v in {kind}))"
        form = self.pick(["invariant"] * 3 + ["step"] * 3 + ["turn"] * 3 + ["possible"])
        scope = Scope((("actor", "P?"),) if form == "step" else (), old=form in ("step", "turn"))
        on = f" on {self.pick(self._rules)}" if form == "step" and self._rules and self.chance(0.3) else ""
        test = self.either(
            (1, lambda: self.expr("Bool", scope, 3 - self._small)), (1, lambda: self._about_a_slot(scope))
        )
        return f"{form} {self.name('c')}{on}: {test}"

    def _about_a_slot(self, scope):
        """The sort of claim that designers write, and that is often nearly true."""
        slot = self.pick(self.slots)
        keys = [(self.name("v"), key) for key in slot.keys]
        row = self.row(slot, [name for name, _ in keys])
        other = f"old({row})" if scope.old else self.value(slot.type, Scope(tuple(keys)), 0)
        op = self.pick(["==", "!=", "<=", ">="] if slot.type in ("Int", *ENUMS) else ["==", "==", "!="])
        test = f"{row} {op} {other}" + (f" or {self.expr('Bool', scope.plus(*keys), 1)}" if self.chance(0.4) else "")
        binders = ", ".join(f"{name} in {key}" for name, key in keys)
        if keys and self.chance(0.3):
            return f"count({binders}: not ({test})) <= 1"
        return f"all({binders}: {test})" if keys else test

    def _require(self, scope):
        shown = f" {{{self.expr('Int', scope, 0)}}}" if self.chance(0.4) else ""
        test = " or ".join(self.expr("Bool", scope, 1) for _ in range(self.random.randint(1, 2)))
        return f'require {test} else {self.name("NO")} "No{shown}."'

    def _stored(self, type_, scope):
        value = self.value(type_, scope, self.pick([0, 1, 2]))
        if self._small and type_.removesuffix("?") == "Int":
            return f"{self.expr('Int', scope, 1)} % {self.pick('334')}"
        return value

    def _fields(self, kind, scope):
        given = [slot for slot in self.slots if slot.owner == kind and (not slot.has_default or self.chance(0.4))]
        return "{ " + ", ".join(f"{slot.name}: {self._stored(slot.type, scope)}" for slot in given) + " }"

    def _block(self, scope, depth, loop=(), requires=True, first=()):
        lines = list(first)
        for _ in range(self.random.randint(1, 2 + (depth > 1 and not self._small) * 2)):
            try:
                line, scope = self._statement(scope, depth, loop, requires)
            except Stuck:
                continue
            requires = requires and not re.search("roll|dice|pick|shuffle", line)
            lines.append(line)
        return "{" + "".join("\n" + line for line in lines).replace("\n", "\n  ") + "\n}"

    def _statement(self, scope, depth, loop, requires):
        def block(within, variables=loop):
            return self._block(within, depth - 1, variables, requires)

        def binding(type_, value):
            name = self.name("x")
            return f"let {name} = {value}", scope.plus((name, type_), (name, type_))

        def let():
            type_ = self._type()
            value = self.expr(type_, scope)
            return binding(type_, f"openly({value})" if not loop and self.chance(0.3) else value)

        def spawn():
            kind = self.pick(KINDS)
            line, inner = binding(kind, f"new {kind} {self._fields(kind, scope)}")
            if self._small:
                return f"if count({self.name('v')} in {kind}) < 3 {self._block(inner, 0, (), requires, [line])}", scope
            return line, inner

        def branch():
            otherwise = f" else {block(scope)}" if self.chance(0.4) else ""
            return f"if {self.expr('Bool', scope, 1)} {block(scope)}{otherwise}", scope

        def unwrap():
            text, inner = self.optional(scope)
            return f"if {text} != none {block(inner)}", scope

        def repeat():
            keys = self.pick([slot.keys for slot in self.slots if slot.keys])
            binders, bound = self.binders(scope, self.random.sample(keys, self.random.randint(1, len(keys))))
            inner = scope.plus(*bound * 2)
            where = f" where {self.expr('Bool', inner, 1)}" if self.chance(0.4) else ""
            return f"for {binders}{where} {block(inner, (*loop, *bound))}", scope

        def perform():
            name, params = self.pick(self._actions)
            return f"{name}({', '.join(self.value(type_, scope, 1) for type_ in params)})", scope

        def reveal():
            audience = self.either(
                (1, lambda: "everyone"),
                *((1, lambda t=t: self.expr(t, scope, 0)) for t in ("P", "P?")),
                (0.5, lambda: self.set("P", scope)),
            )
            return f"reveal {self.expr(self._type(), scope, 0)} to {audience}", scope

        def uncover():
            slots = [f"{slot.owner}.{slot.name}" if slot.owner else slot.name for slot in self.slots]
            return f"uncover {self.pick([*KINDS, *slots])}", scope

        return self.either(
            (8, lambda: (self._assignment(scope, loop), scope)),
            (1, let),
            (0.8, lambda: binding("Int", self._roll())),
            (0.6 * (not loop), spawn),
            (0.8 * requires, lambda: (self._require(scope), scope)),
            (1.5 * (depth > 0), branch),
            (0.6 * (depth > 0), unwrap),
            (3 * (depth > 0), repeat),
            (1 * (not loop), perform),
            (0.8, reveal),
            (0.6, uncover),
        )

    def _assignment(self, scope, loop):
        def fits(slot):
            return all(slot.keys.count(type_) >= [each for _, each in loop].count(type_) for _, type_ in loop)

        slot = self.pick([slot for slot in self.slots if fits(slot)])
        keys = [None] * len(slot.keys)
        for name, type_ in loop:
            keys[self.pick([i for i, key in enumerate(slot.keys) if key == type_ and keys[i] is None])] = name
        place = self.row(slot, [key or self.expr(of, scope, 0) for key, of in zip(keys, slot.keys, strict=True)])
        if place.startswith(("(", "old(", "openly(")):
            raise Stuck
        if slot.type == "Int" and not self._small and self.chance(0.3):
            return f"{place} {self.pick(['+=', '-='])} {self.expr('Int', scope, 1)}"
        clears = loop and slot.has_default and self.chance(0.3)
        value = self.constant(slot.type) if clears else self._stored(slot.type, scope)
        if value == place:
            raise Stuck
        return f"{place} = {value}"
