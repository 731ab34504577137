"""What the next turn needs, within a budget of bytes. Its cost depends on the budget, not on the size of the world."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate, chain, islice, zip_longest
from typing import TYPE_CHECKING, Literal, TypeVar

import msgspec

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.service.replies.available_events import offers, parameter, signatures
from lorelaw.agents.service.replies.notices import footer, notice_texts
from lorelaw.agents.service.replies.receipts import audience, cast_of, clip
from lorelaw.agents.service.replies.typed import without_empty
from lorelaw.agents.service.roles import Role
from lorelaw.agents.service.sessions.cache import Data, OpenSession, RequestContext
from lorelaw.agents.service.sessions.idempotency import next_request_id
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.contracts.limits import CONTEXT_BYTES
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import is_required
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.visibility.views import GM, Sight, is_table, table_row

if TYPE_CHECKING:
    from lorelaw.contracts import replies

_T = TypeVar("_T")
_Ids = Mapping[str, Sequence[str]]

_RESERVED = 500
"""Bytes set aside for the envelope, the names of the sections and `left_out`."""
_LONGEST_TEXT = 240
_SHORTEST_SIGNATURE = 24
_SHORTEST_ID = 5
_SMALL_WORLD = 12
_IN_THE_FOREGROUND = 4
_MORE = "See `context --depth full`, `schema --events NAME` for parameters, `lookup` for ids, `recall` for turns."


class _Budget:
    """The bytes that are left, and the count of what has not fitted."""

    def __init__(self, total: int, fixed: object) -> None:
        self.total = total
        self.left = total - _RESERVED - _size(fixed)
        self.left_out: dict[str, int] = {}

    def take(self, name: str, items: Iterable[_T], count: int, share: float = 1.0) -> list[_T]:
        """Takes leading `items`, of `count` in all, while they fit within `share` of the total budget."""
        room, taken = min(self.left, int(self.total * share)), []
        for item in items:
            size = _size(item)
            if size > room:
                break
            room, self.left = room - size, self.left - size
            taken.append(item)
        if count > len(taken):
            self.left_out[name] = count - len(taken)
        return taken

    def all_of(self, name: str, items: Sequence[_T], share: float = 1.0) -> list[_T]:
        size = _size(items)
        if size > min(self.left, self.total * share):
            return self.take(name, items, len(items), share)
        self.left -= size
        return list(items)

    @contextmanager
    def holding_back(self, size: int) -> Iterator[None]:
        """Keeps room for something that is added later."""
        self.left -= size
        yield
        self.left += size


def build_context(
    call: RequestContext, live: OpenSession, who: str, words: Translator, depth: str = "brief", taken: str | None = None
) -> replies.ContextReply:
    """The context for `who`, whose last request had the id `taken`."""
    sight, full = live.sight(who), depth == "full"
    role = call.role if who == (call.role.viewer or GM) else Role("narrator", who)
    data: replies.ContextReply = {
        **live.heading(),
        "language": words.language,
        "footer": footer(live, audience(live, role), words),
    }
    if role.sends:
        data["next_request_id"] = request_id = next_request_id(call, live.session.id, live.session.revision, taken)
        data["template"] = _template(live, role, request_id)
    budget = _Budget(CONTEXT_BYTES[depth], data)
    sections: replies.ContextSections = {}
    longest = _LONGEST_TEXT * (3 if full else 1)

    def texts(section: str) -> list[str]:
        return [_cut(line, 2 * longest) for line in notice_texts(live, section, words, who)]

    if who == GM:
        sections["players"] = budget.take("players", cast_of(live), len(cast_of(live)), 0.05)
        sections["reminders"] = budget.all_of("reminders", texts("remind"), 0.2)
    usable, blocked = offers(sight, role)
    sections |= _usable(live.program, usable, role, budget, full=full, asked_for=str(sections))
    section: Literal["brief", "status"] = "brief" if who == GM else "status"
    lines, recent = texts(section), _recent(call, live, 12 if full else 3, longest) if who == GM else []
    ids, first = {kind: found for kind in live.program.kinds if (found := sight.ids(kind))}, _listed_first(live, sight)
    latest = _size(recent[:1]) if recent else 0
    with budget.holding_back(min(_size(lines) + latest, budget.left // 2)):
        if who == GM:
            sections["due"] = budget.all_of("due", texts("due"), 0.4 * budget.left / budget.total)
        sections["ids"] = _ids(ids, first, budget, 0.25 if full else 0.18)
        sections["not_now"] = budget.all_of("not_now", _blocked(live.program, blocked, role, full=full), 0.1)
    with budget.holding_back(latest):
        sections[section] = budget.all_of(section, lines, 0.45)
    sections["recent"] = budget.all_of("recent", recent, 0.15)[::-1]
    if full or not sections[section]:
        sections["world"] = _world(sight, ids, first, budget, full=full)
    data = {**data, **without_empty(sections)}
    if budget.left_out:
        data["left_out"] = {**budget.left_out, "note": _MORE}
    return data


def next_turn(
    call: RequestContext, live: OpenSession, words: Translator | None = None, taken: str | None = None
) -> tuple[replies.Opener, replies.Closer]:
    """The first keys and the last keys of a reply that leaves a session ready for its next turn."""
    context = build_context(call, live, call.role.viewer or GM, words or live.words(), taken=taken)
    opener: replies.Opener = {**live.heading(), "next_request_id": context["next_request_id"]}
    return opener, {"footer": context["footer"], "context": context}


def _size(item: object) -> int:
    # Allows for the space that many JSON writers put after each comma and colon.
    encoded = msgspec.json.encode(item)
    return len(encoded) + encoded.count(b",") + encoded.count(b'":') + 2


def _template(live: OpenSession, role: Role, request_id: str) -> Data:
    template: Data = {"session": live.session.id, "request_id": request_id, "revision": live.session.revision}
    if role.name == "admin":
        template["reason"] = "…"
    elif role.viewer is None:
        template |= {name: "…" for name, param in live.program.envelope.items() if is_required(param)}
        template["summary"] = "…"
    return {**template, "events": [{"event": "NAME", "PARAMETER": "…"}]}


def _usable(
    program: Program, usable: Sequence[ir.Event], role: Role, budget: _Budget, *, full: bool, asked_for: str
) -> replies.ContextSections:
    """The usable events, in as much detail as fits. Those that `asked_for` names in backticks keep their signatures."""
    written, share = signatures(program, with_actor=role.name == "host"), 0.5 if full else 0.36
    room = budget.total * share
    sections: replies.ContextSections = {}
    if "gm" in role.sends:
        sections["beside_events"] = budget.all_of("beside_events", program.once(_beside_events, program.rules), 0.12)
    events = [written(event) for event in usable] if len(usable) * _SHORTEST_SIGNATURE < room else None
    if events is not None and _size(events) <= room:
        explained = [
            f"{line}  # {clip(event.doc, 160)}" if full and event.doc else line
            for line, event in zip(events, usable, strict=True)
        ]
        return sections | {"events": budget.all_of("events", explained if _size(explained) <= room else events)}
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


def _listed_first(live: OpenSession, sight: Sight) -> list[tuple[str, str]]:
    """The entities to list first. Recently named entities count only for the game master: the order would leak them."""
    viewer = live.program.rules.viewer
    own, lately = (cast_of(live)[:8], live.session.focus) if sight.who == GM else ([sight.who], ())
    first = dict.fromkeys([*((viewer.kind, entity) for entity in own if viewer), *lately])
    return [entity for entity in first if sight.sees_entity(*entity)]


def _ids(ids: _Ids, first: Sequence[tuple[str, str]], budget: _Budget, share: float) -> _Ids:
    """The ids by kind. Each kind gets an equal share of the room, and unused room passes to the larger kinds."""
    room, missing = min(budget.left, int(budget.total * share)), 0
    found: dict[str, list[str]] = {}
    for done, kind in enumerate(sorted(ids, key=lambda kind: len(ids[kind]))):
        heading, everyone = len(kind.encode()) + 8, ids[kind]
        part = room // (len(ids) - done) - heading
        fitting = list(everyone[: max(part, 0) // _SHORTEST_ID])
        if len(fitting) < len(everyone) or (size := _size(fitting) - 2) > part:
            wanted = [*dict.fromkeys([entity for of, entity in first if of == kind] + fitting)]
            sizes = [*accumulate([len(encoded) + 2 for encoded in map(msgspec.json.encode, wanted)], initial=0)]
            count = max(bisect(sizes, part) - 1, 0)
            fitting, size = sorted(wanted[:count]), sizes[count]
        if fitting:
            found[kind] = fitting
            room, budget.left = room - heading - size, budget.left - heading - size
        missing += len(everyone) - len(fitting)
    if missing:
        budget.left_out["ids"] = missing
    return found


def _world(sight: Sight, ids: _Ids, first: Sequence[tuple[str, str]], budget: _Budget, *, full: bool) -> replies.View:
    """As much of the view as fits. In a large world, a brief context has only the entities that come first."""
    program = sight.program
    slots = [slot for slot in program.rules.slots if slot.owner is None and not slot.turn]
    values = _shortened(
        {slot.name: sight.value(slot.name) for slot in slots if not slot.keys and sight.sees(slot.name)}
    )
    state: Data = dict(budget.all_of("state", list(values.items()), 0.15))
    count = sum(map(len, ids.values()))
    wanted = chain(first, (entity for entity in _round_robin(ids) if entity not in first))
    described = (
        (kind, entity, _shortened(sight.entity(kind, entity)))
        for kind, entity in islice(wanted, None if full or count <= _SMALL_WORLD else _IN_THE_FOREGROUND)
    )
    entities: dict[str, dict[str, Data]] = {}
    for kind, entity, fields in budget.take("entities", described, count, 0.7 * budget.left / budget.total):
        entities.setdefault(kind, {})[entity] = fields
    rows = {slot.name: _rows(sight, slot) for slot in slots if is_table(slot)}
    shown = {name: sorted(keys) for name, keys in rows.items() if full or len(keys) <= _SMALL_WORLD}
    listed = (
        (name, table_row(program.slots[name], keys, _shortened({name: sight.value(name, keys)})[name]))
        for name, keys in _round_robin(shown)
    )
    tables: dict[str, list[Json]] = {}
    for name, row in budget.take("rows", listed, sum(map(len, rows.values()))):
        tables.setdefault(name, []).append(row)
    return {"entities": entities, "state": state | tables}


def _rows(sight: Sight, slot: ir.Slot) -> Collection[Keys]:
    return sight.state.rows(slot.name) if sight.who == GM else sight.places(slot.name)


def _round_robin(groups: Mapping[str, Sequence[_T]]) -> Iterator[tuple[str, _T]]:
    """The first of each group, then the second of each, and so on."""
    for layer in zip_longest(*groups.values()):
        yield from ((name, item) for name, item in zip(groups, layer, strict=True) if item is not None)


def _cut(line: str, size: int) -> str:
    """Truncates `line` to about `size` bytes.

    A line too long for its section would otherwise displace all the others.
    """
    if 4 * len(line) <= size or len(encoded := line.encode()) <= size + 3:
        return line
    return encoded[:size].decode(errors="ignore") + "…"


def _shortened(values: Data) -> Data:
    return {
        name: _cut(clip(value, _LONGEST_TEXT), 2 * _LONGEST_TEXT) if type(value) is str else value
        for name, value in values.items()
    }


def _recent(call: RequestContext, live: OpenSession, wanted: int, longest: int) -> list[replies.RecentTurn]:
    """The summaries of the last few turns, latest first."""
    entries = (entry for entry in call.session_cache.entries(live) if not entry.is_note)
    told = (entry for entry in islice(entries, 2 * wanted) if entry.summary)
    recent: list[replies.RecentTurn] = []
    for entry in islice(told, wanted):
        recent.append({"turn": entry.turn, "summary": _cut(clip(entry.summary, longest), longest)})
        if ":" in entry.role:
            recent[-1]["by"] = entry.role
    return recent
