"""`on change` is left out of a rule only where it could not have run."""

import itertools
import random

import pytest

from lorelaw.compiler.frontend.on_change import OnChange
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.steps import run_step
from lorelaw.runtime.worlds import start_world
from tests.compiler.frontend.support import event, rules

MARK = "state marked: Int = 0  def late: Bool = clock > 3  "


def marks(body, change):
    (lowered,) = rules(f"{MARK} on change {{ {change} }} {event(body)}").events
    return any(isinstance(node, ir.Assign) and node.place.slot == "marked" for node in descend(lowered))


@pytest.mark.parametrize(
    ("test", "writer"),
    [
        ("clock != old(clock)", "clock = 1"),
        ("old(clock) < clock or false", "for x in Person { }  if p == q { clock = 1 }"),
        ("old(late) and not late", "clock = 1"),
        ("old(late and clock < 9) and not (late and clock < 9)", "clock = 1"),
        ("old(clock) > 0 and clock <= 0", "clock = 1"),
        ("some(x in Person where old(x.mood) == calm: x.mood == angry)", "p.mood = angry"),
        ("openly(some(x in Person: old(x.friend) == none and x.friend != none))", "p.friend = q"),
        ("some(x in Person: x.coins > old(x.coins))", 'let r = new Person { name: "", coins: 1 }'),
        ("count(x in Person) != old(count(x in Person))", 'let r = new Person { name: "" }'),
        ("some(x in Person: sees(x, x) and not old(sees(x, x)))", 'let r = new Person { name: "" }'),
    ],
)
def test_a_test_for_a_change_stays_only_where_it_can_hold(test, writer):
    assert marks(writer, f"if {test} {{ marked = 1 }}")
    assert not marks("trust(p, q) = 1", f"if {test} {{ marked = 1 }}")


def test_one_part_can_wake_a_later_one():
    change = "for x in Person where x.coins != old(x.coins) { x.mood = angry }"
    change += " if some(x in Person: x.mood != old(x.mood)) { marked = 1 }"
    assert marks("p.coins = 1", change)
    assert not marks("clock = 1", change)


NUMBERS = ["clock", "marked", "count(x in Person)", "sum(x in Person: x.coins)", "1"]
WRITES = [
    "clock += 1",
    "marked += 1",
    "for y in Person { y.coins += 1 }",
    'if true { let r = new Person { name: "" } }',
]


def condition(rng, depth=2):
    if depth and rng.random() < 0.6:
        a, b = condition(rng, depth - 1), condition(rng, depth - 1)
        forms = [f"{a} and {b}", f"{a} or {b}", f"old({a}) and not {a}", f"no(z in Person where {a}: {b})", f"not {a}"]
        return f"({rng.choice(forms)})"
    number, op = rng.choice(NUMBERS), rng.choice(["==", "!=", "<", "<=", ">", ">="])
    return f"({rng.choice([number, f'old({number})'])} {op} {rng.choice([f'old({number})', '0', '1'])})"


def test_pruning_changes_no_outcome(monkeypatch):
    rng = random.Random(0)
    events = "".join(f"event e{index} by gm {{ {body} }}\n" for index, body in enumerate([*WRITES, ""]))
    for _ in range(25):
        parts = (
            f"if {condition(rng)} {{ {rng.choice(WRITES)} }} else {{ {rng.choice(['', *WRITES])} }}" for _ in "123"
        )
        text = f"{MARK} {events} on change {{ {' '.join(parts)} }}"
        pruned = Program(rules(text))
        with monkeypatch.context() as patch:
            patch.setattr(OnChange, "after", lambda self, body: body + tuple(each for each, _ in self._statements))
            whole = Program(rules(text))
        for name, clock, people in itertools.product(pruned.events, (0, 1), ({}, {"ann": {"name": ""}})):
            world = {"entities": {"Person": people}, "state": {"clock": clock}}
            results = [run_step(p, start_world(p, world), p.events[name], {}, SeededDice(0)) for p in (pruned, whole)]
            assert results[0].after.frozen() == results[1].after.frozen(), text
