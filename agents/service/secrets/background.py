"""What a reader could look up, which narration may therefore repeat."""

from collections.abc import Iterator

from lorelaw.agents.service.new_game.world_filter import wordings
from lorelaw.agents.service.replies.notices import notice_texts
from lorelaw.agents.service.sessions.cache import OpenSession, RequestContext
from lorelaw.agents.service.sessions.create import about_of
from lorelaw.contracts.lore import Lore


def background(call: RequestContext, live: OpenSession, who: str) -> Iterator[str]:
    """What a reader can read apart from the state and what they were told: their status, the guide and public lore."""
    about, words = about_of(call, live), live.words()
    for section in ("status", "footer"):
        yield from notice_texts(live, section, words, who)
    yield from (text for written in (about.title, about.summary, about.guide) for text in wordings(written))
    for entry in (*map(Lore.model_validate, live.game.bundle.lore), *about.lore):
        if entry.public and not entry.disabled and (not entry.worlds or live.session.world in entry.worlds):
            yield from (text for written in (entry.title, entry.text) for text in wordings(written))
