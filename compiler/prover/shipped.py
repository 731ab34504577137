"""The record that the bundled games are proved, so that a player never waits for a proof.

`python -m lorelaw.compiler.prover.shipped` proves them afresh and writes the record. The tests check that it is true.
"""

import hashlib
from pathlib import Path

import msgspec

from lorelaw import rules
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle

PATH = Path(rules.__file__).with_name("proved.json")


class Entry(msgspec.Struct):
    """One game: a hash of its rules, and the helpers that their proof took."""

    digest: str
    helpers: tuple[ir.Claim, ...]


def digest(bundle: Bundle) -> str:
    return hashlib.sha256(msgspec.json.encode(bundle.rules)).hexdigest()


def helpers_of(bundle: Bundle) -> tuple[ir.Claim, ...] | None:
    """The helpers of these very rules, if they are on record."""
    entry = msgspec.json.decode(PATH.read_bytes(), type=dict[str, Entry]).get(bundle.rules.name)
    return entry.helpers if entry and entry.digest == digest(bundle) else None


def prove(game: str) -> Entry:
    """Raises unless a bundled game passes a check that uses no cache. It also renews the game's prebuilt bundle."""
    from lorelaw.compiler.build import prebuild
    from lorelaw.compiler.prover.api import check, failure, with_helpers

    bundle = prebuild(game)
    report = check(bundle, cache=False)
    if error := failure(report):
        raise error
    return Entry(digest(bundle), with_helpers(bundle, report).helpers)


if __name__ == "__main__":
    import sys

    from lorelaw.compiler.sources import bundled_games

    proved = {game: prove(game) for game in sys.argv[1:] or bundled_games()}
    record = msgspec.json.decode(PATH.read_bytes(), type=dict[str, Entry]) | proved
    PATH.write_bytes(msgspec.json.format(msgspec.json.encode(dict(sorted(record.items())))) + b"\n")
