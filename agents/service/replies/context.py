"""What the next turn needs, within a budget of bytes. Its cost depends on the budget, not on the size of the world."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Literal, NamedTuple

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.service.replies.available_events import offers, parameter, signatures
from lorelaw.agents.service.replies.budget import Budget, cut, size_of
from lorelaw.agents.service.replies.notices import footer
from lorelaw.agents.service.replies.receipts import audience, cast_of, clip
from lorelaw.agents.service.replies.relevance import LATEST_TURNS, Focus, LineKey, all_lines, choose
from lorelaw.agents.service.replies.safety import noticeboard
from lorelaw.agents.service.replies.typed import without_empty
from lorelaw.agents.service.replies.world_excerpt import LONGEST_TEXT, ids_in_sight, listed_first, listed_ids, world
from lorelaw.agents.service.roles import Role
from lorelaw.agents.service.sessions.cache import Data, OpenSession, RequestContext
from lorelaw.agents.service.sessions.idempotency import next_request_id
from lorelaw.contracts import ir
from lorelaw.contracts.limits import CONTEXT_BYTES, LEAN_CONTEXT_BYTES
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import is_required
from lorelaw.runtime.visibility.views import GM

if TYPE_CHECKING:
    from lorelaw.contracts import replies

Part = Literal["reminders", "due", "brief", "status"]
PARTS: dict[str, Part] = {"remind": "reminders", "due": "due", "brief": "brief", "status": "status"}
"""The key in a context of each section of notices."""

_SHORTEST_SIGNATURE = 24
_WHERE_TO_FIND = {
    "`schema --events NAME`": ("events", "event_names", "beside_events", "not_now"),
    "`lookup`": ("ids", "players", "lore"),
    "`view`": ("entities", "state", "rows", "changed", "unlisted"),
    "`log`": ("recent",),
    "`context` without `since`": ("gone",),
}


class Form(NamedTuple):
    """The options of a request that shape its context."""

    lean: bool = False
    since: int | None = None
    depth: str = "brief"
    budget: int | None = None

    @property
    def is_lean(self) -> bool:
        return self.lean or self.since is not None


class Committed(NamedTuple):
    """The session that a commit started from, and what its request said and narrated."""

    before: OpenSession
    story: Sequence[str] = ()


class Reader(NamedTuple):
    """Whom a context is for, and in what form."""

    who: str
    role: Role
    words: Translator
    form: Form

    @classmethod
    def of(cls, call: RequestContext, who: str, words: Translator, form: Form) -> Reader:
        return cls(who, call.role if who == (call.role.viewer or GM) else Role("narrator", who), words, form)

    @property
    def full(self) -> bool:
        return self.form.depth == "full"

    @property
    def budget(self) -> int:
        usual = LEAN_CONTEXT_BYTES if self.form.is_lean and not self.full else CONTEXT_BYTES[self.form.depth]
        return self.form.budget or usual

    @property
    def longest(self) -> int:
        return LONGEST_TEXT * (3 if self.full else 1)


def build_context(call: RequestContext, live: OpenSession, reader: Reader, page: int = 1) -> replies.ContextReply:
    """The answer to `context`. A later `page` has the game's lines that did not fit in the pages before it."""
    heading = _heading(call, live, reader, None)
    if not reader.form.is_lean:
        data, chosen = _with_sections(call, live, reader, heading)
    else:
        from lorelaw.agents.service.replies.lean_context import chosen_lines, lean_context

        if page == 1:
            return {**heading, **lean_context(call, live, reader, heading.get("next_request_id"))}
        data, chosen = heading, chosen_lines(call, live, reader)
    return data if page == 1 else {**heading, **_later_page(live, reader, chosen, page)}


def next_turn(
    call: RequestContext,
    live: OpenSession,
    words: Translator | None = None,
    taken: str | None = None,
    form: Form = Form(),  # noqa: B008  # It is immutable.
    committed: Committed | None = None,
) -> tuple[replies.Opener, replies.Closer]:
    """The first keys and the last keys of a reply that leaves a session ready for its next turn.

    `taken` is the id of the request that is being answered.
    """
    reader = Reader.of(call, call.role.viewer or GM, words or live.words(), form)
    heading = _heading(call, live, reader, taken)
    opener: replies.Opener = {**live.heading(), "next_request_id": heading["next_request_id"]}
    if not form.is_lean:
        return opener, {"footer": heading["footer"], "context": _with_sections(call, live, reader, heading)[0]}
    from lorelaw.agents.service.replies.lean_context import lean_context

    context = lean_context(call, live, reader, opener["next_request_id"], committed)
    return opener, {"footer": heading["footer"], "context": context}


