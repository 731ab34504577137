"""Screens narration before it is stored for a reader."""

from lorelaw.agents.service.secrets.guarded_text import Log
from lorelaw.agents.service.secrets.narration import leaks_in
from lorelaw.agents.service.secrets.reading import Reading
from lorelaw.agents.service.sessions.cache import OpenSession


def secrets_shown(live: OpenSession, reader: str, narration: str, own_words: str, log: Log) -> list[str]:
    """The places of the secrets that `narration` would show to `reader`, who may be told their `own_words` again."""
    reading = Reading(live.sight(reader), log, own_words=own_words)
    return [place for _, place in leaks_in(narration, reading, sure_only=True)]
