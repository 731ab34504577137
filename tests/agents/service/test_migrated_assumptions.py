"""What a proof takes from `initially` must also hold of a migrated session, which never met it."""

import pytest

from lorelaw import Service
from lorelaw.contracts.errors import LorelawError

FIRST = """game tank version "1.0.0"
public state level: Int in 0..10 = 10
public state inflow: Int = -1
event look() by gm { level = level }
"""


@pytest.mark.parametrize(
    "rules",
    [
        "event pour() by gm { level += 1 }  when spill() if level == 10 { level = 0 }  initially low: level == 0",
        "event pour() by gm { level = min(10, level + inflow) }  initially flowing: inflow >= 0",
    ],
)
def test_a_state_that_the_proof_ruled_out_is_not_migrated(tmp_path, rules):
    (game := tmp_path / "game.law").write_text(FIRST, encoding="utf-8")
    with Service(tmp_path / "home") as service:
        session = service.new(game=str(game), world={})["session"]
        game.write_text(FIRST + rules, encoding="utf-8")
        with pytest.raises(LorelawError) as refusal:
            service.migrate(session=session, game=str(game))
    assert refusal.value.code == "INVARIANT_VIOLATION"
    assert "helper_" in refusal.value.message
