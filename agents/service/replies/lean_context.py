"""The lean context: nothing that a caller has been told before. With `since`, it holds only what has changed.

A `_Selection` is what a whole lean context would show, and is a function of the session alone. The changes are the
difference between two selections. So a caller who has read one whole context, and the changes since each reply, has
been told every line of the current whole context.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.service.replies.available_events import explained, offers
from lorelaw.agents.service.replies.budget import Budget, cut
from lorelaw.agents.service.replies.context import PARTS, Committed, Reader, left_out, recent_turns, template
from lorelaw.agents.service.replies.lean_reports import changed
from lorelaw.agents.service.replies.line_changes import beginnings, line_changes, without_repeats
from lorelaw.agents.service.replies.receipts import cast_of
from lorelaw.agents.service.replies.recent_lore import recent_lore
from lorelaw.agents.service.replies.relevance import LATEST_TURNS, Focus, LineKey, all_lines, choose
from lorelaw.agents.service.replies.safety import Noticeboard, noticeboard
from lorelaw.agents.service.replies.suggestions import TURNS_PER_DRAW, time_skip, twists, unsaved_turns, unused_names
from lorelaw.agents.service.replies.typed import without_empty
from lorelaw.agents.service.replies.world_excerpt import (
    LONGEST_TEXT,
    Ids,
    ids_in_sight,
    listed_first,
    listed_ids,
    world,
)
from lorelaw.agents.service.sessions.cache import OpenSession, RequestContext
from lorelaw.agents.service.sessions.host_settings import host_settings
from lorelaw.agents.service.sessions.revisions import only_grew, session_at
from lorelaw.contracts import ir
from lorelaw.runtime.visibility.view_diff import seen_changes
from lorelaw.runtime.visibility.views import GM, has_view

if TYPE_CHECKING:
    from lorelaw.contracts import replies

_SHARES = {"remind": 0.2, "due": 0.12, "brief": 0.42, "status": 0.45}
"""The greatest share of the budget that each section of notices may take."""


class _Selection(NamedTuple):
    """What a whole lean context shows of the state."""

    live: OpenSession
    board: Noticeboard
    lines: dict[str, dict[LineKey, str]]
    events: dict[str, str]
    blocked: list[str]
    ids: Ids
    left: int
    left_out: Mapping[str, int]


def lean_context(
    call: RequestContext, live: OpenSession, reader: Reader, request_id: str | None, committed: Committed | None = None
) -> replies.LeanContext:
    """What a commit itself changed is in its reports of the turns, and is not among the context's `changed`."""
    since, (before, story) = reader.form.since, committed or Committed(live)
    then = session_at(call.session_cache, before, since) if since is not None and only_grew(live, since) else None
    if then and has_view(live.program, then.state, reader.who):
        earlier = _selection(call, then, reader)
        data = _changes(call, earlier, before, _selection(call, live, reader), reader, story)
    else:
        data = _whole(call, _selection(call, live, reader), reader, request_id, story)
    if reader.who == GM:
        data["unsaved"] = unsaved_turns(call.session_cache, live)
    return without_empty(data, keep="since")


def chosen_lines(call: RequestContext, live: OpenSession, reader: Reader) -> dict[str, dict[LineKey, str]]:
    """By section, the lines that a whole lean context shows."""
    return _selection(call, live, reader).lines


def _selection(call: RequestContext, live: OpenSession, reader: Reader) -> _Selection:
    """A commit's selection is kept, because the next commit's changes start from it."""
    key = (_selection, reader.who, reader.role, reader.words, reader.budget, reader.full)
    last: _Selection | None = live.state.cache.get(key)
    if last is None or last.live.state is not live.state or last.live.session.revision != live.session.revision:
        live.state.remember(key, last := _select(call, live, reader))
    return last


def _select(call: RequestContext, live: OpenSession, reader: Reader) -> _Selection:
    sight, board, budget = (
        live.sight(reader.who),
        noticeboard(live, reader.who, reader.words),
        Budget(reader.budget, ""),
    )
    focus = Focus(live, islice(call.session_cache.entries(live), LATEST_TURNS)) if reader.who == GM else None
    lines = {
        name: choose(PARTS[name], shown, focus, budget, _SHARES[name], 2 * reader.longest)
        for name, shown in board.sections.items()
    }
    ids = ids_in_sight(sight)
    first = listed_first(live, sight, focus.entities() if focus else ())
    listed = listed_ids(ids, first, budget, 0.16)
    usable, blocked = offers(sight, reader.role)
    if "gm" in reader.role.sends:
        usable = _cued(call, live, board, usable)
    written = [explained(live.program, event, with_actor=reader.role.name == "host") for event in usable]
    events = dict(zip((it.name for it in usable), budget.all_of("events", written, 0.3), strict=False))
    # That a kind has no entity is plain from `ids`.
    codes = [f"{', '.join(it.name for it in group)}: {why}" for why, group in sorted(blocked.items()) if " " not in why]
    return _Selection(
        live, board, lines, events, budget.all_of("not_now", codes, 0.05), listed, budget.left, budget.left_out
    )


