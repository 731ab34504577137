"""Random games that also have dice, picks, shuffles, choices, numeric keys, locals that change and sequential loops."""

import re

from tests.differential.expressions import ENUMS, KINDS, PLAIN, Slot, Stuck
from tests.differential.games import Writer
from tests.differential.large_games import ChangeWriter
from tests.differential.near_truths import Lively
from tests.differential.secret_games import SecretWriter

_MOODS = "enum Mood { calm(rate: 0, kind: true), wild(rate: 2, kind: false), odd(rate: 1, kind: true) }"
_DOMAINS = (*KINDS * 3, *ENUMS, "Int")


class Tabletop:
    """Adds these constructs to a `Writer`. A pool has the type `pool`, and a `var` also the type `varDEPTH TYPE`."""

    _LAST_KEY = 2
    _returning = ()

    def game(self):
        return self._with_ranges(super().game().replace("enum Mood { calm, wild, odd }", _MOODS))

    def _with_ranges(self, text):
        return re.sub(r"\b(v\d+) in Int\b", rf"\1 in -1..{self._LAST_KEY}", text)

    def _state(self):
        lines, keys = super()._state(), f"k: Int in -1..{self._LAST_KEY}"
        self.slots += [Slot("grid", ("Int",), "Int", None, True), Slot("wall", ("Int", "P"), "Bool", None, True)]
        self.slots.append(Slot("seat", ("P",), "Int", None, True))
        own = self.pick([" visible if viewer == p", " visible if k == 0", ""])
        return [
            *lines,
            f"{self.pick(['public ', ''])}state grid({keys}): Int = 0",
            f"state wall({keys}, p: P): Bool = false{own}",
            f"{self.pick(['public ', ''])}state seat(p: P): Int = 0",
        ]

    def row(self, slot, keys):
        """Most numeric keys are brought within their table."""
        wrapped = slot.keys[:1] == ("Int",) and not re.fullmatch(r"v\d+", keys[0]) and self.chance(0.85)
        return super().row(slot, [f"{keys[0]} % 3", *keys[1:]] if wrapped else keys)

    def _little(self, scope, least=0):
        """A number that is at most 3, and now and then below `least`."""
        number = self.expr("Int", scope, 0)
        return self.pick(
            [str(least + 1), "2", f"({number} % 2 + {least})", f"({number} % 3 + 1)", f"(min({number}, 3))"]
        )

    def binders(self, scope, types=None):
        texts, bound = [], []
        for type_ in types or self.random.choices(
            [*_DOMAINS, *["Int"] * 9 * bool(scope.of("pool"))], k=self.pick([1, 1, 2])
        ):
            if type_ == "Int" and self.chance(0.8):
                span = f"{self.pick('01')}..{self._little(scope.plus(*bound))}"
                bound.append((self.name("v"), "Int"))
                texts.append(f"{bound[-1][0]} in {self.pick([span, *([] if types else scope.of('pool') * 3)])}")
            else:
                text, one = super().binders(scope.plus(*bound), [type_])
                texts, bound = [*texts, text], bound + one
        return ", ".join(texts), bound

    def _search(self, scope, types, depth=0):
        """Binders with perhaps a `where`, and the scope within them."""
        binders, bound = self.binders(scope, types)
        inner = scope.plus(*bound * 4)
        return binders + (f" where {self.expr('Bool', inner, depth)}" if self.chance(0.5) else ""), inner

    def _order(self, scope, word):
        return f" {word} {self.expr('Int', scope, 0)}" if self.chance(0.6) else ""

    def set(self, inner, scope):
        if inner in (*KINDS, *ENUMS) and self.chance(0.25):
            name = self.name("v")
            return f"{{{name} in {inner} where {self.expr('Bool', scope.plus(*[(name, inner)] * 4), 0)}}}"
        return super().set(inner, scope)

    def expr(self, type_, scope, depth=2):
        def sub(of=type_):
            return self.expr(of, scope, depth - 1)

        def first():
            search, inner = self._search(scope, [type_[:-1]])
            return f"first({search}{self._order(inner, 'order by')})"

        def extreme():
            search, inner = self._search(scope, None)
            return f"{self.pick(['max', 'min'])}({search}: {self.expr('Int', inner, depth - 1)})"

        def match():
            arms = self.pick([("Mood", "calm, odd", "wild"), ("Int", "0", "1..2", "else"), ("Phase", "noon", "else")])
            return f"(match {sub(arms[0])} {{ {', '.join(f'{arm} -> {sub()}' for arm in arms[1:])} }})"

        optional = type_.endswith("?")
        if depth <= 0 or not self.chance(0.5 if optional else 0.2):
            return super().expr(type_, scope, depth)
        return self.either(
            (3 * (optional and type_[:-1] in _DOMAINS), first),
            (4 * (type_ == "Int?"), extreme),
            (
                3 - 2 * optional,
                lambda: f"({self.expr(type_.rstrip('?') + '?', scope, depth - optional)} otherwise {sub()})",
            ),
            (0.7, match),
            (type_ == "Int", lambda: f"abs({sub()})"),
            (type_ == "Int", lambda: f"({sub()} {self.pick('/%')} {self._little(scope, 1)})"),
            (type_ in ("Int", "Bool"), lambda: f"({sub('Mood')}).{'rate' if type_ == 'Int' else 'kind'}"),
        )

    def _action(self):
        name, type_ = self.name("g"), self.pick(["Int", "Int", "Bool", "Mood"])
        scope = self._scope(("given", "Int"))
        early = f"if {self.expr('Bool', scope, 1)} {{ return {self.expr(type_, scope, 1)} }}"
        body = self._block(scope, 1, requires=False, first=[early] * self.chance(0.5))
        text = f"action {name}(given: Int): {type_} {body[:-1]}  return {self.expr(type_, scope, 1)}\n}}"
        self._returning = [(name, type_)]
        return f"{text}\n{super()._action()}"

    def _statement(self, scope, depth, loop, requires):
        def named(type_, value, word="let"):
            name = self.name("x")
            more = [(name, f"var{len(loop)} {type_}")] * (word == "var")
            return f"{word} {name} = {value}", scope.plus(*[(name, type_)] * 4, *more)

        def dice():
            handful = self.pick(["2d2", "3d2", f"{self._little(scope)} d {self._little(scope, 1)}"])
            keep = f" keep {self.pick(['highest', 'lowest'])} {self.pick(['1', self._little(scope)])}"
            span = f"{self.pick('01')}..{self._little(scope, 1)}"
            return self.either(
                (2, lambda: named("Int", f"{self._secret()}roll {handful}{self.pick(['', ' + 1', keep, keep])}")),
                (1, lambda: named("Int", f"{self._secret()}roll {span}")),
                (1.5, lambda: used(*named("pool", f"{self._secret()}dice {handful}"))),
            )

        def used(line, inner):
            """A pool, and then a number that is computed from it."""
            face, name = self.name("v"), self.name("x")
            within = f"{face} in {inner.known[-1][0]}"
            number = self.pick(
                [
                    f"count({within}: {face} == 1)",
                    f"sum({within}: {face})",
                    f"max({within}: {face}) otherwise 0",
                    f"first({within}) otherwise 0",
                ]
            )
            return f"{line}\nlet {name} = {number}", inner.plus(*[(name, "Int")] * 4)

        openly = "openly " * (not loop and self.chance(0.3))

        def pick():
            type_ = self.pick(_DOMAINS)
            search, inner = self._search(scope, [type_])
            drawn = f"({search}{f': {self._little(inner)}' if self.chance(0.3) else ''})"
            if self.chance(0.4):
                return named(f"set of {type_}", f"{openly}pick {self._little(scope)} of {drawn}")
            line, outer = named(f"{type_}?", f"{openly}pick{drawn}")
            name = outer.known[-1][0]
            body = self._block(outer.plus(*[(f"({name})", type_)] * 4, *[(name, type_)] * 4), 0, loop, False)
            return f"{line}\nif {name} != none {body}", outer

        def shuffle():
            type_, slot = self.pick([("P", "seat"), ("P", "seat"), ("Int", "grid")])
            search, inner = self._search(scope, [type_])
            return f"{openly}shuffle({search}) into {slot}({inner.known[-1][0]})", scope

        def variable():
            type_ = self.pick(["Int", "Int", "Bool", "Mood", "P"])
            return named(type_, self.expr(type_, scope, 1), "var")

        def update():
            name, type_ = self.pick(
                [(it, of.split()[1]) for it, of in scope.known if of.startswith(f"var{len(loop)} ")]
            )
            return f"{name} {self.pick(['=', '+='] if type_ == 'Int' else ['='])} {self.expr(type_, scope, 1)}", scope

        def sequence():
            line, outer = variable() if self.chance(0.5) else ("", scope)
            binders, bound = self.binders(outer)
            inner = outer.plus(*bound * 3)
            where = f" where {self.expr('Bool', inner, 1)}" if self.chance(0.3) else ""
            head, inner = self.pick(
                [(f"for {binders} in order{self._order(inner, 'by')}{where}", inner)] * 2
                + [(f"repeat {self._little(outer)}", outer)]
            )
            return f"{line}\n{head} {self._block(inner, depth - 1, (), requires)}", outer

        def call():
            name, type_ = self.pick(self._returning)
            return named(type_, f"{name}({self.expr('Int', scope, 1)})")

        def message():
            holes = [
                self.expr(self.pick([it for it in PLAIN if it != "Text"]), scope, 0) for _ in range(self.pick([1, 2]))
            ]
            if any(set(hole) & set('"{') for hole in holes):
                raise Stuck
            audience = self.either((1, lambda: "everyone"), (1, lambda: self.set("P", scope)))
            return f'reveal "{" and ".join(f"{{{hole}}}" for hole in holes)}." to {audience}', scope

        return self.either(
            (12, lambda: super(Tabletop, self)._statement(scope, depth, loop, requires)),
            (2, dice),
            (2, pick),
            (1 * (not loop), shuffle),
            (1, variable),
            (6, update),
            (3 * (depth > 0 and not loop), sequence),
            (1.5 * (not loop), call),
            (1, message),
        )


class TabletopWriter(Tabletop, Writer):
    pass


class LargeTabletopWriter(Tabletop, ChangeWriter):
    _LAST_KEY = 8
    """Enough keys that the query planner looks for the rows."""


class LivelyTabletop(Tabletop, Lively):
    def claim(self, name):
        return self._with_ranges(super().claim(name))


class SecretTabletopWriter(Tabletop, SecretWriter):
    pass
