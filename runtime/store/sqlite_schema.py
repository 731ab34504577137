"""The database's tables, and the steps by which an older database becomes a current one."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing

from lorelaw.contracts.errors import LorelawError

APPLICATION_ID = int.from_bytes(b"LLAW")

_REBUILT = ("entries", "sessions", "snapshots", "replies", "saves")


def _copy_version_1(db: sqlite3.Connection, path: str) -> None:
    if db.execute("SELECT 1 FROM old_sessions").fetchall():
        from lorelaw.runtime.store.sqlite_upgrade import copy_version_1  # A new store has nothing to copy.

        copy_version_1(db, path)


STEPS: Sequence[Sequence[str | Callable[[sqlite3.Connection, str], None]]] = (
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
    (
        "DROP INDEX replies_by_request",
        *(f"ALTER TABLE {table} RENAME TO old_{table}" for table in _REBUILT),
        """CREATE TABLE entries (
            id INTEGER PRIMARY KEY AUTOINCREMENT, parent INTEGER, family TEXT NOT NULL, data BLOB NOT NULL)""",
        """CREATE TABLE sessions (
            id TEXT PRIMARY KEY, family TEXT NOT NULL, game TEXT NOT NULL, updated TEXT NOT NULL,
            head INTEGER NOT NULL, data BLOB NOT NULL)""",
        "CREATE INDEX sessions_by_family ON sessions (family)",
        "CREATE TABLE session_numbers AS SELECT coalesce(max(rowid), 0) AS last FROM old_sessions",
        """CREATE TABLE snapshots (
            session TEXT, entry INTEGER, whole INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (session, entry))""",
        """CREATE TABLE replies (
            id INTEGER PRIMARY KEY, scope TEXT NOT NULL, role TEXT NOT NULL, request TEXT NOT NULL,
            session TEXT NOT NULL, base INTEGER, data BLOB NOT NULL)""",
        "CREATE INDEX replies_by_request ON replies (scope, role, request)",
        "CREATE INDEX base_replies ON replies (session, role) WHERE base IS NULL",
        "CREATE TABLE saves (slot TEXT PRIMARY KEY, family TEXT NOT NULL, game TEXT NOT NULL, data BLOB NOT NULL)",
        "CREATE TABLE blob_uses (family TEXT, blob INTEGER, PRIMARY KEY (family, blob)) WITHOUT ROWID",
        "CREATE TABLE feeds (id INTEGER PRIMARY KEY, family TEXT NOT NULL, name TEXT NOT NULL, UNIQUE (family, name))",
        "CREATE TABLE projections (id INTEGER PRIMARY KEY, data BLOB)",
        "CREATE VIRTUAL TABLE search USING fts5 (terms, content='', columnsize=0, detail=none, tokenize=ascii)",
        "CREATE VIRTUAL TABLE search_terms USING fts5vocab (search, row)",
        "CREATE VIRTUAL TABLE search_instances USING fts5vocab (search, instance)",
        "CREATE TABLE exchanges (entry INTEGER, seat TEXT, data BLOB NOT NULL, PRIMARY KEY (entry, seat))",
        "CREATE TABLE erasures (id INTEGER PRIMARY KEY AUTOINCREMENT, family TEXT NOT NULL)",
        "CREATE TABLE copied_folders (name TEXT NOT NULL)",
        """CREATE TABLE documents (
            family TEXT, name TEXT, session TEXT, data BLOB NOT NULL, PRIMARY KEY (family, name))""",
        "CREATE TABLE leases (name TEXT PRIMARY KEY, holder TEXT NOT NULL, expires REAL NOT NULL) WITHOUT ROWID",
        "CREATE INDEX leases_by_expiry ON leases (expires)",
        "CREATE TABLE announcements (id INTEGER PRIMARY KEY, topic TEXT NOT NULL)",
        _copy_version_1,
        *(f"DROP TABLE old_{table}" for table in _REBUILT),
    ),
)
"""The statements of step N take version N to version N + 1. A released step is never edited."""


def upgrade(db: sqlite3.Connection, path: str) -> None:
    """Brings the database to the current version, all at once or not at all, after backing it up."""
    if _version(db, path) == len(STEPS):
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        version = _version(db, path)  # Another process may have upgraded it while this one waited.
        if 0 < version < len(STEPS):
            _back_up(path, f"{path}.v{version}.backup")
        for step in STEPS[version:]:
            for statement in step:
                if isinstance(statement, str):
                    db.execute(statement)
                else:
                    statement(db, path)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(STEPS)}")


def _version(db: sqlite3.Connection, path: str) -> int:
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


def _back_up(path: str, copy: str) -> None:
    # SQLite cannot back up through the connection that holds the write lock.
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
