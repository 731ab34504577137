from pathlib import Path

from lorelaw.contracts.errors import LorelawError, envelope
from tests.agents.service.support import Answer, Table, event, lorelaw, ok

__all__ = ["OFFSCREEN", "PROPOSAL", "TOWN", "QuickTable", "Table", "event", "game_with", "lorelaw", "ok"]

TOWN = Path(__file__).with_name("town")
PARLOUR = Path(__file__).with_name("parlour.law")
PROPOSAL = event("propose_intimacy", between=["ann", "mira_ash"])
OFFSCREEN = event(
    "offscreen", faction="guild", place="mill", cause="They bribed the carter.", consequence="No grain.", sign="Quiet."
)


def game_with(packs, text=""):
    """The rules of a game that uses the packs named in `packs`, and adds `text`."""
    return 'game trial version "1.0.0"\n' + "".join(f"use std.{name}\n" for name in packs.split()) + text


class QuickTable(Table):
    """A session of the town that commits through one service, which prepares the rules only once."""

    def __init__(self, service):
        super().__init__(service.new(game=str(TOWN), seed=1, unproved=True))
        self._service = service

    def send(self, body, role=None, command="commit"):
        if role:
            return super().send(body, role, command)
        try:
            data = self._service.call(command, body)
        except LorelawError as error:
            return Answer(error.exit_status, None, envelope(None, error)["error"], str(error))
        self.revision = max(self.revision, data["revision"])
        return Answer(0, data, None, "")
