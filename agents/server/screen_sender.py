"""Sends a seat's screen on its stream, which saves each page a request after every change."""

import asyncio
import re
from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

from lorelaw.agents.server import routes
from lorelaw.agents.server.gate import Gate
from lorelaw.agents.server.records import encode_data
from lorelaw.agents.server.responses import safe_error
from lorelaw.agents.server.seats import Seat
from lorelaw.agents.server.tables import Tables

if TYPE_CHECKING:
    from lorelaw.agents.server.streams import Stream

ANY_LANGUAGE = "*"
CHANGES_A_SCREEN = re.compile(rb"^event: (change|view|table)$", re.MULTILINE)

_Wanted = tuple[str, str | None]
"""A token's digest and a language."""


class ScreenSender:
    """Computes the screens that are due at a table together, in the queue that requests for them would join."""

    def __init__(self, tables: Tables, gate: Gate) -> None:
        self._tables, self._gate = tables, gate
        self._due: dict[str, dict[Stream, _Wanted]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def send(self, stream: "Stream") -> None:
        """Gives the stream a screen that is computed after this call. It runs in the event loop."""
        table = stream.caller.table
        if table not in self._due:
            self._tasks.add(task := asyncio.create_task(self._send_while_due(table)))
            task.add_done_callback(self._tasks.discard)
        self._due.setdefault(table, {})[stream] = (stream.caller.digest, stream.page_language)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _send_while_due(self, table: str) -> None:
        try:
            while self._due[table]:
                due, self._due[table] = self._due[table], {}
                wanted = {it for stream, it in due.items() if not stream.closed}
                frames = await self._gate.in_thread("pages", partial(self._frames, table, wanted))
                for stream, it in due.items():
                    stream.screen = frames.get(it, b"")
                    stream.changed.set()
        finally:
            del self._due[table]

    def _frames(self, table: str, wanted: Collection[_Wanted]) -> dict[_Wanted, bytes]:
        """A failure is sent as null. The page then asks for its screen, and gets the error."""
        frames, last = dict[_Wanted, bytes](), None
        for digest, language in wanted:
            try:
                if last and (name := last.record.seat_of(digest)):
                    last = Seat(self._tables, last.record, name, last.opened)
                else:
                    last = Seat(self._tables, *self._tables.open(table, digest))
                data = encode_data(routes.run(last, "page", {} if language == ANY_LANGUAGE else {"language": language}))
            except Exception as problem:
                safe_error(problem)  # It logs what the host should know of.
                data = b"null"
            frames[digest, language] = b"event: page\ndata: %s\n\n" % data
        return frames
