"""Screens narration before it is stored for a reader."""

from collections.abc import Iterator

from lorelaw.agents.service.secrets.guarded_text import Log
from lorelaw.agents.service.secrets.narration import leaks_in
from lorelaw.agents.service.secrets.reading import Reading
from lorelaw.agents.service.sessions.cache import OpenSession, RequestContext


def secrets_shown(
    call: RequestContext, live: OpenSession, reader: str, narration: str, own_words: str, log: Log
) -> list[str]:
    """The places of the secrets that `narration` would show to `reader`, who may be told their `own_words` again."""

    def could_look_up() -> Iterator[str]:
        from lorelaw.agents.service.secrets.background import background  # It imports pydantic.

        return background(call, live, reader)

    reading = Reading(live.sight(reader), log, own_words=own_words, background=could_look_up)
    return [place for _, place in leaks_in(narration, reading, sure_only=True)]
