"""Copies a version 1 store into the tables of version 2, with the files that version 1 kept beside the database.

Records are handled as plain JSON, so that later changes to `records` cannot alter this step. A damaged record is
copied as it is, and fails only the commands that read it. Projections need the rules, so this leaves a marker for the
service to build them.
"""

import re
import sqlite3
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from lorelaw.runtime.store.encoding import DamageError, decode, encode, pack, unpack
from lorelaw.runtime.store.interface import UNINDEXED

_Json = dict[str, Any]
_RUN = re.compile("run-[0-9a-f]{12}")


class _Exchange(msgspec.Struct):
    seat: str
    words: str = ""
    direction: str = ""
    narration: str | None = None


def copy_version_1(db: sqlite3.Connection, path: str) -> None:
    home = Path(path).parent
    parents: dict[int, int | None] = dict(db.execute("SELECT id, parent FROM old_entries ORDER BY id"))
    roots: dict[int | None, int] = {}
    for number, parent in parents.items():
        roots[number] = roots.get(parent, number)
    sessions = _copy_sessions(db)
    saves = []
    for slot, data in db.execute("SELECT slot, data FROM old_saves ORDER BY rowid").fetchall():
        saves.append(saved := _record(data).get("session", {}))
        db.execute(
            "INSERT INTO saves VALUES (?, ?, ?, ?)", (slot, saved.get("family", ""), saved.get("name", ""), data)
        )
    owners = [owner for owner in (*sessions, *saves) if owner]
    families = {roots.get(owner["head"]): owner["family"] for owner in owners}
    uses = {(owner["family"], owner[blob]) for owner in owners for blob in ("game", "about")}
    turns: dict[int, int] = {}
    runs: defaultdict[str, set[str]] = defaultdict(set)
    for number, parent, data in db.execute("SELECT id, parent, data FROM old_entries ORDER BY id"):
        entry, family = _record(data), families.get(roots[number], "")
        db.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", (number, parent, family, data))
        uses |= {(family, entry[blob]) for blob in ("game", "state") if blob in entry}
        if entry.get("kind") in ("start", "story"):
            turns[number] = entry["revision"]
        for run in _RUN.findall(str(entry.get("proposal"))):
            runs[run].add(family)
    db.executemany("INSERT INTO blob_uses VALUES (?, ?)", sorted(uses))
    for scope, role, request, data in db.execute("SELECT scope, role, request, data FROM old_replies ORDER BY rowid"):
        session = scope.removeprefix("saves of ") or _record(data).get("data", {}).get("session", "")
        db.execute("INSERT INTO replies VALUES (NULL, ?, ?, ?, ?, NULL, ?)", (scope, role, request, session, data))
    for owner in filter(None, sessions):
        revisions, ancestor = dict[int, int](), owner["head"]
        while ancestor:
            if ancestor in turns:
                revisions.setdefault(turns[ancestor], ancestor)
            older = parents.get(ancestor)
            ancestor = older if isinstance(older, int) and older < ancestor else None
        _copy_transcript(db, home, owner, revisions)
    for run, users in runs.items():
        db.execute("INSERT INTO copied_folders VALUES (?)", (f"backstage/{run}",))
        for name in ("job", "outcome", "failed"):
            for family in users:
                _copy_document(db, home / "backstage" / run / f"{name}.json", family, f"{run}/{name}")
    db.execute("INSERT INTO documents VALUES (?, ?, NULL, ?)", (*UNINDEXED, pack(b"")))


def _copy_sessions(db: sqlite3.Connection) -> list[_Json]:
    sizes = {}
    for session, entry, data in db.execute("SELECT session, entry, data FROM old_snapshots"):
        db.execute("INSERT INTO snapshots VALUES (?, ?, 1, ?)", (session, entry, data))
        with suppress(DamageError):
            sizes[session] = len(unpack(data))
    found = []
    for name, data in db.execute("SELECT id, data FROM old_sessions ORDER BY rowid"):
        found.append(session := _record(data))
        columns = [session.get(column, "") for column in ("family", "name", "updated", "head")]
        copied = encode({**session, "snapshot_bytes": sizes.get(name, 0)}) if session else data
        db.execute("INSERT INTO sessions VALUES (?, ?, ?, ?, ?, ?)", (name, *columns, copied))
    return found


def _copy_transcript(db: sqlite3.Connection, home: Path, session: _Json, revisions: dict[int, int]) -> None:
    """Version 1 filed each turn's words and narration under the revision that the turn made."""
    folder = home / "transcripts" / f"{session['id']}-{session['created'].replace(':', '')}"
    db.execute("INSERT INTO copied_folders VALUES (?)", (f"transcripts/{folder.name}",))
    _copy_document(db, folder / "seed.json", session["family"], "seed")
    _copy_document(db, folder / "held.json", session["family"], f"{session['id']}/held", session["id"])
    for file in folder.glob("*.json"):
        if not (file.stem.isdecimal() and (entry := revisions.get(int(file.stem)))):
            continue
        with suppress(
            OSError, ValueError, msgspec.DecodeError
        ):  # Version 1 also ignored a file that it could not read.
            exchange = msgspec.json.decode(file.read_bytes(), type=_Exchange)
            db.execute("REPLACE INTO exchanges VALUES (?, ?, ?)", (entry, exchange.seat, encode(exchange)))


def _copy_document(db: sqlite3.Connection, file: Path, family: str, name: str, session: str | None = None) -> None:
    with suppress(OSError):
        db.execute(
            "INSERT OR IGNORE INTO documents VALUES (?, ?, ?, ?)", (family, name, session, pack(file.read_bytes()))
        )


def _record(data: object) -> _Json:
    """Empty if the record is damaged."""
    try:
        return decode(_Json, data)
    except DamageError:
        return {}
