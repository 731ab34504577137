"""Chooses the store."""

import os

from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.store.interface import DATABASE_VARIABLE, Store
from lorelaw.runtime.store.sqlite import SqliteStore


def open_store(folder: str | os.PathLike[str], url: str | None = None) -> Store:
    """The PostgreSQL database at `url` or `$LORELAW_DATABASE`, or else SQLite in `folder`. It connects on first use."""
    if not (url := url or os.environ.get(DATABASE_VARIABLE)):
        return SqliteStore(folder)
    try:
        from lorelaw.runtime.store.postgres import PostgresStore
    except ImportError:
        hint = 'Install lorelaw again with that extra: in its checkout, pip install ".[postgres]".'
        message = "PostgreSQL needs the `postgres` extra, which is not installed."
        raise LorelawError("INVALID_INPUT", message, hint=hint) from None
    return PostgresStore(url)
