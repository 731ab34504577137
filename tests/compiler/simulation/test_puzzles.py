"""The puzzles in `examples/`, against their known answers."""

from fractions import Fraction
from pathlib import Path

import pytest

from lorelaw.compiler.build import compile_game, compile_text
from lorelaw.compiler.prover.api import check
from lorelaw.compiler.simulation.explore import explore
from lorelaw.compiler.simulation.successors import Moves
from lorelaw.runtime.program import Program
from lorelaw.runtime.visibility.views import Sight
from lorelaw.runtime.worlds import start_world
from tests.runtime.game import CASES

PUZZLES = Path(__file__).parents[3] / "examples" / "puzzles"


def opened(name):
    bundle = compile_game(PUZZLES / f"{name}.law", cache=False)
    program = Program(bundle.rules)
    return program, start_world(program, bundle.worlds[name])


@pytest.mark.parametrize(
    ("game", "states", "terminal", "turns"),
    [
        (PUZZLES / "wolf_goat_cabbage.law", 10, 0, 7),
        (PUZZLES / "jugs.law", 16, 0, 6),
        (PUZZLES / "kuhn_poker.law", 55, 30, 3),
        (CASES / "noughts.law", 5478, 958, 6),
    ],
    ids=lambda value: getattr(value, "stem", value),
)
def test_states_and_shortest_solution(lorelaw, game, states, terminal, turns):
    status, reply = lorelaw("explore", game, "--json")
    data = reply["data"]
    assert (status, data["states"], data["terminal"], data["complete"]) == (0, states, terminal, True)
    assert len(data["possible"][0]["way"]["turns"]) == turns


@pytest.mark.parametrize("game", sorted(PUZZLES.glob("*.law")), ids=lambda path: path.stem)
def test_scenarios_pass(lorelaw, game):
    assert lorelaw("test", game)[0] == 0


@pytest.mark.parametrize(("never", "chance"), [("stay", Fraction(2, 3)), ("switch", Fraction(1, 3))])
def test_switching_doors_wins_two_times_in_three(lorelaw, never, chance):
    program, start = opened("monty_hall")
    moves = Moves(program, [event for event in program.rules.events if event.name != never], [])

    def wins(state):
        following = [move.played.after for move in moves.of(state) if move.played]
        return sum(map(wins, following)) / len(following) if following else Fraction(state.get("phase") == "won")

    assert wins(start) == chance
    _, reply = lorelaw("simulate", PUZZLES / "monty_hall.law", "--skip", never, "--runs", 150, "--json")
    assert reply["data"]["reached"]["the_guest_wins"] / 150 == pytest.approx(chance, abs=0.1)


def test_in_kuhn_poker_a_view_leaves_two_cards_open_until_the_showdown():
    program, start = opened("kuhn_poker")
    for player, other in (("ann", "second"), ("bo", "first")):
        candidates = {}
        for state in explore(program, start).states[1:]:
            view = repr(Sight(program, state, player).view())
            candidates.setdefault((state.get("phase"), view), set()).add(state.get("card", (other,)))
        assert {(phase, len(cards)) for (phase, _), cards in candidates.items()} == {
            ("opening", 2),
            ("checked", 2),
            ("bet_made", 2),
            ("folded", 2),
            ("showdown", 1),
        }


@pytest.mark.parametrize("game", sorted(PUZZLES.glob("*.law")), ids=lambda path: path.stem)
def test_every_claim_is_proved(game):
    assert {finding.verdict for finding in check(compile_game(game, cache=False), cache=False).findings} == {"proved"}


@pytest.mark.parametrize(
    ("name", "old", "new", "claim"),
    [
        ("monty_hall", "opened = openly(", "opened = (", "secrecy:open_a_door"),
        (
            "kuhn_poker",
            "  stake(actor.seat) = 2\n  phase",
            "  if card(first) == king { stake(first) = 2 }\n  phase",
            "secrecy:bet",
        ),
    ],
)
def test_an_undeclared_leak_is_found(name, old, new, claim):
    text = (PUZZLES / f"{name}.law").read_text(encoding="utf-8").partition("scenario ")[0]
    (finding,) = check(compile_text(text.replace(old, new)), cache=False, only=[claim]).findings
    assert finding.verdict == "broken"
