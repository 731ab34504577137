"""Games on their way into the store, and what a session keeps of its world."""

import re
import secrets

from lorelaw.agents.service.draft import Draft
from lorelaw.agents.service.library import Call, Game, Live, now
from lorelaw.compiler.build import compile_game
from lorelaw.contracts.bundle import Bundle, encode
from lorelaw.contracts.starting import About
from lorelaw.runtime.store.records import Session


def is_session(subject: str) -> bool:
    return re.fullmatch("s[0-9]+", subject) is not None


def find_subject(call: Call, subject: str) -> tuple[Bundle, Live | None]:
    """The game of a session, or the game of that name or path."""
    if is_session(subject):
        with call.session(subject) as live:
            return live.game.bundle, live
    return compile_game(subject), None


def proved(game: str | Bundle, *, unproved: bool) -> Bundle:
    """The game with its inferred helpers, or UNPROVED. Rules that run `unproved` are tested as play goes instead."""
    if unproved:
        return game if isinstance(game, Bundle) else compile_game(game)
    from lorelaw.compiler.prover.api import proved_bundle  # Slow to import, and only for starting or moving a game.

    return proved_bundle(game)


def pin(call: Call, bundle: Bundle) -> Game:
    """Stores a bundle, so that no later edit or upgrade can change a game in progress."""
    data = encode(bundle)
    return Game(call.library.store.put_blob(data), data)


def begin_session(
    call: Call, game: Game, seed: int | str, about: About, language: str, world: str | None, *, unproved: bool
) -> Draft:
    """A session with an empty log, at revision 0."""
    store, rules = call.library.store, game.program.rules
    session = Session(
        id=store.next_session_id(),
        family=secrets.token_hex(8),
        name=rules.name,
        version=rules.version,
        game=game.blob,
        seed=seed,
        head=0,
        revision=-1,
        turn=0,
        created=now(),
        updated=now(),
        about=store.put_blob(about.model_dump_json(include={"title", "guide", "names"}).encode()),
        language=language,
        world=world,
        unproved=unproved,
    )
    return Draft(call.library, Live(session, game, game.program.blank))


def about_of(call: Call, live: Live) -> About:
    """The title, the guide and the name pools of a session's world."""
    return About.model_validate_json(call.library.store.blob(live.session.about))
