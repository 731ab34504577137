"""`lorelaw test`."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

import click
from msgspec.structs import asdict

from lorelaw.cli import output
from lorelaw.cli.options import ascii_option, json_option
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.simulation.scenarios import Outcome, run_scenario
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle, Scenario
from lorelaw.contracts.errors import Detail, Json, LorelawError
from lorelaw.contracts.ir_walk import descend, every_rule
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.program import Program


@click.command("test")
@click.argument("game")
@click.option("-k", "--only", "patterns", multiple=True, metavar="TEXT", help="Run those whose name has this text.")
@click.option("--coverage", is_flag=True, help="Also list each `require` that no scenario saw refuse a turn.")
@json_option
@ascii_option
def test_command(game: str, patterns: Sequence[str], coverage: bool, as_json: bool, ascii_only: bool) -> int:
    """Play GAME's scenarios, testing every claim as they go."""
    bundle = compile_game(game)
    program = Program(bundle.rules)
    outcomes = [run_scenario(program, bundle, scenario) for scenario in _chosen(bundle, patterns)]
    failures = [outcome.failure for outcome in outcomes if outcome.failure]
    rules: list[ir.Rule] = [*bundle.rules.events, *bundle.rules.reactions]
    fired = {rule.name: sum(f"fires:{rule.name}" in outcome.shown for outcome in outcomes) for rule in rules}
    refused = {require.at for outcome in outcomes for require in outcome.refusals}
    requires = {n.at: n for n in descend(every_rule(bundle.rules)) if isinstance(n, ir.Require)}
    untested = [require for at, require in requires.items() if at not in refused]
    if as_json:
        data: Json = {
            "scenarios": [_to_json(outcome) for outcome in outcomes],
            "passed": len(outcomes) - len(failures),
            "failed": len(failures),
            "fired": fired,
            "untested_requires": [{"code": require.code, "at": asdict(require.at)} for require in untested],
        }
        details = [Detail(str(failure.at), failure.message, failure.help) for failure in failures]
        error = LorelawError("SCENARIO_FAILED", f"{len(failures)} of {len(outcomes)} scenarios failed.", details)
        return output.emit(data, error if failures else None, ascii_only=ascii_only)
    if not outcomes:
        output.say(f"{bundle.rules.name} has no scenarios. Add one to its rules: scenario NAME {{ turn {{ … }} }}")
        return 0
    for outcome in outcomes:
        _print(outcome)
    never = [name for name, times in fired.items() if not times]
    output.say(f"\n{len(outcomes) - len(failures)} passed, {len(failures)} failed.")
    output.say(f"Events and reactions played: {len(fired) - len(never)} of {len(fired)}.")
    if never:
        output.say(f"  never: {', '.join(never)}")
    if requires:
        output.say(f"Refusals seen: {len(requires) - len(untested)} of {len(requires)}.")
    for require in untested if coverage else ():
        output.say(f"  never: {require.code} at {require.at}")
    return 1 if failures else 0


def _chosen(bundle: Bundle, patterns: Sequence[str]) -> list[Scenario]:
    def fits(scenario: Scenario, pattern: str) -> bool:
        return fnmatchcase(scenario.name.casefold(), f"*{pattern.casefold()}*")

    for pattern in patterns:
        if not any(fits(scenario, pattern) for scenario in bundle.scenarios):
            hint = nearest(pattern, [scenario.name for scenario in bundle.scenarios], "scenarios")
            raise LorelawError("INVALID_INPUT", f"No scenario's name has `{pattern}` in it.", hint=hint)
    return [each for each in bundle.scenarios if not patterns or any(fits(each, pattern) for pattern in patterns)]


def _print(outcome: Outcome) -> None:
    failure = outcome.failure
    output.say(f"{'failed' if failure else 'passed'}  {outcome.scenario.name}")
    if failure:
        lines = [f"--> {failure.at}", failure.message, *(f"  {note}" for note in failure.notes)]
        for line in (*lines, *([f"help: {failure.help}"] if failure.help else [])):
            output.say(f"  {line}")


def _to_json(outcome: Outcome) -> Json:
    failure = outcome.failure
    return {
        "name": outcome.scenario.name,
        "at": asdict(outcome.scenario.at),
        "passed": failure is None,
        "turns": len(outcome.played),
        "failure": failure and {**failure._asdict(), "at": asdict(failure.at)},
    }
