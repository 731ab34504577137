"""Rules that are too large, too deep or too explosive are refused, and what is just inside the limits runs."""

import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.contracts import bundle
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.steps import run_step
from tests.compiler.frontend.support import PRELUDE, event, mistakes


def chain(first, next, length):
    return first + "".join(next.format(this=n + 1, last=n) + "\n" for n in range(length))


TICK = "action a0 { clock += 1 }\n"
TOO_LARGE = {
    "characters": "#" * 500_000,
    "brackets": "invariant i: " + "(" * 200_000 + "true" + ")" * 200_000,
    "prefixes": "invariant i: " + "not " * 1000 + "true",
    "a long sum": "invariant i: " + "clock + " * 501 + "1 > 0",
    "an endless chain": "invariant i: " + "a implies " * 5_000 + "true",
    "chains within chains": "invariant i: ((clock" + " + 1" * 300 + ")" + " + 1" * 300 + ") > 0",
    "101 brackets": "invariant i: " + "(" * 101 + "true" + ")" * 101,
    "101 blocks": event("if true { " * 101 + "}" * 101),
    "long definitions": chain("def d0: Int = clock\n", "def d{this}: Int = d{last}" + " + 1" * 400, 4),
    "fields": "def f(p: Person): Int = p" + ".friend" * 200,
    "else if": event("if true { } else " * 502 + "{ }"),
    "a hole": event('require true else NO "{' + "-" * 200 + '1}"'),
    "binders": "invariant i: all(" + ", ".join(f"p{n} in Person" for n in range(17)) + ": true)",
    "statements": event("clock = 1 " * 2001),
    "doubling actions": chain(TICK, "action a{this} {{ a{last}() a{last}() }}", 60) + event("a60()"),
    "many calls": chain("action a { clock = max(" + "1, " * 5000 + "1) }", "event e{this} by gm {{ a() }}", 30),
    "deep actions": chain(TICK, "action a{this} {{ a{last}() }}", 200),
    "doubling definitions": chain("def d0: Int = clock\n", "def d{this}: Int = d{last} + d{last}", 60),
    "deep definitions": chain("def d0: Int = clock\n", "def d{this}: Int = d{last}", 300),
    "on change": chain("on change { " + "clock += 1 " * 600 + "}", "event e{this} by gm {{ }}", 300),
}


@pytest.mark.parametrize("text", TOO_LARGE.values(), ids=TOO_LARGE)
def test_refused_once(text):
    assert [code for code, _ in mistakes(text)] == ["too_large"]


def test_a_file_of_noise_is_given_up():
    assert mistakes("@" * 400_000, "") == [("stray_character", "@")] * 50


DEEPEST = {
    "actions": chain("action a0 { clock = " + "-" * 90 + "(clock + 1) }", "action a{this} {{ a{last}() }}", 98)
    + event("a98()", ""),
    "definitions": chain("def d0: Int = clock + 1 ", "def d{this}: Int = d{last}", 115)
    + event("clock = " + "-" * 90 + "d115", ""),
    "constants": "".join(f"const c{n} = c{n + 1} " for n in range(1500)) + "const c1500 = 1" + event("clock = c0", ""),
    "wide": event("clock = max(" + "clock, " * 2000 + "1)", ""),
}


@pytest.mark.parametrize("text", DEEPEST.values(), ids=DEEPEST)
def test_the_deepest_rules_are_stored_and_run(text):
    program = Program(bundle.decode(bundle.encode(compile_text(PRELUDE + text))).rules)
    assert run_step(program, program.blank, program.events["e"], {}, SeededDice(0)).after.get("clock") == 1
