"""Which worlds, openings and variants fit what the player asked for."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lorelaw.agents.service.secrets.text_match import Query, letters
from lorelaw.contracts.errors import Detail, LorelawError, printable
from lorelaw.contracts.world import About, Mode, Opening, Text, Variant


class Wishes(NamedTuple):
    """The player's filters on worlds, openings and variants. A filter at its default excludes nothing."""

    world: str | None = None
    query: str = ""
    tags: tuple[str, ...] = ()
    exclude_tags: tuple[str, ...] = ()
    exclude_worlds: tuple[str, ...] = ()
    mode: str | None = None
    opening: str | None = None
    npc_gender: str | None = None
    character: tuple[str, ...] = ()
    preferences: tuple[str, ...] = ()

    def excludes(self, tags: Iterable[str]) -> bool:
        return not _tags(tags).isdisjoint(_tags(self.exclude_tags))


class Fit(NamedTuple):
    """The openings and variants of one world that pass the filters."""

    mode: str | None
    openings: dict[str, Opening]
    cast: dict[str, dict[int, Variant]]


def fitting(worlds: Mapping[str, About], wishes: Wishes) -> dict[str, Fit]:
    """The worlds that pass every filter. Raises NO_MATCH, with the filters that could be relaxed, if none does."""
    if found := _fits(worlds, wishes):
        return found
    made = {name: value for name, value in wishes._asdict().items() if value}
    relax = [name for name in made if _fits(worlds, Wishes(**{key: made[key] for key in made if key != name}))]
    hopeless = [name for name, value in made.items() if not _fits(worlds, Wishes(**{name: value}))]
    details = [
        Detail(name, _failure(name, made[name], alone=name in hopeless), _on_offer(name, worlds))
        for name in hopeless or relax or made
    ]
    message = "Nothing fits those wishes. Ask the player what to relax; do not choose for them."
    raise LorelawError("NO_MATCH", message, details, extra={"relax": relax})


def character_places(about: About, mode: str | None) -> dict[str, str]:
    """The character options that a player may set in a mode, each with the place that it sets."""
    own = about.modes.get(mode or "", Mode()).character
    return about.character if own is None else own


def all_tags(about: About) -> list[str]:
    """Every tag whose exclusion would change something in the world."""
    variants = [variant for part in about.cast.values() for variant in part]
    parts: list[Opening | Variant] = [*about.openings.values(), *variants]
    return sorted({*about.tags, *about.exclusions, *(tag for part in parts for tag in part.tags)})


def wordings(text: Text) -> list[str]:
    """`text` in each of its languages."""
    return [text] if isinstance(text, str) else list(text.values())


def _fits(worlds: Mapping[str, About], wishes: Wishes) -> dict[str, Fit]:
    query = Query(wishes.query)
    return {
        name: fit
        for name, about in worlds.items()
        if wishes.world in (None, name)
        and name not in wishes.exclude_worlds
        and _tags(wishes.tags) <= _tags(about.tags)
        and not wishes.excludes(about.tags)
        and query.all_in([name, *about.tags, *wordings(about.title), *wordings(about.summary)])
        and set(wishes.preferences) <= set(about.preferences)
        and (fit := _fit(about, wishes))
    }


def _fit(about: About, wishes: Wishes) -> Fit | None:
    cast = {part: _variants(variants, wishes) for part, variants in about.cast.items()}
    modes: list[str | None] = [mode for mode in about.modes or [None] if wishes.mode in (None, mode)]
    for mode in modes if all(cast.values()) else ():
        openings = {
            name: opening
            for name, opening in about.openings.items()
            if wishes.opening in (None, name)
            and (not opening.modes or mode in opening.modes)
            and not wishes.excludes(opening.tags)
        }
        needs_opening = about.openings or wishes.opening
        if (openings or not needs_opening) and set(wishes.character) <= set(character_places(about, mode)):
            return Fit(mode, openings, cast)
    return None


def _variants(variants: list[Variant], wishes: Wishes) -> dict[int, Variant]:
    gender = wishes.npc_gender if any(variant.gender for variant in variants) else None
    return {
        index: variant
        for index, variant in enumerate(variants)
        if not wishes.excludes(variant.tags) and (gender is None or letters(gender) == letters(variant.gender or ""))
    }


def _tags(tags: Iterable[str]) -> set[str]:
    return set(map(letters, tags))


def _failure(wish: str, value: str | tuple[str, ...], *, alone: bool) -> str:
    shown = printable(value if isinstance(value, str) else ", ".join(value))
    return f"Nothing to play meets `{wish}` ({shown}){'' if alone else ' together with the other wishes'}."


def _on_offer(wish: str, worlds: Mapping[str, About]) -> str:
    def offers(name: str, about: About) -> Iterable[str]:
        match wish:
            case "tags":
                return about.tags
            case "exclude_tags":
                return all_tags(about)
            case "mode":
                return about.modes
            case "opening":
                return about.openings
            case "npc_gender":
                return [variant.gender for part in about.cast.values() for variant in part if variant.gender]
            case "character":
                return [key for mode in about.modes or [None] for key in character_places(about, mode)]
            case "preferences":
                return about.preferences
            case _:
                return [name]

    found = dict.fromkeys(item for name, about in worlds.items() for item in offers(name, about))
    return f"On offer: {', '.join(found)}." if found else "This game offers no such choice."
