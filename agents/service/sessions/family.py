"""Propagates safe words and notices of loads among a family: a session with its forks and imports."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from lorelaw.agents.service.sessions.cache import OpenSession, RequestContext
from lorelaw.agents.service.sessions.draft import Draft
from lorelaw.agents.service.sessions.log_notes import Note, RewindKind, Unapplied, unapplied_safe_words
from lorelaw.contracts.errors import LorelawError, printable
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.store.records import Entry, Meta, Session


def members(caller: RequestContext, family: str) -> list[Session]:
    """The sessions of a family. The transaction commits only if none has been added or changed."""
    return caller.session_cache.current.watch(family, lambda store: store.family(family))


def metas_since(caller: RequestContext, family: str, position: int) -> list[Meta]:
    """A family's meta events. The transaction commits only if no more have been sent."""
    caller.session_cache.current.watch(family, lambda store: store.next_meta(family))
    return caller.session_cache.store.metas(family, position)


def spread_safe_words(caller: RequestContext, session: Session, metas: Sequence[Meta]) -> list[str]:
    """Applies the safe words among `metas` to the family's other sessions. Returns those where that failed.

    An event that lifts a safe word is not propagated: each session must be resumed separately.
    """
    safe_words = [meta for meta in metas if meta.unblockable]

    def hear(opened: OpenSession) -> bool:
        draft = Draft(caller.session_cache, opened)
        applied = [draft.hear(meta) for meta in safe_words]
        draft.keep()
        return all(applied)

    return _in_other_sessions(caller, session, hear) if safe_words else []


def refuse_if_stopped(caller: RequestContext, opened: OpenSession) -> None:
    """Raises if a safe word of another session could not be applied to this one, and has not been lifted there."""
    for word in unapplied_safe_words(caller.session_cache.entries(opened)):
        if any(_lifted_in(caller, session, word) for session in members(caller, opened.session.family)):
            continue
        what = "A safe word" if caller.role.viewer else f"The safe word `{printable(str(word.event.get('event')))}`"
        message = f"{what} was said in another session of this game, and this session lacks its sender or its event."
        hint = "Play on in the session where it was said, or `migrate` this one to rules that have the event."
        raise LorelawError("FORBIDDEN", message, path="session", hint=hint, extra={"stop_play": True})


def announce_fork(caller: RequestContext, draft: Draft, by: RewindKind) -> None:
    """Tells the players of a load or an import, in the new session and in every other, since play may return there."""
    if not (rewind := draft.note_rewind(by, draft.session.turn)):
        return

    def tell(opened: OpenSession) -> bool:
        other = Draft(caller.session_cache, opened)
        other.session = opened.session  # Its state is unchanged, so it keeps its revision.
        other.note(Note(rewind=rewind))
        other.keep()
        return True

    _in_other_sessions(caller, draft.session, tell)


def drops_a_turn(caller: RequestContext, draft: Draft, counts: Callable[[Entry], bool]) -> Entry | None:
    """The family's most recent turn among those that `counts`, unless the log of `draft` has it too."""
    store, latest = caller.session_cache.store, list[tuple[int, Entry]]()
    for session in members(caller, draft.session.family):
        turns = ((number, it) for number, it in store.history(session.head) if it.kind == "story" and counts(it))
        latest += filter(None, [next(turns, None)])
    if not latest:
        return None
    _, last = max(latest, key=lambda pair: pair[0])
    # An import stores its own copies of the entries, so they are compared by content.
    kept = any((it.revision, it.turn, it.proposal) == (last.revision, last.turn, last.proposal) for it in draft.log())
    return None if kept else last


def protect_players_turns(caller: RequestContext, draft: Draft, path: str) -> None:
    """Refuses the `gm` role a load or an import that lacks the last turn which a player took."""
    if not caller.role.may_undo_players and (lost := drops_a_turn(caller, draft, lambda entry: entry.by_a_player)):
        raise caller.role.cannot_undo(lost.turn, path)


def _lifted_in(caller: RequestContext, session: Session, word: Unapplied) -> bool:
    """Whether a later meta event of its sender's changed what the safe word wrote, or an entity that it created."""
    later: set[tuple[str, Keys]] = set()
    for _, entry in caller.session_cache.store.history(session.head):
        if entry.kind != "meta" or entry.is_note or entry.proposal["events"][0].get("as") != word.event.get("as"):
            continue
        written = {(name, keys) for name, keys, _ in entry.forward}
        if entry.meta == word.number:
            return not written.isdisjoint(later) if written else bool(later)
        later |= written | {(name.partition(".")[0], keys) for name, keys in written}
    return False


def _in_other_sessions(caller: RequestContext, session: Session, act: Callable[[OpenSession], bool]) -> list[str]:
    """Returns the sessions for which `act` failed. A damaged one does not fail the request."""
    session_cache, failed = caller.session_cache, []
    for other in members(caller, session.family):
        done = other.id == session.id
        with suppress(LorelawError):
            done = done or act(session_cache.open(other.id, caller.role))
        failed += [] if done else [other.id]
    return failed
