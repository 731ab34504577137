"""Admits requests: checks the token, limits the rate, and picks the threads that do the work.

A safe word has threads of its own and no rate limit. Each token has at most one ordinary request, one `page` and one
safe word running, so no seat can keep the threads from the others.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, TypeVar

from lorelaw.agents.server import tokens
from lorelaw.agents.server.actions import SafeWords
from lorelaw.agents.server.errors import RateLimited, Unauthorized
from lorelaw.agents.server.pausing import safe_words
from lorelaw.agents.server.seats import Arrival, Seat
from lorelaw.agents.server.settings import BURST_SECONDS, HOST_RATE_FACTOR, MAX_PLAYER_BODY, MAX_WAITING_REQUESTS
from lorelaw.agents.server.tables import Tables
from lorelaw.agents.service.sessions.lru import SizedCache
from lorelaw.runtime.io.files import MAX_REQUEST_BYTES
from lorelaw.runtime.values import GM

_T = TypeVar("_T")

Pool = Literal["tokens", "safe words", "turns", "commands", "pages", "streams", "host"]
_THREADS: dict[Pool, int] = {
    "tokens": 2,
    "safe words": 4,
    "turns": 1,
    "commands": 2,
    "pages": 1,
    "streams": 2,
    "host": 2,
}
"""A turn is nearly all Python. With three threads, passing the interpreter lock made each cost half as much again."""
_POOLS: dict[str, Pool] = {"commit": "turns", "choose": "turns", "page": "pages"}
_REMEMBERED_TOKENS = 50_000


class TokenBucket:
    """Allows `rate` requests a second on average."""

    def __init__(self, rate: float) -> None:
        self._rate, self._size = rate, max(rate * BURST_SECONDS, 1)
        self._left, self._filled = self._size, time.monotonic()

    def take(self) -> None:
        now = time.monotonic()
        self._left, self._filled = min(self._size, self._left + (now - self._filled) * self._rate), now
        if self._left < 1:
            raise RateLimited("This token has sent too many requests.", (1 - self._left) / self._rate)
        self._left -= 1


class Caller:
    """A token that has opened a seat. It is checked against the store again for every request."""

    def __init__(self, table: str, digest: str, seat: str, words: SafeWords, rate: float) -> None:
        self.table, self.digest, self.seat, self.safe_words = table, digest, seat, words
        self.body_limit = MAX_REQUEST_BYTES if seat == GM else MAX_PLAYER_BODY
        self.safe_words_sent = 0
        self.bucket = TokenBucket(rate)
        self.ordinary, self.urgent, self.page = asyncio.Lock(), asyncio.Lock(), asyncio.Lock()


class Gate:
    """Its methods run in the event loop."""

    def __init__(self, tables: Tables) -> None:
        self._tables, settings = tables, tables.settings
        self._host = tokens.digest(settings.host_token)
        self._host_bucket = TokenBucket(settings.rate * HOST_RATE_FACTOR)
        self._callers = SizedCache[str, Caller](_REMEMBERED_TOKENS)
        self._pools = {name: ThreadPoolExecutor(size, name) for name, size in _THREADS.items()}
        self.waiting = 0
        """How many ordinary requests have been admitted and not yet answered."""

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)

    async def in_thread(self, pool: Pool, work: Callable[[], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._pools[pool], work)

    def is_host(self, authorization: str | None) -> bool:
        return tokens.is_among(_digest(authorization), [self._host])

    def admit_host(self, authorization: str | None) -> None:
        if not self.is_host(authorization):
            raise Unauthorized()
        self._host_bucket.take()

    async def caller(self, table: str | None, authorization: str | None) -> Caller:
        """The caller at `table`, or with `None` at whichever table the token is for."""
        digest = _digest(authorization)
        if (known := self._callers.get(digest)) and table in (None, known.table):
            return known

        def look_up() -> Caller:
            seat = Seat(self._tables, *self._tables.open(table or self._tables.table_for(digest), digest))
            return Caller(seat.record.id, digest, seat.name, safe_words(seat), self._tables.settings.rate)

        if not authorization:
            raise Unauthorized()
        found = await self.in_thread("tokens", look_up)
        caller = self._callers.get(digest) or found
        self._callers.put(digest, caller, 1)
        return caller

    async def run(
        self, caller: Caller, work: Callable[[Seat], _T], *, urgent: bool, counted: bool = True, command: str = ""
    ) -> _T:
        """Pages queue apart, so that they delay no turn."""
        is_page = command == "page"
        caller.safe_words_sent += urgent
        sent = caller.safe_words_sent
        arrival = Arrival(lambda: caller.safe_words_sent != sent, caller.ordinary.locked())

        def as_seat() -> _T:
            try:
                record, seat, opened = self._tables.open(caller.table, caller.digest)
            except Unauthorized:  # It has been replaced, and is from now on like any wrong token.
                self._callers.discard(caller.digest)
                raise
            return work(Seat(self._tables, record, seat, opened, arrival))

        if urgent:
            async with caller.urgent:
                return await self.in_thread("safe words", as_seat)
        if counted:
            caller.bucket.take()
        if self.waiting >= MAX_WAITING_REQUESTS * (0.9 if is_page else 1):
            raise RateLimited("The server has too many requests to answer.", 1)
        self.waiting += 1
        try:
            async with caller.page if is_page else caller.ordinary:
                return await self.in_thread(_POOLS.get(command, "commands"), as_seat)
        finally:
            self.waiting -= 1


def _digest(authorization: str | None) -> str:
    scheme, _, token = (authorization or "").partition(" ")
    return tokens.digest(token.strip() if scheme.lower() == "bearer" else "")
