"""Finds and proves the game for a new session, and stores the session."""

import re
import secrets
from collections.abc import Iterable

from msgspec.structs import replace

from lorelaw.agents.service.sessions.cache import LoadedBundle, OpenSession, RequestContext, now
from lorelaw.agents.service.sessions.draft import Draft
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.sources import bundled_games
from lorelaw.contracts import replies
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.world import About
from lorelaw.runtime.state import State
from lorelaw.runtime.store.records import Session

_KEPT_ABOUT = {"title", "guide", "names", "lore", "player", "openings", "menus"}


def is_session(subject: str) -> bool:
    return re.fullmatch("s[0-9]+", subject) is not None


def find_subject(caller: RequestContext, subject: str) -> tuple[Bundle, OpenSession | None]:
    """The game of a session, or the game of that name or path."""
    if is_session(subject):
        with caller.session(subject) as opened:
            return opened.game.bundle, opened
    return find_game(caller, subject), None


def find_game(caller: RequestContext, game: str) -> Bundle:
    if caller.role.viewer and game not in bundled_games():
        # An error would quote the file, which could be an export or a world with secrets.
        raise caller.role.forbidden("read a game's files", hint="Name a bundled game, or for `guide` your session.")
    return compile_game(game)


def proved(caller: RequestContext, game: str | Bundle, *, unproved: bool) -> Bundle:
    """The game with its inferred helpers, or UNPROVED. With `unproved`, claims are checked during play instead."""
    if unproved:
        return game if isinstance(game, Bundle) else compile_game(game)
    from lorelaw.compiler.prover.api import proved_bundle  # Slow to import, and only for starting or moving a game.

    try:
        return proved_bundle(game, progress=caller.progress)
    finally:
        if caller.progress:
            caller.progress("", 0, 0)


def waivers(bundles: Iterable[Bundle], *, unproved: bool) -> replies.Warnings:
    """The `warnings` of a reply: the claims that fail, but do not stop a bundle of format 1 from playing."""
    old = [] if unproved else [bundle for bundle in bundles if bundle.format_version == 1]
    if not old:
        return {}
    from lorelaw.compiler.prover.api import check

    waived = (finding for bundle in old for finding in check(bundle).findings if finding.waived)
    warnings: list[replies.Waived] = [
        {"claim": each.id, "verdict": each.verdict, "message": each.message} for each in waived
    ]
    return {"warnings": warnings} if warnings else {}


def begin_session(
    caller: RequestContext,
    game: LoadedBundle,
    state: State,
    seed: int | str,
    language: str,
    world: str | None,
    *,
    unproved: bool,
) -> Draft:
    """A session at its start. It needs no transaction until `keep_session`."""
    session = Session(secrets.token_hex(8), seed, now(), language, world, unproved)
    draft = Draft(caller.session_cache, OpenSession(session, game, state))
    draft.begin(game, state)
    return draft


def keep_session(caller: RequestContext, draft: Draft, about: About) -> OpenSession:
    """Stores a session that has just begun, under a new id."""
    assign_id(caller, draft)
    return draft.keep(about.model_dump_json(include=_KEPT_ABOUT, exclude_defaults=True).encode())


def assign_id(caller: RequestContext, draft: Draft) -> None:
    """Makes a draft a new session. The id is taken before the commit, because the reply contains it."""
    session = draft.session
    name = caller.session_cache.current.write_now(session.family, lambda store: store.new_session_id())
    draft.session = replace(session, id=name, rewound=session.revision)


def about_of(caller: RequestContext, opened: OpenSession) -> About:
    """What a session keeps of its world's `about`."""
    return About.model_validate_json(caller.session_cache.store.blob(opened.session.about))
