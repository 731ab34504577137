"""What a host program stores with a session besides its events: what was said in each turn, and its working data."""

from collections.abc import Collection

from lorelaw.agents.service.sessions.cache import RequestContext
from lorelaw.agents.service.story.storage import put_exchanges
from lorelaw.runtime.store.interface import Reader, Store
from lorelaw.runtime.store.records import Exchange, Session


class Archive:
    """An exchange belongs to a log entry, so undo, saves and deletion treat it as they treat that entry."""

    def __init__(self, caller: RequestContext, session: str) -> None:
        self._session = session
        self._database = caller.session_cache.database
        with caller.session_cache.transaction(write=False):
            self.family = caller.session_cache.record(session, caller.role).family

    def put_exchange(self, revision: int, exchange: Exchange) -> None:
        """Stores an exchange with the turn that made `revision`, unless that turn has been undone."""
        with self._database.read() as store:
            entry = _turns(store, store.session(self._session), [revision]).get(revision)
        if entry:
            with self._database.write([self.family]) as writer:
                put_exchanges(writer, self.family, entry, [exchange])

    def exchanges(self, revisions: Collection[int]) -> dict[int, list[Exchange]]:
        """Every seat's exchanges in the turns that made `revisions`."""
        with self._database.read() as store:
            turns = _turns(store, store.session(self._session), revisions)
            return {revision: store.exchanges(entry) for revision, entry in turns.items()}

    def environment(self) -> dict[str, str]:
        """The environment variables that make a child process open the same store."""
        return self._database.environment()

    def document(self, name: str, *, shared: bool) -> bytes | None:
        """A `shared` document belongs to the whole family, so a session that was loaded from a save finds it too."""
        with self._database.read() as store:
            return store.document(self.family, name if shared else f"{self._session}/{name}")

    def put_document(self, name: str, data: bytes | None, *, shared: bool) -> None:
        """Stores a document, or with `None` removes it."""
        if shared:
            put_shared_document(self._database, self.family, name, data)
            return
        with self._database.write([self.family]) as store:
            if store.session(self._session):
                store.put_document(self.family, f"{self._session}/{name}", data, self._session)


def put_shared_document(database: Store, family: str, name: str, data: bytes | None) -> None:
    """Does nothing if the family has been deleted meanwhile."""
    with database.write([family]) as store:
        if store.family(family) or store.family_saves(family):
            store.put_document(family, name, data)


def _turns(store: Reader, session: Session | None, revisions: Collection[int]) -> dict[int, int]:
    """The entry of the last turn that each revision added to the log. The start counts as a turn."""
    found: dict[int, int] = {}
    oldest = min(revisions, default=0)
    for number, entry in store.history(session.head) if session and revisions else ():
        if entry.kind in ("start", "story"):
            if entry.revision in revisions:
                found.setdefault(entry.revision, number)
            if entry.revision <= oldest:
                break
    return found
