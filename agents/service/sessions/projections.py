"""What one participant saw of one log entry, in the form that `log` shows and that `recall` searches."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, cast

import msgspec

from lorelaw.agents.service.replies.receipts import cast_of, describe, receipt
from lorelaw.agents.service.replies.typed import without_empty
from lorelaw.agents.service.secrets.text_match import words
from lorelaw.agents.service.sessions.cache import LogEntryWithStates, OpenSession
from lorelaw.agents.service.sessions.log_notes import read_note
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.proposals import read_turn
from lorelaw.runtime.store.records import Projection
from lorelaw.runtime.visibility.views import GM, PUBLIC, has_view

if TYPE_CHECKING:
    from lorelaw.contracts import replies

IN_SUMMARY = "§"
"""Marks a second copy of each word of a summary, since a match there counts twice. No word contains this character."""
OVERLONG = "¶"
"""The term that stands for any word that is too long for the index."""

_VERSION = 1
"""Raise it when a release corrects what a participant is shown, so that no projection stored before is used."""
_MOST_PLAYERS = 32
"""A turn stores the projections of at most this many players."""
_LONGEST_TERM = 8000


def feed_name(who: str, language: str) -> str:
    """The game master's feed has no receipts, and so no language."""
    return f"{_VERSION}/{who}" if who == GM else f"{_VERSION}/{who}/{language}"


def usual_readers(opened: OpenSession) -> list[str]:
    """Those whose projections are stored with each turn."""
    return [GM, PUBLIC, *cast_of(opened)[:_MOST_PLAYERS]]


def project_for_all(opened: OpenSession, logged: Mapping[int, LogEntryWithStates]) -> dict[str, dict[int, Projection]]:
    """The projections of the usual readers in the session's language, by feed and under the keys of `logged`."""
    language, found = opened.session.language, dict[str, dict[int, Projection]]()
    with suppress(LorelawError):  # A view can exceed a limit. That must fail the reading of it, and not the turn.
        for who in usual_readers(opened):
            found[feed_name(who, language)] = {key: project(it, who, language) for key, it in logged.items()}
    return found


def project(logged: LogEntryWithStates, who: str, language: str) -> Projection:
    if logged.entry.kind == "start" or not has_view(logged.game.program, logged.after, who):
        return Projection(ends=True)
    data = log_entry(logged, who, language)
    if data is None:
        return Projection()
    terms = (term if len(term) <= _LONGEST_TERM else OVERLONG for term in search_terms(data))
    return Projection(msgspec.json.encode(data), " ".join(terms))


def log_entry(logged: LogEntryWithStates, who: str, language: str) -> replies.LogEntry | None:
    """`None` if nothing happened for `who`."""
    entry, translator = logged.entry, logged.game.words(language)
    if entry.is_note:
        if who == GM or not (rewind := read_note(entry.proposal).rewind):
            return None
        told: replies.Rewind = {"by": rewind.by, "turn": rewind.turn, "revision": rewind.revision}
        return {"turn": entry.turn, "rewind": told, "receipt": [rewind.sentence(translator)]}
    data = cast("replies.LogEntry", describe(logged, who))  # The game master's `events` are replaced below.
    if who != GM:
        return {**data, "receipt": receipt(logged, who, translator)} if len(data) > 1 else None
    notes: replies.GameMasterNotes = {
        "role": entry.role,
        "summary": entry.summary,
        "reason": entry.reason,
        "beside_events": {key: value for key, value in entry.proposal.items() if key != "events"},
        "events": entry.proposal.get("events", ()),
        "stop_play": _could_not_run(logged),
    }
    return {"revision": entry.revision, **data, **without_empty(notes)}


def search_terms(data: replies.LogEntry) -> list[str]:
    """The distinct words of an entry of someone's log."""
    in_summary = [IN_SUMMARY + word for word in words(data.get("summary", ""))]
    return list(dict.fromkeys([*words("\n".join(texts_in(data))), *in_summary]))


def texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from texts_in(inner)


def _could_not_run(logged: LogEntryWithStates) -> bool:
    """Whether an entry is a safe word that changed nothing, because a required argument names nothing."""
    if logged.entry.kind != "meta" or logged.entry.forward:
        return False
    from lorelaw.agents.service.sessions.safe_word import lacks_its_subject  # Most entries are turns.

    turn = read_turn(logged.game.program, logged.entry.proposal)
    return turn.unblockable and lacks_its_subject(logged.game.program, logged.after, turn.proposals[0])
