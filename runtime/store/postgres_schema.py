"""The tables of the schema `lorelaw`, and the steps by which an older schema becomes a current one.

Names are UTF-8 in `bytea` columns. So they can hold NUL, sort as they do in SQLite, and depend on neither the
database's encoding nor its collation.
"""

from collections.abc import Sequence
from typing import Any

from psycopg import Connection

from lorelaw.contracts.errors import LorelawError

_UPGRADE_LOCK = int.from_bytes(b"LLAW")

STEPS: Sequence[str] = (
    """
CREATE TABLE format (version integer NOT NULL);
CREATE SEQUENCE session_numbers;
CREATE TABLE blobs (id bigserial PRIMARY KEY, hash bytea NOT NULL UNIQUE, data bytea NOT NULL);
CREATE TABLE blob_uses (family bytea, blob bigint, PRIMARY KEY (family, blob));
CREATE INDEX blob_uses_by_blob ON blob_uses (blob);
CREATE TABLE entries (id bigserial PRIMARY KEY, parent bigint, family bytea NOT NULL, data bytea NOT NULL);
CREATE INDEX entries_by_family ON entries (family);
CREATE TABLE sessions (
    id bytea PRIMARY KEY, family bytea NOT NULL, game bytea NOT NULL, updated bytea NOT NULL, head bigint NOT NULL,
    data bytea NOT NULL, rowid bigserial
) WITH (fillfactor = 70);
CREATE INDEX sessions_by_family ON sessions (family);
CREATE TABLE snapshots (
    session bytea, entry bigint, whole boolean NOT NULL, data bytea NOT NULL, PRIMARY KEY (session, entry));
CREATE TABLE metas (family bytea, position bigint, data bytea NOT NULL, PRIMARY KEY (family, position));
CREATE TABLE replies (
    id bigserial PRIMARY KEY, scope bytea NOT NULL, role bytea NOT NULL, request bytea NOT NULL,
    session bytea NOT NULL, base bigint, data bytea NOT NULL);
CREATE INDEX replies_by_request ON replies (scope, role, request);
CREATE INDEX base_replies ON replies (session, role, id) WHERE base IS NULL;
CREATE TABLE saves (
    slot bytea NOT NULL, family bytea NOT NULL, game bytea NOT NULL, data bytea NOT NULL, rowid bigserial PRIMARY KEY,
    EXCLUDE USING hash (slot WITH =));  -- A slot's key can be longer than a B-tree allows.
CREATE INDEX saves_by_family ON saves (family);
CREATE TABLE projections (
    family bytea, feed bytea, entry bigint, data bytea, terms bytea NOT NULL, PRIMARY KEY (family, feed, entry));
CREATE TABLE exchanges (entry bigint, seat bytea, data bytea NOT NULL, PRIMARY KEY (entry, seat));
CREATE TABLE documents (
    family bytea, name bytea, session bytea, data bytea NOT NULL, PRIMARY KEY (family, name)
) WITH (fillfactor = 80);
CREATE TABLE leases (name bytea PRIMARY KEY, holder bytea NOT NULL, expires timestamptz NOT NULL);
CREATE TABLE erasures (id bigserial PRIMARY KEY, family bytea NOT NULL);
-- The planner's statistics would keep samples of the players' words after a session is erased.
ALTER TABLE projections ALTER data SET STATISTICS 0, ALTER terms SET STATISTICS 0;
ALTER TABLE replies ALTER data SET STATISTICS 0, ALTER request SET STATISTICS 0;
ALTER TABLE saves ALTER data SET STATISTICS 0, ALTER slot SET STATISTICS 0;
ALTER TABLE blobs ALTER data SET STATISTICS 0;
ALTER TABLE documents ALTER data SET STATISTICS 0;
ALTER TABLE entries ALTER data SET STATISTICS 0;
ALTER TABLE exchanges ALTER data SET STATISTICS 0;
ALTER TABLE metas ALTER data SET STATISTICS 0;
ALTER TABLE sessions ALTER data SET STATISTICS 0;
ALTER TABLE snapshots ALTER data SET STATISTICS 0;
""",
)
"""Step N takes version N to version N + 1. A released step is never edited."""


def upgrade(db: Connection[Any], name: str) -> None:
    """Brings the schema to the current version, all at once or not at all. If it fails, `db` must be closed."""
    if _version(db, name) == len(STEPS):
        return
    # Not a lock of the transaction: one that began earlier could miss what another process has just created.
    db.execute(f"SELECT pg_advisory_lock({_UPGRADE_LOCK}, 0)")
    with db.transaction():
        if (version := _version(db, name)) < len(STEPS):
            if not db.execute("SELECT 1 FROM pg_namespace WHERE nspname = 'lorelaw'").fetchall():
                db.execute("CREATE SCHEMA lorelaw")  # `IF NOT EXISTS` would need the right to create one.
            for step in STEPS[version:]:
                db.execute(step, prepare=False)
            db.execute(f"DELETE FROM format; INSERT INTO format VALUES ({len(STEPS)})", prepare=False)
    db.execute(f"SELECT pg_advisory_unlock({_UPGRADE_LOCK}, 0)")


def relations(db: Connection[Any], kind: str) -> list[str]:
    """The names of the schema's tables (kind `r`) or sequences (kind `S`)."""
    query = f"""SELECT relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
        WHERE nspname = 'lorelaw' AND relkind = '{kind}' ORDER BY relname"""
    return [name for (name,) in db.execute(query, prepare=False)]


def _version(db: Connection[Any], name: str) -> int:
    if not (tables := relations(db, "r")):
        return 0
    found = db.execute("SELECT version FROM lorelaw.format", prepare=False).fetchone() if "format" in tables else None
    if not found:
        message = f"The schema `lorelaw` in {name} has tables that are not lorelaw's."
        raise LorelawError("STORAGE_FAILED", message, hint="Rename that schema, or use another database.")
    if (version := int(found[0])) > len(STEPS):
        message = (
            f"The store in {name} has format version {version}, and this lorelaw reads up to version {len(STEPS)}."
        )
        raise LorelawError("UNSUPPORTED_VERSION", message, hint="Upgrade lorelaw. The database has not been changed.")
    return version
