"""All that the service asks of storage."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Protocol

from lorelaw.runtime.store.records import Entry, Meta, Reply, Save, Session, Snapshot


class Store(Protocol):
    """Every method but `close` is called within `transaction`. Failures are STORAGE_BUSY or STORAGE_FAILED."""

    def transaction(self, *, write: bool) -> AbstractContextManager[None]:
        """A consistent view. With `write` it excludes other writers, and is durable on exit or else leaves no trace."""

    def savepoint(self) -> AbstractContextManager[None]:
        """A part of a transaction that leaves no trace if it fails, also at a damaged record. The rest can go on."""

    def close(self) -> None: ...

    def problems(self) -> list[str]:
        """What a full check of the store finds wrong."""

    def put_blob(self, data: bytes) -> int:
        """The id of `data`, which is stored once however often it is put."""

    def blob(self, blob: int) -> bytes: ...

    def append(self, parent: int | None, entry: Entry) -> int:
        """The id of a new entry, which is greater than that of any other."""

    def history(self, head: int) -> Iterator[tuple[int, Entry]]:
        """`head` and its ancestors with their ids, newest first, read as they are needed."""

    def next_session_id(self) -> str: ...

    def put_session(self, session: Session) -> None: ...

    def session(self, session: str) -> Session | None: ...

    def sessions(self) -> list[Session]:
        """All of them, oldest first."""

    def family(self, family: str) -> list[Session]:
        """The sessions of one family, oldest first, leaving out any whose record is damaged."""

    def put_snapshot(self, session: str, snapshot: Snapshot) -> None: ...

    def snapshot(self, session: str) -> Snapshot | None: ...

    def add_meta(self, family: str, meta: Meta) -> None:
        """Puts it in the family's next position."""

    def next_meta(self, family: str) -> int:
        """One more than the greatest position in the family, or 0."""

    def metas(self, family: str, since: int) -> list[Meta]:
        """Those from that position on, in order."""

    def add_reply(self, scope: str, role: str, request_id: str, reply: Reply) -> None: ...

    def replies(self, scope: str, role: str, request_id: str) -> list[Reply]:
        """The answers under that id, oldest first. Only the safe word can add a second."""

    def put_save(self, key: str, save: Save) -> None: ...

    def save(self, key: str) -> Save | None: ...

    def saves(self) -> list[Save]:
        """All of them, oldest first."""

    def delete_save(self, key: str) -> None: ...
