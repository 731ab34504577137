"""The interface that the service needs of a store."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Protocol

from lorelaw.runtime.store.records import Entry, Meta, Reply, Save, Session, Snapshot


class Store(Protocol):
    """Every method but `close` is called within `transaction`. Failures are STORAGE_BUSY or STORAGE_FAILED."""

    def transaction(self, *, write: bool) -> AbstractContextManager[None]:
        """A transaction with a consistent view.

        With `write` it excludes other writers, and commits durably or rolls back.
        """

    def savepoint(self) -> AbstractContextManager[None]:
        """A nested transaction that rolls back on any failure, a damaged record included.

        The outer one can continue.
        """

    def close(self) -> None: ...

    def problems(self) -> list[str]:
        """What a full check of the store finds wrong."""

    def put_blob(self, data: bytes) -> int:
        """Stores `data` and returns its id. Equal data is stored once."""

    def blob(self, blob: int) -> bytes: ...

    def append(self, parent: int | None, entry: Entry) -> int:
        """Stores an entry and returns its id, which is greater than every earlier id."""

    def history(self, head: int) -> Iterator[tuple[int, Entry]]:
        """`head` and its ancestors with their ids, newest first, read as they are needed."""

    def next_session_id(self) -> str: ...

    def put_session(self, session: Session) -> None: ...

    def session(self, session: str) -> Session | None: ...

    def sessions(self) -> list[Session]:
        """Every session, oldest first."""

    def family(self, family: str) -> list[Session]:
        """The sessions of one family, oldest first, leaving out any whose record is damaged."""

    def put_snapshot(self, session: str, snapshot: Snapshot) -> None: ...

    def snapshot(self, session: str) -> Snapshot | None: ...

    def add_meta(self, family: str, meta: Meta) -> None:
        """Appends a meta event to its family's list."""

    def next_meta(self, family: str) -> int:
        """One more than the greatest position in the family, or 0."""

    def metas(self, family: str, since: int) -> list[Meta]:
        """The family's meta events from the given position on, in order."""

    def add_reply(self, scope: str, role: str, request_id: str, reply: Reply) -> None: ...

    def replies(self, scope: str, role: str, request_id: str) -> list[Reply]:
        """The replies stored under a request id, oldest first. Only a safe word can add a second."""

    def put_save(self, key: str, save: Save) -> None: ...

    def save(self, key: str) -> Save | None: ...

    def saves(self) -> list[Save]:
        """Every save, oldest first."""

    def delete_save(self, key: str) -> None: ...
