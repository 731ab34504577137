"""Makes deleted data unrecoverable."""

from lorelaw.agents.service.sessions.cache import SessionCache
from lorelaw.contracts.errors import LorelawError


def schedule_erasure(session_cache: SessionCache, family: str) -> None:
    """Has the current transaction mark a family for `erase`."""
    session_cache.current.defer(family, lambda store: store.schedule_erasure(family))


def erase(session_cache: SessionCache) -> None:
    """Erases what the marked families no longer use. This also finishes an erasure that was interrupted."""
    try:
        session_cache.database.erase()
    except LorelawError as error:
        cause = error.message.removesuffix(" Nothing was changed.")
        message = f"It is deleted, but traces of it may remain on the disk. {cause}"
        hint = "Run `lorelaw doctor` to finish erasing it. SQLite needs twice the store's size in free space."
        raise LorelawError(error.code, message, hint=hint) from None
