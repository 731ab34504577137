"""Snapshots: a session's state is stored whole now and then, and as differences in between.

A whole snapshot is written only when the differences have reached a fraction of its size, so the amortised cost of
snapshots is proportional to what the turns change.
"""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.state import State
from lorelaw.runtime.store.interface import Reader
from lorelaw.runtime.store.records import Entry, Row, Session, Snapshot

_ENTRIES_BETWEEN = 32
_ROWS_PER_ENTRY = 32
"""An entry counts once more for each this many rows, so that little has to be read after the last snapshot."""
_WHOLE_TO_DIFFERENCES = 8


def state_at(store: Reader, session: str, blank: State, head: int, known: tuple[int, State] | None = None) -> State:
    """The state after the entry `head`, built from the nearest earlier state that is `known` or stored."""
    if known and known[0] == head:
        return known[1]
    snapshots, later = set(store.snapshot_entries(session)), list[Sequence[Row]]()
    for number, entry in store.history(head):
        if known and number == known[0]:
            base = known[1]
        elif number in snapshots:
            whole, *differences = store.snapshots(session, number)
            base = blank.decode(whole.state)
            later += [msgspec.json.decode(it.state, type=list[Row]) for it in reversed(differences)]
        elif entry.state is not None:
            base = blank.decode(store.blob(entry.state))
        else:
            later.append(entry.forward)
            continue
        return base.apply(row for rows in reversed(later) for row in rows)
    raise AssertionError("the store refuses a log that has no start")


def next_snapshot(
    store: Reader, session: Session, added: Sequence[Entry], state: State, *, urgent: bool
) -> tuple[Session, Snapshot | None]:
    """The snapshot that is due once `added` follow the session's head, and the session with its counters updated.

    An `urgent` write leaves the snapshot to the next turn.
    """
    wait = session.until_snapshot - sum(1 + len(entry.forward) // _ROWS_PER_ENTRY for entry in added)
    continuous = 0 < session.snapshot <= session.head and all(it.kind not in ("start", "migration") for it in added)
    if continuous and (wait >= 0 or urgent or not added):
        return replace(session, until_snapshot=wait), None
    session = replace(session, until_snapshot=_ENTRIES_BETWEEN)
    with suppress(LorelawError):  # If a recent entry is damaged, a whole snapshot lets play go on.
        difference = _difference(store, session, added) if continuous else b""
        total = session.difference_bytes + len(difference)
        if difference and total * _WHOLE_TO_DIFFERENCES < session.snapshot_bytes:
            return replace(session, difference_bytes=total), Snapshot(0, difference, whole=False)
    whole = state.encode()
    return replace(session, snapshot_bytes=len(whole), difference_bytes=0), Snapshot(0, whole)


def _difference(store: Reader, session: Session, added: Sequence[Entry]) -> bytes:
    stored = [entry for _, entry in store.history(session.head, after=session.snapshot)]
    rows = {(name, keys): value for entry in (*reversed(stored), *added) for name, keys, value in entry.forward}
    return msgspec.json.encode([(*place, value) for place, value in rows.items()])
