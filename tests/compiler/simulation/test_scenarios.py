import pytest

from lorelaw.compiler.simulation.scenarios import run_scenario
from lorelaw.runtime.program import Program
from tests.runtime.game import bundle_of

RULES = """game casino version "1.0.0"
viewer Person
public kind Person { public coins: Int in 0..100 = 5  public born: Int }
def wealth(): Int = sum(p in Person: p.coins)
event enter(who: new Person) by gm { create who { born: 7 } }
event bet(stake: Int in 1..10) by player {
  require stake != 4 else UNLUCKY "Nobody bets {stake}."
  let die = roll 1..6
  actor.coins += if die == 6 then stake else -stake
}
event close() by gm { require wealth() == 0 else STILL_RICH "Not yet." }
possible winner: some(p in Person: p.coins > 5)
"""
ANN = "world { Person ann { born: 1 } }"
SCENARIOS = f"""
scenario a_six_pays {{
  {ANN}
  turn {{ bet(stake: 4) as ann }} refused UNLUCKY
  turn {{ enter(who: bo) }}
  expect old(bo.born) == 7
  turn {{ bet(stake: 2) as ann }} rolls 6
  expect ann.coins == old(ann.coins) + 2
}}
scenario wrong_sum {{
  {ANN}
  turn {{ bet(stake: 2) as ann }} rolls 1
  expect ann.coins > old(ann.coins) or wealth() == 9
}}
scenario wrong_for_someone {{ {ANN} expect all(p in Person: p.coins == 0) }}
scenario unexpected_refusal {{ {ANN} turn {{ bet(stake: 4) as ann }} }}
scenario other_refusal {{ {ANN} turn {{ bet(stake: 4) as ann }} refused STILL_RICH }}
scenario no_refusal {{ {ANN} turn {{ bet(stake: 1) as ann }} refused UNLUCKY }}
scenario overdraft {{ {ANN} turn {{ bet(stake: 9) as ann }} rolls 1 }}
scenario spare_roll {{ {ANN} turn {{ bet(stake: 1) as ann }} rolls 1, 2 }}
scenario impossible_roll {{ {ANN} turn {{ bet(stake: 1) as ann }} rolls 7 }}
scenario bad_world {{ world {{ Person ann {{ born: 1, coins: 101 }} }} }}
"""


@pytest.fixture
def casino(tmp_path):
    (path := tmp_path / "casino.law").write_text(RULES + SCENARIOS)
    return path


def test_each_way_to_fail_is_explained(lorelaw, casino, snapshot):
    assert lorelaw("test", casino, "--coverage") == (1, snapshot)


def test_a_filter_and_coverage_as_json(lorelaw, casino):
    status, reply = lorelaw("test", casino, "-k", "SIX", "--json")
    assert (status, reply["data"]["passed"], reply["data"]["failed"]) == (0, 1, 0)
    assert reply["data"]["fired"] == {"enter": 1, "bet": 1, "close": 0}
    assert [require["code"] for require in reply["data"]["untested_requires"]] == ["STILL_RICH"]


def test_a_failure_as_json(lorelaw, casino):
    status, reply = lorelaw("test", casino, "-k", "over*t", "--json")
    assert (status, reply["error"]["code"]) == (1, "SCENARIO_FAILED")
    assert reply["data"]["scenarios"][0]["failure"]["claims"] == ["range:Person.coins"]


def test_a_filter_that_matches_nothing_fails(lorelaw, casino):
    status, text = lorelaw("test", casino, "-k", "overdarft")
    assert (status, "Did you mean `overdraft`?" in text) == (2, True)


def test_an_outcome_says_how_many_accepted_turns_each_goal_took():
    bundle = bundle_of(RULES + SCENARIOS)
    outcome = run_scenario(Program(bundle.rules), bundle, bundle.scenarios[0])
    assert (outcome.failure, outcome.shown) == (None, {"fires:enter": 1, "fires:bet": 2, "winner": 2})
