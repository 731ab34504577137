"""A game's reminders, briefs, status and footer as text. Only the lines that a turn affects are worked out again."""

from collections.abc import Mapping, Sequence
from functools import partial
from sys import maxsize
from typing import NamedTuple, cast

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.service.replies.receipts import clip
from lorelaw.agents.service.sessions.cache import OpenSession
from lorelaw.contracts import ir
from lorelaw.contracts.effects import Write, writes_in
from lorelaw.contracts.ir_walk import binders_of
from lorelaw.runtime.incremental.maintained_query import MaintainedQuery, Matches
from lorelaw.runtime.incremental.read_patterns import ReadPatterns, among
from lorelaw.runtime.messages import say
from lorelaw.runtime.notices import is_for
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys, Unseen
from lorelaw.runtime.state import OLD, Changes, State
from lorelaw.runtime.visibility.masked_state import masked_state
from lorelaw.runtime.visibility.view_diff import seen_changes
from lorelaw.runtime.visibility.views import GM, Sight, has_view

_LINES_PER_NOTICE = 150
_LINES_PER_FOOTER = 4
_LONGEST_LINE = 480
_PUNCTUATION = 6
_SMALL_WORLD = 300


class Shown(NamedTuple):
    """A notice that has lines for a reader."""

    notice: ir.Notice
    lines: Mapping[Keys, str]
    """By binding, in order."""
    size: int
    """About how many bytes the lines take in a JSON list."""
    matches: Matches

    def rank(self, binding: Keys) -> int:
        """The value of the notice's `order by` for one line."""
        return cast(int, self.matches.ranks.get(binding, None))


class _Lines:
    """One notice for one reader in one state."""

    def __init__(self, matches: Matches | None, texts: Mapping[Keys, str | None], shown: Shown | None = None) -> None:
        self.matches = matches
        """`None` if the notice was not evaluated, because it can have no lines."""
        self.texts = texts
        """The lines of the first matches, in order. A line that needs a value which the reader cannot see is `None`."""
        self.shown = shown


_NO_LINES = _Lines(None, {})


class _Section(NamedTuple):
    """The notices of a section for one reader in one state."""

    state: State
    notices: Sequence[_Lines]
    shown: Sequence[Shown]
    is_first: bool


def notice_texts(live: OpenSession, section: str, words: Translator, who: str = GM) -> list[str]:
    """The lines of a section as `who` reads them, those of a higher priority first."""
    return [line for shown in shown_notices(live, section, words, who) for line in shown.lines.values()]


def shown_notices(live: OpenSession, section: str, words: Translator, who: str) -> Sequence[Shown]:
    """The notices of a section that have lines for `who`, those of a higher priority first."""
    program, state, key = live.program, live.state, (notice_texts, words, section, who)
    notices = program.once(_sections, program.rules).get(section, ())
    last: _Section | None = state.cache.get(key)
    if not notices or (last and last.state is state):
        return last.shown if last else ()
    known = state if who == GM else masked_state(Sight(program, state, who))
    advance = partial(_advance, program, words, who, known)
    # A cold commit with `since` meets two states. In a small world, evaluating twice is quicker than the analysis.
    small = last and last.is_first and sum(len(state.ids(kind)) for kind in program.kinds) <= _SMALL_WORLD
    if last is None or small or not has_view(program, last.state, who):
        found = [advance(notice, _NO_LINES, {}) for notice in notices]
    else:
        # A player's lines come from the view alone, so only a change in the view can change them.
        changes = state.changed_since(last.state) if who == GM else seen_changes(program, last.state, state, who).places
        # The analysis waits for a second state, so a process that makes one commit never pays for it.
        readers, found = program.once(_readers, notices), list(last.notices)
        for number in sorted({number for name in changes for number in readers.get(name, ())}):
            found[number] = advance(notices[number], found[number], changes)
    shown = last.shown if last and found == last.notices else [each.shown for each in found if each.shown]
    state.remember(key, _Section(state, found, shown, is_first=last is None))
    return shown


def footer(live: OpenSession, who: str, words: Translator) -> str:
    """The game's `footer` lines, such as the time and the place, and the turn."""
    parts, turn = notice_texts(live, "footer", words, who), words.phrase("Turn {number}", number=live.session.turn)
    return f"{clip(' · '.join(parts), 160)} · {turn}" if parts else turn


