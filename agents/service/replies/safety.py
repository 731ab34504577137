"""The pauses and boundaries in force. Every context has them all, uncut and outside its budget."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.service.replies.notices import Shown, places_told, safe_word_places, shown_notices
from lorelaw.agents.service.sessions.cache import OpenSession
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.contracts.ir_walk import kinds_of
from lorelaw.runtime.messages import place_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.visibility.views import GM, Sight


class Noticeboard(NamedTuple):
    """A reader's lines on pauses and boundaries, and the other notices by section."""

    safety: list[str]
    sections: dict[str, Sequence[Shown]]
    notices: list[str]
    """The names of all the notices that have lines, those about safety first."""


def noticeboard(live: OpenSession, who: str, words: Translator) -> Noticeboard:
    """A notice is about safety while it reads something that a safe word has stored.

    What a safe word has stored and no notice tells is listed as it stands in the state.
    """
    program, sight = live.program, live.sight(who)
    names = ("remind", "due", "brief") if who == GM else ("status",)
    sections = {name: shown_notices(live, name, words, who) for name in names}
    stored = [place for place in program.once(safe_word_places, program.rules) if _holds(sight, place)]
    if not stored:
        return Noticeboard([], sections, _names(*sections.values()))
    told: list[Shown] = []
    for name, shown in sections.items():
        found = [not program.once(places_told, it.notice).isdisjoint(stored) for it in shown]
        told += [it for it, about in zip(shown, found, strict=True) if about]
        sections[name] = [it for it, about in zip(shown, found, strict=True) if not about]
    untold = [line for place in stored for line in _untold(sight, place, [it.notice for it in told], names)]
    lines = [*(line for it in told for line in it.lines.values()), *untold]
    return Noticeboard(lines, sections, _names(told, *sections.values()))


def _names(*sections: Sequence[Shown]) -> list[str]:
    return [it.notice.name for section in sections for it in section]


def _holds(sight: Sight, place: str) -> bool:
    return bool(sight.ids(place) if place in sight.program.kinds else _rows(sight, place))


def _rows(sight: Sight, slot: str) -> dict[Keys, Json]:
    """The rows in sight that differ from the default."""
    default = sight.state.tables[slot].default
    rows = sight.state.rows(slot).items()
    return {
        keys: sight.value(slot, keys) for keys, value in sorted(rows) if value != default and sight.sees(slot, keys)
    }


def _untold(sight: Sight, place: str, told: Sequence[ir.Notice], sections: Sequence[str]) -> Iterator[str]:
    program = sight.program
    if place in program.kinds:
        if not _has_notice(program, place, sections):
            yield from (f"{place} {it}: {_written(sight.entity(place, it))}" for it in sight.ids(place))
        return
    slot, places = program.slots[place], program.once(safe_word_places, program.rules)
    if any(kind in places and _has_notice(program, kind, sections) for kind in kinds_of(slot.keys)):
        return  # The row belongs to an entity whose notice knows whether it still holds.
    parts = [it.message if slot.type == ir.TEXT else it for it in told]
    if not slot.turn and place not in program.reads(*parts):
        yield from (f"{place_name(program, place, keys)} = {_written(it)}" for keys, it in _rows(sight, place).items())


def _has_notice(program: Program, kind: str, sections: Sequence[str]) -> bool:
    """Whether some notice lists the entities of a kind, and quotes their text if they have any."""
    texts = {slot.name for slot in program.fields[kind] if slot.type == ir.TEXT}
    listing = (it for it in program.rules.notices if it.section in sections and kind in kinds_of(it.params))
    return any(not texts or texts & program.reads(it.message) for it in listing)


def _written(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False)
