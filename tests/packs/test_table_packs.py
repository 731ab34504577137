"""A game that misuses the table packs is caught by their claims."""

import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.compiler.prover.api import check
from tests.slow import slow_except

ROGUES = [
    ("seats", "a_seat_each", "event squat(p: Player) by player { actor.seat = p.seat }"),
    ("seats", "the_mover_is_in", "event quit() by player { actor.out = true }"),
    ("cards", "cards_are_conserved", "event forge() by player { let ace = new Card {} }"),
    ("ballots", "votes_are_final", "event recant() by player { if actor.has_voted { actor.vote = nay } }"),
    ("ballots", "only_voters_vote", "event gatecrash() by player { actor.has_voted = true }"),
    ("ballots", "one_vote_each", "event stuff() by gm { if ballot == counted { tally(aye) += 1 } }"),
    ("ballots", "totals_wait_for_the_last_vote", "extend event vote { tally(choice) += 1 }"),
    ("ballots", "sealed_votes_are_unseen", "extend event vote { actor.shown_vote = choice }"),
    ("ballots", "secrecy:vote", "public state cheers: Bool = false  extend event vote { cheers = choice == aye }"),
]


@pytest.mark.parametrize(
    ("pack", "claim", "text"),
    slow_except(
        ROGUES, "a_seat_each", "cards_are_conserved", "sealed_votes_are_unseen", key=lambda rogue: rogue[1], unpack=True
    ),
    ids=[claim for _, claim, _ in ROGUES],
)
def test_a_rogue_event_breaks_the_claim(pack, claim, text):
    report = check(compile_text(f'game rogue version "1" use std.{pack} {text}'), only=[claim])
    assert [it.verdict for it in report.findings] == ["broken"]
