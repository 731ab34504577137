"""`new`, `worlds` and `guide`."""

import os
import secrets
from collections.abc import Mapping
from typing import cast

from lorelaw.agents.i18n.catalog import LANGUAGES
from lorelaw.agents.i18n.translator import Translator, read_language
from lorelaw.agents.service.new_game.character import settings
from lorelaw.agents.service.new_game.opening import Candidate, as_begun, candidate, counted, start
from lorelaw.agents.service.new_game.own_setting import as_tale, settled
from lorelaw.agents.service.new_game.world_filter import (
    Fit,
    Wishes,
    all_tags,
    character_places,
    content_tags,
    fitting,
    genders,
    player_counts,
)
from lorelaw.agents.service.new_game.world_patches import in_language, pick
from lorelaw.agents.service.replies.context import Form, next_turn
from lorelaw.agents.service.replies.typed import without_empty
from lorelaw.agents.service.secrets.text_match import letters
from lorelaw.agents.service.sessions.cache import RequestContext
from lorelaw.agents.service.sessions.create import (
    about_of,
    begin_session,
    find_game,
    find_subject,
    keep_session,
    proved,
    waivers,
)
from lorelaw.agents.service.sessions.idempotency import IdempotentRequest
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.sources import bundled_games
from lorelaw.contracts import replies, requests
from lorelaw.contracts.bundle import Bundle, encode
from lorelaw.contracts.errors import Detail, LorelawError, printable
from lorelaw.contracts.suggestions import nearest
from lorelaw.contracts.type_formats import accepted_values
from lorelaw.contracts.world import About
from lorelaw.runtime.io.json_input import invalid, join
from lorelaw.runtime.program import Program
from lorelaw.runtime.world_includes import load_world


def new(call: RequestContext, request: requests.New) -> replies.NewReply:
    attempt = IdempotentRequest.of(call, request)
    if reply := attempt.answered():
        return cast(replies.NewReply, reply)
    request, omissions = as_tale(request)
    bundle = proved(call, request.game, unproved=request.unproved)
    warnings = waivers([bundle], unproved=request.unproved)
    game = call.session_cache.load_game(encode(bundle))
    words = game.words(read_language(request.language or "en", bundle.translations))
    found, named = _candidates(bundle, request.world)
    if request.players is not None:
        found = {name: counted(Program(bundle.rules), world) for name, world in found.items()}
    abouts = {name: world.about for name, world in found.items()}
    _require_offered(abouts, request)
    wishes = _wishes(request)._replace(
        world=named,
        opening=request.opening,
        npc_gender=request.npc_gender,
        mostly_gender=request.mostly_gender,
        character=tuple(request.character),
        preferences=tuple(request.preferences),
    )
    fits = _fitting(abouts, wishes, words)
    # The opening's seed is shown in the reply, so the dice get a separate secret seed unless the caller chose one.
    seed = secrets.randbelow(10**9) if request.seed is None else request.seed
    world = found[pick(seed, "world", sorted(fits))]
    dice = secrets.token_hex(32) if request.seed is None else request.seed
    begun = start(game.program, world, fits[world.name], wishes, request, seed, words)
    about = settled(game.program, begun.state, as_begun(world.about, begun), begun.opening)
    draft = begin_session(call, game, begun.state, dice, words.language, world.name, unproved=request.unproved)

    def act() -> tuple[replies.NewReply, str]:
        live = keep_session(call, draft, about)
        opener, closer = next_turn(call, live, form=Form(request.lean))
        data: replies.NewReply = {
            **opener,
            "game": {"name": bundle.rules.name, "version": bundle.rules.version},
            "player": begun.player,
            "opening": begun.opening,
            **_unused(abouts, wishes),
            **omissions,
            **warnings,
            **closer,
        }
        return data, f"started the session {live.session.id}"

    return attempt.once(act)


def worlds(call: RequestContext, request: requests.Worlds) -> replies.WorldsReply:
    bundle = find_game(call, request.game)
    words, program = _words(bundle, request.language), Program(bundle.rules)
    found = {name: candidate(name, document) for name, document in bundle.worlds.items()}
    abouts = {name: (counted(program, it) if request.players else it).about for name, it in found.items()}
    fits = _fitting(abouts, _wishes(request), words) if abouts else {}
    listed = [_listing(program, found[name], fit, words.language) for name, fit in fits.items()]
    languages = list(dict.fromkeys([*LANGUAGES, *bundle.translations]))
    return {"game": bundle.rules.name, "about": bundle.rules.doc, "languages": languages, "worlds": listed}


