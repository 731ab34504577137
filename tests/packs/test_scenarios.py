"""Each pack's own scenarios, and those of the places where packs meet."""

import pytest

from lorelaw.compiler.sources import pack_names
from tests.packs.support import PARLOUR, TOWN, lorelaw


def test_there_are_eighteen_packs():
    assert len(pack_names()) == 18


@pytest.mark.parametrize("game", [*pack_names(), TOWN, PARLOUR], ids=lambda game: getattr(game, "name", game))
def test_its_scenarios_pass(game):
    reply = lorelaw("test", game, "--json")
    assert reply.error is None, reply.data
    assert reply.data["scenarios"]
