"""The record of which bundled games are proved, so that a player never waits for a proof.

It holds a hash of each game, and the helpers that its proofs rest on. `tools/record_proofs.py` writes it, and CI proves
the games afresh to confirm it.
"""

import hashlib
from collections.abc import Mapping
from typing import Literal

import msgspec

from lorelaw.compiler.prover.proof_cache import checked_part
from lorelaw.compiler.sources import RULES
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle, Expect

PATH = RULES / "proved.json"

_digests: dict[bytes, str] = {}
"""By the hash of all of the checked part, which is far quicker to take. A server starts the same games many times."""


def digest(bundle: Bundle) -> str:
    """A hash of all that a check reads of a game, apart from positions and doc comments."""
    checked = checked_part(bundle)
    if (key := hashlib.sha256(msgspec.json.encode(checked)).digest()) not in _digests:
        _digests[key] = hashlib.sha256(msgspec.json.encode(_meaning(checked))).hexdigest()
    return _digests[key]


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """One proved game. Each helper is a claim's id, form and test."""

    digest: str
    helpers: tuple[tuple[str, Literal["invariant", "turn"], ir.Expr], ...] = ()


def entry(bundle: Bundle) -> Entry:
    """What goes on record for a game that is proved with the helpers in its bundle."""
    return Entry(
        digest(bundle), tuple((it.id, "turn" if it.form == "turn" else "invariant", it.test) for it in bundle.helpers)
    )


def record() -> dict[str, Entry]:
    """The proved games, by name."""
    return msgspec.json.decode(PATH.read_bytes(), type=dict[str, Entry])


def write(entries: Mapping[str, Entry]) -> None:
    """Replaces the record, with a line for each game."""
    lines = (b'  "%b": %b' % (name.encode(), msgspec.json.encode(entries[name])) for name in sorted(entries))
    PATH.write_bytes(b"{\n%b\n}\n" % b",\n".join(lines))


def recorded_helpers(bundle: Bundle) -> tuple[ir.Claim, ...] | None:
    """The helpers of a game that is on record and unchanged since, or else None."""
    found = record().get(bundle.rules.name)
    if found is None or found.digest != digest(bundle):
        return None
    return tuple(ir.Claim(name, form, test, bundle.rules.at) for name, form, test in found.helpers)


def is_proved(bundle: Bundle) -> bool:
    return recorded_helpers(bundle) is not None


def _meaning(item: object) -> object:
    """`item` as plain data. A field counts unless it is left out here, so a new field of the rules counts too."""
    if isinstance(item, ir.Span):
        return None
    if isinstance(item, msgspec.Struct):
        prose = "source" if isinstance(item, Expect) else "doc"
        fields = [_meaning(getattr(item, name)) for name in item.__struct_fields__ if name != prose]
        return [type(item).__name__, *fields]
    return [_meaning(each) for each in item] if isinstance(item, tuple) else item
