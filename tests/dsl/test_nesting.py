"""Rules at the limits of nesting and of chains compile, format, print, prove and run."""

import pytest

import lorelaw
from lorelaw.compiler.printer import Printer
from lorelaw.contracts.resources import deep_recursion
from lorelaw.dsl.formatter.formatter import format_text
from lorelaw.dsl.parser.nesting_limits import MAX_LEVELS as DEEP
from lorelaw.dsl.parser.nesting_limits import MAX_LINKS as LONG
from tests.slow import slow_except

HEAD = """game g version "1"
public state x: Int = 1
public state y: Int = 0
initially start: x == 1 and y == 0
invariant small: x == 1 and y <= 1
possible done: y == 1
"""


def as_number(test):
    return f"if {test} then 1 else 2"


# Each is 1 where `x` is.
VALUES = {
    "sum": "x" + " + x - x" * (LONG // 2),
    "product": "x" + " * 1" * LONG,
    "and": as_number("x > 0" + " and x > 0" * LONG),
    "or": as_number("x < 0 or " * LONG + "x > 0"),
    "implies": as_number("x > 0 implies " * LONG + "x == 1"),
    "else if": "".join(f"if x == {n + 2} then 0 else " for n in range(LONG)) + "1",
    "brackets": "(0 + 1 * " * DEEP + "x" + ")" * DEEP,
    "calls": "max(0, " * DEEP + "x" + ")" * DEEP,
    "minus": "-" * DEEP + "x",
    "not": as_number("not (" * DEEP + "x > 0" + ")" * DEEP),
    "logic": as_number("(x < 0 or x > 0 and " * DEEP + "x == 1" + ")" * DEEP),
    "then": "if x > 0 then " * DEEP + "1" + " else 0" * DEEP,
}
BODIES = {name: (f"def value: Int = {value}", "y = value") for name, value in VALUES.items()} | {
    "else if blocks": ("", "".join(f"if x == {n + 2} {{ y = 0 }} else " for n in range(LONG)) + "{ y = 1 }"),
    "blocks": ("", "if x > 0 { " * DEEP + f"y = {VALUES['brackets']}" + " }" * DEEP),
}
ALWAYS = ("sum", "else if blocks", "logic", "blocks")


@pytest.mark.parametrize("name", slow_except(BODIES, *ALWAYS))
def test_rules_at_a_limit(tmp_path, name):
    definition, body = BODIES[name]
    text = f"{HEAD}{definition}\nevent e by gm {{ {body} }}"
    (path := tmp_path / "g.law").write_text(format_text(text, "g.law"))
    bundle = lorelaw.compile_game(path)
    for each in bundle.rules.defs:
        with deep_recursion():
            assert Printer(bundle.rules).text(each.body).count("x") == VALUES[name].count("x")
    with lorelaw.Service() as service:
        session = service.new(game=str(path), unproved=True)["session"]
        service.commit(session=session, request_id="r", revision=0, summary="Once.", events=[{"event": "e"}])
        assert service.view(session=session)["view"]["state"]["y"] == 1
    verdicts = {each.id: each.verdict for each in lorelaw.check(bundle, cache=False).findings}
    assert (verdicts["small"], verdicts["done"]) == ("proved", "proved")
