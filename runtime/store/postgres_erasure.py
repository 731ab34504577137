"""Erases deleted sessions from PostgreSQL, under one family's lock at a time and in short transactions."""

from typing import TYPE_CHECKING

from lorelaw.runtime.store.postgres_queries import BLOB_LOCK, PostgresWriter
from lorelaw.runtime.store.reachability import FAMILIES_WITHOUT_ROOTS, LEFTOVERS, Reachable

if TYPE_CHECKING:
    from lorelaw.runtime.store.postgres import PostgresStore

_ENTRIES_PER_TRANSACTION = 200
_LOCK = "erasure of leftovers"


def erase(store: "PostgresStore") -> None:
    with store.read() as reader:
        marks: dict[int, bytes] = dict(reader._rows("SELECT id, family FROM erasures"))
        if not marks:
            return
        families = {*marks.values(), *(family for (family,) in reader._rows(FAMILIES_WITHOUT_ROOTS))}
    for family in sorted(map(bytes.decode, families)):
        reachable, finished = Reachable(), False
        with store.read() as reader:
            reachable.mark(reader, family)  # Under the lock, only the turns since this are left to read.
        while not finished:
            with store.write([family], "bulk") as writer:
                finished = _sweep(writer, family, reachable)
    with store.write([_LOCK], "bulk") as writer:
        for statement in LEFTOVERS:
            writer._rows(statement)
        writer._rows("DELETE FROM leases WHERE expires < clock_timestamp() - interval '1 hour'")
    with store.write([_LOCK], "bulk") as writer:
        writer._rows(f"SELECT pg_advisory_xact_lock({BLOB_LOCK})")
        writer._rows("DELETE FROM blobs WHERE NOT EXISTS (SELECT 1 FROM blob_uses WHERE blob = blobs.id)")
        # Not by `<=`: a mark with a smaller id may have been committed after these were read.
        writer._rows("DELETE FROM erasures WHERE id = ANY (?)", list(marks))


def _sweep(writer: PostgresWriter, family: str, reachable: Reachable) -> bool:
    """Deletes some of what cannot be reached, and says whether that was the last of it.

    The latest entries go first, so whatever entry remains has all of its ancestors and blobs.
    """
    is_in_use = reachable.mark(writer, family)
    stored = writer._rows("SELECT id FROM entries WHERE family = ? ORDER BY id DESC", family)
    unreachable = [number for (number,) in stored if number not in reachable.entries]
    if batch := unreachable[:_ENTRIES_PER_TRANSACTION]:
        writer._rows("DELETE FROM projections WHERE family = ? AND entry = ANY (?)", family, batch)
        writer._rows("DELETE FROM exchanges WHERE entry = ANY (?)", batch)
        writer._rows("DELETE FROM entries WHERE id = ANY (?)", batch)
    if len(unreachable) > len(batch):
        return False
    writer._rows("DELETE FROM blob_uses WHERE family = ? AND blob != ALL (?)", family, [0, *reachable.blobs])
    for table in () if is_in_use else ("metas", "documents"):
        writer._rows(f"DELETE FROM {table} WHERE family = ?", family)
    return True
