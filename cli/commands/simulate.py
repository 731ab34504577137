"""`lorelaw simulate`."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

import click

from lorelaw.cli import output
from lorelaw.cli.options import ascii_option, json_option
from lorelaw.cli.output import counted
from lorelaw.cli.play_output import print_histogram, print_table, print_way, violation
from lorelaw.cli.world_options import chosen_events, require_events, skip_option, starting_point, world_option
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.simulation.distributions import Distribution, decimal
from lorelaw.compiler.simulation.simulate import Simulation, simulate
from lorelaw.compiler.simulation.traces import scripts
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.contracts.limits import MAX_INTEGER
from lorelaw.runtime.messages import show
from lorelaw.runtime.program import Program
from lorelaw.runtime.worlds import dump_world

MAX_WEIGHT = 1_000_000
_MOST_BARS = 24


@click.command("simulate")
@click.argument("game")
@world_option
@click.option(
    "--runs", metavar="N", type=click.IntRange(min=1), default=100, show_default=True, help="How many games to play."
)
@click.option(
    "--turns", metavar="N", type=click.IntRange(min=1), default=50, show_default=True, help="The most turns in each."
)
@click.option("--seed", metavar="N", type=int, default=0, show_default=True, help="The same seed plays the same games.")
@skip_option
@click.option(
    "--weight", "weights", multiple=True, metavar="EVENT=N", help="Choose this event N times as often. Repeatable."
)
@click.option(
    "--show", "shown", multiple=True, metavar="EXPR", help="Tally this value at the end of each run. Repeatable."
)
@json_option
@ascii_option
def simulate_command(
    game: str,
    world: str | None,
    runs: int,
    turns: int,
    seed: int,
    skip: Sequence[str],
    weights: Sequence[str],
    shown: Sequence[str],
    as_json: bool,
    ascii_only: bool,
) -> int:
    """Play GAME at random, testing every claim, and count what happens."""
    bundle = compile_game(game)
    weight_of = _weights(bundle.rules, weights)
    events = chosen_events(bundle.rules, [*skip, *(name for name, weight in weight_of.items() if not weight)])
    program, start = starting_point(bundle, world)
    queries = []
    if shown:
        from lorelaw.compiler.frontend.queries import compile_queries  # A cached game otherwise needs no parser.

        queries = compile_queries(bundle, shown, start.entities(program.kinds))
    found = simulate(program, start, runs, turns, seed, events, weight_of, queries)
    distributions = dict(zip(shown, found.shown, strict=True))
    if not as_json:
        _print(program, found, distributions, ascii_only=ascii_only)
        return 1 if found.broken else 0
    stories = {
        name: {
            "world": dump_world(program, trace.start),
            "seed": trace.seed,
            "turns": [turn.to_json() for turn in trace.turns],
        }
        for name, trace in found.broken.items()
    }
    data = {**found._asdict(), "seed": seed, "broken": [{"id": name, "story": s} for name, s in stories.items()]}
    data["shown"] = [_to_json(text, distribution, runs) for text, distribution in distributions.items()]
    return output.emit(data, violation(found.broken), ascii_only=ascii_only)


def _weights(rules: ir.Rules, options: Sequence[str]) -> dict[str, int]:
    weights = {}
    for option in options:
        name, _, number = (part.strip() for part in option.partition("="))
        if not re.fullmatch("[0-9]{1,7}", number) or int(number) > MAX_WEIGHT:
            hint = f"Write EVENT=N with a whole number from 0 to {MAX_WEIGHT:,}, as in `--weight attack=3`."
            raise LorelawError("INVALID_INPUT", f"`{printable(option)}` is not a weight.", hint=hint)
        weights[name] = int(number)
    require_events(rules, weights, "weight")
    return weights


def _to_json(text: str, distribution: Distribution, runs: int) -> Json:
    mean, deviation = distribution.mean, distribution.deviation
    fits = all(type(value) is int and abs(value) <= MAX_INTEGER for value in distribution.shares)
    return {
        "expr": text,
        "outcomes": [{"value": value, "runs": int(share * runs)} for value, share in distribution.shares.items()],
        "mean": float(mean) if fits and mean is not None else None,
        "deviation": float(deviation) if fits and deviation is not None else None,
    }


def _print(program: Program, found: Simulation, shown: Mapping[str, Distribution], *, ascii_only: bool) -> None:
    output.say(f"{counted(found.runs, 'run')}, {counted(found.turns, 'turn')}. {found.ended:,} ran out of moves.")
    print_table("Events and reactions", {name: f"{n:,}" if n else "never" for name, n in found.fired.items()})
    print_table("Runs that reached", {name: f"{n / found.runs:.1%}" for name, n in found.reached.items()})
    shares = {
        name: ", ".join(f"{value} {times / found.runs:.1%}" for value, times in sorted(counts.items()))
        for name, counts in found.final.items()
    }
    print_table("At the end", shares)
    for text, distribution in shown.items():
        mean, deviation = distribution.mean, distribution.deviation
        summary = "" if mean is None else f": mean {decimal(mean):.2f}, standard deviation {deviation:.2f}"
        output.say(f"\n{text}{summary}")
        print_histogram([([label], share) for label, share in _bars(distribution).items()], ascii_only=ascii_only)
    for name, trace in found.broken.items():
        output.say(f"\nbroken  {name}")
        way = tuple(zip(trace.turns, scripts(program, trace), strict=True))
        print_way(program, f"With seed {trace.seed}, after", way)


def _bars(distribution: Distribution) -> dict[str, Fraction]:
    """The share of each value or, where there are many numbers, of each of some equally wide ranges."""
    numbers = {value: share for value, share in distribution.shares.items() if type(value) is int}
    if len(numbers) <= _MOST_BARS:
        return {show(value): share for value, share in distribution.shares.items()}
    least, width = min(numbers), (max(numbers) - min(numbers)) // _MOST_BARS + 1
    bars = {low: Fraction(0) for low in range(least, max(numbers) + 1, width)}
    for number, share in numbers.items():
        bars[number - (number - least) % width] += share
    others = {show(value): share for value, share in distribution.shares.items() if value not in numbers}
    return {f"{low}..{low + width - 1}": share for low, share in bars.items()} | others
