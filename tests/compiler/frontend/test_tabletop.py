"""What the forms for dice, cards, choices and sequential loops compile to, judged by playing them."""

import random
from pathlib import Path

import pytest

from lorelaw.compiler.build import compile_game, compile_text
from lorelaw.compiler.frontend.translations import translatable
from lorelaw.compiler.printer import Printer
from lorelaw.compiler.simulation.scenarios import run_scenario
from lorelaw.contracts import ir
from lorelaw.dsl.diagnostics import RulesError
from lorelaw.runtime.program import Program
from tests.compiler.frontend.invariants import verify
from tests.compiler.frontend.support import PRELUDE, event, mistakes, rules

WORLD = 'world { Person ann { name: "A", coins: 5 }  Person bo { name: "B", coins: 2, friend: ann } }'
NO = 'else NO "No."'


def failures(text):
    bundle = compile_text(text)
    verify(bundle.rules)
    outcomes = [run_scenario(Program(bundle.rules), bundle, each) for each in bundle.scenarios]
    assert outcomes
    return [each.failure for each in outcomes if each.failure]


def test_the_sample_of_every_form_plays():
    assert failures((Path(__file__).parents[2] / "dsl" / "tabletop.law").read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    ("declared", "body", "rolls", "clock"),
    [
        ("", "let x = roll 2d6 * 2 - 1d4 + 1  clock = x", "rolls 3, 4, 2", 13),
        ("", "let x = roll 1d6 + 1d6  clock = x", "rolls 3, 4", 7),
        ("", "var n = 2  let pool = dice n d 6  n = 0  clock = sum(f in pool: f)", "rolls 4, 4", 8),
        ("", "let pool = dice 3d6  for f in pool in order by -f { clock = clock * 10 + f }", "rolls 2, 6, 2", 622),
        ("", "let pool = dice 2d6  clock = first(f in pool order by -f) otherwise 0", "rolls 2, 5", 5),
        ("", "clock = (min(p in Person: p.coins) otherwise 0) * 10 + (max(p in Person: p.coins) otherwise 0)", "", 25),
        ("", "clock = max(p in Person where p.coins > 9: p.coins) otherwise none otherwise 3 + 4", "", 7),
        ("", "let pool = dice 3d6  clock = count(die in 1..6 where die in pool)", "rolls 2, 5, 5", 2),
        ("", "clock = count(p in {q in Person})", "", 2),
        ("", "clock = match 7 + clock { 1..7 -> 1, 5..9 -> 2, else -> 3 }", "", 1),
        ("state m: Mood? = none", "clock = match m { calm, angry -> 1, none -> 2 }", "", 2),
        ("state n: Int? = 4", "clock = match n { none -> 0, 1..5 -> n, else -> -n }", "", 4),
        ("", 'clock = match "b" { "a" -> 1, else -> match clock == 0 { true -> 2, false -> 3 } }', "", 2),
        ("enum E { a(n: K), b(n: K + 1) } const K = 2 const L = E.b.n", "clock = L * a.n", "", 6),
        ("def abs(n: Int): Int = 9  def first(b: Bool): Int = 1", "clock = abs(-2) + first(clock in {0})", "", 10),
        ("action a(): Int { clock = 5  return 2 }", "clock += a()", "", 7),
        (
            "action a(p: Person): Person { if p.friend == none { return p }  return p.friend }",
            "for p in Person in order { let q = a(p)  clock += q.coins }",
            "",
            10,
        ),
        (
            "action a(n: Int): Int { if n > 3 { return 1 }  return 7 }",
            "for p in Person { p.coins = a(p.coins) }  clock = sum(p in Person: p.coins)",
            "",
            8,
        ),
    ],
)
def test_it_computes(declared, body, rolls, clock):
    scenario = f"scenario s {{ {WORLD} turn {{ e() }} {rolls} expect clock == {clock} }}"
    assert failures(f"{PRELUDE}{declared}\n{event(body, '')}{scenario}") == []


