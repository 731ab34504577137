"""Proves the bundled games that have changed, and records them in `rules/proved.json`."""

import json

import click

from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover import bundled_proofs
from lorelaw.compiler.prover.api import check
from lorelaw.compiler.sources import bundled_games
from lorelaw.contracts.bundle import Bundle


def objections(bundle: Bundle, *, cache: bool) -> list[str]:
    """Why a game cannot go on record."""
    report = check(bundle, cache=cache)
    failed = [f"{each.at}: `{each.id}` is {each.verdict}." for each in report.findings if each.fails]
    return failed or [f"Declare this inferred helper in the rules: {helper.text}" for helper in report.helpers]


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(bundled_games()))
@click.option("--afresh", is_flag=True, help="Prove unchanged games too, and use no cache.")
def main(games: tuple[str, ...], afresh: bool) -> None:
    record = {name: digest for name, digest in bundled_proofs.record().items() if name in bundled_games()}
    failed = False
    for name in games or bundled_games():
        bundle = compile_game(name, cache=not afresh)
        if bundled_proofs.is_proved(bundle) and not afresh:
            click.echo(f"{name} is unchanged.")
        elif reasons := objections(bundle, cache=not afresh):
            click.echo("\n  ".join([f"{name} is not recorded.", *reasons]), err=True)
            record.pop(name, None)
            failed = True
        else:
            record[name] = bundled_proofs.digest(bundle)
            click.echo(f"{name} is proved.")
        bundled_proofs.PATH.write_bytes(json.dumps(record, indent=2, sort_keys=True).encode() + b"\n")
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
