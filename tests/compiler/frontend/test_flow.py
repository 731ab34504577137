"""Random events that the flow checks accept never read through `none`, and never let a roll decide a refusal."""

import itertools
import random

from lorelaw.compiler.build import compile_text
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import rewrite
from lorelaw.dsl.diagnostics import RulesError
from lorelaw.runtime.dice import ScriptedDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.steps import Refused, run_step
from lorelaw.runtime.worlds import start_world

GAME = """game g version "1"
kind P { pal: P? = none  n: Int = 0 }
state top: P? = none
def pal_of(x: P): P? = x.pal
def total: Int = sum(x in P: x.n)
action part(x: P) { x.pal = none }
action need(x: P) { require x.pal != none else ALONE "No." }
action add(x: P, n: Int) { x.n = n }
event e(a: P, b: P) by gm { let die = roll 0..1  %s }
extend event e { %s }
"""


def block(rng, people, optional, depth):
    def who():
        return rng.choice(people)

    def maybe():
        return optional if rng.random() < 0.7 else rng.choice(["top", f"{who()}.pal", f"pal_of({who()})"])

    def number():
        return rng.choice(["die", "1", f"{who()}.n", "total", "count(x in P) - 2"])

    def test():
        simple = [f"{maybe()} != none", f"{maybe()} != none", f"{maybe()} == none", f"{number()} > 0"]
        joined = f"{rng.choice(simple)} {rng.choice(['and', 'or', 'implies'])} {rng.choice(simple)}"
        return rng.choice([*simple, joined, f"not ({joined})", f"{maybe()} == {who()}"])

    def inner(*more):
        return block(rng, list(more) or people, optional, depth - 1)

    forms = [
        lambda: f'require {test()} else NO{rng.randrange(99)} "{{{number()}}}"',
        lambda: f'require {maybe()} != none else NO{rng.randrange(99)} "No."',
        lambda: f"{who()}.pal = {rng.choice(['none', 'top', who()])}",
        lambda: rng.choice(["top = none", f"part({who()})", f"need({who()})", "if true { let z = new P { } }"]),
        lambda: f"add({who()}, {number()})",
        lambda: f"{who()}.n = {maybe()}.n",
        *[lambda: f"if {test()} {{ {inner()} }} else {{ {inner() * rng.randrange(2)} }}"] * (2 * depth),
        *[lambda: f"for y{depth} in P where {test()} {{ {inner(f'y{depth}')} }}"] * depth,
    ]
    return "  ".join(rng.choice(forms)() for _ in range(rng.randint(1, 2)))


def strict(node):
    """Makes a read through `none` fail, by asking for a variable that does not exist."""
    if isinstance(node, ir.Unwrap):
        absent = ir.Compare("==", node.operand, ir.Lit(None, ir.OptionalType(ir.KindType("P"))))
        return ir.Cond(absent, ir.Var("read through none"), node)
    return node


def outcome(program, state, args, roll):
    try:
        run_step(program, state, program.events["e"], args, ScriptedDice([roll]))
    except Refused as refusal:
        return refusal.code, refusal.message
    return None


def is_accepted(seed):
    rng = random.Random(seed)
    optional = rng.choice(["a.pal", "top", "pal_of(a)"])
    text = GAME % (block(rng, ["a", "b"], optional, 2), block(rng, ["a", "b"], optional, 0))
    try:
        program = Program(rewrite(compile_text(text).rules, strict))
    except RulesError:
        return False
    for first, second, top, b in itertools.product((None, "v"), (None, "u"), (None, "u"), "uv"):
        world = {"entities": {"P": {"u": {"pal": first}, "v": {"pal": second}}}, "state": {"top": top}}
        state = start_world(program, world)
        assert len({outcome(program, state, {"a": "u", "b": b}, roll) for roll in (0, 1)}) == 1, text
    return True


def test_what_is_accepted_is_safe():
    assert sum(map(is_accepted, range(150))) > 20
