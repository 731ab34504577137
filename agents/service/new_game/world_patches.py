"""Applies patches to a world document, and records which patch set each value."""

import copy
import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from lorelaw.agents.service.new_game.world_filter import wordings
from lorelaw.agents.service.secrets.text_match import letters
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.numbers import whole_number
from lorelaw.contracts.suggestions import nearest
from lorelaw.contracts.world import About, Patch, Text
from lorelaw.runtime.io.json_input import enclosing, join
from lorelaw.runtime.messages import field_name, show
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.visibility.views import is_table

_T = TypeVar("_T")
_HOLE = re.compile(r"\{([^{}]+)\}")
_LONGEST_TEXT = 100_000


class Place(NamedTuple):
    slot: str
    keys: Keys


class _Template(NamedTuple):
    """A text from a patch. Its placeholders are filled once all patches are applied."""

    text: str
    path: str


def pick(seed: int, label: str, options: Sequence[_T], weights: Sequence[int] | None = None) -> _T:
    """One of `options`: the same for the same seed and label, on every machine."""
    lots = weights or [1] * len(options)
    ticket = int.from_bytes(hashlib.sha256(f"{seed}/{label}".encode()).digest()) % sum(lots)
    for option, lot in zip(options, lots, strict=True):
        ticket -= lot
        if ticket < 0:
            return option
    raise AssertionError("the ticket is below the sum of the lots")


def in_language(text: Text, language: str) -> str:
    return text if isinstance(text, str) else text.get(language) or next(iter(text.values()))


def read_place(program: Program, written: str, path: str) -> Place:
    """The place written as `Kind.id.field`, `global` or `table(key, key)`."""
    name, bracket, inside = written.strip().removesuffix(")").partition("(")
    keys = tuple(key.strip() for key in inside.split(",")) if bracket else ()
    if not bracket and name.count(".") >= 2:
        (kind, _, rest) = name.partition(".")
        entity, _, field = rest.rpartition(".")
        name, keys = f"{kind}.{field}", (entity,)
    if name not in program.slots or len(keys) != len(program.slots[name].keys):
        hint = f"Write Kind.id.field, a global, or table(key, key). {nearest(name, program.slots, 'names')}"
        raise LorelawError("INVALID_INPUT", f"`{printable(written)}` is not a place.", path=path, hint=hint)
    return Place(name, _keys(program.slots[name], keys))


def fill_places(program: Program, text: str, path: str, value_of: Callable[[Place], str]) -> str:
    """`text` with each `{PLACE}` replaced."""
    filled = _HOLE.sub(lambda hole: value_of(read_place(program, hole[1], path)), text)
    if len(filled) > _LONGEST_TEXT:
        message = f"This text grows past {_LONGEST_TEXT:,} characters."
        raise LorelawError("LIMIT_EXCEEDED", message, path=path, hint="Mention fewer long texts in it.")
    return filled


