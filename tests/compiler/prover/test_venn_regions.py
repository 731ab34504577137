"""Claims that relate three or more counts."""

import pytest

from lorelaw.compiler.prover.context import open_context
from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proofs.goals import safety_goals
from lorelaw.compiler.prover.proofs.induction import induct
from tests.compiler.prover.support import game

RULES = """enum Team { red, green, blue }
kind P { team: Team? = none  ready: Bool = false }
state n: Int = 0
def on(t: Team): Int = count(p in P where p.team == t)
event enlist(p: P, q: P, t: Team) by gm {
  require p.team == none and q.team == none else NO "No."
  p.team = t  q.team = t  n += if p == q then 1 else 2
}
event wake(p: P) by gm { p.ready = true }
invariant c: """


@pytest.mark.parametrize(
    ("claim", "inductive"),
    [
        ("sum(t in Team: on(t)) == count(p in P where p.team != none)", True),
        ("on(red) + on(green) + on(blue) == n", True),
        ("on(red) + on(green) + on(blue) <= count(p in P)", True),
        ("on(red) + on(green) == count(p in P where p.team != none)", False),
        ("on(red) + on(green) + on(blue) < count(p in P)", False),
        ("on(red) + on(green) + count(p in P where p.ready) <= count(p in P)", False),
        ("(on(red) + on(green) + on(blue)) % 2 == 0", False),
        ("on(red) + on(green) + on(blue) <= 20", False),
    ],
)
def test_a_relation_among_counts_is_proved_only_if_it_is_inductive(claim, inductive):
    with open_context(Dependencies(game(RULES + claim).rules)) as context:
        assert (not induct(context, safety_goals(context.game), [], thorough=False)) == inductive
