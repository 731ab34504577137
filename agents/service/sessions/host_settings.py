"""The parts of a game's `table.yaml` files that a lean context needs.

Reading those files takes a YAML parser and pydantic, which load more slowly than a commit runs. So the result is
cached in the store, under a stamp of everything that it was computed from.
"""

import os
import zlib
from contextlib import suppress

import msgspec

from lorelaw import __version__, prompts
from lorelaw.agents.service.sessions.archive import put_shared_document
from lorelaw.agents.service.sessions.cache import OpenSession, SessionCache
from lorelaw.contracts.bundle import Document
from lorelaw.contracts.errors import LorelawError

_DOCUMENT = "host-settings"


class HostSettings(msgspec.Struct, frozen=True):
    """See `Table` in contracts/host_config.py. `twists` are pairs of a notice's name, or `None`, and a text."""

    stamp: str = ""
    common: frozenset[str] = frozenset()
    cues: dict[str, list[str]] = {}
    skip: Document = {}
    twists: list[tuple[str | None, str]] = []


def host_settings(session_cache: SessionCache, live: OpenSession) -> HostSettings:
    """A file with a mistake gives no settings, so that play goes on. `lorelaw prompt` reports the mistake."""
    if live.game.host_settings is None:
        stamp, family = _stamp(session_cache.folder, live), live.session.family
        found = _stored(session_cache.store.document(family, _DOCUMENT))
        if found.stamp != stamp:
            found = _read(session_cache, live, stamp)

            def store() -> None:
                with suppress(LorelawError):
                    put_shared_document(session_cache.database, family, _DOCUMENT, msgspec.json.encode(found))

            session_cache.current.after_commit.append(store)
        live.game.host_settings = found
    return live.game.host_settings


def _stored(data: bytes | None) -> HostSettings:
    try:
        return msgspec.json.decode(data or b"{}", type=HostSettings)
    except msgspec.DecodeError:
        return HostSettings()


def _stamp(home: str, live: OpenSession) -> str:
    rules, parts = live.program.rules, [__version__, zlib.crc32(live.game.data)]
    folders = ["", *(f"packs/{pack.removeprefix('std.')}" for pack in rules.packs), f"games/{rules.name}"]
    for root in (os.path.dirname(prompts.__file__), os.path.join(home, "prompts")):
        for folder in folders:
            with suppress(OSError):
                status = os.stat(os.path.join(root, folder, "table.yaml"))
                parts += [folder, status.st_mtime_ns, status.st_size]
    return " ".join(map(str, parts))


def _read(session_cache: SessionCache, live: OpenSession, stamp: str) -> HostSettings:
    from lorelaw.agents.prompts.declarations import read_table
    from lorelaw.agents.prompts.layers import layers

    try:
        table = read_table(live.program, layers(live.game.bundle, session_cache.home))
    except LorelawError:
        return HostSettings(stamp)
    twists = [(twist.about, twist.text) for twist in table.twists]
    return HostSettings(stamp, frozenset(table.common or ()), table.cues, table.skip, twists)
