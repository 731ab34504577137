"""Screens narration before it is stored for a reader."""

from lorelaw.agents.service.secrets.guarded_text import Log, secrets_in
from lorelaw.agents.service.sessions.cache import OpenSession


def secrets_shown(live: OpenSession, reader: str, narration: str, own_words: str, log: Log) -> list[str]:
    """The places of the secrets that `narration` would show to `reader`, who may be told their `own_words` again."""
    sight = live.sight(reader)

    def places(text: str) -> list[str]:
        named = secrets_in(live.program, live.state, text)
        return [secret.name(live.program) for secret in named if not secret.known_to(sight, log)]

    found = places(narration)
    guessed = places(own_words) if found and own_words else []
    return [place for place in found if place not in guessed]
