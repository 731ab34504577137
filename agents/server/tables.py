"""Reads and changes tables. Every change first brings the streams up to date with the session."""

import copy
import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Self, TypeVar

import msgspec

from lorelaw.agents.prompts.assembly import Prompts
from lorelaw.agents.server.errors import Unauthorized
from lorelaw.agents.server.publishing import Event, Update, is_quick_to_publish, publish
from lorelaw.agents.server.records import FAMILY, TABLE_OF_TOKEN, TABLES, TableRecord, decode_table, event_name, role_of
from lorelaw.agents.server.settings import Settings
from lorelaw.agents.server.table_client import TableClient, settings_errors
from lorelaw.agents.service import Service
from lorelaw.agents.service.roles import Role
from lorelaw.agents.service.sessions.cache import LoadedBundle, OpenSession, RequestContext
from lorelaw.agents.service.sessions.lru import SizedCache
from lorelaw.agents.service.sessions.transactions import Transaction
from lorelaw.agents.service.sessions.writing import Appended
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.resources import deep_recursion
from lorelaw.runtime.store.interface import Writer
from lorelaw.runtime.values import PUBLIC

_T = TypeVar("_T")

_REMEMBERED_CLIENTS = 1000
_REMEMBERED_GAMES = 32

Observer = Callable[[TableRecord, list[Event]], None]


class ServerService(Service):
    """A service whose transactions the server can join."""

    @property
    def caller(self) -> RequestContext:
        return self._call

    def in_role(self, role: Role) -> Self:
        """Unlike `acting_as`, it takes the spectator's role."""
        narrower = copy.copy(self)
        narrower._call = self._call._replace(role=role)
        return narrower


