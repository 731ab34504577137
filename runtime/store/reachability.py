"""What erasure must keep: the marking phase of garbage collection, for both databases."""

from lorelaw.runtime.store.sql_queries import SqlReader

FAMILIES_WITHOUT_ROOTS = (
    "SELECT family FROM blob_uses EXCEPT SELECT family FROM sessions EXCEPT SELECT family FROM saves"
)
"""An import that was interrupted leaves a family that has no session or save."""

LEFTOVERS = tuple(
    f"DELETE FROM {table} WHERE session != '' AND NOT EXISTS (SELECT 1 FROM sessions WHERE id = {table}.session)"
    for table in ("snapshots", "replies", "documents")
)
"""These delete the rows that belong to a deleted session."""


class Reachable:
    """The entries and blobs that a family's sessions and saves can reach."""

    def __init__(self) -> None:
        self.entries: set[int] = set()
        self.blobs: set[int] = set()

    def mark(self, reader: SqlReader, family: str) -> bool:
        """Adds what can be reached now, reading only entries that are new. False if nothing of the family is in use."""
        roots = reader.roots(family)
        for root in roots:
            self.blobs |= {root.game, root.about}
            for number, entry in reader.history(root.head):
                if number in self.entries:
                    break
                self.entries.add(number)
                self.blobs |= {entry.game, entry.state or 0}
        return bool(roots)
