"""Adds the story of a commit to its transaction, with each text addressed to its readers and screened for them.

A player's own words are read only by that player and the game master. They are not screened: if a guess were left out
only when it is right, that would confirm it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from lorelaw.agents.service.replies.receipts import cast_of
from lorelaw.agents.service.sessions.cache import OpenSession, RequestContext
from lorelaw.agents.service.sessions.draft import Draft, Sent
from lorelaw.agents.service.story.request import Passage
from lorelaw.contracts.errors import Detail, LorelawError, printable
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.store.interface import Reader
from lorelaw.runtime.store.records import Entry, Exchange
from lorelaw.runtime.visibility.views import PUBLIC, has_view

if TYPE_CHECKING:
    from lorelaw.contracts import replies

_ROLLED = "It was written before this turn's dice were rolled. Narrate the result, and send that as `last_narration`."
_TOLD_ALREADY = "The last turn has its narration already."
_REWORD = "Leave that out, or give this reader a text of their own."


class StoryRecorder:
    """The story of one commit. For a safe word it raises nothing, and reports what it could not keep."""

    def __init__(self, call: RequestContext, unread: Iterable[Detail] = (), *, safe_word: bool = False) -> None:
        self._call = call
        self._safe_word = safe_word
        self._not_kept = list(unread)

    def remarks(self) -> replies.StoryRemarks:
        lost = {it.path: it.message for it in reversed(self._not_kept)}
        return {"not_kept": [{"path": path, "why": why} for path, why in reversed(lost.items())]} if lost else {}

    def add_last(self, live: OpenSession, passages: Sequence[Passage]) -> None:
        """Stores narration of the stored turn that `live` ends with. It was shown already, so it refuses no turn."""
        if not passages:
            return
        from lorelaw.agents.service.story.storage import put_exchanges  # Only a commit with a story needs it.

        transaction, family = self._call.session_cache.current, live.session.family
        entries = _narratable(transaction.store, live.session.head)
        stored = {entry: transaction.watch(family, partial(_by_seat, entry)) for entry in entries}
        log = partial(self._call.session_cache.entries, live)
        for seat, passage in self._addressed(live, passages, cast_of(live) or [PUBLIC]):
            options = [(entry, stored[entry].get(seat, Exchange(seat))) for entry in entries]
            # Forks and saves share entries, so narration that is stored never changes.
            free = [(entry, exchange) for entry, exchange in options if exchange.narration is None]
            if any(exchange.narration == passage.text for _, exchange in options):
                continue
            if not free:
                self._not_kept.append(Detail(passage.path, _TOLD_ALREADY))
            elif leak := self._leak(live, passage, free[0][1], log):
                self._not_kept.append(leak)
            else:
                entry, told = free[0][0], [replace(free[0][1], narration=passage.text)]
                transaction.defer(family, partial(put_exchanges, family=family, entry=entry, exchanges=told))

    def add_turn(self, draft: Draft, sent: Sent) -> None:
        """Stores the story of the turn that `draft` has just played. Raises if its narration would show a secret."""
        if not (sent.story.said or sent.story.narration):
            return
        live, playing = draft.live, cast_of(draft.live)
        actors = list(dict.fromkeys(it.actor for it in sent.turn.proposals if it.actor)) or playing
        spoken = self._addressed(live, sent.story.said, actors if len(actors) == 1 else [])
        exchanges = {seat: Exchange(seat, passage.text) for seat, passage in spoken}
        rolled = any(rule in live.program.events for rule, _, _ in draft.entries[-1].rolls)
        for seat, passage in self._addressed(live, sent.story.narration, playing or [PUBLIC]):
            exchange = exchanges.get(seat, Exchange(seat))
            if rolled:
                self._not_kept.append(Detail(passage.path, _ROLLED))
            elif leak := self._leak(live, passage, exchange, draft.log):
                self._refuse("SECRET_IN_TEXT", leak)
            else:
                exchanges[seat] = replace(exchange, narration=passage.text)
        draft.add_exchanges(exchanges.values())

    def _addressed(
        self, live: OpenSession, passages: Iterable[Passage], usual: Sequence[str]
    ) -> Iterator[tuple[str, Passage]]:
        viewer = live.program.rules.viewer
        for passage in passages:
            if passage.seat is None and not usual:
                hint = 'Say whose they are, as in {"PLAYER_ID": "…"}.'
                self._refuse("INVALID_INPUT", Detail(passage.path, "These words could be any player's.", hint))
            elif passage.seat is None:
                yield from ((seat, passage) for seat in usual)
            elif passage.seat == PUBLIC or (viewer and has_view(live.program, live.state, passage.seat)):
                yield passage.seat, passage
            else:
                message = f"Nobody called `{printable(passage.seat)}` has a point of view."
                hint = nearest(passage.seat, [*cast_of(live), PUBLIC], "readers")
                self._refuse("NOT_FOUND", Detail(passage.path, message, hint))

    def _leak(
        self, live: OpenSession, passage: Passage, exchange: Exchange, log: Callable[[], Iterator[Entry]]
    ) -> Detail | None:
        from lorelaw.agents.service.story.screening import secrets_shown  # Only narration needs it.

        try:
            places = secrets_shown(self._call, live, exchange.seat, passage.text, exchange.words, log)
        except LorelawError as error:  # A view can exceed a limit.
            return Detail(passage.path, f"It could not be screened. {error.message}", "Leave it out.")
        message = f"It would show {printable(exchange.seat)} a secret: {', '.join(places[:3])}."
        return Detail(passage.path, message, _REWORD) if places else None

    def _refuse(self, code: str, problem: Detail) -> None:
        if not self._safe_word:
            raise LorelawError(code, problem.message, [problem])
        self._not_kept.append(problem)


def _narratable(store: Reader, head: int) -> list[int]:
    """The last turn or else the start, and then the latest meta event or repair since, if there is one."""
    later: list[int] = []
    for number, entry in store.history(head):
        if entry.kind in ("start", "story"):
            return [number, *later[:1]]
        if entry.kind != "migration" and not entry.is_note:
            later.append(number)
    return []


def _by_seat(entry: int, store: Reader) -> dict[str, Exchange]:
    return {exchange.seat: exchange for exchange in store.exchanges(entry)}
