"""`lorelaw explore` and `lorelaw simulate`."""

import gc
import os
from collections.abc import Collection, Mapping, Sequence

import click

from lorelaw.cli import output
from lorelaw.cli.options import ascii_option, json_option
from lorelaw.cli.output import counted
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.simulation.explore import MAX_STATES, Exploration, Prospect, Way, explore
from lorelaw.compiler.simulation.scenario_text import turn_text
from lorelaw.compiler.simulation.simulate import Simulation, simulate
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import Json, LorelawError
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.io import files
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State
from lorelaw.runtime.worlds import dump_world, start_world

_LOST_SHOWN = 20

_world_option = click.option(
    "--world", metavar="WORLD", help="A world file, or the name of one of the game's worlds.  [default: its first]"
)
_skip_option = click.option("--skip", multiple=True, metavar="EVENT", help="Never propose this event. Repeatable.")


@click.command("explore")
@click.argument("game")
@_world_option
@click.option(
    "--max-states",
    type=click.IntRange(min=1),
    metavar="N",
    default=MAX_STATES,
    show_default=True,
    help="Stop at this many states, or after trying ten times as many moves.",
)
@_skip_option
@json_option
@ascii_option
def explore_command(
    game: str, world: str | None, max_states: int, skip: Sequence[str], as_json: bool, ascii_only: bool
) -> int:
    """Visit every state that turns of one event or none reach from one world of GAME."""
    program, start, events = _prepare(game, world, skip)
    gc.disable()  # Nearly all that the search makes is kept, so looking through it for garbage only takes time.
    try:
        found = explore(program, start, max_states, events)
    finally:
        gc.enable()
    rules: list[ir.Rule] = [*events, *program.rules.reactions]
    never = [rule.name for rule in rules if rule.name not in found.happened]
    if not as_json:
        _print_exploration(program, found, never)
        return 1 if found.broken else 0
    data: Json = {
        "states": len(found.states),
        "terminal": len(found.terminal),
        "moves": found.moves,
        "complete": found.complete,
        "capped": found.capped,
        "max_states": max_states,
        "sampled": found.sampled,
        "never": never,
        "possible": [_prospect_json(program, found, *entry) for entry in found.possible.items()],
        "broken": [{"id": name, "way": _way_json(way)} for name, way in found.broken.items()],
    }
    return output.emit(data, _violation(found.broken), ascii_only=ascii_only)


@click.command("simulate")
@click.argument("game")
@_world_option
@click.option(
    "--runs", metavar="N", type=click.IntRange(min=1), default=100, show_default=True, help="How many games to play."
)
@click.option(
    "--turns", metavar="N", type=click.IntRange(min=1), default=50, show_default=True, help="The most turns in each."
)
@click.option("--seed", metavar="N", type=int, default=0, show_default=True, help="The same seed plays the same games.")
@_skip_option
@json_option
@ascii_option
def simulate_command(
    game: str, world: str | None, runs: int, turns: int, seed: int, skip: Sequence[str], as_json: bool, ascii_only: bool
) -> int:
    """Play GAME at random, testing every claim, and count what happens."""
    program, start, events = _prepare(game, world, skip)
    found = simulate(program, start, runs, turns, seed, events)
    if not as_json:
        _print_simulation(program, found)
        return 1 if found.broken else 0
    stories = {
        name: {
            "world": dump_world(program, trail.start),
            "seed": trail.seed,
            "turns": [t.to_json() for t in trail.turns],
        }
        for name, trail in found.broken.items()
    }
    data = {**found._asdict(), "seed": seed, "broken": [{"id": name, "story": s} for name, s in stories.items()]}
    return output.emit(data, _violation(found.broken), ascii_only=ascii_only)


def _prepare(game: str, world: str | None, skip: Sequence[str]) -> tuple[Program, State, list[ir.Event]]:
    bundle = compile_game(game)
    program = Program(bundle.rules)
    for name in skip:
        if name not in program.events:
            hint = nearest(name, program.events, "events")
            raise LorelawError("INVALID_INPUT", f"There is no event `{name}` to skip.", hint=hint)
    start = start_world(program, _world(bundle, world))
    return program, start, [event for event in bundle.rules.events if event.name not in skip]