class WorldPatcher:
    """Changes a copy of a well-formed world."""

    def __init__(self, program: Program, world: Mapping[str, Any], about: About, seed: int, language: str) -> None:
        self.reserved: set[str] = set()
        """Names that must not be drawn, normalised by `letters`."""
        self._program = program
        self._about = about
        self._seed = seed
        self._language = language
        # The runtime checks the finished document, so until then it may hold anything.
        self._entities: dict[str, dict[str, dict[str, Any]]] = copy.deepcopy(world["entities"])
        self._state: dict[str, Any] = copy.deepcopy(world["state"])
        self._origins: dict[str, str] = {}
        self._filling: list[Place] = []

    def patch(self, patch: Patch, path: str) -> None:
        for kind, entities in patch.entities.items():
            if kind not in self._program.kinds:
                self._origins[join("entities", kind)] = join(join(path, "entities"), kind)
            for entity, fields in entities.items():
                inner = join(join("entities", kind), entity)
                if entity not in self._entities.setdefault(kind, {}):
                    self._origins[inner] = f"{path}.{inner}"
                own = self._entities[kind].setdefault(entity, {})
                for field, value in fields.items():
                    where = self._origins[join(inner, field)] = join(f"{path}.{inner}", field)
                    own[field] = self._drawn(value, where)
        for name, value in patch.state.items():
            where, slot = join(join(path, "state"), name), self._program.slots.get(name)
            if slot and is_table(slot) and isinstance(value, list):
                for index, row in enumerate(value):
                    here = join(where, index)
                    self._set_row(
                        name,
                        [self._drawn(it, join(here, n)) for n, it in enumerate(row)] if isinstance(row, list) else row,
                        here,
                    )
            else:
                self._state[name] = self._drawn(value, where)
                self._origins[join("state", name)] = where

    def set(self, place: Place, value: Json, path: str, declared_at: str) -> None:
        """Sets a place to a value from the player. The value is used literally, with no placeholders."""
        slot = self._program.slots[place.slot]
        if slot.owner:
            fields, field = self._fields(place, declared_at), field_name(slot.name)
            fields[field] = value
            self._origins[join(join(join("entities", slot.owner), place.keys[0]), field)] = path
        elif slot.keys:
            self._set_row(slot.name, [*place.keys, value], path)
        else:
            self._state[slot.name] = value
            self._origins[join("state", slot.name)] = path

    def finish(self) -> dict[str, Json]:
        return {"entities": self._finished(self._entities), "state": self._finished(self._state)}

    def trace(self, detail: Detail) -> Detail:
        """Rewrites an error in the finished world to point at the patch or the option that caused it."""
        path = enclosing(detail.path, self._origins)
        if not path:
            return detail
        origin = self._origins[path]
        return detail._replace(path=origin + detail.path[len(path) :] if origin.startswith("about") else origin)

    def _set_row(self, name: str, row: object, path: str) -> None:
        rows = self._state[name] = self._state.get(name) or []
        slot = self._program.slots[name]
        same = (
            n
            for n, old in enumerate(rows)
            if isinstance(row, list) and isinstance(old, list) and _keys(slot, old) == _keys(slot, row)
        )
        index = next(same, len(rows))
        rows[index : index + 1] = [row]
        self._origins[join(join("state", name), index)] = path

    def _drawn(self, value: object, path: str) -> object:
        match value:
            case {"one_of": list(options), **rest} if options and not rest:
                index = pick(self._seed, path, range(len(options)))
                return self._drawn(options[index], join(join(path, "one_of"), index))
            case {"name_from": str(pool), **rest} if rest.keys() <= {"gender"}:
                return self._name(pool, rest.get("gender"), path)
            case dict() if (
                value
                and all(isinstance(it, str) for it in value.values())
                and not value.keys() & {"one_of", "name_from"}
            ):
                return self._drawn(in_language(value, self._language), path)
            case dict():
                hint = "Give a value, {en: …, zh: …}, {one_of: […]} or {name_from: POOL, gender: G}."
                raise LorelawError("INVALID_INPUT", "This object gives no value.", path=path, hint=hint)
            case str() if _HOLE.search(value):
                return _Template(value, path)
            case _:
                return value

    def _name(self, pool: str, gender: object, path: str) -> str:
        genders = self._about.names.get(pool)
        if genders is None or gender not in (None, *genders):
            wrong, known = (pool, self._about.names) if genders is None else (str(gender), genders)
            message = f"`about.names` has no `{printable(wrong)}`."
            raise LorelawError("INVALID_INPUT", message, path=path, hint=nearest(wrong, known))
        taken = {
            letters(value)
            for entities in self._entities.values()
            for fields in entities.values()
            for value in fields.values()
            if isinstance(value, str)
        } | self.reserved
        names = [name for key, listed in genders.items() if gender in (None, key) for name in listed]
        free = [name for name in names if taken.isdisjoint(map(letters, wordings(name)))]
        if not free:
            message = f"Every name in `{printable(pool)}` is taken."
            raise LorelawError("INVALID_INPUT", message, path=path, hint="Add names to the pool.")
        return in_language(pick(self._seed, path, free), self._language)

    def _fields(self, place: Place, path: str) -> dict[str, Any]:
        kind, entity = str(self._program.slots[place.slot].owner), str(place.keys[0])
        known = self._entities.get(kind, {})
        if entity not in known:
            message = f"There is no {kind} `{printable(entity)}`."
            raise LorelawError("INVALID_INPUT", message, path=path, hint=nearest(entity, known, f"{kind} ids"))
        return known[entity]

    def _finished(self, item: object) -> Any:
        if isinstance(item, _Template):
            return fill_places(self._program, item.text, item.path, lambda place: self._text_at(place, item.path))
        if isinstance(item, dict):
            return {key: self._finished(value) for key, value in item.items()}
        return [self._finished(value) for value in item] if isinstance(item, list) else item

    def _text_at(self, place: Place, path: str) -> str:
        if place in self._filling or len(self._filling) > 3:
            message = "This text mentions itself, or other texts more than three deep."
            raise LorelawError("INVALID_INPUT", message, path=path, hint="Write one of them out.")
        slot = self._program.slots[place.slot]
        value = slot.default.value if slot.default else None
        if slot.owner:
            value = self._fields(place, path).get(field_name(slot.name), value)
        elif slot.keys:
            rows = [row for row in self._state.get(slot.name) or () if isinstance(row, list)]
            found = [[*row, True][len(slot.keys)] for row in rows if _keys(slot, row) == place.keys]
            value = found[0] if found else value
        else:
            value = self._state.get(slot.name, value)
        self._filling.append(place)
        finished = self._finished(value)
        self._filling.pop()
        number = whole_number(finished) if isinstance(plain(slot.type), ir.IntType) else None
        return show(finished if number is None else number)


def _keys(slot: ir.Slot, row: Sequence[object]) -> Keys:
    """A row's keys in the types that the slot declares, since `7` may be written for an id and `"7"` for a number."""
    numbers = [
        whole_number(cell) if isinstance(key.type, ir.IntType) else None
        for key, cell in zip(slot.keys, row, strict=False)
    ]
    return tuple(str(cell) if number is None else number for number, cell in zip(numbers, row, strict=False))
