"""A safe word that fails, for whatever reason, must still stop play."""

from collections.abc import Mapping

from lorelaw.agents.service.library import Call
from lorelaw.contracts.errors import Json, LorelawError
from lorelaw.runtime.documents import unquote

_NOT_STORED = "The safe word was not stored, so stop play now, and do not go on until it is."


def stop_play(call: Call, request: Mapping[str, Json], error: LorelawError) -> LorelawError:
    """`error`, saying to stop play if it is a safe word that was not stored, or if there is no telling."""
    events = _events(request)
    try:
        with call.session(str(request.get("session"))) as live:
            named = [event.get("event") for event in events]
            if not any(event.unblockable and event.name in named for event in live.program.rules.events):
                return error
            lead = live.words().phrase(_NOT_STORED)
    except LorelawError:
        by_a_player = len(events) == 1 and (call.role.viewer or "as" in events[0])
        if not by_a_player and error.code not in ("STORAGE_BUSY", "STORAGE_FAILED", "UNSUPPORTED_VERSION"):
            return error
        lead = "If this was a pause or a boundary, stop play now: it was not stored."
    return LorelawError(error.code, f"{lead} {error.message}", error.details, extra={**error.extra, "stop_play": True})


def _events(request: Mapping[str, Json]) -> list[Mapping[str, Json]]:
    """The events that a request proposes, however ill formed it is."""
    turns = [request, *_objects(request.get("turns"))]
    return [event for turn in turns for event in _objects(turn.get("events"))]


def _objects(raw: Json) -> list[Mapping[str, Json]]:
    given = unquote(raw)
    items = map(unquote, given) if isinstance(given, list | tuple) else [given]
    return [item for item in items if isinstance(item, Mapping)]
