import pytest

from lorelaw.compiler.simulation.guided_search import hunt
from lorelaw.compiler.simulation.random_play import RandomPlay
from lorelaw.compiler.simulation.simulate import simulate
from lorelaw.compiler.simulation.traces import shrink
from lorelaw.runtime.claims import Watcher, claims_of
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.proposals import read_turn
from lorelaw.runtime.turns import play_turn
from lorelaw.runtime.worlds import dump_world
from tests.runtime.game import BALL, MASQUERADE, Game, error_of

CARELESS = MASQUERADE.replace("consents(a, b) and consents(b, a) else", "consents(a, b) else")


def story(game, goal, effort=5000):
    claims = game.program.rules.claims
    trace = hunt(game.program, [game.state], [goal], claims, effort=effort)[goal]
    return shrink(game.program, trace, goal, claims, effort=4000)


def events(trace):
    return [proposal.event.name for turn in trace.turns for proposal in turn.proposals]


def replay(program, trace):
    state = trace.start
    for turn in trace.turns:
        again = read_turn(program, turn.to_json())
        state = play_turn(program, state, again, SeededDice(trace.seed), Watcher(program)).after
    return state


def test_a_story_is_shrunk_to_what_matters_and_replays():
    game = Game(CARELESS, BALL)
    trace = story(game, "dancers_consent")
    assert sorted(events(trace)) in (["agree", "dance", "elapse"], ["dance", "elapse", "npc_agrees"])
    assert "Rumour" not in dump_world(game.program, trace.start)["entities"]
    assert claims_of(error_of(replay, game.program, trace)) == ["dancers_consent"]
    assert trace == story(Game(CARELESS, BALL), "dancers_consent")


def test_a_long_chain_of_events_with_many_guarded_parameters():
    stages = "".join(
        f"""state done{n}(k: K): Bool = false
        event stage{n}(a: K, b: K, c: K, e: E, code: Int, word: Text, crew: set of K) by gm {{
          require {f"done{n - 1}(a)" if n else "true"} and b == a.next and c != a and c in crew else NO "No."
          require e == E.e{n % 5} and code == {n * 37 + 1000} and word == "w{n}" else WRONG "No."
          done{n}(b) = true
        }}"""
        for n in range(25)
    )
    world = {"entities": {"K": {f"k{n}": {"next": f"k{(n + 1) % 6}"} for n in range(6)}}}
    game = Game("enum E { e0, e1, e2, e3, e4 }  kind K { next: K }" + stages, world)
    goals = [f"fires:stage{n}" for n in range(25)]
    assert sorted(hunt(game.program, [game.state], goals, [], effort=3000)) == sorted(goals)


def test_a_bug_hundreds_of_events_deep_among_events_that_undo_the_progress():
    noise = "".join(f"state x{n}: Bool = false  event flip{n}() by gm {{ x{n} = not x{n} }}" for n in range(10))
    game = Game(
        f"""{noise} state n: Int = 0  state wound: Bool = false
        event wind() by gm {{ wound = true }}
        event tick() by gm {{ require wound else SLACK "No."  wound = false  n += 1 }}
        event reset() by gm {{ n = 0 }}
        invariant early: n < 150"""
    )
    assert claims_of(error_of(replay, game.program, story(game, "early"))) == ["early"]


def test_a_bug_that_needs_many_entities():
    game = Game("kind K {}  event add(k: new K) by gm { create k {} }  invariant few: count(k in K) < 30")
    assert events(story(game, "few")) == ["add"] * 30


def test_a_turn_gets_the_envelope_and_the_further_events_that_its_hooks_demand():
    game = Game(
        """enum Mode { talk, fight, rest }
        turn state mode: Mode = talk  turn state owed: Int = 0
        on turn_start(how: Mode, minutes: Int in 1..9999) { require minutes == 360 else TIME "No."  mode = how }
        event strike() by gm { require mode == fight else CALM "No."  owed = 3 }
        event pay() by gm { require owed > 0 else NOTHING "No."  owed -= 1 }
        on turn_end { require owed == 0 else UNPAID "No." }"""
    )
    trace = story(game, "fires:strike")
    assert events(trace) == ["strike", "pay", "pay", "pay"]
    assert trace.turns[0].envelope == {"how": "fight", "minutes": 360}


def test_a_rare_roll():
    game = Game("state won: Bool = false  event go() by gm { let d = roll 1..50  won = d == 7 }  possible luck: won")
    trace = story(game, "luck")
    assert replay(game.program, trace).get("won") is True
    assert len(trace.turns) < 6


def test_reactions_that_never_rest(monkeypatch):
    monkeypatch.setattr("lorelaw.runtime.turns.MAX_FIRINGS", 30)
    game = Game("state n: Int = 0  event go() by gm { n = 1 }  when spin() if n > 0 { n += 1 }")
    assert events(story(game, "settles")) == ["go"]


