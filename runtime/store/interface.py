"""The interface that a database implements to hold sessions. tests/runtime/store/contract.py specifies it.

Concurrency is optimistic. A command computes in a read transaction, and then applies its result in a short write
transaction, which raises `Conflict` if the session has changed meanwhile. Ids of entries and blobs are opaque positive
integers. An entry's id is never reused, and is greater than those of its family's earlier entries.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Literal, Protocol

from lorelaw.contracts.errors import Document, LorelawError
from lorelaw.runtime.store.records import Entry, Exchange, Meta, Projection, Reply, Save, Session, Snapshot

Priority = Literal["urgent", "normal", "bulk", "optional"]
"""An `urgent` writer goes before all that are waiting, and a `bulk` writer, which is one of a long series, after them.

An `optional` writer only fills a cache. It is a `bulk` writer that soon gives up, with STORAGE_BUSY.
"""

OPTIONAL_SECONDS = 0.2

DATABASE_VARIABLE = "LORELAW_DATABASE"

FeedStatus = Literal["shown", "empty", "ends", "missing"]
"""Whether a projection has data, has none, ends its feed, or has not been stored."""

Listener = Callable[[Sequence[str] | None], None]
"""Takes the topics that committed transactions announced, or `None` if some may have been missed."""

UNINDEXED = ("", "unindexed")
"""The family and the name of a document that an upgrade leaves, to ask the service to build the projections."""


class Conflict(Exception):
    """Another writer changed what this transaction was computed from. The command can be run again."""


SEND_AGAIN = "then send the same request again with the same request_id."


def busy() -> LorelawError:
    message = "Another process is holding the store. Nothing was changed."
    return LorelawError("STORAGE_BUSY", message, hint=f"Wait a moment, {SEND_AGAIN}")


class Reader(Protocol):
    """One consistent view of the store. Its iterators are valid only within the transaction."""

    def blob(self, blob: int) -> bytes: ...

    def blob_digest(self, blob: int) -> bytes:
        """The SHA-256 of a blob."""

    def history(self, head: int, after: int = 0) -> Iterator[tuple[int, Entry]]:
        """`head` and its ancestors with their ids, newest first, while the ids are greater than `after`.

        They are read in batches as they are needed.
        """

    def session(self, session: str) -> Session | None: ...

    def sessions(self, offset: int, limit: int, game: str | None = None) -> list[Session]:
        """One page of the sessions, most recently updated first."""

    def family(self, family: str) -> list[Session]:
        """The sessions of one family, oldest first, without any whose record is damaged."""

    def snapshot_entries(self, session: str) -> list[int]:
        """The entries at which a session has a snapshot, oldest first."""

    def snapshots(self, session: str, last: int) -> list[Snapshot]:
        """The whole snapshot, followed by the differences up to the entry `last`."""

    def next_meta(self, family: str) -> int:
        """The position that the family's next meta event will have, counting from 0."""

    def metas(self, family: str, since: int) -> list[Meta]:
        """The family's meta events from that position on, in order."""

    def replies(self, scope: str, role: str, request_id: str) -> list[Reply]:
        """The replies stored under a request id, oldest first. Only a safe word can add a second."""

    def save(self, key: str) -> Save | None: ...

    def saves(self, offset: int, limit: int, game: str | None = None) -> list[Save]:
        """One page of the saves, newest first."""

    def family_saves(self, family: str) -> dict[str, Save]:
        """The saves of one family by their keys, oldest first."""

    def feed(self, family: str, feed: str, head: int) -> Iterator[tuple[int, FeedStatus]]:
        """The ids of `head` and its ancestors, newest first, each with the status of its projection in a feed."""

    def projection(self, family: str, feed: str, entry: int) -> Document:
        """The data of a projection whose status is `shown`."""

    def feed_terms(self, family: str, feed: str) -> list[str]:
        """Every search term in a feed, on any branch of the log."""

    def feed_matches(self, family: str, feed: str, terms: Iterable[str]) -> dict[str, list[int]]:
        """For each search term, the entries whose projection in a feed has it, on any branch of the log."""

    def exchanges(self, entry: int) -> list[Exchange]:
        """What was said around an entry, in order of seats."""

    def document(self, family: str, name: str) -> bytes | None: ...

    def documents(self, family: str, prefix: str) -> dict[str, bytes]:
        """The family's documents whose names start with `prefix`, in order of names."""

    def leases(self, prefix: str) -> dict[str, str]:
        """The holder of each lease that has not expired and whose name starts with `prefix`, in order of names."""

    def problems(self) -> list[str]:
        """What a full integrity check finds wrong."""


