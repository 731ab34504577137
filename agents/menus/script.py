"""Merges the `menus` of a game's packs, of the game and of its world, and keeps what they compile to."""

import json
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.menus.compilation import Compilation
from lorelaw.agents.menus.entries import OPENING, WAIT, Offer, Rule, Script
from lorelaw.agents.prompts.declarations import TABLE, parsed
from lorelaw.agents.prompts.layers import Layer, layers
from lorelaw.agents.service.new_game.opening import candidate
from lorelaw.agents.service.new_game.world_patches import in_language
from lorelaw.agents.service.sessions.lru import SizedCache
from lorelaw.compiler.frontend.queries import QueryCompiler
from lorelaw.contracts import menus
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.host_config import Table
from lorelaw.contracts.validation import parse
from lorelaw.contracts.world import About
from lorelaw.runtime.io import files
from lorelaw.runtime.io.json_input import join
from lorelaw.runtime.program import Program
from lorelaw.runtime.worlds import read_world

_Entry = TypeVar("_Entry", bound=menus.Entry)
_Made = TypeVar("_Made")
_Entities = tuple[tuple[str, str], ...]

_compilers: SizedCache[object, QueryCompiler] = SizedCache(8)
_scripts: SizedCache[object, Script] = SizedCache(128)
_compiling = threading.Lock()


class _Origin(NamedTuple):
    """One `menus` object. Only a world's may name `entities`."""

    menus: menus.Menus
    path: str
    source: files.Source | None = None
    shipped: bool = False
    entities: _Entities = ()


def script_of(client: SessionClient) -> Script:
    view = client.service.host_view(client.session)
    bundle, state = client.service.bundle(client.session), view.position().state
    entities = [(kind.name, entity) for kind in bundle.rules.kinds for entity in state.ids(kind.name)]
    return load_script(bundle, client.home, view.about(), entities)


def check_menus(bundle: Bundle, home: Path) -> None:
    """Raises at the first mistake in a game's menus, or in those of a world with any of its openings."""
    load_script(bundle, home)
    for name, document in bundle.worlds.items():
        if not (about := candidate(name, document).about).menus:
            continue
        state = read_world(Program(bundle.rules), document)
        own = [(kind.name, entity) for kind in bundle.rules.kinds for entity in state.ids(kind.name)]
        for scene, opening in about.openings.items() or [("", None)]:
            added = [(kind, it) for kind, ids in opening.patch.entities.items() for it in ids] if opening else []
            try:
                load_script(bundle, home, about.model_copy(update={"openings": {scene: opening}}), [*own, *added])
            except LorelawError as error:
                message = f"In the world `{name}`: {error.message}"
                raise LorelawError(error.code, message, error.details, extra={"world": name}) from None


def load_script(
    bundle: Bundle, home: Path, about: About | None = None, everything: Iterable[tuple[str, str]] = ()
) -> Script:
    """The script of a game, with that of a world which has begun as `about` says and has `everything` in it.

    `home` has the user's overrides.
    """
    about = about or About()
    written, tables = json.dumps(about.menus, ensure_ascii=False), layers(bundle, home)
    tables = [layer for layer in tables if layer.name == TABLE and layer.text.strip()]
    mentioned = set(re.findall(r"\w+", written))
    entities = tuple((kind, entity) for kind, entity in everything if entity in mentioned)
    name, opening = next(iter(about.openings.items()), ("", None))
    rules = (bundle.format_version, *bundle.sources.items())
    key = (rules, *tables, written, entities, name if about.menus else "")
    with _compiling:
        if (script := _scripts.get(key)) is None:
            compiler = _compilers.get(rules) or QueryCompiler(bundle)
            _compilers.put(rules, compiler, 1)
            world = _Origin(parse(menus.Menus, about.menus, "about.menus"), "about.menus", entities=entities)
            script = _Merger(Program(bundle.rules), compiler, tables, world).script(name)
            _scripts.put(key, script, 1)
    told = [in_language(choice, "") for choice in opening.choices] if opening else []
    return script._replace(player=about.player, opening=told)