def guide(call: RequestContext, request: requests.Guide) -> replies.GuideReply:
    if request.subject is None:
        games = {name: compile_game(name).rules.doc for name in bundled_games()}
        return {"games": games, "next": "`guide GAME` says how one is played, and `worlds GAME` lists its worlds."}
    bundle, live = find_subject(call, request.subject)
    if live:
        with call.session_cache.transaction(write=False):
            about, words = about_of(call, live), live.words(request.language)
    else:
        first = next(iter(bundle.worlds), "")
        about, words = candidate(first, bundle.worlds.get(first)).about, _words(bundle, request.language)
    rules = bundle.rules
    own = [event for event in rules.events if event.by == "player"]
    lines = [
        in_language(about.guide, words.language) or words.translations.get(rules.doc, rules.doc),
        words.phrase("Say what your character does, in your own words. The rules decide what comes of it."),
        words.phrase("You can always ask how things stand, look something up, save, or take back the last turn."),
    ]
    if always := [words.name(event.name) for event in own if event.unblockable]:
        lines.append(words.phrase("These always work, at any moment: {names}.", names=words.phrase(", ").join(always)))
    choices: list[replies.PlayerEvent] = [
        {"event": event.name, "name": words.name(event.name), "about": words.translations.get(event.doc, event.doc)}
        for event in own
    ]
    return {"game": rules.name, "lines": [line for line in lines if line], "only_you_can": choices}


def _words(bundle: Bundle, asked: str | None) -> Translator:
    language = read_language(asked or "en", bundle.translations)
    return Translator(Program(bundle.rules), language, bundle.translations.get(language, {}))


def _wishes(request: requests.Worlds) -> Wishes:
    lists = (tuple(request.tags), tuple(request.exclude_tags), tuple(request.exclude_worlds))
    return Wishes(None, request.query, *lists, request.mode, players=request.players)


def _fitting(abouts: Mapping[str, About], wishes: Wishes, words: Translator) -> dict[str, Fit]:
    try:
        return fitting(abouts, wishes)
    except LorelawError as error:
        raise words.error(error) from None


def _candidates(bundle: Bundle, asked: Mapping[str, object] | str | None) -> tuple[dict[str, Candidate], str | None]:
    """The worlds to choose among, and the name that was asked for."""
    if isinstance(asked, dict):
        return {"custom": candidate("custom", asked)}, None
    if isinstance(asked, str) and asked not in bundle.worlds and (os.path.lexists(asked) or set(asked) & set("./\\")):
        source = load_world(asked)
        if source.value is None:
            hint = "For a world with nothing in it, write {}."
            raise LorelawError("INVALID_INPUT", f"{source.name} is empty.", path="world", hint=hint)
        return {"custom": candidate("custom", source.value, source)}, None
    documents = bundle.worlds or {"empty": {}}
    named = asked if isinstance(asked, str) else None
    return {name: candidate(name, document) for name, document in documents.items()}, named


def _require_offered(abouts: Mapping[str, About], request: requests.New) -> None:
    offered = {
        "character": [
            key for it in abouts.values() for mode in [None, *it.modes] for key in character_places(it, mode)
        ],
        "preferences": [key for about in abouts.values() for key in about.preferences],
    }
    problems = [
        Detail(
            join(group, key),
            f"This game offers no `{printable(key)}` in `{group}`.",
            nearest(key, sorted({*offered[group]})),
        )
        for group, given in (("character", request.character), ("preferences", request.preferences))
        for key in given
        if key not in offered[group]
    ]
    if problems:
        raise invalid("The request", problems)


def _unused(abouts: Mapping[str, About], wishes: Wishes) -> replies.UnusedExclusions:
    """The exclusions that match nothing in the game.

    They are reported, so that a player does not rely on a misspelt one.
    """
    tags = {letters(tag) for about in abouts.values() for tag in all_tags(about)}
    unused = [tag for tag in wishes.exclude_tags if letters(tag) not in tags]
    unused += [name for name in wishes.exclude_worlds if name not in abouts]
    return {"unused_exclusions": unused} if unused else {}


def _listing(program: Program, world: Candidate, fit: Fit, language: str) -> replies.WorldListing:
    def types(group: str, places: Mapping[str, str]) -> dict[str, str]:
        found = settings(program, world.document, group, places)
        return {key: accepted_values(program, setting.type) for key, setting in found.items()}

    about = world.about
    listing: replies.WorldListing = {
        "name": world.name,
        "title": in_language(about.title, language),
        "summary": in_language(about.summary, language),
        "tags": about.tags,
        "can_exclude": content_tags(program, about),
        "players": player_counts(about),
        "modes": {
            key: {"title": in_language(mode.title, language), "summary": in_language(mode.summary, language)}
            for key, mode in about.modes.items()
        },
        "openings": list(fit.openings),
        "npc_genders": sorted(genders(about)),
        "character": types("character", character_places(about, fit.mode)),
        "preferences": types("preferences", about.preferences),
    }
    return without_empty(listing, keep="name")
