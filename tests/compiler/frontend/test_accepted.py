"""Rules that must compile, and what they then do in the runtime."""

import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.contracts import ir
from lorelaw.runtime.claims import Watcher
from lorelaw.runtime.dice import ScriptedDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import read_turn
from lorelaw.runtime.turns import play_turn
from lorelaw.runtime.visibility.views import Sight
from lorelaw.runtime.worlds import start_world
from tests.compiler.frontend.support import PRELUDE, event, rules

NO = 'else NO "No."'
WORLD = {
    "entities": {"Person": {"ann": {"name": "Ann", "coins": 3, "friend": "bo"}, "bo": {"name": "Bo", "coins": 5}}},
}
ANN_AND_BO = {"p": "ann", "q": "bo"}


def play(text, args=ANN_AND_BO, rolls=(), watcher=None):
    program = Program(rules(text))
    turn = read_turn(program, {"events": [{"event": "e", **args}]})
    return play_turn(program, start_world(program, WORLD), turn, ScriptedDice(rolls), watcher).after


@pytest.mark.parametrize(
    ("expr", "value"),
    [
        ("1 + 2 * 3 - 4", 3),
        ("10 - 3 - 2", 5),
        ("-7 / 2", -4),
        ("-7 % 3", 2),
        ("(clock - 7) / 2", -4),
        ("(clock - 7) % (1 + 2)", 2),
        ("- - p.coins", 3),
        ("1_000 + 007", 1007),
        ("min(9, p.coins, q.coins) + max(-1, -2)", 2),
        ("if false then 1 else if true then 2 else 3 + 4", 2),
        ("if clock > 0 implies clock > 0 implies clock > 0 then 1 else 0", 1),
        ("if clock == 0 or clock > 0 and clock > 0 then 1 else 0", 1),
        ("if clock == 0 or clock == 0 implies clock > 0 then 1 else 0", 0),
        ("if not clock == 1 and not not clock == 0 then 1 else 0", 1),
        ("if p.mood == calm and angry > p.mood and calm < Mood.angry then 1 else 0", 1),
        ("if p.mood in {angry} or p not in {p, q} then 1 else 0", 0),
        ("if p.friend in {q} and q.friend not in {p, q} then 1 else 0", 1),
        ("if p.friend == q and none == q.friend then 1 else 0", 1),
        ('if p.name == "A\\"nn" or p.name != "Ann" then 1 else 0', 0),
        ("count(x in Person) + count(m in Mood where m != calm) + count(x in {1, 2, 2}: x > 0)", 5),
        ("sum(x in Person, y in Person where x != y: x.coins * y.coins)", 30),
        ("sum(p in Person: p.coins) + p.coins", 11),
        ("sum(x in Person: sum(x in Person: x.coins))", 16),
        ("sum(x in Person, y in {x}: y.coins)", 8),
        ("if p.friend != none then p.friend.coins else 0", 5),
        ("if q.friend == none or q.friend.coins > 0 then 1 else 0", 1),
        ("if q.friend != none implies q.friend.coins > 0 then 1 else 0", 1),
        ("sum(x in Person where x.friend != none: x.friend.coins)", 5),
        ("if sees(p, q.name) and sees(p, q) and not sees(p, q.coins) and not sees(p, p.friend) then 1 else 0", 1),
        ("openly(p.coins)", 3),
    ],
)
def test_value(expr, value):
    assert play(event(f"clock = {expr}")).get("clock") == value


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("const A = B * 2  const B = 3 " + event("clock = A"), 6),
        ("const A: Int in 1..9 = 1  override A = 4  const B = A + 1 " + event("clock = 20 / B"), 4),
        ("const CALM: set of Mood = {calm} " + event("if p.mood in CALM { clock = 1 }"), 1),
        ("def f(n: Int, by: Int? = 2): Int = if by != none then n * by else 0 " + event("clock = f(4)"), 8),
        ("def f(actor: Person): Int = actor.coins  def g: Int = 1 " + event("clock = f(q) + g + g()"), 7),
        ("action a(n: Int) { clock += 1  clock += n } " + event("clock = 10  a(clock)"), 21),
        ("action a(p: Person, q: Person) { clock = p.coins - q.coins } " + event("a(q, p)"), 2),
        ("action a(n: Int = 4) { let x = n  clock += x } " + event("let x = 1  a()  a(x)  clock += x"), 6),
        ("action a(y: Person) { clock = count(x in Person: x == y) } " + event("let x = p  a(x)"), 1),
        (event("let clock = 5  p.coins = clock") + "on turn_end { clock = sum(x in Person: x.coins) }", 10),
        (
            event("let n = 2  clock = 1") + "extend event e(m: Int = 5) { clock = clock * 100 + old(clock) + n * m }",
            110,
        ),
        (event("let n = 2  let n = n + 1  if true { let n = 9 }  clock = n"), 3),
        (event("") + "extend event e(actor: Int = 4) { clock = actor }", 4),
        ("on turn_end(actor: Int = 2) { clock += actor } " + event(""), 2),
        ("extend event e { clock += 1 }  extend event e { clock = clock * 3 }" + event(""), 3),
        ("on change { clock += sum(p in Person: p.coins - old(p.coins)) } " + event("p.coins += 4"), 4),
        ("on change { clock += 1 }  on turn_start { }  when w if clock == 2 { } " + event(""), 3),
        ("on turn_start(n: Int) { clock += n }  on turn_end(n: Int = 3) { clock += n } " + event(""), 6),
        ("on turn_end { clock += 1 }  on turn_end { clock = clock * 5 } " + event(""), 5),
        ("enum Side { clock, calm }  state side: Side = clock " + event("if side == clock { clock = 1 }"), 1),
        ("extend enum Mood { glad } " + event("p.mood = glad  clock = count(m in Mood: m <= p.mood)"), 3),
        (event('let r = new Person { name: "R", coins: p.coins }  clock = r.coins + count(x in Person)'), 6),
        ("state n: Int in 0..9? = 2 " + event("if n != none { n += 1 }  if n != none { clock = n }"), 3),
    ],
)
def test_effect(text, clock):
    assert play(text).get("clock") == clock