def template(live: OpenSession, role: Role, request_id: str) -> Data:
    found: Data = {"session": live.session.id, "request_id": request_id, "revision": live.session.revision}
    if role.name == "admin":
        found["reason"] = "…"
    elif role.viewer is None:
        found |= {name: "…" for name, param in live.program.envelope.items() if is_required(param)}
        found["summary"] = "…"
    return {**found, "events": [{"event": "NAME", "PARAMETER": "…"}]}


def recent_turns(call: RequestContext, live: OpenSession, reader: Reader) -> list[replies.RecentTurn]:
    """The summaries of the last few turns, latest first."""
    wanted, longest = 12 if reader.full else 3, reader.longest
    entries = (entry for entry in call.session_cache.entries(live) if not entry.is_note)
    told = (entry for entry in islice(entries, 2 * wanted) if entry.summary)
    recent: list[replies.RecentTurn] = []
    for entry in islice(told, wanted):
        recent.append({"turn": entry.turn, "summary": cut(clip(entry.summary, longest), longest)})
        if ":" in entry.role:
            recent[-1]["by"] = entry.role
    return recent


def left_out(budget: Budget, reader: Reader, page: int = 1) -> dict[str, int | str]:
    """How many items of each part did not fit, and the commands that give them."""
    missing = {name: count for name, count in budget.left_out.items() if name != "twists"}
    where = [command for command, parts in _WHERE_TO_FIND.items() if not missing.keys().isdisjoint(parts)]
    if not missing.keys().isdisjoint(PARTS.values()):
        options = " --depth full" * reader.full + " --lean" * reader.form.is_lean
        options += f" --budget {reader.form.budget}" if reader.form.budget else ""
        where.insert(0, f"`context{options} --page {page + 1}`")
    return {**missing, "note": f"The rest is in {', '.join(where)}."} if missing else {}


def _heading(call: RequestContext, live: OpenSession, reader: Reader, taken: str | None) -> replies.ContextReply:
    data: replies.ContextReply = {
        **live.heading(),
        "language": reader.words.language,
        "footer": footer(live, audience(live, reader.role), reader.words),
    }
    if reader.role.sends:
        data["next_request_id"] = next_request_id(call, live.session.id, live.session.revision, taken)
    return data


