"""The results of `lookup` in words."""

from collections.abc import Iterator

from lorelaw.agents.server.screens import formats
from lorelaw.agents.server.screens.viewpoint import SeatViewpoint, Viewpoint
from lorelaw.agents.server.seats import Seat
from lorelaw.agents.service.replies.receipts import place_in_words, worded
from lorelaw.contracts.ir_walk import kind_of
from lorelaw.runtime.visibility.views import is_table

_MOST_FINDINGS = 20
_MOST_LINES = 40


def look_up(seat: Seat, request: formats.LookupRequest) -> formats.Findings:
    at = SeatViewpoint(seat, request.language)
    viewer = at.program.rules.viewer
    kind = viewer.kind if viewer and not request.query.strip() else None
    findings: list[formats.Finding] = []
    for match in seat.call("lookup", {"query": request.query, "kind": kind, "language": at.words.language})["results"]:
        if "id" not in match:
            findings.append({"name": match["name"], "kind": "", "lines": [match.get("text", "")]})
        elif at.words.name(match["kind"]) and at.menu.search.has_heard_of(match["kind"], match["id"]):
            lines = list(_lines(at, match["kind"], match["id"], match["name"]))[:_MOST_LINES]
            findings.append({"name": match["name"], "kind": at.words.name(match["kind"]), "lines": lines})
    return {"findings": findings[:_MOST_FINDINGS]}


def _lines(at: Viewpoint, kind: str, entity: str, name: str) -> Iterator[str]:
    """An entity's fields and rows, apart from those that are blank, or that the game has no word for."""
    sight, words = at.sight, at.words
    for slot in sorted(at.program.rules.slots, key=is_table):
        columns = [number for number, key in enumerate(slot.keys) if kind_of(key.type) == kind]
        if slot.turn or not columns or not words.name(slot.name):
            continue
        for keys, value in sight.places(slot.name).items():
            if value not in (None, "", name) and value is not False and any(keys[it] == entity for it in columns):
                label = words.name(slot.name) if slot.owner else place_in_words(sight, slot, keys, words)
                yield words.phrase("{name}: {value}", name=label, value=worded(sight, slot.type, value, words))
