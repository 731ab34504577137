"""The options that `explore` and `simulate` share: a world to start from, and events to leave out."""

import os
from collections.abc import Iterable, Sequence

import click
from msgspec.structs import replace

from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.io import files
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State
from lorelaw.runtime.world_includes import load_world
from lorelaw.runtime.worlds import read_world, start_world

world_option = click.option(
    "--world", metavar="WORLD", help="A world file, or the name of one of the game's worlds.  [default: its first]"
)
skip_option = click.option("--skip", multiple=True, metavar="EVENT", help="Never propose this event. Repeatable.")


def starting_point(bundle: Bundle, world: str | None) -> tuple[Program, State]:
    """The state of the world that `--world` names, and the rules without the `possible` claims about other worlds."""
    program = Program(bundle.rules)
    start, claims = start_world(program, _world(bundle, world)), bundle.rules.claims
    kept = tuple(it for it in claims if it.world is None or read_world(program, bundle.worlds[it.world]) == start)
    return Program(replace(bundle.rules, claims=kept)), start


def _world(bundle: Bundle, world: str | None) -> Json | files.Source:
    if world is None:
        return next(iter(bundle.worlds.values()), {})
    if world in bundle.worlds and not os.path.isfile(world):
        return bundle.worlds[world]
    if bundle.worlds and not os.path.exists(world) and not os.path.splitext(world)[1]:
        hint = nearest(world, bundle.worlds, "game's worlds")
        raise LorelawError("INVALID_INPUT", f"`{world}` is neither a file nor one of the game's worlds.", hint=hint)
    return load_world(world)


def chosen_events(rules: ir.Rules, skip: Sequence[str]) -> list[ir.Event]:
    """The events that `--skip` leaves."""
    require_events(rules, skip, "skip")
    return [event for event in rules.events if event.name not in skip]


def require_events(rules: ir.Rules, names: Iterable[str], verb: str) -> None:
    """Refuses an option that names an event which the game lacks."""
    known = [event.name for event in rules.events]
    for name in names:
        if name not in known:
            message = f"There is no event `{printable(name)}` to {verb}."
            raise LorelawError("INVALID_INPUT", message, hint=nearest(name, known, "events"))
