"""The packs keep their claims, and a game that adds the wrong thing is caught."""

import pytest

from lorelaw.compiler.build import compile_game, compile_text
from lorelaw.compiler.prover.api import check
from lorelaw.compiler.sources import source_path
from tests.packs.rogues import ROGUES
from tests.packs.support import TOWN, game_with
from tests.slow import slow_except


def verdict(rules, claim):
    (found,) = (it for it in check(compile_text(rules), only=(claim,)).findings if it.id == claim)
    return found.verdict


QUICK = (
    "tier_only_rises",
    "time_runs_forward",
    "players_move_themselves",
    "secrecy:diary",
    "range:trust",
    "unblockable:pause",
    "a_pause_holds",
    "adults_only",
    "money_is_conserved",
)
"""Each form of claim, and the promises that matter most."""


@pytest.mark.parametrize(
    "rogue", slow_except(ROGUES, *QUICK, key=lambda rogue: rogue.claim), ids=lambda rogue: rogue.claim
)
def test_a_rogue_event_breaks_the_claim(rogue):
    assert verdict(game_with(rogue.packs, rogue.text), rogue.claim) == "broken"


def test_every_claim_has_its_rogue():
    written = {it.id for it in compile_game(TOWN).rules.claims if it.form != "initially" and it.slot is None}
    assert written - {rogue.claim for rogue in ROGUES} == {"nothing_is_overdue"}


@pytest.mark.slow
def test_nothing_is_overdue_whatever_an_event_does():
    """`falls_due` runs after every event, so a game can hold it off only by never coming to rest."""
    claim = "nothing_is_overdue"
    assert verdict(game_with("time", "event hurry(s: Scheduled) by gm { s.due_at = clock - 1 }"), claim) == "proved"
    snooze = "when snooze(s: Scheduled) if s.outcome == happened { s.outcome = pending }"
    assert verdict(game_with("time", snooze), "settles") != "proved"
    pack = source_path(TOWN, "std.time").read_text(encoding="utf-8")
    late = pack.replace("what.due_at <= clock order by", "what.due_at < clock order by")
    assert verdict(game_with("", late), claim) == "broken"