def _world(bundle: Bundle, world: str | None) -> Json | files.Source:
    if world is None:
        return next(iter(bundle.worlds.values()), {})
    if world in bundle.worlds and not os.path.isfile(world):
        return bundle.worlds[world]
    if bundle.worlds and not os.path.exists(world) and not os.path.splitext(world)[1]:
        hint = nearest(world, bundle.worlds, "game's worlds")
        raise LorelawError("INVALID_INPUT", f"`{world}` is neither a file nor one of the game's worlds.", hint=hint)
    return files.load(world)


def _violation(claims: Collection[str]) -> LorelawError | None:
    message = f"Play breaks {', '.join(f'`{name}`' for name in claims)}."
    return LorelawError("INVARIANT_VIOLATION", message, extra={"claims": list(claims)}) if claims else None


def _way_json(way: Way) -> Json:
    return {"turns": [turn.to_json() for turn, _ in way], "rolls": [rolls for _, rolls in way]}


def _prospect_json(program: Program, found: Exploration, name: str, prospect: Prospect) -> Json:
    way, states, lost = prospect
    return {
        "id": name,
        "way": None if way is None else _way_json(way),
        "states": states,
        "lost": None if lost is None else len(lost),
        "lost_states": [
            {"world": dump_world(program, found.states[number]), "way": _way_json(found.way_to(number))}
            for number in (lost or ())[:_LOST_SHOWN]
        ],
    }


def _print_exploration(program: Program, found: Exploration, never: Sequence[str]) -> None:
    output.say(
        f"{counted(len(found.states), 'state')}, {len(found.terminal):,} terminal, {counted(found.moves, 'move')}."
    )
    if found.capped:
        output.say("The search stopped at its cap, so there may be more. --max-states raises it.")
    if found.sampled:
        output.say(f"Only some values were tried for {', '.join(found.sampled)}, so there may be more.")
    if never:
        output.say(f"Never happened: {', '.join(never)}.")
    for name, (way, states, lost) in found.possible.items():
        if way is None:
            output.say(f"\n{'never' if found.complete else 'not found'}  {name}")
            continue
        output.say(f"\nreached  {name}, which is true in {counted(states, 'state')}")
        _print_way(program, "A shortest way takes", way)
        if lost:
            _print_way(
                program, f"It is lost for good in {counted(len(lost), 'state')}, first after", found.way_to(lost[0])
            )
    for name, way in found.broken.items():
        output.say(f"\nbroken  {name}")
        _print_way(program, "A shortest way takes", way)


def _print_simulation(program: Program, found: Simulation) -> None:
    output.say(f"{counted(found.runs, 'run')}, {counted(found.turns, 'turn')}. {found.ended:,} ran out of moves.")
    _print_table("Events and reactions", {name: f"{n:,}" if n else "never" for name, n in found.fired.items()})
    _print_table("Runs that reached", {name: f"{n / found.runs:.1%}" for name, n in found.reached.items()})
    shares = {
        name: ", ".join(f"{value} {times / found.runs:.1%}" for value, times in sorted(counts.items()))
        for name, counts in found.final.items()
    }
    _print_table("At the end", shares)
    for name, trail in found.broken.items():
        output.say(f"\nbroken  {name}")
        _print_way(program, f"With seed {trail.seed}, after", tuple((turn, ()) for turn in trail.turns))


def _print_way(program: Program, lead: str, way: Way) -> None:
    output.say(f"  {lead} {counted(len(way), 'turn')}{':' if way else '.'}")
    for turn, rolls in way:
        output.say(f"    {turn_text(program, turn, rolls)}")


def _print_table(title: str, rows: Mapping[str, str]) -> None:
    if rows:
        output.say(f"\n{title}")
        width = max(map(len, rows))
        for name, text in rows.items():
            output.say(f"  {name:{width}}  {text}")
