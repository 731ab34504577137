"""Chooses among a game's lines when they do not all fit.

Of what is due, the earliest comes first. Any other line starts from its notice's priority. It gains if it is about
something near a player or named in the last turns, and it loses for each better line of the same notice, so that one
long list cannot crowd out the rest. Only the game master's lines are ranked so: the choice could reveal a secret.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import islice
from operator import itemgetter
from typing import NamedTuple, cast

from lorelaw.agents.service.replies.budget import Budget, cut
from lorelaw.agents.service.replies.notices import Shown
from lorelaw.agents.service.replies.receipts import cast_of
from lorelaw.agents.service.sessions.cache import OpenSession
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import kind_of
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import VALUE, Key, Keys
from lorelaw.runtime.store.records import Entry

LATEST_TURNS = 3
"""How many entries of the log count as recent."""

_TOUCHED = 3
_NEAR = 2
_OWN = 3
_CANDIDATES = 12
"""So many of a notice's best lines compete with those of other notices. The rest come after all of these."""
_ROWS_READ = 64
_MOST_PLAYERS = 8

LineKey = tuple[str, Keys]
"""The name of a notice, and a binding of its parameters."""


_Columns = Sequence[tuple[int, Mapping[object, int]]]
"""For each parameter of a notice that is an entity: its position, and the nearness of the entities of its kind."""


class _Weighed(NamedTuple):
    """The best lines of a notice, and all that they were chosen from."""

    lines: Mapping[Keys, str]
    keys: Set[Key]
    columns: _Columns
    touched: Set[object]
    best: Sequence[tuple[int, Keys]]


class Focus:
    """What the story is about now: the players, what is near them, and what the latest entries touched."""

    def __init__(self, live: OpenSession, latest: Iterable[Entry]) -> None:
        self._live = live
        self._latest = latest
        self._weighed: dict[str, _Weighed] = live.state.cache.get(Focus, {})
        live.state.remember(Focus, self._weighed)
        self._near: dict[str, dict[object, int]] = {}

    @cached_property
    def players(self) -> Set[str]:
        return {*cast_of(self._live)[:_MOST_PLAYERS]}

    @cached_property
    def touched(self) -> set[object]:
        """The ids that the latest events named or wrote to. The players are in most of them, and are left out."""
        latest = list(self._latest)
        found: set[object] = {key for it in latest for _, keys, _ in it.forward[:_ROWS_READ] for key in keys}
        found.update(texts_sent(latest))
        return found - self.players

    def entities(self) -> list[tuple[str, str]]:
        """The entities that were touched, and those that the players' fields refer to."""
        state, kinds = self._live.state, self._live.program.kinds
        ids = sorted(it for it in self.touched.union(*self._ranks.values()) if isinstance(it, str))
        return [(kind, it) for it in ids for kind in kinds if state.exists(kind, it)]

    @cached_property
    def _ranks(self) -> dict[str, dict[object, int]]:
        """By kind: the players, and what is around them, which is whatever their fields refer to."""
        state, viewer, found = self._live.state, self._live.program.rules.viewer, dict[str, dict[object, int]]()
        if viewer:
            for slot, of in self._fields(viewer.kind):
                values = {state.get(slot, (player,)) for player in self.players} - {None}
                found.setdefault(of, {}).update(dict.fromkeys(values, _NEAR))
            found.setdefault(viewer.kind, {}).update(dict.fromkeys(self.players, _OWN))
        return found

    def candidates(self, shown: Shown) -> Sequence[tuple[int, Keys]]:
        """The bindings of a notice's best lines, with their scores. They are kept until their inputs change."""
        kinds = self._live.program.once(_kinds_by_position, shown.notice)
        columns = [(at, self._nearness(kind)) for at, kind in kinds]
        last = self._weighed.get(shown.notice.name)
        same_lines = last is not None and last.lines is shown.lines
        keys = last.keys if last and same_lines else {it for binding in shown.lines for it in binding}
        touched = self.touched & keys
        if last and same_lines and last.touched == touched and last.columns == columns:
            return last.best
        weighed = sorted(((_weight(it, columns, touched), it) for it in shown.lines), key=itemgetter(0), reverse=True)
        best = [
            (shown.notice.priority + weight - better, it) for better, (weight, it) in enumerate(weighed[:_CANDIDATES])
        ]
        self._weighed[shown.notice.name] = _Weighed(shown.lines, keys, columns, touched, best)
        return best

    def _nearness(self, kind: str) -> dict[object, int]:
        """The entities of a kind that are, or refer to, a player or something around the players."""
        if kind not in self._near:
            found = self._near[kind] = dict(self._ranks.get(kind, ()))
            for slot, of in self._fields(kind):
                for target, rank in self._ranks.get(of, {}).items():
                    for (entity,) in self._live.state.tables[slot].find((VALUE,), (cast(Key, target),)) or ():
                        found[entity] = max(rank, found.get(entity, 0))
        return self._near[kind]

    def _fields(self, kind: str) -> list[tuple[str, str]]:
        return self._live.program.once(_reference_fields, self._live.program.kinds[kind])


