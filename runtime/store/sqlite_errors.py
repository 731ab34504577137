"""SQLite's errors as lorelaw's."""

import sqlite3

from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.store.interface import SEND_AGAIN, busy


def error_code(problem: Exception) -> int:
    """The primary result code, or 0 for an error that is not SQLite's."""
    return int(getattr(problem, "sqlite_errorcode", 0)) & 0xFF


def failure(problem: Exception, path: str) -> LorelawError:
    match error_code(problem):
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
            return busy()
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            message = f"Cannot write {path}: the disk is full or failing ({problem})."
            hint = f"Free some space, {SEND_AGAIN}"
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            message = f"Cannot open {path} for writing ({problem})."
            hint = "Check its permissions and the free space, or set LORELAW_HOME to a folder you can write to."
        case sqlite3.SQLITE_ERROR if "no such module" in str(problem):
            message = f"This Python's SQLite lacks full-text search ({problem})."
            hint = "Install a Python whose SQLite has FTS5, as the builds of python.org do."
        case _:
            message = f"The database {path} is damaged ({problem})."
            hint = "Run `lorelaw doctor`. Restore the file from a backup, or move it away and `import` an export."
    return LorelawError("STORAGE_FAILED", message, hint=hint)
