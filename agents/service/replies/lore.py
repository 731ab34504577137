"""The lore of a session, who may read each entry, and which entries a text mentions.

A commit calls this, so it reads entries with msgspec. `contracts/lore.py` validated them before they were stored.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import msgspec

from lorelaw.agents.service.sessions.cache import OpenSession, RequestContext
from lorelaw.agents.service.sessions.lru import SizedCache
from lorelaw.runtime.visibility.views import GM, PUBLIC, Sight

_Text = str | dict[str, str]
_SETTING_GLOBALS = ("premise", "tone")
_SHORTEST_WITH_PLURAL = 3
_FIRST_UNSPACED = "\u0e00"
"""From Thai on, most scripts put no space between words, or join particles to them."""


class LoreEntry(msgspec.Struct, frozen=True):
    """An entry, with the fields and defaults of `contracts.lore.Lore`."""

    title: _Text
    text: _Text
    id: str | None = None
    aliases: tuple[_Text, ...] = ()
    tags: tuple[str, ...] = ()
    worlds: tuple[str, ...] = ()
    public: bool = False
    visible_with: str | None = None
    keys: tuple[str, ...] = ()
    with_any: tuple[str, ...] = ()
    with_all: tuple[str, ...] = ()
    without_any: tuple[str, ...] = ()
    without_all: tuple[str, ...] = ()
    case_sensitive: bool = False
    whole_words: bool = True
    always: bool = False
    disabled: bool = False
    order: int = 100

    def worded(self, language: str) -> tuple[str, str]:
        """Its title and its text, in `language` or else in their first language."""
        title, text = (
            it if isinstance(it, str) else it.get(language) or next(iter(it.values())) for it in (self.title, self.text)
        )
        return title, text


class SettingText(NamedTuple):
    """A text that every prompt of a session quotes. One that is not `public` is kept from the narrator."""

    title: str
    text: str
    public: bool


class _HasLore(msgspec.Struct):
    """A bundle, or a world's `about`."""

    lore: tuple[LoreEntry, ...] = ()


_SESSION_LORE = SizedCache[tuple[str, int, int], tuple[LoreEntry, ...]](32 * 2**20)


def session_lore(call: RequestContext, live: OpenSession) -> tuple[LoreEntry, ...]:
    """The entries in play: the world's own, and those of the game that are true of this world."""
    session = live.session
    key = (session.family, session.game, session.about)
    if (found := _SESSION_LORE.get(key)) is None:
        # A session that is being started has no `about` in the store yet.
        about = call.session_cache.store.blob(session.about) if session.about > 0 else b"{}"
        own, shared = (msgspec.json.decode(data, type=_HasLore).lore for data in (about, live.game.data))
        entries = (*own, *(entry for entry in shared if not entry.worlds or session.world in entry.worlds))
        found = tuple(entry for entry in entries if not entry.disabled)
        _SESSION_LORE.put(key, found, 1000 + 4 * len(msgspec.json.encode(found)))
    return found


def setting_texts(call: RequestContext, live: OpenSession, language: str | None = None) -> list[SettingText]:
    """The globals `premise` and `tone`, if the game has them, and then the lore that is `always` in play."""
    everyone, slots, spoken = live.sight(PUBLIC), live.program.slots, live.words(language).language
    declared = {name: live.state.get(name) for name in _SETTING_GLOBALS if name in slots and not slots[name].keys}
    entries = sorted((entry for entry in session_lore(call, live) if entry.always), key=lambda entry: -entry.order)
    return [
        *(
            SettingText(name.title(), it, everyone.sees(name))
            for name, it in declared.items()
            if isinstance(it, str) and it
        ),
        *(SettingText(*entry.worded(spoken), may_read(everyone, entry)) for entry in entries),
    ]


def may_read(sight: Sight, entry: LoreEntry) -> bool:
    if sight.who == GM or entry.public:
        return True
    kind, _, rest = (entry.visible_with or "").partition(".")
    entity, _, field = rest.rpartition(".")
    if f"{kind}.{field}" in sight.program.slots and entity:
        return sight.sees(f"{kind}.{field}", (entity,))
    return kind in sight.program.kinds and sight.sees_entity(kind, rest)


def mentioned_lore(call: RequestContext, live: OpenSession, who: str, texts: Sequence[str], language: str) -> list[str]:
    """A line for each entry that `texts` mention and `who` may read, the most important first."""
    entries = mentioned(session_lore(call, live), texts)
    return [": ".join(entry.worded(language)) for entry in entries if may_read(live.sight(who), entry)]


def mentioned(entries: Sequence[LoreEntry], texts: Sequence[str]) -> list[LoreEntry]:
    """The entries whose keys `texts` mention, by falling `order`. One that is `always` in the prompt is left out."""
    story = _Story("\0".join(texts))
    found = [entry for entry in entries if entry.keys and not entry.always and _applies(entry, story)]
    return sorted(found, key=lambda entry: -entry.order)


def _applies(entry: LoreEntry, story: "_Story") -> bool:
    def has(key: str) -> bool:
        return story.mentions(key, case_sensitive=entry.case_sensitive, whole_words=entry.whole_words)

    return (
        any(map(has, entry.keys))
        and (not entry.with_any or any(map(has, entry.with_any)))
        and all(map(has, entry.with_all))
        and not any(map(has, entry.without_any))
        and not (entry.without_all and all(map(has, entry.without_all)))
    )


class _Story:
    """A text in which to look for keys."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _forms(self) -> dict[bool, str]:
        return {keep_case: _normal.__wrapped__(self._text, keep_case) for keep_case in (False, True)}

    def mentions(self, key: str, *, case_sensitive: bool, whole_words: bool) -> bool:
        """A whole word may be followed by a plural's `s` or `es`."""
        text, wanted = self._forms[case_sensitive], _normal(key, case_sensitive)
        endings = ("", "s", "es") if len(wanted) >= _SHORTEST_WITH_PLURAL else ("",)
        start = text.find(wanted) if wanted else -1
        while start >= 0:
            end = start + len(wanted)
            if not whole_words or (
                _is_edge(text, start)
                and any(text.startswith(it, end) and _is_edge(text, end + len(it)) for it in endings)
            ):
                return True
            start = text.find(wanted, start + 1)
        return False


@lru_cache(maxsize=2**14)
def _normal(text: str, keep_case: bool) -> str:
    text = re.sub(r"\s+", " ", unicodedata.normalize("NFKC", text).replace("’", "'")).strip()
    return text if keep_case else text.casefold()


def _is_edge(text: str, position: int) -> bool:
    """Whether a word may begin or end here."""
    around = text[max(position - 1, 0) : position + 1]
    return len(around) < 2 or not all(map(_is_in_spaced_word, around))


def _is_in_spaced_word(letter: str) -> bool:
    return letter.isalnum() and (letter < _FIRST_UNSPACED or "\u1e00" <= letter < "\u2000")