def texts_sent(entries: Iterable[Entry]) -> Iterator[str]:
    """Every text and id among the arguments of the entries' events."""
    for entry in entries:
        for event in entry.proposal.get("events", ()):
            for name, value in event.items():
                if name != "event":
                    yield from (
                        it for it in (value if isinstance(value, list | tuple) else (value,)) if isinstance(it, str)
                    )


def all_lines(shown: Iterable[Shown]) -> dict[LineKey, str]:
    return {(it.notice.name, binding): text for it in shown for binding, text in it.lines.items()}


def choose(
    name: str, shown: Sequence[Shown], focus: Focus | None, budget: Budget, share: float, longest: int
) -> dict[LineKey, str]:
    """The lines that fit within `share` of the budget, each cut to `longest` bytes.

    Without a `focus`, priority alone decides.
    """
    count = sum(len(it.lines) for it in shown)
    if focus and (unlisted := sum(it.matches.count for it in shown) - count):  # A notice's lines are limited.
        budget.left_out["unlisted"] = budget.left_out.get("unlisted", 0) + unlisted
    if name == "due":
        ranked = _earliest_first(shown)
    elif focus is None or sum(it.size for it in shown) <= budget.room(share):
        ranked = (((it.notice.name, binding), text) for it in shown for binding, text in it.lines.items())
    else:
        ranked = _best_first(shown, focus)
    keys: list[LineKey] = []

    def texts() -> Iterator[str]:
        for key, text in ranked:
            keys.append(key)
            yield cut(text, longest)

    taken = budget.take(name, texts(), count, share)
    chosen = list(zip(keys, taken, strict=False))
    if name != "due":
        position = {it.notice.name: number for number, it in enumerate(shown)}
        chosen.sort(key=lambda line: position[line[0][0]])
    return dict(chosen)


def _earliest_first(shown: Sequence[Shown]) -> Iterator[tuple[LineKey, str]]:
    """Lines with an `order by` are merged by it. Those with none follow the earliest, in order of priority."""
    timed = [(it.rank(binding), it, binding) for it in shown if it.notice.order for binding in it.lines]
    ordered = (((it.notice.name, binding), it.lines[binding]) for _, it, binding in sorted(timed, key=itemgetter(0)))
    yield from islice(ordered, 1)
    yield from all_lines(it for it in shown if not it.notice.order).items()
    yield from ordered


def _best_first(shown: Sequence[Shown], focus: Focus) -> Iterator[tuple[LineKey, str]]:
    scored = [(score, it, binding) for it in shown for score, binding in focus.candidates(it)]
    scored.sort(key=itemgetter(0), reverse=True)
    yield from (((it.notice.name, binding), it.lines[binding]) for _, it, binding in scored)
    given = {(it.notice.name, binding) for _, it, binding in scored}
    yield from (line for line in all_lines(shown).items() if line[0] not in given)


def _weight(binding: Keys, columns: _Columns, touched: Set[object]) -> int:
    """A line is as near as its furthest entity. One about no entity is about the whole story, and counts as near."""
    nearness, recency = _OWN if columns else _NEAR, 0
    for at, near in columns:
        if (rank := near.get(binding[at], 0)) < nearness:
            nearness = rank
        if binding[at] in touched:
            recency = _TOUCHED
    return nearness + recency


def _kinds_by_position(program: Program, notice: ir.Notice) -> list[tuple[int, str]]:
    return [(at, kind) for at, param in enumerate(notice.params) if (kind := kind_of(param.type))]


def _reference_fields(program: Program, kind: ir.Kind) -> list[tuple[str, str]]:
    """The fields of a kind that refer to an entity, each with that entity's kind."""
    return [(slot.name, of) for slot in program.fields[kind.name] if (of := kind_of(slot.type))]