def test_rolls_of_one_name_are_drawn_apart():
    text = "action a { let die = roll 1..6  clock = clock * 10 + die } " + event("let die = roll -3..3  a()  a()")
    assert play(text, rolls=[-2, 4, 5]).get("clock") == 45


def test_a_loop_passes_its_variable_through_actions():
    text = "action a(x: Person) { for y in Person { trust(x, y) = y.coins } } " + event("for y in Person { a(y) }")
    assert play(text).rows("trust") == {("ann", "ann"): 3, ("ann", "bo"): 5, ("bo", "ann"): 3, ("bo", "bo"): 5}


KNOWN = f"require p.friend != none {NO} "
DIE = "let die = roll 1..6 "


@pytest.mark.parametrize(
    "text",
    [
        event(KNOWN + "p.friend.coins += 1  clock = 1  p.friend.coins += 1"),
        event(KNOWN + "let f = p.friend  p.friend = none  f.coins = 1"),
        event(KNOWN + "if p.friend == none { }  q.friend = p.friend"),
        event(KNOWN + "for x in Person { x.friend = none  x.coins = p.friend.coins }"),
        event("if p.friend == none { } else { p.friend.coins = 1 }"),
        event("if not (p.friend == none or clock > 0) { p.friend.coins = 1 }"),
        event("if p.friend == q { p.friend.coins = 1 }"),
        event("if p.friend in {q} { p.friend.coins = 1 }"),
        event("if openly(p.friend != none) { p.friend.coins = 1 }"),
        event("if p.friend != none and p.friend.friend != none { p.friend.friend.coins = 1 }"),
        event(f"if clock > 0 {{ {KNOWN} }} else {{ {KNOWN} }}  p.friend.coins = 1"),
        event('require p.friend == none else TAKEN "{p.friend.name}"'),
        event("reveal clock to p.friend  reveal p.friend to {p, q}  reveal 1 to everyone"),
        event("if o != none { p.friend = none  o.coins = 1 }", "p: Person, o: Person? = none"),
        event("p.friend = if clock > 0 then none else q  q.friend = if clock > 0 then p else none"),
        f"action need(x: Person) {{ require x.friend != none {NO} }}" + event("need(p)  p.friend.coins = 1"),
        "when w(p: Person) if p.friend != none order by p.friend.coins { p.friend.coins = 0 }",
        "step s: actor != none implies actor.coins >= old(actor.coins)",
        "step s: all(p in Person where old(p.friend) != none: old(p.friend).coins >= old(p.friend.coins))",
        "step s: all(p in Person where old(p.friend != none): old(p.friend.coins) > 0)",
        "on change { for p in Person where old(p.friend) != none { p.friend = old(p.friend).friend } }",
        event(f"require clock > 0 {NO} {DIE} clock = die"),
        event(f"{DIE} clock = die  require p.coins > 0 {NO}"),
        event(f"{DIE} clock = die  clock = 0  require clock == 0 {NO}"),
        event(f"{DIE} if p.is_player {{ clock = die }} else {{ require clock > 0 {NO} }}"),
        event(f"for x in Person {{ {DIE} x.coins = die  require x.coins > 0 {NO} }}"),
        event(f"{DIE} clock = die") + f"extend event e {{ require old(clock) > 0 {NO} }}",
        event('if clock > 0 { create p { name: "a" } } else { create p { name: "b" } }  p.coins = 1', "p: new Person"),
        'action make(x: new Person) { create x { name: "" } }' + event("make(p)  p.coins = 1", "p: new Person"),
        event("for x in Person { if x == p { x.coins += 1 } else { x.coins -= 1 } }"),
        event("for x in Person { x.coins += 1  x.coins = 2 }  for x in Person { x.coins += 1 }"),
        "state s(p: Person, m: Mood): Int = 0 " + event("for x in Person { s(x, calm) += 1  s(x, angry) += 1 }"),
        "action tip { actor.coins += 1 }  event e by player { tip() }",
        "initially start: clock == 0  event clock by gm { }  action clock { }  possible clock: true",
        "enum 阶段 { 开始, 结束 }  state 阶段: 阶段 = 阶段.开始  invariant 阶段: 阶段 != 阶段.结束",
        "kind कमरा { नाम: Text }  kind اتاق\u200cها { }  state caf\u00e9: Int = 0  invariant i: cafe\u0301 == 0",
        event("uncover Person  uncover Person.coins  uncover trust  uncover clock"),
        "kind Fact visible if viewer.is_player { public guarded text: Text }",
        event("", "self: Person, viewer: Person"),
    ],
)
def test_it_compiles(text):
    assert rules(text).name == "sample"


