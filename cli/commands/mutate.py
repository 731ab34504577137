"""`lorelaw mutate`."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

import click
from msgspec.structs import asdict

from lorelaw.cli import output
from lorelaw.cli.check_output import check_with_progress, progress_line
from lorelaw.cli.options import ascii_option, json_option
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.mutation import Catch, Mutant, Mutator, mutants
from lorelaw.compiler.prover.proof_cache import ProofCache
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json, LorelawError

_WORDS = {
    "broken": "breaks {}",
    "unproved": "loses the proof of {}",
    "scenario": "fails the scenario {}",
    "types": "leaves later lines reading through none",
}


@click.command()
@click.argument("game")
@click.option("-k", "--only", multiple=True, metavar="NAME", help="Only in this event, file or pack. `*` is any text.")
@click.option("--requires", is_flag=True, help="Drop only `require`s, and no writes.")
@json_option
@ascii_option
def mutate(game: str, only: Sequence[str], requires: bool, as_json: bool, ascii_only: bool) -> int:
    """Drop each `require` and each write of GAME in turn, and say which claim or scenario notices.

    A `where`, `order by`, `keep` or weight of a pick, shuffle, roll, `first` or ordered loop is dropped likewise.
    What nothing notices is a rule that no claim protects. The packs that GAME uses are left alone unless named.
    """
    bundle = compile_game(game)
    rules = bundle.rules
    chosen = [each for each in mutants(rules) if _is_chosen(rules, each, only)]
    chosen = [each for each in chosen if each.drops_require or not requires]
    for pattern in only:
        if not any(_is_chosen(rules, each, [pattern]) for each in chosen):
            message = f"There is nothing to drop in `{pattern}`."
            raise LorelawError("INVALID_INPUT", message, hint="Name an event, a file or a pack.")
    results: list[tuple[Mutant, Catch | None]] = []
    mutator = Mutator(bundle, check_with_progress(bundle), ProofCache(rules.name))
    with progress_line() as progress:
        for mutant in chosen:
            if progress:
                progress("dropping statements", len(results), len(chosen))
            results.append((mutant, mutator.catch(mutant)))
    missed = sum(catch is None for _, catch in results)
    if as_json:
        listed = [_to_json(rules, *each) for each in results]
        return output.emit(
            {"mutants": listed, "caught": len(results) - missed, "missed": missed}, ascii_only=ascii_only
        )
    for mutant, catch in sorted(results, key=lambda each: each[1] is None):
        at, effect = mutant.statement.at, f": dropping it {_WORDS[catch.how].format(catch.by)}" if catch else ""
        output.say(f"{'caught' if catch else 'missed'}  {at.file}:{at.line}  {mutant.text(rules)}{effect}")
    advice = " Protect what is missed with a claim or a scenario." if missed else ""
    output.say(f"\n{len(results) - missed} caught, {missed} missed.{advice}")
    return 0


def _is_chosen(rules: ir.Rules, mutant: Mutant, patterns: Sequence[str]) -> bool:
    file = mutant.statement.at.file
    if not patterns:
        return file == rules.at.file or file not in rules.packs
    return any(fnmatchcase(name, each) for each in patterns for name in (file, *(rule.name for rule in mutant.rules)))


def _to_json(rules: ir.Rules, mutant: Mutant, catch: Catch | None) -> Json:
    return {
        "at": asdict(mutant.statement.at),
        "statement": mutant.text(rules),
        "rules": [rule.name for rule in mutant.rules],
        "caught": catch._asdict() if catch else None,
    }
