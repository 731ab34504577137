"""The game's `idle` events: what the world tries when a player waits."""

from collections.abc import Mapping

from lorelaw.compiler.simulation.random_play import RandomPlay
from lorelaw.contracts.errors import Json
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State


def idle_event(program: Program, drawing: RandomPlay, state: State, declared: Mapping[str, Json]) -> dict[str, Json]:
    """An `idle` entry with the arguments that it leaves out drawn, or nothing if none seem to pass."""
    event = program.events[str(declared["event"])]
    if (drawn := drawing.propose(state, event)) is None:
        return {}
    optional = {param.name for param in event.params if param.default}
    return {**{key: it for key, it in drawn.to_json().items() if key not in optional}, **declared}
