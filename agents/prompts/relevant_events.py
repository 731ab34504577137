"""Orders a game's events by how likely the next turn is to need them, for a model with little room."""

from collections.abc import Mapping, Sequence
from math import log
from typing import Any

from lorelaw.agents.service.secrets.text_match import words
from lorelaw.contracts import ir
from lorelaw.contracts.host_config import Table

_MOST_MATCHED = 4
_STEM = 5
_IN_THE_NAME = 3


def ranked_events(
    table: Table,
    events: Sequence[ir.Event],
    context: Mapping[str, Any],
    said: str = "",
    translations: Mapping[str, str] | None = None,
) -> list[ir.Event]:
    """Those of `events` that a whole lean `context` does not rule out, most relevant first.

    First come the events that a reminder names, then the few that best match the player's words, the common ones, those
    that the context offers, and the rest. `translations` are those of the language of `said`.
    """
    blocked = {name for line in context.get("not_now", ()) for name in line.partition(":")[0].split(", ")}
    usable = {event.name: event for event in events if event.name not in blocked}
    reminders = (*context.get("safety", ()), *context.get("reminders", ()))
    named = [name for line in reminders for name in line.split("`")[1:-1:2]]
    offered = [line.partition("(")[0].split()[-1] for line in context.get("events", ())]
    matched = _matching(table, list(usable.values()), said, translations or {})
    order = dict.fromkeys([*named, *matched[:_MOST_MATCHED], *(table.common or ()), *offered, *matched, *usable])
    return [usable[name] for name in order if name in usable]


def _matching(table: Table, events: Sequence[ir.Event], said: str, translations: Mapping[str, str]) -> list[str]:
    """The events that share words with `said`, best first. A word counts by its inverse document frequency."""
    wanted, scores = _stems(said), dict[str, float]()
    names = {it.name: _stems(it.name, translations.get(it.name, ""), *table.words.get(it.name, ())) for it in events}
    texts = {it.name: names[it.name] | _stems(it.doc, translations.get(it.doc, "")) for it in events}
    for stem in sorted(wanted):
        having = [name for name, stems in texts.items() if stem in stems]
        for name in having:
            weight = log((len(events) + 1) / len(having)) * (_IN_THE_NAME if stem in names[name] else 1)
            scores[name] = scores.get(name, 0) + weight
    return sorted(scores, key=lambda name: -scores[name])


def _stems(*texts: str) -> set[str]:
    return {word[:_STEM] for word in words(" ".join(texts).replace("_", " "))}
