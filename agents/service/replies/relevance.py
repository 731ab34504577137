"""Chooses among a game's lines when they do not all fit.

Of what is due, the earliest comes first. Any other line starts from its notice's priority. It gains if it is about
something near a player or named in the last turns, and it loses for each better line of the same notice, so that one
long list cannot crowd out the rest. Only the game master's lines are ranked so: the choice could reveal a secret.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from lorelaw.agents.service.replies.budget import Budget, cut
from lorelaw.agents.service.replies.notices import Shown
from lorelaw.agents.service.replies.receipts import cast_of
from lorelaw.agents.service.sessions.cache import OpenSession
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import kind_of
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.store.records import Entry

LATEST_TURNS = 3
"""How many entries of the log count as recent."""

_TOUCHED = 3
_NEAR = 2
_OWN = 3
_CANDIDATES = 12
"""So many leading lines of a notice are weighed, besides those about something that was touched."""
_ROWS_READ = 64
_MOST_PLAYERS = 8

LineKey = tuple[str, Keys]
"""The name of a notice, and a binding of its parameters."""


class _Scored(NamedTuple):
    loss: int
    key: LineKey
    text: str


class Focus:
    """What the story is about now: the players, what is near them, and what the latest entries touched."""

    def __init__(self, live: OpenSession, latest: Iterable[Entry]) -> None:
        self._live = live
        self._latest = latest
        self._nearness: dict[tuple[str, str], int] = {}

    @cached_property
    def players(self) -> Set[str]:
        return {*cast_of(self._live)[:_MOST_PLAYERS]}

    @cached_property
    def touched(self) -> Set[object]:
        """The ids that the latest events named or wrote to. The players are in most of them, and are left out."""
        latest = list(self._latest)
        found: set[object] = {key for it in latest for _, keys, _ in it.forward[:_ROWS_READ] for key in keys}
        found.update(texts_sent(latest))
        return found - self.players

    def entities(self) -> list[tuple[str, str]]:
        """The entities that were touched, and those that the players' fields refer to."""
        state, kinds = self._live.state, self._live.program.kinds
        ids = sorted(it for it in (*self.touched, *(entity for _, entity in self._around)) if isinstance(it, str))
        return [(kind, it) for it in ids for kind in kinds if state.exists(kind, it)]

    @cached_property
    def _around(self) -> Set[tuple[str, object]]:
        """The entities that the players' fields refer to, such as the places where they are."""
        viewer = self._live.program.rules.viewer
        return {it for player in self.players for it in self._references(viewer.kind, player)} if viewer else set()

    def weight(self, kinds: Sequence[str | None], binding: Keys) -> int:
        """A line about no entity is about the whole story, and so is as near as the players are."""
        entities = [(kind, key) for kind, key in zip(kinds, binding, strict=True) if kind and isinstance(key, str)]
        nearness = min(map(self._near, entities), default=_NEAR)
        return nearness + _TOUCHED * any(key in self.touched for _, key in entities)

    def _near(self, entity: tuple[str, str]) -> int:
        if entity not in self._nearness:
            viewer, references = self._live.program.rules.viewer, [entity, *self._references(*entity)]
            own = viewer and any(kind == viewer.kind and it in self.players for kind, it in references)
            self._nearness[entity] = _OWN if own else 0 if self._around.isdisjoint(references) else _NEAR
        return self._nearness[entity]

    def _references(self, kind: str, entity: str) -> list[tuple[str, object]]:
        program, state = self._live.program, self._live.state
        fields = program.once(_reference_fields, program.kinds[kind])
        return [(of, value) for slot, of in fields if (value := state.get(slot, (entity,))) is not None]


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
    from heapq import merge

    def timed(it: Shown) -> Iterator[tuple[int, LineKey, str]]:
        return ((it.rank(binding), (it.notice.name, binding), text) for binding, text in it.lines.items())

    ordered = merge(*(timed(it) for it in shown if it.notice.order), key=lambda line: line[0])
    yield from (line[1:] for line in islice(ordered, 1))
    yield from all_lines(it for it in shown if not it.notice.order).items()
    yield from (line[1:] for line in ordered)


def _best_first(shown: Sequence[Shown], focus: Focus) -> Iterator[tuple[LineKey, str]]:
    scored: list[_Scored] = []
    for it in shown:
        notice, touched = it.notice, focus.touched
        kinds, bindings = [kind_of(param.type) for param in notice.params], iter(it.lines)
        candidates = [*islice(bindings, _CANDIDATES)]
        candidates += islice((binding for binding in bindings if not touched.isdisjoint(binding)), _CANDIDATES)
        weighed = sorted(((focus.weight(kinds, binding), binding) for binding in candidates), key=lambda pair: -pair[0])
        scored += [
            _Scored(better - weight - notice.priority, (notice.name, binding), it.lines[binding])
            for better, (weight, binding) in enumerate(weighed)
        ]
    scored.sort(key=lambda line: line.loss)
    yield from ((line.key, line.text) for line in scored)
    given = {line.key for line in scored}
    yield from (line for line in all_lines(shown).items() if line[0] not in given)


def _reference_fields(program: Program, kind: ir.Kind) -> list[tuple[str, str]]:
    """The fields of a kind that refer to an entity, each with that entity's kind."""
    return [(slot.name, of) for slot in program.fields[kind.name] if (of := kind_of(slot.type))]
