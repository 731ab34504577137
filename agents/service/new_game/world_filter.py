"""Which worlds, openings and variants fit what the player asked for."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lorelaw.agents.service.secrets.text_match import Query, letters
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, LorelawError, printable
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.world import About, Mode, Opening, Text, Variant
from lorelaw.runtime.program import Program


class Wishes(NamedTuple):
    """The player's filters on worlds, openings and variants. A filter at its default excludes nothing."""

    world: str | None = None
    query: str = ""
    tags: tuple[str, ...] = ()
    exclude_tags: tuple[str, ...] = ()
    exclude_worlds: tuple[str, ...] = ()
    mode: str | None = None
    opening: str | None = None
    players: int | None = None
    npc_gender: str | None = None
    mostly_gender: str | None = None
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


def content_tags(program: Program, about: About) -> list[str]:
    """The tags that a player may wish to keep out: not those that only give a genre, a length or a setting.

    A tag of the world itself counts if `content` or `exclusions` has it, or if a safe word can rule it out.
    """
    asked = (plain(param.type) for event in program.rules.events if event.unblockable for param in event.params)
    ruled_out = {member for of in asked if isinstance(of, ir.EnumType) for member in program.enums[of.name].members}
    return all_tags(about.model_copy(update={"tags": [it for it in about.tags if it in {*about.content, *ruled_out}]}))


def player_counts(about: About) -> list[int]:
    """The numbers of players that the world says it takes."""
    return sorted({*map(int, about.players), *(mode.players for mode in about.modes.values() if mode.players)})


def genders(about: About) -> list[str]:
    return list(dict.fromkeys(it.gender for part in about.cast.values() for it in part if it.gender))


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
    modes = [mode for mode in modes if _seats(about, mode, wishes.players)]
    for mode in modes if all(cast.values()) and _can_be_mostly(cast, wishes.mostly_gender) else ():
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


def _seats(about: About, mode: str | None, players: int | None) -> bool:
    own = about.modes.get(mode or "", Mode()).players
    return players is None or (players == own if own else str(players) in about.players)


def of_gender(variants: Mapping[int, Variant], gender: str, *, same: bool = True) -> dict[int, Variant]:
    """A part's variants of this gender or, unless `same`, of any other."""
    return {n: it for n, it in variants.items() if it.gender and (letters(it.gender) == letters(gender)) == same}


def _can_be_mostly(cast: Mapping[str, Mapping[int, Variant]], gender: str | None) -> bool:
    gendered = [part for part in cast.values() if any(variant.gender for variant in part.values())]
    return gender is None or 2 * sum(bool(of_gender(part, gender)) for part in gendered) > len(gendered)


def _variants(variants: list[Variant], wishes: Wishes) -> dict[int, Variant]:
    gender = wishes.npc_gender if any(variant.gender for variant in variants) else None
    return {
        index: variant
        for index, variant in enumerate(variants)
        if not wishes.excludes(variant.tags) and (gender is None or letters(gender) == letters(variant.gender or ""))
    }


def _tags(tags: Iterable[str]) -> set[str]:
    return set(map(letters, tags))


def _failure(wish: str, value: int | str | tuple[str, ...], *, alone: bool) -> str:
    shown = printable(", ".join(value) if isinstance(value, tuple) else str(value))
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
            case "players":
                return map(str, player_counts(about))
            case "npc_gender" | "mostly_gender":
                return genders(about)
            case "character":
                return [key for mode in about.modes or [None] for key in character_places(about, mode)]
            case "preferences":
                return about.preferences
            case _:
                return [name]

    found = dict.fromkeys(item for name, about in worlds.items() for item in offers(name, about))
    return f"On offer: {', '.join(found)}." if found else "This game offers no such choice."
