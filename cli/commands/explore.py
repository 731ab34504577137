"""`lorelaw explore`."""

import gc
from collections.abc import Sequence

import click

from lorelaw.cli import output
from lorelaw.cli.options import ascii_option, json_option
from lorelaw.cli.output import counted
from lorelaw.cli.play_output import print_way, violation
from lorelaw.cli.world_options import chosen_events, skip_option, starting_point, world_option
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.simulation.explore import MAX_STATES, Exploration, Prospect, Way, explore
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.runtime.program import Program
from lorelaw.runtime.worlds import dump_world

_LOST_SHOWN = 20


@click.command("explore")
@click.argument("game")
@world_option
@click.option(
    "--max-states",
    type=click.IntRange(min=1),
    metavar="N",
    default=MAX_STATES,
    show_default=True,
    help="Stop at this many states, or after trying ten times as many moves.",
)
@skip_option
@json_option
@ascii_option
def explore_command(
    game: str, world: str | None, max_states: int, skip: Sequence[str], as_json: bool, ascii_only: bool
) -> int:
    """Visit every state that turns of one event or none reach from one world of GAME."""
    bundle = compile_game(game)
    events = chosen_events(bundle.rules, skip)
    program, start = starting_point(bundle, world)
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
    return output.emit(data, violation(found.broken), ascii_only=ascii_only)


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
        print_way(program, "A shortest way takes", way)
        if lost:
            print_way(
                program, f"It is lost for good in {counted(len(lost), 'state')}, first after", found.way_to(lost[0])
            )
    for name, way in found.broken.items():
        output.say(f"\nbroken  {name}")
        print_way(program, "A shortest way takes", way)
