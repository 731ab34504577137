"""A game's reminders, briefs, status and footer as text. A notice is evaluated again only if a turn affects it."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.service.replies.receipts import clip
from lorelaw.agents.service.sessions.cache import OpenSession
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import binders_of
from lorelaw.runtime.notices import notice_lines
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State
from lorelaw.runtime.visibility.view_diff import shifted_by
from lorelaw.runtime.visibility.views import GM

_LINES_PER_NOTICE = 150
_LINES_PER_FOOTER = 4
_LONGEST_LINE = 480
_READERS_KEPT = 32


def notice_texts(live: OpenSession, section: str, words: Translator, who: str = GM) -> list[str]:
    """The lines of a section as `who` reads them, those of a higher priority first."""
    return live.program.once(_caches, words)(who).lines(live.state, section)


def footer(live: OpenSession, who: str, words: Translator) -> str:
    """The game's `footer` lines, such as the time and the place, and the turn."""
    parts, turn = notice_texts(live, "footer", words, who), words.phrase("Turn {number}", number=live.session.turn)
    return f"{clip(' · '.join(parts), 160)} · {turn}" if parts else turn


class _NoticeCache:
    """Caches the notices of one participant in one language, for the last state that was asked about."""

    def __init__(self, program: Program, words: Translator, who: str) -> None:
        self._program = program
        self._words = words
        self._who = who
        self._state: State | None = None
        self._known: dict[int, Sequence[str]] = {}

    def lines(self, state: State, section: str) -> list[str]:
        self._move_to(state)
        program, known = self._program, self._known
        lines: list[str] = []
        for number in program.once(_sections, program.rules).get(section, ()):
            if number not in known:
                known[number] = self._worded(program.rules.notices[number], state)
            lines += known[number]
        return lines

    def _move_to(self, state: State) -> None:
        program, last, self._state = self._program, self._state, state
        if last is None or last is state:
            return
        written = {*state.changed_since(last)}
        if self._who != GM:
            written |= shifted_by(program, written)
        # The analysis waits for a second state, so a process that makes one commit never pays for it.
        readers = program.once(_readers, program.rules)
        for name in written:
            for number in readers.get(name, ()):
                self._known.pop(number, None)

    def _worded(self, notice: ir.Notice, state: State) -> Sequence[str]:
        program = self._program
        if not all(program.domain(param.type, state) for param in notice.params):
            return ()  # The notice has no lines, so it need not be compiled.
        limit = _LINES_PER_FOOTER if notice.section == "footer" else _LINES_PER_NOTICE
        found = notice_lines(program, state, notice, self._who, limit)
        return [clip(self._words.said(line.said), _LONGEST_LINE) for line in found]


def _caches(program: Program, words: Translator) -> Callable[[str], _NoticeCache]:
    return lru_cache(_READERS_KEPT)(partial(_NoticeCache, program, words))


def _sections(program: Program, rules: ir.Rules) -> dict[str, list[int]]:
    sections: dict[str, list[int]] = {}
    for number, notice in sorted(enumerate(rules.notices), key=lambda entry: -entry[1].priority):
        sections.setdefault(notice.section, []).append(number)
    return sections


def _readers(program: Program, rules: ir.Rules) -> dict[str, list[int]]:
    """The notices that read each slot or kind."""
    readers: dict[str, list[int]] = {}
    for number, notice in enumerate(rules.notices):
        for name in program.reads(notice, *binders_of(notice.params)):
            readers.setdefault(name, []).append(number)
    return readers
