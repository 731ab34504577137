"""Small random games whose events make secrets: they roll, store what they are given, and tell part of it."""

from random import Random

from lorelaw.compiler.build import compile_text
from lorelaw.dsl.diagnostics import RulesError
from tests.differential.expressions import Slot, Stuck
from tests.differential.games import Writer

_PILES = {
    Slot("vault", (), "Int", None, True): "state vault: Int = 0",
    Slot("hand", ("P",), "Int", None, True): "state hand(k: P): Int = 0 visible if viewer == k",
    Slot("board", ("P",), "Int", None, True): "public state board(k: P): Int = 0",
}


def secret_game(seed, writer=None):
    random = Random(seed)
    while True:
        text = (writer or SecretWriter)(random, small=True, marks=random).game()
        try:
            return text, compile_text(text)
        except RulesError:
            continue


class SecretWriter(Writer):
    def _state(self):
        lines = super()._state()
        self.slots += [*_PILES, *_PILES]
        return [*lines, *_PILES.values()]

    def _claim(self):
        return ""

    def _setter(self):
        """An event with a number to hide: an argument, a roll, or a roll for each viewer."""
        by, given, each = self.pick(["gm", "player", "player"]), self.name("a"), self.name("v")
        params = [(given, "Int"), (self.name("a"), "P"), *self._params(1)]
        scope = self._scope(*params, *[(given, "Int")] * 2, *[("actor", "P")] * (by == "player"))
        loop = ((each, "P"),) if self.chance(0.4) else ()
        where = f" where {self.expr('Bool', scope.plus(*loop * 3), 1)}" if self.chance(0.5) else ""
        scope, lines = scope.plus(*loop * 2), []
        if self.chance(0.7):
            die = self.name("x")
            scope, lines = scope.plus(*[(die, "Int")] * 6), [f"let {die} = {self._roll()}"]
        lines.append(f"hand({each if loop else self.expr('P', scope, 0)}) = {self._stored('Int', scope)}")
        try:
            audience = self.pick(["everyone", self.expr("P", scope, 0)])
            lines += [f"reveal {self.expr('Int', scope, 1)} to {audience}"] * self.chance(0.4)
        except Stuck:
            pass
        body = self._block(scope, 1, loop, requires=False, first=lines)
        body = f"{{ for {each} in P{where} {body} }}" if loop else body
        return f"event {self.name('e')}{self._signature(params, marked=True)} by {by} {body}"