class Tables:
    """Its methods block, and may be called from any thread."""

    def __init__(self, service: ServerService, settings: Settings) -> None:
        self.service = service
        self.settings = settings
        self.sessions = service.caller.session_cache
        self.origin = secrets.token_hex(8)
        """Tells this process's announcements from those of others."""
        self.observers: list[Observer] = []
        """Told of each change that this process has stored, in the thread that stored it."""
        self._clients = SizedCache[tuple[str, LoadedBundle], TableClient](_REMEMBERED_CLIENTS)
        self._prompts = SizedCache[tuple[LoadedBundle, str], Prompts](_REMEMBERED_GAMES)

    @deep_recursion()
    def open(self, table: str, digest: str) -> tuple[TableRecord, str, OpenSession]:
        """A table, the seat that a token opens there, and the session."""
        found = self.sessions.database.document_with_session(FAMILY, TABLES + table) if is_table_id(table) else None
        record, seat = _seated(found and found[0], digest)
        if not (opened := found and self.sessions.kept(found[1])):
            with self.sessions.transaction(write=False) as store:
                record, seat = _seated(store.document(FAMILY, TABLES + table), digest)
                opened = self._session_of(record)
        return record if opened.session.revision == record.revision else self.current(table), seat, opened

    def _session_of(self, record: TableRecord) -> OpenSession:
        try:
            return self.sessions.open(record.session, role_of(PUBLIC))
        except LorelawError as error:  # A deleted session's table remains until the erasure has run.
            raise Unauthorized() if error.code == "NOT_FOUND" else error from None

    def table_for(self, digest: str) -> str:
        with self.sessions.database.read() as store:
            return (store.document(FAMILY, TABLE_OF_TOKEN + digest) or b"").decode()

    def all(self) -> list[TableRecord]:
        with self.sessions.database.read() as store:
            return [decode_table(data) for data in store.documents(FAMILY, TABLES).values()]

    def current(self, table: str, *, urgent: bool = False) -> TableRecord:
        return self.update(table, lambda update: update.record, urgent=urgent)

    @deep_recursion()
    def update(self, table: str, change: Callable[[Update], _T], *, urgent: bool = False) -> _T:
        """Applies `change` atomically. It is called again if another writer came first."""

        def attempt() -> _T:
            with self.sessions.transactions.open(write=True) as transaction:
                transaction.priority = "urgent" if urgent else "normal"
                data = transaction.watch(lock_of(table), lambda store: store.document(FAMILY, TABLES + table))
                record = decode_table(data) if data else None
                if record is None:
                    raise Unauthorized()
                update = Update(self.service.caller, record, self._session_of(record))
                publish(update)
                result = change(update)
                update.tell_of_table()
                if msgspec.json.encode(record) != data:
                    self.keep(update)
                return result

        return self.sessions.transactions.run(attempt)

    def publishing_with_turns(
        self, table: str, published: Callable[[TableRecord], None]
    ) -> AbstractContextManager[None]:
        """Within the context, this thread's ordinary turns store the table's events in their own transaction.

        `published` gets the new record if that has happened. If not, the next `update` stores the events.
        """

        def follow(transaction: Transaction) -> None:
            if transaction.priority == "normal":  # Nothing that can fail or wait is added to a safe word.
                transaction.defer(lock_of(table), partial(write, transaction))

        def write(transaction: Transaction, store: Writer) -> None:
            data = store.document(FAMILY, TABLES + table) if len(transaction.appended) == 1 else None
            if data and (update := self._published(decode_table(data), transaction.appended[0])):
                self._writer(update)(store)
                transaction.after_commit.append(partial(published, update.record))

        return self.sessions.transactions.followed_by(follow)

    def _published(self, record: TableRecord, appended: Appended) -> Update | None:
        before = appended.previous
        if before is None or (before.id, before.head, before.revision) != (
            record.session,
            record.head,
            record.revision,
        ):
            return None
        update = Update(self.service.caller, record, appended.opened, appended)
        try:
            if not is_quick_to_publish(update):
                return None
            publish(update)
        except LorelawError as error:  # A view that exceeds a limit must not cost the turn.
            if error.exit_status == 3:
                raise
            return None
        update.tell_of_table()
        return update

    def keep(self, update: Update) -> None:
        """Adds a table's record and its new events to the current transaction."""
        self.sessions.current.defer(lock_of(update.record.id), self._writer(update))

    def _writer(self, update: Update) -> Callable[[Writer], None]:
        record, transaction = update.record, self.sessions.current
        record.version += 1
        data, before, after = msgspec.json.encode(record), update.first_digests, record.digests

        def write(store: Writer) -> None:
            store.put_document(FAMILY, TABLES + record.id, data, record.session)
            for seat, number, frame in update.events:
                store.put_document(FAMILY, event_name(record.id, seat, number), frame, record.session)
            for digest in before ^ after:
                table = record.id.encode() if digest in after else None
                store.put_document(FAMILY, TABLE_OF_TOKEN + digest, table, record.session)
            store.announce(f"table {record.id} {record.version} {self.origin}")
            if record.has_work:
                store.announce(f"work {record.id}")

        transaction.after_commit += [partial(observer, record, update.events) for observer in self.observers]
        return write

    @deep_recursion()
    def client(self, record: TableRecord, game: LoadedBundle | None = None) -> TableClient:
        """A client that sees everything. Tables of one game share its prompts and compiled rules.

        Giving the session's `game` saves reading it.
        """
        if game is None:
            with self.service.caller.session(record.session) as opened:
                game = opened.game
        if (client := self._clients.get((record.session, game))) is None:
            prompts = self._prompts.get((game, record.language))
            with settings_errors():
                client = TableClient(self.service, self.sessions.home, record.session, prompts)
            client.table_is_paused = partial(self._is_paused, record.id)
            self._prompts.put((game, record.language), client.prompts, 1)
            self._clients.put((record.session, game), client, 1)
        return client

    def _is_paused(self, table: str) -> bool:
        found = self.sessions.database.document_with_session(FAMILY, TABLES + table)
        return bool(found and decode_table(found[0]).paused_at_table)


def _seated(data: bytes | None, digest: str) -> tuple[TableRecord, str]:
    record = decode_table(data) if data else None
    if not (record and (seat := record.seat_of(digest))):
        raise Unauthorized()
    return record, seat


def is_table_id(text: str) -> bool:
    return len(text) == 32 and text.isascii() and text.isalnum()


def lock_of(table: str) -> str:
    return f"table {table}"
