"""Serialisation of a trace as the JSON that `new` and `commit` take."""

import msgspec

from lorelaw.compiler.prover.counterexamples.replay import ReplayedTrace
from lorelaw.compiler.prover.report import Story
from lorelaw.compiler.simulation.traces import Trace
from lorelaw.contracts.bundle import Document
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Turn, read_turn
from lorelaw.runtime.state import State
from lorelaw.runtime.worlds import dump_world, read_world

_REASON = "A step of a story from `check`. Send it with `--role admin`."


def story_of(program: Program, replayed: ReplayedTrace) -> Story:
    start, seed, turns = replayed.trace
    world = program.once(dump_world, start)
    sent = tuple(_as_sent(turn) for turn in turns)
    return Story(
        world, seed, sent, replayed.shortest, () if replayed.seeded else tuple(replayed.rolls), replayed.seeded
    )


def _as_sent(turn: Turn) -> Document:
    repairs = any(proposal.event.by == "admin" for proposal in turn.proposals)
    return {**turn.to_json(), "reason": _REASON} if repairs else turn.to_json()


def trace_of(program: Program, story: Story, worlds: dict[bytes, State]) -> Trace:
    """Raises if the story does not fit these rules. `worlds` keeps those read so far, since stories share them."""
    text = msgspec.json.encode(story.world)
    if text not in worlds:
        worlds[text] = read_world(program, story.world)
    # A hook may have a parameter called `reason` too.
    turns = (read_turn(program, turn, beside=["reason"] * (turn.get("reason") == _REASON)) for turn in story.turns)
    return Trace(worlds[text], story.seed, tuple(turns))
