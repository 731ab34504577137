from pathlib import Path

from tests.service.support import Table, event, lorelaw, ok

__all__ = ["OFFSCREEN", "PROPOSAL", "TOWN", "Table", "event", "game_with", "lorelaw", "ok"]

TOWN = Path(__file__).with_name("town")
PROPOSAL = event("propose_intimacy", between=["ann", "mira_ash"])
OFFSCREEN = event(
    "offscreen", faction="guild", place="mill", cause="They bribed the carter.", consequence="No grain.", sign="Quiet."
)


def game_with(packs, text=""):
    """The rules of a game that uses the packs named in `packs`, and adds `text`."""
    return 'game trial version "1.0.0"\n' + "".join(f"use std.{name}\n" for name in packs.split()) + text
