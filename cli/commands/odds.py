"""`lorelaw odds`."""

import click
from msgspec.structs import asdict

from lorelaw.cli import output
from lorelaw.cli.options import ascii_option, json_option
from lorelaw.cli.play_output import percentage, print_histogram
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.frontend.queries import compile_queries
from lorelaw.compiler.simulation.distributions import Distribution, decimal
from lorelaw.compiler.simulation.odds import named_newcomers, odds
from lorelaw.compiler.simulation.scenarios import world_of
from lorelaw.contracts.bundle import Bundle, Scenario
from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.messages import show
from lorelaw.runtime.program import Program
from lorelaw.runtime.worlds import start_world

_LONGEST_FRACTION = 25


@click.command("odds")
@click.argument("game")
@click.argument("scenario")
@click.argument("expr")
@json_option
@ascii_option
def odds_command(game: str, scenario: str, expr: str, as_json: bool, ascii_only: bool) -> int:
    """Play a SCENARIO of GAME through every result of its unscripted chance, and give the exact odds of EXPR."""
    bundle = compile_game(game)
    program, chosen = Program(bundle.rules), _scenario(bundle, scenario)
    start = start_world(program, world_of(bundle, chosen))
    (query,) = compile_queries(bundle, [expr], [*start.entities(program.kinds), *named_newcomers(program, chosen)])
    found = odds(program, start, chosen)
    distribution = Distribution.of(program, query, found.of(program, query))
    mean = distribution.mean
    if as_json:
        data: dict[str, Json] = {
            "outcomes": [{"value": value, "chance": str(share)} for value, share in distribution.shares.items()],
            "mean": None if mean is None else str(mean),
        }
        if found.refusals:
            data["refused"] = [{"at": asdict(at), "code": code, "chance": str(p)} for at, code, p in found.refusals]
        return output.emit(data, ascii_only=ascii_only)
    exact = all(len(str(share)) <= _LONGEST_FRACTION for share in distribution.shares.values())
    rows = [([show(value), *[str(share)] * exact], share) for value, share in distribution.shares.items()]
    print_histogram(rows, ascii_only=ascii_only)
    if mean is not None:
        fraction = f" ({mean})" if exact and mean.denominator > 1 else ""
        output.say(f"\nMean {decimal(mean):.2f}{fraction}, standard deviation {distribution.deviation:.2f}.")
    for at, code, share in found.refusals:
        output.say(f"The turn at {at.file}:{at.line} is refused with {code} in {percentage(share)} of plays.")
    return 0


def _scenario(bundle: Bundle, name: str) -> Scenario:
    scenarios = {scenario.name: scenario for scenario in bundle.scenarios}
    if name not in scenarios:
        example = "Add one to the rules: scenario NAME { turn { … } }"
        hint = nearest(name, scenarios, "scenarios") if scenarios else example
        raise LorelawError("INVALID_INPUT", f"There is no scenario `{printable(name)}`.", hint=hint)
    return scenarios[name]
