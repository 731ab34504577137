"""A game in memory, for tests that play a few turns."""

import json
from functools import cache
from pathlib import Path

import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.claims import Watcher
from lorelaw.runtime.dice import ScriptedDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import read_turn
from lorelaw.runtime.turns import play_turn
from lorelaw.runtime.visibility.views import Sight
from lorelaw.runtime.worlds import start_world

CASES = Path(__file__).parents[1] / "fixtures" / "cases"
MASQUERADE = (CASES / "masquerade.law").read_text(encoding="utf-8")
BALL = json.loads((CASES / "masquerade.world.json").read_text(encoding="utf-8"))


@cache
def bundle_of(text):
    return compile_text(text if 'version "' in text else f'game test version "1.0.0"\n{text}')


def program_of(text):
    return Program(bundle_of(text).rules)


def event(name, by=None, /, **args):
    return {"event": name, **({"as": by} if by else {}), **args}


def error_of(action, *args, **keywords):
    with pytest.raises(LorelawError) as caught:
        action(*args, **keywords)
    return caught.value


class Game:
    def __init__(self, text, world=None, seed=0, **entities):
        """`Kind="a b"` is short for entities with default fields."""
        self.program = program_of(text)
        self.seed = seed
        world = world or {"entities": {kind: {id_: {} for id_ in ids.split()} for kind, ids in entities.items()}}
        self.state = start_world(self.program, world)

    def turn(self, *events, rolls=(), **envelope):
        turn = read_turn(self.program, {"events": list(events), **envelope})
        played = play_turn(self.program, self.state, turn, ScriptedDice(rolls, self.seed), Watcher(self.program))
        self.state = played.after
        return played

    def send(self, name, by=None, /, **args):
        return self.turn(event(name, by, **args))

    def get(self, slot, *keys):
        return self.state.get(slot, keys)

    def view(self, who):
        return Sight(self.program, self.state, who).view()
