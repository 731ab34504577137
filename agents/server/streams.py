"""The open streams of this process. A stream holds a position in its seat's stored events, and a small buffer.

A reader that falls behind loses its buffer's place to the store, so a slow reader costs no more memory than a fast one.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import suppress
from functools import partial

from lorelaw.agents.server.errors import RateLimited, Unauthorized
from lorelaw.agents.server.gate import Caller, Gate
from lorelaw.agents.server.publishing import Event, Update
from lorelaw.agents.server.records import TableRecord, encode_event, read_events
from lorelaw.agents.server.screen_sender import CHANGES_A_SCREEN, ScreenSender
from lorelaw.agents.server.settings import MAX_STREAMS_PER_SEAT
from lorelaw.agents.server.tables import Tables
from lorelaw.contracts.errors import LorelawError

KEEP_ALIVE = b": keep-alive\n\n"
BUFFER_BYTES = 64 * 2**10
_EVENTS_PER_READ = 16


class Stream:
    """One connection. `position` is the last event that it has sent or buffered, and `latest` the last that exists."""

    def __init__(self, caller: Caller, page_language: str | None = None) -> None:
        self.caller = caller
        self.page_language = page_language
        """With one, the stream also sends the seat's screen."""
        self.screen = b""
        """The latest screen, until it is sent."""
        self.position = -1
        self.latest = 0
        self.buffer = bytearray()
        self.closed = self.keep_alive_due = False
        self.changed = asyncio.Event()
        self.on_close: Callable[[], None] = lambda: None
        self.timer: asyncio.TimerHandle | None = None

    def offer(self, number: int, frame: bytes) -> None:
        if number == self.position + 1 and len(self.buffer) + len(frame) <= BUFFER_BYTES:
            self.buffer += frame
            self.position = number

    def close(self) -> None:
        if not self.closed:
            self.on_close()
        self.closed = True
        if self.timer:
            self.timer.cancel()
        self.changed.set()


class _Watched:
    """A table that has streams here, and its record as they last saw it."""

    def __init__(self) -> None:
        self.streams: list[Stream] = []
        self.record: TableRecord | None = None
        self.reading = self.outdated = False


