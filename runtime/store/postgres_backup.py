"""A backup as an SQL script for `psql`. It needs no `pg_dump`, whose version would have to match the server's."""

from typing import BinaryIO

from lorelaw.runtime.store.postgres_pool import Cursor
from lorelaw.runtime.store.postgres_schema import STEPS, relations

_START = """\
-- A backup of lorelaw's store. Restore it into a database that has no schema `lorelaw`: psql URL -f FILE
\\set ON_ERROR_STOP on
BEGIN;
CREATE SCHEMA lorelaw;
SET LOCAL search_path = lorelaw;
"""


def write_script(cursor: Cursor, file: BinaryIO) -> None:
    """Writes what the cursor's transaction sees. The script is one transaction, so a part of it restores nothing."""
    file.write("".join([_START, *STEPS]).encode())
    for table in relations(cursor.connection, "r"):
        file.write(f'COPY "{table}" FROM stdin;\n'.encode())
        with cursor.copy(f'COPY "{table}" TO STDOUT') as rows:
            file.writelines(rows)
        file.write(b"\\.\n")
    for sequence in relations(cursor.connection, "S"):
        ((last, is_used),) = cursor.execute(f'SELECT last_value, is_called FROM "{sequence}"')
        file.write(f"SELECT FROM setval('{sequence}', {last}, {is_used});\n".encode())
    file.write(b"COMMIT;\n")
