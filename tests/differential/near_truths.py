"""Random games whose claims are true or nearly so: of many random claims, those that play breaks least."""

import re
from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

from lorelaw.compiler.build import compile_text
from lorelaw.compiler.play.random_play import ClaimBroken, RandomPlay
from lorelaw.dsl.diagnostics import RulesError
from lorelaw.runtime.claims import Watcher, holds
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.program import Program
from tests.differential.expressions import KINDS, Scope
from tests.differential.games import Writer
from tests.differential.samples import changed_a_little, random_state
from tests.differential.tallies import Tallies

_CANDIDATES = 60
_TRUE = 4


class Lively(Writer):
    """A small game with more reactions and hooks, with defs behind its visibility, and without claims of its own."""

    def __init__(self, random):
        super().__init__(random, small=True)
        self._behind = []

    def game(self):
        lines = [super().game(), *(self._reaction() for _ in range(self.pick([0, 0, 1])))]
        lines += [self._hook(phase) for phase in ("turn_start", "turn_end") if self.chance(0.2)]
        if self.chance(0.3):
            lines.append(f"on turn_end {{\n  {self._require(self._scope())}\n}}")
        lines += [f"initially {self.name('i')}: {self._blank(slot)}" for slot in self.slots if slot.has_default]
        return re.sub(r"\n\n+", "\n", "\n".join([*lines, *self._behind])) + "\n"

    def claim(self, name):
        if self.chance(0.5):
            return re.sub(r" \w+", f" {name}", super()._claim(), count=1)
        form, kind, variable = self.pick(["invariant", "invariant", "step", "turn"]), self.pick(KINDS), self.name("v")
        scope = Scope(((variable, kind),) * 3, old=form != "invariant")
        test = f"{self.expr('Bool', scope, 1)} implies {self.expr('Bool', scope, 1)}"
        return f"{form} {name}: " + self.pick(["all({})"] * 3 + ["count({}) != 1"]).format(
            f"{variable} in {kind}: {test}"
        )

    def _claim(self):
        return ""

    def _blank(self, slot):
        keys = [(self.name("v"), key) for key in slot.keys]
        test = f"{self.row(slot, [name for name, _ in keys])} == {self._defaults[slot.name]}"
        return f"all({', '.join(f'{name} in {key}' for name, key in keys)}: {test})" if keys else test

    def _state(self):
        lines = super()._state()
        if lines[0] == "viewer P" and self.chance(0.3):
            lines[0] += f" plays if {self._sight(('self', 'P'))}"
        self._defaults = dict(re.findall(r"\b(s\d+)(?:\([^()]*\))?: [\w .?]+ = (\S+)", "\n".join(lines)))
        return lines

    def _sight(self, *known, sees=False):
        test = super()._sight(*known, sees=sees)
        if self.chance(0.5):
            return test
        name, used = self.name("f"), {each: type_ for each, type_ in known if re.search(rf"\b{each}\b", test)}
        params = self._signature([(f"the_{each}", type_) for each, type_ in used.items()])
        body = re.sub(r"\w+", lambda word: f"the_{word[0]}" if word[0] in used else word[0], test)
        self._behind.append(f"def {name}{params}: Bool = {body}")
        return f"{name}({', '.join(used)})"


@cache
def nearly_true_game(seed, nearly=4):
    """The text of a game, and a state that it may start from. One seed in three keeps tallies."""
    random = Random(seed)
    while True:
        writer = Tallies(random) if seed % 3 == 2 else Lively(random)
        with suppress(RulesError):  # A writer does not track all that the type checker does.
            rules = writer.game()
            compile_text(rules)
            claims = {f"claim{number}": writer.claim(f"claim{number}") for number in range(_CANDIDATES)}
            program = Program(compile_text(rules + "\n".join(claims.values())).rules)
            if start := _start(random, program, claims):
                best = _best(random, program, start, claims, nearly)
                return rules + "".join(claims[name] + "\n" for name in best), start


def walk(random, program, state, turns, claims):
    """How often random play breaks each claim, and the states that it comes to. A turn has up to three events."""
    play, dice = RandomPlay(program, random.random()), SeededDice(random.randrange(2**32))
    watcher, runaways, states = Watcher(program, strict=False, claims=claims), [], []
    for _ in range(turns):
        event, *then = random.choices(play.events, k=random.choice([1, 1, 2, 3]))
        try:
            played = play.attempt(state, None if random.random() < 0.1 else event, dice, watcher, then)
        except ClaimBroken as runaway:
            runaways += runaway.claims
        else:
            states.append(state := played.after if played else state)
    return Counter([*(violation.claim.id for violation in watcher.violations), *runaways]), states


def _start(random, program, candidates):
    fixed = [c for c in program.rules.claims if c.form in ("initially", "invariant") and c.id not in candidates]
    for _ in range(20):
        state = random_state(random, program, most=2, density=0)
        if "tally0" in program.slots:
            totals = [each for each in program.rules.defs if each.name.startswith("total")]
            state = state.apply((f"tally{n}", (), program.evaluate(each.body, state)) for n, each in enumerate(totals))
        if state.ids("P") and all(holds(program, claim, state) for claim in fixed):
            return state
    return None


def _best(random, program, start, candidates, nearly):
    claims = [claim for claim in program.rules.claims if claim.id in candidates]
    wished = [claim.id for claim in claims if claim.form == "possible" and not holds(program, claim, start)]
    claims = [c for c in claims if c.form in ("step", "turn") or (c.form == "invariant" and holds(program, c, start))]
    broken = sum((walk(random, program, start, 8, claims)[0] for _ in range(6)), Counter())
    # A claim that no two states break says nothing about the rules.
    states = [random_state(random, program) for _ in range(12)]
    pairs = [(state, old) for old in states for state in (old, changed_a_little(random, program, old))]
    true = [c.id for c in claims if not broken[c.id] and not all(holds(program, c, *pair) for pair in pairs)]
    false = sorted((claim.id for claim in claims if broken[claim.id]), key=broken.get)
    return [*true[:_TRUE], *false[:nearly], *wished[:1]]
