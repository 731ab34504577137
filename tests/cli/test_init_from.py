import os
from pathlib import Path

import pytest

from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover.bundled_proofs import is_proved
from lorelaw.compiler.sources import bundled_games, locate
from tests.cli_runner import run_cli, run_json


def inputs(game):
    """All that the compiler reads of a game, apart from the packs' rules."""
    source = locate(game)
    rules = {path.name: path.read_bytes() for path in source.path.parent.rglob("*.law")}
    return rules, [(file.part, file.name, file.content) for file in source.data()]


@pytest.mark.parametrize("game", bundled_games())
def test_a_copy_is_the_same_game(game):
    assert run_cli("init", "mine", "--from", game)[0] == 0
    assert inputs("mine") == inputs(game)
    if game == "cinder_stair" or os.environ.get("LORELAW_SLOW_PROOFS"):  # Its worlds include other files.
        assert is_proved(compile_game("mine"))


def test_a_copy_can_be_changed_checked_tested_and_played():
    run_cli("init", "mine", "--from", "masquerade")
    world = Path("mine/worlds/ball.json")
    world.write_text(world.read_text("utf-8").replace("The Heron", "The Crane"), "utf-8")
    assert [run_cli(*words, "mine")[0] for words in (["fmt", "--check"], ["check"], ["test"])] == [0, 0, 0]
    assert "The Crane" in run_cli("play", "mine")[1]
    assert "exists already" in run_json("init", "mine", "--from", "tale")[1]["error"]["message"]
    assert not Path("mine/lore").exists()


def test_a_misspelt_game_is_corrected():
    assert "tale" in run_json("init", "mine", "--from", "tael")[1]["error"]["details"][0]["hint"]
    assert not Path("mine").exists()