def _cued(call: RequestContext, live: OpenSession, board: Noticeboard, usable: Sequence[ir.Event]) -> list[ir.Event]:
    """The uncommon events that a reminder names in backticks, or that a notice with lines is the cue for."""
    settings, by_name = host_settings(call.session_cache, live), {event.name: event for event in usable}
    reminders = [*board.safety, *all_lines(board.sections.get("remind", ())).values()]
    named = [name for line in reminders for name in line.split("`")[1:-1:2]]
    named += [name for notice in board.notices for name in settings.cues.get(notice, ())]
    return [by_name[name] for name in dict.fromkeys(named) if name in by_name and name not in settings.common]


def _whole(
    call: RequestContext, now: _Selection, reader: Reader, request_id: str | None, story: Sequence[str]
) -> replies.LeanContext:
    live, budget = now.live, Budget(reader.budget, "")
    budget.left, budget.left_out = now.left, dict(now.left_out)
    data: replies.LeanContext = {"safety": now.board.safety}
    for name, lines in now.lines.items():
        data[PARTS[name]] = without_repeats(lines.values(), live)
    data |= {"ids": now.ids, "events": [*now.events.values()], "not_now": now.blocked}
    data["lore"] = recent_lore(call, live, reader.who, reader.words.language, budget, story)
    if request_id:
        data["template"] = {**template(live, reader.role, request_id), "since": live.session.revision}
    if reader.who == GM:
        data["players"] = budget.all_of("players", cast_of(live), 0.05)
        data["recent"] = budget.all_of("recent", recent_turns(call, live, reader), 0.15)[::-1]
    if "gm" in reader.role.sends:
        data["skip"] = time_skip(live, host_settings(call.session_cache, live))
        data["names"] = unused_names(call.session_cache, live, reader.words.language)
        data["twists"] = budget.all_of("twists", _twists(call, now), 0.1)
    if reader.full or not (data.get("brief") or data.get("status")):
        sight = live.sight(reader.who)
        first = listed_first(live, sight, live.session.focus)
        data["world"] = world(sight, ids_in_sight(sight), first, budget, full=reader.full)
    data["left_out"] = left_out(budget, reader)
    return data


def _changes(
    call: RequestContext, then: _Selection, before: OpenSession, now: _Selection, reader: Reader, story: Sequence[str]
) -> replies.LeanContext:
    live, since, gone = now.live, then.live.session.revision, list[str]()
    budget = Budget(reader.budget, "")
    data: replies.LeanContext = {"since": since, "safety": now.board.safety}
    for name, shown in now.board.sections.items():
        part, share = PARTS[name], _SHARES[name]
        fresh, more, ended = line_changes(then.board.sections[name], then.lines[name], shown, now.lines[name])
        more = [] if name == "due" else [cut(line, 2 * reader.longest) for line in more]
        data[part] = without_repeats([*fresh, *budget.all_of(part, more, share / 3)], live)
        gone += ended
    gone += [line for line in then.board.safety if line not in now.board.safety]
    gone += [line for line in then.blocked if line not in now.blocked]
    data["gone"] = budget.all_of("gone", beginnings(gone, _every_line(now)), 0.15)
    added = {kind: [it for it in ids if it not in then.ids.get(kind, ())] for kind, ids in now.ids.items()}
    data["ids"] = {kind: ids for kind, ids in added.items() if ids}
    data["events"] = [line for name, line in now.events.items() if name not in then.events]
    data["not_now"] = [line for line in now.blocked if line not in then.blocked]
    data["lore"] = recent_lore(call, live, reader.who, reader.words.language, budget, story, since)
    if since < before.session.revision:
        seen = seen_changes(live.program, then.live.state, before.state, reader.who)
        places = [*changed(live.program, seen, ()).items()]
        data["changed"] = dict(budget.all_of("changed", places, 0.3))
        if reader.who == GM:
            turns = [it for it in recent_turns(call, before, reader) if it["turn"] > then.live.session.turn]
            data["recent"] = turns[::-1]
    if reader.who == GM and cast_of(then.live) != cast_of(live):
        data["players"] = budget.all_of("players", cast_of(live), 0.05)
    if "gm" in reader.role.sends:
        data |= _new_suggestions(call, then.live, now, reader.words)
    data["left_out"] = left_out(budget, reader)
    return data


def _every_line(selection: _Selection) -> Iterator[str]:
    yield from (*selection.board.safety, *selection.blocked)
    yield from (text for section in selection.board.sections.values() for it in section for text in it.lines.values())


def _new_suggestions(
    call: RequestContext, then: OpenSession, now: _Selection, words: Translator
) -> replies.LeanContext:
    live, viewer = now.live, now.live.program.rules.viewer
    data: replies.LeanContext = {}
    if then.session.turn // TURNS_PER_DRAW != live.session.turn // TURNS_PER_DRAW:
        data["twists"] = _twists(call, now)
    if viewer and len(then.state.ids(viewer.kind)) != len(live.state.ids(viewer.kind)):
        earlier, names = (unused_names(call.session_cache, it, words.language) for it in (then, live))
        data["names"] = {} if names == earlier else names
    return data


def _twists(call: RequestContext, now: _Selection) -> list[str]:
    shown = (it for section in now.board.sections.values() for it in section)
    return [cut(it, LONGEST_TEXT) for it in twists(now.live, host_settings(call.session_cache, now.live), shown)]