@pytest.mark.parametrize("rules", ["", 'state n: Int = 0  event stuck() by gm { require n > 0 else NO "No." }'])
def test_what_cannot_happen_is_not_found(rules):
    game = Game(f"{rules} possible never: false")
    assert hunt(game.program, [game.state], ["never"], game.program.rules.claims, effort=200) == {}
    assert simulate(game.program, game.state, runs=3, turns=5)[:3] == (3, 0, 3)


def test_a_simulation_covers_every_event_and_repeats_with_its_seed(lorelaw):
    first, again, other = (lorelaw("simulate", "masquerade", "--runs", 10, "--seed", s, "--json") for s in (1, 1, 2))
    assert first == again != other
    assert (first[0], first[1]["data"]["turns"]) == (0, 500)
    assert all(first[1]["data"]["fired"].values())


def test_a_simulation_reports_a_broken_claim_with_a_short_story(lorelaw, tmp_path, snapshot):
    (rules := tmp_path / "g.law").write_text(
        """game g version "1.0.0"  state n: Int in 0..2 = 0  state lit: Bool = false
        event up() by gm { n += 1 }  event flip() by gm { lit = not lit }  possible light: lit"""
    )
    assert lorelaw("simulate", rules, "--runs", 4) == (1, snapshot)
    (broken,) = lorelaw("simulate", rules, "--runs", 4, "--json")[1]["data"]["broken"]
    assert (broken["id"], broken["story"]["turns"]) == ("range:n", [{"events": [{"event": "up"}]}] * 3)


def test_an_event_gets_those_that_must_come_before_it_in_the_same_turn():
    game = Game(
        """kind K {}  turn state asked(k: K): Bool = false  turn state agreed(k: K): Bool = false
        event ask(k: K) by gm { asked(k) = true }
        event agree(k: K) by gm { require asked(k) else UNASKED "No."  agreed(k) = true }""",
        K="a b c",
    )
    play = RandomPlay(game.program, 0)
    played = play.attempt(game.state, game.program.events["agree"], SeededDice(0))
    assert [step.rule.name for step in played.steps] == ["ask", "agree"]


def test_a_turn_gets_no_remedy_that_changes_nothing_and_a_blocked_one_is_cleared():
    game = Game(
        """game chores version "1.0.0"
        state owed: Bool = true
        state locked: Bool = true
        event idle() by gm {}
        event borrow() by gm { owed = true }
        event unlock() by gm { locked = false }
        event repay() by gm { require not locked else LOCKED "No."  owed = false }
        on turn_end { require not owed else OWED "No." }"""
    )
    for seed in range(5):
        played = RandomPlay(game.program, seed).attempt(game.state, game.program.rules.events[0], SeededDice(seed))
        assert [proposal.event.name for proposal in played.turn.proposals] == ["idle", "unlock", "repay"]


SPLIT = """game split version "1.0.0"
public kind Guest { public name: Text = "" }
public state left: Int = 0
public state right: Int = 0
event go_left() by gm { left += 1 }
event go_right() by gm { right += 1 }
event share() by gm { let g = pick(h in Guest)  let ways = roll 0..1  left = left / ways }
"""


@pytest.fixture
def split(tmp_path):
    (tmp_path / "split.law").write_text(SPLIT)
    (tmp_path / "split.world.json").write_text('{"entities": {"Guest": {"old-bo": {}}}}')
    return tmp_path / "split.law"


def test_weights_steer_the_play_and_show_tallies_the_result(lorelaw, split):
    options = "--weight share=0 --weight go_left=3 --show left --runs 100 --turns 8 --json"
    (shown,) = lorelaw("simulate", split, *options.split())[1]["data"]["shown"]
    assert sum(outcome["runs"] for outcome in shown["outcomes"]) == 100
    # Eight turns that each go left with a chance of 3/4 have the mean 6 and the standard deviation 1.22.
    assert (shown["mean"], shown["deviation"]) == (pytest.approx(6, abs=0.4), pytest.approx(1.22, abs=0.3))


@pytest.mark.parametrize("weight", ["go_left", "go_left=-1", "go_left=1.5", "go_lfet=2"])
def test_a_bad_weight_is_refused(lorelaw, split, weight):
    assert lorelaw("simulate", split, "--weight", weight, "--json")[1]["error"]["code"] == "INVALID_INPUT"


@pytest.mark.parametrize("command", ["simulate", "explore --max-states 9"])
def test_a_story_of_a_failed_bound_can_be_pasted_as_a_scenario(lorelaw, split, command):
    line = lorelaw(*command.split(), split)[1].splitlines()[-1]
    assert line.strip() == 'turn { share() } rolls "old-bo", 0'
    split.write_text(f"{SPLIT}scenario pasted {{ world split {line} }}")
    assert "breaks `bounds:share`" in lorelaw("test", split)[1]


def test_a_possible_claim_about_a_world_counts_only_there(lorelaw, split, tmp_path):
    split.write_text(f"{SPLIT}possible leans in world split: left > 0")
    (tmp_path / "other.json").write_text("{}")
    for world, claims in (("split", ["leans"]), (tmp_path / "other.json", [])):
        assert list(lorelaw("simulate", split, "--world", world, "--runs", 1, "--json")[1]["data"]["reached"]) == claims