def _with_sections(
    call: RequestContext, live: OpenSession, reader: Reader, heading: replies.ContextReply
) -> tuple[replies.ContextReply, dict[str, dict[LineKey, str]]]:
    """The context that is not lean, and by section the lines that it chose."""
    who, role, full, sight = reader.who, reader.role, reader.full, live.sight(reader.who)
    data = heading.copy()
    if role.sends:
        data["template"] = template(live, role, heading["next_request_id"])
    budget, board = Budget(reader.budget, data), noticeboard(live, who, reader.words)
    focus = Focus(live, islice(call.session_cache.entries(live), LATEST_TURNS)) if who == GM else None
    sections: replies.ContextSections = {}
    chosen: dict[str, dict[LineKey, str]] = {}

    def add(name: str, share: float, first: Sequence[str] = ()) -> None:
        chosen[name] = choose(PARTS[name], board.sections[name], focus, budget, share, 2 * reader.longest)
        sections[PARTS[name]] = [*first, *chosen[name].values()]

    if who == GM:
        sections["players"] = budget.take("players", cast_of(live), len(cast_of(live)), 0.05)
        add("remind", 0.2, board.safety)
    usable, blocked = offers(sight, role)
    sections |= _usable(live.program, usable, role, budget, full=full, asked_for=str(sections))
    section, recent = ("brief", recent_turns(call, live, reader)) if who == GM else ("status", [])
    ids, first = ids_in_sight(sight), listed_first(live, sight, live.session.focus)
    latest = size_of(recent[:1]) if recent else 0
    with budget.holding_back(min(sum(it.size for it in board.sections[section]) + latest, budget.left // 2)):
        if who == GM:
            add("due", 0.4 * budget.left / budget.total)
        sections["ids"] = listed_ids(ids, first, budget, 0.25 if full else 0.18)
        sections["not_now"] = budget.all_of("not_now", _blocked(live.program, blocked, role, full=full), 0.1)
    with budget.holding_back(latest):
        add(section, 0.45, () if who == GM else board.safety)
    sections["recent"] = budget.all_of("recent", recent, 0.15)[::-1]
    if full:
        from lorelaw.agents.service.replies.recent_lore import recent_lore

        sections["lore"] = recent_lore(call, live, who, reader.words.language, budget)
    if full or not chosen[section]:
        sections["world"] = world(sight, ids, first, budget, full=full)
    sections["left_out"] = left_out(budget, reader)
    return {**data, **without_empty(sections)}, chosen


def _later_page(
    live: OpenSession, reader: Reader, chosen: Mapping[str, Mapping[LineKey, str]], page: int
) -> replies.ContextSections:
    board = noticeboard(live, reader.who, reader.words)
    rest = [
        (PARTS[name], cut(text, min(2 * reader.longest, reader.budget // 4)))
        for name, shown in board.sections.items()
        for key, text in all_lines(shown).items()
        if key not in chosen[name]
    ]
    pages = _pages(rest, reader.budget)
    lines: dict[Part, list[str]] = {"reminders" if reader.who == GM else "status": [*board.safety]}
    for part, text in next(islice(pages, min(page - 2, len(rest)), None), ()):
        lines.setdefault(part, []).append(text)
    budget = Budget(0, "")
    for part, _ in (line for later in pages for line in later):
        budget.left_out[part] = budget.left_out.get(part, 0) + 1
    sections: replies.ContextSections = {}
    for part, texts in lines.items():
        sections[part] = texts
    sections["left_out"] = left_out(budget, reader, page)
    return without_empty(sections)


def _pages(lines: list[tuple[Part, str]], size: int) -> Iterator[list[tuple[Part, str]]]:
    while lines:
        page = Budget(size, "").take("", lines, 0) or lines[:1]
        yield page
        lines = lines[len(page) :]


def _usable(
    program: Program, usable: Sequence[ir.Event], role: Role, budget: Budget, *, full: bool, asked_for: str
) -> replies.ContextSections:
    """The usable events, in as much detail as fits. Those that `asked_for` names in backticks keep their signatures."""
    written, share = signatures(program, with_actor=role.name == "host"), 0.5 if full else 0.36
    room = budget.total * share
    sections: replies.ContextSections = {}
    if "gm" in role.sends:
        sections["beside_events"] = budget.all_of("beside_events", program.once(_beside_events, program.rules), 0.12)
    events = [written(event) for event in usable] if len(usable) * _SHORTEST_SIGNATURE < room else None
    if events is not None and size_of(events) <= room:
        explained = [
            f"{line}  # {clip(event.doc, 160)}" if full and event.doc else line
            for line, event in zip(events, usable, strict=True)
        ]
        return sections | {"events": budget.all_of("events", explained if size_of(explained) <= room else events)}
    # In a large game, listing every name is more useful than a few full signatures.
    quoted = {*asked_for.split("`")[1:-1]}
    wanted = [written(event) for event in usable if event.name in quoted]
    sections["events"] = budget.all_of("events", wanted, 0.08)
    names = [event.name for event in usable]
    listed = budget.all_of("event_names", names, share + 0.1)
    budget.left += 3 * len(listed)  # The names are joined into one string, which saves their quotes and commas.
    return sections | {"event_names": " ".join(listed)}


def _blocked(program: Program, blocked: Mapping[str, Sequence[ir.Event]], role: Role, *, full: bool) -> list[str]:
    written = signatures(program, with_actor=role.name == "host")
    return [
        f"{', '.join(written(event) if full else event.name for event in group)}: {obstacle}"
        for obstacle, group in sorted(blocked.items())
    ]


def _beside_events(program: Program, rules: ir.Rules) -> list[str]:
    return [parameter(program, param) for param in program.envelope.values()]
