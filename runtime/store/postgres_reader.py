"""The queries that are particular to PostgreSQL."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import Any

from lorelaw.contracts.bundle import Document
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.store.encoding import projection_dictionary
from lorelaw.runtime.store.interface import FeedStatus
from lorelaw.runtime.store.postgres_errors import damaged
from lorelaw.runtime.store.postgres_pool import Cursor
from lorelaw.runtime.store.sql_reader import SqlReader


class PostgresReader(SqlReader):
    """A `Reader` on a cursor that is within a transaction.

    Search terms have no index of their own. A search reads its feed's terms, which are one range of the primary key,
    so it reads nothing of what any other participant saw.
    """

    _LAST_BYTE = "decode('ff', 'hex')"

    def __init__(self, cursor: Cursor, name: str) -> None:
        self._cursor = cursor
        self._name = name

    def feed(self, family: str, feed: str, head: int) -> Iterator[tuple[int, FeedStatus]]:
        return self._statuses(head, "family = ? AND feed = ? AND entry = path.id", family, feed)

    def projection(self, family: str, feed: str, entry: int) -> Document:
        query = """SELECT data, (SELECT data FROM entries WHERE id = entry)
            FROM projections WHERE family = ? AND feed = ? AND entry = ?"""
        data, logged = next(iter(self._rows(query, family, feed, entry)), (None, None))
        return self._decode(Document, data, projection_dictionary(logged))

    def feed_terms(self, family: str, feed: str) -> list[str]:
        query = "SELECT string_agg(terms, ' ') FROM projections WHERE family = ? AND feed = ?"
        return sorted(term.decode() for term in set((self._value(query, family, feed) or b"").split()))

    def feed_matches(self, family: str, feed: str, terms: Iterable[str]) -> dict[str, list[int]]:
        found: dict[bytes, list[int]] = {term.encode(): [] for term in terms}
        query = "SELECT entry, terms FROM projections WHERE family = ? AND feed = ? ORDER BY entry"
        for entry, stored in self._rows(query, family, feed) if found else ():
            for term in found.keys() & stored.split():
                found[term].append(entry)
        return {term.decode(): entries for term, entries in found.items()}

    def leases(self, prefix: str) -> dict[str, str]:
        query = f"SELECT name, holder FROM leases WHERE {self._starts('name')} AND expires > clock_timestamp()"
        return {name.decode(): holder.decode() for name, holder in sorted(self._rows(query, prefix, prefix))}

    def problems(self) -> list[str]:
        return list(self._failed_checksums("own.entry", "ctid::text"))

    def _scan(self, query: str) -> Iterable[Any]:
        with self._cursor.connection.cursor("scan", binary=True) as cursor:
            yield from cursor.execute(query)

    def _rows(self, query: str, *values: object) -> list[Any]:
        cursor = self._cursor.execute(_numbered(query), values, binary=True)
        return cursor.fetchall() if cursor.rownumber is not None else []

    def _damaged(self, reason: object) -> LorelawError:
        return damaged(reason, self._name)


@lru_cache(512)
def _numbered(query: str) -> bytes:
    """The query with `$1`, `$2` and so on for its parameters."""
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", query).encode()
