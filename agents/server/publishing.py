"""Turns what a session has logged into each seat's stream events, from the projections that the turns stored.

The table's record says how far it has come, so any process can run it at any time, and each event is stored once.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice, takewhile
from typing import NamedTuple

import msgspec

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.server.numbering import Numbering
from lorelaw.agents.server.records import Job, TableRecord, encode_event, role_of
from lorelaw.agents.server.renumber import Renumbering
from lorelaw.agents.service.service import Reply
from lorelaw.agents.service.sessions.cache import OpenSession, RequestContext
from lorelaw.agents.service.sessions.feeds import Feed
from lorelaw.agents.service.sessions.projections import feed_name
from lorelaw.agents.service.sessions.writing import Appended
from lorelaw.agents.service.story.reading import story_for
from lorelaw.contracts import http
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.store.records import Entry, Exchange, Projection
from lorelaw.runtime.visibility.views import GM, PUBLIC, has_view

PAUSED_BY = "paused_by"
"""The table in which the standard packs keep who has paused."""
_MOST_CHANGES = 200
"""After more entries than this at once, a stream gets only the latest, and then a whole view."""
_MOST_JOBS = 50
"""Beyond this many waiting for the model, a turn goes without narration."""
_MOST_NARRATED = 4
"""Narration is looked for at the last turn, and at this many of the latest entries after it."""


class Event(NamedTuple):
    """One event of one seat's stream."""

    seat: str
    number: int
    frame: bytes


class Update:
    """A table's record while one transaction changes it, and the events that the change sends.

    `appended` is what the same transaction has added to the session.
    """

    def __init__(
        self, caller: RequestContext, record: TableRecord, opened: OpenSession, appended: Appended | None = None
    ) -> None:
        self.caller = caller
        self.opened = opened
        self.record = record
        self.events: list[Event] = []
        self.first_digests = record.digests
        self._appended, self._stored_exchanges = appended, cache(caller.session_cache.store.exchanges)
        self._known = {seat: record.info(seat) for seat in record.seats}

    @property
    def words(self) -> Translator:
        return self.opened.words()

    def exchanges(self, entry: int) -> list[Exchange]:
        own = self._appended
        return own.exchanges(entry) if own and entry in own.ids else self._stored_exchanges(entry)

    def projections(self, entry: int) -> dict[str, Projection]:
        """By feed, those that this process has in memory."""
        if self._appended and entry in self._appended.ids:
            return self._appended.projections(entry)
        return self.caller.session_cache.projected.get((self.opened.session.family, entry)) or {}

    def emit(self, seat: str, kind: http.EventKind, data: object) -> None:
        held = self.record.seats[seat]
        held.last_event += 1
        self.events.append(Event(seat, held.last_event, encode_event(held.last_event, kind, data)))

    def turn(self, seat: str) -> int:
        return self.record.seats[seat].turns.own(self.record.turn)

    def view(self, seat: str) -> Reply:
        """The data of a `view` event. A player whom the story has removed sees nothing."""
        opened, empty = self.opened, {"entities": dict[str, object](), "state": dict[str, object]()}
        seen = opened.sight(seat).view() if has_view(opened.program, opened.state, seat) else empty
        return Renumbering(self.record.seats[seat], self.words).reply({**opened.heading(), "as": seat, "view": seen})

    def tell_of_table(self) -> None:
        """Sends a `table` event to each seat for which the table has changed."""
        for seat, known in self._known.items():
            if (info := self.record.info(seat)) != known:
                self.emit(seat, "table", info)


def publish(update: Update) -> None:
    record, session = update.record, update.opened.session
    _send_late_narration(update)
    if session.revision == record.revision:
        return
    (added, rewound), is_first = _added_entries(update), record.revision < 0
    watchers = {
        seat: _publish_to(update, seat, added, max(record.revision, 0), rewound=rewound) for seat in record.seats
    }
    record.head, record.revision, record.turn = session.head, session.revision, session.turn
    record.paused_in_game = _paused_in_game(update.opened)
    if not is_first:
        _note_moves(record, added, watchers)
        record.safe_words += sum(_is_safe_word(update.opened, entry) for entry in added.values())
    _note_narration(update, added, rewound=rewound)


def is_quick_to_publish(update: Update) -> bool:
    """Whether `publish` would need no feed and no whole view, so that it may run under the store's lock."""
    added, rewound = _added_entries(update)
    shares = (_remembered(update, seat, added) for seat in update.record.seats)
    return not rewound and all(it is not None and not any("more_changes" in e for e in it.values()) for it in shares)


def number_history(update: Update, seat: str) -> None:
    """Numbers the whole log for a seat that joins a table late."""
    log = update.caller.session_cache.store.history(update.opened.session.head)
    _publish_to(update, seat, dict(reversed(list(log))), 0, rewound=True)


def keeps_pauses(opened: OpenSession) -> bool:
    slot = opened.program.slots.get(PAUSED_BY)
    return slot is not None and len(slot.keys) == 1 and {"pause", "resume"} <= opened.program.events.keys()


def _added_entries(update: Update) -> tuple[dict[int, Entry], bool]:
    """The entries since the last publication, oldest first, and whether they follow anything but its last entry."""
    record, added, parent = update.record, list[tuple[int, Entry]](), update.record.head
    for number, entry in _log_until_published(update):
        if entry.revision <= record.revision:
            parent = number
            break
        added.append((number, entry))
    migrated = any(entry.kind == "migration" for _, entry in added)
    return dict(reversed(added)), parent != record.head or migrated or len(added) > _MOST_CHANGES


