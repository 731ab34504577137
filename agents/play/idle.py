"""The turn that is played when a player waits and there is no model: those of the game's `idle` events that apply."""

from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.service.sessions.cache import Data
from lorelaw.compiler.simulation.random_play import RandomPlay
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.proposals import read_turn
from lorelaw.runtime.turns import rehearse


def idle_turn(client: SessionClient, game_seed: int) -> Data:
    """Arguments are drawn by the seed and the turn, so undoing a wait and waiting again changes nothing."""
    program, seed = client.program, game_seed * 10**9 + client.ask("status")["turn"]
    drawing, state = RandomPlay(program, seed), client.state()
    events: list[Data] = []
    so_far = state
    for declared in client.prompts.table.idle:
        event = program.events[str(declared["event"])]
        if (drawn := drawing.propose(so_far, event)) is None:
            continue
        optional = {param.name for param in event.params if param.default}
        proposed = {**{key: it for key, it in drawn.to_json().items() if key not in optional}, **declared}
        try:
            so_far = rehearse(program, state, read_turn(program, {"events": [*events, proposed]}), SeededDice(seed))
        except LorelawError:
            continue  # The rules refuse the event with the arguments that the game fixed.
        events.append(proposed)
    return {"events": events}
