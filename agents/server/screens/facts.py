"""How things stand: the game's status lines for one seat, and the game master's reminders, grouped for a page."""

import re

from lorelaw.agents.server.screens.formats import Fact, Section
from lorelaw.agents.server.screens.viewpoint import SeatViewpoint, Viewpoint
from lorelaw.agents.service.replies.receipts import clip
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend
from lorelaw.runtime.notices import is_for, lines_in_sight
from lorelaw.runtime.program import Program
from lorelaw.runtime.visibility.views import GM

_LINES_PER_NOTICE = 150
_LONGEST_LINE = 2000
_ORDER = ("remind", "due", "brief", "status")
_LABELLED = re.compile(r"([^{}:：.。]{1,40})(?:: |：)\{\}[^.。]*")
"""A message, with its holes emptied, that is a few fixed words, a colon and a value."""


def facts(at: SeatViewpoint) -> list[Fact]:
    """By priority. A game with no status lines gets what `status` tells of it."""
    notices = at.program.once(_notices, at.program.rules)
    own = (number for number, notice in enumerate(notices) if is_for(at.program, notice, at.sight.who))
    found = [fact for number in own for fact in at.part(_facts_of, number)]
    if at.sight.who == GM or any(notice.section == "status" for notice in notices):
        return found
    lines = at.seat.call("status", {"language": at.words.language})["lines"]
    return [{"section": "own" if at.is_player else "table", "label": "", "items": [line]} for line in lines]


def _notices(program: Program, rules: ir.Rules) -> list[ir.Notice]:
    shown = (notice for notice in rules.notices if notice.section in _ORDER)
    return sorted(shown, key=lambda notice: (_ORDER.index(notice.section), -notice.priority))


def _facts_of(at: Viewpoint, number: int) -> list[Fact]:
    notice = at.program.once(_notices, at.program.rules)[number]
    found = lines_in_sight(at.sight, notice, _LINES_PER_NOTICE)
    lines = [clip(at.words.said(line.said), _LONGEST_LINE) for line in found]
    if not lines:
        return []
    section = at.program.once(_section, notice)
    template = at.words.translations.get(notice.message.source, notice.message.source)
    if labelled := _LABELLED.fullmatch(re.sub(r"\{[^{}]*\}", "{}", template)):
        return [Fact(section=section, label=labelled[1], items=[it[labelled.end(1) + 1 :].strip() for it in lines])]
    return [Fact(section=section, label="", items=[line]) for line in lines]


def _section(program: Program, notice: ir.Notice) -> Section:
    """Whether a status line is the player's own follows from the rules alone.

    Comparing it with the spectator's lines would tell the player what others can see.
    """
    if notice.section != "status" and notice.section != "footer":
        return notice.section
    shown = (program.slots[name] for name in program.reads(notice.message) if name in program.slots)
    return "own" if ir.Var(ir.VIEWER) in descend(notice) or any(it.visible != ir.PUBLIC for it in shown) else "table"