def random_block(rng, depth):
    """Statements as rule text, and the same as lines of Python."""
    law, python = [], []
    for _ in range(rng.randint(1, 3)):
        form, n = rng.choice(["add", "add", "if", "if", "loop"] if depth else ["add"]), rng.randint(2, 4)
        if form == "add":
            place = rng.choice(["x", "clock"])
            law.append(line := f"{place} = {place} * 2 + {n}")
            python.append(line)
            continue
        heads = (
            [(f"if (x + clock) % {n} == 0",) * 2, ("else",) * 2]
            if form == "if"
            else [(f"repeat {n}", f"for _ in range({n})")]
        )
        for law_head, python_head in heads:
            inner_law, inner_python = random_block(rng, depth - 1)
            law.append(f"{law_head} {{ {inner_law} }}")
            python += [f"{python_head}:", *(f" {line}" for line in inner_python)]
    if rng.random() < 0.3:
        law.append("return x % 97")
        python.append("return x % 97, clock")
    return "\n".join(law).replace("* 2", "% 99 * 2"), [line.replace("* 2", "% 99 * 2") for line in python]


@pytest.mark.parametrize("seed", range(25))
def test_early_returns_agree_with_python(seed):
    law, python = random_block(random.Random(seed), 3)
    oracle = {}
    exec("\n".join(["def a(x, clock):", *(f" {line}" for line in python), " return -1, clock"]), oracle)
    text = f"state out: Int = 0\naction a(n: Int): Int {{ var x = n\nif true {{ {law} }}\nreturn -1 }}"
    text += event("clock = 0  out = a(n)", "n: Int")
    for n in range(4):
        out, clock = oracle["a"](n, 0)
        text += f"scenario s{n} {{ turn {{ e(n: {n}) }} expect out == {out} and clock == {clock} }}\n"
    assert failures(PRELUDE + text) == []


def test_a_pattern_is_redundant_exactly_if_earlier_ones_cover_its_numbers():
    rng = random.Random(0)
    for _ in range(40):
        ranges = [(low := rng.randrange(9), low + rng.randrange(3)) for _ in range(6)]
        covered, redundant = set(), ["again"]
        for low, high in ranges:
            redundant += [f"{low}..{high}"] * (covered >= set(range(low, high + 1)))
            covered |= set(range(low, high + 1))
        arms = "".join(f"{low}..{high} -> 0, " for low, high in ranges)
        found = mistakes(f"const again = 99 def f(): Int = match clock {{ 99, again -> 0, {arms} else -> 1 }}")
        assert found == [("match_arms", text) for text in redundant]


def test_a_constant_range_stays_a_roll_and_other_rolls_are_dice():
    body = rules(event("let a = roll 1..2 * 3  let b = roll 1d6  let c = roll 1..p.coins")).events[0].body
    assert [type(each) for each in body] == [ir.Roll, ir.Dice, ir.Bound, ir.Dice]


def test_secret_and_openly_reach_the_rules():
    written = (
        "let a = secret roll 1d6  let b = secret dice 2d6  let c = openly pick(x in Person)  let f = pick(x in Mood)"
    )
    a, b, c, f, g, _ = rules(event(f"{written}  openly shuffle(x in Person) into x.coins")).events[0].body
    assert (a.secret, b.secret, b.pool, c.open, f.open, g.open) == (True, True, True, True, False, True)


@pytest.mark.parametrize(
    "body",
    [
        f"let a = pick(x in Person)  require a != none {NO}  a.coins = 1",
        f"repeat 2 {{ let a = pick(x in Person where x.coins == 0)  require a != none {NO}  a.coins = 1 }}",
        f"let a = pick(x in Person)  let b = pick(x in Person where x != a)  require b != none {NO}",
        f"let a = pick(x in Person)  if a == none {{ require clock > 0 {NO} }}",
        f"let pool = dice clock d 6  require count(f in pool) > 0 {NO}",
        f"for x in Person in order {{ require x.is_player {NO}  let a = roll 1d6  x.coins = a }}",
    ],
)
def test_a_require_that_chance_does_not_decide(body):
    assert rules(event(body)).events


