"""The reads and writes that are particular to PostgreSQL."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, count, zip_longest
from typing import Any

from lorelaw.contracts.bundle import Document
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.store.encoding import pack, projection_dictionary
from lorelaw.runtime.store.interface import FeedStatus
from lorelaw.runtime.store.postgres_errors import damaged
from lorelaw.runtime.store.postgres_pool import Cursor
from lorelaw.runtime.store.records import Projection, Reply
from lorelaw.runtime.store.sql_queries import Payloads, SqlReader, SqlWriter, insertions, pack_projection

_LONGEST_KEY = 100

CHANNEL = "lorelaw"
BLOB_LOCK = f"{int.from_bytes(b'LLAW')}, 1"
"""Families share blobs. Those that store one share this lock, and erasure takes it alone to delete the unused ones."""

_RESULTS_KEPT = 32

_Statement = tuple[str, Sequence[object]]


class PostgresReader(SqlReader):
    """A `Reader` on a cursor that is within a transaction.

    Search terms have no index of their own. A search reads its feed's terms, which are one range of the primary key,
    so it reads nothing of what any other participant saw.
    """

    _LAST_BYTE = "decode('ff', 'hex')"

    def __init__(self, cursor: Cursor, name: str) -> None:
        self._cursor = cursor
        self._name = name
        self._prefetched: dict[tuple[str, str, int], bytes] = {}

    def replies(self, scope: str, role: str, request_id: str) -> list[Reply]:
        return super().replies(scope, role, short_key(request_id))

    def feed(self, family: str, feed: str, head: int) -> Iterator[tuple[int, FeedStatus]]:
        for entry, status, data in self._statuses(head, "family = ? AND feed = ? AND entry = path.id", family, feed):
            if data:
                self._prefetched[family, feed, entry] = data
            yield entry, status

    def projection(self, family: str, feed: str, entry: int) -> Document:
        if data := self._prefetched.get((family, feed, entry)):
            logged = self._value("SELECT data FROM entries WHERE id = ?", entry)  # Every feed shares this result.
        else:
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
        cursor = self._cursor.execute(numbered(query), values, binary=True)
        return cursor.fetchall() if cursor.rownumber is not None else []

    def _damaged(self, reason: object) -> LorelawError:
        return damaged(reason, self._name)


class SnapshotReader(PostgresReader):
    """A reader whose view never changes, so repeating a recent query takes no round trip."""

    def __init__(self, cursor: Cursor, name: str) -> None:
        super().__init__(cursor, name)
        self._results: dict[tuple[object, ...], list[Any]] = {}

    def _rows(self, query: str, *values: object) -> list[Any]:
        if (rows := self._results.get(key := (query, *values))) is None:
            if len(self._results) == _RESULTS_KEPT:
                self._results.clear()
            rows = self._results[key] = super()._rows(query, *values)
        return rows


class PostgresWriter(PostgresReader, SqlWriter):
    """A `Writer` on a cursor whose transaction holds its locks.

    Each statement is a round trip. So changes that have no result are held back, and are sent as one statement before
    the first query that names one of their tables, or at the commit.
    """

    def __init__(self, cursor: Cursor, name: str, payloads: Payloads) -> None:
        super().__init__(cursor, name)
        self._payloads, self._appended = payloads, {}
        self._changes: dict[str, _Statement] = {}
        """By table."""
        self._projections: list[tuple[object, ...]] = []
        self._documents: dict[tuple[str, str], tuple[object, ...]] = {}
        self._topics: list[str] = []

    def new_session_id(self) -> str:
        return "s" + str(self._value("SELECT nextval('session_numbers')"))

    def put_blob(self, family: str, data: bytes) -> int:
        self._rows(f"SELECT pg_advisory_xact_lock_shared({BLOB_LOCK})")
        return super().put_blob(family, data)

    def add_reply(self, scope: str, role: str, request_id: str, reply: Reply, session: str) -> None:
        super().add_reply(scope, role, short_key(request_id), reply, session)

    def put_projections(self, family: str, feed: str, projections: Mapping[int, Projection]) -> None:
        for entry, projection in projections.items():
            if logged := self._appended.get(entry) or self._value("SELECT data FROM entries WHERE id = ?", entry):
                self._projections.append((family, feed, entry, pack_projection(projection, logged), projection.terms))

    def put_document(self, family: str, name: str, data: bytes | None, session: str | None = None) -> None:
        if data is None:
            self._rows("DELETE FROM documents WHERE family = ? AND name = ?", family, name)
        else:
            self._documents[family, name] = (family, name, session, pack(data))

    def lease(self, name: str, holder: str, seconds: float) -> bool:
        query = """INSERT INTO leases VALUES (?, ?, clock_timestamp() + make_interval(secs => ?))
            ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, expires = excluded.expires
            WHERE leases.holder = excluded.holder OR leases.expires <= clock_timestamp() RETURNING 1"""
        return bool(self._rows(query, name, holder, float(seconds)))

    def announce(self, topic: str) -> None:
        self._topics.append(topic)

    def commit(self) -> None:
        self._send()
        notices = (f"NOTIFY {CHANNEL}, '{b64encode(topic.encode()).decode()}';" for topic in self._topics)
        # After a failed statement COMMIT would silently roll back, but any other statement raises.
        self._cursor.execute(f"{''.join(notices) or 'SELECT;'} COMMIT", prepare=False)

    def _rows(self, query: str, *values: object) -> list[Any]:
        held = [*self._changes, *["projections"] * bool(self._projections), *["documents"] * bool(self._documents)]
        if any(table in query for table in held):
            self._send()
        return super()._rows(query, *values)

    def _change(self, query: str, *values: object) -> None:
        table = query.removeprefix("INSERT INTO ").removeprefix("UPDATE ").partition(" ")[0]
        if table in self._changes:  # The parts of one statement do not see each other's rows.
            self._send()
        self._changes[table] = (query, values)

    def _send(self) -> None:
        # In order of keys, so that two transactions with different locks cannot deadlock on the same rows.
        documents = insertions("documents", [self._documents[key] for key in sorted(self._documents)])
        replace = "ON CONFLICT (family, name) DO UPDATE SET session = excluded.session, data = excluded.data"
        by_table: list[Sequence[_Statement]] = [
            *([statement] for statement in self._changes.values()),
            [(f"{query} ON CONFLICT DO NOTHING", it) for query, it in insertions("projections", self._projections)],
            [(f"{query} {replace}", values) for query, values in documents],
        ]
        self._changes, self._projections, self._documents = {}, [], {}
        for together in zip_longest(*by_table):
            queries, values = zip(*filter(None, together), strict=True)
            parts = ", ".join(f"part{number} AS ({query})" for number, query in enumerate(queries))
            super()._rows(f"WITH {parts} SELECT", *chain.from_iterable(values))

    def _insert_numbered(self, query: str, *values: object) -> int:
        return int(self._value(f"{query} RETURNING id", *values) or 0)


def short_key(name: str) -> str:
    """A name of any length as a key that fits in a B-tree. A long one's key is longer than any name that is kept."""
    return name if len(name) <= _LONGEST_KEY else hashlib.sha512(name.encode()).hexdigest()


@lru_cache(512)
def numbered(query: str) -> bytes:
    """The query with `$1`, `$2` and so on for its parameters."""
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", query).encode()
