"""Proves the bundled games that have changed, and records them in `rules/proved.json`."""

import click

from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover import bundled_proofs
from lorelaw.compiler.prover.api import check, with_helpers
from lorelaw.compiler.sources import bundled_games


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(bundled_games()))
@click.option("--afresh", is_flag=True, help="Prove unchanged games too, and use no cache.")
def main(games: tuple[str, ...], afresh: bool) -> None:
    record = {name: entry for name, entry in bundled_proofs.record().items() if name in bundled_games()}
    failed = False
    for name in games or bundled_games():
        bundle = compile_game(name, cache=not afresh)
        if bundled_proofs.is_proved(bundle) and not afresh:
            click.echo(f"{name} is unchanged.")
            continue
        report = check(bundle, cache=not afresh)
        if report.helpers and not afresh:  # Helpers from the cache may not be those that CI will find.
            report = check(bundle, cache=False)
        if reasons := [f"{each.at}: `{each.id}` is {each.verdict}." for each in report.findings if each.fails]:
            click.echo("\n  ".join([f"{name} is not recorded.", *reasons]), err=True)
            record.pop(name, None)
            failed = True
        else:
            record[name] = bundled_proofs.entry(with_helpers(bundle, report))
            click.echo(f"{name} is proved.")
        bundled_proofs.write(record)
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
