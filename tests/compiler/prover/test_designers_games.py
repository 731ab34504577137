"""Whole games in the first release's syntax, written with no helper invariants."""

import pytest

from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover.api import check
from tests.compiler.prover.support import ROOT, SLOW


def unproved(claims):
    return dict.fromkeys(claims.split(), "unproved")


NOT_PROVED = {
    "tricks": {},
    "crawl": {"secrecy:loot": "broken"},
    "sight": {"veteran": "unproved"},  # Its story is a long walk to three foes, which no search finds.
    "salt_mine": {"secrecy:walk": "broken", **unproved("monsters_are_slow secrecy:hunt")},
    "guildhall": unproved("three_of_each range:Player.coins range:deck range:treasury a_full_purse"),
    # These need to know that the deck holds a card for each player who is still to be dealt one.
    "last_ferry": unproved(
        "every_card_is_somewhere the_count_is_honest one_card_each shelter_holds range:left range:discards range:deck"
    ),
    # The range of a hand rests on a roll that is scaled by a number with 96 values. Winning takes a very long story.
    "polder": {
        "secrecy:open_the_sluice": "broken",
        **unproved("range:hand range:barn range:Player.cards range:Player.must_drop debts_can_be_paid"),
        **unproved("exactly_one_winner a_win_is_noticed somebody_wins the_barn_runs_dry fires:dyke_reeve"),
    },
}


@SLOW
@pytest.mark.parametrize("name", NOT_PROVED)
def test_verdicts(name):
    report = check(compile_game(ROOT / "tests" / "fixtures" / "games" / name), cache=False)
    assert {each.id: each.verdict for each in report.findings if each.verdict != "proved"} == NOT_PROVED[name]
