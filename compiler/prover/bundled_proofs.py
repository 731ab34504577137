"""The record of which bundled games are proved, so that a player never waits for a proof.

It holds one hash for each game. `tools/record_proofs.py` writes it, and CI proves the games afresh to confirm it.
A game on record needs no inferred helper: it declares every invariant that its proofs rest on.
"""

import hashlib

import msgspec

from lorelaw.compiler.prover.proof_cache import checked_part
from lorelaw.compiler.sources import RULES
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle, Expect

PATH = RULES / "proved.json"


def digest(bundle: Bundle) -> str:
    """A hash of all that a check reads of a game, apart from positions and doc comments."""
    return hashlib.sha256(msgspec.json.encode(_meaning(checked_part(bundle)))).hexdigest()


def record() -> dict[str, str]:
    """The digest of each proved game, by name."""
    return msgspec.json.decode(PATH.read_bytes(), type=dict[str, str])


def is_proved(bundle: Bundle) -> bool:
    """Whether this game is on record, and unchanged since."""
    recorded = record().get(bundle.rules.name)
    return recorded is not None and recorded == digest(bundle)


def _meaning(item: object) -> object:
    """`item` as plain data. A field counts unless it is left out here, so a new field of the rules counts too."""
    if isinstance(item, ir.Span):
        return None
    if isinstance(item, msgspec.Struct):
        prose = "source" if isinstance(item, Expect) else "doc"
        fields = [_meaning(getattr(item, name)) for name in item.__struct_fields__ if name != prose]
        return [type(item).__name__, *fields]
    return [_meaning(each) for each in item] if isinstance(item, tuple) else item
