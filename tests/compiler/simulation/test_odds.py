"""`odds` against known answers, against icepool, and against playing every sequence of single results."""

import operator
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import prod
from random import Random

import icepool
import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.compiler.simulation.explore import explore
from lorelaw.compiler.simulation.odds import odds
from lorelaw.compiler.simulation.random_play import ClaimBroken, RandomPlay
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Play, Scenario
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime import turns
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import read_turn
from lorelaw.runtime.turns import play_turn
from lorelaw.runtime.worlds import start_world
from tests.differential.games import seeds
from tests.differential.samples import random_state
from tests.differential.secret_games import secret_game
from tests.differential.tabletop import SecretTabletopWriter


def game(body, turns="turn { go() }", more=""):
    return f"""game dice version "1.0.0"
kind Card {{ value: Int  position: Int = 0 }}
state result: Int = 0
event go() by gm {{ {body} }}
{more}
scenario once {{
  world {{ Card a {{ value: 1 }}  Card b {{ value: 2 }}  Card c {{ value: 4 }} }}
  {turns}
}}
"""


def distribution(*parts, **named):
    bundle = compile_text(game(*parts, **named))
    program, (scenario,) = Program(bundle.rules), bundle.scenarios
    return odds(program, start_world(program, scenario.world), scenario).of(program, ir.Read("result"))


@pytest.fixture
def command(lorelaw, tmp_path):
    def run(text, *words):
        (tmp_path / "dice.law").write_text(text, encoding="utf-8")
        return lorelaw("odds", tmp_path / "dice.law", *words)

    return run


def test_the_best_three_of_four(command):
    _, reply = command(game("let x = roll 4d6 keep highest 3  result = x"), "once", "result", "--json")
    outcomes = reply["data"]["outcomes"]
    assert (outcomes[0], outcomes[-1]) == ({"value": 3, "chance": "1/1296"}, {"value": 18, "chance": "7/432"})
    assert reply["data"] == {"outcomes": outcomes, "mean": "15869/1296"}


def test_advantage():
    found = distribution("let x = roll 2d20 keep highest 1  result = x")
    assert sum(value * chance for value, chance in found.items()) == Fraction(553, 40)


def test_three_dice_against_two():
    found = distribution("""
        let attack = dice 3d6
        let defence = dice 2d6
        let best = max(f in attack: f) otherwise 0
        let second = sum(f in attack: f) - best - (min(f in attack: f) otherwise 0)
        if best > (max(f in defence: f) otherwise 0) { result += 1 }
        if second > (min(f in defence: f) otherwise 0) { result += 1 }""")
    assert found == {lost: Fraction(ways, 7776) for lost, ways in enumerate([2275, 2611, 2890])}


def random_dice(random, name):
    """A `let`, an expression that uses it, and the same in icepool."""
    count, sides = random.randint(1, 6), random.choice([1, 2, 4, 6, 8, 10])
    die, kept, target = icepool.d(sides), random.randint(1, count), random.randint(1, sides)
    rolled, pool = f"let {name} = roll {count}d{sides}", f"let {name} = dice {min(count, 4)}d{sides}"
    return random.choice(
        [
            lambda: (f"let {name} = roll {count * 5}d{sides} + {kept}", name, (count * 5) @ die + kept),
            lambda: (f"{rolled} keep highest {kept}", name, die.highest(count, kept)),
            lambda: (f"{rolled} keep lowest {kept}", name, die.lowest(count, kept)),
            lambda: (f"let n{name} = roll 1d3  let {name} = roll n{name} d {sides}", name, icepool.d(3) @ die),
            lambda: (
                pool,
                f"count(f in {name} where f >= {target})",
                min(count, 4) @ die.map(lambda f: int(f >= target)),
            ),
            lambda: (pool, f"(min(f in {name}: f) otherwise 0)", die.lowest(min(count, 4), 1)),
        ]
    )()