class Writer(Reader, Protocol):
    """A write transaction, which also reads its own writes."""

    def new_session_id(self) -> str:
        """`s` followed by digits. No two calls whose transactions commit give the same id, even after a deletion."""

    def put_blob(self, family: str, data: bytes) -> int:
        """The id of `data`, which is stored once however many families use it."""

    def append(self, family: str, parent: int | None, entry: Entry) -> int:
        """The id of a new entry. Raises `Conflict` if `parent` has been erased."""

    def put_session(self, session: Session, previous: Session | None) -> None:
        """Compare and swap: raises `Conflict` unless the stored record is still `previous`, and the head exists."""

    def put_snapshot(self, session: str, snapshot: Snapshot) -> None:
        """Adds a difference, or replaces all of the session's snapshots with a whole one."""

    def add_meta(self, family: str, meta: Meta) -> None: ...

    def add_reply(self, scope: str, role: str, request_id: str, reply: Reply, session: str) -> None:
        """Stores a reply until the `session` that it describes is erased, or for good if `session` is empty."""

    def put_save(self, key: str, save: Save) -> None: ...

    def delete_save(self, key: str) -> None: ...

    def put_projections(self, family: str, feed: str, projections: Mapping[int, Projection]) -> None:
        """Stores and indexes projections by entry. It skips an entry that has one already, or has been erased."""

    def put_exchange(self, entry: int, exchange: Exchange) -> None:
        """Replaces the entry's exchange of the same seat. It does nothing if the entry has been erased."""

    def put_document(self, family: str, name: str, data: bytes | None, session: str | None = None) -> None:
        """Stores a host program's working data until `session`, or else the family, is erased. `None` removes it."""

    def lease(self, name: str, holder: str, seconds: float) -> bool:
        """Takes or renews a lease, unless another holder has it. 0 seconds release it. The clock is the database's."""

    def announce(self, topic: str) -> None:
        """Tells every listener once this transaction has committed. A topic has at most 1,000 characters.

        `put_session` announces `ID REVISION`, and `delete_session` the id alone. Erasure ignores topics, so keep the
        players' words out of them.
        """

    def delete_session(self, session: str) -> None:
        """Deletes a session's record. What it alone used remains until its family is erased."""

    def schedule_erasure(self, family: str) -> None:
        """Marks a family for the next call of `Store.erase`."""


class Store(Protocol):
    """A database that threads and processes share. Its failures are STORAGE_BUSY and STORAGE_FAILED.

    Its `str` names it in messages, and holds no password.
    """

    def environment(self) -> dict[str, str]:
        """The environment variables that make a child process open this store. They may hold a password."""

    def read(self) -> AbstractContextManager[Reader]:
        """A read transaction. It neither waits for a writer nor delays one, even a writer in the same thread."""

    def document_with_session(self, family: str, name: str) -> tuple[bytes, Session] | None:
        """A document and the session that it was stored with, if both exist. It is a transaction of one round trip."""

    def write(
        self, locks: Collection[str], priority: Priority = "normal", payloads: Iterable[Entry | bytes] = ()
    ) -> AbstractContextManager[Writer]:
        """A write transaction, which is durable on exit or else leaves no trace.

        It excludes at least the writers that name one of the same `locks`. A session is locked by its family's id,
        because a safe word changes every session of the family. `payloads` are entries and snapshots' states that it
        will store. They can be large, so a store should encode them before it takes the lock.
        """

    def listen(self, listener: Listener) -> AbstractContextManager[None]:
        """Within the context, calls `listener` on a background thread with what any process announces.

        A read that starts in the call sees those transactions. Repeats of a topic may be merged. After a lost
        connection it connects again, and then passes `None`.
        """

    def erase(self) -> None:
        """Deletes for good whatever the marked families hold that none of their sessions and saves can reach.

        If it fails, the marks remain for the next call.
        """

    def backup(self, file: str) -> None:
        """Writes a consistent copy to an empty file, while others go on writing."""

    def close(self) -> None:
        """Releases the connections. A later transaction connects again."""