class _Merger:
    def __init__(self, program: Program, compiler: QueryCompiler, tables: Sequence[Layer], world: _Origin) -> None:
        self._program, self._compiler, self._world = program, compiler, world
        self._tables: list[Table] = []
        self._origins: list[_Origin] = []
        self._skipped: list[str] = []
        for layer in tables:
            source = parsed(layer)
            with source.locating():
                self._tables.append(table := parse(Table, source.value or {}))
            if table.menus:
                shipped = layer.source.startswith("packs/")
                own = _beside_own_events(program, table.menus) if shipped else table.menus
                self._origins.append(_Origin(own, "menus", source, shipped))
        self._origins.append(world)

    def script(self, opening: str) -> Script:
        offers = self._offers()
        removed = {name for origin in self._origins for name, it in origin.menus.choices.items() if it is None}
        replies: dict[str, list[Rule]] = {}
        for name, reply, origin in self._merged(lambda it: it.replies, later_first=True):
            path = join("replies", name)
            if reply.to in removed and reply.to not in offers:
                continue
            if rule := self._made(origin, path, partial(Compilation.reply, name=name, reply=reply, offers=offers)):
                replies.setdefault(str(reply.to), []).append(rule)
        moves = [
            self._made(origin, join("moves", name), partial(Compilation.move, name=name, move=move))
            for name, move, origin in self._merged(lambda it: it.moves)
        ]
        endings = [
            self._made(origin, join("endings", name), partial(Compilation.ending, name=name, ending=ending))
            for name, ending, origin in self._merged(lambda it: it.endings, later_first=True)
        ]
        written = {kind: (test, origin) for origin in self._origins for kind, test in origin.menus.known.items()}
        known = {
            kind: self._made(origin, join("known", kind), partial(Compilation.known, kind=kind, test=test))
            for kind, (test, origin) in written.items()
        }
        outcomes = [
            self._compilation(self._world, join(join("openings", opening), index)).outcome(outcome, offers)
            for index, outcome in enumerate(self._world.menus.openings.get(opening, ()))
        ]
        idle = next((table.idle for table in reversed(self._tables) if table.idle), [])
        moves_by_itself = bool(idle or replies or any(moves))
        if not (idle or any(moves) or WAIT in replies or self._program.rules.hooks or WAIT in self._program.events):
            offers.pop(WAIT, None)
        return Script(
            offers,
            {kind: test for kind, test in known.items() if test},
            replies,
            [move for move in moves if move],
            [ending for ending in endings if ending],
            idle,
            outcomes,
            self._needs_model(moves_by_itself=moves_by_itself),
            self._skipped,
            [
                name
                for origin in self._origins
                for name in origin.menus.retold
                if self._made(origin, "retold", partial(Compilation.field, name=name))
            ],
        )

    def _needs_model(self, *, moves_by_itself: bool) -> bool:
        """Unless a file says, whether the game has a game master's events and nothing that would send them."""
        rules = self._program.rules
        has_a_part = rules.viewer is not None and any(it.by == "gm" and not it.meta for it in rules.events)
        said = [origin.menus.needs_model for origin in self._origins if origin.menus.needs_model is not None]
        return said[-1] if said else has_a_part and not moves_by_itself and all(it.bots is None for it in self._tables)

    def _offers(self) -> dict[str, Offer]:
        """Every choice, by priority. A player's event that no file mentions is offered as the rules declare it."""
        own = [event.name for event in self._program.rules.events if event.by == "player"]
        plain = {name: menus.Choice() for name in (*own, WAIT)} | {OPENING: menus.Choice()}
        self._origins.insert(0, _Origin(menus.Menus(choices=dict(plain)), "menus"))
        offers = {}
        for name, choice, origin in self._merged(lambda it: it.choices):
            offer = self._made(origin, join("choices", name), partial(Compilation.offer, name=name, choice=choice))
            if offer or name in plain:
                offers[name] = offer or self._compilation(origin, "").offer(name, menus.Choice())
        for name in plain.keys() - offers.keys():  # No file can take a safe word or any other event from a player.
            hidden = menus.Choice(group="hosted")
            offers[name] = self._compilation(self._origins[0], "").offer(name, hidden)
        return offers

    def _merged(
        self, part: Callable[[menus.Menus], Mapping[str, _Entry | None]], *, later_first: bool = False
    ) -> Iterator[tuple[str, _Entry, _Origin]]:
        """Each entry with the last file that changed it, by priority and then by the file that added it."""
        found: dict[str, tuple[_Entry, _Origin, int]] = {}
        for number, origin in enumerate(self._origins):
            for name, entry in part(origin.menus).items():
                if entry is None:
                    found.pop(name, None)
                elif not set(entry.packs) <= set(self._program.rules.packs):
                    continue
                elif name in found:
                    earlier, _, added = found[name]
                    changes = {key: getattr(entry, key) for key in entry.model_fields_set}
                    if isinstance(entry, menus.Choice) and isinstance(earlier, menus.Choice):
                        changes |= {"ask": earlier.ask | entry.ask, "blank": earlier.blank | entry.blank}
                    found[name] = (earlier.model_copy(update=changes), origin, added)
                else:
                    found[name] = (entry, origin, -number if later_first else 0)
        for name, (entry, origin, _) in sorted(found.items(), key=lambda it: (-it[1][0].priority, it[1][2])):
            yield name, entry, origin

    def _compilation(self, origin: _Origin, path: str) -> Compilation:
        return Compilation(self._program, self._compiler, origin.entities, f"{origin.path}.{path}")

    def _made(self, origin: _Origin, path: str, make: Callable[[Compilation], _Made]) -> _Made | None:
        try:
            return make(self._compilation(origin, path))
        except LorelawError as error:
            if not origin.shipped:
                raise origin.source.locate(error) if origin.source else error from None
            self._skipped.append(f"{path}: {error.message}")
            return None


def _beside_own_events(program: Program, of_pack: menus.Menus) -> menus.Menus:
    """A pack's menus, without the choices whose names the game has given to events of its own."""
    rules = program.rules
    own = {event.name for event in rules.events if event.by == "player" and event.at.file not in rules.packs}
    choices = {name: choice for name, choice in of_pack.choices.items() if name not in own}
    replies = {name: reply for name, reply in of_pack.replies.items() if not (reply and reply.to in own)}
    return of_pack.model_copy(update={"choices": choices, "replies": replies})
