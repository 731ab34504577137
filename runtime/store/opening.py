"""Chooses the store."""

import os

from lorelaw.runtime.store.interface import Store
from lorelaw.runtime.store.sqlite import SqliteStore

DATABASE_VARIABLE = "LORELAW_DATABASE"


def open_store(folder: str | os.PathLike[str], url: str | None = None) -> Store:
    """The store in `folder`. It connects on first use."""
    return SqliteStore(folder)
