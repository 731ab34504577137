"""A safe word is proved for every sender and argument that the runtime admits."""

import pytest

from tests.compiler.prover.support import judge

TABLE = """
viewer P plays if self.human and self.awake
kind P visible if viewer == self or not self.hiding {
  public human: Bool = false  public awake: Bool = true  hiding: Bool = false
}
public state paused: Bool = false
state agrees(a: P, b: P): Bool = false
event hide(p: P) by gm { uncover P  p.hiding = true }
event knock_out(p: P) by gm { p.awake = false }
"""
PAUSE = "meta unblockable event stop() by player { paused = true }"


@pytest.mark.parametrize(("field", "expected"), [("human", "proved"), ("awake", "broken")])
def test_its_sender_meets_only_the_part_of_plays_that_cannot_change(field, expected):
    assert judge(f"{TABLE} {PAUSE} step c: actor == none or actor.{field}", "c").verdict == expected
    rule = f'meta unblockable event stop() by player {{ require actor.{field} else NO "No." }}'
    assert judge(TABLE + rule, "unblockable:stop").verdict == expected


def test_its_argument_may_have_gone_out_of_sight():
    rule = 'meta unblockable event stop(p: P) by player { require sees(actor, p) else NO "No." }'
    assert judge(TABLE + rule, "unblockable:stop").verdict == "broken"


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("(p: P) by player { agrees(actor, p) = false }", "proved"),
        ("(p: P) by player { paused = true }", "broken"),
        ("(p: P?) by player { paused = true  if p != none { agrees(actor, p) = false } }", "proved"),
        ('(p: P) by player { paused = true  reveal "Paused." to everyone }', "broken"),
        ('(p: P) by player { agrees(actor, p) = false  reveal "Withdrawn." to actor }', "broken"),
        ("(p: P) by player { uncover P  p.hiding = false }", "broken"),
        ('(p: P?) by player { paused = true  reveal "Paused." to everyone }', "proved"),
        ("(p: P?) by player { paused = p != none }", "broken"),
        ("(ps: set of P) by player { paused = true  for p in ps { agrees(actor, p) = false } }", "proved"),
        ("(ps: set of P) by player { paused = some(p in ps) }", "broken"),
    ],
)
def test_it_must_not_confirm_that_a_hidden_id_exists(rule, expected):
    assert judge(f"{TABLE} meta unblockable event stop{rule}", "secrecy:stop").verdict == expected