@pytest.mark.parametrize("seed", seeds(20))
def test_random_dice_expressions_equal_icepool(seed):
    random = Random(seed)
    (one, left, first), (other, right, second) = random_dice(random, "x"), random_dice(random, "y")
    form, combine = random.choice(
        [
            ("result + {}", operator.add),
            ("result - {}", operator.sub),
            ("result * {}", operator.mul),
            ("max(result, {})", max),
        ]
    )
    expected = icepool.map(lambda a, b: combine(a, b), first, second)
    found = distribution(f"{one}  result = {left}  {other}  result = {form.format(right)}")
    assert found == {value: Fraction(ways, expected.denominator()) for value, ways in expected.items()}


@pytest.mark.parametrize(
    ("body", "dice"), [("let x = roll 40d6  result = x", 40), ("repeat 10 { let x = roll 1d6  result += x }", 10)]
)
def test_many_dice_are_not_enumerated(body, dice):
    assert distribution(body) == {value: Fraction(ways, 6**dice) for value, ways in (dice @ icepool.d6).items()}


def test_the_order_of_a_pool_counts_where_a_rule_can_read_it():
    assert distribution("let pool = dice 2d2  result = first(f in pool) otherwise 0") == dict.fromkeys(
        [1, 2], Fraction(1, 2)
    )


def test_a_weighted_pick_is_without_replacement():
    found = distribution("let cs = pick 2 of (c in Card: c.value)  result = sum(c in cs: c.value)")
    assert found == {3: Fraction(11, 105), 5: Fraction(2, 7), 6: Fraction(64, 105)}


def test_a_script_fixes_only_the_dice_that_it_lists():
    found = distribution("let x = roll 3d2 keep highest 2  result = x", "turn { go() } rolls 1")
    assert found == {2: Fraction(1, 4), 3: Fraction(1, 2), 4: Fraction(1, 4)}


def test_a_turn_that_is_sometimes_refused_changes_nothing_and_is_reported(command):
    text = game('require result != 1 else DONE "No."  let x = roll 1d2  result += x', "turn { go() }  turn { go() }")
    data = command(text, "once", "result > 2", "--json")[1]["data"]
    assert data["outcomes"] == [{"value": False, "chance": "1/2"}, {"value": True, "chance": "1/2"}]
    assert (data["mean"], [(each["code"], each["chance"]) for each in data["refused"]]) == (None, [("DONE", "1/2")])


@pytest.mark.parametrize(
    ("body", "words", "code", "message"),
    [
        ("let x = roll 1000d1000  result = x", "once result", "LIMIT_EXCEEDED", "has more than 250,000 outcomes"),
        ("let x = roll 1..600  let y = roll 1..600  result = x * y", "once result", "LIMIT_EXCEEDED", "250,000 cases"),
        ("let x = roll 200d100 keep highest 100  result = x", "once result", "LIMIT_EXCEEDED", "Keeping 100 of 200"),
        ("let x = roll 0..1  result = 6 / x", "once result", "INVARIANT_VIOLATION", "breaks `bounds:go`"),
        ('require result > 0 else NO "No."', "once result", "SCENARIO_FAILED", "always refused"),
        ("result = 1", "onse result", "INVALID_INPUT", "There is no scenario `onse`"),
        ("result = 1", "once a.valeu", "INVALID_RULES", "EXPR:1:3"),
        ("result = 1", "once {1}", "INVALID_RULES", "EXPR:1:1"),
    ],
)
def test_what_cannot_be_worked_out_is_refused(command, body, words, code, message):
    error = command(game(body), *words.split(), "--json")[1]["error"]
    assert (error["code"], message in error["message"]) == (code, True), error


class Unscripted(Exception):
    """The arguments are each possible result of the next draw, with its probability."""


class PlainDice:
    def __init__(self, results):
        self._results = list(results)

    def fresh_id(self, draw, kind, taken):
        raise LorelawError("LIMIT_EXCEEDED", "A spawned id depends on the count of draws, which merging forgets.")

    def _next(self, options):
        if not self._results:
            raise Unscripted(*options)
        return self._results.pop(0)

    def roll(self, draw, low, high):
        return self._next((face, Fraction(1, high - low + 1)) for face in range(low, high + 1))

    def roll_many(self, draw, handful):
        every = list(product(range(handful.low, handful.high + 1), repeat=handful.dice))
        return self._next((faces, Fraction(1, len(every))) for faces in every)

    def choose(self, draw, choice):
        weight = dict(zip(choice.candidates, choice.weights or [1] * len(choice.candidates), strict=True))

        def chance(drawn):
            return prod(
                Fraction(weight[it], sum(weight.values()) - sum(map(weight.get, drawn[:n])))
                for n, it in enumerate(drawn)
            )

        return self._next((drawn, chance(drawn)) for drawn in permutations(choice.candidates, choice.size))


