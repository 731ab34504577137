"""Random games whose claims are true or nearly so: of many random claims, those that play breaks least."""

import re
from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

from lorelaw.compiler.build import compile_text
from lorelaw.compiler.simulation.random_play import ClaimBroken, RandomPlay
from lorelaw.contracts.ir_walk import every_rule
from lorelaw.dsl.diagnostics import RulesError
from lorelaw.runtime.claims import Watcher, holds, may_start
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.program import Program
from tests.differential.expressions import ENUMS, KINDS
from tests.differential.games import Writer
from tests.differential.samples import changed_a_little, random_state
from tests.differential.tallies import Tallies

_CANDIDATES = 80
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
        if self.chance(0.3):
            return re.sub(r" \w+", f" {name}", super()._claim(), count=1)
        form, bound = self.pick(["invariant", "invariant", "step", "turn"]), {}
        test = " or ".join(self._atom(bound, form != "invariant") for _ in range(self.pick([1, 2, 2, 3])))
        if bound:
            binders = ", ".join(f"{variable} in {domain}" for domain, variable in bound.items())
            test = f"all({binders}: {test})" if self.chance(0.8) else f"count({binders}: not ({test})) <= 1"
        return f"{form} {name}: {test}"

    def _atom(self, bound, looks_back):
        """A comparison of one row. `bound` gains a variable for each type among its keys."""
        slot = self.pick(self.slots)
        row = self.row(slot, [bound.setdefault(key, self.name("v")) for key in slot.keys])
        op = self.pick(["==", "!=", "<=", ">="] if slot.type in ("Int", *ENUMS) else ["==", "!="])
        if looks_back and self.chance(0.6):
            return f"{row} {op.replace('!=', '==')} old({row})"
        other = bound.setdefault(slot.type, self.name("v")) if slot.type in KINDS else self.constant(slot.type)
        return f"{row} {op} {other}"

    def _claim(self):
        return ""

    def _blank(self, slot):
        keys = [(self.name("v"), key) for key in slot.keys]
        default = self._defaults.get(slot.name) or {"Int": "0", "Bool": "false"}[slot.type]
        test = f"{self.row(slot, [name for name, _ in keys])} == {default}"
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
def nearly_true_game(seed, nearly=6, lively=Lively):
    """The text of a game, and a state that it may start from. One seed in three keeps tallies."""
    random = Random(seed)
    while True:
        writer = Tallies(random) if seed % 3 == 2 else lively(random)
        with suppress(RulesError):  # A writer does not track all that the type checker does.
            rules = writer.game()
            program = Program(compile_text(rules).rules)
            if (start := _start(random, program)) and _is_lively(random, program, start):
                claims = {f"claim{number}": writer.claim(f"claim{number}") for number in range(_CANDIDATES)}
                program = Program(compile_text(rules + "\n".join(claims.values())).rules)
                best = _best(random, program, start, claims, nearly)
                return rules + "".join(claims[name] + "\n" for name in best), start


def walk(random, program, state, turns, claims):
    """The watcher of some random turns of up to three events each, and whether reactions ran away in any."""
    play, dice = RandomPlay(program, random.random()), SeededDice(random.randrange(2**32))
    watcher, ran_away = Watcher(program, strict=False, claims=claims), False
    for _ in range(turns):
        event, *then = random.choices(play.events, k=random.choice([1, 1, 2, 3]))
        try:
            played = play.attempt(state, None if random.random() < 0.1 else event, dice, watcher, then)
        except ClaimBroken as broken:
            ran_away |= "settles" in broken.claims
        else:
            state = played.after if played else state
    return watcher, ran_away


def _start(random, program):
    for _ in range(20):
        state = random_state(random, program, most=2, density=0)
        totals = [each for each in program.rules.defs if each.name.startswith("total")]
        state = state.apply((f"tally{n}", (), program.evaluate(each.body, state)) for n, each in enumerate(totals))
        if state.ids("P") and may_start(program, state):
            return state
    return None


def _is_lively(random, program, start):
    """Whether most rules change something. Many random ones are always refused, or write what is there already."""
    steps = (step for _ in range(3) for step in walk(random, program, start, 8, ())[0].steps)
    return len({step.rule.name for step in steps if step.changes}) >= 0.7 * len(every_rule(program.rules))


def _best(random, program, start, candidates, nearly):
    """A bug in the prover shows only in a claim that nothing else keeps from being proved: one that few rules break."""
    claims = [claim for claim in program.rules.claims if claim.id in candidates]
    wished = [claim.id for claim in claims if claim.form == "possible" and not holds(program, claim, start)]
    claims = [c for c in claims if c.form in ("step", "turn") or (c.form == "invariant" and holds(program, c, start))]
    states = [random_state(random, program, density=random.random()) for _ in range(20)]
    breakers = {claim.id: Counter() for claim in claims}
    for state, turns in (*[(start, 8)] * 4, *((state, 2) for state in states)):
        seen = set()
        for claim, _, _, step in walk(random, program, state, turns, claims)[0].violations:
            if claim.form != "invariant" or (claim.id not in seen and holds(program, claim, state)):
                breakers[claim.id][step and step.rule.name] += 1
            seen.add(claim.id)
    # A claim that no two states break says nothing about the rules.
    pairs = [(state, old) for old in states for state in (old, changed_a_little(random, program, old))]
    # `old` reads a newcomer's first values, which only a real step records.
    pairs = [(state, old) for state, old in pairs if all(state.ids(kind) == old.ids(kind) for kind in KINDS)]
    true = [c.id for c in claims if not breakers[c.id] and not all(holds(program, c, *pair) for pair in pairs)]
    # The claims that one event breaks are many, so each rule and each form of claim gets its turn.
    rarest = {}
    for claim in sorted(claims, key=lambda claim: breakers[claim.id].total()):
        if len(breakers[claim.id]) == 1:
            rarest.setdefault((*breakers[claim.id], claim.form), claim.id)
    return [*true[:_TRUE], *random.sample(list(rarest.values()), min(nearly, len(rarest))), *wished[:1]]
