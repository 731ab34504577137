"""PostgreSQL's errors as lorelaw's, and the check of a URL, which keeps its password out of every message."""

import re

import psycopg
from psycopg.conninfo import conninfo_to_dict

from lorelaw.contracts.errors import LorelawError, printable
from lorelaw.runtime.store.interface import SEND_AGAIN, busy

_URL = re.compile(r"postgres(ql)?://([^@/]*@)?[^@\0]*")
"""With any other `@`, a part of the password would be taken for the host or the database, which messages quote."""


def describe(url: str) -> str:
    """The name of the database at `url` for messages. Raises if the URL is malformed, and quotes none of it."""
    try:
        parts = conninfo_to_dict(url) if _URL.fullmatch(url) else None
    except (psycopg.Error, UnicodeError):
        parts = None
    if parts is None or not re.fullmatch("[0-9,]*", str(parts.get("port", ""))):
        hint = (
            "Write --database or LORELAW_DATABASE as postgresql://USER:PASSWORD@HOST:PORT/NAME."
            " In a password, write @ as %40, / as %2F and % as %25."
        )
        raise LorelawError("INVALID_INPUT", "The database's URL is not a valid PostgreSQL URL.", hint=hint)
    name, host = (f" `{parts['dbname']}`" if "dbname" in parts else ""), parts.get("host")
    return printable(f"the PostgreSQL database{name}{f' on {host}' if host else ''}", 200)


def unreachable(problem: psycopg.Error, name: str) -> LorelawError:
    hint = "Check that PostgreSQL is running, that the database exists, and the URL's host, port, user and password."
    if "too many" in str(problem) or "connection slots" in str(problem):
        hint = "Raise PostgreSQL's max_connections, or run fewer processes."
    return LorelawError("STORAGE_FAILED", f"Cannot connect to {name}: {_cause(problem)}.", hint=hint)


def failure(problem: psycopg.Error, name: str) -> LorelawError:
    state, cause = problem.sqlstate or "", _cause(problem)
    if state in ("55P03", "40P01", "40001", "57014"):  # a lock's timeout, a deadlock, a conflict, a cancellation
        return busy()
    if state.startswith(("08", "57", "25P03")) or (not state and isinstance(problem, psycopg.OperationalError)):
        message = f"The connection to {name} was lost ({cause}). The request is stored whole or not at all."
        hint = f"Wait until PostgreSQL is back, {SEND_AGAIN}"
    elif state.startswith(("53", "58")):
        message = f"The server of {name} is out of space or memory, or its disk is failing ({cause})."
        hint = f"Free some there, {SEND_AGAIN}"
    elif state in ("42501", "25006"):
        message = f"Cannot write to {name} ({cause})."
        hint = "Connect to the primary server, as a user who owns the database or its schema `lorelaw`."
    elif state.startswith("54"):
        return LorelawError("LIMIT_EXCEEDED", f"A name or a record is too large for {name}.", hint="Shorten it.")
    else:
        return damaged(cause, name)
    return LorelawError("STORAGE_FAILED", message, hint=hint)


def damaged(reason: object, name: str) -> LorelawError:
    hint = "Run `lorelaw doctor`. Restore a backup, or `import` an export into a new database."
    return LorelawError("STORAGE_FAILED", f"The store in {name} is damaged ({reason}).", hint=hint)


def _cause(problem: psycopg.Error) -> str:
    """The first line alone, because the details can quote a row."""
    line = (problem.diag.message_primary or str(problem)).partition("\n")[0]
    return printable(" ".join(line.removeprefix("connection failed: ").split()).rstrip("."), 300)
