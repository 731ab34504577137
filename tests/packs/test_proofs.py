"""Whole proofs of the packs. They take a few minutes, so they run only with `LORELAW_PROVE_PACKS=1`."""

import os

import pytest

from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover.api import check
from lorelaw.compiler.sources import pack_names
from tests.packs.support import PARLOUR, TOWN, lorelaw

pytestmark = pytest.mark.skipif(not os.environ.get("LORELAW_PROVE_PACKS"), reason="set LORELAW_PROVE_PACKS=1")


@pytest.mark.parametrize("game", [*pack_names(), TOWN, PARLOUR], ids=lambda game: getattr(game, "name", game))
def test_it_proves_with_no_warning(game):
    report = check(compile_game(game))
    assert {it.verdict for it in report.findings} == {"proved"}
    assert not report.warnings


@pytest.mark.parametrize("pack", ["std.safety", "std.consent", "std.secrets", "std.economy"])
def test_a_claim_or_a_scenario_catches_each_dropped_require(pack):
    reply = lorelaw("mutate", pack, "--requires", "--json")
    assert reply.error is None, reply.data
    assert reply.data["caught"] > 0
    assert reply.data["missed"] == 0