def test_line_breaks_carry_no_meaning():
    text = event(f"require clock >= 0 {NO} p.coins = 1 q.coins = - 2 trust ( p , q ) = 3")
    state = play("\n".join(text.split()))
    assert [state.get("Person.coins", ("bo",)), state.get("trust", ("ann", "bo"))] == [-2, 3]


def test_docs_reach_the_rules():
    found = compile_text(
        """## A game.
        game g version "1"
        ## First line.
        # A remark.
        ##   Indented.
        kind K {
          ## A field.
          x: Int  ## The next.
          y: Int
        }
        ########
        event e(
          ## How many.
          n: Int) by gm { }
        """
    ).rules
    docs = [each.doc for each in (found, *found.kinds, *found.slots, *found.events, *found.events[0].params)]
    assert docs == ["A game.", "First line.\n  Indented.", "A field.", "The next.", "", "How many."]


def test_machine_edges():
    text = "machine M { a -> b, c  b -> c -> d, e -> a  f }  extend machine M { d -> f }"
    machine = rules(text).enums[-1]
    assert machine.members == tuple("abcdef")
    assert ["".join(edge) for edge in machine.edges] == ["ab", "ac", "bc", "cd", "ea", "df"]


@pytest.mark.parametrize(
    ("declared", "body", "broken"),
    [
        ("state n: Int in 0..3 = 0", "n = 3", []),
        ("state n: Int in 0..3 = 0", "n = 4", ["range:n"]),
        ("state n(a: Person, m: Mood): Int in 0..3? = none", "n(p, calm) = 0", []),
        ("state n(a: Person, m: Mood): Int in 0..3? = none", "n(p, angry) = -1", ["range:n"]),
        ("extend kind Person { n: Int in 0..3 = 0 }", "q.n = 4", ["range:Person.n"]),
        ("state m: M = a", "m = b", []),
        ("state m: M = a", "m = b  m = c", ["machine:m"]),
        ("state m: M? = none", "m = c", []),
        ("state m(x: Person): M? = a", "m(p) = c", ["machine:m"]),
        ("kind K { m: M = a }", "let k = new K { m: b }", []),
        ("kind K { m: M = a }", "let k = new K { m: c }", ["machine:K.m"]),
        ("kind K { m: M }", "let k = new K { m: c }", []),
    ],
)
def test_the_claims_that_types_make(declared, body, broken):
    text = f"machine M {{ a -> b -> c }} {declared} {event(body)}"
    watcher = Watcher(Program(rules(text)), strict=False)
    play(text, watcher=watcher)
    assert [violation.claim.id for violation in watcher.violations] == broken


