"""Lean reports of turns: what the engine made of them, without what the caller has just written."""

from __future__ import annotations

from collections.abc import Collection
from itertools import islice
from typing import TYPE_CHECKING

from lorelaw.agents.service.replies.receipts import describe
from lorelaw.agents.service.replies.relevance import texts_sent
from lorelaw.agents.service.replies.typed import without_empty
from lorelaw.agents.service.sessions.cache import Data, LogEntryWithStates
from lorelaw.contracts import ir
from lorelaw.runtime.messages import place_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.visibility.view_diff import UNSEEN, Seen, seen_changes

if TYPE_CHECKING:
    from lorelaw.contracts import replies

_MOST_CHANGES = 60


def lean_report(moment: LogEntryWithStates, who: str) -> replies.TurnReport:
    program, report = moment.game.program, describe(moment, who)
    sent = {*texts_sent([moment.entry])}
    places = changed(program, seen_changes(program, moment.before, moment.after, who), sent) if moment.before else {}
    lean: replies.TurnReport = {
        "turn": report["turn"],
        "rolls": report.get("rolls", ()),
        "fired": report.get("fired", ()),
        "unsettled": report.get("unsettled", False),
        "changed": dict(islice(places.items(), _MOST_CHANGES)),
        "more_changes": max(len(places) - _MOST_CHANGES, 0),
        "told": [told for told in report.get("told", ()) if told["value"] not in sent],
    }
    return without_empty(lean, keep="turn")


def changed(program: Program, seen: Seen, sent: Collection[str]) -> Data:
    """The new value of each place in sight, unless it is a new entity's default or repeats the arguments `sent`."""
    appeared, found = set(seen.appeared), {}
    for name, keys, _, value in seen.changes:
        slot = program.slots[name]
        if value is UNSEEN or slot.turn:
            continue
        is_new = (slot.owner, *keys) in appeared
        is_default = is_new and slot.default is not None and value == slot.default.value
        was_sent = isinstance(value, str) and value in sent
        if not is_default and not (was_sent and (slot.type == ir.TEXT or (keys and keys[0] in sent))):
            found[place_name(program, name, keys)] = value
    return found