def _advance(
    program: Program, words: Translator, who: str, state: State, notice: ir.Notice, last: _Lines, changes: Changes
) -> _Lines:
    """A notice after `changes` have led to `state`."""
    if not all(program.domain(param.type, state) for param in notice.params) or not is_for(program, notice, who):
        return _NO_LINES  # The notice need not be compiled.
    query = program.once(_query, notice)
    matches = query.updated(last.matches, changes, state, who) if last.matches and notice.params else None
    matches = matches or query.evaluate(state, who)
    limit = _LINES_PER_FOOTER if notice.section == "footer" else _LINES_PER_NOTICE
    if matches.count > limit and program.once(places_told, notice):
        limit = maxsize  # No pause and no boundary is ever left out.
    stale = program.once(_message_reads, notice).affected(changes, state.whole, who, limit) if last.texts else {}
    outdated = last.texts if stale is None else among(last.texts, stale)
    if matches is last.matches and not outdated:
        return last
    kept = (
        {binding: text for binding, text in last.texts.items() if binding not in outdated} if outdated else last.texts
    )
    texts: dict[Keys, str | None] = {}
    for binding in matches:
        if not limit:
            break
        if binding in kept:
            text = kept[binding]
        else:
            env = {OLD: state, ir.VIEWER: who, **dict(zip(query.names, binding, strict=True))}
            try:
                text = words.said(say(program, notice.message, state, env))
                whole = len(text) > _LONGEST_LINE and program.once(places_told, notice)
                text = clip(text, len(text) if whole else _LONGEST_LINE)
            except Unseen:
                text = None
        texts[binding] = text
        limit -= text is not None
    if last.shown and texts == last.texts and [*texts] == [*last.texts]:
        return _Lines(matches, texts, last.shown._replace(matches=matches))
    lines = {binding: text for binding, text in texts.items() if text is not None}
    size = len("".join(lines.values()).encode(errors="replace")) + _PUNCTUATION * len(lines)
    return _Lines(matches, texts, Shown(notice, lines, size, matches) if lines else None)


def _query(program: Program, notice: ir.Notice) -> MaintainedQuery:
    return MaintainedQuery(program, notice.params, notice.test, notice.order)


def _message_reads(program: Program, notice: ir.Notice) -> ReadPatterns:
    return ReadPatterns(program, [notice.message], [param.name for param in notice.params])


def _sections(program: Program, rules: ir.Rules) -> dict[str, list[ir.Notice]]:
    sections: dict[str, list[ir.Notice]] = {}
    for notice in sorted(rules.notices, key=lambda notice: -notice.priority):
        sections.setdefault(notice.section, []).append(notice)
    return sections


def _readers(program: Program, notices: Sequence[ir.Notice]) -> dict[str, list[int]]:
    """The positions of the notices that read each slot or kind, or ask who sees it."""
    readers: dict[str, list[int]] = {}
    for number, notice in enumerate(notices):
        uses = (use for node in (notice, *binders_of(notice.params)) for use in program.effects.uses(node))
        for name in {use.name for use in uses if use.how in ("read", "sight")}:
            readers.setdefault(name, []).append(number)
    return readers


def safe_word_places(program: Program, rules: ir.Rules) -> list[str]:
    """The kinds that a safe word creates, and the slots that it sets. Clearing a slot or counting in it is neither."""
    writes = (write for event in rules.events if event.unblockable for write in writes_in(event.body))
    return list(dict.fromkeys(write.place for write in writes if _stores(program, write)))


def places_told(program: Program, notice: ir.Notice) -> frozenset[str]:
    """Those of the `safe_word_places` on which a notice depends."""
    places = program.once(safe_word_places, program.rules)
    if not places or notice.section == "footer":
        return frozenset()
    return program.reads(notice.test, notice.message, *binders_of(notice.params)).intersection(places)


def _stores(program: Program, write: Write) -> bool:
    if write.how != "assign" or write.value is None:
        return write.how == "create"
    default = program.slots[write.place].default
    clears = isinstance(write.value, ir.Lit) and default is not None and write.value.value == default.value
    return not clears and not (isinstance(write.value, ir.Arith) and write.place in program.reads(write.value))
