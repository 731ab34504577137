"""Rewrites a reply in one seat's own revisions and turns. It visits only lorelaw's keys, never a game's data."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.server.records import SeatRecord
from lorelaw.agents.service.service import Reply
from lorelaw.agents.service.sessions.log_notes import Rewind

_LISTS_OF_ENTRIES = ("turns", "entries", "results", "recent")


class Renumbering(NamedTuple):
    """`next_id` gives an unused request id to follow one of the seat's own revisions."""

    seat: SeatRecord
    words: Translator
    next_id: Callable[[int], str] = str

    def reply(self, data: Mapping[str, Any]) -> Reply:
        own = dict(data)
        for key in ("revision", "since"):
            if key in data:
                own[key] = self.seat.revisions.own(data[key])
        if "turn" in data:
            own["turn"] = self.seat.turns.own(data["turn"])
        if "next_request_id" in data:
            own["next_request_id"] = self.next_id(own["revision"])
        if "template" in data:
            own["template"] = template = self.reply(data["template"])
            template["request_id"] = self.next_id(template["revision"])
        if data.get("footer"):
            own["footer"] = self._footer(data["footer"])
        if data.get("context"):
            own["context"] = self.reply(data["context"])
        for key in _LISTS_OF_ENTRIES:
            if key in data:
                own[key] = [self.entry(entry) for entry in data[key]]
        return own

    def entry(self, entry: Mapping[str, Any]) -> Reply:
        """An entry of a log, or a turn's report."""
        own = dict(entry)
        if "turn" in entry:
            own["turn"] = self.seat.turns.own(entry["turn"])
        if rewind := entry.get("rewind"):
            # An undone turn is no longer in the log, so it is numbered as the one after the turn before it.
            undone = rewind["by"] in ("undo", "replace")
            turn = self.seat.turns.own(rewind["turn"] - undone) + undone
            told = Rewind(rewind["by"], turn, self.seat.revisions.own(rewind["revision"]))
            own["rewind"] = {"by": told.by, "turn": told.turn, "revision": told.revision}
            own["receipt"] = [told.sentence(self.words)]
        return own

    def sentence(self, text: str) -> str:
        """A sentence on what an earlier request did."""
        return re.sub(r"(?<=\(revision )\d+(?=\))", lambda found: str(self.seat.revisions.own(int(found[0]))), text)

    def _footer(self, footer: str) -> str:
        """A footer's last number is the turn."""
        return re.sub(r"\d+(?=\D*$)", lambda found: str(self.seat.turns.own(int(found[0]))), footer)
