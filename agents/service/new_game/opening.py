"""Builds the start of a game: draws the variants, patches and checks the world, and fills in the opening scene."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.service.new_game.world_filter import Fit, Wishes, character_places, of_gender, player_counts
from lorelaw.agents.service.new_game.world_patches import (
    Place,
    WorldPatcher,
    fill_places,
    in_language,
    pick,
    read_place,
)
from lorelaw.agents.service.replies.receipts import worded
from lorelaw.agents.service.replies.typed import without_empty
from lorelaw.agents.service.secrets.text_match import letters
from lorelaw.contracts import replies, requests
from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.contracts.ir import TEXT
from lorelaw.contracts.menus import Menus
from lorelaw.contracts.suggestions import nearest
from lorelaw.contracts.validation import parse
from lorelaw.contracts.world import About, Mode, Opening, Patch, Variant
from lorelaw.runtime.io.files import Source
from lorelaw.runtime.io.json_input import join, unquote
from lorelaw.runtime.messages import place_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State
from lorelaw.runtime.visibility.views import PUBLIC, Sight, players
from lorelaw.runtime.worlds import read_world, start_world


class Candidate(NamedTuple):
    """A world that could be played. `source` is its file, if errors can point at lines in one."""

    name: str
    document: Json
    about: About
    source: Source | None = None


class Start(NamedTuple):
    state: State
    player: str | None
    opening: replies.Opening


def candidate(name: str, document: Json, source: Source | None = None) -> Candidate:
    about = document.get("about") if isinstance(document, Mapping) else None
    with _errors_located(name, source):
        return Candidate(name, document, parse(About, about or {}, "about"), source)


def counted(program: Program, world: Candidate) -> Candidate:
    """A world that says nothing of its number of players, as one that takes the number that it has."""
    if player_counts(world.about):
        return world
    with _errors_located(world.name, world.source):
        number = len(players(program, read_world(program, world.document)))
    return world._replace(about=world.about.model_copy(update={"players": {str(number): Patch()}}))


def start(
    program: Program, world: Candidate, fit: Fit, wishes: Wishes, request: requests.New, seed: int, words: Translator
) -> Start:
    """The start that `seed` draws from what fits."""
    about, mode = world.about, world.about.modes.get(fit.mode or "", Mode())
    weights = [opening.weight for opening in fit.openings.values()]
    scene = pick(seed, "opening", list(fit.openings), weights) if fit.openings else None
    with _errors_located(world.name, world.source):
        if about == About():
            state = start_world(program, world.document)
        else:
            state = _patched(program, world, fit, scene, wishes, request, seed, words.language)
        player = _player(program, state, mode.player or about.player)
        opening: replies.Opening = {
            "world": world.name,
            "title": in_language(about.title, words.language),
            "mode": fit.mode or "",
        }
        if scene:
            sight, path = Sight(program, state, player or PUBLIC), join("about.openings", scene)
            parts = {f"choices[{n}]": choice for n, choice in enumerate(about.openings[scene].choices)}
            text, *choices = (
                told_to(sight, in_language(text, words.language), f"{path}.{part}", words)
                for part, text in {"text": about.openings[scene].text, **parts}.items()
            )
            opening |= {"name": scene, "text": text, "choices": choices}
    return Start(state, player, {**without_empty(opening), "seed": seed})


def as_begun(about: About, begun: Start) -> About:
    """`about` with the player who was chosen, and with only the opening that was drawn, as it was told."""
    if about.menus:
        _check_menus(about)
    told = begun.opening
    openings = {told["name"]: Opening(text=told.get("text", ""), choices=[*told["choices"]])} if "name" in told else {}
    return about.model_copy(update={"player": begun.player, "openings": openings})


def _check_menus(about: About) -> None:
    """Checks the shape. The expressions are compiled only when the world is played from menus."""
    for name, outcomes in parse(Menus, about.menus, "about.menus").openings.items():
        path = join("about.menus.openings", name)
        if name not in about.openings:
            hint = nearest(name, about.openings, "openings")
            raise LorelawError("INVALID_INPUT", f"There is no opening `{printable(name)}`.", path=path, hint=hint)
        if len(outcomes) != (wanted := len(about.openings[name].choices)):
            message, hint = f"This opening has {wanted} choices.", "Give an outcome for each. It may be {}."
            raise LorelawError("INVALID_INPUT", message, path=path, hint=hint)


def _patched(
    program: Program,
    world: Candidate,
    fit: Fit,
    scene: str | None,
    wishes: Wishes,
    request: requests.New,
    seed: int,
    language: str,
) -> State:
    about = world.about
    read_world(program, world.document)
    tailor = WorldPatcher(program, _plain(world.document), about, seed, language)
    tailor.reserved = {letters(value) for value in request.character.values() if isinstance(value, str)}
    if language in about.languages:
        tailor.patch(about.languages[language], join("about.languages", language))
    if fit.mode:
        tailor.patch(about.modes[fit.mode].patch, f"about.modes.{fit.mode}.patch")
    if seats := about.players.get(str(wishes.players)):
        tailor.patch(seats, join("about.players", str(wishes.players)))
    for part, variants in (_mostly(fit.cast, wishes.mostly_gender, seed) if wishes.mostly_gender else fit.cast).items():
        index = pick(seed, f"cast/{part}", list(variants), [variant.weight for variant in variants.values()])
        tailor.patch(variants[index].patch, f"about.cast.{part}[{index}].patch")
    if scene:
        tailor.patch(about.openings[scene].patch, f"about.openings.{scene}.patch")
    for tag, patch in about.exclusions.items():
        if wishes.excludes([tag]):
            tailor.patch(patch, join("about.exclusions", tag))
    for group, places, given in (
        ("character", character_places(about, fit.mode), request.character),
        ("preferences", about.preferences, request.preferences),
    ):
        for key, value in given.items():
            declared = join(f"about.{group}", key)
            tailor.set(read_place(program, places[key], declared), value, join(group, key), declared)
    document = tailor.finish()
    try:
        return start_world(program, document)
    except LorelawError as error:
        raise LorelawError(error.code, error.message, [*map(tailor.trace, error.details)], extra=error.extra) from None


def _mostly(cast: Mapping[str, dict[int, Variant]], gender: str, seed: int) -> dict[str, dict[int, Variant]]:
    """Narrows the parts so that a third of them at most, drawn by the seed, go to other genders."""
    gendered = [part for part, variants in cast.items() if any(variant.gender for variant in variants.values())]
    others = [part for part in gendered if not of_gender(cast[part], gender)]
    free = [part for part in gendered if part not in others and of_gender(cast[part], gender, same=False)]
    while free and len(others) < len(gendered) // 3:
        others.append(free.pop(pick(seed, f"mostly/{len(others)}", range(len(free)))))
    return {**cast, **{part: of_gender(cast[part], gender, same=part not in others) for part in gendered}}


def _plain(document: Json) -> dict[str, Json]:
    """Normalises a world that the runtime has accepted: drops nulls, and decodes objects sent as JSON strings."""

    def unfolded(item: Json, depth: int) -> Json:
        found = unquote(item) or {}
        assert isinstance(found, Mapping)
        return {key: unfolded(value, depth - 1) if depth > 1 else value for key, value in found.items()}

    parts = unfolded(document, 1)
    assert isinstance(parts, Mapping)
    return {"entities": unfolded(parts.get("entities"), 3), "state": unfolded(parts.get("state"), 1)}


def _player(program: Program, state: State, named: str | None) -> str | None:
    playing = players(program, state)
    if named is not None and named not in playing:
        message = f"`{printable(named)}` is not a player's character in this world."
        raise LorelawError("INVALID_INPUT", message, path="about.player", hint=nearest(named, playing, "players"))
    return named or next(iter(playing), None)


def told_to(sight: Sight, text: str, path: str, words: Translator) -> str:
    """An opening's text with its places filled in. It raises if one of them is out of sight."""

    def value_of(place: Place) -> str:
        if not sight.sees(*place):
            message = f"The opening mentions `{place_name(sight.program, *place)}`, which the player does not see."
            raise LorelawError("INVALID_INPUT", message, path=path, hint="Mention only what exists and is in sight.")
        value = sight.value(*place)
        slot = sight.program.slots[place.slot]
        return value if isinstance(value, str) and slot.type == TEXT else worded(sight, slot.type, value, words)

    return fill_places(sight.program, text, path, value_of)


@contextmanager
def _errors_located(name: str, source: Source | None) -> Iterator[None]:
    """Adds the world's name to an error, and the line if the world is a file. Errors in the request are left alone."""
    try:
        yield
    except LorelawError as error:
        if any(detail.path.startswith(("character", "preferences")) for detail in error.details):
            raise
        if source:
            raise source.locate(error) from None
        raise LorelawError(error.code, error.message, error.details, extra={**error.extra, "world": name}) from None
