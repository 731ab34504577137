"""The database's tables, and the steps by which an older database becomes a current one."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from lorelaw.contracts.errors import LorelawError

APPLICATION_ID = int.from_bytes(b"LLAW")

STEPS: Sequence[Sequence[str]] = (
    (
        "CREATE TABLE blobs (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, data BLOB NOT NULL)",
        "CREATE TABLE entries (id INTEGER PRIMARY KEY, parent INTEGER, data BLOB NOT NULL)",
        "CREATE TABLE sessions (id TEXT PRIMARY KEY, data BLOB NOT NULL)",
        "CREATE TABLE snapshots (session TEXT PRIMARY KEY, entry INTEGER NOT NULL, data BLOB NOT NULL)",
        "CREATE TABLE metas (family TEXT, position INTEGER, data BLOB NOT NULL, PRIMARY KEY (family, position))",
        "CREATE TABLE replies (scope TEXT NOT NULL, role TEXT NOT NULL, request TEXT NOT NULL, data BLOB NOT NULL)",
        "CREATE INDEX replies_by_request ON replies (scope, role, request)",
        "CREATE TABLE saves (slot TEXT PRIMARY KEY, data BLOB NOT NULL)",
    ),
)
"""The statements of step N take version N to version N + 1. A released step is never edited."""


def upgrade(db: sqlite3.Connection, path: Path) -> None:
    """Brings the database to the current version, all at once or not at all, after backing it up."""
    if _version(db, path) == len(STEPS):
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        version = _version(db, path)  # another process may have held the lock for the same purpose
        if 0 < version < len(STEPS):
            _back_up(path, path.with_name(f"{path.name}.v{version}.backup"))
        for step in STEPS[version:]:
            for statement in step:
                db.execute(statement)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(STEPS)}")


def _version(db: sqlite3.Connection, path: Path) -> int:
    header: tuple[int, int, int] = db.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    owner, version, _ = header
    if header == (0, 0, 0):
        return 0
    if owner != APPLICATION_ID or version < 1:
        hint = "Move that file away, or set LORELAW_HOME to another folder."
        raise LorelawError("STORAGE_FAILED", f"{path} is not a database of lorelaw's.", hint=hint)
    if version > len(STEPS):
        message = f"{path} has format version {version}, and this lorelaw reads up to version {len(STEPS)}."
        raise LorelawError("UNSUPPORTED_VERSION", message, hint="Upgrade lorelaw. The file has not been changed.")
    return version


def _back_up(path: Path, copy: Path) -> None:
    # SQLite cannot back up through the connection that holds the write lock.
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
