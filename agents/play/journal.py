"""What `play` keeps beside the log: players' words, narration, and an unfinished turn.

The log stays authoritative. An exchange is stored with its turn, so an exchange that was undone is never read.
"""

import secrets
from collections.abc import Collection, Iterator
from itertools import count, islice, takewhile
from typing import NamedTuple, TypeVar

import msgspec

from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.service.service import Reply
from lorelaw.contracts.bundle import Document
from lorelaw.runtime.store.records import Exchange
from lorelaw.runtime.visibility.views import GM, PUBLIC

_T = TypeVar("_T")

_SEARCHED_FOR_REWINDS = 200


class Held(msgspec.Struct, frozen=True):
    """A player's words that are not yet a turn.

    If `request` is set it may have been sent, so it is resent unchanged.
    """

    seat: str
    words: str
    request: Document | None = None
    direction: str = ""
    others: dict[str, str] = {}
    """The direction for each other player who perceives the turn."""


class Past(NamedTuple):
    """A past turn of the story. Apart from `summary`, it holds only what one seat knows."""

    turn: int
    revision: int
    summary: str
    receipt: list[str]
    exchange: Exchange | None


class Journal:
    def __init__(self, client: SessionClient) -> None:
        self._client = client
        self._archive = client.archive

    def seed(self, chosen: int | None = None) -> int:
        """The seed for idle turns. It is fixed on first use."""
        if (seed := _decoded(self._archive.document("seed", shared=True), int)) is None:
            seed = secrets.randbelow(10**9) if chosen is None else chosen
            self._archive.put_document("seed", msgspec.json.encode(seed), shared=True)
        return seed

    def people(self) -> list[str]:
        """The seats that people took when the session was last played beside bots."""
        return _decoded(self._archive.document("people", shared=True), list[str]) or []

    def seat_people(self, seats: list[str]) -> None:
        self._archive.put_document("people", msgspec.json.encode(seats), shared=True)

    def held(self) -> Held | None:
        return _decoded(self._archive.document("held", shared=False), Held)

    def hold(self, held: Held) -> None:
        self._archive.put_document("held", msgspec.json.encode(held), shared=False)

    def release(self) -> None:
        self._archive.put_document("held", None, shared=False)

    def keep(self, revision: int, exchange: Exchange) -> None:
        self._archive.put_exchange(revision, exchange)

    def past(self, seat: str, wanted: int) -> list[Past]:
        """The last `wanted` turns, oldest first, counting the opening as turn 0. The game master knows them all."""
        turns: dict[int, Reply] = {}
        for entry in self._entries(GM):
            if len(turns) == wanted:
                break
            if "kind" not in entry:
                turns[entry["turn"]] = entry
        if len(turns) < wanted:
            turns[0] = {"revision": 0}
        receipts: dict[int, list[str]] = {}
        for entry in self._entries(seat) if seat != GM else ():
            if entry["turn"] not in turns:
                break
            if "rewind" not in entry:
                receipts[entry["turn"]] = [*entry["receipt"], *receipts.get(entry["turn"], ())]
        stored = self._archive.exchanges({it["revision"] for it in turns.values()})
        known = {
            revision: it
            for revision, exchanges in stored.items()
            for it in sorted(exchanges, key=lambda it: bool(it.words))  # The game master gets the speaker's.
            if seat in (GM, it.seat)
        }
        return [
            Past(turn, it["revision"], it.get("summary", ""), receipts.get(turn, []), known.get(it["revision"]))
            for turn, it in reversed(turns.items())
        ]

    def news(self, seat: str, after: int) -> list[str]:
        """The receipts of the turns after that one. The game master gets the spectator's."""
        entries = self._entries(GM, PUBLIC) if seat == GM else self._entries(seat)
        later = takewhile(lambda entry: entry["turn"] > after, (it for it in entries if "rewind" not in it))
        return [line for entry in reversed(list(later)) for line in entry["receipt"]]

    def turns_by(self, seats: Collection[str]) -> int:
        """How many of the latest turns in a row were played in the roles of these seats."""
        roles = {f"player:{seat}" for seat in seats}
        turns = (entry for entry in self._entries(GM) if "kind" not in entry) if roles else ()
        return sum(1 for _ in takewhile(lambda entry: entry["role"] in roles, turns))

    def rewinds(self, seat: str) -> list[Reply]:
        """The rewinds among the latest entries of a player's log, oldest first."""
        latest = islice(self._entries(seat), _SEARCHED_FOR_REWINDS) if seat != GM else ()
        return [entry for entry in latest if "rewind" in entry][::-1]

    def _entries(self, seat: str, viewer: str | None = None) -> Iterator[Reply]:
        for page in count(1):
            reply = self._client.ask("log", seat, page=page, **{"as": viewer or seat})
            yield from reversed(reply["entries"])
            if not reply["more"]:
                return


def _decoded(data: bytes | None, form: type[_T]) -> _T | None:
    try:
        return msgspec.json.decode(data or b"", type=form)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None  # If this is lost, the receipts remain.
