"""Whole games whose claims need helpers."""

import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.compiler.prover.api import check
from lorelaw.compiler.prover.context import open_context
from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.infer import helpers
from lorelaw.compiler.prover.proofs.goals import safety_goals
from tests.compiler.prover.support import ROOT, SLOW, game, judge

PROTOCOLS = sorted((ROOT / "tests" / "fixtures" / "protocols").glob("*.law"))
GAMES = {
    "no card is lost": """
        enum Pile { deck, hand, discard }
        kind Card { pile: Pile = deck }
        state left: Int = 52  state held: Int = 0  state spent: Int = 0
        event draw() by gm {
          require held < 5 else FULL "Full."
          let c = pick(x in Card where x.pile == deck)
          if c != none { c.pile = hand  left -= 1  held += 1 }
        }
        event play(c: Card) by gm { require c.pile == hand else NO "No."  c.pile = discard  held -= 1  spent += 1 }
        initially pack: count(c in Card) == 52 and all(c in Card: c.pile == deck)
          and left == 52 and held == 0 and spent == 0
        invariant c: count(x in Card where x.pile == hand) <= 5 and left + held + spent == 52""",
    "each hand has a limit": """
        kind P { held: Int = 0 }
        kind Card { holder: P? = none }
        event draw(p: P, c: Card) by gm {
          require c.holder == none and p.held < 3 else NO "No."
          c.holder = p  p.held += 1
        }
        event play(p: P, c: Card) by gm { require c.holder == p else NO "No."  c.holder = none  p.held -= 1 }
        initially fresh: all(p in P: p.held == 0) and all(c in Card: c.holder == none)
        invariant c: all(p in P: count(x in Card where x.holder == p) <= 3)""",
    "a hidden role is dealt once": """
        enum Stage { lobby, night, day }
        kind P { wolf: Bool = false }
        state stage: Stage = lobby
        event deal() by gm {
          require stage == lobby else NO "No."
          let w = pick(p in P)
          if w != none { w.wolf = true }
          stage = night
        }
        event dawn() by gm { require stage == night else NO "No."  stage = day }
        initially table: count(p in P) >= 5 and stage == lobby and no(p in P: p.wolf)
        invariant c: stage == day implies count(p in P where p.wolf) == 1""",
    "somebody is always to move": """
        kind P { went: Bool = false }
        state begun: Bool = false  state mover: P? = none
        event begin(p: P) by gm { require not begun else NO "No."  begun = true  p.went = false }
        event pass() by gm {
          require mover != none else NO "No."
          mover = none
          if all(p in P: p.went) { for p in P { p.went = false } }
        }
        when next(p: P) if begun and mover == none and not p.went { mover = p  p.went = true }
        initially i: not begun
        turn c: begun implies mover != none""",
    "a crawl on a grid": """
        state wall(x: Int in 0..5, y: Int in 0..5): Bool = false
        state seen(x: Int in 0..5, y: Int in 0..5): Bool = false
        state col: Int in 0..5 = 0  state row: Int in 0..5 = 0
        event go(x: Int in 0..5, y: Int in 0..5) by gm {
          require abs(x - col) + abs(y - row) == 1 and not wall(x, y) else NO "No."
          col = x  row = y
        }
        event look() by gm { seen(col, row) = true }
        initially gate: col == 0 and row == 0 and not wall(0, 0) and no(x in 0..5, y in 0..5: seen(x, y))
        invariant c: no(x in 0..5, y in 0..5: seen(x, y) and wall(x, y))""",
}


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_a_tabletop_claim_is_proved_with_few_helpers(rules):
    report = check(game(rules), cache=False, only=["c"])
    assert report.passed
    assert 0 < len(report.helpers) <= 6


def test_a_helper_shows_that_nobody_divides_by_zero():
    rules = """state party: Int = 0  state out: Bool = false  state share: Int = 0
    event join() by gm { party += 1  out = true }
    event split(loot: Int in 0..99) by gm { require out else NO "No."  share = loot / party }
    initially i: party == 0 and not out"""
    assert judge(rules, "bounds:split").verdict == "proved"


@pytest.mark.parametrize(("work", "proved"), [(1000, False), (1_000_000, True)])
def test_the_budget_ends_a_search(monkeypatch, work, proved):
    monkeypatch.setattr(helpers, "_WORK", work)
    rules = "state n: Int = 0  event skip() by gm { n += 2 }  initially i: n == 0  invariant c: n != 7"
    with open_context(Dependencies(game(rules).rules)) as context:
        (goal,) = safety_goals(context.game)
        assert (goal in helpers.infer(context, {goal: context.game.steps}, [])) == proved


@SLOW
@pytest.mark.parametrize("path", PROTOCOLS, ids=lambda path: path.stem)
def test_a_protocol_needs_no_help(path):
    report = check(compile_text(path.read_text(encoding="utf-8")), cache=False)
    assert {finding.verdict for finding in report.findings} == {"proved"}
    assert 0 < len(report.helpers) <= 12
