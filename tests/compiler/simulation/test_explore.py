import pytest

from lorelaw.compiler.simulation.explore import explore
from lorelaw.compiler.simulation.scenario_text import turn_text
from lorelaw.compiler.simulation.scenarios import run_scenario
from lorelaw.compiler.simulation.simulate import simulate
from tests.runtime.game import CASES, Game, bundle_of

CELLAR = """game cellar version "1.0.0"
viewer Thief
public kind Thief {}
state key: Bool = true
state open: Bool = false
state noise: Int = 0
on turn_start(quietly: Bool = true) { if not quietly { noise = 1 } }
event drop_key() by player {
  require key and not open else NO_KEY "No."
  key = false
}
event unlock() by player {
  require key and not open else NO_KEY "No."
  let die = roll 1..3
  open = die == 3
}
invariant silence: noise == 0
possible inside: open
possible keyless: open and not key
"""


def explored(text, max_states=1000, **entities):
    game = Game(text, **entities)
    return explore(game.program, game.state, max_states)


def test_every_roll_and_every_envelope_is_tried():
    found = explored(CELLAR, Thief="a")
    assert (len(found.states), len(found.terminal), found.complete) == (6, 2, True)
    assert [rolls for _, rolls in found.possible["inside"].way] == [(3,)]
    assert [turn.envelope for turn, _ in found.broken["silence"]] == [{"quietly": False}]


def test_the_states_from_which_a_possible_is_lost_for_good():
    found = explored(CELLAR, Thief="a")
    assert [found.states[number].get("key") for number in found.possible["inside"].lost] == [False, False]
    assert found.possible["keyless"] == (None, 0, list(range(6)))


def test_what_is_true_only_in_mid_turn_is_reached_and_judged():
    found = explored(
        """state n: Int = 0  event go() by gm { n = 1 }  when back() if n == 1 { n = 0 }
        possible one: n == 1  invariant zero: n == 0"""
    )
    way, states, lost = found.possible["one"]
    assert (len(found.states), len(way), states, lost, list(found.broken)) == (1, 1, 0, [], ["zero"])


def test_a_capped_search_says_so_and_calls_nothing_lost():
    found = explored("state n: Int = 0  event up() by gm { n += 1 }  possible far: n == 99", 10)
    assert (len(found.states), found.capped, found.terminal, found.possible["far"].lost) == (10, True, [], [])


def test_moves_that_find_nothing_new_are_capped_too():
    assert explored("event idle() by gm { let die = roll 1..1000000000 }", 10).capped


def test_a_parameter_with_too_many_values_is_sampled():
    found = explored('state won: Bool = false  event guess(n: Int, t: Text) by gm { won = n == 77 and t == "x" }')
    assert (len(found.states), found.sampled, found.complete) == (2, ["guess.n", "guess.t"], False)


def test_a_safe_word_is_tried_from_one_who_is_out_and_about_one_who_is_hidden():
    game = Game(
        """viewer P plays if not self.out  kind P visible if not self.out { out: Bool = false }
        state heard: Bool = false
        event eject(p: P) by gm { p.out = true }
        meta unblockable event stop(p: P) by player { if actor.out and p.out { heard = true } }
        possible late: heard""",
        P="ann",
    )
    assert len(explore(game.program, game.state).possible["late"].way) == 2


def test_sets_optionals_and_new_entities():
    found = explored(
        """kind K { on: Bool = false }  state best: K? = none
        event add(k: new K) by gm { require count(j in K) < 2 else FULL "No."  create k {} }
        event set(ks: set of K, k: K?) by gm { for j in K { j.on = j in ks }  best = k }"""
    )
    assert (len(found.states), found.complete) == (1 + 2 * 2 + 4 * 3, True)


def test_a_way_can_be_pasted_into_a_scenario():
    rules = r"""game g version "1.0.0"
    viewer P  public kind P {}  enum E { a, b }  state won: Bool = false
    on turn_end(fast: Bool = false) { require fast else SLOW "No." }
    event win(t: Text, es: set of E, p: P?, n: Int in -2..-1) by player {
      let die = roll -3..-2
      won = t == "\"好\"\n\\" and b in es and p == actor and die == -2
    }
    possible done: won
    """
    game = Game(rules, P="x-1")
    lines = [turn_text(game.program, *step) for step in explore(game.program, game.state).possible["done"].way]
    bundle = bundle_of(rules + 'scenario s { world { P "x-1" {} } ' + "\n".join(lines) + " expect won }")
    assert run_scenario(game.program, bundle, bundle.scenarios[0]).failure is None


def test_the_command_reports_a_broken_claim(lorelaw, tmp_path, snapshot):
    (rules := tmp_path / "cellar.law").write_text(CELLAR)
    (world := tmp_path / "w.yaml").write_text("entities: {Thief: {ann: {}}}")
    assert lorelaw("explore", rules, "--world", world) == (1, snapshot)
    status, reply = lorelaw("explore", rules, "--world", world, "--json")
    assert (status, reply["error"]["claims"], reply["data"]["states"]) == (1, ["silence"], 6)
    assert reply["data"]["possible"][0]["lost_states"][0]["world"]["state"]["key"] is False


def test_a_wrong_world_or_event_gets_a_hint(lorelaw):
    for option, word, meant in (("--world", "masquerad", "masquerade"), ("--skip", "dnace", "dance")):
        status, text = lorelaw("explore", CASES / "masquerade.law", option, word)
        assert status == 2
        assert f"Did you mean `{meant}`" in text


OPENINGS = {
    "a reaction": "when deal() if not dealt { dealt = true }",
    "a hook at the end": "on turn_end { dealt = true }",
    "a roll": "on turn_end { let die = roll 1..6  dealt = dealt or die == 6 }",
    "an envelope": "on turn_end(now: Bool = false) { dealt = dealt or now }",
    "a turn without the event that is on offer": """turn state busy: Bool = false
        event fidget() by gm { busy = true }  on turn_end { dealt = dealt or not busy }""",
}


@pytest.mark.parametrize("opening", OPENINGS)
def test_a_game_that_opens_with_an_empty_turn_is_explored_and_simulated(opening):
    game = Game(
        f"""state dealt: Bool = false  state played: Bool = false  possible done: played
        event play() by gm {{ require dealt and not played else NO "No."  played = true }}
        {OPENINGS[opening]}"""
    )
    found = explore(game.program, game.state)
    assert [len(turn.proposals) for turn, _ in found.possible["done"].way] == [0, 1]
    assert (found.complete, 0 in found.terminal) == (True, False)
    assert simulate(game.program, game.state, runs=5, turns=80).reached == {"done": 5}


def test_an_empty_turn_that_changes_nothing_is_judged_but_is_no_move():
    found = explored("state n: Int = 0  turn moves_on: n > old(n)")
    assert (found.moves, found.terminal, list(found.broken)) == (0, [0], ["moves_on"])