def plain_ends(program, start, turn):
    """The probability of each state after a turn, from every sequence of results, unless there are too many."""
    ends, pending = Counter(), [((), Fraction(1))]
    for _ in range(400):
        if not pending:
            return ends
        results, chance = pending.pop()
        try:
            ends[play_turn(program, start, turn, PlainDice(results)).after.frozen()] += chance
        except Unscripted as draw:
            pending += [((*results, result), chance * share) for result, share in draw.args]
        except LorelawError as error:
            if error.code in ("INVARIANT_VIOLATION", "LIMIT_EXCEEDED"):
                return None
            ends[start.frozen()] += chance
    return None


def test_merging_branches_changes_no_odds_in_random_games(monkeypatch):
    monkeypatch.setattr(turns, "MAX_FIRINGS", 20)
    compared, at = 0, ir.Span("game.law", 1, 1)
    for seed in seeds(12):
        text, bundle = secret_game(seed, SecretTabletopWriter)
        program = Program(bundle.rules)
        start, play = random_state(Random(seed), program), RandomPlay(program, seed)
        for event in program.rules.events:
            try:
                played = play.attempt(start, event, SeededDice(0))
            except ClaimBroken:
                continue
            if played and (ends := plain_ends(program, start, played.turn)):
                found = odds(program, start, Scenario("random", {}, (Play(played.turn.to_json(), at),), at))
                assert {state.frozen(): chance for state, chance in found.states} == ends, text
                compared += len(ends) > 1
    assert compared >= 3


def test_merging_branches_changes_no_odds_across_hooks_loops_and_reactions():
    body = """
        var rest = 0
        for c in Card in order by -c.position where c.value < 4 {
          let x = roll 1d2
          rest = 2 * rest + x
          if x == c.value { let pool = dice 2d2  c.value += count(f in pool: f == 2) }
        }
        result = rest % 4"""
    more = """
        on turn_start { shuffle(c in Card where c.value < 4) into c.position }
        when spill if result == 3 { let c = pick(d in Card: d.value)  result = if c != none then c.value % 3 else 0 }
        on turn_end { require result != 1 else ODD "No." }"""
    bundle = compile_text(game(body, more=more))
    program, (scenario,) = Program(bundle.rules), bundle.scenarios
    start = start_world(program, scenario.world)
    found = odds(program, start, scenario)
    ends = plain_ends(program, start, read_turn(program, scenario.steps[0].turn))
    assert ({state.frozen(): chance for state, chance in found.states}, len(ends) > 20) == (ends, True)


def explored(body, **limits):
    bundle = compile_text(game(body, more="possible high: result == 7"))
    program = Program(bundle.rules)
    return explore(program, start_world(program, bundle.scenarios[0].world), **limits)


@pytest.mark.parametrize(
    ("body", "states"),
    [
        ("let x = roll 20d2  result = x", 22),
        ("shuffle(c in Card) into c.position", 7),
        ("let cs = pick 2 of (c in Card)  result = sum(c in cs: c.value)", 4),
        ("let pool = dice 2d3  var n = 0  for f in pool in order { n = 10 * n + f }  result = n", 10),
    ],
)
def test_explore_follows_every_outcome(body, states):
    found = explored(body)
    assert (len(found.states), found.complete) == (states, True)


def test_explore_is_not_complete_when_its_cap_leaves_outcomes_out():
    assert not explored("let pool = dice 20d20  result = (max(f in pool: f) otherwise 0) / 99", max_states=20).complete


def test_explore_finds_a_failed_bound_that_a_later_require_would_have_refused():
    found = explored('let share = 6 / result  require result > 0 else NO "No."  result = share')
    assert list(found.broken) == ["bounds:go"]
