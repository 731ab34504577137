"""Which `Bound`s a rule gets."""

import pytest

from lorelaw.compiler.printer import Printer
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend
from tests.compiler.frontend.support import event, mistakes, rules

DECLARED = """
state wall(x: Int in 0..9): Int = 0
state spare: Int? = none
def share(heads: Int): Int = clock / heads
def safe_share(heads: Int): Int = if heads > 0 then share(heads) else 0
def spread(n: Int): Int = sum(p in Person: n / p.coins)
action split(heads: Int) { if heads > 0 { clock = clock / heads } }
"""


def bounds(body):
    lowered = rules(DECLARED + event(body, "p: Person, n: Int"))
    return [Printer(lowered).text(node.test) for node in descend(lowered.events) if isinstance(node, ir.Bound)]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("clock = n / 2 + wall(3) + share(4) + safe_share(0)  let a = roll 2d6  repeat 3 { }", []),
        ("clock = n / clock + n % clock", ["clock >= 1"]),
        ("clock = 9 / (9 / n)", ["n >= 1", "9 / n >= 1"]),
        ("if n > 0 and 9 / n > 1 { }", ["n > 0 implies n >= 1"]),
        ("if n == 0 or 9 / n > 1 { }", ["not (n == 0) implies n >= 1"]),
        ("clock = if n < 0 then 1 else 9 / n", ["not (n < 0) implies n >= 1"]),
        ("clock = spare otherwise 9 / n", ["spare == none implies n >= 1"]),
        ('require n > 3 else NO "{9 / n}"', ["not (n > 3) implies n >= 1"]),
        ("clock = sum(q in Person where q != p: 9 / q.coins)", ["all(q in Person where q != p: q.coins >= 1)"]),
        ("for q in Person where 9 / q.coins > 1 { }", ["all(q in Person: q.coins >= 1)"]),
        ("clock = count(a in 1..n, b in 1..9 / a)", ["all(a in 1..n: a >= 1)"]),
        ("clock = safe_share(n - 1)", ["n - 1 > 0 implies n - 1 >= 1"]),
        ("clock = spread(p.coins)", ["all(p_2 in Person: p_2.coins >= 1)"]),
        ("wall(n) += 1", ["n >= 0 and n <= 9"]),
        ("let a = roll n d clock keep highest p.coins", ["n >= 0 and n <= 1000", "clock >= 1", "p.coins >= 0"]),
        ("let a = roll 2..n", ["2 <= n"]),
        ("repeat n { }", ["n >= 0 and n <= 1000"]),
        ("let a = pick(q in Person where q != p: q.coins)", ["all(q in Person where q != p: q.coins >= 0)"]),
        ("split(0)", ["false"]),
    ],
)
def test_the_bounds_of(body, expected):
    assert bounds(body) == expected


def test_a_bound_in_old_reads_the_old_state():
    lowered = rules(event("") + "extend event e { clock = old(9 / clock) }")
    assert Printer(lowered).text(lowered.events[0].body[0].test) == "old(clock >= 1)"


def test_a_reaction_has_an_invariant_for_its_condition_and_order():
    lowered = rules("when w(p: Person) if clock > 0 and 9 / clock > 1 order by 9 / p.coins { clock = 0 }")
    (claim,) = (each for each in lowered.claims if each.id == "bounds:w")
    expected = "(clock > 0 implies clock >= 1) and (clock > 0 and 9 / clock > 1 implies p.coins >= 1)"
    assert (claim.form, Printer(lowered).text(claim.test)) == ("invariant", f"all(p in Person: {expected})")


@pytest.mark.parametrize(
    ("text", "underlined"),
    [
        (event("clock = wall(10)"), "10"),
        (event("repeat 1001 { }"), "1001"),
        (event("let a = pick(q in Person: -1)"), "-1"),
        (event("clock = share(1 - 1)"), "heads"),
        ("action cut(parts: Int) { clock = 9 / parts }" + event("cut(0)"), "parts"),
    ],
)
def test_a_bad_constant_is_a_mistake(text, underlined):
    assert mistakes(DECLARED + text) == [("out_of_range", underlined)]


def test_conditions_that_double_with_each_def_are_refused():
    chain = "".join(f"def f{n}(x: Int): Int = f{n - 1}(x + x)\n" for n in range(1, 40))
    text = f"def f0(x: Int): Int = 9 / x\n{chain}{event('clock = f39(clock)')}"
    assert [code for code, _ in mistakes(text)] == ["too_large"]