def _log_until_published(update: Update) -> Iterator[tuple[int, Entry]]:
    """The log, latest first. It may end before the last published entry, if this process has the others in memory."""
    number = update.opened.session.head
    for parent, entry in update.opened.latest:
        yield number, entry
        if (number := parent) in (update.record.head, 0):
            return
    yield from update.caller.session_cache.store.history(number)


def _remembered(update: Update, seat: str, added: dict[int, Entry]) -> dict[int, Reply] | None:
    """What a seat's feed has for the entries that this process has just stored. `None` means to read the feed."""
    session, shown = update.opened.session, dict[int, Reply]()
    for number in added:
        found = update.projections(number).get(feed_name(seat, session.language))
        story = story_for(seat, update.exchanges(number))
        if found is None or found.ends or (story and not found.data):
            return None
        if found.data:
            shown[number] = {**msgspec.json.decode(found.data), **story}
    return shown


def _read_feed(update: Update, seat: str, added: dict[int, Entry], *, whole: bool) -> tuple[dict[int, Reply], set[int]]:
    """What a seat saw of the latest of `added`, and which entries it saw, of those or of the `whole` log."""
    with suppress(LorelawError):  # The player has left the story, or their view exceeds a limit.
        feed = Feed(update.caller.session_cache, update.opened, seat, None)
        seen = set(feed.entries() if whole else takewhile(added.__contains__, feed.entries()))
        latest = islice((number for number in reversed(added) if number in seen), _MOST_CHANGES)
        return {number: dict(feed.read(number)) for number in sorted(latest)}, seen
    return {}, set()


def _publish_to(update: Update, seat: str, added: dict[int, Entry], since: int, *, rewound: bool) -> set[int]:
    """Sends one seat its share of the entries `added` after the revision `since`, and returns those that it saw."""
    opened, held = update.opened, update.record.seats[seat]
    known, whole = None if rewound else _remembered(update, seat, added), rewound
    shown, seen = _read_feed(update, seat, added, whole=rewound) if known is None else (known, set(known))
    if seat != GM:
        counted = {added[number].revision for number in seen.intersection(added)}
        revisions = range(since + 1, opened.session.revision + (not rewound))
        held.revisions = held.revisions.hiding(it for it in revisions if it not in counted)
        log = update.caller.session_cache.store.history(opened.session.head) if rewound else added.items()
        hidden = (entry.turn for number, entry in log if entry.kind == "story" and number not in seen)
        held.turns = (Numbering() if rewound else held.turns).hiding(hidden)
    renumbering = Renumbering(held, update.words)
    for number, data in shown.items():
        update.emit(seat, "change", {**renumbering.entry(data), "revision": held.revisions.own(added[number].revision)})
        whole = whole or "more_changes" in data
    if whole:
        with suppress(LorelawError):
            update.emit(seat, "view", update.view(seat))
    return seen


def _is_safe_word(opened: OpenSession, entry: Entry) -> bool:
    events = (opened.program.events.get(it["event"]) for it in entry.proposal.get("events", ()))
    return any(event and event.unblockable for event in events)


def _paused_in_game(opened: OpenSession) -> dict[str, bool]:
    if not keeps_pauses(opened):
        return {}
    rows = (keys for keys in opened.state.rows(PAUSED_BY) if opened.state.get(PAUSED_BY, keys))
    return {str(keys[0]): opened.sight(PUBLIC).sees(PAUSED_BY, keys) for keys in sorted(rows)}


def _send_late_narration(update: Update) -> None:
    """Narration may be stored after its turn, and then changes no revision."""
    record = update.record
    for entry, sent in record.narrated.items():
        for exchange in update.exchanges(entry):
            if exchange.narration and exchange.seat not in sent and exchange.seat in record.seats:
                sent.append(exchange.seat)
                for reader in dict.fromkeys([exchange.seat, GM]):
                    told = {"to": exchange.seat, "text": exchange.narration, "turn": update.turn(reader)}
                    update.emit(reader, "narration", told)


def _note_narration(update: Update, added: dict[int, Entry], *, rewound: bool) -> None:
    """Whatever narration an entry had when it was published went out with it. The start is no entry of a feed."""
    store, earlier = update.caller.session_cache.store, {} if rewound else update.record.narrated
    latest = dict[int, list[str]]()
    for number, entry in store.history(update.record.head) if rewound else reversed(added.items()):
        is_opening = entry.kind == "start" and number in added
        latest[number] = [] if is_opening else [it.seat for it in update.exchanges(number) if it.narration]
        if entry.kind in ("start", "story"):
            earlier = {}
            break
    first, *rest = sorted({**earlier, **latest}.items()) or [(0, [])]
    update.record.narrated = dict([first, *rest[-_MOST_NARRATED:]])
    if any(entry.kind == "start" for entry in added.values()):
        _send_late_narration(update)


def _note_moves(record: TableRecord, added: dict[int, Entry], watchers: dict[str, set[int]]) -> None:
    """A bot answers only a turn that it saw, and a proposal lapses only at a turn that all the people saw."""
    bots = {str(role_of(seat)): seat for seat in record.bots}
    for number, entry in added.items():
        if entry.kind != "story":
            continue
        player = entry.role.partition("player:")[2]
        if record.game_master == "model" and player in record.people:
            record.jobs = [*record.jobs, Job(f"turn {number}", player, revision=entry.revision)][:_MOST_JOBS]
        if entry.role in bots:
            record.seats[bots[entry.role]].owed = False
            record.bot_moves += 1
        elif bots:
            record.bots_due = True
            for seat in (it for it in record.bots if number in watchers[it]):
                record.seats[seat].owed, record.bot_moves = True, 0
        if record.proposal and record.proposal.waiting and all(number in watchers[it] for it in record.people):
            record.proposal = None
