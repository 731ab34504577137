"""As many of the ids, and as much of a view, as fit in a context."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, chain, islice, zip_longest
from typing import TYPE_CHECKING, TypeVar

import msgspec

from lorelaw.agents.service.replies.budget import Budget, cut, size_of
from lorelaw.agents.service.replies.receipts import cast_of, clip
from lorelaw.agents.service.sessions.cache import Data, OpenSession
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.visibility.views import GM, Sight, is_table, table_row

if TYPE_CHECKING:
    from lorelaw.contracts import replies

_T = TypeVar("_T")
Ids = Mapping[str, Sequence[str]]

LONGEST_TEXT = 240
_SHORTEST_ID = 5
_SMALL_WORLD = 12
_IN_THE_FOREGROUND = 4


def ids_in_sight(sight: Sight) -> Ids:
    return {kind: found for kind in sight.program.kinds if (found := sight.ids(kind))}


def listed_first(live: OpenSession, sight: Sight, named: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """The entities to list first. Those recently `named` count only for the game master: the order would leak them."""
    viewer = live.program.rules.viewer
    own, lately = (cast_of(live)[:8], named) if sight.who == GM else ([sight.who], ())
    first = dict.fromkeys([*((viewer.kind, entity) for entity in own if viewer), *lately])
    return [entity for entity in first if sight.sees_entity(*entity)]


def listed_ids(ids: Ids, first: Sequence[tuple[str, str]], budget: Budget, share: float) -> Ids:
    """The ids by kind. Each kind gets an equal share of the room, and unused room passes to the larger kinds."""
    room, missing = min(budget.left, int(budget.total * share)), 0
    found: dict[str, list[str]] = {}
    for done, kind in enumerate(sorted(ids, key=lambda kind: len(ids[kind]))):
        heading, everyone = len(kind.encode()) + 8, ids[kind]
        part = room // (len(ids) - done) - heading
        fitting = list(everyone[: max(part, 0) // _SHORTEST_ID])
        if len(fitting) < len(everyone) or (size := size_of(fitting) - 2) > part:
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


def world(sight: Sight, ids: Ids, first: Sequence[tuple[str, str]], budget: Budget, *, full: bool) -> replies.View:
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


def _shortened(values: Data) -> Data:
    return {
        name: cut(clip(value, LONGEST_TEXT), 2 * LONGEST_TEXT) if type(value) is str else value
        for name, value in values.items()
    }
