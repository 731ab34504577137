"""How much work an obligation gets, and that a failure with less never stands in for one with more."""

from lorelaw.compiler.prover import context
from lorelaw.compiler.prover.api import check
from lorelaw.compiler.prover.proofs import obligations
from tests.compiler.prover.support import game, judge


def test_a_failure_after_patience_ran_out_is_not_remembered_as_a_patient_one(monkeypatch):
    def verdict():
        return check(bundle, only=["c"]).findings[0].verdict

    bundle = game("""kind P { n: Int = 0 }  event go() by gm { shuffle(p in P) into p.n }
    step c on go: count(p in P) >= 3 implies count(p in P: p.n <= 3) == 3""")
    for name in ("_QUICK", "_FIRM"):
        monkeypatch.setattr(obligations, name, 50)
    with monkeypatch.context() as patch:
        patch.setattr(context, "_MOST_FRUITLESS", 0)
        assert verdict() == "unproved"
    assert verdict() == "proved"


SCORING = """public kind P { seat: Int  card: Int = 0  stamps: Int = 0 }  state rounds: Int = 0
    def beats(a: P, b: P): Bool = a.card > b.card or (a.card == b.card and a.seat < b.seat)
    event draw(p: P, card: Int) by gm { p.card = card }
    event score() by gm {
      for p in P where all(q in P where q != p: beats(p, q)) { p.stamps += 1 }
      rounds += 1
    }
    initially table: count(p in P) >= 2 and count(p in P) <= 4 and all(p in P, q in P where p != q: p.seat != q.seat)
    invariant c: sum(p in P: p.stamps) == rounds"""


def test_a_sum_over_a_few_players_is_proved_with_its_terms_written_out():
    scripts = []
    assert check(game(SCORING), cache=False, only=["c"], scripts=scripts).findings[0].verdict == "proved"
    assert ("c", "score", "at most 4 of P") in [each.subject for each in scripts]


def test_and_is_broken_if_two_players_may_tie():
    assert judge(SCORING.replace("p.seat != q.seat", "true"), "c").verdict == "broken"
