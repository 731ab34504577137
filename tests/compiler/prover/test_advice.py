"""What `check` says about the slips of someone who has never met a prover."""

from pathlib import Path

import pytest

from lorelaw.compiler.build import compile_game, compile_text
from lorelaw.compiler.prover.api import check
from lorelaw.compiler.prover.verdicts import reachability, strategy
from lorelaw.runtime import turns
from tests.cli_runner import run_cli
from tests.compiler.prover.support import game, judge

DOOR = """state open: Bool = false
event push() by gm { open = true }
possible way_out: open
"""


@pytest.mark.parametrize(("more", "codes"), [("", ["true_at_start"]), ("initially shut: not open", [])])
def test_a_possible_that_needs_no_play_is_warned_of(more, codes):
    assert [warning.code for warning in check(game(DOOR + more), cache=False).warnings] == codes


@pytest.mark.parametrize(("world", "is_odd"), [("{}", True), ('{"state": {"hour": 2}}', False)])
def test_a_story_that_starts_unlike_every_world_says_so(world, is_odd, tmp_path):
    rules = 'game g version "1"  state hour: Int in 0..6 = 0  event wait() by gm { hour += 1 }'
    Path(tmp_path, "g.law").write_text(rules)
    Path(tmp_path, "g.world.json").write_text(world)
    (finding,) = check(compile_game(tmp_path / "g.law"), cache=False, only=["range:hour"]).findings
    assert (finding.verdict, finding.help.startswith("The story starts with hour = 6,")) == ("broken", is_odd)


@pytest.mark.parametrize(("kind", "field", "is_told"), [("", "public", True), ("public", "", False)])
def test_a_leak_says_when_it_is_the_entity_that_is_hidden(kind, field, is_told):
    rules = f"""{kind} kind Clue {{ {field} damning: Bool = false }}  public state alarm: Bool = false
    event study(c: Clue) by gm {{ alarm = c.damning }}"""
    finding = judge(rules, "secrecy:study")
    assert (finding.verdict, "because clue1 is out of their sight" in finding.message) == ("broken", is_told)


def test_a_rule_that_is_far_off_is_shown_to_fire_without_a_deep_search(monkeypatch):
    depths, search = [], reachability.search
    monkeypatch.setattr(reachability, "search", lambda *given: depths.append(given[-1]) or search(*given))
    rules = """state hour: Int = 0  state gone: Bool = false  initially dusk: hour == 0
    event wait() by gm { hour += 1 }
    when boat() if hour >= 12 and not gone { gone = true }"""
    assert judge(rules, "fires:boat").verdict == "proved"
    assert max(depths) < reachability.DEEP


def test_mutate_makes_no_deep_search_for_what_a_scenario_has_caught(tmp_path, monkeypatch):
    Path(tmp_path, "g.law").write_text("""game g version "1"
    state hour: Int in 0..12 = 0  state open: Bool = false  initially dusk: hour == 0
    event wait() by gm { require open and hour < 12 else SHUT "Shut."  hour += 1 }
    event unlock() by gm { open = true }
    scenario s { turn { wait() } refused SHUT }""")
    depths, search = [], strategy.search
    monkeypatch.setattr(strategy, "search", lambda *given, **how: depths.append(given[-1]) or search(*given, **how))
    status, printed = run_cli("mutate", tmp_path / "g.law", "--requires")
    assert (status, printed.splitlines()[-1]) == (0, "1 caught, 0 missed.")
    assert max(depths) < strategy.DEEP


def test_reactions_that_run_away_are_played_only_once(monkeypatch):
    rules = """kind Rat { bred: Bool = false }  initially clean: no(r in Rat)
    event release(r: new Rat) by gm { create r {} }
    when breed(r: Rat) if not r.bred { r.bred = true  let pup = new Rat {} }"""
    fired, run_step = [], turns.run_step
    monkeypatch.setattr(turns, "MAX_FIRINGS", 100)
    monkeypatch.setattr(turns, "run_step", lambda *given: fired.append(given[2].name) or run_step(*given))
    findings = {finding.id: finding for finding in check(game(rules), cache=False).findings}
    assert (findings["settles"].verdict, fired.count("breed")) == ("broken", 100)
    assert (findings["fires:breed"].verdict, findings["fires:breed"].help) == ("unproved", "Mend `settles` first.")


def test_a_dead_rule_is_ruled_out_without_a_long_hunt(monkeypatch):
    efforts, hunt = [], reachability.hunt
    monkeypatch.setattr(reachability, "hunt", lambda *given: efforts.append(given[5]) or hunt(*given))
    rules = """state hour: Int = 0  initially dusk: hour == 0
    event wait() by gm { hour = 2 }
    when chime() if hour == 1 { hour = 2 }"""
    assert judge(rules, "fires:chime").verdict == "broken"
    assert max(efforts) < reachability._LONG_HUNT


def test_a_card_from_a_hidden_deck_is_to_be_revealed_before_it_is_made_open():
    text = """
        game draw version "1.0.0"
        viewer Player
        public kind Player { card: Int = 0 visible if viewer == self }
        state top: Int = 0
        event draw() by player { actor.card = top }
    """
    (finding,) = check(compile_text(text), cache=False, only=["secrecy:draw"]).findings
    assert finding.verdict == "broken"
    assert 0 < finding.help.index("`reveal top to actor`") < finding.help.index("openly")


@pytest.mark.parametrize(("effect", "fails"), [("lost = true", False), ("tries += 1", True)])
def test_a_dead_rule_fails_unless_an_invariant_forbids_what_it_does(effect, fails):
    text = f"""
        game alarm version "1.0.0"
        state tries: Int = 0
        state lost: Bool = false
        event attempt() by gm {{ tries += 1 }}
        event audit() by gm {{
          require tries < 0 else FINE "All is well."
          {effect}
        }}
        initially fresh: tries == 0
        invariant safe: not lost
    """
    report = check(compile_text(text), cache=False)
    assert [(each.id, each.fails) for each in report.findings if each.verdict != "proved"] == [("fires:audit", fails)]
