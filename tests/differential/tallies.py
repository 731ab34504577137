"""Random games that keep a running tally of a sum or a count, from the entities that each rule names.

That is right until two names are one entity, or a write reaches the share of an entity that is not named.
"""

HEAD = """game tallies version "1.0.0"
enum Mood {{ calm, wild }}
viewer P
public kind P {{ public v: Int = {}  public on: Bool = {}  public boss: P? = none }}
public kind T {{ public owner: P? = none  public w: Int = {} }}
public state has(p: P, t: T): Int = 0
public state likes(p: P, q: P): Bool = {}
public state mood(p: P, m: Mood): Int = 0
public turn state used(p: P): Int = 0"""

_NUMBERS = (
    *("@.v", "@.v", "@.v", "1", "used(@)", "mood(@, calm)", "(@.v - 1)", "min(@.v, 1)"),
    *("sum(m in Mood: mood(@, m))", "sum(t in T: has(@, t))", "count(q in P: likes(@, q))"),
    *("count(t in T: t.owner == @)", "(if @.boss != none then @.boss.v else 0)"),
)
_TESTS = (
    *("@.on", "@.on", "not @.on", "@.v > 0", "@.v == 1", "@.boss != none", "used(@) > 0", "likes(@, @)"),
    *("some(q in P: likes(q, @))", "(@.boss != none and @.boss.on)", "some(t in T: has(@, t) > 0)"),
)
_WRITES = (
    *("@.v = (@.v + 1) % 3", "@.v = $.v", "@.v = 0", "@.on = not @.on", "@.on = true", "@.on = $.on"),
    *("if @.v > 0 and $.v < 2 { @.v -= 1  $.v += 1 }", "@.boss = $", "likes(@, $) = not likes($, @)"),
    *("used(@) = min(used(@) + 1, 2)", "mood(@, calm) = 1 - mood($, wild)", "for m in Mood { mood(@, m) = 1 }"),
    *("for t in T { has(@, t) = t.w }", "for t in T where t.owner == none { t.owner = @ }"),
    *("for q in P where likes(@, q) { q.on = false }", "let die = roll 0..1  @.v = die"),
    "if @.boss != none { @.boss.v = 2 }",
)


class Tallies:
    def __init__(self, random):
        self._random = random
        self._totals = [self._total() for _ in range(2)]

    def game(self):
        pick, chance = self._random.choice, self._chance
        lines = [HEAD.format(pick("001"), pick(["false", "false", "true"]), pick("01"), pick(["false"] * 3 + ["true"]))]
        for number, (total, share) in enumerate(self._totals):
            lines += [
                f"public state tally{number}: Int = 0",
                f"def share{number}(p: P): Int = {share}",
                f"def total{number}(): Int = {total}",
                f"{pick(['invariant', 'initially'])} kept{number}: tally{number} == total{number}()",
            ]
        lines += [self._event(number) for number in range(self._random.randint(2, 3))]
        if chance(0.6):
            lines.append(f"event join(a: new P) by gm {{\n  {_room('P')}\n  create a {self._newcomer('a')}\n}}")
        if chance(0.3):
            lines.append(f"event make(a: P) by gm {{\n  {_room('T')}\n  let t = new T {{ owner: a }}\n}}")
        if chance(0.4):
            test, cure = pick([("a.on and a.v == 2", "a.on = false"), ("a.v == 2", "a.v = 1")])
            lines.append(f"when mend(a: P) if {test} {{\n  {self._counted(['a'], cure)}\n}}")
        if chance(0.2):
            born = f"let b = new P {self._newcomer('b')}"
            lines.append(f"when breed(a: P) if a.v == 2 and count(p in P) < 3 {{\n  {born}\n}}")
        for phase in (phase for phase in ("turn_start", "turn_end") if chance(0.25)):
            lines.append(f"on {phase}(a{phase}: P) {{\n  {self._change([f'a{phase}'])}\n}}")
        return "\n".join(lines) + "\n"

    def claim(self, name):
        pick, number = self._random.choice, self._random.randrange(2)
        total, tally, op = self._totals[number][0], f"tally{number}", pick(["==", "<=", ">=", "<=", ">="])
        other, slack = self._total()[0], pick(["", "", " + 1", " - 1", " + 2"])
        looking_back = [f"{total} - {tally} {op} old({total} - {tally})", f"{other} {op} old({other}){slack}"]
        form, test = pick(
            [
                ("invariant", f"{total} {op} {tally}{slack}"),
                ("invariant", f"{total} {op} {other}{slack}"),
                ("invariant", f"{other} {op} {pick('0123')}"),
                ("invariant", f"all(x in P: {pick(_NUMBERS).replace('@', 'x')} <= {other})"),
                ("step", pick(looking_back)),
                ("turn", pick([*looking_back, f"{total} {op} {tally}"])),
            ]
        )
        return f"{form} {name}: {test}"

    def _chance(self, probability):
        return self._random.random() < probability

    def _total(self):
        """A sum or count over P, and what one `p` adds to it."""
        number, test = (self._random.choice(each).replace("@", "p") for each in (_NUMBERS, _TESTS))
        return self._random.choice(
            [
                *[(f"sum(p in P: {number})", number), (f"count(p in P: {test})", f"if {test} then 1 else 0")] * 3,
                (f"sum(p in P where {test}: {number})", f"if {test} then {number} else 0"),
                ("count(p in P, q in P: likes(p, q))", "count(q in P: likes(p, q))"),
                ("sum(p in P, t in T: has(p, t))", "sum(t in T: has(p, t))"),
                ("count(p in P, m in Mood: mood(p, m) > 0)", "count(m in Mood: mood(p, m) > 0)"),
            ]
        )

    def _event(self, number):
        by = self._random.choice(["gm", "gm", "player"])
        names = ["actor" if by == "player" else "a", "b"][: self._random.randint(1, 2)]
        lines = [f'require {names[0]} != b else SAME "No."'] if names[1:] and self._chance(0.7) else []
        if self._chance(0.4):
            lines.append(f'require {self._random.choice(_TESTS).replace("@", names[0])} else NO "No."')
        params = ", ".join(f"{name}: P" for name in names if name != "actor")
        return f"event e{number}({params}) by {by} {{\n  " + "\n  ".join([*lines, self._change(names)]) + "\n}"

    def _change(self, names):
        writes = self._random.sample(_WRITES, self._random.randint(1, 2))
        return self._counted(names, "\n  ".join(each.replace("@", names[0]).replace("$", names[-1]) for each in writes))

    def _counted(self, names, writes):
        shares = [" + ".join(f"share{number}({name})" for name in names) for number in range(2)]
        before = [f"let was{number} = {share}" for number, share in enumerate(shares)]
        after = [f"tally{number} += {share} - was{number}" for number, share in enumerate(shares)]
        return "\n  ".join([*before, writes, *after])

    def _newcomer(self, name):
        fields = self._random.choice(["{}", "{ v: 1 }", "{ on: true }"])
        return "\n  ".join([fields, *(f"tally{n} += share{n}({name})" for n in range(2) if self._chance(0.85))])


def _room(kind):
    return f'require count(x in {kind}) < 3 else FULL "No."'