@pytest.mark.parametrize(
    ("condition", "seen"),
    [
        ("clock == 0", True),
        ("viewer.is_player or clock == 0", True),
        ("viewer.is_player or (viewer.coins > 0 or clock == 0)", True),
        ("clock == 0 and (clock == 0 or viewer.is_player)", False),
        ("viewer == viewer", False),
        ("not viewer.is_player or clock > 0", False),
        ("no(k in K: k.viewer)", True),
    ],
)
def test_what_the_spectator_sees(condition, seen):
    program = Program(rules(f"kind K {{ viewer: Bool }}  state s: Int = 1 visible if {condition}"))
    assert Sight(program, start_world(program, WORLD), "public").sees("s", ()) == seen


def test_a_step_claim_on_a_phase_covers_each_of_its_hooks():
    found = rules("on turn_end { }  on turn_start { }  on turn_end { }  step s on turn_end, e: true " + event(""))
    assert found.claims[0].on == ("turn_end", "turn_end#2", "e")


def test_a_message_keeps_its_source():
    (require,) = rules(event('require false else NO "\\{{p.name}\\} owes " "{ trust(p, q) }."')).events[0].body
    assert [getattr(part, "source", part) for part in require.message.parts] == [
        *("{", "p.name", "} owes ", " trust(p, q) ", ".")
    ]
    assert require.message.source == "\\{{p.name}\\} owes { trust(p, q) }."


def test_a_scenario_is_shaped_as_requests():
    (scenario,) = compile_text(
        PRELUDE
        + """
        state met(a: Person, m: Mood): Bool = false
        on turn_start(tags: set of Mood = {}) { }
        event join(who: new Person, by: Person?) by gm { create who { name: "" } }
        event wave(to: set of Person) by player { }
        scenario "A meeting" {
          world { Person ann { name: "Ann", mood: angry, friend: "b-2" }  met(ann, calm)  trust(ann, ann) = -2 }
          seed 7
          turn(tags: {Mood.calm}) { join(who: cy, by: none)  wave(to: {cy}) as ann } rolls 1, -2
          turn { wave() } refused INVALID_INPUT
          expect cy.friend == "b-2"
        }"""
    ).scenarios
    first, second, expect = scenario.steps
    assert (scenario.name, scenario.seed, first.rolls, second.refused) == ("A meeting", 7, (1, -2), "INVALID_INPUT")
    assert scenario.world == {
        "entities": {"Person": {"ann": {"name": "Ann", "mood": "angry", "friend": "b-2"}}},
        "state": {"met": [["ann", "calm"]], "trust": [["ann", "ann", -2]]},
    }
    assert first.turn == {
        "tags": ["calm"],
        "events": [{"event": "join", "who": "cy", "by": None}, {"event": "wave", "as": "ann", "to": ["cy"]}],
    }
    cy, other = (ir.Lit(id, ir.KindType("Person")) for id in ("cy", "b-2"))
    assert expect.test == ir.Compare("==", ir.Read("Person.friend", (cy,)), ir.Wrap(other))


def test_migrations_are_put_in_order():
    text = """
    migrate "0.2" -> "1.0.0" { rename Person.gold -> Person.coins  fill trust = if a == b then 1 else 0 }
    migrate "0.1" -> "0.2" { rename Person.cash -> Person.gold  drop rumours }"""
    steps = compile_text(PRELUDE + text).migrations
    assert [(step.source, [(change.op, change.old, change.new) for change in step.changes]) for step in steps] == [
        ("0.1", [("rename", "Person.cash", "Person.gold"), ("drop", "rumours", "")]),
        ("0.2", [("rename", "Person.gold", "Person.coins"), ("fill", "", "trust")]),
    ]
