"""Erases deleted sessions from the SQLite store: garbage collection, and then removal of every trace from the files.

Each step holds the write lock for a time that grows with the store. So an urgent writer interrupts the step, which
rolls back and starts again afterwards.
"""

import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.store.reachability import FAMILIES_WITHOUT_ROOTS, LEFTOVERS, Reachable
from lorelaw.runtime.store.sqlite import SqliteStore
from lorelaw.runtime.store.sqlite_errors import error_code
from lorelaw.runtime.store.sqlite_queries import ENTRY_BITS, ENTRY_MASK, SqliteReader, term_range

_INSTRUCTIONS_BETWEEN_CHECKS = 1000
_PAUSE_SECONDS = 0.05


def erase(store: SqliteStore, db: sqlite3.Connection) -> None:
    marks: dict[int, str] = dict(db.execute("SELECT id, family FROM erasures"))
    if not marks:
        return
    db.execute("PRAGMA busy_timeout = 0")
    db.execute("PRAGMA wal_autocheckpoint = 0")
    families = {*marks.values(), *(family for (family,) in db.execute(FAMILIES_WITHOUT_ROOTS) if family)}
    try:
        _remove_old_files(store, db)
        for family in sorted(families):
            _step(store, db, "BEGIN IMMEDIATE", partial(_Collector(db, store.path).collect, family))
        # The full-text index keeps deleted terms until its segments are merged.
        _step(store, db, "INSERT INTO search (search) VALUES ('optimize')")
        # `secure_delete` zeroes what is deleted, but not the copies that earlier moves of rows left within pages.
        _step(store, db, "VACUUM")
    except OSError as problem:
        message = f"Cannot change {problem.filename}: {problem.strerror}."
        raise LorelawError("STORAGE_FAILED", message, hint="Check its permissions and the free space.") from problem
    _empty_the_log(db, store.timeout)
    store.execute_when_free(db, f"DELETE FROM erasures WHERE id <= {max(marks)}", time.monotonic() + store.timeout)


def _step(store: SqliteStore, db: sqlite3.Connection, statement: str, rest: Callable[[], None] | None = None) -> None:
    """Runs a statement that takes the write lock, and the `rest` of its transaction, until nothing interrupts them."""
    flag = Path(store.erasing_file)
    while True:
        time.sleep(_PAUSE_SECONDS)  # Writers that waited for the last step go first.
        flag.touch()
        try:
            with store.writers.admitted("bulk", store.timeout), db:
                db.set_progress_handler(
                    lambda: store.writers.has_urgent or not flag.exists(), _INSTRUCTIONS_BETWEEN_CHECKS
                )
                try:
                    store.execute_when_free(db, statement, time.monotonic() + store.timeout)
                    if rest:
                        rest()
                finally:
                    db.set_progress_handler(None, 0)
            return
        except sqlite3.Error as problem:
            # The full-text index reports an interruption under other codes at times.
            if error_code(problem) != sqlite3.SQLITE_INTERRUPT and flag.exists():
                raise
        finally:
            flag.unlink(missing_ok=True)


def _empty_the_log(db: sqlite3.Connection, timeout: float) -> None:
    """The write-ahead log holds old pages until it is truncated, which no reader may be in the way of."""
    deadline = time.monotonic() + timeout
    while True:
        _, frames, copied = db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()  # This holds up no writer.
        if frames == copied and not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            return
        if time.monotonic() > deadline:
            raise LorelawError("STORAGE_BUSY", "Another process is still reading the store.")
        time.sleep(0.005)


def _remove_old_files(store: SqliteStore, db: sqlite3.Connection) -> None:
    """Removes what upgrades left beside the database: their backups, and the files that they copied into it."""
    database = Path(store.path)
    for backup in database.parent.glob(f"{database.name}.v*.backup*"):
        backup.unlink(missing_ok=True)
    for (name,) in db.execute("SELECT name FROM copied_folders").fetchall():
        folder = database.parent / name
        for file in folder.glob("*.json"):
            file.unlink(missing_ok=True)
        with suppress(OSError):
            folder.rmdir()


class _Collector(SqliteReader):
    """Deletes what a family's sessions and saves cannot reach."""

    def collect(self, family: str) -> None:
        for statement in LEFTOVERS:
            self._rows(statement)
        reachable = Reachable()
        roots, entries, blobs = reachable.mark(self, family), reachable.entries, reachable.blobs
        stored = self._rows("SELECT id FROM entries WHERE family = ?", family)
        unreachable = [(number,) for (number,) in stored if number not in entries]
        self._db.executemany("DELETE FROM entries WHERE id = ?", unreachable)
        self._db.executemany("DELETE FROM exchanges WHERE entry = ?", unreachable)
        for (feed,) in self._rows("SELECT id FROM feeds WHERE family = ?", family):
            self._delete_projections(feed, entries)
        used = self._rows("SELECT blob FROM blob_uses WHERE family = ?", family)
        unused = [(family, blob) for (blob,) in used if blob not in blobs]
        self._db.executemany("DELETE FROM blob_uses WHERE family = ? AND blob = ?", unused)
        self._rows("DELETE FROM blobs WHERE id NOT IN (SELECT blob FROM blob_uses)")
        for table in ("feeds", "metas", "documents") if not roots else ():
            self._rows(f"DELETE FROM {table} WHERE family = ?", family)

    def _delete_projections(self, feed: int, kept: set[int]) -> None:
        span = (feed << ENTRY_BITS, feed << ENTRY_BITS | ENTRY_MASK)
        stored = self._rows("SELECT id FROM projections WHERE id BETWEEN ? AND ?", *span)
        rows = [(row,) for (row,) in stored if row & ENTRY_MASK not in kept]
        self._db.executemany("DELETE FROM projections WHERE id = ?", rows)
        # The index keeps no copy of a row's text, so deleting a row takes the row's terms.
        terms, query = defaultdict(list), "SELECT term, doc FROM search_instances WHERE term >= ? AND term < ?"
        for term, row in self._db.execute(query, term_range(feed)) if rows else ():
            if row & ENTRY_MASK not in kept:
                terms[row].append(term)
        deleted = [(row, " ".join(terms[row])) for row in sorted(terms)]
        self._db.executemany("INSERT INTO search (search, rowid, terms) VALUES ('delete', ?, ?)", deleted)