@pytest.mark.parametrize(
    "body",
    [
        f"let a = pick(x in Person)  require a != p {NO}",
        f"let a = pick 2 of (x in Person)  require p in a {NO}",
        f"let n = roll 1d6  let a = pick(x in Person where x.coins == n)  require a != none {NO}",
        f"let n = roll 1d6  p.coins = n  let a = pick(x in Person where x.coins > 3)  require a != none {NO}",
        f"let a = pick(x in Person)  let b = pick(x in Person where x.friend == a)  require b != none {NO}",
        f"let pool = dice 2d6  require 6 in pool {NO}",
        f"shuffle(x in Person) into x.coins  require p.coins == 1 {NO}",
        f"var n = 0  let a = roll 1d6  if a > 3 {{ n = 1 }}  require n == 0 {NO}",
        f"repeat 2 {{ require clock < 6 {NO}  let a = roll 1d6  clock = a }}",
        f"var m = 0  var n = 0  repeat 3 {{ require m < 6 {NO}  m = n  let a = roll 1d6  n = a }}",
        f"let a = roll 1d6  clock = a  repeat p.coins {{ clock = 0 }}  require clock == 0 {NO}",
        f"let a = roll 1d6  repeat a {{ require clock > 0 {NO} }}",
        f"let a = lucky()  require a {NO}",
        "wary()",
    ],
)
def test_a_require_that_chance_decides(body):
    actions = "action lucky(): Bool { let a = roll 1d6  if a == 6 { return true }  return false }\n"
    if body == "wary()":
        actions = f"action wary() {{ let a = roll 1d6  if a == 6 {{ return }}  require clock > 0 {NO} }}"
    assert [code for code, _ in mistakes(actions + event(body))] == ["refusal_after_roll"]


@pytest.mark.parametrize(
    "body",
    [
        "if p.friend != none { repeat 2 { p.friend.coins += 1  p.friend = none } }",
        "for x in Person in order where x.friend != none { x.friend.coins += 1  q.friend = none }",
        "var x = p.friend  if x != none { x = q.friend  x.coins = 1 }",
        "var x = p.friend  if x != none { repeat 2 { x = q.friend }  x.coins = 1 }",
        "unless_alone(p)  p.friend.coins = 1",
    ],
)
def test_what_a_later_pass_or_an_early_return_may_leave_none(body):
    action = "action unless_alone(p: Person) { if p.friend == none { return }  p.friend.coins = 0 }\n"
    assert [code for code, _ in mistakes(action + event(body))] == ["maybe_none"]


def test_text_in_a_reveal_is_a_translatable_message_only_if_it_has_a_hole():
    lowered = rules(event('repeat 1 { reveal "{p.name} wins." to q }  reveal "A { brace" to q'))
    loop, plain = lowered.events[0].body
    assert (type(loop.body[0].value), plain.value) == (ir.Message, ir.Lit("A { brace", ir.TEXT))
    assert translatable(lowered)["{p.name} wins."] == {"{p.name}"}


def test_a_claim_names_one_of_its_own_games_worlds(tmp_path):
    (tmp_path / "base.law").write_text('game base version "1" state n: Int = 0 possible up in world cellar: n > 0')
    (tmp_path / "base.world.json").write_text("{}")
    with pytest.raises(RulesError, match="no world `cellar`"):
        compile_game(tmp_path / "base.law")
    (tmp_path / "worlds").mkdir()
    (tmp_path / "worlds" / "attic.json").write_text("{}")
    (tmp_path / "game.law").write_text('game g version "1" use "./base.law" possible down in world attic: n < 0')
    assert [(each.id, each.world) for each in compile_game(tmp_path).rules.claims] == [("down", "attic")]


@pytest.mark.parametrize(
    "text",
    [
        "(first(p in Person where p.coins > 0 order by p.coins) otherwise first(p in Person)) != none",
        "(max(p in Person: abs(p.coins)) otherwise 0) + 1 > min(n in 1..clock + 1 where n > 2: n) otherwise 2",
        "some(m in {m in Size where m.bulk > 1}: m == Size.big)",
    ],
)
def test_a_printed_expression_compiles_to_itself(text):
    def lowered(test):
        return rules(f"enum Size {{ small(bulk: 1), big(bulk: 2) }} invariant i: {test}")

    original = lowered(text)
    assert lowered(Printer(original).text(original.claims[0].test)).claims[0].test == original.claims[0].test


@pytest.mark.parametrize(
    "value",
    [
        "match " * 30 + "clock" + " { 1, 2 -> 1, 3..4 -> 2, else -> 0 }" * 30,
        "(if " * 30 + "clock" + " in 1..2 then 1 else 0)" * 30,
        "(max(n in 1..2: " * 16 + "clock" + ") otherwise 0)" * 16,
        "count(n in 0..10_000)",
    ],
    ids=["match", "in", "max", "range"],
)
def test_what_would_be_huge_is_refused(value):
    assert {code for code, _ in mistakes(f"def f(): Int = {value}")} == {"too_large"}