class Streams:
    """Its methods run in the event loop."""

    def __init__(self, tables: Tables, gate: Gate) -> None:
        self._tables, self._gate, self._settings = tables, gate, tables.settings
        self._watched: dict[str, _Watched] = {}
        self._table_of: dict[str, str] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._screens = ScreenSender(tables, gate)
        self._closing = False
        self.count = 0

    async def open(
        self, caller: Caller, last_event: int | None, page_language: str | None = None
    ) -> tuple[Stream, bytes]:
        """A stream and its first bytes. The caller must `discard` it."""
        caller.bucket.take()
        if self._closing or self.count >= self._settings.max_streams:
            raise RateLimited("The server has too many open streams.", 5)
        stream, watched = Stream(caller, page_language), self._watched.setdefault(caller.table, _Watched())
        own = [it for it in watched.streams if it.caller.digest == caller.digest and not it.closed]
        for oldest in own[: max(len(own) + 1 - MAX_STREAMS_PER_SEAT, 0)]:
            oldest.close()  # A phone that has lost its connection cannot say so.
        watched.streams.append(stream)
        self.count += 1
        try:
            record, stream.position, first = await self._gate.in_thread(
                "streams", partial(self._start, caller, last_event)
            )
        except BaseException:
            self.discard(stream)
            raise
        self._table_of[record.session] = record.id
        stream.latest = max(stream.latest, record.seats[caller.seat].last_event)
        self.deliver(record, [])
        return stream, first

    async def frames(self, stream: Stream, first: bytes) -> AsyncGenerator[bytes, None]:
        """What a stream sends. Keep-alives follow the clock alone, so they tell nothing of the table."""
        loop, interval = asyncio.get_running_loop(), self._settings.keep_alive

        def beat(due: float) -> None:
            stream.timer, stream.keep_alive_due = loop.call_at(due + interval, beat, due + interval), True
            stream.changed.set()

        stream.timer = None if stream.closed else loop.call_later(interval, beat, loop.time() + interval)
        if stream.page_language and not stream.closed:
            self._screens.send(stream)
        yield first
        while not stream.closed:
            stream.changed.clear()
            if stream.buffer:
                ready, stream.buffer = bytes(stream.buffer), bytearray()
                yield self._sending(stream, ready)
            elif stream.keep_alive_due:
                stream.keep_alive_due = False
                yield KEEP_ALIVE
            elif stream.position < stream.latest:
                if missed := await self._catch_up(stream):
                    yield self._sending(stream, missed)
            elif stream.screen:
                ready, stream.screen = stream.screen, b""
                yield ready
            else:
                await stream.changed.wait()

    def discard(self, stream: Stream) -> None:
        stream.close()
        watched = self._watched[stream.caller.table]
        watched.streams.remove(stream)
        self.count -= 1
        if not watched.streams:
            del self._watched[stream.caller.table]
            self._table_of.pop(watched.record.session if watched.record else "", None)

    def close(self) -> None:
        """Ends every stream, and refuses new ones."""
        self._closing = True
        self._screens.close()
        for watched in self._watched.values():
            for stream in watched.streams:
                stream.close()

    def deliver(self, record: TableRecord, events: Sequence[Event]) -> None:
        """Passes on a stored change of a table. Only the streams that it concerns wake up."""
        if not (watched := self._watched.get(record.id)):
            return
        if watched.record is None or watched.record.version < record.version:
            watched.record = record
        for stream in watched.streams:
            seat = watched.record.seats.get(stream.caller.seat)
            if seat is None or stream.caller.digest not in seat.digests:
                if stream.position >= 0:  # One that is still opening may have a token newer than this record.
                    stream.close()
                continue
            for event in events:
                if event.seat == stream.caller.seat:
                    stream.offer(event.number, event.frame)
            if seat.last_event > stream.latest or stream.buffer:
                stream.latest = max(stream.latest, seat.last_event)
                stream.changed.set()

    def announced(self, topics: Sequence[str] | None) -> None:
        """Reads the tables that any process has changed."""
        if topics is None:
            for table in list(self._watched):
                self._refresh(table)
        for topic in topics or ():
            match topic.split(" "):
                case ["table", table, version, origin] if version.isdecimal():
                    # This process delivers its own changes itself, unless it lost the store as it committed.
                    wait = self._settings.recovery if origin == self._tables.origin else 0
                    self._refresh_if_behind(wait, table, version=int(version))
                case [session, revision] if session in self._table_of and revision.isdecimal():
                    # Whoever changed a session publishes it, unless that was the command line or a process that died.
                    self._refresh_if_behind(self._settings.recovery, self._table_of[session], revision=int(revision))
                case [session] if session in self._table_of:
                    self._refresh(self._table_of[session])
                case _:
                    pass

    def _sending(self, stream: Stream, events: bytes) -> bytes:
        """Only the seat's own events bring it a screen, so a screen's arrival tells it nothing more."""
        if stream.page_language and not self._closing and CHANGES_A_SCREEN.search(events):
            self._screens.send(stream)
        return events

    def _refresh_if_behind(self, wait: float, table: str, *, version: int = 0, revision: int = -1) -> None:
        def check() -> None:
            record = self._watched[table].record if table in self._watched else None
            if record is None or record.version < version or record.revision < revision:
                self._refresh(table)

        if table in self._watched:
            asyncio.get_running_loop().call_later(wait, check)

    def _refresh(self, table: str) -> None:
        if not (watched := self._watched.get(table)) or self._closing:
            return
        watched.outdated = True
        if not watched.reading:
            watched.reading = True
            task = asyncio.create_task(self._read_while_outdated(table, watched))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _read_while_outdated(self, table: str, watched: _Watched) -> None:
        try:
            while watched.outdated and not self._closing:
                watched.outdated = False
                positions = {it.caller.seat: it.position for it in watched.streams if it.position >= it.latest}
                self.deliver(*await self._gate.in_thread("streams", partial(self._read, table, positions)))
        except LorelawError:  # The table is gone, or the store is out of reach. Each client will connect again.
            for stream in watched.streams:
                stream.close()
        finally:
            watched.reading = False

    async def _catch_up(self, stream: Stream) -> bytes:
        caller, numbers = stream.caller, range(stream.position + 1, stream.latest + 1)[:_EVENTS_PER_READ]
        stream.position = numbers[-1]  # Whatever is offered meanwhile follows these.

        def read() -> bytes:
            with self._tables.sessions.database.read() as store:
                return b"".join(read_events(store, caller.table, caller.seat, numbers))

        with suppress(LorelawError):
            return await self._gate.in_thread("streams", read)
        stream.close()
        return b""

    def _start(self, caller: Caller, last_event: int | None) -> tuple[TableRecord, int, bytes]:
        def begin(update: Update) -> tuple[TableRecord, int, bytes]:
            if update.record.seat_of(caller.digest) != caller.seat:
                raise Unauthorized()
            latest = update.record.seats[caller.seat].last_event
            if last_event is not None and last_event <= latest:
                return update.record, last_event, KEEP_ALIVE
            return update.record, latest, encode_event(latest, "view", update.view(caller.seat))

        return self._tables.update(caller.table, begin)

    def _read(self, table: str, positions: dict[str, int]) -> tuple[TableRecord, list[Event]]:
        record, events = self._tables.current(table), list[Event]()
        wanted = {seat: range(at + 1, record.seats[seat].last_event + 1) for seat, at in positions.items()}
        if any(wanted.values()):
            with self._tables.sessions.database.read() as store:
                for seat, numbers in wanted.items():
                    frames = read_events(store, table, seat, numbers[:_EVENTS_PER_READ])
                    events += [Event(seat, number, frame) for number, frame in zip(numbers, frames, strict=False)]
        return record, events
